// Runaways stop at a stated limit, with a prefab's name, and leave the same valid world everywhere.
#include "base/bytes.h"
#include "replay/format.h"
#include "sim/collision/hits.h"
#include "sim/entity/spawn_limits.h"
#include "sim/solids/solids.h"

#include "support/worlds.h"

typedef struct messages {
    int count;
    char last[512];
} messages;

static void keep_message(void *user, const vn_message *message) {
    messages *kept = user;
    kept->count++;
    snprintf(kept->last, sizeof kept->last, "%s", message->text);
}

static vn_world *open_logged(const char *scene, messages *log, vn_world_desc desc) {
    *log = (messages){0};
    desc.log = (vn_log){keep_message, log};
    return open_world_with(scene, desc);
}

static void assert_names_limit(const messages *log, const char *prefab, int limit) {
    char wanted[64];
    snprintf(wanted, sizeof wanted, "limit of %d ", limit);
    if (log->count != 1 || !strstr(log->last, wanted) || !strstr(log->last, prefab)) {
        fail_msg("%d messages, the last \"%s\"; wanted one with %s and %s", log->count, log->last,
                 prefab, wanted);
    }
}

static void run_to_limit(vn_world *world) {
    vn_result result = VN_OK;
    for (int tick = 0; tick < 100 && result == VN_OK; tick++) result = vn_tick(world, NULL);
    assert_int_equal(result, VN_ERROR_LIMIT);
}

static const vn_world_desc setups[] = {{.threads = 1, .simd = "scalar"}, {.threads = 4}};

TEST(shots_that_fire_each_other_stop) {
    messages log;
    vn_world *world =
        open_logged("prefabs:\n"
                    "  ping: {parts: {gun: {weapon: {shot: pong, automatic: true, count: 200}}}}\n"
                    "  pong: {weapon: {shot: ping, automatic: true, count: 200, cooldown: 9}}\n"
                    "  stone: {}\n"
                    "entities: [{prefab: pong}]\n",
                    &log, (vn_world_desc){0});
    run_to_limit(world);
    assert_names_limit(&log, "'p", VNI_MAX_SELF_SPAWNING);
    assert_in_range(vn_count(world, NULL), VNI_MAX_SELF_SPAWNING, VNI_MAX_SELF_SPAWNING + 1);
    assert_true(vn_spawn(world, "ping", NULL));
    close_world(world);
}

TEST(death_spawns_that_multiply_stop) {
    messages log;
    vn_world *world =
        open_logged("prefabs:\n"
                    "  rock: {radius: 1, defense: 1, on_death: {spawn: rock, count: 1500}}\n"
                    "entities: [{prefab: rock}, {radius: 1, attack: 1, hazard: true}]\n",
                    &log, (vn_world_desc){0});
    run_to_limit(world);
    assert_names_limit(&log, "'rock'", VNI_MAX_SELF_SPAWNING);
    assert_int_equal(count_of(world, "rock"), VNI_MAX_SELF_SPAWNING);
    close_world(world);
}

TEST(a_large_world_still_spawns_what_does_not_run_away) {
    vn_world *world = open_world("prefabs:\n"
                                 "  dust: {}\n"
                                 "  shell: {weapon: {shot: dust, automatic: true, cooldown: 9}}\n"
                                 "  seed: {weapon: {shot: seed, automatic: true, cooldown: 9}}\n"
                                 "entities:\n"
                                 "  - {prefab: dust, count: 2100000}\n"
                                 "  - {weapon: {shot: shell, automatic: true, cooldown: 9}}\n"
                                 "  - {prefab: seed}\n");
    run_ticks(world, 3);
    assert_int_equal(count_of(world, "dust"), 2100001);
    assert_int_equal(count_of(world, "seed"), 4);
    close_world(world);
}

static void spawn_until_refused(vn_world *world) {
    while (vn_spawn(world, "dust", NULL)) {
    }
    assert_false(vn_spawn(world, NULL, NULL));
}

TEST(a_system_that_spawns_without_end_stops) {
    messages log;
    vn_world *world = open_logged("prefabs: {dust: {}}", &log, (vn_world_desc){0});
    vn_add_system(world, &(vn_system){"flood", spawn_until_refused});
    assert_int_equal(vn_tick(world, NULL), VN_ERROR_LIMIT);
    assert_names_limit(&log, "'dust'", VNI_MAX_TICK_SPAWNS);
    assert_int_equal(vn_count(world, NULL), VNI_MAX_TICK_SPAWNS);
    assert_true(vn_spawn(world, "dust", NULL));
    vn_remove_system(world, "flood");
    run_ticks(world, 1);
    close_world(world);
}

