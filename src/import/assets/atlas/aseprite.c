// Aseprite's tags as animations, and the ways in which its frames differ from TexturePacker's.
#include "import/assets/atlas/timeline.h"

#include "base/exact.h"

#include <stdio.h>
#include <string.h>

// A frame's box includes any inner padding, and the offset of a cell of a split grid is the cell's
// place on the canvas.
static void correct_frame(vni_importer *im, const vni_tree *node, vni_frame *frame) {
    const vni_tree *trim = vni_tree_child(node, "spriteSourceSize");
    int64_t width = vni_tree_int(im, trim, "w", 0, VNI_MAX_IMAGE_SIDE, frame->width);
    int64_t height = vni_tree_int(im, trim, "h", 0, VNI_MAX_IMAGE_SIDE, frame->height);
    int64_t spare = frame->width - width;
    if (spare > 0 && spare % 2 == 0 && spare == frame->height - height) {
        frame->x += (uint32_t)spare / 2;
        frame->y += (uint32_t)spare / 2;
        frame->width = (uint32_t)width;
        frame->height = (uint32_t)height;
    }
    if (frame->width == frame->full_width && frame->height == frame->full_height)
        frame->offset_x = frame->offset_y = 0;
}

// A frame with no pixels that is otherwise like frame `like`. VNI_MISSING on failure.
static uint32_t blank_like(vni_atlas *a, const vni_tree *node, uint32_t like) {
    vni_frame frame = a->frames.items[like];
    uint64_t size = frame.full_width << 16 | frame.full_height;
    uint64_t key =
        vni_atlas_key(VNI_BLANK_BY_DURATION, size << 32 | vni_bits_of(frame.seconds), "", 0);
    uint32_t known = vni_map_get(&a->table, key);
    if (known != VNI_MISSING) return known;
    frame.width = frame.height = 0;
    a->extra_count++;
    bool added = vni_atlas_put(a, key, a->frames.count) && vni_atlas_add_frame(a, node, "", frame);
    return added ? a->frames.count - 1 : VNI_MISSING;
}

// Lists a track's frames with the numbers from `from` on. An empty one that was left out lasts as
// long as it does in another layer, or else as long as the one before it.
static const uint32_t *list_frames(const vni_sprite_timeline *t, const vni_tag *tag, uint32_t track,
                                   uint32_t from, uint32_t count) {
    uint32_t *frames = vni_scratch_alloc(t->a->im, count, sizeof *frames);
    uint32_t like = vni_frame_of_sprite(t, tag->sprite, t->sprites.items[tag->sprite].first);
    for (uint32_t i = 0; frames && i < count; i++) {
        uint32_t of_any_layer = vni_frame_of_sprite(t, tag->sprite, from + i);
        if (of_any_layer != VNI_MISSING) like = of_any_layer;
        frames[i] = vni_frame_of_track(t, track, from + i);
        if (frames[i] == VNI_MISSING) frames[i] = blank_like(t->a, tag->node, like);
        if (frames[i] == VNI_MISSING) return NULL;
    }
    return frames;
}

static bool add_animation(vni_atlas *a, const vni_tree *tag, const char *name,
                          const uint32_t *frames, uint32_t count) {
    vni_importer *im = a->im;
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
    uint32_t span = count - 1, step_count = count;
    if (pingpong && span > 0) {
        // Aseprite counts each way of a ping-pong as one repeat.
        step_count = repeat ? repeat * span + 1 : 2 * span;
        repeat = repeat != 0;
    }
    uint32_t *steps = vni_atlas_add_animation(a, tag, name, step_count, repeat);
    for (uint32_t i = 0; steps && i < step_count; i++) {
        uint32_t phase = span ? i % (2 * span) : 0;
        uint32_t along = phase <= span ? phase : 2 * span - phase;
        steps[i] = frames[reverse ? span - along : along];
    }
    return !im->result;
}

static void warn_of_missing(const vni_sprite_timeline *t, const vni_tag *tag, uint32_t from,
                            uint32_t to) {
    const vni_timeline_sprite *sprite = &t->sprites.items[tag->sprite];
    const vn_log *log = t->a->im->desc->log;
    if (from != tag->from || to != tag->to) {
        vni_warning(log, tag->node->location,
                    "the tag \"%s\" is %s: it has frames %u to %u, and the export seems to have %u "
                    "to %u",
                    tag->name, from <= to ? "cut short" : "not in the sheet", tag->from, tag->to,
                    sprite->first, sprite->last);
    }
    for (uint32_t number = from; number <= to; number++) {
        if (vni_frame_of_sprite(t, tag->sprite, number) != VNI_MISSING) continue;
        vni_warning(log, tag->node->location,
                    "frame %u of the tag \"%s\" was left out: it is shown empty, and its duration "
                    "is a guess",
                    number, tag->name);
        return;
    }
}

// With split layers the tag's own name is for the lowest, and each has "tag (layer)".
static bool read_tag(const vni_sprite_timeline *t, const vni_tag *tag) {
    const vni_timeline_sprite *sprite = &t->sprites.items[tag->sprite];
    uint32_t from = tag->from > sprite->first ? tag->from : sprite->first;
    uint32_t to = tag->to < sprite->last ? tag->to : sprite->last;
    warn_of_missing(t, tag, from, to);
    // Scenes may name any tag that fits the count of frames, so such a one stays, and is empty.
    if (from > to && !t->tags_fit) return true;
    if (from > to) from = to = tag->from;
    bool is_lowest = true;
    for (uint32_t i = 0; i < t->tracks.count; i++) {
        if (t->tracks.items[i].sprite != tag->sprite) continue;
        uint32_t count = to - from + 1;
        const uint32_t *frames = list_frames(t, tag, i, from, count);
        char name[512];
        snprintf(name, sizeof name, "%.250s%.250s", tag->name, t->tracks.items[i].layer);
        if (!frames || (is_lowest && !add_animation(t->a, tag->node, tag->name, frames, count)) ||
            (sprite->track_count > 1 && !add_animation(t->a, tag->node, name, frames, count))) {
            return false;
        }
        is_lowest = false;
    }
    return true;
}

bool vni_read_aseprite(vni_atlas *a, const vni_tree *meta) {
    vni_importer *im = a->im;
    bool is_aseprite = strstr(vni_tree_text(meta, "app", ""), "aseprite");
    for (uint32_t i = 0; is_aseprite && i < a->frames.count; i++)
        correct_frame(im, a->nodes.items[i], &a->frames.items[i]);
    if (!vni_tree_child(meta, "frameTags|slices")) return !im->result;

    vni_sprite_timeline t = {a};
    if (!vni_read_timeline(&t, meta)) return false;
    if ((uint64_t)t.tags.count * t.tracks.count > VNI_MAX_ATLAS_STEPS)
        return vni_import_limit_error(im, meta->location, "animation steps", VNI_MAX_ATLAS_STEPS);
    if (t.tags.count > 0 && t.tracks.count > t.sprites.count) {
        vni_warning(im->desc->log, meta->location,
                    "the layers are split, so a tag shows only the lowest; each layer has an "
                    "animation such as \"%s%s\"",
                    t.tags.items[t.tags.count - 1].name, t.tracks.items[t.tracks.count - 1].layer);
    }
    if (!vni_read_slices(&t, meta)) return false;
    for (uint32_t i = 0; i < t.tags.count; i++) {
        if (!read_tag(&t, &t.tags.items[i])) return false;
    }
    return true;
}
