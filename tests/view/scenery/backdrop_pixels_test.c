// Layers that scroll and repeat.
#include "view/dot.h"

#include <vernier/import.h>

#include <stdio.h>
#include <string.h>

#define BLACK "background: '#000000'\n"
#define CHECKS "sheet: layer_checks.png, size: 32, pixelated: true"

static int open_with_art(void **state) {
    scene_image("layer_checks.png", 2, 2, (vn_color[]){RED, GREEN, BLUE, MAGENTA});
    scene_image("layer_card.png", 1, 1, (vn_color[]){0xffffffff});
    return scene_open(state);
}

static void assert_checks_at(scene *s, int x, int y) {
    scene_draw(s);
    assert_pixel(s, x - 1, y, RED >> 8);
    assert_pixel(s, x, y, GREEN >> 8);
    assert_pixel(s, x - 1, y - 1, BLUE >> 8);
    assert_pixel(s, x, y - 1, MAGENTA >> 8);
}

static void a_layer_is_one_quad_that_repeats_on_the_axes_asked_for(void **state) {
    const char *repeats[] = {"both", "x", "y", "none"};
    for (int i = 0; i < 4; i++) {
        scene *s = scene_load(state, PLAIN "backdrop: {" CHECKS ", offset: [4, 6], repeat: %s}",
                              repeats[i]);
        assert_checks_at(s, 4, 6);
        assert_pixel(s, 4 + 32, 6, i < 2 ? GREEN >> 8 : 0);
        assert_pixel(s, 4, 6 - 64, i % 2 ? 0 : GREEN >> 8);
        assert_int_equal(vni_view_count(s->view).quads, 1);
    }
}

static void a_frame_of_an_atlas_repeats_without_a_seam_or_its_neighbours(void **state) {
    scene_image("layer_strip.png", 3, 1, (vn_color[]){RED, GREEN, BLUE});
    const char *cameras[] = {"{height: 37}", "{height: 9000}", "{position: [3, -40, 50]}"};
    for (int i = 0; i < 3; i++) {
        scene *s = scene_load(
            state,
            "camera: %s\nbackdrop: {sheet: layer_strip.png, grid: [3, 1], animation: 1-2,"
            " fps: 2, size: 7.3, scroll: [1.1, 2.3]}",
            cameras[i]);
        for (int step = 0; step < 3; step++, scene_tick(s, 31)) {
            scene_draw(s);
            for (int at = 0; at < SIDE * SIDE; at++)
                assert_pixel(s, at % SIDE - 64, at / SIDE - 64, (step % 2 ? BLUE : GREEN) >> 8);
        }
    }
}

static void a_packed_frame_is_turned_back_and_keeps_its_margin(void **state) {
    scene_image("layer_turned.png", 2, 2, (vn_color[]){BLUE, RED, MAGENTA, GREEN});
    scene_file("layer_turned.json",
               "{\"frames\": {\"it\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 2},"
               " \"rotated\": true, \"trimmed\": true, \"sourceSize\": {\"w\": 4, \"h\": 4},"
               " \"spriteSourceSize\": {\"x\": 2, \"y\": 1, \"w\": 2, \"h\": 2}}},"
               " \"meta\": {\"image\": \"layer_turned.png\"}}");
    scene *s = scene_load(
        state, PLAIN "backdrop: {sheet: layer_turned.json, frame: it, size: 32, pixelated: true}");
    assert_checks_at(s, 8, 0);
    assert_checks_at(s, 40, 32);
    assert_pixel(s, -4, 0, 0);
}

static void a_layer_keeps_the_time_of_the_world_even_after_an_hour(void **state) {
    scene *s =
        scene_load(state, PLAIN "world: {rate: 10}\nbackdrop: {" CHECKS ", scroll: [0, -1000]}");
    for (int i = 0; i < 36000; i++) assert_int_equal(vn_tick(s->world, NULL), VN_OK);
    assert_checks_at(s, 0, 0);
    s->frame.lag = 0.05f;
    assert_checks_at(s, 0, 5);
    vn_pause(s->world, true);
    scene_tick(s, 7);
    s->frame.elapsed = 1;
    assert_checks_at(s, 0, 0);
}

