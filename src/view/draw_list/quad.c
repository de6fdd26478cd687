#include "view/draw_list/quad.h"

#include "base/exact.h"
#include "view/color.h"

vni_stamp vni_figure_stamp(vni_figure figure, float width, float height, float line, float glow) {
    float x = (width + line) / 2 + glow, y = (height + line) / 2 + glow;
    return (vni_stamp){.box = {-x, -y, x, y},
                       .form = {width / 2, height / 2, line / 2},
                       .glow = glow,
                       .color = VNI_WHITE,
                       .figure = (uint8_t)figure};
}

vni_stamp vni_shape_stamp(const vni_shape *shape, float radius) {
    static const struct {
        vni_figure figure;
        float tallness, halo;
        bool solid;
    } kinds[] = {
        [VNI_SHAPE_CIRCLE] = {VNI_FIGURE_CIRCLE, 1, 0.7f, true},
        [VNI_SHAPE_RING] = {VNI_FIGURE_CIRCLE, 1, 0.25f},
        [VNI_SHAPE_BOLT] = {VNI_FIGURE_BOX, 3.5f, 0.9f, true},
        [VNI_SHAPE_BOX] = {VNI_FIGURE_BOX, 1, 0.25f},
        [VNI_SHAPE_POLYGON] = {VNI_FIGURE_POLYGON, 1, 0.25f},
        [VNI_SHAPE_STAR] = {VNI_FIGURE_STAR, 1, 0.25f},
        [VNI_SHAPE_DART] = {VNI_FIGURE_DART, 1.15f, 0.25f},
        [VNI_SHAPE_FLAME] = {VNI_FIGURE_FLAME, 2.5f, 0.7f, true},
    };
    int kind = (uint32_t)shape->kind < VNI_COUNT_OF(kinds) ? shape->kind : VNI_SHAPE_CIRCLE;
    float width = shape->size[0] > 0 ? shape->size[0] : 2 * radius;
    float height = shape->size[1] > 0 ? shape->size[1] : width * kinds[kind].tallness;
    float least = vni_min(width, height);
    float line = shape->width > 0 ? shape->width : (kinds[kind].solid ? 0 : least * 0.07f);
    float glow = shape->glow * (shape->width > 0 ? line * 3.5f : least * kinds[kind].halo);

    vni_stamp stamp = vni_figure_stamp(kinds[kind].figure, width, height, line, glow);
    stamp.form.detail = kind == VNI_SHAPE_BOLT  ? least / 2
                        : kind == VNI_SHAPE_BOX ? least / 12
                                                : (float)shape->sides;
    if (kind == VNI_SHAPE_FLAME) { // its root is on the pose, and it points backwards
        stamp.box[1] -= height / 2 - least / 2;
        stamp.box[3] -= height / 2 - least / 2;
    }
    stamp.fill = shape->fill;
    stamp.core = vni_min(shape->glow, 1) * (line > 0 ? 0.45f : 0.9f);
    stamp.turn = shape->angle;
    stamp.color = shape->color;
    stamp.additive = shape->additive;
    return stamp;
}

vni_stamp vni_frame_stamp(const vni_frame *frame, float width, float height, float pivot_x,
                          float pivot_y) {
    float across = width / vni_max((float)frame->full_width, 1);
    float down = height / vni_max((float)frame->full_height, 1);
    float left = (float)frame->offset_x * across - pivot_x * width;
    float top = pivot_y * height - (float)frame->offset_y * down;
    float x = (float)frame->x, y = (float)frame->y;
    float w = (float)frame->width, h = (float)frame->height;
    return (vni_stamp){.box = {left, top - h * down, left + w * across, top},
                       .texels = {x, y, x + (frame->rotated ? h : w), y + (frame->rotated ? w : h)},
                       .color = VNI_WHITE,
                       .figure = VNI_FIGURE_PICTURE,
                       .rotated = frame->rotated};
}

float vni_stamp_reach(const vni_stamp *stamp) {
    return vn_length(vn_xy(vni_max(fabsf(stamp->box[0]), fabsf(stamp->box[2])),
                           vni_max(fabsf(stamp->box[1]), fabsf(stamp->box[3]))));
}

void vni_list_line(vni_draw_list *list, vni_stage stage, vn_vec3 from, vn_vec3 to,
                   const vn_pen *pen) {
    vn_vec3 along = vn_xy(to.x - from.x, to.y - from.y);
    vn_pen solid = *pen;
    solid.width = 0;
    solid.rounding = pen->width / 2;
    solid.heading = vn_heading_of(along);
    vni_list_rect(list, stage, vn_times(vn_plus(from, to), 0.5f),
                  vn_xy(pen->width, vn_length(along) + pen->width), &solid);
}

void vni_list_rect(vni_draw_list *list, vni_stage stage, vn_vec3 center, vn_vec3 size,
                   const vn_pen *pen) {
    vni_stamp stamp = vni_figure_stamp(VNI_FIGURE_BOX, size.x, size.y, pen->width, pen->glow);
    stamp.form.detail = vni_min(pen->rounding, vni_min(size.x, size.y) / 2);
    stamp.additive = pen->additive;
    vni_list_quad(list, stage, VNI_NO_INDEX, vni_pose_at(center, pen->heading, 1, pen->color),
                  &stamp);
}
