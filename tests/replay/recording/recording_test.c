#include "replay/fixture.h"
#include "replay/recording/chunk.h"

static const vn_timeline_desc recorded = {.record = true, .rewind_seconds = 10};

static vn_bytes finish(vn_timeline *timeline) {
    vn_bytes bytes;
    assert_ok(vn_timeline_recording(timeline, &bytes));
    assert_ok(vn_timeline_free(timeline));
    bytes.name = "test.replay";
    return bytes;
}

static vn_bytes record_arena(fixture *f, int ticks) {
    vn_world *world = new_arena(f);
    vn_timeline *timeline = vn_timeline_create(world, &recorded);
    play(world, timeline, ticks);
    return finish(timeline);
}

typedef struct viewer {
    vn_replay *replay;
    vn_world *world;
    vn_timeline *timeline;
} viewer;

static viewer start_viewing(fixture *f, const vn_bytes *bytes, const vn_content *content,
                            size_t seek_memory) {
    viewer v = {vn_replay_create(bytes, content, &f->log)};
    assert_non_null(v.replay);
    vn_world_desc desc = desc_of(f, content);
    desc.seed = vn_replay_info_of(v.replay).seed;
    v.world = arena_world(&desc, (int32_t)vn_replay_info_of(v.replay).mode);
    v.timeline = vn_timeline_create(v.world, NULL);
    assert_ok(vn_replay_start(v.replay, v.timeline, seek_memory));
    return v;
}

static void stop_viewing(viewer v) {
    assert_ok(vn_timeline_free(v.timeline));
    vn_world_free(v.world);
    vn_replay_free(v.replay);
}

static uint64_t final_hash(fixture *f, const vn_bytes *bytes, const vn_content *content,
                           uint32_t length) {
    viewer v = start_viewing(f, bytes, content, 0);
    assert_int_equal(vn_replay_info_of(v.replay).length, length);
    for (uint32_t i = 0; i < length; i++) assert_ok(vn_replay_step(v.replay));
    assert_int_equal(vn_replay_step(v.replay), VN_ERROR_LIMIT);
    uint64_t hash = vn_hash(v.world);
    stop_viewing(v);
    return hash;
}

static void a_replay_played_twice_in_one_process_gives_the_same_hash(void **state) {
    fixture *f = *state;
    vn_world *world = arena_of(f, f->content, 1234);
    vn_timeline *timeline = vn_timeline_create(world, &recorded);
    play(world, timeline, 500);
    vn_bytes bytes = finish(timeline);
    assert_int_equal(final_hash(f, &bytes, f->content, 500), vn_hash(world));
    assert_int_equal(final_hash(f, &bytes, f->content, 500), vn_hash(world));
    assert_string_equal(f->heard, "");
    vn_bytes_free(&bytes);
}

static void a_recording_survives_a_crash_up_to_its_last_second(void **state) {
    fixture *f = *state;
    const char *path = BINARY_DIR "/tests/crashed.replay";
    vn_world *world = new_arena(f);
    vn_timeline *timeline = vn_timeline_create(world, &(vn_timeline_desc){.path = path});
    play(world, timeline, 180);
    uint64_t hash = vn_hash(world);
    play(world, timeline, 59);
    vn_bytes bytes;
    assert_ok(vn_bytes_read(&bytes, path, NULL));
    assert_int_equal(final_hash(f, &bytes, f->content, 180), hash);
    assert_heard(f, "cut short");
    vn_bytes_free(&bytes);

    assert_ok(vn_timeline_free(timeline));
    assert_ok(vn_bytes_read(&bytes, path, NULL));
    assert_int_equal(final_hash(f, &bytes, f->content, 239), vn_hash(world));
    assert_string_equal(f->heard, "");
    vn_bytes_free(&bytes);

    assert_null(vn_timeline_create(world, &(vn_timeline_desc){.path = BINARY_DIR "/none/x"}));
    assert_heard(f, "none/x: cannot write");
}

static void any_changed_byte_is_refused_and_any_cut_is_reported(void **state) {
    fixture *f = *state;
    vn_bytes bytes = record_arena(f, 150);
    uint32_t longest = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        unsigned char *byte = (unsigned char *)bytes.data + i;
        for (int bit = 0; bit < 8; bit++) {
            *byte ^= (unsigned char)(1 << bit);
            assert_null(vn_replay_create(&bytes, f->content, &f->log));
            assert_heard(f, "damaged");
            *byte ^= (unsigned char)(1 << bit);
        }
        vn_replay *cut = vn_replay_create(&(vn_bytes){bytes.data, i}, f->content, &f->log);
        assert_heard(f, cut ? "cut short" : "truncated");
        assert_true(cut ? vn_replay_info_of(cut).cut_short : longest == 0);
        if (cut) longest = vn_replay_info_of(cut).length;
        vn_replay_free(cut);
    }
    assert_int_equal(longest, 150);
    vn_bytes_free(&bytes);
}

