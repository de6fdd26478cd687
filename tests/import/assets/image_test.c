// What images say besides their pixels.
#include "fixture.h"

#include <zlib.h>

// Each is 16 by 8, with quarters in red and green above, and blue and black below.
#define IMAGES SOURCE_DIR "/tests/import/assets/images/"

static void assert_quarters(const vni_image *image, const char *wanted) {
    char found[5] = "";
    for (size_t i = 0; i < 4; i++) {
        size_t x = image->width * (1 + i % 2 * 2) / 4, y = image->height * (1 + i / 2 * 2) / 4;
        const uint8_t *rgb = image->pixels + 4 * (y * image->width + x);
        found[i] = "-rgYbMCW"[rgb[0] >> 7 | rgb[1] >> 7 << 1 | rgb[2] >> 7 << 2];
    }
    assert_string_equal(found, wanted);
}

static vni_file_data spliced(fixture *fx, const char *file, size_t at, vni_writer *more) {
    size_t size = 0, added = more->bytes.count;
    const char *bytes = bytes_of(fx, file, &size);
    char *all = vni_arena_alloc(&fx->arena, size + added + 1, 1);
    memcpy(all, bytes, at);
    memcpy(all + at, more->bytes.items, added);
    memcpy(all + at + added, bytes + at, size - at);
    vni_writer_free(more);
    return (vni_file_data){file, all, size + added};
}

static vni_file_data jpeg_with(fixture *fx, uint8_t marker, const void *bytes, size_t size) {
    vni_writer segment = {0};
    vni_put_bytes(&segment, (uint8_t[]){0xff, marker, 0, (uint8_t)(size + 2)}, 4);
    vni_put_bytes(&segment, bytes, size);
    return spliced(fx, IMAGES "quarters.jpg", 2, &segment);
}

static vni_file_data png_with(fixture *fx, const char *type, const void *bytes, size_t size) {
    vni_writer chunk = {0};
    vni_put_u32(&chunk, __builtin_bswap32((uint32_t)size));
    vni_put_bytes(&chunk, type, 4);
    vni_put_bytes(&chunk, bytes, size);
    vni_put_u32(&chunk,
                __builtin_bswap32((uint32_t)crc32(0, chunk.bytes.items + 4, (uInt)size + 4)));
    return spliced(fx, IMAGES "deep.png", 33, &chunk);
}

static const vni_image *assert_loads(fixture *fx, vni_file_data data, const char *warning) {
    if (import_bytes(fx, "a", data.bytes, data.size)) fail_msg("%s", fx->messages);
    if (warning) assert_contains(fx->messages, warning);
    if (!warning) assert_string_equal(fx->messages, "");
    return &fx->asset.image;
}

TEST(plain_images_load_in_silence) {
    const char *const files[] = {IMAGES "quarters.jpg", IMAGES "quarters.tga", IMAGES "deep.png",
                                 IMAGES "still.gif"};
    for (size_t i = 0; i < VNI_COUNT_OF(files); i++) {
        assert_quarters(&load(*state, files[i])->image, "rgb-");
        assert_string_equal(((fixture *)*state)->messages, "");
    }
}

TEST(an_image_alone_is_turned_as_exif_says) {
    // By the sides at which the Exif standard shows the first row and the first column.
    const char *const shown[] = {"rgb-", "gr-b", "-bgr", "b-rg", "rbg-", "br-g", "-gbr", "g-rb"};
    fixture *fx = *state;
    for (char value = 1; value <= 8; value++) {
        char little[] = "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0";
        char big[] = "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0";
        little[24] = big[19] = value;
        const vni_file_data files[] = {jpeg_with(fx, 0xe1, little, sizeof little),
                                       png_with(fx, "eXIf", big, sizeof big)};
        for (size_t i = 0; i < VNI_COUNT_OF(files); i++) {
            const vni_image *image = assert_loads(fx, files[i], NULL);
            assert_quarters(image, shown[value - 1]);
            assert_int_equal(image->width, value <= 4 ? 16 : 8);
        }
        assert_int_equal(vni_write_file(SCRATCH "turned.jpg", files[0].bytes, files[0].size, NULL),
                         VN_OK);
        const char *atlas = "<TextureAtlas imagePath='turned.jpg'><SubTexture name='a' x='0' y='0' "
                            "width='16' height='8'/></TextureAtlas>";
        assert_quarters(load_text(fx, SCRATCH "turned.xml", atlas)->sheet.images, "rgb-");
    }
}

