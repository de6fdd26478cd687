#include "support/worlds.h"

typedef struct {
    int32_t points;
    bool lucky;
    float path[3];
} Bounty;
VN_COMPONENT(Bounty, "bounty", VN_I32(points), VN_BOOL(lucky), VN_F32(path));
VN_TAG(Enemy, "enemy");
VN_TAG(Unlisted, "unlisted");

static vn_world *open_game(int *messages) {
    return open_world_with("prefabs:\n"
                           "  rock: {bounty: {points: 5}, radius: 1, defense: 1, team: red}\n"
                           "  foe: {enemy: {}, parts: {a: {parts: {b: {enemy: {}}}}, c: {}}}\n",
                           (vn_world_desc){.types.components = {VN_TYPE(Bounty), VN_TYPE(Enemy)},
                                           .log = {messages ? count_message : NULL, messages}});
}

TEST(a_handle_stays_dead_when_its_slot_is_reused_70000_times) {
    vn_world *world = open_game(NULL);
    vn_entity first = vn_spawn(world, "rock", NULL);
    vn_destroy(world, first);
    for (int i = 0; i < 70000; i++) {
        vn_entity next = vn_spawn(world, "rock", NULL);
        assert_int_equal((uint32_t)next, (uint32_t)first);
        assert_false(vn_alive(world, first));
        vn_destroy(world, next);
        if (i % 1000 == 0) run_ticks(world, 1);
    }
    close_world(world);
}

TEST(a_write_to_a_dead_handle_is_refused_and_changes_nothing) {
    vn_world *world = open_game(NULL);
    vn_entity dead = vn_spawn(world, "rock", NULL);
    vn_destroy(world, dead);
    vn_spawn(world, "rock", NULL);
    uint64_t hash = vn_hash(world);
    const vn_entity handles[] = {dead, VN_NONE, UINT64_MAX};
    for (int i = 0; i < COUNT_OF(handles); i++) {
        assert_int_equal(vn_set_position(world, handles[i], vn_xy(1, 1)), VN_ERROR_DEAD);
        assert_int_equal(vn_destroy(world, handles[i]), VN_ERROR_DEAD);
        assert_int_equal(vn_remove(world, handles[i], Bounty), VN_ERROR_DEAD);
        assert_null(vn_add(world, handles[i], Enemy));
        assert_null(vn_get(world, handles[i], Bounty));
    }
    assert_int_equal(vn_hash(world), hash);
    close_world(world);
}

TEST(components_come_and_go_and_the_rest_stays) {
    vn_world *world = open_game(NULL);
    vn_entity rock = vn_spawn(world, "rock", &(vn_spawn_desc){.position = {1, 2, 3}});
    vn_get(world, rock, Bounty)->path[2] = 7;
    assert_non_null(vn_add(world, rock, Enemy));
    assert_near(vn_get(world, rock, Bounty)->path[2], 7);
    assert_int_equal(vn_remove(world, rock, Bounty), VN_OK);
    assert_null(vn_get(world, rock, Bounty));
    assert_int_equal(vn_add(world, rock, Bounty)->points, 0);
    run_ticks(world, 1);
    assert_vec3(vn_position(world, rock), 1, 2, 3);
    assert_int_equal(vn_count(world, NULL), 1);
    close_world(world);
}

TEST(a_pointer_outlives_spawns_and_changes_of_team) {
    vn_world *world = open_game(NULL);
    vn_entity rock = vn_spawn(world, "rock", NULL);
    Bounty *bounty = vn_get(world, rock, Bounty);
    for (int i = 0; i < 20000; i++) vn_spawn(world, "rock", NULL);
    vn_set_team(world, rock, "blue");
    vn_set_radius(world, rock, VN_UNSET);
    bounty->points = 99;
    assert_int_equal(vn_count(world, &(vn_query){.team = "blue"}), 1);
    run_ticks(world, 1);
    assert_int_equal(vn_get(world, rock, Bounty)->points, 99);
    close_world(world);
}

TEST(mistakes_are_logged) {
    int messages = 0;
    vn_world *world = open_game(&messages);
    assert_int_equal(vn_spawn(world, "rokc", NULL), VN_NONE);
    assert_int_equal(vn_spawn(world, "rock", &(vn_spawn_desc){.heading = NAN}), VN_NONE);
    assert_null(vn_add(world, vn_spawn(world, NULL, NULL), Unlisted));
    assert_int_equal(vn_count(world, &(vn_query){.with = {VN_TYPE(Unlisted)}}), 0);
    assert_int_equal(messages, 4);
    close_world(world);
}

