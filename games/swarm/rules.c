// Score, loot, bosses and the end. What things are, and how they look and sound, is in the YAML.
#include "swarm.h"

enum { KILLS_A_MOTE = 6, CALM_SECONDS = 20 };

static void start(vn_world *world) {
    Game *game = vn_state(world, Game);
    game->novas = MOST_NOVAS - 1;
    begin_wave(world, vn_name_of(game->mode == STRESS ? "stress" : "wave-1"));
    game->arena = vn_get(world, THE(world, Wave), Wave)->arena;
    if (!has_first_rules(world)) {
        vn_add(world, vn_find(world, "hero"), Crosshair);
        Calm *calm = game->mode == SURVIVAL ? vn_add(world, THE(world, Wave), Calm) : NULL;
        if (calm) calm->left = vn_ticks(world, CALM_SECONDS);
    }
    if (game->mode != STRESS) return;
    vn_swap(world, THE(world, Arsenal), "galaxy");
    vn_set_invulnerable(world, vn_find(world, "hero"), INT32_MAX);
}

// What is left to shoot: the core and its turrets.
float boss_strength(const vn_world *world, vn_entity boss) {
    float strength = vn_defense(world, boss);
    VN_EACH(world, turret, .with = {VN_TYPE(Turret)}, .part_of = boss)
        strength += vn_defense(world, turret);
    return strength;
}

// A core that has lost its turrets drops its shield, and fights with a weapon of its own.
static void shield_bosses(vn_world *world) {
    VN_EACH(world, boss, .with = {VN_TYPE(Boss)}) {
        Boss *record = vn_get(world, boss, Boss);
        if (record->strength == 0) record->strength = boss_strength(world, boss);
        bool shielded = vn_first(world, &(vn_query){.with = {VN_TYPE(Turret)}, .part_of = boss});
        vn_set_invulnerable(world, boss, shielded ? 2 : 0);
        vn_drive(world, boss, "rage", !shielded);
        if (!shielded && vn_destroy(world, vn_part(world, boss, "shield")) == VN_OK)
            vn_cue(world, "exposed", vn_position(world, boss));
    }
}

static void keep_score(vn_world *world) {
    Game *game = vn_state(world, Game);
    VN_EACH_EVENT(world, death, VN_EVENT_DEATH) {
        if (death.cause != VN_DEATH_DAMAGE || game->over) continue;
        const Bounty *bounty = vn_get(world, death.entity, Bounty);
        if (!bounty) continue;
        game->score += bounty->points;
        if (++game->kills % KILLS_A_MOTE == 0)
            vn_spawn(world, "mote", &(vn_spawn_desc){.position = death.position});
    }
    vn_entity hero = vn_find(world, "hero");
    if (hero) game->focus = vn_position(world, hero);
    game->over = game->won || !hero;
    game->over_for += game->over;
}

static void gather_loot(vn_world *world) {
    Game *game = vn_state(world, Game);
    vn_entity hero = vn_find(world, "hero");
    VN_EACH_EVENT(world, touch, VN_EVENT_OVERLAP) {
        const Loot *loot = vn_get(world, touch.entity, Loot);
        if (!loot || vn_destroy(world, touch.entity) != VN_OK) continue;
        game->motes += loot->motes;
        vn_set_defense(world, hero, vn_clamp(vn_defense(world, hero) + loot->hull, 0, FULL_HULL));
    }
    vn_entity guns = THE(world, Arsenal);
    const Arsenal *arsenal = vn_get(world, guns, Arsenal);
    if (!arsenal || game->motes < arsenal->cost) return;
    game->motes -= arsenal->cost;
    if (arsenal->next) vn_swap_by_name(world, guns, arsenal->next);
    if (game->novas < MOST_NOVAS) game->novas++;
    vn_cue(world, "upgrade", vn_position(world, hero));
}

vn_game_desc swarm_game(void) {
    return (vn_game_desc){
        .name = "swarm",
        .scene = "swarm.yaml",
        .types = {VN_TYPE(Game),
                  {VN_TYPE(Chase), VN_TYPE(Bounty), VN_TYPE(Loot), VN_TYPE(Arsenal), VN_TYPE(Wave),
                   VN_TYPE(Boss), VN_TYPE(Turret), VN_TYPE(Orb), VN_TYPE(Calm),
                   VN_TYPE(Crosshair)}},
        .start = start,
        .systems = {{"pilot", pilot},
                    {"waves", run_wave},
                    {"bosses", shield_bosses},
                    {"chase", chase},
                    {"score", keep_score, VN_AFTER_TICK},
                    {"loot", gather_loot, VN_AFTER_TICK}},
        .bot = bot,
        .draw = draw_hud,
    };
}
