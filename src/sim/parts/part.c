// The public functions on hierarchies.
#include "base/exact.h"
#include "base/hash.h"
#include "base/log.h"
#include "sim/entity/spawn.h"
#include "sim/parts/hierarchy.h"
#include "sim/query/change_log.h"
#include "sim/world.h"

static bool can_attach(const vn_world *world, vni_ref part, vni_ref parent) {
    for (vni_ref above = parent; above.table; above = vni_parent_of(world, above)) {
        if (vni_ref_slot(above) == vni_ref_slot(part)) return false;
    }
    uint32_t deepest = vni_lane(part, VNI_DEPTH).u;
    VNI_EACH_BELOW(world, below, part) {
        if (vni_lane(below, VNI_DEPTH).u > deepest) deepest = vni_lane(below, VNI_DEPTH).u;
    }
    return vni_lane(parent, VNI_DEPTH).u + deepest - vni_lane(part, VNI_DEPTH).u < VNI_MAX_DEPTH;
}

static bool put_on_mount(vn_world *world, vni_ref part, vni_pose mount) {
    mount.rotation = vni_wrap_angles(mount.rotation);
    return vni_write(world, part, VNI_MOUNT_POSITION, &mount, 6) && vni_place_part(world, part) &&
           vni_place_below(world, part);
}

vn_result vn_attach(vn_world *world, vn_entity part, vn_entity parent, const char *name,
                    const vn_mount *mount) {
    vni_ref ref = vni_living(&world->store, part);
    vni_ref above = vni_living(&world->store, parent);
    if (!ref.table || !above.table) return VN_ERROR_DEAD;
    if (mount && !(vni_in_range3(mount->position) && vni_in_range3(mount->rotation))) {
        return VN_ERROR_ARGUMENT;
    }
    if (!can_attach(world, ref, above)) return VN_ERROR_ARGUMENT;
    static const vn_vec3 zero;
    vn_name part_name = vn_name_of(name);
    if (!vni_own_links(world, ref.table) || !vni_own_links(world, above.table) ||
        !vni_write(world, ref, VNI_PART_NAME, &part_name, 1) ||
        !vni_write(world, ref, VNI_FORCE, &(vni_pose){zero, zero}, 6) ||
        !vni_write(world, ref, VNI_VELOCITY, &zero, 3)) {
        return VN_ERROR_MEMORY;
    }
    vni_log_attach(world, ref, above);
    if (vni_lane(ref, VNI_ROOT_LINK).u) vni_unlink_part(world, ref);
    vni_write(world, ref, VNI_PARENT, &parent, 2);
    vni_link_part(world, ref, above);
    vni_derive_below(world, ref);
    vni_pose pose =
        mount ? (vni_pose){mount->position, mount->rotation}
              : vni_mount_for(vni_pose_of(above), vni_pose_of(ref), vni_lanes3(ref, VNI_PIVOT));
    return put_on_mount(world, ref, pose) ? VN_OK : VN_ERROR_MEMORY;
}

// The root's velocity, and what each turning ancestor adds at the part's distance from it.
static vn_vec3 velocity_on_parent(const vn_world *world, vni_ref part) {
    vn_vec3 position = vni_lanes3(part, VNI_POSITION);
    vn_vec3 velocity = vni_lanes3(vni_root_of(world, part), VNI_VELOCITY);
    for (vni_ref above = vni_parent_of(world, part); above.table;
         above = vni_parent_of(world, above)) {
        vn_vec3 arm = vn_minus(position, vni_lanes3(above, VNI_POSITION));
        float radians = vni_lane(above, VNI_SPIN + 2).f * 0.017453292f;
        velocity = vn_plus(velocity, vn_xy(-arm.y * radians, arm.x * radians));
    }
    return velocity;
}

vn_result vn_detach(vn_world *world, vn_entity part) {
    vni_ref ref = vni_living(&world->store, part);
    if (!ref.table) return VN_ERROR_DEAD;
    if (!vni_lane(ref, VNI_ROOT_LINK).u) return VN_OK;
    static const vni_cell zeroes[6];
    vn_vec3 velocity = velocity_on_parent(world, ref);
    vn_name team = vni_lane(ref, VNI_TEAM).u;
    if (!vni_write(world, ref, VNI_OWN_TEAM, &team, 1) ||
        !vni_write(world, ref, VNI_STEP, zeroes, 3) ||
        !vni_write(world, ref, VNI_VELOCITY, &velocity, 3)) {
        return VN_ERROR_MEMORY;
    }
    vni_unlink_part(world, ref);
    vni_write(world, ref, VNI_PARENT, zeroes, 2);
    vni_derive_below(world, ref);
    bool cleared = vni_write(world, ref, VNI_MOUNT_POSITION, zeroes, 6) &&
                   vni_write(world, ref, VNI_PART_NAME, zeroes, 1);
    return cleared ? VN_OK : VN_ERROR_MEMORY;
}

