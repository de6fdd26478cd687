// Aseprite's slices: named boxes on the canvas, each of which may have a pivot. A slice's key holds
// from its frame until the next key.
#include "import/assets/atlas/timeline.h"

#include "base/sort.h"

enum { SIDE = VNI_MAX_IMAGE_SIDE, FAR = 1 << 24 };

typedef struct slice_key {
    uint64_t number; // of its first frame
    int32_t x, y, width, height;
    float pivot_x, pivot_y; // from the box's top left
    bool has_pivot;
} slice_key;

static slice_key read_key(vni_importer *im, const vni_tree *node) {
    const vni_tree *box = vni_tree_child(node, "bounds"), *pivot = vni_tree_child(node, "pivot");
    slice_key key = {(uint64_t)vni_tree_int(im, node, "frame", 0, FAR, 0)};
    key.x = (int32_t)vni_tree_int(im, box, "x", -FAR, FAR, 0);
    key.y = (int32_t)vni_tree_int(im, box, "y", -FAR, FAR, 0);
    key.width = (int32_t)vni_tree_int(im, box, "w", -FAR, FAR, 0);
    key.height = (int32_t)vni_tree_int(im, box, "h", -FAR, FAR, 0);
    key.pivot_x = vni_tree_float(im, pivot, "x", (float)key.width / 2);
    key.pivot_y = vni_tree_float(im, pivot, "y", (float)key.height / 2);
    key.has_pivot = pivot != NULL;
    return key;
}

static bool any_key_has(const vni_tree *slice, const char *member) {
    VNI_EACH_CHILD(key, slice, "keys") {
        if (vni_tree_child(key, member)) return true;
    }
    return false;
}

// The slice whose pivot is the whole sprite's: the one so named, or the only one that has a pivot.
static const vni_tree *find_pivot_slice(const vni_tree *meta) {
    const vni_tree *found = NULL;
    uint32_t count = 0;
    VNI_EACH_CHILD(slice, meta, "slices") {
        if (!any_key_has(slice, "pivot")) continue;
        const vni_tree name = {.name = vni_tree_text(slice, "name", "")};
        if (vni_tree_is(&name, "pivot|Pivot|origin|Origin")) return slice;
        found = slice;
        count++;
    }
    return count == 1 ? found : NULL;
}

static bool set_pivots(const vni_sprite_timeline *t, const vni_tree *slice) {
    vni_importer *im = t->a->im;
    VNI_ARRAY(slice_key) keys = {0};
    VNI_EACH_CHILD(node, slice, "keys") {
        if (!VNI_SCRATCH_PUSH(im, &keys, read_key(im, node))) return false;
    }
    for (uint32_t i = 0; keys.items && i < t->frame_count; i++) {
        uint32_t next =
            vni_search_sorted(keys.items, keys.count, sizeof *keys.items, t->places[i].number + 1);
        if (next == 0 || !keys.items[next - 1].has_pivot) continue;
        const slice_key *key = &keys.items[next - 1];
        vni_frame *frame = &t->a->frames.items[i];
        frame->pivot_x = ((float)key->x + key->pivot_x) / (float)frame->full_width;
        frame->pivot_y = ((float)key->y + key->pivot_y) / (float)frame->full_height;
    }
    return !im->result;
}

// Narrows what a frame stores along one axis to a stretch of the canvas.
static void crop(uint32_t *stored_at, uint32_t *length, int32_t *offset, int32_t from,
                 int32_t size) {
    int32_t start = *offset > from ? *offset : from, end = *offset + (int32_t)*length;
    if (end > from + size) end = from + size;
    if (end > start) *stored_at += (uint32_t)(start - *offset);
    *length = end > start ? (uint32_t)(end - start) : 0;
    *offset = end > start ? start - from : 0;
}

// Adds what the slice holds at its first key, as a frame with its name.
static bool add_slice(const vni_sprite_timeline *t, const vni_tree *slice) {
    vni_atlas *a = t->a;
    const char *name = vni_tree_text(slice, "name", "");
    slice_key key = read_key(a->im, vni_tree_child(slice, "keys"));
    uint32_t first = t->sprites.items->first;
    uint32_t index = vni_frame_of_sprite(t, 0, key.number > first ? (uint32_t)key.number : first);
    if (index == VNI_MISSING || a->frames.items[index].rotated || key.width < 1 || key.height < 1 ||
        key.width > SIDE || key.height > SIDE) {
        vni_warning(a->im->desc->log, slice->location,
                    "the slice \"%s\" is left out: it holds nothing of the sheet", name);
        return !a->im->result;
    }
    if (any_key_has(slice, "center")) {
        vni_warning(a->im->desc->log, slice->location,
                    "the \"center\" of the slice \"%s\" is not supported: a sprite stretches "
                    "evenly, not in nine slices",
                    name);
    }
    vni_frame frame = a->frames.items[index];
    crop(&frame.x, &frame.width, &frame.offset_x, key.x, key.width);
    crop(&frame.y, &frame.height, &frame.offset_y, key.y, key.height);
    frame.full_width = (uint32_t)key.width;
    frame.full_height = (uint32_t)key.height;
    frame.pivot_x = key.pivot_x / (float)key.width;
    frame.pivot_y = key.pivot_y / (float)key.height;
    a->extra_count++;
    return vni_atlas_add_frame(a, slice, name, frame);
}

bool vni_read_slices(const vni_sprite_timeline *t, const vni_tree *meta) {
    const vni_tree *first = vni_tree_child(meta, "slices");
    if (first && t->sprites.count > 1) {
        vni_warning(t->a->im->desc->log, first->location,
                    "the slices are left out: the sheet has %u sprites, and does not tell whose "
                    "each slice is",
                    t->sprites.count);
        return true;
    }
    VNI_EACH_CHILD(slice, meta, "slices") {
        if (!add_slice(t, slice)) return false;
    }
    return set_pivots(t, find_pivot_slice(meta));
}
