// When many of one team look for their nearest enemy in one phase, its enemies go into a bounding
// volume hierarchy. Unlike a grid, a tree needs no cell size, and is as quick for a dense cluster
// with a few outliers, or for a seeker that is far from them all.
#include "sim/query/spatial.h"
#include "sim/world.h"

enum {
    MAX_TEAMS = 8,
    SCANS_WORTH_A_TREE = 32,
    LEAF_SIZE = 12,
    MAX_DEPTH = 64,
};

typedef struct enemy {
    float at[3];
    uint32_t slot, root;
    uint64_t serial;
} enemy;

typedef struct node {
    vn_vec3 centre, half;
    uint32_t first, count; // a leaf's enemies; with a count of 0, two nodes side by side
} node;

typedef struct enemy_tree {
    vn_name team;
    uint32_t query_count;
    bool built;
    VNI_ARRAY(enemy) enemies;
    VNI_ARRAY(node) nodes;
} enemy_tree;

struct vni_spatial_index {
    enemy_tree trees[MAX_TEAMS];
    int tree_count;
};

static bool gather(const vn_world *world, enemy_tree *tree) {
    vni_friends friends = {tree->team, VNI_MISSING, VNI_MISSING};
    tree->enemies.count = 0;
    for (uint32_t t = 0; t < world->store.tables.count; t++) {
        vni_table *table = world->store.tables.items[t];
        if (!table->count || !vni_may_hold_enemies(&friends, table)) continue;
        if (!VNI_RESERVE(vni_allocator_of(world), &tree->enemies,
                         tree->enemies.count + table->count)) {
            return false;
        }
        for (vni_ref ref = {table, 0}; ref.row < table->count; ref.row++) {
            if (!vni_row_lives(table, ref.row) || !vni_is_enemy(&friends, ref)) continue;
            vn_vec3 at = vni_lanes3(ref, VNI_POSITION);
            if (!isfinite(at.x + at.y + at.z)) continue;
            tree->enemies.items[tree->enemies.count++] = (enemy){{at.x, at.y, at.z},
                                                                 vni_ref_slot(ref),
                                                                 vni_root_slot(ref),
                                                                 vni_serial_at(table, ref.row)};
        }
    }
    return true;
}

static node leaf_of(const enemy *enemies, uint32_t first, uint32_t count) {
    vn_vec3 low = {INFINITY, INFINITY, INFINITY};
    vn_vec3 high = vn_times(low, -1);
    for (uint32_t i = first; i < first + count; i++) {
        const float *at = enemies[i].at;
        low = (vn_vec3){vni_min(low.x, at[0]), vni_min(low.y, at[1]), vni_min(low.z, at[2])};
        high = (vn_vec3){vni_max(high.x, at[0]), vni_max(high.y, at[1]), vni_max(high.z, at[2])};
    }
    return (node){vn_times(vn_plus(low, high), 0.5f), vn_times(vn_minus(high, low), 0.5f), first,
                  count};
}

// Cuts a leaf across the middle of its longest side; returns how many lie below the cut. Those
// that are right on it count as below if `inclusive` is set.
static inline uint32_t partition(enemy *enemies, const node *leaf, bool inclusive) {
    const float half[] = {leaf->half.x, leaf->half.y, leaf->half.z};
    const float centre[] = {leaf->centre.x, leaf->centre.y, leaf->centre.z};
    int axis = half[1] > half[0];
    if (half[2] > half[axis]) axis = 2;
    enemy *items = enemies + leaf->first;
    uint32_t below = 0;
    for (uint32_t i = 0; i < leaf->count; i++) { // it always swaps, to spare a branch of even odds
        enemy item = items[i];
        items[i] = items[below];
        items[below] = item;
        below += inclusive ? item.at[axis] <= centre[axis] : item.at[axis] < centre[axis];
    }
    return below;
}

// Of enemies at one point the oldest wins, unless its hierarchy is one of the two that the seeker
// spares. So the oldest of three hierarchies stand for a pile of any size, which would otherwise
// cost its size for each seeker.
static uint32_t thin_pile(enemy *pile, uint32_t count) {
    uint32_t kept = 0;
    for (; kept < 3 && kept < count; kept++) {
        uint32_t oldest = kept;
        for (uint32_t i = kept; i < count; i++) {
            if (pile[i].serial < pile[oldest].serial) oldest = i;
        }
        enemy winner = pile[oldest];
        pile[oldest] = pile[kept];
        pile[kept] = winner;
        for (uint32_t i = count; i-- > kept + 1;) {
            if (pile[i].root == winner.root) pile[i] = pile[--count];
        }
    }
    return kept;
}

static void split(enemy_tree *tree, uint32_t index, int depth) {
    node *parent = &tree->nodes.items[index];
    if (parent->count <= LEAF_SIZE || depth == MAX_DEPTH) return;
    enemy *enemies = tree->enemies.items;
    uint32_t below = partition(enemies, parent, false);
    if (below == 0) {
        below = partition(enemies, parent, true);
        if (below == parent->count) parent->count = thin_pile(enemies + parent->first, below);
    }
    if (below == 0 || below >= parent->count) return;
    uint32_t children = tree->nodes.count;
    tree->nodes.count += 2;
    VNI_ASSERT(tree->nodes.count <= tree->nodes.capacity);
    tree->nodes.items[children] = leaf_of(enemies, parent->first, below);
    tree->nodes.items[children + 1] =
        leaf_of(enemies, parent->first + below, parent->count - below);
    parent->first = children;
    parent->count = 0;
    split(tree, children, depth + 1);
    split(tree, children + 1, depth + 1);
}

