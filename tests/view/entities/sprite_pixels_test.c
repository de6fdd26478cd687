#include "view/fixture.h"

#include "content/assets/asset.h"

#include <stdio.h>

// A picture of 8 by 6, of which only the 4 by 3 pixels from (1, 2) on are opaque, and all differ.
static vn_color unpacked(int x, int y) {
    bool inside = x >= 1 && x < 5 && y >= 2 && y < 5;
    return inside ? (uint32_t)(x * 50) << 24 | (uint32_t)(y * 50) << 16 | 0xff : 0;
}

static void pack_frame(bool rotated, bool trimmed) {
    int left = trimmed ? 1 : 0, top = trimmed ? 2 : 0, width = trimmed ? 4 : 8,
        height = trimmed ? 3 : 6;
    vn_color sheet[16][16];
    for (int i = 0; i < 256; i++) sheet[i / 16][i % 16] = BLUE;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            sheet[5 + (rotated ? x : y)][3 + (rotated ? height - 1 - y : x)] =
                unpacked(left + x, top + y);
    }
    scene_image("packed.png", 16, 16, sheet[0]);
    char json[512];
    (void)snprintf(json, sizeof json,
                   "{\"frames\": {\"it\": {\"frame\": {\"x\": 3, \"y\": 5, \"w\": %d, \"h\": %d},"
                   " \"rotated\": %s, \"trimmed\": %s, \"sourceSize\": {\"w\": 8, \"h\": 6},"
                   " \"spriteSourceSize\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}}},"
                   " \"meta\": {\"image\": \"packed.png\"}}",
                   width, height, rotated ? "true" : "false", trimmed ? "true" : "false", left, top,
                   width, height);
    scene_file("packed.json", json);
}

static void assert_no_blue(const scene *s) {
    for (int i = 0; i < SIDE * SIDE; i++) assert_in_range(s->pixels[i * 4 + 2], 0, 1);
}

static void packed_frames_give_the_unpacked_pixels_in_every_mix(void **state) {
    for (int mix = 0; mix < 16; mix++) {
        pack_frame(mix & 1, mix & 2);
        scene *s = scene_load(
            state,
            PLAIN "entities: [{name: it, sprite: {sheet: packed.json, flip_x: %s, flip_y: %s}}]",
            mix & 4 ? "true" : "false", mix & 8 ? "true" : "false");
        scene_draw(s);
        for (int y = -1; y <= 6; y++) {
            for (int x = -1; x <= 8; x++)
                assert_pixel(s, x - 4, 2 - y,
                             unpacked(mix & 4 ? 7 - x : x, mix & 8 ? 5 - y : y) >> 8);
        }
        vn_entity it = vn_find(s->world, "it");
        vn_set_scale(s->world, it, 9.3f);
        vn_set_rotation(s->world, it, (vn_vec3){0, 0, 31});
        scene_draw(s);
        assert_true(scene_lit_area(s).count > 800);
        assert_no_blue(s);
    }
}

static void a_shrunken_frame_takes_nothing_from_its_neighbours(void **state) {
    static vn_color sheet[111][111];
    for (int i = 0; i < 111 * 111; i++)
        sheet[i / 111][i % 111] = i / 111 / 37 == 1 && i % 111 / 37 == 1 ? RED : BLUE;
    scene_image("thirds.png", 111, 111, sheet[0]);
    scene *s = scene_load(state, PLAIN "entities: [{name: it, rotation: 20, sprite: {sheet: "
                                       "thirds.png, grid: [3, 3], frame: 4}}]");
    for (int i = 1; i <= 12; i++) {
        vn_set_scale(s->world, vn_find(s->world, "it"), 1 / (float)i);
        scene_draw(s);
        assert_pixel(s, 0, 0, 0xff0000);
        assert_no_blue(s);
    }
}

static void make_strip(void) {
    scene_image("strip.png", 4, 1, (vn_color[]){RED, GREEN, BLUE, 0xffffffff});
}

#define CELL(frame, more)                                                                          \
    "sprite: {sheet: strip.png, grid: [4, 1], size: 20, frame: " #frame more "}"

static void tint_blending_pivot_and_heading(void **state) {
    make_strip();
    scene *s = scene_load(
        state, PLAIN
        "entities:\n"
        "- {position: [-40, 40], tint: '#80ffff', " CELL(
            3,
            ", tint: '#ff80ff'") "}\n"
                                 "- {position: [0, 40], " CELL(
                                     0,
                                     "") "}\n"
                                         "- {position: [0, 40], " CELL(
                                             2,
                                             ", additive: true") "}\n"
                                                                 "- {position: [40, 40], " CELL(
                                                                     0,
                                                                     "") "}\n"
                                                                         "- {position: [40, 40], "
                                                                         "tint: '#ffffff80', " CELL(
                                                                             1,
                                                                             "") "}\n"
                                                                                 "- {rotation: "
                                                                                 "90, " CELL(
                                                                                     1,
                                                                                     ", pivot: "
                                                                                     "[0.5, 1]") "}"
                                                                                                 "\n");
    scene_draw(s);
    assert_pixel(s, -40, 40, 0x8080ff);
    assert_pixel(s, 0, 40, 0xff00ff);
    assert_pixel(s, 40, 40, 0x808000);
    assert_pixel(s, -19, 0, 0x00ff00);
    assert_pixel(s, 1, 0, 0);
}

