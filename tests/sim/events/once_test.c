// Each event once, however often its tick runs.
#include "support/worlds.h"

#include <vernier/once.h>

static const char scene[] =
    "controls: {fire: [space]}\n"
    "prefabs:\n"
    "  shot: {}\n"
    "  ship: {parts: {gun: {weapon: {shot: shot, action: fire}}}}\n"
    "entities: [{prefab: ship, player: 1}, {prefab: ship, player: 2, position: [9, 0]}]\n";

typedef struct fixture {
    vn_world *world;
    vn_once *once;
    unsigned char start[1 << 16];
} fixture;

static int set_up(void **state) {
    fixture *f = *state = test_calloc(1, sizeof *f);
    f->world = open_world(scene);
    f->once = vn_once_create(NULL);
    return vn_snapshot(f->world, f->start, sizeof f->start) != VN_OK;
}

static int tear_down(void **state) {
    fixture *f = *state;
    vn_once_free(f->once);
    close_world(f->world);
    test_free(f);
    return 0;
}

static void roll_back(fixture *f) {
    assert_int_equal(vn_restore(f->world, f->start, sizeof f->start), VN_OK);
}

// Runs the first tick again with the given players firing, and returns whose shots are new.
static unsigned new_shots(fixture *f, unsigned players) {
    roll_back(f);
    vn_input input = {0};
    for (int player = 1; player <= 2; player++)
        vn_hold(f->world, &input, player, "fire", (float)(players >> player & 1));
    vn_tick(f->world, &input);
    unsigned given = 0;
    vn_event event;
    for (int i = 0; vn_once_next(f->once, f->world, &i, &event);)
        given += 1u << vn_player(f->world, event.entity);
    return given;
}

// Adds cues to the last tick, and returns how many of its events are new.
static int new_cues(fixture *f, int count) {
    for (int i = 0; i < count; i++) vn_cue(f->world, "bonus", vn_xy(0, 0));
    int given = 0;
    vn_event event;
    for (int i = 0; vn_once_next(f->once, f->world, &i, &event);) given++;
    return given;
}

static void of_like_events_the_one_about_a_new_entity_is_given(void **state) {
    enum { FIRST = 1 << 1, SECOND = 1 << 2 };
    fixture *f = *state;
    assert_int_equal(new_shots(f, SECOND), SECOND);
    assert_int_equal(new_shots(f, FIRST | SECOND), FIRST);
    assert_int_equal(new_shots(f, 0), 0);
    assert_int_equal(new_shots(f, FIRST | SECOND), 0);
    vn_once_forget(f->once);
    assert_int_equal(new_shots(f, FIRST), FIRST);
}

static void of_many_equal_events_only_the_surplus_is_given(void **state) {
    fixture *f = *state;
    static const int cues[] = {3000, 2000, 3005}, expected[] = {3000, 0, 5};
    for (int run = 0; run < 3; run++) {
        roll_back(f);
        run_ticks(f->world, 1);
        assert_int_equal(new_cues(f, cues[run]), expected[run]);
    }
}

static void a_cue_before_the_first_tick_is_given_once(void **state) {
    assert_int_equal(new_cues(*state, 1), 1);
    assert_int_equal(new_cues(*state, 0), 0);
}

static void sixty_four_ticks_are_remembered_and_older_ones_give_nothing(void **state) {
    fixture *f = *state;
    for (int newest = 64; newest <= 65; newest++) {
        vn_once_forget(f->once);
        roll_back(f);
        run_ticks(f->world, newest);
        assert_int_equal(new_cues(f, 1), 1);
        roll_back(f);
        run_ticks(f->world, 1);
        assert_int_equal(new_cues(f, 1), newest == 64);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(of_like_events_the_one_about_a_new_entity_is_given, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(of_many_equal_events_only_the_surplus_is_given, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_cue_before_the_first_tick_is_given_once, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(sixty_four_ticks_are_remembered_and_older_ones_give_nothing,
                                        set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
