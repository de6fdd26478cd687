// Which frame of its sheet a sprite shows, and how large.
#include "base/log.h"
#include "view/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_FPS = 12 };

static uint32_t grid_side(const vni_sprite *sprite, int axis) {
    return sprite->grid[axis] > 0 ? (uint32_t)sprite->grid[axis] : 1;
}

static bool has_grid(const vni_look *look) { return look->sprite->grid[0] > 0; }

static uint32_t frame_count(const vni_look *look) {
    return has_grid(look) ? grid_side(look->sprite, 0) * grid_side(look->sprite, 1)
                          : look->sheet->frame_count;
}

// With a grid, numbers count its cells, and what is cut is the frame that the sprite names.
static bool frame_at(const vni_look *look, uint32_t index, vni_frame *frame) {
    const vni_sheet *sheet = look->sheet;
    if (!has_grid(look)) {
        *frame = sheet->frames[index];
        return true;
    }
    uint32_t whole = sheet->frame_count > 1 ? vni_sheet_frame(sheet, look->sprite->frame) : 0;
    return vni_frame_cell(&sheet->frames[whole == VNI_NO_INDEX ? 0 : whole],
                          grid_side(look->sprite, 0), grid_side(look->sprite, 1), index, frame);
}

// "3", "2-5" or "all".
static bool read_range(const char *text, uint32_t limit, vni_clip *clip) {
    char *end = NULL;
    bool all = strcmp(text, "all") == 0;
    if (!all && (text[0] < '0' || text[0] > '9')) return false;
    unsigned long first = all ? 0 : strtoul(text, &end, 10), last = all ? limit - 1 : first;
    if (!all && *end == '-') last = strtoul(end + 1, &end, 10);
    if ((!all && *end) || first > last || last >= limit) return false;
    clip->first = (uint32_t)first;
    clip->count = (uint32_t)(last - first + 1);
    return true;
}

// The number in a name such as "walk_07", or -1 if it is not the prefix and then a number.
static long number_after(const char *name, const char *prefix) {
    size_t length = strlen(prefix);
    if (strncmp(name, prefix, length) != 0) return -1;
    name += length + strspn(name + length, " _-/.");
    char *end = NULL;
    long number = *name >= '0' && *name <= '9' ? strtol(name, &end, 10) : -1;
    return end && !*end ? number : -1;
}

static void gather_numbered(const vni_sheet *sheet, const char *prefix, vni_clip *clip) {
    uint32_t *frames = vni_alloc_zeroed(NULL, sheet->frame_count, sizeof *frames);
    for (uint32_t i = 0; frames && i < sheet->frame_count; i++) {
        long number = number_after(sheet->frames[i].name, prefix);
        if (number < 0) continue;
        uint32_t at = clip->count++;
        for (; at > 0 && number_after(sheet->frames[frames[at - 1]].name, prefix) > number; at--)
            frames[at] = frames[at - 1];
        frames[at] = i;
    }
    clip->frames = frames;
}

// A name that the scene does not hold has no text, so it is found by trying the texts that would
// do.
static void guess_clip(const vni_look *look, vni_clip *clip) {
    char text[256];
    for (uint32_t i = 0; i < frame_count(look); i++) {
        (void)snprintf(text, sizeof text, "%u", i);
        if (vn_name_of(text) == clip->name && read_range(text, frame_count(look), clip)) return;
    }
    for (uint32_t i = 0; i < look->sheet->frame_count; i++) {
        (void)snprintf(text, sizeof text, "%s", look->sheet->frames[i].name);
        for (size_t end = strlen(text); end > 0 && strchr("0123456789 _-/.", text[end - 1]);) {
            text[--end] = '\0';
            if (vn_name_of(text) != clip->name) continue;
            gather_numbered(look->sheet, text, clip);
            return;
        }
    }
}

static vni_clip find_clip(vni_view *view, const vni_look *look, vn_name name) {
    const vni_sheet *sheet = look->sheet;
    const char *text = vni_content_text(view->content, name);
    vni_clip clip = {name};
    uint32_t index = has_grid(look) ? VNI_NO_INDEX : vni_sheet_animation(sheet, name);
    if (index != VNI_NO_INDEX) {
        const vni_animation *animation = &sheet->animations[index];
        return (vni_clip){name, animation->frames, 0, animation->frame_count, animation->repeat,
                          true};
    }
    index = name ? vni_sheet_frame(sheet, name) : 0;
    if (index != VNI_NO_INDEX) return (vni_clip){name, NULL, has_grid(look) ? 0 : index, 1};
    if (!read_range(text, frame_count(look), &clip)) guess_clip(look, &clip);
    if (clip.count == 0 && vni_view_first_warning(view, look->sprite->sheet, name)) {
        vni_warning(&view->log, VNI_IN_FILE(vni_content_text(view->content, look->sprite->sheet)),
                    "there is no frame or animation \"%s\" for the sprite of \"%s\"", text,
                    vni_content_text(view->content, look->prefab->id));
    }
    return clip;
}

