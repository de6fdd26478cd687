// The simulation alone, under a window, a loop and drawing of your own. It links only vernier::sim
// and SDL. Balls fall and jostle, and the left mouse button blows them away.
// With a number as its argument, it stops after that many ticks.
#include <vernier/vernier.h>

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 360, RADIUS = 8 }; // a world unit is a pixel, but y points up

static void drop_balls(vn_world *world) {
    vn_box floor_and_sides = {{RADIUS, RADIUS}, {WIDTH - RADIUS, 4 * HEIGHT}, VN_BOUNDS_BOUNCE};
    vn_set_world_bounds(world, floor_and_sides);
    for (int i = 0; i < 200; i++) {
        float x = vn_random(world, 0, WIDTH);
        float y = vn_random(world, 0, HEIGHT);
        vn_entity ball = vn_spawn(world, NULL, &(vn_spawn_desc){.position = {x, y}});
        vn_set_radius(world, ball, RADIUS);
        vn_set_acceleration(world, ball, vn_xy(0, -300));
        vn_add(world, ball, vn_solid);
    }
}

static void blow(vn_world *world, vn_vec3 from) {
    VN_EACH(world, ball, .with = {VN_TYPE(vn_solid)}) {
        vn_vec3 away = vn_minus(vn_position(world, ball), from);
        if (vn_length(away) < 90) vn_apply_force(world, ball, vn_times(vn_unit(away), 4000));
    }
}

static void draw(const vn_world *world, SDL_Renderer *renderer) {
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 0x35, 0xe0, 0xff, 255);
    VN_EACH(world, ball, .with = {VN_TYPE(vn_solid)}) {
        vn_vec3 middle = vn_position(world, ball);
        SDL_FPoint outline[13];
        for (int i = 0; i < 13; i++) {
            vn_vec3 point = vn_plus(middle, vn_times(vn_direction(30 * (float)i), RADIUS));
            outline[i] = (SDL_FPoint){point.x, HEIGHT - point.y};
        }
        SDL_RenderDrawLinesF(renderer, outline, 13);
    }
    SDL_RenderPresent(renderer);
}

static void play(vn_world *world, SDL_Renderer *renderer, unsigned long last_tick) {
    drop_balls(world);
    double due = (double)SDL_GetTicks64() / 1000;
    while (vn_tick_count(world) < last_tick) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return;
        }
        int x = 0, y = 0;
        if (SDL_GetMouseState(&x, &y) & SDL_BUTTON_LMASK) {
            blow(world, vn_xy((float)x, (float)(HEIGHT - y)));
        }
        vn_tick(world, NULL);
        draw(world, renderer);
        due += vn_dt(world);
        while ((double)SDL_GetTicks64() / 1000 < due) SDL_Delay(1);
    }
}

int main(int argc, char **argv) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    if (SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) != 0) {
        fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
        return 1;
    }
    vn_world *world = vn_world_create(&(vn_world_desc){0});
    int status = world ? 0 : 1;
    if (world) play(world, renderer, argc > 1 ? strtoul(argv[1], NULL, 10) : UINT32_MAX);
    vn_world_free(world);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return status;
}
