// The kernels of `chase`: the nearest of a few targets, and the velocity that leads there.
#ifndef VNI_CHASE_LOOPS_H
#define VNI_CHASE_LOOPS_H

#include "base/exact.h"
#include "ecs/table.h"
#include "sim/chase/lattice.h"
#include "sim/kernels/chase_kernels.h"

// A chaser that is this near to where it wants to be has arrived.
#define VNI_CHASE_ARRIVED 1e-4f

static inline void unpack_each(vni_chasers *restrict c, const vn_chase *restrict components,
                               int stride) {
    int count = c->count;
    for (int i = 0; i < count; i++) {
        const vn_chase *own = &components[i * stride];
        c->speed[i] = own->speed + 0.0f;
        c->agility[i] = own->agility;
        c->range[i] = own->range;
        c->keep[i] = vni_max(own->distance, 0);
        c->faces[i] = own->face;
    }
}

static void unpack_chasers(vni_chasers *restrict c, const vn_chase *restrict components,
                           bool alike) {
    if (alike) {
        const vn_chase first = *components;
        unpack_each(c, &first, 0);
    } else {
        unpack_each(c, components, 1);
    }
    int count = c->count;
    uint32_t eases = 0;
    uint32_t faces = 0;
    for (int i = 0; i < count; i++) {
        c->way[0][i] = c->way[1][i] = c->way[2][i] = c->receding[i] = 0;
        c->distance_squared[i] = INFINITY;
        eases |= c->agility[i] > 0;
        faces |= c->faces[i];
    }
    c->any_eases = eases;
    c->any_faces = faces;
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

static void clear_routes(vni_routes *r, float cell_width, float cell_height, int count) {
    r->cell[0] = cell_width;
    r->cell[1] = cell_height;
    for (int i = 0; i < count; i++) {
        r->state[i] = 0;
        r->offset[0][i] = r->offset[1][i] = r->beyond[i] = 0;
        r->bend[0][i] = r->bend[1][i] = r->block[0][i] = r->block[1][i] = 0;
    }
}

static void place_chasers(vni_routes *restrict r, const vni_lattice *lattice,
                          const float *restrict x, const float *restrict y, int first, int end) {
    const vni_lattice_axis across = lattice->axes[0];
    const vni_lattice_axis up = lattice->axes[1];
    float last_column = (float)(across.count - 1);
    float last_row = (float)(up.count - 1);
    for (int i = first; i < end; i++) {
        float place_x = vni_place_on(&across, x[i]);
        float place_y = vni_place_on(&up, y[i]);
        float column = vni_min(place_x + 0.5f, last_column);
        float row = vni_min(place_y + 0.5f, last_row);
        int32_t at_x = (int32_t)vni_select(column > 0, column, 0);
        int32_t at_y = (int32_t)vni_select(row > 0, row, 0);
        r->offset[0][i] = place_x - (float)at_x;
        r->offset[1][i] = place_y - (float)at_y;
        r->mark[i] = (uint32_t)at_y * (uint32_t)(across.count + 1) + (uint32_t)at_x;
    }
}

static void judge_routes(vni_routes *restrict r, const vni_chasers *restrict c) {
    int count = c->count;
    float width = r->cell[0];
    float height = r->cell[1];
    float coarseness = 1.5f * vni_max(width, height);
    for (int i = 0; i < count; i++) {
        float x = ((float)r->bend[0][i] - r->offset[0][i]) * width;
        float y = ((float)r->bend[1][i] - r->offset[1][i]) * height;
        float straight_x = c->way[0][i];
        float straight_y = c->way[1][i];
        float straight = sqrtf(straight_x * straight_x + straight_y * straight_y);
        r->leg[i] = sqrtf(x * x + y * y);
        r->length[i] = vni_max(r->leg[i] + r->beyond[i], straight);

        // It sees a target that is in the block of a goal that it sees, and any from a goal's node.
        uint32_t outside = (fabsf(r->offset[0][i]) > 1) | (fabsf(r->offset[1][i]) > 1);
        uint32_t sees_goal = (r->beyond[i] == 0) & !outside;
        uint32_t holds = (fabsf(straight_x - x) <= (float)r->block[0][i] * width * 0.501f) &
                         (fabsf(straight_y - y) <= (float)r->block[1][i] * height * 0.501f);
        uint32_t in_sight = sees_goal & (holds | ((r->bend[0][i] | r->bend[1][i]) == 0));

        uint32_t in_line = fabsf(straight_x * y - straight_y * x) < coarseness * straight;
        uint32_t as_short = r->length[i] < straight + coarseness;
        uint32_t in_doubt = (1 - in_sight) & (outside | (as_short & (in_line | sees_goal)));
        uint32_t flags = outside * VNI_OUTSIDE | (uint32_t)(c->speed[i] < 0) * VNI_FLEES |
                         in_sight * VNI_IN_SIGHT | in_doubt * VNI_SIGHT_IN_DOUBT;
        r->state[i] |= flags & -(r->state[i] & VNI_ROUTED);
    }
}

static void take_routes(const vni_routes *restrict r, vni_chasers *restrict c, float dt) {
    int count = c->count;
    float width = r->cell[0];
    float height = r->cell[1];
    float rate = 1 / dt;
    for (int i = 0; i < count; i++) {
        uint32_t turns = (r->state[i] & (VNI_ROUTED | VNI_IN_SIGHT)) == VNI_ROUTED;
        uint32_t seeks = turns & ((r->state[i] & VNI_FLEES) == 0);
        float x = ((float)r->bend[0][i] - r->offset[0][i]) * width;
        float y = ((float)r->bend[1][i] - r->offset[1][i]) * height;
        float z = c->way[2][i];
        float length = r->length[i];
        c->way[0][i] = vni_select(turns, x, c->way[0][i]);
        c->way[1][i] = vni_select(turns, y, c->way[1][i]);
        c->way[2][i] = vni_select(turns, z * r->leg[i] / (length + 1e-6f), z);
        c->distance_squared[i] = vni_select(turns, length * length + z * z, c->distance_squared[i]);
        c->receding[i] = vni_select(turns, 0, c->receding[i]);
        // It keeps no distance from what a wall hides, and does not run past a bend.
        c->keep[i] = vni_select(seeks & (r->beyond[i] > 0), 0, c->keep[i]);
        c->speed[i] = vni_select(seeks, vni_min(c->speed[i], r->leg[i] * rate), c->speed[i]);
    }
}

// The greatest speed from which steps of `dt` can stop within `room`, with a tenth to spare.
static inline float stopping_speed(float room, float agility, float dt) {
    float braking = 0.9f * agility;
    float half_step = braking * dt / 2;
    return 2 * braking * room / (sqrtf(2 * braking * room + half_step * half_step) + half_step);
}

__attribute__((always_inline)) static inline void
steer_each(vni_chasers *restrict c, float *restrict vx, float *restrict vy, float *restrict vz,
           const uint32_t *restrict slot, float dt, bool any_eases) {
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
        float agility = any_eases ? c->agility[i] : 0;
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

// The compiler leaves all that agility needs out of the second.
static void steer_chasers(vni_chasers *restrict c, float *restrict vx, float *restrict vy,
                          float *restrict vz, const uint32_t *restrict slot, float dt) {
    if (c->any_eases) {
        steer_each(c, vx, vy, vz, slot, dt, true);
    } else {
        steer_each(c, vx, vy, vz, slot, dt, false);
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

static void face_chasers(const vni_chasers *restrict c, float *restrict heading) {
    int count = c->count;
    for (int i = 0; i < count; i++) {
        float x = c->facing[0][i];
        float y = c->facing[1][i];
        uint32_t turns = c->faces[i] & (fabsf(x) + fabsf(y) > 0);
        heading[i] = vni_select(turns, vni_heading_of(x, y), heading[i]);
    }
}

#define VNI_CHASE_KERNELS                                                                          \
    {                                                                                              \
        unpack_chasers, offer_target, clear_routes, place_chasers, judge_routes, take_routes,      \
            steer_chasers, outrun_friction, face_chasers                                           \
    }

#endif
