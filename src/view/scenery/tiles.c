#include "view/scenery/tiles.h"

#include "sim/walls/map_shapes.h"
#include "view/scenery/placed_layer.h"

static int32_t cell_of(float at, float origin, float size, int32_t count) {
    return vni_floor_int(vn_clamp((at - origin) / size, 0, (float)count));
}

vni_seen_cells vni_cells_seen(const vni_view *view, const vn_grid *grid, float margin) {
    vni_world_rect seen = vni_frustum_bounds(&view->camera.frustum, grid->origin.z, grid->origin.z);
    float width = grid->cell_width, height = grid->cell_height;
    margin += view->camera.frustum.half_height * 0.05f;
    return (vni_seen_cells){
        {cell_of(seen.min[0] - margin, grid->origin.x, width, grid->columns),
         cell_of(seen.min[1] - margin, grid->origin.y, height, grid->rows)},
        {cell_of(seen.max[0] + margin + width, grid->origin.x, width, grid->columns),
         cell_of(seen.max[1] + margin + height, grid->origin.y, height, grid->rows)}};
}

const vni_frame *vni_tile_frame(const vni_placed_layer *placed, uint32_t cell) {
    const vni_sheet *sheet = &placed->map->sheet;
    const vni_tile *tile = vni_tile_of(placed->map, cell);
    if (tile->animation == VNI_NO_INDEX) return &sheet->frames[tile->frame];
    const vni_animation *animation = &sheet->animations[tile->animation];
    vni_clip clip = {.frames = animation->frames,
                     .count = animation->frame_count,
                     .repeat = animation->repeat,
                     .timed = true};
    return &sheet->frames[vni_clip_frame(sheet, &clip, vni_seconds_since(placed->view, 0), 0)];
}

vni_quad vni_tile_quad(const vni_placed_layer *placed, uint32_t cell, const vni_frame *frame,
                       vni_tile_box box) {
    // Swapping x and y is a mirror and a quarter turn, which also swaps the two other flips.
    bool diagonal = cell & VNI_FLIP_DIAGONAL;
    bool flip_x = diagonal ? !(cell & VNI_FLIP_Y) : cell & VNI_FLIP_X;
    bool flip_y = cell & (diagonal ? VNI_FLIP_X : VNI_FLIP_Y);
    vni_quad quad = vni_frame_quad(frame, (float)(flip_x ? -box.width : box.width),
                                   (float)(flip_y ? -box.height : box.height), 0.5f, 0.5f);
    quad.angle = diagonal ? 90 : 0;
    quad.pixelated = true;
    quad.additive = placed->layer->additive;
    return quad;
}

static const vni_stamp *stamp_of(const vni_placed_layer *placed, vni_stamps *cache, uint32_t cell) {
    uint32_t flips = cell / VNI_FLIP_DIAGONAL;
    uint32_t slot = (cell + flips * (VNI_STAMPS / 8)) % VNI_STAMPS;
    if (cache->cells[slot] == cell) return &cache->stamps[slot];
    const vni_frame *frame = vni_tile_frame(placed, cell);
    vni_tile_box box = vni_cell_box(placed->map, cell, frame);
    const vni_image *image = &placed->map->sheet.images[frame->image];
    cache->cells[slot] = cell;
    cache->stamps[slot] = (vni_stamp){vni_tile_quad(placed, cell, frame, box),
                                      vni_texture_index(&placed->view->list, image, false),
                                      (float)box.x, (float)box.y};
    return &cache->stamps[slot];
}

// What all layers of a map share.
typedef struct map_drawing {
    const vni_wall_grid *walls;
    const uint8_t *solid; // NULL where the walls have no cells
    float overhang;       // how far, in pixels, a tile can reach beyond its cell
} map_drawing;

// Where code has opened a wall, the topmost tile of the cell is taken to have been that wall.
static bool was_opened(const map_drawing *drawing, const vni_placed_layer *placed, vn_cell at,
                       size_t index) {
    if (!drawing->solid || !drawing->solid[index] || vni_wall_at(drawing->walls, at.x, at.y))
        return false;
    const vni_map_layer *end = placed->map->layers + placed->map->layer_count;
    for (const vni_map_layer *above = placed->layer + 1; above < end; above++) {
        if (above->visible && above->cells && above->cells[index]) return false;
    }
    return true;
}

