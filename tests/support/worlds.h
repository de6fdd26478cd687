// Worlds from scene text, and checks on them.
#ifndef TEST_WORLDS_H
#define TEST_WORLDS_H

#include <vernier/vernier.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

#define assert_near(got, wanted) assert_float_equal(got, wanted, 1e-3)
#define assert_vec3(got, x_, y_, z_)                                                               \
    do {                                                                                           \
        vn_vec3 vector = (got);                                                                    \
        assert_near(vector.x, x_);                                                                 \
        assert_near(vector.y, y_);                                                                 \
        assert_near(vector.z, z_);                                                                 \
    } while (0)

// The world keeps its content as its user pointer, for close_world.
static inline vn_world *open_world_with(const char *scene, vn_world_desc desc) {
    vn_content *content = vn_import_scene_bytes(&(vn_bytes){scene, strlen(scene), "test.yaml"},
                                                &(vn_content_desc){.types = desc.types});
    assert_non_null(content);
    desc.content = desc.user = content;
    vn_world *world = vn_world_create(&desc);
    assert_non_null(world);
    return world;
}

static inline vn_world *open_world(const char *scene) {
    return open_world_with(scene, (vn_world_desc){0});
}

static inline void close_world(vn_world *world) {
    vn_content *content = vn_user(world);
    vn_world_free(world);
    vn_content_free(content);
}

static inline bool one_in(vn_world *world, int chances) {
    return vn_random_int(world, 1, chances) == 1;
}

static inline int count_of(const vn_world *world, const char *prefab) {
    return vn_count(world, &(vn_query){.prefab = prefab});
}

static inline int count_events(const vn_world *world, vn_event_type type) {
    int count = 0;
    VN_EACH_EVENT(world, event, type) count++;
    return count;
}

// Runs some ticks, and returns how many events of a type they had.
static inline int run_counting(vn_world *world, int ticks, vn_event_type type) {
    int count = 0;
    for (int i = 0; i < ticks; i++) {
        assert_int_equal(vn_tick(world, NULL), VN_OK);
        count += count_events(world, type);
    }
    return count;
}

static inline void run_ticks(vn_world *world, int ticks) {
    run_counting(world, ticks, VN_EVENT_HIT);
}

static inline vn_event first_event(const vn_world *world, vn_event_type type) {
    vn_event event = {0};
    assert_true(vn_next_event(world, type, &(int){0}, &event));
    return event;
}

static inline void count_message(void *count, const vn_message *message) {
    *(int *)count += message != NULL;
}

#endif
