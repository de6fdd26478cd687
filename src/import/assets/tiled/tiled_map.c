// A Tiled map: its layers, flattened, on one grid.
#include "base/assert.h"
#include "import/assets/tiled/tiled.h"

#include <string.h>

enum { MAX_PARALLAX = 1000000 };

static vn_color multiply(vn_color a, vn_color b) {
    vn_color product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        product |= ((a >> shift & 0xff) * (b >> shift & 0xff) + 127) / 255 << shift;
    }
    return product;
}

// What a layer inherits from the groups around it.
typedef struct layer_context {
    vni_map_layer layer;
    vni_tiled_chunk base_chunk;
    float parallax[2];
    bool solid;
} layer_context;

static layer_context layer_context_of(vni_tiled *t, const vni_tree *node, layer_context parent) {
    vni_importer *im = t->im;
    vni_map_layer *layer = &parent.layer;
    const char *name = vni_tree_text(node, "name", "");
    layer->name = vni_import_copy_text(im, name);
    layer->offset_x += vni_tree_float(im, node, "offsetx", 0);
    layer->offset_y += vni_tree_float(im, node, "offsety", 0);
    layer->visible &= vni_tree_bool(im, node, "visible", true);
    layer->tint = multiply(layer->tint, vni_tiled_color(im, node, "tintcolor", 0xffffffff));
    layer->tint =
        multiply(layer->tint, 0xffffff00 | vni_color_byte(vni_tree_float(im, node, "opacity", 1)));
    for (int axis = 0; axis < 2; axis++) {
        float factor = vni_tiled_number(t, node, axis ? "parallaxy" : "parallaxx", 1);
        parent.parallax[axis] =
            vn_clamp(parent.parallax[axis] * factor, -MAX_PARALLAX, MAX_PARALLAX);
        layer->drift[axis] = 1 - parent.parallax[axis];
    }
    bool walls = vni_tree_is(&(vni_tree){.name = name}, "walls|Walls|WALLS");
    parent.solid = vni_tiled_solid(t, node, parent.solid || walls);
    return parent;
}

// "x" and "y" are an image's offset in old files, and count only where the newer attributes are
// absent. The object has the sum of both, which the digest of stored games holds, so the layer's
// offset takes back what does not count.
static bool add_image_object(vni_tiled *t, const vni_tree *node, vni_map_layer *layer) {
    vni_map_object object = {"", "", .cell = vni_tiled_image_layer(t, node), .visible = true};
    if (!object.cell) return !t->im->result;
    const vni_frame *frame = &t->frames.items[t->frames.count - 1];
    object.width = (float)frame->width;
    object.height = (float)frame->height;
    float x = vni_tree_float(t->im, node, "x", 0), y = vni_tree_float(t->im, node, "y", 0);
    object.x = layer->offset_x + x + object.width / 2;
    object.y = layer->offset_y + y + object.height / 2;
    bool is_old = !vni_tree_child(node, "offsetx|offsety");
    layer->offset_x = is_old ? 0 : 0 - x;
    layer->offset_y = is_old ? 0 : 0 - y;
    layer->repeats[0] = vni_tiled_flag(t, node, "repeatx", false);
    layer->repeats[1] = vni_tiled_flag(t, node, "repeaty", false);
    return VNI_SCRATCH_PUSH(t->im, &t->objects, object);
}

// A tile layer has this for its cells until the size of the grid is known.
static const uint32_t pending_cells[1];

static bool add_layer(vni_tiled *t, const vni_tree *node, const vni_tree *type, layer_context own) {
    vni_map_layer layer = own.layer;
    layer.first_object = t->objects.count;
    if (t->layers.count == VNI_MAX_MAP_LAYERS) {
        return vni_import_limit_error(t->im, node->location, "layers", VNI_MAX_MAP_LAYERS);
    }
    t->solid_layers[t->layers.count] = own.solid;
    layer.additive = vni_tiled_choice(t, node, "mode", "normal|add");
    if (vni_tree_is(type, "layer|tilelayer")) {
        layer.cells = pending_cells;
        layer.offset_x += vni_tiled_number(t, node, "x", 0) * (float)t->tile_width;
        layer.offset_y += vni_tiled_number(t, node, "y", 0) * (float)t->tile_height;
        own.base_chunk.node = node;
        own.base_chunk.layer = t->layers.count;
        vni_tiled_chunks(t, node, own.base_chunk);
    } else if (vni_tree_is(type, "objectgroup")) {
        vni_tiled_objects(t, node, &layer);
        layer.offset_x = layer.offset_y = 0;
    } else if (vni_tree_is(type, "imagelayer")) {
        layer.is_image = true;
        add_image_object(t, node, &layer);
    } else {
        vni_import_error(t->im, node->location, "a layer of type \"%.40s\" is not supported",
                         type->name);
    }
    layer.object_count = t->objects.count - layer.first_object;
    return !t->im->result && VNI_SCRATCH_PUSH(t->im, &t->layers, layer);
}

