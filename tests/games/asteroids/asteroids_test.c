// The rules and the numbers of Asteroids, on its own scene.
#include "asteroids.h"

#include "net/network.h"
#include "support/game.h"

enum { ONE_PLAYER, TWO_PLAYERS };

static vn_world *new_game(void **state, int mode, uint64_t seed) {
    vn_game_desc game = asteroids();
    vn_world *world = world_of_game(&game, *state, seed);
    vn_state(world, Game)->mode = mode;
    game.start(world);
    return world;
}

static vn_entity put(vn_world *world, const char *prefab, float x, float y) {
    vn_entity entity = vn_spawn(world, prefab, &(vn_spawn_desc){.position = {x, y, -200}});
    assert_int_equal(vn_set_velocity(world, entity, vn_xy(0, 0)), VN_OK);
    return entity;
}

static void clear_field(vn_world *world) {
    VN_EACH(world, enemy, .team = "enemy") vn_destroy(world, enemy);
}

// No shields and no saucers; one rock in a corner keeps the level going.
static vn_world *quiet_game(void **state, int mode) {
    vn_world *world = new_game(state, mode, 1);
    clear_field(world);
    put(world, "small-rock", 90, 90);
    VN_EACH(world, ship, .team = "player") vn_set_invulnerable(world, ship, 0);
    vn_state(world, Game)->saucer_in = INT32_MAX;
    return world;
}

static vn_entity hero(const vn_world *world) { return vn_find(world, "hero"); }

static float distance(const vn_world *world, vn_entity a, vn_entity b) {
    return vn_length(vn_offset(world, vn_position(world, a), vn_position(world, b)));
}

static void wreck(vn_world *world, const char *name) {
    vn_set_invulnerable(world, vn_find(world, name), 0);
    assert_int_equal(vn_strike(world, VN_NONE, vn_find(world, name), 1), VN_OK);
    run_ticks(world, 1);
}

static void the_ship_starts_still_in_the_centre(void **state) {
    vn_world *world = new_game(state, ONE_PLAYER, 1);
    assert_int_equal(vn_ticks(world, 1), 100);
    run_ticks(world, 50);
    assert_memory_equal((vn_vec3[]){vn_position(world, hero(world))}, (&(vn_vec3){0, 0, -200}),
                        sizeof(vn_vec3));
    assert_true(vn_length(vn_velocity(world, hero(world))) == 0);
    assert_int_equal(count_of(world, "wingman"), 0);
    vn_world_free(world);
}

static void level_one_has_four_rocks_within_their_limits(void **state) {
    float farthest = 0, fastest = 0, wildest = 0;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        vn_world *world = new_game(state, ONE_PLAYER, seed);
        assert_int_equal(count_of(world, "large-rock"), 4);
        VN_EACH(world, rock, .team = "enemy") {
            vn_vec3 at = vn_position(world, rock), drift = vn_velocity(world, rock);
            vn_vec3 spin = vn_spin(world, rock);
            assert_true(at.z == -200 && drift.z == 0 && spin.x == 0);
            assert_true(distance(world, rock, hero(world)) >= 50);
            farthest = fmaxf(farthest, fmaxf(fabsf(at.x), fabsf(at.y)));
            fastest = fmaxf(fastest, fmaxf(fabsf(drift.x), fabsf(drift.y)));
            wildest = fmaxf(wildest, fmaxf(fabsf(spin.y), fabsf(spin.z)));
        }
        vn_world_free(world);
    }
    assert_true(farthest > 88 && farthest <= 90);
    assert_true(fastest > 9.8f && fastest <= 10);
    assert_true(wildest > 24.5f && wildest <= 25);
}

static void the_field_wraps_at_100(void **state) {
    vn_world *world = quiet_game(state, ONE_PLAYER);
    vn_entity rock = put(world, "large-rock", 99, -99);
    vn_set_velocity(world, rock, vn_xy(10, -10));
    run_ticks(world, 20);
    assert_float_equal(vn_position(world, rock).x, -99, 0.01f);
    assert_float_equal(vn_position(world, rock).y, 99, 0.01f);
    vn_world_free(world);
}

