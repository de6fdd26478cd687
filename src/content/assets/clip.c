#include "content/assets/clip.h"

#include "base/assert.h"
#include "base/exact.h"
#include "base/parse.h"

#include <stdio.h>
#include <string.h>

enum { DEFAULT_FPS = 12, RANGES_TRIED = 1 << 20 };

static uint32_t grid_side(const vni_sprite *sprite, int axis) {
    return sprite->grid[axis] > 0 ? (uint32_t)sprite->grid[axis] : 1;
}

static bool has_grid(const vni_sprite *sprite) { return sprite->grid[0] > 0; }

uint32_t vni_sprite_frame_count(const vni_sheet *sheet, const vni_sprite *sprite) {
    return has_grid(sprite) ? grid_side(sprite, 0) * grid_side(sprite, 1) : sheet->frame_count;
}

bool vni_sprite_frame(const vni_sheet *sheet, const vni_sprite *sprite, uint32_t index,
                      vni_frame *frame) {
    if (!has_grid(sprite)) {
        VNI_ASSERT(index < sheet->frame_count);
        *frame = sheet->frames[index];
        return true;
    }
    uint32_t whole = sheet->frame_count > 1 ? vni_sheet_frame(sheet, sprite->frame) : 0;
    return vni_frame_cell(&sheet->frames[whole == VNI_NO_INDEX ? 0 : whole], grid_side(sprite, 0),
                          grid_side(sprite, 1), index, frame);
}

vn_vec3 vni_sprite_pivot(const vni_sprite *sprite, const vni_frame *frame) {
    return vn_xy(sprite->pivot[0] < 0 ? frame->pivot_x : sprite->pivot[0],
                 sprite->pivot[1] < 0 ? frame->pivot_y : sprite->pivot[1]);
}

vn_vec3 vni_sprite_pixel_size(const vni_sprite *sprite, const vni_frame *first, float radius) {
    float width = vni_max((float)first->full_width, 1),
          height = vni_max((float)first->full_height, 1);
    float across = sprite->size[0] / width, down = sprite->size[1] / height;
    if (across <= 0)
        across = down > 0 ? down : radius > 0 ? 2 * radius / vni_max(width, height) : 1;
    return vn_xy(across, down > 0 ? down : across);
}

// "3", "2-5" or "all".
static bool read_range(const char *text, uint32_t limit, vni_clip *clip) {
    uint64_t first = 0, last = (uint64_t)limit - 1;
    if (strcmp(text, "all") != 0) {
        const char *end = vni_scan_digits(text, 10, &first);
        if (end == text) return false;
        last = first;
        if (*end == '-') end = vni_scan_digits(end + 1 + strspn(end + 1, " \t\r\n+"), 10, &last);
        if (*end) return false;
    }
    if (first > last || last >= limit) return false;
    clip->first = (uint32_t)first;
    clip->count = (uint32_t)(last - first + 1);
    return true;
}

// The number in a name such as "walk_07", or -1 if it is not the prefix and then a number.
static int64_t number_after(const char *name, const char *prefix) {
    size_t length = strlen(prefix);
    if (strncmp(name, prefix, length) != 0) return -1;
    name += length + strspn(name + length, " _-/.");
    if (!name[0] || name[strspn(name, "0123456789")]) return -1;
    uint64_t number;
    return vni_parse_digits(name, 10, &number) && number < INT64_MAX ? (int64_t)number : INT64_MAX;
}

static void gather_numbered(const vni_sheet *sheet, const char *prefix, vni_clip *clip) {
    uint32_t *frames = vni_alloc_zeroed(NULL, sheet->frame_count, sizeof *frames);
    for (uint32_t i = 0; frames && i < sheet->frame_count; i++) {
        int64_t number = number_after(sheet->frames[i].name, prefix);
        if (number < 0) continue;
        uint32_t at = clip->count++;
        for (; at > 0 && number_after(sheet->frames[frames[at - 1]].name, prefix) > number; at--)
            frames[at] = frames[at - 1];
        frames[at] = i;
    }
    clip->frames = frames;
}

