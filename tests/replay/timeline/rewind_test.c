#include "replay/fixture.h"

enum { PLAYED = 1500, TEN_SECONDS = 600 };

static void count_tick(vn_world *world) { ++*(int *)vn_user(world); }

// Holds the key all the way back, and returns how many ticks had to run again for that.
static int rewind_ten_seconds(fixture *f, size_t snapshots) {
    static uint64_t hashes[PLAYED + 1];
    int ticks_run = 0;
    vn_world_desc desc = desc_of(f, f->content);
    desc.user = &ticks_run;
    vn_world *world = keep_world(f, arena_world(&desc, ARENA_DUEL));
    assert_ok(vn_add_system(world, &(vn_system){"count", count_tick}));
    size_t largest = 0;
    for (int i = 1; i <= PLAYED; i++) {
        play(world, NULL, 1);
        if (vn_snapshot_size(world) > largest) largest = vn_snapshot_size(world);
    }
    size_t budget = largest * snapshots;
    vn_timeline *timeline = vn_timeline_create(
        world, &(vn_timeline_desc){.rewind_seconds = 10, .rewind_memory = budget});
    for (int i = 1; i <= PLAYED; i++) {
        play(world, timeline, 1);
        hashes[i] = vn_hash(world);
    }
    ticks_run = 0;
    assert_int_equal(vn_timeline_reach(timeline), TEN_SECONDS);
    for (int i = 1; i <= TEN_SECONDS; i++) {
        assert_int_equal(vn_timeline_rewind(timeline, 1), 1);
        assert_int_equal(vn_hash(world), hashes[PLAYED - i]);
    }
    assert_int_equal(vn_timeline_rewind(timeline, 1), 0);
    int run_again = ticks_run;
    play(world, timeline, TEN_SECONDS);
    assert_int_equal(vn_hash(world), hashes[PLAYED]);

    size_t held = f->memory.bytes;
    assert_ok(vn_timeline_free(timeline));
    size_t inputs_and_bookkeeping = 400000;
    assert_in_range(held - f->memory.bytes, 1, budget + inputs_and_bookkeeping);
    return run_again;
}

static void ten_seconds_come_back_tick_by_tick_within_any_budget(void **state) {
    assert_int_equal(rewind_ten_seconds(*state, 2000), 0);
    assert_in_range(rewind_ten_seconds(*state, 100), 1, 2 * TEN_SECONDS);
    assert_in_range(rewind_ten_seconds(*state, 12), 1, 6 * TEN_SECONDS);
    assert_in_range(rewind_ten_seconds(*state, 5), 1, 60 * TEN_SECONDS);
}

typedef struct counted {
    vn_world *world;
    vn_timeline *timeline;
    int ticks_run;
    uint64_t hashes[4 * PLAYED];
} counted;

// Its snapshots are all of one size, and its inputs count.
static counted *count_ticks(fixture *f, size_t snapshots, bool record) {
    counted *c = test_calloc(1, sizeof *c);
    vn_world_desc desc = desc_of(f, content_of(f, "entities: [{spin: 7}]", (vn_types){0}));
    desc.user = &c->ticks_run;
    c->world = keep_world(f, vn_world_create(&desc));
    assert_ok(vn_add_system(c->world, &(vn_system){"count", count_tick}));
    assert_ok(vn_tick(c->world, NULL));
    size_t budget = vn_snapshot_size(c->world) * snapshots * 17 / 16;
    c->timeline = vn_timeline_create(
        c->world,
        &(vn_timeline_desc){.rewind_seconds = 10, .rewind_memory = budget, .record = record});
    c->hashes[1] = vn_hash(c->world);
    return c;
}

static void play_counted(counted *c, uint32_t ticks, uint64_t *random) {
    for (; ticks > 0; ticks--) {
        vn_input input = {{{.pointer_x = (float)random_below(random, 100)}}};
        assert_ok(vn_timeline_tick(c->timeline, &input));
        c->hashes[vn_tick_count(c->world)] = vn_hash(c->world);
    }
}

// Returns the most ticks that one step had to run.
static int hold_the_key(counted *c, uint32_t steps, uint32_t stride) {
    int most = 0;
    for (; steps > 0 && vn_timeline_reach(c->timeline); steps--) {
        c->ticks_run = 0;
        assert_true(vn_timeline_rewind(c->timeline, stride) > 0);
        assert_int_equal(vn_hash(c->world), c->hashes[vn_tick_count(c->world)]);
        if (c->ticks_run > most) most = c->ticks_run;
    }
    return most;
}

static void finish(counted *c) {
    assert_ok(vn_timeline_free(c->timeline));
    test_free(c);
}

