// The square field is the screen of a cabinet, and the HUD fills the space that it leaves.
#include "asteroids.h"

static const vn_color bright = 0xeaf2ffff, dim = 0x8fa0c8ff, frame = 0x3f6cffff;
static const vn_color player_colors[] = {0x35e0ffff, 0xffd83dff};

// In an upright window the HUD is as little as 400 units wide.
static bool is_upright(const vn_canvas *canvas) {
    return vn_canvas_size(canvas).x < vn_canvas_size(canvas).y;
}

static void draw_label(vn_canvas *canvas, vn_vec3 at, const char *text) {
    vn_draw_text(canvas, at, &(vn_pen){dim, 12}, "%s", text);
}

static void draw_gauge(vn_canvas *canvas, vn_vec3 from, float length, float full, vn_color color) {
    vn_draw_bar(canvas, from, vn_plus(from, vn_xy(length, 0)), full,
                &(vn_pen){color, .width = 4, .glow = 5});
}

// Shades all that lies outside the field, and rules its edges.
static void draw_bezel(vn_canvas *canvas, float edge) {
    float far = vn_length(vn_canvas_size(canvas));
    vn_pen bracket = {frame, .width = 3, .glow = 7}, mark = {vn_fade(frame, 0.55f), .width = 1.2f};
    for (int side = 0; side < 4; side++) {
        vn_vec3 out = vn_direction(90 * (float)side), along = vn_xy(out.y, -out.x);
        vn_draw_rect(canvas, vn_times(vn_minus(out, along), edge),
                     vn_times(vn_plus(out, along), far), &(vn_pen){0x020309b0});
    }
    for (int side = 0; side < 4; side++) {
        vn_vec3 out = vn_direction(90 * (float)side), along = vn_xy(out.y, -out.x);
        vn_vec3 corner = vn_times(vn_plus(out, along), edge + 7);
        vn_draw_line(canvas, corner, vn_minus(corner, vn_times(out, 44)), &bracket);
        vn_draw_line(canvas, corner, vn_minus(corner, vn_times(along, 44)), &bracket);
        for (int i = -16; i <= 16; i++) {
            vn_vec3 foot = vn_plus(vn_times(out, edge), vn_times(along, edge * (float)i / 20));
            vn_draw_line(canvas, foot, vn_plus(foot, vn_times(out, i % 4 ? 4 : 8)), &mark);
        }
    }
}

// Of two ships, one that has just appeared says whose it is.
static void mark_ship(const vn_world *world, vn_canvas *canvas, int player, float edge) {
    const Game *game = vn_state(world, Game);
    vn_entity ship = game->pilots[player - 1].ship;
    if (!vn_alive(world, ship) || vn_age(world, ship) >= 3 * SECOND) return;
    vn_color color = vn_fade(player_colors[player - 1], 3 - (float)vn_age(world, ship) / SECOND);
    vn_vec3 at = vn_hud_point(canvas, vn_drawn_position(canvas, ship));
    float apart = 0.1f * edge + 14;
    at.y += at.y > -0.8f * edge ? -apart : apart; // below it, unless that is outside the field
    const char *name = player == vn_local_player(canvas) ? "YOU" : player == 1 ? "P1" : "P2";
    vn_draw_text(canvas, at, &(vn_pen){color, 14, .glow = 6}, "%s", name);
}

// These draw from the current corner. `inwards` is 1 on the left and -1 on the right.
static void draw_score(vn_canvas *canvas, const Game *game, int player, float inwards) {
    const char *title = player_count(game) == 1 ? "SCORE" : player == 1 ? "PLAYER 1" : "PLAYER 2";
    if (player == vn_local_player(canvas)) title = "YOU";
    vn_draw_readout(canvas, vn_xy(32 * inwards, -32),
                    &(vn_pen){player_colors[player - 1], 28, .glow = 8}, title, "%06d",
                    game->score[player - 1]);
}

// Heights are measured down from the top. The narrow one has three short rows, above the field.
typedef struct Layout {
    float ship_x, ship_step, ship_y, ship_size, more_x, more_y;
    float jump_y, fan_y, gauge_x, gauge_drop, gauge_length;
    const char *title, *fan;
} Layout;
static const Layout wide = {48, 38, 40, 50, 186, 34, 78, 124, 34, 24, 106, "SHIPS", "FAN GUN"};
static const Layout narrow = {42, 26, 12, 34, 138, 6, 30, 48, 96, 6, 70, NULL, "FAN"};

