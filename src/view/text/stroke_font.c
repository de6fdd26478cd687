// The built-in font. Each glyph is strokes of a round pen, on a grid where capitals are 8 high.
//
// A stroke is a row of points, and a space ends it. A point is two characters, x and y: a digit,
// or A to C for 10 to 12, or a to c for -1 to -3. A ~ after a point rounds that corner.
#include "base/exact.h"
#include "view/text/glyphs.h"

#include <stdlib.h>

// clang-format off
static const char *const ascii[95] = {
    "", "0803 00", "0806 2826", "2810 5840 0666 0262", "5717~05~14~44~53~41~01 293a",
    "0068 1707~05~25~27~17 5141~43~63~61~51", "6015~18~48~46~03~00~40~63", "0806",
    "2907~01~2a", "0927~21~0a", "2723 0644 0446", "0464 3731", "110b", "0444", "00", "0a49",
    /* 0 */ "0408~58~50~00~04", "163830 1050", "0608~58~55~03~0050", "0858~54~24 2454~50~00",
    "380252 4540", "58080555~50~00", "4808~00~50~55~05", "085820", "2404~08~58~54~24 2404~00~50~54~24",
    "1050~58~08~03~53", "00 05", "110b 15", "470441", "0555 0353", "074401", "0608~58~54~2423 20",
    /* @ */ "5323~26~565373~79~09~0a~6a", "003860 1252", "000858~54~04 0464~60~00", "6808~00~60",
    "000868~60~00", "58080050 0444", "580800 0444", "5808~00~606434", "0008 6068 0464",
    "0008", "4840~00~02", "0008 581450 0414", "080050", "0008437870", "00086068",
    "0408~68~60~00~04",
    /* P */ "000868~63~03", "0408~68~60~00~04 426a", "000868~63~03 3360", "5808~04~64~60~00",
    "0868 3830", "0800~60~68", "083068", "0820466088", "0068 0860", "083468 3430", "08680060",
    "29090a2a", "094a", "09292a0a", "062846", "0a5a",
    /* ` */ "0917", "1656~5000~03~53", "080050~56~06", "4606~00~40", "585000~06~56",
    "035356~06~00~40", "1018~38 0535", "5000~06~565c~1c", "0800 0656~50", "0006 08", "262c~0c 28",
    "0008 461340 0313", "0800~20", "000686~80 4640", "000656~50", "0306~56~50~00~03",
    /* p */ "0c0656~50~00", "5c5606~00~50", "0006~46", "4606~03~53~50~00", "1810~40 0646",
    "0600~5056", "063066", "0620446086", "0056 0650", "0600~50 565c~1c", "06560050",
    "3919~14~04 0414~1a~3a", "090a", "0929~24~34 3424~2a~0a", "0315~43~55",
};

static const struct { uint16_t code; const char *strokes; } others[] = {
    {0xa0, ""}, {0xa1, "0b03 06"}, {0xa3, "5818~10 0050 0444"}, {0xab, "250321 553351"},
    {0xa9, "0408~88~80~00~04 5636~32~52"}, {0xb0, "0708~28~26~06~07"}, {0xb1, "0565 3832 0060"},
    {0xb7, "04"}, {0xbb, "052301 355331"}, {0xbf, "505b~0b~02~3233 36"},
    {0xc6, "003888 484080 1242 4474"}, {0xd7, "0642 0246"}, {0xd8, "0408~68~60~00~04 0a69"},
    {0xdf, "0008~48~44~24 2454~50~20"}, {0xe6, "1646~4000~03~83 8386~46~40~70"},
    {0xf7, "0464 37 31"}, {0xf8, "0306~56~50~00~03 0a57"}, {0x131, "0006"},
    {0x141, "181060 0336"}, {0x142, "1810~30 0325"}, {0x2013, "0454"}, {0x2014, "0484"},
    {0x2018, "1806"}, {0x2019, "1806"}, {0x201c, "1806 3826"}, {0x201d, "1806 3826"},
    {0x2022, "0405~25~23~03~04 14"}, {0x2026, "00 30 60"}, {0x20ac, "6818~10~60 0545 0343"},
    {0x2190, "0474 370431"}, {0x2191, "3038 053865"}, {0x2192, "0474 477441"},
    {0x2193, "3038 033063"}, {0x2212, "0464"}, {0x25b2, "01376101"}, {0x25b6, "01076401"},
    {0x25bc, "07316707"}, {0x25c0, "61670461"}, {0x2605, "104870058510"},
    {0x2665, "4005~08~38~4658~88~85~40"}, {0x2713, "042167"}, {0x2717, "0167 0761"},
};

