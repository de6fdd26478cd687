// A game can tell -0 from 0, so either it never sees one, or the hash and saves keep it.
#include "support/worlds.h"

#include <math.h>

typedef struct Facing {
    float x;
} Facing;
VN_COMPONENT(Facing, "facing", VN_F32(x));

static vn_world *world_under(uint32_t rules) {
    return vn_world_create(&(vn_world_desc){.types.components = {VN_TYPE(Facing)}, .rules = rules});
}

static void save_and_load(vn_world *world) {
    vn_bytes save;
    assert_int_equal(vn_save(world, &save), VN_OK);
    assert_int_equal(vn_load(world, &save), VN_OK);
    vn_bytes_free(&save);
}

TEST(a_property_never_reads_as_minus_zero) {
    vn_world *world = world_under(0);
    vn_entity_set *set =
        vn_entity_set_create(world, &(vn_entity_set_desc){.with = {vn_builtin("velocity")}});
    vn_entity entity = vn_spawn(world, NULL, NULL), part = vn_spawn(world, NULL, NULL);
    const vn_vec3 zero = {-0.0f, -0.0f, -0.0f};
    vn_set_velocity(world, entity, zero);
    vn_set_position(world, entity, zero);
    vn_set_friction(world, entity, -0.0f);
    vn_set_mass(world, entity, -0.0f);
    vn_attach(world, part, entity, "part", &(vn_mount){zero, zero});
    assert_false(signbit(vn_velocity(world, entity).x));
    assert_false(signbit(vn_friction(world, entity)));
    assert_false(signbit(vn_mass(world, entity)));
    assert_false(signbit(vn_mount_of(world, part).position.y));
    vn_entity_set_apply(set);
    const vn_vec3 *kept = vn_entity_set_value(set, entity, vn_builtin("velocity"));
    assert_false(signbit(kept->x));
    VN_EACH_BATCH(world, batch, .without = {vn_builtin("parent")}) {
        assert_false(signbit(vn_batch_column(&batch, VN_VELOCITY_X)[0]));
    }
    vn_destroy(world, entity);
    assert_false(signbit(first_event(world, VN_EVENT_DEATH).position.x));
    vn_world_free(world);
}

TEST(a_component_keeps_its_minus_zero_in_the_hash_and_in_saves) {
    vn_world *world = world_under(0);
    vn_entity entity = vn_spawn(world, NULL, NULL);
    vn_add(world, entity, Facing)->x = 0;
    uint64_t plus = vn_hash(world);
    vn_get(world, entity, Facing)->x = -0.0f;
    uint64_t minus = vn_hash(world);
    assert_int_not_equal(minus, plus);
    save_and_load(world);
    assert_true(signbit(vn_get(world, entity, Facing)->x));
    assert_int_equal(vn_hash(world), minus);
    vn_world_free(world);
}

TEST(the_first_rules_show_the_sign_and_do_not_hash_it) {
    vn_world *world = world_under(1);
    vn_entity entity = vn_spawn(world, NULL, NULL);
    Facing *facing = vn_add(world, entity, Facing);
    uint64_t plus = vn_hash(world);
    facing->x = -0.0f;
    vn_set_velocity(world, entity, vn_xy(-0.0f, 0));
    assert_true(signbit(vn_velocity(world, entity).x));
    assert_int_equal(vn_hash(world), plus);
    vn_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_property_never_reads_as_minus_zero),
        cmocka_unit_test(a_component_keeps_its_minus_zero_in_the_hash_and_in_saves),
        cmocka_unit_test(the_first_rules_show_the_sign_and_do_not_hash_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
