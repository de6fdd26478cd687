// Thrusters add up in their root's rig, and the sums become the root's force and torque.
#include "base/exact.h"
#include "sim/pages.h"
#include "sim/phases.h"
#include "sim/rig.h"

#include <vernier/part.h>

static const float fixed_unit = 1 << 24;

static uint64_t to_fixed(float value) {
    return (uint64_t)(int64_t)(vni_min(vni_max(value, -VNI_HUGE), VNI_HUGE) * fixed_unit);
}

static float from_fixed(uint64_t sum) { return (float)(int64_t)sum * (1 / fixed_unit); }

static void clear_rigs(vn_world *world, vni_table *table, uint32_t page) {
    vni_rig *rigs = vni_page_rigs(world, table, page);
    const vni_cell *players = vni_page(table, VNI_PLAYER, page);
    for (uint32_t i = 0, rows = vni_page_rows(table, page); i < rows; i++) {
        rigs[i].force_x = rigs[i].force_y = rigs[i].torque = 0;
        rigs[i].player = players[i].i;
    }
}

static float level_of(const vn_world *world, const vn_thruster *thruster, int32_t player) {
    int action =
        player && thruster->action ? vni_content_action(world->content, thruster->action) : -1;
    uint8_t held = action >= 0 ? world->globals->input.players[player - 1].actions[action] : 0;
    return held ? (float)held / UINT8_MAX : vni_min(vni_max(thruster->throttle, 0), 1);
}

// In the units of `torque`: the lever gives radians, and spin is in degrees.
static float lever_torque(const vn_world *world, vni_ref ref, float force_x, float force_y) {
    vn_vec3 arm =
        vn_minus(vni_lanes3(ref, VNI_POSITION), vni_lanes3(vni_root_of(world, ref), VNI_POSITION));
    return (arm.x * force_y - arm.y * force_x) * 57.29578f;
}

static void burn(vn_world *world, vni_table *table, uint32_t page) {
    uint32_t rows = vni_page_rows(table, page);
    vn_thruster *thrusters = table->components[VNI_THRUSTER].pages[page];
    const vni_cell *slots = vni_page(table, VNI_SLOT, page);
    const vni_cell *roots = vni_page(table, VNI_ROOT_LINK, page);
    float sin[VNI_PAGE_ROWS];
    float cos[VNI_PAGE_ROWS];
    bool aimed = false;
    for (uint32_t i = 0; i < rows; i++) {
        if (slots[i].u >= VNI_HOLE) continue;
        vni_rig *rig = vni_rig_of(world, roots[i].u ? roots[i].u - 1 : slots[i].u);
        if (!rig) continue;
        vn_thruster *thruster = &thrusters[i];
        vni_ref ref = {table, (page << VNI_PAGE_SHIFT) + i};
        float level = level_of(world, thruster, rig->player);
        if ((level > 0) != (thruster->level > 0)) {
            vni_keyed change = {vni_serial_at(table, ref.row), slots[i].u};
            vni_fed(world, VNI_PUSH(vni_allocator_of(world), &world->switched, change));
        }
        thruster->level = level;
        if (level == 0) continue;
        if (thruster->torque != 0) rig->torque += to_fixed(thruster->torque * level);
        if (thruster->force == 0) continue;
        if (!aimed) {
            world->kernels->sincos(sin, cos, vni_floats(table, VNI_ROTATION + 2, page), (int)rows);
            aimed = true;
        }
        float force_x = -sin[i] * (thruster->force * level);
        float force_y = cos[i] * (thruster->force * level);
        rig->force_x += to_fixed(force_x);
        rig->force_y += to_fixed(force_y);
        if (thruster->lever) rig->torque += to_fixed(lever_torque(world, ref, force_x, force_y));
    }
}

static void apply_sums(vn_world *world, vni_table *table, uint32_t page) {
    const vni_rig *rigs = vni_page_rigs(world, table, page);
    uint32_t rows = vni_page_rows(table, page);
    uint32_t first = 0;
    while (first < rows && !(rigs[first].force_x | rigs[first].force_y | rigs[first].torque))
        first++;
    if (first == rows || !vni_own_lanes(world, table, VNI_FORCE, 2) ||
        !vni_own_lanes(world, table, VNI_TORQUE + 2, 1)) {
        return;
    }
    float *force_x = vni_floats(table, VNI_FORCE, page);
    float *force_y = vni_floats(table, VNI_FORCE + 1, page);
    float *torque = vni_floats(table, VNI_TORQUE + 2, page);
    for (uint32_t i = first; i < rows; i++) {
        force_x[i] += from_fixed(rigs[i].force_x);
        force_y[i] += from_fixed(rigs[i].force_y);
        torque[i] += from_fixed(rigs[i].torque);
    }
}

static void report_switches(vn_world *world) {
    vni_fed(world, vni_sort_list(&world->switched, vni_allocator_of(world)));
    for (uint32_t i = 0; i < world->switched.count; i++) {
        vni_ref ref = vni_ref_of(&world->store, (uint32_t)world->switched.items[i].value);
        const vn_thruster *thruster = vni_component(ref, VNI_THRUSTER);
        vni_event_add(world, thruster->level > 0 ? VN_EVENT_THRUSTER_ON : VN_EVENT_THRUSTER_OFF,
                      ref);
    }
    world->switched.count = 0;
}

static bool has_thrusters(const vn_world *world, const vni_table *table) {
    (void)world;
    return vni_table_has(table, VNI_THRUSTER);
}

static bool has_rigged_roots(const vn_world *world, const vni_table *table) {
    return table->key.depth == 0 && world->first_rigs.items[table->index] != VNI_MISSING;
}

static void each_page(vn_world *world, bool (*wanted)(const vn_world *, const vni_table *),
                      void (*work)(vn_world *, vni_table *, uint32_t)) {
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        vni_table *table = world->store.tables.items[i];
        if (!wanted(world, table)) continue;
        for (uint32_t page = 0; page < vni_table_pages(table); page++) work(world, table, page);
    }
}

void vni_burn_thrusters(vn_world *world) {
    bool any = false;
    for (uint32_t i = 0; !any && i < world->store.tables.count; i++) {
        any = world->store.tables.items[i]->count &&
              has_thrusters(world, world->store.tables.items[i]);
    }
    if (!any || world->unsettled.count || !vni_lay_out_rigs(world)) return;
    each_page(world, has_rigged_roots, clear_rigs);
    each_page(world, has_thrusters, burn);
    each_page(world, has_rigged_roots, apply_sums);
    report_switches(world);
}