static bool add_layers(vni_tiled *t, const vni_tree *group, layer_context parent) {
    VNI_EACH_CHILD(node, group, "layers|layer|objectgroup|imagelayer|group") {
        const vni_tree type = {.name =
                                   node->in_array ? vni_tree_text(node, "type", "") : node->name};
        layer_context own = layer_context_of(t, node, parent);
        bool is_group = vni_tree_is(&type, "group");
        if (is_group) vni_tiled_choice(t, node, "mode", "normal");
        if (!(is_group ? add_layers(t, node, own) : add_layer(t, node, &type, own))) return false;
    }
    return true;
}

// Gives an infinite map the box around its tiles, and moves its objects to match.
static bool fit_grid(vni_tiled *t, vni_location location, vni_tilemap *map) {
    int32_t left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    for (uint32_t c = 0; c < t->chunks.count; c++) {
        const vni_tiled_chunk *chunk = &t->chunks.items[c];
        for (uint32_t i = 0; i < chunk->width * chunk->height; i++) {
            if (!chunk->cells[i]) continue;
            int32_t x = chunk->x + (int32_t)(i % chunk->width);
            int32_t y = chunk->y + (int32_t)(i / chunk->width);
            if (x < left) left = x;
            if (x > right) right = x;
            if (y < top) top = y;
            if (y > bottom) bottom = y;
        }
    }
    if (left > right) left = top = right = bottom = 0;
    map->first_column = left;
    map->first_row = top;
    map->width = (uint32_t)(right - left + 1);
    map->height = (uint32_t)(bottom - top + 1);
    for (uint32_t i = 0; i < t->objects.count; i++) {
        t->objects.items[i].x -= (float)left * (float)map->tile_width;
        t->objects.items[i].y -= (float)top * (float)map->tile_height;
    }
    map->parallax_origin[0] -= (float)left * (float)map->tile_width;
    map->parallax_origin[1] -= (float)top * (float)map->tile_height;
    return (map->width <= VNI_MAX_MAP_SIDE && map->height <= VNI_MAX_MAP_SIDE) ||
           vni_import_limit_error(t->im, location, "cells on a side of the map", VNI_MAX_MAP_SIDE);
}

static void warn_of_moved_walls(vni_tiled *t, const vni_tree *node, const vni_map_layer *layer) {
    bool drifts = vni_layer_drifts(layer);
    if (!drifts && layer->offset_x == 0 && layer->offset_y == 0) return;
    vni_tiled_warn(t, node->location, "",
                   "the walls of the layer \"%.40s\" stay on the grid, though its %s moves their "
                   "tiles",
                   layer->name, drifts ? "parallax" : "offset");
}

static void copy_chunk(vni_tiled *t, const vni_tiled_chunk *chunk, const vni_tilemap *map,
                       uint8_t *solid) {
    const vni_map_layer *layer = &t->layers.items[chunk->layer];
    uint32_t *cells = (uint32_t *)layer->cells;
    bool has_walls = false, overflows = false;
    VNI_ASSERT(cells && cells != pending_cells);
    for (uint32_t i = 0; i < chunk->width * chunk->height; i++) {
        uint32_t cell = chunk->cells[i];
        if (!cell) continue;
        uint32_t x = (uint32_t)(chunk->x - map->first_column) + i % chunk->width;
        uint32_t y = (uint32_t)(chunk->y - map->first_row) + i / chunk->width;
        if (x >= map->width || y >= map->height) {
            overflows = true;
            continue;
        }
        VNI_ASSERT((cell & VNI_CELL_TILE) - 1 < t->tile_infos.count);
        cells[y * map->width + x] = cell;
        if (t->solid_layers[chunk->layer] ||
            t->tile_infos.items[(cell & VNI_CELL_TILE) - 1].solid) {
            solid[y * map->width + x] = 1;
            has_walls = true;
        }
    }
    if (has_walls) warn_of_moved_walls(t, chunk->node, layer);
    if (overflows) {
        vni_tiled_warn(t, chunk->node->location, "",
                       "the tiles of the layer \"%.40s\" that lie outside the map are left out",
                       layer->name);
    }
}

