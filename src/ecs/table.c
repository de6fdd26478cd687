#include "ecs/table.h"

#include <string.h>

enum { LINE_ROWS = 16 }; // the cells in a cache line

// The bits of 0, of -1 as a float and as a whole number, and of 1.
static const uint32_t common_values[VNI_COMMON_VALUES] = {0, 0xbf800000, UINT32_MAX, 0x3f800000};

static int common_index(vni_cell value) {
    for (int i = 0; i < VNI_COMMON_VALUES; i++) {
        if (value.u == common_values[i]) return i;
    }
    return -1;
}

static uint32_t pages_for(uint32_t rows) { return (rows + VNI_PAGE_ROWS - 1) >> VNI_PAGE_SHIFT; }

static uint32_t page_length(const vni_table *table) {
    return table->capacity < VNI_PAGE_ROWS ? table->capacity : VNI_PAGE_ROWS;
}

static size_t page_size(const vni_table *table, const vni_column *column) {
    return (size_t)page_length(table) * column->item_size;
}

static size_t table_size(const vni_table_memory *memory) {
    return sizeof(vni_table) + (size_t)memory->type_count * sizeof(vni_column);
}

// The columns that have pages of their own are the holes, the components and the own lanes.
static int column_count(const vni_table *table) {
    return 1 + table->component_count + table->own_lane_count;
}

static vni_column *column_at(vni_table *table, int index) {
    if (index-- == 0) return &table->holes.rows;
    if (index < table->component_count) return &table->components[table->component_ids[index]];
    return &table->lanes[table->own_lanes[index - table->component_count]];
}

// It has room for every lane. Rounding gives most tables the same size.
static size_t directory_size(const vni_table *table, uint32_t page_limit) {
    return ((size_t)(VNI_LANES + table->component_count) / 16 + 1) * 16 * page_limit *
           sizeof(void *);
}

static void **pages_in_directory(const vni_table *table, int column) {
    return table->directory + (size_t)column * table->page_limit;
}

static bool grow_directory(vni_table *table, const vn_allocator *allocator, uint32_t page_limit) {
    vni_pool *pool = &table->memory->pool;
    void **directory = vni_pool_take_one(pool, allocator, directory_size(table, page_limit));
    if (!directory) return false;
    void **old = table->directory;
    size_t old_size = directory_size(table, table->page_limit);
    table->directory = directory;
    table->page_limit = page_limit;
    for (int i = 0; i < column_count(table); i++) {
        vni_column *column = column_at(table, i);
        void **pages = pages_in_directory(table, i);
        if (old) memcpy(pages, column->pages, pages_for(table->capacity) * sizeof *pages);
        column->pages = pages;
    }
    vni_pool_give_one(pool, old_size, old);
    return true;
}

// Gives back the pages from `first` to `end` of the first `columns` columns.
static void give_pages(vni_table *table, int columns, uint32_t first, uint32_t end) {
    while (columns-- > 0) {
        const vni_column *column = column_at(table, columns);
        vni_pool_give(&table->memory->pool, page_size(table, column), column->pages + first,
                      end - first);
    }
}

// For all columns or for none.
static bool take_pages(vni_table *table, const vn_allocator *allocator, uint32_t first,
                       uint32_t end) {
    for (int i = 0; i < column_count(table); i++) {
        const vni_column *column = column_at(table, i);
        if (!vni_pool_take(&table->memory->pool, allocator, page_size(table, column),
                           column->pages + first, end - first)) {
            give_pages(table, i, first, end);
            return false;
        }
    }
    return true;
}

static void *filled_page(vni_pool *pool, const vn_allocator *allocator, vni_cell value,
                         uint32_t length) {
    vni_cell *page = vni_pool_take_one(pool, allocator, length * sizeof *page);
    for (uint32_t i = 0; page && i < length; i++) page[i] = value;
    return page;
}

