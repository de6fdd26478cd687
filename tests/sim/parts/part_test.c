#include "support/worlds.h"

static const char ship_scene[] = "prefabs:\n"
                                 "  red: {thruster: {force: 60, action: thrust}}\n"
                                 "  green: {prefab: red, thruster: {force: 120}}\n"
                                 "entities:\n"
                                 "- name: ship\n"
                                 "  team: blue\n"
                                 "  parts:\n"
                                 "    aft: {prefab: red, position: [0, -2]}\n"
                                 "    wing: {position: [4, 0], mass: 2, radius: 1, defense: 1, "
                                 "parts: {tip: {position: [1, 0]}}}\n"
                                 "- {name: crate, position: [10, 0], rotation: 30}\n";

TEST(a_body_cannot_become_a_part_of_its_own_part) {
    vn_world *world = open_world(ship_scene);
    vn_entity ship = vn_find(world, "ship");
    uint64_t hash = vn_hash(world);
    assert_int_equal(vn_attach(world, ship, vn_part(world, ship, "wing/tip"), NULL, NULL),
                     VN_ERROR_ARGUMENT);
    assert_int_equal(vn_attach(world, ship, ship, NULL, NULL), VN_ERROR_ARGUMENT);
    assert_int_equal(vn_hash(world), hash);
    close_world(world);
}

TEST(an_attached_body_stays_in_place_then_follows_and_joins_the_team) {
    vn_world *world = open_world(ship_scene);
    vn_entity ship = vn_find(world, "ship");
    vn_entity crate = vn_find(world, "crate");
    vn_set_rotation(world, ship, (vn_vec3){0, 0, 90});
    assert_int_equal(vn_attach(world, crate, vn_part(world, ship, "wing"), "load", NULL), VN_OK);
    assert_vec3(vn_position(world, crate), 10, 0, 0);
    assert_true(vn_part(world, ship, "wing/load") == crate && vn_root(world, crate) == ship);
    assert_int_equal(vn_team(world, crate), vn_name_of("blue"));
    vn_set_spin(world, ship, (vn_vec3){0, 0, 5400});
    run_ticks(world, 1);
    assert_vec3(vn_position(world, crate), 0, 10, 0);
    assert_vec3(vn_rotation(world, crate), 0, 0, 120);
    close_world(world);
}

TEST(a_detached_part_keeps_its_pose_and_velocity) {
    vn_world *world = open_world(ship_scene);
    vn_entity ship = vn_find(world, "ship");
    vn_entity wing = vn_part(world, ship, "wing");
    vn_set_velocity(world, ship, vn_xy(6, 0));
    vn_set_spin(world, ship, (vn_vec3){0, 0, 57.29578f});
    assert_int_equal(vn_detach(world, wing), VN_OK);
    assert_vec3(vn_velocity(world, wing), 6, 4, 0);
    vn_destroy(world, ship);
    run_ticks(world, 30);
    assert_vec3(vn_position(world, vn_part(world, wing, "tip")), 8, 2, 0);
    close_world(world);
}

static float speed_gained_in_a_tick(vn_world *world, vn_entity ship) {
    vn_set_velocity(world, ship, vn_xy(0, 0));
    vn_drive(world, ship, "thrust", 0.5f);
    run_ticks(world, 1);
    return vn_velocity(world, ship).y;
}

TEST(a_ship_handles_differently_with_a_part_swapped_or_shot_off) {
    vn_world *world = open_world(ship_scene);
    vn_entity ship = vn_find(world, "ship");
    assert_near(speed_gained_in_a_tick(world, ship), 0.5f / 3);
    vn_entity green = vn_swap(world, vn_part(world, ship, "aft"), "green");
    assert_int_equal(count_events(world, VN_EVENT_THRUSTER_OFF), 1);
    assert_true(green && vn_find(world, "ship/aft") == green);
    assert_vec3(vn_mount_of(world, green).position, 0, -2, 0);
    assert_near(speed_gained_in_a_tick(world, ship), 1.0f / 3);
    vn_strike(world, VN_NONE, vn_part(world, ship, "wing"), 1);
    assert_near(speed_gained_in_a_tick(world, ship), 1);
    assert_int_equal(vn_count(world, &(vn_query){.part_of = ship}), 1);
    close_world(world);
}

TEST(a_burn_starts_and_stops_once_whatever_its_level_does) {
    vn_world *world = open_world(ship_scene);
    int starts = 0;
    for (int i = 1; i <= 10; i++) {
        vn_drive(world, vn_find(world, "ship"), "thrust", (float)i / 10);
        starts += run_counting(world, 1, VN_EVENT_THRUSTER_ON);
    }
    vn_drive(world, vn_find(world, "ship"), "thrust", 0);
    assert_int_equal(starts, 1);
    assert_int_equal(run_counting(world, 10, VN_EVENT_THRUSTER_OFF), 1);
    close_world(world);
}

TEST(a_lever_turns_the_ship) {
    vn_world *world =
        open_world("entities: [{name: a, inertia: 57.29578, parts: {jet:"
                   " {position: [2, 0], thruster: {force: 30, throttle: 1, lever: true}}}}]");
    run_ticks(world, 1);
    assert_vec3(vn_spin(world, vn_find(world, "a")), 0, 0, 1);
    close_world(world);
}

TEST(a_turret_spins_about_its_pivot) {
    vn_world *world = open_world(
        "entities: [{name: a, parts: {gun: {position: [5, 0], pivot: [0, -2], spin: 90}}}]");
    vn_entity gun = vn_find(world, "a/gun");
    assert_vec3(vn_position(world, gun), 5, 2, 0);
    run_ticks(world, 60);
    assert_vec3(vn_position(world, gun), 3, 0, 0);
    vn_set_rotation(world, gun, (vn_vec3){0, 0, 180});
    assert_vec3(vn_position(world, gun), 5, -2, 0);
    close_world(world);
}

