#include "sim/sets/row_index.h"

static void clear_page(uint32_t *page) {
    for (int i = 0; page && i < VNI_INDEX_PAGE; i++) page[i] = VNI_MISSING;
}

bool vni_row_index_add(vni_row_index *index, const vn_allocator *allocator, uint32_t slot,
                       uint32_t row) {
    if (slot >= VNI_MAX_SLOTS) return true; // only a damaged save has one, and no entity does
    uint32_t page = slot >> VNI_INDEX_SHIFT;
    if (!VNI_RESERVE(allocator, index, page + 1)) return false;
    while (index->count <= page) index->items[index->count++] = NULL;
    index->items[page] = vni_resize(allocator, NULL, VNI_INDEX_PAGE * sizeof(uint32_t));
    if (!index->items[page]) return false;
    clear_page(index->items[page]);
    *vni_row_index_at(index, slot) = row;
    return true;
}

void vni_row_index_clear(vni_row_index *index) {
    for (uint32_t i = 0; i < index->count; i++) clear_page(index->items[i]);
}

void vni_row_index_free(vni_row_index *index, const vn_allocator *allocator) {
    for (uint32_t i = 0; i < index->count; i++) vni_free(allocator, index->items[i]);
    vni_free(allocator, index->items);
}
