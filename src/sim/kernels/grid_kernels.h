// The kernels that index bodies in a grid, and search it.
#ifndef VNI_GRID_KERNELS_H
#define VNI_GRID_KERNELS_H

#include "sim/kernels/bodies.h"

// Spheres as columns.
typedef struct vni_spheres {
    float *x, *y, *z, *radius;
} vni_spheres;

typedef struct vni_sphere {
    float x, y, z, radius;
} vni_sphere;

enum { VNI_BATCH = 256, VNI_MAX_PAIRS = 2 * VNI_BATCH };

// A probe's place in its batch, and an entry of a band that it may overlap.
typedef struct vni_pair {
    uint32_t probe, entry;
} vni_pair;

// A search gathers pairs here, and hands them to `visit` many at a time, until that returns false.
typedef struct vni_pairs {
    bool (*visit)(void *context, const vni_pair *pairs, size_t count);
    void *context;
    size_t count;
    bool stopped;
    vni_pair items[VNI_MAX_PAIRS];
} vni_pairs;

static inline void vni_flush_pairs(vni_pairs *pairs) {
    if (pairs->count && !pairs->stopped)
        pairs->stopped = !pairs->visit(pairs->context, pairs->items, pairs->count);
    pairs->count = 0;
}

struct vni_band;
struct vni_body_page;
struct vni_grid;
struct vni_probes;
struct vni_seam;

typedef struct vni_grid_kernels {
    // The spheres around the paths of some rows of a page, or of its first if `rows` is NULL. In a
    // flat grid they are those around the paths' shadows.
    void (*bounding_spheres)(const vni_spheres *out, const struct vni_grid *grid,
                             const struct vni_body_page *page, const uint32_t *rows, int count);
    void (*wrap_spheres)(const vni_spheres *spheres, const struct vni_seam *seam, int count);
    // Gives some spheres of a band their cells, points and sieve bits, and ids from `first_id` on
    // unless that is VNI_MISSING. Returns the largest radius.
    float (*assign_cells)(const struct vni_grid *grid, const struct vni_band *band, uint32_t first,
                          uint32_t first_id, int count);
    // Lists the bodies that the grid's sieve cannot rule out; returns how many. `rows` has room for
    // a page and one more.
    int (*sift)(uint32_t *rows, const struct vni_grid *grid, const struct vni_body_page *page);
    // Visits each pair of a probe and an entry whose spheres overlap, and some that are near.
    void (*search)(vni_pairs *pairs, const struct vni_grid *grid, const struct vni_band *band,
                   const struct vni_probes *probes);
} vni_grid_kernels;

#endif
