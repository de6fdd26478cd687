// A hash map from non-zero 64-bit keys to 32-bit values. A zeroed map is empty.
#ifndef VNI_MAP_H
#define VNI_MAP_H

#include <vernier/base.h>

#define VNI_MISSING UINT32_MAX

typedef struct vni_map {
    struct vni_map_entry *entries;
    uint32_t count, capacity;
} vni_map;

uint32_t vni_map_get(const vni_map *map, uint64_t key); // or VNI_MISSING
bool vni_map_put(vni_map *map, const vn_allocator *allocator, uint64_t key, uint32_t value);
void vni_map_clear(vni_map *map); // keeps its memory
void vni_map_free(vni_map *map, const vn_allocator *allocator);

#endif
