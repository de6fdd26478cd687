// The searches behind vernier/sense.h, for the simulation's own use too.
#ifndef VNI_SPATIAL_H
#define VNI_SPATIAL_H

#include "sim/collision/friends.h"
#include "sim/motion/seam.h"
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

// The answer of vn_nearest for `enemy_of`, but from an index once it has been asked often enough.
// Only for VNI_PHASE_ACT, in which nothing spawns, moves or dies.
vn_entity vni_nearest_enemy(vn_world *world, vni_ref seeker, float range);

#endif
