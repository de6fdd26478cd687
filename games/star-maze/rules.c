// Prizes, damage, score, and the way from one maze to the next.
#include "game.h"

static const float safe_speed = 150; // a wall that is met faster than this dents the hull

static void award(vn_world *world, vn_vec3 where, int32_t points, vn_name label) {
    vn_state(world, Game)->score += points;
    vn_cue_number(world, label ? vn_name_text(world, label) : "points", where, (float)points);
}

static void repair(vn_world *world, vn_entity hero, float amount) {
    vn_set_defense(world, hero, vn_clamp(vn_defense(world, hero) + amount, 0, FULL_HULL));
}

static vn_entity slot_of(const vn_world *world, vn_name slot) {
    return vn_part(world, vn_find(world, "hero"), vn_name_text(world, slot));
}

bool is_fitted(const vn_world *world, const Prize *prize) {
    return vn_prefab(world, slot_of(world, prize->slots[0])) == prize->parts[0];
}

static void collect(vn_world *world, vn_entity hero, vn_entity pickup) {
    const Prize *prize = vn_get(world, pickup, Prize);
    for (int i = 0; i < 2 && prize->parts[i]; i++) {
        vn_entity old = slot_of(world, prize->slots[i]);
        vn_spawn_desc adrift = {vn_position(world, old), vn_rotation(world, old).z};
        vn_set_look_by_name(world, vn_spawn(world, "scrap", &adrift), vn_prefab(world, old));
        vn_swap_by_name(world, old, prize->parts[i]);
    }
    repair(world, hero, prize->repair);
    award(world, vn_position(world, pickup), prize->points, prize->label);
    vn_cue(world, prize->label ? "upgrade" : "twinkle", vn_position(world, pickup));
    vn_destroy(world, pickup);
}

static void enter_maze(vn_world *world, vn_entity hero) {
    Game *game = vn_state(world, Game);
    *game = (Game){game->score, game->mode, game->maze + 1};
    // The first maze of a voyage is the scene's Tiled map, which is there already.
    if (game->maze > 1 || game->mode == UNCHARTED) {
        VN_EACH(world, thing, .prefab = NULL) {
            if (vn_root(world, thing) != hero) vn_destroy(world, thing);
        }
        generate_maze(world, game->maze);
    }
    vn_entity pad = vn_first(world, &(vn_query){.prefab = "pad"});
    vn_set_position(world, hero, vn_position(world, pad));
    vn_set_rotation(world, hero, vn_rotation(world, pad));
    vn_set_velocity(world, hero, vn_xy(0, 0));
    vn_set_spin(world, hero, vn_xy(0, 0));
    vn_set_player(world, hero, 1);
    vn_set_tint(world, hero, 0xffffffff);
    game->par = vn_wall_grid(world).columns * vn_wall_grid(world).rows / 60 * 10 + 20;
}

static void reach_exit(vn_world *world, vn_entity hero) {
    Game *game = vn_state(world, Game);
    game->warp = WARP_TICKS;
    game->bonus = 500 * game->maze + 10 * game->par;
    game->score += game->bonus;
    repair(world, hero, 25);
    vn_set_player(world, hero, 0);
    vn_set_invulnerable(world, hero, WARP_TICKS + 60);
    vn_cue(world, "warp", vn_position(world, hero));
}

// The gate draws the ship in, and it spins and fades.
static void warp(vn_world *world, vn_entity hero) {
    Game *game = vn_state(world, Game);
    vn_vec3 gate = vn_position(world, vn_first(world, &(vn_query){.prefab = "exit"}));
    vn_set_velocity(world, hero, vn_times(vn_minus(gate, vn_position(world, hero)), 5));
    vn_set_spin(world, hero, (vn_vec3){.z = (float)(WARP_TICKS - game->warp) * 14});
    vn_set_tint(world, hero, 0xffffff00 | (uint32_t)(255 * game->warp / WARP_TICKS));
    if (--game->warp > 0) return;
    enter_maze(world, hero);
    vn_cue(world, "arrive", vn_position(world, hero));
}

static void explore(Game *game, vn_cell at) {
    for (int32_t y = at.y - 6; y <= at.y + 6; y++) {
        for (int32_t x = at.x - 10; x <= at.x + 10; x++) {
            if (x >= 0 && x < MAX_SIDE && y >= 0 && y < MAX_SIDE) game->seen[y] |= (uint64_t)1 << x;
        }
    }
}

static void keep_score(vn_world *world) {
    bool bowled = false;
    VN_EACH_EVENT(world, death, VN_EVENT_DEATH) {
        const Bounty *bounty = vn_get(world, death.entity, Bounty);
        if (!bounty || death.cause != VN_DEATH_DAMAGE) continue;
        award(world, death.position, bounty->points, 0);
        bowled |= death.label == vn_name_of("pin");
    }
    if (!bowled || vn_count(world, &(vn_query){.prefab = "pin"}) > 0) return;
    vn_spawn(world, "strike", &(vn_spawn_desc){vn_position(world, vn_find(world, "hero"))});
}

static void start(vn_world *world) { enter_maze(world, vn_find(world, "hero")); }

static void after_tick(vn_world *world) {
    Game *game = vn_state(world, Game);
    vn_entity hero = vn_find(world, "hero");
    game->over = hero == VN_NONE;
    if (game->over) return;
    keep_score(world);
    if (game->warp) {
        warp(world, hero);
        return;
    }
    VN_EACH_EVENT(world, crash, VN_EVENT_WALL) {
        if (crash.entity == hero && crash.amount > safe_speed)
            vn_strike(world, VN_NONE, hero, floorf(1 + (crash.amount - safe_speed) / 25));
    }
    VN_EACH_EVENT(world, touch, VN_EVENT_OVERLAP) {
        if (touch.other != hero || !vn_alive(world, hero)) continue;
        if (vn_get(world, touch.entity, Prize)) collect(world, hero, touch.entity);
        if (vn_prefab(world, touch.entity) == vn_name_of("exit")) reach_exit(world, hero);
    }
    explore(game, vn_cell_at(world, vn_position(world, hero)));
    if (++game->clock % vn_ticks(world, 1) != 0) return;
    if (game->par > 0) game->par--;
    if (vn_defense(world, hero) <= FULL_HULL / 4.0f)
        vn_cue(world, "alarm", vn_position(world, hero));
}

vn_game_desc star_maze(void) {
    return (vn_game_desc){
        .name = "star-maze",
        .scene = "game.yaml",
        .types = {VN_TYPE(Game), {VN_TYPE(Bounty), VN_TYPE(Prize), VN_TYPE(Pilot), VN_TYPE(Gyro)}},
        .start = start,
        .before_tick = run_pilots,
        .after_tick = after_tick,
        .bot = bot,
        .draw = draw_hud,
    };
}
