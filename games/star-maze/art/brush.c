#include "brush.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

static float unit(float value) { return fminf(fmaxf(value, 0), 1); }

// How far a pixel is outside a figure; negative within.
static float gap(const Brush *brush, Figure figure, float column, float row) {
    float x = (column + 0.5f - (float)brush->width / 2) / brush->density;
    float y = ((float)brush->height / 2 - row - 0.5f) / brush->density;
    if (brush->spokes) {
        float angle = remainderf(atan2f(x, y), 6.2831853f / (float)brush->spokes);
        float length = hypotf(x, y);
        x = sinf(angle) * length;
        y = cosf(angle) * length;
    }
    if (brush->mirror) x = fabsf(x);
    float nearest = INFINITY;
    bool inside = false;
    for (int i = 0; i < figure.count; i++) {
        int next = i + 1 < figure.count ? i + 1 : figure.closed ? 0 : i;
        const float *a = &figure.points[2 * i], *b = &figure.points[2 * next];
        float dx = b[0] - a[0], dy = b[1] - a[1], px = x - a[0], py = y - a[1];
        float along = unit((px * dx + py * dy) / (dx * dx + dy * dy + 1e-9f));
        nearest = fminf(nearest, hypotf(px - dx * along, py - dy * along));
        if (figure.closed && (a[1] > y) != (b[1] > y) && px < dx * py / dy) inside = !inside;
    }
    float distance = (inside ? -nearest : nearest) - figure.radius;
    return figure.hollow > 0 ? fabsf(distance) - figure.hollow / 2 : distance;
}

static float cover(const Brush *brush, float distance) {
    return unit(0.5f - distance * brush->density);
}

// A `light` below 1 darkens the colour, and one above whitens it.
void dab(Brush *brush, int x, int y, uint32_t color, float light, float opacity) {
    float *pixel = brush->pixels[brush->top + y][brush->left + x];
    for (int i = 0; i < 4; i++) {
        float value = i == 3 ? 1 : (float)(color >> (16 - 8 * i) & 255) / 255;
        if (i < 3) value = light > 1 ? value + (1 - value) * unit(light - 1) : value * unit(light);
        pixel[i] += (value - pixel[i]) * unit(opacity);
    }
}

void wash(Brush *brush, Figure figure, uint32_t color, float opacity) {
    for (int i = 0; i < brush->width * brush->height; i++) {
        int x = i % brush->width, y = i / brush->width;
        dab(brush, x, y, color, 1, opacity * cover(brush, gap(brush, figure, (float)x, (float)y)));
    }
}

// A plate with a dark rim, whose edge curves up for `bevel` units, lit from the upper left.
void metal(Brush *brush, Figure figure, uint32_t color, float bevel) {
    for (int i = 0; i < brush->width * brush->height; i++) {
        int x = i % brush->width, y = i / brush->width;
        float distance = gap(brush, figure, (float)x, (float)y);
        if (distance > 2) continue;
        float facing = gap(brush, figure, (float)x - 0.4f, (float)y - 0.6f) -
                       gap(brush, figure, (float)x + 0.4f, (float)y + 0.6f);
        float slope = sqrtf(unit(1 + distance / bevel));
        dab(brush, x, y, 0x03040a, 1, 0.9f * cover(brush, distance - 0.8f));
        dab(brush, x, y, color, 0.88f + 0.32f * facing * brush->density * slope,
            cover(brush, distance));
    }
}

void neon(Brush *brush, Figure figure, uint32_t color, float glow) {
    for (int i = 0; i < brush->width * brush->height; i++) {
        int x = i % brush->width, y = i / brush->width;
        float distance = gap(brush, figure, (float)x, (float)y);
        float halo = unit(1 - distance / glow);
        dab(brush, x, y, color, 1, 0.5f * halo * halo);
        dab(brush, x, y, color, 1 + fminf(-distance / 3, 0.8f), cover(brush, distance));
    }
}

static void put_word(uint8_t *bytes, unsigned long word) {
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(word >> (24 - 8 * i));
}

static void put_chunk(FILE *file, const char *name, const uint8_t *bytes, unsigned size) {
    uint8_t length[4], sum[4];
    put_word(length, size);
    put_word(sum, crc32(crc32(0, (const uint8_t *)name, 4), bytes, size));
    fwrite(length, 1, 4, file);
    fwrite(name, 1, 4, file);
    fwrite(bytes, 1, size, file);
    fwrite(sum, 1, 4, file);
}

bool save(Brush *brush, const char *path, int width, int height) {
    static uint8_t rows[SHEET_HEIGHT * (4 * SHEET_WIDTH + 1)], packed[sizeof rows];
    uint8_t *end = rows;
    for (int i = 0; i < width * height * 4; i++) {
        if (i % (width * 4) == 0) *end++ = 0; // a row starts with its filter: none
        const float *pixel = brush->pixels[i / 4 / width][i / 4 % width];
        float value = pixel[3] < 0.01f ? 0 : i % 4 == 3 ? pixel[3] : pixel[i % 4] / pixel[3];
        *end++ = (uint8_t)(5 * lroundf(51 * unit(value))); // fewer levels make a smaller file
    }
    memset(brush, 0, sizeof *brush);
    uLongf size = sizeof packed;
    if (compress2(packed, &size, rows, (uLong)(end - rows), Z_BEST_COMPRESSION)) return false;

    uint8_t header[13] = {[8] = 8, [9] = 6}; // eight bits each of RGBA
    put_word(header, (unsigned long)width);
    put_word(header + 4, (unsigned long)height);
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    fputs("\x89PNG\r\n\x1a\n", file);
    put_chunk(file, "IHDR", header, sizeof header);
    put_chunk(file, "IDAT", packed, (unsigned)size);
    put_chunk(file, "IEND", header, 0);
    bool whole = !ferror(file);
    return fclose(file) == 0 && whole;
}
