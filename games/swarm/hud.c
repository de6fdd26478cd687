// All that is drawn over the world, and the camera, which backs away as the arena grows.
#include "swarm.h"

static const vn_color cyan = 0x35e0ffff, green = 0x5dff8fff, magenta = 0xff3d9aff;
static const vn_color amber = 0xffb020ff, orange = 0xff6a2bff;
static const vn_color white = 0xf2f6ffff, dim = 0x8fa0c8ff, shade = 0x05060fd0;

// In an upright window the HUD is as little as 400 units wide.
static bool is_upright(const vn_canvas *canvas) {
    return vn_canvas_size(canvas).x < vn_canvas_size(canvas).y;
}

// Text would be lost on the horde, so it stands on dark panels.
static void panel(vn_canvas *canvas, float left, float top, float right, float bottom) {
    vn_draw_rect(canvas, vn_xy(left, top), vn_xy(right, bottom), &(vn_pen){shade, .rounding = 10});
}

static void label(vn_canvas *canvas, float x, float y, const char *text) {
    vn_draw_text(canvas, vn_xy(x, y), &(vn_pen){dim, 12}, "%s", text);
}

static void bar(vn_canvas *canvas, vn_vec3 left, float width, float share, vn_color color) {
    vn_draw_bar(canvas, left, vn_plus(left, vn_xy(width, 0)), share,
                &(vn_pen){color, .width = 8, .glow = 6});
}

// It shows for the first seconds after `age` was 0.
static float news(const vn_world *world, int32_t age) {
    float seconds = (float)age * vn_dt(world);
    return vn_clamp(seconds * 5, 0, 1) * vn_clamp((2.4f - seconds) * 2, 0, 1);
}

static void banner(vn_canvas *canvas, const char *text, float opacity, float y, vn_pen pen) {
    if (opacity == 0) return;
    pen.size *=
        fminf((vn_canvas_size(canvas).x - 64) / vn_text_size(canvas, &pen, "%s", text).x, 1);
    vn_vec3 half = vn_plus(vn_times(vn_text_size(canvas, &pen, "%s", text), 0.5f), vn_xy(24, 14));
    vn_draw_rect(canvas, vn_xy(-half.x, y - half.y), vn_xy(half.x, y + half.y),
                 &(vn_pen){vn_fade(shade, opacity), .rounding = 10});
    pen.color = vn_fade(pen.color, opacity);
    vn_draw_text(canvas, vn_xy(0, y), &pen, "%s", text);
}

static void draw_wave(const vn_world *world, vn_canvas *canvas, const Game *game) {
    vn_entity entity = THE(world, Wave), boss = THE(world, Boss);
    const Wave *wave = vn_get(world, entity, Wave);
    if (!wave || game->mode == STRESS) return;
    vn_canvas_hud(canvas, VN_TOP);
    float reach = boss ? 200 : 60;
    vn_vec3 start = vn_xy(-reach, -94);
    float width = 2 * reach;
    if (is_upright(canvas)) {
        start = vn_xy(-52, -119);
        width = 220;
        panel(canvas, -184, -104, 184, -134);
        vn_draw_text(canvas, vn_xy(-168, -119), &(vn_pen){white, 12, .align = VN_LEFT},
                     "WAVE %d/%d", game->wave, WAVES);
    } else {
        panel(canvas, -76, -18, 76, boss ? -84 : -110);
        if (boss) panel(canvas, -210, -84, 210, -104);
        vn_draw_readout(canvas, vn_xy(0, -32), &(vn_pen){white, 28}, "WAVE", "%d/%d", game->wave,
                        WAVES);
    }
    if (boss) {
        float left = boss_strength(world, boss) / vn_get(world, boss, Boss)->strength;
        bar(canvas, start, width, left, vn_invulnerable(world, boss) ? amber : magenta);
    } else {
        bar(canvas, start, width, (float)wave_age(world, entity) / (float)wave->length, dim);
    }
    vn_canvas_hud(canvas, VN_CENTER);
    float y = is_upright(canvas) ? 120 : 180;
    if (is_calm(world))
        banner(canvas, "FIRE WHEN YOU ARE READY", 1, y, (vn_pen){cyan, 22, .glow = 8});
    banner(canvas, vn_name_text(world, wave->title), news(world, wave_age(world, entity)), y,
           (vn_pen){boss ? amber : white, 36, .glow = 12});
}

static void draw_ship(const vn_world *world, vn_canvas *canvas, const Game *game) {
    vn_entity hero = vn_find(world, "hero"), guns = THE(world, Arsenal);
    float hull = vn_defense(world, hero) / FULL_HULL;
    vn_canvas_hud(canvas, VN_TOP_RIGHT);
    float width = is_upright(canvas) ? 140 : 200;
    panel(canvas, -48 - width, -18, -16, -98);
    label(canvas, -32, -32, "HULL");
    bar(canvas, vn_xy(-32 - width, -56), width, hull, hull > 0.3f ? cyan : orange);
    label(canvas, -32, -74, "NOVA");
    for (int i = 0; i < MOST_NOVAS; i++) {
        vn_pen pen = {i < game->novas ? white : 0x39426690, .glow = i < game->novas ? 6 : 0};
        vn_draw_circle(canvas, vn_xy(-96 - 22 * (float)i, -80), 6, &pen);
    }
    const Arsenal *arsenal = vn_get(world, guns, Arsenal);
    if (!arsenal) return;
    vn_canvas_hud(canvas, VN_BOTTOM);
    float foot = is_upright(canvas) ? 40 : 18;
    panel(canvas, -166, foot + 54, 166, foot);
    vn_draw_text(canvas, vn_xy(0, foot + 29), &(vn_pen){green, 13}, "%s",
                 vn_name_text(world, arsenal->title));
    bar(canvas, vn_xy(-150, foot + 15), 300, (float)game->motes / (float)arsenal->cost, green);
    vn_canvas_hud(canvas, VN_CENTER);
    if (vn_age(world, guns) < vn_age(world, hero))
        banner(canvas, vn_name_text(world, arsenal->title), news(world, vn_age(world, guns)),
               is_upright(canvas) ? 56 : -220, (vn_pen){green, 24, .glow = 10});
}

