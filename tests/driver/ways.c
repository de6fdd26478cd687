#include "driver/ways.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_DETOUR = 3, SYNC_TESTED_TICKS = 16 };

static bool one_in(run *r, int chances) { return roll(&r->own_dice, chances) == 0; }

// A crowded game is too short to leave it to chance.
static bool now_and_then(run *r) { return one_in(r, r->plan->crowded ? 1 : 6); }

static void start(run *r, vn_world_desc desc) { open_world(r, r->plan->scene->content, desc); }

static void play_out(run *r) {
    while (goes_on(r)) step(r);
}

// Plays a future that never was. It leaves its mark on tables, caches and capacities.
static uint32_t make_detour(run *r) {
    uint32_t ticks = (uint32_t)roll(&r->own_dice, LONGEST_DETOUR + 1);
    r->detour = 1 + (uint64_t)roll(&r->own_dice, INT32_MAX);
    for (uint32_t i = 0; i < ticks; i++) step(r);
    host_before(r);
    r->detour = 0;
    return ticks;
}

void play_straight(run *r) {
    start(r, (vn_world_desc){0});
    play_out(r);
}

// Goes back to each snapshot once: from a detour, or from further along the path.
void play_with_restores(run *r) {
    start(r, (vn_world_desc){0});
    void *snapshot = NULL;
    for (; goes_on(r); step(r)) {
        if (!now_and_then(r)) continue;
        size_t size = vn_snapshot_size(r->world);
        snapshot = must_resize(snapshot, size);
        if (!MUST(vn_snapshot(r->world, snapshot, size))) break;
        const scene *then = scene_after(r->plan, vn_tick_count(r->world));
        // A reload would make the snapshot void.
        while (goes_on(r) && scene_after(r->plan, vn_tick_count(r->world) + 1) == then &&
               one_in(r, 2)) {
            step(r);
        }
        if (r->fault[0]) break;
        if (!one_in(r, 4)) make_detour(r);
        r->tally->restores += MUST(vn_restore(r->world, snapshot, size));
    }
    free(snapshot);
}

// Loads into the same world or a new one, which may have played something else first.
void play_with_loads(run *r) {
    start(r, (vn_world_desc){0});
    for (; goes_on(r); step(r)) {
        if (!now_and_then(r)) continue;
        const scene *now = scene_after(r->plan, vn_tick_count(r->world));
        vn_bytes save = {0};
        if (!MUST(vn_save(r->world, &save))) break;
        if (one_in(r, 2)) open_world(r, now->twin, (vn_world_desc){0});
        if (one_in(r, 2)) make_detour(r);
        r->tally->loads += MUST(vn_load(r->world, &save));
        vn_bytes_free(&save);
    }
}

void play_with_reloads(run *r) {
    start(r, (vn_world_desc){0});
    for (; goes_on(r); step(r)) {
        if (!now_and_then(r)) continue;
        const scene *now = scene_after(r->plan, vn_tick_count(r->world));
        r->tally->reloads += MUST(vn_reload(r->world, one_in(r, 2) ? now->twin : now->content));
    }
}

// The furthest that a rewind goes is to just after the host's calls, so those are left out.
static void rewind_and_tick(run *r) {
    vn_world *world = r->world;
    uint32_t detour = make_detour(r);
    uint32_t reach = vn_timeline_reach(r->timeline);
    if (!EXPECT(reach >= detour)) return;
    uint32_t back = detour + (uint32_t)roll(&r->own_dice, 4);
    EXPECT(vn_timeline_rewind(r->timeline, back) == (back < reach ? back : reach));
    r->tally->rewinds += back && reach;
    run_tick(r);
    host_after(r);
}

// Where the host acted, the replay has already loaded the outcome.
static void step_replay(run *r, vn_replay *replay, uint32_t until) {
    while (!r->fault[0] && vn_replay_info_of(replay).position < until) {
        if (!MUST(vn_replay_step(replay))) return;
        if (!host_acts_before(r->plan, vn_tick_count(r->world))) host_after(r);
        r->tally->replayed_ticks++;
    }
}

