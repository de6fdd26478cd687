// Tilesets. Only the tiles that a map uses are cut out, and only their images are read.
#include "base/assert.h"
#include "import/assets/tiled/tiled.h"

#include <string.h>

enum { SIDE = VNI_MAX_IMAGE_SIDE };

vni_tiled_external *vni_tiled_load_external(vni_tiled *t, const vni_tree *reference,
                                            const char *what) {
    vni_importer *im = t->im;
    const char *path = vni_find_file(im, reference->location.file, reference->text);
    if (!path) {
        vni_import_error(im, reference->location, "the %s \"%s\" is missing", what,
                         reference->text);
        return NULL;
    }
    for (uint32_t i = 0; i < t->files.count; i++) {
        if (strcmp(t->files.items[i]->root->location.file, path) == 0) return t->files.items[i];
    }
    if (t->files.count == VNI_MAX_MAP_FILES) {
        vni_import_limit_error(im, reference->location, "tilesets and templates",
                               VNI_MAX_MAP_FILES);
    }
    vni_file_data data;
    vni_tiled_external *file = vni_scratch_alloc(im, 1, sizeof *file);
    if (!file || !vni_load_asset_file(im, path, &data) || !vni_convert_to_utf8(im, &data))
        return NULL;
    file->root = vni_parse_tree(im, &data);
    return file->root && VNI_SCRATCH_PUSH(im, &t->files, file) ? file : NULL;
}

static uint64_t key_of(uint32_t tileset, uint32_t id) { return (uint64_t)(tileset + 1) << 32 | id; }

static bool add_entry(vni_tiled *t, uint32_t tileset, uint32_t id, const vni_tree *entry) {
    return (vni_map_put(&t->entry_by_id, &t->im->scratch.allocator, key_of(tileset, id),
                        t->entries.count) ||
            vni_import_memory_error(t->im)) &&
           VNI_SCRATCH_PUSH(t->im, &t->entries, entry);
}

// Before Tiled 1.2, JSON had objects that were keyed by the tiles' ids. Properties were in one of
// their own, and are given the form of an entry here.
static bool add_legacy_entries(vni_tiled *t, uint32_t tileset, const vni_tree *group) {
    for (const vni_tree *member = group->first; member; member = member->next) {
        const vni_tree id = {"id", member->name, .location = member->location};
        const vni_tree holder = {.first = (vni_tree *)&id};
        uint32_t number = vni_tree_required_int(t->im, &holder, "id", 0, VNI_CELL_TILE);
        const vni_tree *entry = member;
        if (vni_tree_is(group, "tileproperties")) {
            vni_tree *nodes = vni_scratch_alloc(t->im, 2, sizeof *nodes);
            if (!nodes) return false;
            uint32_t known = vni_map_get(&t->entry_by_id, key_of(tileset, number));
            vni_tree *others = known == VNI_MISSING ? NULL : t->entries.items[known]->first;
            nodes[0] = (vni_tree){"tile", "", &nodes[1], NULL, member->location};
            nodes[1] = (vni_tree){"properties", "", member->first, others, member->location};
            entry = nodes;
        }
        if (!add_entry(t, tileset, number, entry)) return false;
    }
    return true;
}

// Returns the tileset's index, or VNI_NO_INDEX.
static uint32_t add_tileset(vni_tiled *t, const vni_tree *node) {
    vni_importer *im = t->im;
    uint32_t index = 0;
    while (index < t->tilesets.count && t->tilesets.items[index].node != node) index++;
    if (index < t->tilesets.count) return index;
    if (!vni_tree_is(node, "tileset|tilesets") &&
        (!vni_tree_child(node, "tilewidth") || vni_tree_child(node, "orientation"))) {
        vni_import_error(im, node->location, "this is not a tileset");
    }
    if (index == VNI_MAX_MAP_FILES)
        vni_import_limit_error(im, node->location, "tilesets", VNI_MAX_MAP_FILES);
    VNI_EACH_CHILD(entry, node, "tile|tiles") {
        if (vni_tree_is(entry, "tiles") && !entry->in_array) {
            add_legacy_entries(t, index, entry);
        } else {
            add_entry(t, index, vni_tree_required_int(im, entry, "id", 0, VNI_CELL_TILE), entry);
        }
    }
    const vni_tree *legacy_properties = vni_tree_child(node, "tileproperties");
    if (legacy_properties) add_legacy_entries(t, index, legacy_properties);
    bool added =
        !im->result && VNI_SCRATCH_PUSH(im, &t->tilesets, (vni_tileset){node, VNI_NO_INDEX});
    return added ? index : VNI_NO_INDEX;
}

