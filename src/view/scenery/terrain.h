// The shapes of a map that are terrain, in the style of walls.
#ifndef VNI_VIEW_TERRAIN_H
#define VNI_VIEW_TERRAIN_H

#include "view/camera/camera.h"

typedef struct vni_drawn_terrain {
    uint32_t first, count; // a range of the corners
    float radius;
    vni_world_rect box;
} vni_drawn_terrain;

// The pieces that are drawn, listed once for each content and stage.
typedef struct vni_terrain_art {
    VNI_ARRAY(vni_drawn_terrain) pieces;
    VNI_ARRAY(vni_corner) corners;
    bool listed;
} vni_terrain_art;

// Adds the shapes that no tile shows to the draw list, or all if the scene has a `wall_look`.
void vni_draw_terrain(vni_view *view);

void vni_terrain_art_free(vni_terrain_art *art);

#endif
