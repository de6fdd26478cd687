#include "sim/hits/grid.h"

#include "base/workers.h"
#include "sim/pages.h"

void vni_grid_start(vni_grid *grid, const vn_box *bounds) {
    grid->seam = vni_seam_of(bounds);
    const float *low = grid->seam.low;
    const float *size = grid->seam.size;
    grid->margin = vni_padded(0, fabsf(low[0]) + size[0], fabsf(low[1]) + size[1], 0);
    grid->z_scale = size[2] > 0 ? 0.0f : 1.0f;
    grid->spheres.count = 0;
}

static vni_spheres columns_from(const vni_spheres *columns, uint32_t first) {
    return (vni_spheres){columns->x + first, columns->y + first, columns->z + first,
                         columns->radius + first, columns->id + first};
}

// The five columns share one allocation, with room behind each for a vector to read past its end.
static bool reserve(vni_sphere_list *list, const vn_allocator *allocator, size_t wanted) {
    if (wanted + VNI_SEARCH_WIDTH <= list->capacity) return true;
    size_t capacity = wanted + wanted / 4 + 64;
    float *x =
        capacity < UINT32_MAX / 2 ? vni_alloc_zeroed(allocator, capacity, 5 * sizeof *x) : NULL;
    if (!x) return false;
    for (size_t column = 0; list->count && column < 5; column++) {
        memcpy(x + column * capacity, list->columns.x + column * list->capacity,
               list->count * sizeof *x);
    }
    vni_free(allocator, list->columns.x);
    list->columns = (vni_spheres){x, x + capacity, x + 2 * capacity, x + 3 * capacity,
                                  (uint32_t *)(x + 4 * capacity)};
    list->capacity = (uint32_t)capacity;
    return true;
}

bool vni_grid_room(vni_grid *grid, const vn_allocator *allocator, uint32_t more,
                   vni_spheres *room) {
    if (!reserve(&grid->spheres, allocator, (size_t)grid->spheres.count + more)) return false;
    *room = columns_from(&grid->spheres.columns, grid->spheres.count);
    return true;
}

// Rows start a golden ratio of the table apart, which spreads any number of them evenly.
vni_lattice vni_lattice_for(uint64_t wanted, float width, float height) {
    uint32_t cells = 64;
    while (cells < wanted && cells < 1u << 30) cells *= 2;
    return (vni_lattice){1 / width, 1 / height, (uint32_t)(cells * 0.6180339887) | 1, cells - 1};
}

// The first band takes up to twice the usual size, and each further one eight times the last.
static uint32_t band_of(float radius, float reach, float first_limit) {
    uint32_t band = 0;
    for (float limit = first_limit; radius + reach > limit && band < VNI_MAX_BANDS - 1; band++) {
        limit *= 8;
    }
    return band;
}

// Returns the number of cells, and leaves each sphere's band in `cells`.
static uint32_t plan_bands(vni_grid *grid, float typical, bool sparse) {
    const float *radii = grid->spheres.columns.radius;
    uint32_t *bands = grid->cells.items;
    float first_limit = 2 * (typical + grid->reach);
    float reach = grid->reach;
    float largest = 0;
    memset(grid->bands, 0, sizeof grid->bands);
    grid->bands[0].count = grid->spheres.count;
    for (uint32_t i = 0, count = grid->spheres.count; i < count; i++) {
        bands[i] = band_of(radii[i], reach, first_limit);
        if (bands[i] == 0) {
            if (radii[i] > largest) largest = radii[i];
            continue;
        }
        vni_band *band = &grid->bands[bands[i]];
        band->largest = vni_max(band->largest, radii[i]);
        band->count++;
        grid->bands[0].count--;
    }
    grid->bands[0].largest = largest;

    uint32_t cells = 0;
    for (int i = 0; i < VNI_MAX_BANDS; i++) {
        vni_band *band = &grid->bands[i];
        if (band->count == 0) continue;
        // Behind a sieve the cells are tall, so that most probes look at one row of them.
        float span = 2 * (band->largest + reach + grid->margin);
        band->cells = vni_lattice_for(band->count, span, sparse ? 6 * span : 1.5f * span);
        band->first_cell = cells;
        cells += band->cells.mask + 1;
        grid->band_count = i + 1;
    }
    return cells;
}

// A counting sort. Counts go two places up, so that filling the cells leaves their starts behind.
static void sort_spheres(vni_grid *grid) {
    const vni_spheres from = grid->spheres.columns;
    const vni_spheres to = grid->sorted.columns;
    uint32_t *restrict starts = grid->starts.items;
    uint32_t *restrict cells = grid->cells.items;
    uint32_t count = grid->spheres.count;
    memset(starts, 0, grid->starts.count * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        const vni_band *band = &grid->bands[cells[i]];
        cells[i] =
            band->first_cell + vni_fold(&band->cells, vni_cell_of(from.x[i], band->cells.per_x),
                                        vni_cell_of(from.y[i], band->cells.per_y));
        starts[cells[i] + 2]++;
    }
    for (uint32_t cell = 0, sum = 0, end = grid->starts.count; cell < end; cell++) {
        starts[cell] = sum += starts[cell];
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = starts[cells[i] + 1]++;
        to.x[at] = from.x[i];
        to.y[at] = from.y[i];
        to.z[at] = from.z[i];
        to.radius[at] = from.radius[i];
        to.id[at] = from.id[i];
    }
    grid->sorted.count = count;
}

static void build_half(void *grid, int half) { (half ? vni_sieve_stamp : sort_spheres)(grid); }

bool vni_grid_build(vni_grid *grid, vn_world *world, float typical, float reach, bool with_sieve) {
    const vn_allocator *allocator = vni_allocator_of(world);
    uint32_t count = grid->spheres.count;
    grid->reach = reach;
    grid->band_count = 0;
    grid->sorted.count = 0;
    if (!VNI_RESERVE(allocator, &grid->cells, count) || !reserve(&grid->sorted, allocator, count)) {
        return false;
    }
    uint32_t starts = plan_bands(grid, typical, with_sieve) + 2;
    if (!VNI_RESERVE(allocator, &grid->starts, starts)) return false;
    grid->starts.count = starts;
    if (with_sieve && !vni_sieve_plan(grid, allocator, typical)) return false;
    if (with_sieve && vni_task_count(world, (size_t)count * 8) > 1) {
        vni_workers_run(world->workers, build_half, grid, 2);
    } else {
        sort_spheres(grid);
        if (with_sieve) vni_sieve_stamp(grid);
    }
    return true;
}

void vni_grid_free(vni_grid *grid, const vn_allocator *allocator) {
    vni_free(allocator, grid->spheres.columns.x);
    vni_free(allocator, grid->sorted.columns.x);
    vni_free(allocator, grid->starts.items);
    vni_free(allocator, grid->cells.items);
    vni_free(allocator, grid->sieve.items);
}
