// Parts follow their parents, one depth after another, so that each finds its parent in place.
//
// A part's step is its new position less its old one, but for a wrap of its root. Each rig
// carries that wrap down as its `jump`.
#include "base/exact.h"
#include "sim/pages.h"
#include "sim/parts/hierarchy.h"
#include "sim/parts/rig.h"
#include "sim/world.h"

static bool holds_parent_roots(const vni_table *table) {
    return table->count && table->key.depth == 0 && table->key.roles & VNI_ROLE_PARENT;
}

// Page by page, and axis by axis within a page.
static void note_root_positions(vn_world *world) {
    world->parts->root_positions.count = 0;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        const vni_table *table = world->store.tables.items[i];
        if (!holds_parent_roots(table)) continue;
        size_t wanted = world->parts->root_positions.count + (size_t)3 * table->count;
        if (!vni_check_alloc(
                world, VNI_RESERVE(vni_allocator_of(world), &world->parts->root_positions, wanted)))
            return;
        for (uint32_t page = 0; page < vni_table_pages(table); page++) {
            uint32_t rows = vni_page_rows(table, page);
            for (int axis = 0; axis < 3; axis++) {
                memcpy(world->parts->root_positions.items + world->parts->root_positions.count,
                       vni_floats(table, VNI_POSITION + axis, page), rows * sizeof(float));
                world->parts->root_positions.count += rows;
            }
        }
    }
}

// The rows of one page whose parts need the long way, and the jumps of those that have one.
typedef struct oddities {
    uint8_t flags[VNI_PAGE_ROWS];
    float *jumps[3];
} oddities;

static void publish_stands(vn_world *world, const vni_table *table, uint32_t page,
                           const oddities *odd) {
    vni_rig *restrict rigs = world->parts->rigs.items;
    const vni_bodies b = vni_bodies_of(world, table, page);
    const vni_cell *slots = vni_page(table, VNI_SLOT, page);
    const float *heading = vni_floats(table, VNI_ROTATION + 2, page);
    for (int i = 0; i < b.count; i++) {
        if (slots[i].u >= VNI_HOLE) continue;
        vni_rig *rig = &rigs[slots[i].u];
        rig->stand =
            (vni_flat_pose){b.position[0][i], b.position[1][i], b.position[2][i], heading[i]};
        if (!odd->flags[i]) continue;
        rig->stand.heading = -1;
        rig->jump = (vn_vec3){odd->jumps[0][i], odd->jumps[1][i], odd->jumps[2][i]};
    }
    if (vni_lanes_zero(table, VNI_ROTATION, 2)) return;
    const float *pitch = vni_floats(table, VNI_ROTATION, page);
    const float *roll = vni_floats(table, VNI_ROTATION + 1, page);
    for (int i = 0; i < b.count; i++) {
        if (slots[i].u >= VNI_HOLE || odd->flags[i] || (pitch[i] == 0 && roll[i] == 0)) continue;
        rigs[slots[i].u].stand.heading = -1;
        rigs[slots[i].u].jump = (vn_vec3){0};
    }
}

static void publish_roots(vn_world *world) {
    float *before = world->parts->root_positions.items;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        const vni_table *table = world->store.tables.items[i];
        for (uint32_t page = 0; holds_parent_roots(table) && page < vni_table_pages(table);
             page++) {
            vni_bodies b = vni_bodies_of(world, table, page);
            oddities odd = {0};
            for (int axis = 0; axis < 3; axis++, before += b.count) {
                world->kernels->find_jumps(before, &b, axis, odd.flags);
                odd.jumps[axis] = before;
            }
            publish_stands(world, table, page, &odd);
        }
    }
}

// Returns the jump that it took over from its parent.
static vn_vec3 follow_in_space(vn_world *world, vni_ref part) {
    const vni_rig *parent = &world->parts->rigs.items[vni_lane(part, VNI_PARENT).u];
    vn_vec3 jump = parent->stand.heading < 0 ? parent->jump : (vn_vec3){0};
    vn_vec3 before = vni_lanes3(part, VNI_POSITION);
    vni_place_part(world, part);
    vn_vec3 step = vn_minus(vn_minus(vni_lanes3(part, VNI_POSITION), before), jump);
    vni_write(world, part, VNI_STEP, &step, 3);
    return jump;
}

