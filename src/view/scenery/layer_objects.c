// The objects of a Tiled map that are scenery: tiles, texts, and the images of layers.
#include "sim/walls/placed_map.h"
#include "view/scenery/placed_layer.h"

#include <string.h>

enum { HORIZON = 40 }; // how far a tilted camera sees an image repeat, in distances to its target

// Of a usual font, as shares of its size: a capital, and the room above and below one.
static const float capital = 0.72f, above_capital = 0.2f, below_baseline = 0.23f;

// From an object's centre and before its rotation, to the world.
static vn_vec3 point_of(const vni_placed_layer *placed, const vni_map_object *object, float x,
                        float y) {
    vni_placement turn = vni_turned(-object->rotation);
    vni_corner offset = vni_place(&turn, (vni_corner){x, y});
    return vni_layer_point(placed, object->x + offset.x, object->y + offset.y);
}

static void draw_tile(const vni_placed_layer *placed, const vni_map_object *object) {
    const vni_frame *frame = vni_tile_frame(placed, object->cell);
    vni_tile_box box = vni_object_box(placed->map, object, frame);
    vni_quad quad = vni_tile_quad(placed, object->cell, frame, box);
    vni_draw_list *list = &placed->view->list;
    vn_color tint = vn_fade(placed->layer->tint, 1 - object->transparency);
    vni_push_quad(list, VNI_PASS_UNDER,
                  vni_texture_index(list, &placed->map->sheet.images[frame->image], false),
                  vni_instance_at(point_of(placed, object, (float)box.x, (float)box.y),
                                  object->rotation, placed->pixel, tint),
                  &quad);
}

// A text may run out of its box, but by no more than a line for each of its bytes.
static bool may_show(const vni_placed_layer *placed, const vni_map_object *object) {
    float pixels = fabsf(object->width) + fabsf(object->height) +
                   1.3f * object->text.size * (float)strlen(object->text.text);
    const vni_frustum *frustum = &placed->view->camera.frustum;
    float reach = pixels * placed->pixel + 0.05f * frustum->half_height; // and shake
    vn_vec3 at = vni_layer_point(placed, object->x, object->y);
    vni_world_rect seen = vni_frustum_bounds(frustum, at.z, at.z);
    return at.x + reach >= seen.min[0] && at.x - reach <= seen.max[0] &&
           at.y + reach >= seen.min[1] && at.y - reach <= seen.max[1];
}

// As in Tiled, it takes its layer's opacity but not its tint.
static void draw_text(const vni_placed_layer *placed, const vni_map_object *object) {
    static const vn_anchor anchors[3][3] = {{VN_TOP_LEFT, VN_TOP, VN_TOP_RIGHT},
                                            {VN_LEFT, VN_CENTER, VN_RIGHT},
                                            {VN_BOTTOM_LEFT, VN_BOTTOM, VN_BOTTOM_RIGHT}};
    const vni_map_text *text = &object->text;
    float opacity = (float)(placed->layer->tint & 255) / 255 * (1 - object->transparency);
    vn_pen pen = {vn_fade(text->color, opacity), capital * text->size * placed->pixel,
                  .heading = object->rotation, .additive = placed->layer->additive,
                  .align = anchors[text->row][text->column]};
    if (!(pen.color & 255) || !(pen.size > 0) || !may_show(placed, object)) return;
    if (text->bold) pen.width = 1.5f * VNI_STROKE_WIDTH * pen.size;
    if (text->wraps) pen.wrap = object->width * placed->pixel;
    const float insets[] = {above_capital, (above_capital - below_baseline) / 2, -below_baseline};
    float x = ((float)text->column - 1) * object->width / 2;
    float y = ((float)text->row - 1) * object->height / 2 + insets[text->row] * text->size;
    vn_canvas canvas = {placed->view, VNI_PASS_UNDER, VN_CENTER};
    vn_draw_text(&canvas, point_of(placed, object, x, y), &pen, "%s",
                 vn_translate(&canvas, text->text));
}

// One quad covers all that is seen of it, so a small image costs no more than a large one.
static void draw_repeating(const vni_placed_layer *placed, const vni_map_object *object) {
    const vni_map_layer *layer = placed->layer;
    const vni_frustum *frustum = &placed->view->camera.frustum;
    vn_vec3 foot =
        vni_layer_point(placed, object->x - object->width / 2, object->y + object->height / 2);
    vni_world_rect seen = vni_frustum_bounds(frustum, foot.z, foot.z);
    const float target[2] = {frustum->target.x, frustum->target.y}, start[2] = {foot.x, foot.y};
    const float size[2] = {object->width * placed->pixel, object->height * placed->pixel};
    float far = HORIZON * frustum->distance + frustum->half_width + frustum->half_height;
    float slack = 0.12f * frustum->half_height; // for shake
    float low[2], high[2], from[2] = {0, 0}, to[2] = {1, 1};
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = start[axis] - target[axis];
        high[axis] = low[axis] + size[axis];
        if (!layer->repeats[axis]) continue;
        float first = fmodf(low[axis], size[axis]);
        low[axis] = vni_max(seen.min[axis] - target[axis], -far) - slack;
        high[axis] = vni_min(seen.max[axis] - target[axis], far) + slack;
        from[axis] = (low[axis] - first) / size[axis];
        to[axis] = (high[axis] - first) / size[axis];
    }
    const vni_quad quad = {.box = {low[0], low[1], high[0], high[1]},
                           .texels = {from[0], 1 - to[1], to[0], 1 - from[1]},
                           .glow = layer->repeats[0],
                           .fill = layer->repeats[1],
                           .color = layer->tint,
                           .kind = VNI_QUAD_TILED,
                           .additive = layer->additive,
                           .pixelated = true};
    vni_draw_list *list = &placed->view->list;
    const vni_image *image =
        &placed->map->sheet.images[vni_tile_frame(placed, object->cell)->image];
    uint32_t texture = vni_texture_index(list, image, true);
    if (texture == VNI_NO_INDEX) return;
    vni_push_quad(list, VNI_PASS_UNDER, texture,
                  vni_instance_at((vn_vec3){target[0], target[1], foot.z}, 0, 1, VNI_WHITE), &quad);
}

void vni_draw_map_objects(const vni_placed_layer *placed) {
    const vni_map_layer *layer = placed->layer;
    for (uint32_t i = 0; i < layer->object_count; i++) {
        const vni_map_object *object = &placed->map->objects[layer->first_object + i];
        bool shows = object->visible && (object->cell || object->text.text);
        if (!shows || vni_object_prefab(placed->view->content, object)) continue;
        if (!object->cell) {
            draw_text(placed, object);
        } else if (layer->repeats[0] || layer->repeats[1]) {
            draw_repeating(placed, object);
        } else {
            draw_tile(placed, object);
        }
    }
}
