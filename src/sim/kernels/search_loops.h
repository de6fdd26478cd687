// The kernels of the broad phase. See grid.h for what they search.
#ifndef VNI_SEARCH_LOOPS_H
#define VNI_SEARCH_LOOPS_H

#include "sim/hits/grid.h"

static void enclose_into(float *restrict x, float *restrict y, float *restrict z,
                         float *restrict radius, vni_bodies b) {
    for (int i = 0; i < b.count; i++) {
        vn_vec3 end = {b.position[0][i], b.position[1][i], b.position[2][i]};
        vn_vec3 step = {b.velocity[0][i] * b.dt + b.step[0][i],
                        b.velocity[1][i] * b.dt + b.step[1][i],
                        b.velocity[2][i] * b.dt + b.step[2][i]};
        vni_sphere sphere = vni_enclose(end, step, b.radius[i]);
        x[i] = sphere.x;
        y[i] = sphere.y;
        z[i] = sphere.z;
        radius[i] = sphere.radius;
    }
}

static void enclose(const vni_spheres *out, const vni_bodies *bodies) {
    enclose_into(out->x, out->y, out->z, out->radius, *bodies);
}

// The sieve cannot judge a body that is larger than its reach or beyond a seam. Such a body gets
// the bit that is always set, so that the loop needs no branch for it.
static void find_bits(uint32_t *restrict bits, const vni_grid *grid, vni_bodies b) {
    const vni_lattice cells = grid->sieve_cells;
    const vni_range across = vni_seam_range(&grid->seam, 0);
    const vni_range up = vni_seam_range(&grid->seam, 1);
    const float reach = grid->reach * 0.9999f;
    for (int i = 0; i < b.count; i++) {
        float half_x = (b.velocity[0][i] * b.dt + b.step[0][i]) * 0.5f;
        float half_y = (b.velocity[1][i] * b.dt + b.step[1][i]) * 0.5f;
        float x = b.position[0][i] - half_x;
        float y = b.position[1][i] - half_y;
        bool judged = (vni_max(fabsf(half_x), fabsf(half_y)) + b.radius[i] <= reach) &
                      (x >= across.low) & (x <= across.high) & (y >= up.low) & (y <= up.high);
        uint32_t bit = vni_fold(&cells, vni_cell_of(x, cells.per_x), vni_cell_of(y, cells.per_y));
        bits[i] = judged ? bit : cells.mask + 1;
    }
}

// Two loops, because the first vectorises and the second cannot. The second always writes, and
// steps on only if the bit is set: a branch here would be mispredicted for every survivor.
static int sift(uint16_t *restrict rows, const vni_grid *grid, const vni_bodies *bodies) {
    uint32_t bits[VNI_PAGE_ROWS];
    find_bits(bits, grid, *bodies);
    const uint32_t *sieve = grid->sieve.items;
    size_t kept = 0;
#pragma GCC unroll 4
    for (int i = 0, count = bodies->count; i < count; i++) {
        rows[kept] = (uint16_t)i;
        kept += sieve[bits[i] / 32] >> bits[i] % 32 & 1;
    }
    return (int)kept;
}

// One bit for each of the eight spheres from `first` on that overlaps the probe.
static inline uint32_t overlaps(const vni_grid *grid, vni_sphere probe, size_t first) {
    static const uint32_t bits[VNI_SEARCH_WIDTH] = {1, 2, 4, 8, 16, 32, 64, 128};
    const vni_spheres *spheres = &grid->sorted.columns;
    uint32_t found = 0;
#pragma GCC unroll 1 // unrolled first, it would not be vectorised
    for (size_t i = 0; i < VNI_SEARCH_WIDTH; i++) {
        float x = spheres->x[first + i] - probe.x;
        float y = spheres->y[first + i] - probe.y;
        float z = (spheres->z[first + i] - probe.z) * grid->z_scale;
        float apart = spheres->radius[first + i] + probe.radius;
        found |= bits[i] & -(uint32_t)(x * x + y * y + z * z <= apart * apart);
    }
    return found;
}

typedef struct quest {
    const vni_grid *grid;
    const vni_band *band;
    vni_visitor *visit;
    void *context;
} quest;

