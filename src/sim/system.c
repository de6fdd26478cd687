#include "sim/entity/deferred.h"
#include "sim/query/change_log.h"
#include "sim/query/loans.h"
#include "sim/tick.h"
#include "sim/world.h"

#include <string.h>

static int find_system(const vn_world *world, const char *name) {
    for (int i = 0; name && i < world->system_count; i++) {
        if (vn_name_of(world->systems[i].name) == vn_name_of(name)) return i;
    }
    return -1;
}

vn_result vn_add_system(vn_world *world, const vn_system *system) {
    if (world->ticking) return VN_ERROR_BUSY;
    if (!system->run || !vn_name_of(system->name) || find_system(world, system->name) >= 0) {
        return VN_ERROR_ARGUMENT;
    }
    if (world->system_count == VNI_MAX_SYSTEMS) return VN_ERROR_LIMIT;
    int at = world->system_count++;
    for (; at > 0 && world->systems[at - 1].order > system->order; at--) {
        world->systems[at] = world->systems[at - 1];
    }
    world->systems[at] = *system;
    return VN_OK;
}

static bool is_off(const vn_world *world, const char *name) {
    const vn_name *off = world->globals->systems_off;
    for (int i = 0; i < VNI_MAX_SYSTEMS && off[i]; i++) {
        if (off[i] == vn_name_of(name)) return true;
    }
    return false;
}

// The list is made anew and sorted, so that the hash does not depend on the order of switching.
vn_result vn_enable_system(vn_world *world, const char *name, bool enabled) {
    int switched = find_system(world, name);
    if (switched < 0) return VN_ERROR_ARGUMENT;
    vn_name off[VNI_MAX_SYSTEMS] = {0};
    int count = 0;
    for (int i = 0; i < world->system_count; i++) {
        if (i == switched ? enabled : !is_off(world, world->systems[i].name)) continue;
        vn_name added = vn_name_of(world->systems[i].name);
        int at = count++;
        for (; at > 0 && off[at - 1] > added; at--) off[at] = off[at - 1];
        off[at] = added;
    }
    memcpy(world->globals->systems_off, off, sizeof off);
    return VN_OK;
}

vn_result vn_remove_system(vn_world *world, const char *name) {
    if (world->ticking) return VN_ERROR_BUSY;
    if (vn_enable_system(world, name, true) != VN_OK) return VN_ERROR_ARGUMENT;
    int at = find_system(world, name);
    for (world->system_count--; at < world->system_count; at++) {
        world->systems[at] = world->systems[at + 1];
    }
    world->timing_count = 0; // they may point to its name
    return VN_OK;
}

void vni_run_systems(vn_world *world, vn_phase phase) {
    vni_end_loans(world);
    for (int i = 0; i < world->system_count; i++) {
        const vn_system *system = &world->systems[i];
        if (system->phase != phase || is_off(world, system->name)) continue;
        system->run(world);
        vni_end_watches(world);
        vni_end_loans(world);
        vni_apply_table_moves(world);
        vni_add_timing(world, system->name);
    }
}
