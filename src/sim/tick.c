// One tick, in the order of docs/rules.md.
#include "sim/entity/death.h"
#include "sim/modules.h"
#include "sim/phases.h"
#include "sim/world.h"

void vni_clock_out(vn_world *world, const char *name) {
    if (!world->clock) return;
    double now = world->clock();
    world->timings[world->timing_count++] = (vn_timing){name, now - world->clocked_at};
    world->clocked_at = now;
}

int vn_timings(const vn_world *world, const vn_timing **timings) {
    *timings = world->timings;
    return world->timing_count;
}

static void simulate(vn_world *world) {
    vni_burn_thrusters(world);
    vni_clock_out(world, "thrusters");
    vni_fire_weapons(world);
    vni_apply_table_moves(world);
    vni_clock_out(world, "weapons");
    vni_note_root_positions(world);
    vni_move(world);
    vni_clock_out(world, "motion");
    vni_collide_with_walls(world);
    vni_clock_out(world, "walls");
    vni_push_solids(world);
    vni_clock_out(world, "solids");
    vni_follow_parents(world);
    vni_clock_out(world, "parts");
    vni_resolve_hits(world);
    vni_kill_at_walls(world);
    vni_clock_out(world, "hits");
    vni_age(world);
    vni_finish_deaths(world);
    vni_apply_table_moves(world);
    vni_clock_out(world, "deaths");
}

vn_result vn_tick(vn_world *world, const vn_input *input) {
    if (world->ticking) return VN_ERROR_BUSY;
    world->out_of_memory = false;
    world->timing_count = 0;
    if (world->clock) world->clocked_at = world->clock();
    vni_flush_deferred(world);
    world->ticking = true;
    world->events.count = 0;
    vni_read_input(world, input);
    vni_clock_out(world, "input");

    vni_run_systems(world, VN_BEFORE_TICK);
    simulate(world);
    vni_run_systems(world, VN_AFTER_TICK);

    vni_flush_deferred(world);
    vni_clock_out(world, "sweep");
    world->globals->tick++;
    world->ticking = false;
    return world->out_of_memory ? VN_ERROR_MEMORY : VN_OK;
}
