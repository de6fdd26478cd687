// What rollback netcode does on a late input: restore, then run eight ticks and save each.
#include "harness/stage.h"

#include <stdlib.h>

enum { DEPTH = 8 };

static void time_rollback(Bench *bench, int count) {
    Scene scene = swarm_scene(count);
    Stage *stage = open_stage(bench, &scene, NULL);
    vn_world *world = stage->world;
    tick(stage);
    size_t size = 2 * vn_snapshot_size(world);
    char *start = allocate(DEPTH + 1, size), *ring = start + size;
    bool done = vn_snapshot(world, start, size) == VN_OK;

    Samples rolled = {.clock = bench->clock}, plain = rolled;
    for (int round = 0; round < bench->ticks; round++) {
        done &= vn_restore(world, start, size) == VN_OK;
        sample_begin(&plain);
        for (int i = 0; i < DEPTH; i++) tick(stage);
        sample_end(&plain);
        uint64_t hash = vn_hash(world);

        sample_begin(&rolled);
        done &= vn_restore(world, start, size) == VN_OK;
        for (size_t i = 0; i < DEPTH; i++) {
            tick(stage);
            done &= vn_snapshot(world, ring + i * size, size) == VN_OK;
        }
        sample_end(&rolled);
        require(done && vn_hash(world) == hash, "rollback: the ticks did not repeat");
    }
    add_row(bench, "rollback of 8 ticks", count,
            (Row){.unit = "ms",
                  .ours = median_of(&rolled) * 1e3,
                  .worst = worst_of(&rolled) * 1e3,
                  .against = "8 plain ticks",
                  .theirs = median_of(&plain) * 1e3,
                  .comparison = COST,
                  .target = 2});
    free(start);
    close_stage(stage);
}

void run_rollback(Bench *bench) {
    time_rollback(bench, size_for(bench, 10000));
    if (!bench->size) time_rollback(bench, 100000);
}
