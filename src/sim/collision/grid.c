#include "sim/collision/grid.h"

#include "base/workers.h"
#include "sim/world.h"

enum { COLUMNS = 12, BAND_RATIO = 6 };

// Rows start a golden ratio of the table apart, which spreads any number of them evenly. Planes
// have an irrational ratio of their own.
vni_spatial_hash vni_spatial_hash_for(const vni_grid *grid, uint64_t wanted, float per_unit) {
    uint32_t cells = 128;
    while (cells < wanted && cells < 1u << 30) cells *= 2;
    return (vni_spatial_hash){.per_unit = {per_unit, per_unit, grid->deep ? per_unit : 0},
                              .stride = (uint32_t)(cells * 0.6180339887) | 1,
                              .plane_stride = grid->deep ? (uint32_t)(cells * 0.4142135624) | 1 : 0,
                              .mask = cells - 1,
                              .low = -1e9f,
                              .high = 1e9f};
}

int vni_grid_ghosts(const vni_grid *grid, vni_sphere sphere, float reach,
                    vn_vec3 ghosts[VNI_MAX_GHOSTS]) {
    float xs[3];
    float ys[3];
    float zs[3];
    int x_count = vni_ghosts(&grid->seam, 0, sphere.x, reach, xs);
    int y_count = vni_ghosts(&grid->seam, 1, sphere.y, reach, ys);
    int z_count = vni_ghosts(&grid->seam, 2, sphere.z, reach, zs);
    int count = 0;
    for (int z = 0; z < (grid->deep ? z_count : 1); z++) {
        for (int y = 0; y < y_count; y++) {
            for (int x = 0; x < x_count; x++) ghosts[count++] = (vn_vec3){xs[x], ys[y], zs[z]};
        }
    }
    return count;
}

// The columns share one allocation, with room behind each for a vector to read past its end.
static bool reserve(vni_band *band, const vn_allocator *allocator, size_t wanted) {
    if (wanted + VNI_SEARCH_WIDTH <= band->capacity) return true;
    size_t room = wanted + wanted / 4 + 64;
    float *x =
        room < UINT32_MAX / 2 ? vni_alloc_zeroed(allocator, room, COLUMNS * sizeof *x) : NULL;
    if (!x) return false;
    for (size_t column = 0; band->count && column < COLUMNS; column++) {
        memcpy(x + column * room, band->spheres.x + column * band->capacity,
               band->count * sizeof *x);
    }
    vni_free(allocator, band->spheres.x);
    band->spheres = (vni_spheres){x, x + room, x + 2 * room, x + 3 * room};
    uint32_t **words[] = {&band->ids,           &band->channels,      &band->points,
                          &band->cells,         &band->places,        &band->sieve_bits,
                          &band->sorted_points, &band->sorted_indices};
    for (size_t i = 0; i < VNI_COUNT_OF(words); i++) *words[i] = (uint32_t *)x + (4 + i) * room;
    band->capacity = (uint32_t)room;
    return true;
}

static bool plan_cells(const vni_grid *grid, vni_band *band, const vn_allocator *allocator,
                       float radius) {
    float span = 2 * (radius + grid->probe_radius + grid->margin);
    band->cell_hash = vni_spatial_hash_for(grid, band->count / 2, (1 << VNI_COLUMN_SHIFT) / span);
    band->starts.count = band->cell_hash.mask + 4;
    return VNI_RESERVE(allocator, &band->starts, band->starts.count);
}

static vni_sphere within_seam(const vni_grid *grid, vni_sphere sphere) {
    sphere.x = vni_within_seam(&grid->seam, 0, sphere.x);
    sphere.y = vni_within_seam(&grid->seam, 1, sphere.y);
    sphere.z = vni_within_seam(&grid->seam, 2, sphere.z);
    return sphere;
}

