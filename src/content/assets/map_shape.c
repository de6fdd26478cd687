#include "content/assets/map_shape.h"

#include "base/assert.h"
#include "base/exact.h"

vni_placement vni_turned(float degrees) {
    vni_sincos turn = vni_sincos_of(degrees);
    return (vni_placement){turn.cos, -turn.sin, 0, turn.sin, turn.cos, 0};
}

vni_placement vni_then(vni_placement first, vni_placement second) {
    return (vni_placement){second.xx * first.xx + second.xy * first.yx,
                           second.xx * first.xy + second.xy * first.yy,
                           second.xx * first.x + second.xy * first.y + second.x,
                           second.yx * first.xx + second.yy * first.yx,
                           second.yx * first.xy + second.yy * first.yy,
                           second.yx * first.x + second.yy * first.y + second.y};
}

vni_corner vni_place(const vni_placement *placement, vni_corner corner) {
    return (vni_corner){
        (float)(placement->xx * corner.x + placement->xy * corner.y + placement->x),
        (float)(placement->yx * corner.x + placement->yy * corner.y + placement->y)};
}

// Puts a frame of a tile into a box whose middle is the origin. As in Tiled, the tile's offset is
// scaled with it but not flipped, and a diagonal flip keeps the box's bottom left corner in place.
static vni_tile_box fit(const vni_tile *tile, const vni_frame *frame, uint32_t cell, double width,
                        double height) {
    double across = width / frame->full_width, down = height / frame->full_height;
    double swap = cell & VNI_FLIP_DIAGONAL ? (height - width) / 2 : 0;
    if (tile->keeps_aspect) {
        across = down = across < down ? across : down;
        width = across * frame->full_width;
        height = down * frame->full_height;
    }
    return (vni_tile_box){tile->offset_x * across + swap, tile->offset_y * down + swap, width,
                          height};
}

vni_tile_box vni_cell_box(const vni_tilemap *map, uint32_t cell, const vni_frame *frame) {
    const vni_tile *tile = vni_tile_of(map, cell);
    const vni_frame *own = &map->sheet.frames[tile->frame];
    double width = tile->takes_cell_size ? map->tile_width : own->full_width;
    double height = tile->takes_cell_size ? map->tile_height : own->full_height;
    vni_tile_box box = fit(tile, frame, cell, width, height);
    box.x += width / 2;
    box.y += map->tile_height - height / 2;
    return box;
}

vni_tile_box vni_object_box(const vni_tilemap *map, const vni_map_object *object,
                            const vni_frame *frame) {
    return fit(vni_tile_of(map, object->cell), frame, object->cell, object->width, object->height);
}

// From the pixels of a frame to its box, flipped as its cell says.
static vni_placement into_box(const vni_frame *frame, uint32_t cell, vni_tile_box box) {
    vni_placement placement =
        vni_then(vni_scaled(box.width / frame->full_width, box.height / frame->full_height),
                 vni_moved(-box.width / 2, -box.height / 2));
    if (cell & VNI_FLIP_DIAGONAL)
        placement = vni_then(placement, (vni_placement){.xy = 1, .yx = 1});
    placement =
        vni_then(placement, vni_scaled(cell & VNI_FLIP_X ? -1 : 1, cell & VNI_FLIP_Y ? -1 : 1));
    return vni_then(placement, vni_moved(box.x, box.y));
}

vni_placement vni_cell_placement(const vni_tilemap *map, const vni_map_layer *layer,
                                 uint32_t cell) {
    const vni_frame *frame = &map->sheet.frames[vni_tile_of(map, cell)->frame];
    return vni_then(into_box(frame, cell, vni_cell_box(map, cell, frame)),
                    vni_moved(layer->offset_x, layer->offset_y));
}

vni_placement vni_object_tile_placement(const vni_tilemap *map, const vni_map_object *object) {
    const vni_frame *frame = &map->sheet.frames[vni_tile_of(map, object->cell)->frame];
    return into_box(frame, object->cell, vni_object_box(map, object, frame));
}

bool vni_fills_cell(const vni_tilemap *map, const vni_map_shape *shape,
                    const vni_placement *placement) {
    if (shape->kind != VNI_MAP_POLYGON || shape->corner_count != 4) return false;
    unsigned found = 0; // a bit for each corner of the cell
    for (int i = 0; i < 4; i++) {
        vni_corner corner = vni_place(placement, shape->corners[i]);
        bool right = corner.x == (float)map->tile_width, low = corner.y == (float)map->tile_height;
        if ((right || corner.x == 0) && (low || corner.y == 0)) found |= 1u << (right + 2 * low);
    }
    return found == 15;
}

static bool has_length(const vni_map_shape *round) {
    return round->corners[0].x != round->corners[1].x || round->corners[0].y != round->corners[1].y;
}

bool vni_round_figure(const vni_map_shape *shape, const vni_placement *placement,
                      vni_map_figure *figure) {
    if (shape->kind != VNI_MAP_ROUND) return false;
    vni_placement linear = *placement;
    linear.x = linear.y = 0;
    vni_corner a = vni_place(&linear, shape->corners[2]), b = vni_place(&linear, shape->corners[3]);
    double aa = (double)a.x * a.x + (double)a.y * a.y, bb = (double)b.x * b.x + (double)b.y * b.y;
    double ab = (double)a.x * b.x + (double)a.y * b.y;
    if (!(fabs(aa - bb) + fabs(ab) <= 1e-4 * aa)) return false; // Tiled writes six digits
    figure->corners[0] = vni_place(placement, shape->corners[0]);
    figure->corners[1] = vni_place(placement, shape->corners[1]);
    figure->count = has_length(shape) ? 2 : 1;
    figure->radius = (float)sqrt(aa);
    return true;
}

// Half an ellipse around each end. Without a length between them they share their last corners.
static uint32_t trace_round(const vni_map_shape *shape, vni_corner *corners) {
    enum { HALF = VNI_ELLIPSE_CORNERS / 2 };
    vni_corner along = shape->corners[2], across = shape->corners[3];
    uint32_t count = 0;
    for (int end = 0; end < 2; end++) {
        vni_corner center = shape->corners[end];
        for (int step = 0; step < HALF + has_length(shape); step++) {
            vni_sincos turn = vni_sincos_of(90 + (float)(end * HALF + step) * (180.0f / HALF));
            corners[count++] = (vni_corner){center.x + along.x * turn.cos + across.x * turn.sin,
                                            center.y + along.y * turn.cos + across.y * turn.sin};
        }
    }
    return count;
}

bool vni_polygon_figure(const vni_map_shape *shape, const vni_placement *placement,
                        vni_map_figure *figure) {
    VNI_ASSERT(shape->kind == VNI_MAP_POLYGON || shape->kind == VNI_MAP_ROUND);
    bool round = shape->kind == VNI_MAP_ROUND;
    const vni_corner *corners = round ? figure->corners : shape->corners;
    figure->count = round ? trace_round(shape, figure->corners) : shape->corner_count;
    figure->radius = 0;
    for (uint32_t i = 0; i < figure->count; i++) {
        figure->corners[i] = vni_place(placement, corners[i]);
    }
    return !vni_polygon_tidy(figure->corners, &figure->count);
}
