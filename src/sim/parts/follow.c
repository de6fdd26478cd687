// Parts follow their parents, one depth after another, so that each finds its parent in place.
//
// A part's step is its new position less its old one, but for a wrap of its root. Each parent's
// pose carries that wrap down.
#include "sim/pages.h"
#include "sim/parts/hierarchy.h"
#include "sim/parts/ranks.h"
#include "sim/world.h"

enum { POSE_ARRAYS = 5 }; // of floats, in a vni_parent_poses

// The parents that have been put in place so far.
typedef struct placed {
    uint32_t count;
    bool level; // whether they all lie at the height `z`
    float z;
} placed;

static bool holds_parents(const vni_table *table) {
    return table->count && table->key.roles & VNI_ROLE_PARENT;
}

static vni_parent_poses poses_from(const vn_world *world, uint32_t rank) {
    float *at = world->parts->poses.items + rank;
    size_t n = world->parts->most_parents;
    return (vni_parent_poses){
        world->parts->frames.items + rank, at, at + n, {at + 2 * n, at + 3 * n, at + 4 * n}};
}

// A hole's parent may have any rank that was ever given, also by thrusters.
static bool reserve_poses(vn_world *world) {
    struct vni_parts *parts = world->parts;
    uint32_t parents = 0;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        if (holds_parents(world->store.tables.items[i]))
            parents += world->store.tables.items[i]->count;
    }
    if (parents == 0) return false;
    if (parents < parts->most_ranks) parents = parts->most_ranks;
    parts->most_parents = parents;
    const vn_allocator *allocator = vni_allocator_of(world);
    return vni_check_alloc(
        world, VNI_RESERVE(allocator, &parts->frames, parents) &&
                   VNI_RESERVE(allocator, &parts->poses, (size_t)parents * POSE_ARRAYS));
}

// Where their wraps will be.
static void note_root_positions(vn_world *world) {
    world->parts->roots_noted = reserve_poses(world);
    uint32_t rank = 0;
    for (uint32_t i = 0; world->parts->roots_noted && i < world->store.tables.count; i++) {
        const vni_table *table = world->store.tables.items[i];
        if (!holds_parents(table) || table->key.depth > 0) continue;
        for (uint32_t page = 0; page < vni_table_pages(table); page++) {
            vni_parent_poses poses = poses_from(world, rank);
            uint32_t rows = vni_page_rows(table, page);
            for (int axis = 0; axis < 3; axis++) {
                memcpy(poses.wrap[axis], vni_floats(table, VNI_POSITION + axis, page),
                       rows * sizeof(float));
            }
            rank += rows;
        }
    }
}

// Ranks a page of parents, and returns their poses, which lack only their wraps.
static vni_parent_poses add_parents(vn_world *world, const vni_table *table, uint32_t page,
                                    placed *done) {
    uint32_t rows = vni_page_rows(table, page);
    VNI_ASSERT(done->count + rows <= world->parts->most_parents);
    vni_rank_page(world, table, page, done->count);
    vni_parent_poses poses = poses_from(world, done->count);
    memcpy(poses.z, vni_floats(table, VNI_POSITION + 2, page), rows * sizeof(float));
    memcpy(poses.heading, vni_floats(table, VNI_ROTATION + 2, page), rows * sizeof(float));
    world->kernels->part.make_frames(poses.frames, vni_floats(table, VNI_POSITION, page),
                                     vni_floats(table, VNI_POSITION + 1, page), poses.heading,
                                     (int)rows);
    if (!vni_lanes_zero(table, VNI_ROTATION, 2)) {
        const float *pitch = vni_floats(table, VNI_ROTATION, page);
        const float *roll = vni_floats(table, VNI_ROTATION + 1, page);
        for (uint32_t i = 0; i < rows; i++) {
            if (pitch[i] != 0 || roll[i] != 0) poses.heading[i] = -1;
        }
    }
    if (done->count == 0) done->z = poses.z[0];
    done->level &= vni_lane_shared(table, VNI_POSITION + 2) && poses.z[0] == done->z;
    done->count += rows;
    return poses;
}

static void add_roots(vn_world *world, const vni_table *table, placed *done) {
    for (uint32_t page = 0; page < vni_table_pages(table); page++) {
        vni_parent_poses poses = add_parents(world, table, page, done);
        vni_bodies bodies = vni_bodies_of(world, table, page);
        for (int axis = 0; axis < 3; axis++) {
            world->kernels->part.find_wraps(poses.wrap[axis], &bodies, axis, poses.heading);
        }
    }
}

static vn_vec3 wrap_of_parent(const vn_world *world, vni_ref part) {
    vni_parent_poses parent =
        poses_from(world, world->parts->ranks.items[vni_lane(part, VNI_PARENT).u]);
    return (vn_vec3){*parent.wrap[0], *parent.wrap[1], *parent.wrap[2]};
}

static void follow_in_3d(vn_world *world, vni_ref part) {
    vn_vec3 before = vni_lanes3(part, VNI_POSITION);
    vni_place_part(world, part);
    vn_vec3 step =
        vn_minus(vn_minus(vni_lanes3(part, VNI_POSITION), before), wrap_of_parent(world, part));
    vni_write(world, part, VNI_STEP, &step, 3);
}

