// A parent cache is what parts need to know of the entity above them, packed and found by slot.
// It lasts for one phase, and only those of parents and of roots with thrusters are written.
#ifndef VNI_PARENT_CACHE_H
#define VNI_PARENT_CACHE_H

#include "base/exact.h"
#include "sim/world.h"

typedef struct vni_planar_pose {
    float x, y, z;
    float heading; // negative for a parent that is tilted or has wrapped
} vni_planar_pose;

typedef struct vni_parent_cache {
    union {
        // While thrusters act. The sums are in fixed point, so that their order cannot matter.
        struct {
            uint64_t force_x, force_y, torque;
            int32_t player;
        };
        // While parts follow.
        struct {
            vni_planar_pose pose;
            vn_vec3 wrap; // the part of its last move that was a wrap, if the heading is negative
        };
    };
} vni_parent_cache;

#define VNI_THRUST_UNIT 16777216.0f

typedef struct vni_thrust {
    float force_x, force_y, torque;
} vni_thrust;

// It has no branch, so that the kernel can inline it.
static inline vni_thrust vni_thrust_of(float force, float torque, float level, float heading) {
    vni_sincos turn = vni_sincos_of(heading);
    force *= level;
    return (vni_thrust){-turn.sin * force, turn.cos * force, torque * level};
}

// What one page of thrusters gives at its throttles, in units of the sums.
typedef struct vni_thrusts {
    float force_x[VNI_PAGE_ROWS], force_y[VNI_PAGE_ROWS], torque[VNI_PAGE_ROWS];
    uint32_t slow_flags[VNI_PAGE_ROWS];
} vni_thrusts;

// Why a thruster needs the slow path: a player may hold its action; or it is dead, has a lever, has
// a number out of range, or is about to change its level.
enum { VNI_SLOW_ACTION = 1, VNI_SLOW_STATE = 2 };

// One page of planar parts.
typedef struct vni_part_page {
    const uint32_t *slots, *parents;
    const float *mount_x, *mount_y, *mount_heading;
    float mount_z, z;
    float *x, *y, *heading, *step_x, *step_y;
    int count;
} vni_part_page;

struct vni_parts {
    VNI_ARRAY(vni_parent_cache) caches;
    VNI_ARRAY(float) root_positions; // before motion
};

// False if memory ran out, now or when an entity should have moved to the table that fits it.
static inline bool vni_reserve_parent_caches(vn_world *world) {
    return world->pending_moves.count == 0 &&
           vni_check_alloc(world, VNI_RESERVE(vni_allocator_of(world), &world->parts->caches,
                                              world->store.slots.count));
}

#endif