TEST(a_tga_may_be_stored_from_right_to_left) {
    vni_file_data tga = {0};
    tga.bytes = bytes_of(*state, IMAGES "quarters.tga", &tga.size);
    tga.bytes[17] |= 0x10;
    assert_quarters(assert_loads(*state, tga, NULL), "gr-b");
}

TEST(later_frames_are_warned_of) {
    fixture *fx = *state;
    assert_quarters(&load(fx, IMAGES "animated.gif")->image, "rgb-");
    assert_contains(fx->messages, "only the first frame");
    assert_loads(fx, png_with(fx, "acTL", "\0\0\0\2\0\0\0", 8), "only the first frame");
    assert_loads(fx, png_with(fx, "acTL", "\0\0\0\1\0\0\0", 8), NULL);
}

static vni_file_data png_with_profile(fixture *fx, const char *profile, size_t size) {
    Bytef chunk[128] = "icc";
    uLongf packed = sizeof chunk - 5;
    assert_int_equal(compress(chunk + 5, &packed, (const Bytef *)profile, size), Z_OK);
    return png_with(fx, "iCCP", chunk, 5 + packed);
}

TEST(colours_that_are_not_srgb_are_warned_of) {
    fixture *fx = *state;
    assert_quarters(&load(fx, IMAGES "cmyk.jpg")->image, "rgb-");
    assert_contains(fx->messages, "CMYK");
    assert_loads(fx, jpeg_with(fx, 0xe2, "ICC_PROFILE\0\1\1Display P3", 24), "colour profile");
    assert_loads(fx, jpeg_with(fx, 0xe2, "ICC_PROFILE\0\1\1sRGB", 18), NULL);
    assert_loads(fx, png_with_profile(fx, "Adobe RGB", 9), "colour profile");
    assert_loads(fx, png_with_profile(fx, "\0s\0R\0G\0B", 8), NULL);
    assert_loads(fx, png_with(fx, "gAMA", "\0\1\x86\xa0", 4), "gamma");
    assert_loads(fx, png_with(fx, "gAMA", "\0\0\xb1\x8f", 4), NULL);
}

TEST(variants_that_are_not_read_are_named) {
    fixture *fx = *state;
    assert_int_equal(import_as(fx, VNI_ASSET_IMAGE, IMAGES "run-length.bmp"), VN_ERROR_DATA);
    assert_contains(fx->messages, "a run-length encoded BMP");
    vni_file_data png = png_with(fx, "CgBI", "\x50\0\x20\2", 4);
    assert_int_equal(import_bytes(fx, "a", png.bytes, png.size), VN_ERROR_DATA);
    assert_contains(fx->messages, "CgBI");
    const char arithmetic[] = "\xff\xd8\xff\xc9\0\x08\x08\0\1\0\1\3";
    assert_int_equal(import_bytes(fx, "a", arithmetic, sizeof arithmetic), VN_ERROR_DATA);
    assert_contains(fx->messages, "arithmetic");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(plain_images_load_in_silence),
        CASE(an_image_alone_is_turned_as_exif_says),
        CASE(a_tga_may_be_stored_from_right_to_left),
        CASE(later_frames_are_warned_of),
        CASE(colours_that_are_not_srgb_are_warned_of),
        CASE(variants_that_are_not_read_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