// Such as the markers of automapping rules, which are in Tiled's own program.
static bool is_built_in(const char *path) {
    return strncmp(path, ":/", 2) == 0 || strncmp(path, "qrc:/", 5) == 0;
}

bool vni_tiled_tilesets(vni_tiled *t, const vni_tree *owner, vni_gid_table *gids) {
    VNI_EACH_CHILD(node, owner, "tileset|tilesets") {
        if (gids->ranges.count == VNI_MAX_MAP_FILES) {
            return vni_import_limit_error(t->im, node->location, "tilesets", VNI_MAX_MAP_FILES);
        }
        const vni_tree *reference = vni_tree_child(node, "source");
        bool built_in = reference && is_built_in(reference->text);
        const vni_tiled_external *file =
            reference && !built_in ? vni_tiled_load_external(t, reference, "tileset") : NULL;
        vni_gid_range range = {(uint32_t)vni_tree_int(t->im, node, "firstgid", 1, VNI_CELL_TILE, 1),
                               built_in ? VNI_NO_INDEX : add_tileset(t, file ? file->root : node)};
        if (t->im->result || !VNI_SCRATCH_PUSH(t->im, &gids->ranges, range)) return false;
    }
    return true;
}

// In XML an image is an element with a source; in JSON it is just the path.
static const char *image_path(const vni_tree *owner) {
    const vni_tree *image = vni_tree_child(owner, "image");
    return !image ? "" : image->first ? vni_tree_text(image, "source", "") : image->text;
}

static void apply_color_key(vni_image *image, vn_color color) {
    const uint8_t key[3] = {(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8)};
    uint8_t *pixel = (uint8_t *)image->pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++, pixel += 4) {
        if (memcmp(pixel, key, 3) == 0) memset(pixel, 0, 4);
    }
}

// Adds the image of a tileset, a tile or a layer. A placeholder gets the given size.
static bool add_image(vni_tiled *t, const vni_tree *owner, uint32_t width, uint32_t height,
                      bool *missing) {
    vni_importer *im = t->im;
    const vni_tree *node = vni_tree_child(owner, "image");
    if (vni_tree_child(node, "data")) {
        return vni_import_error(im, node->location,
                                "an image that is embedded in a map is not supported");
    }
    const char *file = vni_find_file(im, owner->location.file, image_path(owner));
    vni_image image = {0};
    vni_file_data data;
    *missing = !file;
    if (!file) {
        vni_placeholder_image(im, node->location, image_path(owner), width, height, &image);
    } else if (vni_load_asset_file(im, file, &data) && vni_decode_image(im, &data, &image)) {
        vn_color key = vni_tiled_color(im, owner, "transparentcolor", 0);
        key = vni_tiled_color(im, node, "trans", key);
        if (key) apply_color_key(&image, key);
    }
    return !im->result && VNI_SCRATCH_PUSH(im, &t->images, image);
}

static uint32_t declared_size(vni_tiled *t, const vni_tree *owner, const char *in_xml,
                              const char *in_json, uint32_t fallback) {
    int64_t side = vni_tree_int(t->im, owner, in_json, 0, INT32_MAX, 0);
    side = vni_tree_int(t->im, vni_tree_child(owner, "image"), in_xml, 0, INT32_MAX, side);
    return side ? (uint32_t)side : fallback;
}

// The frame of something that has an image to itself.
static bool frame_of_image(vni_tiled *t, const vni_tree *owner, vni_frame *frame) {
    uint32_t width = declared_size(t, owner, "width", "imagewidth", t->tile_width);
    uint32_t height = declared_size(t, owner, "height", "imageheight", t->tile_height);
    if (!add_image(t, owner, width, height, &(bool){false})) return false;
    const vni_image *image = &t->images.items[t->images.count - 1];
    *frame = vni_untrimmed_frame(t->images.count - 1, 0, 0, image->width, image->height);
    return true;
}

