// Solid roots that overlap push each other apart.
//
// Each body works out its own push from where all of them stood before any was pushed, and sums
// in fixed point. So the result depends neither on an order nor on the threads.
#include "base/hash.h"
#include "base/workers.h"
#include "sim/bounds.h"
#include "sim/hits/grid.h"
#include "sim/modules.h"
#include "sim/pages.h"
#include "sim/phases.h"

#include <vernier/hit.h>

// Some overlap is left, so that solid bodies that ram each other still strike.
static const float firmness = 0.8f;
static const float fixed_unit = 1 << 20;

typedef struct body {
    vn_vec3 position, velocity;
    float radius, bounce;
    float lightness; // 1 / mass, or 0 if it is fixed
    uint64_t serial;
} body;

typedef struct shove {
    vn_vec3 position, velocity;
} shove;

struct vni_solids {
    vni_grid grid;
    VNI_ARRAY(body) bodies; // one for each row of each table of solids
    VNI_ARRAY(shove) shoves;
    const vni_kernels *kernels;
    uint32_t tasks;
};

void vni_solids_free(vn_world *world) {
    const vn_allocator *allocator = vni_allocator_of(world);
    if (!world->solids) return;
    vni_grid_free(&world->solids->grid, allocator);
    vni_free(allocator, world->solids->bodies.items);
    vni_free(allocator, world->solids->shoves.items);
    vni_free(allocator, world->solids);
}

static bool holds_solids(const vni_table *table) {
    return table->count && vni_table_has(table, VNI_SOLID) && table->key.depth == 0 &&
           table->key.roles & VNI_ROLE_BODY;
}

static void gather_page(vn_world *world, const vni_table *table, uint32_t page,
                        const vni_spheres *room) {
    struct vni_solids *solids = world->solids;
    vni_bodies b = vni_bodies_of(world, table, page);
    const vn_solid *kinds = table->components[VNI_SOLID].pages[page];
    float masses[VNI_PAGE_ROWS];
    world->kernels->weigh(masses, vni_floats(table, VNI_MASS, page),
                          vni_floats(table, VNI_PARTS_MASS, page), NULL, b.count);
    for (int i = 0; i < b.count; i++) {
        uint32_t row = (page << VNI_PAGE_SHIFT) + (uint32_t)i;
        uint32_t id = solids->bodies.count++;
        vn_vec3 at = {b.position[0][i], b.position[1][i], b.position[2][i]};
        solids->bodies.items[id] = (body){at,
                                          {b.velocity[0][i], b.velocity[1][i], b.velocity[2][i]},
                                          b.radius[i],
                                          vni_min(vni_max(kinds[i].bounce, 0), 1),
                                          kinds[i].fixed ? 0 : 1 / masses[i],
                                          vni_serial_at(table, row)};
        if (!vni_row_lives(table, row)) continue;
        vni_sphere sphere = {at.x, at.y, at.z, vni_padded(b.radius[i], at.x, at.y, at.z)};
        vni_grid_put(&solids->grid, room, solids->grid.spheres.count++, sphere, id);
    }
}

static bool gather(vn_world *world, uint32_t rows) {
    const vn_allocator *allocator = vni_allocator_of(world);
    if (!world->solids) world->solids = vni_alloc_zeroed(allocator, 1, sizeof *world->solids);
    struct vni_solids *solids = world->solids;
    if (!solids) return false;
    vni_grid_start(&solids->grid, &world->globals->bounds);
    vni_spheres room;
    if (!vni_grid_room(&solids->grid, allocator, rows, &room) ||
        !VNI_RESERVE(allocator, &solids->bodies, rows) ||
        !VNI_RESERVE(allocator, &solids->shoves, rows)) {
        return false;
    }
    solids->bodies.count = 0;
    const vni_table *largest = NULL;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        const vni_table *table = world->store.tables.items[i];
        if (!holds_solids(table)) continue;
        if (!largest || table->count > largest->count) largest = table;
        for (uint32_t page = 0; page < vni_table_pages(table); page++) {
            gather_page(world, table, page, &room);
        }
    }
    memset(solids->shoves.items, 0, rows * sizeof(shove));
    float typical = vni_padded(largest ? vni_cell_at(largest, VNI_RADIUS, 0).f : 1, 0, 0, 0);
    return vni_grid_build(&solids->grid, world, typical, typical, false);
}

typedef struct tally {
    const struct vni_solids *solids;
    const body *self;
    uint64_t sums[6];
    int contacts, impacts;
} tally;

static void add_fixed(uint64_t *sums, vn_vec3 direction, float amount) {
    vn_vec3 v = vn_times(direction, vni_min(amount, VNI_HUGE) * fixed_unit);
    sums[0] += (uint64_t)(int64_t)v.x;
    sums[1] += (uint64_t)(int64_t)v.y;
    sums[2] += (uint64_t)(int64_t)v.z;
}

static vn_vec3 from_fixed(const uint64_t *sums, float factor) {
    vn_vec3 sum = {(float)(int64_t)sums[0], (float)(int64_t)sums[1], (float)(int64_t)sums[2]};
    return vn_times(sum, factor / fixed_unit);
}

// Bodies at one point have no direction between them, so their ages pick one.
static vn_vec3 direction_by_age(uint64_t self, uint64_t other) {
    vn_vec3 direction = vn_direction((float)(vni_hash_word(self + other, self ^ other) % 360));
    return self < other ? direction : vn_times(direction, -1);
}

