// A typeface.
#ifndef VNI_FONT_H
#define VNI_FONT_H

#include "content/assets/codec.h"

// A TrueType or OpenType file whose tables lie within it.
typedef struct vni_font {
    const unsigned char *bytes;
    uint32_t size;
} vni_font;

// What is wrong with a font file, such as "it has no cmap table", or NULL.
const char *vni_font_error(const vni_font *font);

void vni_code_font(vni_codec *c, vni_font *font);

#endif
