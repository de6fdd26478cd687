// A small painter of bevelled metal and neon light. Figures are in world units, with y up.
#ifndef BRUSH_H
#define BRUSH_H

#include <stdbool.h>
#include <stdint.h>

enum { SHEET_WIDTH = 1024, SHEET_HEIGHT = 1024 };

typedef struct Brush {
    float pixels[SHEET_HEIGHT][SHEET_WIDTH][4]; // premultiplied
    int left, top, width, height;               // the frame that is being painted
    float density;                              // pixels in a unit
    bool mirror;                                // the right half is also the left
    int spokes;                                 // what is at the top is repeated around the centre
} Brush;

typedef struct Figure {
    float radius; // added all round
    float hollow; // if not 0, only an outline this wide
    bool closed;
    int count;
    const float *points;
} Figure;

#define POINTS(...)                                                                                \
    sizeof((float[]){__VA_ARGS__}) / (2 * sizeof(float)), (float[]) { __VA_ARGS__ }
#define POLYGON(radius, ...) ((Figure){radius, 0, true, POINTS(__VA_ARGS__)})
#define OUTLINE(width, ...) ((Figure){0, width, true, POINTS(__VA_ARGS__)})
#define LINE(radius, ...) ((Figure){radius, 0, false, POINTS(__VA_ARGS__)})
#define DISC(x, y, radius) LINE(radius, x, y)
#define RING(radius, width) ((Figure){radius, width, false, POINTS(0, 0)})
#define BOX(x, low, high) POLYGON(1, -(x), low, x, low, x, high, -(x), high)

// Colours are 0xRRGGBB. Each call covers what is there.
void dab(Brush *brush, int x, int y, uint32_t color, float light, float opacity);
void wash(Brush *brush, Figure figure, uint32_t color, float opacity);
void metal(Brush *brush, Figure figure, uint32_t color, float bevel);
void neon(Brush *brush, Figure figure, uint32_t color, float glow);

// Writes the upper left of the sheet as a PNG file, and wipes the sheet.
bool save(Brush *brush, const char *path, int width, int height);

#endif
