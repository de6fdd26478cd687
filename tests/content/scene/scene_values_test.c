#include "scenes.h"

#include <vernier/hit.h>
#include <vernier/weapon.h>

static void the_world_has_defaults(void **state) {
    (void)state;
    vn_content *content = load("{}");
    assert_int_equal(content->rate, 60);
    assert_int_equal(content->seed, 1);
    assert_int_equal(content->bounds.mode, VN_BOUNDS_INHERIT);
    vn_content_free(content);
    content = load("world: {seed: 18446744073709551615, bounds: {min: [-1, -2], max: [3, 4]}}");
    assert_true(content->seed == UINT64_MAX);
    assert_int_equal(content->bounds.mode, VN_BOUNDS_WRAP);
    assert_vec3(content->bounds.min, -1, -2, 0);
    vn_content_free(content);
}

static void vectors_and_angles(void **state) {
    (void)state;
    vn_content *content = load("prefabs: {a: {position: [.5, 1e3], velocity: [+1, -2., 0x10],\n"
                               "  rotation: 90, spin: [1, 2, 3]}}");
    assert_vec3(PROPERTY(content, "a", "position", vn_vec3), 0.5f, 1000, 0);
    assert_vec3(PROPERTY(content, "a", "velocity", vn_vec3), 1, -2, 16);
    assert_vec3(PROPERTY(content, "a", "rotation", vn_vec3), 0, 0, 90);
    assert_vec3(PROPERTY(content, "a", "spin", vn_vec3), 1, 2, 3);
    vn_content_free(content);
}

static void durations_are_ticks_at_the_worlds_rate(void **state) {
    (void)state;
    vn_content *content = load("prefabs:\n"
                               "  a: {lifetime: 0.254, hazard: {interval: 0.0001}}\n"
                               "  b: {lifetime: 0, hazard: {interval: 0}, grace: 0.255001}\n"
                               "world: {rate: 100}");
    assert_int_equal(PROPERTY(content, "a", "lifetime", int32_t), 25);
    assert_int_equal(VALUE(content, "a", vn_hazard)->interval, 1);
    assert_int_equal(PROPERTY(content, "b", "lifetime", int32_t), 1);
    assert_int_equal(VALUE(content, "b", vn_hazard)->interval, 0);
    assert_int_equal(PROPERTY(content, "b", "grace", int32_t), 26);
    vn_content_free(content);
}

static void colours(void **state) {
    (void)state;
    vn_content *content = load("prefabs: {a: {tint: '#12aB56'}, b: {tint: '#12345678'},\n"
                               "  c: {tint: '#1f8'}, d: {tint: Red}}");
    assert_int_equal(PROPERTY(content, "a", "tint", vn_color), 0x12ab56ff);
    assert_int_equal(PROPERTY(content, "b", "tint", vn_color), 0x12345678);
    assert_int_equal(PROPERTY(content, "c", "tint", vn_color), 0x11ff88ff);
    assert_int_equal(PROPERTY(content, "d", "tint", vn_color), 0xff0000ff);
    vn_content_free(content);
}

static void a_games_components(void **state) {
    (void)state;
    vn_content *content =
        load("prefabs:\n"
             "  a: {bounty: 50, enemy: true, route: {points: [1, 2], laps: 255, loops: yes}}\n"
             "  b:\n"
             "    route: {points: [[1, 2], [3, 4, 5]], stops: [a, {who: b, wait: 2}],\n"
             "            key: 9007199254740993, go: dash}");
    assert_int_equal(VALUE(content, "a", Bounty)->points, 50);
    assert_non_null(VALUE(content, "a", Enemy));
    const Route *a = VALUE(content, "a", Route), *b = VALUE(content, "b", Route);
    assert_vec3(a->points[0], 1, 2, 0);
    assert_vec3(a->points[1], 0, 0, 0);
    assert_true(a->laps == 255 && a->loops);
    assert_vec3(b->points[1], 3, 4, 5);
    assert_string_equal(vni_content_text(content, b->stops[0].who), "a");
    assert_int_equal(b->stops[1].wait, 120);
    assert_true(b->key == 9007199254740993u);
    assert_int_equal(vni_content_action(content, vn_name_of("dash")), 0);
    vn_content_free(content);
}

static void random_ranges_are_sorted_and_can_be_overridden(void **state) {
    (void)state;
    vn_content *content =
        load("prefabs:\n"
             "  a: {spin: {random: [-5, 5]}, position: [1, {random: [2, 3]}],\n"
             "      lifetime: {random: [1, 2]}, bounty: {luck: {random: [0, 1]}, points: 3}}\n"
             "  b: {prefab: a, position: [0, 0], spin: null, bounty: {random: [1, 6]}}");
    const vni_prefab *a = prefab_of(content, "a"), *b = prefab_of(content, "b");
    assert_int_equal(a->random_range_count, 4);
    assert_int_equal(a->random_ranges[0].offset, offsetof(Bounty, luck));
    assert_true(a->random_ranges[1].kind == VN_KIND_DURATION && a->random_ranges[1].high[0] == 120);
    assert_true(a->random_ranges[2].kind == VN_KIND_F32 && a->random_ranges[2].offset == 4);
    assert_true(a->random_ranges[3].low[0] == 0 && a->random_ranges[3].low[2] == -5);
    assert_int_equal(b->random_range_count, 3);
    assert_true(b->random_ranges[0].kind == VN_KIND_I32 && b->random_ranges[0].high[0] == 6);
    assert_string_equal(b->random_ranges[2].type->name, "lifetime");
    vn_content_free(content);
}

