#include "view/fixture.h"

#include <string.h>

// Head on and without ambient light, so a face shows 0.8 of its colour times the cosine.
#define LIT PLAIN "light: {direction: [0, 0, -1], ambient: '#000000'}\n"

// A plate of 20 by 20 that faces the viewer: its left half is `left`, and its right one `right`.
static void make_plate(const char *materials) {
    scene_file("plate.mtl", materials);
    scene_file("plate.obj", "mtllib plate.mtl\n"
                            "v -10 -10 0\nv 0 -10 0\nv 10 -10 0\nv -10 10 0\nv 0 10 0\nv 10 10 0\n"
                            "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                            "usemtl left\nf 1/1 2/2 5/3 4/4\nusemtl right\nf 2/1 3/2 6/3 5/4\n");
}

static const char red_and_glowing[] = "newmtl left\nKd 1 0 0\nnewmtl right\nKd 0 0 0\nKe 0 1 0\n";

static void faces_are_lit_by_their_angle_and_glow_is_not(void **state) {
    make_plate(red_and_glowing);
    scene *s = scene_load(
        state, LIT "entities:\n- {model: plate.obj}\n"
                   "- {model: plate.obj, position: [0, 30], rotation: [60, 0, 0]}\n"
                   "- {model: plate.obj, position: [0, -30], rotation: [0, 180, 0]}\n"
                   "- {model: {file: plate.obj, size: 40}, position: [40, 0], tint: '#808080'}\n");
    scene_draw(s);
    assert_pixel(s, -5, 0, 0xcc0000);
    assert_pixel(s, 5, 0, 0x00ff00);
    assert_pixel(s, -5, 30, 0x660000);
    assert_pixel(s, 5, 30, 0x00ff00);
    assert_pixel(s, 5, 37, 0);
    assert_pixel(s, 5, -30, 0xcc0000);
    assert_pixel(s, 22, 18, 0x660000);
    assert_int_equal(vni_view_count(s->view).models, 4);
    assert_int_equal(vni_view_count(s->view).batches, 1);
}

static void textures_are_upright(void **state) {
    vn_color texels[16 * 16];
    for (int i = 0; i < 16 * 16; i++) texels[i] = i < 16 * 8 ? 0x0000ffff : 0xffff00ff;
    scene_image("sky.png", 16, 16, texels);
    make_plate("newmtl left\nKd 1 1 1\nmap_Kd sky.png\nnewmtl right\nKd 1 0 0\n");
    scene *s = scene_load(state, LIT "entities: [{model: plate.obj}]");
    scene_draw(s);
    assert_pixel(s, -5, 5, 0x0000cc);
    assert_pixel(s, -5, -5, 0xcccc00);
    assert_pixel(s, 5, 5, 0xcc0000);
}

static void depth_decides_between_models_and_flat_art(void **state) {
    make_plate(red_and_glowing);
    scene *s = scene_load(
        state, LIT "entities:\n- {model: plate.obj, position: [0, 0, 5]}\n"
                   "- {model: plate.obj, position: [10, 0, 0]}\n"
                   "- {radius: 3, position: [-5, 5, 9], shape: {color: '#0000ff', glow: 0}}\n"
                   "- {radius: 3, position: [-5, -5, 0], shape: {color: '#0000ff', glow: 0}}\n");
    scene_draw(s);
    assert_pixel(s, 5, 0, 0x00ff00);
    assert_pixel(s, -5, 5, 0x0000ff);
    assert_pixel(s, -5, -5, 0xcc0000);
}

static void perspective_halves_what_is_twice_as_far(void **state) {
    make_plate(red_and_glowing);
    scene *s = scene_load(state, "camera: {position: [0, 0, 64], fov: 90}\n"
                                 "entities: [{model: plate.obj, position: [40, 0, -64]}]");
    scene_draw(s);
    assert_about(scene_lit_area(s).left, 15, 1);
    assert_about(scene_lit_area(s).right, 25, 1);
}

static void creases_are_traced_but_not_the_diagonals_of_flat_faces(void **state) {
    make_plate("newmtl left\nKd 0.2 0 0\nnewmtl right\nKd 0.2 0 0\n");
    scene *s = scene_load(state, LIT "entities: [{model: {file: plate.obj, edges: 1}}]");
    scene_draw(s);
    assert_true(scene_pixel(s, 9, 0) >> 16 > 200);
    for (int x = -8; x < 8; x++) assert_pixel(s, x, 0, 0x290000);
}

static void a_new_renderer_and_a_reload_draw_the_same(void **state) {
    make_plate(red_and_glowing);
    scene *s = scene_load(state, LIT "bloom: 1\nstarfield: 50\nentities: [{model: plate.obj}]");
    static uint8_t first[sizeof s->pixels];
    for (int i = 0; i < 3; i++) {
        vn_draw_text(scene_begin(s), vn_xy(0, 300), &(vn_pen){.size = 200}, "Hi");
        scene_end(s);
        if (i == 0) memcpy(first, s->pixels, sizeof first);
        assert_memory_equal(first, s->pixels, sizeof first);
        if (i == 1) vni_view_reload(s->view);
        if (i != 0) continue;
        vni_renderer_free(s->renderer);
        s->renderer = vni_renderer_create(vni_platform_gl_function, NULL);
    }
}

static void bloom_spills_light_unless_it_is_switched_off(void **state) {
    make_plate(red_and_glowing);
    scene *s = scene_load(state, LIT "bloom: 1\nentities: [{model: plate.obj}]");
    scene_draw(s);
    assert_true((scene_pixel(s, 13, 0) >> 8 & 255) > 20);
    s->frame.no_bloom = true;
    scene_draw(s);
    assert_pixel(s, 13, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faces_are_lit_by_their_angle_and_glow_is_not),
        cmocka_unit_test(textures_are_upright),
        cmocka_unit_test(depth_decides_between_models_and_flat_art),
        cmocka_unit_test(perspective_halves_what_is_twice_as_far),
        cmocka_unit_test(creases_are_traced_but_not_the_diagonals_of_flat_faces),
        cmocka_unit_test(a_new_renderer_and_a_reload_draw_the_same),
        cmocka_unit_test(bloom_spills_light_unless_it_is_switched_off),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
