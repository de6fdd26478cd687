// The worst that an online game meets: the other player's input is always eight ticks late, and
// never what was guessed. A frame is all of the session's work on the world, its hashes included.
#include "harness/stage.h"

#include "net/rollback.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEPTH = 8, STEP = 1000, SEARCHES = 5 };
#define FRAME (1000.0 / 60)

static void count_run(void *runs, vn_world *world, vn_net_tick tick) {
    (void)world, (void)tick;
    ++*(int *)runs;
}

static Row time_frames(const Bench *bench, int count) {
    Scene scene = swarm_scene(count);
    Stage *stage = open_stage(bench, &scene, NULL);
    int runs = 0;
    const vn_net_desc desc = {.ticked = count_run, .user = &runs};
    vni_rollback *rollback = allocate(1, sizeof *rollback);
    rollback->desc = &desc;
    rollback->world = stage->world;
    rollback->timeline = vn_timeline_create(stage->world, &(vn_timeline_desc){.record = true});
    rollback->players = 2;
    require(rollback->timeline, "online: there is no timeline");
    vni_rollback_restart(rollback);

    Samples frames = {.clock = bench->clock};
    for (int frame = -DEPTH; frame < bench->ticks; frame++) {
        vni_input_stream_push(&rollback->streams[0], (vn_player_input){0});
        if (frame >= 0) {
            vni_input_stream_push(&rollback->streams[1], (vn_player_input){{frame % 2 ? 0 : 255}});
            sample_begin(&frames);
        }
        vni_rollback_correct(rollback, false);
        vni_rollback_step(rollback);
        if (frame >= 0) sample_end(&frames);
    }
    require(rollback->result == VN_OK && runs == DEPTH + (DEPTH + 1) * bench->ticks,
            "online: it did not roll back %d ticks on every frame", DEPTH);
    vn_timeline *timeline = rollback->timeline;
    vni_rollback_settle(rollback);
    vni_rollback_free(rollback);
    vn_timeline_free(timeline);
    free(rollback);
    close_stage(stage);
    return (Row){.unit = "ms",
                 .ours = average_of(&frames) * 1e3,
                 .worst = worst_of(&frames) * 1e3,
                 .comparison = AMOUNT,
                 .target = FRAME};
}

void run_online(Bench *bench) {
    int count = size_for(bench, 100000), largest = 0;
    Row row = time_frames(bench, count), held = {0};
    add_row(bench, "a frame that rolls back 8 ticks", count, row);
    // Time is nearly in proportion to size, so each try says where to look next.
    for (int i = 0; !bench->size && i <= SEARCHES; i++) {
        if (row.ours <= FRAME && count > largest) {
            largest = count;
            held = row;
        }
        count = (int)(count * 0.98 * FRAME / row.ours / STEP + 1) * STEP;
        if (i < SEARCHES) row = time_frames(bench, count);
    }
    if (largest) add_row(bench, "the largest swarm that so holds 60 Hz", largest, held);
}
