// Plays behind the title screen and under --autoplay. It tries 17 moves, and takes the safest.
#include "perihelion.h"

enum { MOST_THREATS = 40, SPEED = 36 };

static float fear_of(float gap) { return gap > 3 ? 0 : (3 - gap) * (3 - gap); }

static float danger(const vn_world *world, vn_vec3 here, vn_vec3 velocity, const vn_entity *threats,
                    int count) {
    float sum = 0;
    for (int i = 0; i < count; i++) {
        vn_vec3 offset = vn_minus(vn_position(world, threats[i]), here);
        vn_vec3 closing = vn_minus(vn_velocity(world, threats[i]), velocity);
        float radius = vn_clamp(vn_radius(world, threats[i]), 0, 9);
        sum += fear_of(2 * (vn_closest_approach(offset, closing, 0.25f) - radius));
    }
    vn_vec3 soon = vn_plus(here, vn_times(velocity, 0.08f));
    VN_EACH(world, entity, .team = "foes", .with = {VN_TYPE(vn_beam)}) {
        const vn_beam *beam = vn_get(world, entity, vn_beam);
        if (beam->state != VN_BEAM_WARNING && beam->state != VN_BEAM_BURNING) continue;
        vn_vec3 along = beam->trail ? vn_times(vn_velocity(world, entity), -0.5f)
                                    : vn_times(vn_direction(beam->heading), beam->length);
        float gap = vn_closest_approach(vn_minus(vn_position(world, entity), soon), along, 1);
        sum += 2 * fear_of(gap - beam->width / 2);
    }
    return sum;
}

static void pilot(const vn_world *world, vn_input *input, vn_entity ship) {
    int player = vn_player(world, ship);
    vn_vec3 here = vn_position(world, ship), best = {0};
    vn_entity threats[MOST_THREATS];
    const vn_filter harmful = {{.team = "foes", .with = {vn_builtin("attack")}}};
    int count = vn_within(world, here, 18, &harmful, threats, MOST_THREATS);
    vn_entity prey = vn_nearest(world, vn_xy(here.x, 20), 0, &(vn_filter){.enemy_of = ship});
    float seat = 9 * (float)player - 4.5f * (float)(vn_player_count(world) + 1);
    vn_vec3 post = vn_xy(vn_clamp(vn_position(world, prey).x + seat, -22, 22), -31);
    float least = 1e9f, risk = 0;
    for (int i = 0; i <= 16; i++) {
        vn_vec3 way = vn_times(vn_direction(45 * (float)i), i == 0 ? 0 : i <= 8 ? 0.35f : 1);
        vn_vec3 soon = vn_plus(here, vn_times(way, 3));
        float fear = danger(world, here, vn_times(way, SPEED), threats,
                            count < MOST_THREATS ? count : MOST_THREATS);
        float cost = fear + 0.08f * vn_length(vn_minus(post, soon)) + fear_of(29 - fabsf(soon.x)) +
                     fear_of(soon.y + 43);
        if (cost < least) least = cost, risk = fear, best = way;
    }
    bool focused = vn_length(best) < 0.5f && count > 0;
    best = vn_times(best, focused ? 2.5f : 1);
    vn_hold_axis(world, input, player, "left", "right", best.x);
    vn_hold_axis(world, input, player, "down", "up", best.y);
    vn_hold(world, input, player, "focus", focused);
    vn_hold(world, input, player, "bomb", risk > 9 && vn_invulnerable(world, ship) == 0);
}

void bot(const vn_world *world, vn_input *input) {
    static const char *const shopping[] = {"Guns",    "Fan",    "Back",    "Wings",
                                           "Seekers", "Back",   "Engines", "Ion drive",
                                           "Back",    "Shield", "Done",    "Launch"};
    uint32_t age = (uint32_t)vn_age(world, vn_find(world, "stage"));
    EACH_SHIP(world, ship) {
        pilot(world, input, ship);
        vn_choose(world, input, vn_player(world, ship), "Give up");
        if (age % 30 == 0 && age >= 90 && age / 30 - 3 < sizeof shopping / sizeof *shopping)
            vn_choose(world, input, vn_player(world, ship), shopping[age / 30 - 3]);
    }
}
