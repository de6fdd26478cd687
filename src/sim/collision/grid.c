#include "sim/collision/grid.h"

#include "base/workers.h"
#include "sim/world.h"

enum { ENTRY_COST = 8 }; // in rows of motion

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
    for (int z = 0; z < z_count; z++) {
        for (int y = 0; y < y_count; y++) {
            for (int x = 0; x < x_count; x++) ghosts[count++] = (vn_vec3){xs[x], ys[y], zs[z]};
        }
    }
    return count;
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
        vni_bands_sort(job->grid);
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
        bool counts = i < 2 || grid->deep;
        grid->seam.low[i] = seam->low[grid->axes[i]];
        grid->seam.size[i] = counts ? seam->size[grid->axes[i]] : 0;
        grid->seam.inverse[i] = counts ? seam->inverse[grid->axes[i]] : 0;
        extents[i] = fabsf(seam->low[i]) + seam->size[i];
    }
    grid->margin = vni_padded(0, (vn_vec3){extents[0], extents[1], extents[2]});
    grid->probe_radius = probe_radius;
    for (vni_band *band = grid->bands; band < grid->bands + VNI_MAX_BANDS; band++) {
        band->count = band->admitted = 0;
        band->largest = 0;
    }
}

bool vni_grid_index(vni_grid *grid, vn_world *world, const vni_body_list *list,
                    const vni_body_list *probes, uint32_t admitted_pages) {
    vni_seam seam = vni_seam_of(&world->globals->bounds);
    vni_sample own = vni_sample_of(list);
    vni_sample others = vni_sample_of(probes);
    choose_axes(grid, &seam, &own, &others);
    grid->plain = !grid->deep && !list->pages.items->channels && !probes->pages.items->channels;
    start(grid, &seam, others.large);
    grid->first_band_radius = 2 * own.median + others.large;
    int tasks = vni_task_count(world, (size_t)list->rows * ENTRY_COST);
    if (!vni_bands_fill(grid, world, list, vni_min(own.large, grid->first_band_radius), tasks))
        return false;

    finish_job job = {grid, admitted_pages};
    if (tasks > 1) {
        vni_workers_run(world->workers, finish_task, &job, 2);
    } else {
        finish_task(&job, 0);
        finish_task(&job, 1);
    }
    return true;
}

void vni_grid_free(vni_grid *grid, const vn_allocator *allocator) {
    for (int i = 0; i < VNI_MAX_BANDS; i++) {
        vni_free(allocator, grid->bands[i].spheres.x);
        vni_free(allocator, grid->bands[i].starts.items);
    }
    vni_free(allocator, grid->sieve.items);
}
