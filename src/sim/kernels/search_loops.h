// The kernel that searches a grid for a batch of probes.
//
// Done one probe at a time, a search is a chain of cache misses and of branches that nobody can
// predict. So each step is a loop of its own over the whole batch, in which misses overlap. Where a
// step would branch it sets a bit, and a later loop visits only the bits that are set.
#ifndef VNI_SEARCH_LOOPS_H
#define VNI_SEARCH_LOOPS_H

#include "sim/collision/grid.h"
#include "sim/kernels/box_test.h"
#include "sim/kernels/sift_loops.h"

enum { WIDEST_BOX = 16, MAX_RUNS = 2 * VNI_BATCH };

// For each probe, the square in which the centre of any sphere that it overlaps must lie.
typedef struct boxes {
    uint32_t corner[VNI_BATCH], size[VNI_BATCH];
    uint32_t lower[VNI_BATCH], upper[VNI_BATCH]; // the first cell in each row, of one or two
    uint32_t width[VNI_BATCH];                   // in cells
    uint32_t slow[VNI_BATCH];                    // it needs vni_grid_query instead
} boxes;

// The entries of a band in one row of a box.
typedef struct runs {
    uint32_t probe[MAX_RUNS], first[MAX_RUNS], end[MAX_RUNS];
} runs;

// A usual box lies in one plane of a deep grid, or in two. `plane` is 0 or 1.
__attribute__((always_inline)) static inline bool
make_boxes(boxes *restrict out, const vni_grid *grid, const vni_band *band,
           const vni_probes *probes, uint32_t plane, bool plain) {
    const int count = probes->count;
    const vni_spatial_hash hash = band->cell_hash;
    const vni_range across = vni_seam_range(&grid->seam, 0);
    const vni_range up = vni_seam_range(&grid->seam, 1);
    const vni_range along = vni_seam_range(&grid->seam, 2);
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
        uint32_t searched = -(uint32_t)(wanted & usual);
        out->lower[i] = lower;
        out->upper[i] = lower ^ ((lower ^ upper) & searched);
        out->width[i] = width & searched;
        out->slow[i] = slow;
        any_slow |= slow;
    }
    return any_slow;
}

static inline void set_run(runs *restrict out, size_t at, const uint32_t *starts, uint32_t probe,
                           uint32_t cell, uint32_t width) {
    out->probe[at] = probe;
    out->first[at] = starts[cell];
    out->end[at] = starts[cell + width];
}

static size_t list_runs(runs *restrict out, const vni_band *band, const boxes *box,
                        const vni_probes *probes) {
    const uint32_t *starts = band->starts.items;
    const uint32_t probe_count = (uint32_t)probes->count;
    size_t count = probe_count;
    uint8_t tall[VNI_BATCH] = {0};
    for (uint32_t i = 0; i < probe_count; i++) tall[i] = box->upper[i] != box->lower[i];
    for (size_t i = 0; i < probe_count; i++) {
        set_run(out, i, starts, (uint32_t)i, box->lower[i], box->width[i]);
    }
    for (uint32_t from = 0; from < probe_count; from += 64) {
        for (uint64_t left = bits_of_flags(tall + from); left; left &= left - 1) {
            uint32_t i = from + (uint32_t)__builtin_ctzll(left);
            set_run(out, count++, starts, i, box->upper[i], box->width[i]);
        }
    }
    return count;
}

static inline void take_pairs(vni_pairs *pairs, uint32_t probe, uint32_t first, uint32_t inside) {
    if (pairs->count + VNI_SEARCH_WIDTH > VNI_MAX_PAIRS) vni_flush_pairs(pairs);
    size_t count = pairs->count;
    for (; inside; inside &= inside - 1) {
        pairs->items[count++] = (vni_pair){probe, first + (uint32_t)__builtin_ctz(inside)};
    }
    pairs->count = count;
}

// A cell lists its admitted entries first, so a run that has come past those goes to the next cell.
static void finish_run(vni_pairs *pairs, const vni_band *band, const boxes *box, uint32_t probe,
                       uint32_t first, uint32_t end) {
    while ((first += VNI_SEARCH_WIDTH) < end && !pairs->stopped) {
        uint32_t index = band->admitted < band->count ? band->sorted_indices[first] : 0;
        if (index >= band->admitted) first = band->starts.items[band->cells[index] + 1];
        uint32_t inside =
            points_in_box(band->sorted_points + first, box->corner[probe], box->size[probe]);
        take_pairs(pairs, probe, first, inside & vni_bits_of_run(first, end));
    }
}

// For at most 64 runs.
static void scan_runs(vni_pairs *pairs, const vni_band *band, const boxes *box, const runs *r,
                      size_t from, size_t to) {
    const uint32_t *points = band->sorted_points;
    uint32_t inside[64];
    for (size_t i = from; i < to; i++) {
        inside[i - from] =
            points_in_box(points + r->first[i], box->corner[r->probe[i]], box->size[r->probe[i]]);
    }
    uint8_t wanted[64] = {0};
    for (size_t i = from; i < to; i++) {
        inside[i - from] &= vni_bits_of_run(r->first[i], r->end[i]);
        wanted[i - from] = (inside[i - from] != 0) | (r->end[i] - r->first[i] > VNI_SEARCH_WIDTH);
    }
    for (uint64_t left = bits_of_flags(wanted); left; left &= left - 1) {
        size_t i = from + (size_t)__builtin_ctzll(left);
        take_pairs(pairs, r->probe[i], r->first[i], inside[i - from]);
        finish_run(pairs, band, box, r->probe[i], r->first[i], r->end[i]);
    }
}

static void search(vni_pairs *pairs, const vni_grid *grid, const vni_band *band,
                   const vni_probes *probes) {
    boxes box;
    runs rows;
    pairs->count = 0;
    pairs->stopped = false;
    for (uint32_t plane = 0; plane < (grid->deep ? 2 : 1); plane++) {
        bool any_slow = grid->plain ? make_boxes(&box, grid, band, probes, 0, true)
                                    : make_boxes(&box, grid, band, probes, plane, false);
        size_t count = list_runs(&rows, band, &box, probes);
        for (size_t from = 0; from < count && !pairs->stopped; from += 64) {
            scan_runs(pairs, band, &box, &rows, from, from + 64 < count ? from + 64 : count);
        }
        for (int i = 0; any_slow && !pairs->stopped && i < probes->count; i++) {
            if (box.slow[i]) vni_grid_query(pairs, grid, band, probes, (uint32_t)i);
        }
    }
    vni_flush_pairs(pairs);
}

#define VNI_GRID_KERNELS                                                                           \
    { bounding_spheres, wrap_spheres, assign_cells, sift, search }

#endif
