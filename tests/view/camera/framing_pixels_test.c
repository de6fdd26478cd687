// Scrolling, zoom, limits, several players and whole pixels.
#include "view/dot.h"

#include <string.h>

#define BLACK "background: '#000000'\n"

static void assert_shows(scene *s, float left, float right, float middle_y) {
    scene_draw(s);
    assert_about(vni_view_world_point(s->view, 0, 0.5f).x, left, 0.02);
    assert_about(vni_view_world_point(s->view, 1, 0.5f).x, right, 0.02);
    assert_about(vni_view_world_point(s->view, 0.5f, 0.5f).y, middle_y, 0.02);
}

static void every_kind_of_camera_scrolls_once_and_between_ticks(void **state) {
    const char *scenes[] = {"camera: {height: 128}", WRAPS, "camera: {height: 128, fov: 50}",
                            "camera: {height: 128, follow: hero, smoothing: 1, lead: 1}",
                            (WRAPS "camera: {height: 128, target: [9, 9], limits: bounds}")};
    for (int i = 0; i < 5; i++) {
        scene *s = scene_load(state,
                              BLACK "%s\nstages: {a: {scroll: [0, 600]}}\n"
                                    "entities: [{name: hero, velocity: [0, 600], " DOT "}]",
                              scenes[i]);
        assert_dot_at(s, 1, 0, 0);
        scene_tick(s, 30);
        assert_dot_at(s, 0.5f, 0, 0);
        assert_shows(s, -64, 64, 295);
    }
}

static void a_stages_zoom_multiplies_the_cameras_and_eases_between_ticks(void **state) {
    scene *s = scene_load(state, "camera: {height: 128, zoom: 2}\n"
                                 "stages: {a: {behavior: [{wait: 0.1}, {set: {stage.zoom: 4}}]}}");
    assert_shows(s, -32, 32, 0);
    for (int i = 0; i < 9 && vni_view_world_point(s->view, 1, 0).x > 31; i++) {
        scene_tick(s, 1);
        scene_draw(s);
    }
    assert_shows(s, -8, 8, 0);
    s->frame.lag = 0.5f;
    assert_shows(s, -16, 16, 0);
}

static void stars_pass_in_a_stage_that_scrolls_as_if_they_drifted(void **state) {
    static uint8_t drifted[SIDE * SIDE * 4];
    scene *s = scene_load(state, PLAIN "starfield: {size: 9, drift: [0, 60]}");
    scene_tick(s, 30);
    scene_draw(s);
    assert_true(scene_lit_area(s).count > 50);
    memcpy(drifted, s->pixels, sizeof drifted);
    s = scene_load(state, PLAIN "starfield: {size: 9}\nstages: {a: {scroll: [0, 60], zoom: 2}}");
    scene_tick(s, 30);
    scene_draw(s);
    for (size_t i = 0; i < sizeof drifted; i++) assert_about(s->pixels[i], drifted[i], 3);
}

static void limits_stop_a_camera_or_centre_it(void **state) {
    const char *cameras[] = {"limits: {min: [0, 0], max: [200, 20]}", "limits: bounds",
                             "limits: map", "limits: bounds, fov: 70"};
    for (int i = 0; i < 4; i++) {
        scene *s = scene_load(
            state, "camera: {height: 100, follow: hero, %s}\nentities: [{name: hero}]", cameras[i]);
        if (i % 2) vn_set_world_bounds(s->world, (vn_box){{0, 0}, {200, 20}, VN_BOUNDS_CLAMP});
        if (i == 2) vn_set_walls(s->world, (vn_grid){10, 1, 20}, (uint8_t[10]){0});
        assert_shows(s, 0, 100, 10);
        vn_set_position(s->world, vn_find(s->world, "hero"), vn_xy(80, 3));
        assert_shows(s, 30, 130, 10);
        vn_set_position(s->world, vn_find(s->world, "hero"), vn_xy(190, 3));
        assert_shows(s, 100, 200, 10);
    }
    scene *s = scene_load(state, "camera: {area: [50, 100], mask: true, limits: {max: [200, 0]}}");
    assert_shows(s, -25, 75, 0);
}

static void shake_stays_within_the_limits(void **state) {
    scene *s =
        scene_load(state, BLACK "camera: {height: 128, limits: {min: [-64, 0], max: [300, 0]}}\n"
                                "effects: {quake: {shake: 1}}\nentities: [{" DOT "}]");
    vn_cue(s->world, "quake", vn_xy(0, 0));
    vni_view_tick(s->view, s->world);
    int leftmost = 0;
    for (int i = 0; i < 8; i++) {
        scene_tick(s, 1);
        scene_draw(s);
        assert_true(scene_lit_area(s).left <= -4);
        if (scene_lit_area(s).left < leftmost) leftmost = scene_lit_area(s).left;
    }
    assert_true(leftmost < -4);
}

static void all_living_players_are_framed(void **state) {
    scene *s = scene_load(
        state,
        "camera: {height: 100, follow_players: true, margin: 10, min_zoom: 0.25, smoothing: 0.3}\n"
        "entities: [{name: a, player: 1, parts: {far: {position: [900, 0]}}},"
        " {name: b, player: 2, position: [40, 10]}, {position: [-900, 0]}]");
    vn_entity b = vn_find(s->world, "b");
    assert_shows(s, -30, 70, 5);
    vn_set_position(s->world, b, vn_xy(180, 10));
    assert_shows(s, -30, 70, 5);
    s->frame.elapsed = 0.1f * logf(2);
    assert_shows(s, 55 - 50 / 0.75f, 55 + 50 / 0.75f, 5);
    s->frame.elapsed = 60;
    assert_shows(s, -10, 190, 5);
    vn_set_position(s->world, b, vn_xy(1000, 10));
    assert_shows(s, 300, 700, 5);
    vn_destroy(s->world, b);
    scene_tick(s, 1);
    assert_shows(s, -50, 50, 0);
    vn_destroy(s->world, vn_find(s->world, "a"));
    scene_tick(s, 1);
    assert_shows(s, -50, 50, 0);
}

