// What the rules, the bot, the HUD and the scene's behaviours share.
#ifndef PERIHELION_H
#define PERIHELION_H

#include <vernier/vernier.h>

enum { GRAZES_A_BOMB = 60, MOST_BOMBS = 5 };

static const char *const modes[] = {"cadet", "pilot", "ace", NULL};

typedef struct {
    int32_t mode, score;
    int32_t stage, ready,
        adrift; // from 1; how many ships are done in the hangar, and out of action
    float boss; // its health
    bool over, won;
} Game;
VN_COMPONENT(Game, "game", VN_ENUM(mode, .choices = modes), VN_I32(score), VN_I32(stage),
             VN_I32(ready), VN_I32(adrift), VN_F32(boss), VN_BOOL(over), VN_BOOL(won));

typedef struct {
    bool moth;
} Unlocks;
VN_COMPONENT(Unlocks, "unlocks", VN_BOOL(moth));

typedef struct {
    int32_t bombs, grazes, scrap;
    int32_t shields, gun, wings, engine; // what the hangar has fitted
    vn_vec3 grip;                        // from a dragging finger to the ship
} Pilot;
VN_COMPONENT(Pilot, "pilot", VN_I32(bombs), VN_I32(grazes), VN_I32(scrap), VN_I32(shields),
             VN_I32(gun), VN_I32(wings), VN_I32(engine), VN_VEC3(grip));

typedef struct {
    int32_t points, scrap;
} Bounty;
VN_COMPONENT(Bounty, "bounty", VN_I32(points), VN_I32(scrap));

VN_TAG(Grazed, "grazed"); // each thing counts once

#define EACH_SHIP(world, ship) VN_EACH(world, ship, .with = {VN_TYPE(Pilot)})

// A ship keeps its last point of defense. With only that, it is adrift until it is mended.
static inline int shields_left(const vn_world *world, vn_entity ship) {
    return (int)(vn_defense(world, ship) - 0.5f);
}

void launch(vn_world *world);
void fly(vn_world *world);
void keep_score(vn_world *world);
void bot(const vn_world *world, vn_input *input);
void draw_hud(const vn_world *world, vn_canvas *canvas);

static inline vn_game_desc perihelion(void) {
    return (vn_game_desc){
        .name = "perihelion",
        .scene = "perihelion.yaml",
        .types = {.state = VN_TYPE(Game),
                  .profile = VN_TYPE(Unlocks),
                  .components = {VN_TYPE(Pilot), VN_TYPE(Bounty), VN_TYPE(Grazed)}},
        .start = launch,
        .before_tick = fly,
        .after_tick = keep_score,
        .bot = bot,
        .draw = draw_hud,
    };
}

#endif