static bool make_common_pages(vni_table_memory *memory, const vn_allocator *allocator) {
    for (int i = 0; i < VNI_COMMON_VALUES; i++) {
        void **page = &memory->common_pages[i];
        vni_cell value = {common_values[i]};
        if (!*page) *page = filled_page(&memory->pool, allocator, value, VNI_PAGE_ROWS);
        if (!*page) return false;
    }
    return true;
}

static void start_columns(vni_table *table, const vni_table_shape *shape) {
    table->holes.rows = (vni_column){NULL, UINT32_MAX, sizeof(uint32_t)};
    vni_component_set components = shape->key.components;
    for (int id; (id = vni_components_pop(&components)) >= 0;) {
        table->components[id] = (vni_column){NULL, UINT32_MAX, table->memory->types[id]->size};
        table->component_ids[table->component_count++] = (uint8_t)id;
    }
    table->shared = shape->shared;
    for (int lane = 0; lane < VNI_LANES; lane++) {
        table->lane_kinds[lane] =
            shape->shared.lanes[lane].u << 1 ? VNI_LANE_SHARED : VNI_LANE_ZERO;
        table->shared_mask.lanes[lane].u = UINT32_MAX;
        table->shared_pages[lane] = table->memory->common_pages[0];
        table->lanes[lane] = (vni_column){&table->shared_pages[lane], 0, sizeof(vni_cell)};
    }
    for (int i = 0; i < shape->own_lane_count; i++) {
        int lane = table->own_lanes[table->own_lane_count++] = shape->own_lanes[i];
        table->shared_mask.lanes[lane].u = 0;
        table->lanes[lane].page_mask = UINT32_MAX;
        table->lane_kinds[lane] = VNI_LANE_OWN;
    }
}

static bool make_shared_pages(vni_table *table, const vn_allocator *allocator) {
    vni_table_memory *memory = table->memory;
    for (int lane = 0; lane < VNI_LANES; lane++) {
        vni_cell value = table->shared.lanes[lane];
        if (value.u == 0) continue;
        int common = common_index(value);
        void *page = common >= 0 ? memory->common_pages[common]
                                 : filled_page(&memory->pool, allocator, value, page_length(table));
        if (!page) return false;
        table->shared_pages[lane] = page;
    }
    return true;
}

// Also for a table that was made only in part.
static void free_all_but_columns(vni_table *table) {
    vni_table_memory *memory = table->memory;
    for (int lane = VNI_LANES; lane-- > 0;) {
        vni_cell *page = table->shared_pages[lane];
        if (page == memory->common_pages[0] || common_index(table->shared.lanes[lane]) >= 0)
            continue;
        vni_pool_give_one(&memory->pool, page_length(table) * sizeof *page, page);
    }
    vni_pool_give_one(&memory->pool, directory_size(table, table->page_limit), table->directory);
    vni_pool_give_one(&memory->pool, table_size(memory), table);
}

vni_table *vni_table_create(vni_table_memory *memory, const vn_allocator *allocator,
                            const vni_table_shape *shape) {
    VNI_ASSERT(shape->capacity > 0 && pages_for(shape->capacity) <= shape->page_limit);
    if (!make_common_pages(memory, allocator)) return NULL;
    vni_table *table = vni_pool_take_one(&memory->pool, allocator, table_size(memory));
    if (!table) return NULL;
    memset(table, 0, offsetof(vni_table, own_lanes));
    table->key = shape->key;
    table->capacity = shape->capacity;
    table->memory = memory;
    start_columns(table, shape);
    if (make_shared_pages(table, allocator) &&
        grow_directory(table, allocator, shape->page_limit) &&
        take_pages(table, allocator, 0, pages_for(table->capacity))) {
        return table;
    }
    free_all_but_columns(table);
    return NULL;
}

void vni_table_free(vni_table *table) {
    give_pages(table, column_count(table), 0, pages_for(table->capacity));
    free_all_but_columns(table);
}

void vni_table_get_shape(const vni_table *table, vni_table_shape *shape) {
    memset(shape, 0, sizeof *shape);
    shape->key = table->key;
    shape->capacity = table->capacity;
    shape->page_limit = table->page_limit;
    shape->shared = table->shared;
    shape->own_lane_count = table->own_lane_count;
    memcpy(shape->own_lanes, table->own_lanes, table->own_lane_count);
}