static void players_are_framed_across_a_seam(void **state) {
    scene *s =
        scene_load(state, BLACK
                   "world: {bounds: {min: [0, 0], max: [300, 300]}}\n"
                   "camera: {height: 128, follow_players: true, margin: 1}\n"
                   "entities: [{player: 1, position: [260, 290]}, {player: 2, position: [20, 30]},"
                   " {player: 3, position: [10, 5], " DOT "}]");
    assert_dot_at(s, 0, 20, -5);
}

// All pixels must be red, green or black, and each texel of the 3 by 3 sprite a whole square.
static void assert_crisp(const scene *s, int side, int magnification) {
    int red = 0, green = 0;
    for (const uint8_t *rgb = s->pixels; rgb < s->pixels + side * side * 4; rgb += 4) {
        assert_true(rgb[2] < 3 && (rgb[0] + rgb[1] < 3 || rgb[0] > 252 || rgb[1] > 252));
        red += rgb[0] > 252;
        green += rgb[1] > 252;
    }
    assert_int_equal(red, 5 * magnification * magnification);
    assert_int_equal(green, 4 * magnification * magnification);
}

static void pixel_art_stays_crisp_in_motion_and_shake_in_any_window(void **state) {
    scene_image("crisp_art.png", 3, 3,
                (vn_color[]){RED, GREEN, RED, GREEN, RED, GREEN, RED, GREEN, RED});
    const int sides[] = {128, 101, 70}, magnifications[] = {4, 3, 2};
    for (int i = 0; i < 3; i++) {
        scene *s = scene_load(
            state, BLACK
            "camera: {height: 15, pixel: 0.5, follow: hero}\n"
            "effects: {quake: {shake: 1}}\nentities: [{name: hero, velocity: [3.1, 1.7]},"
            " {velocity: [-2.3, 5], rotation: 90, sprite: {sheet: crisp_art.png, size: 1.5}}]");
        s->frame = (vni_frame_desc){sides[i], sides[i], 0.37f};
        vn_cue(s->world, "quake", vn_xy(0, 0));
        vni_view_tick(s->view, s->world);
        for (int tick = 0; tick < 8; tick++) {
            scene_tick(s, 1);
            scene_draw(s);
            assert_crisp(s, sides[i], magnifications[i]);
        }
    }
}

static void what_a_pixel_perfect_camera_follows_stands_still(void **state) {
    static uint8_t first[SIDE * SIDE * 4];
    scene_image("crisp_art.png", 3, 3,
                (vn_color[]){RED, GREEN, RED, GREEN, RED, GREEN, RED, GREEN, RED});
    scene *s = scene_load(state, BLACK
                          "camera: {height: 40, pixel: 1, follow: hero, target: [0.1, 2.2]}\n"
                          "entities: [{name: hero, velocity: [3.1, 7.7], sprite: crisp_art.png}]");
    scene_draw(s);
    assert_crisp(s, SIDE, 3);
    memcpy(first, s->pixels, sizeof first);
    for (int tick = 0; tick < 12; tick++) {
        scene_tick(s, 1);
        scene_draw(s);
        assert_memory_equal(s->pixels, first, sizeof first);
    }
}

static void pixel_perfect_tiles_and_backdrops_have_no_cracks(void **state) {
    scene_image("crisp_tiles.png", 2, 1, (vn_color[]){RED, GREEN});
    scene_file("crisp_tiles.tmx",
               "<map width='4' height='1' tilewidth='1' tileheight='1'><tileset firstgid='1'>"
               "<image source='crisp_tiles.png'/></tileset><layer><data "
               "encoding='csv'>1,2,1,2</data></layer></map>");
    const char *scenery[] = {"map: {file: crisp_tiles.tmx, cell: 0.3}",
                             "backdrop: {sheet: crisp_tiles.png, offset: [0.3, 0.15], repeat: x}"};
    for (int i = 0; i < 2; i++) {
        scene *s = scene_load(
            state, BLACK "camera: {height: 7, pixel: 0.3, target: [0.07, 0.01]}\n%s", scenery[i]);
        scene_draw(s);
        for (int at = 0; at < 20 * 5; at++)
            assert_pixel(s, at % 20 - 1, at / 20, (at % 10 < 5 ? RED : GREEN) >> 8);
        assert_pixel(s, 3, 5, 0);
        assert_pixel(s, 3, -1, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_camera_scrolls_once_and_between_ticks),
        cmocka_unit_test(a_stages_zoom_multiplies_the_cameras_and_eases_between_ticks),
        cmocka_unit_test(stars_pass_in_a_stage_that_scrolls_as_if_they_drifted),
        cmocka_unit_test(limits_stop_a_camera_or_centre_it),
        cmocka_unit_test(shake_stays_within_the_limits),
        cmocka_unit_test(all_living_players_are_framed),
        cmocka_unit_test(players_are_framed_across_a_seam),
        cmocka_unit_test(pixel_art_stays_crisp_in_motion_and_shake_in_any_window),
        cmocka_unit_test(what_a_pixel_perfect_camera_follows_stands_still),
        cmocka_unit_test(pixel_perfect_tiles_and_backdrops_have_no_cracks),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
