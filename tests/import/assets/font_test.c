// Cooking fonts: kerning, collections, subsets and warnings.
#include "fixture.h"

#include "content/content.h"

#include <harfbuzz/hb.h>
#include <vernier/import.h>

#define FONTS SOURCE_DIR "/tests/import/assets/fonts/"
#define DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define SPARTAN "/usr/share/fonts/opentype/league-spartan/LeagueSpartan-Regular.otf"
#define LOBSTER "/usr/share/fonts/opentype/lobster/lobster.otf"

static uint32_t u32_at(const char *at) {
    return __builtin_bswap32(vni_take_u32(&(vni_reader){(const uint8_t *)at, 4}));
}

static void set_u32(char *at, size_t value) {
    uint32_t swapped = __builtin_bswap32((uint32_t)value);
    memcpy(at, &swapped, sizeof swapped);
}

// A table's entry in the directory: its tag, checksum, offset and size.
static char *entry_of(char *font, const char *tag) {
    char *entry = font + 12;
    while (memcmp(entry, tag, 4) != 0) assert_true((entry += 16) < font + 512);
    return entry;
}

static void hide_table(char *font, const char *tag) { entry_of(font, tag)[3]++; }

// Holds every pair of some characters against HarfBuzz's setting of that pair as text. Returns how
// many are kerned.
static int assert_set_as_by_harfbuzz(fixture *fx, const char *bytes, size_t size) {
    static const uint32_t codes[] = {'A', 'F', 'L', 'P',  'T',  'V',   'W',   'Y', 'a',
                                     'e', 'o', 'r', 'v',  'y',  '1',   '7',   '.', ',',
                                     '-', ' ', '"', 0xc5, 0xe9, 0x17d, 0x2019};
    static const hb_feature_t plain[] = {{HB_TAG('l', 'i', 'g', 'a'), 0, 0, UINT32_MAX},
                                         {HB_TAG('c', 'a', 'l', 't'), 0, 0, UINT32_MAX}};
    assert_int_equal(import_bytes(fx, "a", bytes, size), VN_OK);
    assert_string_equal(fx->messages, "");
    vni_reader reader = cooked(fx, &fx->asset);
    vni_asset back;
    assert_int_equal(vni_asset_read(&reader, &fx->arena, &back), VN_OK);
    hb_blob_t *blob = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_font_t *font = hb_font_create(face);
    int kerned = 0;
    for (size_t i = 0; i < VNI_COUNT_OF(codes) * VNI_COUNT_OF(codes); i++) {
        const uint32_t pair[] = {codes[i / VNI_COUNT_OF(codes)], codes[i % VNI_COUNT_OF(codes)]};
        const vni_character *a = vni_font_character(&back.font, pair[0]);
        const vni_character *b = vni_font_character(&back.font, pair[1]);
        if (!a || !b) continue;
        hb_buffer_t *buffer = hb_buffer_create();
        hb_buffer_add_utf32(buffer, pair, 2, 0, 2);
        hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer, HB_SCRIPT_LATIN);
        hb_shape(font, buffer, plain, VNI_COUNT_OF(plain));
        const hb_glyph_position_t *at = hb_buffer_get_glyph_positions(buffer, NULL);
        int32_t kerning = vni_font_kerning(&back.font, pair[0], pair[1]);
        assert_int_equal(a->advance + kerning + b->advance, at[0].x_advance + at[1].x_advance);
        kerned += kerning != 0;
        hb_buffer_destroy(buffer);
    }
    hb_font_destroy(font);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return kerned;
}

TEST(kerning_is_read_from_gpos) {
    const char *const paths[] = {SPARTAN, LOBSTER, DEJAVU};
    for (size_t i = 0; i < VNI_COUNT_OF(paths); i++) {
        skip_without(paths[i]);
        size_t size = 0;
        const char *font = bytes_of(*state, paths[i], &size);
        assert_true(assert_set_as_by_harfbuzz(*state, font, size) > 10);
    }
}

TEST(kerning_is_read_from_a_kern_table) {
    const char *path = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf";
    skip_without(path);
    size_t size = 0;
    char *font = bytes_of(*state, path, &size);
    hide_table(font, "GPOS");
    assert_true(assert_set_as_by_harfbuzz(*state, font, size) > 10);
    hide_table(font, "kern");
    assert_int_equal(assert_set_as_by_harfbuzz(*state, font, size), 0);
}

TEST(a_path_chooses_a_font_of_a_collection) {
    fixture *fx = *state;
    char both[2048] = "ttcf\0\1\0\0\0\0\0\2";
    const char *const files[] = {FONTS "bar.ttf", FONTS "disc.otf"};
    size_t end = 20;
    for (size_t i = 0, size = 0; i < 2; i++, end += size) {
        const char *font = bytes_of(fx, files[i], &size);
        memcpy(both + end, font, size);
        set_u32(both + 12 + 4 * i, end);
        for (size_t table = 0; table < (size_t)font[5]; table++)
            set_u32(both + end + 20 + 16 * table, end + u32_at(font + 20 + 16 * table));
    }
    assert_int_equal(vni_write_file(SCRATCH "both.ttc", both, end, NULL), VN_OK);
    const vni_reader first = cooked(fx, load(fx, files[0])),
                     second = cooked(fx, load(fx, files[1]));
    assert_same_bytes(first, cooked(fx, load(fx, SCRATCH "both.ttc")));
    assert_contains(fx->messages, "the first of its 2 fonts is used");
    assert_same_bytes(second, cooked(fx, load(fx, SCRATCH "both.ttc#1")));
    assert_string_equal(fx->messages, "");
    assert_int_equal(import_as(fx, VNI_ASSET_FONT, SCRATCH "both.ttc#2"), VN_ERROR_DATA);
    assert_contains(fx->messages, "there is no font #2");
}

