#include "sim/walls/map_shapes.h"
#include "sim/walls/placed_map.h"
#include "view/state.h"

static bool add_piece(void *context, const vni_corner *corners, uint32_t count, float radius) {
    vni_terrain_art *art = context;
    float box[4];
    vni_figure_box(&(vni_flat_figure){corners, count, radius}, box);
    vni_drawn_terrain piece = {
        art->corners.count, count, radius, {{box[0], box[1]}, {box[2], box[3]}}};
    if (!VNI_RESERVE(NULL, &art->corners, (size_t)piece.first + count)) return false;
    memcpy(art->corners.items + piece.first, corners, count * sizeof *corners);
    art->corners.count += count;
    return VNI_PUSH(NULL, &art->pieces, piece);
}

static void add_object(vni_terrain_art *art, const vni_placed_map *placed,
                       const vni_map_object *object) {
    const vni_map_shape *shape = &object->shape;
    const vn_grid *grid = &placed->grid;
    vni_placement center = vni_moved(grid->origin.x + object->x * placed->pixel,
                                     grid->origin.y + (float)grid->rows * grid->cell_height -
                                         object->y * placed->pixel);
    vni_placement placement = vni_then(
        vni_then(vni_shapes_of(placed, object).placement, vni_turned(object->rotation)), center);
    vni_map_figure figure;
    if (shape->kind == VNI_MAP_LINE) {
        for (uint32_t i = shape->corner_count > 1; i < shape->corner_count; i++) {
            const vni_corner ends[] = {vni_place(&placement, shape->corners[i ? i - 1 : 0]),
                                       vni_place(&placement, shape->corners[i])};
            add_piece(art, ends, 2, 0);
        }
    } else if (shape->kind == VNI_MAP_ROUND || shape->kind == VNI_MAP_POLYGON) {
        if (vni_round_figure(shape, &placement, &figure) ||
            vni_polygon_figure(shape, &placement, &figure))
            add_piece(art, figure.corners, figure.count, figure.radius);
    }
}

// What is hidden in Tiled stays hidden, as it is mostly the outline of art in another layer.
static void add_bare_objects(vni_terrain_art *art, const vn_content *content,
                             vni_placed_map placed) {
    for (uint32_t i = 0; placed.shapes && i < placed.map->layer_count; i++) {
        const vni_map_layer *layer = &placed.map->layers[i];
        for (uint32_t at = 0; layer->visible && at < layer->object_count; at++) {
            const vni_map_object *object = &placed.map->objects[layer->first_object + at];
            if (object->solid && object->visible && !object->cell &&
                !vni_object_prefab(content, object))
                add_object(art, &placed, object);
        }
    }
}

static void draw_piece(vni_view *view, const vni_drawn_terrain *piece, const vn_pen *pen, float z) {
    vni_flat_figure figure = {view->terrain.corners.items + piece->first, piece->count,
                              piece->radius};
    if (pen->width == 0 && figure.count < 3 && figure.radius == 0) return;
    float margin = pen->width + pen->glow;
    vni_world_rect box = {{piece->box.min[0] - margin, piece->box.min[1] - margin},
                          {piece->box.max[0] + margin, piece->box.max[1] + margin}};
    vni_copy_range copies = vni_camera_copies(&view->camera, box, z);
    for (int32_t y = copies.first[1]; y <= copies.last[1]; y++) {
        for (int32_t x = copies.first[0]; x <= copies.last[0]; x++) {
            vn_vec3 shift = {(float)x * view->camera.period[0], (float)y * view->camera.period[1],
                             z};
            vni_push_figure(&view->list, VNI_PASS_UNDER, shift, &figure, pen);
        }
    }
}

void vni_draw_terrain(vni_view *view) {
    vni_terrain_art *art = &view->terrain;
    vni_placed_map placed = vni_map_of(view->world);
    if (!art->listed && vni_setting_of(view->world, VN_TYPE(vni_wall_look))) {
        vni_each_map_shape(view->content, &placed, add_piece, art);
    } else if (!art->listed) {
        add_bare_objects(art, view->content, placed);
    }
    art->listed = true;
    if (!art->pieces.count) return;

    const vni_wall_look *look = VNI_SETTING(view, vni_wall_look);
    vn_grid grid = placed.grid;
    float cell = vni_min(grid.cell_width, grid.cell_height);
    const vn_pen fill = {look->fill},
                 edge = {look->edge, .width = look->width * cell, .glow = look->glow * cell};
    for (uint32_t i = 0; (fill.color & 255) && i < art->pieces.count; i++)
        draw_piece(view, &art->pieces.items[i], &fill, grid.origin.z);
    for (uint32_t i = 0; edge.width > 0 && i < art->pieces.count; i++)
        draw_piece(view, &art->pieces.items[i], &edge, grid.origin.z);
}

void vni_terrain_art_free(vni_terrain_art *art) {
    vni_free(NULL, art->pieces.items);
    vni_free(NULL, art->corners.items);
    *art = (vni_terrain_art){0};
}
