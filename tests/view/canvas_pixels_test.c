#include "view/fixture.h"

#include "base/hash.h"

#include <stdio.h>
#include <string.h>

// The window is 1280 HUD units wide and high, so a pixel is 10 of them.

static lit_area write_text(scene *s, vn_pen pen, const char *text) {
    vn_draw_text(scene_begin(s), vn_xy(0, 0), &pen, "%s", text);
    scene_end(s);
    return scene_lit_area(s);
}

static void a_letter_has_its_strokes_and_its_size(void **state) {
    scene *s = scene_load(state, PLAIN);
    lit_area letter = write_text(s, (vn_pen){.size = 800, .color = 0xffff00ff}, "T");
    assert_about(letter.top, 40, 1);
    assert_about(letter.bottom, -40, 1);
    assert_about(letter.left, -letter.right, 1);
    assert_pixel(s, 0, -30, 0xffff00);
    assert_pixel(s, -22, 35, 0xffff00);
    assert_pixel(s, -22, 20, 0);
    assert_true(write_text(s, (vn_pen){.size = 800, .width = 160}, "T").count >
                letter.count * 5 / 4);
}

static void text_is_aligned_as_it_is_measured(void **state) {
    scene *s = scene_load(state, PLAIN);
    vn_pen pen = {.size = 120, .align = VN_TOP_RIGHT};
    vn_vec3 size = vn_text_size(scene_begin(s), &pen, "H\nHHH");
    lit_area block = write_text(s, pen, "H\nHHH");
    assert_about(block.top, 0, 1);
    assert_about(block.right, -1, 1);
    assert_about(block.left, 1 - size.x / 10, 1.5);
    assert_about(block.bottom, -size.y / 10, 1);
    assert_about(vn_text_size(scene_begin(s), NULL, "111").x,
                 vn_text_size(scene_begin(s), NULL, "%d", 804).x, 0);
}

static void a_readout_is_aligned_as_one(void **state) {
    scene *s = scene_load(state, PLAIN);
    const vn_anchor anchors[] = {VN_TOP, VN_CENTER, VN_BOTTOM};
    for (int i = 0; i < 3; i++) {
        vn_pen pen = {.size = 280, .align = anchors[i]};
        vn_draw_readout(scene_begin(s), vn_xy(0, 0), &pen, "HH", "%c", 'H');
        scene_end(s);
        assert_about(scene_lit_area(s).top, 24 * i, 1);
        assert_about(scene_lit_area(s).bottom, 24 * i - 48, 1);
    }
}

static uint64_t picture_of(scene *s, const char *text) {
    assert_true(write_text(s, (vn_pen){.size = 400}, text).count > 0);
    return vni_hash_bytes(0, s->pixels, sizeof s->pixels);
}

static void every_character_has_a_picture_of_its_own(void **state) {
    scene *s = scene_load(state, PLAIN);
    const char *more[] = {"é", "è", "É", "ñ", "ç", "ß", "ø", "ž", "←", "→", "♥", "\xff"};
    uint64_t pictures[94 + 12];
    for (int i = 0; i < 94 + 12; i++) {
        pictures[i] = picture_of(s, i < 94 ? (char[]){(char)('!' + i), 0} : more[i - 94]);
        for (int k = 0; k < i; k++) assert_true(pictures[k] != pictures[i]);
    }
    assert_true(picture_of(s, "\xc3") == picture_of(s, "日"));
}

static void more_glyphs_than_the_texture_holds_do_no_harm(void **state) {
    scene *s = scene_load(state, PLAIN);
    uint64_t before = picture_of(s, "A");
    vn_canvas *canvas = scene_begin(s);
    for (int code = 0; code < 900; code++)
        vn_draw_text(canvas, vn_xy(0, 0), NULL, "\xe5%c%c", 0x80 + code / 64, 0x80 + code % 64);
    scene_end(s);
    assert_true(picture_of(s, "A") == before);
}

static void a_true_type_font_is_used(void **state) {
    const char *path = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    FILE *file = fopen(path, "rb");
    if (!file) {
        print_message("%s is missing\n", path);
        skip();
        return;
    }
    (void)fclose(file);
    scene *s = scene_load(state, PLAIN "fonts: {body: %s}", path);
    vn_pen pen = {.size = 600, .font = "body"};
    lit_area letter = write_text(s, pen, "Ш"); // which the built-in font lacks
    assert_about(letter.top, 30, 1);
    assert_about(letter.bottom, -30, 1);
    assert_pixel(s, 0, 10, 0xffffff);
    assert_pixel(s, 15, 10, 0);
    vn_canvas *canvas = scene_begin(s);
    assert_true(vn_text_size(canvas, &pen, "AV").x <
                vn_text_size(canvas, &pen, "A").x + vn_text_size(canvas, &pen, "V").x - 1);
    vn_text_size(canvas, &(vn_pen){.font = "missing"}, "A");
    assert_int_equal(s->warnings, 1);
}

