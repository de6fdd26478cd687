// The slow search, for a probe that the kernel cannot take: a large one, or one at a seam.
#include "sim/collision/grid.h"

typedef struct grid_query {
    const vni_grid *grid;
    const vni_band *band;
    uint32_t index, first_entry;
    vni_pairs *pairs;
} grid_query;

static void add_pair(const grid_query *q, uint32_t entry) {
    if (entry < q->first_entry) return;
    if (q->pairs->count == VNI_MAX_PAIRS) vni_flush_pairs(q->pairs);
    q->pairs->items[q->pairs->count++] = (vni_pair){q->index, entry};
}

static void search_cells(const grid_query *q, vni_sphere probe, uint32_t row, uint32_t from,
                         uint32_t to) {
    const vni_band *band = q->band;
    for (uint32_t at = band->starts.items[from]; at < band->starts.items[to]; at++) {
        uint32_t index = band->sorted_indices[at];
        vni_sphere other = vni_sphere_at(&band->spheres, index);
        vn_vec3 offset = {other.x - probe.x, other.y - probe.y,
                          (other.z - probe.z) * q->grid->z_scale};
        float radius_sum = other.radius + probe.radius;
        // Two rows can hash to one cell; a sphere counts only in its own.
        if (vn_dot(offset, offset) <= radius_sum * radius_sum &&
            vni_quantise(&band->cell_hash, other.y) >> VNI_ROW_SHIFT == row) {
            add_pair(q, at);
        }
    }
}

static void search_rows(const grid_query *q, vni_sphere probe, float reach) {
    const vni_spatial_hash *cell_hash = &q->band->cell_hash;
    uint32_t cells = cell_hash->mask + 1;
    uint32_t left = vni_quantise(cell_hash, probe.x - reach) >> VNI_COLUMN_SHIFT;
    uint32_t width = (vni_quantise(cell_hash, probe.x + reach) >> VNI_COLUMN_SHIFT) - left + 1;
    if (width > cells) width = cells;
    uint32_t top = vni_quantise(cell_hash, probe.y + reach) >> VNI_ROW_SHIFT;
    for (uint32_t row = vni_quantise(cell_hash, probe.y - reach) >> VNI_ROW_SHIFT; row <= top;
         row++) {
        uint32_t from = vni_hash_cell(cell_hash, left, row);
        uint32_t to = from + width;
        if (to > cells) search_cells(q, probe, row, 0, to - cells);
        search_cells(q, probe, row, from, to < cells ? to : cells);
    }
}

static void search_whole_band(const grid_query *q, vni_sphere probe) {
    const vni_band *band = q->band;
    for (uint32_t at = 0; at < vni_entry_count(band); at++) {
        uint32_t index = band->sorted_indices[at];
        vn_vec3 offset = vni_wrap_offset(&q->grid->seam, vn_xy(band->spheres.x[index] - probe.x,
                                                               band->spheres.y[index] - probe.y));
        float radius_sum = band->spheres.radius[index] + probe.radius;
        if (vn_dot(offset, offset) <= radius_sum * radius_sum) add_pair(q, at);
    }
}

void vni_grid_query(vni_pairs *pairs, const vni_grid *grid, const vni_band *band,
                    const vni_probes *probes, uint32_t index) {
    const grid_query q = {grid, band, index, vni_first_entry_for(probes, index), pairs};
    vni_sphere probe = {probes->x[index], probes->y[index], probes->z[index],
                        probes->radius[index] + grid->margin};
    const vni_seam *seam = &grid->seam;
    float reach = probe.radius + band->largest;
    float rows = 2 * reach * band->cell_hash.per_unit / (1 << VNI_ROW_SHIFT);
    bool wraps_onto_itself = (seam->size[0] > 0 && reach * 2.01f >= seam->size[0]) ||
                             (seam->size[1] > 0 && reach * 2.01f >= seam->size[1]);
    if (wraps_onto_itself || !(4 * (rows + 1) * (rows + 1) < (float)band->count)) {
        search_whole_band(&q, probe);
        return;
    }
    float xs[3];
    float ys[3];
    int x_count = vni_ghosts(seam, 0, probe.x, reach, xs);
    int y_count = vni_ghosts(seam, 1, probe.y, reach, ys);
    for (int i = 0; i < x_count * y_count; i++) {
        vni_sphere ghost = {xs[i % x_count], ys[i / x_count], probe.z, probe.radius};
        search_rows(&q, ghost, reach);
    }
}
