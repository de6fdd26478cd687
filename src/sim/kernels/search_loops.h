// The kernel that searches a grid for a batch of probes.
//
// Done one probe at a time, a search is a chain of cache misses and of branches that nobody can
// predict. So each step is a loop of its own over the whole batch, in which misses overlap. Where a
// step would branch, it always writes its result and moves on only if that counts. What needs one
// more turn goes back on the list.
#ifndef VNI_SEARCH_LOOPS_H
#define VNI_SEARCH_LOOPS_H

#include "sim/collision/grid.h"
#include "sim/kernels/box_test.h"
#include "sim/kernels/sift_loops.h"

enum { WIDEST_BOX = 16, MAX_RUNS = 2 * VNI_BATCH };

// For each probe, the square in which the centre of any sphere that it overlaps must lie.
typedef struct boxes {
    uint32_t corner[VNI_BATCH], size[VNI_BATCH];
    uint32_t lower[VNI_BATCH], upper[VNI_BATCH]; // the first cell in each row
    uint32_t width[VNI_BATCH]; // in cells, or 0 for a probe that needs vni_grid_query
    uint32_t rows[VNI_BATCH];  // 0, 1 or 2
} boxes;

// Some neighbouring entries of a band: those up to `rest`, or later those with a bit in it.
typedef struct runs {
    uint32_t probe[MAX_RUNS], first[MAX_RUNS], rest[MAX_RUNS];
} runs;

// A usual box lies in one plane of a deep grid, or in two. `plane` is 0 or 1.
__attribute__((always_inline)) static inline bool
make_boxes(boxes *restrict out, const vni_grid *grid, const vni_band *band,
           const vni_probes *probes, uint32_t plane, bool plain) {
    const int count = probes->count;
    const vni_spatial_hash hash = band->cell_hash;
    const vni_range across = vni_seam_range(&grid->seam, 0);
    const vni_range up = vni_seam_range(&grid->seam, 1);
    const vni_range along = vni_depth_range(grid);
    const float grown = band->largest + grid->margin;
    uint32_t any_slow = 0;
    for (int i = 0; i < count; i++) {
        float reach = probes->radius[i] + grown;
        uint32_t offset = plain ? 0 : vni_channel_offset(probes->channels[i]);
        uint32_t left = vni_quantise(&hash, 0, probes->x[i] - reach);
        uint32_t right = vni_quantise(&hash, 0, probes->x[i] + reach);
        uint32_t bottom = vni_quantise(&hash, 1, probes->y[i] - reach) + offset;
        uint32_t top = vni_quantise(&hash, 1, probes->y[i] + reach) + offset;
        uint32_t back = plain ? 0 : vni_quantise(&hash, 2, probes->z[i] - reach) >> VNI_ROW_SHIFT;
        uint32_t front = plain ? 0 : vni_quantise(&hash, 2, probes->z[i] + reach) >> VNI_ROW_SHIFT;
        uint32_t column = left >> VNI_COLUMN_SHIFT;
        uint32_t width = (right >> VNI_COLUMN_SHIFT) - column + 1;
        uint32_t rows = (top >> VNI_ROW_SHIFT) - (bottom >> VNI_ROW_SHIFT) + 1;
        uint32_t lower = vni_hash_cell(&hash, column, bottom >> VNI_ROW_SHIFT, back + plane);
        uint32_t upper = vni_hash_cell(&hash, column, top >> VNI_ROW_SHIFT, back + plane);
        int shaped = (rows <= 2) & (width <= WIDEST_BOX) & (front - back <= 1) &
                     vni_clear_of_seam(across, probes->x[i], reach) &
                     vni_clear_of_seam(up, probes->y[i], reach);
        if (!plain) shaped &= vni_clear_of_seam(along, probes->z[i], reach);
        int wanted = (plane == 0) | (shaped & (front != back));
        int usual = shaped & ((lower > upper ? lower : upper) + width <= hash.mask + 1);
        uint32_t slow = (uint32_t)(wanted & ~usual);
        out->corner[i] = vni_point_of(left, bottom);
        out->size[i] = vni_point_of(right - left, top - bottom);
        out->lower[i] = lower;
        out->upper[i] = upper;
        out->width[i] = width & (slow - 1);
        out->rows[i] = rows & -(uint32_t)(wanted & usual);
        any_slow |= slow;
    }
    return any_slow;
}

