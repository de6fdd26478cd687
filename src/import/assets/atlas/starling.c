// Starling's XML, which Kenney, TexturePacker and Adobe Animate write too.
#include "import/assets/atlas/atlas.h"

#include <math.h>
#include <string.h>

enum { SIDE = VNI_MAX_IMAGE_SIDE, MAX_STEM = 128 };

// A frame is whole pixels, and the file's numbers need not be. What rounding moves a picture by,
// its pivot is moved by too, so it is drawn where the file says.
typedef struct placement {
    float pivot[2]; // in the file's pixels
    float shift[2];
    bool has_pivot;
} placement;

static float read_length(vni_importer *im, const vni_tree *node, const char *name, int low) {
    float length = vni_tree_float(im, node, name, 0);
    if (length >= (float)low && length <= SIDE) return length;
    vni_import_error(im, vni_tree_child(node, name)->location,
                     "\"%s\" is %.40s, but must be from %d to %d", name,
                     vni_tree_text(node, name, ""), low, SIDE);
    return 0;
}

static float read_required(vni_importer *im, const vni_tree *node, const char *name) {
    if (!vni_tree_child(node, name))
        vni_import_error(im, node->location, "\"%s\" is missing", name);
    return read_length(im, node, name, 0);
}

// Halves go down, so that an edge in the middle of an image's last pixel stays within it.
static float nearest(float length) { return ceilf(length - 0.5f); }

static bool read_frame(vni_atlas *a, const vni_tree *node, placement *place) {
    vni_importer *im = a->im;
    float x = read_required(im, node, "x"), y = read_required(im, node, "y");
    // Starling gives the size as it is stored.
    float across = read_required(im, node, "width"), down = read_required(im, node, "height");
    bool rotated = vni_tree_bool(im, node, "rotated", false);
    uint32_t left = (uint32_t)nearest(x), columns = (uint32_t)nearest(x + across) - left;
    uint32_t top = (uint32_t)nearest(y), rows = (uint32_t)nearest(y + down) - top;
    vni_frame frame =
        vni_untrimmed_frame(0, left, top, rotated ? rows : columns, rotated ? columns : rows);
    frame.rotated = rotated;

    float offset[2] = {-read_length(im, node, "frameX", -SIDE),
                       -read_length(im, node, "frameY", -SIDE)};
    float full[2] = {read_length(im, node, "frameWidth", 0),
                     read_length(im, node, "frameHeight", 0)};
    if (full[0] == 0) full[0] = rotated ? down : across;
    if (full[1] == 0) full[1] = rotated ? across : down;
    offset[0] += rotated ? (float)top - y : (float)left - x;
    offset[1] += rotated ? x + across - (float)(left + columns) : (float)top - y;
    frame.offset_x = (int32_t)nearest(offset[0]);
    frame.offset_y = (int32_t)nearest(offset[1]);
    frame.full_width = (uint32_t)ceilf(full[0]);
    frame.full_height = (uint32_t)ceilf(full[1]);
    *place = (placement){{vni_tree_float(im, node, "pivotX", full[0] / 2),
                          vni_tree_float(im, node, "pivotY", full[1] / 2)},
                         {nearest(offset[0]) - offset[0], nearest(offset[1]) - offset[1]},
                         vni_tree_child(node, "pivotX|pivotY") != NULL};
    return vni_atlas_add_frame(a, node, vni_tree_text(node, "name", ""), frame);
}

// Offers a frame's pivot to those whose names start like its own, but for its number.
static void share_pivot(vni_atlas *a, uint32_t index) {
    const char *name = a->frames.items[index].name;
    size_t length = strlen(name);
    while (length > 1 && name[length - 1] >= '0' && name[length - 1] <= '9') length--;
    if (name[length]) vni_atlas_put(a, vni_atlas_key(VNI_PIVOT_BY_STEM, 0, name, length), index);
}

static uint32_t find_pivot(const vni_atlas *a, uint32_t index) {
    const char *name = a->frames.items[index].name;
    size_t length = strlen(name);
    for (length = length < MAX_STEM ? length : MAX_STEM; length > 0; length--) {
        uint32_t found = vni_map_get(&a->table, vni_atlas_key(VNI_PIVOT_BY_STEM, 0, name, length));
        if (found != VNI_MISSING) return found;
    }
    return index;
}

// Adobe Animate writes a pivot only for an animation's first frame. Of several that could hold for
// a frame, the last one before it does, or else the first one after it.
static void set_pivots(vni_atlas *a, const placement *places) {
    for (uint32_t i = a->frames.count; i-- > 0;) {
        if (places[i].has_pivot) share_pivot(a, i);
    }
    for (uint32_t i = 0; i < a->frames.count; i++) {
        if (places[i].has_pivot) share_pivot(a, i);
        const float *pivot = places[places[i].has_pivot ? i : find_pivot(a, i)].pivot;
        vni_frame *frame = &a->frames.items[i];
        frame->pivot_x = (pivot[0] + places[i].shift[0]) / (float)frame->full_width;
        frame->pivot_y = (pivot[1] + places[i].shift[1]) / (float)frame->full_height;
    }
}

bool vni_read_starling(vni_atlas *a, const vni_tree *root) {
    vni_importer *im = a->im;
    VNI_ARRAY(placement) places = {0};
    VNI_EACH_CHILD(node, root, "SubTexture") {
        placement place;
        if (!read_frame(a, node, &place) || !VNI_SCRATCH_PUSH(im, &places, place)) return false;
    }
    if (!places.items) {
        return vni_import_error(im, root->location, "%s",
                                vni_tree_child(root, "sprite")
                                    ? "this is TexturePacker's generic XML; export Starling's XML "
                                      "or JSON"
                                    : "the atlas has no frames");
    }
    set_pivots(a, places.items);
    vni_atlas_warn_of(a, "flipX|flipY", "it is drawn as it is stored");
    return vni_atlas_add_page(a, root, vni_tree_text(root, "imagePath", ""), 0);
}
