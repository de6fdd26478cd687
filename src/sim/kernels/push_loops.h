// The kernel that finds each pair of solids that may touch, once.
//
// A body's neighbours lie in a few short runs of entries, and each run is tested as one vector. How
// many are near cannot be predicted, so the answers are kept as bits, and unpacked without a
// branch.
#ifndef VNI_PUSH_LOOPS_H
#define VNI_PUSH_LOOPS_H

#include "sim/kernels/contact_loops.h"
#include "sim/kernels/solid_page_loops.h"

// A find is an entry, the first of a run, and a bit for each of that run that is near.
enum { FINDS_AT_ONCE = 64, FIND_RUN_SHIFT = VNI_RUN_STEP, FIND_ENTRY_SHIFT = 36 };
_Static_assert(VNI_MAX_SLOTS * 2 <= 1 << (FIND_ENTRY_SHIFT - FIND_RUN_SHIFT), "a find is one word");

typedef struct pair_task {
    struct vni_solids *solids;
    uint32_t first, count; // the entries whose sums only this task adds to
    bool stopped;
    uint64_t finds[FINDS_AT_ONCE], *next_find;
    contact_batch own, foreign;
} pair_task;

// Each pass takes one pair from each find, and keeps those that have more.
static void unpack_finds(pair_task *task) {
    uint64_t *end = task->next_find;
    task->next_find = task->finds;
    const uint32_t first = task->first, count = task->count;
    while (end > task->finds && !task->stopped) {
        uint64_t *kept = task->finds;
        uint32_t pairs = task->own.count;
        for (const uint64_t *at = task->finds; at < end; at++) {
            uint64_t find = *at;
            uint32_t run = (uint32_t)(find >> FIND_RUN_SHIFT) & (VNI_MAX_SLOTS * 8 - 1);
            uint32_t other = run + (uint32_t)__builtin_ctzll(find);
            uint32_t self = (uint32_t)(find >> FIND_ENTRY_SHIFT);
            *kept = find &= find - 1;
            kept += (uint8_t)find != 0;
            if (__builtin_expect(other - first < count, 1)) {
                task->own.entries[0][pairs] = self;
                task->own.entries[1][pairs++] = other;
            } else {
                task->foreign.entries[0][task->foreign.count] = self;
                task->foreign.entries[1][task->foreign.count++] = other;
            }
        }
        end = kept;
        task->own.count = pairs;
        if (task->own.count > CONTACT_BATCH - FINDS_AT_ONCE)
            task->stopped |= !push_batch(task->solids, &task->own, false);
        if (task->foreign.count > CONTACT_BATCH - FINDS_AT_ONCE)
            task->stopped |= !push_batch(task->solids, &task->foreign, true);
    }
}

// What the inner loops read, where the compiler can see that nothing else writes it.
typedef struct entry_columns {
    const float *places[3], *reaches;
    int axes;
    const vni_seam *seam; // or NULL, where no pair can lie across it
} entry_columns;

WIDE entry_columns columns_of(const struct vni_solids *solids, int axes, bool near_seam) {
    return (entry_columns){{solids->entry_places[0].items, solids->entry_places[1].items,
                            solids->entry_places[2].items},
                           solids->entry_reaches.items,
                           axes,
                           near_seam ? &solids->seam : NULL};
}

// Tests at most VNI_RUN_STEP entries. Writes a find, and returns where the next one goes.
WIDE uint64_t *test_run(uint64_t *find, const entry_columns *c, size_t entry, size_t run,
                        uint32_t length) {
    uint32_t near = 0;
    for (size_t i = 0; i < VNI_RUN_STEP; i += WIDTH) {
        floats offset[3];
        for (int axis = 0; axis < c->axes; axis++) {
            offset[axis] = wide_load(c->places[axis] + run + i) - c->places[axis][entry];
            if (c->seam) offset[axis] -= laps_in(offset[axis], c->seam, axis);
        }
        floats reach = wide_load(c->reaches + run + i) + c->reaches[entry];
        near |= wide_bits(wide_dot(offset, offset, c->axes) <= reach * reach) << i;
    }
    near &= (1U << length) - 1;
    *find = (uint64_t)entry << FIND_ENTRY_SHIFT | (uint64_t)run << FIND_RUN_SHIFT | near;
    return find + (near != 0);
}

WIDE void search_along(pair_task *task, uint32_t entry, uint32_t run, uint32_t end, int axes) {
    const entry_columns columns = columns_of(task->solids, axes, true);
    for (; run < end && !task->stopped; run += VNI_RUN_STEP) {
        if (task->next_find == task->finds + FINDS_AT_ONCE) unpack_finds(task);
        uint32_t length = end - run < VNI_RUN_STEP ? end - run : VNI_RUN_STEP;
        task->next_find = test_run(task->next_find, &columns, entry, run, length);
    }
}