static const vni_clip *clip_named(vni_view *view, vni_look *look, vn_name name) {
    if (!name) name = look->sprite->animation ? look->sprite->animation : look->sprite->frame;
    for (uint32_t i = 0; i < look->clips.count; i++) {
        if (look->clips.items[i].name == name) return &look->clips.items[i];
    }
    if (!VNI_RESERVE(NULL, &look->clips, look->clips.count + 1)) return NULL;
    look->clips.items[look->clips.count] = find_clip(view, look, name);
    return &look->clips.items[look->clips.count++];
}

static float frame_seconds(const vni_sheet *sheet, uint32_t frame) {
    float seconds = sheet->frames[frame].seconds;
    return seconds > 0 ? seconds : 1.0f / USUAL_FPS;
}

uint32_t vni_clip_frame(const vni_sheet *sheet, const vni_clip *clip, float seconds, float fps) {
    bool timed = clip->timed && fps <= 0;
    float cycle = timed ? 0 : (float)clip->count / (fps > 0 ? fps : USUAL_FPS);
    for (uint32_t i = 0; timed && i < clip->count; i++)
        cycle += frame_seconds(sheet, clip->frames[i]);
    float cycles = (vni_max(seconds, 0) + 1e-4f) / cycle; // a hair late, against rounding
    float within = cycles - floorf(cycles);
    uint32_t step = (uint32_t)(within * (float)clip->count);
    if (timed) {
        float left = within * cycle;
        for (step = 0; step < clip->count; step++) {
            left -= frame_seconds(sheet, clip->frames[step]);
            if (left < 0) break;
        }
    }
    if (step >= clip->count || (clip->repeat && cycles >= (float)clip->repeat))
        step = clip->count - 1;
    return clip->frames ? clip->frames[step] : clip->first + step;
}

static vni_stamp stamp_of(const vni_look *look, const vni_frame *frame) {
    const vni_sprite *sprite = look->sprite;
    float width = (float)frame->full_width * look->sprite_size[0];
    float height = (float)frame->full_height * look->sprite_size[1];
    vni_stamp stamp =
        vni_frame_stamp(frame, sprite->flip_x ? -width : width, sprite->flip_y ? -height : height,
                        sprite->pivot[0] < 0 ? frame->pivot_x : sprite->pivot[0],
                        sprite->pivot[1] < 0 ? frame->pivot_y : sprite->pivot[1]);
    stamp.turn = sprite->angle;
    stamp.color = sprite->tint;
    stamp.additive = sprite->additive;
    stamp.pixelated = sprite->pixelated;
    return stamp;
}

uint32_t vni_sprite_stamp(vni_view *view, vni_look *look, vn_name clip, float seconds,
                          vni_stamp *stamp) {
    const vni_clip *found = clip_named(view, look, clip);
    if (found && found->count == 0) found = clip_named(view, look, 0);
    if (!found || found->count == 0) return VNI_NO_INDEX;
    vni_clip played = *found;
    if (look->sprite->once) played.repeat = 1;
    vni_frame frame;
    if (!frame_at(look, vni_clip_frame(look->sheet, &played, seconds, look->sprite->fps), &frame))
        return VNI_NO_INDEX;
    *stamp = stamp_of(look, &frame);
    return vni_list_texture(&view->list, &look->sheet->images[frame.image], false);
}

// The sprite's own first frame sets the size of a pixel, which then holds for all others.
void vni_sprite_prepare(vni_view *view, vni_look *look, float radius) {
    const vni_sprite *sprite = look->sprite;
    const vni_asset *asset = vni_content_asset(view->content, VNI_ASSET_SHEET, sprite->sheet);
    look->sheet = asset && asset->sheet.frame_count ? &asset->sheet : NULL;
    const vni_clip *clip = look->sheet ? clip_named(view, look, 0) : NULL;
    vni_frame frame;
    if (!clip || !clip->count || !frame_at(look, vni_clip_frame(look->sheet, clip, 0, 0), &frame)) {
        look->sprite = NULL;
        return;
    }
    float width = vni_max((float)frame.full_width, 1),
          height = vni_max((float)frame.full_height, 1);
    float across = sprite->size[0] / width, down = sprite->size[1] / height;
    float usual = radius > 0 ? 2 * radius / vni_max(width, height) : 1;
    look->sprite_size[0] = across > 0 ? across : (down > 0 ? down : usual);
    look->sprite_size[1] = down > 0 ? down : look->sprite_size[0];
    look->animated = clip->count > 1 || sprite->burn;
    look->layer = sprite->layer;
    look->extent = vni_max(width * look->sprite_size[0], height * look->sprite_size[1]);
    for (uint32_t i = 0; i < frame_count(look) && frame_at(look, i, &frame); i++) {
        vni_stamp stamp = stamp_of(look, &frame);
        look->reach = vni_max(look->reach, vni_stamp_reach(&stamp));
    }
}

void vni_sprite_free(vni_look *look) {
    for (uint32_t i = 0; i < look->clips.count; i++) {
        if (!look->clips.items[i].timed) vni_free(NULL, (void *)look->clips.items[i].frames);
    }
    vni_free(NULL, look->clips.items);
}