static void bounds_with_only_a_mode_have_the_worlds_box(void **state) {
    (void)state;
    vn_content *content = load("world: {bounds: {min: [-1, -2], max: [3, 4]}}\n"
                               "prefabs: {shot: {bounds: {mode: destroy}}}");
    vn_box box = PROPERTY(content, "shot", "bounds", vn_box);
    assert_vec3(box.max, 3, 4, 0);
    assert_int_equal(box.mode, VN_BOUNDS_DESTROY);
    vn_content_free(content);
}

static void actions_come_in_the_order_of_the_file(void **state) {
    (void)state;
    vn_content *content = load("prefabs: {gun: {weapon: {shot: gun, action: fire}}}\n"
                               "controls: {thrust: [up, 1], player2: {fire: pad.a}}\n"
                               "script: [{action: warp, from: 3, to: 9, player: 2}]");
    assert_int_equal(content->action_count, 3);
    assert_string_equal(vni_content_text(content, content->actions[1]), "thrust");
    assert_int_equal(content->binding_count, 3);
    assert_string_equal(content->bindings[1].control, "1");
    assert_true(content->bindings[1].player == 1 && content->bindings[1].action == 1);
    assert_true(content->bindings[2].player == 2 && content->bindings[2].action == 0);
    assert_memory_equal(content->script, (&(vni_script_step){2, 2, 3, 9}), sizeof *content->script);
    vn_content_free(content);
}

static void anchors_and_merge_keys(void **state) {
    (void)state;
    vn_content *content = load("prefabs:\n"
                               "  a: &a {radius: 1, mass: &two 2}\n"
                               "  b: &b {radius: 3, attack: 4}\n"
                               "  c: {<<: [*a, *b], mass: 5, defense: *two}");
    assert_true(PROPERTY(content, "c", "radius", float) == 1);
    assert_true(PROPERTY(content, "c", "attack", float) == 4);
    assert_true(PROPERTY(content, "c", "mass", float) == 5);
    assert_true(PROPERTY(content, "c", "defense", float) == 2);
    vn_content_free(content);
}

static void the_digest_covers_only_what_the_simulation_reads(void **state) {
    (void)state;
#define CONTROLS "controls: {go: w}\n"
#define ENTITIES "entities: [{prefab: a}]\n"
#define PREFABS "prefabs: {a: {radius: 1, mass: 2}, b: {}}\n"
    uint64_t digest = digest_of(load(CONTROLS PREFABS ENTITIES));
    const char *const same[] = {
        "controls: {go: [up, pad.a]} # note\n" PREFABS ENTITIES,
        CONTROLS "prefabs: {b: {}, a: {mass: 2.0, radius: 1}}\n" ENTITIES,
        CONTROLS "prefabs: {a: {radius: 1, mass: 2, shape: star}, b: {}}\n" ENTITIES,
        CONTROLS PREFABS ENTITIES "camera: {fov: 30}\nsounds: {zap: {wave: saw}}",
    };
    const char *const different[] = {
        "controls: {run: w}\n" PREFABS ENTITIES,
        CONTROLS "prefabs: {a: {radius: 2, mass: 1}, b: {}}\n" ENTITIES,
        CONTROLS "prefabs: {a: {radius: {random: [1, 2]}, mass: 2}, b: {}}\n" ENTITIES,
        CONTROLS "prefabs: {a: {radius: 1, mass: 2}, b: {enemy: {}}}\n" ENTITIES,
        CONTROLS PREFABS "entities: [{prefab: a, count: 2}]",
        CONTROLS PREFABS ENTITIES "world: {rate: 61}",
        CONTROLS PREFABS ENTITIES "script: [go]",
    };
    for (size_t i = 0; i < VNI_COUNT_OF(same); i++) assert_true(digest_of(load(same[i])) == digest);
    for (size_t i = 0; i < VNI_COUNT_OF(different); i++) {
        assert_true(digest_of(load(different[i])) != digest);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_world_has_defaults),
        cmocka_unit_test(vectors_and_angles),
        cmocka_unit_test(durations_are_ticks_at_the_worlds_rate),
        cmocka_unit_test(colours),
        cmocka_unit_test(a_games_components),
        cmocka_unit_test(random_ranges_are_sorted_and_can_be_overridden),
        cmocka_unit_test(bounds_with_only_a_mode_have_the_worlds_box),
        cmocka_unit_test(actions_come_in_the_order_of_the_file),
        cmocka_unit_test(anchors_and_merge_keys),
        cmocka_unit_test(the_digest_covers_only_what_the_simulation_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
