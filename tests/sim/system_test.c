#include "support/worlds.h"

typedef struct {
    int32_t trace, presses;
} Game;
VN_COMPONENT(Game, "game", VN_I32(trace), VN_I32(presses));

static void note(vn_world *world, int digit) {
    vn_state(world, Game)->trace = vn_state(world, Game)->trace * 10 + digit;
}
static void one(vn_world *world) { note(world, 1); }
static void two(vn_world *world) { note(world, 2); }
static void three(vn_world *world) { note(world, 3); }

static vn_world *open_game(const char *scene) {
    return open_world_with(scene, (vn_world_desc){.types.state = VN_TYPE(Game)});
}

static int trace_of_a_tick(vn_world *world) {
    vn_state(world, Game)->trace = 0;
    run_ticks(world, 1);
    return vn_state(world, Game)->trace;
}

TEST(systems_run_by_phase_then_order_and_can_be_switched) {
    vn_world *world = open_game("{}");
    vn_add_system(world, &(vn_system){"three", three, VN_AFTER_TICK, -5});
    vn_add_system(world, &(vn_system){"two", two, VN_BEFORE_TICK, 1});
    vn_add_system(world, &(vn_system){"one", one, VN_BEFORE_TICK, 0});
    assert_int_equal(vn_add_system(world, &(vn_system){"one", two}), VN_ERROR_ARGUMENT);
    assert_int_equal(trace_of_a_tick(world), 123);

    char snapshot[4096];
    assert_int_equal(vn_snapshot(world, snapshot, sizeof snapshot), VN_OK);
    vn_enable_system(world, "two", false);
    assert_int_equal(trace_of_a_tick(world), 13);
    assert_int_equal(vn_restore(world, snapshot, sizeof snapshot), VN_OK);
    assert_int_equal(vn_remove_system(world, "one"), VN_OK);
    assert_int_equal(trace_of_a_tick(world), 23);
    close_world(world);
}

static void meddle(vn_world *world) {
    char snapshot[4096];
    assert_int_equal(vn_tick(world, NULL), VN_ERROR_BUSY);
    assert_int_equal(vn_snapshot(world, snapshot, sizeof snapshot), VN_ERROR_BUSY);
    assert_int_equal(vn_remove_system(world, "meddle"), VN_ERROR_BUSY);
    note(world, 1);
}

TEST(a_system_cannot_tick_or_snapshot) {
    vn_world *world = open_game("{}");
    vn_add_system(world, &(vn_system){"meddle", meddle});
    assert_int_equal(trace_of_a_tick(world), 1);
    close_world(world);
}

static void read_the_dead(vn_world *world) {
    VN_EACH_EVENT(world, death, VN_EVENT_DEATH) {
        assert_false(vn_alive(world, death.entity));
        assert_int_equal(vn_set_radius(world, death.entity, 1), VN_ERROR_DEAD);
        note(world, (int)vn_radius(world, death.entity));
        vn_destroy(world, vn_find(world, "next"));
    }
}

TEST(the_dead_can_be_read_until_the_tick_ends) {
    vn_world *world = open_game("entities: [{radius: 7, max_age: 0}, {name: next, radius: 8}]");
    vn_add_system(world, &(vn_system){"read", read_the_dead, VN_AFTER_TICK});
    assert_int_equal(trace_of_a_tick(world), 78);
    assert_true(vn_radius(world, first_event(world, VN_EVENT_DEATH).entity) == 0);
    close_world(world);
}

static void count_presses(vn_world *world) {
    vn_state(world, Game)->presses += vn_pressed(world, 2, "fire");
}

TEST(a_held_action_is_one_press) {
    vn_world *world = open_game("script: [{action: fire, from: 2, to: 9, player: 2}]");
    vn_add_system(world, &(vn_system){"count", count_presses});
    run_ticks(world, 12);
    vn_input input = {0};
    assert_int_equal(vn_hold(world, &input, 2, "fire", 0.2f), VN_OK);
    assert_int_equal(vn_hold(world, &input, 2, "jump", 1), VN_ERROR_ARGUMENT);
    vn_tick(world, &input);
    assert_int_equal(vn_state(world, Game)->presses, 2);
    assert_near(vn_action(world, 2, "fire"), 0.2f);
    assert_true(vn_action(world, 1, "fire") == 0);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(systems_run_by_phase_then_order_and_can_be_switched),
        cmocka_unit_test(a_system_cannot_tick_or_snapshot),
        cmocka_unit_test(the_dead_can_be_read_until_the_tick_ends),
        cmocka_unit_test(a_held_action_is_one_press),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
