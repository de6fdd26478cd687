// Tilesets. Only the tiles that a map uses are cut out, and only their images are read.
#include "import/assets/tiled.h"

#include <string.h>

enum { SIDE = VNI_MAX_IMAGE_SIDE };

vni_map_file *vni_tiled_file(vni_tiled *t, const vni_tree *reference, const char *what) {
    vni_importer *im = t->im;
    const char *path = vni_find_file(im, reference->place.file, reference->text);
    if (!path) {
        vni_reject(im, reference->place, "the %s \"%s\" is missing", what, reference->text);
        return NULL;
    }
    for (uint32_t i = 0; i < t->files.count; i++) {
        if (strcmp(t->files.items[i]->root->place.file, path) == 0) return t->files.items[i];
    }
    if (t->files.count == VNI_MAX_MAP_FILES) {
        vni_reject_size(im, reference->place, "tilesets and templates", VNI_MAX_MAP_FILES);
    }
    vni_source source;
    vni_map_file *file = vni_scratch(im, 1, sizeof *file);
    if (!file || !vni_load(im, path, &source) || !vni_make_utf8(im, &source)) return NULL;
    file->root = vni_parse_tree(im, &source);
    return file->root && VNI_GATHER(im, &t->files, file) ? file : NULL;
}

static uint64_t key_of(uint32_t tileset, uint32_t id) { return (uint64_t)(tileset + 1) << 32 | id; }

static bool add_entry(vni_tiled *t, uint32_t tileset, uint32_t id, const vni_tree *entry) {
    return (vni_map_put(&t->entry_by_id, &t->im->scratch.allocator, key_of(tileset, id),
                        t->entries.count) ||
            vni_reject_memory(t->im)) &&
           VNI_GATHER(t->im, &t->entries, entry);
}

// Before Tiled 1.2, JSON had objects that were keyed by the tiles' ids. Properties were in one of
// their own, and are given the shape of an entry here.
static bool add_old_entries(vni_tiled *t, uint32_t tileset, const vni_tree *group) {
    for (const vni_tree *member = group->first; member; member = member->next) {
        const vni_tree id = {"id", member->name, .place = member->place};
        const vni_tree holder = {.first = (vni_tree *)&id};
        uint32_t number = vni_tree_need(t->im, &holder, "id", 0, VNI_CELL_TILE);
        const vni_tree *entry = member;
        if (vni_tree_is(group, "tileproperties")) {
            vni_tree *made = vni_scratch(t->im, 2, sizeof *made);
            if (!made) return false;
            uint32_t known = vni_map_get(&t->entry_by_id, key_of(tileset, number));
            vni_tree *others = known == VNI_MISSING ? NULL : t->entries.items[known]->first;
            made[0] = (vni_tree){"tile", "", &made[1], NULL, member->place};
            made[1] = (vni_tree){"properties", "", member->first, others, member->place};
            entry = made;
        }
        if (!add_entry(t, tileset, number, entry)) return false;
    }
    return true;
}

// Returns its index, or VNI_NO_INDEX.
static uint32_t add_tileset(vni_tiled *t, const vni_tree *node) {
    vni_importer *im = t->im;
    uint32_t index = 0;
    while (index < t->tilesets.count && t->tilesets.items[index].node != node) index++;
    if (index < t->tilesets.count) return index;
    if (!vni_tree_is(node, "tileset|tilesets") &&
        (!vni_tree_child(node, "tilewidth") || vni_tree_child(node, "orientation"))) {
        vni_reject(im, node->place, "this is not a tileset");
    }
    if (index == VNI_MAX_MAP_FILES) vni_reject_size(im, node->place, "tilesets", VNI_MAX_MAP_FILES);
    VNI_EACH_CHILD(entry, node, "tile|tiles") {
        if (vni_tree_is(entry, "tiles") && !entry->listed) {
            add_old_entries(t, index, entry);
        } else {
            add_entry(t, index, vni_tree_need(im, entry, "id", 0, VNI_CELL_TILE), entry);
        }
    }
    const vni_tree *old_properties = vni_tree_child(node, "tileproperties");
    if (old_properties) add_old_entries(t, index, old_properties);
    bool added = !im->result && VNI_GATHER(im, &t->tilesets, (vni_tileset){node, VNI_NO_INDEX});
    return added ? index : VNI_NO_INDEX;
}

bool vni_tiled_tilesets(vni_tiled *t, const vni_tree *owner, vni_numbering *numbering) {
    VNI_EACH_CHILD(node, owner, "tileset|tilesets") {
        if (numbering->ranges.count == VNI_MAX_MAP_FILES) {
            return vni_reject_size(t->im, node->place, "tilesets", VNI_MAX_MAP_FILES);
        }
        const vni_tree *source = vni_tree_child(node, "source");
        const vni_map_file *file = source ? vni_tiled_file(t, source, "tileset") : NULL;
        vni_tile_range range = {
            (uint32_t)vni_tree_whole(t->im, node, "firstgid", 1, VNI_CELL_TILE, 1),
            add_tileset(t, file ? file->root : node)};
        if (t->im->result || !VNI_GATHER(t->im, &numbering->ranges, range)) return false;
    }
    return true;
}

