#include "import/assets/importer.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// stb_image inflates a PNG until it ends, however small the picture that it claims to be.
// Its allocator takes no context, so the bound for the image at hand has to be kept here.
static _Thread_local struct {
    uint64_t most;
    bool exceeded;
} inflation;

static void *bounded_realloc(void *memory, size_t size) {
    inflation.exceeded |= size > inflation.most;
    return inflation.exceeded ? NULL : realloc(memory, size);
}

#define STBI_MALLOC malloc
#define STBI_REALLOC bounded_realloc
#define STBI_FREE free
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) ((void)0)
#define STB_IMAGE_STATIC
// Version 2.27 declares this under one name and defines it under another.
#define stbi_set_unpremultiply_on_load_thread stbi__unpremultiply_on_load_thread
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>

enum { STAND_IN_SIDE = 64, STAND_IN_SQUARE = 8, STB_BUFFER_SIZE = 128 };

static uint32_t big_endian_at(const vni_source *source, size_t at) {
    const unsigned char *bytes = (const unsigned char *)source->bytes + at;
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// TGA has no signature, so this goes by the few values that its header can have.
static bool is_tga(const vni_source *source) {
    const unsigned char *header = (const unsigned char *)source->bytes;
    if (source->size < 18 || header[1] > 1) return false;
    unsigned type = header[2] & ~8u, bits = header[16];
    return type >= 1 && type <= 3 && (bits == 15 || (bits % 8 == 0 && bits >= 8 && bits <= 32));
}

bool vni_is_image(const vni_source *source) {
    return vni_starts_with(source, 0, "\x89PNG") || vni_starts_with(source, 0, "\xff\xd8\xff") ||
           vni_starts_with(source, 0, "GIF8") || is_tga(source) ||
           (vni_starts_with(source, 0, "BM") && source->size > 18 && !source->bytes[17]);
}

// stb_image does not look at checksums.
static const char *png_fault(const vni_source *source) {
    for (size_t at = 8; at + 12 <= source->size;) {
        uint32_t length = big_endian_at(source, at);
        if (length > source->size - at - 12) break;
        uLong sum = crc32(0, (const Bytef *)source->bytes + at + 4, length + 4);
        if (sum != big_endian_at(source, at + 8 + length)) return "damaged: a checksum is wrong";
        if (vni_starts_with(source, at + 4, "IEND")) return NULL;
        at += (size_t)length + 12;
    }
    return "cut short";
}

static size_t byte_or_zero(const vni_source *source, size_t at) {
    return at < source->size ? (unsigned char)source->bytes[at] : 0;
}

// A segment is a row of tables: a byte of kind, 16 counts of codes, and a byte for each code.
static bool huffman_tables_fit(const vni_source *source, size_t at, size_t end) {
    while (at < end) {
        size_t codes = 0;
        for (size_t i = 1; i <= 16; i++) codes += byte_or_zero(source, at + i);
        if (codes > 256) return false;
        at += 17 + codes;
    }
    return true;
}

// stb_image 2.27 writes past the end of a Huffman table that claims too many codes.
static bool jpeg_tables_fit(const vni_source *source) {
    enum { HUFFMAN = 0xC4, FIRST_RESTART = 0xD0, IMAGE_END = 0xD9 };
    for (size_t at = 2; at < source->size;) {
        size_t marker = byte_or_zero(source, at) == 0xFF ? byte_or_zero(source, at + 1) : 0;
        if (marker == IMAGE_END) break;
        if (marker == 0 || marker == 0xFF || (marker >= FIRST_RESTART && marker < IMAGE_END)) {
            at++;
            continue;
        }
        size_t end = at + 2 + (byte_or_zero(source, at + 2) << 8 | byte_or_zero(source, at + 3));
        if (marker == HUFFMAN && !huffman_tables_fit(source, at + 4, end)) return false;
        at = end;
    }
    return true;
}

// Given memory, stb_image reads zeroes past its end. Through callbacks, that can be noticed.
typedef struct feed {
    const vni_source *source;
    size_t at;
    bool starved;
} feed;

static int feed_read(void *user, char *into, int wanted) {
    feed *f = user;
    size_t left = f->source->size - f->at, size = (size_t)wanted < left ? (size_t)wanted : left;
    f->starved |= size < (size_t)wanted && (size == 0 || wanted != STB_BUFFER_SIZE);
    memcpy(into, f->source->bytes + f->at, size);
    f->at += size;
    return (int)size;
}

static void feed_skip(void *user, int count) {
    feed *f = user;
    size_t left = f->source->size - f->at;
    f->at += (size_t)count < left ? (size_t)count : left;
}

static int feed_ended(void *user) {
    const feed *f = user;
    return f->at == f->source->size;
}

static bool admit(vni_importer *im, vni_place place, size_t width, size_t height) {
    if (width > VNI_MAX_IMAGE_SIDE || height > VNI_MAX_IMAGE_SIDE) {
        return vni_reject_size(im, place, "pixels on a side of the image", VNI_MAX_IMAGE_SIDE);
    }
    if (width == 0 || height == 0) return vni_reject(im, place, "the image has no pixels");
    im->pixel_count += width * height;
    return im->pixel_count <= VNI_MAX_ASSET_PIXELS ||
           vni_reject_size(im, place, "pixels in the images of one asset", VNI_MAX_ASSET_PIXELS);
}

static bool admit_header(vni_importer *im, const vni_source *source) {
    vni_place place = VNI_IN_FILE(source->file);
    if (vni_starts_with(source, 0, "\x89PNG")) {
        const char *fault = png_fault(source);
        if (fault || source->size < 24) {
            return vni_reject(im, place, "the image is %s", fault ? fault : "cut short");
        }
        return admit(im, place, big_endian_at(source, 16), big_endian_at(source, 20));
    }
    if (vni_starts_with(source, 0, "\xff\xd8") && !jpeg_tables_fit(source)) {
        return vni_reject(im, place, "the image is damaged: a Huffman table has too many codes");
    }
    int width = 0, height = 0;
    if (!stbi_info_from_memory((const stbi_uc *)source->bytes, (int)source->size, &width, &height,
                               NULL)) {
        return vni_reject(im, place, "the image's header is damaged or cut short");
    }
    return admit(im, place, (size_t)llabs(width), (size_t)llabs(height));
}

// A pixel has at most 8 bytes, interlacing adds a few to each row, and stb_image grows by doubling.
static void bound_inflation(const vni_source *source, uint64_t pixels) {
    const uint64_t ceiling = (uint64_t)VNI_MAX_IMAGE_SIDE * VNI_MAX_IMAGE_SIDE * 9;
    uint64_t most = 2 * (10 * pixels + source->size) + (1 << 16);
    inflation.most = most < ceiling ? most : ceiling;
    inflation.exceeded = false;
}

bool vni_decode_image(vni_importer *im, const vni_source *source, vni_image *image) {
    vni_place place = VNI_IN_FILE(source->file);
    if (!vni_is_image(source)) {
        return vni_reject(im, place, "this is not a PNG, JPEG, BMP, GIF or TGA image");
    }
    uint64_t pixels_before = im->pixel_count;
    if (!admit_header(im, source)) return false;
    bound_inflation(source, im->pixel_count - pixels_before);
    const stbi_io_callbacks callbacks = {feed_read, feed_skip, feed_ended};
    feed f = {source};
    int width = 0, height = 0;
    stbi_uc *pixels = stbi_load_from_callbacks(&callbacks, &f, &width, &height, &(int){0}, 4);
    if (f.starved) {
        vni_reject(im, place, "the image is cut short");
    } else if (inflation.exceeded) {
        vni_reject(im, place, "the image is damaged: it holds far more data than its size needs");
    } else if (!pixels) {
        vni_reject(im, place, "the image is damaged or not supported: %s", stbi_failure_reason());
    } else {
        *image = (vni_image){(uint32_t)width, (uint32_t)height,
                             vni_retain(im, pixels, (size_t)width * (size_t)height, 4)};
    }
    stbi_image_free(pixels);
    return !im->result;
}

bool vni_stand_in(vni_importer *im, vni_place place, const char *path, uint32_t width,
                  uint32_t height, vni_image *image) {
    if (im->result || !admit(im, place, width, height)) return false;
    vni_warning(im->desc->log, place, "the image \"%s\" is missing; a chequered one stands in",
                path);
    uint8_t *pixel = vni_retain(im, NULL, (size_t)width * height, 4);
    if (!pixel) return false;
    *image = (vni_image){width, height, pixel};
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++, pixel += 4) {
            pixel[0] = pixel[2] = (x ^ y) & STAND_IN_SQUARE ? 64 : 255;
            pixel[3] = 255;
        }
    }
    return true;
}

bool vni_load_texture(vni_importer *im, vni_place place, const char *path, vni_image *image) {
    const char *file = vni_find_file(im, place.file, path);
    // Exporters often write where the texture lay on the artist's machine.
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') name--;
    if (!file && name != path && *name) file = vni_find_file(im, place.file, name);
    if (!file) return vni_stand_in(im, place, path, STAND_IN_SIDE, STAND_IN_SIDE, image);
    vni_source source;
    return vni_load(im, file, &source) && vni_decode_image(im, &source, image);
}

vni_frame vni_plain_frame(uint32_t image, uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
    return (vni_frame){"",
                       image,
                       x,
                       y,
                       width,
                       height,
                       .full_width = width,
                       .full_height = height,
                       .pivot_x = 0.5f,
                       .pivot_y = 0.5f,
                       .seconds = 0.1f};
}