static void other_data_another_game_and_other_rules_are_named(void **state) {
    fixture *f = *state;
    vn_bytes bytes = record_arena(f, 10);
    assert_null(vn_replay_create(&bytes, edited_arena(f, "force: 30", "force: 40"), &f->log));
    assert_heard(f, "test.replay: the replay was made with other game data");
    assert_null(
        vn_replay_create(&bytes, content_of(f, "prefabs: {a: {}}", arena_types()), &f->log));
    assert_heard(f, "another game");
    final_hash(f, &bytes, edited_arena(f, "[space]", "[enter]"), 10);
    assert_int_equal(vn_load(new_arena(f), &bytes), VN_ERROR_DATA);
    assert_heard(f, "this is a replay, not a save");

    vni_reader in = {bytes.data, bytes.size};
    vni_writer out = {0};
    vni_put_bytes(&out, vni_take_bytes(&in, VNI_PREAMBLE_SIZE), VNI_PREAMBLE_SIZE);
    uint64_t checks[] = {vni_first_check(bytes.data), vni_first_check(bytes.data)};
    int kind = 0;
    vni_reader start;
    assert_int_equal(vni_take_chunk(&in, &checks[0], &kind, &start), VNI_CHUNK_WHOLE);
    uint32_t head = vni_chunk_begin(&out, VNI_CHUNK_START);
    vni_put_u32(&out, vni_take_u32(&start) + 1);
    vni_put_bytes(&out, start.at, start.left);
    vni_chunk_end(&out, head, &checks[1]);
    assert_null(
        vn_replay_create(&(vn_bytes){out.bytes.items, out.bytes.count}, f->content, &f->log));
    assert_heard(f, "a newer version of the simulation's rules");
    vni_writer_free(&out);
    vn_bytes_free(&bytes);
}

// The rows of the table of replays in docs/determinism.md.
static void art_and_bindings_may_change_and_what_code_can_read_may_not(void **state) {
    fixture *f = *state;
    static const struct {
        const char *controls, *keys;
        bool plays;
    } edits[] = {
        {"left: [a], right: [d]", "tint: red, shape: {color: red}", true},
        {"left: [q, pad.a], right: [e]", "tint: red, shape: {color: red}", true},
        {"left: [a], right: [d]", "tint: red, shape: {color: blue}, trail: {}", true},
        {"left: [a], right: [d]", "tint: blue, shape: {color: red}", false},
        {"left: [a], right: [d]", "tint: red, shape: {color: red}, scale: 2", false},
        {"right: [d], left: [a]", "tint: red, shape: {color: red}", false},
    };
    vn_bytes bytes = {0};
    for (size_t i = 0; i < VNI_COUNT_OF(edits); i++) {
        char scene[256];
        snprintf(scene, sizeof scene, "controls: {%s}\nentities: [{name: a, %s}]",
                 edits[i].controls, edits[i].keys);
        const vn_content *content = content_of(f, scene, (vn_types){0});
        vn_world *world = vn_world_create(&(vn_world_desc){content});
        vn_timeline *timeline = vn_timeline_create(world, &recorded);
        if (i == 0) assert_ok(vn_timeline_recording(timeline, &bytes));
        vn_replay *replay = vn_replay_create(&bytes, content, &f->log);
        assert_int_equal(replay != NULL, edits[i].plays);
        if (replay) assert_ok(vn_replay_start(replay, timeline, 0));
        if (!replay) assert_heard(f, "other game data");
        vn_replay_free(replay);
        assert_ok(vn_timeline_free(timeline));
        vn_world_free(world);
    }
    vn_bytes_free(&bytes);
}

static void a_divergence_is_caught_within_a_second(void **state) {
    fixture *f = *state;
    vn_bytes bytes = record_arena(f, 200);
    viewer v = start_viewing(f, &bytes, f->content, 0);
    assert_ok(vn_replay_seek(v.replay, 70));
    vn_state(v.world, Arena)->score++;
    assert_int_equal(vn_replay_seek(v.replay, 200), VN_ERROR_DATA);
    assert_heard(f, "test.replay: the replay diverges between ticks 60 and 120");
    stop_viewing(v);
    vn_bytes_free(&bytes);
}

