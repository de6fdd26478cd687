#include "sim/query/search.h"

#include "sim/pages.h"
#include "sim/parts/hierarchy.h"
#include "sim/world.h"

void vni_search_begin(vni_search *search, const vn_world *world) {
    vni_seam seam = vni_seam_of(&world->globals->bounds);
    search->world = world;
    search->seam = seam;
    search->selection = (vni_selection){0};
    search->rule = NULL;
    for (int i = 0; i < 3; i++) search->spared_roots[i] = VNI_MISSING;
    search->probe =
        (vni_tree_probe){.size = {seam.size[0], seam.size[1], seam.size[2]},
                         .inverse = {seam.inverse[0], seam.inverse[1], seam.inverse[2]}};
    search->measure = world->kernels->tree.by_distance;
    search->last_key = INFINITY;
    search->last_slot = VNI_MISSING;
}

void vni_search_enemies(vni_search *search, vni_ref seeker) {
    vni_friends friends = vni_friends_of(search->world, seeker);
    search->selection.defenders = 1;
    search->selection.spared = search->probe.spared = friends.team;
    search->rule = friends.rule;
    search->spared_roots[0] = friends.root;
    search->spared_roots[1] = friends.shooter_root;
}

bool vni_search_filter(vni_search *search, const vn_filter *filter) {
    if (!filter) return true;
    vni_ref except = vni_readable(&search->world->store, filter->except);
    vni_ref seeker = vni_readable(&search->world->store, filter->enemy_of);
    if (filter->enemy_of && !seeker.table) return false;
    if (except.table) search->spared_roots[2] = vni_root_slot(except);
    if (seeker.table) vni_search_enemies(search, seeker);
    search->selection.filter = vni_filter_of(search->world, &filter->query);
    return true;
}

// A tree skips what the ray misses, by more than rounding can make a visit's test wrong.
void vni_search_aim(vni_search *search, vn_vec3 direction, float half, float radius) {
    vni_tree_probe *probe = &search->probe;
    const float along[] = {direction.x, direction.y, direction.z};
    for (int axis = 0; axis < 3; axis++) {
        probe->slope[axis] = fabsf(along[axis]) > 1e-30f ? 1 / along[axis] : 1e30f;
    }
    probe->half = half;
    probe->reach = half + radius;
    probe->radius_share = 1;
    probe->width = radius * 1.001f + probe->reach * VNI_RAY_MARGIN + 1e-18f;
    search->measure = search->world->kernels->tree.by_ray;
}

const vni_query_tree *vni_search_tree(const vni_search *search) {
    if (search->selection.filter.part_of) return NULL;
    return vni_index_tree(search->world, &search->selection, 1);
}

static bool is_spared(const vni_search *s, uint32_t root) {
    return (root == s->spared_roots[0]) | (root == s->spared_roots[1]) |
           (root == s->spared_roots[2]);
}

static bool is_wanted(const vni_search *s, float key, const uint64_t *serial) {
    if (key != s->last_key) return key < s->last_key;
    return s->last_slot == VNI_MISSING ||
           *serial < vni_serial_of_slot(&s->world->store, s->last_slot);
}

// Asks for all that a leaf's search reads at once, and not line by line as it finds out.
__attribute__((always_inline)) static inline void prefetch_node(const vni_tree_node *node) {
    for (size_t at = 0; at < offsetof(vni_tree_node, high) + 48; at += 64)
        __builtin_prefetch((const char *)node + at);
}

// The entry with the lowest key goes first, since it may rule out the others.
static void descend(vni_search *s, const vni_query_tree *tree, const vni_tree_node *node) {
    float keys[VNI_TREE_WIDTH];
    prefetch_node(node);
    vni_tree_choice choice = s->measure(node, &s->probe, keys);
    uint32_t left = choice.entries;
    for (uint32_t i = choice.first; left; i = (uint32_t)__builtin_ctz(left | 1u << 31)) {
        left &= ~(1u << i);
        if (!is_wanted(s, keys[i], &node->serial[i])) continue;
        if (s->rule && vni_rule_spares(s->rule, node->team[i])) continue;
        uint32_t link = node->link[i];
        if (!node->is_leaf) {
            descend(s, tree, &tree->nodes.items[link]);
            continue;
        }
        uint32_t root = tree->has_parts ? vni_root_slot(vni_ref_of(&s->world->store, link)) : link;
        if (!is_spared(s, root)) s->visit(s, link, keys[i], node->radius[i]);
    }
}

