// Keys that lie close together, as serials do, get a counting sort. Where they have gaps, each
// first sets one bit, and its rank is the number of bits before that one.
#include "view/entities/draw_order.h"

#include <string.h>

// The widest range of keys, for each key, that is counted as it is, and that is ranked by bits.
enum { DENSE = 3, SPARSE = 256 };

struct vni_key_word {
    uint32_t bits, before;
};

// Not every processor has an instruction for it, and this vectorises.
static uint32_t count_bits(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0fu;
    bits += bits >> 8;
    return (bits + (bits >> 16)) & 63;
}

static bool are_in_order(const uint32_t *keys, size_t count) {
    enum { BLOCK = 1024 };
    uint32_t faults = 0;
    for (size_t first = 1; first < count && !faults; first += BLOCK) {
        size_t end = count - first < BLOCK ? count : first + BLOCK;
        for (size_t i = first; i < end; i++) faults |= keys[i - 1] > keys[i];
    }
    return !faults;
}

static bool place_by_sorting(vni_draw_order *order, const uint32_t *keys, uint32_t count) {
    vni_keyed_list *list = &order->sparse;
    if (!VNI_RESERVE(NULL, list, count)) return false;
    for (uint32_t i = 0; i < count; i++) list->items[i] = (vni_keyed){keys[i], i};
    list->count = count;
    if (!vni_sort_list(list, NULL)) return false;
    for (uint32_t i = 0; i < count; i++) order->places.items[list->items[i].value] = i;
    return true;
}

// The keys are from `least` to below `least + range`, and may be the places themselves.
static bool place_by_counting(vni_draw_order *order, const uint32_t *keys, uint32_t count,
                              uint32_t least, uint32_t range) {
    if (!VNI_RESERVE(NULL, &order->starts, range)) return false;
    uint32_t *starts = order->starts.items, *places = order->places.items;
    memset(starts, 0, range * sizeof *starts);
    for (size_t i = 0; i < count; i++) starts[keys[i] - least]++;
    for (uint32_t key = 0, sum = 0; key < range; key++) {
        uint32_t own = starts[key];
        starts[key] = sum;
        sum += own;
    }
    for (size_t i = 0; i < count; i++) places[i] = starts[keys[i] - least]++;
    return true;
}

static bool place_by_rank(vni_draw_order *order, const uint32_t *keys, uint32_t count,
                          uint32_t least, uint32_t word_count) {
    enum { BLOCK = 256 };
    if (!VNI_RESERVE(NULL, &order->words, word_count)) return false;
    struct vni_key_word *words = order->words.items;
    memset(words, 0, word_count * sizeof *words);
    for (uint32_t i = 0; i < count; i++)
        words[(keys[i] - least) / 32].bits |= 1u << (keys[i] - least) % 32;
    uint32_t ranks = 0;
    for (uint32_t i = 0; i < word_count; i++) {
        words[i].before = ranks;
        ranks += count_bits(words[i].bits);
    }
    for (size_t first = 0; first < count; first += BLOCK) {
        size_t size = count - first < BLOCK ? count - first : BLOCK;
        uint32_t *places = order->places.items + first, up_to_own[BLOCK];
        for (size_t i = 0; i < size; i++) {
            uint32_t key = keys[first + i] - least;
            places[i] = words[key / 32].before;
            up_to_own[i] = words[key / 32].bits << (31 - key % 32);
        }
        for (size_t i = 0; i < size; i++) places[i] += count_bits(up_to_own[i]) - 1;
    }
    return ranks == count || place_by_counting(order, order->places.items, count, 0, ranks);
}

const uint32_t *vni_draw_order_of(vni_draw_order *order, const uint32_t *keys, uint32_t count) {
    if (are_in_order(keys, count) || !VNI_RESERVE(NULL, &order->places, count)) return NULL;
    uint32_t least = UINT32_MAX, most = 0;
    for (size_t i = 0; i < count; i++) {
        least = keys[i] < least ? keys[i] : least;
        most = keys[i] > most ? keys[i] : most;
    }
    uint32_t spread = most - least;
    bool placed =
        spread < DENSE * (uint64_t)count ? place_by_counting(order, keys, count, least, spread + 1)
        : spread / SPARSE < count        ? place_by_rank(order, keys, count, least, spread / 32 + 1)
                                         : place_by_sorting(order, keys, count);
    return placed ? order->places.items : NULL;
}

void vni_draw_order_free(vni_draw_order *order) {
    vni_free(NULL, order->places.items);
    vni_free(NULL, order->starts.items);
    vni_free(NULL, order->words.items);
    vni_free(NULL, order->sparse.items);
}
