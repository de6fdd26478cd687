// A typeface: the outlines, advances and kerning of its characters, in its own units.
#ifndef VNI_FONT_H
#define VNI_FONT_H

#include "content/assets/codec.h"

enum { VNI_CODE_POINTS = 0x110000 };

// A curve is its control points, and then a corner for its end. Every contour is closed.
typedef enum vni_point_kind {
    VNI_POINT_START, // of a contour
    VNI_POINT_CORNER,
    VNI_POINT_QUADRATIC,
    VNI_POINT_CUBIC,
} vni_point_kind;

typedef struct vni_glyph_point {
    int32_t x, y;
    vni_point_kind kind;
} vni_glyph_point;

typedef VNI_ARRAY(vni_glyph_point) vni_glyph_outline;

typedef struct vni_character {
    uint32_t code;
    int32_t advance;
    uint32_t outline;                   // where it starts in the font's `outlines`
    uint32_t first_class, second_class; // in a kerned pair; 0 if it is in none
} vni_character;

typedef struct vni_kerned_pair {
    uint32_t first_class, second_class;
    int32_t amount;
} vni_kerned_pair;

typedef struct vni_code_range {
    uint32_t first, last;
} vni_code_range;

// Each list is sorted.
typedef struct vni_font {
    uint32_t capital; // the height of a capital letter
    const vni_character *characters;
    const vni_kerned_pair *pairs;
    const vni_code_range *omitted; // what its file has, and a subset left out
    const uint8_t *outlines;       // each as vni_put_outline gives it
    uint32_t character_count, pair_count, omitted_count, outlines_size;
    // A pack of version 1 has a TrueType or OpenType file in place of all that.
    const uint8_t *file;
    uint32_t file_size;
} vni_font;

const vni_character *vni_font_character(const vni_font *font, uint32_t code); // or NULL
bool vni_font_omits(const vni_font *font, uint32_t code);

// What to add to the advance between two characters.
int32_t vni_font_kerning(const vni_font *font, uint32_t first, uint32_t second);

void vni_put_outline(vni_writer *writer, const vni_glyph_outline *outline);
// Appends a character's points. False if they are damaged, or if memory ran out.
bool vni_font_outline(const vni_font *font, const vni_character *character,
                      vni_glyph_outline *outline);

bool vni_font_valid(const vni_font *font);
bool vni_font_file_valid(const uint8_t *bytes, size_t size);
void vni_code_font(vni_codec *c, vni_font *font);

#endif
