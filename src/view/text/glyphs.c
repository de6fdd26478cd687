#include "view/text/glyphs.h"

#include "base/assert.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1024, FIRST_HEIGHT = 256, MAX_HEIGHT = 2048 };

// Quads count in texels, so the texture can grow under those that are already in the list.
static bool grow(vni_glyphs *glyphs, vni_draw_list *list) {
    uint32_t height = glyphs->height ? glyphs->height * 2 : FIRST_HEIGHT;
    if (height > MAX_HEIGHT || !VNI_RESERVE(NULL, &list->textures, list->textures.count + 1))
        return false;
    uint8_t *pixels = vni_resize(NULL, glyphs->pixels, (size_t)WIDTH * height);
    if (!pixels) return false;
    memset(pixels + (size_t)WIDTH * glyphs->height, 0, (size_t)WIDTH * (height - glyphs->height));
    if (!glyphs->height) glyphs->texture = list->textures.count++;
    uint32_t version = glyphs->height ? list->textures.items[glyphs->texture].version : 0;
    list->textures.items[glyphs->texture] = (vni_texture){WIDTH, height, pixels, version + 1, true};
    glyphs->pixels = pixels;
    glyphs->height = height;
    return true;
}

static bool add_to_atlas(vni_glyphs *glyphs, vni_draw_list *list, const vni_sdf_bitmap *bitmap,
                         vni_glyph *glyph) {
    uint32_t width = (uint32_t)bitmap->width, height = (uint32_t)bitmap->height;
    VNI_ASSERT(width <= WIDTH);
    if (glyphs->x + width > WIDTH) {
        glyphs->y += glyphs->shelf_height;
        glyphs->x = glyphs->shelf_height = 0;
    }
    while (glyphs->y + height > glyphs->height) {
        if (!grow(glyphs, list)) return false;
    }
    for (size_t row = 0; row < height; row++)
        memcpy(glyphs->pixels + (glyphs->y + row) * WIDTH + glyphs->x, bitmap->values + row * width,
               width);
    list->textures.items[glyphs->texture].version++;

    const float unit = 1.0f / VNI_CAPITAL_TEXELS;
    float x = (float)glyphs->x, y = (float)glyphs->y, w = (float)width, h = (float)height;
    float left = (float)bitmap->left, top = (float)bitmap->top;
    *glyph = (vni_glyph){bitmap->advance,
                         {left * unit, (top - h) * unit, (left + w) * unit, top * unit},
                         {x, y, x + w, y + h}};
    glyphs->x += width;
    if (height > glyphs->shelf_height) glyphs->shelf_height = height;
    return true;
}

bool vni_font_glyph(const vni_font *font, uint32_t code, vni_sdf_bitmap *bitmap) {
    if (font->file_size) return vni_font_file_glyph(font, code, bitmap);
    const vni_character *character = vni_font_character(font, code);
    if (!character) return false;
    *bitmap = (vni_sdf_bitmap){.advance = (float)character->advance / (float)font->capital};
    vni_glyph_outline outline = {0};
    bool made = vni_font_outline(font, character, &outline) &&
                vni_outline_glyph(&outline, (float)font->capital, bitmap);
    vni_free(NULL, outline.items);
    return made;
}

float vni_kerning(const vni_font *font, uint32_t first, uint32_t second) {
    if (font->file_size) return vni_font_file_kerning(font, first, second);
    return (float)vni_font_kerning(font, first, second) / (float)font->capital;
}

vni_glyph vni_glyph_for(vni_glyphs *glyphs, vni_draw_list *list, const vni_asset *font,
                        uint32_t code) {
    uint64_t key = (uint64_t)(font ? font->name : 0) << 32 | (code + 1);
    uint32_t index = vni_map_get(&glyphs->by_key, key);
    if (index != VNI_MISSING) return glyphs->all.items[index];

    vni_sdf_bitmap bitmap;
    if (!font || !vni_font_glyph(&font->font, code, &bitmap)) bitmap = vni_stroke_glyph(code);
    vni_glyph glyph = {bitmap.advance};
    if (bitmap.values && !add_to_atlas(glyphs, list, &bitmap, &glyph)) {
        glyphs->full = true;
    } else if (VNI_PUSH(NULL, &glyphs->all, glyph)) {
        (void)vni_map_put(&glyphs->by_key, NULL, key, glyphs->all.count - 1);
    }
    free(bitmap.values);
    return glyph;
}

void vni_glyphs_begin(vni_glyphs *glyphs) {
    if (!glyphs->full) return;
    vni_map_free(&glyphs->by_key, NULL);
    glyphs->by_key = (vni_map){0};
    glyphs->all.count = glyphs->x = glyphs->y = glyphs->shelf_height = 0;
    glyphs->full = false;
}

void vni_glyphs_free(vni_glyphs *glyphs) {
    vni_map_free(&glyphs->by_key, NULL);
    vni_free(NULL, glyphs->all.items);
    vni_free(NULL, glyphs->pixels);
    *glyphs = (vni_glyphs){0};
}
