// Packs of version 1 hold a font's own file. stb_truetype trusts every offset in that, so the ones
// that it follows to an outline are checked here.
#include "content/assets/font.h"

#include <string.h>

enum { MAX_GLYPH_DEPTH = 8, MAX_GLYPH_COMPONENTS = 256 };

typedef struct span {
    const unsigned char *bytes;
    size_t size;
} span;

typedef struct outlines {
    span glyf, loca;
    uint32_t glyph_count;
    bool long_offsets;
} outlines;

// A big-endian number; 0 past the end.
static uint32_t number_at(span in, size_t at, size_t size) {
    uint32_t value = 0;
    if (at > in.size || size > in.size - at) return 0;
    for (size_t i = 0; i < size; i++) value = value << 8 | in.bytes[at + i];
    return value;
}

static span subspan(span whole, size_t at, size_t size) {
    bool within = whole.bytes && at <= whole.size && size <= whole.size - at;
    return within ? (span){whole.bytes + at, size} : (span){0};
}

static span table_at(span file, size_t index) {
    size_t record = 12 + index * 16;
    if (record + 16 > file.size) return (span){0};
    return subspan(file, number_at(file, record + 8, 4), number_at(file, record + 12, 4));
}

static span table_named(span file, const char *tag) {
    for (size_t i = 0; i < number_at(file, 4, 2); i++) {
        if (memcmp(file.bytes + 12 + i * 16, tag, 4) == 0) return table_at(file, i);
    }
    return (span){0};
}

// Format 4: each segment that points into the array of glyphs must stay within it.
static bool segments_valid(span map) {
    size_t twice_count = number_at(map, 6, 2);
    if (16 + twice_count * 4 > map.size || number_at(map, 8, 2) > twice_count ||
        number_at(map, 12, 2) > twice_count) {
        return false;
    }
    for (size_t i = 0; i < twice_count; i += 2) {
        size_t last = number_at(map, 14 + i, 2), first = number_at(map, 16 + twice_count + i, 2);
        size_t at = 16 + twice_count * 3 + i, offset = number_at(map, at, 2);
        if (offset == 0 || first == 0xffff) continue;
        if (first > last || at + offset + (last - first + 1) * 2 > map.size) return false;
    }
    return true;
}

static bool character_map_valid(span map) {
    switch (number_at(map, 0, 2)) {
    case 0: return map.size >= 262;
    case 4: return segments_valid(map);
    case 6: return map.size >= 10 + (size_t)number_at(map, 8, 2) * 2;
    case 12:
    case 13: return map.size >= 16 + (uint64_t)number_at(map, 12, 4) * 12;
    case 14: return true;
    default: return false;
    }
}

static bool maps_unicode(span cmap) {
    bool found = false;
    size_t count = number_at(cmap, 2, 2);
    if (4 + count * 8 > cmap.size) return false;
    for (size_t record = 4; record < 4 + count * 8; record += 8) {
        uint32_t platform = number_at(cmap, record, 2), encoding = number_at(cmap, record + 2, 2);
        if (platform != 0 && (platform != 3 || (encoding != 1 && encoding != 10))) continue;
        size_t at = number_at(cmap, record + 4, 4);
        if (!character_map_valid(subspan(cmap, at, cmap.size - at))) return false;
        found = true;
    }
    return found;
}

static bool contours_valid(span glyph, size_t contours) {
    size_t points = 0, at = 10, coordinates = 0;
    for (size_t i = 0; i < contours; i++, at += 2) {
        size_t end = (size_t)number_at(glyph, at, 2) + 1;
        if (end <= points) return false;
        points = end;
    }
    at += 2 + (size_t)number_at(glyph, at, 2); // hinting instructions
    while (points > 0 && at < glyph.size) {
        unsigned flags = glyph.bytes[at++];
        size_t run = flags & 8 ? 1 + (size_t)number_at(glyph, at++, 1) : 1;
        if (run > points) run = points;
        // Each coordinate is a byte, the same as the last one, or two bytes.
        coordinates += run * (flags & 2 ? 1 : (size_t)2 * !(flags & 16));
        coordinates += run * (flags & 4 ? 1 : (size_t)2 * !(flags & 32));
        points -= run;
    }
    return points == 0 && at + coordinates <= glyph.size;
}

static size_t glyph_start(const outlines *font, size_t index) {
    return font->long_offsets ? number_at(font->loca, index * 4, 4)
                              : (size_t)number_at(font->loca, index * 2, 2) * 2;
}

static bool glyph_valid(const outlines *font, uint32_t index, int depth, int *components) {
    if (index >= font->glyph_count || depth > MAX_GLYPH_DEPTH ||
        ++*components > MAX_GLYPH_COMPONENTS) {
        return false;
    }
    size_t start = glyph_start(font, index), end = glyph_start(font, (size_t)index + 1);
    if (start == end) return true;
    span glyph = subspan(font->glyf, start, end - start);
    if (glyph.size < 10) return false;
    uint32_t contours = number_at(glyph, 0, 2);
    if (contours < 0x8000) return contours == 0 || contours_valid(glyph, contours);

    // A composite glyph is made of others, each with an offset and perhaps a scale or a matrix.
    size_t at = 10;
    for (uint32_t flags = 32; flags & 32;) {
        flags = number_at(glyph, at, 2);
        if (!glyph_valid(font, number_at(glyph, at + 2, 2), depth + 1, components)) return false;
        at += (flags & 1 ? 8u : 6u) + (flags & 8 ? 2u : 0u) + (flags & 64 ? 4u : 0u) +
              (flags & 128 ? 8u : 0u);
    }
    return at <= glyph.size;
}

static bool outlines_valid(const outlines *font) {
    if (font->loca.size < ((size_t)font->glyph_count + 1) * (font->long_offsets ? 4 : 2)) {
        return false;
    }
    for (uint32_t i = 0; i < font->glyph_count; i++) {
        if (!glyph_valid(font, i, 0, &(int){0})) return false;
    }
    return true;
}

bool vni_font_file_valid(const uint8_t *bytes, size_t size) {
    span file = {bytes, size};
    if (file.size < 12) return false;
    for (size_t i = 0; i < number_at(file, 4, 2); i++) {
        if (!table_at(file, i).bytes) return false;
    }
    span head = table_named(file, "head"), hhea = table_named(file, "hhea");
    uint32_t glyph_count = number_at(table_named(file, "maxp"), 4, 2);
    if (head.size < 54 || hhea.size < 36 || glyph_count == 0 || number_at(head, 18, 2) == 0 ||
        number_at(head, 50, 2) > 1 || number_at(hhea, 4, 2) == number_at(hhea, 6, 2)) {
        return false;
    }
    size_t metrics = number_at(hhea, 34, 2);
    if (metrics == 0 || table_named(file, "hmtx").size < (metrics + glyph_count) * 2) {
        return false;
    }
    if (!maps_unicode(table_named(file, "cmap"))) return false;
    outlines all = {table_named(file, "glyf"), table_named(file, "loca"), glyph_count,
                    number_at(head, 50, 2) == 1};
    if (!all.glyf.bytes) return table_named(file, "CFF ").bytes != NULL;
    return outlines_valid(&all);
}
