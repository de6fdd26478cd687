// Glyphs of all fonts as distance fields in one texture, each made when it is first asked for.
// One field serves every size, weight and halo. Lengths are in heights of a capital letter.
#ifndef VNI_GLYPHS_H
#define VNI_GLYPHS_H

#include "base/map.h"
#include "view/draw_list/draw_list.h"

enum {
    VNI_CAPITAL_TEXELS = 36,
    VNI_GLYPH_MARGIN = 12, // in texels; a field runs from 0 this far outside to 255 as far inside
};

typedef struct vni_glyph {
    float advance;
    float box[4], texels[4]; // as in a quad; empty for a space
} vni_glyph;

// A glyph's distance field outside the atlas. `left` and `top` are in texels from the pen, with y
// up.
typedef struct vni_sdf_bitmap {
    uint8_t *values; // the top row first; from malloc
    int width, height, left, top;
    float advance;
} vni_sdf_bitmap;

// The glyph atlas, which is packed in shelves.
typedef struct vni_glyphs {
    uint8_t *pixels;
    uint32_t texture, height;
    uint32_t x, y, shelf_height;
    bool full;
    VNI_ARRAY(vni_glyph) all;
    vni_map by_key;
} vni_glyphs;

// A character's glyph, which is added to the atlas if it is new. A NULL `font` is the built-in one,
// which also supplies the glyphs that a font lacks.
vni_glyph vni_glyph_for(vni_glyphs *glyphs, vni_draw_list *list, const vni_asset *font,
                        uint32_t code);

// Starts a frame. If the last one filled the texture, that is emptied.
void vni_glyphs_begin(vni_glyphs *glyphs);
void vni_glyphs_free(vni_glyphs *glyphs);

// The weight of the built-in font's strokes.
#define VNI_STROKE_WIDTH 0.125f
// Rasterises a glyph of the built-in font. A character that it lacks is a box.
vni_sdf_bitmap vni_stroke_glyph(uint32_t code);

// Rasterises an outline in units of which `capital` make a capital's height. False if it is far
// larger than a letter.
bool vni_outline_glyph(const vni_glyph_outline *outline, float capital, vni_sdf_bitmap *bitmap);

// Rasterises a font's glyph. False if the font lacks it.
bool vni_font_glyph(const vni_font *font, uint32_t code, vni_sdf_bitmap *bitmap);
// What to add to the advance between two characters.
float vni_kerning(const vni_font *font, uint32_t first, uint32_t second);

// The same two for a font that has a `file`.
bool vni_font_file_glyph(const vni_font *font, uint32_t code, vni_sdf_bitmap *bitmap);
float vni_font_file_kerning(const vni_font *font, uint32_t first, uint32_t second);

#endif
