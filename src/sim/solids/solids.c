// The solids phase: copies the bodies out in the grid's order, and moves those that were pushed.
#include "sim/solids/solids.h"

#include "base/hash.h"
#include "base/workers.h"
#include "ecs/field.h"
#include "sim/limits.h"
#include "sim/motion/bounds.h"
#include "sim/walls/walls.h"
#include "sim/world.h"

#include <vernier/hit.h>
#include <vernier/wall.h>

VNI_DEFINE_TYPE(vn_solid, "solid", NULL, "Pushes other solid roots apart, by mass.",
                VN_F32(bounce, .max = 1, .doc = "How much of the closing speed comes back."),
                VN_BOOL(fixed, .doc = "Pushes, and is never pushed.", VNI_LAST_IN_V1));

// How the bodies of one page change.
typedef struct page_changes {
    float position[3][VNI_PAGE_ROWS], velocity[3][VNI_PAGE_ROWS];
} page_changes;

static void free_solids(vn_world *world) {
    const vn_allocator *allocator = vni_allocator_of(world);
    vni_grid_free(&world->solids->grid, allocator);
    vni_free(allocator, world->solids->list.pages.items);
    vni_free(allocator, world->solids->bodies.items);
    vni_free(allocator, world->solids->bounce_and_jitter.items);
    vni_free(allocator, world->solids->sum_memory.items);
    vni_free(allocator, world->solids->body_indices.items);
}

static void keep_inside(vn_world *world, vni_ref first, const float *moved, int axis, int count) {
    float *position = vni_item_at(&first.table->lanes[VNI_POSITION + axis], first.row);
    float *velocity = vni_item_at(&first.table->lanes[VNI_VELOCITY + axis], first.row);
    float *step = vni_item_at(&first.table->lanes[VNI_STEP + axis], first.row);
    vn_box bounds = {0};
    bool common = vni_table_bounds(world, first.table, &bounds);
    uint8_t outside[VNI_PAGE_ROWS];
    memset(outside, !common, sizeof outside);
    if (common)
        world->kernels->motion.flag_outside(outside, position, vni_bounds_range(&bounds, axis),
                                            count);
    for (uint8_t *at = outside; (at = memchr(at, 1, (size_t)(outside + count - at))) != NULL;
         at++) {
        uint32_t i = (uint32_t)(at - outside);
        if (moved[i] == 0) continue;
        if (!common) bounds = vni_bounds_of(world, (vni_ref){first.table, first.row + i});
        // A body that is pushed past bouncing bounds is only clamped: it was not moving that way.
        int32_t mode = bounds.mode == VN_BOUNDS_BOUNCE ? VN_BOUNDS_CLAMP : bounds.mode;
        vni_keep_inside((vni_axis_state){position + i, velocity + i, step + i},
                        vni_bounds_range(&bounds, axis), mode, world->dt);
    }
}

static void apply_axis(vn_world *world, vni_ref first, const page_changes *s, int axis, int count) {
    const float *moved = s->position[axis];
    const float *velocity_change = s->velocity[axis];
    const vni_column *lanes = first.table->lanes;
    VNI_ASSERT(!vni_lane_shared(first.table, VNI_POSITION + axis) &&
               !vni_lane_shared(first.table, VNI_VELOCITY + axis) &&
               !vni_lane_shared(first.table, VNI_STEP + axis));
    float *step = vni_item_at(&lanes[VNI_STEP + axis], first.row);
    world->kernels->motion.advance(vni_item_at(&lanes[VNI_POSITION + axis], first.row), moved, 1,
                                   count);
    world->kernels->motion.advance(vni_item_at(&lanes[VNI_VELOCITY + axis], first.row),
                                   velocity_change, 1, count);
    world->kernels->motion.advance(step, moved, 1, count);
    world->kernels->motion.advance(step, velocity_change, -world->dt, count);
    keep_inside(world, first, moved, axis, count);
}

// Bodies that are clamped to their bounds lie in an exact line, and no push leads out of it. So
// those that are squeezed there are nudged inwards, each by a slightly different amount.
static vn_vec3 nudge_from_bounds(const vn_world *world, vni_ref ref) {
    vn_box bounds = vni_bounds_of(world, ref);
    float nudge =
        vni_lane(ref, VNI_RADIUS).f * (float)(vni_serial_at(ref.table, ref.row) % 7) / 128;
    float by[2];
    for (int axis = 0; axis < 2; axis++) {
        vni_range range = vni_bounds_range(&bounds, axis);
        float at = vni_lane(ref, VNI_POSITION + axis).f;
        by[axis] = nudge * (float)((at == range.low) - (at == range.high));
    }
    return vn_xy(by[0], by[1]);
}

