// Each event once, however often its tick runs.
#include "support/worlds.h"

#include <vernier/once.h>

static const char scene[] =
    "controls: {fire: [space]}\n"
    "prefabs:\n"
    "  shot: {}\n"
    "  rock: {radius: 1, defense: 1}\n"
    "  dart: {radius: 1, attack: 1}\n"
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

// What a run does to a rock, just before a tick.
typedef struct fate {
    int tick;
    float x;
    enum { STRUCK, STRUCK_BY_ANOTHER, AGED } how;
} fate;

// Runs 40 ticks again, each rock under a handle of its own. Returns a bit for each tick that gave a
// rock's death.
static uint64_t new_deaths(fixture *f, int bystanders, const fate *fates, int count) {
    roll_back(f);
    for (int i = 0; i < bystanders; i++) vn_spawn(f->world, NULL, NULL);
    vn_entity rocks[4];
    for (int i = 0; i < count; i++) {
        rocks[i] = vn_spawn(f->world, "rock", NULL);
        vn_set_position(f->world, rocks[i], vn_xy(fates[i].x, 50));
    }
    uint64_t given = 0;
    for (int tick = 0; tick < 40; tick++) {
        for (int i = 0; i < count; i++) {
            if (fates[i].tick != tick) continue;
            if (fates[i].how == AGED) {
                vn_set_lifetime(f->world, rocks[i], 1);
                continue;
            }
            vn_entity dart = vn_spawn(f->world, "dart", NULL);
            vn_set_position(f->world, dart, vn_xy(fates[i].x, 50));
            if (fates[i].how == STRUCK_BY_ANOTHER) vn_set_player(f->world, dart, 2);
        }
        run_ticks(f->world, 1);
        vn_event event;
        for (int i = 0; vn_once_next(f->once, f->world, &i, &event);) {
            if (event.type == VN_EVENT_DEATH && event.label == vn_name_of("rock"))
                given |= 1ull << tick;
        }
    }
    return given;
}

static void a_death_that_a_correction_moves_a_little_is_given_once(void **state) {
    static const struct {
        fate then;
        int bystanders;
        bool is_new;
    } cases[] = {
        {{18, 0}},
        {{32, 0}},
        {{8, 0}},
        {{22, 90}},      // the same entity, far away
        {{18, 1.5f}, 9}, // another handle, nearby
        {{22, 0, STRUCK_BY_ANOTHER}},
        {{33, 0}, .is_new = true},    // too late
        {{7, 0}, .is_new = true},     // too early
        {{22, 9}, 9, .is_new = true}, // another rock
        {{22, 0, AGED}, .is_new = true},
    };
    fixture *f = *state;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        vn_once_forget(f->once);
        assert_int_equal(new_deaths(f, 0, &(fate){20, 0}, 1), 1 << 20);
        assert_int_equal(new_deaths(f, cases[i].bystanders, &cases[i].then, 1),
                         (uint64_t)cases[i].is_new << cases[i].then.tick);
    }
}

static void what_was_taken_back_stands_for_only_one_event(void **state) {
    fixture *f = *state;
    assert_int_equal(new_deaths(f, 0, (fate[]){{20, 0}}, 1), 1 << 20);
    assert_int_equal(new_deaths(f, 0, (fate[]){{20, 0}, {18, 30}}, 2), 1 << 18);
    assert_int_equal(new_deaths(f, 0, NULL, 0), 0);
    assert_int_equal(new_deaths(f, 5, (fate[]){{22, 0}, {21, 30}, {25, 3}}, 3), 1 << 25);
}

static void thousands_of_equal_events_can_move_to_another_tick(void **state) {
    fixture *f = *state;
    for (int run = 0; run < 3; run++) {
        roll_back(f);
        for (int tick = 0; tick <= 2 * run; tick++) {
            run_ticks(f->world, 1);
            if (tick < 2 * run) assert_int_equal(new_cues(f, 0), 0);
        }
        assert_int_equal(new_cues(f, 3000 + run), run ? 1 : 3000);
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
        cmocka_unit_test_setup_teardown(a_death_that_a_correction_moves_a_little_is_given_once,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(what_was_taken_back_stands_for_only_one_event, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(thousands_of_equal_events_can_move_to_another_tick, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
