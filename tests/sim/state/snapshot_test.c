// A snapshot goes back only into the world that made it.
#include "support/worlds.h"

// Gives out the same addresses again after each reset.
typedef struct bump {
    _Alignas(64) unsigned char bytes[4 << 20];
    size_t used;
} bump;

static void *bump_resize(void *user, void *memory, size_t size) {
    bump *heap = user;
    if (size == 0) return NULL;
    assert_true(heap->used + size < sizeof heap->bytes / 2);
    void *fresh = heap->bytes + heap->used;
    heap->used += (size + 63) / 64 * 64;
    return memory ? memmove(fresh, memory, size) : fresh;
}

static vn_world *world_at_the_start_of(bump *heap, int entities, float radius, uint64_t seed) {
    heap->used = 0;
    vn_world *world = vn_world_create(
        &(vn_world_desc){.seed = seed, .threads = 1, .allocator = {bump_resize, heap}});
    for (int i = 0; i < entities; i++) {
        vn_entity entity = vn_spawn(world, NULL, NULL);
        vn_set_radius(world, entity, radius);
    }
    return world;
}

static void *take_snapshot(vn_world *world, size_t *size) {
    *size = vn_snapshot_size(world);
    void *snapshot = malloc(*size);
    assert_int_equal(vn_snapshot(world, snapshot, *size), VN_OK);
    return snapshot;
}

TEST(a_new_world_at_the_same_address_refuses_it) {
    static bump heap;
    static const struct {
        int entities;
        float radius;
        bool has_made_one;
        uint64_t seed;
    } others[] = {{1500, 1, false}, {1, 1, false}, {1, 1, true},
                  {1500, 2, true},  {0, 0, true},  {1500, 1, true, 7}};
    vn_world *first = world_at_the_start_of(&heap, 1500, 1, 0);
    uintptr_t address = (uintptr_t)first;
    size_t size;
    void *snapshot = take_snapshot(first, &size);
    assert_int_equal(vn_restore(first, snapshot, size), VN_OK);
    vn_world_free(first);
    for (int i = 0; i < COUNT_OF(others); i++) {
        vn_world *world =
            world_at_the_start_of(&heap, others[i].entities, others[i].radius, others[i].seed);
        assert_int_equal((uintptr_t)world, address);
        if (others[i].has_made_one) free(take_snapshot(world, &(size_t){0}));
        uint64_t hash = vn_hash(world);
        assert_int_equal(vn_restore(world, snapshot, size), VN_ERROR_DATA);
        assert_int_equal(vn_hash(world), hash);
        vn_world_free(world);
    }
    free(snapshot);
}

TEST(one_that_is_cut_short_is_refused) {
    vn_world *world = open_world("entities: [{radius: 1, count: 3}]");
    size_t size;
    void *snapshot = take_snapshot(world, &size);
    for (size_t cut = 0; cut < size; cut++) {
        assert_int_equal(vn_restore(world, snapshot, cut), VN_ERROR_DATA);
    }
    assert_int_equal(vn_restore(world, snapshot, size), VN_OK);
    free(snapshot);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_world_at_the_same_address_refuses_it),
        cmocka_unit_test(one_that_is_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
