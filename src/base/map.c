#include "base/map.h"

#include "base/assert.h"
#include "base/memory.h"

#include <string.h>

struct vni_map_entry {
    uint64_t key;
    uint32_t value;
};

static struct vni_map_entry *entry_for(const vni_map *map, uint64_t key) {
    VNI_ASSERT(map->count < map->capacity && (map->capacity & (map->capacity - 1)) == 0);
    uint32_t mask = map->capacity - 1;
    uint32_t at = (uint32_t)((key * 0x9e3779b97f4a7c15u) >> 32) & mask;
    while (map->entries[at].key && map->entries[at].key != key) at = (at + 1) & mask;
    return &map->entries[at];
}

uint32_t vni_map_get(const vni_map *map, uint64_t key) {
    if (map->count == 0) return VNI_MISSING;
    const struct vni_map_entry *entry = entry_for(map, key);
    return entry->key ? entry->value : VNI_MISSING;
}

static bool grow(vni_map *map, const vn_allocator *allocator) {
    vni_map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    grown.entries = vni_alloc_zeroed(allocator, grown.capacity, sizeof *grown.entries);
    if (!grown.entries) return false;
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key) *entry_for(&grown, map->entries[i].key) = map->entries[i];
    }
    vni_free(allocator, map->entries);
    *map = grown;
    return true;
}

bool vni_map_put(vni_map *map, const vn_allocator *allocator, uint64_t key, uint32_t value) {
    VNI_ASSERT(key != 0); // 0 marks an empty entry
    if (map->count >= map->capacity / 2 && !grow(map, allocator)) return false;
    struct vni_map_entry *entry = entry_for(map, key);
    map->count += entry->key == 0;
    *entry = (struct vni_map_entry){key, value};
    return true;
}

void vni_map_clear(vni_map *map) {
    if (map->count) memset(map->entries, 0, map->capacity * sizeof *map->entries);
    map->count = 0;
}

void vni_map_free(vni_map *map, const vn_allocator *allocator) {
    vni_free(allocator, map->entries);
    *map = (vni_map){0};
}
