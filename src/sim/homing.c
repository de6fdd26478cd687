#include "sim/homing.h"

#include "sim/sense.h"

#include <vernier/weapon.h>

static vni_ref target_of(vn_world *world, const vni_period *period, vni_ref ref,
                         vn_homing *homing) {
    vni_ref target = vni_living(&world->store, homing->target);
    if (target.table) {
        vni_side side = vni_side_of(world, ref);
        float distance_squared = vni_distance_squared(period, vni_lanes3(ref, VNI_POSITION),
                                                      vni_lanes3(target, VNI_POSITION));
        bool in_range = distance_squared < vni_nothing_within(homing->range).distance_squared;
        if (in_range && vni_is_enemy(&side, target)) return target;
    }
    homing->target = vni_nearest_enemy(world, ref, homing->range);
    return vni_living(&world->store, homing->target);
}

// Its course is that of its velocity, or its heading while it stands still. It faces that course.
static void steer(vn_world *world, vni_ref ref, vn_vec3 offset, float most) {
    if (offset.x == 0 && offset.y == 0) return;
    vn_vec3 velocity = vni_lanes3(ref, VNI_VELOCITY);
    float speed = vn_length(vn_xy(velocity.x, velocity.y));
    float course = speed > 0 ? vn_heading_of(velocity) : vni_lane(ref, VNI_ROTATION + 2).f;
    float turn = vn_clamp(vn_turn(course, vn_heading_of(offset)), -most, most);
    float heading = vni_wrap_degrees(course + turn);
    velocity = vn_times(vn_direction(heading), speed);
    if (isfinite(speed)) vni_write(world, ref, VNI_VELOCITY, &velocity, 2);
    vni_write(world, ref, VNI_ROTATION + 2, &heading, 1);
}

void vni_steer_homing(vn_world *world) {
    int id = vni_store_component_id(&world->store, VN_TYPE(vn_homing));
    vni_period period = vni_period_of(&world->globals->bounds);
    for (uint32_t t = 0; t < world->store.tables.count; t++) {
        vni_table *table = world->store.tables.items[t];
        if (!vni_table_has(table, id)) continue;
        for (vni_ref ref = {table, 0}; ref.row < table->count; ref.row++) {
            if (!vni_row_lives(table, ref.row) || vni_lane(ref, VNI_ROOT_LINK).u) continue;
            vn_homing *homing = vni_component(ref, id);
            if (vni_age_of(world, ref) < homing->delay) continue;
            vni_ref target = target_of(world, &period, ref, homing);
            if (!target.table) continue;
            vn_vec3 offset = vni_shortest(&period, vni_lanes3(ref, VNI_POSITION),
                                          vni_lanes3(target, VNI_POSITION));
            steer(world, ref, offset, vni_max(homing->turn, 0) * world->dt);
        }
    }
}