static void play_replay(run *r, const vn_bytes *recording) {
    start(r, (vn_world_desc){0});
    vn_world *world = r->world;
    vn_replay *replay = vn_replay_create(recording, r->plan->scene->twin, &r->log);
    vn_timeline *timeline = vn_timeline_create(world, NULL);
    if (EXPECT(replay && timeline) && MUST(vn_replay_start(replay, timeline, 1 << 20))) {
        // Of a game whose scene was edited, it plays the longest stretch with the first scene.
        uint32_t length = vn_replay_info_of(replay).length;
        EXPECT(r->plan->edited ? length >= r->plan->ticks / 3 : length == r->plan->ticks);
        step_replay(r, replay, length);
        uint32_t position = (uint32_t)roll(&r->own_dice, (int)length);
        if (!r->fault[0] && MUST(vn_replay_seek(replay, position))) {
            step_replay(r, replay, position + 1);
        }
    }
    vn_replay_free(replay);
    MUST(vn_timeline_free(timeline));
}

// With little memory, a rewind has to run ticks again from an earlier snapshot.
void play_with_rewinds_then_replay(run *r) {
    start(r, (vn_world_desc){0});
    vn_timeline_desc desc = {.rewind_seconds = 0.5f, .record = true};
    if (one_in(r, 2)) desc.rewind_memory = 512 << 10;
    r->timeline = vn_timeline_create(r->world, &desc);
    while (goes_on(r)) {
        if (!host_acts_before(r->plan, vn_tick_count(r->world)) && now_and_then(r)) {
            rewind_and_tick(r);
        } else {
            step(r);
        }
    }
    vn_bytes recording = {0};
    MUST(vn_timeline_recording(r->timeline, &recording));
    MUST(vn_timeline_free(r->timeline));
    r->timeline = NULL;
    if (!r->fault[0]) play_replay(r, &recording);
    vn_bytes_free(&recording);
}

void play_with_sync_test(run *r) {
    start(r, (vn_world_desc){0});
    r->timeline = vn_timeline_create(r->world, &(vn_timeline_desc){.sync_test = true});
    while (goes_on(r) && vn_tick_count(r->world) < SYNC_TESTED_TICKS) step(r);
    MUST(vn_timeline_free(r->timeline));
    r->timeline = NULL;
}

static double stopped_clock(void) { return 0; }

// As bots, drawing code and the inspector do, it looks at the world and must not change it.
void play_watched(run *r) {
    start(r, (vn_world_desc){.clock = stopped_clock});
    vn_world *world = r->world;
    vn_entity_set *observer =
        vn_entity_set_create(world, &(vn_entity_set_desc){.with = {VN_TYPE(Health)}});
    r->watched = true;
    while (goes_on(r)) {
        host_before(r);
        run_tick(r);
        const vn_timing *timings;
        EXPECT(vn_timings(world, &timings) > 0);
        host_after(r);
        watch(r);
        if (one_in(r, 2)) MUST(vn_entity_set_apply(observer).result);
        if (one_in(r, 2)) vn_snapshot_size(world);
    }
}

static void run_backwards(void *user, void (*task)(void *, int), void *context, int count) {
    ((tally *)user)->shared_jobs += count > 1;
    while (count-- > 0) task(context, count);
}

void play_on_threads(run *r) {
    start(r, (vn_world_desc){.threads = 3});
    play_out(r);
    if (r->fault[0]) return;
    start(r, (vn_world_desc){.threads = 8, .jobs = {run_backwards, r->tally}});
    play_out(r);
}

// The straight run has the best that the processor offers, so this plays those below it.
void play_on_each_instruction_set(run *r) {
    static const char *const names[] = {"scalar", "baseline", "avx2", "avx512"};
    start(r, (vn_world_desc){0});
    const char *best = vn_simd(r->world);
    for (int i = 0; i < COUNT_OF(names) && strcmp(names[i], best) != 0 && !r->fault[0]; i++) {
        start(r, (vn_world_desc){.simd = names[i]});
        play_out(r);
    }
}
