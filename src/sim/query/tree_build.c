// Builds a tree from the top. Each node cuts the box round its items into cells that are as near to
// cubes as can be, and sorts the items into those by counting.
#include "sim/query/tree_entry.h"

#include <string.h>

enum {
    LEAF_FILL = 10,     // on average, so that few overflow and most have room for more
    MAX_CUT_DEPTH = 24, // deeper nodes share their items out by number
};

typedef struct builder {
    vni_query_tree *tree;
    const vn_allocator *allocator;
    bool failed;
} builder;

// The cells of one node.
typedef struct cut {
    float low[3], scale[3];
    int sides[3];
    uint32_t cells;
} cut;

// So many that, with evenly spread items, all nodes below are full.
static uint32_t cells_for(uint32_t count) {
    uint32_t cells = count / LEAF_FILL + 1;
    while (cells > VNI_TREE_WIDTH + 3) cells = (cells + VNI_TREE_WIDTH - 1) / VNI_TREE_WIDTH;
    return cells;
}

static cut cut_of(const vni_tree_item *items, uint32_t count, uint32_t most) {
    // The radius comes along as a fourth axis, so that each item is one vector.
    float low[4];
    float high[4];
    memcpy(low, items, sizeof low);
    memcpy(high, items, sizeof high);
    for (uint32_t i = 1; i < count; i++) {
        float at[4];
        memcpy(at, &items[i], sizeof at);
        for (int axis = 0; axis < 4; axis++) low[axis] = vni_min(low[axis], at[axis]);
        for (int axis = 0; axis < 4; axis++) high[axis] = vni_max(high[axis], at[axis]);
    }
    cut c = {{low[0], low[1], low[2]}, {0}, {1, 1, 1}, 1};
    float length[3];
    float side[3];
    for (int axis = 0; axis < 3; axis++) side[axis] = length[axis] = high[axis] - low[axis];
    for (;;) {
        int axis = side[1] > side[0];
        if (side[2] > side[axis]) axis = 2;
        uint32_t cells = c.cells + c.cells / (uint32_t)c.sides[axis];
        if (c.cells >= most || cells > VNI_TREE_WIDTH || side[axis] < 1e-30f) return c;
        c.cells = cells;
        side[axis] = length[axis] / (float)++c.sides[axis];
        c.scale[axis] = 0.9999f / side[axis];
    }
}

static inline uint32_t cell_of(const cut *c, const vni_tree_item *item) {
    int x = (int)((item->at[0] - c->low[0]) * c->scale[0]);
    int y = (int)((item->at[1] - c->low[1]) * c->scale[1]);
    int z = (int)((item->at[2] - c->low[2]) * c->scale[2]);
    return (uint32_t)((z * c->sides[1] + y) * c->sides[0] + x);
}

static void sizes_to_starts(uint32_t starts[VNI_TREE_WIDTH]) {
    for (uint32_t cell = 0, total = 0; cell < VNI_TREE_WIDTH; cell++) {
        total += starts[cell];
        starts[cell] = total - starts[cell];
    }
}

// These three fill `to`, and leave in `ends` where each cell's items end.
static void sort_by_place(const cut *c, const vni_tree_item *from, vni_tree_item *to,
                          uint32_t count, uint32_t ends[VNI_TREE_WIDTH]) {
    const cut fixed = *c;
    for (uint32_t i = 0; i < count; i++) ends[cell_of(&fixed, &from[i])]++;
    sizes_to_starts(ends);
    for (uint32_t i = 0; i < count; i++) to[ends[cell_of(&fixed, &from[i])]++] = from[i];
}

// For a pile at one point, of which a search wants the oldest.
static void sort_by_age(const vni_tree_item *from, vni_tree_item *to, uint32_t count,
                        uint32_t ends[VNI_TREE_WIDTH]) {
    uint64_t oldest = UINT64_MAX;
    uint64_t youngest = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (from[i].serial < oldest) oldest = from[i].serial;
        if (from[i].serial > youngest) youngest = from[i].serial;
    }
    int shift = 0;
    while ((youngest - oldest) >> shift >= VNI_TREE_WIDTH || (count - 1) >> shift >= count / 8)
        shift++;
    for (uint32_t i = 0; i < count; i++) ends[(from[i].serial - oldest) >> shift]++;
    sizes_to_starts(ends);
    for (uint32_t i = 0; i < count; i++) to[ends[(from[i].serial - oldest) >> shift]++] = from[i];
}

static void share_out(const vni_tree_item *from, vni_tree_item *to, uint32_t count,
                      uint32_t ends[VNI_TREE_WIDTH]) {
    uint32_t share = count / VNI_TREE_WIDTH + VNI_TREE_WIDTH;
    for (uint32_t cell = 0; cell < VNI_TREE_WIDTH; cell++) {
        ends[cell] = (cell + 1) * share < count ? (cell + 1) * share : count;
    }
    memcpy(to, from, count * sizeof *to);
}

static vni_tree_entry fill_leaf(vni_tree_node *leaf, const vni_tree_item *items, uint32_t count) {
    vni_tree_entry sum = vni_entry_of_item(items);
    leaf->count = count;
    for (uint32_t i = 0; i < count; i++) {
        vni_tree_entry entry = vni_entry_of_item(&items[i]);
        vni_entry_store(leaf, i, &entry);
        vni_entry_add(&sum, &entry);
    }
    return sum;
}

// Items go back and forth between their own memory and `spare`, from one depth to the next. After a
// `lopsided` cut, which left nearly all in one cell, the next is as fine as can be.
static vni_tree_entry build_node(builder *b, vni_tree_item *items, vni_tree_item *spare,
                                 uint32_t count, int depth, bool lopsided) {
    uint32_t number = vni_tree_add_node(b->tree, b->allocator, count <= VNI_TREE_WIDTH);
    b->failed = number == VNI_MISSING;
    if (b->failed) return (vni_tree_entry){0};
    if (count <= VNI_TREE_WIDTH) {
        vni_tree_entry sum = fill_leaf(&b->tree->nodes.items[number], items, count);
        sum.link = number;
        return sum;
    }
    uint32_t ends[VNI_TREE_WIDTH] = {0};
    cut c = cut_of(items, count, lopsided ? VNI_TREE_WIDTH : cells_for(count));
    if (depth >= MAX_CUT_DEPTH) {
        share_out(items, spare, count, ends);
    } else if (c.cells == 1) {
        sort_by_age(items, spare, count, ends);
    } else {
        sort_by_place(&c, items, spare, count, ends);
    }
    for (uint32_t cell = 0, start = 0; start < count; start = ends[cell++]) {
        uint32_t share = ends[cell] - start;
        if (share == 0) continue;
        vni_tree_entry entry = build_node(b, spare + start, items + start, share, depth + 1,
                                          share > count - count / 8 && share > 100);
        if (b->failed) return entry;
        vni_tree_node *nodes = b->tree->nodes.items;
        nodes[entry.link].place = number * VNI_TREE_WIDTH + nodes[number].count;
        vni_entry_store(&nodes[number], nodes[number].count++, &entry);
    }
    return vni_entry_of_node(b->tree, number);
}

bool vni_tree_build(vni_query_tree *tree, const vn_allocator *allocator, vni_tree_item *items,
                    uint32_t count) {
    tree->nodes.count = tree->places.count = tree->root = 0;
    tree->all = (vni_tree_entry){0};
    if (count == 0) return vni_tree_add_node(tree, allocator, true) != VNI_MISSING;
    builder b = {tree, allocator, false};
    tree->all = build_node(&b, items, items + count, count, 0, false);
    return !b.failed;
}
