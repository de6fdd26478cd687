// The nearest entity to a point, and those within a sphere.
#include "sim/query/spatial.h"

#include "sim/query/search.h"
#include "sim/world.h"

static void visit_nearest(vni_search *s, vni_ref ref, float distance_squared) {
    uint64_t serial = vni_serial_at(ref.table, ref.row);
    if (!vni_nearer(distance_squared, serial, s->result)) return;
    *(vni_nearest *)s->result = (vni_nearest){distance_squared, serial, vni_ref_slot(ref)};
    s->probe.reach = sqrtf(distance_squared);
    s->last_key = distance_squared;
    s->last_serial = serial;
}

static vn_entity find_nearest(vni_search *s, const vni_tree *tree, vn_vec3 point, float range) {
    vni_nearest nearest = vni_nearest_none(range);
    s->probe.reach = range > 0 ? range : INFINITY;
    s->visit = visit_nearest;
    s->result = &nearest;
    vni_search_run(s, tree, point);
    s->result = NULL;
    return nearest.slot == VNI_MISSING ? VN_NONE : vni_handle(&s->world->store, nearest.slot);
}

vn_entity vn_nearest(const vn_world *world, vn_vec3 point, float range, const vn_filter *filter) {
    vni_search s;
    vni_search_begin(&s, world);
    if (!(range >= 0) || !vni_search_filter(&s, filter)) return VN_NONE;
    return find_nearest(&s, vni_search_tree(&s), point, range);
}

vni_enemies vni_enemies_of(vn_world *world, vn_name team, uint32_t searches) {
    vni_selection selection = {.defenders = 1, .spared = team};
    return (vni_enemies){team, vni_index_tree(world, &selection, searches)};
}

vn_entity vni_nearest_among(const vn_world *world, const vni_enemies *enemies, vni_ref seeker,
                            float range) {
    vni_search s;
    vni_search_begin(&s, world);
    vni_search_enemies(&s, seeker);
    const vni_tree *tree = s.selection.spared == enemies->team ? enemies->tree : NULL;
    return find_nearest(&s, tree, vni_lanes3(seeker, VNI_POSITION), range);
}

vn_entity vni_nearest_enemy(vn_world *world, vni_ref seeker, float range) {
    vni_enemies enemies = vni_enemies_of(world, vni_lane(seeker, VNI_TEAM).u, 1);
    return vni_nearest_among(world, &enemies, seeker, range);
}

// Until the end, the caller's array holds ranks: the bits of a squared distance above a slot.
// Once it is full, it is a heap with the farthest on top.
typedef struct within_result {
    uint64_t *ranks;
    int capacity, total;
} within_result;

enum { SHORT_LIST = 24 };

static uint64_t serial_of(const vni_store *store, uint64_t rank) {
    vni_ref ref = vni_ref_of(store, (uint32_t)rank);
    return vni_serial_at(ref.table, ref.row);
}

static inline bool comes_before(const vni_store *store, uint64_t a, uint64_t b) {
    return (a ^ b) >> 32 ? a < b : serial_of(store, a) < serial_of(store, b);
}

static void sift_down(const vni_store *store, uint64_t *heap, int count, int at, uint64_t rank) {
    for (int child = 2 * at + 1; child < count; at = child, child = 2 * child + 1) {
        child += child + 1 < count && comes_before(store, heap[child], heap[child + 1]);
        if (!comes_before(store, rank, heap[child])) break;
        heap[at] = heap[child];
    }
    heap[at] = rank;
}

static void make_heap(const vni_store *store, uint64_t *ranks, int count) {
    for (int at = count / 2; at-- > 0;) sift_down(store, ranks, count, at, ranks[at]);
}

static void sort_ranks(const vni_store *store, uint64_t *ranks, int count) {
    if (count > SHORT_LIST) make_heap(store, ranks, count);
    for (; count > SHORT_LIST; count--) {
        uint64_t farthest = ranks[0];
        sift_down(store, ranks, count - 1, 0, ranks[count - 1]);
        ranks[count - 1] = farthest;
    }
    for (int i = 1; i < count; i++) {
        uint64_t rank = ranks[i];
        int at = i;
        for (; at > 0 && comes_before(store, rank, ranks[at - 1]); at--) ranks[at] = ranks[at - 1];
        ranks[at] = rank;
    }
}

static void visit_within(vni_search *s, vni_ref ref, float distance_squared) {
    float limit = s->probe.reach + vni_max(vni_lane(ref, VNI_RADIUS).f, 0);
    if (!(distance_squared < limit * limit)) return;
    const vni_store *store = &s->world->store;
    within_result *result = s->result;
    uint64_t rank = (uint64_t)vni_bits_of(distance_squared) << 32 | vni_ref_slot(ref);
    int at = result->total++;
    if (at < result->capacity) {
        result->ranks[at] = rank;
    } else if (result->capacity > 0) {
        if (at == result->capacity) make_heap(store, result->ranks, at);
        if (comes_before(store, rank, result->ranks[0]))
            sift_down(store, result->ranks, result->capacity, 0, rank);
    }
}

int vn_within(const vn_world *world, vn_vec3 point, float radius, const vn_filter *filter,
              vn_entity *found, int capacity) {
    vni_search s;
    vni_search_begin(&s, world);
    if (!(radius >= 0) || !vni_search_filter(&s, filter)) return 0;
    within_result result = {found, found ? capacity : 0, 0};
    s.probe.reach = radius;
    s.probe.radius_share = 1;
    s.visit = visit_within;
    s.result = &result;
    vni_search_run(&s, vni_search_tree(&s), point);
    int count = result.total < capacity ? result.total : capacity;
    if (!found) return result.total;
    sort_ranks(&world->store, found, count);
    for (int i = 0; i < count; i++) found[i] = vni_handle(&world->store, (uint32_t)found[i]);
    return result.total;
}
