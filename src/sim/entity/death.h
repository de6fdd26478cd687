// Deaths, for the features.
#ifndef VNI_DEATH_H
#define VNI_DEATH_H

#include "sim/world.h"

#include <vernier/entity.h>

// Kills a living entity, with its death event. `killer` may have a NULL table. Its parts
// die and its `on_death` spawns in the deaths phase, or at once if the caller then runs
// vni_finish_deaths.
void vni_kill(vn_world *world, vni_ref ref, vn_death_cause cause, vni_ref killer);
void vni_finish_deaths(vn_world *world);

// Frees the slots of the dead, which can be read until then. Between ticks vni_finish_deaths does
// it.
void vni_free_dead_slots(vn_world *world);

// For a pass that runs in storage order: it defers its deaths, and then kills them oldest first.
void vni_defer_death(vn_world *world, vni_ref ref, vn_death_cause cause);
void vni_kill_pending(vn_world *world);

#endif
