#include "ecs/reorder.h"

#include <string.h>

typedef struct row_moves {
    const uint32_t *from, *to;
    uint32_t count;
    unsigned char *scratch;
} row_moves;

// Inlined, so that each size becomes one load and one store.
__attribute__((always_inline)) static inline void move_bytes(row_moves moves, vni_column column,
                                                             size_t offset, size_t size) {
    for (uint32_t i = 0; i < moves.count; i++)
        memcpy(moves.scratch + i * size, (char *)vni_item_at(&column, moves.from[i]) + offset,
               size);
    for (uint32_t i = 0; i < moves.count; i++)
        memcpy((char *)vni_item_at(&column, moves.to[i]) + offset, moves.scratch + i * size, size);
}

static void move_column(row_moves moves, vni_column column) {
    size_t at = 0, size = column.item_size;
    for (; size - at >= VNI_REORDER_BYTES; at += VNI_REORDER_BYTES)
        move_bytes(moves, column, at, VNI_REORDER_BYTES);
    for (; size - at >= 8; at += 8) move_bytes(moves, column, at, 8);
    for (; size - at >= 4; at += 4) move_bytes(moves, column, at, 4);
    for (; at < size; at++) move_bytes(moves, column, at, 1);
}

void vni_store_reorder(vni_store *store, vni_table *table, const uint32_t *from, const uint32_t *to,
                       uint32_t count, void *scratch) {
    VNI_ASSERT(table->holes.count == 0);
    row_moves moves = {from, to, count, scratch};
    for (int i = 0; i < table->own_lane_count; i++)
        move_column(moves, table->lanes[table->own_lanes[i]]);
    for (int i = 0; i < table->component_count; i++)
        move_column(moves, table->components[table->component_ids[i]]);
    for (uint32_t i = 0; i < count; i++)
        store->slots.items[vni_cell_at(table, VNI_SLOT, to[i]).u].row = to[i];
    table->version++;
}
