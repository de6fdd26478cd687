// Only a frame's name tells where it was. By default that is "title (layer) #tag number.aseprite",
// with just the parts that the export needs. The number counts empty frames that were left out, and
// starts anew in each tag that is named. Frames with other names are taken in their order.
#include "import/assets/atlas/timeline.h"

#include "base/parse.h"

#include <string.h>

enum { LAST_NUMBER = VNI_MAX_ATLAS_FRAMES - 1, MAX_NAME = 256 };

typedef struct name_parts {
    size_t title_end, layer_end, tag_end; // each part starts where the one before it ends
    uint32_t number;
} name_parts;

static uint64_t place_key(vni_atlas_topic topic, uint32_t owner, uint32_t number) {
    return vni_atlas_key(topic, (uint64_t)owner << 32 | number, "", 0);
}

uint32_t vni_frame_of_track(const vni_sprite_timeline *t, uint32_t track, uint32_t number) {
    return vni_map_get(&t->a->table, place_key(VNI_FRAME_OF_TRACK, track, number));
}

uint32_t vni_frame_of_sprite(const vni_sprite_timeline *t, uint32_t sprite, uint32_t number) {
    return vni_map_get(&t->a->table, place_key(VNI_FRAME_OF_SPRITE, sprite, number));
}

// `sprite` is VNI_MISSING for a tag of any sprite.
static uint64_t tag_key(uint32_t sprite, const char *name, size_t length) {
    return vni_atlas_key(VNI_TAG_BY_NAME, sprite, name, length);
}

static bool read_tags(vni_sprite_timeline *t, const vni_tree *meta) {
    vni_importer *im = t->a->im;
    t->tags_fit = true;
    VNI_EACH_CHILD(node, meta, "frameTags") {
        vni_tag tag = {node, vni_tree_text(node, "name", "")};
        tag.from = vni_tree_required_int(im, node, "from", 0, LAST_NUMBER);
        tag.to = vni_tree_required_int(im, node, "to", tag.from, LAST_NUMBER);
        t->tags_fit &= tag.to < t->frame_count;
        if (!vni_atlas_put(t->a, tag_key(VNI_MISSING, tag.name, strlen(tag.name)), 0) ||
            !VNI_SCRATCH_PUSH(im, &t->tags, tag)) {
            return false;
        }
    }
    return !im->result;
}

// Where " #tag" starts, if the text ends with one; else its end.
static size_t start_of_tag(const vni_atlas *a, const char *name, size_t end) {
    for (size_t at = 0; at + 2 <= end; at++) {
        if (name[at] != ' ' || name[at + 1] != '#') continue;
        uint64_t key = tag_key(VNI_MISSING, name + at + 2, end - at - 2);
        if (vni_map_get(&a->table, key) != VNI_MISSING) return at;
    }
    return end;
}

static size_t start_of_layer(const char *name, size_t end) {
    int depth = 0;
    for (size_t at = end; at-- > 1 && name[end - 1] == ')';) {
        depth += (name[at] == ')') - (name[at] == '(');
        if (depth == 0) return name[at - 1] == ' ' ? at - 1 : end;
    }
    return end;
}

static bool split_name(const vni_atlas *a, const char *name, name_parts *parts) {
    const char *dot = strrchr(name, '.');
    if (!dot || dot - name > MAX_NAME || !vni_tree_is(&(vni_tree){.name = dot}, ".aseprite|.ase"))
        return false;
    size_t end = (size_t)(dot - name), digits = end;
    while (digits > 0 && name[digits - 1] >= '0' && name[digits - 1] <= '9') digits--;
    uint64_t number = 0;
    // What has one frame has no number, but the name of its tag may end in one.
    if (digits > 0 && digits < end && name[digits - 1] == ' ' &&
        start_of_tag(a, name, end) == end) {
        vni_scan_digits(name + digits, 10, &number);
        if (number > LAST_NUMBER || (name[digits] == '0' && digits + 1 < end)) return false;
        end = digits - 1;
    }
    size_t layer_end = start_of_tag(a, name, end);
    *parts = (name_parts){start_of_layer(name, layer_end), layer_end, end, (uint32_t)number};
    return true;
}

