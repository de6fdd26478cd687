// The score and the ships' stores: beside the field in a wide window, above it in an upright one.
#include "perihelion.h"

static void draw_stores(const vn_world *world, vn_canvas *canvas, vn_entity ship, vn_vec3 at,
                        float size) {
    const Pilot *pilot = vn_get(world, ship, Pilot);
    vn_color livery = vn_tint(world, ship) | 0xff;
    for (int i = 0; i < pilot->armor; i++) {
        vn_vec3 left = vn_xy(at.x + 8 * size * (float)i / (float)pilot->armor, at.y);
        vn_draw_rect(canvas, left, vn_plus(left, vn_xy(7 * size / (float)pilot->armor, -0.7f * size)),
                     &(vn_pen){vn_fade(livery, i < shields_of(world, ship) ? 1 : 0.18f), .rounding = 2});
    }
    for (int i = 0; i < pilot->bombs; i++)
        vn_draw_look(canvas, vn_xy(at.x + size * (0.5f + 1.15f * (float)i), at.y - 1.6f * size),
                     &(vn_pen){.size = size}, "bomb");
    vn_draw_bar(canvas, vn_xy(at.x, at.y - 2.5f * size), vn_xy(at.x + 7.8f * size, at.y - 2.5f * size),
                (float)(pilot->grazes % GRAZES_A_BOMB) / GRAZES_A_BOMB, &(vn_pen){.width = 0.15f * size});
    vn_draw_text(canvas, vn_xy(at.x + 7.8f * size, at.y - 1.6f * size),
                 &(vn_pen){0xffd860ff, 0.7f * size, .align = VN_RIGHT}, "%d", pilot->scrap);
}

void draw_hud(const vn_world *world, vn_canvas *canvas) {
    const Game *game = vn_state(world, Game);
    vn_vec3 field = vn_times(vn_playfield_size(canvas), 0.5f);
    bool upright = vn_canvas_size(canvas).x < 2 * field.x + 400;
    if (game->boss > 0)
        vn_draw_bar(canvas, vn_xy(16 - field.x, field.y - 12), vn_xy(field.x - 16, field.y - 12),
                    game->boss, &(vn_pen){0xff5070ff, .width = 6, .glow = 4});
    vn_canvas_hud(canvas, upright ? VN_TOP_LEFT : VN_TOP);
    vn_draw_readout(canvas, upright ? vn_xy(14, -14) : vn_xy(-field.x - 32, -40),
                    &(vn_pen){0xffd070ff, upright ? 22 : 30, .align = upright ? 0 : VN_TOP_RIGHT},
                    "SCORE", "%d", game->score);
    EACH_SHIP(world, ship) {
        float seat = (float)vn_player(world, ship) - 1;
        vn_canvas_hud(canvas, upright ? VN_TOP_LEFT : VN_TOP);
        draw_stores(world, canvas, ship,
                    upright ? vn_xy(14 + 96 * seat, -76) : vn_xy(field.x + 32, -44 - 100 * seat),
                    upright ? 11 : 22);
        vn_canvas_world(canvas);
        if (vn_invulnerable(world, ship) > 0 && shields_of(world, ship) > 0)
            vn_draw_circle(canvas, vn_drawn_position(canvas, ship), 4,
                           &(vn_pen){vn_fade(vn_tint(world, ship), 0.6f), .width = 0.12f, .glow = 0.8f});
    }
}
