#include "import/assets/image_notes.h"

#include <string.h>
#include <zlib.h>

// Numbers are 0 past the end.
static size_t number_at(const vni_file_data *data, size_t at, size_t size, bool big_endian) {
    size_t value = 0;
    for (size_t i = 0; i < size && at <= data->size && size <= data->size - at; i++)
        value = value << 8 | (unsigned char)data->bytes[at + (big_endian ? i : size - 1 - i)];
    return value;
}

static size_t byte_at(const vni_file_data *data, size_t at) { return number_at(data, at, 1, true); }

static vni_file_data part_of(const vni_file_data *data, size_t at, size_t size) {
    if (at > data->size) at = data->size;
    return (vni_file_data){data->file, data->bytes + at,
                           size < data->size - at ? size : data->size - at};
}

// Exif is a TIFF file, whose first directory has the orientation.
static vni_orientation exif_orientation(const vni_file_data *exif) {
    enum { ORIENTATION = 0x112, ENTRY_SIZE = 12 };
    static const vni_orientation orientations[9] = {
        [2] = {true, false, false}, [3] = {true, true, false}, [4] = {false, true, false},
        [5] = {false, false, true}, [6] = {false, true, true}, [7] = {true, true, true},
        [8] = {true, false, true}};
    bool big = vni_has_magic(exif, 0, "MM");
    size_t at = number_at(exif, 4, 4, big), value = 0;
    for (size_t left = number_at(exif, at, 2, big); left > 0; left--, at += ENTRY_SIZE) {
        if (number_at(exif, at + 2, 2, big) == ORIENTATION)
            value = number_at(exif, at + 10, 2, big);
    }
    return orientations[value < VNI_COUNT_OF(orientations) ? value : 0];
}

// There are many profiles of sRGB, and each says so in its description, in ASCII or UTF-16.
static bool is_srgb(const vni_file_data *profile) {
    for (size_t at = 0; at < profile->size; at++) {
        if (vni_has_magic(profile, at, "sRGB") ||
            (at + 7 <= profile->size && memcmp(profile->bytes + at, "s\0R\0G\0B", 7) == 0))
            return true;
    }
    return false;
}

// A name, a zero, a method and a zlib stream. The description is near the start of that.
static bool is_packed_srgb(const vni_file_data *chunk) {
    char start[4096];
    uLongf size = sizeof start;
    const char *name_end = memchr(chunk->bytes, 0, chunk->size);
    if (!name_end) return true;
    vni_file_data packed = part_of(chunk, (size_t)(name_end - chunk->bytes) + 2, SIZE_MAX);
    (void)uncompress((Bytef *)start, &size, (const Bytef *)packed.bytes, packed.size);
    return is_srgb(&(vni_file_data){chunk->file, start, size});
}

static void read_png(const vni_file_data *data, vni_image_notes *notes) {
    enum { SRGB_GAMMA = 45455, GAMMA_SLACK = 1000 }; // in 100,000ths
    bool has_profile = false;
    size_t gamma = 0;
    for (size_t at = 8; at + 12 <= data->size && !vni_has_magic(data, at + 4, "IEND");) {
        vni_file_data chunk = part_of(data, at + 8, number_at(data, at, 4, true));
        const vni_file_data type = part_of(data, at + 4, 4);
        if (vni_has_magic(&type, 0, "CgBI")) notes->unsupported = "a PNG in Apple's CgBI variant";
        if (vni_has_magic(&type, 0, "acTL")) notes->animated = number_at(&chunk, 0, 4, true) > 1;
        if (vni_has_magic(&type, 0, "eXIf")) notes->exif = exif_orientation(&chunk);
        if (vni_has_magic(&type, 0, "gAMA")) gamma = number_at(&chunk, 0, 4, true);
        if (vni_has_magic(&type, 0, "iCCP")) notes->has_other_colors = !is_packed_srgb(&chunk);
        has_profile |= vni_has_magic(&type, 0, "iCCP") || vni_has_magic(&type, 0, "sRGB");
        at += chunk.size + 12;
    }
    if (gamma && !has_profile)
        notes->has_other_colors =
            gamma < SRGB_GAMMA - GAMMA_SLACK || gamma > SRGB_GAMMA + GAMMA_SLACK;
}

static void read_jpeg_frame(size_t marker, const vni_file_data *frame, vni_image_notes *notes) {
    enum { PROGRESSIVE = 0xc2, FIRST_ARITHMETIC = 0xc9 };
    notes->cmyk = byte_at(frame, 5) == 4;
    notes->unsupported = marker >= FIRST_ARITHMETIC ? "an arithmetic-coded JPEG"
                         : marker > PROGRESSIVE     ? "a lossless or hierarchical JPEG"
                         : byte_at(frame, 0) == 12  ? "a 12-bit JPEG"
                                                    : NULL;
}

