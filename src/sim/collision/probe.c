// The way of the probes: through the sieve page by page, and into the grid in full batches.
#include "sim/collision/probe.h"

static void open_prober(vni_prober *p, const vni_pair_search *search, vni_collision_list *found) {
    p->search = search; // an initialiser would clear the whole batch
    p->found = found;
    p->batch.count = 0;
}

static void search_batch(vni_prober *p) {
    const vni_grid *grid = &p->search->broad_phase->grid;
    const vni_spheres columns = vni_probe_columns(&p->batch);
    if (p->batch.count == 0) return;
    p->search->kernels->grid.wrap_spheres(&columns, &grid->seam, p->batch.count);
    for (int i = 0; !grid->plain && i < p->batch.count; i++) {
        p->batch.channels[i] = vni_channel_of(p->search->probes, p->ids[i]);
    }
    vni_pairs pairs;
    pairs.visit = vni_test_pairs;
    pairs.context = p;
    for (const vni_band *band = grid->bands; band < grid->bands + VNI_MAX_BANDS; band++) {
        p->band = band;
        if (band->admitted) p->search->kernels->grid.search(&pairs, grid, band, &p->batch);
    }
    p->batch.count = 0;
}

// Searches along a long path, and returns its last piece for the caller to search with the rest.
static vni_sphere search_pieces(const vni_prober *caller, uint32_t id, float length) {
    const vni_grid *grid = &caller->search->broad_phase->grid;
    vni_body_page page = vni_turned_page(grid, vni_page_of(caller->search->probes, id));
    vni_path path = vni_path_at(&page.bodies, vni_row_of(id));
    int pieces = vni_piece_count(path, length, &grid->seam);
    vni_prober p;
    open_prober(&p, caller->search, caller->found);
    const vni_spheres columns = vni_probe_columns(&p.batch);
    for (int piece = 1; piece < pieces; piece++) {
        vni_put_sphere(&columns, (size_t)p.batch.count, vni_piece_sphere(path, piece, pieces));
        p.ids[p.batch.count++] = id;
        if (p.batch.count == VNI_BATCH) search_batch(&p);
    }
    search_batch(&p);
    return vni_piece_sphere(path, 0, pieces);
}

static void search_paths(vni_prober *p) {
    const vni_grid *grid = &p->search->broad_phase->grid;
    const vni_spheres columns = vni_probe_columns(&p->batch);
    float length = 2 * (grid->first_band_radius + grid->probe_radius);
    int any_long = 0;
    for (int i = 0; i < p->batch.count; i++) any_long |= -(p->batch.radius[i] > length);
    for (int i = 0; any_long && i < p->batch.count; i++) {
        if (p->batch.radius[i] > length) {
            vni_put_sphere(&columns, (size_t)i, search_pieces(p, p->ids[i], length));
        }
    }
    search_batch(p);
}

static void probe_page(vni_prober *p, uint32_t index) {
    const vni_grid_kernels *kernels = &p->search->kernels->grid;
    vni_broad_phase *broad_phase = p->search->broad_phase;
    const vni_grid *grid = &broad_phase->grid;
    const vni_body_page page = vni_turned_page(grid, &p->search->probes->pages.items[index]);
    uint32_t rows[VNI_PAGE_ROWS + 1];
    const int survivors = kernels->sift(rows, grid, &page);
    const int full = broad_phase->distinct ? 1 : VNI_BATCH;
    for (int first = 0, count; first < survivors; first += count) {
        int at = p->batch.count;
        count = survivors - first < full - at ? survivors - first : full - at;
        const vni_spheres columns = {p->batch.x + at, p->batch.y + at, p->batch.z + at,
                                     p->batch.radius + at};
        kernels->bounding_spheres(&columns, grid, &page, rows + first, count);
        for (int i = 0; i < count; i++) p->ids[at + i] = index << VNI_PAGE_SHIFT | rows[first + i];
        p->batch.count += count;
        if (p->batch.count < full) continue;
        search_paths(p);
        if (!vni_within_limit(broad_phase)) return;
    }
}

void vni_probe_pages(const vni_pair_search *search, uint32_t first, uint32_t end,
                     vni_collision_list *found) {
    vni_prober p;
    open_prober(&p, search, found);
    for (uint32_t page = first; page < end && vni_within_limit(search->broad_phase); page++) {
        probe_page(&p, page);
    }
    search_paths(&p);
}
