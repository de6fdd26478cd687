#include "busy_scene.h"

typedef struct {
    int requests, refuse_at, living;
} Budget;

static void *resize_on_budget(void *user, void *memory, size_t size) {
    Budget *budget = user;
    if (size == 0) {
        budget->living--;
        free(memory);
        return NULL;
    }
    if (++budget->requests == budget->refuse_at) return NULL;
    budget->living += !memory;
    return realloc(memory, size);
}

static void assert_valid(vn_world *world) {
    int reached = 0;
    VN_EACH(world, root, .without = {vn_builtin("parent")}) {
        reached += 1 + vn_count(world, &(vn_query){.part_of = root});
    }
    assert_int_equal(reached, vn_count(world, NULL));
    size_t size = vn_snapshot_size(world);
    void *snapshot = malloc(size);
    assert_int_equal(vn_snapshot(world, snapshot, size), VN_OK);
    run_ticks(world, 2);
    uint64_t hash = vn_hash(world);
    assert_int_equal(vn_restore(world, snapshot, size), VN_OK);
    run_ticks(world, 2);
    assert_int_equal(vn_hash(world), hash);
    free(snapshot);
}

TEST(each_allocation_can_fail_and_leaves_a_valid_world) {
    vn_content *content = busy_content(1);
    bool reached = true;
    int refuse_at = 0;
    while (reached) {
        Budget budget = {.refuse_at = ++refuse_at};
        int messages = 0;
        vn_world *world =
            busy_world(content, (vn_world_desc){.allocator = {resize_on_budget, &budget},
                                                .log = {count_message, &messages}});
        int errors = world ? 0 : messages;
        for (int tick = 0; world && tick < 12; tick++)
            errors += vn_tick(world, NULL) == VN_ERROR_MEMORY;
        reached = budget.requests >= refuse_at;
        assert_int_equal(errors, reached);
        budget.refuse_at = 0;
        if (world) assert_valid(world);
        vn_world_free(world);
        assert_int_equal(budget.living, 0);
    }
    assert_true(refuse_at > 100);
    vn_content_free(content);
}

TEST(a_warm_world_ticks_saves_and_restores_without_allocating) {
    static char snapshot[1 << 20];
    vn_content *content = busy_content(2);
    Budget budget = {0};
    vn_world *world =
        busy_world(content, (vn_world_desc){.allocator = {resize_on_budget, &budget}});
    run_ticks(world, 10);
    int warm = 0;
    for (int round = 0; round < 3; round++) {
        warm = budget.requests;
        assert_int_equal(vn_snapshot(world, snapshot, sizeof snapshot), VN_OK);
        run_ticks(world, 8);
        assert_int_equal(vn_restore(world, snapshot, sizeof snapshot), VN_OK);
    }
    assert_int_equal(budget.requests, warm);
    vn_world_free(world);
    vn_content_free(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_can_fail_and_leaves_a_valid_world),
        cmocka_unit_test(a_warm_world_ticks_saves_and_restores_without_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
