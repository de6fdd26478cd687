// Starling and Kenney XML, and the JSON of TexturePacker and Aseprite.
#include "base/assert.h"
#include "base/hash.h"
#include "base/map.h"
#include "import/assets/tree/tree.h"

#include <stdio.h>
#include <string.h>

enum { SIDE = VNI_MAX_IMAGE_SIDE, MAX_FRAMES = 65536, MAX_STEPS = 1 << 20 };

typedef struct atlas {
    vni_importer *im;
    VNI_ARRAY(vni_frame) frames;
    VNI_ARRAY(vni_location) locations; // of each frame
    VNI_ARRAY(vni_animation) animations;
    vni_map frame_by_name, uses_of_name;
    uint32_t step_count;
} atlas;

static size_t length_without_png(const char *name) {
    size_t length = strlen(name);
    return length > 4 && strcmp(name + length - 4, ".png") == 0 ? length - 4 : length;
}

static uint64_t key_of(const char *name) {
    return vni_hash_bytes(0, name, length_without_png(name)) | 1;
}

static bool add_frame(atlas *a, const vni_tree *node, const char *name, vni_frame frame) {
    vni_importer *im = a->im;
    if (a->frames.count == MAX_FRAMES)
        return vni_import_limit_error(im, node->location, "frames", MAX_FRAMES);
    if (frame.full_width == 0) frame.full_width = frame.width ? frame.width : 1;
    if (frame.full_height == 0) frame.full_height = frame.height ? frame.height : 1;
    frame.name = vni_arena_copy(im->arena, name, length_without_png(name));
    if (!frame.name ||
        !vni_map_put(&a->frame_by_name, &im->scratch.allocator, key_of(name), a->frames.count)) {
        return vni_import_memory_error(im);
    }
    return VNI_SCRATCH_PUSH(im, &a->frames, frame) &&
           VNI_SCRATCH_PUSH(im, &a->locations, node->location) && !im->result;
}

static bool read_starling_frame(atlas *a, const vni_tree *node) {
    vni_importer *im = a->im;
    uint32_t x = vni_tree_required_int(im, node, "x", 0, SIDE),
             y = vni_tree_required_int(im, node, "y", 0, SIDE);
    uint32_t stored_width = vni_tree_required_int(im, node, "width", 0, SIDE);
    uint32_t stored_height = vni_tree_required_int(im, node, "height", 0, SIDE);
    // Starling gives the size as it is stored.
    bool rotated = vni_tree_bool(im, node, "rotated", false);
    vni_frame frame = vni_untrimmed_frame(0, x, y, rotated ? stored_height : stored_width,
                                          rotated ? stored_width : stored_height);
    frame.rotated = rotated;
    frame.offset_x = (int32_t)-vni_tree_int(im, node, "frameX", -SIDE, SIDE, 0);
    frame.offset_y = (int32_t)-vni_tree_int(im, node, "frameY", -SIDE, SIDE, 0);
    frame.full_width = (uint32_t)vni_tree_int(im, node, "frameWidth", 0, SIDE, frame.width);
    frame.full_height = (uint32_t)vni_tree_int(im, node, "frameHeight", 0, SIDE, frame.height);
    if (frame.full_width && frame.full_height) {
        float width = (float)frame.full_width, height = (float)frame.full_height;
        frame.pivot_x = vni_tree_float(im, node, "pivotX", width / 2) / width;
        frame.pivot_y = vni_tree_float(im, node, "pivotY", height / 2) / height;
    }
    return add_frame(a, node, vni_tree_text(node, "name", ""), frame);
}

