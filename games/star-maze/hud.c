// Score, hull, fitted parts, the minimap and banners.
#include "game.h"

static const vn_color cyan = 0x35e0ffff, green = 0x5dff8fff, magenta = 0xff3d9aff,
                      amber = 0xffb020ff, yellow = 0xffe650ff, white = 0xf2f6ffff, dim = 0x8fa0c8ff,
                      panel = 0x05060fd8;

enum { GATE_RADIUS = 75 }; // as it is drawn

// In an upright window the HUD is as little as 400 units wide.
static bool is_upright(const vn_canvas *canvas) {
    return vn_canvas_size(canvas).x < vn_canvas_size(canvas).y;
}

// How much of a panel shows. It fades away as the gate comes under it.
static float clear_of_gate(const vn_world *world, const vn_canvas *canvas, vn_vec3 corner,
                           vn_vec3 opposite) {
    vn_entity gate = vn_first(world, &(vn_query){.prefab = "exit"});
    if (!gate) return 1;
    vn_vec3 place = vn_position(world, gate), at = vn_hud_point(canvas, place);
    float radius = vn_hud_point(canvas, vn_plus(place, vn_xy(GATE_RADIUS, 0))).x - at.x;
    vn_vec3 nearest =
        vn_xy(vn_clamp(at.x, fminf(corner.x, opposite.x), fmaxf(corner.x, opposite.x)),
              vn_clamp(at.y, fminf(corner.y, opposite.y), fmaxf(corner.y, opposite.y)));
    return vn_clamp(2 * vn_length(vn_minus(at, nearest)) / radius - 1, 0, 1);
}

static void draw_panel(const vn_world *world, vn_canvas *canvas, vn_vec3 corner, vn_vec3 opposite) {
    float shown = clear_of_gate(world, canvas, corner, opposite);
    vn_draw_rect(canvas, corner, opposite, &(vn_pen){vn_fade(panel, shown), .rounding = 10});
    vn_draw_rect(canvas, corner, opposite, &(vn_pen){0x8fa0c838, .width = 1.5f, .rounding = 10});
}

static void draw_narrow_figures(const vn_world *world, vn_canvas *canvas) {
    const Game *game = vn_state(world, Game);
    vn_canvas_hud(canvas, VN_TOP_LEFT);
    draw_panel(world, canvas, vn_xy(18, -18), vn_xy(186, -136));
    vn_draw_readout(canvas, vn_xy(32, -32), &(vn_pen){.size = 28}, "SCORE", "%06d", game->score);
    vn_draw_text(canvas, vn_xy(32, -92), &(vn_pen){dim, 12}, "MAZE %d", game->maze);
    vn_draw_text(canvas, vn_xy(32, -111), &(vn_pen){game->par ? green : dim, 12}, "BONUS %d",
                 10 * game->par);
}

static void draw_figures(const vn_world *world, vn_canvas *canvas) {
    const Game *game = vn_state(world, Game);
    const vn_pen figure = {.size = 28};
    vn_canvas_hud(canvas, VN_TOP_LEFT);
    draw_panel(world, canvas, vn_xy(18, -18), vn_xy(212, -94));
    vn_draw_readout(canvas, vn_xy(32, -32), &figure, "SCORE", "%06d", game->score);

    vn_canvas_hud(canvas, VN_TOP);
    draw_panel(world, canvas, vn_xy(-110, -18), vn_xy(130, -94));
    vn_draw_readout(canvas, vn_xy(-62, -32), &figure, "MAZE", "%d", game->maze);
    vn_draw_readout(canvas, vn_xy(56, -32), &(vn_pen){game->par ? green : dim, 28}, "BONUS", "%d",
                    10 * game->par);
}

static void draw_hull(const vn_world *world, float hull, vn_canvas *canvas) {
    float pitch = is_upright(canvas) ? 8 : 10;
    vn_canvas_hud(canvas, VN_TOP_RIGHT);
    draw_panel(world, canvas, vn_xy(-18, -18), vn_xy(-42 - 20 * pitch, -94));
    vn_draw_text(canvas, vn_xy(-32, -32), &(vn_pen){dim, 12}, "HULL %.0f%%", (double)ceilf(hull));
    vn_color health = hull > 50 ? cyan : hull > 25 ? amber : magenta;
    for (int i = 0; i < 20; i++) {
        float right = -32 - pitch * (float)i;
        vn_pen pen = {vn_fade(health, hull > (float)(i * FULL_HULL) / 20 ? 1 : 0.15f)};
        vn_draw_rect(canvas, vn_xy(right, -52), vn_xy(right - pitch + 4, -80), &pen);
    }
}

static void draw_parts(const vn_world *world, vn_entity hero, vn_canvas *canvas) {
    static const char *const slots[] = {"gun", "aft", "port", "bow"};
    static const char *const labels[] = {"GUN", "AFT", "TURN", "BOW"};
    const vn_pen label = {dim, is_upright(canvas) ? 12 : 10, .align = VN_BOTTOM};
    float foot = is_upright(canvas) ? 8 : 18; // under the thumbs
    vn_canvas_hud(canvas, VN_BOTTOM_LEFT);
    draw_panel(world, canvas, vn_xy(18, foot), vn_xy(282, foot + 84));
    for (int i = 0; i < 4; i++) {
        float x = 57 + 62 * (float)i;
        vn_name part = vn_prefab(world, vn_part(world, hero, slots[i]));
        vn_draw_text(canvas, vn_xy(x, foot + 14), &label, "%s", labels[i]);
        if (part) vn_draw_look_by_name(canvas, vn_xy(x, foot + 54), &(vn_pen){.size = 52}, part);
    }
}

