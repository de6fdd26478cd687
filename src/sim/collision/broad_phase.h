// Finds which bodies of one list collide with which of another in this tick, and when.
#ifndef VNI_BROAD_PHASE_H
#define VNI_BROAD_PHASE_H

#include "sim/collision/grid.h"

#include <stdatomic.h>

enum { VNI_MAX_COLLISIONS = 8000000 };

typedef struct vni_collision {
    float time;
    uint32_t older, younger; // slots
} vni_collision;

typedef VNI_ARRAY(vni_collision) vni_collision_list;

// What one task has found. Only the calling thread may allocate, so a task that runs out of room
// counts on, and is run again with enough.
typedef struct vni_task_results {
    vni_collision_list list;
    bool done;
    char own_cache_line[64];
} vni_task_results;

typedef struct vni_broad_phase {
    vni_grid grid;
    vni_task_results tasks[VNI_MAX_TASKS];
    atomic_uint found; // the length that the caller's list will have with all that the tasks found

    // A long path finds one pair several times, and how often depends on the grid. With `distinct`
    // a search lists each pair once, which is slower but makes the count the same everywhere.
    bool distinct;
    VNI_ARRAY(uint32_t) last_probe; // for that: by slot, the probe that last found each body
    vni_collision last_found;       // and the last pair that was listed
} vni_broad_phase;

// Appends to `collisions`, in no order, and a pair maybe more than once. Bodies of one hierarchy
// never collide, and those of one team only if `teammates` is set. False if the list would be
// longer than VNI_MAX_COLLISIONS.
bool vni_find_collisions(vn_world *world, vni_broad_phase *broad_phase, const vni_body_list *a,
                         const vni_body_list *b, bool teammates, vni_collision_list *collisions);

void vni_broad_phase_free(vni_broad_phase *broad_phase, const vn_allocator *allocator);

#endif
