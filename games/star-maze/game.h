// What the files of Star Maze share: the game's state, its components and a few functions.
#ifndef GAME_H
#define GAME_H

#include <vernier/vernier.h>

enum { FULL_HULL = 100, WARP_TICKS = 100, MAX_SIDE = 64, MAX_CELLS = MAX_SIDE * MAX_SIDE };

enum { VOYAGE, UNCHARTED };
static const char *const modes[] = {"voyage", "uncharted", NULL};

typedef struct {
    int32_t score, mode, maze;
    int32_t clock;           // ticks in this maze
    int32_t par;             // the seconds left in which the exit gives a bonus
    int32_t warp;            // ticks until the next maze, once the exit is reached
    int32_t bonus;           // what the last exit gave
    uint64_t seen[MAX_SIDE]; // a bit for each cell that the minimap shows
    bool over;
} Game;
VN_COMPONENT(Game, "game", VN_I32(score), VN_ENUM(mode, .choices = modes), VN_I32(maze),
             VN_I32(clock), VN_I32(par), VN_I32(warp), VN_I32(bonus), VN_U64(seen), VN_BOOL(over));

// What it gives when it is destroyed.
typedef struct {
    int32_t points;
} Bounty;
VN_COMPONENT(Bounty, "bounty", VN_I32(points));

// What it gives when it is touched. Each of `parts` replaces the hero's part in the same `slots`.
typedef struct {
    int32_t points;
    float repair;
    vn_name label, slots[2], parts[2];
} Prize;
VN_COMPONENT(Prize, "prize", VN_I32(points), VN_F32(repair), VN_NAME(label, .refers_to = "effects"),
             VN_NAME(slots), VN_PREFAB(parts));

// Works an enemy's parts, from when it first sees the hero. With a `cruise` speed it gives chase.
typedef struct {
    float sight, cruise;
    bool awake;
} Pilot;
VN_COMPONENT(Pilot, "pilot", VN_F32(sight), VN_F32(cruise), VN_BOOL(awake, .runtime = true));

// Resists spin in proportion to it, so that a turning thruster sets a rate of turn.
typedef struct {
    float drag;
} Gyro;
VN_COMPONENT(Gyro, "gyro", VN_F32(drag, .max = 30));

// rules.c
vn_game_desc star_maze(void);
bool is_fitted(const vn_world *world, const Prize *prize);

// maze.c
void generate_maze(vn_world *world, int number);

// pilot.c
enum { THRUST, REVERSE, LEFT, RIGHT, FIRE, ACTIONS };
static const char *const actions[ACTIONS] = {"thrust", "reverse", "left", "right", "fire"};
typedef struct {
    float held[ACTIONS];
} Helm;
vn_entity enemy_in_sight(const vn_world *world, vn_entity viewer, float range);
vn_vec3 course(const vn_world *world, vn_entity ship, vn_vec3 goal, float cruise);
Helm fly(const vn_world *world, vn_entity ship, vn_vec3 velocity, vn_entity target);
void run_pilots(vn_world *world);

// bot.c
void bot(const vn_world *world, vn_input *input);

// hud.c
void draw_hud(const vn_world *world, vn_canvas *canvas);

#endif
