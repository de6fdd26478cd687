// Sorts the solids into grids, one for each band. A grid repeats, so it needs no bounds, and a few
// bodies far from the rest cost nothing.
#include "sim/pages.h"
#include "sim/solids/solids.h"

enum { SAMPLES = 64, CELLS_A_BODY = 3, MOST_CELLS_ALONG = 1 << 15 };

// How far some evenly picked bodies are spread along each axis, but for the outermost.
static void sample_extents(const struct vni_solids *solids, float extents[3]) {
    uint32_t count = solids->count < SAMPLES ? solids->count : SAMPLES;
    for (int axis = 0; axis < (solids->flat ? 2 : 3); axis++) {
        float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
        for (uint32_t i = 0; i < count; i++) {
            size_t body = (size_t)((2 * i + 1) * (uint64_t)solids->count / (2 * (uint64_t)count));
            const vni_solid_body *motion = &solids->bodies.items[body];
            float at = axis == 2 ? solids->depths.items[body].z : axis ? motion->y : motion->x;
            low[1] = vni_min(vni_max(low[0], at), low[1]);
            low[0] = vni_min(at, low[0]);
            high[1] = vni_max(vni_min(high[0], at), high[1]);
            high[0] = vni_max(at, high[0]);
        }
        extents[axis] = vni_max(1.25f * (high[1] - low[1]), 0);
    }
}

// At most `wanted` cells, each at least `width` wide. With fewer than three, a cell's neighbours on
// both sides would be the same, so there is then only one.
static vni_folded_axis fold_axis(const vni_seam *seam, int along, float wanted, float width) {
    float count = floorf(wanted), per_period = 1 / (count * width);
    if (seam->inverse[along] > 0) {
        float in_a_lap = floorf(seam->size[along] / width);
        float periods = ceilf(in_a_lap / vni_min(1.5f * count, MOST_CELLS_ALONG));
        periods = 2 * floorf(periods / 2) + 1;
        count = floorf(in_a_lap / periods);
        per_period = periods * seam->inverse[along];
    }
    bool usable = count >= 3 && count <= MOST_CELLS_ALONG && per_period > 0;
    return usable ? (vni_folded_axis){along, (uint32_t)count, per_period}
                  : (vni_folded_axis){along, 1, 0};
}

// Returns its number of cells. The axes that need few get them, and the others share what is left.
static uint32_t lay_out(vni_solid_band *band, const vni_seam *seam, const float extents[3]) {
    int order[3] = {0, 1, 2};
    for (int i = 0; i < 3; i++) {
        int a = i % 2, was = order[a];
        if (extents[order[a + 1]] <= 4 * extents[was]) continue;
        order[a] = order[a + 1];
        order[a + 1] = was;
    }
    float width = 2.04f * band->reach, left = (float)band->count * CELLS_A_BODY + 27;
    uint32_t cells = 1;
    for (int i = 2; i >= 0; i--) {
        float fair = i == 0 ? left : sqrtf(i == 1 ? left : vni_min(left, 8 * sqrtf(left)));
        float needed = extents[order[i]] > 0 ? extents[order[i]] / width + 2 : 1;
        float wanted = vni_max(vni_min(vni_min(needed, fair), MOST_CELLS_ALONG), 1);
        band->axes[i] = fold_axis(seam, order[i], wanted, width);
        cells *= band->axes[i].count;
        left /= (float)band->axes[i].count;
    }
    return cells;
}

// Returns the number of cells of all bands.
static uint32_t lay_out_bands(vn_world *world) {
    struct vni_solids *solids = world->solids;
    memset(solids->bands, 0, sizeof solids->bands);
    for (uint32_t i = 0; i < solids->pages.count; i++) {
        const vni_solid_page *page = &solids->pages.items[i];
        for (uint32_t left = page->bands & ~(1U << VNI_NO_BAND); left; left &= left - 1)
            world->kernels->push.measure_band(solids, page, __builtin_ctz(left));
    }
    float extents[3] = {0};
    sample_extents(solids, extents);
    uint32_t cells = solids->entry_count = 0;
    for (vni_solid_band *band = solids->bands; band < solids->bands + VNI_SOLID_BANDS; band++) {
        band->first_cell = cells;
        band->first_entry = solids->entry_count;
        solids->entry_count += band->count;
        if (band->count) cells += lay_out(band, &solids->seam, extents);
    }
    return cells;
}

