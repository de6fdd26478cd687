#include "content/assets/tilemap.h"

#include <math.h>
#include <string.h>

const char *vni_object_property(const vni_map_object *object, const char *name) {
    for (uint32_t i = 0; i < object->property_count; i++) {
        if (strcmp(object->properties[i].name, name) == 0) return object->properties[i].value;
    }
    return NULL;
}

bool vni_has_tile_shapes(const vni_tilemap *map) {
    for (uint32_t i = 0; i < map->tile_count; i++) {
        if (map->tiles[i].shape_count) return true;
    }
    return false;
}

static bool cell_valid(uint32_t cell, const vni_tilemap *map) {
    uint32_t tile = cell & ~(VNI_FLIP_X | VNI_FLIP_Y | VNI_FLIP_DIAGONAL);
    return cell == 0 || (tile >= 1 && tile <= map->tile_count);
}

static bool layer_valid(const vni_map_layer *layer, const vni_tilemap *map) {
    for (uint32_t i = 0; layer->cells && i < map->width * map->height; i++) {
        if (!cell_valid(layer->cells[i], map)) return false;
    }
    return vni_range_valid(layer->first_object, layer->object_count, map->object_count) &&
           isfinite(layer->offset_x) && isfinite(layer->offset_y) &&
           vni_all_finite(layer->drift, 2);
}

static bool corners_valid(const vni_corner *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!isfinite(corners[i].x) || !isfinite(corners[i].y)) return false;
    }
    return true;
}

static bool shape_valid(const vni_map_shape *shape) {
    uint32_t count = shape->corner_count;
    if (!corners_valid(shape->corners, count)) return false;
    switch (shape->kind) {
    case VNI_NO_MAP_SHAPE: return count == 0;
    case VNI_MAP_LINE: return count >= 1 && count <= VNI_MAX_MAP_CORNERS;
    case VNI_MAP_POLYGON: return count >= 3 && count <= VN_MAX_CORNERS;
    case VNI_MAP_ROUND: return count == 4;
    case VNI_MAP_FAULTY: return count == 0 && shape->fault;
    }
    return false;
}

static bool look_valid(const vni_map_object *object) {
    const vni_map_text *text = &object->text;
    return object->transparency >= 0 && object->transparency <= 1 && isfinite(text->size) &&
           text->column < 3 && text->row < 3;
}

bool vni_tilemap_valid(const vni_tilemap *map) {
    if (map->width - 1 >= VNI_MAX_MAP_SIDE || map->height - 1 >= VNI_MAX_MAP_SIDE) return false;
    bool valid = vni_side_valid(map->tile_width) && vni_side_valid(map->tile_height) &&
                 vni_sheet_valid(&map->sheet) && vni_all_finite(map->parallax_origin, 2);
    for (uint32_t i = 0; i < map->width * map->height; i++) {
        valid &= (map->solid[i] | map->solid_with_shapes[i]) <= 1;
    }
    for (uint32_t i = 0; i < map->layer_count; i++) valid &= layer_valid(&map->layers[i], map);
    for (uint32_t i = 0; i < map->tile_count; i++) {
        const vni_tile *tile = &map->tiles[i];
        valid &= tile->frame < map->sheet.frame_count &&
                 (tile->animation == VNI_NO_INDEX || tile->animation < map->sheet.animation_count);
        for (uint32_t s = 0; s < tile->shape_count; s++) {
            valid &= tile->shapes[s].kind != VNI_NO_MAP_SHAPE && shape_valid(&tile->shapes[s]);
        }
    }
    for (uint32_t i = 0; i < map->object_count; i++) {
        const vni_map_object *o = &map->objects[i];
        valid &= cell_valid(o->cell, map) && shape_valid(&o->shape) && look_valid(o) &&
                 corners_valid(o->drawn, o->drawn_count) &&
                 vni_all_finite((float[]){o->x, o->y, o->width, o->height, o->rotation}, 5);
    }
    return valid;
}

// The flags go to the low bits, so that a flipped tile is a small number too.
static void code_cell(vni_codec *c, uint32_t *cell) {
    uint32_t rotated = *cell << 3 | *cell >> 29;
    vni_code_u32(c, &rotated);
    if (c->reader) *cell = rotated >> 3 | rotated << 29;
}

static void code_corner(vni_codec *c, vni_corner *corner) {
    vni_code_f32(c, &corner->x);
    vni_code_f32(c, &corner->y);
}

static void code_shape(vni_codec *c, vni_map_shape *shape) {
    uint32_t kind = shape->kind;
    vni_code_u32(c, &kind);
    if (c->reader) shape->kind = (vni_map_shape_kind)kind;
    if (kind == VNI_MAP_FAULTY) vni_code_text(c, &shape->fault);
    VNI_CODE_LIST(c, vni_corner, shape->corners, shape->corner_count, code_corner);
}

