// Collects the pages, frames and animations of an atlas of any format into a sheet.
#include "import/assets/atlas/atlas.h"

#include "base/hash.h"

#include <stdio.h>
#include <string.h>

uint64_t vni_atlas_key(vni_atlas_topic topic, uint64_t number, const char *text, size_t length) {
    return vni_hash_bytes(vni_hash_word(vni_hash_word(0, topic), number), text, length) | 1;
}

bool vni_atlas_put(vni_atlas *a, uint64_t key, uint32_t value) {
    return vni_map_put(&a->table, &a->im->scratch.allocator, key, value) ||
           vni_import_memory_error(a->im);
}

static size_t length_without_png(const char *name) {
    size_t length = strlen(name);
    return length > 4 && strcmp(name + length - 4, ".png") == 0 ? length - 4 : length;
}

static uint64_t key_of(vni_atlas_topic topic, const char *name) {
    return vni_atlas_key(topic, 0, name, length_without_png(name));
}

bool vni_atlas_add_frame(vni_atlas *a, const vni_tree *node, const char *name, vni_frame frame) {
    vni_importer *im = a->im;
    if (a->frames.count == VNI_MAX_ATLAS_FRAMES)
        return vni_import_limit_error(im, node->location, "frames", VNI_MAX_ATLAS_FRAMES);
    if (frame.full_width == 0) frame.full_width = frame.width ? frame.width : 1;
    if (frame.full_height == 0) frame.full_height = frame.height ? frame.height : 1;
    frame.name = vni_arena_copy(im->arena, name, length_without_png(name));
    if (!frame.name) return vni_import_memory_error(im);
    return vni_atlas_put(a, key_of(VNI_FRAME_BY_NAME, name), a->frames.count) &&
           VNI_SCRATCH_PUSH(im, &a->frames, frame) && VNI_SCRATCH_PUSH(im, &a->nodes, node) &&
           !im->result;
}

uint32_t vni_atlas_find_frame(const vni_atlas *a, const char *name) {
    return vni_map_get(&a->table, key_of(VNI_FRAME_BY_NAME, name));
}

bool vni_atlas_count_steps(vni_atlas *a, const vni_tree *node, uint32_t steps) {
    if (steps > VNI_MAX_ATLAS_STEPS - a->step_count)
        return vni_import_limit_error(a->im, node->location, "animation steps",
                                      VNI_MAX_ATLAS_STEPS);
    a->step_count += steps;
    return true;
}

uint32_t *vni_atlas_add_animation(vni_atlas *a, const vni_tree *node, const char *name,
                                  uint32_t steps, uint32_t repeat) {
    vni_importer *im = a->im;
    if (!vni_atlas_count_steps(a, node, steps)) return NULL;
    uint32_t uses = vni_map_get(&a->table, key_of(VNI_USES_OF_NAME, name));
    uses = uses == VNI_MISSING ? 1 : uses + 1;
    if (!vni_atlas_put(a, key_of(VNI_USES_OF_NAME, name), uses) || im->result) return NULL;
    char numbered[256];
    snprintf(numbered, sizeof numbered, "%.200s#%u", name, uses);
    uint32_t *frames = vni_import_alloc(im, steps, sizeof *frames);
    vni_animation animation = {vni_import_copy_text(im, uses > 1 ? numbered : name), frames, steps,
                               repeat};
    return VNI_SCRATCH_PUSH(im, &a->animations, animation) && !im->result ? frames : NULL;
}

static uint32_t right_of(const vni_frame *f) { return f->x + vni_stored_width(f); }
static uint32_t bottom_of(const vni_frame *f) { return f->y + vni_stored_height(f); }

static bool make_placeholder(vni_atlas *a, vni_location location, const char *path,
                             uint32_t first_frame, vni_image *image) {
    uint32_t width = 1, height = 1;
    for (uint32_t i = first_frame; i < a->frames.count; i++) {
        const vni_frame *frame = &a->frames.items[i];
        if (right_of(frame) > width) width = right_of(frame);
        if (bottom_of(frame) > height) height = bottom_of(frame);
    }
    return vni_placeholder_image(a->im, location, path, width, height, image);
}