static void apply_pushes(void *context, int task, uint32_t index) {
    (void)task;
    static const vni_solid_body untouched;
    vn_world *world = context;
    const vni_body_page *page = &world->solids->list.pages.items[index];
    const uint32_t *body_indices = world->solids->body_indices.items + page->before;
    const vni_solid_body *changes = world->solids->bodies.items;
    const uint32_t count = (uint32_t)page->bodies.count;
    page_changes s;
    uint32_t lined_up[VNI_PAGE_ROWS];
    size_t lined_up_count = 0;
    for (uint32_t row = 0; row < count; row++) {
        const vni_solid_body *change =
            body_indices[row] == VNI_MISSING ? &untouched : &changes[body_indices[row]];
        if (row + 16 < count && body_indices[row + 16] != VNI_MISSING)
            __builtin_prefetch(&changes[body_indices[row + 16]]);
        s.position[0][row] = change->x;
        s.position[1][row] = change->y;
        s.position[2][row] = change->z;
        s.velocity[0][row] = change->vx;
        s.velocity[1][row] = change->vy;
        s.velocity[2][row] = change->vz;
        lined_up[lined_up_count] = row;
        lined_up_count += (change->radius > 1) & (change->x * change->y == 0);
    }
    for (size_t i = 0; i < lined_up_count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): as many were written as counted
        uint32_t row = lined_up[i];
        vn_vec3 nudge =
            nudge_from_bounds(world, (vni_ref){page->first.table, page->first.row + row});
        s.position[0][row] += nudge.x;
        s.position[1][row] += nudge.y;
    }
    for (uint32_t row = 0, walled = vn_wall_grid(world).columns > 0; walled && row < count; row++) {
        vn_vec3 push = {s.position[0][row], s.position[1][row], s.position[2][row]};
        if (push.x == 0 && push.y == 0) continue;
        push =
            vni_walls_clip_push(world, (vni_ref){page->first.table, page->first.row + row}, push);
        s.position[0][row] = push.x;
        s.position[1][row] = push.y;
    }
    for (int axis = 0; axis < world->solids->axes; axis++)
        apply_axis(world, page->first, &s, axis, (int)count);
}

static bool holds_solids(const vni_table *table) {
    return table->count && vni_table_has(table, VNI_SOLID) && table->key.depth == 0 &&
           table->key.roles & VNI_ROLE_BODY;
}

static void index_rows(struct vni_solids *solids) {
    uint32_t *body_indices = solids->body_indices.items;
    memset(body_indices, 0xff, solids->list.rows * sizeof *body_indices);
    for (int i = 0; i < VNI_MAX_BANDS; i++) {
        const vni_band *band = &solids->grid.bands[i];
        uint32_t first = solids->band_starts[i];
        uint32_t count = vni_entry_count(band);
        for (uint32_t entry = 0; entry < count; entry++) {
            uint32_t row = band->sorted_indices[entry]; // in the first band, the row of the list
            if (i > 0)
                row =
                    vni_page_of(&solids->list, band->ids[row])->before + vni_row_of(band->ids[row]);
            VNI_ASSERT(first + entry < solids->list.rows && body_indices[row] == VNI_MISSING);
            body_indices[row] = first + entry;
        }
        solids->band_starts[i + 1] = first + count;
    }
}

static void copy_bodies(void *context, int task, uint32_t index) {
    (void)task;
    const vn_world *world = context;
    const vni_body_page *page = &world->solids->list.pages.items[index];
    const vni_table *table = page->first.table;
    uint32_t at = page->first.row >> VNI_PAGE_SHIFT;
    const vni_bodies b = vni_bodies_of(world, table, at);
    const vn_solid *settings = vni_component(page->first, VNI_SOLID);
    const uint32_t *body_indices = world->solids->body_indices.items + page->before;
    vni_solid_body *bodies = world->solids->bodies.items;
    uint32_t *bounce_and_jitter = world->solids->bounce_and_jitter.items;
    const vni_cell *serials = vni_page(table, VNI_SERIAL_LOW, at);
    const uint32_t salt = (uint32_t)vni_hash_word(1, world->globals->tick);
    float masses[VNI_PAGE_ROWS];
    world->kernels->motion.total_masses(masses, vni_floats(table, VNI_MASS, at),
                                        vni_floats(table, VNI_PARTS_MASS, at), NULL, b.count);
    for (uint32_t row = 0; row < (uint32_t)b.count; row++) {
        if (body_indices[row] == VNI_MISSING) continue;
        if (row + 16 < (uint32_t)b.count && body_indices[row + 16] != VNI_MISSING)
            __builtin_prefetch(&bodies[body_indices[row + 16]], 1);
        bodies[body_indices[row]] =
            (vni_solid_body){b.position[0][row], b.position[1][row],
                             b.position[2][row], b.radius[row],
                             b.velocity[0][row], b.velocity[1][row],
                             b.velocity[2][row], settings[row].fixed ? 0 : 1 / masses[row]};
        uint32_t jitter = (serials[row].u ^ salt) * 0x9e3779b1u;
        float bounce = vni_min(vni_max(settings[row].bounce, 0), 1);
        bounce_and_jitter[body_indices[row]] = (uint32_t)(bounce * VNI_BOUNCE_UNIT) << 16 |
                                               (jitter ^ jitter >> 15) * 0x85ebca6bu >> 16;
    }
}