static bool read_json_frame(atlas *a, const vni_tree *node, const char *name) {
    vni_importer *im = a->im;
    const vni_tree *box = vni_tree_child(node, "frame");
    if (!box)
        return vni_import_error(im, node->location, "the frame \"%s\" has no \"frame\" box", name);
    uint32_t x = vni_tree_required_int(im, box, "x", 0, SIDE),
             y = vni_tree_required_int(im, box, "y", 0, SIDE);
    uint32_t width = vni_tree_required_int(im, box, "w", 0, SIDE);
    vni_frame frame =
        vni_untrimmed_frame(0, x, y, width, vni_tree_required_int(im, box, "h", 0, SIDE));
    frame.rotated = vni_tree_bool(im, node, "rotated", false);

    const vni_tree *trim = vni_tree_child(node, "spriteSourceSize");
    frame.offset_x = (int32_t)vni_tree_int(im, trim, "x", -SIDE, SIDE, 0);
    frame.offset_y = (int32_t)vni_tree_int(im, trim, "y", -SIDE, SIDE, 0);
    const vni_tree *full = vni_tree_child(node, "sourceSize");
    frame.full_width = (uint32_t)vni_tree_int(im, full, "w", 0, SIDE, 0);
    frame.full_height = (uint32_t)vni_tree_int(im, full, "h", 0, SIDE, 0);
    const vni_tree *pivot = vni_tree_child(node, "pivot|anchor");
    frame.pivot_x = vni_tree_float(im, pivot, "x", 0.5f);
    frame.pivot_y = vni_tree_float(im, pivot, "y", 0.5f);
    float milliseconds = vni_tree_float(im, node, "duration", 0);
    if (milliseconds >= 1) frame.seconds = milliseconds / 1000;
    return add_frame(a, node, name, frame);
}

static bool read_frames(atlas *a, const vni_tree *root) {
    VNI_EACH_CHILD(node, root, "SubTexture") {
        if (!read_starling_frame(a, node)) return false;
    }
    VNI_EACH_CHILD(node, root, "frames") {
        if (node->in_array && !read_json_frame(a, node, vni_tree_text(node, "filename", ""))) {
            return false;
        }
        for (const vni_tree *member = node->first; member && !node->in_array;
             member = member->next) {
            if (!read_json_frame(a, member, member->name)) return false;
        }
    }
    return a->frames.count > 0 ||
           vni_import_error(a->im, root->location, "the atlas has no frames");
}

// Returns the frame list, for the caller to fill in. A repeated name gets "#2" and so on.
static uint32_t *add_animation(atlas *a, const vni_tree *node, const char *name, uint32_t steps,
                               uint32_t repeat) {
    vni_importer *im = a->im;
    a->step_count += steps;
    if (a->step_count > MAX_STEPS)
        vni_import_limit_error(im, node->location, "animation steps", MAX_STEPS);
    uint32_t uses = vni_map_get(&a->uses_of_name, key_of(name));
    uses = uses == VNI_MISSING ? 1 : uses + 1;
    if (!vni_map_put(&a->uses_of_name, &im->scratch.allocator, key_of(name), uses)) {
        vni_import_memory_error(im);
    }
    if (im->result) return NULL;
    char numbered[256];
    snprintf(numbered, sizeof numbered, "%.200s#%u", name, uses);
    uint32_t *frames = vni_import_alloc(im, steps, sizeof *frames);
    vni_animation animation = {vni_import_copy_text(im, uses > 1 ? numbered : name), frames, steps,
                               repeat};
    return VNI_SCRATCH_PUSH(im, &a->animations, animation) ? frames : NULL;
}

static bool read_tag(atlas *a, const vni_tree *tag) {
    vni_importer *im = a->im;
    uint32_t from = vni_tree_required_int(im, tag, "from", 0, a->frames.count - 1);
    uint32_t to = vni_tree_required_int(im, tag, "to", from, a->frames.count - 1), span = to - from;
    uint32_t repeat = (uint32_t)vni_tree_int(im, tag, "repeat", 0, UINT16_MAX, 0);
    const vni_tree direction = {.name = vni_tree_text(tag, "direction", "forward")};
    bool reverse = vni_tree_is(&direction, "reverse|pingpong_reverse");
    bool pingpong = vni_tree_is(&direction, "pingpong|pingpong_reverse");
    if (!reverse && !pingpong && !vni_tree_is(&direction, "forward")) {
        return vni_import_error(im, tag->location,
                                "the direction \"%.40s\" is not forward, reverse, pingpong or "
                                "pingpong_reverse",
                                direction.name);
    }
    uint32_t steps = span + 1;
    if (pingpong && span > 0) {
        // Aseprite counts each way of a ping-pong as one repeat.
        steps = repeat ? repeat * span + 1 : 2 * span;
        if (steps > MAX_STEPS) steps = MAX_STEPS + 1;
        repeat = repeat != 0;
    }
    uint32_t *frames = add_animation(a, tag, vni_tree_text(tag, "name", ""), steps, repeat);
    for (uint32_t i = 0; frames && i < steps; i++) {
        uint32_t phase = span ? i % (2 * span) : 0,
                 along = phase <= span ? phase : 2 * span - phase;
        frames[i] = reverse ? to - along : from + along;
    }
    return !im->result;
}