static void figures_land_at_their_anchors_and_the_hud_covers_the_world(void **state) {
    scene *s = scene_load(state, PLAIN);
    vn_canvas *canvas = scene_begin(s);
    vn_canvas_hud(canvas, VN_TOP_LEFT);
    vn_draw_rect(canvas, vn_xy(0, 0), vn_xy(200, -100), &(vn_pen){.color = 0xff0000ff});
    vn_canvas_hud(canvas, VN_BOTTOM_RIGHT);
    vn_draw_circle(canvas, vn_xy(-200, 200), 100, &(vn_pen){.color = 0x00ff00ff, .width = 40});
    vn_canvas_world(canvas);
    vn_draw_line(canvas, vn_xy(-60, 60), vn_xy(0, 0), &(vn_pen){.color = 0x0000ffff, .width = 4});
    scene_end(s);
    assert_pixel(s, -45, 54, 0xff0000);
    assert_pixel(s, -44, 54, 0);
    assert_pixel(s, -58, 57, 0xff0000);
    assert_pixel(s, -30, 29, 0x0000ff);
    assert_pixel(s, 44, -44, 0);
    assert_pixel(s, 53, -44, 0x00ff00);
}

static void a_look_is_drawn_at_the_pens_size(void **state) {
    scene *s = scene_load(state, PLAIN
                          "prefabs: {orb: {radius: 0.5, shape: {color: '#ffffff', glow: 0}}}");
    vn_canvas *canvas = scene_begin(s);
    vn_draw_look(canvas, vn_xy(100, 0), &(vn_pen){.size = 400}, "orb");
    vn_draw_look(canvas, vn_xy(0, 0), NULL, "obr");
    scene_end(s);
    assert_about(scene_lit_area(s).left, -10, 1);
    assert_about(scene_lit_area(s).right, 30, 1);
    assert_int_equal(s->warnings, 1);
}

static void the_camera_can_be_replaced_for_one_frame(void **state) {
    scene *s = scene_load(state, PLAIN "entities: [{radius: 4, shape: {glow: 0}}]");
    vn_canvas_set_camera(scene_begin(s), (vn_camera){.target = {10, 0}, .height = 64});
    scene_end(s);
    assert_about(scene_lit_area(s).left, -28, 1);
    scene_draw(s);
    assert_about(scene_lit_area(s).left, -4, 1);
}

static void walls_from_code_have_edges_only_towards_the_open(void **state) {
    scene *s = scene_load(state, PLAIN
                          "wall_look: {edge: '#ffffff', fill: '#000040', width: 0.2, glow: 0}");
    vn_set_walls(s->world, (vn_grid){2, 2, 20}, (uint8_t[]){1, 1, 1, 0});
    scene_draw(s);
    assert_pixel(s, 20, 10, 0x000040);
    assert_pixel(s, 10, 20, 0x000040);
    assert_pixel(s, 30, 20, 0xffffff);
    assert_pixel(s, 0, 30, 0xffffff);
    assert_pixel(s, 30, 30, 0);
}

static void walls_take_the_corner_tile_of_their_neighbours_and_value(void **state) {
    vn_color tiles[2][16]; // red tells the column, and green the row
    for (uint32_t i = 0; i < 32; i++) tiles[i / 16][i % 16] = (i % 16) << 28 | (i / 16) << 23 | 255;
    scene_image("corners.png", 16, 2, tiles[0]);
    scene *s = scene_load(state, PLAIN "wall_look: {tiles: corners.png}");
    vn_set_walls(s->world, (vn_grid){2, 2, 20}, (uint8_t[]){1, 3, 2, 0});
    scene_draw(s);
    assert_pixel(s, 0, 0, 0x200000);
    assert_pixel(s, 20, 0, 0x300000);
    assert_pixel(s, 0, 20, 0xa08000);
    assert_pixel(s, 20, 20, 0xd00000);
    assert_pixel(s, 20, 40, 0x408000);
    assert_pixel(s, 40, 40, 0);

    scene_image("narrow.png", 8, 2, tiles[0]);
    s = scene_load(state, PLAIN "wall_look: {tiles: narrow.png, fill: '#000040', glow: 0}");
    vn_set_walls(s->world, (vn_grid){1, 1, 20}, (uint8_t[]){1});
    scene_draw(s);
    scene_draw(s);
    assert_int_equal(s->warnings, 1);
    assert_pixel(s, 10, 10, 0x000040);
}

