#include "support/worlds.h"

TEST(a_velocity_that_shooter_and_target_share_changes_no_hit) {
    static const float shared[] = {0, 600, -30720};
    for (int i = 0; i < COUNT_OF(shared); i++) {
        vn_world *world = open_world("prefabs: {shot: {attack: 1, radius: 0.25, speed: 30},"
                                     "          rock: {defense: 9, radius: 1}}");
        vn_vec3 drift = vn_xy(shared[i], shared[i] / 2);
        vn_spawn(world, "rock", &(vn_spawn_desc){.position = {0, 10.5f, 0}, .velocity = drift});
        vn_spawn(world, "shot", &(vn_spawn_desc){.velocity = drift});
        vn_spawn(world, "shot", &(vn_spawn_desc){.position = {1.5f, 0, 0}, .velocity = drift});
        assert_int_equal(run_counting(world, 18, VN_EVENT_HIT), 0);
        assert_int_equal(run_counting(world, 1, VN_EVENT_HIT), 1);
        assert_int_equal(run_counting(world, 20, VN_EVENT_HIT), 0);
        close_world(world);
    }
}

TEST(a_hazard_strikes_once_a_contact_or_once_an_interval) {
    vn_world *world =
        open_world("entities:\n"
                   "- {name: a, defense: 99, radius: 1}\n"
                   "- {name: spike, attack: 2, radius: 1, hazard: {}}\n"
                   "- {name: b, defense: 99, radius: 1, position: [50, 0]}\n"
                   "- {attack: 2, radius: 1, hazard: {interval: 0.05}, position: [50, 0]}");
    vn_entity a = vn_find(world, "a");
    run_ticks(world, 10);
    assert_near(vn_defense(world, a), 97);
    assert_near(vn_defense(world, vn_find(world, "b")), 99 - 2 * 4);
    vn_set_position(world, a, vn_xy(9, 0));
    run_ticks(world, 1);
    vn_set_position(world, a, vn_xy(0, 0));
    run_ticks(world, 10);
    assert_near(vn_defense(world, a), 95);
    assert_near(vn_attack(world, vn_find(world, "spike")), 2);
    close_world(world);
}

TEST(a_ship_that_is_struck_again_as_it_explodes_dies_once) {
    vn_world *world = open_world("prefabs: {wreck: {radius: 1, lifetime: 1}}\n"
                                 "entities:\n"
                                 "- {defense: 1, radius: 1, on_death: {spawn: wreck, count: 3}}\n"
                                 "- {attack: 5, radius: 1, count: 4}");
    assert_int_equal(run_counting(world, 5, VN_EVENT_DEATH), 1);
    assert_int_equal(vn_count(world, &(vn_query){.prefab = "wreck"}), 3);
    close_world(world);
}

TEST(attacks_pass_through_the_invulnerable) {
    vn_world *world =
        open_world("entities:\n"
                   "- {name: a, defense: 9, radius: 1, invulnerable: 0.1, grace: 0.05}\n"
                   "- {attack: 1, radius: 1, count: 3}");
    assert_int_equal(vn_invulnerable(world, vn_find(world, "a")), 6);
    assert_int_equal(run_counting(world, 6, VN_EVENT_HIT), 0);
    assert_int_equal(run_counting(world, 4, VN_EVENT_HIT), 1);
    assert_int_equal(run_counting(world, 1, VN_EVENT_HIT), 1);
    vn_set_invulnerable(world, vn_find(world, "a"), 20);
    assert_int_equal(run_counting(world, 20, VN_EVENT_HIT), 0);
    assert_int_equal(run_counting(world, 1, VN_EVENT_HIT), 1);
    close_world(world);
}

TEST(a_sensor_reports_each_contact_once_and_does_no_damage) {
    vn_world *world = open_world(
        "entities:\n"
        "- {name: coin, radius: 1, sensor: {team: blue}}\n"
        "- {radius: 1, team: red}\n"
        "- {name: slow, radius: 1, team: blue, defense: 1, position: [-4, 0], velocity: [6, 0]}\n"
        "- {name: fast, radius: 1, team: blue, position: [0, -50], velocity: [0, 6000]}");
    run_ticks(world, 1);
    assert_int_equal(first_event(world, VN_EVENT_OVERLAP).other, vn_find(world, "fast"));
    assert_int_equal(first_event(world, VN_EVENT_OVERLAP).entity, vn_find(world, "coin"));
    assert_int_equal(run_counting(world, 100, VN_EVENT_OVERLAP), 1);
    assert_near(vn_defense(world, vn_find(world, "slow")), 1);
    close_world(world);
}

TEST(events_carry_the_place_and_who_fired_even_after_that_one_died) {
    vn_world *world =
        open_world("prefabs: {shot: {attack: 1, radius: 0.5, speed: 600}}\n"
                   "entities:\n"
                   "- {name: ship, player: 2, defense: 1, radius: 3, parts: {gun: {}}}\n"
                   "- {name: rock, defense: 1, radius: 2, position: [0, 15]}");
    vn_entity ship = vn_find(world, "ship");
    vn_entity shot =
        vn_spawn(world, "shot", &(vn_spawn_desc){.source = vn_find(world, "ship/gun")});
    assert_int_equal(run_counting(world, 1, VN_EVENT_HIT), 0);
    vn_destroy(world, ship);
    run_ticks(world, 1);
    assert_vec3(first_event(world, VN_EVENT_HIT).position, 0, 13, 0);
    vn_event death = first_event(world, VN_EVENT_DEATH);
    assert_string_equal(vn_name_text(world, death.label), "rock");
    assert_true(death.other == shot && death.source == ship && death.player == 2);
    assert_vec3(death.position, 0, 15, 0);
    close_world(world);
}

