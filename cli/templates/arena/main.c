// The rules of the game. What things are, and how they look and sound, is in game.yaml.
#include <vernier/vernier.h>

// The game's state. It is part of the world, so saves, replays and rewind all keep it.
typedef struct {
    int32_t score;
    bool over;
} Game;
VN_COMPONENT(Game, "game", VN_I32(score), VN_BOOL(over));

// A component of our own: game.yaml can now say `bounty: {points: 50}`.
typedef struct {
    int32_t points;
} Bounty;
VN_COMPONENT(Bounty, "bounty", VN_I32(points));

// Enemies come in from outside the window, sooner and sooner as the score rises.
static void send_enemies(vn_world *world) {
    uint32_t interval = 20 + 150000 / (2500 + (uint32_t)vn_state(world, Game)->score);
    if (vn_tick_count(world) % interval != 0) return;
    float side = vn_random(world, 0, 360);
    float aim = vn_random(world, 160, 200);
    vn_spawn(world, vn_random(world, 0, 1) < 0.3f ? "hunter" : "crystal",
             &(vn_spawn_desc){.position = vn_times(vn_direction(side), 50), .heading = side + aim});
}

static void keep_score(vn_world *world) {
    Game *game = vn_state(world, Game);
    VN_EACH_EVENT(world, death, VN_EVENT_DEATH) {
        const Bounty *bounty = vn_get(world, death.entity, Bounty);
        if (bounty && death.player == 1) game->score += bounty->points;
    }
    game->over = vn_find(world, "hero") == VN_NONE;
}

// Plays behind the title screen, and under --autoplay.
static void bot(const vn_world *world, vn_input *input) {
    vn_entity hero = vn_find(world, "hero");
    vn_vec3 here = vn_position(world, hero);
    vn_entity prey = vn_nearest(world, here, 40, &(vn_filter){.enemy_of = hero});
    if (prey == VN_NONE) return;
    vn_vec3 way = vn_minus(vn_position(world, prey), here);
    way = vn_intercept(way, vn_velocity(world, prey), 60);
    float turn = vn_turn(vn_rotation(world, hero).z, vn_heading_of(way));
    vn_hold_axis(world, input, 1, "right", "left", turn - 0.12f * vn_spin(world, hero).z);
    vn_hold(world, input, 1, "fire", fabsf(turn) < 20);
    vn_hold(world, input, 1, "thrust", vn_length(way) > 22 && vn_dot(way, here) <= 0);
}

static void draw_hud(const vn_world *world, vn_canvas *canvas) {
    vn_canvas_hud(canvas, VN_TOP_LEFT);
    vn_draw_text(canvas, vn_xy(32, -32), &(vn_pen){.size = 32}, "%d", vn_state(world, Game)->score);
    vn_canvas_hud(canvas, VN_TOP_RIGHT);
    for (int i = 0; i < (int)vn_defense(world, vn_find(world, "hero")); i++) {
        vn_draw_look(canvas, vn_xy(-48 - 40 * (float)i, -48), NULL, "ship");
    }
}

int main(int argc, char **argv) {
    vn_game_desc game = {
        .name = "@C_NAME@",
        .scene = "game.yaml",
        .types = {.state = VN_TYPE(Game), .components = {VN_TYPE(Bounty)}},
        .before_tick = send_enemies,
        .after_tick = keep_score,
        .bot = bot,
        .draw = draw_hud,
    };
    return vn_run(argc, argv, &game);
}
