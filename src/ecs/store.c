#include "ecs/store.h"

#include "ecs/field.h"
#include "ecs/table_list.h"

#include <string.h>

static vni_cell *cell_in(const vni_table *table, int lane, uint32_t row) {
    return &vni_page(table, lane, row >> VNI_PAGE_SHIFT)[row & (VNI_PAGE_ROWS - 1)];
}

bool vni_store_write(vni_store *store, vni_ref ref, int lane, const void *cells, int count) {
    VNI_ASSERT(ref.row < ref.table->count && lane >= VNI_FIRST_PROPERTY_LANE &&
               lane + count <= VNI_LANES);
    const vni_cell *values = cells;
    for (int i = 0; i < count; i++) {
        bool differs = vni_lane_shared(ref.table, lane + i) &&
                       values[i].u != ref.table->shared.lanes[lane + i].u;
        if (differs && !vni_table_own(ref.table, &store->allocator, lane + i)) return false;
    }
    for (int i = 0; i < count; i++) {
        if (vni_lane_shared(ref.table, lane + i)) continue;
        *cell_in(ref.table, lane + i, ref.row) = values[i];
    }
    return true;
}

int vni_store_component_id(const vni_store *store, const vn_type *type) {
    for (int id = 0; id < store->type_count; id++) {
        if (store->types[id] == type) return id;
    }
    for (int id = store->type_count - 1; id >= 0; id--) {
        if (vni_same_type(store->types[id], type)) return id;
    }
    return -1;
}

uint32_t vni_store_insert(vni_store *store, vni_table *table, vni_row *row) {
    bool fresh = store->first_free == VNI_MISSING;
    uint32_t slot = fresh ? store->slots.count : store->first_free;
    if (slot >= VNI_MAX_SLOTS || !VNI_RESERVE(&store->allocator, &store->slots, slot + 1)) {
        return VNI_MISSING;
    }
    row->lanes[VNI_SLOT].u = slot;
    row->lanes[VNI_SERIAL_LOW].u = (uint32_t)store->next_serial;
    row->lanes[VNI_SERIAL_HIGH].u = (uint32_t)(store->next_serial >> 32);
    if (!vni_table_append(table, &store->allocator, row)) return VNI_MISSING;

    vni_slot *entry = &store->slots.items[slot];
    if (fresh) {
        store->slots.count++;
        entry->generation = 1;
    } else {
        store->first_free = entry->row;
    }
    *entry = (vni_slot){entry->generation, table->count - 1, table->id, VNI_SLOT_USED};
    store->next_serial++;
    store->living++;
    return slot;
}

static void make_hole(vni_ref ref, uint32_t mark) {
    VNI_ASSERT(vni_row_lives(ref.table, ref.row) && ref.table->holes.count < ref.table->count);
    cell_in(ref.table, VNI_SLOT, ref.row)->u = mark;
    *vni_hole_at(ref.table, ref.table->holes.count++) = ref.row;
}

bool vni_store_move(vni_store *store, uint32_t slot, vni_table *to) {
    vni_ref from = vni_ref_of(store, slot);
    if (from.table == to) return true;
    vni_row row;
    vni_table_read_row(from.table, from.row, &row);
    if (!vni_table_append(to, &store->allocator, &row)) return false;
    for (int i = 0; i < to->component_count; i++) {
        int id = to->component_ids[i];
        void *component = vni_item_at(&to->components[id], to->count - 1);
        if (vni_table_has(from.table, id)) {
            memcpy(component, vni_component(from, id), store->types[id]->size);
        } else {
            vni_value_reset(store->types[id], component);
        }
    }
    make_hole(from, VNI_VACATED);
    store->slots.items[slot].table_id = to->id;
    store->slots.items[slot].row = to->count - 1;
    return true;
}

void vni_store_kill(vni_store *store, uint32_t slot) {
    make_hole(vni_ref_of(store, slot), slot | VNI_HOLE);
    store->slots.items[slot].flags |= VNI_SLOT_DEAD;
    store->living--;
}

void vni_store_release(vni_store *store, uint32_t slot) {
    vni_slot *entry = &store->slots.items[slot];
    VNI_ASSERT(entry->flags & VNI_SLOT_DEAD);
    *entry = (vni_slot){entry->generation + 1, store->first_free, 0, 0};
    // A slot that has used up its generations retires, so no handle is ever given out twice.
    if (entry->generation != UINT32_MAX) store->first_free = slot;
}

// Rows from one page that go into holes.
typedef struct moves {
    uint32_t count, from_page;
    uint32_t to_page[VNI_PAGE_ROWS];
    uint16_t from[VNI_PAGE_ROWS], to[VNI_PAGE_ROWS]; // within their pages
} moves;

// Column by column, the moves do not depend on each other, and their cache misses overlap.
static void move_rows(vni_store *store, vni_table *table, const moves *m) {
    const size_t count = m->count;
    for (int own = 0; own < table->own_lane_count; own++) {
        void *const *pages = table->lanes[table->own_lanes[own]].pages;
        const vni_cell *source = pages[m->from_page];
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) {
            ((vni_cell *)pages[m->to_page[i]])[m->to[i]] = source[m->from[i]];
        }
    }
    for (int own = 0; own < table->component_count; own++) {
        const vni_column *column = &table->components[table->component_ids[own]];
        const unsigned char *source = column->pages[m->from_page];
        size_t size = column->item_size;
        for (size_t i = 0; i < count; i++) {
            unsigned char *target = column->pages[m->to_page[i]];
            memcpy(target + m->to[i] * size, source + m->from[i] * size, size);
        }
    }
    const vni_cell *slots = vni_page(table, VNI_SLOT, m->from_page);
    for (size_t i = 0; i < count; i++) {
        store->slots.items[slots[m->from[i]].u].row = m->to_page[i] << VNI_PAGE_SHIFT | m->to[i];
    }
}

static void compact_table(vni_store *store, vni_table *table) {
    VNI_ASSERT(table->holes.count <= table->count);
    uint32_t kept = table->count - table->holes.count;
    uint32_t last = table->count;
    moves m;
    m.count = 0;
    for (uint32_t i = 0; i < table->holes.count; i++) {
        uint32_t hole = *vni_hole_at(table, i);
        if (hole >= kept) continue;
        do last--;
        while (!vni_row_lives(table, last));
        if (m.count && m.from_page != last >> VNI_PAGE_SHIFT) {
            move_rows(store, table, &m);
            m.count = 0;
        }
        m.from_page = last >> VNI_PAGE_SHIFT;
        m.from[m.count] = last & (VNI_PAGE_ROWS - 1);
        m.to_page[m.count] = hole >> VNI_PAGE_SHIFT;
        m.to[m.count++] = hole & (VNI_PAGE_ROWS - 1);
    }
    if (m.count) move_rows(store, table, &m);
    table->count = kept;
    table->holes.count = 0;
    table->version++;
}

bool vni_store_compact(vni_store *store) {
    for (uint32_t i = 0; i < store->tables.count; i++) {
        if (store->tables.items[i]->holes.count) compact_table(store, store->tables.items[i]);
    }
    return vni_fit_tables(store);
}

void vni_store_free(vni_store *store) {
    const vn_allocator *allocator = &store->allocator;
    vni_free(allocator, store->slots.items);
    vni_free(allocator, store->tables.items);
    vni_free(allocator, store->table_by_id.items);
    vni_map_free(&store->id_by_key, allocator);
    vni_pool_free(&store->memory.pool, allocator);
}
