#include "import/assets/pixels.h"

uint8_t *vni_new_image(vni_importer *im, uint32_t width, uint32_t height, vni_image *image) {
    im->pixel_count += (size_t)width * height;
    if (im->pixel_count > VNI_MAX_ASSET_PIXELS) {
        vni_import_limit_error(im, VNI_IN_FILE(im->file), "pixels in the images of one asset",
                               VNI_MAX_ASSET_PIXELS);
        return NULL;
    }
    uint8_t *pixels = vni_import_alloc(im, (size_t)width * height, 4);
    *image = (vni_image){width, height, pixels};
    return pixels;
}

bool vni_has_transparency(const vni_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (image->pixels[i * 4 + 3] < 255) return true;
    }
    return false;
}
