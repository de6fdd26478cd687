// What the game's files share. What things are, and how they look and sound, is in invaders.yaml.
#ifndef INVADERS_H
#define INVADERS_H

#include <vernier/vernier.h>

// The formation turns, and the ship stops, at x = ±EDGE.
#define EDGE 22.0f
#define SHIP_SPEED 24.0f
enum { WAVE_BONUS = 100, WAVES_FOR_A_LIFE = 3 };

// The game's state. Times are tick counts.
typedef struct {
    int32_t score, wave;
    bool over, landed;
    uint32_t wave_at; // when this wave began, or the next one will
    float march;      // the formation's speed along x
    int32_t descent;  // ticks for which it still sinks
    uint32_t beats;   // how many notes of the march have sounded
    uint32_t beat_at, bomb_at, dive_at, saucer_at;
    uint32_t return_at; // when a ship that was lost is replaced
    int32_t power;      // ticks for which the ship keeps a prize's gun
    bool follows_mouse;
} Game;
VN_COMPONENT(Game, "game", VN_I32(score), VN_I32(wave), VN_BOOL(over), VN_BOOL(landed),
             VN_U32(wave_at), VN_F32(march), VN_I32(descent), VN_U32(beats), VN_U32(beat_at),
             VN_U32(bomb_at), VN_U32(dive_at), VN_U32(saucer_at), VN_U32(return_at), VN_I32(power),
             VN_BOOL(follows_mouse));

typedef struct {
    bool aims, diving;
} Invader;
VN_COMPONENT(Invader, "invader", VN_BOOL(aims), VN_BOOL(diving, .runtime = true));

// What it scores when it is shot down, and whether a label then shows that.
typedef struct {
    int32_t points;
    bool shown;
} Bounty;
VN_COMPONENT(Bounty, "bounty", VN_I32(points), VN_BOOL(shown));

// The prefab that it looks like once it has been hit.
typedef struct {
    vn_name look;
} Damaged;
VN_COMPONENT(Damaged, "damaged", VN_PREFAB(look));

// The gun that it lends to the ship that catches it, and for how long.
typedef struct {
    vn_name gun;
    int32_t time;
} Prize;
VN_COMPONENT(Prize, "prize", VN_PREFAB(gun), VN_DURATION(time));

// The tick that is so many seconds from now.
static inline uint32_t after(const vn_world *world, float seconds) {
    return vn_tick_count(world) + (uint32_t)vn_ticks(world, seconds);
}

vn_game_desc invaders_game(void);

// fleet.c
void send_wave(vn_world *world);
void march(vn_world *world);
void attack(vn_world *world);

// ship.c
void steer(vn_world *world);
void lose_lives(vn_world *world);
void catch_prizes(vn_world *world);

void play_by_itself(const vn_world *world, vn_input *input);
void draw_hud(const vn_world *world, vn_canvas *canvas);

#endif
