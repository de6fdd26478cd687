// Finds which bodies of one side meet which of another in this tick, and when.
#ifndef VNI_MEETINGS_H
#define VNI_MEETINGS_H

#include "sim/hits/grid.h"

typedef struct vni_meeting {
    float time;
    uint32_t older, younger; // slots
} vni_meeting;

typedef VNI_ARRAY(vni_meeting) vni_meeting_list;

// What one task has found. Only the calling thread may allocate, so a task that runs out of room
// counts on, and is run again with enough.
typedef struct vni_findings {
    vni_meeting_list list;
    bool done;
    char own_cache_line[64];
} vni_findings;

typedef struct vni_finder {
    vni_grid grid;
    vni_findings tasks[VNI_MAX_TASKS];
} vni_finder;

// Appends to `meetings`, in no order, and a pair maybe more than once. Bodies of one hierarchy
// never meet, and those of one team only if `teammates` is set.
void vni_find_meetings(vn_world *world, vni_finder *finder, const vni_side *a, const vni_side *b,
                       bool teammates, vni_meeting_list *meetings);

void vni_finder_free(vni_finder *finder, const vn_allocator *allocator);

#endif
