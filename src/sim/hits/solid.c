// The solids phase: copies the bodies out in the grid's order, and moves those that were pushed.
#include "sim/hits/solid.h"

#include "sim/bounds.h"
#include "sim/modules.h"
#include "sim/phases.h"

#include <vernier/hit.h>
#include <vernier/wall.h>

// Some overlap is left, so that solid bodies that ram each other still strike.
static const float firmness = 0.8f;

typedef struct shove {
    uint32_t row; // on its page
    vn_vec3 position, velocity;
} shove;

void vni_solids_free(vn_world *world) {
    const vn_allocator *allocator = vni_allocator_of(world);
    if (!world->solids) return;
    vni_grid_free(&world->solids->grid, allocator);
    vni_free(allocator, world->solids->side.pages.items);
    vni_free(allocator, world->solids->bodies.items);
    vni_free(allocator, world->solids->pushes.items);
    vni_free(allocator, world->solids->ranks.items);
    vni_free(allocator, world->solids);
}

static void apply_axis(vn_world *world, vni_ref first, const shove *s, const shove *end, int axis) {
    vni_table *table = first.table;
    while (s < end && (&s->position.x)[axis] == 0 && (&s->velocity.x)[axis] == 0) s++;
    if (s == end || !vni_own_lanes(world, table, VNI_POSITION + axis, 1) ||
        !vni_own_lanes(world, table, VNI_VELOCITY + axis, 1) ||
        !vni_own_lanes(world, table, VNI_STEP + axis, 1)) {
        return;
    }
    float *position = vni_item_at(&table->lanes[VNI_POSITION + axis], first.row);
    float *velocity = vni_item_at(&table->lanes[VNI_VELOCITY + axis], first.row);
    float *step = vni_item_at(&table->lanes[VNI_STEP + axis], first.row);
    vn_box bounds = {0};
    bool common = vni_table_bounds(world, table, &bounds);
    vni_range range = vni_bounds_range(&bounds, axis);
    for (; s < end; s++) {
        uint32_t i = s->row;
        float moved = (&s->position.x)[axis];
        float sped = (&s->velocity.x)[axis];
        if (moved == 0 && sped == 0) continue;
        position[i] += moved;
        velocity[i] += sped;
        step[i] += moved - sped * world->dt;
        if (!common) {
            bounds = vni_bounds_of(world, (vni_ref){table, first.row + i});
            range = vni_bounds_range(&bounds, axis);
        }
        if ((position[i] >= range.low && position[i] <= range.high) || moved == 0) continue;
        // A body that is pushed over a mirror is only held there; it was not flying that way.
        int32_t mode = bounds.mode == VN_BOUNDS_BOUNCE ? VN_BOUNDS_CLAMP : bounds.mode;
        vni_keep_inside((vni_track){position + i, velocity + i, step + i}, range, mode, world->dt);
    }
}

static vn_vec3 from_fixed(const uint64_t *sums, float factor) {
    vn_vec3 sum = {(float)(int64_t)sums[0], (float)(int64_t)sums[1], (float)(int64_t)sums[2]};
    return vn_times(sum, factor / VNI_PUSH_UNIT);
}

// Bodies that a limit holds stand in an exact line, where no push has a part that would let one
// step out. So those that are squeezed there lean inwards, each by a little more or less.
static vn_vec3 lean_from_limits(const vn_world *world, vni_ref ref) {
    vn_box bounds = vni_bounds_of(world, ref);
    float lean = vni_lane(ref, VNI_RADIUS).f * (float)(vni_serial_at(ref.table, ref.row) % 7) / 128;
    float by[2];
    for (int axis = 0; axis < 2; axis++) {
        vni_range range = vni_bounds_range(&bounds, axis);
        float at = vni_lane(ref, VNI_POSITION + axis).f;
        by[axis] = lean * (float)((at == range.low) - (at == range.high));
    }
    return vn_xy(by[0], by[1]);
}

static void apply(vn_world *world, const vni_side_page *page) {
    const uint32_t *ranks = world->solids->ranks.items + page->before;
    vni_push *pushes = world->solids->pushes.items;
    shove shoves[VNI_PAGE_ROWS];
    shove *end = shoves;
    for (uint32_t row = 0; row < (uint32_t)page->bodies.count; row++) {
        end->row = row;
        if (ranks[row] != VNI_MISSING) end += pushes[ranks[row]].contacts > 0;
    }
    bool walled = vn_wall_grid(world).columns > 0;
    for (shove *s = shoves; s < end; s++) {
        vni_push *push = &pushes[ranks[s->row]];
        // Pushes from many sides at once would overshoot, and a crowd would boil.
        s->position = from_fixed(push->position,
                                 firmness * 2 / (float)(push->contacts + (push->contacts < 2)));
        s->velocity = from_fixed(push->velocity, 1 / (float)(push->impacts + (push->impacts < 1)));
        vni_ref ref = {page->first.table, page->first.row + s->row};
        if ((push->position[0] == 0 || push->position[1] == 0) && push->contacts > 1) {
            s->position = vn_plus(s->position, lean_from_limits(world, ref));
        }
        *push = (vni_push){0};
        if (walled && (s->position.x != 0 || s->position.y != 0)) {
            s->position = vni_walls_allow(world, ref, s->position);
        }
    }
    for (int axis = 0; axis < 3; axis++) apply_axis(world, page->first, shoves, end, axis);
}

