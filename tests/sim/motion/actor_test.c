#include "support/worlds.h"

TEST(a_force_acts_once_and_by_mass) {
    vn_world *world = open_world("entities: [{name: a, mass: 4, inertia: 2}]");
    vn_entity a = vn_find(world, "a");
    vn_apply_force(world, a, (vn_vec3){240, 0, 0});
    vn_apply_force(world, a, (vn_vec3){0, 0, 480});
    vn_apply_torque(world, a, (vn_vec3){120, 0, -240});
    run_ticks(world, 10);
    assert_vec3(vn_velocity(world, a), 1, 0, 2);
    assert_vec3(vn_spin(world, a), 1, 0, -2);
    close_world(world);
}

TEST(spin_friction_stops_a_spin_and_rotation_stays_within_a_turn) {
    vn_world *world = open_world("entities: [{name: a, spin: -30, spin_friction: 60},"
                                 "           {name: b, spin: 216600, rotation: -10}]");
    run_ticks(world, 1);
    assert_vec3(vn_rotation(world, vn_find(world, "b")), 0, 0, 0);
    run_ticks(world, 60);
    assert_true(vn_spin(world, vn_find(world, "a")).z == 0);
    assert_near(vn_rotation(world, vn_find(world, "a")).z, 360 - 7.25f);
    close_world(world);
}

TEST(bounds_hold_at_any_speed) {
    static const struct {
        vn_bounds_mode mode;
        float speed, position, velocity;
    } cases[] = {
        {VN_BOUNDS_WRAP, 6180, 3, 6180},     {VN_BOUNDS_WRAP, -6180, -3, -6180},
        {VN_BOUNDS_BOUNCE, 780, 7, -780},    {VN_BOUNDS_BOUNCE, 1980, -7, 1980},
        {VN_BOUNDS_BOUNCE, -3180, -7, 3180}, {VN_BOUNDS_CLAMP, -1e6f, -10, 0},
        {VN_BOUNDS_NONE, 6000, 100, 6000},
    };
    // First each alone in a table, then all in one, where their bounds differ from row to row.
    for (int together = 0; together < 2; together++) {
        for (int i = 0; i < COUNT_OF(cases); i++) {
            vn_world *world = open_world("world: {bounds: {min: [-50, -50], max: [50, 50]}}");
            vn_entity body = vn_spawn(world, NULL, &(vn_spawn_desc){.velocity.x = cases[i].speed});
            vn_box box = {{-10, -10, 0}, {10, 10, 0}, (int32_t)cases[i].mode};
            assert_int_equal(together ? vn_set_bounds(world, body, box)
                                      : vn_set_world_bounds(world, box),
                             VN_OK);
            run_ticks(world, 1);
            assert_near(vn_position(world, body).x, cases[i].position);
            assert_near(vn_velocity(world, body).x, cases[i].velocity);
            close_world(world);
        }
    }
}

TEST(bounds_hold_far_from_the_origin) {
    vn_world *world = open_world(
        "world: {bounds: {min: [100000, -100020], max: [100020, -100000], mode: bounce}}\n"
        "entities: [{count: 50, radius: 0.5, solid: {bounce: 1}, position: [100010, -100010],\n"
        "            velocity: {random: [[-5000, -5000], [5000, 5000]]}}]");
    for (int tick = 0; tick < 200; tick++) {
        run_ticks(world, 1);
        VN_EACH(world, body, .prefab = NULL) {
            vn_vec3 at = vn_position(world, body);
            assert_true(fabsf(at.x - 100010) <= 10 && fabsf(at.y + 100010) <= 10);
        }
    }
    close_world(world);
}