// On the pointer while the mouse aims, and else a little ahead of the ship.
static void draw_crosshair(const vn_world *world, vn_canvas *canvas, vn_entity hero, float size) {
    const Game *game = vn_state(world, Game);
    const Crosshair *crosshair = vn_get(world, hero, Crosshair);
    float reach = game->mousing && crosshair ? crosshair->reach : 3 * size;
    vn_vec3 at = vn_plus(vn_drawn_position(canvas, hero), vn_times(vn_direction(game->aim), reach));
    const vn_pen pens[] = {{shade, .width = size / 6}, {white, .width = size / 16}};
    for (int i = 0; i < 2; i++) {
        vn_draw_circle(canvas, at, size * 0.3f, &pens[i]);
        for (int arm = 0; arm < 4; arm++) {
            vn_vec3 out = vn_times(vn_direction(90 * (float)arm), size);
            vn_draw_line(canvas, vn_plus(at, vn_times(out, 0.16f)),
                         vn_plus(at, vn_times(out, 0.5f)), &pens[i]);
        }
    }
}

// The ship must never be lost in its own fire, so it is drawn again on top.
static void draw_marker(const vn_world *world, vn_canvas *canvas, const Game *game) {
    vn_entity hero = vn_find(world, "hero");
    if (!hero) return;
    vn_vec3 at = vn_drawn_position(canvas, hero);
    float size = 2.4f + vn_canvas_camera(canvas).area[0] / 38;
    bool hurt = vn_invulnerable(world, hero) && game->mode != STRESS && !game->won;
    vn_canvas_world(canvas);
    vn_draw_circle(canvas, at, size * 0.7f, &(vn_pen){vn_fade(shade, game->arena / 120)});
    vn_draw_circle(canvas, at, size * 0.7f,
                   &(vn_pen){hurt ? orange : vn_fade(cyan, 0.6f), .width = size / 24});
    vn_draw_look(canvas, at, &(vn_pen){.size = size, .heading = vn_drawn_rotation(canvas, hero).z},
                 "emblem");
    draw_crosshair(world, canvas, hero, size);
}

// The count of all that is in the world; under stress, also what the last tick cost.
static void draw_load(const vn_world *world, vn_canvas *canvas, const Game *game) {
    const vn_timing *timings = NULL;
    int phases = game->mode == STRESS ? vn_timings(world, &timings) : 0;
    double tick = 0;
    for (int i = 0; i < phases; i++) tick += timings[i].seconds;
    vn_color pace = tick < vn_dt(world) ? green : amber;
    if (is_upright(canvas)) {
        vn_canvas_hud(canvas, VN_BOTTOM);
        panel(canvas, -166, 36, 166, 8);
        vn_draw_text(canvas, vn_xy(-150, 22), &(vn_pen){dim, 12, .align = VN_LEFT}, "BODIES %d",
                     vn_count(world, NULL));
        if (phases)
            vn_draw_text(canvas, vn_xy(150, 22), &(vn_pen){pace, 12, .align = VN_RIGHT}, "%.1f ms",
                         tick * 1000);
        return;
    }
    vn_canvas_hud(canvas, VN_BOTTOM_LEFT);
    panel(canvas, 16, 92, phases ? 400 : 200, 18);
    vn_draw_readout(canvas, vn_xy(32, 32), &(vn_pen){white, 28}, "BODIES", "%d",
                    vn_count(world, NULL));
    if (!phases) return;
    vn_draw_readout(canvas, vn_xy(220, 32), &(vn_pen){pace, 28}, "TICK", "%.1f ms", tick * 1000);
}

void draw_hud(const vn_world *world, vn_canvas *canvas) {
    const Game *game = vn_state(world, Game);
    vn_camera camera = vn_canvas_camera(canvas);
    bool whole = game->mode == STRESS;
    camera.area[0] = camera.area[1] = game->arena * (whole ? 1.8f : 1.15f);
    vn_entity hero = vn_find(world, "hero");
    camera.target =
        vn_times(hero ? vn_drawn_position(canvas, hero) : game->focus, whole ? -0.8f : -0.2f);
    vn_canvas_set_camera(canvas, camera);
    draw_marker(world, canvas, game);

    vn_canvas_hud(canvas, VN_TOP_LEFT);
    bool upright = is_upright(canvas);
    const vn_pen score = {white, 28};
    float width = vn_text_size(canvas, &score, "%06u", game->score).x;
    panel(canvas, 16, -18, width + (upright ? 48 : 64), upright ? -98 : -92);
    vn_draw_readout(canvas, vn_xy(32, -32), &score, "SCORE", "%06u", game->score);
    draw_wave(world, canvas, game);
    draw_ship(world, canvas, game);
    draw_load(world, canvas, game);
}