bool vni_table_has_grown_from(const vni_table *table, const vni_table_shape *shape) {
    return table->capacity >= shape->capacity && table->own_lane_count >= shape->own_lane_count &&
           memcmp(&table->key, &shape->key, sizeof shape->key) == 0 &&
           memcmp(table->own_lanes, shape->own_lanes, shape->own_lane_count) == 0 &&
           memcmp((const void *)&table->shared, (const void *)&shape->shared,
                  sizeof shape->shared) == 0;
}

void vni_table_reset_lane(vni_table *table, int lane) {
    VNI_ASSERT(!vni_lane_shared(table, lane));
    for (uint32_t page = 0; page < vni_table_pages(table); page++) {
        memcpy(vni_page(table, lane, page), table->shared_pages[lane],
               vni_page_rows(table, page) * sizeof(vni_cell));
    }
}

bool vni_table_own(vni_table *table, const vn_allocator *allocator, int lane) {
    if (!vni_lane_shared(table, lane)) return true;
    void **pages = pages_in_directory(table, column_count(table));
    size_t size = page_size(table, &table->lanes[lane]);
    if (!vni_pool_take(&table->memory->pool, allocator, size, pages, pages_for(table->capacity))) {
        return false;
    }
    table->lanes[lane] = (vni_column){pages, UINT32_MAX, sizeof(vni_cell)};
    table->lane_kinds[lane] = VNI_LANE_OWN;
    vni_table_reset_lane(table, lane);
    table->shared_mask.lanes[lane].u = 0;
    table->own_lanes[table->own_lane_count++] = (uint8_t)lane;
    return true;
}

bool vni_table_reserve(vni_table *table, const vn_allocator *allocator, uint32_t rows) {
    if (rows <= table->capacity) return true;
    VNI_ASSERT(table->capacity >= VNI_PAGE_ROWS);
    uint32_t had = pages_for(table->capacity);
    uint32_t wanted = pages_for(rows) + had / 8;
    uint32_t page_limit = table->page_limit;
    while (page_limit < wanted) page_limit += page_limit / 2 + 1;
    if (page_limit > table->page_limit && !grow_directory(table, allocator, page_limit))
        return false;
    if (!take_pages(table, allocator, had, wanted)) return false;
    table->capacity = wanted << VNI_PAGE_SHIFT;
    return true;
}

void vni_table_trim(vni_table *table, uint32_t rows) {
    VNI_ASSERT(rows > 0 && rows >= table->count);
    if (pages_for(rows) >= pages_for(table->capacity)) return;
    give_pages(table, column_count(table), pages_for(rows), pages_for(table->capacity));
    table->capacity = pages_for(rows) << VNI_PAGE_SHIFT;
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
    bool room =
        table->count < table->capacity || vni_table_reserve(table, allocator, table->count + 1);
    if (!room || !own_what_differs(table, allocator, row)) return false;
    void **page =
        pages_in_directory(table, 1 + table->component_count) + (table->count >> VNI_PAGE_SHIFT);
    uint32_t at = table->count & (VNI_PAGE_ROWS - 1);
    size_t stride = table->page_limit;
    for (size_t i = 0, count = table->own_lane_count; i < count; i++) {
        ((vni_cell *)page[i * stride])[at] = row->lanes[table->own_lanes[i]];
    }
    table->count++;
    table->version++;
    // A processor follows only a few streams of writes by itself, and here each lane is one.
    if (at % LINE_ROWS == 0 && table->count + LINE_ROWS < table->capacity) {
        vni_prefetch_lanes(table, table->count + LINE_ROWS);
    }
    return true;
}

void vni_table_read_row(const vni_table *table, uint32_t row, vni_row *out) {
    vni_copy_row(out, &table->shared);
    for (int i = 0; i < table->own_lane_count; i++) {
        out->lanes[table->own_lanes[i]] = vni_cell_at(table, table->own_lanes[i], row);
    }
}
