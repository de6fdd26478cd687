// A list as a PNG file.
#include "backend/gl/device.h"
#include "base/bytes.h"
#include "base/file.h"
#include "base/log.h"

#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic push
#ifndef __clang__ // gcc warns of stb's arrays, which keep their length before their first item
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif
#include <stb/stb_image_write.h>
#pragma GCC diagnostic pop

static void collect(void *writer, void *bytes, int size) {
    vni_put_bytes(writer, bytes, (size_t)size);
}

vn_result vni_renderer_screenshot(vni_renderer *renderer, const vni_draw_list *list,
                                  const char *path) {
    uint8_t *pixels = vni_alloc_zeroed(NULL, (size_t)list->width * (size_t)list->height, 4);
    vn_result result = pixels ? vni_renderer_read(renderer, list, pixels) : VN_ERROR_MEMORY;
    vni_writer png = {0};
    if (result == VN_OK &&
        (!stbi_write_png_to_func(collect, &png, list->width, list->height, 4, pixels, 0) ||
         png.failed))
        result = VN_ERROR_MEMORY;
    if (result == VN_OK) {
        result = vni_write_file(path, png.bytes.items, png.bytes.count, &renderer->log);
    } else {
        vni_error(&renderer->log, VNI_IN_FILE(path), "cannot draw a picture of %d by %d: %s",
                  list->width, list->height, vn_result_text(result));
    }
    vni_writer_free(&png);
    vni_free(NULL, pixels);
    return result;
}
