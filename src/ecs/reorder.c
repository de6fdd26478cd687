#include "ecs/reorder.h"

#include <string.h>

typedef struct row_moves {
    vni_slice slice;
    const uint32_t *order;
    unsigned char *scratch;
} row_moves;

// A slice is spread too thinly for the cache to hold, so it is packed before it is read at random.
// Inlined, so that each size becomes one load and one store.
__attribute__((always_inline)) static inline void move_bytes(row_moves moves, vni_column column,
                                                             size_t offset, size_t size) {
    unsigned char *restrict packed = moves.scratch;
    for (uint32_t i = 0; i < moves.slice.count; i += VNI_BLOCK_ROWS) {
        const unsigned char *block = vni_item_at(&column, vni_slice_row(&moves.slice, i));
        for (size_t j = 0; j < VNI_BLOCK_ROWS; j++)
            memcpy(packed + (i + j) * size, block + j * column.item_size + offset, size);
    }
    for (uint32_t i = 0; i < moves.slice.count; i += VNI_BLOCK_ROWS) {
        unsigned char *block = vni_item_at(&column, vni_slice_row(&moves.slice, i));
        for (size_t j = 0; j < VNI_BLOCK_ROWS; j++)
            memcpy(block + j * column.item_size + offset, packed + moves.order[i + j] * size, size);
    }
}

static void move_lane(row_moves moves, vni_column lane) {
    lane.item_size = sizeof(vni_cell); // as a constant, it lets a block be copied whole
    move_bytes(moves, lane, 0, sizeof(vni_cell));
}

static void move_component(row_moves moves, vni_column column) {
    size_t at = 0, size = column.item_size;
    for (; size - at >= VNI_REORDER_BYTES; at += VNI_REORDER_BYTES)
        move_bytes(moves, column, at, VNI_REORDER_BYTES);
    for (; size - at >= 8; at += 8) move_bytes(moves, column, at, 8);
    for (; size - at >= 4; at += 4) move_bytes(moves, column, at, 4);
    for (; at < size; at++) move_bytes(moves, column, at, 1);
}

static const vni_cell *slots_at(const vni_slice *slice, uint32_t i) {
    return vni_item_at(&slice->table->lanes[VNI_SLOT], vni_slice_row(slice, i));
}

static void point_slots_at_rows(vni_slot *slots, const vni_slice *slice) {
    enum { AHEAD = 2 * VNI_BLOCK_ROWS };
    for (uint32_t i = 0; i < slice->count; i += VNI_BLOCK_ROWS) {
        const vni_cell *now = slots_at(slice, i);
        const vni_cell *soon = i + AHEAD < slice->count ? slots_at(slice, i + AHEAD) : now;
        for (uint32_t j = 0, row = vni_slice_row(slice, i); j < VNI_BLOCK_ROWS; j++) {
            __builtin_prefetch(&slots[soon[j].u], 1);
            slots[now[j].u].row = row + j;
        }
    }
}

void vni_store_reorder(vni_store *store, const vni_slice *slice, const uint32_t *order,
                       void *scratch) {
    vni_table *table = slice->table;
    VNI_ASSERT(table->holes.count == 0 && slice->count % VNI_BLOCK_ROWS == 0);
    row_moves moves = {*slice, order, scratch};
    for (int i = 0; i < table->own_lane_count; i++)
        move_lane(moves, table->lanes[table->own_lanes[i]]);
    for (int i = 0; i < table->component_count; i++)
        move_component(moves, table->components[table->component_ids[i]]);
    point_slots_at_rows(store->slots.items, slice);
    table->version++;
}
