// The invaders: how they arrive, march and attack.
#include "invaders.h"

enum { COLUMNS = 10, ROWS = 5, SHIELDS = 4 };
#define SPACING 4.0f
#define TOP_ROW 15.0f
#define GROUND (-18.0f)

void send_wave(vn_world *world) {
    static const char *const kinds[ROWS] = {"squid", "crab", "crab", "octopus", "octopus"};
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            vn_vec3 place = vn_xy(SPACING * ((float)column - (COLUMNS - 1) / 2.0f),
                                  TOP_ROW - SPACING * (float)row);
            vn_entity invader = vn_spawn(world, kinds[row], &(vn_spawn_desc){.position = place});
            // The spin ripples through the ranks, and every face starts towards the player.
            float turn = 20 * (float)(column + row);
            vn_set_rotation(world, invader, vn_xy(0, turn));
            vn_attach(world, vn_part(world, invader, "face"), invader, "face",
                      &(vn_mount){.rotation.y = -turn});
        }
    }
    VN_EACH(world, shield, .prefab = "shield") vn_destroy(world, shield);
    for (int i = 0; i < SHIELDS; i++)
        vn_spawn(world, "shield", &(vn_spawn_desc){.position = vn_xy(11 * (float)i - 16.5f, 0)});

    Game *game = vn_state(world, Game);
    game->march = 2 + 0.5f * (float)game->wave++;
    game->descent = 0;
    game->wave_at = vn_tick_count(world);
    game->bomb_at = after(world, 1.5f);
    game->dive_at = after(world, 4);
    game->saucer_at = after(world, vn_random(world, 6, 10));
    vn_cue(world, "arrival", vn_xy(0, 0));
}

// Four falling notes, ever faster as the invaders grow few.
static void beat_drum(vn_world *world, int invaders) {
    static const char *const notes[] = {"beat1", "beat2", "beat3", "beat4"};
    Game *game = vn_state(world, Game);
    if (invaders == 0 || game->over || vn_tick_count(world) < game->beat_at) return;
    vn_cue(world, notes[game->beats++ % 4], vn_xy(0, 0));
    game->beat_at = after(world, 0.16f + 0.01f * (float)invaders);
}

// A diver swerves towards the ship until it is too near for the player to answer.
static void swoop(vn_world *world, vn_entity diver) {
    vn_vec3 way = vn_minus(vn_position(world, vn_find(world, "hero")), vn_position(world, diver));
    float drift = vn_velocity(world, diver).x;
    float swerve = way.y < -10 ? vn_clamp(3 * way.x - 2 * drift, -16, 16) : 0;
    vn_set_acceleration(world, diver, vn_xy(swerve, -10));
}

void march(vn_world *world) {
    Game *game = vn_state(world, Game);
    float half_step = fabsf(game->march) * vn_dt(world) / 2;
    int invaders = 0;
    bool at_edge = false;
    VN_EACH(world, invader, .with = {VN_TYPE(Invader)}) {
        if (vn_get(world, invader, Invader)->diving) continue;
        vn_vec3 place = vn_position(world, invader);
        at_edge |= (game->march > 0 ? place.x : -place.x) + half_step > EDGE;
        game->landed |= place.y < GROUND && !game->over;
        invaders++;
    }
    if (at_edge) {
        game->march = -game->march;
        game->descent = game->over ? 0 : vn_ticks(world, 0.2f);
    }
    vn_vec3 velocity = vn_xy(game->march, game->descent > 0 ? -4 : 0);
    game->descent -= game->descent > 0;
    VN_EACH(world, invader, .with = {VN_TYPE(Invader)}) {
        if (vn_get(world, invader, Invader)->diving)
            swoop(world, invader);
        else
            vn_set_velocity(world, invader, velocity);
    }
    beat_drum(world, invaders);
}

// Once `*due` has come: one of the formation at random, and the next time, about `seconds` later.
static vn_entity volunteer(vn_world *world, uint32_t *due, float seconds) {
    if (vn_tick_count(world) < *due) return VN_NONE;
    *due = after(world, seconds * vn_random(world, 0.5f, 1.5f));
    int32_t skip =
        vn_random_int(world, 1, vn_count(world, &(vn_query){.with = {VN_TYPE(Invader)}}));
    VN_EACH(world, invader, .with = {VN_TYPE(Invader)}) {
        if (--skip == 0 && !vn_get(world, invader, Invader)->diving) return invader;
    }
    return VN_NONE;
}

static void dive(vn_world *world, vn_entity invader) {
    vn_vec3 place = vn_position(world, invader);
    Bounty *bounty = vn_get(world, invader, Bounty);
    *bounty = (Bounty){.points = 3 * bounty->points, .shown = true};
    vn_get(world, invader, Invader)->diving = true;
    vn_set_velocity(world, invader, vn_xy(place.x < 0 ? -7 : 7, 6));
    vn_set_spin(world, invader, vn_xy(0, 540));
    vn_set_spin(world, vn_part(world, invader, "face"), vn_xy(0, -540));
    vn_attach(world, vn_spawn(world, "wake", NULL), invader, "wake", &(vn_mount){0});
}

void attack(vn_world *world) {
    Game *game = vn_state(world, Game);
    vn_entity hero = vn_find(world, "hero");
    bool truce = game->over || vn_tick_count(world) < game->return_at;
    float calm = 1 / (float)(2 + game->wave);

    vn_entity bomber = truce ? VN_NONE : volunteer(world, &game->bomb_at, 2.1f * calm);
    VN_EACH(world, invader, .with = {VN_TYPE(Invader), VN_TYPE(vn_weapon)}) {
        vn_weapon *weapon = vn_get(world, invader, vn_weapon);
        weapon->trigger = invader == bomber;
        if (weapon->trigger && game->wave > 1 && vn_get(world, invader, Invader)->aims)
            weapon->angle =
                vn_heading_of(vn_minus(vn_position(world, hero), vn_position(world, invader)));
    }
    if (truce) return;

    vn_entity diver = game->wave > 1 ? volunteer(world, &game->dive_at, 16 * calm) : VN_NONE;
    if (diver) dive(world, diver);

    if (vn_tick_count(world) >= game->saucer_at) {
        float side = vn_random_int(world, 0, 1) ? 1 : -1;
        vn_spawn(
            world, "saucer",
            &(vn_spawn_desc){.position = vn_xy(48 * side, 0), .velocity = vn_xy(-10 * side, 0)});
        game->saucer_at = after(world, vn_random(world, 16, 24));
    }
}
