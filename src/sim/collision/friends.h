// Friend or foe, for hits and for the queries that look for enemies.
#ifndef VNI_FRIENDS_H
#define VNI_FRIENDS_H

#include "sim/world.h"

// Whom an entity spares: its team, its own hierarchy and the hierarchy that fired it.
typedef struct vni_friends {
    vn_name team;                // or 0
    uint32_t root, shooter_root; // slots, or VNI_MISSING
} vni_friends;

static inline uint32_t vni_root_slot(vni_ref ref) {
    uint32_t link = vni_lane(ref, VNI_ROOT_LINK).u;
    return link ? link - 1 : vni_ref_slot(ref);
}

static inline vn_entity vni_shooter_of(const vn_world *world, vni_ref ref) {
    return vni_lane_entity(vni_root_of(world, ref), VNI_SHOOTER);
}

static inline vni_friends vni_friends_of(const vn_world *world, vni_ref ref) {
    vni_ref shooter = vni_living(&world->store, vni_shooter_of(world, ref));
    return (vni_friends){vni_lane(ref, VNI_TEAM).u, vni_root_slot(ref),
                         shooter.table ? vni_root_slot(shooter) : VNI_MISSING};
}

static inline bool vni_is_teammate(const vni_friends *friends, vn_name team) {
    return friends->team && friends->team == team;
}

static inline bool vni_is_friendly_root(const vni_friends *friends, uint32_t root) {
    return root == friends->root || root == friends->shooter_root;
}

static inline bool vni_is_friend(const vni_friends *friends, vni_ref ref) {
    return vni_is_friendly_root(friends, vni_root_slot(ref)) ||
           vni_is_teammate(friends, vni_lane(ref, VNI_TEAM).u);
}

static inline bool vni_is_enemy(const vni_friends *friends, vni_ref ref) {
    return vni_lane(ref, VNI_DEFENSE).f >= 0 && !vni_is_friend(friends, ref);
}

// Reads the shared lanes, because a table's key does not fit rows that wait to change tables.
static inline bool vni_may_hold_enemies(const vni_friends *friends, const vni_table *table) {
    const vni_cell *shared = table->shared.lanes;
    if (vni_lane_shared(table, VNI_DEFENSE) && shared[VNI_DEFENSE].f < 0) return false;
    return !(vni_lane_shared(table, VNI_TEAM) && vni_is_teammate(friends, shared[VNI_TEAM].u));
}

#endif
