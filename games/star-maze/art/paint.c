// Paints Star Maze's atlas and tiles into the current folder.
#include "brush.h"

#include <math.h>
#include <stdio.h>

enum {
    CYAN = 0x35e0ff,
    GREEN = 0x5dff8f,
    MAGENTA = 0xff3d9a,
    VIOLET = 0x9d5cff,
    AMBER = 0xffb020,
    YELLOW = 0xffe650,
    WHITE = 0xf2f6ff,
    RED = 0xff4530,
    BLUE = 0x3f7cff,
    PALE = 0x9db4d6,
    STEEL = 0x56648a,
    DARK = 0x252c48,
    BLACK = 0x070914,
    TILE = 64,
};

typedef struct Atlas {
    Brush brush;
    FILE *index;
    int bottom;
} Atlas;

// Starts the next frame, mirrored. Its size is in units, and a `number` makes it part of a series.
static Brush *frame(Atlas *atlas, const char *name, int number, int width, int height) {
    Brush *b = &atlas->brush;
    b->left += b->width;
    b->density = 2;
    b->width = 2 * width;
    b->height = 2 * height;
    b->mirror = true;
    b->spokes = 0;
    if (b->left + b->width > SHEET_WIDTH) {
        b->left = 0;
        b->top = atlas->bottom;
    }
    if (b->top + b->height > atlas->bottom) atlas->bottom = b->top + b->height;
    fprintf(atlas->index, " <SubTexture name=\"%s", name);
    if (number) fprintf(atlas->index, "_%d", number);
    fprintf(atlas->index, "\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n", b->left, b->top,
            b->width, b->height);
    return b;
}

static void paint_hulls(Atlas *atlas) {
    Brush *b = frame(atlas, "hero", 0, 64, 64);
    metal(b, POLYGON(1, 3, 12, 25, -5, 27, -14, 12, -11, 3, -15), 0x3a6ea8, 3);
    neon(b, LINE(0.8f, 10, 5, 23, -5.5f), CYAN, 4);
    metal(b, POLYGON(1, 0, 27, 5, 19, 9, -2, 8, -17, -8, -17, -9, -2, -5, 19), PALE, 7);
    metal(b, LINE(1.4f, 4.5f, -8, 4.5f, -14), DARK, 1);
    metal(b, POLYGON(2.2f, 0, 11, 2, 0, -2, 0), BLACK, 1);
    neon(b, POLYGON(1.2f, 0, 10, 1.6f, 0.5f, -1.6f, 0.5f), CYAN, 4);

    b = frame(atlas, "hunter", 0, 64, 64);
    metal(b, POLYGON(1, 4, -14, 19, -13, 27, 2, 19, 26, 18, 4, 4, 0), 0x8a2a60, 4);
    neon(b, LINE(0.8f, 20.5f, 18, 24.5f, 2, 18, -10), MAGENTA, 4);
    metal(b, POLYGON(1, 0, 16, 10, 0, 7, -16, -7, -16, -10, 0), 0x6a5278, 6);
    metal(b, DISC(0, -2, 5.5f), BLACK, 1);
    neon(b, DISC(0, -2, 3.2f), MAGENTA, 6);

    b = frame(atlas, "gunship", 0, 80, 80);
    metal(b, POLYGON(1, 6, 18, 22, 14, 35, -2, 35, -14, 6, -20), 0x51368f, 4);
    neon(b, LINE(0.9f, 15, 12, 21, 11, 31, -2), VIOLET, 4);
    metal(b, POLYGON(1, 7, 31, 15, 14, 14, -25, -14, -25, -15, 14, -7, 31), 0x6c669c, 8);
    for (int i = 0; i < 3; i++)
        metal(b, LINE(1, 3, (float)(-12 - 4 * i), 9, (float)(-12 - 4 * i)), DARK, 1);
    metal(b, POLYGON(2, 0, 16, 6, 4, 0, -5, -6, 4), BLACK, 1);
    neon(b, POLYGON(1, 0, 13, 4, 4, 0, -2, -4, 4), VIOLET, 7);
}