static vn_content *scene_with(fixture *fx, const char *keys) {
    skip_without(DEJAVU);
    char text[512];
    snprintf(text, sizeof text, "font: " DEJAVU "\n%s", keys);
    fx->messages[0] = 0;
    return vn_import_scene_bytes(&(vn_bytes){text, strlen(text), SCRATCH "fonts.yaml"},
                                 &(vn_content_desc){.log = fx->log});
}

// Which of é, Ж, Ю, α and ω the scene's font keeps.
static void assert_keeps(fixture *fx, const char *keys, const char *wanted) {
    static const uint32_t codes[] = {0xe9, 0x416, 0x42e, 0x3b1, 0x3c9};
    vn_content *content = scene_with(fx, keys);
    assert_string_equal(fx->messages, "");
    for (size_t i = 0; content && i < VNI_COUNT_OF(codes); i++) {
        const vni_font *font = &content->assets[0].font;
        assert_int_equal(vni_font_character(font, codes[i]) != NULL, wanted[i] == '+');
        assert_int_equal(vni_font_omits(font, codes[i]), wanted[i] == '-');
    }
    vn_content_free(content);
}

TEST(a_subset_keeps_what_the_scene_can_show) {
    fixture *fx = *state;
    assert_keeps(fx, "", "+++++");
    assert_keeps(fx, "font_subset: off", "+++++");
    assert_keeps(fx, "font_subset: {enabled: no, characters: Ж}", "+++++");
    assert_keeps(fx, "font_subset: true", "+----");
    assert_keeps(fx, "font_subset: {}\nlanguages: {ru: {texts: {A: Ж}}}", "++---");
    assert_keeps(fx, "font_subset: {characters: [Ю, U+3B1-3c8]}", "+-++-");
    assert_keeps(fx, "font_subset: {characters: 'U+416, U+3B2-U+3C9'}", "++--+");
    save_text(SCRATCH "strings.c", "puts(\"ω\");");
    assert_keeps(fx, "font_subset: {files: strings.c}", "+---+");
    assert_null(scene_with(fx, "font_subset: {files: gone.c}"));
    assert_contains(fx->messages, "fonts.yaml:2:22: ");
    assert_null(scene_with(fx, "font_subset: {characters: U+30FF-3040}"));
    assert_contains(fx->messages, "a rising range");
}

TEST(text_that_needs_shaping_is_warned_of) {
    vn_content_free(scene_with(*state, "languages: {ar: {texts: {PLAY: العب}}}"));
    assert_contains(((fixture *)*state)->messages, "needs shaping (Arab");
}

// Gives DejaVu Sans a table, in the place of one that is not read.
static void replace_table(char *font, const char *old, const char *tag, const char *table,
                          size_t size) {
    char *entry = entry_of(font, old);
    memcpy(entry, tag, 4);
    memcpy(font + u32_at(entry + 8), table, size);
    set_u32(entry + 12, size);
}

TEST(colour_and_variable_fonts_are_warned_of) {
    // One layer in one colour; and one axis of weight.
    static const char layers[] = "\0\0\0\1\0\0\0\x0e\0\0\0\x14\0\1\0\4\0\0\0\1\0\4\0\0";
    static const char palette[] = "\0\0\0\1\0\1\0\1\0\0\0\x0e\0\0\0\0\xff\xff";
    static const char axes[] = "\0\1\0\0\0\x10\0\2\0\1\0\x14\0\0\0\x08"
                               "wght\0\x64\0\0\1\x90\0\0\3\x84\0\0\0\0\1\0";
    fixture *fx = *state;
    skip_without(DEJAVU);
    size_t size = 0;
    char *font = bytes_of(fx, DEJAVU, &size);
    replace_table(font, "GSUB", "COLR", layers, sizeof layers - 1);
    replace_table(font, "MATH", "CPAL", palette, sizeof palette - 1);
    replace_table(font, "prep", "fvar", axes, sizeof axes - 1);
    replace_table(font, "fpgm", "gvar", "\0\1\0\0", 4);
    assert_int_equal(import_bytes(fx, "a", font, size), VN_OK);
    assert_contains(fx->messages, "colour glyphs are not supported");
    assert_contains(fx->messages, "only as its default instance");
}

TEST(damage_is_reported) {
    fixture *fx = *state;
    skip_without(DEJAVU);
    size_t size = 0;
    char *font = bytes_of(fx, DEJAVU, &size);
    for (size_t left = size - 100; left > 100; left /= 2) {
        assert_int_equal(import_bytes(fx, "a", font, left), VN_ERROR_DATA);
        assert_contains(fx->messages, "cut short");
        assert_false(vni_font_file_valid((uint8_t *)font, left));
    }
    assert_true(vni_font_file_valid((uint8_t *)font, size));
    memset(font + size / 3, 0x7f, 4096);
    assert_false(vni_font_file_valid((uint8_t *)font, size));
    assert_int_equal(import_bytes(fx, "a", font, size), VN_OK);
    assert_contains(fx->messages, "are damaged and left out");
    assert_non_null(vni_font_character(&fx->asset.font, 'A'));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(kerning_is_read_from_gpos),
        CASE(kerning_is_read_from_a_kern_table),
        CASE(a_path_chooses_a_font_of_a_collection),
        CASE(a_subset_keeps_what_the_scene_can_show),
        CASE(text_that_needs_shaping_is_warned_of),
        CASE(colour_and_variable_fonts_are_warned_of),
        CASE(damage_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
