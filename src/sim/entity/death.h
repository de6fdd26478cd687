// Births and deaths, for the phases of the tick.
#ifndef VNI_DEATH_H
#define VNI_DEATH_H

#include "sim/world.h"

#include <vernier/entity.h>

// vn_spawn for a prefab that is already looked up, or NULL for a bare entity.
vn_entity vni_spawn(vn_world *world, const vni_prefab *prefab, const vn_spawn_desc *desc);

// Likewise in a frame that is turned about x and y by `tilt`, and then by the heading of `desc`.
vn_entity vni_spawn_tilted(vn_world *world, const vni_prefab *prefab, const vn_spawn_desc *desc,
                           vn_vec3 tilt);

// Draws one of a prefab's random numbers or vectors, into its place in `value`.
void vni_draw_random(vn_world *world, const vni_random_range *range, void *value);

// Spawns a prefab as a part of `parent`, on the mount that the prefab gives.
vn_entity vni_spawn_part(vn_world *world, const vni_prefab *prefab, vn_entity parent);

// Kills a living entity, with its death event. `killer` may have a NULL table. Its parts
// die and its `on_death` spawns in the deaths phase, or at once if the caller then runs
// vni_finish_deaths.
void vni_kill(vn_world *world, vni_ref ref, vn_death_cause cause, vni_ref killer);
void vni_finish_deaths(vn_world *world);

// Frees the slots of the finished_deaths. Between ticks, where nothing reads dead_slots,
// vni_finish_deaths does it.
void vni_free_dead_slots(vn_world *world);

// Kills in the order of age whatever the order of the calls, for a pass that runs in storage order.
void vni_defer_death(vn_world *world, vni_ref ref, vn_death_cause cause);
void vni_kill_pending(vn_world *world);

#endif
