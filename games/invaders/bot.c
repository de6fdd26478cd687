// The bot weighs each place on its line: what could it hit from there, and what would hit it?
#include "invaders.h"

#include <stdlib.h>

#define BULLET_SPEED 20.0f
#define MUZZLE 3.5f

static bool under_shield(const vn_world *world, vn_vec3 place) {
    vn_ray up = {.from = place, .along = vn_xy(0, 10), .radius = 0.3f};
    return vn_cast(world, up, &(vn_filter){.query.team = "shields"}, NULL);
}

// How far the formation still goes before it turns.
static float room_to_march(const vn_world *world) {
    float side = vn_state(world, Game)->march > 0 ? 1 : -1, room = 2 * EDGE;
    VN_EACH(world, invader, .with = {VN_TYPE(Invader)}) {
        if (!vn_get(world, invader, Invader)->diving)
            room = fminf(room, EDGE - side * vn_position(world, invader).x);
    }
    return room;
}

// The x from which a bullet would meet a target that turns back after `room`.
static float lead(const vn_world *world, vn_vec3 ship, vn_entity target, float room) {
    vn_vec3 place = vn_position(world, target);
    float speed = vn_velocity(world, target).x;
    float travel = fabsf(speed) * (place.y - ship.y - MUZZLE) / BULLET_SPEED;
    return place.x + copysignf(1, speed) * fminf(travel, 2 * room - travel);
}

// Prizes come first, then the saucer, then invaders that are near, low or on a flank.
static float choose_goal(const vn_world *world, vn_vec3 ship) {
    vn_entity prize = vn_first(world, &(vn_query){.with = {VN_TYPE(Prize)}});
    if (prize && vn_position(world, prize).y < -6) return vn_position(world, prize).x;
    float room = room_to_march(world), goal = 0, least = INFINITY;
    VN_EACH(world, target, .with = {VN_TYPE(Bounty)}, .team = "invaders") {
        const Invader *invader = vn_get(world, target, Invader);
        if (invader && invader->diving) continue;
        float x = lead(world, ship, target, invader ? room : INFINITY);
        float height = invader ? vn_position(world, target).y : -10;
        float cost = fabsf(x - ship.x) + 0.6f * height - 0.3f * fabsf(x);
        if (cost >= least || fabsf(x) > EDGE) continue;
        if (under_shield(world, vn_xy(x, ship.y))) cost += 15;
        if (cost >= least) continue;
        least = cost;
        goal = x;
    }
    return goal;
}

// How close the bombs and divers come, if the ship flies to x and stays there.
static float danger(const vn_world *world, vn_vec3 ship, float x) {
    float sum = 0;
    VN_EACH(world, threat, .team = "invaders", .with = {vn_builtin("attack")}) {
        vn_vec3 place = vn_position(world, threat), velocity = vn_velocity(world, threat);
        if (velocity.y > -5 || place.y > ship.y + 14) continue;
        for (int step = -1; step <= 1; step++) {
            float seconds = (ship.y + 1.5f * (float)step - place.y) / velocity.y;
            if (seconds < 0) continue;
            float reach = SHIP_SPEED * fmaxf(seconds - 0.05f, 0);
            float gap =
                ship.x + vn_clamp(x - ship.x, -reach, reach) - place.x - velocity.x * seconds;
            sum += fmaxf(vn_radius(world, threat) + 1.9f - fabsf(gap), 0) / (0.2f + seconds);
        }
    }
    return sum;
}

void play_by_itself(const vn_world *world, vn_input *input) {
    vn_entity hero = vn_find(world, "hero");
    if (!hero) return;
    vn_vec3 ship = vn_position(world, hero);
    float goal = choose_goal(world, ship), best = goal, least = INFINITY;
    for (int step = -10; step <= 10; step++) {
        float x = vn_clamp(goal + (float)(step * abs(step)) / 3, -EDGE, EDGE);
        float cost = fabsf(x - goal) + 20 * danger(world, ship, x);
        if (cost >= least) continue;
        least = cost;
        best = x;
    }
    vn_hold_axis(world, input, 1, "left", "right", vn_clamp((best - ship.x) / 1.5f, -1, 1));
    vn_hold(world, input, 1, "fire", fabsf(goal - ship.x) < 1 || !under_shield(world, ship));
}