// The first band has a place for each row of the list, so that its pages can be filled at once.
typedef struct fill_job {
    vni_grid *grid;
    const vni_kernels *kernels;
    const vni_body_list *list;
    struct {
        float largest;
        bool overflows;
    } tasks[VNI_MAX_TASKS];
} fill_job;

static void fill_page(void *context, int task, uint32_t index) {
    fill_job *f = context;
    vni_grid *grid = f->grid;
    vni_band *band = grid->bands;
    const vni_body_page turned = vni_turned_page(grid, &f->list->pages.items[index]);
    const vni_body_page *page = &turned;
    uint32_t first = page->before;
    int count = page->bodies.count;
    const vni_spheres spheres = {band->spheres.x + first, band->spheres.y + first,
                                 band->spheres.z + first, band->spheres.radius + first};
    f->kernels->grid.bounding_spheres(&spheres, grid, page, NULL, count);
    f->kernels->grid.wrap_spheres(&spheres, &grid->seam, count);
    for (int row = 0; !grid->plain && row < count; row++) {
        (band->channels + first)[row] = vni_channel_at(page, (uint32_t)row);
    }
    float largest =
        f->kernels->grid.assign_cells(grid, band, first, index << VNI_PAGE_SHIFT, count);
    if (!(largest <= grid->first_band_radius) || page->first.table->holes.count) {
        const vni_cell *slots = vni_item_at(&page->first.table->lanes[VNI_SLOT], page->first.row);
        largest = 0;
        for (uint32_t row = 0; row < (uint32_t)count; row++) {
            bool fits = spheres.radius[row] <= grid->first_band_radius;
            if (fits) largest = vni_max(largest, spheres.radius[row]);
            if (fits && slots[row].u < VNI_HOLE) continue;
            band->cells[first + row] = band->cell_hash.mask + 1;
            band->sieve_bits[first + row] = 0;
            f->tasks[task].overflows |= !fits;
        }
    }
    f->tasks[task].largest = vni_max(f->tasks[task].largest, largest);
}

static bool add_to_later_band(vni_grid *grid, const vn_allocator *allocator, vni_sphere sphere,
                              uint32_t id, uint32_t channel) {
    vni_band *band = &grid->bands[1];
    float limit = BAND_RATIO * (grid->first_band_radius + grid->probe_radius);
    for (; sphere.radius > limit && band < &grid->bands[VNI_MAX_BANDS - 1]; band++) {
        limit *= BAND_RATIO;
    }
    if (!reserve(band, allocator, (size_t)band->count + 1)) return false;
    vni_put_sphere(&band->spheres, band->count, within_seam(grid, sphere));
    band->channels[band->count] = channel;
    band->ids[band->count++] = id;
    band->largest = vni_max(band->largest, sphere.radius);
    return true;
}

static bool fill_later_bands(const fill_job *f, const vn_allocator *allocator) {
    vni_grid *grid = f->grid;
    for (uint32_t index = 0; index < grid->bands[0].count; index++) {
        if (grid->bands[0].spheres.radius[index] <= grid->first_band_radius) continue;
        uint32_t id = grid->bands[0].ids[index];
        vni_ref ref = vni_body_ref(f->list, id);
        if (!vni_row_lives(ref.table, ref.row)) continue;
        vni_body_page page = vni_turned_page(grid, vni_page_of(f->list, id));
        vni_path path = vni_path_at(&page.bodies, vni_row_of(id));
        uint32_t channel = vni_channel_at(&page, vni_row_of(id));
        for (int i = 0, pieces = vni_piece_count(path, 2 * grid->first_band_radius, &grid->seam);
             i < pieces; i++) {
            vni_sphere piece = vni_piece_sphere(path, i, pieces);
            if (!add_to_later_band(grid, allocator, piece, id, channel)) return false;
        }
    }
    for (vni_band *band = &grid->bands[1]; band < grid->bands + VNI_MAX_BANDS; band++) {
        if (band->count == 0) continue;
        if (!plan_cells(grid, band, allocator, band->largest)) return false;
        f->kernels->grid.assign_cells(grid, band, 0, VNI_MISSING, (int)band->count);
    }
    return true;
}