// Adds the track, and its sprite, if they are new. VNI_MISSING if memory runs out.
static uint32_t track_of(vni_sprite_timeline *t, const char *name, name_parts parts) {
    vni_atlas *a = t->a;
    uint64_t track_key = vni_atlas_key(VNI_TRACK_BY_NAME, 0, name, parts.layer_end);
    uint32_t known = vni_map_get(&a->table, track_key);
    if (known != VNI_MISSING) return known;
    uint64_t sprite_key = vni_atlas_key(VNI_SPRITE_BY_TITLE, 0, name, parts.title_end);
    vni_timeline_track track = {
        vni_map_get(&a->table, sprite_key),
        vni_arena_copy(&a->im->scratch, name + parts.title_end, parts.layer_end - parts.title_end)};
    if (!track.layer) vni_import_memory_error(a->im);
    if (track.sprite == VNI_MISSING) {
        track.sprite = t->sprites.count;
        if (!vni_atlas_put(a, sprite_key, track.sprite) ||
            !VNI_SCRATCH_PUSH(a->im, &t->sprites, (vni_timeline_sprite){UINT32_MAX})) {
            return VNI_MISSING;
        }
    }
    t->sprites.items[track.sprite].track_count++;
    bool added = !a->im->result && vni_atlas_put(a, track_key, t->tracks.count) &&
                 VNI_SCRATCH_PUSH(a->im, &t->tracks, track);
    return added ? t->tracks.count - 1 : VNI_MISSING;
}

// The tags of all sprites are in one list. Those of one sprite are sorted by their first frames,
// and then with the longest first, so the next sprite's start where that order breaks.
static bool share_out_tags(vni_sprite_timeline *t) {
    vni_tag *tags = t->tags.items;
    for (uint32_t i = 1; i < t->tags.count && t->sprites.count > 1; i++) {
        bool breaks = tags[i].from < tags[i - 1].from ||
                      (tags[i].from == tags[i - 1].from && tags[i].to >= tags[i - 1].to);
        tags[i].sprite = tags[i - 1].sprite + breaks;
    }
    if (t->tags.count > 0 && tags[t->tags.count - 1].sprite + 1 != t->sprites.count) return false;
    for (uint32_t i = t->tags.count; i-- > 0;) {
        uint64_t key = tag_key(tags[i].sprite, tags[i].name, strlen(tags[i].name));
        if (!vni_atlas_put(t->a, key, i)) return false;
    }
    return true;
}

// False if the names do not tell.
static bool place_by_names(vni_sprite_timeline *t) {
    vni_atlas *a = t->a;
    name_parts *parts = vni_scratch_alloc(a->im, t->frame_count, sizeof *parts);
    if (!parts) return false;
    for (uint32_t i = 0; i < t->frame_count; i++) {
        const char *name = a->frames.items[i].name;
        if (!split_name(a, name, &parts[i])) return false;
        t->places[i] = (vni_timeline_place){track_of(t, name, parts[i]), parts[i].number};
        if (t->places[i].track == VNI_MISSING) return false;
    }
    // Such are names of the user's own making, as "walk0.aseprite" and "walk1.aseprite" are.
    if (t->frame_count > 1 && t->sprites.count == t->frame_count && t->tags_fit) return false;
    if (!share_out_tags(t)) {
        vni_warning(a->im->desc->log, t->tags.items->node->location,
                    "the sheet has %u sprites, and does not tell whose each tag is; tags count "
                    "from its first frame",
                    t->sprites.count);
        return false;
    }
    for (uint32_t i = 0; i < t->frame_count; i++) {
        size_t start = parts[i].layer_end + 2;
        if (start > parts[i].tag_end) continue;
        uint32_t tag = vni_map_get(&a->table, tag_key(t->tracks.items[t->places[i].track].sprite,
                                                      a->frames.items[i].name + start,
                                                      parts[i].tag_end - start));
        if (tag == VNI_MISSING) return false;
        t->places[i].number += t->tags.items[tag].from;
    }
    return true;
}