static void destroy_all(vn_world *world, const char *prefab) {
    vn_cursor cursor = vn_begin(world, &(vn_query){.prefab = prefab});
    for (vn_entity entity; (entity = vn_next(&cursor)) != VN_NONE;) vn_destroy(world, entity);
}

TEST(too_many_hits_are_all_left_out) {
    uint64_t hashes[COUNT_OF(setups)];
    for (int i = 0; i < COUNT_OF(setups); i++) {
        messages log;
        vn_world *world = open_logged("prefabs:\n"
                                      "  shot: {radius: 1, attack: 1}\n"
                                      "  rock: {radius: 1, defense: 1}\n"
                                      "entities:\n"
                                      "  - {prefab: rock, count: 10000}\n"
                                      "  - {prefab: shot, count: 100000}\n"
                                      "  - {radius: 1, attack: 1, position: [50, 0]}\n"
                                      "  - {radius: 1, defense: 5, position: [50, 0]}\n",
                                      &log, setups[i]);
        assert_int_equal(vn_tick(world, NULL), VN_ERROR_LIMIT);
        assert_names_limit(&log, "'rock' and 'shot'", VNI_MAX_COLLISIONS);
        assert_int_equal(count_events(world, VN_EVENT_HIT), 0);
        hashes[i] = vn_hash(world);
        destroy_all(world, "rock");
        assert_int_equal(run_counting(world, 1, VN_EVENT_HIT), 1);
        close_world(world);
    }
    assert_true(hashes[0] == hashes[1]);
}

TEST(too_many_overlaps_stop) {
    messages log;
    vn_world *world = open_logged("prefabs: {eye: {radius: 1, sensor: true}}\n"
                                  "entities: [{prefab: eye, count: 20000}]\n",
                                  &log, (vn_world_desc){0});
    assert_int_equal(vn_tick(world, NULL), VN_ERROR_LIMIT);
    assert_names_limit(&log, "'eye'", VNI_MAX_COLLISIONS);
    assert_int_equal(count_events(world, VN_EVENT_OVERLAP), 0);
    close_world(world);
}

// The slow bodies set the grid's size, so each fast shot is searched in hundreds of pieces, and
// each piece finds the same large targets: 12,000 pairs are found some ten million times.
TEST(a_pair_that_is_found_many_times_counts_once) {
    vn_world *world =
        open_world("entities:\n"
                   "  - {radius: 0.1, attack: 1, count: 5000, position: [0, 90000]}\n"
                   "  - {radius: 0.1, defense: 1, count: 3000, position: [0, -90000]}\n"
                   "  - {radius: 0.1, attack: 1, hazard: true, count: 120, velocity: [120000, 0]}\n"
                   "  - {radius: 5000, defense: 1000, count: 100}\n");
    assert_int_equal(run_counting(world, 1, VN_EVENT_HIT), 12000);
    assert_true(world->hits->broad_phase.distinct);
    close_world(world);
}

TEST(too_many_solids_in_a_pile_are_not_pushed) {
    uint64_t hashes[COUNT_OF(setups)];
    for (int i = 0; i < COUNT_OF(setups); i++) {
        messages log;
        vn_world *world =
            open_logged("prefabs: {crate: {radius: 1, solid: true}}\n"
                        "entities:\n"
                        "  - {name: left, radius: 1, solid: true, position: [50, 0]}\n"
                        "  - {radius: 1, solid: true, position: [51, 0]}\n"
                        "  - {prefab: crate, count: 200000}\n",
                        &log, setups[i]);
        assert_int_equal(vn_tick(world, NULL), VN_ERROR_LIMIT);
        assert_names_limit(&log, "'crate'", VNI_MAX_SOLID_PAIRS);
        assert_vec3(vn_position(world, vn_find(world, "left")), 50, 0, 0);
        hashes[i] = vn_hash(world);
        destroy_all(world, "crate");
        run_ticks(world, 1);
        assert_vec3(vn_position(world, vn_find(world, "left")), 49.6f, 0, 0);
        close_world(world);
    }
    assert_true(hashes[0] == hashes[1]);
}

static char *scene_of_kinds(int kinds) {
    char *scene = malloc((size_t)kinds * 48 + 64);
    int length = sprintf(scene, "prefabs: {ant: {}, bee: {}}\nentities:\n");
    for (int i = 0; i < kinds; i++)
        length += sprintf(scene + length, "- {prefab: ant, team: t%d}\n", i);
    return scene;
}