// A tile of a collection may use just a rectangle of its image.
static bool frame_from_collection(vni_tiled *t, const vni_tree *entry, vni_frame *frame) {
    if (!frame_of_image(t, entry, frame)) return false;
    uint32_t x = (uint32_t)vni_tree_int(t->im, entry, "x", 0, frame->width - 1, 0);
    uint32_t y = (uint32_t)vni_tree_int(t->im, entry, "y", 0, frame->height - 1, 0);
    uint32_t width = (uint32_t)vni_tree_int(t->im, entry, "width", 1, SIDE, SIDE);
    uint32_t height = (uint32_t)vni_tree_int(t->im, entry, "height", 1, SIDE, SIDE);
    if (width > frame->width - x) width = frame->width - x;
    if (height > frame->height - y) height = frame->height - y;
    *frame = vni_untrimmed_frame(frame->image, x, y, width, height);
    return true;
}

static bool frame_from_grid(vni_tiled *t, vni_tileset *set, uint32_t id, vni_frame *frame) {
    vni_importer *im = t->im;
    uint32_t width = (uint32_t)vni_tree_int(im, set->node, "tilewidth", 1, SIDE, t->tile_width);
    uint32_t height = (uint32_t)vni_tree_int(im, set->node, "tileheight", 1, SIDE, t->tile_height);
    uint32_t margin = (uint32_t)vni_tree_int(im, set->node, "margin", 0, SIDE, 0);
    uint32_t spacing = (uint32_t)vni_tree_int(im, set->node, "spacing", 0, SIDE, 0);
    if (set->image == VNI_NO_INDEX) {
        if (!add_image(t, set->node, width, height, &set->image_missing)) return false;
        set->image = t->images.count - 1;
    }
    *frame = vni_untrimmed_frame(set->image, 0, 0, width, height);
    if (set->image_missing) return true;
    // As Tiled does, this goes by the image itself and not by the stated number of columns.
    const vni_image *image = &t->images.items[set->image];
    if (margin >= image->width || margin >= image->height) return false;
    uint32_t columns = (image->width - margin + spacing) / (width + spacing);
    uint32_t rows = (image->height - margin + spacing) / (height + spacing);
    if (columns == 0 || id / columns >= rows) return false;
    float stated = vni_tiled_number(t, set->node, "columns", 0);
    if (stated > 0 && stated != (float)columns) {
        vni_tiled_warn(t, set->node->location, vni_tree_text(set->node, "name", ""),
                       "the tileset has %g \"columns\", but its image now has %u, so its tiles "
                       "have moved; let Tiled adjust the map",
                       (double)stated, columns);
    }
    frame->x = margin + id % columns * (width + spacing);
    frame->y = margin + id / columns * (height + spacing);
    return true;
}

static const vni_tree *entry_of(const vni_tiled *t, uint32_t tileset, uint32_t id) {
    uint32_t index = vni_map_get(&t->entry_by_id, key_of(tileset, id));
    return index == VNI_MISSING ? NULL : t->entries.items[index];
}

// Returns the index of the new frame.
static uint32_t add_frame(vni_tiled *t, uint32_t tileset, uint32_t id, vni_location location) {
    vni_tileset *set = &t->tilesets.items[tileset];
    const vni_tree *entry = entry_of(t, tileset, id);
    set->is_used = true;
    vni_frame frame = {0};
    bool found = vni_tree_child(set->node, "image")
                     ? frame_from_grid(t, set, id, &frame)
                     : vni_tree_child(entry, "image") && frame_from_collection(t, entry, &frame);
    if (!found) {
        vni_import_error(t->im, location, "the tileset \"%s\" has no tile %u",
                         vni_tree_text(set->node, "name", ""), id);
    }
    return found && VNI_SCRATCH_PUSH(t->im, &t->frames, frame) ? t->frames.count - 1 : VNI_NO_INDEX;
}

