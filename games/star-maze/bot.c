// Flies to the exit by way of the prizes that are near, and shoots what it sees.
#include "game.h"

static int32_t steps_to(const vn_world *world, const int32_t *steps, vn_entity thing) {
    vn_grid grid = vn_wall_grid(world);
    vn_cell cell = vn_cell_at(world, vn_position(world, thing));
    bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < grid.columns && cell.y < grid.rows;
    return inside ? steps[cell.y * grid.columns + cell.x] : -1;
}

static vn_entity choose_goal(const vn_world *world, vn_entity hero) {
    vn_entity goal = vn_first(world, &(vn_query){.prefab = "exit"});
    int32_t steps[MAX_CELLS], least = INT32_MAX;
    vn_cell here = vn_cell_at(world, vn_position(world, hero));
    if (vn_state(world, Game)->par == 0 || vn_path_field(world, here, steps, MAX_CELLS))
        return goal;
    VN_EACH(world, pickup, .with = {VN_TYPE(Prize)}) {
        const Prize *prize = vn_get(world, pickup, Prize);
        bool needed = prize->parts[0] || (prize->repair > 0 && vn_defense(world, hero) < 70);
        int32_t distance = steps_to(world, steps, pickup);
        if (distance < 0 || distance > (needed ? 12 : 4) || distance >= least) continue;
        least = distance;
        goal = pickup;
    }
    return goal;
}

void bot(const vn_world *world, vn_input *input) {
    vn_entity hero = vn_find(world, "hero");
    if (hero == VN_NONE) return;
    float nerve = 260 + (float)(vn_seed(world) * 37 % 60);
    // It breaks off a fight that has come to a standstill.
    bool stalled = vn_length(vn_velocity(world, hero)) < 60 && vn_tick_count(world) % 360 > 300;
    vn_entity target = stalled ? VN_NONE : enemy_in_sight(world, hero, 420);
    vn_vec3 goal = vn_position(world, choose_goal(world, hero));
    Helm helm = fly(world, hero, course(world, hero, goal, target ? 110 : nerve), target);

    vn_ray_hit ahead;
    vn_ray nose = {vn_position(world, hero),
                   vn_times(vn_direction(vn_rotation(world, hero).z), 500)};
    if (vn_cast(world, nose, &(vn_filter){.enemy_of = hero}, &ahead) && ahead.entity)
        helm.held[FIRE] = 1;
    for (int i = 0; i < ACTIONS; i++) vn_hold(world, input, 1, actions[i], helm.held[i]);
}
