#include "sim/parts/ranks.h"

#include <string.h>

bool vni_reserve_ranks(vn_world *world) {
    struct vni_parts *parts = world->parts;
    uint32_t slots = world->store.slots.count;
    if (world->pending_moves.count ||
        !vni_check_alloc(world, VNI_RESERVE(vni_allocator_of(world), &parts->ranks, slots))) {
        return false;
    }
    if (slots <= parts->ranks.count) return true;
    memset(parts->ranks.items + parts->ranks.count, 0,
           (slots - parts->ranks.count) * sizeof *parts->ranks.items);
    parts->ranks.count = slots;
    return true;
}

void vni_rank_page(vn_world *world, const vni_table *table, uint32_t page, uint32_t first) {
    uint32_t *ranks = world->parts->ranks.items;
    const vni_cell *slots = vni_page(table, VNI_SLOT, page);
    uint32_t rows = vni_page_rows(table, page);
    if (first + rows > world->parts->most_ranks) world->parts->most_ranks = first + rows;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < rows; i++) {
        if (slots[i].u < VNI_HOLE) ranks[slots[i].u] = first + i;
    }
}
