// Images, and the sprites and animations within them.
#ifndef VNI_SHEET_H
#define VNI_SHEET_H

#include "content/assets/codec.h"

#include <vernier/base.h>

#define VNI_NO_INDEX UINT32_MAX

enum { VNI_MAX_IMAGE_SIDE = 8192 };

// Red, green, blue and opacity, a byte each and not premultiplied. The top row comes first.
typedef struct vni_image {
    uint32_t width, height;
    const uint8_t *pixels;
} vni_image;

// A sprite within an image. All is in pixels, with y down, and as shown, not as stored.
typedef struct vni_frame {
    const char *name;           // without a ".png" at its end; may be ""
    uint32_t image;             // an index into the sheet's images
    uint32_t x, y;              // the top left corner of what is stored
    uint32_t width, height;     // of the trimmed sprite
    int32_t offset_x, offset_y; // of the trimmed sprite within the full one
    uint32_t full_width, full_height;
    float pivot_x, pivot_y; // as a fraction of the full sprite, from its top left corner
    float seconds;          // how long an animation shows it
    bool rotated;           // stored rotated clockwise, so `height` wide and `width` high
} vni_frame;

typedef struct vni_animation {
    const char *name;
    const uint32_t *frames; // one whole cycle, with reverse and ping-pong written out; never empty
    uint32_t frame_count;
    uint32_t repeat; // how many cycles it plays; 0 for ever
} vni_animation;

// An atlas. A plain image makes a sheet of one frame, which vni_frame_cell cuts on a grid.
typedef struct vni_sheet {
    const vni_image *images;
    const vni_frame *frames;
    const vni_animation *animations;
    uint32_t image_count, frame_count, animation_count;
    uint32_t extra_count; // so many of the last frames have no numbers: they are slices and blanks
} vni_sheet;

// The first of that name, or VNI_NO_INDEX. A frame also matches its name with ".png".
uint32_t vni_sheet_frame(const vni_sheet *sheet, vn_name name);
uint32_t vni_sheet_animation(const vni_sheet *sheet, vn_name name);

// Cell `index`, row by row, of a frame that is cut into equal columns and rows. It is false if
// there is no such cell, or the frame is rotated or trimmed.
bool vni_frame_cell(const vni_frame *frame, uint32_t columns, uint32_t rows, uint32_t index,
                    vni_frame *cell);

bool vni_side_valid(uint32_t side);
bool vni_images_valid(const vni_image *images, uint32_t count);
bool vni_sheet_valid(const vni_sheet *sheet);
void vni_code_image(vni_codec *c, vni_image *image);
void vni_code_sheet(vni_codec *c, vni_sheet *sheet);

#endif
