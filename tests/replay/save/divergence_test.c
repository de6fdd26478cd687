#include "replay/fixture.h"

static vn_difference difference_of(vn_world *first, vn_world *second) {
    vn_bytes a = save_of(first);
    vn_bytes b = save_of(second);
    vn_difference difference;
    assert_ok(vn_diff(&a, &b, &difference, NULL));
    vn_bytes_free(&a);
    vn_bytes_free(&b);
    return difference;
}

// Checks the difference, and then mends it.
static void assert_difference(vn_world *a, vn_world *b, const char *text) {
    vn_difference difference = difference_of(a, b);
    assert_true(difference.found);
    assert_string_equal(difference.text, text);
    copy_world(b, a);
    assert_false(difference_of(a, b).found);
}

static void diff_names_the_entity_the_component_the_field_and_both_values(void **state) {
    fixture *f = *state;
    const char *scene = "prefabs: {ant: {bounty: {points: 2}, team: red}}\n"
                        "entities: [{name: queen, position: [1, 2]}, {prefab: ant, count: 2}]";
    const vn_content *content = content_of(f, scene, arena_types());
    vn_world *a = world_of(f, content);
    vn_world *b = world_of(f, content);
    vn_entity queen = vn_find(a, "queen");
    vn_entity ant = vn_first(a, &(vn_query){.prefab = "ant"});

    vn_get(b, ant, Bounty)->rank = 1;
    assert_difference(a, b,
                      "tick 0, entity ant #1.1, component bounty, field rank: small against large");
    vn_get(b, ant, Bounty)->points = -1;
    vn_set_position(b, queen, vn_xy(1, 2.0000002f));
    assert_difference(a, b,
                      "tick 0, entity queen #0.1, component position, field position: "
                      "[1, 2, 0] against [1, 2.00000024, 0]");
    vn_set_team(b, ant, "queen");
    assert_difference(a, b,
                      "tick 0, entity ant #1.1, component team, field team: red against queen");
    vn_add(b, queen, Bounty);
    assert_difference(a, b, "tick 0, entity queen #0.1, component bounty: absent against present");
    vn_destroy(b, ant);
    assert_difference(a, b, "tick 0, entity ant #1.1: present against absent");
    vn_state(b, Arena)->kills[2].victim = ant;
    assert_difference(a, b,
                      "tick 0, entity world, component state, field kills[2].victim: "
                      "none against #1.1");
    vn_tick(b, NULL);
    assert_difference(a, b, "tick 0, entity world, component world, field tick: 0 against 1");
}

static void diff_finds_a_difference_exactly_when_the_hashes_differ(void **state) {
    fixture *f = *state;
    vn_world *a = new_arena(f);
    vn_world *b = new_arena(f);
    uint64_t random = 5;
    for (int round = 0; round < 100; round++) {
        play(a, NULL, 5);
        copy_world(b, a);
        switch (random_below(&random, 6)) {
        case 0: vn_random(b, 0, 1); break;
        case 1: vn_destroy(b, vn_spawn(b, NULL, NULL)); break;
        case 2: vn_entity_set_apply(vn_entity_set_find(b, "hurt")); break;
        case 3: vn_set_wall(b, (vn_cell){2, 0}, (uint8_t)random_below(&random, 2)); break;
        case 4: vn_enable_system(b, "after_tick", random_below(&random, 2)); break;
        default: vn_state(b, Arena)->kills[0].place.z *= -1; break;
        }
        bool found = difference_of(a, b).found;
        assert_int_equal(found, vn_hash(a) != vn_hash(b));
    }
}

static void the_sync_test_passes_a_sound_game_and_changes_nothing(void **state) {
    fixture *f = *state;
    vn_world *tested = new_arena(f);
    vn_world *plain = new_arena(f);
    vn_timeline *timeline =
        vn_timeline_create(tested, &(vn_timeline_desc){.sync_test = true, .rewind_seconds = 1});
    play(tested, timeline, 200);
    assert_int_equal(vn_timeline_rewind(timeline, 5), 5);
    play(tested, timeline, 205);
    play(plain, NULL, 400);
    assert_int_equal(vn_hash(tested), vn_hash(plain));
    assert_ok(vn_timeline_free(timeline));
}

static void pay_from_a_global(vn_world *world) {
    static int32_t purse = 40;
    if (vn_tick_count(world) == 30) vn_add(world, vn_find(world, "hero"), Bounty)->points = purse++;
}

static void the_sync_test_catches_state_in_a_c_global(void **state) {
    fixture *f = *state;
    vn_world *world = new_arena(f);
    assert_ok(vn_add_system(world, &(vn_system){"pay", pay_from_a_global}));
    vn_timeline *timeline = vn_timeline_create(world, &(vn_timeline_desc){.sync_test = true});
    play(world, timeline, 30);
    assert_int_equal(vn_timeline_tick(timeline, NULL), VN_ERROR_DATA);
    assert_heard(f, "tick 30, entity hero #0.1, component bounty, field points: 40 against 41");
    assert_int_equal(vn_get(world, vn_find(world, "hero"), Bounty)->points, 40);
    assert_ok(vn_timeline_free(timeline));
}

// It is written in tick 20 and read in tick 13, so only going back far enough shows it.
static void read_the_future(vn_world *world) {
    static bool late;
    if (vn_tick_count(world) == 13) vn_state(world, Arena)->score += late;
    late |= vn_tick_count(world) == 20;
}

static void the_sync_test_goes_back_eight_ticks(void **state) {
    fixture *f = *state;
    vn_world *world = new_arena(f);
    assert_ok(vn_add_system(world, &(vn_system){"peek", read_the_future}));
    vn_timeline *timeline = vn_timeline_create(world, &(vn_timeline_desc){.sync_test = true});
    play(world, timeline, 20);
    assert_int_equal(vn_timeline_tick(timeline, NULL), VN_ERROR_DATA);
    assert_heard(f, "tick 13, entity world, component state, field score");
    assert_int_equal(vn_tick_count(world), 21);
    assert_ok(vn_timeline_free(timeline));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(diff_names_the_entity_the_component_the_field_and_both_values),
        TEST(diff_finds_a_difference_exactly_when_the_hashes_differ),
        TEST(the_sync_test_passes_a_sound_game_and_changes_nothing),
        TEST(the_sync_test_catches_state_in_a_c_global),
        TEST(the_sync_test_goes_back_eight_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
