// The view across a correction: a rollback after which the same tick looks different.
#ifndef VNI_CORRECTION_H
#define VNI_CORRECTION_H

#include "view/corrections/changes.h"
#include "view/draw_list/draw_list.h"

// How things were before the correction that is under way.
typedef struct vni_correction {
    bool is_under_way;
    bool has_poses; // else nothing glides
    bool has_subject;
    uint32_t age;     // the world's
    vn_vec3 scrolled; // the stage's
    vn_vec3 subject;  // the camera's
    vni_changes changes;
} vni_correction;

// The view must be bound to the world. For the end, it must have forgotten a stage that was left.
void vni_correction_begin(vni_view *view);
void vni_correction_end(vni_view *view);

#endif
