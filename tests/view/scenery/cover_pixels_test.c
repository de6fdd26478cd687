// The mask around a playfield, and the fade between stages.
#include "view/dot.h"

#define GREY "background: '#808080'\n"

static void a_mask_cuts_the_world_and_its_canvas_but_not_the_hud(void **state) {
    scene *s =
        scene_load(state, GREY "camera: {area: [32, 64], zoom: 2, mask: {color: '#0000ff'}}\n"
                               "bloom: {threshold: 0.9}\nstarfield: 2000\n"
                               "entities: [{position: [8, 8], " DOT "}]");
    vn_canvas *canvas = scene_begin(s);
    assert_about(vn_playfield_size(canvas).x, 640, 1e-3);
    assert_about(vn_playfield_size(canvas).y, 1280, 1e-3);
    vn_draw_rect(canvas, vn_xy(-600, -50), vn_xy(-500, 50), &(vn_pen){RED});
    vn_canvas_world(canvas);
    vn_draw_rect(canvas, vn_xy(0, -10), vn_xy(20, -8), &(vn_pen){GREEN});
    scene_end(s);
    assert_pixel(s, 31, 32, 0xffffff);
    assert_int_equal(scene_pixel(s, 31, -36) & 0x00ff00, 0x00ff00);
    assert_pixel(s, -55, 0, 0xff0000);
    for (int at = 0; at < 32 * SIDE; at++) assert_pixel(s, 32 + at % 32, at / 32 - 64, 0x0000ff);
}

static void no_light_blooms_in_from_beyond_a_mask(void **state) {
    scene *s =
        scene_load(state, "background: '#000000'\ncamera: {area: [64, 128], mask: true}\nbloom: 4\n"
                          "entities: [{position: [38, 0], " DOT "}]");
    scene_draw(s);
    assert_pixel(s, 31, 0, 0);
}

static void a_mask_is_round_or_a_polygon(void **state) {
    const struct {
        const char *mask;
        int in[2], out[2];
    } cases[] = {{"{rounding: 20}", {47, 40}, {45, 61}},
                 {"circle", {32, 32}, {0, 49}},
                 {"{polygon: [[0, -10], [40, 50], [0, 20], [-20, 50]]}", {0, 17}, {0, 23}}};
    for (int i = 0; i < 3; i++) {
        scene *s = scene_load(state, GREY "camera: {area: [96, 128], mask: %s}", cases[i].mask);
        scene_draw(s);
        assert_pixel(s, cases[i].in[0], cases[i].in[1], 0x808080);
        assert_pixel(s, cases[i].out[0], cases[i].out[1], 0);
    }
}

static void a_picture_stands_upright_around_a_mask_that_fits_the_bounds(void **state) {
    vn_color colors[64];
    for (int i = 0; i < 64; i++) colors[i] = i >= 32 ? BLUE : i % 8 < 4 ? RED : GREEN;
    scene_image("surround.png", 8, 8, colors);
    scene *s = scene_load(state, GREY "world: {bounds: {min: [0, 0], max: [10, 40]}}\n"
                                      "camera: {mask: {sheet: surround.png, edge: white}}");
    scene_draw(s);
    assert_pixel(s, 15, 0, 0x808080);
    assert_pixel(s, 16, 0, 0xffffff);
    assert_pixel(s, -64, 63, 0xff0000);
    assert_pixel(s, 63, 63, 0x00ff00);
    assert_pixel(s, 63, -64, 0x0000ff);
}

static void assert_faded(scene *s, float lag, uint32_t world) {
    s->frame.lag = lag;
    vn_canvas *canvas = scene_begin(s);
    vn_draw_rect(canvas, vn_xy(100, 100), vn_xy(200, 200), &(vn_pen){GREEN});
    vn_canvas_world(canvas);
    vn_draw_rect(canvas, vn_xy(-20, -20), vn_xy(-10, -10), &(vn_pen){BLUE});
    scene_end(s);
    assert_pixel(s, 0, 0, world);
    assert_pixel(s, -15, -15, world);
    assert_pixel(s, 15, 15, 0x00ff00);
    assert_pixel(s, 60, 0, 0);
}

static void a_fade_covers_the_playfield_under_the_hud(void **state) {
    scene *s = scene_load(
        state, "world: {rate: 10}\nbackground: '#0000ff'\ncamera: {area: [64, 128], mask: true}\n"
               "stages: {a: {}, b: {fade: 0.4, fade_color: '#ff0000'}}");
    scene_tick(s, 1);
    assert_faded(s, 0, 0x0000ff);
    vn_enter_stage(s->world, "b");
    scene_tick(s, 2);
    assert_faded(s, 0, 0x800080);
    assert_faded(s, 1, 0x4000bf);
    scene_tick(s, 3);
    assert_true(vn_in_stage(s->world, "b"));
    assert_faded(s, 1, 0xff0000);
    scene_tick(s, 4);
    assert_faded(s, 0, 0x0000ff);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mask_cuts_the_world_and_its_canvas_but_not_the_hud),
        cmocka_unit_test(no_light_blooms_in_from_beyond_a_mask),
        cmocka_unit_test(a_mask_is_round_or_a_polygon),
        cmocka_unit_test(a_picture_stands_upright_around_a_mask_that_fits_the_bounds),
        cmocka_unit_test(a_fade_covers_the_playfield_under_the_hud),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