static void paint_fixtures(Atlas *atlas) {
    Brush *b = frame(atlas, "base", 0, 72, 72);
    b->spokes = 6;
    metal(b, POLYGON(1, -8, 16, 8, 16, 5, 32, -5, 32), STEEL, 3);
    metal(b, DISC(0, 0, 24), DARK, 5);
    neon(b, LINE(0.9f, 0, 28.5f, 2.5f, 28.5f), AMBER, 4);
    neon(b, RING(19.5f, 1), AMBER, 4);

    b = frame(atlas, "head", 0, 40, 40);
    metal(b, POLYGON(2, 7, 12, 13, 2, 9, -12, -9, -12, -13, 2, -7, 12), 0xa8742c, 6);
    metal(b, DISC(0, -2, 5.5f), BLACK, 1);
    neon(b, DISC(0, -2, 3), AMBER, 6);

    b = frame(atlas, "wheel", 0, 72, 72);
    b->spokes = 3;
    metal(b, POLYGON(2, -15, 6, 15, 6, 8, 28, -8, 28), 0x51368f, 4);
    metal(b, RING(21, 5), STEEL, 3);
    metal(b, DISC(0, 0, 13), 0x6c669c, 8);
    neon(b, RING(21, 1), VIOLET, 4);
    neon(b, DISC(0, 0, 4.5f), MAGENTA, 8);

    b = frame(atlas, "ball", 0, 72, 72);
    b->mirror = false;
    neon(b, RING(30, 1), BLUE, 5);
    metal(b, DISC(0, 0, 29.5f), 0x2c3cb4, 24);
    wash(b, LINE(2, -21, 9, -18, 15, -13, 19), 0xffffff, 0.6f);
    metal(b, DISC(-4, 12, 3.8f), BLACK, 2);
    metal(b, DISC(8, 12, 3.8f), BLACK, 2);
    metal(b, DISC(2, -4, 4.8f), BLACK, 2);

    b = frame(atlas, "pin", 0, 24, 44);
    metal(b, POLYGON(2.5f, 0.5f, 8, 5, -6, 2.5f, -17, -2.5f, -17, -5, -6, -0.5f, 8), 0xd0d4e4, 6);
    metal(b, DISC(0, 14, 4.6f), 0xd0d4e4, 4);
    wash(b, LINE(0.9f, 0, 7, 2.6f, 7), RED, 1);
    wash(b, LINE(0.9f, 0, 3.5f, 3.6f, 3.5f), RED, 1);
}

static void paint_thruster(Atlas *atlas, const char *name, uint32_t color, float width) {
    Brush *b = frame(atlas, name, 0, 28, 28);
    metal(b, POLYGON(0.5f, -4, -1, 4, -1, width + 1, -9, -width - 1, -9), STEEL, 3);
    metal(b, POLYGON(2, 2 - width, 0, width - 2, 0, width - 3, 7, 3 - width, 7), color, 4);
    neon(b, LINE(0.8f, 0, -9, width - 1, -9), color, 3);
}

static void paint_parts(Atlas *atlas) {
    paint_thruster(atlas, "red", RED, 7);
    paint_thruster(atlas, "green", 0x30e070, 8.5f);
    paint_thruster(atlas, "jet", 0x5c9cff, 6);
    paint_thruster(atlas, "gold", AMBER, 7.5f);

    Brush *b = frame(atlas, "blaster", 0, 28, 32);
    metal(b, LINE(2, 0, 0, 0, 10), PALE, 2);
    metal(b, BOX(3.5f, -8, 1), STEEL, 3);
    neon(b, LINE(0.8f, 0, -5, 0, -1), CYAN, 3);

    b = frame(atlas, "scatter", 0, 28, 32);
    metal(b, LINE(1.8f, 3, -2, 8, 9), PALE, 2);
    metal(b, LINE(1.8f, 0, 0, 0, 11), PALE, 2);
    metal(b, POLYGON(1, -4, -8, 4, -8, 7, 1, -7, 1), 0xa8742c, 3);
    neon(b, LINE(0.9f, 0, -2, 3.5f, -2), AMBER, 3);

    b = frame(atlas, "ricochet", 0, 28, 32);
    metal(b, POLYGON(0.6f, 3, -4, 8, -1, 6, 11, 3.5f, 12), PALE, 2);
    metal(b, DISC(0, -4, 5.5f), 0x2a8a58, 4);
    neon(b, LINE(1, 0, -4, 0, 8), GREEN, 4);

    b = frame(atlas, "seeker", 0, 28, 32);
    neon(b, LINE(1.8f, 6.5f, 4, 6.5f, 9), CYAN, 3);
    metal(b, BOX(5, -6, -1), STEEL, 2);
    metal(b, POLYGON(1, 4, -8, 9, -8, 9, 5, 4, 5), 0x3a6ea8, 3);

    b = frame(atlas, "missile", 0, 16, 28);
    metal(b, POLYGON(0.4f, 0, 0, 6, -10, -6, -10), 0x3a6ea8, 2);
    metal(b, LINE(2.6f, 0, -7, 0, 7), PALE, 3);
    neon(b, DISC(0, 8, 1.8f), CYAN, 3);
}

