// What the parts of the font importer share.
#ifndef VNI_FONT_READER_H
#define VNI_FONT_READER_H

#include "import/assets/importer.h"

#include <hb.h>

typedef struct vni_font_reader {
    vni_importer *im;
    vni_location location;
    hb_face_t *face;
    uint32_t scale; // the cooked font's units in one of the file's
    vni_character *characters;
    uint32_t *glyphs; // of each character
    uint32_t count;
} vni_font_reader;

// Gives the characters their classes, and the font its pairs.
bool vni_read_kerning(const vni_font_reader *reader, vni_font *font);

// Whether a script's letters join, reorder, stack or run from right to left.
bool vni_needs_shaping(hb_script_t script);

static inline hb_script_t vni_script_of(uint32_t code) {
    return hb_unicode_script(hb_unicode_funcs_get_default(), code);
}

#endif
