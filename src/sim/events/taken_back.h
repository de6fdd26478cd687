// The events and spawns of one tick that were given out, and that a rollback has taken back. Each
// can stand for one like it that comes later, which then need not be shown.
#ifndef VNI_TAKEN_BACK_H
#define VNI_TAKEN_BACK_H

#include "base/memory.h"

#include <vernier/maths.h>

// Identifies an event or a spawn. A corrected input can change all but its `kind`.
typedef struct vni_once_key {
    uint64_t kind;
    vn_entity entity;
    vn_vec3 position;
    uint32_t skip; // once it is claimed, so many keys from here on are known to be
} vni_once_key;

typedef VNI_ARRAY(vni_once_key) vni_once_keys;

typedef struct vni_taken_back {
    vni_once_keys keys;
    uint32_t unclaimed;
    bool is_sorted;
} vni_taken_back;

// Adds keys, or drops them if memory runs out.
void vni_take_back(vni_taken_back *taken, const vn_allocator *allocator, const vni_once_keys *keys);

// Uses up the nearest key of the wanted kind within `reach`, which may be 0 or INFINITY. False if
// there is none. In a crowd it may miss one that is not in the very same place.
bool vni_claim(vni_taken_back *taken, const vni_once_key *wanted, float reach, bool same_entity);

#endif
