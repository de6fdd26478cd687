// A bounding volume hierarchy of entities, sixteen wide. Unlike a grid it needs no cell size, and
// is as quick in depth as on the plane, for a cluster with outliers, or from far away.
#ifndef VNI_QUERY_TREE_H
#define VNI_QUERY_TREE_H

#include "base/map.h"
#include "base/memory.h"
#include "sim/kernels/tree_kernels.h"

// Its position is finite.
typedef struct vni_tree_item {
    float at[3], radius;
    uint64_t serial;
    uint32_t slot;
    vn_name team;
} vni_tree_item;

// One entry of a node, as a value.
typedef struct vni_tree_entry {
    float low[3], high[3], radius;
    vn_name team;
    uint64_t serial;
    uint32_t link;
} vni_tree_entry;

// A zeroed one must be built before any other use. So must one for which memory has run out.
typedef struct vni_query_tree {
    VNI_ARRAY(vni_tree_node) nodes;
    VNI_ARRAY(uint32_t) places; // by slot, as a node's `place`, or VNI_MISSING; made for edits only
    uint32_t root;
    vni_tree_entry all; // stands for all that it has held since it was built
    bool has_parts;     // for its owner to keep
} vni_query_tree;

// All of these return false if memory ran out.

// Reorders the items, which have room for as many again after them.
bool vni_tree_build(vni_query_tree *tree, const vn_allocator *allocator, vni_tree_item *items,
                    uint32_t count);

// Prepares for edits of the slots below `slots`.
bool vni_tree_open(vni_query_tree *tree, const vn_allocator *allocator, uint32_t slots);

// Adds an item, or replaces the one that has its slot.
bool vni_tree_put(vni_query_tree *tree, const vn_allocator *allocator,
                  const vni_tree_kernels *kernels, const vni_tree_item *item);

void vni_tree_remove(vni_query_tree *tree, uint32_t slot); // if it is there
void vni_tree_free(vni_query_tree *tree, const vn_allocator *allocator);

#endif
