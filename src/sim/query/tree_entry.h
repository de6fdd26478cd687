// The entries of a tree's nodes, for building and editing.
#ifndef VNI_TREE_ENTRY_H
#define VNI_TREE_ENTRY_H

#include "sim/query/tree.h"

static inline vni_tree_entry vni_entry_of_item(const vni_tree_item *item) {
    return (vni_tree_entry){{item->at[0], item->at[1], item->at[2]},
                            {item->at[0], item->at[1], item->at[2]},
                            item->radius,
                            item->team,
                            item->serial,
                            item->slot};
}

static inline vni_tree_entry vni_entry_at(const vni_tree_node *node, uint32_t i) {
    const float(*high)[VNI_TREE_WIDTH] = node->is_leaf ? node->low : node->high;
    return (vni_tree_entry){{node->low[0][i], node->low[1][i], node->low[2][i]},
                            {high[0][i], high[1][i], high[2][i]},
                            node->radius[i],
                            node->team[i],
                            node->serial[i],
                            node->link[i]};
}

static inline void vni_entry_store(vni_tree_node *node, uint32_t i, const vni_tree_entry *entry) {
    for (int axis = 0; axis < 3; axis++) node->low[axis][i] = entry->low[axis];
    for (int axis = 0; axis < 3 && !node->is_leaf; axis++) node->high[axis][i] = entry->high[axis];
    node->radius[i] = entry->radius;
    node->team[i] = entry->team;
    node->serial[i] = entry->serial;
    node->link[i] = entry->link;
}

// Makes `sum` stand for `entry` too.
static inline void vni_entry_add(vni_tree_entry *sum, const vni_tree_entry *entry) {
    for (int axis = 0; axis < 3; axis++) {
        sum->low[axis] = vni_min(sum->low[axis], entry->low[axis]);
        sum->high[axis] = vni_max(sum->high[axis], entry->high[axis]);
    }
    sum->radius = vni_max(sum->radius, entry->radius);
    sum->team &= -(vn_name)(sum->team == entry->team);
    sum->serial = entry->serial < sum->serial ? entry->serial : sum->serial;
}

// The entry that stands for a node, which is not empty.
static inline vni_tree_entry vni_entry_of_node(const vni_query_tree *tree, uint32_t number) {
    const vni_tree_node *node = &tree->nodes.items[number];
    vni_tree_entry sum = vni_entry_at(node, 0);
    for (uint32_t i = 1; i < node->count; i++) {
        vni_tree_entry entry = vni_entry_at(node, i);
        vni_entry_add(&sum, &entry);
    }
    sum.link = number;
    return sum;
}

// Adds an empty node without a parent, and returns its number or VNI_MISSING. Nodes may move.
uint32_t vni_tree_add_node(vni_query_tree *tree, const vn_allocator *allocator, bool is_leaf);

#endif
