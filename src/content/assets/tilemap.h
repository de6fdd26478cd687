// Layers of tiles and objects, and the walls among them.
#ifndef VNI_TILEMAP_H
#define VNI_TILEMAP_H

#include "base/polygon.h"
#include "content/assets/sheet.h"

enum {
    VNI_MAX_MAP_SIDE = 4096,       // in cells
    VNI_MAX_MAP_CORNERS = 1 << 20, // of its shapes
};

// A cell is 0 for none, or 1 + an index into the map's tiles, with these flags. The diagonal
// flip, which swaps x and y, comes first.
#define VNI_FLIP_X 0x80000000u
#define VNI_FLIP_Y 0x40000000u
#define VNI_FLIP_DIAGONAL 0x20000000u
#define VNI_CELL_TILE 0x0fffffffu

typedef enum vni_map_shape_kind {
    VNI_NO_MAP_SHAPE,
    VNI_MAP_LINE,    // through its corners; a point if it has only one
    VNI_MAP_POLYGON, // of 3 to VN_MAX_CORNERS corners
    // An ellipse that is swept along a segment, which a stretched capsule still is. Its 4 corners
    // are the segment's ends, the half axis that points from the first to the second, and the
    // other.
    VNI_MAP_ROUND,
    VNI_MAP_FAULTY, // an error in the scene that uses it
} vni_map_shape_kind;

// In pixels, with y down. See map_shape.h.
typedef struct vni_map_shape {
    vni_map_shape_kind kind;
    uint32_t corner_count;
    const vni_corner *corners;
    const char *fault; // of a faulty one: "rock.tsx:9:4: the polygon of object 3 crosses itself"
} vni_map_shape;

// A tile's full sprite stands on the bottom left corner of its cell, and may be larger than it.
typedef struct vni_tile {
    uint32_t frame;             // an index into the frames of the map's sheet
    uint32_t animation;         // an index into its animations, or VNI_NO_INDEX
    int32_t offset_x, offset_y; // added when it is drawn
    // Its collision shapes, from its top left corner. One that is the whole cell comes first.
    const vni_map_shape *shapes;
    uint32_t shape_count;
    bool takes_cell_size; // in a tile layer it is as large as its cell
    bool keeps_aspect;    // at another size it is fitted and centred, not stretched
} vni_tile;

// A class or a list has the value "", and its members follow it: "weapon.cooldown", "velocity.0".
typedef struct vni_map_property {
    const char *name, *value; // numbers and booleans too are text: "2.5", "true"
    bool is_member;
} vni_map_property;

typedef struct vni_map_text {
    const char *text; // NULL in an object of another kind
    float size;       // of the font's em square, in pixels
    vn_color color;
    uint32_t column, row; // where it lies in its object: 0 to 2 from the left, and from the top
    bool wraps, bold;
} vni_map_text;

// In pixels from the top left corner of the map's grid, with y down and its layer's offset added.
typedef struct vni_map_object {
    const char *name, *type; // Tiled's class or type, else that of its tile; may be ""
    float x, y;              // of its centre, after rotation
    float width, height;     // 0 for a point
    float rotation;          // degrees, counter-clockwise as seen, like a heading
    uint32_t cell;           // the tile that is stretched over it, or 0
    bool visible;
    const vni_map_property *properties; // its own, its template's and its tile's, by name
    uint32_t property_count;
    vni_map_shape shape; // from its centre, before rotation; those of its tile take its place
    bool solid;
    // A named polygon's corners as drawn, for paths: its shape may be reversed, or faulty.
    const vni_corner *drawn;
    uint32_t drawn_count;
    uint32_t id;        // Tiled's, or 0
    float transparency; // from 0 to 1
    vni_map_text text;
} vni_map_object;

// Groups are flattened, and their offset, parallax, tint and visibility folded in. An image layer
// is an object layer with one object that has no name.
typedef struct vni_map_layer {
    const char *name;
    const uint32_t *cells;               // the map's width by its height; NULL in an object layer
    uint32_t first_object, object_count; // a range of the map's objects, in drawing order
    float offset_x, offset_y;            // of the cells or the image, in pixels
    vn_color tint;                       // with the layer's opacity
    bool visible, is_image, additive;
    bool repeats[2]; // an image, along x and y
    float drift[2];  // how much of the camera's way it goes along: 1 less its parallax factor
} vni_map_layer;

static inline bool vni_layer_drifts(const vni_map_layer *layer) {
    return layer->drift[0] != 0 || layer->drift[1] != 0;
}

// Grids go row by row from the top. That of an infinite map is the box around its tiles.
typedef struct vni_tilemap {
    uint32_t width, height;           // in cells, at least 1
    uint32_t tile_width, tile_height; // of a cell, in pixels
    int32_t first_column, first_row;  // where the grid starts in Tiled; 0 unless it is infinite
    vn_color background;              // 0 for none
    vni_sheet sheet;                  // the frames of the tiles that are used
    const vni_tile *tiles;
    const vni_map_layer *layers; // from back to front
    const vni_map_object *objects;
    const uint8_t *solid; // 1 for each cell that is a wall, else 0
    // The same where shapes count: a tile that has some is a wall only if one is its whole cell.
    const uint8_t *solid_with_shapes;
    uint32_t tile_count, layer_count, object_count;
    float parallax_origin[2]; // the pixel of the grid at which a camera sees no layer moved
    bool leftwards, upwards;  // the order in which the cells of a row, and the rows, are drawn
} vni_tilemap;

const char *vni_object_property(const vni_map_object *object, const char *name); // or NULL

bool vni_has_tile_shapes(const vni_tilemap *map);

bool vni_tilemap_valid(const vni_tilemap *map);
void vni_code_tilemap(vni_codec *c, vni_tilemap *map);

#endif
