// Preloaded into a game in a real window, this holds its clock still until a test moves it.
// The test writes "FRAMES TICKS" into the file that HELD_CLOCK_REQUEST names. That many frames then
// pass with no time, and then that many ticks. The file is removed when the game has run them.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t SDL_GetPerformanceCounter(void);
uint64_t SDL_GetPerformanceFrequency(void);
void SDL_GL_SwapWindow(void *window);

enum { TICKS_A_SECOND = 60, MOST_TICKS_A_FRAME = 10 };

static uint64_t now = 1;

uint64_t SDL_GetPerformanceCounter(void) { return now; }

uint64_t SDL_GetPerformanceFrequency(void) { return TICKS_A_SECOND; }

// What is left to do stays in the file, so that a game which another one starts can finish it.
static void serve(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) return;
    char line[64], *rest;
    if (!fgets(line, sizeof line, file)) abort();
    fclose(file);
    unsigned long frames = strtoul(line, &rest, 10), ticks = strtoul(rest, NULL, 10);
    if (frames == 0 && ticks == 0) {
        remove(path);
        return;
    }
    if (frames > 0) {
        frames--;
    } else {
        unsigned long step = ticks < MOST_TICKS_A_FRAME ? ticks : MOST_TICKS_A_FRAME;
        now += step;
        ticks -= step;
    }
    file = fopen(path, "w");
    if (!file) abort();
    fprintf(file, "%lu %lu\n", frames, ticks);
    fclose(file);
}

void SDL_GL_SwapWindow(void *window) {
    void *found = dlsym(RTLD_NEXT, "SDL_GL_SwapWindow");
    void (*swap)(void *);
    memcpy(&swap, &found, sizeof swap);
    swap(window);
    const char *path = getenv("HELD_CLOCK_REQUEST");
    if (path) serve(path);
}
