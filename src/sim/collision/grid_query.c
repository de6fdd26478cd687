// The slow search, for a probe that the kernel cannot take: a large one, or one at a seam.
#include "sim/collision/grid.h"
#include "sim/kernels/box_test.h"

typedef struct grid_query {
    const vni_grid *grid;
    const vni_band *band;
    vni_sphere probe;
    uint32_t index, channel;
    vni_pairs *pairs;
} grid_query;

static bool spheres_meet(const vni_grid *grid, vni_sphere a, vni_sphere b) {
    vn_vec3 offset = {b.x - a.x, b.y - a.y, grid->deep ? b.z - a.z : 0};
    offset = vni_wrap_offset(&grid->seam, offset);
    float radius_sum = a.radius + b.radius + grid->margin;
    return vn_dot(offset, offset) <= radius_sum * radius_sum;
}

static void try_entry(const grid_query *q, uint32_t entry) {
    const vni_band *band = q->band;
    uint32_t index = band->sorted_indices[entry];
    if (index >= band->admitted || (!q->grid->plain && band->channels[index] != q->channel) ||
        !spheres_meet(q->grid, q->probe, vni_sphere_at(&band->spheres, index))) {
        return;
    }
    if (q->pairs->count == VNI_MAX_PAIRS) vni_flush_pairs(q->pairs);
    q->pairs->items[q->pairs->count++] = (vni_pair){q->index, entry};
}

// The quanta from `low` on, and so many more.
typedef struct stretch {
    uint32_t low, more;
} stretch;

static stretch stretch_of(const grid_query *q, int axis, float middle, float reach) {
    uint32_t low = vni_quantise(&q->band->cell_hash, axis, middle - reach);
    return (stretch){low, vni_quantise(&q->band->cell_hash, axis, middle + reach) - low};
}

// One row of the cells under a box.
typedef struct box_row {
    stretch across, up;
    uint32_t row;
} box_row;

// Many places hash to one cell, and a sphere counts only in its own.
static bool lies_in(const grid_query *q, const box_row *box, uint32_t index) {
    const vni_band *band = q->band;
    uint32_t x = vni_quantise(&band->cell_hash, 0, band->spheres.x[index]);
    uint32_t y = vni_quantise(&band->cell_hash, 1, band->spheres.y[index]);
    return x - box->across.low <= box->across.more &&
           (y + vni_channel_offset(q->channel)) >> VNI_ROW_SHIFT == box->row;
}

// Points repeat, so a box that is as long as they can count holds them all.
static uint32_t point_length(stretch s) { return s.more < UINT16_MAX ? s.more : UINT16_MAX; }

static void search_cells(const grid_query *q, const box_row *box, uint32_t from, uint32_t to) {
    const vni_band *band = q->band;
    const uint32_t *starts = band->starts.items;
    const uint32_t corner = vni_point_of(box->across.low, box->up.low);
    const uint32_t size = vni_point_of(point_length(box->across), point_length(box->up));
    for (uint32_t at = starts[from], end = starts[to]; at < end;) {
        uint32_t index = band->sorted_indices[at];
        if (index >= band->admitted) {
            at = starts[band->cells[index] + 1];
            continue;
        }
        uint32_t inside = points_in_box(band->sorted_points + at, corner, size);
        for (inside &= vni_bits_of_run(at, end); inside; inside &= inside - 1) {
            uint32_t entry = at + (uint32_t)__builtin_ctz(inside);
            if (lies_in(q, box, band->sorted_indices[entry])) try_entry(q, entry);
        }
        at += VNI_SEARCH_WIDTH;
    }
}

static void search_box(const grid_query *q, vn_vec3 centre, float reach) {
    const vni_spatial_hash *hash = &q->band->cell_hash;
    stretch across = stretch_of(q, 0, centre.x, reach);
    stretch up = stretch_of(q, 1, centre.y, reach);
    stretch along = stretch_of(q, 2, centre.z, reach);
    up.low += vni_channel_offset(q->channel);
    uint32_t cells = hash->mask + 1;
    uint32_t left = across.low >> VNI_COLUMN_SHIFT;
    uint32_t width = ((across.low + across.more) >> VNI_COLUMN_SHIFT) - left + 1;
    if (width > cells) width = cells;
    for (uint32_t plane = along.low >> VNI_ROW_SHIFT;
         plane <= (along.low + along.more) >> VNI_ROW_SHIFT; plane++) {
        for (uint32_t row = up.low >> VNI_ROW_SHIFT; row <= (up.low + up.more) >> VNI_ROW_SHIFT;
             row++) {
            uint32_t from = vni_hash_cell(hash, left, row, plane);
            uint32_t to = from + width;
            const box_row box = {across, up, row};
            if (to > cells) search_cells(q, &box, 0, to - cells);
            search_cells(q, &box, from, to < cells ? to : cells);
        }
    }
}

// Whether a probe covers so many cells that it is quicker to try every entry.
static bool is_wide(const vni_grid *grid, const vni_band *band, float reach) {
    for (int axis = 0; axis < 3; axis++) {
        if (grid->seam.size[axis] > 0 && reach * 2.01f >= grid->seam.size[axis]) return true;
    }
    float rows = 2 * reach * band->cell_hash.per_unit[1] / (1 << VNI_ROW_SHIFT) + 1;
    return !(4 * rows * rows * (grid->deep ? rows : 1) < (float)band->count);
}

void vni_grid_query(vni_pairs *pairs, const vni_grid *grid, const vni_band *band,
                    const vni_probes *probes, uint32_t index) {
    const grid_query q = {
        .grid = grid,
        .band = band,
        .probe = {probes->x[index], probes->y[index], probes->z[index], probes->radius[index]},
        .index = index,
        .channel = grid->plain ? 0 : probes->channels[index],
        .pairs = pairs};
    float reach = q.probe.radius + grid->margin + band->largest;
    if (is_wide(grid, band, reach)) {
        for (uint32_t at = 0, end = vni_entry_count(band); at < end; at++) try_entry(&q, at);
        return;
    }
    vn_vec3 ghosts[VNI_MAX_GHOSTS];
    for (int i = 0, count = vni_grid_ghosts(grid, q.probe, reach, ghosts); i < count; i++) {
        search_box(&q, ghosts[i], reach);
    }
}
