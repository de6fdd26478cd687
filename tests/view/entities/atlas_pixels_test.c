// Atlases, from their files to the screen.
#include "support/json.h"
#include "view/fixture.h"

#define CELL(x) "'frame': {'x': " #x ", 'y': 0, 'w': 8, 'h': 8}"
#define STRIP "'image': 'atlas-strip.png'"

// Cells of 8 by 8: red, green, blue, and a half opaque white that is premultiplied.
static void make_strip(void) {
    vn_color texels[32 * 8];
    for (int i = 0; i < 32 * 8; i++)
        texels[i] = (vn_color[]){RED, GREEN, BLUE, 0x80808080}[i % 32 / 8];
    scene_image("atlas-strip.png", 32, 8, texels);
}

// Each texel is four pixels wide.
static scene *show(void **state, const char *atlas, const char *keys) {
    make_strip();
    scene_file("atlas.txt", json(atlas));
    scene *s = scene_load(
        state, PLAIN "entities: [{scale: 4, sprite: {sheet: atlas.txt, pixelated: true, %s}}]",
        keys);
    scene_draw(s);
    return s;
}

// Each frame lasts a tenth of a second.
static void assert_plays(scene *s, const uint32_t *colors, int count) {
    scene_tick(s, 3);
    for (int i = 0; i < count; i++, scene_tick(s, 6)) {
        scene_draw(s);
        assert_pixel(s, 0, 0, colors[i]);
        assert_int_equal(scene_lit_area(s).count, colors[i] ? 32 * 32 : 0);
    }
}

static void assert_covers(const scene *s, int left, int bottom, int right, int top) {
    lit_area lit = scene_lit_area(s);
    if (lit.left != left || lit.bottom != bottom || lit.right != right || lit.top != top)
        fail_msg("it covers (%d, %d) to (%d, %d)", lit.left, lit.bottom, lit.right, lit.top);
}

static void a_tag_plays_the_timeline_though_frames_were_left_out(void **state) {
    // clang-format off
    const char *atlas = "{'frames': {'a 1.aseprite': {" CELL(0) "}, 'a 2.aseprite': {" CELL(8) "},"
        " 'a 4.aseprite': {" CELL(16) "}}, 'meta': {" STRIP ", 'frameTags': ["
        "{'name': 'walk', 'from': 1, 'to': 2}, {'name': 'blink', 'from': 2, 'to': 4},"
        "{'name': 'gone', 'from': 5, 'to': 6}]}}";
    // clang-format on
    assert_plays(show(state, atlas, "animation: walk"), (uint32_t[]){0xff0000, 0x00ff00, 0xff0000},
                 3);
    assert_plays(show(state, atlas, "animation: blink"), (uint32_t[]){0x00ff00, 0, 0x0000ff}, 3);
}

static void an_animation_goes_on_across_pages(void **state) {
    vn_color texels[64];
    for (int i = 0; i < 64; i++) texels[i] = MAGENTA;
    scene_image("atlas-page.png", 8, 8, texels);
    // clang-format off
    scene_file("atlas-page.json", json("{'frames': {'spin_1.png': {" CELL(0) "}}, 'meta':"
        " {'image': 'atlas-page.png', 'related_multi_packs': ['atlas.txt']}}"));
    const char *packs[] = {
        "{'frames': {'spin_0.png': {" CELL(0) "}, 'spin_2.png': {" CELL(8) "}}, 'animations':"
        " {'spin': ['spin_0.png', 'spin_1.png', 'spin_2.png']},"
        " 'meta': {" STRIP ", 'related_multi_packs': ['atlas-page.json']}}",
        "{'textures': [{" STRIP ", 'frames': [{'filename': 'spin_0.png', " CELL(0) "},"
        " {'filename': 'spin_2.png', " CELL(8) "}]},"
        " {'image': 'atlas-page.png', 'frames': [{'filename': 'spin_1.png', " CELL(0) "}]}]}"};
    // clang-format on
    for (int i = 0; i < 2; i++) {
        assert_plays(show(state, packs[i], "animation: spin, fps: 10"),
                     (uint32_t[]){0xff0000, 0xff00ff, 0x00ff00}, 3);
    }
}

static void starlings_fractions_and_pivots_place_a_frame(void **state) {
    const char *atlas =
        "<TextureAtlas imagePath='atlas-strip.png'>"
        "<SubTexture name='a0000' x='0' y='0' width='8' height='8' pivotX='2' pivotY='8'/>"
        "<SubTexture name='a0001' x='8' y='0' width='8' height='8'/>"
        "<SubTexture name='b' x='0' y='0' width='8' height='8' frameX='-0.25'"
        " frameY='-1.5' frameWidth='9.5' frameHeight='10'/></TextureAtlas>";
    assert_covers(show(state, atlas, "frame: a0001"), -8, 0, 24, 32);
    assert_covers(show(state, atlas, "frame: b"), -18, -18, 14, 14);
}

static void a_slice_is_a_picture_and_places_the_sprite(void **state) {
    const char *atlas =
        "{'frames': {'a.aseprite': {'frame': {'x': 0, 'y': 0, 'w': 16, 'h': 8}}},"
        " 'meta': {" STRIP ", 'slices': [{'name': 'foot', 'keys': [{'frame': 0,"
        " 'bounds': {'x': 10, 'y': 4, 'w': 4, 'h': 4}, 'pivot': {'x': 1, 'y': 4}}]}]}}";
    assert_covers(show(state, atlas, "frame: 0"), -44, 0, 20, 32);
    scene *s = show(state, atlas, "frame: foot");
    assert_covers(s, -4, 0, 12, 16);
    assert_pixel(s, 0, 8, 0x00ff00);
}

static void a_neighbour_within_a_meshs_rectangle_does_not_show(void **state) {
    scene *s = show(state,
                    "{'frames': {'a': {'frame': {'x': 0, 'y': 0, 'w': 16, 'h': 8}, 'verticesUV':"
                    " [[0, 0], [8, 0], [8, 8], [0, 8]], 'triangles': [[0, 1, 2], [0, 2, 3]]}},"
                    " 'meta': {" STRIP "}}",
                    "frame: a");
    assert_covers(s, -32, -16, 0, 16);
    assert_int_equal(scene_lit_area(s).count, 32 * 32);
}

static void premultiplied_colours_are_not_darkened_again(void **state) {
    scene *s = show(
        state, "{'frames': {'a': {" CELL(24) "}}, 'meta': {" STRIP ", 'premultipliedAlpha': true}}",
        "frame: a");
    assert_pixel(s, 0, 0, 0x808080);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tag_plays_the_timeline_though_frames_were_left_out),
        cmocka_unit_test(an_animation_goes_on_across_pages),
        cmocka_unit_test(starlings_fractions_and_pivots_place_a_frame),
        cmocka_unit_test(a_slice_is_a_picture_and_places_the_sprite),
        cmocka_unit_test(a_neighbour_within_a_meshs_rectangle_does_not_show),
        cmocka_unit_test(premultiplied_colours_are_not_darkened_again),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