TEST(a_loop_visits_each_living_entity_once_whatever_it_does) {
    enum { ROCKS = 3000 };
    static vn_entity rocks[ROCKS];
    vn_world *world = open_game(NULL);
    for (int i = 0; i < ROCKS; i++) {
        rocks[i] = vn_spawn(world, "rock", NULL);
        vn_get(world, rocks[i], Bounty)->points = i;
    }
    int expected = 0;
    VN_EACH(world, rock, .with = {VN_TYPE(Bounty)}) {
        while (!vn_alive(world, rocks[expected])) expected++;
        assert_int_equal(vn_get(world, rock, Bounty)->points, expected++);
        vn_entity other = rocks[vn_random_int(world, 0, ROCKS - 1)];
        switch (vn_random_int(world, 0, 4)) {
        case 0: vn_destroy(world, rock); break;
        case 1: vn_destroy(world, other); break;
        case 2: vn_spawn(world, "rock", NULL); break;
        case 3: vn_add(world, other, Enemy); break;
        default: VN_EACH(world, inner, .with = {VN_TYPE(Bounty)}) break;
        }
    }
    for (; expected < ROCKS; expected++) assert_false(vn_alive(world, rocks[expected]));
    close_world(world);
}

TEST(queries_choose_by_component_property_prefab_team_and_parent) {
    vn_world *world = open_game(NULL);
    vn_entity rock = vn_spawn(world, "rock", NULL);
    vn_entity foe = vn_spawn(world, "foe", NULL);
    vn_spawn(world, "foe", NULL);
    vn_set_defense(world, foe, 4);
    assert_int_equal(vn_count(world, NULL), 9);
    assert_int_equal(vn_count(world, &(vn_query){.with = {VN_TYPE(Enemy)}}), 4);
    assert_int_equal(vn_count(world, &(vn_query){.with = {vn_builtin("defense")}}), 2);
    assert_int_equal(vn_count(world, &(vn_query){.without = {vn_builtin("parent")}}), 3);
    assert_int_equal(vn_count(world, &(vn_query){.part_of = foe}), 3);
    assert_int_equal(vn_first(world, &(vn_query){.team = "red"}), rock);
    assert_int_equal(vn_first(world, &(vn_query){.prefab = "foe"}), foe);
    assert_int_equal(vn_first(world, &(vn_query){.with = {VN_TYPE(Enemy)}, .part_of = foe}),
                     vn_part(world, foe, "a/b"));
    close_world(world);
}

TEST(a_query_after_any_number_of_restores_sees_the_present) {
    for (int restores = 1; restores <= 4; restores++) {
        vn_world *world = open_world("prefabs: {dart: {attack: 1}, bomb: {attack: 2}}");
        const vn_query armed = {.with = {vn_builtin("attack")}};
        size_t size = vn_snapshot_size(world);
        void *empty = malloc(size);
        assert_int_equal(vn_snapshot(world, empty, size), VN_OK);
        vn_entity dart = vn_spawn(world, "dart", NULL);
        assert_int_equal(vn_first(world, &armed), dart);
        for (int i = 0; i < restores; i++) assert_int_equal(vn_restore(world, empty, size), VN_OK);
        vn_spawn(world, NULL, NULL);
        vn_entity bomb = vn_spawn(world, "bomb", NULL);
        assert_int_equal(vn_first(world, &armed), bomb);
        free(empty);
        close_world(world);
    }
}

TEST(batches_cover_the_living_and_their_columns_can_be_written) {
    vn_world *world = open_game(NULL);
    vn_entity last = VN_NONE;
    for (int i = 0; i < 2500; i++) {
        last = vn_spawn(world, "rock", NULL);
        if (i % 100 == 0) vn_destroy(world, last);
    }
    int points = 0;
    VN_EACH_BATCH(world, batch, .with = {VN_TYPE(Bounty)}) {
        float *speeds = vn_batch_column(&batch, VN_VELOCITY_Y);
        for (int i = 0; i < batch.count; i++) {
            assert_true(vn_alive(world, vn_batch_entity(&batch, i)));
            points += vn_batch_get(&batch, Bounty)[i].points;
            speeds[i] = 60;
        }
    }
    assert_int_equal(points, 5 * 2475);
    run_ticks(world, 2);
    assert_vec3(vn_position(world, last), 0, 2, 0);
    close_world(world);
}

TEST(the_hash_sees_fields_and_not_padding) {
    vn_world *world = open_game(NULL);
    Bounty *bounty = vn_get(world, vn_spawn(world, "rock", NULL), Bounty);
    uint64_t hash = vn_hash(world);
    ((unsigned char *)bounty)[offsetof(Bounty, lucky) + 1] = 0xff;
    assert_int_equal(vn_hash(world), hash);
    bounty->path[2] = 1;
    assert_int_not_equal(vn_hash(world), hash);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handle_stays_dead_when_its_slot_is_reused_70000_times),
        cmocka_unit_test(a_write_to_a_dead_handle_is_refused_and_changes_nothing),
        cmocka_unit_test(components_come_and_go_and_the_rest_stays),
        cmocka_unit_test(a_pointer_outlives_spawns_and_changes_of_team),
        cmocka_unit_test(mistakes_are_logged),
        cmocka_unit_test(a_loop_visits_each_living_entity_once_whatever_it_does),
        cmocka_unit_test(queries_choose_by_component_property_prefab_team_and_parent),
        cmocka_unit_test(a_query_after_any_number_of_restores_sees_the_present),
        cmocka_unit_test(batches_cover_the_living_and_their_columns_can_be_written),
        cmocka_unit_test(the_hash_sees_fields_and_not_padding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
