// Thrusters add up for each root, and the sums become its force and torque.
#include "base/exact.h"
#include "ecs/field.h"
#include "sim/events/event.h"
#include "sim/pages.h"
#include "sim/parts/ranks.h"
#include "sim/world.h"

#include <vernier/part.h>

VNI_DEFINE_TYPE(vn_thruster, "thruster", NULL, "Pushes or turns the root of its hierarchy.",
                VN_F32(force, .doc = "Along its own heading."),
                VN_F32(torque, .doc = "About z, counter-clockwise."),
                VN_NAME(action, .refers_to = "action", .doc = "The action that drives it."),
                VN_F32(throttle, .max = 1, .doc = "Its level while no action drives it."),
                VN_F32(level, .runtime = true, .doc = "How hard it burned in the last tick."),
                VN_BOOL(lever, .doc = "Its force also turns the root, by where it is mounted.",
                        VNI_LAST_IN_V1));

typedef struct thrust_sum {
    uint64_t force_x, force_y, torque; // in units of VNI_THRUST_UNIT
    int32_t player;
} thrust_sum;

struct vni_thrusters {
    VNI_ARRAY(thrust_sum) sums; // by rank
    vni_keyed_list changes;     // the slots of those that went on or off, by serial
};

// Code may have written anything into a thruster. A NaN counts as nothing.
static float clamp_magnitude(float value, float most) {
    if (fabsf(value) <= most) return value;
    return (float)((value > 0) - (value < 0)) * most;
}

static uint64_t to_fixed(float value) { return (uint64_t)(int64_t)(value * VNI_THRUST_UNIT); }

static float from_fixed(uint64_t sum) { return (float)(int64_t)sum * (1 / VNI_THRUST_UNIT); }

// Pages come in the same order when their sums are cleared and when they are applied.
static thrust_sum *next_sums(vn_world *world, uint32_t rows) {
    world->thrusters->sums.count += rows;
    return world->thrusters->sums.items + (world->thrusters->sums.count - rows);
}

static void clear_sums(vn_world *world, vni_table *table, uint32_t page) {
    uint32_t rows = vni_page_rows(table, page);
    vni_rank_page(world, table, page, world->thrusters->sums.count);
    thrust_sum *sums = next_sums(world, rows);
    const vni_cell *players = vni_page(table, VNI_PLAYER, page);
    for (uint32_t i = 0; i < rows; i++) sums[i] = (thrust_sum){.player = players[i].i};
}

static float held_level(const vn_world *world, vn_name name, int32_t player) {
    VNI_ASSERT(player >= 1 && player <= VN_MAX_PLAYERS);
    int action = vni_content_action(world->content, name);
    return action < 0
               ? 0
               : (float)world->globals->input.players[player - 1].actions[action] / UINT8_MAX;
}

static inline float level_of(const vn_world *world, const vn_thruster *thruster,
                             const thrust_sum *sum) {
    float level =
        thruster->action && sum->player ? held_level(world, thruster->action, sum->player) : 0;
    if (level > 0) return level;
    bool in_range = vni_bits_of(thruster->throttle) <= vni_bits_of(1);
    return in_range ? thruster->throttle : (float)(thruster->throttle > 1);
}

// In the units of `torque`: the lever gives radians, and spin is in degrees.
static float lever_torque(const vn_world *world, vni_ref ref, float force_x, float force_y) {
    vn_vec3 arm =
        vn_minus(vni_lanes3(ref, VNI_POSITION), vni_lanes3(vni_root_of(world, ref), VNI_POSITION));
    return (arm.x * force_y - arm.y * force_x) * 57.29578f;
}

static void change_level(vn_world *world, vni_ref ref, float level) {
    vn_thruster *thruster = vni_component(ref, VNI_THRUSTER);
    if ((level > 0) != (thruster->level > 0)) {
        vni_keyed change = {vni_serial_at(ref.table, ref.row), vni_ref_slot(ref)};
        vni_check_alloc(world,
                        VNI_PUSH(vni_allocator_of(world), &world->thrusters->changes, change));
    }
    thruster->level = level;
}

