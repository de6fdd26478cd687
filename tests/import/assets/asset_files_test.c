// What holds for files of every format.
#include "fixture.h"

#include <locale.h>
#include <math.h>
#include <zlib.h>

static const char *const texts[] = {SAMPLES "atlas/starling.xml",  SAMPLES "atlas/packer.json",
                                    SAMPLES "atlas/aseprite.json", SAMPLES "map/level.tmx",
                                    SAMPLES "map/infinite.tmj",    SAMPLES "map/encodings.tmx",
                                    SAMPLES "glo/flag.glo",        SAMPLES "map/shapes.tmx"};

// Saves UTF-8, all of whose letters are in Latin-1, in units of `width` bytes and with CRLF.
static void put_units(vni_writer *out, const char *text, size_t width, bool big_endian) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        unsigned char unit[2] = {0};
        if (*at == '\n') {
            unit[big_endian] = '\r';
            vni_put_bytes(out, unit, width);
        }
        unit[big_endian] = *at == 0xc3 ? (unsigned char)(*++at + 64) : *at;
        vni_put_bytes(out, unit, width);
    }
}

static void the_way_a_text_is_saved_changes_nothing(void **state) {
    static const struct {
        const char *bom;
        size_t width;
        bool big_endian;
    } ways[] = {{"\xef\xbb\xbf", 0},   {"\n ", 0}, {"", 1}, {"\xff\xfe", 2},
                {"\xfe\xff", 2, true}, {"", 2}};
    fixture *fx = *state;
    for (size_t i = 0; i < VNI_COUNT_OF(texts); i++) {
        vni_reader clean = cooked(fx, load(fx, texts[i]));
        size_t size = 0;
        const char *text = bytes_of(fx, texts[i], &size);
        for (size_t w = 0; w < VNI_COUNT_OF(ways); w++) {
            vni_writer out = {0};
            vni_put_bytes(&out, ways[w].bom, strlen(ways[w].bom));
            if (ways[w].width) put_units(&out, text, ways[w].width, ways[w].big_endian);
            if (!ways[w].width) vni_put_bytes(&out, text, size);
            if (import_bytes(fx, texts[i], out.bytes.items, out.bytes.count))
                fail_msg("%s", fx->messages);
            assert_same_bytes(clean, cooked(fx, &fx->asset));
            vni_writer_free(&out);
        }
    }
}

static void a_decimal_comma_locale_changes_nothing(void **state) {
    vni_reader clean[VNI_COUNT_OF(texts)];
    for (size_t i = 0; i < VNI_COUNT_OF(texts); i++)
        clean[i] = cooked(*state, load(*state, texts[i]));
    if (!setlocale(LC_NUMERIC, "comma") && !setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        print_message("there is no locale with a decimal comma\n");
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
    for (size_t i = 0; i < VNI_COUNT_OF(texts); i++) {
        assert_same_bytes(clean[i], cooked(*state, load(*state, texts[i])));
    }
    setlocale(LC_ALL, "C");
}

static void paths_are_normalised_and_found_as_on_windows(void **state) {
    fixture *fx = *state;
    const char *cases[][3] = {{"a/b/c.tmx", "..\\.\\d//e.png", "a/d/e.png"},
                              {"c.tmx", "../../x/../e", "../../e"},
                              {"/a/c.tmx", "../e", "/e"},
                              {"a/c.tmx", "/e", "/e"},
                              {NULL, "./e", "e"}};
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        assert_string_equal(vni_path_join(&fx->arena, cases[i][0], cases[i][1]), cases[i][2]);
    }
    assert_int_equal(load(fx, SAMPLES "MAP\\..\\Atlas\\RAMP.png")->image.width, 8);
    assert_int_equal(import_as(fx, VNI_ASSET_MODEL, SAMPLES "gone.obj"), VN_ERROR_FILE);
    assert_contains(fx->messages, "gone.obj: cannot read the file");
    assert_contains(fx->opened, "gone.obj\n");
}

static void formats_are_detected_by_content(void **state) {
    fixture *fx = *state;
    assert_int_equal(vni_asset_kind_of_file(SAMPLES "atlas/packer.json"), VNI_ASSET_SHEET);
    assert_int_equal(vni_asset_kind_of_file(SAMPLES "map/level.tmj"), VNI_ASSET_MAP);
    assert_int_equal(vni_asset_kind_of_file(SAMPLES "map/tiles.tsx"), VNI_ASSET_NONE);
    assert_int_equal(import_as(fx, VNI_ASSET_SOUND, SAMPLES "glo/flag.glo"), VN_ERROR_DATA);
    assert_contains(fx->messages, "is a model (OBJ, glTF, GLB or .glo); expected a sound");
    assert_refused(fx, "a", "", "a: this file is empty");
    assert_refused(fx, "a", "world: {rate: 60}", "this is not an image");
}

