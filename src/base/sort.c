#include "base/sort.h"

#include "base/assert.h"

#include <string.h>

static void insertion_sort(vni_keyed *items, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        vni_keyed item = items[i];
        uint32_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--) items[at] = items[at - 1];
        items[at] = item;
    }
}

static void sort_by_byte(const vni_keyed *from, vni_keyed *to, uint32_t count, int shift) {
    uint32_t starts[257] = {0};
    for (uint32_t i = 0; i < count; i++) starts[(from[i].key >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++) starts[byte] += starts[byte - 1];
    for (uint32_t i = 0; i < count; i++) to[starts[from[i].key >> shift & 255]++] = from[i];
}

void vni_sort_keyed(vni_keyed *items, vni_keyed *scratch, uint32_t count) {
    VNI_ASSERT(count == 0 || scratch != items);
    if (count <= 32) {
        insertion_sort(items, count);
        return;
    }
    uint64_t differing = 0;
    bool sorted = true;
    for (uint32_t i = 1; i < count; i++) {
        differing |= items[i].key ^ items[0].key;
        sorted &= items[i - 1].key <= items[i].key;
    }
    if (sorted) return;
    vni_keyed *from = items;
    for (int shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift & 255) == 0) continue;
        vni_keyed *to = from == items ? scratch : items;
        sort_by_byte(from, to, count, shift);
        from = to;
    }
    if (from != items) memcpy(items, from, count * sizeof *items);
}

bool vni_sort_list(vni_keyed_list *list, const vn_allocator *allocator) {
    if (list->count < 2) return true;
    if (!VNI_RESERVE(allocator, list, (size_t)list->count * 2)) return false;
    vni_sort_keyed(list->items, list->items + list->count, list->count);
    return true;
}
