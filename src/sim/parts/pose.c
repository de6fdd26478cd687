// Between a part's mount and its pose in the world.
#include "base/exact.h"
#include "sim/parts/hierarchy.h"
#include "sim/world.h"

static bool is_tilted(vn_vec3 rotation) { return rotation.x != 0 || rotation.y != 0; }

static vn_vec3 pivot_offset(vn_vec3 rotation, vn_vec3 pivot) {
    if (pivot.x == 0 && pivot.y == 0 && pivot.z == 0) return pivot;
    vni_basis basis = vni_basis_of(rotation);
    return vni_rotate(&basis, pivot);
}

static float turns_between(vn_vec3 a, vn_vec3 b) {
    return fabsf(vn_turn(a.x, b.x)) + fabsf(vn_turn(a.y, b.y)) + fabsf(vn_turn(a.z, b.z));
}

// Each rotation can be written in two ways, with opposite headings, and one whose x axis is upright
// in any number. Thrust and spin go by the angles, so this takes those that are nearest to a guess.
static vn_vec3 angles_near(vni_basis basis, vn_vec3 guess) {
    vn_vec3 one = vni_angles_of(basis);
    if (vni_is_gimbal_locked(&basis)) {
        float pitch = basis.x.z < 0 ? guess.z - one.z : one.z - guess.z;
        return vni_wrap_angles((vn_vec3){pitch, one.y, guess.z});
    }
    vn_vec3 other = vni_wrap_angles((vn_vec3){one.x + 180, 180 - one.y, one.z + 180});
    return turns_between(other, guess) < turns_between(one, guess) ? other : one;
}

vni_pose vni_pose_on(vni_pose parent, vni_pose mount, vn_vec3 pivot) {
    vn_vec3 local = vn_minus(mount.position, pivot_offset(mount.rotation, pivot));
    if (is_tilted(parent.rotation)) {
        vni_basis outer = vni_basis_of(parent.rotation);
        vni_basis inner = vni_basis_of(mount.rotation);
        vn_vec3 sum = vn_plus(parent.rotation, mount.rotation);
        // Turns that already come in the order x, y, z add up, with no rounding.
        bool in_order = mount.rotation.z == 0 && (mount.rotation.y == 0 || parent.rotation.x == 0);
        return (vni_pose){vn_plus(parent.position, vni_rotate(&outer, local)),
                          in_order ? vni_wrap_angles(sum)
                                   : angles_near(vni_basis_times(&outer, &inner), sum)};
    }
    // The heading is the outermost turn, so on an untilted parent headings simply add up.
    // The kernel place_planar must give these same bits.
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
        mount.rotation = angles_near(vni_basis_times(&inverse, &whole),
                                     vn_minus(pose.rotation, parent.rotation));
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
    vn_vec3 turned = vn_minus(pose.rotation, now.rotation);
    if (vn_dot(moved, moved) == 0) mount.position = vni_lanes3(ref, VNI_MOUNT_POSITION);
    if (vn_dot(turned, turned) == 0) mount.rotation = vni_lanes3(ref, VNI_MOUNT_ROTATION);
    return vni_write(world, ref, VNI_MOUNT_POSITION, &mount, 6) && vni_place_part(world, ref) &&
           vni_place_below(world, ref);
}
