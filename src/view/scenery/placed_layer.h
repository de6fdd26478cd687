// What the files that draw the layers of a Tiled map share.
#ifndef VNI_PLACED_LAYER_H
#define VNI_PLACED_LAYER_H

#include "content/assets/map_shape.h"
#include "view/state.h"

// A layer where this frame shows it. Its pixels have y down.
typedef struct vni_placed_layer {
    vni_view *view;
    const vni_tilemap *map;
    const vni_map_layer *layer;
    vn_vec3 corner; // the top left one, with the layer's offset and parallax
    float pixel;    // in world units
} vni_placed_layer;

static inline vn_vec3 vni_layer_point(const vni_placed_layer *placed, float x, float y) {
    return vn_plus(placed->corner, vn_times(vn_xy(x, -y), placed->pixel));
}

// The frame that a cell's tile shows now.
const vni_frame *vni_tile_frame(const vni_placed_layer *placed, uint32_t cell);

// The quad of that frame about its middle, in the map's pixels.
vni_quad vni_tile_quad(const vni_placed_layer *placed, uint32_t cell, const vni_frame *frame,
                       vni_tile_box box);

// Draws the tiles, texts and images among a layer's objects.
void vni_draw_map_objects(const vni_placed_layer *placed);

#endif
