// The bot weighs each place on its line: what could it hit from there, and what would hit it?
#include "invaders.h"

#include <stdlib.h>

#define BULLET_SPEED 20.0f
#define MUZZLE 3.5f

static bool under_shield(const vn_world *world, vn_vec3 place) {
    vn_ray up = {.from = place, .along = vn_xy(0, 10), .radius = 0.3f};
    return vn_cast(world, up, &(vn_filter){.query.team = "shields"}, NULL);
}

// From where on the ship's line a bullet would meet a target, which may turn on the way.
static vn_vec3 firing_place(const vn_world *world, vn_vec3 ship, vn_entity target) {
    vn_vec3 place = vn_position(world, target), velocity = vn_velocity(world, target);
    float seconds = (place.y - ship.y - MUZZLE) / (BULLET_SPEED - fminf(velocity.y, 0));
    return vn_xy(place.x + velocity.x * seconds, ship.y);
}

// Prizes come first, then the saucer, then invaders that are near, low, hurt or on a flank.
static float choose_goal(const vn_world *world, vn_vec3 ship) {
    vn_entity prize = vn_first(world, &(vn_query){.with = {VN_TYPE(Prize)}});
    if (prize && vn_position(world, prize).y < -6) return vn_position(world, prize).x;
    float goal = 0, least = INFINITY;
    VN_EACH(world, target, .with = {VN_TYPE(Bounty)}, .team = "invaders") {
        vn_vec3 place = firing_place(world, ship, target);
        float height = vn_get(world, target, Invader) ? vn_position(world, target).y : -20;
        float cost = fabsf(place.x - ship.x) + 0.8f * height + 2 * vn_defense(world, target) -
                     0.4f * fabsf(place.x);
        if (fabsf(place.x) > EDGE || under_shield(world, place)) cost += 40;
        if (cost >= least) continue;
        least = cost;
        goal = place.x;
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
    vn_hold(world, input, 1, best < ship.x ? "left" : "right",
            fminf(fabsf(best - ship.x) / 1.5f, 1));
    vn_hold(world, input, 1, "fire", !under_shield(world, ship));
}
