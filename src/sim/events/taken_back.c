#include "sim/events/taken_back.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_COMPARED = 32 }; // with one key, so that thousands of events take no quadratic time

void vni_take_back(vni_taken_back *taken, const vn_allocator *allocator,
                   const vni_once_keys *keys) {
    vni_once_keys *all = &taken->keys;
    uint32_t kept = 0;
    for (uint32_t i = 0; kept < taken->unclaimed; i++) {
        if (!all->items[i].skip) all->items[kept++] = all->items[i];
    }
    all->count = kept;
    if (VNI_RESERVE(allocator, all, (size_t)kept + keys->count)) {
        for (uint32_t i = 0; i < keys->count; i++) all->items[all->count++] = keys->items[i];
    }
    taken->unclaimed = all->count;
    taken->is_sorted = false;
}

static int compare_keys(const void *left, const void *right) {
    const vni_once_key *a = left, *b = right;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    if (a->position.x != b->position.x) return a->position.x < b->position.x ? -1 : 1;
    if (a->position.y != b->position.y) return a->position.y < b->position.y ? -1 : 1;
    if (a->position.z != b->position.z) return a->position.z < b->position.z ? -1 : 1;
    return (a->entity > b->entity) - (a->entity < b->entity);
}

static uint32_t lower_bound(const vni_once_keys *keys, const vni_once_key *wanted) {
    uint32_t low = 0, high = keys->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_keys(&keys->items[middle], wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The first from an index on that is unclaimed, or the count.
static uint32_t next_unclaimed(vni_once_keys *keys, uint32_t from) {
    uint32_t at = from;
    while (at < keys->count && keys->items[at].skip) at += keys->items[at].skip;
    if (at > from) keys->items[from].skip = at - from;
    return at;
}

bool vni_claim(vni_taken_back *taken, const vni_once_key *wanted, float reach, bool same_entity) {
    vni_once_keys *keys = &taken->keys;
    if (!taken->unclaimed) return false;
    if (!taken->is_sorted) qsort(keys->items, keys->count, sizeof *keys->items, compare_keys);
    taken->is_sorted = true;

    vni_once_key first = {wanted->kind, same_entity ? wanted->entity : VN_NONE,
                          vn_minus(wanted->position, (vn_vec3){reach, reach, reach})};
    vni_once_key *nearest = NULL;
    float least = reach * reach;
    uint32_t at = lower_bound(keys, &first);
    for (int left = reach > 0 ? MOST_COMPARED : 1; left > 0; left--, at++) {
        at = next_unclaimed(keys, at);
        vni_once_key *key = at < keys->count ? &keys->items[at] : NULL;
        if (!key || key->kind != wanted->kind || key->position.x > wanted->position.x + reach)
            break;
        vn_vec3 way = vn_minus(key->position, wanted->position);
        if (vn_dot(way, way) > least || (same_entity && key->entity != wanted->entity)) continue;
        nearest = key;
        least = vn_dot(way, way);
    }
    if (!nearest) return false;
    nearest->skip = 1;
    taken->unclaimed--;
    return true;
}
