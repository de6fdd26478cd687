// Drawing one entity with its parts, at its pose between two ticks.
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

// Steps to the world's next range, starting from a zeroed one. False after the last.
bool vni_next_row_range(const vni_view *view, vni_row_range *range);

// An entity's pose in this frame, interpolated between the last two ticks, with its glide.
vni_pose vni_drawn_pose(const vni_view *view, vni_ref ref);

static inline vn_vec3 vni_turn_flat(vn_vec3 v, vni_sincos turn) {
    return (vn_vec3){v.x * turn.cos - v.y * turn.sin, v.x * turn.sin + v.y * turn.cos, v.z};
}

// A part's pose in the world, from its parent's and its mount. `size` scales the mount's offset.
vni_pose vni_scaled_pose_on(vni_pose parent, vni_pose mount, vn_vec3 pivot, float size);

// The factor that an entity's scale and radius put on its look's art. 0 if it has nothing to show.
float vni_size_of(const vni_look *look, vni_ref ref);

// The radius that holds an entity's own art.
float vni_cull_radius_of(const vni_look *look, vni_ref ref);

// The level of an entity's own thruster, or else of its parent's, or else 0.
float vni_thrust_level(const vn_world *world, vni_ref ref);

// The factor on the size of art that shows only while burning.
float vni_flame_scale(const vni_view *view, float level, float seconds);

// How to draw a look's art once.
typedef struct vni_art_params {
    vni_pass pass;
    vni_pose pose;
    float size, flash;
    vn_color tint;
    vn_name clip;
    float seconds;
    bool additive;
    const vni_quad *shape; // in place of the look's, or NULL
    const vni_warp *warp;  // or NULL
    vni_side side;
    bool upright;
} vni_art_params;

// Draws a look's shape, sprite and model.
void vni_draw_art(vni_view *view, vni_look *look, const vni_art_params *params);

// Draws a root and all its parts. In a world that wraps, `position` may be that of a copy.
void vni_draw_hierarchy(vni_view *view, vni_pass pass, vni_ref root, vn_vec3 position);

#endif
