// Solid roots that overlap push each other apart: what the two files of that phase share.
//
// Each push is worked out from where the bodies stood before any was pushed, and summed in fixed
// point. So the result depends neither on an order nor on the threads.
#ifndef VNI_SOLIDS_H
#define VNI_SOLIDS_H

#include "sim/collision/grid.h"

#include <stdatomic.h>

enum { VNI_MAX_SOLID_PAIRS = 100000000 };

// The steps of the fixed-point numbers, as so many to one.
#define VNI_PUSH_UNIT 65536.0f
#define VNI_IMPACT_UNIT 16384.0f
#define VNI_BOUNCE_UNIT 32768.0f

// Each task has sums of its own, which take memory, so there are few tasks.
enum { VNI_MAX_PUSH_TASKS = 4 };

typedef struct vni_solid_body {
    float x, y, z, radius;
    float vx, vy, vz;
    float inverse_mass; // 1 / mass, or 0 if it is fixed
} vni_solid_body;

enum {
    VNI_PUSH_POSITION = 0,
    VNI_PUSH_CONTACTS = 3,
    VNI_PUSH_VELOCITY,
    VNI_PUSH_IMPACTS = 7,
    VNI_PUSH_TERMS
};

typedef struct vni_push {
    int64_t terms[VNI_PUSH_TERMS];
} vni_push;

struct vni_solids {
    vni_body_list list;
    vni_grid grid;
    // These follow the entries of the grid's bands, so that neighbours share the cache.
    VNI_ARRAY(vni_solid_body) bodies;
    VNI_ARRAY(uint32_t) bounce_and_jitter; // the bounce in the high half, and jitter in the low one
    VNI_ARRAY(vni_push) sum_memory;
    vni_push *sums; // in that, each on a cache line; for each task in turn, and zero between ticks
    uint32_t task_count;
    int axes; // along which they push
    uint32_t band_starts[VNI_MAX_BANDS + 1];
    VNI_ARRAY(uint32_t) body_indices; // where each row of the list is in `bodies`, or VNI_MISSING

    atomic_uint pair_count; // of those that overlap, so far
    uint32_t crowded_body;  // in `bodies`: one of the pairs that passed the limit
};

// Some probes against one band. The two numbers are where they begin in `bodies`.
typedef struct vni_push_job {
    struct vni_solids *solids;
    const vni_kernels *kernels;
    vni_push *sums;
    uint32_t first_probe, first_entry;
} vni_push_job;

// Adds up the pushes on each body. Leaves in `bodies`, in place of the position and the velocity,
// by how much those change, and in place of the radius the number of bodies that push. False if
// more than VNI_MAX_SOLID_PAIRS overlap.
bool vni_sum_pushes(vn_world *world);

#endif
