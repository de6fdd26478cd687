// The search for a probe that the kernel leaves aside: a large one, or one at a seam.
#include "sim/collision/grid.h"

typedef struct quest {
    const vni_grid *grid;
    const vni_band *band;
    uint32_t index, first_entry;
    vni_pairs *pairs;
} quest;

static void report(const quest *q, uint32_t entry) {
    if (entry < q->first_entry) return;
    if (q->pairs->count == VNI_MAX_PAIRS) vni_flush_pairs(q->pairs);
    q->pairs->items[q->pairs->count++] = (vni_pair){q->index, entry};
}

static void search_cells(const quest *q, vni_sphere probe, uint32_t row, uint32_t from,
                         uint32_t to) {
    const vni_band *band = q->band;
    for (uint32_t at = band->starts.items[from]; at < band->starts.items[to]; at++) {
        uint32_t place = band->sorted_places[at];
        vni_sphere other = vni_sphere_at(&band->spheres, place);
        vn_vec3 way = {other.x - probe.x, other.y - probe.y,
                       (other.z - probe.z) * q->grid->z_scale};
        float apart = other.radius + probe.radius;
        // Two rows can fold onto one cell; a sphere counts only in its own.
        if (vn_dot(way, way) <= apart * apart &&
            vni_quantise(&band->lattice, other.y) >> VNI_ROW_SHIFT == row) {
            report(q, at);
        }
    }
}

static void search_rows(const quest *q, vni_sphere probe, float reach) {
    const vni_lattice *lattice = &q->band->lattice;
    uint32_t cells = lattice->mask + 1;
    uint32_t left = vni_quantise(lattice, probe.x - reach) >> VNI_COLUMN_SHIFT;
    uint32_t width = (vni_quantise(lattice, probe.x + reach) >> VNI_COLUMN_SHIFT) - left + 1;
    if (width > cells) width = cells;
    uint32_t top = vni_quantise(lattice, probe.y + reach) >> VNI_ROW_SHIFT;
    for (uint32_t row = vni_quantise(lattice, probe.y - reach) >> VNI_ROW_SHIFT; row <= top;
         row++) {
        uint32_t from = vni_fold(lattice, left, row);
        uint32_t to = from + width;
        if (to > cells) search_cells(q, probe, row, 0, to - cells);
        search_cells(q, probe, row, from, to < cells ? to : cells);
    }
}

static void search_whole_band(const quest *q, vni_sphere probe) {
    const vni_band *band = q->band;
    for (uint32_t at = 0; at < vni_entry_count(band); at++) {
        uint32_t place = band->sorted_places[at];
        vn_vec3 way = vni_nearest_image(&q->grid->seam, vn_xy(band->spheres.x[place] - probe.x,
                                                              band->spheres.y[place] - probe.y));
        float apart = band->spheres.radius[place] + probe.radius;
        if (vn_dot(way, way) <= apart * apart) report(q, at);
    }
}

void vni_grid_query(vni_pairs *pairs, const vni_grid *grid, const vni_band *band,
                    const vni_probes *probes, uint32_t index) {
    const quest q = {grid, band, index, vni_first_entry_for(probes, index), pairs};
    vni_sphere probe = {probes->x[index], probes->y[index], probes->z[index],
                        probes->radius[index] + grid->margin};
    const vni_seam *seam = &grid->seam;
    float reach = probe.radius + band->largest;
    float rows = 2 * reach * band->lattice.per_unit / (1 << VNI_ROW_SHIFT);
    bool meets_itself = (seam->size[0] > 0 && reach * 2.01f >= seam->size[0]) ||
                        (seam->size[1] > 0 && reach * 2.01f >= seam->size[1]);
    if (meets_itself || !(4 * (rows + 1) * (rows + 1) < (float)band->count)) {
        search_whole_band(&q, probe);
        return;
    }
    float xs[3];
    float ys[3];
    int x_count = vni_images(seam, 0, probe.x, reach, xs);
    int y_count = vni_images(seam, 1, probe.y, reach, ys);
    for (int i = 0; i < x_count * y_count; i++) {
        vni_sphere image = {xs[i % x_count], ys[i / x_count], probe.z, probe.radius};
        search_rows(&q, image, reach);
    }
}
