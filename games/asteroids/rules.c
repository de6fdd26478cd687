// Levels, saucers, lives and score. Flight, shooting and the splitting of rocks are in the scene.
#include "asteroids.h"

enum { LIVES = 3, POINTS_PER_LIFE = 10000, SAFE_GAP = 22, ROCK_DISTANCE = 50 };

static int count(const vn_world *world, const char *prefab) {
    return vn_count(world, &(vn_query){.prefab = prefab});
}

static int rocks_of_level(int level) { return 3 + level; }

float rubble_left(const vn_world *world) {
    int pieces = 7 * count(world, "large-rock") + 3 * count(world, "medium-rock") +
                 count(world, "small-rock");
    return (float)pieces / (float)(7 * rocks_of_level(vn_state(world, Game)->level));
}

float clearance(const vn_world *world, vn_vec3 position, vn_vec3 velocity, float seconds) {
    float least = EDGE;
    VN_EACH(world, enemy, .team = "enemy", .with = {vn_builtin("attack")}) {
        vn_vec3 apart = vn_offset(world, position, vn_position(world, enemy));
        vn_vec3 drift = vn_minus(vn_velocity(world, enemy), velocity);
        least = fminf(least, vn_closest_approach(apart, drift, seconds) - vn_radius(world, enemy));
    }
    return least;
}

static vn_vec3 random_place(vn_world *world) {
    float x = vn_random(world, -90, 90);
    return (vn_vec3){x, vn_random(world, -90, 90), PLANE};
}

static vn_vec3 place_clear_of_ships(vn_world *world, float distance) {
    for (;;) {
        vn_vec3 place = random_place(world);
        if (!vn_nearest(world, place, distance, &(vn_filter){.query.team = "player"})) return place;
    }
}

// The wanted place if nothing will come near it soon, or else the safest of some others.
static vn_vec3 safe_place(vn_world *world, vn_vec3 wanted) {
    float best = clearance(world, wanted, vn_xy(0, 0), 2);
    for (int tries = 0; tries < 50 && best < SAFE_GAP; tries++) {
        vn_vec3 other = random_place(world);
        float gap = clearance(world, other, vn_xy(0, 0), 2);
        if (gap > best) wanted = other;
        best = fmaxf(best, gap);
    }
    return wanted;
}

static void launch_ship(vn_world *world, int player) {
    Game *game = vn_state(world, Game);
    float x = player_count(game) == 1 ? 0 : player == 1 ? -15 : 15;
    vn_spawn_desc desc = {.position = safe_place(world, (vn_vec3){x, 0, PLANE}), .player = player};
    game->pilots[player - 1].ship = vn_spawn(world, ship_of(player), &desc);
    vn_set_name(world, game->pilots[player - 1].ship, ship_of(player));
}

static void launch_rocks(vn_world *world) {
    Game *game = vn_state(world, Game);
    for (int i = 0; i < rocks_of_level(game->level); i++) {
        vn_vec3 place = place_clear_of_ships(world, ROCK_DISTANCE);
        // Clear of the other rocks too, while there is room.
        for (int tries = 0; tries < 20 && clearance(world, place, vn_xy(0, 0), 0) < 24; tries++)
            place = place_clear_of_ships(world, ROCK_DISTANCE);
        vn_spawn(world, "large-rock", &(vn_spawn_desc){.position = place});
    }
    game->saucer_in = 12 * SECOND;
}

void start_game(vn_world *world) {
    Game *game = vn_state(world, Game);
    for (int player = 1; player <= player_count(game); player++) {
        game->pilots[player - 1].lives = LIVES;
        launch_ship(world, player);
    }
    game->level = 1;
    launch_rocks(world);
}

static void fit_gun(vn_world *world, int player, int fan_for) {
    static const char *const guns[2][2] = {{"gun", "fan"}, {"green-gun", "green-fan"}};
    Pilot *pilot = &vn_state(world, Game)->pilots[player - 1];
    vn_swap(world, vn_part(world, pilot->ship, "gun"), guns[player - 1][fan_for > 0]);
    pilot->fan_for = fan_for;
}

static void jump(vn_world *world, Pilot *pilot) {
    vn_cue(world, "jump", vn_position(world, pilot->ship));
    vn_vec3 place = safe_place(world, place_clear_of_ships(world, ROCK_DISTANCE));
    vn_set_position(world, pilot->ship, place);
    vn_set_velocity(world, pilot->ship, vn_xy(0, 0));
    vn_cue(world, "arrival", place);
    pilot->jump_in = JUMP_TICKS;
}

// A ship banks as it turns.
static void bank(vn_world *world, vn_entity ship) {
    vn_vec3 rotation = vn_rotation(world, ship);
    rotation.y += 0.1f * vn_turn(rotation.y, -0.14f * vn_spin(world, ship).z);
    vn_set_rotation(world, ship, rotation);
}

