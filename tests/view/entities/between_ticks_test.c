// Where things are drawn: between ticks, at the seam, and through the camera.
#include "view/fixture.h"

#define DOT "radius: 4, shape: {color: '#ffffff', glow: 0}"
#define WRAPS "world: {bounds: {min: [-64, -64], max: [64, 64]}}\n"

static void assert_dot_at(scene *s, float lag, int x, int y) {
    s->frame.lag = lag;
    scene_draw(s);
    lit_area dot = scene_lit_area(s);
    assert_about(dot.left, x - 4, 1);
    assert_about(dot.right, x + 4, 1);
    assert_about(dot.bottom, y - 4, 1);
    assert_about(dot.top, y + 4, 1);
}

static void a_body_glides_but_a_spawn_or_a_jump_does_not(void **state) {
    scene *s = scene_load(state, PLAIN "entities: [{name: it, velocity: [1200, 0], " DOT "}]");
    assert_dot_at(s, 0.5f, 0, 0);
    scene_tick(s, 1);
    assert_dot_at(s, 1, 0, 0);
    assert_dot_at(s, 0.5f, 10, 0);
    assert_dot_at(s, 0, 20, 0);
    vn_set_position(s->world, vn_find(s->world, "it"), vn_xy(-50, 40));
    scene_tick(s, 1);
    assert_dot_at(s, 0.5f, -40, 40);
}

static void a_body_that_wraps_shows_on_both_sides_and_nowhere_between(void **state) {
    scene *s = scene_load(state, PLAIN WRAPS
                          "entities: [{position: [54, 0], velocity: [1200, 0], " DOT "}]");
    scene_tick(s, 1);
    assert_dot_at(s, 1, 54, 0);
    assert_dot_at(s, 0, -54, 0);
    s->frame.lag = 0.5f;
    scene_draw(s);
    assert_pixel(s, 62, 0, 0xffffff);
    assert_pixel(s, -63, 0, 0xffffff);
    for (int x = -58; x < 58; x++) assert_pixel(s, x, 0, 0);
}

static void a_corner_shows_in_all_four_and_is_cut_off_at_the_field(void **state) {
    scene *s = scene_load(
        state, PLAIN "world: {bounds: {min: [-40, -40], max: [40, 40]}}\n"
                     "entities: [{position: [38, 38], parts: {p: {position: [2, 2], " DOT "}}}]");
    scene_draw(s);
    for (int i = 0; i < 4; i++) assert_pixel(s, i & 1 ? 38 : -39, i & 2 ? 38 : -39, 0xffffff);
    assert_pixel(s, 41, 38, 0);
    assert_about(scene_lit_area(s).count, 52, 8);
}

static void a_following_camera_sees_across_the_seam(void **state) {
    scene *s = scene_load(
        state, WRAPS "camera: {height: 128, follow: hero}\nbackground: '#000000'\n"
                     "entities: [{name: hero, position: [60, 0]}, {position: [-50, 9], " DOT "}]");
    assert_dot_at(s, 0, 18, 9);
}

static void a_part_stays_on_its_turning_parent(void **state) {
    scene *s = scene_load(
        state, PLAIN
        "entities: [{name: arm, radius: 20, spin: 10800, parts: {tip: {position: [0, 40], " DOT
        "}}}]");
    scene_tick(s, 1);
    assert_dot_at(s, 0.5f, -40, 0);
    vn_vec3 tip = vn_drawn_position(scene_begin(s), vn_find(s->world, "arm/tip"));
    assert_about(tip.x, -40, 0.01);
}

static void parts_are_drawn_where_the_simulation_has_them(void **state) {
    scene *s = scene_load(
        state, "entities: [{name: a, rotation: [20, 50, 70], spin: [9, 30, 100], velocity: [1, 2, "
               "3], parts: {\n"
               "  b: {position: [1, 2, 3], rotation: [5, 0, 40], pivot: [0, 1], spin: 90,\n"
               "      parts: {c: {position: [0, 4], spin: [0, 60, 0]}}}}}]");
    vn_entity tip = vn_find(s->world, "a/b/c");
    for (int i = 0; i < 50; i++) {
        vn_vec3 before = vn_position(s->world, tip);
        scene_tick(s, 1);
        s->frame.lag = 1;
        assert_about(vn_length(vn_minus(vn_drawn_position(scene_begin(s), tip), before)), 0, 1e-3);
        s->frame.lag = 0;
        vn_vec3 now = vn_drawn_position(scene_begin(s), tip);
        assert_about(vn_length(vn_minus(now, vn_position(s->world, tip))), 0, 1e-3);
    }
}

