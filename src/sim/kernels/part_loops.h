// The kernels of parts: thrust, and following their parents where all is planar, as in a 2D game.
#ifndef VNI_PART_LOOPS_H
#define VNI_PART_LOOPS_H

#include "base/exact.h"
#include "sim/kernels/kernels.h"

#include <vernier/part.h>

_Static_assert(offsetof(vn_thruster, force) == 0 && offsetof(vn_thruster, torque) == 4 &&
                   offsetof(vn_thruster, action) == 8 && offsetof(vn_thruster, throttle) == 12 &&
                   offsetof(vn_thruster, level) == 16 && offsetof(vn_thruster, lever) == 20,
               "the thrust kernel reads a thruster as three pairs of members");

// A loop of its own: within a longer one, the processor overlaps too few of these long chains.
__attribute__((noinline)) static void turns(float *restrict sin, float *restrict cos,
                                            const float *heading, int count) {
    for (int i = 0; i < count; i++) {
        vni_sincos turn = vni_sincos_of(heading[i]);
        sin[i] = turn.sin;
        cos[i] = turn.cos;
    }
}

static void make_frames(vni_frame_2d *restrict frames, const float *x, const float *y,
                        const float *heading, int count) {
    float sin[VNI_PAGE_ROWS];
    float cos[VNI_PAGE_ROWS];
    turns(sin, cos, heading, count);
    for (int i = 0; i < count; i++) frames[i] = (vni_frame_2d){x[i], y[i], sin[i], cos[i]};
}

// gcc vectorises over structs of three members and not of six, so it reads them two at a time.
static uint32_t thrust(vni_thrusts *restrict out, const vn_thruster *thrusters,
                       const float *heading, const uint32_t *slots, int count) {
    turns(out->force_x, out->force_y, heading, count);
    uint32_t flags = 0;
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
        vni_sincos turn = {out->force_x[i], out->force_y[i]};
        vni_thrust one = vni_thrust_of(force, torque, vni_float_of(throttle), turn);
        out->force_x[i] = one.force_x * VNI_THRUST_UNIT;
        out->force_y[i] = one.force_y * VNI_THRUST_UNIT;
        out->torque[i] = one.torque * VNI_THRUST_UNIT;
        out->slow_flags[i] = (steady ^ 1) * VNI_SLOW_STATE | ((uint32_t)control != 0);
        flags |= out->slow_flags[i];
    }
    return flags;
}

static void find_wraps(float *restrict before, const vni_bodies *bodies, int axis,
                       float *restrict heading) {
    const float *position = bodies->position[axis];
    const float *velocity = bodies->velocity[axis];
    const float *steps = bodies->step[axis];
    const float dt = bodies->dt;
    for (int i = 0, count = bodies->count; i < count; i++) {
        float step = velocity[i] * dt + steps[i];
        float wrap = position[i] - before[i] - step;
        // Rounding leaves a trace in every move, which is no wrap.
        uint32_t wrapped = fabsf(wrap) > (fabsf(position[i]) + fabsf(step)) * 1e-6f;
        before[i] = vni_select(wrapped, wrap, 0);
        heading[i] = vni_select(wrapped, -1, heading[i]);
    }
}

// The parents of one page of parts, row by row.
typedef struct gathered_poses {
    vni_frame_2d frames[VNI_PAGE_ROWS];
    float heading[VNI_PAGE_ROWS];
} gathered_poses;

// Rows that it cannot place it leaves as they are.
__attribute__((noinline)) static bool place_planar(float *restrict x, float *restrict y,
                                                   float *restrict heading, float *restrict step_x,
                                                   float *restrict step_y, uint32_t *restrict slow,
                                                   const gathered_poses *parent, vni_part_page p) {
    uint32_t any_slow = 0;
    for (int i = 0; i < p.count; i++) {
        const vni_frame_2d *frame = &parent->frames[i];
        float new_x = frame->x + (p.mount_x[i] * frame->cos - p.mount_y[i] * frame->sin);
        float new_y = frame->y + (p.mount_x[i] * frame->sin + p.mount_y[i] * frame->cos);
        float turned = parent->heading[i] + p.mount_heading[i];
        turned -= turned >= 360 ? 360.0f : 0.0f;
        uint32_t placed = (p.slots[i] < VNI_HOLE) & (parent->heading[i] >= 0);
        float old_x = x[i];
        float old_y = y[i];
        x[i] = vni_select(placed, new_x, old_x);
        y[i] = vni_select(placed, new_y, old_y);
        step_x[i] = x[i] - old_x;
        step_y[i] = y[i] - old_y;
        heading[i] = vni_select(placed, turned, heading[i]);
        slow[i] = placed ^ 1;
        any_slow |= placed ^ 1;
    }
    return any_slow;
}

static bool follow(uint32_t *slow, const vni_part_page *parts, const uint32_t *ranks,
                   const vni_parent_poses *poses) {
    gathered_poses parent;
    const vni_parent_poses from = *poses;
    const uint32_t *parents = parts->parents;
#pragma GCC unroll 4
    for (int i = 0, count = parts->count; i < count; i++) {
        uint32_t rank = ranks[parents[i]];
        memcpy(&parent.frames[i], &from.frames[rank], sizeof *from.frames);
        parent.heading[i] = from.heading[rank];
    }
    for (int i = 0; !parts->all_level && i < parts->count; i++) {
        if (from.z[ranks[parents[i]]] + parts->mount_z != parts->z) parent.heading[i] = -1;
    }
    return place_planar(parts->x, parts->y, parts->heading, parts->step_x, parts->step_y, slow,
                        &parent, *parts);
}

#define VNI_PART_KERNELS                                                                           \
    { make_frames, thrust, find_wraps, follow }

#endif
