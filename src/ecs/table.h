// A table holds entities that are alike, one a row, in columns that are cut into pages.
//
// Every table has every built-in number as a lane, a column of four-byte cells. A lane costs
// nothing while all rows agree on it: it is then one read-only page that stands in for all its
// pages. The first write of another value gives it pages of its own. So an entity pays only for
// what sets it apart, a kernel skips what is zero throughout, and a reader need not know which
// kind of lane it has. Pages never move, so pointers to components outlive any spawn.
#ifndef VNI_TABLE_H
#define VNI_TABLE_H

#include "base/assert.h"
#include "base/memory.h"
#include "ecs/component_set.h"
#include "ecs/lanes.h"

enum { VNI_PAGE_SHIFT = 10, VNI_PAGE_ROWS = 1 << VNI_PAGE_SHIFT };

_Static_assert(VNI_LANES <= UINT8_MAX, "a table lists its own lanes in bytes");
_Static_assert(VNI_MAX_COMPONENTS <= UINT8_MAX, "a table lists its components in bytes");

// Marks in the slot lane. Holes stay until the tick ends, and every scalar pass steps over them.
#define VNI_HOLE 0x80000000u    // a dead entity, with its slot in the other bits
#define VNI_VACATED 0xffffffffu // a row that nobody owns any more

typedef union vni_cell {
    uint32_t u;
    int32_t i;
    float f;
} vni_cell;

// All lanes of one entity.
typedef struct vni_row {
    vni_cell lanes[VNI_LANES];
} vni_row;

typedef struct vni_column {
    void **pages;
    uint32_t page_mask; // 0 while the lane is shared, which sends every page to the first
    uint32_t item_size;
} vni_column;

// What the rows of a table have in common. The store gives meaning only to `components`.
typedef struct vni_table_key {
    vni_component_set components;
    vn_name prefab, team;
    uint32_t roles, depth;
} vni_table_key;

typedef struct vni_table {
    vni_table_key key;
    uint64_t signature; // of its key, its components' sizes and the values that it first shared
    uint32_t index;
    uint32_t count; // rows in use, holes included
    uint32_t page_count;
    uint64_t version;          // changes whenever rows are added or moved
    VNI_ARRAY(uint32_t) holes; // with room for every row, so that a death cannot fail
    vni_arena pages;

    vni_column lanes[VNI_LANES];
    vni_column components[VNI_MAX_COMPONENTS];
    vni_row shared;      // the value of each shared lane
    vni_row shared_mask; // all ones for a shared lane
    void *shared_pages[VNI_LANES];
    uint8_t own_lanes[VNI_LANES], own_lane_count; // in the order in which they became so
    uint8_t component_ids[VNI_MAX_COMPONENTS], component_count;
} vni_table;

static inline uint32_t vni_table_pages(const vni_table *table) {
    return (table->count + VNI_PAGE_ROWS - 1) >> VNI_PAGE_SHIFT;
}

static inline uint32_t vni_page_rows(const vni_table *table, uint32_t page) {
    uint32_t left = table->count - (page << VNI_PAGE_SHIFT);
    return left < VNI_PAGE_ROWS ? left : VNI_PAGE_ROWS;
}

// Writable only after vni_table_own.
static inline vni_cell *vni_page(const vni_table *table, int lane, uint32_t page) {
    const vni_column *column = &table->lanes[lane];
    return column->pages[page & column->page_mask];
}

static inline float *vni_floats(const vni_table *table, int lane, uint32_t page) {
    return &vni_page(table, lane, page)->f;
}

static inline vni_cell vni_cell_at(const vni_table *table, int lane, uint32_t row) {
    VNI_ASSERT(lane >= 0 && lane < VNI_LANES && row < table->count);
    return vni_page(table, lane, row >> VNI_PAGE_SHIFT)[row & (VNI_PAGE_ROWS - 1)];
}

static inline void *vni_item_at(const vni_column *column, uint32_t row) {
    unsigned char *page = column->pages[(row >> VNI_PAGE_SHIFT) & column->page_mask];
    return page + (size_t)(row & (VNI_PAGE_ROWS - 1)) * column->item_size;
}

static inline bool vni_table_has(const vni_table *table, int component) {
    return vni_components_have(&table->key.components, component);
}

static inline bool vni_lane_shared(const vni_table *table, int lane) {
    return table->lanes[lane].page_mask == 0;
}

// Whether `count` lanes from `lane` on are known to be zero in every row.
static inline bool vni_lanes_zero(const vni_table *table, int lane, int count) {
    for (int i = lane; i < lane + count; i++) {
        if (!vni_lane_shared(table, i) || table->shared.lanes[i].u << 1) return false;
    }
    return true;
}

static inline bool vni_row_lives(const vni_table *table, uint32_t row) {
    return vni_cell_at(table, VNI_SLOT, row).u < VNI_HOLE;
}

static inline uint64_t vni_serial_at(const vni_table *table, uint32_t row) {
    return (uint64_t)vni_cell_at(table, VNI_SERIAL_HIGH, row).u << 32 |
           vni_cell_at(table, VNI_SERIAL_LOW, row).u;
}

// Gives a lane pages of its own. These three return false if memory ran out.
bool vni_table_own(vni_table *table, const vn_allocator *allocator, int lane);
bool vni_table_reserve(vni_table *table, const vn_allocator *allocator, uint32_t rows);
// Adds a row at the end, and leaves its components for the caller to fill.
bool vni_table_append(vni_table *table, const vn_allocator *allocator, const vni_row *row);

// Fills the first `rows` rows of an own lane with the value that it had while it was shared.
void vni_table_reset_lane(vni_table *table, int lane, uint32_t rows);
void vni_table_read_row(const vni_table *table, uint32_t row, vni_row *out);
void vni_table_free(vni_table *table, const vn_allocator *allocator);

#endif