static void a_following_camera_sees_walls_across_the_seam_and_no_edge_there(void **state) {
    scene *s =
        scene_load(state, "camera: {height: 128, follow: hero}\nbackground: '#000000'\n"
                          "world: {bounds: {min: [0, 0], max: [160, 0]}}\n"
                          "entities: [{name: hero, position: [150, 0]}]\n"
                          "wall_look: {edge: '#ffffff', fill: '#000040', width: 0.2, glow: 0}");
    vn_set_walls(s->world, (vn_grid){8, 1, 20}, (uint8_t[]){1, 0, 0, 0, 0, 0, 0, 1});
    scene_draw(s);
    assert_pixel(s, 20, 10, 0x000040);
    assert_pixel(s, 12, 10, 0x000040);
    assert_pixel(s, 8, 10, 0x000040);
    assert_pixel(s, 30, 10, 0xffffff);
    assert_pixel(s, 40, 10, 0);
}

static void a_bar_is_lit_for_its_share_and_faded_black_is_not_white(void **state) {
    scene *s = scene_load(state, PLAIN);
    vn_canvas *canvas = scene_begin(s);
    vn_canvas_world(canvas);
    const float shares[] = {0.25f, 9, NAN};
    for (int i = 0; i < 3; i++) {
        float y = 20 * (float)i;
        vn_draw_bar(canvas, vn_xy(-40, y), vn_xy(40, y), shares[i],
                    &(vn_pen){0xff0000ff, .width = 6});
    }
    vn_draw_circle(canvas, vn_xy(0, -30), 8, &(vn_pen){vn_fade(0x000000ff, 0)});
    scene_end(s);
    assert_pixel(s, -22, 0, 0xff0000);
    assert_pixel(s, -14, 0, 0x330000);
    assert_pixel(s, 39, 20, 0xff0000);
    assert_pixel(s, 46, 20, 0);
    assert_pixel(s, -40, 40, 0x330000);
    assert_pixel(s, 0, -30, 0);
}

static void the_nebula_covers_any_window_and_keeps_its_shape(void **state) {
    scene *s = scene_load(state, "background: {color: '#000000', nebula: ['#ffffff', '#ffffff']}");
    static uint8_t wide[SIDE * SIDE * 4];
    enum { SHORT = SIDE / 4 };
    s->frame = (vni_frame_desc){SIDE, SHORT};
    scene_draw(s);
    memcpy(wide, s->pixels, sizeof wide);
    s->frame = (vni_frame_desc){SHORT, SIDE};
    scene_draw(s);
    int lit = 0;
    for (size_t y = 0; y < SHORT; y++) {
        for (size_t x = 0; x < SIDE; x++) {
            uint8_t red = wide[(y * SIDE + x) * 4];
            assert_about(s->pixels[((SIDE - 1 - x) * SHORT + y) * 4], red, 6);
            lit += red > 20;
        }
    }
    assert_true(lit > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_letter_has_its_strokes_and_its_size),
        cmocka_unit_test(text_is_aligned_as_it_is_measured),
        cmocka_unit_test(a_readout_is_aligned_as_one),
        cmocka_unit_test(every_character_has_a_picture_of_its_own),
        cmocka_unit_test(more_glyphs_than_the_texture_holds_do_no_harm),
        cmocka_unit_test(a_true_type_font_is_used),
        cmocka_unit_test(figures_land_at_their_anchors_and_the_hud_covers_the_world),
        cmocka_unit_test(a_look_is_drawn_at_the_pens_size),
        cmocka_unit_test(the_camera_can_be_replaced_for_one_frame),
        cmocka_unit_test(walls_from_code_have_edges_only_towards_the_open),
        cmocka_unit_test(the_nebula_covers_any_window_and_keeps_its_shape),
        cmocka_unit_test(a_following_camera_sees_walls_across_the_seam_and_no_edge_there),
        cmocka_unit_test(walls_take_the_corner_tile_of_their_neighbours_and_value),
        cmocka_unit_test(a_bar_is_lit_for_its_share_and_faded_black_is_not_white),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
