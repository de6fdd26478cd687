// A pilot that leads its targets, flies out of trouble, fetches pods, and jumps as a last resort.
#include "asteroids.h"

enum { BULLET_SPEED = 150, RANGE = 100, CRUISE = 38 };

// From a ship to where its bullet would meet a target.
static vn_vec3 lead(const vn_world *world, vn_entity ship, vn_entity target) {
    vn_vec3 apart = vn_offset(world, vn_position(world, ship), vn_position(world, target));
    vn_vec3 drift = vn_minus(vn_velocity(world, target), vn_velocity(world, ship));
    return vn_intercept(apart, drift, BULLET_SPEED);
}

static float turn_to(const vn_world *world, vn_entity ship, vn_vec3 way) {
    return vn_turn(vn_rotation(world, ship).z, vn_heading_of(way));
}

static void fly(const vn_world *world, vn_input *input, int player, vn_entity ship) {
    vn_vec3 here = vn_position(world, ship), velocity = vn_velocity(world, ship);
    vn_vec3 ahead = vn_direction(vn_rotation(world, ship).z), goal = ahead;
    float cheapest = INFINITY;
    bool lined_up = false;
    VN_EACH(world, target, .with = {VN_TYPE(Bounty)}) {
        vn_vec3 way = lead(world, ship, target);
        float turn = fabsf(turn_to(world, ship, way)), distance = vn_length(way);
        // Saucers first, and large rocks before small: a busy field is more fun to watch.
        float cost = distance + 0.2f * turn - 3 * vn_radius(world, target);
        if (vn_get(world, target, vn_weapon)) cost -= 15;
        lined_up |= distance < RANGE && turn < vn_atan2(vn_radius(world, target) + 2, distance);
        if (cost < cheapest) goal = way;
        cheapest = fminf(cheapest, cost);
    }
    bool travels = vn_length(goal) > 55;
    vn_entity pod = vn_first(world, &(vn_query){.prefab = "pod"});
    if (pod && vn_length(goal) > 30) {
        vn_vec3 way = vn_offset(world, here, vn_position(world, pod));
        goal = vn_minus(vn_times(vn_unit(way), CRUISE + 15), velocity);
        travels = true;
    }

    float turn = turn_to(world, ship, goal);
    float coasting = clearance(world, here, velocity, 0.8f);
    float burning = clearance(world, here, vn_plus(velocity, vn_times(ahead, 25)), 0.8f);
    bool dodges = coasting < 6 && burning > coasting + 1;
    travels &= fabsf(turn) < 25 && burning > 12 && vn_dot(velocity, ahead) < CRUISE;
    float steer = turn - 0.06f * vn_spin(world, ship).z;
    vn_hold_axis(world, input, player, "right", "left", truncf(steer));
    vn_hold(world, input, player, "thrust", dodges || travels);
    vn_hold(world, input, player, "fire", lined_up);
    vn_hold(world, input, player, "jump",
            !vn_invulnerable(world, ship) &&
                clearance(world, here, velocity, 0.05f) < vn_radius(world, ship));
}

void bot(const vn_world *world, vn_input *input) {
    const Game *game = vn_state(world, Game);
    for (int player = 1; player <= player_count(game); player++) {
        vn_entity ship = game->pilots[player - 1].ship;
        if (ship) fly(world, input, player, ship);
    }
}
