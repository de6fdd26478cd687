// Images through stb_image, behind the checks that it lacks.
#include "base/assert.h"
#include "import/assets/foreign.h"
#include "import/assets/image_notes.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// stb_image inflates a PNG until it ends, however small the picture that it claims to be.
// Its allocator takes no context, so the bound for the image at hand has to be kept here.
static _Thread_local struct {
    uint64_t max_size;
    bool exceeded;
} inflate_limit;

static void *bounded_realloc(void *memory, size_t size) {
    inflate_limit.exceeded |= size > inflate_limit.max_size;
    return inflate_limit.exceeded ? NULL : realloc(memory, size);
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

enum { PLACEHOLDER_SIDE = 64, PLACEHOLDER_SQUARE = 8, STB_BUFFER_SIZE = 128 };

static uint32_t big_endian_at(const vni_file_data *data, size_t at) {
    VNI_ASSERT(at + 4 <= data->size);
    const unsigned char *bytes = (const unsigned char *)data->bytes + at;
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// A header, and then entries of 16 bytes, the first of which points just past the last.
bool vni_is_icon(const vni_file_data *data) {
    const unsigned char *header = (const unsigned char *)data->bytes;
    return data->size >= 22 && !header[0] && !header[1] && (header[2] == 1 || header[2] == 2) &&
           !header[3] && header[4] && !header[5] &&
           (header[18] | header[19] << 8) == 6 + 16 * header[4];
}

static bool starts_as_utf16(const unsigned char *header, size_t size) {
    for (size_t i = 0; i < size; i += 2) {
        if (header[i] < '\t' || header[i + 1]) return false;
    }
    return true;
}

// TGA has no signature, so this goes by the few values that its header can have. Cursors and
// indented text in UTF-16 can have them too.
static bool is_tga(const vni_file_data *data) {
    const unsigned char *header = (const unsigned char *)data->bytes;
    if (data->size < 18 || header[1] > 1 || vni_is_icon(data) || starts_as_utf16(header, 18))
        return false;
    unsigned type = header[2] & ~8u, bits = header[16];
    return type >= 1 && type <= 3 && (bits == 15 || (bits % 8 == 0 && bits >= 8 && bits <= 32));
}

// Two letters say little, so the size of the second header must be one that BMP has.
static bool is_bmp(const vni_file_data *data) {
    return vni_has_magic(data, 0, "BM") && data->size > 18 && data->bytes[14] >= 12 &&
           memcmp(data->bytes + 15, "\0\0", 3) == 0;
}

bool vni_is_image(const vni_file_data *data) {
    return vni_has_magic(data, 0, "\x89PNG") || vni_has_magic(data, 0, "\xff\xd8\xff") ||
           vni_has_magic(data, 0, "GIF8") || is_bmp(data) || is_tga(data);
}

// stb_image does not look at checksums.
static const char *png_error(const vni_file_data *data) {
    for (size_t at = 8; at + 12 <= data->size;) {
        uint32_t length = big_endian_at(data, at);
        if (length > data->size - at - 12) break;
        uLong sum = crc32(0, (const Bytef *)data->bytes + at + 4, length + 4);
        if (sum != big_endian_at(data, at + 8 + length)) return "damaged: a checksum is wrong";
        if (vni_has_magic(data, at + 4, "IEND")) return NULL;
        at += (size_t)length + 12;
    }
    return "cut short";
}

static size_t byte_or_zero(const vni_file_data *data, size_t at) {
    return at < data->size ? (unsigned char)data->bytes[at] : 0;
}

// A segment is a row of tables: a byte of kind, 16 counts of codes, and a byte for each code.
static bool huffman_tables_fit(const vni_file_data *data, size_t at, size_t end) {
    while (at < end) {
        size_t codes = 0;
        for (size_t i = 1; i <= 16; i++) codes += byte_or_zero(data, at + i);
        if (codes > 256) return false;
        at += 17 + codes;
    }
    return true;
}

// stb_image 2.27 writes past the end of a Huffman table that claims too many codes.
static bool jpeg_tables_fit(const vni_file_data *data) {
    enum { HUFFMAN = 0xC4, FIRST_RESTART = 0xD0, IMAGE_END = 0xD9 };
    for (size_t at = 2; at < data->size;) {
        size_t marker = byte_or_zero(data, at) == 0xFF ? byte_or_zero(data, at + 1) : 0;
        if (marker == IMAGE_END) break;
        if (marker == 0 || marker == 0xFF || (marker >= FIRST_RESTART && marker < IMAGE_END)) {
            at++;
            continue;
        }
        size_t end = at + 2 + (byte_or_zero(data, at + 2) << 8 | byte_or_zero(data, at + 3));
        if (marker == HUFFMAN && !huffman_tables_fit(data, at + 4, end)) return false;
        at = end;
    }
    return true;
}

// Given memory, stb_image reads zeroes past its end. Through callbacks, that can be noticed.
typedef struct stream {
    const vni_file_data *data;
    size_t at;
    bool truncated;
} stream;

static int stream_read(void *user, char *into, int wanted) {
    stream *s = user;
    size_t left = s->data->size - s->at, size = (size_t)wanted < left ? (size_t)wanted : left;
    s->truncated |= size < (size_t)wanted && (size == 0 || wanted != STB_BUFFER_SIZE);
    memcpy(into, s->data->bytes + s->at, size);
    s->at += size;
    return (int)size;
}

static void stream_skip(void *user, int count) {
    stream *s = user;
    size_t left = s->data->size - s->at;
    s->at += (size_t)count < left ? (size_t)count : left;
}

static int stream_eof(void *user) {
    const stream *s = user;
    return s->at == s->data->size;
}

static bool check_size(vni_importer *im, vni_location location, size_t width, size_t height) {
    if (width > VNI_MAX_IMAGE_SIDE || height > VNI_MAX_IMAGE_SIDE) {
        return vni_import_limit_error(im, location, "pixels on a side of the image",
                                      VNI_MAX_IMAGE_SIDE);
    }
    if (width == 0 || height == 0) return vni_import_error(im, location, "the image has no pixels");
    im->pixel_count += width * height;
    return im->pixel_count <= VNI_MAX_ASSET_PIXELS ||
           vni_import_limit_error(im, location, "pixels in the images of one asset",
                                  VNI_MAX_ASSET_PIXELS);
}

static bool check_header(vni_importer *im, const vni_file_data *data) {
    vni_location location = VNI_IN_FILE(data->file);
    if (vni_has_magic(data, 0, "\x89PNG")) {
        const char *error = png_error(data);
        if (error || data->size < 24) {
            return vni_import_error(im, location, "the image is %s", error ? error : "cut short");
        }
        return check_size(im, location, big_endian_at(data, 16), big_endian_at(data, 20));
    }
    if (vni_has_magic(data, 0, "\xff\xd8") && !jpeg_tables_fit(data)) {
        return vni_import_error(im, location,
                                "the image is damaged: a Huffman table has too many codes");
    }
    int width = 0, height = 0;
    if (!stbi_info_from_memory((const stbi_uc *)data->bytes, (int)data->size, &width, &height,
                               NULL)) {
        return vni_import_error(im, location, "the image's header is damaged or cut short");
    }
    return check_size(im, location, (size_t)llabs(width), (size_t)llabs(height));
}

// A pixel has at most 8 bytes, interlacing adds a few to each row, and stb_image grows by doubling.
static void set_inflate_limit(const vni_file_data *data, uint64_t pixels) {
    const uint64_t ceiling = (uint64_t)VNI_MAX_IMAGE_SIDE * VNI_MAX_IMAGE_SIDE * 9;
    uint64_t max_size = 2 * (10 * pixels + data->size) + (1 << 16);
    inflate_limit.max_size = max_size < ceiling ? max_size : ceiling;
    inflate_limit.exceeded = false;
}

static bool decode_pixels(vni_importer *im, const vni_file_data *data, vni_image *image) {
    vni_location location = VNI_IN_FILE(data->file);
    uint64_t pixels_before = im->pixel_count;
    if (!check_header(im, data)) return false;
    set_inflate_limit(data, im->pixel_count - pixels_before);
    const stbi_io_callbacks callbacks = {stream_read, stream_skip, stream_eof};
    stream s = {data};
    int width = 0, height = 0;
    stbi_uc *pixels = stbi_load_from_callbacks(&callbacks, &s, &width, &height, &(int){0}, 4);
    if (s.truncated) {
        vni_import_error(im, location, "the image is cut short");
    } else if (inflate_limit.exceeded) {
        vni_import_error(im, location,
                         "the image is damaged: it holds far more data than its size needs");
    } else if (!pixels) {
        vni_import_error(im, location, "the image is damaged or not supported: %s",
                         stbi_failure_reason());
    } else {
        *image = (vni_image){(uint32_t)width, (uint32_t)height,
                             vni_import_copy(im, pixels, (size_t)width * (size_t)height, 4)};
    }
    stbi_image_free(pixels);
    return !im->result;
}

static bool refuse(vni_importer *im, const vni_file_data *data) {
    char start[2048] = ""; // an image within a model has no NUL after it
    const vni_file_data head = {data->file, start,
                                data->size < sizeof start ? data->size : sizeof start - 1};
    if (head.size) memcpy(start, data->bytes, head.size);
    const char *name = vni_foreign_binary(&head);
    if (!name) name = vni_foreign_text(&head);
    if (!name && strstr(start, "<svg")) name = "an SVG image";
    return vni_import_error(im, VNI_IN_FILE(data->file),
                            "this is %s%snot a PNG, JPEG, BMP, GIF or TGA image", name ? name : "",
                            name ? ", " : "");
}

static bool decode(vni_importer *im, const vni_file_data *data, bool upright, vni_image *image) {
    if (!vni_is_image(data)) return refuse(im, data);
    vni_image_notes notes = vni_read_image_notes(data);
    if (notes.unsupported) {
        return vni_import_error(im, VNI_IN_FILE(data->file),
                                "%s is not supported; save it as a plain PNG", notes.unsupported);
    }
    if (!decode_pixels(im, data, image)) return false;
    vni_warn_of_image(im, data, &notes);
    return vni_orient_image(im, notes.storage, image) &&
           (!upright || vni_orient_image(im, notes.exif, image));
}

bool vni_decode_image(vni_importer *im, const vni_file_data *data, vni_image *image) {
    return decode(im, data, false, image);
}

bool vni_decode_upright_image(vni_importer *im, const vni_file_data *data, vni_image *image) {
    return decode(im, data, true, image);
}

bool vni_placeholder_image(vni_importer *im, vni_location location, const char *path,
                           uint32_t width, uint32_t height, vni_image *image) {
    if (im->result || !check_size(im, location, width, height)) return false;
    vni_warning(im->desc->log, location,
                "the image \"%s\" is missing; a chequered placeholder is used", path);
    uint8_t *pixel = vni_import_alloc(im, (size_t)width * height, 4);
    if (!pixel) return false;
    *image = (vni_image){width, height, pixel};
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++, pixel += 4) {
            pixel[0] = pixel[2] = (x ^ y) & PLACEHOLDER_SQUARE ? 64 : 255;
            pixel[3] = 255;
        }
    }
    return true;
}

bool vni_load_texture(vni_importer *im, vni_location location, const char *path, vni_image *image) {
    const char *file = vni_find_file(im, location.file, path);
    // Exporters often write where the texture lay on the artist's machine.
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') name--;
    if (!file && name != path && *name) file = vni_find_file(im, location.file, name);
    if (!file)
        return vni_placeholder_image(im, location, path, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE, image);
    vni_file_data data;
    return vni_load_asset_file(im, file, &data) && vni_decode_image(im, &data, image);
}

vni_frame vni_untrimmed_frame(uint32_t image, uint32_t x, uint32_t y, uint32_t width,
                              uint32_t height) {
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