static void deep_and_huge_input_is_refused(void **state) {
    fixture *fx = *state;
    const char *cases[][3] = {{"<map>", "<a>", "nesting"},
                              {"<map>", "<a/>", "elements"},
                              {"{\"a\":", "[", "nesting"},
                              {"{\"a\":[", "{},", "objects"}};
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        vni_writer out = {0};
        vni_put_bytes(&out, cases[i][0], strlen(cases[i][0]));
        for (int n = 0; n < 1 << 20; n++) vni_put_bytes(&out, cases[i][1], strlen(cases[i][1]));
        assert_int_equal(import_bytes(fx, "a", out.bytes.items, out.bytes.count), VN_ERROR_LIMIT);
        assert_contains(fx->messages, cases[i][2]);
        vni_writer_free(&out);
    }
    const unsigned char tga[20] = {[2] = 2, [13] = 0xff, [15] = 0xff, [16] = 24};
    assert_int_equal(import_bytes(fx, "a", tga, sizeof tga), VN_ERROR_LIMIT);
}

static void put_big_endian(vni_writer *out, uLong value) {
    for (int shift = 24; shift >= 0; shift -= 8)
        vni_put_bytes(out, &(unsigned char){(unsigned char)(value >> shift)}, 1);
}

static void put_png_chunk(vni_writer *out, const char *type, const void *bytes, uLong size) {
    put_big_endian(out, size);
    vni_put_bytes(out, type, 4);
    vni_put_bytes(out, bytes, size);
    put_big_endian(out, crc32(crc32(0, (const Bytef *)type, 4), bytes, (uInt)size));
}

static void a_jpeg_with_an_overfull_huffman_table_is_refused(void **state) {
    // A comment, an empty table, and one with 255 codes each of 15 and of 16 bits.
    static const unsigned char jpeg[600] = {
        0xFF, 0xD8, 0xFF, 0xFE, 0, 2, 0xFF, 0xC4, 2, 34, [10 + 17 + 15] = 255, 255};
    fixture *fx = *state;
    assert_int_not_equal(import_bytes(fx, "a.jpg", jpeg, sizeof jpeg), VN_OK);
    assert_contains(fx->messages, "too many codes");
}

static void a_png_is_not_inflated_far_past_its_size(void **state) {
    static const unsigned char zeroes[1 << 20], one_pixel[13] = {[3] = 1, [7] = 1, 8, 6};
    fixture *fx = *state;
    for (int bomb = 0; bomb < 2; bomb++) {
        unsigned char packed[4096];
        uLongf size = sizeof packed;
        assert_int_equal(compress(packed, &size, zeroes, bomb ? sizeof zeroes : 5), Z_OK);
        vni_writer png = {0};
        vni_put_bytes(&png, "\x89PNG\r\n\x1a\n", 8);
        put_png_chunk(&png, "IHDR", one_pixel, sizeof one_pixel);
        put_png_chunk(&png, "IDAT", packed, size);
        put_png_chunk(&png, "IEND", "", 0);
        assert_int_equal(import_bytes(fx, "a", png.bytes.items, png.bytes.count) != VN_OK, bomb);
        vni_writer_free(&png);
    }
    assert_contains(fx->messages, "more data than its size");
}

static void a_png_that_is_cut_or_changed_anywhere_is_refused(void **state) {
    size_t size = 0;
    char *png = bytes_of(*state, SAMPLES "atlas/ramp.png", &size);
    for (size_t i = 0; i < size; i++) {
        assert_int_not_equal(import_bytes(*state, "a", png, i), VN_OK);
        png[i] ^= 1;
        assert_int_not_equal(import_bytes(*state, "a", png, size), VN_OK);
        png[i] ^= 1;
    }
}

// A mono WAV of two samples, with a RIFF size that is off and a chunk after its data.
static void assert_wav(fixture *fx, uint32_t bits, const void *samples) {
    vni_writer out = {0};
    const uint32_t format[] = {16, 1 | 1 << 16, 8000, 1000 * bits, bits / 8 | bits << 16};
    vni_put_bytes(&out, "RIFF\x7f\0\0\0WAVEfmt ", 16);
    vni_put_bytes(&out, format, sizeof format);
    vni_put_bytes(&out, "data", 4);
    vni_put_u32(&out, bits / 4);
    vni_put_bytes(&out, samples, bits / 4);
    assert_int_equal(import_bytes(fx, "a", out.bytes.items, out.bytes.count - 1), VN_ERROR_DATA);
    assert_contains(fx->messages, "cut short");
    vni_put_bytes(&out, "junk\2\0\0\0ab", 10);
    if (import_bytes(fx, "a", out.bytes.items, out.bytes.count)) fail_msg("%s", fx->messages);
    const vni_sound *sound = &fx->asset.sound;
    assert_true(sound->rate == 8000 && sound->channels == 1 && sound->frame_count == 2);
    assert_true(sound->samples[0] == 16384 && sound->samples[1] == -8192);
    vni_writer_free(&out);
}

