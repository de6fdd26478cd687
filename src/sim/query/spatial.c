// The nearest entity to a point, and those within a sphere.
#include "sim/query/spatial.h"

#include "sim/colliders/collider.h"
#include "sim/collision/body.h"
#include "sim/query/search.h"
#include "sim/world.h"

#include <string.h>

// The search itself keeps the nearest so far, and of equals the oldest.
static void visit_nearest(vni_search *s, uint32_t slot, float distance_squared, float radius) {
    (void)radius;
    const vni_store *store = &s->world->store;
    bool wins_tie = distance_squared == s->last_key && s->last_slot != VNI_MISSING &&
                    vni_serial_of_slot(store, slot) < vni_serial_of_slot(store, s->last_slot);
    if (!(distance_squared < s->last_key) && !wins_tie) return;
    s->probe.reach = sqrtf(distance_squared);
    s->last_key = distance_squared;
    s->last_slot = slot;
}

static vn_entity find_nearest(vni_search *s, const vni_query_tree *tree, vn_vec3 point,
                              float range) {
    s->probe.reach = range > 0 ? range : INFINITY;
    s->last_key = s->probe.reach * s->probe.reach;
    s->visit = visit_nearest;
    vni_search_run(s, tree, point);
    return s->last_slot == VNI_MISSING ? VN_NONE : vni_handle(&s->world->store, s->last_slot);
}

vn_entity vn_nearest(const vn_world *world, vn_vec3 point, float range, const vn_filter *filter) {
    vni_search s;
    vni_search_begin(&s, world);
    if (!(range >= 0) || !vni_search_filter(&s, filter)) return VN_NONE;
    return find_nearest(&s, vni_search_tree(&s), point, range);
}

vni_enemies vni_enemies_of(vn_world *world, vn_name team, uint32_t searches) {
    vni_selection selection = {.defenders = 1, .spared = vni_friends_of_team(world, team).team};
    return (vni_enemies){selection.spared, vni_index_tree(world, &selection, searches)};
}

vn_entity vni_nearest_among(const vn_world *world, const vni_enemies *enemies, vni_ref seeker,
                            float range) {
    vni_search s;
    vni_search_begin(&s, world);
    vni_search_enemies(&s, seeker);
    const vni_query_tree *tree = s.selection.spared == enemies->team ? enemies->tree : NULL;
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

enum { SHORT_LIST = 16 };

static inline bool comes_before(const vni_store *store, uint64_t a, uint64_t b) {
    if ((a ^ b) >> 32) return a < b;
    return vni_serial_of_slot(store, (uint32_t)a) < vni_serial_of_slot(store, (uint32_t)b);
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

// Counts how many are nearer than each, which takes no branch. False if two are equally near.
static bool sort_by_counting(uint64_t *ranks, int count) {
    int32_t distances[SHORT_LIST] = {0};
    int32_t places[SHORT_LIST] = {0};
    uint64_t sorted[SHORT_LIST];
    uint32_t taken = 0;
    for (int i = 0; i < count; i++) distances[i] = (int32_t)(ranks[i] >> 32);
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < SHORT_LIST; j++) places[j] += distances[i] < distances[j];
    }
    for (int i = 0; i < count; i++) {
        sorted[places[i]] = ranks[i];
        taken |= 1u << places[i];
    }
    if (taken != (1u << count) - 1) return false;
    memcpy(ranks, sorted, (size_t)count * sizeof *ranks);
    return true;
}

static void sort_ranks(const vni_store *store, uint64_t *ranks, int count) {
    if (count < 2 || (count <= SHORT_LIST && sort_by_counting(ranks, count))) return;
    make_heap(store, ranks, count);
    for (; count > 1; count--) {
        uint64_t farthest = ranks[0];
        sift_down(store, ranks, count - 1, 0, ranks[count - 1]);
        ranks[count - 1] = farthest;
    }
}

// For an entity whose bounding sphere is within the search's reach.
static bool collider_misses(const vni_search *s, uint32_t slot) {
    vni_ref ref = vni_ref_of(&s->world->store, slot);
    return vni_lane(ref, VNI_EXTENT).f > 0 &&
           !(vni_gap_to_point(s->world, &s->seam, ref, vni_search_point(s)).distance <
             s->probe.reach);
}

static void visit_within(vni_search *s, uint32_t slot, float distance_squared, float radius) {
    float limit = s->probe.reach + vni_max(radius, 0);
    if (!(distance_squared < limit * limit)) return;
    if (s->world->colliders->in_use && collider_misses(s, slot)) return;
    const vni_store *store = &s->world->store;
    within_result *result = s->result;
    uint64_t rank = (uint64_t)vni_bits_of(distance_squared) << 32 | slot;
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
