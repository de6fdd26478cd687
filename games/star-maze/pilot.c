// Flying by parts. Enemies and the bot steer alike, and only by holding actions.
#include "game.h"

// About that of the hero's shots. Enemies have slower ones, so they aim behind a ship that moves.
static const float shot_speed = 800;

static bool is_clear(const vn_world *world, vn_vec3 from, vn_vec3 along, float radius) {
    return !vn_cast(world, (vn_ray){from, along, radius, VN_SEES_WALLS}, NULL, NULL);
}

static vn_vec3 way_to(const vn_world *world, vn_entity from, vn_entity to) {
    return vn_minus(vn_position(world, to), vn_position(world, from));
}

static bool can_see(const vn_world *world, vn_entity viewer, vn_entity target, float range) {
    vn_vec3 way = way_to(world, viewer, target);
    return vn_alive(world, target) && vn_length(way) < range &&
           is_clear(world, vn_position(world, viewer), way, 6);
}

vn_entity enemy_in_sight(const vn_world *world, vn_entity viewer, float range) {
    vn_entity near[8];
    vn_filter enemies = {.query.team = "enemy", .enemy_of = viewer};
    int count = vn_within(world, vn_position(world, viewer), range, &enemies, near, 8);
    for (int i = 0; i < count && i < 8; i++) {
        if (can_see(world, viewer, near[i], range)) return near[i];
    }
    return VN_NONE;
}

// The velocity for the farthest point of the path that it can fly straight to, away from walls.
vn_vec3 course(const vn_world *world, vn_entity ship, vn_vec3 goal, float cruise) {
    int32_t steps[MAX_CELLS];
    if (vn_path_field(world, vn_cell_at(world, goal), steps, MAX_CELLS)) return vn_xy(0, 0);
    vn_vec3 here = vn_position(world, ship), way = vn_minus(goal, here);
    float girth = vn_radius(world, ship) + 6;
    bool direct = is_clear(world, here, way, girth);
    vn_cell cell = vn_cell_at(world, here);
    for (int i = 0; i < 12 && !direct; i++) {
        cell = vn_path_next(world, steps, cell);
        vn_vec3 farther = vn_minus(vn_cell_position(world, cell), here);
        if (i == 0 || is_clear(world, here, farther, girth)) way = farther;
    }
    vn_vec3 velocity = vn_times(vn_unit(way), vn_clamp(120 + 0.6f * vn_length(way), 0, cruise));
    for (int side = 0; side < 8; side++) {
        vn_vec3 out = vn_direction(45 * (float)side);
        if (!is_clear(world, here, vn_times(out, girth + 22), 0))
            velocity = vn_minus(velocity, vn_times(out, 18));
    }
    return velocity;
}

// Points at the target while it can spare the time, and else at the velocity that it lacks.
Helm fly(const vn_world *world, vn_entity ship, vn_vec3 velocity, vn_entity target) {
    vn_vec3 moving = vn_velocity(world, ship), lack = vn_minus(velocity, moving);
    vn_vec3 aim = vn_intercept(way_to(world, ship, target), vn_velocity(world, target), shot_speed);
    bool crashing = vn_length(moving) > 130 &&
                    !is_clear(world, vn_position(world, ship), vn_times(moving, 0.6f), 20);
    vn_vec3 facing = target && !crashing ? aim : vn_plus(lack, vn_times(velocity, 0.2f));

    float heading = vn_rotation(world, ship).z;
    float turn = (vn_turn(heading, vn_heading_of(facing)) - 0.08f * vn_spin(world, ship).z) / 16;
    float ahead = vn_dot(lack, vn_direction(heading));
    float push = fabsf(ahead) > 0.6f * vn_length(lack) ? ahead / 50 : 0;
    bool fire = target && fabsf(vn_turn(heading, vn_heading_of(aim))) < 14;
    return (Helm){{vn_clamp(push, 0, 1), vn_clamp(-push, 0, 1), vn_clamp(turn, 0, 1),
                   vn_clamp(-turn, 0, 1), fire}};
}

static void run_pilot(vn_world *world, vn_entity enemy, Pilot *pilot, vn_entity hero) {
    bool sees = can_see(world, enemy, hero, pilot->sight);
    float distance = vn_length(way_to(world, enemy, hero));
    pilot->awake = sees || (pilot->awake && hero && distance < 1.5f * pilot->sight);
    Helm helm = {0};
    if (pilot->awake && pilot->cruise > 0) {
        vn_vec3 velocity = sees && distance < 260
                               ? vn_times(way_to(world, hero, enemy), 0.2f)
                               : course(world, enemy, vn_position(world, hero), pilot->cruise);
        helm = fly(world, enemy, velocity, sees ? hero : VN_NONE);
    } else if (sees) { // it holds all it has: a turret's guns, or the bowling ball's thruster
        helm = fly(world, enemy, vn_xy(0, 0), hero);
        helm.held[THRUST] = 1;
    }
    for (int i = 0; i < ACTIONS; i++) vn_drive(world, enemy, actions[i], helm.held[i]);
    // A turret's head is a part with a spin of its own.
    if (vn_parent(world, enemy))
        vn_set_spin(world, enemy, (vn_vec3){.z = 110 * (helm.held[LEFT] - helm.held[RIGHT])});
}

void run_pilots(vn_world *world) {
    vn_entity hero = vn_find(world, "hero");
    VN_EACH(world, enemy, .with = {VN_TYPE(Pilot)}) {
        run_pilot(world, enemy, vn_get(world, enemy, Pilot), hero);
    }
    // A missile flies straight until it sees an enemy, or it would dive for those behind walls.
    VN_EACH(world, missile, .with = {VN_TYPE(vn_homing)}, .team = "player") {
        vn_homing *homing = vn_get(world, missile, vn_homing);
        homing->target = enemy_in_sight(world, missile, homing->range);
        homing->delay = homing->target ? 0 : INT32_MAX;
    }
    VN_EACH(world, ship, .with = {VN_TYPE(Gyro)}) {
        float drag = vn_get(world, ship, Gyro)->drag;
        vn_set_spin_acceleration(world, ship, vn_times(vn_spin(world, ship), -drag));
    }
}
