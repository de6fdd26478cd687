#include "view/fixture.h"

#include "base/hash.h"

#include <stdio.h>
#include <string.h>

// The window is 1280 HUD units wide and high, so a pixel is 10 of them.

static void shapes_land_at_their_anchors_and_the_hud_covers_the_world(void **state) {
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

    canvas = scene_begin(s);
    vn_draw_look_by_name(canvas, vn_xy(-100, 0), &(vn_pen){.size = 400}, vn_name_of("orb"));
    vn_draw_look_by_name(canvas, vn_xy(0, 0), NULL, vn_name_of("bro"));
    scene_end(s);
    assert_about(scene_lit_area(s).left, -30, 1);
    assert_about(scene_lit_area(s).right, 10, 1);
    assert_int_equal(s->warnings, 2);
}

static void the_camera_can_be_replaced_for_one_frame(void **state) {
    scene *s = scene_load(state, PLAIN "entities: [{radius: 4, shape: {glow: 0}}]");
    vn_canvas_set_camera(scene_begin(s), (vn_camera){.target = {10, 0}, .height = 64});
    scene_end(s);
    assert_about(scene_lit_area(s).left, -28, 1);
    scene_draw(s);
    assert_about(scene_lit_area(s).left, -4, 1);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_land_at_their_anchors_and_the_hud_covers_the_world),
        cmocka_unit_test(a_look_is_drawn_at_the_pens_size),
        cmocka_unit_test(the_camera_can_be_replaced_for_one_frame),
        cmocka_unit_test(a_bar_is_lit_for_its_share_and_faded_black_is_not_white),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
