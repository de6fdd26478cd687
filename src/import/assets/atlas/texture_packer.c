// TexturePacker's JSON, as a hash or an array, in one file or a multipack. Aseprite writes it too.
#include "import/assets/atlas/atlas.h"

#include "base/parse.h"
#include "base/sort.h"

#include <string.h>

enum { SIDE = VNI_MAX_IMAGE_SIDE };

typedef struct pack_file {
    const char *path;
    const vni_tree *root;
} pack_file;

typedef VNI_ARRAY(pack_file) pack_files;

static bool read_frame(vni_atlas *a, const vni_tree *node, const char *name) {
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
    return vni_atlas_add_frame(a, node, name, frame);
}

static void undo_premultiplying(const vni_image *image) {
    uint8_t *pixel = (uint8_t *)image->pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++, pixel += 4) {
        for (int c = 0; c < 3 && pixel[3]; c++)
            pixel[c] = vni_color_byte((double)pixel[c] / pixel[3]);
    }
}

// `page` holds the frames, and `about` the facts of their image.
static bool read_page(vni_atlas *a, const vni_tree *page, const vni_tree *about) {
    uint32_t first = a->frames.count;
    VNI_EACH_CHILD(node, page, "frames") {
        if (node->in_array && !read_frame(a, node, vni_tree_text(node, "filename", "")))
            return false;
        for (const vni_tree *member = node->first; member && !node->in_array;
             member = member->next) {
            if (!read_frame(a, member, member->name)) return false;
        }
    }
    if (a->frames.count == first)
        return vni_import_error(a->im, page->location, "the atlas has no frames");
    if (!vni_atlas_add_page(a, about, vni_tree_text(about, "image", ""), first)) return false;
    if (strcmp(vni_tree_text(about, "premultipliedAlpha|premultiplyAlpha", ""), "true") == 0)
        undo_premultiplying(&a->images.items[a->images.count - 1]);
    const vni_tree *normals = vni_tree_child(about, "normalMap|normal_map");
    if (normals) {
        vni_warning(a->im->desc->log, normals->location,
                    "the normal map \"%s\" is not used: sprites are not lit", normals->text);
    }
    return true;
}

// Phaser 3 has all pages in one file, as `textures`.
static bool read_pages(vni_atlas *a, const vni_tree *root) {
    const vni_tree *meta = vni_tree_child(root, "meta");
    if (vni_tree_child(root, "frames") || !vni_tree_child(root, "textures"))
        return read_page(a, root, meta ? meta : root);
    VNI_EACH_CHILD(page, root, "textures") {
        if (!read_page(a, page, page)) return false;
    }
    return true;
}

// The files of a multipack all name each other, so most are known already.
static bool add_related(vni_importer *im, pack_files *files, const vni_tree *related) {
    const char *path = vni_find_file(im, related->location.file, related->text);
    if (!path) {
        vni_warning(im->desc->log, related->location,
                    "the multipack's file \"%s\" is missing, and its frames with it",
                    related->text);
        return !im->result;
    }
    for (uint32_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i].path, path) == 0) return true;
    }
    if (files->count == VNI_MAX_ATLAS_PAGES)
        return vni_import_limit_error(im, related->location, "pages", VNI_MAX_ATLAS_PAGES);
    vni_file_data data;
    if (!vni_load_asset_file(im, path, &data) || !vni_convert_to_utf8(im, &data)) return false;
    const vni_tree *root = vni_parse_json(im, &data);
    return root && VNI_SCRATCH_PUSH(im, files, (pack_file){path, root});
}

static bool read_files(vni_atlas *a, pack_files *files) {
    for (uint32_t i = 0; i < files->count; i++) {
        const vni_tree *root = files->items[i].root;
        if (!read_pages(a, root)) return false;
        uint32_t count = 0;
        VNI_EACH_CHILD(related, vni_tree_child(root, "meta"), "related_multi_packs") {
            if (++count > VNI_MAX_ATLAS_PAGES) {
                return vni_import_limit_error(a->im, related->location, "pages",
                                              VNI_MAX_ATLAS_PAGES);
            }
            if (!add_related(a->im, files, related)) return false;
        }
    }
    return true;
}

static uint64_t last_number_in(const char *name) {
    uint64_t number = 0;
    while (*(name += strcspn(name, "0123456789"))) {
        vni_scan_digits(name, 10, &number);
        name += strspn(name, "0123456789");
    }
    return number;
}

// Each file of a multipack may list all of an animation, or only its own frames of it. This joins
// the newest animation to an earlier one, in the order of the numbers in the frames' names.
static bool join_lists(vni_atlas *a, const vni_tree *lists, vni_animation *whole) {
    const vni_animation *part = &a->animations.items[--a->animations.count];
    for (uint32_t i = 0; i < whole->frame_count; i++) {
        if (whole->frames[i] == part->frames[0]) return true;
    }
    if (!vni_atlas_count_steps(a, lists, whole->frame_count)) return false;
    uint32_t count = whole->frame_count + part->frame_count;
    vni_keyed *order = vni_scratch_alloc(a->im, count, 2 * sizeof *order);
    uint32_t *frames = vni_import_alloc(a->im, count, sizeof *frames);
    if (!order || !frames) return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t frame =
            i < whole->frame_count ? whole->frames[i] : part->frames[i - whole->frame_count];
        order[i] = (vni_keyed){last_number_in(a->frames.items[frame].name), frame};
    }
    vni_sort_keyed(order, order + count, count);
    for (uint32_t i = 0; i < count; i++) frames[i] = (uint32_t)order[i].value;
    whole->frames = frames;
    whole->frame_count = count;
    return true;
}

// `"animations": {"name": ["frame", ...]}`, where each list is a run of siblings.
static bool read_frame_lists(vni_atlas *a, const vni_tree *lists) {
    for (const vni_tree *node = lists ? lists->first : NULL; node;) {
        uint64_t key = vni_atlas_key(VNI_LIST_BY_NAME, 0, node->name, strlen(node->name));
        uint32_t steps = 0, earlier = vni_map_get(&a->table, key);
        for (const vni_tree *at = node; at && at->name == node->name; at = at->next) steps++;
        uint32_t *frames = vni_atlas_add_animation(a, node, node->name, steps, 0);
        if (!frames) return false;
        for (uint32_t i = 0; node && i < steps; i++, node = node->next) {
            frames[i] = vni_atlas_find_frame(a, node->text);
            if (frames[i] != VNI_MISSING) continue;
            return vni_import_error(a->im, node->location,
                                    "the animation \"%s\" names no frame: \"%s\"", node->name,
                                    node->text);
        }
        if (earlier == VNI_MISSING ? !vni_atlas_put(a, key, a->animations.count - 1)
                                   : !join_lists(a, lists, &a->animations.items[earlier])) {
            return false;
        }
    }
    return true;
}

bool vni_read_texture_packer(vni_atlas *a, const vni_tree *root) {
    vni_importer *im = a->im;
    pack_files files = {0};
    pack_file first = {vni_path_join(&im->scratch, NULL, root->location.file), root};
    if (!first.path) return vni_import_memory_error(im);
    if (!VNI_SCRATCH_PUSH(im, &files, first) || !read_files(a, &files)) return false;
    vni_atlas_warn_of(a, "scale9Borders|borders", "a sprite stretches evenly, not in nine slices");
    if (!vni_cut_out_meshes(a) || !vni_read_aseprite(a, vni_tree_child(root, "meta"))) return false;
    for (uint32_t i = 0; i < files.count; i++) {
        if (!read_frame_lists(a, vni_tree_child(files.items[i].root, "animations"))) return false;
    }
    return true;
}
