#include "content/assets/sheet.h"

#include <stdio.h>
#include <string.h>

enum { PALETTE_SIZE = 256 };

uint32_t vni_sheet_frame(const vni_sheet *sheet, vn_name name) {
    for (uint32_t i = 0; i < sheet->frame_count; i++) {
        if (vn_name_of(sheet->frames[i].name) == name) return i;
    }
    for (uint32_t i = 0; i < sheet->frame_count; i++) {
        char file[256];
        snprintf(file, sizeof file, "%s.png", sheet->frames[i].name);
        if (vn_name_of(file) == name) return i;
    }
    return VNI_NO_INDEX;
}

uint32_t vni_sheet_animation(const vni_sheet *sheet, vn_name name) {
    for (uint32_t i = 0; i < sheet->animation_count; i++) {
        if (vn_name_of(sheet->animations[i].name) == name) return i;
    }
    return VNI_NO_INDEX;
}

bool vni_frame_cell(const vni_frame *frame, uint32_t columns, uint32_t rows, uint32_t index,
                    vni_frame *cell) {
    bool trimmed = frame->width != frame->full_width || frame->height != frame->full_height;
    if (frame->rotated || trimmed || columns == 0 || columns > frame->width ||
        rows > frame->height || index / columns >= rows) {
        return false;
    }
    *cell = *frame;
    cell->width = cell->full_width = frame->width / columns;
    cell->height = cell->full_height = frame->height / rows;
    cell->x += index % columns * cell->width;
    cell->y += index / columns * cell->height;
    return true;
}

bool vni_side_valid(uint32_t side) { return side >= 1 && side <= VNI_MAX_IMAGE_SIDE; }

bool vni_images_valid(const vni_image *images, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!vni_side_valid(images[i].width) || !vni_side_valid(images[i].height)) return false;
    }
    return true;
}

static bool frame_valid(const vni_frame *frame, const vni_sheet *sheet) {
    if (frame->image >= sheet->image_count) return false;
    const vni_image *image = &sheet->images[frame->image];
    return vni_range_valid(frame->x, frame->rotated ? frame->height : frame->width, image->width) &&
           vni_range_valid(frame->y, frame->rotated ? frame->width : frame->height,
                           image->height) &&
           vni_side_valid(frame->full_width) && vni_side_valid(frame->full_height) &&
           vni_all_finite((float[]){frame->pivot_x, frame->pivot_y, frame->seconds}, 3) &&
           frame->seconds > 0;
}

bool vni_sheet_valid(const vni_sheet *sheet) {
    bool valid = vni_images_valid(sheet->images, sheet->image_count) &&
                 (sheet->extra_count == 0 || sheet->extra_count < sheet->frame_count);
    for (uint32_t i = 0; i < sheet->frame_count; i++)
        valid &= frame_valid(&sheet->frames[i], sheet);
    for (uint32_t i = 0; i < sheet->animation_count; i++) {
        const vni_animation *animation = &sheet->animations[i];
        valid &= animation->frame_count > 0 &&
                 vni_all_below(animation->frames, animation->frame_count, sheet->frame_count);
    }
    return valid;
}

static uint32_t palette_index(const uint32_t *palette, uint32_t count, const uint8_t *pixel) {
    uint32_t index = 0;
    while (index < count && memcmp(&palette[index], pixel, 4) != 0) index++;
    return index;
}

// Returns how many colours the pixels have, or 0 if they are too many for a palette.
static uint32_t find_palette(const uint8_t *pixels, size_t pixel_count, uint32_t *palette) {
    uint32_t count = 0;
    for (size_t i = 0; i < pixel_count; i++) {
        if (palette_index(palette, count, &pixels[i * 4]) < count) continue;
        if (count == PALETTE_SIZE) return 0;
        memcpy(&palette[count++], &pixels[i * 4], 4);
    }
    return count;
}

void vni_code_image(vni_codec *c, vni_image *image) {
    vni_code_u32(c, &image->width);
    vni_code_u32(c, &image->height);
    uint64_t count = (uint64_t)image->width * image->height;
    uint8_t *pixels = vni_code_array(c, (void *)&image->pixels, count, 4, 1);
    if (!pixels) return;
    uint32_t palette[PALETTE_SIZE] = {0};
    uint32_t colors = c->writer ? find_palette(pixels, (size_t)count, palette) : 0;
    vni_code_u32(c, &colors);
    if (c->reader) c->reader->failed |= colors > PALETTE_SIZE;
    if (colors == 0 || colors > PALETTE_SIZE) {
        for (int channel = 0; channel < 4; channel++) {
            vni_code_plane(c, pixels + channel, (size_t)count, 4);
        }
        return;
    }
    vni_code_bytes(c, palette, colors * sizeof *palette);
    for (size_t i = 0; i < count; i++) {
        uint8_t index = c->writer ? (uint8_t)palette_index(palette, colors, &pixels[i * 4]) : 0;
        vni_code_bytes(c, &index, 1);
        if (c->reader) memcpy(&pixels[i * 4], &palette[index], 4);
    }
}

static void code_frame(vni_codec *c, vni_frame *frame) {
    vni_code_text(c, &frame->name);
    vni_code_u32(c, &frame->image);
    vni_code_u32(c, &frame->x);
    vni_code_u32(c, &frame->y);
    vni_code_u32(c, &frame->width);
    vni_code_u32(c, &frame->height);
    vni_code_i32(c, &frame->offset_x);
    vni_code_i32(c, &frame->offset_y);
    vni_code_delta(c, &frame->full_width, frame->width);
    vni_code_delta(c, &frame->full_height, frame->height);
    vni_code_f32(c, &frame->pivot_x);
    vni_code_f32(c, &frame->pivot_y);
    vni_code_f32(c, &frame->seconds);
    vni_code_bool(c, &frame->rotated);
}

static void code_animation(vni_codec *c, vni_animation *animation) {
    vni_code_text(c, &animation->name);
    vni_code_u32(c, &animation->repeat);
    VNI_CODE_LIST(c, uint32_t, animation->frames, animation->frame_count, vni_code_u32);
}

void vni_code_sheet(vni_codec *c, vni_sheet *sheet) {
    VNI_CODE_LIST(c, vni_image, sheet->images, sheet->image_count, vni_code_image);
    VNI_CODE_LIST(c, vni_frame, sheet->frames, sheet->frame_count, code_frame);
    VNI_CODE_LIST(c, vni_animation, sheet->animations, sheet->animation_count, code_animation);
    if (c->version >= 2) vni_code_u32(c, &sheet->extra_count);
}
