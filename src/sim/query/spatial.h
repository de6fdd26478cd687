// The searches behind vernier/sense.h, for the simulation's own use too.
#ifndef VNI_SPATIAL_H
#define VNI_SPATIAL_H

#include "sim/motion/seam.h"
#include "sim/world.h"

#include <vernier/sense.h>

// Whose side an entity is on. Roots are slots, or VNI_MISSING.
typedef struct vni_allegiance {
    vn_name team;
    uint32_t root, shooter;
} vni_allegiance;

vni_allegiance vni_allegiance_of(const vn_world *world, vni_ref ref);

static inline uint32_t vni_root_slot(vni_ref ref) {
    uint32_t link = vni_lane(ref, VNI_ROOT_LINK).u;
    return link ? link - 1 : vni_ref_slot(ref);
}

static inline bool vni_is_enemy(const vni_allegiance *side, vni_ref ref) {
    uint32_t root = vni_root_slot(ref);
    return vni_lane(ref, VNI_DEFENSE).f >= 0 && root != side->root && root != side->shooter &&
           (!side->team || vni_lane(ref, VNI_TEAM).u != side->team);
}

// Goes by lanes, which unlike a table's key are right before entities have settled.
static inline bool vni_may_hold_enemies(const vni_table *table, vn_name team) {
    const vni_cell *shared = table->shared.lanes;
    if (vni_lane_shared(table, VNI_DEFENSE) && shared[VNI_DEFENSE].f < 0) return false;
    return !(team && vni_lane_shared(table, VNI_TEAM) && shared[VNI_TEAM].u == team);
}

// The nearest so far, and of equals the oldest.
typedef struct vni_nearest {
    float distance_squared;
    uint64_t serial;
    uint32_t slot; // or VNI_MISSING
} vni_nearest;

static inline vni_nearest vni_nothing_within(float range) {
    return (vni_nearest){range > 0 ? range * range : INFINITY, 0, VNI_MISSING};
}

static inline bool vni_nearer(float distance_squared, uint64_t serial, const vni_nearest *than) {
    return distance_squared < than->distance_squared ||
           (distance_squared == than->distance_squared && serial < than->serial);
}

// The answer of vn_nearest for `enemy_of`, but from an index once enough have asked. Only for
// VNI_PHASE_ACT, in which nothing spawns, moves or dies.
vn_entity vni_nearest_enemy(vn_world *world, vni_ref seeker, float range);

#endif