// A run of any length, anywhere.
static void search_run(pair_task *task, uint32_t entry, uint32_t run, uint32_t end) {
    if (task->solids->flat) {
        search_along(task, entry, run, end, 2);
    } else {
        search_along(task, entry, run, end, 3);
    }
}

// Some cells of a row, which go on at its start if they pass its end.
static void search_cells(pair_task *task, uint32_t entry, const uint32_t *row, uint32_t columns,
                         uint32_t first, uint32_t count) {
    uint32_t end = first + count;
    search_run(task, entry, row[first], row[end < columns ? end : columns]);
    if (end > columns) search_run(task, entry, row[0], row[end - columns]);
}

// The first cells of the rows that touch a row and come after it: the next of its layer, and three
// of the next layer. Returns how many.
static int rows_after(const vni_solid_band *band, uint32_t index, uint32_t firsts[4]) {
    uint32_t columns = band->axes[0].count, rows = band->axes[1].count;
    uint32_t layers = band->axes[2].count, row = index % rows, layer = index / rows;
    int count = 0;
    if (rows > 1) firsts[count++] = layer * rows + (row + 1) % rows;
    for (uint32_t i = 0; layers > 1 && i < (rows > 1 ? 3 : 1); i++)
        firsts[count++] = (layer + 1) % layers * rows + (row + rows - 1 + i) % rows;
    for (int i = 0; i < count; i++) firsts[i] = band->first_cell + firsts[i] * columns;
    return count;
}

// One row of a band's grid. Each entry looks at the half of its neighbours that come after it.
typedef struct grid_row {
    uint32_t first_cell, columns;
    uint32_t after[4];
    int after_count;
} grid_row;

static void search_from_edge(pair_task *task, const grid_row *row, uint32_t entry, uint32_t end) {
    const uint32_t *starts = task->solids->starts.items, *own = starts + row->first_cell;
    const uint32_t columns = row->columns;
    for (; entry < end; entry++) {
        uint32_t column = task->solids->entry_cells.items[entry] - row->first_cell;
        search_run(task, entry, entry + 1, own[column + 1]);
        if (columns > 1) search_cells(task, entry, own, columns, (column + 1) % columns, 1);
        for (int i = 0; i < row->after_count; i++) {
            search_cells(task, entry, starts + row->after[i], columns,
                         (column ? column : columns) - 1, columns > 1 ? 3 : 1);
        }
    }
}

// Entries against the cells that are `step` after their own, or against the rest of their own and
// the next. They all have a cell on each side, and no seam near.
WIDE void search_inner_runs(pair_task *task, uint32_t first, uint32_t end, uint32_t step, bool own,
                            int axes) {
    const struct vni_solids *solids = task->solids;
    const entry_columns columns = columns_of(solids, axes, false);
    const uint32_t *starts = solids->starts.items, *cells = solids->entry_cells.items;
    uint64_t *find = task->next_find, *const last = task->finds + FINDS_AT_ONCE;
    for (size_t entry = first; entry < end; entry++) {
        const uint32_t *cell = starts + (cells[entry] + step);
        uint32_t run = own ? (uint32_t)entry + 1 : cell[-1], run_end = cell[2];
        for (;; run += VNI_RUN_STEP) {
            if (__builtin_expect(find == last, 0)) {
                task->next_find = find;
                unpack_finds(task);
                if (task->stopped) return;
                find = task->finds;
            }
            if (__builtin_expect(run_end - run <= VNI_RUN_STEP, 1)) break;
            find = test_run(find, &columns, entry, run, VNI_RUN_STEP);
        }
        find = test_run(find, &columns, entry, run, run_end - run);
    }
    task->next_find = find;
}

WIDE void search_from_inside(pair_task *task, const grid_row *row, uint32_t first, uint32_t end,
                             int axes) {
    search_inner_runs(task, first, end, 0, true, axes);
    for (int i = 0; i < row->after_count; i++)
        search_inner_runs(task, first, end, row->after[i] - row->first_cell, false, axes);
}

// A seam lies along the edge of a grid, and rounding may put a body of the outermost cells on
// either side of it.
static bool is_clear_of_seam(const vni_seam *seam, vni_folded_axis axis, uint32_t cell) {
    return seam->size[axis.along] == 0 || (cell >= 2 && cell + 2 < axis.count);
}

static uint32_t clamp_entry(uint32_t entry, uint32_t low, uint32_t high) {
    return entry < low ? low : entry > high ? high : entry;
}

