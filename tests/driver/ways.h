// The ways to play a seed. Each must give the hashes and the answers of the straight run.
#ifndef DRIVER_WAYS_H
#define DRIVER_WAYS_H

#include "driver/run.h"

typedef struct way {
    const char *name;
    void (*play)(run *r);
} way;

void play_straight(run *r);
void play_with_restores(run *r);
void play_with_loads(run *r);
void play_with_reloads(run *r);
void play_with_rewinds_then_replay(run *r);
void play_with_sync_test(run *r);
void play_watched(run *r);
void play_on_threads(run *r);
void play_on_each_instruction_set(run *r);

typedef struct verdict {
    char text[1400]; // the seed, the way, the tick and the first difference; empty if all agree
} verdict;

// Plays a plan straight, then in each of the ways, and adds to the tally.
verdict compare_ways(const plan *p, const way *ways, int count, tally *t);

#endif
