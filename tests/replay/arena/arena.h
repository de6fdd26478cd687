// The rules of the game that the tests of saves and replays, the fuzzers and the cross-check play.
// The sample files were made with it, so its types may gain fields but not lose their meaning.
#ifndef ARENA_H
#define ARENA_H

#include <vernier/vernier.h>

#define ARENA_SCENE SOURCE_DIR "/tests/replay/arena/arena.yaml"

enum { ARENA_DUEL, ARENA_CROWD };
enum { ARENA_DUST = 40000 }; // enough for the worker threads to take part

static const char *const arena_modes[] = {"duel", "crowd", NULL};
static const char *const arena_ranks[] = {"small", "large", NULL};

typedef struct Bounty {
    int32_t points, rank;
} Bounty;
VN_COMPONENT(Bounty, "bounty", VN_I32(points), VN_ENUM(rank, .choices = arena_ranks));

typedef struct Kill {
    bool by_player;
    vn_entity victim;
    vn_vec3 place;
} Kill;
VN_COMPONENT(Kill, "kill", VN_BOOL(by_player), VN_ENTITY(victim), VN_VEC3(place));

typedef struct Arena {
    int32_t mode;
    uint32_t score, hurt, kill_count;
    float aim;
    Kill kills[3];
} Arena;
VN_COMPONENT(Arena, "arena", VN_ENUM(mode, .choices = arena_modes), VN_U32(score), VN_U32(hurt),
             VN_U32(kill_count), VN_F32(aim), VN_STRUCT(Kill, kills));

static inline vn_types arena_types(void) {
    return (vn_types){.state = VN_TYPE(Arena), .components = {VN_TYPE(Bounty)}};
}

static inline void arena_start(vn_world *world) {
    static const uint8_t cells[] = {1, 1, 0, 1, 0, 0, 0, 1};
    vn_set_walls(world, (vn_grid){4, 2, 10, 10, {-20, -40, 0}}, cells);
    vn_entity_set_create(world, &(vn_entity_set_desc){
                                    .name = "hurt",
                                    .with = {VN_TYPE(Bounty), vn_builtin("defense")},
                                    .filter = {vn_builtin("defense"), .is = VN_LESS, .value = 3},
                                });
    if (vn_state(world, Arena)->mode != ARENA_CROWD) return;
    for (int i = 0; i < ARENA_DUST; i++) vn_spawn(world, "dust", NULL);
}

static inline void arena_rules(vn_world *world) {
    Arena *arena = vn_state(world, Arena);
    VN_EACH_EVENT(world, death, VN_EVENT_DEATH) {
        const Bounty *bounty = vn_get(world, death.entity, Bounty);
        if (!bounty || death.cause != VN_DEATH_DAMAGE) continue;
        arena->score += (uint32_t)bounty->points;
        arena->kills[arena->kill_count++ % 3] = (Kill){death.player, death.entity, death.position};
    }
    arena->aim = vn_heading_of(vn_pointer(world, 1));
    // Not on every tick, so that saves and rollbacks catch the set with changes still to report.
    if (vn_tick_count(world) % 7 == 0) {
        vn_changes changes = vn_entity_set_apply(vn_entity_set_find(world, "hurt"));
        arena->hurt += (uint32_t)(changes.added.count + 100 * changes.removed.count);
    }
    if (vn_count(world, &(vn_query){.prefab = "rock"}) < 10) vn_spawn(world, "rock", NULL);
}

static inline void arena_bot(const vn_world *world, vn_input *input) {
    vn_vec3 target = vn_position(world, vn_first(world, &(vn_query){.prefab = "rock"}));
    for (int player = 1; player <= 2; player++) {
        vn_entity ship = vn_find(world, player == 1 ? "hero" : "friend");
        vn_vec3 way = vn_offset(world, vn_position(world, ship), target);
        float turn = vn_turn(vn_rotation(world, ship).z, vn_heading_of(way));
        turn -= vn_spin(world, ship).z / 4;
        vn_hold(world, input, player, turn > 0 ? "left" : "right", vn_clamp(fabsf(turn) / 8, 0, 1));
        vn_hold(world, input, player, "thrust", vn_length(way) > 30 ? 1 : 0);
        vn_hold(world, input, player, "fire", fabsf(turn) < 30 ? 1 : 0);
    }
    input->players[0].pointer_x = target.x;
    input->players[0].pointer_y = target.y;
}

// The world that vn_run would make of this game.
static inline vn_world *arena_world(const vn_world_desc *desc, int32_t mode) {
    vn_world *world = vn_world_create(desc);
    if (!world) return NULL;
    vn_add_system(world, &(vn_system){"after_tick", arena_rules, VN_AFTER_TICK});
    vn_state(world, Arena)->mode = mode;
    arena_start(world);
    return world;
}

#endif