static void paint_flame(Atlas *atlas, const char *name, uint32_t color) {
    static const float lengths[] = {44, 34, 40, 30};
    for (int i = 0; i < 4; i++) {
        Brush *b = frame(atlas, name, i + 1, 20, 56);
        float tip = 22 - lengths[i];
        Figure flame = POLYGON(0, 3, 22, 4, 14, 0, tip, -4, 14, -3, 22);
        for (int coat = 0; coat < 5; coat++) {
            flame.radius = (float)(5 - coat);
            wash(b, flame, color, 0.05f + 0.04f * (float)(coat * coat));
        }
        wash(b, POLYGON(1, 1.5f, 22, 2, 16, 0, 10 + tip / 2, -2, 16, -1.5f, 22), 0xffffff, 0.35f);
        wash(b, POLYGON(1, 1, 22, 0, 16 + tip / 2, -1, 22), 0xffffff, 0.9f);
    }
}

// Each kind has a colour of its own, and green is the gate's.
static void paint_prizes(Atlas *atlas) {
    for (int i = 0; i < 6; i++) { // half a turn about its upright axis
        Brush *b = frame(atlas, "star", i + 1, 40, 40);
        float w = 0.4f + 0.6f * fabsf(cosf((float)i * 0.5236f));
        Figure star = POLYGON(0.8f, 0, 14, 4 * w, 5, 13 * w, 4, 6 * w, -2, 8 * w, -11, 0, -6.5f,
                              -8 * w, -11, -6 * w, -2, -13 * w, 4, -4 * w, 5);
        neon(b, star, YELLOW, 5);
        star.radius = -1.2f;
        metal(b, star, YELLOW, 6);
    }
    Brush *b = frame(atlas, "repair", 0, 40, 40);
    b->spokes = 4;
    metal(b, POLYGON(3, 0, 14, 14, 0, 0, -14, -14, 0), WHITE, 4);
    wash(b, LINE(2.6f, 0, 0, 0, 7), RED, 1);

    b = frame(atlas, "capsule", 0, 72, 72);
    b->spokes = 6;
    wash(b, DISC(0, 0, 27), 0x0c2c44, 0.6f);
    neon(b, LINE(1.1f, 0, 27, 9, 27), CYAN, 6);

    b = frame(atlas, "gate", 0, 72, 72);
    b->spokes = 8;
    metal(b, RING(29, 4), STEEL, 2);
    metal(b, POLYGON(0.5f, -5, 34, 5, 34, 2.5f, 24, -2.5f, 24), PALE, 2);
    neon(b, LINE(0.7f, 0, 27, 0, 31), GREEN, 3);

    b = frame(atlas, "vortex", 0, 48, 48);
    for (int i = 0; i < 96 * 96; i++) {
        int column = i % 96, row = i / 96;
        float x = (float)column - 47.5f, y = (float)row - 47.5f, out = hypotf(x, y) / 48;
        float arm = 0.5f + 0.5f * sinf(3 * atan2f(y, x) + 11 * out);
        dab(b, column, row, GREEN, out < 0.3f ? 2 - out / 0.3f : 1,
            fmaxf(1 - out, 0) * (arm + fmaxf(1 - 3 * out, 0)));
    }
}

