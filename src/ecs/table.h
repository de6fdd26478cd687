// A table holds entities that are alike, one a row, in columns that are cut into pages.
//
// Every table has every built-in number as a lane, a column of four-byte cells. A lane costs
// nothing while all rows agree on it: it is then one read-only page that stands in for all its
// pages. The first write of another value gives it pages of its own. So an entity pays only for
// what sets it apart, a kernel skips what is zero throughout, and a reader need not know which
// kind of lane it has.
//
// Pages never move, so pointers to components outlive any spawn. A small table has one short page,
// and cannot grow: see table_list.h. Nothing may be read past a table's `count`.
#ifndef VNI_TABLE_H
#define VNI_TABLE_H

#include "base/assert.h"
#include "base/memory.h"
#include "ecs/component_set.h"
#include "ecs/lanes.h"
#include "ecs/pool.h"

#include <vernier/component.h>

#include <string.h>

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

// gcc copies a whole row with a string instruction, which takes longer to start than this does.
static inline void vni_copy_row(vni_row *to, const vni_row *from) {
    enum { PIECE = 16, WHOLE = VNI_LANES / PIECE * PIECE };
#pragma GCC unroll 8
    for (int lane = 0; lane < WHOLE; lane += PIECE) {
        memcpy(&to->lanes[lane], &from->lanes[lane], PIECE * sizeof(vni_cell));
    }
    memcpy(to->lanes + WHOLE, from->lanes + WHOLE, (VNI_LANES - WHOLE) * sizeof(vni_cell));
}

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

enum { VNI_COMMON_VALUES = 4 };

// What the tables of one store draw on.
typedef struct vni_table_memory {
    vni_pool pool;
    void *common_pages[VNI_COMMON_VALUES]; // for the values that nearly all tables share

    const vn_type *const *types; // of components, by id
    int type_count;
} vni_table_memory;

// All that it takes to make a table again, but for its rows.
typedef struct vni_table_shape {
    vni_table_key key;
    uint32_t capacity, page_limit;
    vni_row shared;
    uint8_t own_lane_count, own_lanes[VNI_LANES];
} vni_table_shape;

typedef enum vni_lane_kind { VNI_LANE_ZERO, VNI_LANE_SHARED, VNI_LANE_OWN } vni_lane_kind;

// What a walk over all tables reads comes first, within a few cache lines.
typedef struct vni_table {
    vni_table_key key;
    struct vni_table *successor; // takes the rows of this kind for which it has no room
    uint32_t index;              // its place in the store's list, which a flush may change
    uint32_t count;              // rows in use, holes included
    uint32_t capacity;
    uint16_t id; // what slots know it by
    uint8_t own_lane_count, component_count;
    struct {
        uint32_t count;
        vni_column rows; // with room for every row, so that a death cannot fail
    } holes;

    uint8_t lane_kinds[VNI_LANES];

    // It grows whenever rows are added or moved, and never repeats at an index or an address.
    uint64_t version;
    uint64_t digest; // of its key
    vni_table_memory *memory;
    void **directory;    // the lists of pages of its columns, one after another
    uint32_t page_limit; // the room in each of those lists

    uint8_t own_lanes[VNI_LANES]; // in the order in which they became so
    uint8_t component_ids[VNI_MAX_COMPONENTS];
    vni_column lanes[VNI_LANES];
    vni_row shared;      // the value of each shared lane
    vni_row shared_mask; // all ones for a shared lane
    void *shared_pages[VNI_LANES];
    vni_column components[]; // by id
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
    return table->lane_kinds[lane] != VNI_LANE_OWN;
}

// Whether `count` lanes from `lane` on are known to be zero in every row.
static inline bool vni_lanes_zero(const vni_table *table, int lane, int count) {
    for (int i = lane; i < lane + count; i++) {
        if (table->lane_kinds[i] != VNI_LANE_ZERO) return false;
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

// gcc drops any call to a function that only prefetches, so these must be inlined.
__attribute__((always_inline)) static inline void vni_prefetch_cell(const vni_table *table,
                                                                    int lane, uint32_t row) {
    __builtin_prefetch(vni_page(table, lane, row >> VNI_PAGE_SHIFT) + (row & (VNI_PAGE_ROWS - 1)));
}

__attribute__((always_inline)) static inline void vni_prefetch_lanes(const vni_table *table,
                                                                     uint32_t row) {
    for (int i = 0; i < table->own_lane_count; i++) {
        const vni_cell *page = table->lanes[table->own_lanes[i]].pages[row >> VNI_PAGE_SHIFT];
        __builtin_prefetch(page + (row & (VNI_PAGE_ROWS - 1)));
    }
}

static inline uint32_t *vni_hole_at(const vni_table *table, uint32_t index) {
    uint32_t *page = table->holes.rows.pages[index >> VNI_PAGE_SHIFT];
    return &page[index & (VNI_PAGE_ROWS - 1)];
}

// Whether a row can be added. A table of whole pages adds more as it needs them.
static inline bool vni_table_has_room(const vni_table *table) {
    return table->count < table->capacity || table->capacity >= VNI_PAGE_ROWS;
}

// An empty table; NULL if memory ran out. A capacity above VNI_PAGE_ROWS is a multiple of it.
vni_table *vni_table_create(vni_table_memory *memory, const vn_allocator *allocator,
                            const vni_table_shape *shape);
void vni_table_free(vni_table *table);

void vni_table_get_shape(const vni_table *table, vni_table_shape *shape); // with zeroed padding
// Whether it has that shape, but for any more room and any lanes that it came to own later.
bool vni_table_has_grown_from(const vni_table *table, const vni_table_shape *shape);

// Gives a lane pages of its own. These three return false if memory ran out.
bool vni_table_own(vni_table *table, const vn_allocator *allocator, int lane);
// Makes room for so many rows in all. Only a table of whole pages can grow.
bool vni_table_reserve(vni_table *table, const vn_allocator *allocator, uint32_t rows);
// Adds a row to a table that has room, and leaves its components for the caller to fill.
bool vni_table_append(vni_table *table, const vn_allocator *allocator, const vni_row *row);

// Gives back the pages that it does not need for so many rows, which are at least one.
void vni_table_trim(vni_table *table, uint32_t rows);

// Fills an own lane with the value that it had while it was shared.
void vni_table_reset_lane(vni_table *table, int lane);
void vni_table_read_row(const vni_table *table, uint32_t row, vni_row *out);

#endif
