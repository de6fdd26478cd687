// The kernels of parts: thrust, and following their parents where all is planar, as in a 2D game.
#ifndef VNI_PART_LOOPS_H
#define VNI_PART_LOOPS_H

#include "base/exact.h"
#include "sim/kernels/kernels.h"
#include "sim/parts/parent_cache.h"

#include <vernier/part.h>

_Static_assert(offsetof(vn_thruster, force) == 0 && offsetof(vn_thruster, torque) == 4 &&
                   offsetof(vn_thruster, action) == 8 && offsetof(vn_thruster, throttle) == 12 &&
                   offsetof(vn_thruster, level) == 16 && offsetof(vn_thruster, lever) == 20,
               "the thrust kernel reads a thruster as three pairs of members");

// gcc vectorises over structs of three members and not of six, so it reads them two at a time.
static void thrust(vni_thrusts *restrict out, const vn_thruster *thrusters, const float *heading,
                   const uint32_t *slots, int count) {
    const unsigned char *bytes = (const unsigned char *)thrusters;
    for (size_t i = 0; i < (size_t)count; i++) {
        uint64_t strength;
        uint64_t control;
        uint64_t state;
        memcpy(&strength, bytes + sizeof *thrusters * i, 8);
        memcpy(&control, bytes + sizeof *thrusters * i + 8, 8);
        memcpy(&state, bytes + sizeof *thrusters * i + 16, 8);
        float force = vni_float_of((uint32_t)strength);
        float torque = vni_float_of((uint32_t)(strength >> 32));
        uint32_t throttle = (uint32_t)(control >> 32);
        uint32_t steady = (slots[i] < VNI_HOLE) & (throttle == (uint32_t)state) &
                          (throttle <= vni_bits_of(1)) & (((uint32_t)(state >> 32) & 255) == 0) &
                          (fabsf(force) <= VNI_HUGE) & (fabsf(torque) <= VNI_HUGE);
        vni_thrust one = vni_thrust_of(force, torque, vni_float_of(throttle), heading[i]);
        out->force_x[i] = one.force_x * VNI_THRUST_UNIT;
        out->force_y[i] = one.force_y * VNI_THRUST_UNIT;
        out->torque[i] = one.torque * VNI_THRUST_UNIT;
        out->slow_flags[i] = (steady ^ 1) * VNI_SLOW_STATE | ((uint32_t)control != 0);
    }
}

static void find_wraps(float *restrict before, const vni_bodies *bodies, int axis,
                       uint8_t *restrict flags) {
    const float *position = bodies->position[axis];
    const float *velocity = bodies->velocity[axis];
    const float *steps = bodies->step[axis];
    const float dt = bodies->dt;
    for (int i = 0, count = bodies->count; i < count; i++) {
        float step = velocity[i] * dt + steps[i];
        float wrap = position[i] - before[i] - step;
        // Rounding leaves a trace in every move, which is no wrap.
        bool wrapped = fabsf(wrap) > (fabsf(position[i]) + fabsf(step)) * 1e-6f;
        before[i] = wrapped ? wrap : 0;
        flags[i] |= wrapped;
    }
}

// The sine and cosine are worked out again for each part: in vectors that costs less than fetching
// them would. Rows that it cannot place it leaves as they are.
__attribute__((noinline)) static bool place_planar(float *restrict x, float *restrict y,
                                                   float *restrict heading, float *restrict step_x,
                                                   float *restrict step_y, uint8_t *restrict slow,
                                                   const vni_planar_pose *poses, vni_part_page p) {
    uint32_t any_slow = 0;
    for (int i = 0; i < p.count; i++) {
        const vni_planar_pose *parent = &poses[i];
        vni_sincos turn = vni_sincos_of(parent->heading);
        float new_x = parent->x + (p.mount_x[i] * turn.cos - p.mount_y[i] * turn.sin);
        float new_y = parent->y + (p.mount_x[i] * turn.sin + p.mount_y[i] * turn.cos);
        float turned = parent->heading + p.mount_heading[i];
        turned -= turned >= 360 ? 360.0f : 0.0f;
        uint32_t placed =
            (p.slots[i] < VNI_HOLE) & (parent->heading >= 0) & (parent->z + p.mount_z == p.z);
        float old_x = x[i];
        float old_y = y[i];
        x[i] = vni_select(placed, new_x, old_x);
        y[i] = vni_select(placed, new_y, old_y);
        step_x[i] = x[i] - old_x;
        step_y[i] = y[i] - old_y;
        heading[i] = vni_select(placed, turned, heading[i]);
        slow[i] = (uint8_t)(placed ^ 1);
        any_slow |= placed ^ 1;
    }
    return any_slow;
}

static bool follow(uint8_t *slow, const vni_part_page *parts, const vni_parent_cache *caches) {
    vni_planar_pose poses[VNI_PAGE_ROWS];
    const uint32_t *parents = parts->parents;
#pragma GCC unroll 4
    for (int i = 0, count = parts->count; i < count; i++) {
        memcpy(&poses[i], &caches[parents[i]].pose, sizeof *poses);
    }
    return place_planar(parts->x, parts->y, parts->heading, parts->step_x, parts->step_y, slow,
                        poses, *parts);
}

#define VNI_PART_KERNELS                                                                           \
    { thrust, find_wraps, follow }

#endif
