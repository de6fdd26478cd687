// The distance field of a glyph's outline, which is filled by the non-zero rule.
#include "view/text/glyphs.h"

#include "base/exact.h"

#include <math.h>
#include <stdlib.h>

enum {
    LARGEST_GLYPH = 8 * VNI_CAPITAL_TEXELS, // across, and from the pen
    MAX_EDGES = 1 << 16,
    MAX_EDGES_WITH_OVERLAPS = 2048, // finding those takes the square of this
    MAX_PIECES = 64,                // of a curve or an edge
};

static const float tolerance = 0.01f; // in texels

typedef struct edge {
    vn_vec3 from, to;
} edge;

// An outline of straight edges, in texels.
typedef struct polygon {
    VNI_ARRAY(edge) edges;
    vn_vec3 pen, low, high;
    bool failed;
} polygon;

static void line_to(polygon *shape, vn_vec3 to) {
    if (to.x == shape->pen.x && to.y == shape->pen.y) return;
    shape->failed = shape->failed || shape->edges.count == MAX_EDGES ||
                    !VNI_PUSH(NULL, &shape->edges, (edge){shape->pen, to});
    shape->low = vn_xy(vni_min(shape->low.x, to.x), vni_min(shape->low.y, to.y));
    shape->high = vn_xy(vni_max(shape->high.x, to.x), vni_max(shape->high.y, to.y));
    shape->pen = to;
}

static vn_vec3 between(vn_vec3 a, vn_vec3 b, float t) {
    return vn_plus(a, vn_times(vn_minus(b, a), t));
}

static float bend(vn_vec3 a, vn_vec3 b, vn_vec3 c) {
    return vn_length(vn_minus(vn_plus(a, c), vn_times(b, 2)));
}

// Wang's formula gives the number of chords that stay within the tolerance.
static void cubic_to(polygon *shape, vn_vec3 b, vn_vec3 c, vn_vec3 d) {
    vn_vec3 a = shape->pen;
    float chords = sqrtf(0.75f * vni_max(bend(a, b, c), bend(b, c, d)) / tolerance);
    int count = (int)vni_min(chords + 1, MAX_PIECES);
    for (int i = 1; i < count; i++) {
        float t = (float)i / (float)count;
        vn_vec3 middle = between(b, c, t);
        line_to(shape, between(between(between(a, b, t), middle, t),
                               between(middle, between(c, d, t), t), t));
    }
    line_to(shape, d);
}

static void flatten(polygon *shape, const vni_glyph_outline *outline, float scale) {
    vn_vec3 start = {0}, controls[2] = {{0}};
    vni_point_kind before = VNI_POINT_START;
    for (uint32_t i = 0; i < outline->count && !shape->failed; i++) {
        vni_glyph_point point = outline->items[i];
        vn_vec3 at = vn_xy((float)point.x * scale, (float)point.y * scale);
        if (point.kind == VNI_POINT_START) {
            line_to(shape, start);
            shape->pen = start = at;
        } else if (point.kind != VNI_POINT_CORNER) {
            controls[0] = controls[1];
            controls[1] = at;
        } else if (before == VNI_POINT_QUADRATIC) {
            cubic_to(shape, between(controls[1], shape->pen, 1.0f / 3),
                     between(controls[1], at, 1.0f / 3), at);
        } else if (before == VNI_POINT_CUBIC) {
            cubic_to(shape, controls[0], controls[1], at);
        } else {
            line_to(shape, at);
        }
        before = point.kind;
    }
    line_to(shape, start);
}

// 1 or -1 by the way in which the edge crosses the level `y`, with the place in `x`; or else 0.
static int crossing(edge e, float y, float *x) {
    int way = (e.to.y > y) - (e.from.y > y);
    if (way) *x = e.from.x + (e.to.x - e.from.x) * ((y - e.from.y) / (e.to.y - e.from.y));
    return way;
}

static bool is_inside(const polygon *shape, vn_vec3 point) {
    int winding = 0;
    for (uint32_t i = 0; i < shape->edges.count; i++) {
        float x = 0;
        int way = crossing(shape->edges.items[i], point.y, &x);
        if (x < point.x) winding += way;
    }
    return winding != 0;
}

