// The links between parents and parts, and the poses that follow from them.
#ifndef VNI_HIERARCHY_H
#define VNI_HIERARCHY_H

#include "sim/inspect.h"

#include <vernier/part.h>

// The entity that a link lane points to; its table is NULL if there is none.
static inline vni_ref vni_linked(const vn_world *world, vni_ref ref, int lane) {
    uint32_t link = vni_lane(ref, lane).u;
    return link ? vni_ref_of(vni_store_of(world), link - 1) : (vni_ref){NULL, 0};
}

static inline vni_ref vni_parent_of(const vn_world *world, vni_ref ref) {
    return vni_readable(vni_store_of(world), vni_lane_entity(ref, VNI_PARENT));
}

// Whether an entity is a part of `top`, at any depth.
static inline bool vni_is_below(const vn_world *world, vni_ref ref, vn_entity top) {
    while (ref.table && vni_lane_entity(ref, VNI_PARENT) != top) ref = vni_parent_of(world, ref);
    return ref.table != NULL;
}

// The part after `part` below `top`, depth first and oldest first.
vni_ref vni_next_below(const vn_world *world, vni_ref top, vni_ref part);

#define VNI_EACH_BELOW(world, part, top)                                                           \
    for (vni_ref part = vni_next_below(world, top, top); (part).table;                             \
         (part) = vni_next_below(world, top, part))

// Gives a table's link lanes their own pages. After that, no change of links can fail half done.
bool vni_own_links(vn_world *world, vni_table *table);

// Enter a part in its parent's list, and take it out. Both leave its VNI_PARENT alone.
void vni_link_part(vn_world *world, vni_ref part, vni_ref parent);
void vni_unlink_part(vn_world *world, vni_ref part);

// Derives the root, depth and team of an entity and of all below it.
void vni_derive_below(vn_world *world, vni_ref top);

// Turns the row of a new entity into that of a part of `parent`. False if it cannot be one.
bool vni_mount_row(vn_world *world, vni_row *row, vni_ref parent);

void vni_drive(vn_world *world, vni_ref top, vn_name action, float amount); // as vn_drive

typedef struct vni_pose {
    vn_vec3 position, rotation;
} vni_pose;

static inline vni_pose vni_pose_at(vni_ref ref, int position_lane, int rotation_lane) {
    return (vni_pose){vni_lanes3(ref, position_lane), vni_lanes3(ref, rotation_lane)};
}

static inline vni_pose vni_pose_of(vni_ref ref) {
    return vni_pose_at(ref, VNI_POSITION, VNI_ROTATION);
}

// A mount is a part's pose relative to its parent. These go from that to the world, and back.
vni_pose vni_pose_on(vni_pose parent, vni_pose mount, vn_vec3 pivot);
vni_pose vni_mount_for(vni_pose parent, vni_pose pose, vn_vec3 pivot);

// Puts one part where its parent and its mount say; and all parts below an entity.
bool vni_place_part(vn_world *world, vni_ref part);
bool vni_place_below(vn_world *world, vni_ref top);

// Sets an entity's pose in the world. A part's mount changes to fit, and its own parts follow.
bool vni_set_pose(vn_world *world, vni_ref ref, vni_pose pose);

#endif