static bool reserve_sums(struct vni_solids *solids, vn_world *world) {
    uint32_t task_count = (uint32_t)vni_task_count(world, (size_t)solids->list.rows * 8);
    uint32_t threads = (uint32_t)vni_workers_threads(world->workers);
    if (task_count > threads) task_count = threads;
    solids->task_count = task_count < VNI_MAX_PUSH_TASKS ? task_count : VNI_MAX_PUSH_TASKS;
    size_t wanted = (size_t)solids->task_count * solids->list.rows + 1;
    if (wanted <= solids->sum_memory.capacity) return true;
    if (!VNI_RESERVE(vni_allocator_of(world), &solids->sum_memory, wanted)) return false;
    unsigned char *memory = (unsigned char *)solids->sum_memory.items;
    memset(memory, 0, solids->sum_memory.capacity * sizeof(vni_push));
    solids->sums = (vni_push *)(memory + -(uintptr_t)memory % sizeof(vni_push));
    return true;
}

// Whether all bodies lie at one height, so that no push has a part along z.
static bool is_flat(const vni_body_list *list) {
    for (uint32_t i = 0; i < list->pages.count; i++) {
        const vni_body_page *page = &list->pages.items[i];
        if (!vni_lane_shared(page->first.table, VNI_POSITION + 2) ||
            page->bodies.position[2][0] != list->pages.items[0].bodies.position[2][0]) {
            return false;
        }
    }
    return true;
}

static bool own_pushed_lanes(vn_world *world) {
    const vni_body_list *list = &world->solids->list;
    int axes = world->solids->axes = is_flat(list) ? 2 : 3;
    for (uint32_t i = 0; i < list->pages.count; i++) {
        vni_table *table = list->pages.items[i].first.table;
        if (!vni_own_lanes(world, table, VNI_POSITION, axes) ||
            !vni_own_lanes(world, table, VNI_VELOCITY, axes) ||
            !vni_own_lanes(world, table, VNI_STEP, axes)) {
            return false;
        }
    }
    return true;
}

static bool gather_bodies(vn_world *world) {
    const vn_allocator *allocator = vni_allocator_of(world);
    struct vni_solids *solids = world->solids;
    vni_body_list *list = &solids->list;
    vni_body_list_clear(list);
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        vni_table *table = world->store.tables.items[i];
        if (holds_solids(table)) vni_body_list_add(world, list, table, false);
    }
    if (list->rows == 0 || !VNI_RESERVE(allocator, &solids->bodies, list->rows) ||
        !VNI_RESERVE(allocator, &solids->body_indices, list->rows) ||
        !VNI_RESERVE(allocator, &solids->bounce_and_jitter, list->rows) ||
        !reserve_sums(solids, world) ||
        !vni_grid_build(&solids->grid, world, list, vni_sample_radii(list).median, false)) {
        return false;
    }
    index_rows(solids);
    vni_share_pages(world, list->pages.count, vni_task_count(world, (size_t)list->rows * 4),
                    copy_bodies, world);
    return true;
}

static void report_too_many_pairs(vn_world *world) {
    const struct vni_solids *solids = world->solids;
    uint32_t row = 0;
    while (solids->body_indices.items[row] != solids->crowded_body) row++;
    const vni_body_page *page = solids->list.pages.items;
    while (row - page->before >= (uint32_t)page->bodies.count) page++;
    vni_ref ref = {page->first.table, page->first.row + (row - page->before)};
    vni_exceed_limit(world, "'%s' is piled up past the limit of %d pairs of solids that overlap",
                     vni_prefab_text_of(world, ref), VNI_MAX_SOLID_PAIRS);
}

static void push_solids(vn_world *world) {
    uint32_t rows = 0;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        if (holds_solids(world->store.tables.items[i])) rows += world->store.tables.items[i]->count;
    }
    if (rows < 2 || !vni_check_alloc(world, gather_bodies(world)) || !own_pushed_lanes(world))
        return;
    if (!vni_sum_pushes(world)) {
        report_too_many_pairs(world);
        return;
    }
    int tasks = vni_task_count(world, (size_t)rows * 4);
    vni_share_pages(world, world->solids->list.pages.count, tasks, apply_pushes, world);
}

const vni_feature vni_solids_feature = {
    .timing = "solids",
    .keys = (const vni_key[]){{vn_type_of_vn_solid, VNI_KEY_COMPONENT, VNI_SOLID}, {0}},
    .data_size = sizeof(struct vni_solids),
    .free = free_solids,
    .phases[VNI_PHASE_MOVE] = push_solids,
};
