// A world carries the version of its rules through snapshots, saves and replays.
#include "support/worlds.h"

#include "base/hash.h"
#include "replay/format.h"

static const char scene[] = "entities: [{name: a, velocity: [1, 0]}]";

static vn_world *world_under(uint32_t rules) {
    return open_world_with(scene, (vn_world_desc){.rules = rules});
}

TEST(a_world_has_the_newest_rules_unless_it_asks_for_older_ones) {
    for (uint32_t rules = 0; rules <= VN_RULES_VERSION; rules++) {
        vn_world *world = world_under(rules);
        assert_int_equal(vn_rules(world), rules ? rules : VN_RULES_VERSION);
        close_world(world);
    }
    int messages = 0;
    assert_null(vn_world_create(
        &(vn_world_desc){.rules = VN_RULES_VERSION + 1, .log = {count_message, &messages}}));
    assert_int_equal(messages, 1);
}

TEST(a_load_brings_its_rules_and_a_restore_takes_them_back) {
    vn_world *old = world_under(1), *world = world_under(0);
    size_t size = vn_snapshot_size(world);
    void *snapshot = malloc(size);
    assert_int_equal(vn_snapshot(world, snapshot, size), VN_OK);
    vn_bytes saves[2];
    assert_int_equal(vn_save(old, &saves[0]), VN_OK);
    assert_int_equal(vn_save(world, &saves[1]), VN_OK);
    vn_difference difference;
    assert_int_equal(vn_diff(&saves[0], &saves[1], &difference, NULL), VN_OK);
    assert_string_equal(difference.field, "rules");

    assert_int_equal(vn_load(world, &saves[0]), VN_OK);
    assert_int_equal(vn_rules(world), 1);
    assert_int_equal(vn_restore(world, snapshot, size), VN_OK);
    assert_int_equal(vn_rules(world), VN_RULES_VERSION);
    free(snapshot);
    vn_bytes_free(&saves[0]);
    vn_bytes_free(&saves[1]);
    close_world(old);
    close_world(world);
}

static void keep_message(void *text, const vn_message *message) {
    snprintf(text, 256, "%s", message->text);
}

TEST(a_save_under_newer_rules_is_refused_with_that_cause) {
    char text[256] = "";
    vn_world *world = open_world_with(scene, (vn_world_desc){.log = {keep_message, text}});
    vn_bytes save;
    assert_int_equal(vn_save(world, &save), VN_OK);
    unsigned char *bytes = (unsigned char *)save.data;
    bytes[VNI_PREAMBLE_SIZE + sizeof(uint32_t)]++;
    uint64_t checksum = vni_hash_bytes(0, bytes, save.size - sizeof checksum);
    memcpy(bytes + save.size - sizeof checksum, &checksum, sizeof checksum);
    assert_int_equal(vn_load(world, &save), VN_ERROR_DATA);
    assert_non_null(strstr(text, "newer version of the simulation's rules"));
    assert_int_equal(vn_rules(world), VN_RULES_VERSION);
    vn_bytes_free(&save);
    close_world(world);
}

// A game that has mended a rule of its own.
static void drift(vn_world *world) {
    vn_set_velocity(world, vn_find(world, "a"), vn_xy((float)vn_rules(world), 0));
}

// Records a second of the game, or of a replay of it, on a world that starts under `rules`.
static vn_bytes record(uint32_t rules, const vn_bytes *played, float *x) {
    vn_world *world = world_under(rules);
    assert_int_equal(vn_add_system(world, &(vn_system){"drift", drift}), VN_OK);
    vn_timeline *timeline = vn_timeline_create(world, &(vn_timeline_desc){.record = true});
    vn_replay *replay = played ? vn_replay_create(played, vn_user(world), NULL) : NULL;
    if (played) assert_int_equal(vn_replay_start(replay, timeline, 0), VN_OK);
    for (int tick = 0; tick < 60; tick++) {
        assert_int_equal(replay ? vn_replay_step(replay) : vn_timeline_tick(timeline, NULL), VN_OK);
    }
    *x = vn_position(world, vn_find(world, "a")).x;
    vn_bytes recording;
    assert_int_equal(vn_timeline_recording(timeline, &recording), VN_OK);
    vn_replay_free(replay);
    vn_timeline_free(timeline);
    close_world(world);
    return recording;
}

TEST(a_replay_plays_under_its_own_rules_and_so_does_a_recording_of_it) {
    for (uint32_t rules = 1; rules <= VN_RULES_VERSION; rules++) {
        vn_bytes recordings[3];
        for (int i = 0; i < COUNT_OF(recordings); i++) {
            float x;
            recordings[i] = i ? record(0, &recordings[i - 1], &x) : record(rules, NULL, &x);
            assert_near(x, (float)rules);
        }
        for (int i = 0; i < COUNT_OF(recordings); i++) vn_bytes_free(&recordings[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_has_the_newest_rules_unless_it_asks_for_older_ones),
        cmocka_unit_test(a_load_brings_its_rules_and_a_restore_takes_them_back),
        cmocka_unit_test(a_save_under_newer_rules_is_refused_with_that_cause),
        cmocka_unit_test(a_replay_plays_under_its_own_rules_and_so_does_a_recording_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
