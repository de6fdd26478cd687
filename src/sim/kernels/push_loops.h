// The kernel that finds each pair of solids that may touch, once.
//
// A body's neighbours lie in a few short runs of entries, and each run is tested as one vector. How
// many are near cannot be predicted, so the answers are kept as bits, and unpacked without a branch.
#ifndef VNI_PUSH_LOOPS_H
#define VNI_PUSH_LOOPS_H

#include "sim/kernels/contact_loops.h"
#include "sim/kernels/solid_page_loops.h"

// A find is an entry, the first of a run, and a bit for each of that run that is near.
enum { FINDS_AT_ONCE = 128, FIND_RUN_SHIFT = VNI_RUN_STEP, FIND_ENTRY_SHIFT = 36 };
_Static_assert(VNI_MAX_SLOTS * 2 <= 1 << (FIND_ENTRY_SHIFT - FIND_RUN_SHIFT), "a find is one word");

typedef struct pair_task {
    struct vni_solids *solids;
    uint32_t first, count; // the entries whose sums only this task adds to
    bool stopped;
    uint64_t finds[FINDS_AT_ONCE];
    contact_batch own, foreign;
} pair_task;

// Each pass takes one pair from each find, and keeps those that have more.
static void unpack_finds(pair_task *task, uint64_t *end) {
    const uint32_t *bodies = task->solids->entry_bodies.items;
    const uint32_t first = task->first, count = task->count;
    while (end > task->finds && !task->stopped) {
        uint64_t *kept = task->finds;
        uint32_t pairs = task->own.count;
        for (const uint64_t *at = task->finds; at < end; at++) {
            uint64_t find = *at;
            uint32_t run = (uint32_t)(find >> FIND_RUN_SHIFT) & (VNI_MAX_SLOTS * 8 - 1);
            uint32_t other = run + (uint32_t)__builtin_ctzll(find);
            uint32_t self = bodies[find >> FIND_ENTRY_SHIFT];
            *kept = find &= find - 1;
            kept += (uint8_t)find != 0;
            if (__builtin_expect(other - first < count, 1)) {
                task->own.bodies[0][pairs] = self;
                task->own.bodies[1][pairs++] = bodies[other];
            } else {
                task->foreign.bodies[0][task->foreign.count] = self;
                task->foreign.bodies[1][task->foreign.count++] = bodies[other];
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
typedef struct pair_search {
    pair_task *task;
    const float *places[3], *reaches;
    vni_seam seam;
    int axes;
    bool wraps;
    uint64_t *next_find;
} pair_search;

WIDE ints are_near(const pair_search *s, size_t entry, size_t run) {
    floats offset[3];
    for (int axis = 0; axis < s->axes; axis++) {
        offset[axis] = wide_load(s->places[axis] + run) - s->places[axis][entry];
        if (s->wraps) offset[axis] -= laps_in(offset[axis], &s->seam, axis);
    }
    floats reach = wide_load(s->reaches + run) + s->reaches[entry];
    return wide_dot(offset, offset, s->axes) <= reach * reach;
}

WIDE void search_step(pair_search *s, uint32_t entry, uint32_t run, uint32_t length) {
    uint32_t near = 0;
    for (uint32_t i = 0; i < VNI_RUN_STEP; i += WIDTH)
        near |= wide_bits(are_near(s, entry, run + i)) << i;
    near &= (1U << length) - 1;
    *s->next_find = (uint64_t)entry << FIND_ENTRY_SHIFT | (uint64_t)run << FIND_RUN_SHIFT | near;
    s->next_find += near != 0;
    if (__builtin_expect(s->next_find == s->task->finds + FINDS_AT_ONCE, 0)) {
        unpack_finds(s->task, s->next_find);
        s->next_find = s->task->finds;
    }
}

WIDE void search_run(pair_search *s, uint32_t entry, uint32_t run, uint32_t end) {
    for (; __builtin_expect(end - run > VNI_RUN_STEP, 0) && !s->task->stopped; run += VNI_RUN_STEP)
        search_step(s, entry, run, VNI_RUN_STEP);
    search_step(s, entry, run, end - run < VNI_RUN_STEP ? end - run : VNI_RUN_STEP);
}

WIDE pair_search begin_search(pair_task *task, int axes, bool wraps) {
    const struct vni_solids *solids = task->solids;
    return (pair_search){task,
                         {solids->entry_places[0].items, solids->entry_places[1].items,
                          solids->entry_places[2].items},
                         solids->entry_reaches.items,
                         solids->seam,
                         axes,
                         wraps,
                         task->finds};
}

// Some cells of a row, which go on at its start if they pass its end.
WIDE void search_cells(pair_search *s, uint32_t entry, const uint32_t *row, uint32_t columns,
                       uint32_t first, uint32_t count) {
    uint32_t end = first + count;
    search_run(s, entry, row[first], row[end < columns ? end : columns]);
    if (end > columns) search_run(s, entry, row[0], row[end - columns]);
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

// Each entry looks at the half of its neighbours that come after it.
WIDE void search_own_band(pair_task *task, const vni_solid_band *band, uint32_t entry, uint32_t end,
                          int axes, bool wraps) {
    pair_search s = begin_search(task, axes, wraps);
    const uint32_t *starts = task->solids->starts.items, *cells = task->solids->entry_cells.items;
    const uint32_t columns = band->axes[0].count;
    while (entry < end && !task->stopped) {
        uint32_t index = (cells[entry] - band->first_cell) / columns, after[4];
        uint32_t row = band->first_cell + index * columns;
        uint32_t row_end = starts[row + columns] < end ? starts[row + columns] : end;
        int rows = rows_after(band, index, after);
        for (uint32_t i = entry; i < row_end; i++) {
            bool last = cells[i] + 1 == row + columns;
            search_run(&s, i, i + 1, starts[cells[i] + 2 - last]);
            if (__builtin_expect(last, 0) && columns > 1)
                search_run(&s, i, starts[row], starts[row + 1]);
        }
        for (int r = 0; r < rows; r++) {
            const uint32_t *next = starts + after[r];
            for (uint32_t i = entry; i < row_end; i++) {
                uint32_t column = cells[i] - row;
                if (__builtin_expect(column > 0 && column + 1 < columns, 1)) {
                    search_run(&s, i, next[column - 1], next[column + 2]);
                } else {
                    search_cells(&s, i, next, columns, (column ? column : columns) - 1,
                                 columns > 1 ? 3 : 1);
                }
            }
        }
        entry = row_end;
    }
    unpack_finds(task, s.next_find);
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

WIDE void search_other_band(pair_task *task, const vni_solid_band *band, uint32_t entry,
                              uint32_t end, int axis_count) {
    pair_search s = begin_search(task, axis_count, true);
    const uint32_t *starts = task->solids->starts.items + band->first_cell;
    const vni_folded_axis *axes = band->axes;
    for (; entry < end && !task->stopped; entry++) {
        cell_span spans[3] = {[2] = {0, 1}};
        for (int i = 0; i < axis_count; i++) {
            float value = s.places[axes[i].along][entry];
            spans[i] = cells_within(axes[i], value, s.reaches[entry] + band->reach);
        }
        for (uint32_t k = 0, layer = spans[2].first; k < spans[2].count; k++) {
            for (uint32_t j = 0, row = spans[1].first; j < spans[1].count; j++) {
                size_t first_cell = (size_t)(layer * axes[1].count + row) * axes[0].count;
                search_cells(&s, entry, starts + first_cell, axes[0].count, spans[0].first,
                             spans[0].count);
                if (++row == axes[1].count) row = 0;
            }
            if (++layer == axes[2].count) layer = 0;
        }
    }
    unpack_finds(task, s.next_find);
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
    const vni_seam *seam = &solids->seam;
    bool wraps = seam->size[0] > 0 || seam->size[1] > 0;
    for (int i = 0; i < VNI_SOLID_BANDS; i++) {
        const vni_solid_band *band = &solids->bands[i];
        uint32_t from = band->first_entry > first ? band->first_entry : first;
        uint32_t to = band->first_entry + band->count < end ? band->first_entry + band->count : end;
        if (from >= to) continue;
        for (int other = 0; other < VNI_SOLID_BANDS; other++) {
            if (!searches(solids->bands, i, other)) continue;
            if (solids->flat) {
                search_other_band(&task, &solids->bands[other], from, to, 2);
            } else {
                search_other_band(&task, &solids->bands[other], from, to, 3);
            }
        }
        if (i >= VNI_SIZES) continue;
        if (!solids->flat) {
            search_own_band(&task, band, from, to, 3, true);
        } else if (wraps) {
            search_own_band(&task, band, from, to, 2, true);
        } else {
            search_own_band(&task, band, from, to, 2, false);
        }
    }
    if (!task.stopped && push_batch(solids, &task.own, false))
        push_batch(solids, &task.foreign, true);
}

#define VNI_PUSH_KERNELS {read_solids, measure_band, find_cells, sum_pushes, take_pushes}

#endif