static void draw_ships(vn_canvas *canvas, const Game *game, int player, float inwards, float top) {
    const Layout *at = is_upright(canvas) ? &narrow : &wide;
    const Pilot *pilot = &game->pilots[player - 1];
    if (at->title) draw_label(canvas, vn_xy(32 * inwards, top), at->title);
    for (int i = 0; i < pilot->lives && i < 4; i++) {
        vn_draw_look(canvas,
                     vn_xy((at->ship_x + at->ship_step * (float)i) * inwards, top - at->ship_y),
                     &(vn_pen){.size = at->ship_size}, ship_of(player));
    }
    if (pilot->lives > 4)
        vn_draw_text(canvas, vn_xy(at->more_x * inwards, top - at->more_y), NULL, "+%d",
                     pilot->lives - 4);
    float charge = pilot->ship ? 1 - (float)pilot->jump_in / JUMP_TICKS : 0;
    float x = at->gauge_x * inwards, length = at->gauge_length * inwards;
    draw_label(canvas, vn_xy(32 * inwards, top - at->jump_y), "JUMP");
    draw_gauge(canvas, vn_xy(x, top - at->jump_y - at->gauge_drop), length, charge,
               charge < 1 ? dim : player_colors[player - 1]);
    if (pilot->fan_for == 0) return;
    draw_label(canvas, vn_xy(32 * inwards, top - at->fan_y), at->fan);
    draw_gauge(canvas, vn_xy(x, top - at->fan_y - at->gauge_drop), length,
               (float)pilot->fan_for / FAN_TICKS, 0x5dff8fff);
}

static void draw_level(const vn_world *world, vn_canvas *canvas, float edge) {
    const Game *game = vn_state(world, Game);
    bool upright = is_upright(canvas);
    float y = upright ? 48 : edge + 21, length = upright ? 96 : 170;
    vn_canvas_hud(canvas, upright ? VN_BOTTOM : VN_CENTER);
    vn_draw_text(canvas, vn_xy(0, y), &(vn_pen){bright, 15, .align = VN_CENTER}, "LEVEL %d",
                 game->level);
    for (int side = -1; side <= 1; side += 2)
        draw_gauge(canvas, vn_xy(72 * (float)side, y), length * (float)side, rubble_left(world),
                   0x9d5cffff);
    vn_canvas_hud(canvas, VN_CENTER);
    if (game->level_in == 0 || game->over) return;
    float opacity = 2 * (float)game->level_in / SECOND;
    vn_draw_text(canvas, vn_xy(0, upright ? 90 : 150),
                 &(vn_pen){vn_fade(0x35e0ffff, opacity), 48, .glow = 16}, "LEVEL %d", game->level);
}

static void draw_bounties(vn_canvas *canvas) {
    static const struct {
        const char *prefab, *text;
        float size;
    } rows[] = {{"large-rock", "20", 52}, {"medium-rock", "50", 38}, {"small-rock", "100", 26},
                {"pod", "FAN GUN", 34},   {"hunter", "1000", 40},    {"saucer", "200", 52}};
    for (int i = 0; i < 6; i++) {
        float inwards = i < 3 ? 1 : -1, y = 56 + 58 * (float)(i < 3 ? 2 - i : i - 3);
        vn_canvas_hud(canvas, i < 3 ? VN_BOTTOM_LEFT : VN_BOTTOM_RIGHT);
        vn_draw_look(canvas, vn_xy(58 * inwards, y), &(vn_pen){.size = rows[i].size},
                     rows[i].prefab);
        draw_label(canvas, vn_xy(102 * inwards, y - 6), rows[i].text);
    }
}

void draw_hud(const vn_world *world, vn_canvas *canvas) {
    const Game *game = vn_state(world, Game);
    bool pair = player_count(game) == 2;
    vn_canvas_hud(canvas, VN_CENTER);
    float edge = vn_hud_point(canvas, (vn_vec3){EDGE, 0, PLANE}).x;
    vn_vec3 half = vn_times(vn_canvas_size(canvas), 0.5f);
    for (int player = 1; pair && player <= 2; player++) mark_ship(world, canvas, player, edge);
    draw_bezel(canvas, edge);
    draw_level(world, canvas, edge);
    float below_score = is_upright(canvas) ? -84 : -112;
    if (half.x > edge + 200) draw_bounties(canvas);
    vn_canvas_hud(canvas, VN_TOP_LEFT);
    draw_score(canvas, game, 1, 1);
    if (pair) draw_ships(canvas, game, 1, 1, below_score);
    vn_canvas_hud(canvas, VN_TOP_RIGHT);
    if (pair) draw_score(canvas, game, 2, -1);
    draw_ships(canvas, game, player_count(game), -1, pair ? below_score : -32);
}