// Writes a number so that it ends just before `end`, and returns where it starts.
static char *write_before(char *end, uint32_t number) {
    do *--end = (char)('0' + number % 10);
    while (number /= 10);
    return end;
}

// The shortest ranges come first, as a sheet of very many frames has too many to try.
static void find_range_by_hash(uint32_t limit, vni_clip *clip) {
    char text[24] = "";
    for (uint32_t span = 0; span < limit && span * (uint64_t)limit < RANGES_TRIED; span++) {
        for (uint32_t first = 0; first + span < limit; first++) {
            char *last = write_before(text + sizeof text - 1, first + span);
            last[-1] = '-';
            const char *range = write_before(last - 1, first);
            if (vn_name_of(range) != clip->name && (span || vn_name_of(last) != clip->name))
                continue;
            clip->first = first;
            clip->count = span + 1;
            return;
        }
    }
}

// A name that is not in the scene is only a hash, so this hashes each string that could match.
static void find_numbered_by_hash(const vni_sheet *sheet, vni_clip *clip) {
    char text[256];
    for (uint32_t i = 0; i < sheet->frame_count; i++) {
        (void)snprintf(text, sizeof text, "%s", sheet->frames[i].name);
        for (size_t end = strlen(text); end > 0 && strchr("0123456789 _-/.", text[end - 1]);) {
            text[--end] = '\0';
            if (vn_name_of(text) != clip->name) continue;
            gather_numbered(sheet, text, clip);
            return;
        }
    }
}

vni_clip vni_clip_find(const vni_sheet *sheet, const vni_sprite *sprite, vn_name name,
                       const char *text) {
    uint32_t index = has_grid(sprite) ? VNI_NO_INDEX : vni_sheet_animation(sheet, name);
    if (index != VNI_NO_INDEX) {
        const vni_animation *animation = &sheet->animations[index];
        return (vni_clip){name, animation->frames, 0, animation->frame_count, animation->repeat,
                          true};
    }
    index = name ? vni_sheet_frame(sheet, name) : 0;
    if (index != VNI_NO_INDEX) return (vni_clip){name, NULL, has_grid(sprite) ? 0 : index, 1};
    vni_clip clip = {name};
    uint32_t limit = vni_sprite_frame_count(sheet, sprite);
    if (!has_grid(sprite)) limit -= sheet->extra_count;
    if (read_range(name == vn_name_of("all") ? "all" : text, limit, &clip)) return clip;
    find_numbered_by_hash(sheet, &clip);
    if (!clip.count && !text[0]) find_range_by_hash(limit, &clip);
    return clip;
}

void vni_clip_free(vni_clip *clip) {
    if (!clip->timed) vni_free(NULL, (void *)clip->frames);
}

bool vni_clip_exists(const vni_sheet *sheet, const vni_sprite *sprite, const char *text) {
    vni_clip clip = vni_clip_find(sheet, sprite, vn_name_of(text), text);
    vni_clip_free(&clip);
    return clip.count > 0;
}

static float frame_seconds(const vni_sheet *sheet, uint32_t frame) {
    float seconds = sheet->frames[frame].seconds;
    return seconds > 0 ? seconds : 1.0f / DEFAULT_FPS;
}

uint32_t vni_clip_frame(const vni_sheet *sheet, const vni_clip *clip, float seconds, float fps) {
    VNI_ASSERT(clip->count > 0 && (clip->frames || !clip->timed));
    bool timed = clip->timed && fps <= 0;
    float cycle = timed ? 0 : (float)clip->count / (fps > 0 ? fps : DEFAULT_FPS);
    for (uint32_t i = 0; timed && i < clip->count; i++)
        cycle += frame_seconds(sheet, clip->frames[i]);
    float cycles = (vni_max(seconds, 0) + 1e-4f) / cycle; // slightly late, against rounding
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
    return vni_clip_step(clip, step);
}
