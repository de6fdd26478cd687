#include "sim/chase/steer.h"

#include "sim/chase/route.h"
#include "sim/kernels/kernels.h"

static void ask_index(const vn_world *world, vni_ref start, const vni_quarry *quarry,
                      vni_chasers *chasers) {
    vni_seam seam = vni_seam_of(&world->globals->bounds);
    for (int i = 0; i < chasers->count; i++) {
        vni_ref ref = {start.table, start.row + (uint32_t)i};
        if (!vni_row_lives(ref.table, ref.row)) continue;
        vn_entity nearest = vni_nearest_among(world, &quarry->enemies, ref, chasers->range[i]);
        vni_ref target = vni_living(&world->store, nearest);
        if (!target.table) continue;
        vn_vec3 way =
            vni_shortest(&seam, vni_lanes3(ref, VNI_POSITION), vni_lanes3(target, VNI_POSITION));
        chasers->way[0][i] = way.x;
        chasers->way[1][i] = way.y;
        chasers->way[2][i] = way.z;
        chasers->distance_squared[i] = vn_dot(way, way);
        // The velocity of one that chases too may be in the making.
        if (vni_table_has(target.table, VNI_CHASE)) continue;
        chasers->receding[i] = vn_dot(way, vni_lanes3(target, VNI_VELOCITY));
    }
}

static void offer_targets(const vn_world *world, vni_ref start, const vni_quarry *quarry,
                          vni_chasers *chasers) {
    vni_seam seam = vni_seam_of(&world->globals->bounds);
    vni_chaser_places places = {.root = vni_lane_from(start, VNI_SLOT)};
    for (int axis = 0; axis < 3; axis++) {
        places.position[axis] = vni_lane_from(start, VNI_POSITION + axis);
        places.seam_size[axis] = seam.size[axis];
        places.seam_inverse[axis] = seam.inverse[axis];
    }
    uint32_t shooters[VNI_MAX_CHASERS];
    bool spares = vni_spares_shooters(quarry, start.table);
    for (int i = 0; spares && i < chasers->count; i++) {
        shooters[i] =
            vni_friends_of(world, (vni_ref){start.table, start.row + (uint32_t)i}).shooter_root;
    }
    places.shooter = spares ? shooters : places.root;
    for (uint32_t i = 0; i < quarry->count; i++) {
        world->kernels->chase.offer(chasers, &places, &quarry->targets[i]);
    }
}

bool vni_steer(vn_world *world, const vni_chase_run *run, const vni_quarry *quarry,
               vni_chase_fields *fields, bool may_grow) {
    const vni_chase_kernels *kernels = &world->kernels->chase;
    vni_ref start = run->start;
    vni_chasers chasers;
    chasers.count = (int)run->count;
    kernels->unpack(&chasers, vni_component(start, VNI_CHASE), run->alike);
    (quarry->indexed ? ask_index : offer_targets)(world, start, quarry, &chasers);
    if (fields && !vni_route(world, fields, quarry, start, &chasers, may_grow)) return false;

    float level[VNI_MAX_CHASERS];
    float *x = vni_lane_from(start, VNI_VELOCITY);
    float *y = vni_lane_from(start, VNI_VELOCITY + 1);
    float *z = vni_lane_shared(start.table, VNI_VELOCITY + 2)
                   ? memset(level, 0, run->count * sizeof *level)
                   : vni_lane_from(start, VNI_VELOCITY + 2);
    kernels->steer(&chasers, x, y, z, vni_lane_from(start, VNI_SLOT), world->dt);
    if (!vni_lanes_zero(start.table, VNI_FRICTION, 1)) {
        kernels->outrun_friction(&chasers, x, y, z, vni_lane_from(start, VNI_FRICTION), world->dt);
    }
    if (chasers.any_faces) {
        VNI_ASSERT(!vni_lane_shared(start.table, VNI_ROTATION + 2));
        kernels->face(&chasers, vni_lane_from(start, VNI_ROTATION + 2));
    }
    return true;
}
