// The search for the nearest enemy, for the simulation's own use.
#ifndef VNI_SPATIAL_H
#define VNI_SPATIAL_H

#include "sim/collision/friends.h"
#include "sim/motion/seam.h"
#include "sim/query/tree.h"
#include "sim/world.h"

#include <vernier/sense.h>

// The nearest so far, and of equals the oldest.
typedef struct vni_nearest {
    float distance_squared;
    uint64_t serial;
    uint32_t slot; // or VNI_MISSING
} vni_nearest;

static inline vni_nearest vni_nearest_none(float range) {
    return (vni_nearest){range > 0 ? range * range : INFINITY, 0, VNI_MISSING};
}

static inline bool vni_nearer(float distance_squared, uint64_t serial, const vni_nearest *than) {
    return distance_squared < than->distance_squared ||
           (distance_squared == than->distance_squared && serial < than->serial);
}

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