static void search_own_band(pair_task *task, const vni_solid_band *band, uint32_t entry,
                            uint32_t end) {
    const struct vni_solids *solids = task->solids;
    const uint32_t columns = band->axes[0].count, rows = band->axes[1].count;
    while (entry < end && !task->stopped) {
        uint32_t index = (solids->entry_cells.items[entry] - band->first_cell) / columns;
        grid_row row = {band->first_cell + index * columns, columns};
        row.after_count = rows_after(band, index, row.after);
        const uint32_t *starts = solids->starts.items + row.first_cell;
        uint32_t row_end = clamp_entry(starts[columns], entry, end), inner = entry, outer = entry;
        if (columns > 4 && is_clear_of_seam(&solids->seam, band->axes[1], index % rows) &&
            (solids->flat || is_clear_of_seam(&solids->seam, band->axes[2], index / rows))) {
            inner = clamp_entry(starts[2], entry, row_end);
            outer = clamp_entry(starts[columns - 2], entry, row_end);
        }
        search_from_edge(task, &row, entry, inner);
        if (solids->flat) {
            search_from_inside(task, &row, inner, outer, 2);
        } else {
            search_from_inside(task, &row, inner, outer, 3);
        }
        search_from_edge(task, &row, outer, row_end);
        entry = row_end;
    }
}

typedef struct cell_span {
    uint32_t first, count;
} cell_span;

static inline cell_span cells_within(vni_folded_axis axis, float value, float reach) {
    float middle = vni_cells_along(axis, value), count = (float)(int32_t)axis.count;
    float cells = reach * axis.per_period * count + 0.04f;
    if (2 * cells + 2 >= count) return (cell_span){0, axis.count};
    uint32_t first = (uint32_t)(int32_t)(middle - cells + count);
    uint32_t last = (uint32_t)(int32_t)(middle + cells + count);
    return (cell_span){first < axis.count ? first : first - axis.count, last - first + 1};
}

static void search_other_band(pair_task *task, const vni_solid_band *band, uint32_t entry,
                              uint32_t end) {
    const struct vni_solids *solids = task->solids;
    const uint32_t *starts = solids->starts.items + band->first_cell;
    const vni_folded_axis *axes = band->axes;
    for (; entry < end && !task->stopped; entry++) {
        cell_span spans[3] = {[2] = {0, 1}};
        for (int i = 0; i < (solids->flat ? 2 : 3); i++) {
            float value = solids->entry_places[axes[i].along].items[entry];
            spans[i] =
                cells_within(axes[i], value, solids->entry_reaches.items[entry] + band->reach);
        }
        for (uint32_t k = 0, layer = spans[2].first; k < spans[2].count; k++) {
            for (uint32_t j = 0, row = spans[1].first; j < spans[1].count; j++) {
                size_t first_cell = (size_t)(layer * axes[1].count + row) * axes[0].count;
                search_cells(task, entry, starts + first_cell, axes[0].count, spans[0].first,
                             spans[0].count);
                if (++row == axes[1].count) row = 0;
            }
            if (++layer == axes[2].count) layer = 0;
        }
    }
}

// About how many runs the bodies of one band would test, to find those of another.
static float runs_to_find(const vni_solid_band *from, const vni_solid_band *in) {
    float runs = (float)from->count;
    for (int i = 1; i < 3; i++)
        runs *= vni_min((from->reach + in->reach) / in->reach + 1, (float)in->axes[i].count);
    return runs;
}

// Of two bands, the one that has less to do searches the other.
static bool searches(const vni_solid_band *bands, int from, int in) {
    if (from == in || !bands[in].count || (from >= VNI_SIZES && in >= VNI_SIZES)) return false;
    float forth = runs_to_find(&bands[from], &bands[in]);
    float back = runs_to_find(&bands[in], &bands[from]);
    return forth < back || (forth == back && from > in);
}

static void sum_pushes(struct vni_solids *solids, uint32_t first, uint32_t end) {
    pair_task task; // an initialiser would clear all its arrays
    task.solids = solids;
    task.first = first;
    task.count = end - first;
    task.stopped = atomic_load(&solids->pair_count) > VNI_MAX_SOLID_PAIRS;
    task.own.count = task.foreign.count = 0;
    task.next_find = task.finds;
    for (int i = 0; i < VNI_SOLID_BANDS; i++) {
        const vni_solid_band *band = &solids->bands[i];
        uint32_t from = band->first_entry > first ? band->first_entry : first;
        uint32_t to = band->first_entry + band->count < end ? band->first_entry + band->count : end;
        if (from >= to) continue;
        for (int other = 0; other < VNI_SOLID_BANDS; other++) {
            if (searches(solids->bands, i, other))
                search_other_band(&task, &solids->bands[other], from, to);
        }
        if (i < VNI_SIZES) search_own_band(&task, band, from, to);
    }
    unpack_finds(&task);
    if (!task.stopped && push_batch(solids, &task.own, false))
        push_batch(solids, &task.foreign, true);
}

#define VNI_PUSH_KERNELS                                                                           \
    {                                                                                              \
        find_bands, measure_band, find_cells, fill_entries, prepare_entries, sum_pushes,           \
            take_pushes, apply_pushes                                                              \
    }

#endif