// A body that takes no part goes into one more cell, after all others.
static void find_cells_of_page(void *context, int task, uint32_t index) {
    (void)task;
    const vn_world *world = context;
    const struct vni_solids *solids = world->solids;
    const vni_solid_page *page = &solids->pages.items[index];
    uint32_t *cells = solids->cell_of.items + page->first, outside = solids->starts.count;
    if (page->bands >> VNI_NO_BAND) {
        for (int i = 0, count = page->count; i < count; i++) cells[i] = outside;
    }
    for (uint32_t left = page->bands & ~(1U << VNI_NO_BAND); left; left &= left - 1)
        world->kernels->push.find_cells(solids, page, __builtin_ctz(left));
}

// A counting sort. Each body's cell gives way to its rank within that cell.
static void sort_into_cells(struct vni_solids *solids) {
    uint32_t *restrict starts = solids->starts.items, *restrict bodies = solids->entry_bodies.items;
    const uint32_t *restrict cells = solids->cell_of.items;
    const uint32_t cell_count = solids->starts.count + 1, count = solids->count;
    memset(starts, 0, cell_count * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) starts[cells[i]]++;
    for (uint32_t cell = 0, sum = 0; cell < cell_count; cell++) starts[cell] = sum += starts[cell];
    for (uint32_t i = count; i-- > 0;) bodies[--starts[cells[i]]] = i;
}

static void copy_entries(void *context, int task, uint32_t page) {
    (void)task;
    const struct vni_solids *solids = context;
    const uint32_t *bodies = solids->entry_bodies.items, *cell_of = solids->cell_of.items;
    const vni_solid_body *motions = solids->bodies.items;
    const float *reach_of = solids->reaches.items;
    float *x = solids->entry_places[0].items, *y = solids->entry_places[1].items;
    float *z = solids->entry_places[2].items, *reaches = solids->entry_reaches.items;
    uint32_t *cells = solids->entry_cells.items;
    uint32_t first = page << VNI_PAGE_SHIFT, end = first + VNI_PAGE_ROWS;
    if (end > solids->entry_count) end = solids->entry_count;
    for (uint32_t i = first; i < end; i++) {
        uint32_t body = bodies[i];
        x[i] = motions[body].x;
        y[i] = motions[body].y;
        reaches[i] = reach_of[body];
        cells[i] = cell_of[body];
    }
    for (uint32_t i = first; !solids->flat && i < end; i++)
        z[i] = solids->depths.items[bodies[i]].z;
    for (int axis = 0; axis < (solids->flat ? 2 : 3); axis++) {
        float size = solids->seam.size[axis], per_size = solids->seam.inverse[axis];
        float *places = solids->entry_places[axis].items;
        for (size_t i = first; size > 0 && i < end; i++)
            places[i] -= size * vni_rounded(places[i] * per_size);
    }
}

static bool reserve_entries(struct vni_solids *solids, const vn_allocator *allocator) {
    size_t count = (size_t)solids->count + VNI_RUN_STEP;
    for (int axis = 0; axis < (solids->flat ? 2 : 3); axis++) {
        if (!VNI_RESERVE(allocator, &solids->entry_places[axis], count)) return false;
        memset(solids->entry_places[axis].items + solids->entry_count, 0,
               VNI_RUN_STEP * sizeof(float));
    }
    if (!VNI_RESERVE(allocator, &solids->entry_reaches, count)) return false;
    memset(solids->entry_reaches.items + solids->entry_count, 0, VNI_RUN_STEP * sizeof(float));
    return VNI_RESERVE(allocator, &solids->entry_bodies, count) &&
           VNI_RESERVE(allocator, &solids->entry_cells, count);
}

bool vni_index_solids(vn_world *world) {
    struct vni_solids *solids = world->solids;
    const vn_allocator *allocator = vni_allocator_of(world);
    uint32_t cells = lay_out_bands(world);
    if (!VNI_RESERVE(allocator, &solids->starts, (size_t)cells + 1) ||
        !reserve_entries(solids, allocator)) {
        return false;
    }
    solids->starts.count = cells;
    int tasks = vni_task_count(world, (size_t)solids->count * 2);
    vni_share_pages(world, solids->pages.count, tasks, find_cells_of_page, world);
    sort_into_cells(solids);
    uint32_t pages = (solids->entry_count + VNI_PAGE_ROWS - 1) >> VNI_PAGE_SHIFT;
    vni_share_pages(world, pages, tasks, copy_entries, solids);
    return true;
}
