// The nodes of a search tree, and what its kernels measure them against. See query/tree.h.
#ifndef VNI_TREE_KERNELS_H
#define VNI_TREE_KERNELS_H

#include "base/exact.h"
#include "sim/kernels/bodies.h"

enum { VNI_TREE_WIDTH = 16 };

// A leaf's entries are entities, and those of any other node sum up the nodes below it.
typedef struct vni_tree_node {
    uint32_t count;
    uint32_t is_leaf;
    uint32_t place; // of its entry: its parent's number times the width, plus the entry's
    uint32_t unused;
    float low[3][VNI_TREE_WIDTH];    // a position, or the lowest corner of a box round them
    float radius[VNI_TREE_WIDTH];    // the largest
    vn_name team[VNI_TREE_WIDTH];    // 0 unless all are of one
    uint32_t link[VNI_TREE_WIDTH];   // a slot, or a node's number
    float high[3][VNI_TREE_WIDTH];   // a leaf has no use for it
    uint64_t serial[VNI_TREE_WIDTH]; // the oldest
} vni_tree_node;

// A sphere in a world that may wrap, and optionally a stretch of a ray through its centre.
typedef struct vni_tree_probe {
    float point[3];
    float size[3], inverse[3]; // as in a vni_seam
    float reach;
    float straight_reach; // with less reach than this, the seam can be ignored
    float radius_share;   // 1 if an entity's radius adds to the reach, or else 0
    vn_name spared;       // a team whose entries are left out, or 0

    float slope[3]; // the inverse of the ray's direction, and finite
    float half;     // how far the ray goes on either side of the point
    float width;    // its radius, with a margin for rounding
} vni_tree_probe;

typedef struct vni_tree_choice {
    uint32_t entries; // a bit for each
    uint32_t first;   // one of them with about the lowest key
} vni_tree_choice;

// Picks a node's entries that may hold something in reach, and gives each a key: nothing in it
// comes before that.
typedef vni_tree_choice vni_tree_measure(const vni_tree_node *node, const vni_tree_probe *probe,
                                         float keys[VNI_TREE_WIDTH]);

typedef struct vni_tree_kernels {
    vni_tree_measure *by_distance; // squared, and for an entity exactly vni_distance_squared
    vni_tree_measure *by_ray;      // from the ray's start
    // For a search without a tree: each body's squared distance, and whether it is in reach.
    void (*scan)(float *distances, uint8_t *in_reach, const vni_bodies *bodies,
                 const vni_tree_probe *probe);
} vni_tree_kernels;

// A conservative test, which never turns from true to false as a distance falls or a radius grows.
static inline bool vni_in_reach(float distance_squared, float reach, float radius) {
    float limit = reach + vni_max(radius, 0);
    return distance_squared <= limit * limit * 1.0001f;
}

#endif