static void feel(void *context, uint32_t id) {
    tally *t = context;
    const body *self = t->self;
    const body *other = &t->solids->bodies.items[id];
    if (other == self) return;
    vn_vec3 away =
        vni_nearest_image(&t->solids->grid.seam, vn_minus(self->position, other->position));
    float distance = vn_length(away);
    float depth = self->radius + other->radius - distance;
    if (!(depth > 0)) return;
    away = distance > 1e-6f ? vn_times(away, 1 / distance)
                            : direction_by_age(self->serial, other->serial);
    float share = self->lightness / (self->lightness + other->lightness);
    add_fixed(t->sums, away, depth * share);
    t->contacts++;
    float closing = vn_dot(vn_minus(other->velocity, self->velocity), away);
    if (!(closing > 0)) return;
    add_fixed(t->sums + 3, away, closing * share * (1 + vni_max(self->bounce, other->bounce)));
    t->impacts++;
}

// In the grid's order, in which neighbours follow each other and stay in the cache.
static void shove_share(void *context, int task) {
    const struct vni_solids *solids = context;
    const vni_spheres *spheres = &solids->grid.sorted.columns;
    uint64_t count = solids->grid.sorted.count;
    uint64_t end = count * ((uint32_t)task + 1) / solids->tasks;
    for (uint64_t i = count * (uint32_t)task / solids->tasks; i < end; i++) {
        tally t = {.solids = solids, .self = &solids->bodies.items[spheres->id[i]]};
        if (t.self->lightness == 0) continue;
        vni_sphere sphere = {spheres->x[i], spheres->y[i], spheres->z[i], spheres->radius[i]};
        solids->kernels->search(&solids->grid, sphere, feel, &t);
        if (t.contacts == 0) continue;
        // Pushes from many sides at once would overshoot, and a crowd would boil.
        solids->shoves.items[spheres->id[i]] =
            (shove){from_fixed(t.sums, firmness * 2 / vni_max((float)t.contacts, 2)),
                    from_fixed(t.sums + 3, 1 / vni_max((float)t.impacts, 1))};
    }
}

static void apply_axis(vn_world *world, vni_table *table, uint32_t page, const shove *shoves,
                       int axis) {
    int rows = (int)vni_page_rows(table, page);
    int first = 0;
    while (first < rows && (&shoves[first].position.x)[axis] == 0 &&
           (&shoves[first].velocity.x)[axis] == 0)
        first++;
    if (first == rows || !vni_own_lanes(world, table, VNI_POSITION + axis, 1) ||
        !vni_own_lanes(world, table, VNI_VELOCITY + axis, 1) ||
        !vni_own_lanes(world, table, VNI_STEP + axis, 1)) {
        return;
    }
    float *position = vni_floats(table, VNI_POSITION + axis, page);
    float *velocity = vni_floats(table, VNI_VELOCITY + axis, page);
    float *step = vni_floats(table, VNI_STEP + axis, page);
    vn_box bounds = {0};
    bool common = vni_table_bounds(world, table, &bounds);
    vni_range range = vni_bounds_range(&bounds, axis);
    for (int i = first; i < rows; i++) {
        float moved = (&shoves[i].position.x)[axis];
        float sped = (&shoves[i].velocity.x)[axis];
        position[i] += moved;
        velocity[i] += sped;
        step[i] += moved - sped * world->dt;
        if (!common) {
            bounds = vni_bounds_of(world, (vni_ref){table, (page << VNI_PAGE_SHIFT) + (uint32_t)i});
            range = vni_bounds_range(&bounds, axis);
        }
        if ((position[i] >= range.low && position[i] <= range.high) || moved == 0) continue;
        // A body that is pushed over a mirror is only held there; it was not flying that way.
        int32_t mode = bounds.mode == VN_BOUNDS_BOUNCE ? VN_BOUNDS_CLAMP : bounds.mode;
        vni_keep_inside((vni_track){position + i, velocity + i, step + i}, range, mode, world->dt);
    }
}

static void apply(vn_world *world, vni_table *table, shove *shoves) {
    for (uint32_t row = 0; row < table->count; row++) {
        vn_vec3 *push = &shoves[row].position;
        if (push->x != 0 || push->y != 0)
            *push = vni_walls_allow(world, (vni_ref){table, row}, *push);
    }
    for (uint32_t page = 0; page < vni_table_pages(table); page++) {
        for (int axis = 0; axis < 3; axis++) {
            apply_axis(world, table, page, shoves + (page << VNI_PAGE_SHIFT), axis);
        }
    }
}

void vni_push_solids(vn_world *world) {
    uint32_t rows = 0;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        if (holds_solids(world->store.tables.items[i])) rows += world->store.tables.items[i]->count;
    }
    if (rows < 2 || !vni_fed(world, gather(world, rows))) return;
    struct vni_solids *solids = world->solids;
    solids->kernels = world->kernels;
    solids->tasks = (uint32_t)vni_task_count(world, (size_t)rows * 16);
    vni_workers_run(world->workers, shove_share, solids, (int)solids->tasks);
    shove *shoves = solids->shoves.items;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        vni_table *table = world->store.tables.items[i];
        if (!holds_solids(table)) continue;
        apply(world, table, shoves);
        shoves += table->count;
    }
}
