// Swarm's state, its components, and the functions that the engine calls.
#ifndef SWARM_H
#define SWARM_H

#include <vernier/vernier.h>

enum { FULL_HULL = 100, MOST_NOVAS = 3, ARMS = 6, WAVES = 8 };
enum { SURVIVAL, STRESS };

static const char *const mode_names[] = {"survival", "stress", NULL};

typedef struct {
    int32_t mode;
    uint32_t score, kills;
    bool over, won;
    int32_t over_for; // ticks
    vn_vec3 focus;    // where the hero is, or was last
    int32_t wave, novas;
    int32_t motes;   // gathered towards the next arsenal
    float arena;     // its radius, which eases towards the wave's
    float aim;       // a heading
    int32_t mousing; // ticks for which the mouse keeps the aim
} Game;
VN_COMPONENT(Game, "game", VN_ENUM(mode, .choices = mode_names), VN_U32(score), VN_U32(kills),
             VN_BOOL(over), VN_BOOL(won), VN_I32(over_for), VN_VEC3(focus), VN_I32(wave),
             VN_I32(novas), VN_I32(motes), VN_F32(arena), VN_F32(aim), VN_I32(mousing));

// Flies at the hero, or round it.
typedef struct {
    float speed;
    float agility; // the share of the change of course that it makes in a tick
    float swirl;   // its speed round the hero, as a share of `speed`
    float orbit;   // it backs away when it is nearer than this
    float sight;   // beyond this it rests; 0 for no limit
} Chase;
VN_COMPONENT(Chase, "chase", VN_F32(speed), VN_F32(agility, .max = 1), VN_F32(swirl), VN_F32(orbit),
             VN_F32(sight));

typedef struct {
    uint32_t points;
} Bounty;
VN_COMPONENT(Bounty, "bounty", VN_U32(points));

typedef struct {
    int32_t motes;
    float hull;
} Loot;
VN_COMPONENT(Loot, "loot", VN_I32(motes), VN_F32(hull));

// The hero's guns, all on one part, which is swapped for `next` at `cost` motes.
typedef struct {
    vn_name title, next;
    int32_t cost;
} Arsenal;
VN_COMPONENT(Arsenal, "arsenal", VN_NAME(title), VN_PREFAB(next), VN_I32(cost));

// Its parts are the rifts, which pour out the horde while the world holds less than `crowd`.
typedef struct {
    vn_name title, next, boss;
    int32_t length; // it ends after this, once no boss is left; 0 for never
    int32_t crowd;
    int32_t ambush;     // how many are there at once
    vn_name arms[ARMS]; // and what, on each arm of a spiral
    float arena;
} Wave;
VN_COMPONENT(Wave, "wave", VN_NAME(title), VN_PREFAB(next), VN_PREFAB(boss), VN_DURATION(length),
             VN_I32(crowd), VN_I32(ambush), VN_PREFAB(arms), VN_F32(arena));

// Its core cannot be hurt until all its turrets are shot off.
typedef struct {
    float strength; // at its arrival, for the HUD
} Boss;
VN_COMPONENT(Boss, "boss", VN_F32(strength, .runtime = true));

// On the first wave: the horde only circles, and the wave's clock stands, until the hero fires.
typedef struct {
    int32_t left, waited; // ticks
} Calm;
VN_COMPONENT(Calm, "calm", VN_DURATION(left), VN_I32(waited));

// On the hero: how far off the pointer was, when it last moved.
typedef struct {
    float reach;
} Crosshair;
VN_COMPONENT(Crosshair, "crosshair", VN_F32(reach));

VN_TAG(Turret, "turret");
VN_TAG(Orb, "orb"); // an enemy's shot

#define THE(world, Type) vn_first(world, &(vn_query){.with = {VN_TYPE(Type)}})

// The first release's replays and saves go on without Calm and Crosshair, and with its way of
// aiming. A further field of Game would change their hashes.
static inline bool has_first_rules(const vn_world *world) { return vn_rules(world) < 2; }

// rules.c
vn_game_desc swarm_game(void);
float boss_strength(const vn_world *world, vn_entity boss);
// pilot.c
void pilot(vn_world *world);
void burst(vn_world *world, const char *prefab);
// horde.c
void chase(vn_world *world);
void begin_wave(vn_world *world, vn_name prefab);
bool is_calm(const vn_world *world);
void end_calm(vn_world *world);
int32_t wave_age(const vn_world *world, vn_entity wave);
void run_wave(vn_world *world);
// bot.c
void bot(const vn_world *world, vn_input *input);
// hud.c
void draw_hud(const vn_world *world, vn_canvas *canvas);

#endif