// Each step gets a frame of its own, because it has its own duration. As in Tiled, an animation
// stops for good at a step whose duration is 0.
static uint32_t add_animation(vni_tiled *t, uint32_t tileset, const vni_tree *entry) {
    vni_importer *im = t->im;
    const vni_tree *list = vni_tree_child(entry, "animation");
    if (!list) return VNI_NO_INDEX;
    uint32_t first = t->frames.count;
    bool stops = false;
    VNI_EACH_CHILD(step, list->in_array ? entry : list, "animation|frame") {
        uint32_t id = vni_tree_required_int(im, step, "tileid", 0, VNI_CELL_TILE);
        uint32_t frame = add_frame(t, tileset, id, step->location);
        float milliseconds = vni_tree_float(im, step, "duration", 0);
        if (im->result) return VNI_NO_INDEX;
        stops = milliseconds < 1;
        if (stops) break;
        t->frames.items[frame].seconds = milliseconds / 1000;
    }
    uint32_t count = t->frames.count - first;
    uint32_t *frames = count ? vni_import_alloc(im, count, sizeof *frames) : NULL;
    if (!frames) return VNI_NO_INDEX;
    for (uint32_t i = 0; i < count; i++) frames[i] = first + i;
    bool added = VNI_SCRATCH_PUSH(im, &t->animations, (vni_animation){"", frames, count, stops});
    return added ? t->animations.count - 1 : VNI_NO_INDEX;
}

// Returns the new tile's cell value, or 0 on failure.
static uint32_t add_tile(vni_tiled *t, vni_tile tile, vni_tile_info info) {
    bool added = !t->im->result && VNI_SCRATCH_PUSH(t->im, &t->tiles, tile) &&
                 VNI_SCRATCH_PUSH(t->im, &t->tile_infos, info);
    VNI_ASSERT(!added || t->tiles.count == t->tile_infos.count);
    return added ? t->tiles.count : 0;
}

static uint32_t cell_of(vni_tiled *t, uint32_t tileset, uint32_t id, vni_location location) {
    uint32_t cell = vni_map_get(&t->tile_by_id, key_of(tileset, id));
    if (cell != VNI_MISSING) return cell;
    const vni_tree *set = t->tilesets.items[tileset].node, *entry = entry_of(t, tileset, id);
    const vni_tree *offset = vni_tree_child(set, "tileoffset");
    vni_tile tile = {add_frame(t, tileset, id, location)};
    tile.animation = add_animation(t, tileset, entry);
    tile.offset_x = (int32_t)vni_tree_int(t->im, offset, "x", -SIDE, SIDE, 0);
    tile.offset_y = (int32_t)vni_tree_int(t->im, offset, "y", -SIDE, SIDE, 0);
    tile.takes_cell_size = vni_tiled_choice(t, set, "tilerendersize", "tile|grid");
    tile.keeps_aspect = vni_tiled_choice(t, set, "fillmode", "stretch|preserve-aspect-fit");
    bool solid = vni_tiled_solid(t, entry, vni_tiled_solid(t, set, false));
    cell = add_tile(t, tile, (vni_tile_info){entry, set, solid});
    if (vni_map_put(&t->tile_by_id, &t->im->scratch.allocator, key_of(tileset, id), cell))
        return cell;
    vni_import_memory_error(t->im);
    return 0;
}

uint32_t vni_tiled_cell(vni_tiled *t, const vni_gid_table *gids, uint32_t gid,
                        vni_location location) {
    uint32_t number = gid & VNI_CELL_TILE;
    if (number == 0 || t->im->result) return 0;
    const vni_gid_range *best = NULL;
    for (uint32_t i = 0; i < gids->ranges.count; i++) {
        const vni_gid_range *range = &gids->ranges.items[i];
        if (range->first <= number && (!best || range->first >= best->first)) best = range;
    }
    if (!best) {
        vni_import_error(t->im, location, "tile %u is in none of the tilesets", number);
        return 0;
    }
    if (best->tileset == VNI_NO_INDEX) {
        vni_tiled_warn(t, location, "",
                       "tile %u is left out: it is in a tileset that is built into Tiled", number);
        return 0;
    }
    uint32_t cell = cell_of(t, best->tileset, number - best->first, location);
    return cell ? cell | (gid & (VNI_FLIP_X | VNI_FLIP_Y | VNI_FLIP_DIAGONAL)) : 0;
}

uint32_t vni_tiled_image_layer(vni_tiled *t, const vni_tree *layer) {
    if (!image_path(layer)[0] && vni_tree_child(vni_tree_child(layer, "image"), "data")) {
        vni_tiled_warn(t, layer->location, "",
                       "an image that is embedded in a layer is not drawn; save it as a file");
    }
    vni_frame frame;
    bool added = image_path(layer)[0] && frame_of_image(t, layer, &frame) &&
                 VNI_SCRATCH_PUSH(t->im, &t->frames, frame);
    if (!added) return 0;
    return add_tile(t, (vni_tile){t->frames.count - 1, VNI_NO_INDEX}, (vni_tile_info){0});
}