static void no_step_runs_more_than_six_ticks_with_room_for_eleven_snapshots(void **state) {
    uint64_t random = 1;
    for (int round = 0; round < 4; round++) {
        counted *c = count_ticks(*state, 11 + (size_t)round / 2, round % 2);
        for (int turn = 0; turn < 60 && vn_tick_count(c->world) < 3 * PLAYED; turn++) {
            play_counted(c, 1 + random_below(&random, turn % 3 ? 60 : PLAYED), &random);
            uint32_t steps = turn % 2 ? TEN_SECONDS : 1 + random_below(&random, 200);
            assert_in_range(hold_the_key(c, steps, 1), 0, 6);
        }
        finish(c);
    }
}

static void any_budget_from_two_snapshots_keeps_the_whole_reach(void **state) {
    uint64_t random = 2;
    for (size_t snapshots = 2; snapshots <= 8; snapshots += snapshots / 2) {
        counted *c = count_ticks(*state, snapshots, false);
        for (int turn = 0; turn < 8; turn++) {
            play_counted(c, TEN_SECONDS + random_below(&random, 100), &random);
            assert_int_equal(vn_timeline_reach(c->timeline), TEN_SECONDS);
            hold_the_key(c, 10, 1 + random_below(&random, 50));
        }
        finish(c);
    }
}

static void a_world_beyond_the_budget_plays_on_and_says_so(void **state) {
    fixture *f = *state;
    vn_world *world = new_arena(f);
    vn_timeline *timeline =
        vn_timeline_create(world, &(vn_timeline_desc){.rewind_seconds = 10, .rewind_memory = 2048});
    play(world, timeline, 20);
    assert_heard(f, "too large to rewind within the budget of 2 KiB");
    assert_int_equal(vn_timeline_rewind(timeline, 5), 0);
    assert_ok(vn_timeline_free(timeline));
}

static void a_budget_of_one_snapshot_rewinds_rightly_as_far_as_it_says(void **state) {
    fixture *f = *state;
    vn_world *world = world_of(f, content_of(f, "entities: [{spin: 7}]", (vn_types){0}));
    vn_timeline_desc desc = {.rewind_seconds = 0.2f,
                             .rewind_memory = vn_snapshot_size(world) * 3 / 2};
    vn_timeline *timeline = vn_timeline_create(world, &desc);
    uint64_t hashes[1000] = {vn_hash(world)};
    uint64_t random = 2;
    for (int i = 1; i < 1000; i++) {
        vn_input input = {{{.pointer_x = (float)i}}};
        assert_ok(vn_timeline_tick(timeline, &input));
        hashes[vn_tick_count(world)] = vn_hash(world);
        if (i % 9 == 0) assert_true(vn_timeline_rewind(timeline, 1 + random_below(&random, 5)) > 0);
        assert_int_equal(vn_hash(world), hashes[vn_tick_count(world)]);
    }
    assert_ok(vn_timeline_free(timeline));
}

static void going_back_over_a_death_and_a_spawn_brings_back_the_handles(void **state) {
    fixture *f = *state;
    const char *scene = "entities: [{name: moth, max_age: 3}]";
    vn_world *world = world_of(f, content_of(f, scene, (vn_types){0}));
    vn_entity moth = vn_find(world, "moth");
    vn_entity_set *seen = vn_entity_set_create(world, &(vn_entity_set_desc){0});
    vn_timeline *timeline = vn_timeline_create(world, &(vn_timeline_desc){.rewind_seconds = 1});
    for (int i = 0; i < 6; i++) assert_ok(vn_timeline_tick(timeline, NULL));
    vn_entity heir = vn_spawn(world, NULL, NULL);
    assert_int_equal(vn_entity_set_apply(seen).members.items[0], heir);

    assert_int_equal(vn_timeline_rewind(timeline, 4), 4);
    assert_true(vn_alive(world, moth) && !vn_alive(world, heir));
    vn_changes changes = vn_entity_set_apply(seen);
    assert_true(changes.added.count == 1 && changes.added.items[0] == moth);
    assert_true(changes.removed.count == 1 && changes.removed.items[0] == heir);
    for (int i = 0; i < 4; i++) assert_ok(vn_timeline_tick(timeline, NULL));
    assert_int_equal(vn_spawn(world, NULL, NULL), heir);
    assert_ok(vn_timeline_free(timeline));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(ten_seconds_come_back_tick_by_tick_within_any_budget),
        TEST(no_step_runs_more_than_six_ticks_with_room_for_eleven_snapshots),
        TEST(any_budget_from_two_snapshots_keeps_the_whole_reach),
        TEST(a_world_beyond_the_budget_plays_on_and_says_so),
        TEST(a_budget_of_one_snapshot_rewinds_rightly_as_far_as_it_says),
        TEST(going_back_over_a_death_and_a_spawn_brings_back_the_handles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