// Whether the tags count the frames of the sheet after all, though their names say otherwise.
// Aseprite 1.2 shifted them for each frame that it left out.
static bool tags_count_in_order(const vni_sprite_timeline *t, const vni_tree *meta) {
    if (!t->tags_fit || t->tags.count == 0 || t->tracks.count > 1) return false;
    uint32_t first = UINT32_MAX, last = 0, from = UINT32_MAX, to = 0;
    for (uint32_t i = 0; i < t->frame_count; i++) {
        if (t->places[i].number < first) first = t->places[i].number;
        if (t->places[i].number > last) last = t->places[i].number;
    }
    for (uint32_t i = 0; i < t->tags.count; i++) {
        if (t->tags.items[i].from < from) from = t->tags.items[i].from;
        if (t->tags.items[i].to > to) to = t->tags.items[i].to;
    }
    // The names count from 1, or the number is part of the title.
    if (first > 0 && last - first + 1 == t->frame_count && from == 0 && to == t->frame_count - 1)
        return true;
    if (last < t->frame_count || strstr(t->a->frames.items->name, " #") ||
        strncmp(vni_tree_text(meta, "version", ""), "1.2", 3) != 0) {
        return false;
    }
    vni_warning(t->a->im->desc->log, meta->location,
                "empty frames were left out; the tags are taken to skip them, as in Aseprite "
                "1.2; export without --ignore-empty");
    return true;
}

static bool place_in_order(vni_sprite_timeline *t) {
    t->sprites.count = t->tracks.count = 0;
    for (uint32_t i = 0; i < t->tags.count; i++) t->tags.items[i].sprite = 0;
    for (uint32_t i = 0; i < t->frame_count; i++) t->places[i] = (vni_timeline_place){0, i};
    return VNI_SCRATCH_PUSH(t->a->im, &t->sprites, (vni_timeline_sprite){UINT32_MAX, 0, 1}) &&
           VNI_SCRATCH_PUSH(t->a->im, &t->tracks, (vni_timeline_track){0, ""});
}

// Two frames with one name are from two tags with one name, or are cells of a grid.
static bool names_differ(const vni_sprite_timeline *t) {
    for (uint32_t i = 0; i < t->frame_count; i++) {
        if (vni_atlas_find_frame(t->a, t->a->frames.items[i].name) != i) return false;
    }
    return true;
}

bool vni_read_timeline(vni_sprite_timeline *t, const vni_tree *meta) {
    vni_atlas *a = t->a;
    t->frame_count = a->frames.count;
    t->places = vni_scratch_alloc(a->im, t->frame_count, sizeof *t->places);
    if (!t->places || !read_tags(t, meta)) return false;
    bool by_names = names_differ(t) && place_by_names(t) && !tags_count_in_order(t, meta);
    if (a->im->result || (!by_names && !place_in_order(t))) return false;
    for (uint32_t i = t->frame_count; i-- > 0;) {
        vni_timeline_place place = t->places[i];
        uint32_t owner = t->tracks.items[place.track].sprite;
        vni_timeline_sprite *sprite = &t->sprites.items[owner];
        if (place.number < sprite->first) sprite->first = place.number;
        if (place.number > sprite->last) sprite->last = place.number;
        if (!vni_atlas_put(a, place_key(VNI_FRAME_OF_TRACK, place.track, place.number), i) ||
            !vni_atlas_put(a, place_key(VNI_FRAME_OF_SPRITE, owner, place.number), i)) {
            return false;
        }
    }
    return true;
}
