// Entities one at a time: where they are between two ticks, and their art with that of their parts.
#ifndef VNI_ENTITY_ART_H
#define VNI_ENTITY_ART_H

#include "view/state.h"

// Rows of one page that have the same look. Some may be holes.
typedef struct vni_run {
    vni_table *table;
    uint32_t table_index, first, end;
    vni_look *look;
} vni_run;

// Steps to the next run of the world, from a zeroed one; false after the last.
bool vni_next_run(const vni_view *view, vni_run *run);

typedef struct vni_placement {
    vn_vec3 position, rotation;
} vni_placement;

vni_placement vni_placement_of(const vni_view *view, vni_ref ref);

// A part's placement from its parent's. `size` scales the distance between them.
vni_placement vni_placement_on(vni_placement parent, vni_placement mount, vn_vec3 pivot,
                               float size);

// What an entity's lanes make of the size of its look's art; 0 if it has nothing to show.
float vni_size_of(const vni_look *look, vni_ref ref);

static inline float vni_reach_of(const vni_look *look, vni_ref ref) {
    return look->reach * vni_size_of(look, ref);
}

float vni_family_reach(const vni_view *view, const vni_look *look, vni_ref ref);

// How hard its own thruster burns, or else its parent's.
float vni_burn_of(const vn_world *world, vni_ref ref);

// One showing of a look's art.
typedef struct vni_showing {
    vni_stage stage;
    vni_placement placement;
    float size, flash;
    vn_color tint;
    vn_name clip;
    float seconds;
    bool additive;
} vni_showing;

void vni_draw_art(vni_view *view, vni_look *look, const vni_showing *showing);

// Draws a root, at a position that may lie across the seam, and all its parts.
void vni_draw_family(vni_view *view, vni_stage stage, vni_ref root, vn_vec3 position);

#endif
