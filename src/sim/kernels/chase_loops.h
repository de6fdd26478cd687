// The kernels of `chase`: the nearest of a few targets, and the velocity that leads there.
#ifndef VNI_CHASE_LOOPS_H
#define VNI_CHASE_LOOPS_H

#include "base/exact.h"
#include "ecs/table.h"
#include "sim/kernels/chase_kernels.h"

// A chaser that is this near to where it wants to be has arrived.
#define VNI_CHASE_ARRIVED 1e-4f

static bool unpack_chasers(vni_chasers *restrict c, const vn_chase *restrict components) {
    int count = c->count;
    unsigned faces = 0;
    for (int i = 0; i < count; i++) {
        c->speed[i] = components[i].speed + 0.0f;
        c->agility[i] = components[i].agility;
        c->range[i] = components[i].range;
        c->keep[i] = components[i].distance;
        faces |= components[i].face;
    }
    for (int i = 0; i < count; i++) {
        c->way[0][i] = c->way[1][i] = c->way[2][i] = c->receding[i] = 0;
        c->distance_squared[i] = INFINITY;
    }
    return faces;
}

static void offer_target(vni_chasers *restrict c, const vni_chaser_places *places,
                         const vni_chase_target *target) {
    const vni_chaser_places p = *places;
    const vni_chase_target t = *target;
    int count = c->count;
    for (int i = 0; i < count; i++) {
        float x = t.position.x - p.position[0][i];
        float y = t.position.y - p.position[1][i];
        float z = t.position.z - p.position[2][i];
        x -= p.seam_size[0] * vni_rounded(x * p.seam_inverse[0]);
        y -= p.seam_size[1] * vni_rounded(y * p.seam_inverse[1]);
        z -= p.seam_size[2] * vni_rounded(z * p.seam_inverse[2]);
        float squared = x * x + y * y + z * z;
        float receding = x * t.velocity.x + y * t.velocity.y + z * t.velocity.z;
        uint32_t nearer =
            (squared < c->distance_squared[i]) & (p.root[i] != t.root) & (p.shooter[i] != t.root);
        c->way[0][i] = vni_select(nearer, x, c->way[0][i]);
        c->way[1][i] = vni_select(nearer, y, c->way[1][i]);
        c->way[2][i] = vni_select(nearer, z, c->way[2][i]);
        c->receding[i] = vni_select(nearer, receding, c->receding[i]);
        c->distance_squared[i] = vni_select(nearer, squared, c->distance_squared[i]);
    }
}

// The greatest speed from which steps of `dt` can stop within `room`, with a tenth to spare.
static inline float stopping_speed(float room, float agility, float dt) {
    float braking = 0.9f * agility;
    float half_step = braking * dt / 2;
    return 2 * braking * room / (sqrtf(2 * braking * room + half_step * half_step) + half_step);
}

static void steer_chasers(vni_chasers *restrict c, float *restrict vx, float *restrict vy,
                          float *restrict vz, const uint32_t *restrict slot, float dt) {
    int count = c->count;
    float rate = 1 / dt;
    for (int i = 0; i < count; i++) {
        // How far it has to go, and whether that is away from the target.
        uint32_t flees = vni_bits_of(c->speed[i]) >> 31;
        float keep = vni_select(c->keep[i] > 0, c->keep[i], vni_select(flees, VNI_HUGE * 8, 0));
        float gap = sqrtf(c->distance_squared[i]) - keep;
        uint32_t retreats = flees | (gap < 0);
        float room = vni_select(retreats, -gap, gap);
        room = vni_select(room > VNI_CHASE_ARRIVED, room, 0);

        // A retreat stays in the plane, and from the very spot of the target it goes up.
        float x = c->way[0][i];
        float y = c->way[1][i];
        float z = vni_select(retreats, 0, c->way[2][i]);
        float squared = x * x + y * y + z * z;
        uint32_t apart = squared > VNI_CHASE_ARRIVED * VNI_CHASE_ARRIVED;
        float scale = vni_select(apart, 1 / sqrtf(squared), 0);
        x *= scale;
        y = vni_select(apart, y * scale, -1);
        z *= scale;

        // It brakes in time, but only down to the speed at which the target moves the same way.
        float sign = vni_select(retreats, -1, 1);
        float top = fabsf(c->speed[i]);
        float agility = c->agility[i];
        float safe = stopping_speed(room, agility, dt) + vni_max(c->receding[i] * scale * sign, 0);
        float pace = vni_min(room * rate, top);
        pace = vni_select((agility > 0) & (safe < pace), safe, pace) * sign;

        float more_x = x * pace - vx[i];
        float more_y = y * pace - vy[i];
        float more_z = z * pace - vz[i];
        float share = agility * dt / sqrtf(more_x * more_x + more_y * more_y + more_z * more_z);
        uint32_t eases = (agility > 0) & (share < 1);
        float new_x = vni_select(eases, vx[i] + more_x * share, x * pace);
        float new_y = vni_select(eases, vy[i] + more_y * share, y * pace);
        float new_z = vni_select(eases, vz[i] + more_z * share, z * pace);

        float range = vni_select(c->range[i] > 0, c->range[i] * c->range[i], INFINITY);
        uint32_t steered = (c->distance_squared[i] < range) & (slot[i] < VNI_HOLE) &
                           (fabsf(new_x) + fabsf(new_y) + fabsf(new_z) < INFINITY);
        vx[i] = vni_select(steered, new_x, vx[i]);
        vy[i] = vni_select(steered, new_y, vy[i]);
        vz[i] = vni_select(steered, new_z, vz[i]);
        c->steered[i] = steered;

        // At full speed it faces its course. The slower it means to go, the more it faces its aim.
        float lean = vni_select(flees, -top, top) - pace + vni_select(flees, -1e-3f, 1e-3f);
        c->facing[0][i] = vni_select(steered & apart, new_x + x * lean, 0);
        c->facing[1][i] = vni_select(steered & apart, new_y + y * lean, 0);
    }
}

static void outrun_friction(const vni_chasers *restrict c, float *restrict vx, float *restrict vy,
                            float *restrict vz, const float *restrict friction, float dt) {
    int count = c->count;
    for (int i = 0; i < count; i++) {
        float speed = sqrtf(vx[i] * vx[i] + vy[i] * vy[i] + vz[i] * vz[i]);
        float factor = vni_select(c->steered[i] & (speed > 1e-9f), 1 + friction[i] * dt / speed, 1);
        vx[i] *= factor;
        vy[i] *= factor;
        vz[i] *= factor;
    }
}

#define VNI_CHASE_KERNELS                                                                          \
    { unpack_chasers, offer_target, steer_chasers, outrun_friction }

#endif
