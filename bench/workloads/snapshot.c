// A snapshot and a restore, against two copies of as many bytes.
#include "harness/stage.h"

#include <stdlib.h>
#include <string.h>

static void time_snapshots(Bench *bench, int count, int rounds) {
    Scene scene = move_scene(count);
    Stage *stage = open_stage(bench, &scene, NULL);
    vn_world *world = stage->world;
    tick(stage);
    uint64_t hash = vn_hash(world);
    size_t size = vn_snapshot_size(world);
    char *snapshot = allocate(1, size), *original = allocate(1, size), *copy = allocate(1, size);
    // Through a pointer, so that the compiler cannot drop a copy that nothing reads.
    void *(*volatile copy_bytes)(void *, const void *, size_t) = memcpy;

    Samples ours = {.clock = bench->clock}, plain = ours;
    for (int round = 0; round < rounds; round++) {
        sample_begin(&ours);
        bool done = vn_snapshot(world, snapshot, size) == VN_OK &&
                    vn_restore(world, snapshot, size) == VN_OK;
        sample_end(&ours);
        require(done, "snapshot: refused");
        sample_begin(&plain);
        copy_bytes(copy, original, size);
        copy_bytes(original, copy, size);
        sample_end(&plain);
    }
    tick(stage);
    require(vn_restore(world, snapshot, size) == VN_OK && vn_hash(world) == hash,
            "snapshot: a restore did not bring the world back");

    Row row = {.unit = "ms",
               .ours = median_of(&ours) * 1e3,
               .worst = worst_of(&ours) * 1e3,
               .against = "memcpy",
               .theirs = median_of(&plain) * 1e3,
               .comparison = COST,
               .target = 1.5};
    snprintf(row.note, sizeof row.note, "%zu bytes an entity", size / (size_t)count);
    add_row(bench, "snapshot and restore", count, row);
    free(snapshot);
    free(original);
    free(copy);
    close_stage(stage);
}

void run_snapshot(Bench *bench) {
    time_snapshots(bench, size_for(bench, 100000), bench->ticks);
    if (!bench->size) time_snapshots(bench, 1000000, bench->ticks / 4 + 1);
}
