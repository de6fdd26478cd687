// The kernels that turn bodies into spheres, give those their cells in a grid, and sift probes.
// All arithmetic happens here, in vectors, so that the loops that scatter have none left to do.
#ifndef VNI_INDEX_LOOPS_H
#define VNI_INDEX_LOOPS_H

#include "sim/collision/grid.h"

static inline void put_bounding_sphere(float *x, float *y, float *z, float *radius, vni_path path) {
    vni_sphere sphere = vni_bounding_sphere(path);
    *x = sphere.x;
    *y = sphere.y;
    *z = sphere.z;
    *radius = sphere.radius;
}

// Out of line, or gcc forgets that the columns do not overlap.
__attribute__((noinline)) static void bound_page(float *restrict x, float *restrict y,
                                                 float *restrict z, float *restrict radius,
                                                 vni_bodies b) {
    for (size_t i = 0; i < (size_t)b.count; i++) {
        put_bounding_sphere(x + i, y + i, z + i, radius + i, vni_path_at(&b, i));
    }
}

__attribute__((noinline)) static void bound_rows(float *restrict x, float *restrict y,
                                                 float *restrict z, float *restrict radius,
                                                 vni_bodies b, const uint32_t *rows) {
    for (size_t i = 0; i < (size_t)b.count; i++) {
        put_bounding_sphere(x + i, y + i, z + i, radius + i, vni_path_at(&b, rows[i]));
    }
}

static void bounding_spheres(const vni_spheres *out, const vni_bodies *bodies) {
    bound_page(out->x, out->y, out->z, out->radius, *bodies);
}

static void bounding_spheres_of_rows(const vni_spheres *out, const vni_bodies *bodies,
                                     const uint32_t *rows, int count) {
    vni_bodies listed = *bodies;
    listed.count = count;
    bound_rows(out->x, out->y, out->z, out->radius, listed, rows);
}

// One period is all that nearly any sphere needs. The second loop is for the others.
static void wrap_spheres(const vni_spheres *spheres, const vni_seam *seam, int count) {
    for (int axis = 0; axis < 2; axis++) {
        float *values = axis ? spheres->y : spheres->x;
        vni_range range = vni_seam_range(seam, axis);
        int outside = 0;
        for (int i = 0; range.period > 0 && i < count; i++) {
            float value = values[i];
            value += value < range.low ? range.period : 0;
            value -= value > range.high ? range.period : 0;
            values[i] = value;
            outside |= -(value < range.low) | -(value > range.high);
        }
        for (int i = 0; outside && i < count; i++)
            values[i] = vni_within_seam(seam, axis, values[i]);
    }
}

// Radii are positive, so their bits sort as they do, and a NaN comes out as the largest.
static float assign_cells_into(uint32_t *restrict cells, uint32_t *restrict points,
                               uint32_t *restrict sieve_bits, const vni_grid *grid,
                               vni_spatial_hash cell_hash, vni_spheres s, int count) {
    const vni_spatial_hash sieve = grid->sieve_hash;
    const vni_range across = vni_seam_range(&grid->seam, 0);
    const vni_range up = vni_seam_range(&grid->seam, 1);
    const float grown = grid->probe_radius + grid->margin;
    int32_t largest = 0;
    for (int i = 0; i < count; i++) {
        uint32_t x = vni_quantise(&cell_hash, s.x[i]);
        uint32_t y = vni_quantise(&cell_hash, s.y[i]);
        cells[i] = vni_hash_cell(&cell_hash, x >> VNI_COLUMN_SHIFT, y >> VNI_ROW_SHIFT);
        points[i] = vni_point_of(x, y);

        float half = s.radius[i] + grown;
        uint32_t left = vni_quantise(&sieve, s.x[i] - half);
        uint32_t bottom = vni_quantise(&sieve, s.y[i] - half);
        uint32_t spread = (vni_quantise(&sieve, s.x[i] + half) - left) |
                          (vni_quantise(&sieve, s.y[i] + half) - bottom);
        bool usual = (spread <= 1) & vni_clear_of_seam(across, up, s.x[i], s.y[i], half);
        sieve_bits[i] = vni_hash_cell(&sieve, left, bottom) | (usual ? 0 : VNI_MISSING);

        int32_t size = (int32_t)(vni_bits_of(s.radius[i]) & INT32_MAX);
        largest = size > largest ? size : largest;
    }
    return vni_float_of((uint32_t)largest);
}

static float assign_cells(const vni_grid *grid, const vni_band *band, uint32_t first,
                          uint32_t first_id, int count) {
    uint32_t *ids = band->ids + first;
    for (int i = 0; first_id != VNI_MISSING && i < count; i++) ids[i] = first_id + (uint32_t)i;
    vni_spheres s = band->spheres;
    return assign_cells_into(
        band->cells + first, band->points + first, band->sieve_bits + first, grid, band->cell_hash,
        (vni_spheres){s.x + first, s.y + first, NULL, s.radius + first}, count);
}

// The sieve cannot rule out a body that is larger than the probe radius or beyond a seam. Such a
// body gets the bit that is always set, so that the loop needs no branch for it.
static void find_bits(uint32_t *restrict words, uint32_t *restrict bits, const vni_grid *grid,
                      vni_bodies b) {
    const vni_spatial_hash sieve = grid->sieve_hash;
    const vni_range across = vni_seam_range(&grid->seam, 0);
    const vni_range up = vni_seam_range(&grid->seam, 1);
    const float reach = grid->probe_radius * 0.9999f;
    for (int i = 0; i < b.count; i++) {
        vni_path path = vni_path_at(&b, (size_t)i);
        vn_vec3 half = vni_half_step(path);
        vn_vec3 at = vni_path_centre(path);
        bool sievable = (vni_max(fabsf(half.x), fabsf(half.y)) + path.radius <= reach) &
                        vni_clear_of_seam(across, up, at.x, at.y, 0);
        uint32_t bit =
            vni_hash_cell(&sieve, vni_quantise(&sieve, at.x), vni_quantise(&sieve, at.y));
        bit = sievable ? bit : sieve.mask + 1;
        words[i] = bit / 32;
        bits[i] = bit % 32;
    }
}

// Only the look-up cannot be vectorised, so it has a loop to itself. The answers are then packed
// into bits, lane by lane, and the few that are set come out in no order.
static int sift(uint32_t *restrict rows, const vni_grid *grid, const vni_bodies *bodies) {
    enum { LANES = VNI_PAGE_ROWS / 32 };
    uint32_t words[VNI_PAGE_ROWS];
    uint32_t bits[VNI_PAGE_ROWS];
    find_bits(words, bits, grid, *bodies);
    const uint32_t *sieve = grid->sieve.items;
    uint32_t count = (uint32_t)bodies->count;
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++) words[i] = sieve[words[i]];
    for (; count % LANES; count++) words[count] = bits[count] = 0;
    uint32_t passed[LANES] = {0};
    for (size_t turn = 0; turn < count / LANES; turn++) {
        for (size_t lane = 0; lane < LANES; lane++) {
            size_t i = turn * LANES + lane;
            passed[lane] |= (words[i] >> bits[i] & 1) << turn;
        }
    }
    int kept = 0;
    for (uint32_t lane = 0; lane < LANES; lane += 2) {
        for (uint64_t two = (uint64_t)passed[lane + 1] << 32 | passed[lane]; two; two &= two - 1) {
            uint32_t bit = (uint32_t)__builtin_ctzll(two);
            rows[kept++] = bit % 32 * LANES + lane + bit / 32;
        }
    }
    return kept;
}

#endif
