// The key `collider`, given and `auto`.
#include "scenes.h"

#include "support/unit.h"

#include <vernier/vernier.h>

#define SCENE BINARY_DIR "/collider_key_test.yaml"
#define PACK BINARY_DIR "/collider_key_test.pack"
#define PICTURE BINARY_DIR "/collider_key_test.tga"
#define ROCK SAMPLE "shared/rock.obj"

// That of the entity with these keys.
static vn_collider collider_with(const char *prefabs, const char *keys) {
    char text[1024];
    snprintf(text, sizeof text, "prefabs: {%s}\nentities: [{name: a, %s}]", prefabs, keys);
    vn_content *content = load(text);
    vn_world *world = vn_world_create(&(vn_world_desc){.content = content});
    vn_collider collider = vn_collider_of(world, vn_find(world, "a"));
    vn_world_free(world);
    vn_content_free(content);
    return collider;
}

static void assert_collider(vn_collider got, vn_collider wanted) {
    assert_memory_equal(&got, &wanted, sizeof got);
}

static void assert_spans(vn_collider collider, float left, float bottom, float right, float top) {
    vn_vec3 low = collider.polygon[0], high = low;
    for (int i = 1; i < collider.corner_count; i++) {
        vn_vec3 at = collider.polygon[i];
        low = vn_xy(fminf(low.x, at.x), fminf(low.y, at.y));
        high = vn_xy(fmaxf(high.x, at.x), fmaxf(high.y, at.y));
    }
    if (vn_length(vn_minus(low, vn_xy(left, bottom))) > 0.1f ||
        vn_length(vn_minus(high, vn_xy(right, top))) > 0.1f)
        fail_msg("it spans [%g, %g] to [%g, %g]", low.x, low.y, high.x, high.y);
}

TEST(each_figure_is_read) {
    const vn_collider dart = {.corner_count = 4, .polygon = {{0, 2}, {-1, -1}, {0, 0}, {1, -1}}};
    assert_collider(collider_with("", "collider: {capsule: 4}"), (vn_collider){4});
    assert_collider(collider_with("", "collider: {box: [2, 3]}"), (vn_collider){.box = {2, 3}});
    assert_collider(collider_with("", "collider: {box: 2}"), (vn_collider){.box = {2, 2}});
    assert_collider(collider_with("", "collider: {polygon: [[0, 2], [-1, -1], [0, 0], [1, -1]]}"),
                    dart);
    assert_collider(collider_with("", "collider: [[0, 2], [1, -1], [0, 0], [-1, -1], [0, 2]]"),
                    dart);
    vn_collider drawn = collider_with("", "collider: {box: [{random: [1, 2]}, 5]}");
    assert_true(drawn.box[0] > 1 && drawn.box[0] < 2 && drawn.box[1] == 5);
}

TEST(an_override_replaces_the_whole_figure) {
    static const char *const bases[] = {"p: {collider: {box: [{random: [1, 2]}, 5]}}",
                                        "p: {collider: [[0, 0], [1, 0], [0, 1]]}",
                                        "p: {shape: dart, collider: auto}"};
    for (size_t i = 0; i < VNI_COUNT_OF(bases); i++) {
        assert_collider(collider_with(bases[i], "prefab: p, collider: {capsule: 4}"),
                        (vn_collider){4});
        assert_collider(collider_with(bases[i], "prefab: p, collider: {box: null, capsule: 4}"),
                        (vn_collider){4});
        assert_collider(collider_with(bases[i], "prefab: p, collider: null"), (vn_collider){0});
        assert_collider(collider_with(bases[i], "prefab: p, collider: false"), (vn_collider){0});
        assert_int_equal(
            collider_with(bases[i], "prefab: p, shape: dart, collider: auto").corner_count, 4);
    }
}

