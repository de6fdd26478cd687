// What all spatial queries share: finding the entities that a filter accepts near a point, from a
// tree or by a scan. Either way a visit makes the exact test, so both give the same answers.
#ifndef VNI_SEARCH_H
#define VNI_SEARCH_H

#include "sim/collision/friends.h"
#include "sim/motion/seam.h"
#include "sim/query/index.h"

#include <vernier/sense.h>

// Some dozens of roundings, as a share of a ray's length.
#define VNI_RAY_MARGIN 4e-6f

typedef struct vni_search vni_search;

// Gets the entities that are in reach, in no stated order. For a ray it gets no distance. `radius`
// is the vni_reach of each.
typedef void vni_search_visit(vni_search *search, uint32_t slot, float distance_squared,
                              float radius);

struct vni_search {
    const vn_world *world;
    vni_seam seam;
    vni_selection selection;
    const vni_team_rule *rule; // or NULL; it spares more teams than the selection does
    uint32_t spared_roots[3];  // slots, or VNI_MISSING

    vni_tree_probe probe; // a visit may lower its reach
    vni_tree_measure *measure;
    vni_search_visit *visit;
    void *result;

    // A visit may lower these, to say that it wants nothing with a higher key, nor with this key
    // unless it is older than the entity in this slot.
    float last_key;
    uint32_t last_slot; // or VNI_MISSING
};

// Sets up a search by distance of all entities. It still needs a point, a reach and a visit.
void vni_search_begin(vni_search *search, const vn_world *world);

// Both narrow it. The first returns false if nothing can be accepted.
bool vni_search_filter(vni_search *search, const vn_filter *filter);
void vni_search_enemies(vni_search *search, vni_ref seeker);

// Makes it one along a stretch of a ray, which goes `half` to either side of its point.
void vni_search_aim(vni_search *search, vn_vec3 direction, float half, float radius);

// The tree for a search that is about to run, or NULL. Only this changes the index.
const vni_query_tree *vni_search_tree(const vni_search *search);

void vni_search_run(vni_search *search, const vni_query_tree *tree, vn_vec3 point);

static inline uint64_t vni_serial_of_slot(const vni_store *store, uint32_t slot) {
    vni_ref ref = vni_ref_of(store, slot);
    return vni_serial_at(ref.table, ref.row);
}

static inline vn_vec3 vni_search_point(const vni_search *search) {
    return (vn_vec3){search->probe.point[0], search->probe.point[1], search->probe.point[2]};
}

#endif