TEST(a_hit_by_hand_counts_like_any_other) {
    vn_world *world = open_world("prefabs: {bit: {}}\n"
                                 "entities: [{name: a, defense: 3, on_death: {spawn: bit}}]");
    vn_entity a = vn_find(world, "a");
    vn_strike(world, VN_NONE, a, 2);
    vn_strike(world, VN_NONE, a, 2);
    assert_int_equal(vn_strike(world, VN_NONE, a, 2), VN_ERROR_DEAD);
    assert_int_equal(count_events(world, VN_EVENT_HIT), 2);
    assert_int_equal(first_event(world, VN_EVENT_DEATH).cause, VN_DEATH_DAMAGE);
    assert_int_equal(vn_count(world, &(vn_query){.prefab = "bit"}), 1);
    close_world(world);
}

TEST(a_body_that_stops_at_a_limit_strikes_on_the_way_there) {
    vn_world *world = open_world("world: {bounds: {min: [-50, -50], max: [50, 50], mode: clamp}}\n"
                                 "entities:\n"
                                 "- {attack: 9, radius: 1, velocity: [60000, 0]}\n"
                                 "- {name: ahead, defense: 1, radius: 1, position: [25, 0]}\n"
                                 "- {name: behind, defense: 1, radius: 1, position: [-25, 0]}");
    run_ticks(world, 2);
    assert_true(!vn_find(world, "ahead") && vn_find(world, "behind"));
    close_world(world);
}

static size_t peak_request;
static void *note_size(void *user, void *memory, size_t size) {
    (void)user;
    if (size > peak_request) peak_request = size;
    if (size) return realloc(memory, size);
    free(memory);
    return NULL;
}

TEST(extreme_layouts_are_right_and_take_little_memory) {
    static const struct {
        const char *scene;
        int hits;
    } cases[] = {
        {"entities: [{count: 5000, radius: 1, attack: 1, defense: 1, team: a},"
         "           {radius: 1, defense: 9999}]",
         5000},
        {"world: {bounds: {min: [-500, -500], max: [500, 500]}}\n"
         "entities: [{radius: 1000, defense: 1e6}, {count: 5000, radius: 0.01, attack: 1,"
         "            position: {random: [[-500, -500], [500, 500]]}}]",
         5000},
        {"entities: [{radius: 1, defense: 1, position: [1e6, -1e6]}, {radius: 1, defense: 1},"
         "           {radius: 1, attack: 1, position: [1e6, -999999]},"
         "           {count: 5000, radius: 1, attack: 1, position: {random: [[9, 9], [1e9, "
         "1e9]]}}]",
         1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        peak_request = 0;
        vn_world *world =
            open_world_with(cases[i].scene, (vn_world_desc){.allocator = {note_size}});
        assert_int_equal(run_counting(world, 2, VN_EVENT_HIT), cases[i].hits);
        assert_in_range(peak_request, 1, 4 << 20);
        close_world(world);
    }
}

TEST(solid_bodies_push_each_other_by_mass) {
    vn_world *world = open_world(
        "entities:\n"
        "- {name: light, radius: 1, solid: {bounce: 1}, velocity: [12, 0], position: [-3, 0]}\n"
        "- {name: heavy, radius: 1, solid: {}, mass: 3}\n"
        "- {name: post, radius: 1, solid: {fixed: true}, position: [0, 50]}\n"
        "- {name: ball, radius: 1, solid: {}, position: [0, 45], velocity: [0, 12]}");
    run_ticks(world, 60);
    assert_vec3(vn_velocity(world, vn_find(world, "light")), -6, 0, 0);
    assert_vec3(vn_velocity(world, vn_find(world, "heavy")), 6, 0, 0);
    assert_vec3(vn_position(world, vn_find(world, "post")), 0, 50, 0);
    assert_vec3(vn_position(world, vn_find(world, "ball")), 0, 48, 0);
    close_world(world);
}

TEST(a_heap_of_solids_spreads_out_and_stays_in_bounds) {
    vn_world *world = open_world("world: {bounds: {min: [-1, -40], max: [60, 40], mode: clamp}}\n"
                                 "entities: [{count: 100, radius: 1, solid: {}}]");
    run_ticks(world, 800);
    VN_EACH(world, a, .with = {0}) {
        assert_true(vn_position(world, a).x >= -1);
        VN_EACH(world, b, .with = {0}) {
            assert_true(a == b ||
                        vn_length(vn_minus(vn_position(world, a), vn_position(world, b))) > 1.99f);
        }
    }
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_velocity_that_shooter_and_target_share_changes_no_hit),
        cmocka_unit_test(a_hazard_strikes_once_a_contact_or_once_an_interval),
        cmocka_unit_test(a_ship_that_is_struck_again_as_it_explodes_dies_once),
        cmocka_unit_test(attacks_pass_through_the_invulnerable),
        cmocka_unit_test(a_sensor_reports_each_contact_once_and_does_no_damage),
        cmocka_unit_test(events_carry_the_place_and_who_fired_even_after_that_one_died),
        cmocka_unit_test(a_hit_by_hand_counts_like_any_other),
        cmocka_unit_test(a_body_that_stops_at_a_limit_strikes_on_the_way_there),
        cmocka_unit_test(extreme_layouts_are_right_and_take_little_memory),
        cmocka_unit_test(solid_bodies_push_each_other_by_mass),
        cmocka_unit_test(a_heap_of_solids_spreads_out_and_stays_in_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
