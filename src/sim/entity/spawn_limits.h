// Stops a tick from spawning without end.
#ifndef VNI_SPAWN_LIMITS_H
#define VNI_SPAWN_LIMITS_H

#include "sim/world.h"

enum { VNI_MAX_TICK_SPAWNS = 4000000, VNI_MAX_SELF_SPAWNING = 2000000 };

// Whether the running tick may spawn a prefab with its parts. If not, the tick fails.
bool vni_check_spawn_limits(vn_world *world, const vni_prefab *prefab);

// Between ticks only the program's own calls spawn, and it may fill the world as it likes.
static inline bool vni_may_spawn(vn_world *world, const vni_prefab *prefab) {
    if (!world->ticking) return true;
    bool far_from_limits = world->store.living < VNI_MAX_SELF_SPAWNING &&
                           world->store.next_serial - world->tick_serial < VNI_MAX_TICK_SPAWNS;
    return far_from_limits || vni_check_spawn_limits(world, prefab);
}

#endif
