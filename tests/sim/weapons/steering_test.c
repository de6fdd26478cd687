// What ships and bots steer by: axes, the pointer, and where a moving body will be.
#include "sim/fixture.h"

static void two_actions_make_an_axis(void **state) {
    (void)state;
    fixture s = open_fixture("controls: {left: a, right: d}");
    vn_input input = {0};
    const float given[] = {-0.4f, 7, 0}, read[] = {-0.4f, 1, 0};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(vn_hold_axis(s.world, &input, 2, "left", "right", given[i]), VN_OK);
        vn_tick(s.world, &input);
        assert_close(vn_axis(s.world, 2, "left", "right"), read[i]);
        assert_close(vn_axis(s.world, 1, "left", "right"), 0);
    }
    assert_int_equal(vn_hold_axis(s.world, &input, 2, "left", "rihgt", -1), VN_ERROR_ARGUMENT);
    assert_int_equal(input.players[1].actions[0], 0);
    close_fixture(s);
}

static void note_the_pointer(vn_world *world) {
    bool *moved = vn_user(world);
    *moved = vn_pointer_moved(world, 1);
}

static void a_pointer_has_moved_only_in_the_tick_of_a_change(void **state) {
    (void)state;
    bool moved = false;
    fixture s = open_fixture_with("{}", (vn_world_desc){.user = &moved});
    vn_add_system(s.world, &(vn_system){"note", note_the_pointer});
    const float heights[] = {5, 5, 6, 6};
    for (int tick = 0; tick < 4; tick++) {
        vn_tick(s.world, &(vn_input){.players[0].pointer_y = heights[tick]});
        assert_int_equal(moved, tick == 2);
    }
    assert_false(vn_pointer_moved(s.world, 0));
    close_fixture(s);
}

static void a_shot_leads_what_it_can_catch(void **state) {
    (void)state;
    assert_xy(vn_intercept(vn_xy(0, 8), vn_xy(3, 0), 5), 6, 8);
    assert_xy(vn_intercept(vn_xy(0, 8), vn_xy(0, -3), 1), 0, 2);
    assert_xy(vn_intercept(vn_xy(0, 8), vn_xy(0, 6), 5), 0, 8);
}

static void the_closest_approach_lies_between_now_and_the_limit(void **state) {
    (void)state;
    assert_close(vn_closest_approach(vn_xy(-8, 3), vn_xy(2, 0), 9), 3);
    assert_close(vn_closest_approach(vn_xy(-8, 3), vn_xy(2, 0), 2), 5);
    assert_close(vn_closest_approach(vn_xy(4, 3), vn_xy(2, 0), 9), 5);
    assert_close(vn_closest_approach(vn_xy(4, 3), vn_xy(0, 0), 9), 5);
}

// Enough missiles to be shared out, and each the target of others.
static void missiles_steer_alike_on_any_number_of_threads(void **state) {
    (void)state;
    static const char scene[] =
        "prefabs:\n"
        "  missile: {homing: {}, defense: 1, speed: 20, rotation: {random: [0, 360]},\n"
        "            position: {random: [[-900, -900], [900, 900]]}}\n"
        "entities: [{prefab: missile, team: red, count: 70000},\n"
        "           {prefab: missile, team: blue, count: 50}]\n";
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        fixture s = open_fixture_with(scene, (vn_world_desc){.threads = i ? 4 : 1});
        vn_entity missile = vn_first(s.world, NULL);
        run(s.world, 3);
        assert_true(vn_alive(s.world, vn_get(s.world, missile, vn_homing)->target));
        hashes[i] = vn_hash(s.world);
        close_fixture(s);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_actions_make_an_axis),
        cmocka_unit_test(a_pointer_has_moved_only_in_the_tick_of_a_change),
        cmocka_unit_test(a_shot_leads_what_it_can_catch),
        cmocka_unit_test(the_closest_approach_lies_between_now_and_the_limit),
        cmocka_unit_test(missiles_steer_alike_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