static bool is_seen(const Game *game, vn_cell cell) {
    return (uint32_t)cell.x < MAX_SIDE && (uint32_t)cell.y < MAX_SIDE &&
           game->seen[cell.y] >> cell.x & 1;
}

static vn_color color_of(const Prize *prize) {
    return prize->parts[0] ? cyan : prize->repair > 0 ? white : yellow;
}

static void draw_minimap(const vn_world *world, vn_entity hero, vn_canvas *canvas) {
    const Game *game = vn_state(world, Game);
    vn_grid grid = vn_wall_grid(world);
    bool upright = is_upright(canvas);
    float width = upright ? 110 : 200, side = width / (float)grid.columns;
    float height = side * (float)grid.rows, scale = side / grid.cell_width;
    vn_vec3 corner = vn_xy(-32 - width, upright ? -116 - height : 32);
    vn_vec3 origin = vn_minus(corner, vn_times(grid.origin, scale));
    vn_canvas_hud(canvas, upright ? VN_TOP_RIGHT : VN_BOTTOM_RIGHT);
    draw_panel(world, canvas, vn_minus(corner, vn_xy(14, 14)), vn_xy(-18, corner.y + height + 14));

    // Each wall is joined to those on its right and above it.
    for (int32_t i = 0; i < 2 * grid.columns * grid.rows; i++) {
        vn_cell from = {i / 2 % grid.columns, i / 2 / grid.columns};
        vn_cell to = {from.x + i % 2, from.y + 1 - i % 2};
        if (!is_seen(game, from) || !vn_wall(world, from) || !vn_wall(world, to)) continue;
        vn_draw_line(canvas, vn_plus(origin, vn_times(vn_cell_position(world, from), scale)),
                     vn_plus(origin, vn_times(vn_cell_position(world, to), scale)),
                     &(vn_pen){0x4a6cc8ff, .width = 2.5f});
    }
    VN_EACH(world, thing, .prefab = NULL) {
        vn_vec3 where = vn_position(world, thing), at = vn_plus(origin, vn_times(where, scale));
        const Prize *prize = vn_get(world, thing, Prize);
        if (vn_prefab(world, thing) == vn_name_of("exit"))
            vn_draw_circle(canvas, at, 6, &(vn_pen){green, .width = 2, .glow = 5});
        if (!is_seen(game, vn_cell_at(world, where))) continue;
        if (prize)
            vn_draw_circle(canvas, at, prize->label ? 3.5f : 1.3f, &(vn_pen){color_of(prize)});
        if (vn_get(world, thing, Pilot)) vn_draw_circle(canvas, at, 2.5f, &(vn_pen){magenta});
    }
    if (!hero) return;
    vn_draw_look(canvas, vn_plus(origin, vn_times(vn_drawn_position(canvas, hero), scale)),
                 &(vn_pen){.size = 13, .heading = vn_drawn_rotation(canvas, hero).z}, "marker");
}

static void draw_banner(const vn_world *world, vn_canvas *canvas) {
    const Game *game = vn_state(world, Game);
    float opacity = game->warp ? 1 : (float)(120 - game->clock) / 30;
    if (opacity <= 0 || game->over) return;
    vn_canvas_hud(canvas, VN_CENTER);
    float half = vn_canvas_size(canvas).x / 2;
    bool upright = is_upright(canvas);
    float foot = upright ? 36 : 110, top = foot + (upright ? 80 : 116);
    vn_vec3 corner = vn_xy(-half, foot), opposite = vn_xy(half, top);
    float shown = fminf(opacity, 1) * clear_of_gate(world, canvas, corner, opposite);
    vn_draw_rect(canvas, corner, opposite, &(vn_pen){vn_fade(panel, shown)});
    vn_pen large = {vn_fade(game->warp ? green : cyan, opacity), upright ? 24 : 44, .glow = 12};
    vn_pen small = {vn_fade(0xffffffff, opacity), 16};
    vn_draw_text(canvas, vn_xy(0, top - (upright ? 26 : 42)), &large,
                 game->warp ? "MAZE %d CLEARED" : "MAZE %d", game->maze);
    if (game->warp) vn_draw_text(canvas, vn_xy(0, foot + 26), &small, "+%d", game->bonus);
    if (!game->warp) vn_draw_text(canvas, vn_xy(0, foot + 26), &small, "FIND THE GREEN GATE");
}

void draw_hud(const vn_world *world, vn_canvas *canvas) {
    vn_entity hero = vn_find(world, "hero");
    (is_upright(canvas) ? draw_narrow_figures : draw_figures)(world, canvas);
    draw_hull(world, hero ? vn_defense(world, hero) : 0, canvas);
    draw_parts(world, hero, canvas);
    draw_minimap(world, hero, canvas);
    draw_banner(world, canvas);
}
