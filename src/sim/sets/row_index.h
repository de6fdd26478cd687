// From a slot to a row of an entity set. Its pages are made as they are needed, so that a small
// set stays small.
#ifndef VNI_ROW_INDEX_H
#define VNI_ROW_INDEX_H

#include "ecs/store.h"

typedef VNI_ARRAY(uint32_t *) vni_row_index;

enum { VNI_INDEX_SHIFT = 10, VNI_INDEX_PAGE = 1 << VNI_INDEX_SHIFT };

// Where a slot's row is kept, or NULL if there is no page for it yet.
static inline uint32_t *vni_row_index_at(const vni_row_index *index, uint32_t slot) {
    uint32_t *page =
        slot >> VNI_INDEX_SHIFT < index->count ? index->items[slot >> VNI_INDEX_SHIFT] : NULL;
    return page ? &page[slot & (VNI_INDEX_PAGE - 1)] : NULL;
}

// Or VNI_MISSING.
static inline uint32_t vni_row_index_get(const vni_row_index *index, uint32_t slot) {
    const uint32_t *at = vni_row_index_at(index, slot);
    return at ? *at : VNI_MISSING;
}

bool vni_row_index_add(vni_row_index *index, const vn_allocator *allocator, uint32_t slot,
                       uint32_t row);

// False if memory ran out.
static inline bool vni_row_index_put(vni_row_index *index, const vn_allocator *allocator,
                                     uint32_t slot, uint32_t row) {
    uint32_t *at = vni_row_index_at(index, slot);
    if (at) *at = row;
    return at || vni_row_index_add(index, allocator, slot, row);
}

void vni_row_index_clear(vni_row_index *index);
void vni_row_index_free(vni_row_index *index, const vn_allocator *allocator);

#endif
