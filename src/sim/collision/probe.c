// The way of one page of probes: through the sieve, into the grid, and on to the narrow phase.
#include "sim/collision/broad_phase.h"
#include "sim/collision/friends.h"
#include "sim/collision/narrow_phase.h"

typedef struct probe_context {
    const vni_kernels *kernels;
    vni_broad_phase *broad_phase;
    const vni_body_list *indexed;
    vni_collision_list *found;
    vni_seam seam;
    const vni_body_page *page;
    vni_body_page turned; // the same along the grid's axes
    const vni_probes *probes;
    const uint32_t *rows; // of the probes, in their page
    const vni_band *band;
} probe_context;

// Probes are searched one at a time for this, so that those of one pair come together.
static bool is_repeat(vni_broad_phase *broad_phase, vni_ref probe, vni_ref other) {
    uint32_t *last = &broad_phase->last_probe.items[vni_ref_slot(other)];
    if (*last == vni_ref_slot(probe)) return true;
    *last = vni_ref_slot(probe);
    return false;
}

typedef struct candidate {
    uint32_t row, id;
} candidate;

static void add_collision(const probe_context *p, candidate pair, float time) {
    const vni_body_page *page = vni_page_of(p->indexed, pair.id);
    vni_ref a = {p->page->first.table, p->page->first.row + pair.row};
    vni_ref b = vni_body_ref(p->indexed, pair.id);
    // A shot does collide with its shooter, which may strike or sense it.
    if (!vni_row_lives(a.table, a.row) || vni_root_slot(a) == vni_root_slot(b) ||
        vni_channel_at(p->page, pair.row) != vni_channel_at(page, vni_row_of(pair.id))) {
        return;
    }
    VNI_ASSERT(vni_row_lives(b.table, b.row) && page->rank < p->page->rank);
    VNI_ASSERT(time >= 0 && time <= 1);
    vni_collision collision = vni_collision_of(a, b, time);
    if (p->broad_phase->distinct) {
        if (is_repeat(p->broad_phase, a, b)) return;
        p->broad_phase->last_found = collision;
    }
    if (p->found->count < p->found->capacity) p->found->items[p->found->count] = collision;
    p->found->count++;
}

static size_t keep_overlapping(candidate *restrict kept, const probe_context *p,
                               const vni_pair *pairs, size_t count) {
    const vni_probes *probes = p->probes;
    const vni_band *band = p->band;
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t at = pairs[i].probe;
        uint32_t index = band->sorted_indices[pairs[i].entry];
        vni_sphere probe = {probes->x[at], probes->y[at], probes->z[at], probes->radius[at]};
        kept[kept_count] = (candidate){p->rows[at], band->ids[index]};
        kept_count +=
            (index < band->admitted) &
            vni_spheres_meet(&p->broad_phase->grid, probe, vni_sphere_at(&band->spheres, index));
    }
    return kept_count;
}

// All but the last loop have no branch to guess at, so their cache misses overlap.
static bool test_pairs(void *context, const vni_pair *pairs, size_t count) {
    const probe_context *p = context;
    candidate near[VNI_MAX_PAIRS];
    vni_path relative[VNI_MAX_PAIRS];
    VNI_ASSERT(count <= VNI_MAX_PAIRS);
    uint32_t found_before = p->found->count;
    count = keep_overlapping(near, p, pairs, count);
    for (size_t i = 0; i < count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): as many were written as counted
        const vni_body_page *page = vni_page_of(p->indexed, near[i].id);
        relative[i] = vni_relative_path(vni_path_at(&p->page->bodies, near[i].row),
                                        vni_path_at(&page->bodies, vni_row_of(near[i].id)));
    }
    for (size_t i = 0; i < count; i++) {
        float time =
            vni_time_of_impact(&p->seam, relative[i].end, relative[i].step, relative[i].radius);
        if (time >= 0) add_collision(p, near[i], time);
    }
    if (p->found->count == found_before) return true;
    atomic_fetch_add(&p->broad_phase->found, p->found->count - found_before);
    return vni_within_limit(p->broad_phase);
}

static void search(probe_context *p, vni_probes *probes, const uint32_t *rows, int count) {
    const vni_grid *grid = &p->broad_phase->grid;
    const vni_spheres columns = vni_probe_columns(probes);
    VNI_ASSERT(count > 0 && count <= VNI_BATCH);
    p->kernels->grid.wrap_spheres(&columns, &grid->seam, count);
    for (int i = 0; !grid->plain && i < count; i++) {
        probes->channels[i] = vni_channel_at(p->page, rows[i]);
    }
    probes->count = count;
    probes->after = 0;
    p->probes = probes;
    p->rows = rows;
    vni_pairs pairs; // an initialiser would clear all its items
    pairs.visit = test_pairs;
    pairs.context = p;
    for (p->band = grid->bands; p->band < grid->bands + VNI_MAX_BANDS; p->band++) {
        if (p->band->admitted) p->kernels->grid.search(&pairs, grid, p->band, probes);
    }
}

// Searches along a long path, and returns its last piece for the caller to search with the rest.
static vni_sphere search_pieces(probe_context *p, uint32_t row, float length) {
    vni_path path = vni_path_at(&p->turned.bodies, row);
    int pieces = vni_piece_count(path, length, &p->broad_phase->grid.seam);
    vni_probes probes;
    const vni_spheres columns = vni_probe_columns(&probes);
    uint32_t rows[VNI_BATCH];
    for (int piece = 1; piece < pieces;) {
        int count = 0;
        for (; count < VNI_BATCH && piece < pieces; count++) {
            vni_put_sphere(&columns, (size_t)count, vni_piece_sphere(path, piece++, pieces));
            rows[count] = row;
        }
        search(p, &probes, rows, count);
    }
    return vni_piece_sphere(path, 0, pieces);
}

static void probe_rows(probe_context *p, const uint32_t *rows, int count) {
    const vni_grid *grid = &p->broad_phase->grid;
    vni_probes probes;
    const vni_spheres columns = vni_probe_columns(&probes);
    p->kernels->grid.bounding_spheres_of_rows(&columns, &p->turned.bodies, rows, count);
    float length = 2 * (grid->first_band_radius + grid->probe_radius);
    int any_long = 0;
    for (int i = 0; i < count; i++) any_long |= -(probes.radius[i] > length);
    for (int i = 0; any_long && i < count; i++) {
        if (probes.radius[i] > length) {
            vni_put_sphere(&columns, (size_t)i, search_pieces(p, rows[i], length));
        }
    }
    search(p, &probes, rows, count);
}

void vni_probe_page(const vn_world *world, vni_broad_phase *broad_phase,
                    const vni_body_list *indexed, const vni_body_page *page,
                    vni_collision_list *found) {
    probe_context p = {.kernels = world->kernels,
                       .broad_phase = broad_phase,
                       .indexed = indexed,
                       .found = found,
                       .seam = vni_seam_of(&world->globals->bounds),
                       .page = page,
                       .turned = vni_turned_page(&broad_phase->grid, page)};
    uint32_t rows[VNI_PAGE_ROWS + 1];
    int survivors = world->kernels->grid.sift(rows, &broad_phase->grid, &p.turned);
    int batch = broad_phase->distinct ? 1 : VNI_BATCH;
    for (int first = 0; first < survivors && vni_within_limit(broad_phase); first += batch) {
        probe_rows(&p, rows + first, survivors - first < batch ? survivors - first : batch);
    }
}
