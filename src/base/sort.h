// A stable radix sort by 64-bit keys, in the caller's memory.
#ifndef VNI_SORT_H
#define VNI_SORT_H

#include "base/memory.h"

typedef struct vni_keyed {
    uint64_t key, value;
} vni_keyed;

typedef VNI_ARRAY(vni_keyed) vni_keyed_list;

// `scratch` has room for `count` items.
void vni_sort_keyed(vni_keyed *items, vni_keyed *scratch, uint32_t count);

// Sorts with the list's spare capacity as scratch. Returns false if memory ran out.
bool vni_sort_list(vni_keyed_list *list, const vn_allocator *allocator);

#endif
