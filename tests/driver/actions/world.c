// What belongs to the world as a whole.
#include "base/hash.h"
#include "driver/action.h"

ACTION(read_world, 2, READS) {
    NOTE(vn_tick_count(world));
    NOTE(vn_dt(world));
    NOTE(vn_ticks(world, a->amount));
    NOTE(vn_seed(world));
    NOTE(vn_player_count(world));
    NOTE(vn_rules(world));
    NOTE(vn_world_bounds(world));
    NOTE(vn_offset(world, a->point, a->vector));
    NOTE(vn_name_of(vn_name_text(world, vn_prefab(world, a->entity))));
}

ACTION(hash, 2, READS) { NOTE(vn_hash(world)); }

// Equal worlds give equal bytes. It packs the tables, so it has no place in a batch loop.
ACTION(save, 2, CHANGES) {
    vn_bytes bytes = {0};
    TRY(vn_save(world, &bytes));
    NOTE(vni_hash_bytes(0, bytes.data, bytes.size));
    vn_bytes_free(&bytes);
}

ACTION(set_world_bounds, 2, CHANGES) {
    if (is_crowded(world)) return;
    vn_box usual = {{-40, -40, 0}, {40, 40, 0}, a->flag ? VN_BOUNDS_WRAP : a->box.mode};
    TRY(vn_set_world_bounds(world, draw(world, 4) ? usual : a->box));
}

ACTION(read_input, 2, READS) {
    NOTE(vn_action(world, a->player, a->control));
    NOTE(vn_axis(world, a->player, "left", a->control));
    NOTE(vn_pressed(world, a->player, a->control));
    NOTE(vn_pointer(world, a->player));
    NOTE(vn_pointer_moved(world, a->player));
}

ACTION(draw_random_numbers, 2, CHANGES) {
    NOTE(vn_random(world, a->number, a->amount));
    NOTE(vn_random_int(world, a->player, a->ticks));
}

ACTION(do_maths, 2, READS) {
    vn_vec3 offset = vn_offset(world, a->point, vn_position(world, a->entity));
    vn_vec3 velocity = vn_velocity(world, a->entity);
    NOTE(vn_sin(a->number));
    NOTE(vn_cos(a->number));
    NOTE(vn_atan2(velocity.y, velocity.x));
    NOTE(vn_direction(a->number));
    NOTE(vn_turn(vn_heading_of(velocity), a->number));
    NOTE(vn_intercept(offset, velocity, a->amount));
    NOTE(vn_closest_approach(offset, velocity, a->amount));
}

ACTION(switch_a_system, 2, CHANGES) { TRY(vn_enable_system(world, "switched", a->flag)); }

static void do_nothing(vn_world *world) { (void)world; }

// No save holds the list of systems, so this one is gone again before the action ends.
ACTION(add_and_remove_a_system, 2, CHANGES) {
    TRY(vn_add_system(world, &(vn_system){"passing", do_nothing, .order = a->player - 2}));
    NOTE(vn_enable_system(world, "passing", a->flag));
    NOTE(vn_remove_system(world, "passing"));
}
