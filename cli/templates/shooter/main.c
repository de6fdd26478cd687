// The rules of the game. The ships are in game.yaml, and the waves and the boss in stages.yaml.
#include <vernier/vernier.h>

// The game's state. The scene's behaviours read and set it too, as `state.power`.
typedef struct {
    int32_t score, power;
    float boss_health; // from 1 down to 0
    bool over, won;
} Game;
VN_COMPONENT(Game, "game", VN_I32(score), VN_I32(power), VN_F32(boss_health), VN_BOOL(over),
             VN_BOOL(won));

// What a thing gives the player who shoots it down or picks it up.
typedef struct {
    int32_t points, power;
} Reward;
VN_COMPONENT(Reward, "reward", VN_I32(points), VN_I32(power));

static void fly(vn_world *world) {
    vn_vec3 way = vn_xy(vn_axis(world, 1, "left", "right"), vn_axis(world, 1, "down", "up"));
    if (vn_length(way) > 1) way = vn_unit(way);
    float speed = vn_action(world, 1, "slow") > 0 ? 16 : 38;
    vn_set_velocity(world, vn_find(world, "ship"), vn_times(way, speed));
}

static void collect(vn_world *world, vn_entity thing) {
    Game *game = vn_state(world, Game);
    const Reward *reward = vn_get(world, thing, Reward);
    if (!reward) return;
    game->score += reward->points;
    game->power += reward->power;
}

static void keep_score(vn_world *world) {
    Game *game = vn_state(world, Game);
    VN_EACH_EVENT(world, death, VN_EVENT_DEATH) {
        if (death.cause == VN_DEATH_DAMAGE && death.player == 1) collect(world, death.entity);
    }
    VN_EACH_EVENT(world, touch, VN_EVENT_OVERLAP) {
        if (touch.other != vn_find(world, "ship")) continue;
        collect(world, touch.entity);
        vn_destroy(world, touch.entity);
    }
    game->over = game->won || vn_find(world, "ship") == VN_NONE;
}

// Plays behind the title screen, and under --autoplay. It goes for a pickup or gets under an enemy,
// and steps aside from all that is about to hit it.
static void bot(const vn_world *world, vn_input *input) {
    vn_entity ship = vn_find(world, "ship"), foes[32];
    vn_vec3 here = vn_position(world, ship);
    vn_entity goal = vn_first(world, &(vn_query){.prefab = "capsule"});
    if (!goal) goal = vn_nearest(world, here, 0, &(vn_filter){.enemy_of = ship});
    float aside = vn_position(world, goal).x - here.x;
    vn_vec3 way = vn_xy(vn_clamp(aside / 4, -1, 1), (-26 - here.y) / 10);
    int count = vn_within(world, here, 12, &(vn_filter){.query.team = "foes"}, foes, 32);
    for (int i = 0; i < count && i < 32; i++) {
        vn_vec3 offset = vn_minus(vn_position(world, foes[i]), here);
        vn_vec3 velocity = vn_velocity(world, foes[i]);
        float seconds = -vn_dot(offset, velocity) / (1 + vn_dot(velocity, velocity));
        vn_vec3 miss = vn_plus(offset, vn_times(velocity, vn_clamp(seconds, 0, 0.4f)));
        float danger = vn_radius(world, foes[i]) + 2 - vn_length(miss);
        if (danger > 0) way = vn_minus(way, vn_times(vn_unit(miss), 2 * danger));
    }
    vn_hold_axis(world, input, 1, "left", "right", way.x);
    vn_hold_axis(world, input, 1, "down", "up", way.y);
    vn_hold(world, input, 1, "fire", 1);
}

static void draw_hud(const vn_world *world, vn_canvas *canvas) {
    const Game *game = vn_state(world, Game);
    vn_entity ship = vn_find(world, "ship");
    vn_canvas_hud(canvas, VN_TOP_LEFT);
    vn_draw_readout(canvas, vn_xy(24, -24), &(vn_pen){.size = 24}, "SCORE", "%06d", game->score);
    vn_canvas_hud(canvas, VN_TOP_RIGHT);
    for (int i = 0; i < (int)vn_defense(world, ship); i++) {
        vn_draw_look(canvas, vn_xy(-36 - 34 * (float)i, -46), &(vn_pen){.size = 48}, "hull");
    }
    vn_canvas_world(canvas);
    if (ship && vn_action(world, 1, "slow") > 0) { // shows how little of the ship can be hit
        vn_draw_circle(canvas, vn_drawn_position(canvas, ship), vn_radius(world, ship),
                       &(vn_pen){.color = 0xff2050ff, .glow = 0.4f});
    }
    if (game->boss_health > 0) {
        vn_draw_bar(canvas, vn_xy(-24, 38), vn_xy(24, 38), game->boss_health,
                    &(vn_pen){.color = 0xff4858ff, .width = 0.7f});
    }
}

int main(int argc, char **argv) {
    vn_game_desc game = {
        .name = "@C_NAME@",
        .scene = "game.yaml",
        .types = {.state = VN_TYPE(Game), .components = {VN_TYPE(Reward)}},
        .before_tick = fly,
        .after_tick = keep_score,
        .bot = bot,
        .draw = draw_hud,
    };
    return vn_run(argc, argv, &game);
}
