#include "sim/parts/hierarchy.h"

#include "sim/entity/deferred.h"
#include "sim/limits.h"
#include "sim/world.h"

#include <string.h>

static void set(vn_world *world, vni_ref ref, int lane, uint32_t value) {
    vni_write(world, ref, lane, &value, 1);
}

static uint32_t link_to(vni_ref ref) { return ref.table ? vni_ref_slot(ref) + 1 : 0; }

vni_ref vni_next_below(const vn_world *world, vni_ref top, vni_ref part) {
    vni_ref next = vni_linked(world, part, VNI_FIRST_PART_LINK);
    while (!next.table && part.table && (part.table != top.table || part.row != top.row)) {
        next = vni_linked(world, part, VNI_NEXT_PART_LINK);
        if (!next.table) part = vni_parent_of(world, part);
    }
    return next;
}

bool vni_own_links(vn_world *world, vni_table *table) {
    static const int lanes[] = {VNI_PARENT,         VNI_PARENT + 1,     VNI_DEPTH,
                                VNI_ROOT_LINK,      VNI_NEXT_PART_LINK, VNI_PREVIOUS_PART_LINK,
                                VNI_FIRST_PART_LINK};
    for (size_t i = 0; i < VNI_COUNT_OF(lanes); i++) {
        if (!vni_check_alloc(world, vni_table_own(table, vni_allocator_of(world), lanes[i])))
            return false;
    }
    return true;
}

// The parent may have gained its first part or lost its last, and the root some mass.
static void note_change(vn_world *world, vni_ref part, vni_ref parent) {
    bool has_parts = vni_lane(parent, VNI_FIRST_PART_LINK).u != 0;
    if (has_parts != ((parent.table->key.roles & VNI_ROLE_PARENT) != 0)) {
        vni_defer_table_move(world, vni_ref_slot(parent));
    }
    if (vni_lane(part, VNI_MASS).f > 0 || vni_lane(part, VNI_FIRST_PART_LINK).u) {
        vni_defer_table_move(world, vni_ref_slot(vni_root_of(world, parent)));
    }
}

// There is always one: before the first part comes the last.
static vni_ref previous_of(const vn_world *world, vni_ref part) {
    VNI_ASSERT(vni_lane(part, VNI_PREVIOUS_PART_LINK).u);
    return vni_ref_of(&world->store, vni_lane(part, VNI_PREVIOUS_PART_LINK).u - 1);
}

// Parts are listed by age, not by when they were attached, so a save need not store the order.
void vni_link_part(vn_world *world, vni_ref part, vni_ref parent) {
    VNI_ASSERT(vni_lane_entity(part, VNI_PARENT) == vni_entity_of(world, parent));
    VNI_ASSERT(!vni_lane(part, VNI_NEXT_PART_LINK).u && !vni_lane(part, VNI_PREVIOUS_PART_LINK).u);
    uint64_t serial = vni_serial_at(part.table, part.row);
    vni_ref first = vni_linked(world, parent, VNI_FIRST_PART_LINK);
    vni_ref last = first.table ? previous_of(world, first) : part;
    vni_ref next = {0};
    if (!first.table || serial < vni_serial_at(first.table, first.row)) {
        next = first;
        set(world, parent, VNI_FIRST_PART_LINK, link_to(part));
    } else {
        while (serial < vni_serial_at(last.table, last.row)) {
            next = last;
            last = previous_of(world, last);
        }
        set(world, last, VNI_NEXT_PART_LINK, link_to(part));
    }
    set(world, part, VNI_NEXT_PART_LINK, link_to(next));
    set(world, part, VNI_PREVIOUS_PART_LINK, link_to(last));
    if (first.table) set(world, next.table ? next : first, VNI_PREVIOUS_PART_LINK, link_to(part));
    note_change(world, part, parent);
}

void vni_unlink_part(vn_world *world, vni_ref part) {
    vni_ref parent = vni_parent_of(world, part);
    if (!parent.table) return;
    vni_ref first = vni_linked(world, parent, VNI_FIRST_PART_LINK);
    vni_ref previous = previous_of(world, part);
    vni_ref next = vni_linked(world, part, VNI_NEXT_PART_LINK);
    bool is_first = link_to(first) == link_to(part);
    set(world, is_first ? parent : previous, is_first ? VNI_FIRST_PART_LINK : VNI_NEXT_PART_LINK,
        link_to(next));
    set(world, next.table ? next : first, VNI_PREVIOUS_PART_LINK, link_to(previous));
    set(world, part, VNI_NEXT_PART_LINK, 0);
    set(world, part, VNI_PREVIOUS_PART_LINK, 0);
    note_change(world, part, parent);
}

static void derive(vn_world *world, vni_ref ref) {
    vni_ref parent = vni_parent_of(world, ref);
    vn_name team = vni_lane(ref, VNI_OWN_TEAM).u;
    if (!team && parent.table) team = vni_lane(parent, VNI_TEAM).u;
    set(world, ref, VNI_TEAM, team);
    set(world, ref, VNI_DEPTH, parent.table ? vni_lane(parent, VNI_DEPTH).u + 1 : 0);
    set(world, ref, VNI_ROOT_LINK, parent.table ? link_to(vni_root_of(world, parent)) : 0);
    VNI_ASSERT(vni_lane(ref, VNI_DEPTH).u <= VNI_MAX_DEPTH);
    vni_defer_table_move(world, vni_ref_slot(ref));
}

void vni_derive_below(vn_world *world, vni_ref top) {
    derive(world, top);
    VNI_EACH_BELOW(world, part, top) derive(world, part);
}

bool vni_mount_row(vn_world *world, vni_row *row, vni_ref parent) {
    vni_cell *lanes = row->lanes;
    lanes[VNI_DEPTH].u = vni_lane(parent, VNI_DEPTH).u + 1;
    if (lanes[VNI_DEPTH].u > VNI_MAX_DEPTH) {
        return vni_exceed_limit(world, "cannot spawn '%s': past the limit of %d levels of parts",
                                vni_prefab_text(world, lanes[VNI_DEFINITION].u), VNI_MAX_DEPTH);
    }
    if (!vni_own_links(world, parent.table)) return false;
    vn_entity handle = vni_entity_of(world, parent);
    memcpy(&lanes[VNI_PARENT], &handle, sizeof handle);
    lanes[VNI_ROOT_LINK].u = link_to(vni_root_of(world, parent));
    if (!lanes[VNI_TEAM].u) lanes[VNI_TEAM] = vni_lane(parent, VNI_TEAM);

    vni_pose mount;
    vn_vec3 pivot;
    memcpy(&mount.position, &lanes[VNI_POSITION], sizeof(vn_vec3));
    memcpy(&mount.rotation, &lanes[VNI_ROTATION], sizeof(vn_vec3));
    memcpy(&pivot, &lanes[VNI_PIVOT], sizeof pivot);
    vni_pose pose = vni_pose_on(vni_pose_of(parent), mount, pivot);
    memcpy(&lanes[VNI_MOUNT_POSITION], &mount, sizeof mount);
    memcpy(&lanes[VNI_POSITION], &pose.position, sizeof(vn_vec3));
    memcpy(&lanes[VNI_ROTATION], &pose.rotation, sizeof(vn_vec3));
    memset(&lanes[VNI_VELOCITY], 0, sizeof(vn_vec3));
    return true;
}
