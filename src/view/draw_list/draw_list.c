#include "view/draw_list/draw_list.h"

#include <string.h>

static bool append(vni_draw_list *list, vni_pose pose, const vni_stamp *stamp) {
    if (!VNI_RESERVE(NULL, &list->batches, list->batches.count + 1) ||
        !VNI_RESERVE(NULL, &list->stamps, list->stamps.count + 1) ||
        !VNI_PUSH(NULL, &list->poses, pose))
        return false;
    list->stamps.items[list->stamps.count++] = *stamp;
    return true;
}

void vni_list_quad(vni_draw_list *list, vni_stage stage, uint32_t texture, vni_pose pose,
                   const vni_stamp *stamp) {
    if (stamp->figure <= VNI_FIGURE_GLYPH && texture == VNI_NO_INDEX) return;
    if (!append(list, pose, stamp)) return;
    if (list->batches.count) {
        vni_batch *last = &list->batches.items[list->batches.count - 1];
        if (last->stage == stage && last->texture == texture && !last->crowd &&
            last->mould == VNI_NO_INDEX) {
            if (last->figure != stamp->figure) last->figure = VNI_FIGURE_MIXED;
            last->count++;
            return;
        }
    }
    list->batches.items[list->batches.count++] =
        (vni_batch){stage, stamp->figure, texture, VNI_NO_INDEX, list->poses.count - 1, 1};
}

void vni_list_crowd(vni_draw_list *list, vni_stage stage, uint32_t texture, const vni_pose *poses,
                    uint32_t count, const vni_stamp *stamp) {
    if (stamp->figure <= VNI_FIGURE_GLYPH && texture == VNI_NO_INDEX) return;
    if (count == 0 || !append(list, poses[0], stamp)) return;
    list->batches.items[list->batches.count++] = (vni_batch){
        stage, stamp->figure, texture, VNI_NO_INDEX, list->poses.count - 1, count, poses};
}

void vni_list_models(vni_draw_list *list, vni_stage stage, uint32_t mould,
                     const vni_model_pose *poses, uint32_t count) {
    uint32_t first = list->model_poses.count;
    vni_batch batch = {stage, VNI_FIGURE_MIXED, VNI_NO_INDEX, mould, first, count};
    if (count == 0 || !VNI_RESERVE(NULL, &list->model_poses, (size_t)first + count) ||
        !VNI_PUSH(NULL, &list->batches, batch))
        return;
    memcpy(list->model_poses.items + first, poses, count * sizeof *poses);
    list->model_poses.count += count;
}

uint32_t vni_list_texture(vni_draw_list *list, const vni_image *image, bool repeats) {
    for (uint32_t i = 0; i < list->textures.count; i++) {
        const vni_texture *texture = &list->textures.items[i];
        if (texture->pixels == image->pixels && texture->repeats == repeats) return i;
    }
    vni_texture texture = {image->width, image->height, image->pixels, 1, .repeats = repeats};
    return VNI_PUSH(NULL, &list->textures, texture) ? list->textures.count - 1 : VNI_NO_INDEX;
}

void vni_list_clear(vni_draw_list *list) {
    list->batches.count = list->poses.count = list->stamps.count = list->model_poses.count = 0;
}

void vni_list_forget(vni_draw_list *list) {
    vni_list_clear(list);
    for (uint32_t i = 0; i < list->moulds.count; i++) {
        vni_free(NULL, list->moulds.items[i].vertices);
        vni_free(NULL, list->moulds.items[i].pieces);
    }
    list->moulds.count = list->textures.count = 0;
    list->generation++;
}

void vni_list_free(vni_draw_list *list) {
    vni_list_forget(list);
    vni_free(NULL, list->batches.items);
    vni_free(NULL, list->poses.items);
    vni_free(NULL, list->stamps.items);
    vni_free(NULL, list->model_poses.items);
    vni_free(NULL, list->textures.items);
    vni_free(NULL, list->moulds.items);
}
