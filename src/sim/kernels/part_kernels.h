// The kernels of thrusters and hierarchies.
#ifndef VNI_PART_KERNELS_H
#define VNI_PART_KERNELS_H

#include "base/exact.h"
#include "ecs/table.h"
#include "sim/kernels/bodies.h"

struct vn_thruster;

// Thrusters add up in fixed point, so that their order cannot matter.
#define VNI_THRUST_UNIT 16777216.0f

typedef struct vni_thrust {
    float force_x, force_y, torque;
} vni_thrust;

static inline vni_thrust vni_thrust_of(float force, float torque, float level, vni_sincos turn) {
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

typedef struct vni_frame_2d {
    float x, y, sin, cos;
} vni_frame_2d;

// Arrays by rank.
typedef struct vni_parent_poses {
    vni_frame_2d *frames;
    float *heading; // negative for a parent that is tilted or has wrapped
    float *z;
    float *wrap[3]; // the part of its last move that was a wrap
} vni_parent_poses;

// One page of planar parts.
typedef struct vni_part_page {
    const uint32_t *slots, *parents;
    const float *mount_x, *mount_y, *mount_heading;
    float mount_z, z;
    bool all_level; // whether every parent is known to lie at the height that these need
    float *x, *y, *heading, *step_x, *step_y;
    int count;
} vni_part_page;

typedef struct vni_part_kernels {
    void (*make_frames)(vni_frame_2d *frames, const float *x, const float *y, const float *heading,
                        int count);
    // What each thruster gives at its last level, and which need the slow path. Returns the union
    // of their flags.
    uint32_t (*thrust)(vni_thrusts *out, const struct vn_thruster *thrusters, const float *heading,
                       const uint32_t *slots, int count);
    // Turns each body's position before its motion into how far it wrapped on that axis, and makes
    // the heading of those that did negative.
    void (*find_wraps)(float *before, const vni_bodies *bodies, int axis, float *heading);
    // Places parts on their parents. Flags those that need the slow path, and says whether there
    // are any.
    bool (*follow)(uint32_t *slow, const vni_part_page *parts, const uint32_t *ranks,
                   const vni_parent_poses *poses);
} vni_part_kernels;

#endif
