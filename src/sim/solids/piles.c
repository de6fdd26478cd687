// Members of a crowd that lie in a pile fan out, and do not push each other: its pairs would grow
// as the square of its size, and their pushes would all but cancel.
//
// A pile is more members of a like size in one square of a lattice than could ever stand
// there. The grid of the index could not tell, as its layout depends on the order of rows.
#include "base/hash.h"
#include "sim/solids/solids.h"

// A member goes one way for this long, and then another, so that a pile in a corner gets out.
enum { TICKS_A_WAY = 32 };

// Of the squares for a radius: the power of two that is 8 to 16 times as long, inverted.
static float per_side_of(float radius) {
    return vni_float_of((250 - (vni_bits_of(vni_max(radius, 1e-6f)) >> 23)) << 23);
}

// From 32 to 128, which is 1.7 times as many as fit when they are packed tight.
static uint32_t most_in_a_square(float radius) {
    float share = vni_max(radius, 1e-6f) * per_side_of(radius);
    return (uint32_t)(int32_t)(0.5f / (share * share));
}

// The lattice shifts on each tick, so that it leaves no mark. Its squares are thin along z, so that
// one layer of a deep crowd counts as a flat crowd does.
static uint64_t square_of(const struct vni_solids *solids, uint32_t index) {
    const vni_solid_body *body = &solids->bodies.items[index];
    float per_side = per_side_of(body->radius);
    uint64_t x = (uint32_t)vni_floor_int(body->x * per_side + (float)(solids->salt & 255) / 256);
    uint64_t y = (uint32_t)vni_floor_int(body->y * per_side + (float)(solids->salt >> 24) / 256);
    uint64_t z =
        solids->flat ? 0 : (uint32_t)vni_floor_int(solids->depths.items[index].z * per_side * 16);
    return (x << 32 | y) + (z << 32 | vni_bits_of(per_side)) * 0x9e3779b97f4a7c15u;
}

static bool is_member(const struct vni_solids *solids, uint32_t body) {
    return solids->bodies.items[body].traits & VNI_IN_CROWD &&
           solids->band_of.items[body] != VNI_NO_BAND;
}

static bool is_too_many(const struct vni_solids *solids, uint64_t body, uint32_t count) {
    return count > most_in_a_square(solids->bodies.items[body].radius);
}

// Counts the members by a hash of their squares, and lists those whose squares it cannot rule out.
static bool list_suspects(struct vni_solids *solids, const vn_allocator *allocator) {
    enum { SUSPECT = UINT8_MAX };
    int bits = 33 - __builtin_clz(solids->count);
    if (!VNI_RESERVE(allocator, &solids->pile_filter, (size_t)1 << bits)) return false;
    uint8_t *filter = memset(solids->pile_filter.items, 0, (size_t)1 << bits);
    uint32_t *buckets = solids->cell_of.items;
    bool any = false;
    for (uint32_t body = 0; body < solids->count; body++) {
        if (!is_member(solids, body)) continue;
        buckets[body] = (uint32_t)(square_of(solids, body) * 0xd6e8feb86659fd93u >> (64 - bits));
        if (filter[buckets[body]] < SUSPECT) filter[buckets[body]]++;
    }
    for (uint32_t body = 0; body < solids->count; body++) {
        if (!is_member(solids, body) || !is_too_many(solids, body, filter[buckets[body]])) continue;
        filter[buckets[body]] = SUSPECT;
        any = true;
    }
    for (uint32_t body = 0; any && body < solids->count; body++) {
        if (!is_member(solids, body) || filter[buckets[body]] != SUSPECT) continue;
        if (!VNI_PUSH(allocator, &solids->suspects, (vni_keyed){square_of(solids, body), body}))
            return false;
    }
    return true;
}

static void move_to_piles_bands(struct vni_solids *solids) {
    vni_solid_page *page = solids->pages.items;
    for (uint32_t i = 0; i < solids->piled.count; i++) {
        uint64_t body = solids->piled.items[i].key;
        while (body - page->first >= (uint32_t)page->count) page++;
        solids->band_of.items[body] += VNI_SIZES;
        page->bands |= 1U << solids->band_of.items[body];
    }
}

bool vni_find_piles(vn_world *world) {
    struct vni_solids *solids = world->solids;
    const vn_allocator *allocator = vni_allocator_of(world);
    vni_keyed_list *suspects = &solids->suspects;
    suspects->count = solids->piled.count = 0;
    if (!solids->has_crowd) return true;
    if (!list_suspects(solids, allocator) || !vni_sort_list(suspects, allocator)) return false;
    for (uint32_t first = 0, end = 0; first < suspects->count; first = end) {
        while (end < suspects->count && suspects->items[end].key == suspects->items[first].key)
            end++;
        for (uint32_t i = first; i < end; i++) {
            vni_keyed member = {suspects->items[i].value, end - first};
            if (!is_too_many(solids, member.key, end - first)) continue;
            if (!VNI_PUSH(allocator, &solids->piled, member)) return false;
        }
    }
    if (!vni_sort_list(&solids->piled, allocator)) return false;
    move_to_piles_bands(solids);
    return true;
}

// Each has a velocity of its own, evenly within a disc, so that a pile opens as an even disc. That
// disc is a quarter as wide as the room that the pile needs.
vn_vec3 vni_fan_out(const vn_world *world, vni_ref ref, uint32_t size) {
    uint64_t random = vni_hash_word(vni_hash_word(1, vni_serial_at(ref.table, ref.row)),
                                    world->globals->tick / TICKS_A_WAY);
    float degrees = (float)(random & 0xffff) * (360.0f / 65536);
    float area = (float)(random >> 48) / 65536 * (float)size;
    return vn_times(vn_direction(degrees), 0.25f * vni_lane(ref, VNI_RADIUS).f * sqrtf(area));
}
