// Art that takes its form or its size from a collider.
#include "view/fixture.h"

#include "view/draw_list/draw_list.h"

#include <string.h>

#define CUP                                                                                        \
    "{polygon: [[-40, -30], [40, -30], [40, 30], [20, 30], [20, -10], [-20, -10], [-20, 30], "     \
    "[-40, 30]]}"
#define FLAT "color: '#ff0000', glow: 0, fill: 1"

static scene *shown(scene *s) {
    scene_draw(s);
    return s;
}

static bool is_lit(const scene *s, int x, int y) {
    return color_distance(scene_pixel(s, x, y), 0) > 85;
}

static void assert_size(const scene *s, int width, int height) {
    lit_area lit = scene_lit_area(s);
    assert_about(lit.right - lit.left, width, 3);
    assert_about(lit.top - lit.bottom, height, 3);
}

static void a_body_without_art_has_its_true_outline(void **state) {
    scene *s = shown(
        scene_load(state, PLAIN "entities: [{radius: 10, collider: {capsule: 60}, rotation: 90}]"));
    assert_size(s, 82, 22);
    assert_true(is_lit(s, 0, 10) && !is_lit(s, 0, 0) && !is_lit(s, 39, 9));
    s = shown(scene_load(state, PLAIN "entities: [{collider: " CUP "}]"));
    assert_true(is_lit(s, 0, -10) && is_lit(s, 20, 10) && !is_lit(s, 0, 30) && !is_lit(s, 30, 0));
}

static void the_kind_collider_fills_a_concave_polygon_with_its_radius(void **state) {
    scene *s = shown(scene_load(state, PLAIN "entities: [{radius: 8, collider: " CUP
                                             ", shape: {kind: collider, width: 1, " FLAT "}}]"));
    assert_size(s, 96, 76);
    assert_pixel(s, 30, 0, RED >> 8);
    assert_pixel(s, 0, -5, RED >> 8);
    assert_pixel(s, 0, 10, 0);
    assert_pixel(s, 47, 37, 0);
}

static void art_without_a_size_fits_the_collider(void **state) {
    assert_size(
        shown(scene_load(state, PLAIN
                         "entities: [{collider: {box: [90, 20]}, shape: {kind: box, " FLAT "}}]")),
        90, 20);
    assert_size(
        shown(scene_load(state, PLAIN
                         "entities: [{radius: 4, collider: {capsule: 70}, shape: {kind: bolt, " FLAT
                         "}}]")),
        8, 78);
    scene_image("slab.png", 2, 1, (vn_color[]){RED, RED});
    assert_size(
        shown(scene_load(state, PLAIN "entities: [{collider: {box: [60, 30]}, sprite: slab.png}]")),
        60, 30);
}

static void art_that_a_collider_was_fitted_to_keeps_its_size(void **state) {
    assert_size(
        shown(scene_load(state, PLAIN
                         "entities: [{collider: auto, scale: 20, shape: {kind: box, " FLAT "}}]")),
        42, 42);
    const char text[] = "entities: [{collider: auto, shape: collider}]";
    assert_null(vn_import_scene_bytes(&(vn_bytes){text, strlen(text), "scene.yaml"}, NULL));
}

static void a_shape_follows_its_entitys_own_collider(void **state) {
    scene *s = scene_load(
        state, PLAIN
        "entities: [{name: it, radius: 5, collider: {box: [9, 9]}, shape: {kind: collider, " FLAT
        "}}]");
    vn_entity it = vn_find(s->world, "it");
    vn_set_collider(s->world, it,
                    &(vn_collider){.corner_count = 3, .polygon = {{0, -20}, {400, 0}, {0, 20}}});
    vn_set_position(s->world, it, vn_xy(-380, 0));
    shown(s);
    assert_pixel(s, 0, 0, RED >> 8);
    assert_pixel(s, 40, 0, 0);
    vn_set_collider(s->world, it, NULL);
    vn_set_position(s->world, it, vn_xy(0, 0));
    assert_size(shown(s), 10, 10);
}

static void a_prefabs_colliders_are_drawn_in_bulk(void **state) {
    scene *s = scene_load(state, PLAIN "entities:\n- {count: 3000, radius: 1, collider: {capsule: "
                                       "4}}\n- {count: 3000, collider: " CUP "}");
    scene_begin(s);
    const vni_draw_list *list = vni_view_end(s->view);
    assert_int_equal(vni_view_count(s->view).quads, 6000);
    assert_int_equal(list->quads.count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_without_art_has_its_true_outline),
        cmocka_unit_test(the_kind_collider_fills_a_concave_polygon_with_its_radius),
        cmocka_unit_test(art_without_a_size_fits_the_collider),
        cmocka_unit_test(art_that_a_collider_was_fitted_to_keeps_its_size),
        cmocka_unit_test(a_shape_follows_its_entitys_own_collider),
        cmocka_unit_test(a_prefabs_colliders_are_drawn_in_bulk),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
