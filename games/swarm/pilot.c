// The hero: one stick flies it, and the other, or the mouse, aims.
#include "swarm.h"

static void fly(vn_world *world, const Game *game, vn_entity hero) {
    vn_vec3 way = vn_xy(vn_axis(world, 1, "left", "right"), vn_axis(world, 1, "down", "up"));
    if (vn_length(way) > 1) way = vn_unit(way);
    // The view widens with the arena, so the ship must gain speed to feel the same.
    vn_vec3 wanted = vn_times(way, 20 + game->arena / 7);
    vn_set_acceleration(world, hero, vn_times(vn_minus(wanted, vn_velocity(world, hero)), 11));
    vn_drive(world, hero, "burn", vn_length(way));

    vn_vec3 here = vn_position(world, hero);
    float fence = game->arena - 3;
    if (vn_length(here) > fence) vn_set_position(world, hero, vn_times(vn_unit(here), fence));
}

// The view follows the ship, so a held button moves the pointer through the world while that
// flies. Only then does a pointer at rest show that the player has let go of the mouse.
static bool is_travelling(const vn_world *world, const Game *game, vn_entity hero) {
    return vn_length(vn_velocity(world, hero)) > 1 &&
           vn_length(vn_position(world, hero)) < game->arena - 4;
}

// With neither stick nor mouse, `fire` picks the nearest enemy.
static void shoot(vn_world *world, Game *game, vn_entity hero) {
    vn_vec3 here = vn_position(world, hero);
    vn_vec3 way =
        vn_xy(vn_axis(world, 1, "aim-left", "aim-right"), vn_axis(world, 1, "aim-down", "aim-up"));
    bool firing = vn_action(world, 1, "fire") > 0;
    if (game->mousing > 0 && (has_first_rules(world) || is_travelling(world, game, hero)))
        game->mousing--;
    if (vn_length(way) > 0) {
        firing = true;
        game->mousing = 0;
    } else if (vn_pointer_moved(world, 1)) {
        way = vn_minus(vn_pointer(world, 1), here);
        game->mousing = vn_ticks(world, 3);
        Crosshair *crosshair = vn_get(world, hero, Crosshair);
        if (crosshair) crosshair->reach = vn_length(way);
    } else if (firing && !game->mousing) {
        vn_entity prey = vn_nearest(world, here, 0, &(vn_filter){.enemy_of = hero});
        if (prey) way = vn_minus(vn_position(world, prey), here);
    }
    if (vn_length(way) > 0) game->aim = vn_heading_of(way);
    vn_set_spin(world, hero, (vn_vec3){.z = 20 * vn_turn(vn_rotation(world, hero).z, game->aim)});
    vn_drive(world, hero, "fire", firing);
    if (firing) end_calm(world);
}

// Sets off a ring of fire at the hero, and wipes out every enemy shot.
void burst(vn_world *world, const char *prefab) {
    vn_entity hero = vn_find(world, "hero");
    vn_spawn(world, prefab, &(vn_spawn_desc){.position = vn_position(world, hero), .source = hero});
    VN_EACH(world, orb, .with = {VN_TYPE(Orb)}) vn_destroy(world, orb);
}

void pilot(vn_world *world) {
    Game *game = vn_state(world, Game);
    vn_entity hero = vn_find(world, "hero");
    if (!hero) return;
    fly(world, game, hero);
    shoot(world, game, hero);
    if (!vn_pressed(world, 1, "nova") || game->novas == 0) return;
    game->novas--;
    end_calm(world);
    burst(world, "nova");
}
