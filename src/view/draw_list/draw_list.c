#include "view/draw_list/draw_list.h"

#include "base/assert.h"

#include <string.h>

static bool append(vni_draw_list *list, vni_instance instance, const vni_quad *quad) {
    VNI_ASSERT(quad->kind < VNI_QUAD_MIXED);
    VNI_ASSERT(list->quads.count == list->instances.count);
    if (!VNI_RESERVE(NULL, &list->batches, list->batches.count + 1) ||
        !VNI_RESERVE(NULL, &list->quads, list->quads.count + 1) ||
        !VNI_PUSH(NULL, &list->instances, instance))
        return false;
    list->quads.items[list->quads.count++] = *quad;
    return true;
}

void vni_push_quad(vni_draw_list *list, vni_pass pass, uint32_t texture, vni_instance instance,
                   const vni_quad *quad) {
    if (quad->kind <= VNI_QUAD_GLYPH && texture == VNI_NO_INDEX) return;
    if (!append(list, instance, quad)) return;
    if (list->batches.count) {
        vni_batch *last = &list->batches.items[list->batches.count - 1];
        if (last->pass == pass && last->texture == texture && !last->borrowed &&
            last->mesh == VNI_NO_INDEX && (last->kind == quad->kind || texture == VNI_NO_INDEX)) {
            if (last->kind != quad->kind) last->kind = VNI_QUAD_MIXED;
            last->count++;
            return;
        }
    }
    list->batches.items[list->batches.count++] =
        (vni_batch){pass, quad->kind, texture, VNI_NO_INDEX, list->instances.count - 1, 1};
}

void vni_push_instances(vni_draw_list *list, vni_pass pass, uint32_t texture,
                        const vni_instance *instances, uint32_t count, const vni_quad *quad) {
    if (quad->kind <= VNI_QUAD_GLYPH && texture == VNI_NO_INDEX) return;
    if (count == 0 || !append(list, instances[0], quad)) return;
    list->batches.items[list->batches.count++] = (vni_batch){
        pass, quad->kind, texture, VNI_NO_INDEX, list->instances.count - 1, count, instances};
}

// False if the batch has no room for the entry's texture.
static bool admit(vni_batch *batch, const vni_palette_entry *entry) {
    uint32_t at = 0;
    while (at < batch->texture_count && batch->textures[at] != entry->texture) at++;
    if (entry->texture != VNI_NO_INDEX && at == batch->texture_count) {
        if (at == VNI_BATCH_TEXTURES) return false;
        batch->textures[batch->texture_count++] = entry->texture;
    }
    if (batch->kind != entry->quad.kind || batch->texture_count > 1)
        batch->kind = batch->texture_count ? VNI_QUAD_ANY : VNI_QUAD_MIXED;
    return true;
}

// Returns how many of the entries fit the batch. Nearly all have been seen in it before, which is
// checked for many at once.
static uint32_t admit_all(vni_draw_list *list, vni_batch *batch, uint32_t count) {
    enum { BLOCK = 64 };
    vni_palette_entry *palette = list->palette.items;
    const uint16_t *entries = batch->entries;
    uint64_t number = ++list->palette_batches;
    for (uint32_t first = 0; first < count; first += BLOCK) {
        uint64_t unseen = count - first < BLOCK;
        for (size_t i = 0, end = unseen ? 0 : BLOCK; i < end; i++)
            unseen |= palette[entries[first + i]].batch ^ number;
        for (uint32_t i = first; unseen && i < first + BLOCK && i < count; i++) {
            if (!admit(batch, &palette[entries[i]])) return i;
            palette[entries[i]].batch = number;
        }
    }
    return count;
}

void vni_push_from_palette(vni_draw_list *list, vni_pass pass, const vni_instance *instances,
                           const uint16_t *entries, uint32_t count) {
    for (uint32_t at = 0; at < count;) {
        vni_batch batch = {pass,
                           list->palette.items[entries[at]].quad.kind,
                           VNI_NO_INDEX,
                           VNI_NO_INDEX,
                           .borrowed = instances + at,
                           .entries = entries + at};
        batch.count = admit_all(list, &batch, count - at);
        at += batch.count;
        if (!VNI_PUSH(NULL, &list->batches, batch)) return;
    }
}

void vni_push_models(vni_draw_list *list, vni_pass pass, uint32_t mesh,
                     const vni_model_instance *instances, uint32_t count) {
    VNI_ASSERT(mesh < list->meshes.count);
    uint32_t first = list->model_instances.count;
    vni_batch batch = {pass, VNI_QUAD_MIXED, VNI_NO_INDEX, mesh, first, count};
    if (count == 0 || !VNI_RESERVE(NULL, &list->model_instances, (size_t)first + count) ||
        !VNI_PUSH(NULL, &list->batches, batch))
        return;
    memcpy(list->model_instances.items + first, instances, count * sizeof *instances);
    list->model_instances.count += count;
}

static uint32_t find_texture(vni_draw_list *list, const vni_image *image, bool repeats,
                             vni_sampler sampler) {
    for (uint32_t i = 0; i < list->textures.count; i++) {
        const vni_texture *texture = &list->textures.items[i];
        if (texture->pixels == image->pixels && texture->repeats == repeats &&
            (!repeats || vni_same_sampler(texture->sampler, sampler)))
            return i;
    }
    vni_texture texture = {image->width, image->height, image->pixels, 1, false, repeats, sampler};
    return VNI_PUSH(NULL, &list->textures, texture) ? list->textures.count - 1 : VNI_NO_INDEX;
}

uint32_t vni_texture_index(vni_draw_list *list, const vni_image *image, bool repeats) {
    return find_texture(list, image, repeats, (vni_sampler){0});
}

uint32_t vni_sampled_texture_index(vni_draw_list *list, const vni_image *image,
                                   vni_sampler sampler) {
    return find_texture(list, image, true, sampler);
}

uint16_t vni_palette_add(vni_draw_list *list, uint32_t texture, const vni_quad *quad) {
    bool added = list->palette.count < VNI_MAX_PALETTE &&
                 VNI_PUSH(NULL, &list->palette, (vni_palette_entry){*quad, texture});
    return added ? (uint16_t)(list->palette.count - 1) : VNI_NO_ENTRY;
}

void vni_draw_list_clear(vni_draw_list *list) {
    list->batches.count = list->instances.count = list->quads.count = list->model_instances.count =
        0;
    list->corners.count = list->lasting_corners;
    list->cover = (vni_cover){0};
}

void vni_draw_list_reset(vni_draw_list *list) {
    list->lasting_corners = 0;
    vni_draw_list_clear(list);
    for (uint32_t i = 0; i < list->meshes.count; i++) {
        vni_free(NULL, list->meshes.items[i].vertices);
        vni_free(NULL, list->meshes.items[i].submeshes);
    }
    list->meshes.count = list->textures.count = list->palette.count = 0;
    list->generation++;
}

void vni_draw_list_free(vni_draw_list *list) {
    vni_draw_list_reset(list);
    vni_free(NULL, list->batches.items);
    vni_free(NULL, list->instances.items);
    vni_free(NULL, list->quads.items);
    vni_free(NULL, list->model_instances.items);
    vni_free(NULL, list->corners.items);
    vni_free(NULL, list->textures.items);
    vni_free(NULL, list->meshes.items);
    vni_free(NULL, list->palette.items);
}
