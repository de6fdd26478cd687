// Glyphs of TrueType and OpenType fonts, through stb_truetype.
#include "view/text/glyphs.h"

#define STBTT_STATIC
#ifndef __clang_analyzer__
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#define STBTT_assert(condition) ((void)0)
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_truetype.h>

enum { LARGEST_GLYPH = 8 }; // in heights of a capital

// Returns the height of a capital in the font's units, or 0 if the font cannot be used.
static float open_font(const vni_font *font, stbtt_fontinfo *info) {
    int offset = stbtt_GetFontOffsetForIndex(font->bytes, 0), top = 0;
    if (offset < 0 || !stbtt_InitFont(info, font->bytes, offset)) return 0;
    if (stbtt_FindGlyphIndex(info, 'H')) stbtt_GetCodepointBox(info, 'H', NULL, NULL, NULL, &top);
    return top > 0 ? (float)top : 0.7f / stbtt_ScaleForMappingEmToPixels(info, 1);
}

bool vni_true_type_glyph(const vni_font *font, uint32_t code, vni_sdf_bitmap *bitmap) {
    stbtt_fontinfo info = {0};
    float capital = open_font(font, &info);
    int glyph = capital > 0 ? stbtt_FindGlyphIndex(&info, (int)code) : 0;
    int advance = 0, left = 0, bottom = 0, right = 0, top = 0;
    if (!glyph) return false;
    stbtt_GetGlyphBox(&info, glyph, &left, &bottom, &right, &top);
    if ((float)(right - left) > LARGEST_GLYPH * capital ||
        (float)(top - bottom) > LARGEST_GLYPH * capital)
        return false;
    stbtt_GetGlyphHMetrics(&info, glyph, &advance, NULL);
    *bitmap = (vni_sdf_bitmap){.advance = (float)advance / capital};
    bitmap->values = stbtt_GetGlyphSDF(&info, VNI_CAPITAL_TEXELS / capital, glyph, VNI_GLYPH_MARGIN,
                                       128, 127.5f / VNI_GLYPH_MARGIN, &bitmap->width,
                                       &bitmap->height, &bitmap->left, &bitmap->top);
    bitmap->top = -bitmap->top;
    return true;
}

float vni_true_type_kerning(const vni_font *font, uint32_t first, uint32_t second) {
    stbtt_fontinfo info = {0};
    float capital = open_font(font, &info);
    return capital > 0
               ? (float)stbtt_GetCodepointKernAdvance(&info, (int)first, (int)second) / capital
               : 0;
}