// Testing a whole vector, and masking off what lies past the end, spares the loop's exit branch.
static inline void search_cells(const quest *q, vni_sphere probe, int32_t row, uint32_t from_cell,
                                uint32_t to_cell) {
    const uint32_t *starts = q->grid->starts.items + q->band->first_cell;
    const vni_spheres *spheres = &q->grid->sorted.columns;
    uint32_t first = starts[from_cell];
    uint32_t end = starts[to_cell];
    do {
        uint32_t left = end - first < VNI_SEARCH_WIDTH ? end - first : VNI_SEARCH_WIDTH;
        uint32_t found = overlaps(q->grid, probe, first) & ((1u << left) - 1);
        for (; found; found &= found - 1) {
            uint32_t at = first + (uint32_t)__builtin_ctz(found);
            // Two rows can fold onto one cell; a sphere counts only in its own.
            if (vni_cell_of(spheres->y[at], q->band->cells.per_y) != row) continue;
            q->visit(q->context, spheres->id[at]);
        }
        first += VNI_SEARCH_WIDTH;
    } while (first < end);
}

static inline void search_rows(const quest *q, vni_sphere probe, float reach) {
    const vni_lattice *cells = &q->band->cells;
    int32_t left = vni_cell_of(probe.x - reach, cells->per_x);
    uint32_t width = (uint32_t)(vni_cell_of(probe.x + reach, cells->per_x) - left) + 1;
    if (width > cells->mask) width = cells->mask + 1;
    int32_t top = vni_cell_of(probe.y + reach, cells->per_y);
    for (int32_t row = vni_cell_of(probe.y - reach, cells->per_y); row <= top; row++) {
        uint32_t from = vni_fold(cells, left, row);
        uint32_t to = from + width;
        if (to > cells->mask + 1) {
            search_cells(q, probe, row, 0, to - cells->mask - 1);
            to = cells->mask + 1;
        }
        search_cells(q, probe, row, from, to);
    }
}

// For a probe that would cover much of the band's cells, or meet itself round the world.
static void search_whole_band(const quest *q, vni_sphere probe) {
    const vni_spheres *spheres = &q->grid->sorted.columns;
    uint32_t first = q->grid->starts.items[q->band->first_cell];
    for (uint32_t at = first; at < first + q->band->count; at++) {
        float x = vni_nearest_offset(spheres->x[at] - probe.x, q->grid->seam.size[0]);
        float y = vni_nearest_offset(spheres->y[at] - probe.y, q->grid->seam.size[1]);
        float apart = spheres->radius[at] + probe.radius;
        if (x * x + y * y <= apart * apart) q->visit(q->context, spheres->id[at]);
    }
}

static void search_images(const quest *q, vni_sphere probe, float reach) {
    const vni_seam *seam = &q->grid->seam;
    if ((seam->size[0] > 0 && reach * 2.01f >= seam->size[0]) ||
        (seam->size[1] > 0 && reach * 2.01f >= seam->size[1])) {
        search_whole_band(q, probe);
        return;
    }
    float xs[3];
    float ys[3];
    int x_count = vni_images(seam, 0, probe.x, reach, xs);
    int y_count = vni_images(seam, 1, probe.y, reach, ys);
    for (int i = 0; i < x_count * y_count; i++) {
        search_rows(q, (vni_sphere){xs[i % x_count], ys[i / x_count], probe.z, probe.radius},
                    reach);
    }
}

static void search(const vni_grid *grid, vni_sphere probe, vni_visitor *visit, void *context) {
    const vni_range across = vni_seam_range(&grid->seam, 0);
    const vni_range up = vni_seam_range(&grid->seam, 1);
    probe.x = vni_within_seam(&grid->seam, 0, probe.x);
    probe.y = vni_within_seam(&grid->seam, 1, probe.y);
    probe.radius += grid->margin;
    for (int i = 0; i < grid->band_count; i++) {
        const quest q = {grid, &grid->bands[i], visit, context};
        if (q.band->count == 0) continue;
        float reach = probe.radius + q.band->largest;
        if (!(reach * q.band->cells.per_x < (float)q.band->count + 1)) {
            search_whole_band(&q, probe);
        } else if (probe.x - reach >= across.low && probe.x + reach <= across.high &&
                   probe.y - reach >= up.low && probe.y + reach <= up.high) {
            search_rows(&q, probe, reach);
        } else {
            search_images(&q, probe, reach);
        }
    }
}

#endif
