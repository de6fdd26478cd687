// The bot tries a dozen ways to fly, and takes the one that ends up safest and nearest to loot.
#include "swarm.h"

enum { WAYS = 12, WATCHED = 48 };

typedef struct {
    vn_vec3 offset, velocity;
    float reach, harm;
} Threat;

static int watch(const vn_world *world, vn_vec3 here, vn_filter filter, float harm, Threat *out) {
    vn_entity near[WATCHED];
    int count = vn_within(world, here, 20, &filter, near, WATCHED);
    if (count > WATCHED) count = WATCHED;
    for (int i = 0; i < count; i++) {
        out[i] = (Threat){vn_minus(vn_position(world, near[i]), here), vn_velocity(world, near[i]),
                          vn_radius(world, near[i]), harm};
    }
    return count;
}

// By how closely each threat would pass, once the ship has had a moment to get going.
static float danger(const Threat *threats, int count, vn_vec3 velocity) {
    float sum = 0;
    for (const Threat *threat = threats; threat < threats + count; threat++) {
        vn_vec3 drift = vn_minus(threat->velocity, velocity);
        vn_vec3 soon = vn_plus(threat->offset, vn_times(drift, 0.08f));
        float gap = vn_clamp(vn_closest_approach(soon, drift, 0.22f) - threat->reach, 0.5f, 100);
        sum += threat->harm / (gap * gap);
    }
    return sum;
}

static vn_entity nearest(const vn_world *world, vn_vec3 here, const vn_type *type) {
    return vn_nearest(world, here, 0, &(vn_filter){.query.with = {type}});
}

void bot(const vn_world *world, vn_input *input) {
    const Game *game = vn_state(world, Game);
    vn_entity hero = vn_find(world, "hero");
    if (game->over) return;
    vn_vec3 here = vn_position(world, hero);
    Threat threats[2 * WATCHED] = {0};
    int bodies = watch(world, here, (vn_filter){.enemy_of = hero}, 1, threats);
    int count =
        bodies + watch(world, here, (vn_filter){.query.with = {VN_TYPE(Orb)}}, 4, threats + bodies);

    vn_entity loot = vn_nearest(world, here, 0, &(vn_filter){.query.prefab = "repair"});
    if (!loot) loot = nearest(world, here, VN_TYPE(Loot));
    vn_vec3 lure = vn_unit(vn_minus(vn_position(world, loot), here));
    vn_vec3 best = {0};
    float least = INFINITY;
    for (int i = 0; i < WAYS; i++) {
        vn_vec3 way = vn_direction(360.0f * (float)i / WAYS);
        float out = vn_length(vn_plus(here, vn_times(way, 12))) / game->arena;
        float cost = danger(threats, count, vn_times(way, 30)) + 12 * vn_clamp(out - 0.6f, 0, 1) -
                     0.5f * vn_dot(way, lure) - 0.015f * vn_dot(way, vn_velocity(world, hero));
        if (cost >= least) continue;
        best = way;
        least = cost;
    }
    vn_hold_axis(world, input, 1, "left", "right", best.x);
    vn_hold_axis(world, input, 1, "down", "up", best.y);

    float room = bodies ? vn_length(threats[0].offset) : INFINITY;
    vn_entity prize = nearest(world, here, VN_TYPE(Turret));
    if (!prize) prize = THE(world, Boss);
    if (prize && room > 9) {
        vn_vec3 aim = vn_unit(vn_minus(vn_position(world, prize), here));
        vn_hold_axis(world, input, 1, "aim-left", "aim-right", aim.x);
        vn_hold_axis(world, input, 1, "aim-down", "aim-up", aim.y);
    }
    vn_hold(world, input, 1, "fire", 1);
    bool cornered = least > (game->novas == MOST_NOVAS ? 6 : 12) && room < 4;
    vn_hold(world, input, 1, "nova", cornered && !vn_count(world, &(vn_query){.prefab = "spark"}));
}
