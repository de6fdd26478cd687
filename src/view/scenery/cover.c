// What hides the world: the fade between stages, and the mask around a playfield.
#include "view/state.h"

static void trace_outline(vni_view *view, const vn_camera_mask *mask) {
    vni_cover *cover = &view->list.cover;
    vn_vec3 size = view->camera.field;
    float unit = view->camera.unit, most = vni_min(size.x, size.y) / 2;
    cover->outline = vni_sdf_quad(VNI_QUAD_BOX, size.x, size.y, 0, 0);
    cover->outline.sdf.detail =
        mask->shape == VN_MASK_CIRCLE ? most : vn_clamp(mask->rounding / unit, 0, most);

    uint32_t count = vni_mask_corner_count(mask);
    if (count >= 3) {
        vni_corner corners[VNI_COUNT_OF(mask->polygon)];
        for (uint32_t i = 0; i < count; i++) {
            corners[i] = (vni_corner){vn_clamp(mask->polygon[i].x / unit, -size.x / 2, size.x / 2),
                                      vn_clamp(mask->polygon[i].y / unit, -size.y / 2, size.y / 2)};
        }
        cover->outline = vni_figure_quad(&view->list, &(vni_flat_figure){corners, count}, 0, 0);
    }
    for (int axis = 0; axis < 2; axis++) {
        cover->center[axis] = (float)cover->box[axis] + (float)cover->box[2 + axis] / 2 +
                              (cover->outline.box[axis] + cover->outline.box[2 + axis]) / 2;
    }
}

static void find_picture(vni_view *view, const vn_camera_mask *mask) {
    vni_cover *cover = &view->list.cover;
    const vni_asset *asset = vni_content_asset(view->content, VNI_ASSET_SHEET, mask->sheet);
    if (!asset || !asset->sheet.frame_count) return;
    const vni_frame *frame = asset->sheet.frames;
    cover->texture = vni_picture_texture(view, asset, frame);
    if (cover->texture == VNI_NO_INDEX) return;
    float width = (float)frame->full_width, height = (float)frame->full_height;
    // To cover the window it needs a texel to spare, as the outermost blend with the far side.
    float scale = mask->size > 0 ? mask->size / view->camera.unit / width
                                 : vni_max((float)view->frame.width / vni_max(width - 1, 1),
                                           (float)view->frame.height / vni_max(height - 1, 1));
    cover->picture_size[0] = width * scale;
    cover->picture_size[1] = height * scale;
    if (!mask->color) cover->color = VNI_WHITE;
}

// Both are left, bottom, width and height.
static void cut_box(int box[4], const int to[4]) {
    for (int axis = 0; axis < 2; axis++) {
        int end = box[axis] + box[2 + axis], limit = to[axis] + to[2 + axis];
        if (box[axis] < to[axis]) box[axis] = to[axis];
        if (end > limit) end = limit;
        box[2 + axis] = end > box[axis] ? end - box[axis] : 0;
    }
}

void vni_draw_cover(vni_view *view) {
    const vn_camera_mask *mask = &view->camera.desc.mask;
    int width = (int)view->camera.field.x, height = (int)view->camera.field.y;
    vni_cover *cover = &view->list.cover;
    *cover = (vni_cover){
        .fade = view->fade,
        .masks = mask->shape != VN_MASK_NONE,
        .box = {(view->frame.width - width) / 2, (view->frame.height - height) / 2, width, height},
        .color = mask->color,
        .edge = mask->edge,
        .texture = VNI_NO_INDEX};
    if (!cover->masks) return;
    trace_outline(view, mask);
    find_picture(view, mask);
    cut_box(view->list.scissor, cover->box);
}
