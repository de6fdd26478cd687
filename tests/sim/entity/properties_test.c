// Each property's two functions are about the same value as its scene key.
#include "support/worlds.h"

static const struct {
    const char *key;
    float (*get)(const vn_world *, vn_entity);
    vn_result (*set)(vn_world *, vn_entity, float);
} numbers[] = {
    {"mass", vn_mass, vn_set_mass},
    {"inertia", vn_inertia, vn_set_inertia},
    {"friction", vn_friction, vn_set_friction},
    {"spin_friction", vn_spin_friction, vn_set_spin_friction},
    {"max_speed", vn_max_speed, vn_set_max_speed},
    {"max_spin", vn_max_spin, vn_set_max_spin},
    {"radius", vn_radius, vn_set_radius},
    {"attack", vn_attack, vn_set_attack},
    {"defense", vn_defense, vn_set_defense},
    {"scale", vn_scale, vn_set_scale},
};

static const struct {
    const char *key;
    vn_vec3 (*get)(const vn_world *, vn_entity);
    vn_result (*set)(vn_world *, vn_entity, vn_vec3);
} vectors[] = {
    {"position", vn_position, vn_set_position},
    {"velocity", vn_velocity, vn_set_velocity},
    {"acceleration", vn_acceleration, vn_set_acceleration},
    {"rotation", vn_rotation, vn_set_rotation},
    {"spin", vn_spin, vn_set_spin},
    {"spin_acceleration", vn_spin_acceleration, vn_set_spin_acceleration},
};

static vn_world *world_with(const char *key, const char *value) {
    char scene[128];
    snprintf(scene, sizeof scene, "entities: [{name: a, %s: %s}]", key, value);
    return open_world(scene);
}

TEST(numbers_are_read_written_and_refused) {
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        vn_world *world = world_with(numbers[i].key, "7");
        vn_entity a = vn_find(world, "a");
        assert_near(numbers[i].get(world, a), 7);
        assert_int_equal(numbers[i].set(world, a, 3), VN_OK);
        assert_int_equal(numbers[i].set(world, a, -2), VN_ERROR_ARGUMENT);
        assert_int_equal(numbers[i].set(world, a, NAN), VN_ERROR_ARGUMENT);
        assert_near(numbers[i].get(world, a), 3);
        vn_destroy(world, a);
        assert_int_equal(numbers[i].set(world, a, 3), VN_ERROR_DEAD);
        assert_near(numbers[i].get(world, a), 0);
        close_world(world);
    }
}

TEST(vectors_are_read_written_and_refused) {
    for (int i = 0; i < COUNT_OF(vectors); i++) {
        vn_world *world = world_with(vectors[i].key, "[1, 2, 3]");
        vn_entity a = vn_find(world, "a");
        assert_vec3(vectors[i].get(world, a), 1, 2, 3);
        assert_int_equal(vectors[i].set(world, a, (vn_vec3){4, 5, 6}), VN_OK);
        assert_int_equal(vectors[i].set(world, a, (vn_vec3){0, 0, 2e9f}), VN_ERROR_ARGUMENT);
        assert_vec3(vectors[i].get(world, a), 4, 5, 6);
        vn_destroy(world, a);
        assert_int_equal(vectors[i].set(world, a, vn_xy(0, 0)), VN_ERROR_DEAD);
        assert_vec3(vectors[i].get(world, a), 0, 0, 0);
        close_world(world);
    }
}

TEST(bounds_are_read) {
    vn_world *world = world_with("bounds", "{min: [1, 2, 3], max: [4, 5, 6], mode: bounce}");
    vn_box bounds = vn_bounds(world, vn_find(world, "a"));
    assert_vec3(bounds.min, 1, 2, 3);
    assert_vec3(bounds.max, 4, 5, 6);
    assert_int_equal(bounds.mode, VN_BOUNDS_BOUNCE);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_written_and_refused),
        cmocka_unit_test(vectors_are_read_written_and_refused),
        cmocka_unit_test(bounds_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
