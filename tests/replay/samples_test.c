// Files of each released format, which every later version must open.
#include "fixture.h"

#define SAMPLES SOURCE_DIR "/tests/replay/samples/"

static vn_bytes sample(const char *path) {
    vn_bytes bytes;
    assert_ok(vn_bytes_read(&bytes, path, NULL));
    return bytes;
}

static const vn_content *open_pack(fixture *f, const char *path) {
    vn_bytes pack = sample(path);
    vn_content *content = vn_content_create(&pack, &(vn_content_desc){arena_types()});
    vn_bytes_free(&pack);
    return keep_content(f, content);
}

static vn_world *open_save(fixture *f, const vn_content *content, const char *path) {
    vn_world *world = arena_of(f, content, 0);
    vn_bytes save = sample(path);
    assert_ok(vn_load(world, &save));
    vn_bytes_free(&save);
    return world;
}

static void the_pack_and_the_save_of_version_1_open_and_play_on(void **state) {
    fixture *f = *state;
    vn_world *world = open_save(f, open_pack(f, SAMPLES "v1.pack"), SAMPLES "v1.save");
    assert_int_equal(vn_tick_count(world), 400);
    assert_int_equal(vn_seed(world), 7);
    assert_true(vn_alive(world, vn_part(world, vn_find(world, "hero"), "turret/tube")));
    assert_int_equal(vn_wall(world, (vn_cell){3, 1}), 1);
    uint32_t score = vn_state(world, Arena)->score;
    assert_true(score > 0);
    play(world, NULL, 400);
    assert_true(vn_state(world, Arena)->score > score);
}

// If this diverges, a change to the simulation has reached the rules of version 1.
static void the_replay_of_version_1_ends_at_that_save(void **state) {
    fixture *f = *state;
    const vn_content *content = open_pack(f, SAMPLES "v1.pack");
    vn_bytes bytes = sample(SAMPLES "v1.replay");
    vn_replay *replay = vn_replay_create(&bytes, content, &f->log);
    vn_bytes_free(&bytes);
    if (!replay) fail_msg("The replay is refused: %s", f->heard);
    vn_world *world = arena_of(f, content, vn_replay_info_of(replay).seed);
    vn_timeline *timeline = vn_timeline_create(world, NULL);
    if (vn_replay_start(replay, timeline, 0) != VN_OK || vn_replay_seek(replay, 400) != VN_OK) {
        fail_msg("%sSee docs/architecture.md on correcting a result.", f->heard);
    }
    assert_int_equal(vn_hash(world), vn_hash(open_save(f, content, SAMPLES "v1.save")));
    assert_ok(vn_timeline_free(timeline));
    vn_replay_free(replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_pack_and_the_save_of_version_1_open_and_play_on),
        TEST(the_replay_of_version_1_ends_at_that_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