// An accent is centred on x = 2, over a small letter. `codes[i]` is the letter `bases[i]` with it.
static const struct { const char *accent, *bases; uint16_t codes[16]; } accents[] = {
    {"1A28", "AEIOUaeiou", {0xc0, 0xc8, 0xcc, 0xd2, 0xd9, 0xe0, 0xe8, 0xec, 0xf2, 0xf9}},
    {"3A28", "AEIOUYaeiouy", {0xc1, 0xc9, 0xcd, 0xd3, 0xda, 0xdd, 0xe1, 0xe9, 0xed, 0xf3, 0xfa, 0xfd}},
    {"3A28", "CNSZcnsz", {0x106, 0x143, 0x15a, 0x179, 0x107, 0x144, 0x15b, 0x17a}},
    {"082A48", "AEIOUaeiou", {0xc2, 0xca, 0xce, 0xd4, 0xdb, 0xe2, 0xea, 0xee, 0xf4, 0xfb}},
    {"0A284A", "CENRSZcenrsz", {0x10c, 0x11a, 0x147, 0x158, 0x160, 0x17d, 0x10d, 0x11b, 0x148, 0x159, 0x161, 0x17e}},
    {"0819~38~49", "ANOano", {0xc3, 0xd1, 0xd5, 0xe3, 0xf1, 0xf5}},
    {"18 38", "AEIOUaeiouy", {0xc4, 0xcb, 0xcf, 0xd6, 0xdc, 0xe4, 0xeb, 0xef, 0xf6, 0xfc, 0xff}},
    {"191A~3A~38~18~19", "AUau", {0xc5, 0x16e, 0xe5, 0x16f}},
    {"28", "IZz", {0x130, 0x17b, 0x17c}},
    {"202a3b1c", "CScs", {0xc7, 0x15e, 0xe7, 0x15f}},
    {"403b~5b", "AEae", {0x104, 0x118, 0x105, 0x119}},
};
// clang-format on

enum { MAX_SEGMENTS = 160, ARC_STEPS = 6, CAPITAL = 8 };

typedef struct outline {
    vn_vec3 from[MAX_SEGMENTS], to[MAX_SEGMENTS], pen, low, high;
    int count;
} outline;

static void draw_to(outline *glyph, vn_vec3 point) {
    if (glyph->count == MAX_SEGMENTS) return;
    glyph->from[glyph->count] = glyph->pen;
    glyph->to[glyph->count++] = glyph->pen = point;
    glyph->low = vn_xy(vni_min(glyph->low.x, point.x), vni_min(glyph->low.y, point.y));
    glyph->high = vn_xy(vni_max(glyph->high.x, point.x), vni_max(glyph->high.y, point.y));
}

static float coordinate(char c) {
    return (float)(c >= 'a' ? 'a' - c - 1 : (c >= 'A' ? c - 'A' + 10 : c - '0'));
}

static vn_vec3 point_at(const char *text, vn_vec3 shift) {
    return vn_plus(vn_xy(coordinate(text[0]), coordinate(text[1])), shift);
}

// A leg that is shared with another round corner gives each half of its length.
static void round_corner(outline *glyph, vn_vec3 corner, vn_vec3 next, bool next_is_round) {
    vn_vec3 back = vn_minus(glyph->pen, corner), on = vn_minus(next, corner);
    float radius =
        vni_min(vni_min(vn_length(back), vn_length(on) / (next_is_round ? 2.0f : 1.0f)), 2.2f);
    for (int step = 0; step <= ARC_STEPS; step++) {
        float t = (float)step / ARC_STEPS;
        draw_to(glyph, vn_plus(corner, vn_plus(vn_times(vn_unit(back), radius * (1 - t) * (1 - t)),
                                               vn_times(vn_unit(on), radius * t * t))));
    }
}

