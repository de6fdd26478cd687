// A world made from ordinary scene text, with its memory counted and its ticks timed.
#ifndef BENCH_STAGE_H
#define BENCH_STAGE_H

#include "harness/bench.h"
#include "harness/scenes.h"

#include <vernier/vernier.h>

typedef struct Stage {
    vn_content *content;
    vn_world *world;
    double (*clock)(void);
    double spawn_seconds;
    size_t bytes, peak_bytes;
    long allocations;
} Stage;

typedef struct StageDesc {
    vn_types types;
    int threads;      // (1)
    const char *simd; // (that of the command line)
} StageDesc;

// What a run of ticks cost, and what it did.
typedef struct Ticks {
    double mean, worst; // milliseconds
    long hits;
    long late_allocations; // in the second half
    int alive;
    uint64_t hash;
} Ticks;

// `desc` may be NULL.
Stage *open_stage(const Bench *bench, const Scene *scene, const StageDesc *desc);
void close_stage(Stage *stage);

void tick(Stage *stage);
Ticks time_ticks(const Bench *bench, Stage *stage, int count);

// Opens a stage, times its ticks and closes it.
Ticks time_scene(const Bench *bench, const Scene *scene, const StageDesc *desc, int count);

// A row of milliseconds a tick. It takes the mean, so that housekeeping in a few ticks counts.
Row row_of_ticks(Ticks ticks);

// The unit of many targets: the milliseconds of the swarm's tick at 100,000. It is timed anew at
// each call, because a machine's speed drifts.
double swarm_unit(const Bench *bench);
Row row_against_swarm(Ticks ticks, double swarm, double target);

// A row of nanoseconds for each of the `items` of a sample.
Row row_of_items(const Samples *samples, int items, const char *unit);

#endif
