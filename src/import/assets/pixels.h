// Images that an importer makes from those in the files.
#ifndef VNI_PIXELS_H
#define VNI_PIXELS_H

#include "import/assets/importer.h"

// Makes a clear image, which counts towards the asset's limit. Returns its pixels, or NULL.
uint8_t *vni_new_image(vni_importer *im, uint32_t width, uint32_t height, vni_image *image);

bool vni_has_transparency(const vni_image *image);

#endif