// In XML an image is an element with a source; in JSON it is just the path.
static const char *image_path(const vni_tree *owner) {
    const vni_tree *image = vni_tree_child(owner, "image");
    return !image ? "" : image->first ? vni_tree_text(image, "source", "") : image->text;
}

static void clear_color(vni_image *image, vn_color color) {
    const uint8_t key[3] = {(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8)};
    uint8_t *pixel = (uint8_t *)image->pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++, pixel += 4) {
        if (memcmp(pixel, key, 3) == 0) memset(pixel, 0, 4);
    }
}

// Adds the image of a tileset, a tile or a layer. A stand-in gets the given size.
static bool add_image(vni_tiled *t, const vni_tree *owner, uint32_t width, uint32_t height,
                      bool *missing) {
    vni_importer *im = t->im;
    const vni_tree *node = vni_tree_child(owner, "image");
    if (vni_tree_child(node, "data")) {
        return vni_reject(im, node->place, "an image that is embedded in a map is not supported");
    }
    const char *file = vni_find_file(im, owner->place.file, image_path(owner));
    vni_image image = {0};
    vni_source source;
    *missing = !file;
    if (!file) {
        vni_stand_in(im, node->place, image_path(owner), width, height, &image);
    } else if (vni_load(im, file, &source) && vni_decode_image(im, &source, &image)) {
        vn_color key = vni_tiled_color(im, owner, "transparentcolor", 0);
        key = vni_tiled_color(im, node, "trans", key);
        if (key) clear_color(&image, key);
    }
    return !im->result && VNI_GATHER(im, &t->images, image);
}

static uint32_t stated_side(vni_tiled *t, const vni_tree *owner, const char *in_xml,
                            const char *in_json, uint32_t otherwise) {
    int64_t side = vni_tree_whole(t->im, owner, in_json, 0, INT32_MAX, 0);
    side = vni_tree_whole(t->im, vni_tree_child(owner, "image"), in_xml, 0, INT32_MAX, side);
    return side ? (uint32_t)side : otherwise;
}

// The frame of something that has an image to itself.
static bool cut_whole(vni_tiled *t, const vni_tree *owner, vni_frame *frame) {
    uint32_t width = stated_side(t, owner, "width", "imagewidth", t->tile_width);
    uint32_t height = stated_side(t, owner, "height", "imageheight", t->tile_height);
    if (!add_image(t, owner, width, height, &(bool){false})) return false;
    const vni_image *image = &t->images.items[t->images.count - 1];
    *frame = vni_plain_frame(t->images.count - 1, 0, 0, image->width, image->height);
    return true;
}

// A tile of a collection may use just a rectangle of its image.
static bool cut_from_collection(vni_tiled *t, const vni_tree *entry, vni_frame *frame) {
    if (!cut_whole(t, entry, frame)) return false;
    uint32_t x = (uint32_t)vni_tree_whole(t->im, entry, "x", 0, frame->width - 1, 0);
    uint32_t y = (uint32_t)vni_tree_whole(t->im, entry, "y", 0, frame->height - 1, 0);
    uint32_t width = (uint32_t)vni_tree_whole(t->im, entry, "width", 1, SIDE, SIDE);
    uint32_t height = (uint32_t)vni_tree_whole(t->im, entry, "height", 1, SIDE, SIDE);
    if (width > frame->width - x) width = frame->width - x;
    if (height > frame->height - y) height = frame->height - y;
    *frame = vni_plain_frame(frame->image, x, y, width, height);
    return true;
}

static bool cut_from_grid(vni_tiled *t, vni_tileset *set, uint32_t id, vni_frame *frame) {
    vni_importer *im = t->im;
    uint32_t width = (uint32_t)vni_tree_whole(im, set->node, "tilewidth", 1, SIDE, t->tile_width);
    uint32_t height =
        (uint32_t)vni_tree_whole(im, set->node, "tileheight", 1, SIDE, t->tile_height);
    uint32_t margin = (uint32_t)vni_tree_whole(im, set->node, "margin", 0, SIDE, 0);
    uint32_t spacing = (uint32_t)vni_tree_whole(im, set->node, "spacing", 0, SIDE, 0);
    if (set->image == VNI_NO_INDEX) {
        if (!add_image(t, set->node, width, height, &set->image_missing)) return false;
        set->image = t->images.count - 1;
    }
    *frame = vni_plain_frame(set->image, 0, 0, width, height);
    if (set->image_missing) return true;
    // As Tiled does, this goes by the image itself and not by the stated number of columns.
    const vni_image *image = &t->images.items[set->image];
    if (margin >= image->width || margin >= image->height) return false;
    uint32_t columns = (image->width - margin + spacing) / (width + spacing);
    uint32_t rows = (image->height - margin + spacing) / (height + spacing);
    if (columns == 0 || id / columns >= rows) return false;
    frame->x = margin + id % columns * (width + spacing);
    frame->y = margin + id / columns * (height + spacing);
    return true;
}

