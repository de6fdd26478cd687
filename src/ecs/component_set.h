// A set of component ids. A zeroed one is empty.
#ifndef VNI_COMPONENT_SET_H
#define VNI_COMPONENT_SET_H

#include <stdbool.h>
#include <stdint.h>

enum { VNI_MAX_COMPONENTS = 128 };

typedef struct vni_component_set {
    uint64_t words[VNI_MAX_COMPONENTS / 64];
} vni_component_set;

static inline bool vni_components_have(const vni_component_set *set, int id) {
    return set->words[(unsigned)id / 64] >> (unsigned)id % 64 & 1;
}

static inline vni_component_set vni_components_with(vni_component_set set, int id) {
    set.words[(unsigned)id / 64] |= (uint64_t)1 << (unsigned)id % 64;
    return set;
}

static inline vni_component_set vni_components_without(vni_component_set set, int id) {
    set.words[(unsigned)id / 64] &= ~((uint64_t)1 << (unsigned)id % 64);
    return set;
}

static inline vni_component_set vni_components_union(vni_component_set a, vni_component_set b) {
    for (int i = 0; i < VNI_MAX_COMPONENTS / 64; i++) a.words[i] |= b.words[i];
    return a;
}

// Takes the lowest id out of a set; -1 if it is empty.
static inline int vni_components_pop(vni_component_set *set) {
    for (int i = 0; i < VNI_MAX_COMPONENTS / 64; i++) {
        if (!set->words[i]) continue;
        int id = i * 64 + __builtin_ctzll(set->words[i]);
        set->words[i] &= set->words[i] - 1;
        return id;
    }
    return -1;
}

// Whether a set has all of `with` and none of `without`.
static inline bool vni_components_match(const vni_component_set *set, const vni_component_set *with,
                                        const vni_component_set *without) {
    uint64_t wrong = 0;
    for (int i = 0; i < VNI_MAX_COMPONENTS / 64; i++) {
        wrong |= (with->words[i] & ~set->words[i]) | (without->words[i] & set->words[i]);
    }
    return !wrong;
}

#endif