static bool holds_solids(const vni_table *table) {
    return table->count && vni_table_has(table, VNI_SOLID) && table->key.depth == 0 &&
           table->key.roles & VNI_ROLE_BODY;
}

static void rank_rows(struct vni_solids *solids) {
    uint32_t *ranks = solids->ranks.items;
    memset(ranks, 0xff, solids->side.rows * sizeof *ranks);
    for (int i = 0; i < VNI_MAX_BANDS; i++) {
        const vni_band *band = &solids->grid.bands[i];
        uint32_t first = solids->band_starts[i];
        uint32_t count = vni_entry_count(band);
        for (uint32_t entry = 0; entry < count; entry++) {
            uint32_t place = band->sorted_places[entry]; // in the first band, the row of the side
            if (i > 0)
                place = vni_page_of(&solids->side, band->ids[place])->before +
                        vni_row_of(band->ids[place]);
            ranks[place] = first + entry;
        }
        solids->band_starts[i + 1] = first + count;
    }
}

static void copy_bodies(void *context, int task, uint32_t index) {
    (void)task;
    const vn_world *world = context;
    const vni_side_page *page = &world->solids->side.pages.items[index];
    const vni_table *table = page->first.table;
    uint32_t at = page->first.row >> VNI_PAGE_SHIFT;
    const vni_bodies b = vni_bodies_of(world, table, at);
    const vn_solid *kinds = vni_component(page->first, VNI_SOLID);
    const uint32_t *ranks = world->solids->ranks.items + page->before;
    vni_solid_body *bodies = world->solids->bodies.items;
    float masses[VNI_PAGE_ROWS];
    world->kernels->weigh(masses, vni_floats(table, VNI_MASS, at),
                          vni_floats(table, VNI_PARTS_MASS, at), NULL, b.count);
    for (uint32_t row = 0; row < (uint32_t)b.count; row++) {
        if (ranks[row] == VNI_MISSING) continue;
        bodies[ranks[row]] = (vni_solid_body){vni_vector_at(b.position, row),
                                              b.radius[row],
                                              vni_vector_at(b.velocity, row),
                                              kinds[row].fixed ? 0 : 1 / masses[row],
                                              vni_min(vni_max(kinds[row].bounce, 0), 1),
                                              index << VNI_PAGE_SHIFT | row};
    }
}

static bool reserve_pushes(struct vni_solids *solids, const vn_allocator *allocator) {
    uint32_t had = solids->pushes.capacity;
    if (!VNI_RESERVE(allocator, &solids->pushes, solids->side.rows)) return false;
    for (uint32_t i = had; i < solids->pushes.capacity; i++)
        solids->pushes.items[i] = (vni_push){0};
    return true;
}

static bool gather(vn_world *world) {
    const vn_allocator *allocator = vni_allocator_of(world);
    if (!world->solids) world->solids = vni_alloc_zeroed(allocator, 1, sizeof *world->solids);
    struct vni_solids *solids = world->solids;
    if (!solids) return false;
    vni_side *side = &solids->side;
    vni_side_clear(side);
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        vni_table *table = world->store.tables.items[i];
        if (holds_solids(table)) vni_side_add(world, side, table, false);
    }
    if (side->rows == 0 || !VNI_RESERVE(allocator, &solids->bodies, side->rows) ||
        !VNI_RESERVE(allocator, &solids->ranks, side->rows) || !reserve_pushes(solids, allocator) ||
        !vni_grid_build(&solids->grid, world, side, vni_sample_sizes(side).median, false)) {
        return false;
    }
    rank_rows(solids);
    vni_each_side_page(world, side, vni_task_count(world, (size_t)side->rows * 4), copy_bodies,
                       world);
    return true;
}

void vni_push_solids(vn_world *world) {
    uint32_t rows = 0;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        if (holds_solids(world->store.tables.items[i])) rows += world->store.tables.items[i]->count;
    }
    if (rows < 2 || !vni_fed(world, gather(world))) return;
    vni_sum_pushes(world);
    const vni_side *side = &world->solids->side;
    for (uint32_t i = 0; i < side->pages.count; i++) apply(world, &side->pages.items[i]);
}