TEST(a_scene_with_too_many_kinds_names_the_limit) {
    char *scene = scene_of_kinds(VNI_MAX_TABLES + 1);
    vn_content *content = vn_import_scene_bytes(&(vn_bytes){scene, strlen(scene), "a.yaml"}, NULL);
    messages log = {0};
    assert_null(vn_world_create(&(vn_world_desc){content, .log = {keep_message, &log}}));
    assert_names_limit(&log, "'ant'", VNI_MAX_TABLES);
    vn_content_free(content);
    free(scene);
}

TEST(calls_that_need_one_kind_too_many_name_the_limit) {
    char *scene = scene_of_kinds(VNI_MAX_TABLES);
    messages log;
    vn_world *world = open_logged(scene, &log, (vn_world_desc){0});
    assert_false(vn_spawn(world, "bee", NULL));
    assert_names_limit(&log, "'bee'", VNI_MAX_TABLES);
    run_ticks(world, 1);

    log.count = 0;
    vn_entity ant = vn_first(world, NULL);
    assert_int_equal(vn_set_team(world, ant, "new"), VN_OK);
    assert_int_equal(vn_tick(world, NULL), VN_ERROR_LIMIT);
    assert_names_limit(&log, "'ant'", VNI_MAX_TABLES);
    vn_destroy(world, ant);
    run_ticks(world, 1);
    close_world(world);
    free(scene);
}

TEST(a_save_that_brings_one_kind_too_many_names_the_limit) {
    const char *scene = "prefabs: {ant: {}, bee: {}}";
    vn_world *world = open_world(scene);
    for (int i = 0; i < VNI_MAX_TABLES; i++) {
        char team[16];
        snprintf(team, sizeof team, "t%d", i);
        vn_set_team(world, vn_spawn(world, "ant", NULL), i ? team : NULL);
    }
    vn_bytes save;
    assert_int_equal(vn_save(world, &save), VN_OK);
    close_world(world);

    messages log;
    world = open_logged(scene, &log, (vn_world_desc){0});
    vn_spawn(world, "bee", NULL);
    uint64_t hash = vn_hash(world);
    assert_int_equal(vn_load(world, &save), VN_ERROR_LIMIT);
    assert_names_limit(&log, "'ant'", VNI_MAX_TABLES);
    assert_true(vn_hash(world) == hash);
    vn_bytes_free(&save);
    close_world(world);
}

TEST(a_part_too_deep_names_the_limit) {
    messages log;
    vn_world *world = open_logged("prefabs: {arm: {parts: {hand: {}}}}", &log, (vn_world_desc){0});
    vn_entity last = vn_spawn(world, NULL, NULL);
    for (int depth = 0; depth < VNI_MAX_DEPTH; depth++) {
        vn_entity part = vn_spawn(world, NULL, NULL);
        assert_int_equal(vn_attach(world, part, last, "link", NULL), VN_OK);
        last = part;
    }
    assert_false(vn_swap(world, last, "arm"));
    assert_names_limit(&log, "'arm/hand'", VNI_MAX_DEPTH);
    close_world(world);
}

TEST(a_file_too_large_names_the_limit) {
    vni_writer writer = {0};
    vni_put_u32(&writer, 1);
    vni_put_bytes(&writer, "", VNI_MAX_WRITTEN - 3);
    messages log = {0};
    vn_bytes bytes;
    assert_int_equal(vni_writer_finish(&writer, &bytes, &(vn_log){keep_message, &log}),
                     VN_ERROR_LIMIT);
    assert_names_limit(&log, "save", 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shots_that_fire_each_other_stop),
        cmocka_unit_test(death_spawns_that_multiply_stop),
        cmocka_unit_test(a_large_world_still_spawns_what_does_not_run_away),
        cmocka_unit_test(a_system_that_spawns_without_end_stops),
        cmocka_unit_test(too_many_hits_are_all_left_out),
        cmocka_unit_test(too_many_overlaps_stop),
        cmocka_unit_test(a_pair_that_is_found_many_times_counts_once),
        cmocka_unit_test(too_many_solids_in_a_pile_are_not_pushed),
        cmocka_unit_test(a_scene_with_too_many_kinds_names_the_limit),
        cmocka_unit_test(calls_that_need_one_kind_too_many_name_the_limit),
        cmocka_unit_test(a_save_that_brings_one_kind_too_many_names_the_limit),
        cmocka_unit_test(a_part_too_deep_names_the_limit),
        cmocka_unit_test(a_file_too_large_names_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