TEST(a_wrong_collider_is_refused_with_its_place_and_cause) {
    static const char *const cases[][2] = {
        {"{polygon: [[0, 0], [2, 2], [2, 0], [0, 2]]}", "2:23: the polygon crosses itself"},
        {"{polygon: [[0, 0], [1, 1], [2, 2]]}", "2:23: the polygon has no area"},
        {"{polygon: []}", "at least 3 corners"},
        {"{polygon: [[0, 0], [1, 0, 0], [0, 1]]}", "2:32: a corner of 'polygon' must be two"},
        {"{polygon: [0, 0, 1, 0, 0, 1]}", "2:24: a corner of 'polygon' must be two"},
        {"{polygon: [[0, 0], [1, x], [0, 1]]}", "2:36: 'polygon' must be a finite number"},
        {"{polygon: 5}", "a list of corners"},
        {"{capsule: 1, box: 2}", "2:26: a collider has one figure, not both 'capsule' and 'box'"},
        {"{capsule: 0}", "2:23: 'capsule' must be above 0"},
        {"{capsule: -1}", "must be at least 0"},
        {"{capsule: {random: [0, 1]}}", "at the low end of its range too"},
        {"{box: [1, 0]}", "2:23: 'box' must be above 0"},
        {"{box: 0}", "'box' must be above 0"},
        {"{box: [1, 2, 3]}", "or one number for a square"},
        {"{box: }", "'box' has no value"},
        {"{box: {random: [1, 2]}}", "needs its own range"},
        {"{capsul: 1}", "did you mean 'capsule'?"},
        {"{circle: 1}", "a collider is {capsule: LENGTH}"},
        {"{}", "2:13: 'collider' needs a figure"},
        {"true", "2:13: 'collider' must be {capsule: LENGTH}"},
        {"auto", "2:13: 'collider: auto' needs a 'sprite', a 'model' or a 'shape'"},
        {"auto\n  shape: box\n  scale: 0", "cannot fit art of this size"},
        {"auto\n  model: missing.obj", "missing.obj"},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "entities:\n- collider: %s", cases[i][0]);
        assert_refused(text, cases[i][1]);
    }
}

static const char *parabola(int corners, const char *end) {
    static char text[8192];
    int length = sprintf(text, "entities: [{collider: [");
    for (int i = 0; i < corners; i++) length += sprintf(text + length, "[%d, %d], ", i, i * i);
    sprintf(text + length, "%s]}]", end);
    return text;
}

TEST(the_limit_on_corners_leaves_out_a_closing_one) {
    vn_content_free(load(parabola(VN_MAX_CORNERS, "[0, 0]")));
    assert_refused(parabola(VN_MAX_CORNERS + 1, ""), "limit of 256");
    assert_refused(parabola(400, ""), "has 400 corners, past the limit of 256");
}

TEST(only_the_figure_counts_in_the_digest) {
    assert_true(digest_of(load("entities: [{collider: null}]")) ==
                digest_of(load("entities: [{}]")));
    uint64_t digest = digest_of(load("entities: [{collider: [[0, 0], [1, 0], [0, 1]]}]"));
    assert_true(digest == digest_of(load("entities: [{collider: [[0, 0], [0, 1], [1, 0]]}]")));
    assert_true(digest != digest_of(load("entities: [{collider: [[0, 0], [2, 0], [0, 1]]}]")));
}

TEST(a_games_own_collider_and_its_fields_are_plain_values) {
    const vn_type own = {"collider", 8, &(vn_field){"polygon", VN_KIND_U64, 0, 8}, 1};
    const char text[] = "entities: [{name: a, collider: {polygon: 7}}]";
    vn_content *content = vn_import_scene_bytes(&(vn_bytes){text, sizeof text - 1, "a.yaml"},
                                                &(vn_content_desc){{.components = {&own}}});
    assert_int_equal(*(const uint64_t *)value_of(content, "@a", &own), 7);
    assert_null(vni_prefab_value(prefab_of(content, "@a"), vn_builtin("collider")));
    vn_content_free(content);
}

// Three cells of 4 by 4 pixels. The first is opaque in its top left quarter, the second in its top
// right quarter, and the third nowhere.
static void write_picture(void) {
    unsigned char file[18 + 12 * 4 * 4] = {[2] = 2, [12] = 12, [14] = 4, [16] = 32, [17] = 0x28};
    for (int i = 0; i < 2 * 12; i++) {
        if (i % 12 < 2 || i % 12 == 6 || i % 12 == 7) file[18 + i * 4 + 3] = 255;
    }
    assert_int_equal(vn_bytes_write(&(vn_bytes){file, sizeof file}, PICTURE, NULL), VN_OK);
}

#define CELLS "p: {collider: auto, sprite: {sheet: '" PICTURE "', grid: [3, 1]}}"