// `text` is for the message, or NULL to look `prefab` up.
static vn_entity swap(vn_world *world, vn_entity part, vn_name prefab, const char *text) {
    vni_ref old = vni_living(&world->store, part);
    if (!old.table || !vni_lane(old, VNI_ROOT_LINK).u) return VN_NONE;
    const vni_prefab *found = vni_content_prefab(world->content, prefab);
    if (!found) {
        vni_error(&world->log, VNI_NOWHERE, "cannot swap in %s: there is no such prefab",
                  vni_quote_name(world->content, prefab, text).text);
        return VN_NONE;
    }
    vn_entity made = vni_spawn_part(world, found, vni_lane_entity(old, VNI_PARENT));
    vni_ref fresh = vni_living(&world->store, made);
    if (!fresh.table) return VN_NONE;
    vn_name names[] = {vni_lane(old, VNI_NAME).u, vni_lane(old, VNI_PART_NAME).u};
    bool mounted =
        vni_write(world, fresh, VNI_NAME, names, 2) &&
        put_on_mount(world, fresh, vni_pose_at(old, VNI_MOUNT_POSITION, VNI_MOUNT_ROTATION));
    vn_destroy(world, mounted ? part : made);
    return mounted ? made : VN_NONE;
}

vn_entity vn_swap(vn_world *world, vn_entity part, const char *prefab) {
    return swap(world, part, vn_name_of(prefab), prefab);
}

vn_entity vn_swap_by_name(vn_world *world, vn_entity part, vn_name prefab) {
    return swap(world, part, prefab, NULL);
}

vn_entity vn_parent(const vn_world *world, vn_entity entity) {
    vni_ref ref = vni_readable(&world->store, entity);
    return ref.table ? vni_lane_entity(ref, VNI_PARENT) : VN_NONE;
}

vn_entity vn_root(const vn_world *world, vn_entity entity) {
    vni_ref ref = vni_readable(&world->store, entity);
    return ref.table ? vni_entity_of(world, vni_root_of(world, ref)) : VN_NONE;
}

vn_entity vn_part(const vn_world *world, vn_entity entity, const char *path) {
    vni_ref ref = vni_living(&world->store, entity);
    while (ref.table && path && *path) {
        size_t length = strcspn(path, "/");
        vn_name name = vni_name_of_span(path, length);
        ref = vni_linked(world, ref, VNI_FIRST_PART_LINK);
        while (ref.table && vni_lane(ref, VNI_PART_NAME).u != name) {
            ref = vni_linked(world, ref, VNI_NEXT_PART_LINK);
        }
        path += length + (path[length] == '/');
    }
    return ref.table ? vni_entity_of(world, ref) : VN_NONE;
}

vn_mount vn_mount_of(const vn_world *world, vn_entity part) {
    vni_ref ref = vni_readable(&world->store, part);
    if (!ref.table) return (vn_mount){{0, 0, 0}, {0, 0, 0}};
    return (vn_mount){vni_canonical3(world, vni_lanes3(ref, VNI_MOUNT_POSITION)),
                      vni_canonical3(world, vni_lanes3(ref, VNI_MOUNT_ROTATION))};
}

int vn_player(const vn_world *world, vn_entity entity) {
    vni_ref ref = vni_readable(&world->store, entity);
    return ref.table ? vni_lane(vni_root_of(world, ref), VNI_PLAYER).i : 0;
}

vn_result vn_set_player(vn_world *world, vn_entity entity, int player) {
    vni_ref ref = vni_living(&world->store, entity);
    if (!ref.table) return VN_ERROR_DEAD;
    if (player < 0 || player > VN_MAX_PLAYERS) return VN_ERROR_ARGUMENT;
    int32_t cell = player;
    return vni_write(world, vni_root_of(world, ref), VNI_PLAYER, &cell, 1) ? VN_OK
                                                                           : VN_ERROR_MEMORY;
}

void vni_drive(vn_world *world, vni_ref top, vn_name action, float amount) {
    amount = vn_clamp(amount, 0, 1);
    for (int i = 0; i < VNI_FEATURE_COUNT; i++) {
        if (!vni_features[i]->drive) continue;
        for (vni_ref ref = top; ref.table; ref = vni_next_below(world, top, ref)) {
            vni_features[i]->drive(world, ref, action, amount);
        }
    }
}

vn_result vn_drive(vn_world *world, vn_entity entity, const char *action, float amount) {
    vni_ref top = vni_living(&world->store, entity);
    if (!top.table) return VN_ERROR_DEAD;
    if (!vn_name_of(action) || isnan(amount)) return VN_ERROR_ARGUMENT;
    vni_drive(world, top, vn_name_of(action), amount);
    return VN_OK;
}
