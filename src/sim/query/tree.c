// Edits a tree. An item joins the nearest leaf, a full node splits in two, and an empty one leaves.
// Every entry stays as tight as it can be, so a search never walks through what has gone.
#include "sim/query/tree_entry.h"

#include "base/assert.h"
#include "base/sort.h"

#include <string.h>

uint32_t vni_tree_add_node(vni_query_tree *tree, const vn_allocator *allocator, bool is_leaf) {
    uint32_t number = tree->nodes.count;
    if (number == tree->nodes.capacity) {
        if (!VNI_RESERVE(allocator, &tree->nodes, number + 1)) return VNI_MISSING;
        // Kernels read the entries that are not in use, too.
        memset(tree->nodes.items + number, 0,
               (tree->nodes.capacity - number) * sizeof(vni_tree_node));
    }
    vni_tree_node *node = &tree->nodes.items[tree->nodes.count++];
    node->count = 0;
    node->is_leaf = is_leaf;
    node->place = VNI_MISSING;
    return number;
}

bool vni_tree_open(vni_query_tree *tree, const vn_allocator *allocator, uint32_t slots) {
    uint32_t had = tree->places.count;
    if (slots <= had) return true;
    if (!VNI_RESERVE(allocator, &tree->places, slots)) return false;
    memset(tree->places.items + had, 0xff, (slots - had) * sizeof(uint32_t));
    tree->places.count = slots;
    for (uint32_t number = 0; had == 0 && number < tree->nodes.count; number++) {
        const vni_tree_node *node = &tree->nodes.items[number];
        for (uint32_t i = 0; node->is_leaf && i < node->count; i++) {
            tree->places.items[node->link[i]] = number * VNI_TREE_WIDTH + i;
        }
    }
    return true;
}

static vni_tree_node *node_at(const vni_query_tree *tree, uint32_t place) {
    return &tree->nodes.items[place / VNI_TREE_WIDTH];
}

static void set_entry(vni_query_tree *tree, uint32_t place, const vni_tree_entry *entry) {
    vni_tree_node *node = node_at(tree, place);
    vni_entry_store(node, place % VNI_TREE_WIDTH, entry);
    *(node->is_leaf ? &tree->places.items[entry->link] : &tree->nodes.items[entry->link].place) =
        place;
}

static void append(vni_query_tree *tree, uint32_t number, const vni_tree_entry *entry) {
    VNI_ASSERT(tree->nodes.items[number].count < VNI_TREE_WIDTH);
    set_entry(tree, number * VNI_TREE_WIDTH + tree->nodes.items[number].count++, entry);
}

static vni_tree_entry entry_in(const vni_query_tree *tree, uint32_t place) {
    return vni_entry_at(node_at(tree, place), place % VNI_TREE_WIDTH);
}

static bool same_entry(const vni_tree_entry *a, const vni_tree_entry *b) {
    bool same = (a->radius == b->radius) & (a->team == b->team) & (a->serial == b->serial);
    for (int axis = 0; axis < 3; axis++)
        same &= (a->low[axis] == b->low[axis]) & (a->high[axis] == b->high[axis]);
    return same;
}

// Brings the entries above a node up to date.
static void refit(vni_query_tree *tree, uint32_t number) {
    for (uint32_t place; (place = tree->nodes.items[number].place) != VNI_MISSING;) {
        vni_tree_entry sum = vni_entry_of_node(tree, number);
        vni_tree_entry old = entry_in(tree, place);
        if (same_entry(&sum, &old)) return;
        vni_entry_store(node_at(tree, place), place % VNI_TREE_WIDTH, &sum);
        number = place / VNI_TREE_WIDTH;
    }
}

static void remove_entry(vni_query_tree *tree, uint32_t place) {
    vni_tree_node *node = node_at(tree, place);
    if (place % VNI_TREE_WIDTH != --node->count) {
        vni_tree_entry last = vni_entry_at(node, node->count);
        set_entry(tree, place, &last);
    }
    if (node->count) {
        refit(tree, place / VNI_TREE_WIDTH);
    } else if (node->place == VNI_MISSING) {
        node->is_leaf = true;
    } else {
        remove_entry(tree, node->place);
    }
}

void vni_tree_remove(vni_query_tree *tree, uint32_t slot) {
    uint32_t place = tree->places.items[slot];
    tree->places.items[slot] = VNI_MISSING;
    if (place != VNI_MISSING) remove_entry(tree, place);
}

