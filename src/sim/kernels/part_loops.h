// The kernels with which parts follow their parents, for the level parts of a 2D game.
#ifndef VNI_PART_LOOPS_H
#define VNI_PART_LOOPS_H

#include "base/exact.h"
#include "sim/kernels/kernels.h"
#include "sim/rig.h"

static void find_jumps(float *restrict before, const vni_bodies *bodies, int axis,
                       uint8_t *restrict flags) {
    const float *position = bodies->position[axis];
    const float *velocity = bodies->velocity[axis];
    const float *steps = bodies->step[axis];
    const float dt = bodies->dt;
    for (int i = 0, count = bodies->count; i < count; i++) {
        float step = velocity[i] * dt + steps[i];
        float jump = position[i] - before[i] - step;
        // Rounding leaves a trace in every move, which is no jump.
        bool jumped = fabsf(jump) > (fabsf(position[i]) + fabsf(step)) * 1e-6f;
        before[i] = jumped ? jump : 0;
        flags[i] |= jumped;
    }
}

// The sine and cosine are worked out again for each part: in vectors that costs less than fetching
// them would. Rows that it cannot place it leaves as they are.
__attribute__((noinline)) static bool place_level(float *restrict x, float *restrict y,
                                                  float *restrict heading, float *restrict step_x,
                                                  float *restrict step_y, uint8_t *restrict left,
                                                  const vni_stand *stands, vni_parts p) {
    uint32_t any_left = 0;
    for (int i = 0; i < p.count; i++) {
        const vni_stand *parent = &stands[i];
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
        left[i] = (uint8_t)(placed ^ 1);
        any_left |= placed ^ 1;
    }
    return any_left;
}

static bool follow(uint8_t *left, const vni_parts *parts, const vni_rig *rigs) {
    vni_stand stands[VNI_PAGE_ROWS];
    const uint32_t *parents = parts->parents;
#pragma GCC unroll 4
    for (int i = 0, count = parts->count; i < count; i++) {
        memcpy(&stands[i], &rigs[parents[i]].stand, sizeof *stands);
    }
    return place_level(parts->x, parts->y, parts->heading, parts->step_x, parts->step_y, left,
                       stands, *parts);
}

#endif
