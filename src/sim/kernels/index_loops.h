// The kernels that turn bodies into spheres, and give those their cells in a grid.
// All arithmetic happens here, in vectors, so that the loops that scatter have none left to do.
#ifndef VNI_INDEX_LOOPS_H
#define VNI_INDEX_LOOPS_H

#include "sim/collision/grid.h"

__attribute__((always_inline)) static inline void bound_paths(float *x, float *y, float *z,
                                                              float *radius, const vni_bodies *b,
                                                              const uint32_t *rows, bool stepped,
                                                              bool deep) {
    for (size_t i = 0; i < (size_t)b->count; i++) {
        size_t row = rows ? rows[i] : i;
        vni_path path = vni_path_at(b, row);
        if (!stepped) path.step = vn_times(vni_vector_at(b->velocity, row), b->dt);
        if (!deep) path.end.z = path.step.z = 0;
        vni_sphere sphere = vni_bounding_sphere(path);
        x[i] = sphere.x;
        y[i] = sphere.y;
        z[i] = sphere.z;
        radius[i] = sphere.radius;
    }
}

// Out of line, or gcc forgets that the columns do not overlap.
__attribute__((noinline)) static void bound_page(float *restrict x, float *restrict y,
                                                 float *restrict z, float *restrict radius,
                                                 vni_bodies b, const uint32_t *rows, bool stepped,
                                                 bool deep) {
    if (!rows && deep) {
        bound_paths(x, y, z, radius, &b, NULL, true, true);
    } else if (!rows) {
        bound_paths(x, y, z, radius, &b, NULL, true, false);
    } else if (deep) {
        bound_paths(x, y, z, radius, &b, rows, true, true);
    } else if (stepped) {
        bound_paths(x, y, z, radius, &b, rows, true, false);
    } else {
        bound_paths(x, y, z, radius, &b, rows, false, false);
    }
}

static void bounding_spheres(const vni_spheres *out, const vni_grid *grid,
                             const vni_body_page *page, const uint32_t *rows, int count) {
    vni_bodies listed = page->bodies;
    listed.count = count;
    bound_page(out->x, out->y, out->z, out->radius, listed, rows, page->stepped, grid->deep);
}

// One period is all that nearly any sphere needs. The second loop is for the others.
static void wrap_spheres(const vni_spheres *spheres, const vni_seam *seam, int count) {
    for (int axis = 0; axis < 3; axis++) {
        float *values = (float *[]){spheres->x, spheres->y, spheres->z}[axis];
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
__attribute__((always_inline)) static inline float
assign_cells_into(uint32_t *restrict cells, uint32_t *restrict points,
                  uint32_t *restrict sieve_bits, const vni_grid *grid, vni_spatial_hash hash,
                  vni_spheres s, const uint32_t *channels, int count, bool plain) {
    const vni_spatial_hash sieve = grid->sieve_hash;
    const vni_range across = vni_seam_range(&grid->seam, 0);
    const vni_range up = vni_seam_range(&grid->seam, 1);
    const vni_range along = vni_seam_range(&grid->seam, 2);
    const float grown = grid->probe_radius + grid->margin;
    int32_t largest = 0;
    for (int i = 0; i < count; i++) {
        uint32_t offset = plain ? 0 : vni_channel_offset(channels[i]);
        uint32_t x = vni_quantise(&hash, 0, s.x[i]);
        uint32_t y = vni_quantise(&hash, 1, s.y[i]) + offset;
        uint32_t z = plain ? 0 : vni_quantise(&hash, 2, s.z[i]);
        cells[i] =
            vni_hash_cell(&hash, x >> VNI_COLUMN_SHIFT, y >> VNI_ROW_SHIFT, z >> VNI_ROW_SHIFT);
        points[i] = vni_point_of(x, y);

        float half = s.radius[i] + grown;
        uint32_t left = vni_sieve_cell(&sieve, 0, s.x[i] - half);
        uint32_t bottom = vni_sieve_cell(&sieve, 1, s.y[i] - half);
        uint32_t back = plain ? 0 : vni_sieve_cell(&sieve, 2, s.z[i] - half);
        int usual = (vni_sieve_cell(&sieve, 0, s.x[i] + half) - left <= VNI_SIEVE_SPLIT) &
                    (vni_sieve_cell(&sieve, 1, s.y[i] + half) - bottom <= 1) &
                    vni_clear_of_seam(across, s.x[i], half) & vni_clear_of_seam(up, s.y[i], half);
        if (!plain) {
            usual &= (vni_sieve_cell(&sieve, 2, s.z[i] + half) - back <= 1) &
                     vni_clear_of_seam(along, s.z[i], half);
        }
        sieve_bits[i] =
            vni_hash_cell(&sieve, left, bottom + offset, back) | (usual ? 0 : VNI_MISSING);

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
    s = (vni_spheres){s.x + first, s.y + first, s.z + first, s.radius + first};
    uint32_t *cells = band->cells + first;
    uint32_t *points = band->points + first;
    uint32_t *bits = band->sieve_bits + first;
    if (grid->plain) {
        return assign_cells_into(cells, points, bits, grid, band->cell_hash, s, NULL, count, true);
    }
    return assign_cells_into(cells, points, bits, grid, band->cell_hash, s, band->channels + first,
                             count, false);
}

#endif
