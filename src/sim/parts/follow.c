// Parts follow their parents, one depth after another, so that each finds its parent in place.
//
// A part's step is its new position less its old one, but for a wrap of its root. Each parent cache
// carries that wrap down.
#include "base/exact.h"
#include "sim/pages.h"
#include "sim/parts/hierarchy.h"
#include "sim/parts/parent_cache.h"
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

// The rows of one page whose parts need the slow path, and the wraps of those that have one.
typedef struct slow_rows {
    uint8_t flags[VNI_PAGE_ROWS];
    float *wraps[3];
} slow_rows;

static void cache_poses(vn_world *world, const vni_table *table, uint32_t page,
                        const slow_rows *slow) {
    vni_parent_cache *restrict caches = world->parts->caches.items;
    const vni_bodies b = vni_bodies_of(world, table, page);
    const vni_cell *slots = vni_page(table, VNI_SLOT, page);
    const float *heading = vni_floats(table, VNI_ROTATION + 2, page);
    for (int i = 0; i < b.count; i++) {
        if (slots[i].u >= VNI_HOLE) continue;
        vni_parent_cache *cache = &caches[slots[i].u];
        cache->pose =
            (vni_planar_pose){b.position[0][i], b.position[1][i], b.position[2][i], heading[i]};
        if (!slow->flags[i]) continue;
        cache->pose.heading = -1;
        cache->wrap = (vn_vec3){slow->wraps[0][i], slow->wraps[1][i], slow->wraps[2][i]};
    }
    if (vni_lanes_zero(table, VNI_ROTATION, 2)) return;
    const float *pitch = vni_floats(table, VNI_ROTATION, page);
    const float *roll = vni_floats(table, VNI_ROTATION + 1, page);
    for (int i = 0; i < b.count; i++) {
        if (slots[i].u >= VNI_HOLE || slow->flags[i] || (pitch[i] == 0 && roll[i] == 0)) continue;
        caches[slots[i].u].pose.heading = -1;
        caches[slots[i].u].wrap = (vn_vec3){0};
    }
}

static void cache_roots(vn_world *world) {
    float *before = world->parts->root_positions.items;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        const vni_table *table = world->store.tables.items[i];
        for (uint32_t page = 0; holds_parent_roots(table) && page < vni_table_pages(table);
             page++) {
            VNI_ASSERT(before + (size_t)3 * vni_page_rows(table, page) <=
                       world->parts->root_positions.items + world->parts->root_positions.count);
            vni_bodies b = vni_bodies_of(world, table, page);
            slow_rows slow = {0};
            for (int axis = 0; axis < 3; axis++, before += b.count) {
                world->kernels->part.find_wraps(before, &b, axis, slow.flags);
                slow.wraps[axis] = before;
            }
            cache_poses(world, table, page, &slow);
        }
    }
}

// Returns the wrap that it took over from its parent.
static vn_vec3 follow_in_3d(vn_world *world, vni_ref part) {
    const vni_parent_cache *parent = &world->parts->caches.items[vni_lane(part, VNI_PARENT).u];
    vn_vec3 wrap = parent->pose.heading < 0 ? parent->wrap : (vn_vec3){0};
    vn_vec3 before = vni_lanes3(part, VNI_POSITION);
    vni_place_part(world, part);
    vn_vec3 step = vn_minus(vn_minus(vni_lanes3(part, VNI_POSITION), before), wrap);
    vni_write(world, part, VNI_STEP, &step, 3);
    return wrap;
}

// Whether all rows lie untilted at one height and have no pivot, as nearly all parts of a 2D game
// do.
static bool is_planar(const vni_table *table) {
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
    float wraps[3][VNI_PAGE_ROWS];
    slow_rows slow = {.wraps = {wraps[0], wraps[1], wraps[2]}};
    bool any_slow = true;
    if (is_planar(table)) {
        any_slow = world->kernels->part.follow(slow.flags, &parts, world->parts->caches.items);
    } else {
        memset(slow.flags, 1, (size_t)parts.count);
    }
    uint8_t *end = slow.flags + (any_slow ? parts.count : 0);
    for (uint8_t *at = slow.flags; (at = memchr(at, 1, (size_t)(end - at))) != NULL; at++) {
        uint32_t i = (uint32_t)(at - slow.flags);
        if (parts.slots[i] >= VNI_HOLE) continue;
        vn_vec3 wrap = follow_in_3d(world, (vni_ref){table, (page << VNI_PAGE_SHIFT) + i});
        wraps[0][i] = wrap.x;
        wraps[1][i] = wrap.y;
        wraps[2][i] = wrap.z;
        *at = wrap.x != 0 || wrap.y != 0 || wrap.z != 0;
    }
    if (table->key.roles & VNI_ROLE_PARENT) cache_poses(world, table, page, &slow);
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
    bool deeper = world->parts->root_positions.count > 0 && !world->out_of_memory &&
                  vni_reserve_parent_caches(world);
    if (deeper) cache_roots(world);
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
    vni_free(vni_allocator_of(world), world->parts->caches.items);
    vni_free(vni_allocator_of(world), world->parts->root_positions.items);
}

const vni_feature vni_parts_feature = {
    .timing = "parts",
    .data_size = sizeof(struct vni_parts),
    .free = free_parts,
    .phases = {[VNI_PHASE_BEFORE_MOVE] = note_root_positions, [VNI_PHASE_MOVE] = follow_parents},
};