// A counting sort. A load may have to wait until all earlier stores know their addresses, so no
// loop here both looks up where to store and stores there.
static void sort_band(const vni_band *band) {
    VNI_ASSERT(band->count + VNI_SEARCH_WIDTH <= band->capacity);
    uint32_t *restrict starts = band->starts.items;
    uint32_t *restrict places = band->places;
    const uint32_t *cells = band->cells;
    const uint32_t count = band->count;
    memset(starts, 0, band->starts.count * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) places[i] = (starts + 1)[cells[i]]++;
    for (uint32_t cell = 0, sum = 0, end = band->starts.count; cell < end; cell++) {
        starts[cell] = sum += starts[cell];
    }
    for (uint32_t i = 0; i < count; i++) places[i] += starts[cells[i]];
    uint32_t *restrict sorted_points = band->sorted_points;
    uint32_t *restrict sorted_indices = band->sorted_indices;
    const uint32_t *points = band->points;
    for (uint32_t i = 0; i < count; i++) sorted_indices[places[i]] = i;
    for (uint32_t i = 0; i < count; i++) sorted_points[i] = points[sorted_indices[i]];
    VNI_ASSERT(starts[band->cell_hash.mask + 2] == count);
}

static void sort_bands(vni_grid *grid) {
    for (int i = 0; i < VNI_MAX_BANDS; i++) {
        if (grid->bands[i].count) sort_band(&grid->bands[i]);
    }
}

