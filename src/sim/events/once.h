// The one filter that keeps a rollback from showing or playing anything twice.
// vernier/once.h is its public side. Loops over one vn_once cannot nest.
#ifndef VNI_ONCE_H
#define VNI_ONCE_H

#include "sim/inspect.h"

#include <vernier/once.h>

enum { VNI_ONCE_TICKS = 64 }; // how many it remembers; older ones give nothing

// The last tick's next event that was not given before, or NULL. Start `*index` at 0.
const vni_event *vni_once_next_event(vn_once *once, const vn_world *world, int *index);

// Picks the looks whose spawns matter, so that tables of all others are skipped whole.
typedef struct vni_look_filter {
    bool (*accepts)(const void *user, vn_name look);
    const void *user;
} vni_look_filter;

// The next living entity that has appeared since the tick before the last, and that was not given
// before. Start `*index` at 0. The table is NULL when there are no more.
vni_ref vni_once_next_spawn(vn_once *once, const vn_world *world, vni_look_filter filter,
                            int *index);

// Forgets the ticks after the world's present one, so that their events are new again.
void vni_once_rewind(vn_once *once, const vn_world *world);

#endif
