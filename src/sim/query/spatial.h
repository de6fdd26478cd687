// The search for the nearest enemy, for the simulation's own use.
#ifndef VNI_SPATIAL_H
#define VNI_SPATIAL_H

#include "sim/collision/friends.h"
#include "sim/motion/seam.h"
#include "sim/query/tree.h"
#include "sim/world.h"

#include <vernier/sense.h>

// The answer of vn_nearest for `enemy_of`. Only for VNI_PHASE_ACT, and the calling thread.
vn_entity vni_nearest_enemy(vn_world *world, vni_ref seeker, float range);

// The same in two steps, of which the second only reads, and so may run on any thread.
typedef struct vni_enemies {
    vn_name team;
    const vni_tree *tree; // or NULL
} vni_enemies;

vni_enemies vni_enemies_of(vn_world *world, vn_name team, uint32_t searches);
vn_entity vni_nearest_among(const vn_world *world, const vni_enemies *enemies, vni_ref seeker,
                            float range);

#endif
