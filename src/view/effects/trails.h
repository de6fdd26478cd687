// Ribbons of light along the paths of entities. One fades out by itself after its entity's death.
#ifndef VNI_TRAILS_H
#define VNI_TRAILS_H

#include "view/corrections/changes.h"
#include "view/draw_list/draw_list.h"

enum { VNI_TRAIL_POINTS = 12, VNI_MAX_TRAILS = 2048 };

typedef struct vni_trail_point {
    vn_vec3 position;
    uint32_t tick;
} vni_trail_point;

typedef struct vni_trail_path {
    vn_entity entity;
    const vni_trail *style;
    vn_color color;
    float width;
    uint32_t count;
    bool is_detached; // from a living entity, for the length of a correction
    vni_trail_point points[VNI_TRAIL_POINTS]; // the newest first
} vni_trail_path;

typedef VNI_ARRAY(vni_trail_path) vni_trails;

// Adds this tick's motion to an entity's trail.
void vni_trails_extend(vni_view *view, vni_ref ref, const vni_trail *style);

// Drops the trails that have faded by a tick count, or that reach beyond it.
void vni_trails_prune(vni_view *view, uint32_t tick);

// Around a correction, these keep each trail with its body, whose handle may change.
void vni_trails_detach(vni_view *view);
void vni_trails_attach(vni_view *view, const vni_changes *changes);

// Keeps the heads of trails on bodies that glide.
void vni_trails_follow(vni_view *view);

void vni_trails_draw(vni_view *view);

#endif
