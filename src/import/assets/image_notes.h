// What an image's file says besides its pixels, which stb_image passes over.
#ifndef VNI_IMAGE_NOTES_H
#define VNI_IMAGE_NOTES_H

#include "import/assets/importer.h"

// How to show the stored pixels: first the flips, and then rows become columns.
typedef struct vni_orientation {
    bool flip_x, flip_y, transpose;
} vni_orientation;

typedef struct vni_image_notes {
    vni_orientation storage; // of a TGA, which no tool ignores
    vni_orientation exif;
    const char *unsupported; // the kind of its format that cannot be read, or NULL
    bool animated, cmyk, has_other_colors;
} vni_image_notes;

// It stops in silence where a file is damaged.
vni_image_notes vni_read_image_notes(const vni_file_data *data);
void vni_warn_of_image(vni_importer *im, const vni_file_data *data, const vni_image_notes *notes);

// Replaces an image's pixels. False if memory ran out.
bool vni_orient_image(vni_importer *im, vni_orientation orientation, vni_image *image);

#endif
