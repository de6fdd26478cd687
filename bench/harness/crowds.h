// What the workloads of solids share.
#ifndef BENCH_CROWDS_H
#define BENCH_CROWDS_H

#include "harness/stage.h"
#include "peers/peers.h"

// The mean distance from each `member` to the nearest other.
double spacing_in(const vn_world *world);

// Runs a scene of members, and Chipmunk from the same start, and adds the row.
void compare_with_chipmunk(Bench *bench, const char *title, const Scene *scene, Crowd crowd,
                           int ticks);

#endif
