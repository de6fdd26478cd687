// What the tasks of one search share, and what each has to itself.
#ifndef VNI_PROBE_H
#define VNI_PROBE_H

#include "sim/collision/broad_phase.h"

typedef struct vni_pair_search {
    const vn_world *world;
    const vni_kernels *kernels;
    vni_broad_phase *broad_phase;
    const vni_body_list *indexed, *probes;
    vni_seam seam; // along the world's axes
} vni_pair_search;

typedef struct vni_prober {
    const vni_pair_search *search;
    vni_collision_list *found;
    const vni_band *band; // that is being searched
    vni_probes batch;
    uint32_t ids[VNI_BATCH]; // of the batch
} vni_prober;

static inline bool vni_within_limit(vni_broad_phase *broad_phase) {
    return atomic_load(&broad_phase->found) <= VNI_MAX_COLLISIONS;
}

// Adds to `found` the collisions of some pages of probes with the grid's admitted bodies.
void vni_probe_pages(const vni_pair_search *search, uint32_t first, uint32_t end,
                     vni_collision_list *found);

// The `visit` of a vni_pairs, whose context is a vni_prober.
bool vni_test_pairs(void *prober, const vni_pair *pairs, size_t count);

#endif