static void trace(outline *glyph, const char *text, vn_vec3 shift) {
    for (bool lifted = true; *text; lifted = *text == ' ', text += lifted) {
        vn_vec3 point = point_at(text, shift);
        text += 2;
        if (lifted) glyph->pen = point;
        if (*text == '~') {
            text++;
            round_corner(glyph, point, point_at(text, shift), text[2] == '~');
        } else {
            draw_to(glyph, point);
        }
    }
}

static const char *strokes_of(uint32_t code) {
    if (code >= ' ' && code <= '~') return ascii[code - ' '];
    for (size_t i = 0; i < VNI_COUNT_OF(others); i++) {
        if (others[i].code == code) return others[i].strokes;
    }
    return NULL;
}

// Returns the width of the letter, without any accent.
static float trace_code(outline *glyph, uint32_t code) {
    const char *accent = NULL;
    for (size_t a = 0; a < VNI_COUNT_OF(accents) && !accent; a++) {
        for (size_t i = 0; accents[a].bases[i] && !accent; i++) {
            if (accents[a].codes[i] != code) continue;
            accent = accents[a].accent;
            code = accents[a].bases[i] == 'i' ? 0x131 : (uint32_t)accents[a].bases[i];
        }
    }
    const char *strokes = strokes_of(code);
    trace(glyph, strokes ? strokes : "0008585000", (vn_vec3){0});
    float width = glyph->high.x;
    bool raised = accent && code <= 'Z' && accent[1] != '0';
    if (accent) trace(glyph, accent, vn_xy(width / 2 - 2, raised ? 2 : 0));
    return width;
}

static float distance_to(const outline *glyph, vn_vec3 point) {
    float nearest = VNI_HUGE;
    for (int i = 0; i < glyph->count; i++) {
        vn_vec3 along = vn_minus(glyph->to[i], glyph->from[i]),
                off = vn_minus(point, glyph->from[i]);
        float t = vn_clamp(vn_dot(off, along) / vni_max(vn_dot(along, along), 1e-9f), 0, 1);
        off = vn_minus(off, vn_times(along, t));
        nearest = vni_min(nearest, vn_dot(off, off));
    }
    return sqrtf(nearest);
}

vni_sdf_bitmap vni_stroke_glyph(uint32_t code) {
    // The pen's width counts towards the height of a capital.
    const float radius = VNI_STROKE_WIDTH / 2 * VNI_CAPITAL_TEXELS;
    const float scale = (VNI_CAPITAL_TEXELS - 2 * radius) / CAPITAL, bearing = 1.4f * scale;
    outline glyph = {0};
    float width = trace_code(&glyph, code);
    if (glyph.count == 0) return (vni_sdf_bitmap){.advance = 0.55f};

    const int margin = VNI_GLYPH_MARGIN + (int)radius + 1;
    vni_sdf_bitmap bitmap = {.left = (int)(glyph.low.x * scale + bearing) - margin,
                             .top = (int)(glyph.high.y * scale + radius) + margin,
                             .advance = (width * scale + 2 * bearing) / VNI_CAPITAL_TEXELS};
    bitmap.width = (int)((glyph.high.x - glyph.low.x) * scale) + 2 * margin + 1;
    bitmap.height = (int)((glyph.high.y - glyph.low.y) * scale) + 2 * margin + 1;
    bitmap.values = malloc((size_t)bitmap.width * (size_t)bitmap.height);
    for (int y = 0; bitmap.values && y < bitmap.height; y++) {
        for (int x = 0; x < bitmap.width; x++) {
            vn_vec3 at = vn_xy((float)(bitmap.left + x) + 0.5f - bearing,
                               (float)(bitmap.top - y) - 0.5f - radius);
            float gap = distance_to(&glyph, vn_times(at, 1 / scale)) * scale - radius;
            bitmap.values[y * bitmap.width + x] =
                (uint8_t)vn_clamp(128 - gap * 127.5f / VNI_GLYPH_MARGIN, 0, 255);
        }
    }
    return bitmap;
}
