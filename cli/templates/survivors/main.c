// The rules of the game. The night is in game.yaml, and the heroes are in heroes.yaml.
#include <vernier/vernier.h>

// The game's state. The scene's behaviours read and set it too, as `state.xp`.
typedef struct {
    int32_t score, horde, seconds_left;
    int32_t xp, xp_needed, level;
    int32_t wand, flames, bell, bombs, boots, magnet; // the level of each skill
    bool over, won;
} Game;
VN_COMPONENT(Game, "game", VN_I32(score), VN_I32(horde), VN_I32(seconds_left), VN_I32(xp),
             VN_I32(xp_needed), VN_I32(level), VN_I32(wand), VN_I32(flames), VN_I32(bell),
             VN_I32(bombs), VN_I32(boots), VN_I32(magnet), VN_BOOL(over), VN_BOOL(won));

// The profile lasts from one game to the next.
typedef struct {
    bool witch;
} Unlocks;
VN_COMPONENT(Unlocks, "unlocks", VN_BOOL(witch));

// What the hero gains by walking over a thing.
typedef struct {
    int32_t xp;
    float health;
} Pickup;
VN_COMPONENT(Pickup, "pickup", VN_I32(xp), VN_F32(health));

enum { FULL_HEALTH = 10 };

static void walk(vn_world *world) {
    vn_vec3 way = vn_xy(vn_axis(world, 1, "left", "right"), vn_axis(world, 1, "down", "up"));
    if (vn_length(way) > 1) way = vn_unit(way);
    float speed = 8 + (float)vn_state(world, Game)->boots;
    vn_set_velocity(world, vn_find(world, "hero"), vn_times(way, speed));
}

static void keep_score(vn_world *world) {
    Game *game = vn_state(world, Game);
    vn_entity hero = vn_find(world, "hero");
    VN_EACH_EVENT(world, touch, VN_EVENT_OVERLAP) {
        const Pickup *pickup = vn_get(world, touch.entity, Pickup);
        if (!pickup || touch.other != hero) continue;
        game->xp += pickup->xp;
        vn_set_defense(world, hero, fminf(vn_defense(world, hero) + pickup->health, FULL_HEALTH));
        vn_destroy(world, touch.entity);
    }
    VN_EACH_EVENT(world, death, VN_EVENT_DEATH) {
        if (death.cause == VN_DEATH_DAMAGE && death.player == 1) game->score++;
    }
    game->horde = vn_count(world, &(vn_query){.team = "horde"});
    game->over = game->won || hero == VN_NONE;
}

// Plays behind the title screen, and under --autoplay. It goes for gems, and shuns what is near.
static void bot(const vn_world *world, vn_input *input) {
    vn_entity hero = vn_find(world, "hero"), foes[16];
    vn_vec3 here = vn_position(world, hero);
    vn_entity gem = vn_nearest(world, here, 20, &(vn_filter){.query.with = {VN_TYPE(Pickup)}});
    vn_vec3 way = gem ? vn_unit(vn_offset(world, here, vn_position(world, gem))) : vn_xy(0, 0);
    int count = vn_within(world, here, 5, &(vn_filter){.enemy_of = hero}, foes, 16);
    for (int i = 0; i < count && i < 16; i++) {
        vn_vec3 away = vn_offset(world, vn_position(world, foes[i]), here);
        way = vn_plus(way, vn_times(away, 3 / (0.1f + vn_dot(away, away))));
    }
    vn_hold_axis(world, input, 1, "left", "right", way.x);
    vn_hold_axis(world, input, 1, "down", "up", way.y);
    vn_choose(world, input, 1, NULL);
}

static void draw_hud(const vn_world *world, vn_canvas *canvas) {
    const Game *game = vn_state(world, Game);
    vn_entity hero = vn_find(world, "hero");
    if (game->level == 0) return; // no hero is chosen yet
    vn_canvas_world(canvas);
    vn_vec3 feet = vn_plus(vn_drawn_position(canvas, hero), vn_xy(-1, -1.7f));
    if (hero) {
        vn_draw_bar(canvas, feet, vn_plus(feet, vn_xy(2, 0)), vn_defense(world, hero) / FULL_HEALTH,
                    &(vn_pen){.color = 0xff4858ff, .width = 0.3f});
    }

    float edge = vn_canvas_size(canvas).x / 2 - 20;
    vn_canvas_hud(canvas, VN_TOP);
    vn_draw_rect(canvas, vn_xy(-edge - 10, -8), vn_xy(edge + 10, -84),
                 &(vn_pen){.color = 0x0e0c1ad8, .rounding = 8});
    vn_draw_bar(canvas, vn_xy(-edge, -20), vn_xy(edge, -20),
                (float)game->xp / (float)game->xp_needed,
                &(vn_pen){.color = 0x68e4ffff, .width = 6});
    vn_pen pen = {.size = 20};
    vn_draw_readout(canvas, vn_xy(0, -34), &pen, "DAWN IN", "%d:%02d", game->seconds_left / 60,
                    game->seconds_left % 60);
    vn_canvas_hud(canvas, VN_TOP_LEFT);
    vn_draw_readout(canvas, vn_xy(22, -34), &pen, "SLAIN", "%d", game->score);
    vn_canvas_hud(canvas, VN_TOP_RIGHT);
    vn_draw_readout(canvas, vn_xy(-22, -34), &pen, "HORDE", "%d", game->horde);
}

int main(int argc, char **argv) {
    vn_game_desc game = {
        .name = "@C_NAME@",
        .scene = "game.yaml",
        .types = {.state = VN_TYPE(Game),
                  .profile = VN_TYPE(Unlocks),
                  .components = {VN_TYPE(Pickup)}},
        .before_tick = walk,
        .after_tick = keep_score,
        .bot = bot,
        .draw = draw_hud,
    };
    return vn_run(argc, argv, &game);
}