// How deep a point of a corner tile is in the wall; negative outside.
static float depth_in_wall(int corners, float x, float y) {
    bool inside = corners >> ((x > 0) + 2 * (y > 0)) & 1;
    float nearest = TILE;
    for (int i = 0; i < 4; i++) {
        if ((corners >> i & 1) == inside) continue;
        nearest = fminf(nearest, hypotf(fmaxf(i % 2 ? -x : x, 0), fmaxf(i / 2 ? -y : y, 0)));
    }
    return inside ? nearest : -nearest;
}

static void paint_wall(Brush *b, int corners, uint32_t color) {
    for (int i = 0; i < TILE * TILE; i++) {
        int column = i % TILE, row = i / TILE;
        float x = (float)column - 31.5f, y = (float)row - 31.5f;
        float depth = depth_in_wall(corners, x, y), halo = fmaxf(1 + depth / 26, 0);
        if (depth < 0) {
            dab(b, column, row, color, 1, 0.32f * halo * halo * halo);
            continue;
        }
        float facing = depth_in_wall(corners, x + 0.4f, y + 0.6f) - depth;
        float to_middle = hypotf(32 - fabsf(x), 32 - fabsf(y));
        bool seam = fabsf(x) < 1 || fabsf(y) < 1, rib = (column + row) % 8 < 2;
        float light = depth < 11 ? 0.75f + 0.45f * facing : depth < 14 ? 0.15f : rib ? 0.55f : 0.4f;
        dab(b, column, row, 0x2c3658, seam ? 0.2f : light, 1);
        dab(b, column, row, color, 1, 0.3f * fmaxf(1 - depth / 11, 0) + 0.05f);
        dab(b, column, row, color, 1.25f, 3 - depth);
        dab(b, column, row, BLACK, 1, 7 - to_middle);
        dab(b, column, row, color, 0.7f, 3.5f - to_middle);
    }
}

static Brush *tile(Brush *b, int column, int row) {
    b->left = column * TILE;
    b->top = row * TILE;
    b->width = b->height = TILE;
    b->density = 1;
    return b;
}

// For the Tiled map: a wall's mark, a deck plate, a bowling lane, and an arrow in four frames.
static void paint_floor(Brush *b) {
    wash(tile(b, 0, 0), BOX(32, -32, 32), DARK, 1);
    wash(tile(b, 1, 0), BOX(29, -29, 29), 0x1a2858, 0.3f);
    wash(b, OUTLINE(1, -29.5f, -29.5f, 29.5f, -29.5f, 29.5f, 29.5f, -29.5f, 29.5f), BLUE, 0.12f);
    for (int i = 0; i < 4; i++) {
        float y = (float)(16 * i - 24);
        wash(tile(b, 2, 0), BOX(32, y - 6, y + 6), 0xb06a28, i % 2 ? 0.2f : 0.26f);
        wash(tile(b, 3 + i, 0), LINE(3, -15, -8, 0, 8, 15, -8), CYAN, 0.55f - 0.14f * (float)i);
    }
}

int main(void) {
    static Atlas atlas;
    atlas.index = fopen("sprites.xml", "w");
    if (!atlas.index) return 1;
    fputs("<TextureAtlas imagePath=\"sprites.png\">\n", atlas.index);
    paint_hulls(&atlas);
    paint_fixtures(&atlas);
    paint_prizes(&atlas);
    paint_parts(&atlas);
    paint_flame(&atlas, "red-flame", 0xff5a28);
    paint_flame(&atlas, "green-flame", 0x30f078);
    paint_flame(&atlas, "blue-flame", 0x48a8ff);
    fputs("</TextureAtlas>\n", atlas.index);
    Brush *b = &atlas.brush;
    if (fclose(atlas.index) || !save(b, "sprites.png", SHEET_WIDTH, atlas.bottom)) return 1;

    static const uint32_t styles[] = {BLUE, VIOLET, 0x18c8b8, 0xe0508c};
    for (int i = 0; i < 64; i++) paint_wall(tile(b, i % 16, i / 16), i % 16, styles[i / 16]);
    if (!save(b, "walls.png", 16 * TILE, 4 * TILE)) return 1;
    paint_floor(b);
    return save(b, "floor.png", 7 * TILE, TILE) ? 0 : 1;
}
