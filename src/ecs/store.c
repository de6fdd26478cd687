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
    cell_in(ref.table, VNI_SLOT, ref.row)->u |= mark;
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
    make_hole(vni_ref_of(store, slot), VNI_HOLE);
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

enum { MOVES_AT_ONCE = 256 };

// Column by column, the moves do not depend on each other, and their cache misses overlap.
static void move_rows(vni_store *store, vni_table *table, const uint32_t *from, const uint32_t *to,
                      int count) {
    for (int i = 0; i < table->own_lane_count; i++) {
        void *const *pages = table->lanes[table->own_lanes[i]].pages;
        for (int move = 0; move < count; move++) {
            const vni_cell *source = pages[from[move] >> VNI_PAGE_SHIFT];
            vni_cell *target = pages[to[move] >> VNI_PAGE_SHIFT];
            target[to[move] & (VNI_PAGE_ROWS - 1)] = source[from[move] & (VNI_PAGE_ROWS - 1)];
        }
    }
    for (int i = 0; i < table->component_count; i++) {
        const vni_column *column = &table->components[table->component_ids[i]];
        for (int move = 0; move < count; move++) {
            memcpy(vni_item_at(column, to[move]), vni_item_at(column, from[move]),
                   column->item_size);
        }
    }
    for (int move = 0; move < count; move++) {
        store->slots.items[vni_cell_at(table, VNI_SLOT, from[move]).u].row = to[move];
    }
}

static void compact_table(vni_store *store, vni_table *table) {
    VNI_ASSERT(table->holes.count <= table->count);
    uint32_t kept = table->count - table->holes.count;
    uint32_t last = table->count;
    uint32_t from[MOVES_AT_ONCE];
    uint32_t to[MOVES_AT_ONCE];
    int moves = 0;
    for (uint32_t i = 0; i < table->holes.count; i++) {
        if (*vni_hole_at(table, i) >= kept) continue;
        do last--;
        while (!vni_row_lives(table, last));
        from[moves] = last;
        to[moves++] = *vni_hole_at(table, i);
        if (moves == MOVES_AT_ONCE) {
            move_rows(store, table, from, to, moves);
            moves = 0;
        }
    }
    move_rows(store, table, from, to, moves);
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