TEST(parts_follow_in_three_dimensions) {
    vn_world *world =
        open_world("entities: [{name: a, spin: [0, 30, 0], velocity: [0, 0, 1], parts:"
                   " {b: {position: [2, 0], rotation: 90, parts: {c: {position: [0, -1]}}}}}]");
    run_ticks(world, 60);
    assert_vec3(vn_position(world, vn_find(world, "a/b/c")), 3 * vn_cos(30), 0, 1 - 1.5f);
    close_world(world);
}

TEST(a_part_sweeps_its_own_path_and_not_its_roots_wrap) {
    vn_world *world = open_world("world: {bounds: {min: [-100, -100], max: [100, 100]}}\n"
                                 "entities:\n"
                                 "- {position: [90, 0], velocity: [1200, 0], parts: {a: {parts: "
                                 "{b: {position: [0, 9], attack: 9, radius: 1}}}}}\n"
                                 "- {name: passed, defense: 1, radius: 1, position: [-97, 9]}\n"
                                 "- {name: middle, defense: 1, radius: 1, position: [0, 9]}");
    run_ticks(world, 1);
    assert_true(!vn_find(world, "passed") && vn_find(world, "middle"));
    close_world(world);
}

TEST(hierarchies_go_1000_deep_and_no_further) {
    vn_world *world = open_world("{}");
    vn_entity root = vn_spawn(world, NULL, &(vn_spawn_desc){.velocity = {60, 0, 0}});
    vn_entity tip = root;
    for (int depth = 0; depth < 1000; depth++) {
        vn_entity next = vn_spawn(world, NULL, NULL);
        assert_int_equal(vn_attach(world, next, tip, NULL, &(vn_mount){.position = {0, 1, 0}}),
                         VN_OK);
        tip = next;
    }
    assert_int_equal(vn_attach(world, vn_spawn(world, NULL, NULL), tip, NULL, NULL),
                     VN_ERROR_ARGUMENT);
    run_ticks(world, 1);
    assert_vec3(vn_position(world, tip), 1, 1000, 0);
    vn_destroy(world, root);
    assert_int_equal(vn_count(world, NULL), 1);
    close_world(world);
}

TEST(setting_the_pose_of_a_part_on_a_tilted_parent_keeps_the_way_that_it_spins) {
    vn_world *world = open_world("entities: [{name: hub, rotation: [10, 0, 0], parts: "
                                 "{wheel: {rotation: [0, 150, 0], spin: [0, 60, 0]}}}]");
    vn_entity wheel = vn_find(world, "hub/wheel");
    assert_int_equal(vn_set_position(world, wheel, vn_xy(1, 2)), VN_OK);
    assert_vec3(vn_mount_of(world, wheel).rotation, 0, 150, 0);
    vn_vec3 rotation = vn_rotation(world, wheel);
    run_ticks(world, 10);
    assert_int_equal(vn_set_rotation(world, wheel, rotation), VN_OK);
    run_ticks(world, 20);
    vn_vec3 mount = vn_mount_of(world, wheel).rotation;
    assert_near(vn_turn(mount.x, 0), 0);
    assert_near(mount.y, 170);
    assert_near(vn_turn(mount.z, 0), 0);
    close_world(world);
}

TEST(random_edits_keep_every_hierarchy_whole) {
    enum { BODIES = 40 };
    vn_world *world = open_world("{}");
    vn_entity bodies[BODIES] = {0};
    for (int step = 0; step < 4000; step++) {
        vn_entity *a = &bodies[vn_random_int(world, 0, BODIES - 1)];
        vn_entity b = bodies[vn_random_int(world, 0, BODIES - 1)];
        int choice = vn_random_int(world, 0, 19);
        if (!vn_alive(world, *a)) *a = vn_spawn(world, NULL, NULL);
        if (choice < 12) vn_attach(world, *a, b, NULL, NULL);
        if (choice >= 12 && choice < 17) vn_detach(world, *a);
        if (choice == 17) vn_destroy(world, b);
        if (choice > 17) run_ticks(world, 1);
        int reached = 0;
        VN_EACH(world, root, .without = {vn_builtin("parent")}) {
            reached += 1 + vn_count(world, &(vn_query){.part_of = root});
            VN_EACH(world, part, .part_of = root) assert_int_equal(vn_root(world, part), root);
        }
        assert_int_equal(reached, vn_count(world, NULL));
    }
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_cannot_become_a_part_of_its_own_part),
        cmocka_unit_test(an_attached_body_stays_in_place_then_follows_and_joins_the_team),
        cmocka_unit_test(a_detached_part_keeps_its_pose_and_velocity),
        cmocka_unit_test(a_ship_handles_differently_with_a_part_swapped_or_shot_off),
        cmocka_unit_test(a_burn_starts_and_stops_once_whatever_its_level_does),
        cmocka_unit_test(a_lever_turns_the_ship),
        cmocka_unit_test(a_turret_spins_about_its_pivot),
        cmocka_unit_test(parts_follow_in_three_dimensions),
        cmocka_unit_test(a_part_sweeps_its_own_path_and_not_its_roots_wrap),
        cmocka_unit_test(hierarchies_go_1000_deep_and_no_further),
        cmocka_unit_test(setting_the_pose_of_a_part_on_a_tilted_parent_keeps_the_way_that_it_spins),
        cmocka_unit_test(random_edits_keep_every_hierarchy_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
