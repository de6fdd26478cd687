#include "sim/entity/assign.h"

#include "base/exact.h"
#include "sim/parts/hierarchy.h"
#include "sim/world.h"

enum { MAX_DEATH_COUNT = 10000 };

bool vni_bounds_valid(const vn_box *bounds) {
    return vni_sane3(bounds->min) && vni_sane3(bounds->max) && bounds->min.x <= bounds->max.x &&
           bounds->min.y <= bounds->max.y && bounds->min.z <= bounds->max.z &&
           bounds->mode >= VN_BOUNDS_INHERIT && bounds->mode <= VN_BOUNDS_NONE;
}

static vn_vec3 vector_of(const vni_cell *cells) {
    return (vn_vec3){cells[0].f, cells[1].f, cells[2].f};
}

bool vni_lanes_valid(int lane, const vni_cell *cells) {
    if (lane < VNI_BOUNDS) return vni_sane3(vector_of(cells));
    switch (lane) {
    case VNI_BOUNDS:
        return vni_bounds_valid(&(vn_box){vector_of(cells), vector_of(cells + 3), cells[6].i});
    case VNI_SPEED: return vni_sane(cells->f);
    case VNI_MASS:
    case VNI_MAX_SPEED:
    case VNI_MAX_SPIN:
    case VNI_RADIUS:
    case VNI_ATTACK:
    case VNI_DEFENSE: return cells->f == VN_UNSET || (cells->f >= 0 && vni_sane(cells->f));
    case VNI_INERTIA:
    case VNI_FRICTION:
    case VNI_SPIN_FRICTION:
    case VNI_SCALE: return cells->f >= 0 && vni_sane(cells->f);
    case VNI_LIFETIME:
    case VNI_MAX_AGE: return cells->i >= VN_UNSET;
    case VNI_INVULNERABLE:
    case VNI_GRACE: return cells->i >= 0;
    case VNI_DEATH_SPAWN: return cells[1].i >= 0 && cells[1].i <= MAX_DEATH_COUNT;
    case VNI_PLAYER:
    case VNI_CREDIT: return cells->i >= 0 && cells->i <= VN_MAX_PLAYERS;
    default: return true;
    }
}

static bool write_with_consequences(vn_world *world, vni_ref ref, int lane, const vni_cell *cells,
                                    int count) {
    bool is_part = vni_lane(ref, VNI_ROOT_LINK).u != 0;
    vn_vec3 angles;
    switch (lane) {
    case VNI_POSITION:
        return vni_set_pose(world, ref,
                            (vni_pose){vector_of(cells), vni_lanes3(ref, VNI_ROTATION)});
    case VNI_ROTATION:
        angles = vni_wrap_angles(vector_of(cells));
        return vni_set_pose(world, ref, (vni_pose){vni_lanes3(ref, VNI_POSITION), angles});
    case VNI_VELOCITY: return is_part || vni_write(world, ref, lane, cells, count);
    case VNI_MOUNT_ROTATION:
    case VNI_MOUNT_POSITION:
    case VNI_PIVOT:
        angles = lane == VNI_MOUNT_ROTATION ? vni_wrap_angles(vector_of(cells)) : vector_of(cells);
        return vni_write(world, ref, lane, &angles, count) && vni_place_part(world, ref) &&
               vni_place_below(world, ref);
    case VNI_SPEED: return true; // it counts only at the spawn
    case VNI_MASS:
        if (is_part) vni_defer_table_move(world, vni_ref_slot(vni_root_of(world, ref)));
        break;
    case VNI_RADIUS:
    case VNI_ATTACK:
    case VNI_DEFENSE:
        if ((cells->f < 0) != (vni_lane(ref, lane).f < 0))
            vni_defer_table_move(world, vni_ref_slot(ref));
        break;
    default: break;
    }
    if (!vni_write(world, ref, lane, cells, count)) return false;
    if (lane == VNI_OWN_TEAM) vni_derive_below(world, ref);
    return true;
}

vn_result vni_assign_lanes(vn_world *world, vn_entity entity, int lane, const void *cells,
                           int count) {
    vni_ref ref = vni_living(&world->store, entity);
    if (!ref.table) return VN_ERROR_DEAD;
    if (!vni_lanes_valid(lane, cells)) return VN_ERROR_ARGUMENT;
    return write_with_consequences(world, ref, lane, cells, count) ? VN_OK : VN_ERROR_MEMORY;
}