static bool build(const vn_world *world, enemy_tree *tree) {
    if (!gather(world, tree)) return false;
    uint32_t count = tree->enemies.count;
    if (!VNI_RESERVE(vni_allocator_of(world), &tree->nodes, (size_t)count * 2)) return false;
    tree->nodes.count = count > 0;
    if (count == 0) return true;
    tree->nodes.items[0] = leaf_of(tree->enemies.items, 0, count);
    split(tree, 0, 0);
    return true;
}

typedef struct tree_query {
    const enemy_tree *tree;
    vni_seam seam;
    vn_vec3 point;
    vni_friends friends;
    float slack; // more than rounding can take from a distance, so that a scan would agree
    vni_nearest nearest;
} tree_query;

static float gap_squared(const tree_query *query, const node *box) {
    vn_vec3 offset = vni_shortest(&query->seam, query->point, box->centre);
    vn_vec3 gap = {vni_max(fabsf(offset.x) - box->half.x - query->slack, 0),
                   vni_max(fabsf(offset.y) - box->half.y - query->slack, 0),
                   vni_max(fabsf(offset.z) - box->half.z - query->slack, 0)};
    return vn_dot(gap, gap);
}

static void descend(tree_query *query, const node *box) {
    if (box->count == 0) {
        const node *children = &query->tree->nodes.items[box->first];
        const float gaps[] = {gap_squared(query, &children[0]), gap_squared(query, &children[1])};
        int closer = gaps[1] < gaps[0];
        if (gaps[closer] <= query->nearest.distance_squared) descend(query, &children[closer]);
        if (gaps[!closer] <= query->nearest.distance_squared) descend(query, &children[!closer]);
    }
    for (uint32_t i = 0; i < box->count; i++) {
        const enemy *e = &query->tree->enemies.items[box->first + i];
        float distance_squared = vni_distance_squared(&query->seam, query->point,
                                                      (vn_vec3){e->at[0], e->at[1], e->at[2]});
        if (!vni_nearer(distance_squared, e->serial, &query->nearest)) continue;
        if (vni_is_friendly_root(&query->friends, e->root)) continue;
        query->nearest = (vni_nearest){distance_squared, e->serial, e->slot};
    }
}

// NULL while scans are cheaper. They give the same answers, so a lack of memory loses nothing.
static const enemy_tree *tree_for(vn_world *world, vn_name team) {
    struct vni_spatial_index *known = world->spatial_index;
    int index = 0;
    while (index < known->tree_count && known->trees[index].team != team) index++;
    if (index == MAX_TEAMS) return NULL;
    enemy_tree *tree = &known->trees[index];
    if (index == known->tree_count) {
        known->tree_count++;
        *tree = (enemy_tree){team, 0, false, tree->enemies, tree->nodes};
    }
    if (tree->query_count++ == SCANS_WORTH_A_TREE)
        tree->built = vni_check_alloc(world, build(world, tree));
    return tree->built ? tree : NULL;
}

static float magnitude(vn_vec3 v) { return fabsf(v.x) + fabsf(v.y) + fabsf(v.z); }

vn_entity vni_nearest_enemy(vn_world *world, vni_ref seeker, float range) {
    VNI_ASSERT(world->ticking);
    vn_vec3 point = vni_lanes3(seeker, VNI_POSITION);
    range = vni_max(range, 0);
    const enemy_tree *tree = tree_for(world, vni_lane(seeker, VNI_TEAM).u);
    if (!tree) {
        return vn_nearest(world, point, range,
                          &(vn_filter){.enemy_of = vni_entity_of(world, seeker)});
    }
    if (tree->nodes.count == 0) return VN_NONE;
    const node *top = tree->nodes.items;
    tree_query query = {tree,
                        vni_seam_of(&world->globals->bounds),
                        point,
                        vni_friends_of(world, seeker),
                        (magnitude(point) + magnitude(top->centre) + magnitude(top->half)) * 2e-6f,
                        vni_nearest_none(range)};
    descend(&query, top);
    return query.nearest.slot == VNI_MISSING ? VN_NONE
                                             : vni_handle(&world->store, query.nearest.slot);
}

static void forget_trees(vn_world *world) { world->spatial_index->tree_count = 0; }

static void free_trees(vn_world *world) {
    for (int i = 0; i < MAX_TEAMS; i++) {
        vni_free(vni_allocator_of(world), world->spatial_index->trees[i].enemies.items);
        vni_free(vni_allocator_of(world), world->spatial_index->trees[i].nodes.items);
    }
}

const vni_feature vni_spatial_index_feature = {
    .data_size = sizeof(struct vni_spatial_index),
    .free = free_trees,
    .phases[VNI_PHASE_ACT] = forget_trees,
};