static size_t list_runs(runs *restrict out, const vni_band *band, const boxes *box,
                        const vni_probes *probes) {
    size_t count = 0;
    for (int i = 0; i < probes->count; i++) {
        out->probe[count] = out->probe[count + 1] = (uint32_t)i;
        out->first[count] = box->lower[i];
        out->first[count + 1] = box->upper[i];
        count += box->rows[i];
    }
    const uint32_t *starts = band->starts.items;
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = out->first[i];
        out->first[i] = starts[cell];
        out->rest[i] = starts[cell + box->width[out->probe[i]]];
    }
    size_t kept = 0;
    for (size_t i = 0; probes->after && i < count; i++) {
        uint32_t lowest = vni_first_entry_for(probes, out->probe[i]);
        uint32_t first = out->first[i] > lowest ? out->first[i] : lowest;
        out->probe[kept] = out->probe[i];
        out->first[kept] = first;
        out->rest[kept] = out->rest[i];
        kept += first < out->rest[i];
    }
    return probes->after ? kept : count;
}

// Tests the first vector of each run. Leaves in `open` the runs that go on, and counts them.
static size_t scan_runs(runs *restrict found, runs *restrict open, size_t *open_count,
                        const uint32_t *points, const boxes *box) {
    size_t finds = 0;
    size_t kept = 0;
    for (size_t i = 0, count = *open_count; i < count; i++) {
        uint32_t probe = open->probe[i];
        uint32_t first = open->first[i];
        uint32_t end = open->rest[i];
        uint32_t length = end - first < VNI_SEARCH_WIDTH ? end - first : VNI_SEARCH_WIDTH;
        uint32_t inside = points_in_box(points + first, box->corner[probe], box->size[probe]) &
                          ((1u << length) - 1);
        found->probe[finds] = open->probe[kept] = probe;
        found->first[finds] = first;
        found->rest[finds] = inside;
        finds += inside != 0;
        open->first[kept] = first + VNI_SEARCH_WIDTH;
        open->rest[kept] = end;
        kept += first + VNI_SEARCH_WIDTH < end;
    }
    *open_count = kept;
    return finds;
}

// Takes one entry from each of `found`. Returns how many have more.
static size_t take_pairs(vni_pairs *restrict pairs, runs *restrict found, size_t count) {
    if (pairs->count + count > VNI_MAX_PAIRS) vni_flush_pairs(pairs);
    vni_pair *taken = pairs->items + pairs->count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t probe = found->probe[i];
        uint32_t first = found->first[i];
        uint32_t inside = found->rest[i];
        taken[i] = (vni_pair){probe, first + (uint32_t)__builtin_ctz(inside)};
        inside &= inside - 1;
        found->probe[kept] = probe;
        found->first[kept] = first;
        found->rest[kept] = inside;
        kept += inside != 0;
    }
    pairs->count += count;
    return kept;
}

// A cell lists its admitted entries first, so a run that has come past those goes to the next cell.
static void skip_unadmitted(runs *open, size_t count, const vni_band *band) {
    for (size_t i = 0; i < count; i++) {
        uint32_t index = band->sorted_indices[open->first[i] - 1];
        if (index >= band->admitted) open->first[i] = band->starts.items[band->cells[index] + 1];
    }
}

static void search(vni_pairs *pairs, const vni_grid *grid, const vni_band *band,
                   const vni_probes *probes) {
    boxes box;
    runs open;
    runs found;
    pairs->count = 0;
    pairs->stopped = false;
    for (uint32_t plane = 0; plane < (grid->deep ? 2 : 1); plane++) {
        bool any_slow = grid->plain ? make_boxes(&box, grid, band, probes, 0, true)
                                    : make_boxes(&box, grid, band, probes, plane, false);
        for (size_t left = list_runs(&open, band, &box, probes); left > 0 && !pairs->stopped;) {
            size_t finds = scan_runs(&found, &open, &left, band->sorted_points, &box);
            while (finds > 0) finds = take_pairs(pairs, &found, finds);
            if (band->admitted < band->count) skip_unadmitted(&open, left, band);
        }
        for (int i = 0; any_slow && !pairs->stopped && i < probes->count; i++) {
            if (box.width[i] == 0) vni_grid_query(pairs, grid, band, probes, (uint32_t)i);
        }
    }
    vni_flush_pairs(pairs);
}

#define VNI_GRID_KERNELS                                                                           \
    { bounding_spheres, bounding_spheres_of_rows, wrap_spheres, assign_cells, sift, search }

#endif