// TexturePacker's `"animations": {"name": ["frame", ...]}`, where each list is a run of siblings.
static bool read_frame_lists(atlas *a, const vni_tree *lists) {
    for (const vni_tree *node = lists ? lists->first : NULL; node;) {
        uint32_t steps = 0;
        for (const vni_tree *at = node; at && at->name == node->name; at = at->next) steps++;
        uint32_t *frames = add_animation(a, node, node->name, steps, 0);
        if (!frames) return false;
        for (uint32_t i = 0; node && i < steps; i++, node = node->next) {
            frames[i] = vni_map_get(&a->frame_by_name, key_of(node->text));
            if (frames[i] != VNI_MISSING) continue;
            return vni_import_error(a->im, node->location,
                                    "the animation \"%s\" names no frame: \"%s\"", node->name,
                                    node->text);
        }
    }
    return true;
}

static bool read_animations(atlas *a, const vni_tree *root) {
    VNI_EACH_CHILD(tag, vni_tree_child(root, "meta"), "frameTags") {
        if (!read_tag(a, tag)) return false;
    }
    return read_frame_lists(a, vni_tree_child(root, "animations"));
}

static uint32_t right_of(const vni_frame *f) { return f->x + (f->rotated ? f->height : f->width); }
static uint32_t bottom_of(const vni_frame *f) { return f->y + (f->rotated ? f->width : f->height); }

static bool read_image(atlas *a, const vni_tree *root, vni_image *image) {
    vni_importer *im = a->im;
    const char *path = vni_tree_text(vni_tree_child(root, "meta"), "image", "");
    path = vni_tree_text(root, "imagePath", path);
    const char *file = path[0] ? vni_find_file(im, root->location.file, path) : NULL;
    if (!file) file = vni_find_with_extension(im, root->location.file, ".png");
    if (!file) file = vni_find_with_extension(im, root->location.file, ".jpg");
    vni_file_data data;
    if (file) return vni_load_asset_file(im, file, &data) && vni_decode_image(im, &data, image);

    uint32_t width = 1, height = 1;
    for (uint32_t i = 0; i < a->frames.count; i++) {
        const vni_frame *frame = &a->frames.items[i];
        if (right_of(frame) > width) width = right_of(frame);
        if (bottom_of(frame) > height) height = bottom_of(frame);
    }
    return vni_placeholder_image(im, root->location, path, width, height, image);
}

static bool frames_fit(atlas *a, const vni_image *image) {
    VNI_ASSERT(a->locations.count == a->frames.count);
    for (uint32_t i = 0; i < a->frames.count; i++) {
        const vni_frame *frame = &a->frames.items[i];
        if (right_of(frame) <= image->width && bottom_of(frame) <= image->height) continue;
        return vni_import_error(
            a->im, a->locations.items[i],
            "the frame \"%s\" reaches to (%u, %u), outside its image of %u by %u", frame->name,
            right_of(frame), bottom_of(frame), image->width, image->height);
    }
    return true;
}

bool vni_read_atlas(vni_importer *im, const vni_tree *root, vni_sheet *sheet) {
    atlas a = {im};
    vni_image image = {0};
    if (read_frames(&a, root) && read_animations(&a, root) && read_image(&a, root, &image) &&
        frames_fit(&a, &image)) {
        *sheet = (vni_sheet){
            vni_import_copy(im, &image, 1, sizeof image),
            vni_import_copy(im, a.frames.items, a.frames.count, sizeof(vni_frame)),
            vni_import_copy(im, a.animations.items, a.animations.count, sizeof(vni_animation)),
            1,
            a.frames.count,
            a.animations.count};
    }
    vni_map_free(&a.frame_by_name, &im->scratch.allocator);
    vni_map_free(&a.uses_of_name, &im->scratch.allocator);
    return !im->result;
}