static void code_tile(vni_codec *c, vni_tile *tile) {
    vni_code_u32(c, &tile->frame);
    vni_code_delta(c, &tile->animation, 0);
    vni_code_i32(c, &tile->offset_x);
    vni_code_i32(c, &tile->offset_y);
    if (c->version < 2) return;
    VNI_CODE_LIST(c, vni_map_shape, tile->shapes, tile->shape_count, code_shape);
    vni_code_bool(c, &tile->takes_cell_size);
    vni_code_bool(c, &tile->keeps_aspect);
}

static void code_property(vni_codec *c, vni_map_property *property) {
    vni_code_text(c, &property->name);
    vni_code_text(c, &property->value);
    if (c->version >= 2) vni_code_bool(c, &property->is_member);
}

static void code_map_text(vni_codec *c, vni_map_text *text) {
    bool is_text = text->text != NULL;
    vni_code_bool(c, &is_text);
    if (!is_text) return;
    vni_code_text(c, &text->text);
    vni_code_f32(c, &text->size);
    vni_code_u32(c, &text->color);
    vni_code_u32(c, &text->column);
    vni_code_u32(c, &text->row);
    vni_code_bool(c, &text->wraps);
    vni_code_bool(c, &text->bold);
}

static void code_object(vni_codec *c, vni_map_object *object) {
    vni_code_text(c, &object->name);
    vni_code_text(c, &object->type);
    vni_code_f32(c, &object->x);
    vni_code_f32(c, &object->y);
    vni_code_f32(c, &object->width);
    vni_code_f32(c, &object->height);
    vni_code_f32(c, &object->rotation);
    code_cell(c, &object->cell);
    vni_code_bool(c, &object->visible);
    VNI_CODE_LIST(c, vni_map_property, object->properties, object->property_count, code_property);
    if (c->version < 2) return;
    code_shape(c, &object->shape);
    vni_code_bool(c, &object->solid);
    VNI_CODE_LIST(c, vni_corner, object->drawn, object->drawn_count, code_corner);
    vni_code_u32(c, &object->id);
    vni_code_f32(c, &object->transparency);
    code_map_text(c, &object->text);
}

static void code_layer(vni_codec *c, vni_map_layer *layer, uint64_t cell_count) {
    vni_code_text(c, &layer->name);
    vni_code_u32(c, &layer->first_object);
    vni_code_u32(c, &layer->object_count);
    vni_code_f32(c, &layer->offset_x);
    vni_code_f32(c, &layer->offset_y);
    vni_code_u32(c, &layer->tint);
    vni_code_bool(c, &layer->visible);
    vni_code_bool(c, &layer->is_image);
    bool has_cells = layer->cells != NULL;
    vni_code_bool(c, &has_cells);
    uint32_t *cells = has_cells ? vni_code_array(c, (void *)&layer->cells, cell_count, 4, 1) : NULL;
    for (size_t i = 0; cells && i < cell_count; i++) code_cell(c, &cells[i]);
    if (c->version < 2) return;
    vni_code_bool(c, &layer->additive);
    for (int axis = 0; axis < 2; axis++) {
        vni_code_bool(c, &layer->repeats[axis]);
        vni_code_f32(c, &layer->drift[axis]);
    }
}

void vni_code_tilemap(vni_codec *c, vni_tilemap *map) {
    vni_code_u32(c, &map->width);
    vni_code_u32(c, &map->height);
    vni_code_u32(c, &map->tile_width);
    vni_code_u32(c, &map->tile_height);
    vni_code_i32(c, &map->first_column);
    vni_code_i32(c, &map->first_row);
    vni_code_u32(c, &map->background);
    vni_code_sheet(c, &map->sheet);
    VNI_CODE_LIST(c, vni_tile, map->tiles, map->tile_count, code_tile);
    VNI_CODE_LIST(c, vni_map_object, map->objects, map->object_count, code_object);
    uint64_t cell_count = (uint64_t)map->width * map->height;
    vni_code_blob(c, &map->solid, cell_count);
    bool has_second_grid = c->writer && map->solid_with_shapes != map->solid;
    if (c->version >= 2) vni_code_bool(c, &has_second_grid);
    if (has_second_grid) {
        vni_code_blob(c, &map->solid_with_shapes, cell_count);
    } else {
        map->solid_with_shapes = map->solid;
    }
    vni_code_u32(c, &map->layer_count);
    vni_map_layer *layers =
        vni_code_array(c, (void *)&map->layers, map->layer_count, sizeof *layers, 1);
    for (uint32_t i = 0; layers && i < map->layer_count; i++) code_layer(c, &layers[i], cell_count);
    if (c->version < 2) return;
    vni_code_f32(c, &map->parallax_origin[0]);
    vni_code_f32(c, &map->parallax_origin[1]);
    vni_code_bool(c, &map->leftwards);
    vni_code_bool(c, &map->upwards);
}