TEST(auto_follows_a_sprite_as_it_is_drawn) {
    write_picture();
    assert_spans(collider_with(CELLS, "prefab: p"), -2, 0, 0, 2);
    assert_spans(collider_with(CELLS, "prefab: p, sprite: {frame: 1}"), 0, 0, 2, 2);
    assert_spans(collider_with(CELLS, "prefab: p, sprite: {animation: all}"), -2, 0, 2, 2);
    assert_spans(collider_with(CELLS, "prefab: p, sprite: {size: [8, 12]}, scale: 2"), -8, 0, 0,
                 12);
    assert_spans(collider_with(CELLS, "prefab: p, sprite: {pivot: [0, 1]}"), 0, 2, 2, 4);
    assert_spans(collider_with(CELLS, "prefab: p, sprite: {flip_y: true}"), -2, -2, 0, 0);
    assert_spans(collider_with(CELLS, "prefab: p, sprite: {flip_x: true, angle: 90, size: [4, 8]}"),
                 -4, 0, 0, 2);
    assert_refused("prefabs: {" CELLS "}\nentities: [{prefab: p, sprite: {frame: 2}}]",
                   "1:25: 'collider: auto' finds nothing to fit: the sprite is wholly transparent");
}

TEST(auto_follows_a_model_or_a_shape) {
    const char *rock = "p: {collider: auto}, q: {prefab: p, shape: ring, model: '" ROCK "'}";
    assert_spans(collider_with(rock, "prefab: q"), -3, 0, 3, 4);
    assert_spans(collider_with(rock, "prefab: q, model: {size: 3, scale: 0.5}, scale: 2"), -1.5f, 0,
                 1.5f, 2);
    assert_spans(collider_with(rock, "prefab: q, model: {rotation: [90, 0, 0]}"), -3, -2, 3, 0);
    assert_spans(collider_with(rock, "prefab: p, shape: {kind: box, size: [2, 6], angle: 90}"), -3,
                 -1, 3, 1);
    assert_spans(collider_with(rock, "prefab: p, shape: {kind: bolt, size: 2}"), -1, -3.5f, 1,
                 3.5f);
    assert_spans(collider_with(rock, "prefab: p, shape: {kind: flame, size: 2}"), -1, -4, 1, 1);
    assert_spans(collider_with(rock, "prefab: p, shape: {size: 4}"), -2, -2, 2, 2);
    assert_int_equal(collider_with(rock, "prefab: p, shape: {kind: star, sides: 32}").corner_count,
                     64);
}

TEST(auto_warns_once_where_the_body_will_not_match_the_art) {
    static const char *const cases[][2] = {
        {"radius: 4", "'radius' is added all round"},
        {"scale: {random: [1, 2]}", "the lowest of a random 'scale'"}};
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "prefabs: {p: {collider: auto, shape: box, %s}}\nentities: [{prefab: p}]",
                 cases[i][0]);
        messages kept;
        vn_content_desc desc = game_desc(&kept);
        digest_of(vn_import_scene_bytes(&(vn_bytes){text, strlen(text), "a.yaml"}, &desc));
        assert_says(&kept, cases[i][1]);
        assert_int_equal(kept.warnings, 1);
    }
}

TEST(a_pack_gives_the_same_colliders) {
    const char text[] = "prefabs: {" CELLS ", q: {collider: auto, model: '" ROCK "'}}\n"
                        "entities: [{collider: [[0, 0], [1, 0], [0, 1]]}, {collider: {box: 1}}]";
    write_picture();
    assert_int_equal(vn_bytes_write(&(vn_bytes){text, sizeof text - 1}, SCENE, NULL), VN_OK);
    assert_int_equal(vn_pack_scene(SCENE, PACK, NULL), VN_OK);
    vn_content *packed = vn_import_scene(PACK, NULL);
    assert_int_equal(packed->polygons.count, 3);
    assert_true(digest_of(packed) == digest_of(vn_import_scene(SCENE, NULL)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_figure_is_read),
        cmocka_unit_test(an_override_replaces_the_whole_figure),
        cmocka_unit_test(a_wrong_collider_is_refused_with_its_place_and_cause),
        cmocka_unit_test(the_limit_on_corners_leaves_out_a_closing_one),
        cmocka_unit_test(only_the_figure_counts_in_the_digest),
        cmocka_unit_test(a_games_own_collider_and_its_fields_are_plain_values),
        cmocka_unit_test(auto_follows_a_sprite_as_it_is_drawn),
        cmocka_unit_test(auto_follows_a_model_or_a_shape),
        cmocka_unit_test(auto_warns_once_where_the_body_will_not_match_the_art),
        cmocka_unit_test(a_pack_gives_the_same_colliders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