static void every_depth_of_wav_gives_the_same_samples(void **state) {
    assert_wav(*state, 8, "\xc0\x60");
    assert_wav(*state, 16, (int16_t[]){16384, -8192});
    assert_wav(*state, 24, "\0\0\x40\0\0\xe0");
    assert_wav(*state, 32, (int32_t[]){1 << 30, -(1 << 29)});
    assert_wav(*state, 32, (float[]){0.5f, -0.25f}); // under a header that says integers
}

static void the_cooked_form_reads_back_and_survives_any_damage(void **state) {
    fixture *fx = *state;
    for (size_t i = 0; i < VNI_COUNT_OF(texts); i++) {
        const vni_reader whole = cooked(fx, load(fx, texts[i]));
        vni_reader reader = whole;
        vni_asset back;
        assert_int_equal(vni_asset_read(&reader, &fx->arena, &back), VN_OK);
        assert_true(reader.left == 0 && back.name == vn_name_of("asset"));
        assert_same_bytes(whole, cooked(fx, &back));
        unsigned char *bytes = (unsigned char *)whole.at;
        for (size_t at = 0; at < whole.left; at++) {
            vni_arena arena = {0};
            assert_int_equal(vni_asset_read(&(vni_reader){bytes, at}, &arena, &back),
                             VN_ERROR_DATA);
            bytes[at] ^= 0x55;
            reader = whole;
            if (!vni_asset_read(&reader, &arena, &back)) cooked(fx, &back); // visits all of it
            bytes[at] ^= 0x55;
            vni_arena_free(&arena);
        }
    }
}

static void the_cooked_form_refuses_what_is_out_of_range(void **state) {
    fixture *fx = *state;
    vni_asset bad[6], back;
    bad[0] = *load(fx, texts[0]);
    bad[1] = *load(fx, texts[3]);
    bad[2] = *load(fx, texts[6]);
    ((vni_frame *)bad[0].sheet.frames)->x = 5;
    bad[1].map.tile_count = 1;
    bad[2].model.vertex_count--;
    for (int i = 3; i < 6; i++) bad[i] = *load(fx, texts[7]);
    ((vni_map_shape *)bad[3].map.tiles->shapes)->corner_count = 2;
    ((vni_corner *)bad[4].map.objects->shape.corners)->x = INFINITY;
    *(uint8_t *)bad[5].map.solid_with_shapes = 2;
    for (int i = 0; i < 6; i++) {
        vni_reader reader = cooked(fx, &bad[i]);
        assert_int_equal(vni_asset_read(&reader, &fx->arena, &back), VN_ERROR_DATA);
    }
}

static void *resize_until(void *user, void *memory, size_t size) {
    return size && (*(int *)user)-- <= 0 ? NULL : vni_resize(NULL, memory, size);
}

static void running_out_of_memory_is_an_error(void **state) {
    for (size_t i = 0; i < VNI_COUNT_OF(texts); i++) {
        for (int allowed = 0, left = -1; left < 0; allowed++) {
            left = allowed;
            vni_arena arena = {{resize_until, &left}};
            vni_import_desc desc = desc_for(*state, VNI_ASSET_NONE, texts[i]);
            desc.arena = &arena;
            vn_result result = vni_import_asset(&desc, &(vni_asset){0});
            assert_int_equal(result != VN_OK, left < 0);
            vni_arena_free(&arena);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_way_a_text_is_saved_changes_nothing),
        CASE(a_decimal_comma_locale_changes_nothing),
        CASE(paths_are_normalised_and_found_as_on_windows),
        CASE(formats_are_detected_by_content),
        CASE(deep_and_huge_input_is_refused),
        CASE(a_png_is_not_inflated_far_past_its_size),
        CASE(a_jpeg_with_an_overfull_huffman_table_is_refused),
        CASE(a_png_that_is_cut_or_changed_anywhere_is_refused),
        CASE(every_depth_of_wav_gives_the_same_samples),
        CASE(the_cooked_form_reads_back_and_survives_any_damage),
        CASE(the_cooked_form_refuses_what_is_out_of_range),
        CASE(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