static void add_thrust(vn_world *world, vni_ref ref) {
    if (!vni_row_lives(ref.table, ref.row)) return;
    uint32_t rank = world->parts->ranks.items[vni_ref_slot(vni_root_of(world, ref))];
    thrust_sum *sum = &world->thrusters->sums.items[rank];
    const vn_thruster *thruster = vni_component(ref, VNI_THRUSTER);
    float level = level_of(world, thruster, sum);
    VNI_ASSERT(level >= 0 && level <= 1);
    if (vni_bits_of(level) != vni_bits_of(thruster->level)) change_level(world, ref, level);
    if (level == 0) return;
    vni_thrust thrust = vni_thrust_of(clamp_magnitude(thruster->force, VNI_HUGE),
                                      clamp_magnitude(thruster->torque, VNI_HUGE), level,
                                      vni_sincos_of(vni_lane(ref, VNI_ROTATION + 2).f));
    sum->force_x += to_fixed(thrust.force_x);
    sum->force_y += to_fixed(thrust.force_y);
    sum->torque += to_fixed(thrust.torque);
    if (!thruster->lever) return;
    float torque = lever_torque(world, ref, thrust.force_x, thrust.force_y);
    sum->torque += to_fixed(clamp_magnitude(torque, VNI_HUGE));
}

// The rows of one page of thrusters, with the slot of each one's root.
typedef struct thruster_page {
    const vni_cell *roots;
    uint32_t link; // what `roots` adds to a slot
    vni_thrusts thrusts;
} thruster_page;

static bool is_slow(const vn_world *world, const thruster_page *page, uint32_t row) {
    uint32_t flags = page->thrusts.slow_flags[row];
    if (flags != VNI_SLOW_ACTION) return flags;
    uint32_t rank = world->parts->ranks.items[page->roots[row].u - page->link];
    return world->thrusters->sums.items[rank].player;
}

static void add_steady_thrust(vn_world *world, const thruster_page *page, size_t row, size_t end) {
    thrust_sum *sums = world->thrusters->sums.items;
    const uint32_t *ranks = world->parts->ranks.items;
    const vni_cell *roots = page->roots;
    const uint32_t link = page->link;
#pragma GCC unroll 4
    for (; row < end; row++) {
        thrust_sum *sum = &sums[ranks[roots[row].u - link]];
        sum->force_x += (uint64_t)(int64_t)page->thrusts.force_x[row];
        sum->force_y += (uint64_t)(int64_t)page->thrusts.force_y[row];
        sum->torque += (uint64_t)(int64_t)page->thrusts.torque[row];
    }
}

// Most thrusters keep the level of the last tick, and the kernel has worked those out.
static void add_page_thrust(vn_world *world, vni_table *table, uint32_t index) {
    uint32_t rows = vni_page_rows(table, index);
    thruster_page page;
    page.link = table->key.depth > 0;
    page.roots = vni_page(table, page.link ? VNI_ROOT_LINK : VNI_SLOT, index);
    uint32_t flags =
        world->kernels->part.thrust(&page.thrusts, table->components[VNI_THRUSTER].pages[index],
                                    vni_floats(table, VNI_ROTATION + 2, index),
                                    &vni_page(table, VNI_SLOT, index)->u, (int)rows);
    uint32_t done = 0;
    for (uint32_t row = 0; flags && row < rows; row++) {
        if (!is_slow(world, &page, row)) continue;
        add_steady_thrust(world, &page, done, row);
        add_thrust(world, (vni_ref){table, (index << VNI_PAGE_SHIFT) + row});
        done = row + 1;
    }
    add_steady_thrust(world, &page, done, rows);
}

static bool is_pushed(const thrust_sum *sum) { return sum->force_x | sum->force_y | sum->torque; }

