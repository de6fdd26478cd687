// Text in the fonts that a scene brings.
#include "view/fixture.h"

#include "base/file.h"
#include "view/text/glyphs.h"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// In disc.otf A is a disc of cubic curves, and V its square. In bar.ttf and bar.ttc 弾 is a bar.
#define FONTS SOURCE_DIR "/tests/import/assets/fonts/"

enum { CAPITAL = 48, PEN_X = -40, PEN_Y = -20 }; // in pixels, each of 10 HUD units

static lit_area write_text(scene *s, const char *font, const char *text) {
    const vn_pen pen = {.size = 10 * CAPITAL, .font = font, .align = VN_BOTTOM_LEFT};
    vn_draw_text(scene_begin(s), vn_xy(10 * PEN_X, 10 * PEN_Y), &pen, "%s", text);
    scene_end(s);
    return scene_lit_area(s);
}

static int area_of(lit_area box) { return (box.right - box.left) * (box.top - box.bottom); }

static void assert_disc_and_square(scene *s) {
    lit_area square = write_text(s, "curves", "V"), disc = write_text(s, "curves", "A");
    assert_true(square.count > 1000);
    assert_about(square.count, area_of(square), 4);
    assert_about((float)disc.count / (float)square.count, 0.785f, 0.025f);
    lit_area bar = write_text(s, "lines", "弾");
    assert_int_equal(bar.top - bar.bottom, CAPITAL);
    assert_about(bar.count, area_of(bar), 4);
}

static void cubic_curves_and_collections_are_drawn(void **state) {
    assert_disc_and_square(scene_load(state, PLAIN "fonts: {curves: '%s', lines: '%s'}",
                                      FONTS "disc.otf", FONTS "bar.ttc"));
}

static void the_fonts_in_a_pack_of_version_1_are_drawn(void **state) {
    scene *s = scene_load(state, PLAIN);
    size_t size;
    void *pack = vni_read_file(SOURCE_DIR "/tests/fuzz/pack/fonts-version-1.pack", 1 << 20, &size,
                               NULL, NULL);
    vn_world_free(s->world);
    vn_content_free(s->content);
    s->content = vn_content_create(&(vn_bytes){pack, size}, NULL);
    free(pack);
    assert_non_null(s->content);
    s->world = vn_world_create(&(vn_world_desc){.content = s->content});
    assert_disc_and_square(s);
}

// How much of a letter's ink is on other pixels than FreeType's own rasteriser puts it.
static float misplaced_ink(const scene *s, FT_Face face, char letter) {
    assert_int_equal(FT_Load_Char(face, 'H', FT_LOAD_NO_SCALE), 0);
    FT_Fixed scale = FT_DivFix(64L * CAPITAL, face->glyph->metrics.horiBearingY);
    assert_int_equal(FT_Load_Char(face, (FT_ULong)letter, FT_LOAD_NO_SCALE), 0);
    FT_Outline *outline = &face->glyph->outline;
    FT_Outline_Transform(outline, &(FT_Matrix){.xx = scale, .yy = scale});
    FT_Outline_Translate(outline, 64L * (SIDE / 2 + PEN_X), 64L * (SIDE / 2 + PEN_Y));
    uint8_t wanted[SIDE * SIDE] = {0};
    const FT_Bitmap bitmap = {SIDE, SIDE, SIDE, wanted, 256, FT_PIXEL_MODE_GRAY};
    assert_int_equal(FT_Outline_Get_Bitmap(face->glyph->library, outline, &bitmap), 0);
    int ink = 0, misplaced = 0;
    for (size_t i = 0; i < sizeof wanted; i++) {
        ink += wanted[i];
        misplaced += abs(wanted[i] - s->pixels[4 * i]);
    }
    return (float)misplaced / (float)ink;
}