// Lowers the squared distances of the texels that are near an edge.
static void approach(float *squares, const vni_sdf_bitmap *bitmap, vn_vec3 from, vn_vec3 to) {
    const float reach = VNI_GLYPH_MARGIN;
    from = vn_xy(from.x - (float)bitmap->left - 0.5f, (float)bitmap->top - 0.5f - from.y);
    to = vn_xy(to.x - (float)bitmap->left - 0.5f, (float)bitmap->top - 0.5f - to.y);
    int left = (int)vni_max(vni_min(from.x, to.x) - reach, 0);
    int top = (int)vni_max(vni_min(from.y, to.y) - reach, 0);
    int right = (int)vni_min(vni_max(from.x, to.x) + reach, (float)bitmap->width - 1);
    int bottom = (int)vni_min(vni_max(from.y, to.y) + reach, (float)bitmap->height - 1);
    vn_vec3 along = vn_minus(to, from);
    float inverse = 1 / vni_max(vn_dot(along, along), 1e-9f);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            vn_vec3 off = vn_minus(vn_xy((float)x, (float)y), from);
            off = vn_minus(off, vn_times(along, vn_clamp(vn_dot(off, along) * inverse, 0, 1)));
            float *square = &squares[y * bitmap->width + x];
            *square = vni_min(*square, vn_dot(off, off));
        }
    }
}

// Where contours overlap, an edge with ink on both sides would show as a seam, so it is left out.
static void approach_exposed(float *squares, const vni_sdf_bitmap *bitmap, const polygon *shape,
                             edge e) {
    vn_vec3 along = vn_minus(e.to, e.from);
    vn_vec3 aside = vn_times(vn_unit(vn_xy(along.y, -along.x)), 2 * tolerance);
    int count = (int)vni_min(2 * vn_length(along) + 1, MAX_PIECES), start = 0;
    float step = 1 / (float)count;
    for (int i = 0; i <= count; i++) {
        vn_vec3 middle = between(e.from, e.to, ((float)i + 0.5f) * step);
        if (i < count && !(is_inside(shape, vn_plus(middle, aside)) &&
                           is_inside(shape, vn_minus(middle, aside))))
            continue;
        if (i > start) {
            approach(squares, bitmap, between(e.from, e.to, (float)start * step),
                     between(e.from, e.to, (float)i * step));
        }
        start = i + 1;
    }
}

static void fill_row(vni_sdf_bitmap *bitmap, const polygon *shape, const float *squares, int row) {
    int turns[LARGEST_GLYPH + 2 * VNI_GLYPH_MARGIN + 3] = {0}, winding = 0;
    for (uint32_t i = 0; i < shape->edges.count; i++) {
        float x = 0;
        int way = crossing(shape->edges.items[i], (float)(bitmap->top - row) - 0.5f, &x);
        if (way) turns[(int)(x - (float)bitmap->left + 0.5f)] += way;
    }
    for (int x = 0, at = row * bitmap->width; x < bitmap->width; x++, at++) {
        winding += turns[x];
        float depth = sqrtf(squares[at]) * (winding ? 127.5f : -127.5f) / VNI_GLYPH_MARGIN;
        bitmap->values[at] = (uint8_t)vn_clamp(128 + depth, 0, 255);
    }
}

static void rasterise(vni_sdf_bitmap *bitmap, const polygon *shape) {
    bitmap->left = (int)floorf(shape->low.x) - VNI_GLYPH_MARGIN;
    bitmap->top = (int)ceilf(shape->high.y) + VNI_GLYPH_MARGIN;
    bitmap->width = (int)ceilf(shape->high.x) + VNI_GLYPH_MARGIN - bitmap->left;
    bitmap->height = bitmap->top - (int)floorf(shape->low.y) + VNI_GLYPH_MARGIN;
    size_t size = (size_t)bitmap->width * (size_t)bitmap->height;
    float *squares = calloc(size, sizeof *squares);
    bitmap->values = squares ? malloc(size) : NULL;
    if (bitmap->values) {
        for (size_t i = 0; i < size; i++) squares[i] = VNI_HUGE;
        for (uint32_t i = 0; i < shape->edges.count; i++) {
            edge e = shape->edges.items[i];
            if (shape->edges.count <= MAX_EDGES_WITH_OVERLAPS) {
                approach_exposed(squares, bitmap, shape, e);
            } else {
                approach(squares, bitmap, e.from, e.to);
            }
        }
        for (int row = 0; row < bitmap->height; row++) fill_row(bitmap, shape, squares, row);
    }
    free(squares);
}

static bool fits(float low, float high) {
    return high - low <= LARGEST_GLYPH && low <= LARGEST_GLYPH && high >= -LARGEST_GLYPH;
}

bool vni_outline_glyph(const vni_glyph_outline *outline, float capital, vni_sdf_bitmap *bitmap) {
    polygon shape = {.low = vn_xy(INFINITY, INFINITY), .high = vn_xy(-INFINITY, -INFINITY)};
    flatten(&shape, outline, VNI_CAPITAL_TEXELS / capital);
    bool made = !shape.failed && (!shape.edges.count || (fits(shape.low.x, shape.high.x) &&
                                                         fits(shape.low.y, shape.high.y)));
    if (made && shape.edges.count) rasterise(bitmap, &shape);
    vni_free(NULL, shape.edges.items);
    return made;
}