// Finds how far a search can reach before a way across the seam matters. Returns false if the point
// is so many laps from some item that a float cannot count them, which a tree's kernels rely on.
static bool fit_probe(vni_tree_probe *probe, const vni_tree_entry *all) {
    float straight = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float size = probe->size[axis];
        float point = probe->point[axis];
        float farthest = vni_max(all->high[axis] - point, point - all->low[axis]);
        if (!(farthest * probe->inverse[axis] < 1e6f)) return false;
        if (size > 0)
            straight = vni_min(straight, vni_min(size * 0.499f, size * 0.999f - farthest));
    }
    probe->straight_reach = straight - vni_max(all->radius, 0) * probe->radius_share * 1.001f;
    return true;
}

// For a living entity that no tree has selected.
static void consider(vni_search *s, vni_ref ref, vni_match match, float distance_squared) {
    if (match == VNI_MATCH_SOME && !vni_entity_matches(s->world, &s->selection.filter, ref)) return;
    if (s->selection.defenders && !(vni_lane(ref, VNI_DEFENSE).f >= 0)) return;
    if (s->selection.spared && vni_lane(ref, VNI_TEAM).u == s->selection.spared) return;
    if (s->rule && vni_rule_spares(s->rule, vni_lane(ref, VNI_TEAM).u)) return;
    if (is_spared(s, vni_root_slot(ref))) return;
    s->visit(s, vni_ref_slot(ref), distance_squared, vni_reach_of(ref));
}

static bool in_reach(const vni_tree_probe *probe, float distance_squared, float radius) {
    return vni_in_reach(distance_squared, probe->reach, radius * probe->radius_share);
}

// A visit may lower the reach, so what the kernel has picked is tested again.
static void scan_page(vni_search *s, vni_table *table, uint32_t page, vni_match match) {
    vni_bodies bodies = vni_bodies_of(s->world, table, page);
    float reaches[VNI_PAGE_ROWS];
    if (!vni_lanes_zero(table, VNI_EXTENT, 1)) {
        const float *extent = vni_floats(table, VNI_EXTENT, page);
        for (int i = 0; i < bodies.count; i++) reaches[i] = vni_reach(bodies.radius[i], extent[i]);
        bodies.radius = reaches;
    }
    float distances[VNI_PAGE_ROWS];
    uint8_t near[VNI_PAGE_ROWS];
    s->world->kernels->tree.scan(distances, near, &bodies, &s->probe);
    const uint8_t *end = near + bodies.count;
    for (const uint8_t *at = near; (at = memchr(at, 1, (size_t)(end - at))) != NULL; at++) {
        uint32_t i = (uint32_t)(at - near);
        if (!in_reach(&s->probe, distances[i], bodies.radius[i])) continue;
        vni_ref ref = {table, (page << VNI_PAGE_SHIFT) + i};
        if (vni_row_lives(table, ref.row)) consider(s, ref, match, distances[i]);
    }
}

static void scan_tables(vni_search *s) {
    const vni_store *store = &s->world->store;
    for (uint32_t t = 0; t < store->tables.count; t++) {
        vni_table *table = store->tables.items[t];
        vni_match match = vni_table_is_selected(&s->selection, table);
        for (uint32_t page = 0; match != VNI_MATCH_NONE && page < vni_table_pages(table); page++) {
            scan_page(s, table, page, match);
        }
    }
}

static void scan_parts(vni_search *s) {
    vni_ref top = vni_living(&s->world->store, s->selection.filter.part_of);
    if (!top.table) return;
    VNI_EACH_BELOW(s->world, part, top) {
        float distance_squared =
            vni_distance_squared(&s->seam, vni_search_point(s), vni_lanes3(part, VNI_POSITION));
        if (in_reach(&s->probe, distance_squared, vni_reach_of(part)))
            consider(s, part, VNI_MATCH_SOME, distance_squared);
    }
}

void vni_search_run(vni_search *search, const vni_query_tree *tree, vn_vec3 point) {
    const vn_world *world = search->world;
    search->probe.point[0] = point.x;
    search->probe.point[1] = point.y;
    search->probe.point[2] = point.z;
    // Parts that are about to die with their parent have lost their links to what is above that.
    bool links_hold = world->finished_deaths == world->dead_slots.count;
    if (tree && fit_probe(&search->probe, &tree->all)) {
        descend(search, tree, &tree->nodes.items[tree->root]);
    } else if (search->selection.filter.part_of && links_hold) {
        scan_parts(search);
    } else {
        scan_tables(search);
    }
}