TEST(setters_refuse_what_is_not_a_number_or_makes_no_sense) {
    vn_world *world = open_world("entities: [{name: a}]");
    vn_entity a = vn_find(world, "a");
    uint64_t hash = vn_hash(world);
    assert_int_equal(vn_set_position(world, a, vn_xy(NAN, 0)), VN_ERROR_ARGUMENT);
    assert_int_equal(vn_set_velocity(world, a, vn_xy(0, INFINITY)), VN_ERROR_ARGUMENT);
    assert_int_equal(vn_set_radius(world, a, -2), VN_ERROR_ARGUMENT);
    assert_int_equal(vn_set_friction(world, a, -1), VN_ERROR_ARGUMENT);
    assert_int_equal(vn_set_bounds(world, a, (vn_box){.min.x = 1}), VN_ERROR_ARGUMENT);
    assert_int_equal(vn_set_player(world, a, 9), VN_ERROR_ARGUMENT);
    assert_int_equal(vn_set_look(world, a, "nothing"), VN_ERROR_ARGUMENT);
    assert_int_equal(vn_hash(world), hash);
    close_world(world);
}

TEST(a_lifetime_can_be_read_and_replaced) {
    vn_world *world = open_world("entities: [{name: a, max_age: 4, lifetime: 1}]");
    vn_entity a = vn_find(world, "a");
    assert_int_equal(vn_lifetime(world, a), 5);
    vn_set_lifetime(world, a, 100);
    run_ticks(world, 99);
    assert_int_equal(vn_age(world, a), 99);
    run_ticks(world, 1);
    assert_int_equal(first_event(world, VN_EVENT_DEATH).cause, VN_DEATH_AGE);
    close_world(world);
}

TEST(a_prefab_is_placed_relative_to_its_spawn) {
    vn_world *world = open_world("prefabs: {shot: {position: [0, 2], rotation: 90, speed: 5}}");
    vn_entity shot = vn_spawn(
        world, "shot", &(vn_spawn_desc){.position = {10, 0, 1}, .heading = 90, .velocity.x = 1});
    assert_vec3(vn_position(world, shot), 8, 0, 1);
    assert_vec3(vn_rotation(world, shot), 0, 0, 180);
    assert_vec3(vn_velocity(world, shot), 1, -5, 0);
    close_world(world);
}

TEST(offsets_take_the_shorter_way_round) {
    vn_world *world = open_world("world: {bounds: {min: [-50, -50], max: [50, 50]}}");
    assert_vec3(vn_offset(world, (vn_vec3){48, -10, 0}, (vn_vec3){-48, 10, 90}), 4, 20, 90);
    close_world(world);
}

TEST(max_spin_caps_a_turning_thruster_and_a_part) {
    vn_world *world =
        open_world("entities: [{name: a, max_spin: 90, thruster: {torque: -900, throttle: 1},\n"
                   "            parts: {b: {spin: [30, 0, 40], max_spin: 5}}}]");
    run_ticks(world, 60);
    assert_vec3(vn_spin(world, vn_find(world, "a")), 0, 0, -90);
    assert_vec3(vn_spin(world, vn_find(world, "a/b")), 3, 0, 4);
    assert_int_equal(vn_set_max_spin(world, vn_find(world, "a"), VN_UNSET), VN_OK);
    run_ticks(world, 1);
    assert_vec3(vn_spin(world, vn_find(world, "a")), 0, 0, -105);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(max_spin_caps_a_turning_thruster_and_a_part),
        cmocka_unit_test(a_force_acts_once_and_by_mass),
        cmocka_unit_test(spin_friction_stops_a_spin_and_rotation_stays_within_a_turn),
        cmocka_unit_test(bounds_hold_at_any_speed),
        cmocka_unit_test(bounds_hold_far_from_the_origin),
        cmocka_unit_test(setters_refuse_what_is_not_a_number_or_makes_no_sense),
        cmocka_unit_test(a_lifetime_can_be_read_and_replaced),
        cmocka_unit_test(a_prefab_is_placed_relative_to_its_spawn),
        cmocka_unit_test(offsets_take_the_shorter_way_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
