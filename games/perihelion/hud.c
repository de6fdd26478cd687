// The score and the ships' stores: beside the field in a wide window, above it in an upright one.
#include "perihelion.h"

static const vn_color gold = 0xffd070ff, dim = 0x8fa0c8ff;

// They fill 8 by 3 squares of the side `size`, below and to the right of `at`.
static void draw_stores(const vn_world *world, vn_canvas *canvas, vn_entity ship, vn_vec3 at,
                        float size) {
    const Pilot *pilot = vn_get(world, ship, Pilot);
    vn_color livery = vn_tint(world, ship) | 0xff;
    float pitch = 8 * size / (float)pilot->shields, right = at.x + 7.8f * size,
          y = at.y - 1.6f * size;
    for (int i = 0; i < pilot->shields; i++) {
        vn_vec3 left = vn_xy(at.x + pitch * (float)i, at.y);
        vn_pen pen = {vn_fade(livery, i < shields_left(world, ship) ? 1 : 0.18f), .rounding = 2};
        vn_draw_rect(canvas, left, vn_plus(left, vn_xy(pitch - 0.2f * size, -0.7f * size)), &pen);
    }
    const vn_pen icon = {.size = 0.9f * size};
    for (int i = 0; i < pilot->bombs; i++)
        vn_draw_look(canvas, vn_xy(at.x + size * (0.45f + 0.88f * (float)i), y), &icon, "bomb");
    vn_draw_look(canvas, vn_xy(right - 0.5f * size, y), &icon, "scrap");
    vn_draw_text(canvas, vn_xy(right - 1.2f * size, y),
                 &(vn_pen){gold, 0.65f * size, .align = VN_RIGHT}, "%d", pilot->scrap);
    vn_draw_bar(canvas, vn_xy(at.x, y - size), vn_xy(right, y - size),
                (float)(pilot->grazes % GRAZES_A_BOMB) / GRAZES_A_BOMB,
                &(vn_pen){gold, .width = 0.15f * size});
}

void draw_hud(const vn_world *world, vn_canvas *canvas) {
    const Game *game = vn_state(world, Game);
    vn_vec3 field = vn_times(vn_playfield_size(canvas), 0.5f);
    if (game->boss > 0)
        vn_draw_bar(canvas, vn_xy(16 - field.x, field.y - 10), vn_xy(field.x - 16, field.y - 10),
                    game->boss, &(vn_pen){0xff5070ff, .width = 6, .glow = 4});

    bool wide = vn_canvas_size(canvas).x > 2 * field.x + 480;
    vn_canvas_hud(canvas, wide ? VN_TOP : VN_TOP_LEFT);
    vn_pen pen = {gold, wide ? 32 : 22, .align = wide ? VN_TOP_RIGHT : VN_TOP_LEFT};
    vn_draw_readout(canvas, wide ? vn_xy(-field.x - 32, -40) : vn_xy(14, -20), &pen, "SCORE", "%d",
                    game->score);
    pen.color = dim;
    if (wide)
        vn_draw_readout(canvas, vn_xy(-field.x - 32, -130), &pen, "STAGE", "%d/3", game->stage);
    EACH_SHIP(world, ship) {
        float seat = (float)vn_player(world, ship) - 1;
        vn_vec3 at = wide ? vn_xy(field.x + 32, -44 - 84 * seat) : vn_xy(14 + 94 * seat, -74);
        draw_stores(world, canvas, ship, at, wide ? 25 : vn_player_count(world) > 1 ? 11 : 16);
    }

    vn_canvas_world(canvas);
    EACH_SHIP(world, ship) {
        vn_vec3 at = vn_drawn_position(canvas, ship);
        vn_color livery = vn_tint(world, ship);
        if (vn_invulnerable(world, ship) > 0 && shields_left(world, ship) > 0)
            vn_draw_circle(canvas, at, 4,
                           &(vn_pen){vn_fade(livery, 0.6f), .width = 0.12f, .glow = 0.8f});
        if (vn_player_count(world) > 1)
            vn_draw_text(canvas, vn_plus(at, vn_xy(3, -4)), &(vn_pen){livery, 1.6f, .width = 0.3f},
                         "%d", vn_player(world, ship));
    }
}