static void animations_follow_the_age_and_the_burn(void **state) {
    make_strip();
    scene *s = scene_load(
        state, PLAIN "entities:\n"
                     "- {name: loop, " CELL(
                         0, ", animation: 0-2, fps: 10") "}\n"
                                                         "- {position: [30, 0], " CELL(
                                                             0, ", animation: 0-1, fps: 10, once: "
                                                                "true") "}\n"
                                                                        "- {name: jet, position: "
                                                                        "[-30, 0], thruster: "
                                                                        "{force: 0}, " CELL(
                                                                            0, ", burn: 2") "}\n");
    const uint32_t colors[] = {0xff0000, 0x00ff00, 0x0000ff, 0xff0000};
    for (int i = 0; i < 4; i++) {
        scene_draw(s);
        assert_pixel(s, 0, 0, colors[i]);
        assert_pixel(s, 30, 0, colors[i > 0]);
        assert_pixel(s, -30, 0, colors[i == 2 ? 2 : 0]);
        vn_get(s->world, vn_find(s->world, "jet"), vn_thruster)->throttle = i == 1;
        scene_tick(s, 6);
    }
    vn_animate(s->world, vn_find(s->world, "loop"), "3");
    scene_draw(s);
    assert_pixel(s, 0, 0, 0xffffff);
    vn_animate(s->world, vn_find(s->world, "loop"), "no such thing");
    scene_draw(s);
    scene_draw(s);
    assert_int_equal(s->warnings, 1);
}

static void layers_order_roots_and_parts_stay_with_their_parent(void **state) {
    make_strip();
    scene *s = scene_load(
        state, PLAIN
        "entities:\n"
        "- {position: [25, 0], " CELL(
            3, ", layer: 1") "}\n"
                             "- {" CELL(0, "") ", parts: {over: {position: [15, 0], " CELL(
                                 1, ", layer: 9") "},\n"
                                                  "                        under: {position: [-15, "
                                                  "0], " CELL(2, ", layer: -1") "}}}\n");
    scene_draw(s);
    assert_pixel(s, -20, 0, 0x0000ff);
    assert_pixel(s, -7, 0, 0xff0000);
    assert_pixel(s, 7, 0, 0x00ff00);
    assert_pixel(s, 20, 0, 0xffffff);
}

static void the_youngest_stays_on_top_when_rows_move(void **state) {
    make_strip();
    scene *s = scene_load(state, PLAIN "prefabs: {card: {" CELL(3, "") "}}");
    vn_entity cards[40];
    for (uint32_t i = 0; i < 40; i++) {
        cards[i] = vn_spawn(s->world, "card", NULL);
        vn_set_tint(s->world, cards[i], i == 39 ? MAGENTA : GREEN);
    }
    for (int i = 0; i < 39; i += 3) {
        vn_destroy(s->world, cards[i]);
        scene_tick(s, 1);
        scene_draw(s);
        assert_pixel(s, 0, 0, 0xff00ff);
    }
}

static void many_of_a_look_are_one_batch_and_are_culled(void **state) {
    make_strip();
    scene *s = scene_load(
        state,
        PLAIN "prefabs: {card: {" CELL(
            0, "") "}}\nentities:\n"
                   "- {prefab: card, count: 3000, spin: 9, position: {random: [[-70, -70], [70, "
                   "70]]}}\n"
                   "- {prefab: card, count: 3000, position: {random: [[90, -70], [900, 70]]}}\n");
    scene_draw(s);
    assert_int_equal(vni_view_count(s->view).quads, 3000);
    assert_int_equal(vni_view_count(s->view).batches, 1);
}

static void draw_preview(scene *s, vni_asset_kind kind, const char *name) {
    scene_begin(s);
    vni_view_preview_asset(s->view, vni_content_asset(s->content, kind, vn_name_of(name)),
                           (vni_orbit){0});
    scene_end(s);
}

static void the_viewer_plays_animations_and_marks_objects(void **state) {
    scene_image("two.png", 2, 1, (vn_color[]){RED, GREEN});
    scene_file("two.json",
               "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}},"
               "              \"b\": {\"frame\": {\"x\": 1, \"y\": 0, \"w\": 1, \"h\": 1}}},"
               " \"animations\": {\"blink\": [\"a\", \"b\"]}, \"meta\": {\"image\": \"two.png\"}}");
    scene_file("spot.tmx",
               "<map orientation='orthogonal' width='8' height='8' tilewidth='8' tileheight='8'>"
               "<objectgroup><object x='8' y='8' width='16' height='16'/></objectgroup></map>");
    scene *s = scene_load(state, "map: spot.tmx\nprefabs: {it: {sprite: two.json}}");
    draw_preview(s, VNI_ASSET_SHEET, "two.json");
    assert_pixel(s, -30, -30, RED >> 8);
    s->frame.elapsed = 0.15f;
    draw_preview(s, VNI_ASSET_SHEET, "two.json");
    assert_pixel(s, -30, -30, GREEN >> 8);

    // 64 of the map's pixels take 118 of the window's.
    draw_preview(s, VNI_ASSET_MAP, "spot.tmx");
    int brightest = 0;
    for (int x = -46; x < -42; x++)
        brightest = (int)fmax(brightest, color_distance(scene_pixel(s, x, 30), 0x1a1e2a));
    assert_true(brightest > 20);
    assert_pixel(s, -30, 30, 0x1a1e2a);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packed_frames_give_the_unpacked_pixels_in_every_mix),
        cmocka_unit_test(a_shrunken_frame_takes_nothing_from_its_neighbours),
        cmocka_unit_test(tint_blending_pivot_and_heading),
        cmocka_unit_test(animations_follow_the_age_and_the_burn),
        cmocka_unit_test(layers_order_roots_and_parts_stay_with_their_parent),
        cmocka_unit_test(the_youngest_stays_on_top_when_rows_move),
        cmocka_unit_test(many_of_a_look_are_one_batch_and_are_culled),
        cmocka_unit_test(the_viewer_plays_animations_and_marks_objects),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