static void rocks_split_twice_and_pay(void **state) {
    static const char *const sizes[] = {"large-rock", "medium-rock", "small-rock"};
    static const int scores[] = {20, 70, 170};
    vn_world *world = new_game(state, ONE_PLAYER, 1);
    for (int i = 0; i < 3; i++) {
        clear_field(world);
        put(world, sizes[i], 0, 60);
        while (count_of(world, sizes[i]) && vn_tick_count(world) < 500) {
            hold(world, 1, "fire", count_of(world, "bullet") ? 0 : 1, 1);
        }
        assert_int_equal(vn_count(world, &(vn_query){.team = "enemy"}), i < 2 ? 2 : 0);
        if (i < 2) assert_int_equal(count_of(world, sizes[i + 1]), 2);
        assert_int_equal(vn_state(world, Game)->score[0], scores[i]);
    }
    vn_world_free(world);
}

static void bullets_die_of_age(void **state) {
    vn_world *world = quiet_game(state, ONE_PLAYER);
    hold(world, 1, "fire", 1, 1);
    run_ticks(world, 73);
    assert_int_equal(count_of(world, "bullet"), 1);
    run_ticks(world, 1);
    vn_event death;
    assert_true(vn_next_event(world, VN_EVENT_DEATH, &(int){0}, &death));
    assert_int_equal(death.cause, VN_DEATH_AGE);
    assert_int_equal(count_of(world, "bullet"), 0);
    vn_world_free(world);
}

static void each_level_adds_a_rock_clear_of_the_ship(void **state) {
    vn_world *world = new_game(state, ONE_PLAYER, 1);
    for (int level = 2; level <= 70; level++) {
        clear_field(world);
        run_ticks(world, 251);
        assert_int_equal(vn_state(world, Game)->level, level);
        assert_int_equal(count_of(world, "large-rock"), 3 + level);
        VN_EACH(world, rock, .team = "enemy") assert_true(distance(world, rock, hero(world)) >= 50);
    }
    vn_world_free(world);
}

static void the_ship_flies_by_its_thrusters(void **state) {
    vn_world *world = quiet_game(state, ONE_PLAYER);
    vn_entity ship = hero(world), aft = vn_part(world, ship, "aft");
    assert_int_equal(vn_prefab(world, aft), vn_name_of("red-thruster"));
    hold(world, 1, "left", 1, 100);
    assert_in_range((int)vn_spin(world, ship).z, 240, 270);
    hold(world, 1, "right", 1, 100);
    assert_in_range((int)-vn_spin(world, ship).z, 240, 270);
    run_ticks(world, 15);
    assert_true(vn_spin(world, ship).z == 0);

    hold(world, 1, "thrust", 1, 10);
    vn_vec3 ahead = vn_direction(vn_rotation(world, ship).z);
    assert_float_equal(vn_dot(vn_velocity(world, ship), ahead), 0.1f * (250 / 2.4f - 16), 0.01f);
    vn_destroy(world, aft);
    hold(world, 1, "thrust", 1, 100);
    assert_true(vn_length(vn_velocity(world, ship)) == 0);
    vn_world_free(world);
}

static void a_lone_player_has_both_sets_of_keys(void **state) {
    for (int mode = ONE_PLAYER; mode <= TWO_PLAYERS; mode++) {
        vn_world *world = quiet_game(state, mode);
        hold(world, 2, "thrust", 1, 10);
        assert_int_equal(vn_velocity(world, hero(world)).y > 0, mode == ONE_PLAYER);
        assert_int_equal(vn_velocity(world, vn_find(world, "wingman")).y > 0, mode == TWO_PLAYERS);
        vn_world_free(world);
    }
}