static bool fill_grid(vni_tiled *t, vni_location location, vni_tilemap *map) {
    size_t count = (size_t)map->width * map->height, total = 0;
    for (uint32_t i = 0; i < t->layers.count; i++) total += t->layers.items[i].cells ? count : 0;
    if (total > VNI_MAX_MAP_CELLS) {
        return vni_import_limit_error(t->im, location, "cells in all layers", VNI_MAX_MAP_CELLS);
    }
    for (uint32_t i = 0; i < t->layers.count; i++) {
        vni_map_layer *layer = &t->layers.items[i];
        if (layer->cells) layer->cells = vni_import_alloc(t->im, count, sizeof *layer->cells);
    }
    uint8_t *solid = vni_import_alloc(t->im, count, 1);
    if (t->im->result) return false;
    for (uint32_t i = 0; i < t->chunks.count; i++) copy_chunk(t, &t->chunks.items[i], map, solid);
    map->solid = solid;
    return true;
}

#define COPY_ARRAY(array)                                                                          \
    vni_import_copy(t->im, (array).items, (array).count, sizeof *(array).items)

static void copy_arrays(vni_tiled *t, vni_tilemap *map) {
    map->sheet =
        (vni_sheet){COPY_ARRAY(t->images), COPY_ARRAY(t->frames), COPY_ARRAY(t->animations),
                    t->images.count,       t->frames.count,       t->animations.count};
    map->tiles = COPY_ARRAY(t->tiles);
    map->layers = COPY_ARRAY(t->layers);
    map->objects = COPY_ARRAY(t->objects);
    map->tile_count = t->tiles.count;
    map->layer_count = t->layers.count;
    map->object_count = t->objects.count;
}

bool vni_read_map(vni_importer *im, const vni_tree *root, vni_tilemap *map) {
    const char *orientation = vni_tree_text(root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0) {
        return vni_import_error(im, root->location,
                                "the map is %.40s, and only orthogonal maps are supported",
                                orientation);
    }
    bool infinite = vni_tree_bool(im, root, "infinite", false);
    map->width = infinite ? 0 : vni_tree_required_int(im, root, "width", 1, VNI_MAX_MAP_SIDE);
    map->height = infinite ? 0 : vni_tree_required_int(im, root, "height", 1, VNI_MAX_MAP_SIDE);
    map->tile_width = vni_tree_required_int(im, root, "tilewidth", 1, VNI_MAX_IMAGE_SIDE);
    map->tile_height = vni_tree_required_int(im, root, "tileheight", 1, VNI_MAX_IMAGE_SIDE);
    map->background = vni_tiled_color(im, root, "backgroundcolor", 0);

    vni_tiled t = {im, .tile_width = map->tile_width, .tile_height = map->tile_height};
    uint32_t order =
        vni_tiled_choice(&t, root, "renderorder", "right-down|right-up|left-down|left-up");
    map->upwards = order % 2;
    map->leftwards = order / 2;
    map->parallax_origin[0] = vni_tiled_number(&t, root, "parallaxoriginx", 0);
    map->parallax_origin[1] = vni_tiled_number(&t, root, "parallaxoriginy", 0);
    layer_context root_context = {{.tint = 0xffffffff, .visible = true},
                                  {.width = map->width, .height = map->height},
                                  {1, 1}};
    if (!im->result && vni_tiled_tilesets(&t, root, &t.gids) &&
        add_layers(&t, root, root_context) && (!infinite || fit_grid(&t, root->location, map)) &&
        fill_grid(&t, root->location, map)) {
        copy_arrays(&t, map);
        if (!im->result && vni_tiled_tile_shapes(&t, map)) vni_tiled_unread(&t, root);
    }
    vni_map_free(&t.entry_by_id, &im->scratch.allocator);
    vni_map_free(&t.tile_by_id, &im->scratch.allocator);
    return !im->result;
}
