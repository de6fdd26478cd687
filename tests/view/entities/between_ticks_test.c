// Where things are drawn: between ticks, and at the seam of a world that wraps.
#include "view/dot.h"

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

static void a_corner_shows_in_all_four_and_is_cut_off_at_the_bounds(void **state) {
    scene *s = scene_load(
        state, PLAIN "world: {bounds: {min: [-40, -40], max: [40, 40]}}\n"
                     "entities: [{position: [38, 38], parts: {p: {position: [2, 2], " DOT "}}}]");
    scene_draw(s);
    for (int i = 0; i < 4; i++) assert_pixel(s, i & 1 ? 38 : -39, i & 2 ? 38 : -39, 0xffffff);
    assert_pixel(s, 41, 38, 0);
    assert_about(scene_lit_area(s).count, 52, 8);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_glides_but_a_spawn_or_a_jump_does_not),
        cmocka_unit_test(a_body_that_wraps_shows_on_both_sides_and_nowhere_between),
        cmocka_unit_test(a_corner_shows_in_all_four_and_is_cut_off_at_the_bounds),
        cmocka_unit_test(a_part_stays_on_its_turning_parent),
        cmocka_unit_test(parts_are_drawn_where_the_simulation_has_them),
        cmocka_unit_test(bare_bodies_are_outlines_unless_hidden),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