static void real_fonts_look_as_freetype_draws_them(void **state) {
    const char *const paths[] = {
        "/usr/share/fonts/opentype/league-spartan/LeagueSpartan-Regular.otf",
        "/usr/share/fonts/opentype/lobster/lobster.otf",
        "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"};
    for (size_t i = 0; i < VNI_COUNT_OF(paths); i++) {
        if (access(paths[i], R_OK) != 0) {
            print_message("%s is missing\n", paths[i]);
            skip();
        }
        scene *s = scene_load(state, PLAIN "font: %s\nfont_subset: true", paths[i]);
        FT_Library library;
        FT_Face face;
        assert_int_equal(FT_Init_FreeType(&library), 0);
        assert_int_equal(FT_New_Face(library, paths[i], 0, &face), 0);
        for (const char *letter = "BGQRSWaefgkst258&@"; *letter; letter++) {
            write_text(s, NULL, (char[]){*letter, 0});
            float misplaced = misplaced_ink(s, face, *letter);
            if (misplaced > 0.06f) fail_msg("%c of %s: %f", *letter, paths[i], (double)misplaced);
        }
        FT_Done_FreeType(library);
    }
}

static vni_sdf_bitmap field_of_boxes(const int (*sides)[2], uint32_t count) {
    vni_glyph_point points[8], *at = points;
    for (uint32_t i = 0; i < count; i++) {
        *at++ = (vni_glyph_point){sides[i][0], 0, VNI_POINT_START};
        *at++ = (vni_glyph_point){sides[i][1], 0, VNI_POINT_CORNER};
        *at++ = (vni_glyph_point){sides[i][1], 100, VNI_POINT_CORNER};
        *at++ = (vni_glyph_point){sides[i][0], 100, VNI_POINT_CORNER};
    }
    vni_sdf_bitmap bitmap = {0};
    assert_true(vni_outline_glyph(&(vni_glyph_outline){points, 4 * count}, 100, &bitmap));
    return bitmap;
}

// Variable fonts overlap their strokes, and pixel fonts lay squares side by side.
static void contours_that_overlap_or_touch_have_no_seam(void **state) {
    (void)state;
    vni_sdf_bitmap whole = field_of_boxes((const int[][2]){{0, 100}}, 1);
    for (int overlap = 0; overlap <= 30; overlap += 30) {
        vni_sdf_bitmap joined = field_of_boxes((const int[][2]){{0, 45 + overlap}, {45, 100}}, 2);
        assert_true(joined.width == whole.width && joined.height == whole.height);
        for (int i = 0; i < whole.width * whole.height; i++)
            assert_true(abs(joined.values[i] - whole.values[i]) <= 1);
        free(joined.values);
    }
    free(whole.values);
}

static void any_outline_is_safe_to_draw(void **state) {
    (void)state;
    uint32_t seed = 1;
    int drawn = 0;
    for (int round = 0; round < 96; round++) {
        uint8_t bytes[1 + 2 * 12] = {12};
        for (size_t i = 1; i < sizeof bytes; i++) {
            seed = seed * 1664525 + 1013904223;
            bytes[i] = (uint8_t)(seed >> 24 & (round % 2 && i < 8 ? 0xff : 0x7f));
        }
        const vni_font font = {round % 3 ? 100 : 1, &(vni_character){'A'}, .outlines = bytes,
                               .character_count = 1, .outlines_size = sizeof bytes};
        vni_sdf_bitmap bitmap = {0};
        drawn += vni_font_glyph(&font, 'A', &bitmap);
        assert_in_range(bitmap.width, 0, 9 * VNI_CAPITAL_TEXELS);
        free(bitmap.values);
    }
    assert_in_range(drawn, 20, 70);
}

static void a_character_that_the_subset_left_out_is_warned_of(void **state) {
    scene *s = scene_load(state, PLAIN "font: '%s'\nfont_subset: true", FONTS "bar.ttf");
    write_text(s, NULL, "日"); // which the file lacks too
    assert_int_equal(s->warnings, 0);
    lit_area box = write_text(s, NULL, "弾弾");
    assert_true(box.count < area_of(box) * 3 / 4);
    assert_int_equal(s->warnings, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cubic_curves_and_collections_are_drawn),
        cmocka_unit_test(the_fonts_in_a_pack_of_version_1_are_drawn),
        cmocka_unit_test(real_fonts_look_as_freetype_draws_them),
        cmocka_unit_test(contours_that_overlap_or_touch_have_no_seam),
        cmocka_unit_test(any_outline_is_safe_to_draw),
        cmocka_unit_test(a_character_that_the_subset_left_out_is_warned_of),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
