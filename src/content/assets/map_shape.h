// Where the shapes of a map lie, and what they become once they are flipped, scaled and turned.
#ifndef VNI_MAP_SHAPE_H
#define VNI_MAP_SHAPE_H

#include "content/assets/asset.h"

// An affine map. It is in doubles, so that neighbouring tiles round a shared corner alike.
typedef struct vni_placement {
    double xx, xy, x; // x' = xx x + xy y + this
    double yx, yy, y;
} vni_placement;

static inline vni_placement vni_moved(double x, double y) {
    return (vni_placement){1, 0, x, 0, 1, y};
}
static inline vni_placement vni_scaled(double x, double y) {
    return (vni_placement){x, 0, 0, 0, y, 0};
}
vni_placement vni_turned(float degrees); // from x towards y
vni_placement vni_then(vni_placement first, vni_placement second);
vni_corner vni_place(const vni_placement *placement, vni_corner corner);

static inline const vni_tile *vni_tile_of(const vni_tilemap *map, uint32_t cell) {
    return &map->tiles[(cell & VNI_CELL_TILE) - 1];
}

// Where a tile is shown, in pixels.
typedef struct vni_tile_box {
    double x, y;          // its middle
    double width, height; // before any diagonal flip
} vni_tile_box;

// `frame` is the tile's own, or one of its animation. The box is from the cell's top left corner,
// or from the object's centre and before its rotation.
vni_tile_box vni_cell_box(const vni_tilemap *map, uint32_t cell, const vni_frame *frame);
vni_tile_box vni_object_box(const vni_tilemap *map, const vni_map_object *object,
                            const vni_frame *frame);

// From the pixels of a cell's tile to those from the cell's top left corner.
vni_placement vni_cell_placement(const vni_tilemap *map, const vni_map_layer *layer, uint32_t cell);

// From the pixels of a tile object's tile to those from the object's centre, before its rotation.
vni_placement vni_object_tile_placement(const vni_tilemap *map, const vni_map_object *object);

// Whether a shape is exactly a cell of the map, given what vni_cell_placement gave.
bool vni_fills_cell(const vni_tilemap *map, const vni_map_shape *shape,
                    const vni_placement *placement);

// A point, a segment or a polygon, grown by a radius.
typedef struct vni_map_figure {
    vni_corner corners[VN_MAX_CORNERS];
    uint32_t count;
    float radius;
} vni_map_figure;

// Gives a circle as a point and a capsule as a segment. False for any other shape, and for one
// that the placement stretches.
bool vni_round_figure(const vni_map_shape *shape, const vni_placement *placement,
                      vni_map_figure *figure);

// Gives a polygon or a round shape as a polygon. False if rounding has left it no simple one.
bool vni_polygon_figure(const vni_map_shape *shape, const vni_placement *placement,
                        vni_map_figure *figure);

// The corners that a round shape has as a polygon, and two more if it is a capsule.
enum { VNI_ELLIPSE_CORNERS = 32 };

#endif