// Ids rise along each band.
static uint32_t spheres_below(const vni_band *band, uint32_t id) {
    uint32_t low = band->admitted;
    for (uint32_t high = band->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (band->ids[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void vni_grid_admit(vni_grid *grid, uint32_t pages) {
    for (vni_band *band = grid->bands; band < grid->bands + VNI_MAX_BANDS; band++) {
        if (band->admitted == band->count) continue;
        uint32_t end = spheres_below(band, pages << VNI_PAGE_SHIFT);
        vni_sieve_draw(grid, band, band->admitted, end);
        band->admitted = end;
    }
}

typedef struct finish_job {
    vni_grid *grid;
    uint32_t admitted_pages;
} finish_job;

static void finish_task(void *context, int task) {
    const finish_job *job = context;
    if (task == 0) {
        sort_bands(job->grid);
    } else {
        vni_sieve_clear(job->grid);
        vni_grid_admit(job->grid, job->admitted_pages);
    }
}

// Pairs of the two samples vote for the axis along which they lie nearest, and so the one that
// tells fewest apart. A sample goes by rows, which may be in order of place, so the pairs are
// mixed.
static void choose_axes(vni_grid *grid, const vni_seam *seam, const vni_sample *entries,
                        const vni_sample *probes) {
    int votes[3] = {0};
    int far[3] = {0};
    float span = 2 * (entries->large + probes->large);
    for (uint32_t i = 0; i < probes->count; i++) {
        vni_sphere a = entries->spheres[(13 * i + 5) % entries->count];
        vni_sphere b = probes->spheres[i];
        vn_vec3 offset = vni_wrap_offset(seam, (vn_vec3){b.x - a.x, b.y - a.y, b.z - a.z});
        const float apart[] = {fabsf(offset.x), fabsf(offset.y), fabsf(offset.z)};
        int nearest = apart[1] < apart[2] ? 1 : 2;
        votes[apart[0] < apart[nearest] ? 0 : nearest]++;
        for (int axis = 0; axis < 3; axis++) far[axis] += apart[axis] > span;
    }
    int third = votes[1] > votes[2] ? 1 : 2;
    if (votes[0] > votes[third]) third = 0;
    grid->axes[0] = third == 0 ? 2 : 0;
    grid->axes[1] = third == 1 ? 2 : 1;
    grid->axes[2] = third;
    grid->deep = 3 * far[third] > 2 * (int)probes->count;
}

static void start(vni_grid *grid, const vni_seam *seam, float probe_radius) {
    float extents[3];
    for (int i = 0; i < 3; i++) {
        grid->seam.low[i] = seam->low[grid->axes[i]];
        grid->seam.size[i] = seam->size[grid->axes[i]];
        grid->seam.inverse[i] = seam->inverse[grid->axes[i]];
        extents[i] = fabsf(seam->low[i]) + seam->size[i];
    }
    grid->margin = vni_padded(0, (vn_vec3){extents[0], extents[1], extents[2]});
    grid->probe_radius = probe_radius;
    for (vni_band *band = grid->bands; band < grid->bands + VNI_MAX_BANDS; band++) {
        band->count = band->admitted = 0;
        band->largest = 0;
    }
}

// Indexing a row costs about as much as moving four.
static int task_count_for(const vn_world *world, const vni_body_list *list) {
    return vni_task_count(world, (size_t)list->rows * 4);
}

static bool fill_bands(vni_grid *grid, vn_world *world, const vni_body_list *list, float usual) {
    const vn_allocator *allocator = vni_allocator_of(world);
    vni_band *first = grid->bands;
    if (!reserve(first, allocator, list->rows)) return false;
    first->count = list->rows;
    if (!plan_cells(grid, first, allocator, usual) ||
        !vni_sieve_plan(grid, allocator, list->rows, usual)) {
        return false;
    }
    fill_job f = {.grid = grid, .kernels = world->kernels, .list = list};
    int tasks = task_count_for(world, list);
    vni_share_pages(world, list->pages.count, tasks, fill_page, &f);
    bool overflows = false;
    for (int i = 0; i < tasks; i++) {
        first->largest = vni_max(first->largest, f.tasks[i].largest);
        overflows |= f.tasks[i].overflows;
    }
    return !overflows || fill_later_bands(&f, allocator);
}

bool vni_grid_index(vni_grid *grid, vn_world *world, const vni_body_list *list,
                    const vni_body_list *probes, uint32_t admitted_pages) {
    vni_seam seam = vni_seam_of(&world->globals->bounds);
    vni_sample own = vni_sample_radii(list);
    vni_sample others = vni_sample_radii(probes);
    choose_axes(grid, &seam, &own, &others);
    grid->plain = !grid->deep && !list->pages.items->channels && !probes->pages.items->channels;
    start(grid, &seam, others.large);
    grid->first_band_radius = 2 * own.median + others.large;
    if (!fill_bands(grid, world, list, vni_min(own.large, grid->first_band_radius))) return false;

    finish_job job = {grid, admitted_pages};
    if (task_count_for(world, list) > 1) {
        vni_workers_run(world->workers, finish_task, &job, 2);
    } else {
        finish_task(&job, 0);
        finish_task(&job, 1);
    }
    return true;
}

bool vni_grid_build(vni_grid *grid, vn_world *world, const vni_body_list *list, float probe_radius,
                    bool with_sieve) {
    (void)with_sieve;
    vni_seam seam = vni_seam_of(&world->globals->bounds);
    vni_sample own = vni_sample_radii(list);
    for (int i = 0; i < 3; i++) grid->axes[i] = i;
    grid->plain = true;
    start(grid, &seam, probe_radius);
    grid->first_band_radius = vni_min(own.large, 2 * own.median + probe_radius);
    if (!fill_bands(grid, world, list, grid->first_band_radius)) return false;
    sort_bands(grid);
    for (int i = 0; i < VNI_MAX_BANDS; i++) grid->bands[i].admitted = grid->bands[i].count;
    return true;
}

void vni_grid_free(vni_grid *grid, const vn_allocator *allocator) {
    for (int i = 0; i < VNI_MAX_BANDS; i++) {
        vni_free(allocator, grid->bands[i].spheres.x);
        vni_free(allocator, grid->bands[i].starts.items);
    }
    vni_free(allocator, grid->sieve.items);
}
