// What the rules, the bot and the HUD share. All of it is in the world, so it is saved and rewound.
#ifndef ASTEROIDS_H
#define ASTEROIDS_H

#include <vernier/vernier.h>

enum { PLANE = -200, EDGE = 100 };
enum { SECOND = 100, JUMP_TICKS = 5 * SECOND, FAN_TICKS = 12 * SECOND };

typedef struct {
    vn_entity ship;
    int32_t lives;                        // the ship in flight is one of them
    int32_t respawn_in, jump_in, fan_for; // ticks
} Pilot;
VN_COMPONENT(Pilot, "pilot", VN_ENTITY(ship), VN_I32(lives), VN_DURATION(respawn_in),
             VN_DURATION(jump_in), VN_DURATION(fan_for));

static const char *const modes[] = {"one-player", "two-players", NULL};

typedef struct {
    int32_t mode, level;
    int32_t score[2];
    Pilot pilots[2];
    int32_t level_in, saucer_in, beat_in; // ticks
    bool high_beat, over;
} Game;
VN_COMPONENT(Game, "game", VN_ENUM(mode, .choices = modes), VN_I32(level), VN_I32(score),
             VN_STRUCT(Pilot, pilots), VN_DURATION(level_in), VN_DURATION(saucer_in),
             VN_DURATION(beat_in), VN_BOOL(high_beat), VN_BOOL(over));

typedef struct {
    int32_t points;
} Bounty;
VN_COMPONENT(Bounty, "bounty", VN_I32(points));

static inline int player_count(const Game *game) { return game->mode ? 2 : 1; }
static inline const char *ship_of(int player) { return player == 1 ? "hero" : "wingman"; }

// rules.c
void start_game(vn_world *world);
void fly_ships(vn_world *world);
void apply_rules(vn_world *world);
/// How much of the level is still to be shot, from 1 down to 0.
float rubble_left(const vn_world *world);
/// The narrowest gap to any enemy that a body on that course will have in the next `seconds`.
float clearance(const vn_world *world, vn_vec3 position, vn_vec3 velocity, float seconds);

void bot(const vn_world *world, vn_input *input);
void draw_hud(const vn_world *world, vn_canvas *canvas);

static inline vn_game_desc asteroids(void) {
    return (vn_game_desc){
        .name = "asteroids",
        .scene = "asteroids.yaml",
        .types = {.state = VN_TYPE(Game), .components = {VN_TYPE(Bounty)}},
        .start = start_game,
        .before_tick = fly_ships,
        .after_tick = apply_rules,
        .bot = bot,
        .draw = draw_hud,
    };
}

#endif