static void read_jpeg(const vni_file_data *data, vni_image_notes *notes) {
    enum { HUFFMAN = 0xc4, CONDITIONING = 0xcc, SCAN = 0xda, APP1 = 0xe1, APP2 = 0xe2 };
    for (size_t at = 2; byte_at(data, at) == 0xff && byte_at(data, at + 1) != SCAN;) {
        size_t marker = byte_at(data, at + 1), size = number_at(data, at + 2, 2, true);
        if (marker == 0xff) { // padding
            at++;
            continue;
        }
        vni_file_data segment = part_of(data, at + 4, size < 2 ? 0 : size - 2);
        if (marker == APP1 && vni_has_magic(&segment, 0, "Exif")) {
            vni_file_data exif = part_of(&segment, 6, SIZE_MAX);
            notes->exif = exif_orientation(&exif);
        } else if (marker == APP2 && vni_has_magic(&segment, 0, "ICC_PROFILE")) {
            if (byte_at(&segment, 12) <= 1) notes->has_other_colors = !is_srgb(&segment);
        } else if (marker >> 4 == 0xc && marker != HUFFMAN && marker != CONDITIONING) {
            read_jpeg_frame(marker, &segment, notes);
        }
        at += 2 + size;
    }
}

static size_t gif_palette_size(size_t flags) { return flags & 0x80 ? (size_t)6 << (flags & 7) : 0; }

static void read_gif(const vni_file_data *data, vni_image_notes *notes) {
    enum { EXTENSION = '!', PICTURE = ',' };
    int pictures = 0;
    for (size_t at = 13 + gif_palette_size(byte_at(data, 10)); pictures < 2; at++) {
        size_t block = byte_at(data, at);
        if (block != EXTENSION && block != PICTURE) break;
        pictures += block == PICTURE;
        at += block == PICTURE ? 11 + gif_palette_size(byte_at(data, at + 9)) : 2;
        while (byte_at(data, at)) at += 1 + byte_at(data, at);
    }
    notes->animated = pictures > 1;
}

static void read_bmp(const vni_file_data *data, vni_image_notes *notes) {
    static const char *const compressions[] = {[1] = "a run-length encoded BMP",
                                               [2] = "a run-length encoded BMP",
                                               [4] = "a JPEG within a BMP",
                                               [5] = "a PNG within a BMP"};
    size_t compression = number_at(data, 14, 4, false) >= 40 ? number_at(data, 30, 4, false) : 0;
    if (compression < VNI_COUNT_OF(compressions)) notes->unsupported = compressions[compression];
}

vni_image_notes vni_read_image_notes(const vni_file_data *data) {
    enum { TGA_DESCRIPTOR = 17, RIGHT_TO_LEFT = 0x10 };
    vni_image_notes notes = {0};
    if (vni_has_magic(data, 0, "\x89PNG")) {
        read_png(data, &notes);
    } else if (vni_has_magic(data, 0, "\xff\xd8")) {
        read_jpeg(data, &notes);
    } else if (vni_has_magic(data, 0, "GIF8")) {
        read_gif(data, &notes);
    } else if (vni_has_magic(data, 0, "BM")) {
        read_bmp(data, &notes);
    } else {
        notes.storage.flip_x = byte_at(data, TGA_DESCRIPTOR) & RIGHT_TO_LEFT;
    }
    return notes;
}

void vni_warn_of_image(vni_importer *im, const vni_file_data *data, const vni_image_notes *notes) {
    const vn_log *log = im->desc->log;
    vni_location location = VNI_IN_FILE(data->file);
    if (notes->animated) {
        vni_warning(log, location,
                    "only the first frame of an animated image is used; export a sprite sheet");
    }
    if (notes->cmyk) {
        vni_warning(log, location, "CMYK is converted only roughly; export it as sRGB");
    } else if (notes->has_other_colors) {
        vni_warning(log, location,
                    "its colour profile or gamma is ignored, so its colours may differ; export it "
                    "as sRGB");
    }
}

bool vni_orient_image(vni_importer *im, vni_orientation orientation, vni_image *image) {
    if (!orientation.flip_x && !orientation.flip_y && !orientation.transpose) return true;
    size_t width = image->width, height = image->height;
    uint8_t *pixels = vni_import_alloc(im, width * height, 4);
    if (!pixels) return false;
    for (size_t row = 0; row < height; row++) {
        for (size_t column = 0; column < width; column++) {
            size_t x = orientation.flip_x ? width - 1 - column : column;
            size_t y = orientation.flip_y ? height - 1 - row : row;
            memcpy(pixels + 4 * (orientation.transpose ? x * height + y : y * width + x),
                   image->pixels + 4 * (row * width + column), 4);
        }
    }
    image->pixels = pixels;
    if (orientation.transpose) *image = (vni_image){image->height, image->width, pixels};
    return true;
}