static void bare_bodies_are_outlines_unless_hidden(void **state) {
    scene *s = scene_load(
        state, PLAIN "entities: [{radius: 20}, {radius: 40, show: never}, {position: [50, 0]}]");
    scene_draw(s);
    assert_pixel(s, 0, 0, 0);
    assert_about(scene_lit_area(s).right, 21, 1);
    assert_about(scene_lit_area(s).bottom, -21, 1);
}

static void the_pointer_meets_the_same_point_at_any_scale(void **state) {
    const char *cameras[] = {"{height: 50}", "{position: [0, 0, 60]}",
                             "{position: [5, -30, 40], target: [5, 0]}",
                             "{target: [0, 0, -200], area: [200, 200], fov: 50}"};
    for (int i = 0; i < 4; i++) {
        scene *s = scene_load(state, "camera: %s", cameras[i]);
        vn_vec3 point = {7, -4, i == 3 ? -200 : 0};
        for (int scale = 4; scale <= 8; scale++) {
            s->frame = (vni_frame_desc){200 * scale, 150 * scale};
            vn_canvas *canvas = scene_begin(s);
            vn_vec3 hud = vn_hud_point(canvas, point), size = vn_canvas_size(canvas);
            vni_view_end(s->view);
            vn_vec3 back =
                vni_view_world_point(s->view, 0.5f + hud.x / size.x, 0.5f - hud.y / size.y);
            assert_about(vn_length(vn_minus(back, point)), 0, 1e-3);
        }
    }
}

static void an_area_fits_any_window_and_so_does_a_scene_without_a_camera(void **state) {
    const char *scenes[] = {"camera: {area: [80, 20]}",
                            "camera: {area: [80, 20], position: [0, 0, 5]}",
                            "world: {bounds: {min: [-40, -10], max: [40, 10]}}"};
    for (int i = 0; i < 6; i++) {
        scene *s = scene_load(state, "%s", scenes[i / 2]);
        s->frame = (vni_frame_desc){i % 2 ? 1000 : 100, 100};
        scene_begin(s);
        vn_vec3 corner = vni_view_world_point(s->view, 1, 0);
        assert_about(corner.x, i % 2 ? 100 : 40, 1e-2);
        assert_about(corner.y, i % 2 ? 10 : 40, 1e-2);
    }
}

static void following_is_smooth_at_any_frame_rate(void **state) {
    for (int frames = 3; frames <= 12; frames *= 2) {
        scene *s = scene_load(
            state, "camera: {height: 100, follow: hero, smoothing: 0.3}\nentities: [{name: hero}]");
        scene_draw(s);
        vn_set_position(s->world, vn_find(s->world, "hero"), vn_xy(10, 0));
        s->frame.elapsed = 0.1f / (float)frames;
        for (int i = 0; i < frames; i++) scene_draw(s);
        assert_about(vni_view_world_point(s->view, 0.5f, 0.5f).x, 10 - 10 * expf(-1), 1e-2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_glides_but_a_spawn_or_a_jump_does_not),
        cmocka_unit_test(a_body_that_wraps_shows_on_both_sides_and_nowhere_between),
        cmocka_unit_test(a_corner_shows_in_all_four_and_is_cut_off_at_the_field),
        cmocka_unit_test(a_following_camera_sees_across_the_seam),
        cmocka_unit_test(a_part_stays_on_its_turning_parent),
        cmocka_unit_test(parts_are_drawn_where_the_simulation_has_them),
        cmocka_unit_test(bare_bodies_are_outlines_unless_hidden),
        cmocka_unit_test(the_pointer_meets_the_same_point_at_any_scale),
        cmocka_unit_test(an_area_fits_any_window_and_so_does_a_scene_without_a_camera),
        cmocka_unit_test(following_is_smooth_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
