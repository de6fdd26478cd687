#include "content/assets/font.h"

#include <stdlib.h>

static int compare(uint32_t a, uint32_t b) { return (a > b) - (a < b); }

static int compare_to_character(const void *code, const void *character) {
    return compare(*(const uint32_t *)code, ((const vni_character *)character)->code);
}

static int compare_to_range(const void *code, const void *item) {
    const vni_code_range *range = item;
    return *(const uint32_t *)code < range->first ? -1 : *(const uint32_t *)code > range->last;
}

static int compare_pairs(const void *left, const void *right) {
    const vni_kerned_pair *a = left, *b = right;
    return a->first_class != b->first_class ? compare(a->first_class, b->first_class)
                                            : compare(a->second_class, b->second_class);
}

const vni_character *vni_font_character(const vni_font *font, uint32_t code) {
    if (!font->character_count) return NULL;
    return bsearch(&code, font->characters, font->character_count, sizeof *font->characters,
                   compare_to_character);
}

bool vni_font_omits(const vni_font *font, uint32_t code) {
    return font->omitted_count && bsearch(&code, font->omitted, font->omitted_count,
                                          sizeof *font->omitted, compare_to_range);
}

int32_t vni_font_kerning(const vni_font *font, uint32_t first, uint32_t second) {
    const vni_character *a = font->pair_count ? vni_font_character(font, first) : NULL;
    const vni_character *b = a && a->first_class ? vni_font_character(font, second) : NULL;
    if (!b) return 0;
    const vni_kerned_pair wanted = {a->first_class, b->second_class};
    const vni_kerned_pair *pair =
        bsearch(&wanted, font->pairs, font->pair_count, sizeof wanted, compare_pairs);
    return pair ? pair->amount : 0;
}

static uint32_t coded_step(int32_t value, int32_t last) {
    return vni_zigzag((uint32_t)value - (uint32_t)last);
}

static int32_t after_step(uint64_t coded, int32_t last) {
    return (int32_t)((uint32_t)last + vni_unzigzag((uint32_t)coded));
}

// A count, and then each point as its step from the last, with its kind in the low bits of x.
void vni_put_outline(vni_writer *writer, const vni_glyph_outline *outline) {
    vni_put_varint(writer, outline->count);
    vni_glyph_point last = {0};
    for (uint32_t i = 0; i < outline->count; last = outline->items[i++]) {
        vni_glyph_point point = outline->items[i];
        vni_put_varint(writer, (uint64_t)coded_step(point.x, last.x) << 2 | point.kind);
        vni_put_varint(writer, coded_step(point.y, last.y));
    }
}

bool vni_font_outline(const vni_font *font, const vni_character *character,
                      vni_glyph_outline *outline) {
    vni_reader reader = {font->outlines + character->outline,
                         font->outlines_size - character->outline};
    vni_glyph_point point = {0};
    for (uint32_t left = vni_take_count(&reader, 2); left > 0 && !reader.failed; left--) {
        uint64_t x = vni_take_varint(&reader), y = vni_take_varint(&reader);
        point = (vni_glyph_point){after_step(x >> 2, point.x), after_step(y, point.y),
                                  (vni_point_kind)(x & 3)};
        if (!VNI_PUSH(NULL, outline, point)) return false;
    }
    return !reader.failed;
}

// Outlines are checked as they are read, and a list that is out of order only fails its searches.
bool vni_font_valid(const vni_font *font) {
    if (font->file_size) return vni_font_file_valid(font->file, font->file_size);
    for (uint32_t i = 0; i < font->character_count; i++) {
        if (font->characters[i].outline >= font->outlines_size) return false;
    }
    return font->capital > 0;
}

static void code_characters(vni_codec *c, vni_font *font) {
    vni_code_u32(c, &font->character_count);
    vni_character *all =
        vni_code_array(c, (void *)&font->characters, font->character_count, sizeof *all, 5);
    vni_character last = {0};
    for (uint32_t i = 0; all && i < font->character_count; last = all[i++]) {
        vni_code_delta(c, &all[i].code, last.code);
        vni_code_delta(c, (uint32_t *)&all[i].advance, (uint32_t)last.advance);
        vni_code_delta(c, &all[i].outline, last.outline);
        vni_code_u32(c, &all[i].first_class);
        vni_code_u32(c, &all[i].second_class);
    }
}

static void code_pairs(vni_codec *c, vni_font *font) {
    vni_code_u32(c, &font->pair_count);
    vni_kerned_pair *all =
        vni_code_array(c, (void *)&font->pairs, font->pair_count, sizeof *all, 3);
    vni_kerned_pair last = {0};
    for (uint32_t i = 0; all && i < font->pair_count; last = all[i++]) {
        vni_code_delta(c, &all[i].first_class, last.first_class);
        vni_code_delta(c, &all[i].second_class, last.second_class);
        vni_code_i32(c, &all[i].amount);
    }
}

static void code_range(vni_codec *c, vni_code_range *range) {
    vni_code_u32(c, &range->first);
    vni_code_delta(c, &range->last, range->first);
}

void vni_code_font(vni_codec *c, vni_font *font) {
    vni_code_u32(c, &font->file_size);
    if (font->file_size || c->version < 2) {
        vni_code_blob(c, &font->file, font->file_size);
        return;
    }
    vni_code_u32(c, &font->capital);
    code_characters(c, font);
    code_pairs(c, font);
    VNI_CODE_LIST(c, vni_code_range, font->omitted, font->omitted_count, code_range);
    vni_code_u32(c, &font->outlines_size);
    vni_code_blob(c, &font->outlines, font->outlines_size);
}