// False if the child is missing or no number.
static bool has_number(const vni_tree *node, const char *name, double *number) {
    const char *text = vni_tree_text(node, name, "");
    return vni_next_number(&text, number);
}

static void check_size(const vni_atlas *a, const vni_tree *about, const vni_image *image) {
    const vni_tree *size = vni_tree_child(about, "size");
    double width = 0, height = 0;
    if (!has_number(size, "w", &width) || !has_number(size, "h", &height)) return;
    if (width == image->width && height == image->height) return;
    vni_warning(a->im->desc->log, size->location,
                "the atlas is for an image of %.0f by %.0f, but this one is %u by %u", width,
                height, image->width, image->height);
}

static void check_scale(const vni_atlas *a, const vni_tree *about) {
    double scale = 1;
    if (!has_number(about, "scale", &scale) || scale == 1) return;
    vni_warning(a->im->desc->log, about->location,
                "the \"scale\" of %.20s is not undone: a sprite without a size or a radius is as "
                "large as its pixels",
                vni_tree_text(about, "scale", ""));
}

bool vni_atlas_add_page(vni_atlas *a, const vni_tree *about, const char *path,
                        uint32_t first_frame) {
    vni_importer *im = a->im;
    vni_location location = about->location;
    if (a->images.count == VNI_MAX_ATLAS_PAGES)
        return vni_import_limit_error(im, location, "pages", VNI_MAX_ATLAS_PAGES);
    const char *file = path[0] ? vni_find_file(im, location.file, path) : NULL;
    if (!file) file = vni_find_with_extension(im, location.file, ".png");
    if (!file) file = vni_find_with_extension(im, location.file, ".jpg");
    vni_file_data data;
    vni_image image;
    if (file ? !vni_load_asset_file(im, file, &data) || !vni_decode_image(im, &data, &image)
             : !make_placeholder(a, location, path, first_frame, &image)) {
        return false;
    }
    for (uint32_t i = first_frame; i < a->frames.count; i++) {
        vni_frame *frame = &a->frames.items[i];
        frame->image = a->images.count;
        if (right_of(frame) <= image.width && bottom_of(frame) <= image.height) continue;
        return vni_import_error(
            im, a->nodes.items[i]->location,
            "the frame \"%s\" reaches to (%u, %u), outside its image of %u by %u", frame->name,
            right_of(frame), bottom_of(frame), image.width, image.height);
    }
    if (file) check_size(a, about, &image);
    if (a->images.count == 0) check_scale(a, about);
    return VNI_SCRATCH_PUSH(im, &a->images, image);
}

void vni_atlas_warn_of(const vni_atlas *a, const char *names, const char *consequence) {
    for (uint32_t i = 0; i < a->frames.count; i++) {
        VNI_EACH_CHILD(member, a->nodes.items[i], names) {
            if (strcmp(member->text, "false") == 0) continue;
            vni_warning(a->im->desc->log, member->location,
                        "\"%s\" is not supported, as in the frame \"%s\": %s", member->name,
                        a->frames.items[i].name, consequence);
            return;
        }
    }
}

bool vni_read_atlas(vni_importer *im, const vni_tree *root, vni_sheet *sheet) {
    vni_atlas a = {im};
    bool is_xml = root->name[0];
    if (is_xml ? vni_read_starling(&a, root) : vni_read_texture_packer(&a, root)) {
        *sheet = (vni_sheet){
            vni_import_copy(im, a.images.items, a.images.count, sizeof(vni_image)),
            vni_import_copy(im, a.frames.items, a.frames.count, sizeof(vni_frame)),
            vni_import_copy(im, a.animations.items, a.animations.count, sizeof(vni_animation)),
            a.images.count,
            a.frames.count,
            a.animations.count,
            a.extra_count};
    }
    vni_map_free(&a.table, &im->scratch.allocator);
    return !im->result;
}
