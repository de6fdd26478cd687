#include "sim/busy_scene.h"

static uint64_t hash_after(const vn_content *content, vn_world_desc desc, int ticks) {
    vn_world *world = busy_world(content, desc);
    if (!world) return 0;
    assert_true(run_counting(world, ticks, VN_EVENT_HIT) > 100);
    uint64_t hash = vn_hash(world);
    vn_world_free(world);
    return hash;
}

TEST(every_instruction_set_gives_one_hash_and_seeds_differ) {
    vn_content *content = busy_content(4);
    uint64_t scalar = hash_after(content, (vn_world_desc){.simd = "scalar"}, 90);
    static const char *const names[] = {"baseline", "avx2", "avx512"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        int refusals = 0;
        uint64_t hash = hash_after(
            content, (vn_world_desc){.simd = names[i], .log = {count_message, &refusals}}, 90);
        if (refusals && i > 0) {
            print_message("this processor lacks %s\n", names[i]);
        } else {
            assert_int_equal(hash, scalar);
        }
    }
    assert_int_not_equal(hash_after(content, (vn_world_desc){.seed = 2}, 90), scalar);
    vn_content_free(content);
}

static void run_backwards(void *calls, void (*task)(void *, int), void *context, int count) {
    ++*(int *)calls;
    while (count-- > 0) task(context, count);
}

TEST(every_thread_count_and_a_hosts_jobs_give_one_hash) {
    vn_content *content = busy_content(24);
    uint64_t alone = hash_after(content, (vn_world_desc){.threads = 1}, 5);
    assert_int_equal(hash_after(content, (vn_world_desc){.threads = 2}, 5), alone);
    assert_int_equal(hash_after(content, (vn_world_desc){.threads = 7}, 5), alone);
    int calls = 0;
    assert_int_equal(hash_after(content, (vn_world_desc){.jobs = {run_backwards, &calls}}, 5),
                     alone);
    assert_true(calls >= 5);
    vn_content_free(content);
}

TEST(a_small_world_never_asks_for_a_thread) {
    vn_content *content = busy_content(4);
    int calls = 0;
    hash_after(content, (vn_world_desc){.jobs = {run_backwards, &calls}}, 20);
    assert_int_equal(calls, 0);
    vn_content_free(content);
}

TEST(a_restore_brings_all_back_handles_included) {
    vn_content *content = busy_content(3);
    vn_world *world = busy_world(content, (vn_world_desc){0});
    vn_world *straight = busy_world(content, (vn_world_desc){0});
    for (int round = 0; round < 12; round++) {
        size_t size = vn_snapshot_size(world);
        void *snapshot = malloc(size);
        assert_int_equal(vn_snapshot(world, snapshot, size - 1), VN_ERROR_LIMIT);
        assert_int_equal(vn_snapshot(world, snapshot, size), VN_OK);
        // A future that never was: it reshapes tables that the other world leaves as they are.
        vn_entity old = vn_first(world, NULL);
        VN_EACH(world, any, .with = {0}) {
            vn_set_spin_acceleration(world, any, (vn_vec3){1, 2, 3});
            vn_set_position(world, any,
                            (vn_vec3){0, vn_random(world, -99, 99), vn_random(world, -9, 9)});
        }
        vn_destroy(world, old);
        vn_entity young = vn_spawn(world, "rock", NULL);
        run_ticks(world, 3);

        assert_int_equal(vn_restore(straight, snapshot, size), VN_ERROR_DATA);
        assert_int_equal(vn_restore(world, snapshot, size - 1), VN_ERROR_DATA);
        assert_int_equal(vn_restore(world, snapshot, size), VN_OK);
        assert_true(vn_alive(world, old) && !vn_alive(world, young));
        run_ticks(world, 5);
        run_ticks(straight, 5);
        assert_int_equal(vn_hash(world), vn_hash(straight));
        free(snapshot);
    }
    vn_world_free(world);
    vn_world_free(straight);
    vn_content_free(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_one_hash_and_seeds_differ),
        cmocka_unit_test(every_thread_count_and_a_hosts_jobs_give_one_hash),
        cmocka_unit_test(a_small_world_never_asks_for_a_thread),
        cmocka_unit_test(a_restore_brings_all_back_handles_included),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
