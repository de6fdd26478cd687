// Entities one at a time: where they are between two ticks, and their art with that of their parts.
#ifndef VNI_ENTITY_ART_H
#define VNI_ENTITY_ART_H

#include "sim/parts/hierarchy.h"
#include "view/state.h"

// Rows of one page that have the same look. Some may be holes.
typedef struct vni_row_range {
    vni_table *table;
    uint32_t table_index, first, end;
    vni_look *look;
} vni_row_range;

// Steps to the next run of the world, from a zeroed one; false after the last.
bool vni_next_row_range(const vni_view *view, vni_row_range *range);

// Where an entity is in this frame: between the last two ticks.
vni_pose vni_drawn_pose(const vni_view *view, vni_ref ref);

// A part's placement from its parent's. `size` scales the distance between them.
vni_pose vni_scaled_pose_on(vni_pose parent, vni_pose mount, vn_vec3 pivot, float size);

// What an entity's lanes make of the size of its look's art; 0 if it has nothing to show.
float vni_size_of(const vni_look *look, vni_ref ref);

static inline float vni_cull_radius_of(const vni_look *look, vni_ref ref) {
    return look->cull_radius * vni_size_of(look, ref);
}

float vni_hierarchy_radius(const vni_view *view, const vni_look *look, vni_ref ref);

// How hard its own thruster burns, or else its parent's.
float vni_thrust_level(const vn_world *world, vni_ref ref);

// One showing of a look's art.
typedef struct vni_art_params {
    vni_pass pass;
    vni_pose pose;
    float size, flash;
    vn_color tint;
    vn_name clip;
    float seconds;
    bool additive;
} vni_art_params;

void vni_draw_art(vni_view *view, vni_look *look, const vni_art_params *params);

// Draws a root, at a position that may lie across the seam, and all its parts.
void vni_draw_hierarchy(vni_view *view, vni_pass pass, vni_ref root, vn_vec3 position);

#endif