static const vni_tree *entry_of(const vni_tiled *t, uint32_t tileset, uint32_t id) {
    uint32_t index = vni_map_get(&t->entry_by_id, key_of(tileset, id));
    return index == VNI_MISSING ? NULL : t->entries.items[index];
}

// Returns the index of the new frame.
static uint32_t add_frame(vni_tiled *t, uint32_t tileset, uint32_t id, vni_place place) {
    vni_tileset *set = &t->tilesets.items[tileset];
    const vni_tree *entry = entry_of(t, tileset, id);
    vni_frame frame = {0};
    bool cut = vni_tree_child(set->node, "image")
                   ? cut_from_grid(t, set, id, &frame)
                   : vni_tree_child(entry, "image") && cut_from_collection(t, entry, &frame);
    if (!cut) {
        vni_reject(t->im, place, "the tileset \"%s\" has no tile %u",
                   vni_tree_text(set->node, "name", ""), id);
    }
    return cut && VNI_GATHER(t->im, &t->frames, frame) ? t->frames.count - 1 : VNI_NO_INDEX;
}

// Each step gets a frame of its own, because it has its own duration.
static uint32_t add_animation(vni_tiled *t, uint32_t tileset, const vni_tree *entry) {
    vni_importer *im = t->im;
    const vni_tree *list = vni_tree_child(entry, "animation");
    if (!list) return VNI_NO_INDEX;
    uint32_t first = t->frames.count;
    VNI_EACH_CHILD(step, list->listed ? entry : list, "animation|frame") {
        uint32_t id = vni_tree_need(im, step, "tileid", 0, VNI_CELL_TILE);
        uint32_t frame = add_frame(t, tileset, id, step->place);
        float milliseconds = vni_tree_real(im, step, "duration", 0);
        if (im->result) return VNI_NO_INDEX;
        if (milliseconds >= 1) t->frames.items[frame].seconds = milliseconds / 1000;
    }
    uint32_t count = t->frames.count - first;
    uint32_t *frames = count ? vni_retain(im, NULL, count, sizeof *frames) : NULL;
    if (!frames) return VNI_NO_INDEX;
    for (uint32_t i = 0; i < count; i++) frames[i] = first + i;
    bool added = VNI_GATHER(im, &t->animations, (vni_animation){"", frames, count});
    return added ? t->animations.count - 1 : VNI_NO_INDEX;
}

// Returns its cell, or 0.
static uint32_t add_tile(vni_tiled *t, vni_tile tile, vni_tile_source source) {
    bool added = !t->im->result && VNI_GATHER(t->im, &t->tiles, tile) &&
                 VNI_GATHER(t->im, &t->sources, source);
    return added ? t->tiles.count : 0;
}

static uint32_t cell_of(vni_tiled *t, uint32_t tileset, uint32_t id, vni_place place) {
    uint32_t cell = vni_map_get(&t->tile_by_id, key_of(tileset, id));
    if (cell != VNI_MISSING) return cell;
    const vni_tree *set = t->tilesets.items[tileset].node, *entry = entry_of(t, tileset, id);
    const vni_tree *offset = vni_tree_child(set, "tileoffset");
    vni_tile tile = {add_frame(t, tileset, id, place)};
    tile.animation = add_animation(t, tileset, entry);
    tile.offset_x = (int32_t)vni_tree_whole(t->im, offset, "x", -SIDE, SIDE, 0);
    tile.offset_y = (int32_t)vni_tree_whole(t->im, offset, "y", -SIDE, SIDE, 0);
    bool solid = vni_tiled_solid(entry, vni_tiled_solid(set, false));
    cell = add_tile(t, tile, (vni_tile_source){entry, set, solid});
    if (vni_map_put(&t->tile_by_id, &t->im->scratch.allocator, key_of(tileset, id), cell))
        return cell;
    vni_reject_memory(t->im);
    return 0;
}

uint32_t vni_tiled_cell(vni_tiled *t, const vni_numbering *numbering, uint32_t gid,
                        vni_place place) {
    uint32_t number = gid & VNI_CELL_TILE;
    if (number == 0 || t->im->result) return 0;
    const vni_tile_range *best = NULL;
    for (uint32_t i = 0; i < numbering->ranges.count; i++) {
        const vni_tile_range *range = &numbering->ranges.items[i];
        if (range->first <= number && (!best || range->first >= best->first)) best = range;
    }
    if (!best) {
        vni_reject(t->im, place, "tile %u is in none of the tilesets", number);
        return 0;
    }
    uint32_t cell = cell_of(t, best->tileset, number - best->first, place);
    return cell ? cell | (gid & (VNI_FLIP_X | VNI_FLIP_Y | VNI_FLIP_DIAGONAL)) : 0;
}

uint32_t vni_tiled_picture(vni_tiled *t, const vni_tree *layer) {
    vni_frame frame;
    bool added =
        image_path(layer)[0] && cut_whole(t, layer, &frame) && VNI_GATHER(t->im, &t->frames, frame);
    if (!added) return 0;
    return add_tile(t, (vni_tile){t->frames.count - 1, VNI_NO_INDEX}, (vni_tile_source){0});
}