static void a_recording_can_start_from_a_loaded_save(void **state) {
    fixture *f = *state;
    vn_world *world = new_arena(f);
    play(world, NULL, 100);
    vn_timeline *timeline =
        vn_timeline_create(world, &(vn_timeline_desc){.record = true, .embed_start = true});
    play(world, timeline, 100);
    vn_bytes bytes = finish(timeline);
    assert_int_equal(final_hash(f, &bytes, f->content, 100), vn_hash(world));
    vn_bytes_free(&bytes);
}

static void a_reload_splits_a_recording_and_says_so(void **state) {
    fixture *f = *state;
    const vn_content *edited = edited_arena(f, "force: 30", "force: 40");
    vn_world *world = new_arena(f);
    vn_timeline *timeline = vn_timeline_create(world, &recorded);
    play(world, timeline, 100);
    uint64_t before = vn_hash(world);
    assert_ok(vn_reload(world, edited));
    assert_int_equal(vn_timeline_rewind(timeline, 1), 0);
    play(world, timeline, 70);
    vn_bytes bytes = finish(timeline);
    assert_int_equal(final_hash(f, &bytes, f->content, 100), before);
    assert_heard(f, "reloaded during the recording; only ticks 0 to 100 of its 170");
    assert_int_equal(final_hash(f, &bytes, edited, 70), vn_hash(world));
    assert_heard(f, "only ticks 100 to 170");
    vn_bytes_free(&bytes);
}

enum { LONGEST_PATH = 4000 };

// Plays, rewinds, quick-loads and edits at random, and notes the hashes of the path that is kept.
static uint32_t wander(vn_world *world, vn_timeline *timeline, uint64_t *random, uint64_t *hashes) {
    vn_bytes quick_save = save_of(world);
    uint32_t length = 0;
    for (int move = 0; move < 40; move++) {
        uint32_t choice = random_below(random, 12);
        uint32_t ticks = random_below(random, LONGEST_PATH / 40);
        if (choice == 0) assert_ok(vn_load(world, &quick_save));
        if (choice == 1) vn_spawn(world, "rock", NULL);
        if (choice == 1) vn_timeline_edited(timeline);
        if (choice >= 2 && choice < 6) length -= vn_timeline_rewind(timeline, ticks);
        for (hashes[length] = vn_hash(world); choice >= 6 && ticks > 0; ticks--) {
            vn_input input = bot_input(world);
            input.players[0].actions[1] = (uint8_t)random_below(random, 256);
            assert_ok(vn_timeline_tick(timeline, &input));
            hashes[++length] = vn_hash(world);
        }
    }
    vn_bytes_free(&quick_save);
    return length;
}

static void a_replay_follows_the_kept_path_and_seeks_to_any_tick_of_it(void **state) {
    fixture *f = *state;
    static uint64_t hashes[LONGEST_PATH];
    for (uint64_t seed = 1; seed <= 4; seed++) {
        uint64_t random = seed << 32;
        vn_world *world = arena_of(f, f->content, seed);
        vn_timeline *timeline = vn_timeline_create(world, &recorded);
        uint32_t length = wander(world, timeline, &random, hashes);
        vn_bytes bytes = finish(timeline);
        assert_int_equal(final_hash(f, &bytes, f->content, length), vn_hash(world));

        viewer v = start_viewing(f, &bytes, f->content, vn_snapshot_size(world) << 2 * seed);
        for (int i = 0; i < 12; i++) {
            uint32_t position = random_below(&random, length + 1);
            assert_ok(vn_replay_seek(v.replay, position));
            assert_int_equal(vn_replay_info_of(v.replay).position, position);
            assert_int_equal(vn_hash(v.world), hashes[position]);
        }
        stop_viewing(v);
        vn_bytes_free(&bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_replay_played_twice_in_one_process_gives_the_same_hash),
        TEST(a_recording_survives_a_crash_up_to_its_last_second),
        TEST(any_changed_byte_is_refused_and_any_cut_is_reported),
        TEST(other_data_another_game_and_other_rules_are_named),
        TEST(art_and_bindings_may_change_and_what_code_can_read_may_not),
        TEST(a_divergence_is_caught_within_a_second),
        TEST(a_recording_can_start_from_a_loaded_save),
        TEST(a_reload_splits_a_recording_and_says_so),
        TEST(a_replay_follows_the_kept_path_and_seeks_to_any_tick_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
