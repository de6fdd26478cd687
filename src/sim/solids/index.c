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
        const vni_solid_page *page = solids->pages.items;
        for (uint32_t i = 0; i < count; i++) {
            uint64_t body = (2 * i + 1) * (uint64_t)solids->count / (2 * (uint64_t)count);
            while (body - page->first >= (uint32_t)page->count) page++;
            float at = vni_solid_lane(page, VNI_POSITION + axis)[body - page->first];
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
    uint32_t *cells = solids->entry_of.items + page->first, outside = solids->starts.count;
    if (page->bands >> VNI_NO_BAND) {
        for (int i = 0, count = page->count; i < count; i++) cells[i] = outside;
    }
    for (uint32_t left = page->bands & ~(1U << VNI_NO_BAND); left; left &= left - 1)
        world->kernels->push.find_cells(solids, page, __builtin_ctz(left));
}

// The first half of a counting sort, and all of it that one thread must do.
static void count_into_cells(struct vni_solids *solids) {
    uint32_t *restrict starts = solids->starts.items, *restrict places = solids->places.items;
    const uint32_t *cells = solids->entry_of.items;
    const uint32_t end = solids->starts.count + 2, count = solids->count;
    memset(starts, 0, end * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) places[i] = (starts + 1)[cells[i]]++;
    for (uint32_t cell = 0, sum = 0; cell < end; cell++) starts[cell] = sum += starts[cell];
}

// Each body's cell gives way to its entry. A load may have to wait until all earlier stores know
// their addresses, so no loop both looks up where to store and stores there.
static void fill_entries(void *context, int task, uint32_t index) {
    (void)task;
    const vn_world *world = context;
    const struct vni_solids *solids = world->solids;
    const vni_solid_page *page = &solids->pages.items[index];
    const uint32_t *starts = solids->starts.items, *places = solids->places.items + page->first;
    uint32_t *restrict entries = solids->entry_of.items + page->first;
    uint32_t *restrict entry_cells = solids->entry_cells.items;
    const size_t count = (size_t)page->count;
    uint32_t cells[VNI_PAGE_ROWS];
    memcpy(cells, entries, count * sizeof *cells);
    for (size_t i = 0; i < count; i++) entries[i] = starts[cells[i]] + places[i];
    for (size_t i = 0; i < count; i++) entry_cells[entries[i]] = cells[i];
    world->kernels->push.fill_entries(solids, page);
}

// A run may begin at the very end, and is read as whole vectors.
static uint32_t padded_count(const struct vni_solids *solids) {
    return (solids->count / VNI_RUN_STEP + 2) * VNI_RUN_STEP;
}

static void prepare_entries(void *context, int task, uint32_t page) {
    (void)task;
    const vn_world *world = context;
    uint32_t first = page << VNI_PAGE_SHIFT, end = padded_count(world->solids);
    world->kernels->push.prepare_entries(world->solids, first,
                                         end - first < VNI_PAGE_ROWS ? end : first + VNI_PAGE_ROWS);
}

// Makes room, and clears all of an array that has to grow.
#define RESERVE_ZEROED(allocator, array, wanted)                                                   \
    ((wanted) <= (array)->capacity ||                                                              \
     (VNI_RESERVE(allocator, array, wanted) &&                                                     \
      memset((array)->items, 0, (array)->capacity * sizeof *(array)->items)))

static bool reserve_entries(struct vni_solids *solids, const vn_allocator *allocator) {
    uint32_t count = padded_count(solids);
    return RESERVE_ZEROED(allocator, &solids->entries, count) &&
           VNI_RESERVE(allocator, &solids->entry_cells, count) &&
           VNI_RESERVE(allocator, &solids->entry_places[0], count) &&
           VNI_RESERVE(allocator, &solids->entry_places[1], count) &&
           VNI_RESERVE(allocator, &solids->entry_reaches, count);
}

static bool reserve_sums(struct vni_solids *solids, const vn_allocator *allocator) {
    uint32_t count = padded_count(solids);
    return VNI_RESERVE(allocator, &solids->plane_sums, count) &&
           VNI_RESERVE(allocator, &solids->tallies, count) &&
           RESERVE_ZEROED(allocator, &solids->long_sums, count) &&
           RESERVE_ZEROED(allocator, &solids->has_long_sums, count);
}

static bool reserve_depths(struct vni_solids *solids, const vn_allocator *allocator) {
    uint32_t count = solids->flat ? 0 : padded_count(solids);
    return RESERVE_ZEROED(allocator, &solids->depths, count) &&
           VNI_RESERVE(allocator, &solids->entry_places[2], count) &&
           VNI_RESERVE(allocator, &solids->depth_sums, count);
}

bool vni_index_solids(vn_world *world) {
    struct vni_solids *solids = world->solids;
    const vn_allocator *allocator = vni_allocator_of(world);
    uint32_t cells = lay_out_bands(world);
    if (!VNI_RESERVE(allocator, &solids->starts, (size_t)cells + 2) ||
        !VNI_RESERVE(allocator, &solids->places, solids->count) ||
        !reserve_entries(solids, allocator) || !reserve_sums(solids, allocator) ||
        !reserve_depths(solids, allocator)) {
        return false;
    }
    solids->starts.count = cells;
    int tasks = vni_task_count(world, (size_t)solids->count * 2);
    vni_share_pages(world, solids->pages.count, tasks, find_cells_of_page, world);
    count_into_cells(solids);
    vni_share_pages(world, solids->pages.count, tasks, fill_entries, world);
    uint32_t pages = (padded_count(solids) + VNI_PAGE_ROWS - 1) >> VNI_PAGE_SHIFT;
    vni_share_pages(world, pages, tasks, prepare_entries, world);
    return true;
}