// Whether all rows lie level at one height and have no pivot, as nearly all parts of a 2D game do.
static bool is_level(const vni_table *table) {
    return vni_lanes_zero(table, VNI_ROTATION, 2) && vni_lanes_zero(table, VNI_MOUNT_ROTATION, 2) &&
           vni_lanes_zero(table, VNI_PIVOT, 3) && vni_lanes_zero(table, VNI_STEP + 2, 1) &&
           vni_lane_shared(table, VNI_POSITION + 2) &&
           vni_lane_shared(table, VNI_MOUNT_POSITION + 2);
}

static vni_part_page parts_of(const vni_table *table, uint32_t page) {
    return (vni_part_page){
        .slots = &vni_page(table, VNI_SLOT, page)->u,
        .parents = &vni_page(table, VNI_PARENT, page)->u,
        .mount_x = vni_floats(table, VNI_MOUNT_POSITION, page),
        .mount_y = vni_floats(table, VNI_MOUNT_POSITION + 1, page),
        .mount_heading = vni_floats(table, VNI_MOUNT_ROTATION + 2, page),
        .mount_z = table->shared.lanes[VNI_MOUNT_POSITION + 2].f,
        .z = table->shared.lanes[VNI_POSITION + 2].f,
        .x = vni_floats(table, VNI_POSITION, page),
        .y = vni_floats(table, VNI_POSITION + 1, page),
        .heading = vni_floats(table, VNI_ROTATION + 2, page),
        .step_x = vni_floats(table, VNI_STEP, page),
        .step_y = vni_floats(table, VNI_STEP + 1, page),
        .count = (int)vni_page_rows(table, page),
    };
}

static void follow_page(vn_world *world, vni_table *table, uint32_t page) {
    vni_part_page parts = parts_of(table, page);
    float jumps[3][VNI_PAGE_ROWS];
    oddities odd = {.jumps = {jumps[0], jumps[1], jumps[2]}};
    bool any_left = true;
    if (is_level(table)) {
        any_left = world->kernels->follow(odd.flags, &parts, world->parts->rigs.items);
    } else {
        memset(odd.flags, 1, (size_t)parts.count);
    }
    uint8_t *end = odd.flags + (any_left ? parts.count : 0);
    for (uint8_t *at = odd.flags; (at = memchr(at, 1, (size_t)(end - at))) != NULL; at++) {
        uint32_t i = (uint32_t)(at - odd.flags);
        if (parts.slots[i] >= VNI_HOLE) continue;
        vn_vec3 jump = follow_in_space(world, (vni_ref){table, (page << VNI_PAGE_SHIFT) + i});
        jumps[0][i] = jump.x;
        jumps[1][i] = jump.y;
        jumps[2][i] = jump.z;
        *at = jump.x != 0 || jump.y != 0 || jump.z != 0;
    }
    if (table->key.roles & VNI_ROLE_PARENT) publish_stands(world, table, page, &odd);
}

static void follow_table(vn_world *world, vni_table *table) {
    bool owned = vni_own_lanes(world, table, VNI_POSITION, 2) &&
                 vni_own_lanes(world, table, VNI_ROTATION + 2, 1) &&
                 vni_own_lanes(world, table, VNI_STEP, 2);
    for (uint32_t page = 0; owned && page < vni_table_pages(table); page++) {
        follow_page(world, table, page);
    }
}

static void follow_parents(vn_world *world) {
    bool deeper =
        world->parts->root_positions.count > 0 && !world->out_of_memory && vni_reserve_rigs(world);
    if (deeper) publish_roots(world);
    for (uint32_t depth = 1; deeper && !world->out_of_memory; depth++) {
        deeper = false;
        for (uint32_t i = 0; i < world->store.tables.count; i++) {
            vni_table *table = world->store.tables.items[i];
            if (table->count == 0 || table->key.depth != depth) continue;
            follow_table(world, table);
            deeper |= (table->key.roles & VNI_ROLE_PARENT) != 0;
        }
    }
}

static void free_parts(vn_world *world) {
    vni_free(vni_allocator_of(world), world->parts->rigs.items);
    vni_free(vni_allocator_of(world), world->parts->root_positions.items);
}

const vni_feature vni_parts_feature = {
    .timing = "parts",
    .data_size = sizeof(struct vni_parts),
    .free = free_parts,
    .phases = {[VNI_PHASE_BEFORE_MOVE] = note_root_positions, [VNI_PHASE_MOVE] = follow_parents},
};
