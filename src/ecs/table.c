#include "ecs/table.h"

#include <string.h>

enum { CACHE_LINE = 64 };

// Extends a column from `had` pages to `wanted`. The new ones lie in one run, for the prefetcher.
// The line that aligns a run also staggers it, so columns do not compete for the same cache sets.
static bool add_pages(vni_table *table, vni_column *column, uint32_t had, uint32_t wanted) {
    size_t page_size = (size_t)column->item_size * VNI_PAGE_ROWS;
    if (wanted - had > (SIZE_MAX - CACHE_LINE) / page_size) return false;
    void **pages = vni_arena_alloc(&table->pages, wanted, sizeof *pages);
    unsigned char *run = vni_arena_alloc(&table->pages, (wanted - had) * page_size + CACHE_LINE, 1);
    if (!pages || !run) return false;
    run += -(uintptr_t)run % CACHE_LINE;
    for (uint32_t page = 0; page < wanted; page++) {
        pages[page] = page < had ? column->pages[page] : run + (page - had) * page_size;
    }
    column->pages = pages;
    column->page_mask = UINT32_MAX;
    return true;
}

void vni_table_reset_lane(vni_table *table, int lane, uint32_t rows) {
    VNI_ASSERT(!vni_lane_shared(table, lane) && rows <= table->page_count << VNI_PAGE_SHIFT);
    for (uint32_t page = 0; page << VNI_PAGE_SHIFT < rows; page++) {
        memcpy(vni_page(table, lane, page), table->shared_pages[lane],
               VNI_PAGE_ROWS * sizeof(vni_cell));
    }
}

bool vni_table_own(vni_table *table, const vn_allocator *allocator, int lane) {
    if (!vni_lane_shared(table, lane)) return true;
    table->pages.allocator = *allocator;
    if (!add_pages(table, &table->lanes[lane], 0, table->page_count)) return false;
    vni_table_reset_lane(table, lane, table->count);
    table->shared_mask.lanes[lane].u = 0;
    table->own_lanes[table->own_lane_count++] = (uint8_t)lane;
    return true;
}

bool vni_table_reserve(vni_table *table, const vn_allocator *allocator, uint32_t rows) {
    uint32_t had = table->page_count;
    if (rows <= had << VNI_PAGE_SHIFT) return true;
    uint32_t wanted = (rows + VNI_PAGE_ROWS - 1) / VNI_PAGE_ROWS + had / 8;
    table->pages.allocator = *allocator;
    if (!VNI_RESERVE(allocator, &table->holes, wanted << VNI_PAGE_SHIFT)) return false;
    for (int i = 0; i < table->own_lane_count; i++) {
        if (!add_pages(table, &table->lanes[table->own_lanes[i]], had, wanted)) return false;
    }
    for (int i = 0; i < table->component_count; i++) {
        if (!add_pages(table, &table->components[table->component_ids[i]], had, wanted)) {
            return false;
        }
    }
    table->page_count = wanted;
    return true;
}

static bool own_what_differs(vni_table *table, const vn_allocator *allocator, const vni_row *row) {
    uint32_t differs = 0;
    for (int lane = 0; lane < VNI_LANES; lane++) {
        differs |=
            (row->lanes[lane].u ^ table->shared.lanes[lane].u) & table->shared_mask.lanes[lane].u;
    }
    for (int lane = 0; differs && lane < VNI_LANES; lane++) {
        bool same = row->lanes[lane].u == table->shared.lanes[lane].u;
        if (!same && !vni_table_own(table, allocator, lane)) return false;
    }
    return true;
}

bool vni_table_append(vni_table *table, const vn_allocator *allocator, const vni_row *row) {
    if (!vni_table_reserve(table, allocator, table->count + 1)) return false;
    if (!own_what_differs(table, allocator, row)) return false;
    uint32_t page = table->count >> VNI_PAGE_SHIFT;
    uint32_t at = table->count & (VNI_PAGE_ROWS - 1);
    for (int i = 0, count = table->own_lane_count; i < count; i++) {
        int lane = table->own_lanes[i];
        ((vni_cell *)table->lanes[lane].pages[page])[at] = row->lanes[lane];
    }
    table->count++;
    table->version++;
    return true;
}

void vni_table_read_row(const vni_table *table, uint32_t row, vni_row *out) {
    *out = table->shared;
    for (int i = 0; i < table->own_lane_count; i++) {
        out->lanes[table->own_lanes[i]] = vni_cell_at(table, table->own_lanes[i], row);
    }
}

void vni_table_free(vni_table *table, const vn_allocator *allocator) {
    vni_arena_free(&table->pages);
    vni_free(allocator, table->holes.items);
    vni_free(allocator, table);
}
