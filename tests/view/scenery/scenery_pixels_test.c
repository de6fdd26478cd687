// Walls and the sky.
#include "view/fixture.h"

#include "base/hash.h"

#include <stdio.h>
#include <string.h>

// The window is 1280 HUD units wide and high, so a pixel is 10 of them.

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
        cmocka_unit_test(walls_from_code_have_edges_only_towards_the_open),
        cmocka_unit_test(the_nebula_covers_any_window_and_keeps_its_shape),
        cmocka_unit_test(a_following_camera_sees_walls_across_the_seam_and_no_edge_there),
        cmocka_unit_test(walls_take_the_corner_tile_of_their_neighbours_and_value),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