static void apply_sums(vn_world *world, vni_table *table, uint32_t page) {
    uint32_t rows = vni_page_rows(table, page);
    const thrust_sum *sums = next_sums(world, rows);
    uint32_t first = 0;
    while (first < rows && !is_pushed(&sums[first])) first++;
    if (first == rows || !vni_own_lanes(world, table, VNI_FORCE, 2) ||
        !vni_own_lanes(world, table, VNI_TORQUE + 2, 1)) {
        return;
    }
    float *force_x = vni_floats(table, VNI_FORCE, page);
    float *force_y = vni_floats(table, VNI_FORCE + 1, page);
    float *torque = vni_floats(table, VNI_TORQUE + 2, page);
    for (uint32_t i = first; i < rows; i++) {
        force_x[i] += from_fixed(sums[i].force_x);
        force_y[i] += from_fixed(sums[i].force_y);
        torque[i] += from_fixed(sums[i].torque);
    }
}

static void report_changes(vn_world *world) {
    vni_check_alloc(world, vni_sort_list(&world->thrusters->changes, vni_allocator_of(world)));
    for (uint32_t i = 0; i < world->thrusters->changes.count; i++) {
        vni_ref ref = vni_ref_of(&world->store, (uint32_t)world->thrusters->changes.items[i].value);
        const vn_thruster *thruster = vni_component(ref, VNI_THRUSTER);
        vni_event_add(world, thruster->level > 0 ? VN_EVENT_THRUSTER_ON : VN_EVENT_THRUSTER_OFF,
                      ref);
    }
    world->thrusters->changes.count = 0;
}

static bool has_thrusters(const vni_table *table) {
    return table->count && vni_table_has(table, VNI_THRUSTER);
}

static bool may_have_thrust(const vni_table *table) {
    return table->key.depth == 0 && (table->key.roles & VNI_ROLE_PARENT || has_thrusters(table));
}

static void each_page(vn_world *world, bool (*wanted)(const vni_table *),
                      void (*work)(vn_world *, vni_table *, uint32_t)) {
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        vni_table *table = world->store.tables.items[i];
        if (!wanted(table)) continue;
        for (uint32_t page = 0; page < vni_table_pages(table); page++) work(world, table, page);
    }
}

static void apply_thrusters(vn_world *world) {
    bool any = false;
    uint32_t roots = 0;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        const vni_table *table = world->store.tables.items[i];
        any |= has_thrusters(table);
        if (may_have_thrust(table)) roots += table->count;
    }
    if (!any || !vni_reserve_ranks(world)) return;
    world->thrusters->sums.count = 0;
    if (!vni_check_alloc(world,
                         VNI_RESERVE(vni_allocator_of(world), &world->thrusters->sums, roots)))
        return;
    each_page(world, may_have_thrust, clear_sums);
    each_page(world, has_thrusters, add_page_thrust);
    world->thrusters->sums.count = 0;
    each_page(world, may_have_thrust, apply_sums);
    report_changes(world);
}

static void drive_thruster(vn_world *world, vni_ref ref, vn_name action, float amount) {
    (void)world;
    vn_thruster *thruster = vni_component(ref, VNI_THRUSTER);
    if (thruster && thruster->action == action) thruster->throttle = amount;
}

static void stop_at_death(vn_world *world, vni_ref ref, int component) {
    const vn_thruster *thruster = vni_component(ref, VNI_THRUSTER);
    if (component == VNI_WHOLE_ENTITY && thruster && thruster->level > 0) {
        vni_event_add(world, VN_EVENT_THRUSTER_OFF, ref);
    }
}

static void free_thrusters(vn_world *world) {
    vni_free(vni_allocator_of(world), world->thrusters->sums.items);
    vni_free(vni_allocator_of(world), world->thrusters->changes.items);
}

const vni_feature vni_thrusters_feature = {
    .timing = "thrusters",
    .keys = (const vni_key[]){{vn_type_of_vn_thruster, VNI_KEY_COMPONENT, VNI_THRUSTER}, {0}},
    .data_size = sizeof(struct vni_thrusters),
    .free = free_thrusters,
    .phases[VNI_PHASE_ACT] = apply_thrusters,
    .drive = drive_thruster,
    .removing = stop_at_death,
};