static float longest_side(const vni_tree_entry *box, int *axis) {
    float sides[3];
    for (int i = 0; i < 3; i++) sides[i] = box->high[i] - box->low[i];
    *axis = sides[1] > sides[0];
    if (sides[2] > sides[*axis]) *axis = 2;
    return sides[*axis];
}

// Shares a full node's entries and one more with an empty node: along the longest side, or by age
// if all lie at one point.
static void split(vni_query_tree *tree, uint32_t full, uint32_t empty,
                  const vni_tree_entry *extra) {
    enum { COUNT = VNI_TREE_WIDTH + 1 };
    vni_tree_entry entries[COUNT];
    vni_tree_entry sum = entries[VNI_TREE_WIDTH] = *extra;
    for (uint32_t i = 0; i < VNI_TREE_WIDTH; i++) {
        entries[i] = vni_entry_at(&tree->nodes.items[full], i);
        vni_entry_add(&sum, &entries[i]);
    }
    int axis;
    bool is_pile = longest_side(&sum, &axis) == 0;
    vni_keyed order[COUNT];
    vni_keyed scratch[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        float along =
            (entries[i].low[axis] - sum.low[axis]) + (entries[i].high[axis] - sum.low[axis]);
        order[i] = (vni_keyed){is_pile ? entries[i].serial : vni_bits_of(fabsf(along)), i};
    }
    vni_sort_keyed(order, scratch, COUNT);
    tree->nodes.items[full].count = 0;
    for (uint32_t i = 0; i < COUNT; i++)
        append(tree, i <= COUNT / 2 ? full : empty, &entries[order[i].value]);
}

static bool add_entry(vni_query_tree *tree, const vn_allocator *allocator, uint32_t number,
                      vni_tree_entry entry) {
    while (tree->nodes.items[number].count == VNI_TREE_WIDTH) {
        uint32_t sibling = vni_tree_add_node(tree, allocator, tree->nodes.items[number].is_leaf);
        if (sibling == VNI_MISSING) return false;
        split(tree, number, sibling, &entry);
        vni_tree_entry rest = vni_entry_of_node(tree, number);
        if (number == tree->root) {
            tree->root = vni_tree_add_node(tree, allocator, false);
            if (tree->root == VNI_MISSING) return false;
            append(tree, tree->root, &rest);
        }
        uint32_t place = tree->nodes.items[number].place;
        set_entry(tree, place, &rest);
        entry = vni_entry_of_node(tree, sibling);
        number = place / VNI_TREE_WIDTH;
    }
    append(tree, number, &entry);
    refit(tree, number);
    return true;
}

static uint32_t nearest_leaf(const vni_query_tree *tree, const vni_tree_kernels *kernels,
                             const float at[3]) {
    vni_tree_probe probe = {{at[0], at[1], at[2]}, .reach = 1e38f, .straight_reach = INFINITY};
    uint32_t number = tree->root;
    while (!tree->nodes.items[number].is_leaf) {
        const vni_tree_node *node = &tree->nodes.items[number];
        float keys[VNI_TREE_WIDTH];
        number = node->link[kernels->by_distance(node, &probe, keys).first];
    }
    return number;
}

// Whether a step is so short that the leaf may as well stretch.
static bool may_stay(const vni_query_tree *tree, uint32_t place, const float at[3]) {
    const vni_tree_node *leaf = node_at(tree, place);
    if (leaf->place == VNI_MISSING) return true;
    vni_tree_entry box = entry_in(tree, leaf->place);
    float step = 0;
    for (int axis = 0; axis < 3; axis++)
        step += fabsf(at[axis] - leaf->low[axis][place % VNI_TREE_WIDTH]);
    return step * 4 <= longest_side(&box, &(int){0});
}

bool vni_tree_put(vni_query_tree *tree, const vn_allocator *allocator,
                  const vni_tree_kernels *kernels, const vni_tree_item *item) {
    vni_tree_entry entry = vni_entry_of_item(item);
    vni_entry_add(&tree->all, &entry);
    uint32_t place = tree->places.items[item->slot];
    if (place != VNI_MISSING && may_stay(tree, place, item->at)) {
        set_entry(tree, place, &entry);
        refit(tree, place / VNI_TREE_WIDTH);
        return true;
    }
    vni_tree_remove(tree, item->slot);
    return add_entry(tree, allocator, nearest_leaf(tree, kernels, item->at), entry);
}

void vni_tree_free(vni_query_tree *tree, const vn_allocator *allocator) {
    vni_free(allocator, tree->nodes.items);
    vni_free(allocator, tree->places.items);
}