// Whether all rows lie untilted at one height and have no pivot, as nearly all parts of a 2D game
// do.
static bool is_planar(const vni_table *table) {
    return vni_lanes_zero(table, VNI_ROTATION, 2) && vni_lanes_zero(table, VNI_MOUNT_ROTATION, 2) &&
           vni_lanes_zero(table, VNI_PIVOT, 3) && vni_lanes_zero(table, VNI_STEP + 2, 1) &&
           vni_lane_shared(table, VNI_POSITION + 2) &&
           vni_lane_shared(table, VNI_MOUNT_POSITION + 2);
}

static vni_part_page parts_of(const vni_table *table, uint32_t page, const placed *done) {
    float mount_z = table->shared.lanes[VNI_MOUNT_POSITION + 2].f;
    float z = table->shared.lanes[VNI_POSITION + 2].f;
    return (vni_part_page){
        .slots = &vni_page(table, VNI_SLOT, page)->u,
        .parents = &vni_page(table, VNI_PARENT, page)->u,
        .mount_x = vni_floats(table, VNI_MOUNT_POSITION, page),
        .mount_y = vni_floats(table, VNI_MOUNT_POSITION + 1, page),
        .mount_heading = vni_floats(table, VNI_MOUNT_ROTATION + 2, page),
        .mount_z = mount_z,
        .z = z,
        .all_level = done->level && done->z + mount_z == z,
        .x = vni_floats(table, VNI_POSITION, page),
        .y = vni_floats(table, VNI_POSITION + 1, page),
        .heading = vni_floats(table, VNI_ROTATION + 2, page),
        .step_x = vni_floats(table, VNI_STEP, page),
        .step_y = vni_floats(table, VNI_STEP + 1, page),
        .count = (int)vni_page_rows(table, page),
    };
}

// The living parts of a page that need the slow path.
typedef struct slow_rows {
    uint32_t rows[VNI_PAGE_ROWS], count;
} slow_rows;

static void place_page(vn_world *world, vni_table *table, uint32_t page, const placed *done,
                       slow_rows *slow) {
    vni_part_page parts = parts_of(table, page, done);
    vni_parent_poses poses = poses_from(world, 0);
    bool planar = is_planar(table);
    slow->count = 0;
    if (planar &&
        !world->kernels->part.follow(slow->rows, &parts, world->parts->ranks.items, &poses))
        return;
    for (uint32_t i = 0; i < (uint32_t)parts.count; i++) {
        if ((!planar || slow->rows[i]) && parts.slots[i] < VNI_HOLE) slow->rows[slow->count++] = i;
    }
    for (uint32_t i = 0; i < slow->count; i++) {
        follow_in_3d(world, (vni_ref){table, (page << VNI_PAGE_SHIFT) + slow->rows[i]});
    }
}

// Only a part on the slow path can have a parent that has wrapped.
static void hand_wraps_down(vn_world *world, vni_table *table, uint32_t page, const slow_rows *slow,
                            vni_parent_poses poses) {
    for (int axis = 0; axis < 3; axis++) {
        memset(poses.wrap[axis], 0, vni_page_rows(table, page) * sizeof(float));
    }
    for (const uint32_t *row = slow->rows; row < slow->rows + slow->count; row++) {
        vn_vec3 wrap = wrap_of_parent(world, (vni_ref){table, (page << VNI_PAGE_SHIFT) + *row});
        poses.wrap[0][*row] = wrap.x;
        poses.wrap[1][*row] = wrap.y;
        poses.wrap[2][*row] = wrap.z;
        if (wrap.x != 0 || wrap.y != 0 || wrap.z != 0) poses.heading[*row] = -1;
    }
}

static void follow_table(vn_world *world, vni_table *table, placed *done) {
    bool owned = vni_own_lanes(world, table, VNI_POSITION, 2) &&
                 vni_own_lanes(world, table, VNI_ROTATION + 2, 1) &&
                 vni_own_lanes(world, table, VNI_STEP, 2);
    for (uint32_t page = 0; owned && page < vni_table_pages(table); page++) {
        slow_rows slow;
        place_page(world, table, page, done, &slow);
        if (!holds_parents(table)) continue;
        hand_wraps_down(world, table, page, &slow, add_parents(world, table, page, done));
    }
}

static void follow_parents(vn_world *world) {
    bool deeper = world->parts->roots_noted && !world->out_of_memory && vni_reserve_ranks(world);
    placed done = {.level = true};
    for (uint32_t depth = 0; deeper && !world->out_of_memory; depth++) {
        deeper = false;
        for (uint32_t i = 0; i < world->store.tables.count; i++) {
            vni_table *table = world->store.tables.items[i];
            if (table->count == 0 || table->key.depth != depth) continue;
            if (depth > 0) {
                follow_table(world, table, &done);
            } else if (holds_parents(table)) {
                add_roots(world, table, &done);
            }
            deeper |= holds_parents(table);
        }
    }
}

static void free_parts(vn_world *world) {
    vni_free(vni_allocator_of(world), world->parts->ranks.items);
    vni_free(vni_allocator_of(world), world->parts->frames.items);
    vni_free(vni_allocator_of(world), world->parts->poses.items);
}

const vni_feature vni_parts_feature = {
    .timing = "parts",
    .data_size = sizeof(struct vni_parts),
    .free = free_parts,
    .phases = {[VNI_PHASE_BEFORE_MOVE] = note_root_positions, [VNI_PHASE_MOVE] = follow_parents},
};
