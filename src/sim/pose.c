// Between a part's mount and its pose in the world.
#include "base/exact.h"
#include "sim/hierarchy.h"

static bool is_tilted(vn_vec3 rotation) { return rotation.x != 0 || rotation.y != 0; }

static vn_vec3 pivot_offset(vn_vec3 rotation, vn_vec3 pivot) {
    if (pivot.x == 0 && pivot.y == 0 && pivot.z == 0) return pivot;
    vni_basis basis = vni_basis_of(rotation);
    return vni_rotate(&basis, pivot);
}

vni_pose vni_pose_on(vni_pose parent, vni_pose mount, vn_vec3 pivot) {
    vn_vec3 local = vn_minus(mount.position, pivot_offset(mount.rotation, pivot));
    if (is_tilted(parent.rotation)) {
        vni_basis outer = vni_basis_of(parent.rotation);
        vni_basis inner = vni_basis_of(mount.rotation);
        return (vni_pose){vn_plus(parent.position, vni_rotate(&outer, local)),
                          vni_angles_of(vni_basis_times(&outer, &inner))};
    }
    // The heading is the outermost turn, so on a level parent headings simply add up.
    // The fast path of follow.c must give these same bits.
    vni_sincos turn = vni_sincos_of(parent.rotation.z);
    vn_vec3 offset = {local.x * turn.cos - local.y * turn.sin,
                      local.x * turn.sin + local.y * turn.cos, local.z};
    float heading = parent.rotation.z + mount.rotation.z;
    mount.rotation.z = heading >= 360 ? heading - 360 : heading;
    return (vni_pose){vn_plus(parent.position, offset), mount.rotation};
}

vni_pose vni_mount_for(vni_pose parent, vni_pose pose, vn_vec3 pivot) {
    vni_basis outer = vni_basis_of(parent.rotation);
    vni_basis inverse = vni_basis_inverse(&outer);
    vni_pose mount = {vni_rotate(&inverse, vn_minus(pose.position, parent.position)),
                      pose.rotation};
    if (is_tilted(parent.rotation)) {
        vni_basis whole = vni_basis_of(pose.rotation);
        mount.rotation = vni_angles_of(vni_basis_times(&inverse, &whole));
    } else {
        mount.rotation.z = vni_wrap_degrees(pose.rotation.z - parent.rotation.z);
    }
    mount.position = vn_plus(mount.position, pivot_offset(mount.rotation, pivot));
    return mount;
}

static bool write_pose(vn_world *world, vni_ref ref, vni_pose pose) {
    return vni_write(world, ref, VNI_POSITION, &pose.position, 3) &&
           vni_write(world, ref, VNI_ROTATION, &pose.rotation, 3);
}

bool vni_place_part(vn_world *world, vni_ref part) {
    vni_ref parent = vni_parent_of(world, part);
    if (!parent.table) return true;
    vni_pose mount = vni_pose_at(part, VNI_MOUNT_POSITION, VNI_MOUNT_ROTATION);
    return write_pose(world, part,
                      vni_pose_on(vni_pose_of(parent), mount, vni_lanes3(part, VNI_PIVOT)));
}

bool vni_place_below(vn_world *world, vni_ref top) {
    VNI_EACH_BELOW(world, part, top) {
        if (!vni_place_part(world, part)) return false;
    }
    return true;
}

bool vni_set_pose(vn_world *world, vni_ref ref, vni_pose pose) {
    vni_ref parent = vni_parent_of(world, ref);
    if (!parent.table) return write_pose(world, ref, pose) && vni_place_below(world, ref);
    vni_pose now = vni_pose_of(ref);
    vni_pose mount = vni_mount_for(vni_pose_of(parent), pose, vni_lanes3(ref, VNI_PIVOT));
    // A part that only turns stays on its mount: it swings about its pivot, and never creeps.
    vn_vec3 moved = vn_minus(pose.position, now.position);
    if (vn_dot(moved, moved) == 0) mount.position = vni_lanes3(ref, VNI_MOUNT_POSITION);
    return vni_write(world, ref, VNI_MOUNT_POSITION, &mount, 6) && vni_place_part(world, ref) &&
           vni_place_below(world, ref);
}
