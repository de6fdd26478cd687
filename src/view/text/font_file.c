// Glyphs of the TrueType and OpenType files in packs of version 1, through stb_truetype.
#include "view/text/glyphs.h"

#define STBTT_STATIC
#ifndef __clang_analyzer__
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#define STBTT_assert(condition) ((void)0)
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_truetype.h>

// Returns the height of a capital in the font's units, or 0 if the font cannot be used.
static float open_font(const vni_font *font, stbtt_fontinfo *info) {
    int offset = stbtt_GetFontOffsetForIndex(font->file, 0), top = 0;
    if (offset < 0 || !stbtt_InitFont(info, font->file, offset)) return 0;
    if (stbtt_FindGlyphIndex(info, 'H')) stbtt_GetCodepointBox(info, 'H', NULL, NULL, NULL, &top);
    return top > 0 ? (float)top : 0.7f / stbtt_ScaleForMappingEmToPixels(info, 1);
}

static bool add_point(vni_glyph_outline *outline, int x, int y, vni_point_kind kind) {
    return VNI_PUSH(NULL, outline, (vni_glyph_point){x, y, kind});
}

static bool add_vertex(vni_glyph_outline *outline, stbtt_vertex v) {
    if (v.type == STBTT_vmove) return add_point(outline, v.x, v.y, VNI_POINT_START);
    if (v.type == STBTT_vcurve && !add_point(outline, v.cx, v.cy, VNI_POINT_QUADRATIC))
        return false;
    if (v.type == STBTT_vcubic && !(add_point(outline, v.cx, v.cy, VNI_POINT_CUBIC) &&
                                    add_point(outline, v.cx1, v.cy1, VNI_POINT_CUBIC)))
        return false;
    return add_point(outline, v.x, v.y, VNI_POINT_CORNER);
}

bool vni_font_file_glyph(const vni_font *font, uint32_t code, vni_sdf_bitmap *bitmap) {
    stbtt_fontinfo info = {0};
    float capital = open_font(font, &info);
    int glyph = capital > 0 ? stbtt_FindGlyphIndex(&info, (int)code) : 0, advance = 0;
    if (glyph <= 0 || glyph >= info.numGlyphs) return false;
    stbtt_GetGlyphHMetrics(&info, glyph, &advance, NULL);
    *bitmap = (vni_sdf_bitmap){.advance = (float)advance / capital};
    stbtt_vertex *vertices = NULL;
    int count = stbtt_GetGlyphShape(&info, glyph, &vertices);
    vni_glyph_outline outline = {0};
    bool made = true;
    for (int i = 0; made && i < count; i++) made = add_vertex(&outline, vertices[i]);
    made = made && vni_outline_glyph(&outline, capital, bitmap);
    vni_free(NULL, outline.items);
    stbtt_FreeShape(&info, vertices);
    return made;
}

float vni_font_file_kerning(const vni_font *font, uint32_t first, uint32_t second) {
    stbtt_fontinfo info = {0};
    float capital = open_font(font, &info);
    return capital > 0
               ? (float)stbtt_GetCodepointKernAdvance(&info, (int)first, (int)second) / capital
               : 0;
}
