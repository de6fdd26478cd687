// The parts of the reader of Tiled's maps, which come as XML and as JSON, freely mixed.
#ifndef VNI_TILED_H
#define VNI_TILED_H

#include "base/map.h"
#include "content/assets/map_shape.h"
#include "import/assets/tree/tree.h"

enum {
    VNI_MAX_MAP_CELLS = 32 << 20, // over all layers
    VNI_MAX_MAP_LAYERS = 1024,
    VNI_MAX_MAP_FILES = 1024, // tilesets and templates
    VNI_MAX_MAP_PROPERTIES = 1 << 20,
    VNI_MAX_MAP_TEXT = 16 << 20, // bytes, of all texts and members
};

typedef struct vni_tileset {
    const vni_tree *node;
    uint32_t image; // VNI_NO_INDEX until a tile is cut from it
    bool image_missing, is_used;
} vni_tileset;

typedef struct vni_gid_range {
    uint32_t first;
    uint32_t tileset; // VNI_NO_INDEX for one that is built into Tiled
} vni_gid_range;

// Which tileset each global tile id (gid) belongs to. A map has one table, and each template too.
typedef struct vni_gid_table {
    VNI_ARRAY(vni_gid_range) ranges;
} vni_gid_table;

// A tileset or template in a file of its own.
typedef struct vni_tiled_external {
    const vni_tree *root;
    vni_gid_table gids;
} vni_tiled_external;

// What the map says of a tile, besides how it looks.
typedef struct vni_tile_info {
    const vni_tree *node; // NULL where the tileset has no entry for it
    const vni_tree *tileset;
    bool solid;
    bool in_layer; // and not only on objects
} vni_tile_info;

// A rectangle of cells: a finite layer, or a chunk of an infinite one.
typedef struct vni_tiled_chunk {
    uint32_t layer;
    int32_t x, y;
    uint32_t width, height;
    uint32_t *cells;
    const vni_tree *node; // of its layer
} vni_tiled_chunk;

// Relative to the point that Tiled stores for the object, before rotation.
typedef struct vni_tiled_extent {
    float left, top, right, bottom;
} vni_tiled_extent;

// What an object says of its shape. The points of a polygon or a polyline are in the vni_tiled.
typedef struct vni_tiled_outline {
    const vni_tree *form; // such as <ellipse>; NULL for a rectangle
    vni_tiled_extent box;
    vni_placement placement; // from the object's own point to where the shape is to be
    vni_location location;
    const char *id; // may be ""
} vni_tiled_outline;

typedef struct vni_tiled {
    vni_importer *im;
    vni_gid_table gids;
    uint32_t tile_width, tile_height;
    size_t cell_count, property_count, corner_count; // so far
    size_t member_count, text_size;                  // likewise
    bool solid_layers[VNI_MAX_MAP_LAYERS];
    VNI_ARRAY(uint64_t) warnings; // a hash of each kind that was given

    VNI_ARRAY(vni_tiled_external *) files;
    VNI_ARRAY(vni_tileset) tilesets;
    VNI_ARRAY(const vni_tree *) entries; // of tiles in tilesets
    VNI_ARRAY(vni_tile_info) tile_infos; // of each tile
    VNI_ARRAY(vni_tiled_chunk) chunks;
    VNI_ARRAY(vni_corner) points;           // of the last polygon or polyline
    VNI_ARRAY(vni_map_property) properties; // of the last object
    vni_map entry_by_id, tile_by_id;        // keyed by tileset and id

    VNI_ARRAY(vni_image) images;
    VNI_ARRAY(vni_frame) frames;
    VNI_ARRAY(vni_animation) animations;
    VNI_ARRAY(vni_tile) tiles;
    VNI_ARRAY(vni_map_layer) layers;
    VNI_ARRAY(vni_map_object) objects;
} vni_tiled;

// Reads the file that the value of `reference` names, once. NULL on failure.
vni_tiled_external *vni_tiled_load_external(vni_tiled *t, const vni_tree *reference,
                                            const char *what);

bool vni_tiled_tilesets(vni_tiled *t, const vni_tree *owner, vni_gid_table *gids);

// Turns a global tile id, with its flip flags, into a cell. 0 on failure too.
uint32_t vni_tiled_cell(vni_tiled *t, const vni_gid_table *gids, uint32_t gid,
                        vni_location location);

// The cell for the image of an image layer, or 0 if it has none.
uint32_t vni_tiled_image_layer(vni_tiled *t, const vni_tree *layer);

// Adds the chunks of a tile layer. `base_chunk` has the size of the map, or 0 if that is infinite.
bool vni_tiled_chunks(vni_tiled *t, const vni_tree *layer, vni_tiled_chunk base_chunk);

// Adds the objects of an object layer, moved by the layer's offset.
bool vni_tiled_objects(vni_tiled *t, const vni_tree *node, const vni_map_layer *layer);

// The outline of an object in a tile's `group` of collision shapes.
vni_tiled_outline vni_tiled_tile_outline(vni_tiled *t, const vni_tree *group,
                                         const vni_tree *object);

vni_map_shape vni_tiled_shape(vni_tiled *t, const vni_tiled_outline *outline);
// Sets a polygon's `drawn`. It comes before vni_tiled_shape, which changes the points.
void vni_tiled_keep_drawn(vni_tiled *t, const vni_tiled_outline *outline, vni_map_object *object);

// Completes a map with the shapes of its tiles, and the walls that follow from them.
bool vni_tiled_tile_shapes(vni_tiled *t, vni_tilemap *map);

// Whether the property "solid" of a layer, tileset or tile is true; `fallback` if it has none.
bool vni_tiled_solid(vni_tiled *t, const vni_tree *owner, bool fallback);

// Gives an object the properties of itself, its template and its tile. Any of them may be NULL.
void vni_tiled_properties(vni_tiled *t, const vni_tree *const owners[3], vni_map_object *object);

// Warns if something that is no object has any property but "solid". `what` is "layer" or such.
void vni_tiled_unread_properties(vni_tiled *t, const vni_tree *owner, const char *what);

// Counts a text or a member's value, which templates can multiply. False, with a warning, once
// there is too much.
bool vni_tiled_has_room_for(vni_tiled *t, const char *text, vni_location location);

vni_map_text vni_tiled_text(vni_tiled *t, const vni_tree *node);

// Warns, unless the map already had a warning with this format and subject. That may be "".
void vni_tiled_warn(vni_tiled *t, vni_location location, const char *subject, const char *format,
                    ...) VN_PRINTF(4);

// Warns of all in the map, and in the files that it uses, that no reader has looked at.
void vni_tiled_unread(vni_tiled *t, const vni_tree *root);

// These read attributes that only change the look. An invalid one gets a warning and the default,
// so that no map is refused for it. `choices` is like "tile|grid", and the first is the default.
float vni_tiled_number(vni_tiled *t, const vni_tree *node, const char *name, float fallback);
bool vni_tiled_flag(vni_tiled *t, const vni_tree *node, const char *name, bool fallback);
uint32_t vni_tiled_choice(vni_tiled *t, const vni_tree *node, const char *name,
                          const char *choices);
vn_color vni_tiled_ink(vni_tiled *t, const vni_tree *node, const char *name, vn_color fallback);

// From "#rrggbb" or "#aarrggbb".
vn_color vni_tiled_color(vni_importer *im, const vni_tree *node, const char *names,
                         vn_color fallback);

#endif
