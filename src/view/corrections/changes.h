// Which entities a correction has moved, turned, made or removed. It copies and compares whole
// pages, so only the rows that differ are looked at.
#ifndef VNI_CHANGES_H
#define VNI_CHANGES_H

#include "sim/parts/hierarchy.h"

// An entity in a row that differs, as it was or as it is.
typedef struct vni_changed_body {
    uint32_t slot, born;
    vn_name look;
    uint32_t partner; // the index of the same body in the other list, or VNI_MISSING
    vni_pose pose;    // a part's is that on its parent
    bool is_part;
} vni_changed_body;

typedef VNI_ARRAY(vni_changed_body) vni_changed_bodies;

typedef struct vni_changes {
    VNI_ARRAY(struct vni_table_copy) tables; // by id
    VNI_ARRAY(vni_cell) cells;
    vni_changed_bodies was, now;
    VNI_ARRAY(uint32_t) was_of_slot; // good only if that body has the slot
    vni_map was_of_pose;
    float slack;
} vni_changes;

// Notes the poses of a world's entities. These two return false if memory ran out.
bool vni_changes_begin(vni_changes *changes, const vn_world *world);
// Fills `was` and `now` with all that differs from that note, and pairs them. A move of up to
// `slack` on each axis does not count, nor does a slight turn.
bool vni_changes_find(vni_changes *changes, const vn_world *world, float slack);

// The handle that an entity which lived before has now, or VN_NONE.
vn_entity vni_changed_handle(const vni_changes *changes, const vn_world *world, vn_entity entity);

void vni_changes_free(vni_changes *changes);

#endif