static void a_lost_ship_returns_where_it_is_safe(void **state) {
    vn_world *world = quiet_game(state, ONE_PLAYER);
    wreck(world, "hero");
    run_ticks(world, 200);
    assert_true(vn_position(world, hero(world)).x == 0 && vn_position(world, hero(world)).y == 0);
    assert_true(vn_invulnerable(world, hero(world)) > 290);

    // This rock is still far from the centre when the ship returns, but heads for it.
    wreck(world, "hero");
    run_ticks(world, 190);
    assert_int_equal(hero(world), VN_NONE);
    vn_entity rock = put(world, "large-rock", 70, 0);
    vn_set_velocity(world, rock, vn_xy(-30, 0));
    run_ticks(world, 10);
    assert_int_equal(vn_state(world, Game)->pilots[0].lives, 1);
    for (int tick = 0; tick < 199; tick++) {
        assert_true(vn_alive(world, hero(world)) && distance(world, rock, hero(world)) > 35);
        run_ticks(world, 1);
    }
    vn_world_free(world);
}

static void the_game_ends_when_both_players_are_out(void **state) {
    vn_world *world = quiet_game(state, TWO_PLAYERS);
    for (int lost = 0; lost < 6; lost++) {
        assert_false(vn_state(world, Game)->over);
        wreck(world, lost < 3 ? "hero" : "wingman");
        run_ticks(world, 200);
    }
    assert_true(vn_state(world, Game)->over);
    assert_int_equal(count_of(world, "hero") + count_of(world, "wingman"), 0);
    vn_world_free(world);
}

static void each_player_earns_points_and_ships(void **state) {
    vn_world *world = quiet_game(state, TWO_PLAYERS);
    Game *game = vn_state(world, Game);
    game->score[1] = 9950;
    put(world, "small-rock", 15, 50);
    hold(world, 2, "fire", 1, 50);
    assert_int_equal(game->score[0], 0);
    assert_int_equal(game->score[1], 10050);
    assert_int_equal(game->pilots[0].lives, 3);
    assert_int_equal(game->pilots[1].lives, 4);
    vn_world_free(world);
}

static void saucers_come_and_their_shots_kill(void **state) {
    vn_world *world = quiet_game(state, ONE_PLAYER);
    Game *game = vn_state(world, Game);
    game->saucer_in = 1;
    run_ticks(world, 1);
    assert_int_equal(count_of(world, "saucer"), 1);
    vn_destroy(world, vn_first(world, &(vn_query){.prefab = "saucer"}));
    game->level = 7;
    game->saucer_in = 1;
    vn_name killer = 0;
    while (!killer && vn_tick_count(world) < 3000) {
        run_ticks(world, 1);
        VN_EACH_EVENT(world, hit, VN_EVENT_HIT) killer = hit.other_label;
    }
    assert_true(count_of(world, "hunter") > 0);
    assert_int_equal(killer, vn_name_of("plasma"));
    assert_int_equal(game->pilots[0].lives, 2);
    vn_world_free(world);
}

static void a_saucer_leaves_a_fan_gun_for_a_while(void **state) {
    vn_world *world = quiet_game(state, ONE_PLAYER);
    vn_strike(world, VN_NONE, put(world, "saucer", 0, 30), 3);
    hold(world, 1, "fire", 1, 50);
    assert_int_equal(count_of(world, "pod"), 1); // bullets do not collect it
    vn_entity pod = vn_first(world, &(vn_query){.prefab = "pod"});
    run_ticks(world, 100);
    vn_set_position(world, hero(world), vn_position(world, pod));
    run_ticks(world, 1);
    hold(world, 1, "fire", 1, 1);
    assert_int_equal(count_of(world, "bullet"), 3);
    run_ticks(world, 1200);
    hold(world, 1, "fire", 1, 1);
    assert_int_equal(count_of(world, "bullet"), 1);
    vn_world_free(world);
}

static void a_jump_takes_five_seconds_to_charge(void **state) {
    vn_world *world = quiet_game(state, ONE_PLAYER);
    for (int press = 0; press < 3; press++) {
        vn_vec3 before = vn_position(world, hero(world));
        hold(world, 1, "jump", 1, 1);
        float leap = vn_length(vn_offset(world, before, vn_position(world, hero(world))));
        assert_int_equal(leap > 0, press != 1);
        run_ticks(world, 250);
    }
    vn_world_free(world);
}