void fly_ships(vn_world *world) {
    static const char *const actions[] = {"left", "right", "thrust", "fire"};
    Game *game = vn_state(world, Game);
    bool alone = player_count(game) == 1; // and so has the second player's controls too
    for (int i = 0; alone && i < 4; i++)
        vn_drive(world, game->pilots[0].ship, actions[i], vn_action(world, 2, actions[i]));

    for (int player = 1; player <= player_count(game); player++) {
        Pilot *pilot = &game->pilots[player - 1];
        if (pilot->jump_in > 0) pilot->jump_in--;
        if (!vn_alive(world, pilot->ship)) continue;
        if (pilot->fan_for > 0 && --pilot->fan_for == 0) fit_gun(world, player, 0);
        bool jumps = vn_pressed(world, player, "jump") || (alone && vn_pressed(world, 2, "jump"));
        if (jumps && pilot->jump_in == 0) jump(world, pilot);
        bank(world, pilot->ship);
        float shield = fminf((float)vn_invulnerable(world, pilot->ship) / SECOND, 1);
        vn_set_tint(world, vn_part(world, pilot->ship, "shield"), vn_fade(0xffffffff, shield));
    }
}

static void award(vn_world *world, int player, int points, vn_vec3 place) {
    Game *game = vn_state(world, Game);
    int32_t *score = &game->score[player - 1];
    if ((*score + points) / POINTS_PER_LIFE > *score / POINTS_PER_LIFE) {
        game->pilots[player - 1].lives++;
        vn_cue(world, "extra-life", place);
    }
    *score += points;
}

static void collect_bounties(vn_world *world) {
    VN_EACH_EVENT(world, death, VN_EVENT_DEATH) {
        const Bounty *bounty = vn_get(world, death.entity, Bounty);
        if (bounty && death.player) award(world, death.player, bounty->points, death.position);
    }
    VN_EACH_EVENT(world, touch, VN_EVENT_OVERLAP) {
        if (!vn_player(world, touch.other) || vn_destroy(world, touch.entity) != VN_OK) continue;
        fit_gun(world, touch.player, FAN_TICKS);
        award(world, touch.player, 250, touch.position);
        vn_cue(world, "upgrade", touch.position);
    }
}

static void replace_ships(vn_world *world) {
    Game *game = vn_state(world, Game);
    for (int player = 1; player <= player_count(game); player++) {
        Pilot *pilot = &game->pilots[player - 1];
        if (pilot->ship && !vn_alive(world, pilot->ship))
            *pilot = (Pilot){.lives = pilot->lives - 1, .respawn_in = 2 * SECOND};
        if (!pilot->ship && pilot->lives > 0 && --pilot->respawn_in <= 0)
            launch_ship(world, player);
    }
    game->over = game->pilots[0].lives + game->pilots[1].lives == 0;
    if (game->over) vn_cue(world, "game-over", vn_xy(0, 0));
}

// They come sooner with each level, and more of them are hunters.
static void send_saucers(vn_world *world) {
    Game *game = vn_state(world, Game);
    int flying = count(world, "saucer") + count(world, "hunter");
    if (flying > game->level / 4 || --game->saucer_in > 0) return;
    game->saucer_in = 6 * SECOND + 40 * SECOND / (3 + game->level);
    const char *kind = vn_random_int(world, 1, 6) < game->level ? "hunter" : "saucer";
    vn_spawn(world, kind, &(vn_spawn_desc){.position = place_clear_of_ships(world, 70)});
}

static void steer_saucers(vn_world *world) {
    VN_EACH(world, saucer, .team = "enemy", .with = {VN_TYPE(vn_weapon)}) {
        if (vn_age(world, saucer) % (2 * SECOND) != 1) continue;
        vn_set_acceleration(world, saucer, vn_times(vn_direction(vn_random(world, 0, 360)), 30));
    }
}

// The pulse quickens as the rocks run out.
static void beat(vn_world *world, float left) {
    Game *game = vn_state(world, Game);
    if (--game->beat_in > 0) return;
    game->beat_in = vn_ticks(world, 0.28f + 0.7f * left);
    game->high_beat = !game->high_beat;
    vn_cue(world, game->high_beat ? "high-beat" : "low-beat", (vn_vec3){0, 0, PLANE});
}

void apply_rules(vn_world *world) {
    Game *game = vn_state(world, Game);
    steer_saucers(world);
    if (game->over) return;
    collect_bounties(world);
    replace_ships(world);
    float left = rubble_left(world);
    if (left > 0) {
        send_saucers(world);
        beat(world, left);
    } else if (game->level_in == 0) {
        game->level++;
        game->level_in = 5 * SECOND / 2;
        vn_cue(world, "level", (vn_vec3){0, 0, PLANE});
    } else if (--game->level_in == 0) {
        launch_rocks(world);
        // A ship at speed may be heading straight for a new rock.
        for (int i = 0; i < player_count(game); i++) {
            vn_entity ship = game->pilots[i].ship;
            if (vn_invulnerable(world, ship) < SECOND) vn_set_invulnerable(world, ship, SECOND);
        }
    }
}
