// Proves on each tick that the world holds all that decides its future, by running its last ticks
// again. A zeroed test is ready for use.
#ifndef VNI_SYNC_TEST_H
#define VNI_SYNC_TEST_H

#include "replay/timeline/keyframes.h"

#include <vernier/input.h>

enum { VNI_SYNC_TICKS = 8 };

typedef struct vni_sync_test {
    // A ring of the world after each tick, with that tick's input.
    struct vni_sync_step {
        vni_keyframe frame;
        uint64_t hash;
        vn_input input;
    } steps[VNI_SYNC_TICKS + 1];
    uint32_t count; // setting it to 0 forgets the past
} vni_sync_test;

// Runs a tick and tests it. If the test fails, the world is left as the first run made it.
vn_result vni_sync_test_tick(vni_sync_test *test, vn_world *world, const vn_input *input);

// Compares two worlds that were started alike. False, with the first difference in the log of the
// second, if their hashes differ.
bool vni_sync_test_start(vn_world *first, vn_world *second);

void vni_sync_test_free(vni_sync_test *test, const vn_allocator *allocator);

#endif