static void the_bot_clears_levels_and_all_stays_in_the_plane(void **state) {
    vn_world *world = new_game(state, TWO_PLAYERS, 3);
    for (int tick = 0; tick < 6000; tick++) {
        vn_input input = {0};
        bot(world, &input);
        assert_int_equal(vn_tick(world, &input), VN_OK);
        VN_EACH(world, body, .with = {vn_builtin("radius")})
            assert_float_equal(vn_position(world, body).z, -200, 0.001f);
    }
    assert_true(vn_state(world, Game)->level >= 4);
    assert_false(vn_state(world, Game)->over);
    vn_world_free(world);
}

static int read_scene(void **state) {
    vn_game_desc game = asteroids();
    *state = content_of_game(&game);
    return *state == NULL;
}

static vn_timeline *start_online(void *user, const vn_net_game *game) {
    peer *p = user;
    p->world = new_game((void **)&p->network->content, TWO_PLAYERS, game->seed);
    return p->timeline = vn_timeline_create(p->world, NULL);
}

static vn_player_input bot_of(void *user, const vn_world *world, int player) {
    vn_input input = {0};
    (void)user;
    bot(world, &input);
    return input.players[player - 1];
}

static void two_play_online_at_100_ms_and_10_percent_loss(void **state) {
    enum { SECONDS = 30, HEADERS = 25 + 20 + 52 }; // of the seal, MQTT and TCP: the dearest way
    network *n = calloc(1, sizeof *n);
    assert_non_null(n);
    n->content = *state;
    n->ping = n->loss = 0.1;
    n->jitter = 0.02;
    n->end_tick = SECONDS * SECOND;
    for (int i = 0; i < 2; i++)
        add_peer(n, (vn_net_desc){.start = start_online, .input = bot_of, .seats = i ? 0 : 2});
    pass_seconds(n, 1);
    let_host_start(n);
    pass_seconds(n, SECONDS + 1);
    for (const peer *p = n->peers; p < n->peers + 2; p++) {
        const Game *game = vn_state(p->world, Game);
        assert_int_equal(p->status->final_tick, n->end_tick);
        assert_int_equal(vn_hash(p->world), vn_hash(n->peers[0].world));
        assert_true(game->score[0] > 0 && game->score[1] > 0 && !game->over &&
                    p->status->rollbacks > 100);
        assert_in_range(p->status->stalled_ticks, 0, n->end_tick / 100 - 1);
        assert_in_range(p->status->bytes_sent + (uint64_t)p->packets * HEADERS, 1, 12000 * SECONDS);
    }
    n->content = NULL;
    close_network(n);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ship_starts_still_in_the_centre),
        cmocka_unit_test(level_one_has_four_rocks_within_their_limits),
        cmocka_unit_test(the_field_wraps_at_100),
        cmocka_unit_test(rocks_split_twice_and_pay),
        cmocka_unit_test(bullets_die_of_age),
        cmocka_unit_test(each_level_adds_a_rock_clear_of_the_ship),
        cmocka_unit_test(the_ship_flies_by_its_thrusters),
        cmocka_unit_test(a_lone_player_has_both_sets_of_keys),
        cmocka_unit_test(a_lost_ship_returns_where_it_is_safe),
        cmocka_unit_test(the_game_ends_when_both_players_are_out),
        cmocka_unit_test(each_player_earns_points_and_ships),
        cmocka_unit_test(saucers_come_and_their_shots_kill),
        cmocka_unit_test(a_saucer_leaves_a_fan_gun_for_a_while),
        cmocka_unit_test(a_jump_takes_five_seconds_to_charge),
        cmocka_unit_test(the_bot_clears_levels_and_all_stays_in_the_plane),
        cmocka_unit_test(two_play_online_at_100_ms_and_10_percent_loss),
    };
    return cmocka_run_group_tests(tests, read_scene, free_scene);
}
