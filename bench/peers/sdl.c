// One SDL_RenderGeometry call for all sprites. SDL only queues it; the flush is not timed.
#include "peers/peers.h"

#include <SDL2/SDL.h>

enum { HALF_SIZE = 8 };

// What stays the same from frame to frame is written once.
static void fill_constants(SDL_Vertex *vertices, int *indices, int count) {
    static const SDL_FPoint corners[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const int triangles[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 4 * count; i++) {
        vertices[i] = (SDL_Vertex){.color = {255, 255, 255, 255}, .tex_coord = corners[i % 4]};
    }
    for (int i = 0; i < 6 * count; i++) indices[i] = i / 6 * 4 + triangles[i % 6];
}

static void place_corners(SDL_Vertex *quad, const Sprite *sprite) {
    float radians = sprite->degrees * 0.017453292f;
    float c = HALF_SIZE * cosf(radians), s = HALF_SIZE * sinf(radians);
    quad[0].position = (SDL_FPoint){sprite->x - c - s, sprite->y + s - c};
    quad[1].position = (SDL_FPoint){sprite->x + c - s, sprite->y - s - c};
    quad[2].position = (SDL_FPoint){sprite->x + c + s, sprite->y - s + c};
    quad[3].position = (SDL_FPoint){sprite->x - c + s, sprite->y + s + c};
}

static bool draw_frames(SDL_Renderer *renderer, Sprite *sprites, int count, int frames,
                        Samples *samples) {
    SDL_Texture *texture = SDL_CreateTexture(
        renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, 2 * HALF_SIZE, 2 * HALF_SIZE);
    SDL_Vertex *vertices = SDL_calloc((size_t)count, 4 * sizeof *vertices);
    int *indices = SDL_calloc((size_t)count, 6 * sizeof *indices);
    bool drawn = texture && vertices && indices;
    if (drawn) fill_constants(vertices, indices, count);
    for (int frame = 0; drawn && frame < frames; frame++) {
        for (int i = 0; i < count; i++) sprites[i].degrees += sprites[i].spin * PEER_DT;
        sample_begin(samples);
        for (int i = 0; i < count; i++) place_corners(&vertices[4 * i], &sprites[i]);
        drawn = SDL_RenderGeometry(renderer, texture, vertices, 4 * count, indices, 6 * count) == 0;
        sample_end(samples);
        SDL_RenderPresent(renderer);
    }
    SDL_free(vertices);
    SDL_free(indices);
    return drawn;
}

const char *sdl_sprites(Sprite *sprites, int count, int frames, Samples *samples) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return SDL_GetError();
    // A tiny window keeps a software rasteriser, whose time does not count, out of the way.
    SDL_Window *window = SDL_CreateWindow("sprites", 0, 0, 8, 8, SDL_WINDOW_HIDDEN);
    SDL_Renderer *renderer =
        window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    if (!renderer || !draw_frames(renderer, sprites, count, frames, samples)) return SDL_GetError();
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return NULL;
}