static void draw_cells(const map_drawing *drawing, const vni_placed_layer *placed) {
    const vni_tilemap *map = placed->map;
    vni_view *view = placed->view;
    vn_grid grid = drawing->walls->grid;
    grid.origin = vn_minus(placed->corner, vn_xy(0, (float)grid.rows * grid.cell_height));
    vni_seen_cells seen = vni_cells_seen(view, &grid, drawing->overhang * placed->pixel);
    // A hair too large, so that rounding opens no crack between neighbours.
    float scale = placed->pixel * (view->camera.snaps ? 1 : 1.0005f);
    vni_instance instance = vni_instance_at(placed->corner, 0, scale, placed->layer->tint);
    for (int32_t down = 0; down < seen.high.y - seen.low.y; down++) {
        int32_t y = map->upwards ? seen.low.y + down : seen.high.y - 1 - down;
        size_t row = map->height - 1 - (uint32_t)y;
        for (int32_t across = 0; across < seen.high.x - seen.low.x; across++) {
            int32_t x = map->leftwards ? seen.high.x - 1 - across : seen.low.x + across;
            size_t index = row * map->width + (size_t)x;
            uint32_t cell = placed->layer->cells[index];
            if (!cell || was_opened(drawing, placed, (vn_cell){x, y}, index)) continue;
            const vni_stamp *look = stamp_of(placed, &view->stamps, cell);
            vn_vec3 at = vni_layer_point(placed, (float)x * (float)map->tile_width + look->x,
                                         (float)(row * map->tile_height) + look->y);
            instance.x = at.x;
            instance.y = at.y;
            vni_push_quad(&view->list, VNI_PASS_UNDER, look->texture, instance, &look->quad);
        }
    }
}

static float overhang_of(const vni_tilemap *map) {
    float most = 0;
    for (uint32_t i = 0; i < map->tile_count; i++) {
        const vni_tile *tile = &map->tiles[i];
        const vni_frame *frame = &map->sheet.frames[tile->frame];
        float width = (float)frame->full_width, height = (float)frame->full_height;
        float across = tile->takes_cell_size ? (float)map->tile_width / width : 1;
        float down = tile->takes_cell_size ? (float)map->tile_height / height : 1;
        most = vni_max(most, vni_max(width * across, height * down) +
                                 fabsf((float)tile->offset_x) * across +
                                 fabsf((float)tile->offset_y) * down);
    }
    return most;
}

// How far parallax moves a layer along one axis, in world units. `origin` is the map's parallax
// origin there. Where the world wraps, the camera's laps count, so that nothing jumps at the seam.
static float parallax_shift(const vni_view *view, const vni_map_layer *layer, int axis,
                            float origin, bool wraps) {
    const vni_camera *camera = &view->camera;
    double target = axis ? camera->frustum.target.y : camera->frustum.target.x;
    double laps = wraps ? (double)camera->laps[axis] * camera->period[axis] : 0;
    double shift = layer->drift[axis] * (target + laps - origin) - laps;
    if (wraps && !layer->repeats[axis]) shift = remainder(shift, camera->period[axis]);
    return (float)vni_camera_snap(view, shift);
}

// `placed` has the corner of the map. Each layer is drawn for all copies before the next one.
static void draw_layer(const map_drawing *drawing, vni_placed_layer placed, const bool wraps[2]) {
    const vni_map_layer *layer = placed.layer;
    vni_view *view = placed.view;
    const float *pixels = placed.map->parallax_origin, *period = view->camera.period;
    vn_vec3 origin = vni_layer_point(&placed, pixels[0], pixels[1]);
    vn_vec3 corner = vn_plus(vni_layer_point(&placed, layer->offset_x, layer->offset_y),
                             vn_xy(parallax_shift(view, layer, 0, origin.x, wraps[0]),
                                   parallax_shift(view, layer, 1, origin.y, wraps[1])));
    if (layer->cells) memset(view->stamps.cells, 0, sizeof view->stamps.cells);
    int across = wraps[0] && !layer->repeats[0], up = wraps[1] && !layer->repeats[1];
    for (int y = -up; y <= up; y++) {
        for (int x = -across; x <= across; x++) {
            vn_vec3 copy = vn_xy((float)(placed.map->leftwards ? -x : x) * period[0],
                                 (float)(placed.map->upwards ? y : -y) * period[1]);
            placed.corner = vn_plus(corner, copy);
            if (layer->cells) {
                draw_cells(drawing, &placed);
            } else {
                vni_draw_map_objects(&placed);
            }
        }
    }
}

void vni_draw_map(vni_view *view, const vni_tilemap *map, const vni_wall_grid *walls) {
    const vn_grid *grid = &walls->grid;
    const float *period = view->camera.period;
    bool roams = walls->cells && view->camera.roams;
    const bool wraps[2] = {roams && period[0] > 0, roams && period[1] > 0};
    vn_vec3 size =
        vn_xy((float)grid->columns * grid->cell_width, (float)grid->rows * grid->cell_height);
    for (int y = -wraps[1]; map->background && y <= wraps[1]; y++) {
        for (int x = -wraps[0]; x <= wraps[0]; x++) {
            vn_vec3 middle =
                vn_xy(size.x / 2 + (float)x * period[0], size.y / 2 + (float)y * period[1]);
            vni_push_rect(&view->list, VNI_PASS_UNDER, vn_plus(grid->origin, middle), size,
                          &(vn_pen){.color = map->background});
        }
    }
    const map_drawing drawing = {walls, walls->cells ? vni_map_walls(view->world, map) : NULL,
                                 overhang_of(map)};
    vni_placed_layer placed = {view, map, .corner = vn_plus(grid->origin, vn_xy(0, size.y)),
                               .pixel = grid->cell_width / (float)map->tile_width};
    for (uint32_t i = 0; i < map->layer_count; i++) {
        placed.layer = &map->layers[i];
        if (placed.layer->visible) draw_layer(&drawing, placed, wraps);
    }
}