static void parallax_is_a_share_of_the_cameras_motion_and_zoom(void **state) {
    const char *cameras[] = {"height: 128", "height: 128, fov: 60"};
    for (int i = 0; i < 2; i++) {
        scene *s = scene_load(state,
                              BLACK "camera: {%s}\nbackdrop: {" CHECKS ", parallax: 0.25}\n"
                                    "stages: {flight: {scroll: [40, 0]}}",
                              cameras[i]);
        scene_tick(s, 60);
        assert_checks_at(s, -10, 0);
        s = scene_load(state,
                       BLACK "camera: {%s, zoom: 4}\nbackdrop: {sheet: layer_card.png, size: 10,"
                             " offset: [10, 0], parallax: 0.5, repeat: none}",
                       cameras[i]);
        scene_draw(s);
        assert_int_equal(scene_lit_area(s).left, 10);
        assert_int_equal(scene_lit_area(s).right, 30);
    }
}

static void a_layer_does_not_jump_at_a_seam(void **state) {
    scene *s = scene_load(
        state, WRAPS BLACK
        "camera: {height: 128, follow: hero}\nbackdrop: {" CHECKS
        ", parallax: 0.1}\nentities: [{name: hero, position: [60, 0], velocity: [600, 0]}]");
    assert_checks_at(s, -6, 0);
    scene_tick(s, 1);
    assert_checks_at(s, -7, 0);
}

static void layers_lie_behind_or_in_front_of_the_entities(void **state) {
    scene *s =
        scene_load(state, PLAIN "entities: [{" DOT "}]\nbackdrop:\n"
                                "- {sheet: layer_card.png, tint: '#00ff00', size: 20, offset: [10, "
                                "0], repeat: y, front: true}\n"
                                "- {sheet: layer_card.png, tint: '#ff0000'}\n"
                                "- {sheet: layer_card.png, tint: '#0000ff', additive: true}");
    scene_draw(s);
    assert_pixel(s, -2, 0, 0xffffff);
    assert_pixel(s, 1, 0, 0x00ff00);
    assert_pixel(s, -20, 0, 0xff00ff);
}

static void keep_message(void *user, const vn_message *message) {
    (void)snprintf(user, 256, "%d: %s", (int)message->line, message->text);
}

static void mistakes_are_named_with_their_line(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"\nbackdrop: [layer_card.png, {size: 2}]", "2: layer 2 of the backdrop needs a 'sheet'"},
        {"stages:\n a:\n  backdrop: {sheet: layer_card.png, frame: sea}",
         "3: layer 1 of the backdrop: "},
        {"camera: {limits: {min: [1, 0]}}", "1: the camera's limits have"},
        {"camera: {mask: {polygon: [[1, 1], [2, 0], [0, 0]]}}", "1: a mask's 'polygon' needs 3"},
        {"camera: {pixel: 1, fov: 40}", "1: a camera with 'pixel'"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char said[256] = "";
        const vn_bytes text = {cases[i][0], strlen(cases[i][0]), scene_path("bad.yaml")};
        assert_null(vn_import_scene_bytes(&text, &(vn_content_desc){.log = {keep_message, said}}));
        if (strstr(said, cases[i][1]) != said) fail_msg("%s", said);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layer_is_one_quad_that_repeats_on_the_axes_asked_for),
        cmocka_unit_test(a_frame_of_an_atlas_repeats_without_a_seam_or_its_neighbours),
        cmocka_unit_test(a_packed_frame_is_turned_back_and_keeps_its_margin),
        cmocka_unit_test(a_layer_keeps_the_time_of_the_world_even_after_an_hour),
        cmocka_unit_test(parallax_is_a_share_of_the_cameras_motion_and_zoom),
        cmocka_unit_test(a_layer_does_not_jump_at_a_seam),
        cmocka_unit_test(layers_lie_behind_or_in_front_of_the_entities),
        cmocka_unit_test(mistakes_are_named_with_their_line),
    };
    return cmocka_run_group_tests(tests, open_with_art, scene_close);
}
