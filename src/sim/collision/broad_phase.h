// Finds which bodies of one side meet which of another in this tick, and when.
#ifndef VNI_BROAD_PHASE_H
#define VNI_BROAD_PHASE_H

#include "sim/collision/grid.h"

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
} vni_broad_phase;

// Appends to `collisions`, in no order, and a pair maybe more than once. Bodies of one hierarchy
// never meet, and those of one team only if `teammates` is set.
void vni_find_collisions(vn_world *world, vni_broad_phase *broad_phase, const vni_body_list *a,
                         const vni_body_list *b, bool teammates, vni_collision_list *collisions);

void vni_broad_phase_free(vni_broad_phase *broad_phase, const vn_allocator *allocator);

#endif
