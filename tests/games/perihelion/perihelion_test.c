// The rules of Perihelion, and whether it is fair, on its own scene.
#include "perihelion.h"

#include "net/network.h"
#include "support/game.h"

enum { CADET, PILOT, ACE };
enum { SECOND = 60, MINUTE = 60 * SECOND };

static vn_world *new_game(vn_world_desc desc, int mode) {
    vn_game_desc game = perihelion();
    vn_world *world = world_for_game(&game, desc);
    vn_state(world, Game)->mode = mode;
    game.start(world);
    return world;
}

static vn_entity ship_of(const vn_world *world, int player) {
    EACH_SHIP(world, ship) {
        if (vn_player(world, ship) == player) return ship;
    }
    return VN_NONE;
}

static Pilot *pilot_of(const vn_world *world, int player) {
    return vn_get(world, ship_of(world, player), Pilot);
}

// No waves come, and the ships' first seconds of safety are over.
static vn_world *quiet_game(void **state, int mode, int players) {
    vn_world *world = new_game((vn_world_desc){*state, .players = players}, mode);
    run_ticks(world, 1);
    vn_behave(world, vn_find(world, "stage"), NULL);
    run_ticks(world, 2 * SECOND);
    return world;
}

static void shoot_past(vn_world *world, vn_entity ship, float miss) {
    vn_spawn_desc desc = {vn_plus(vn_position(world, ship), vn_xy(miss, 6)), .velocity = {0, -60}};
    desc.source = vn_spawn(world, "gnat", &(vn_spawn_desc){{0, 60}});
    assert_true(vn_spawn(world, "rose-orb", &desc) != VN_NONE);
    vn_destroy(world, desc.source);
}

static void cripple(vn_world *world, int player) {
    vn_set_defense(world, ship_of(world, player), 2);
    shoot_past(world, ship_of(world, player), 0);
    run_ticks(world, SECOND / 2);
    assert_int_equal(shields_left(world, ship_of(world, player)), 0);
}

static void choose(vn_world *world, int player, const char *label) {
    vn_input input = {0};
    for (int waited = 0; !vn_choose(world, &input, player, label); waited++) {
        if (waited > 5 * SECOND) fail_msg("no menu offers %s", label ? label : "anything");
        run_ticks(world, 1);
    }
    assert_int_equal(vn_tick(world, &input), VN_OK);
    run_ticks(world, 3);
}

static float speed_of(vn_world *world, const char *also) {
    vn_input input = {0};
    vn_hold(world, &input, 1, "right", 1);
    if (also) vn_hold(world, &input, 1, also, 1);
    assert_int_equal(vn_tick(world, &input), VN_OK);
    return vn_length(vn_velocity(world, ship_of(world, 1)));
}

static void ships_stop_at_once_and_focus_slows_them(void **state) {
    vn_world *world = quiet_game(state, CADET, 1);
    float speed = speed_of(world, NULL);
    assert_float_equal(speed, 36.67f, 0.01f);
    assert_float_equal(speed_of(world, "up"), speed, 0.01f);
    assert_float_equal(speed_of(world, "focus"), 0.4f * speed, 0.01f);
    assert_true(vn_get(world, vn_part(world, ship_of(world, 1), "hitbox"), vn_thruster)->level > 0);
    assert_true(speed_of(world, "left") == 0);
    vn_world_free(world);
}

static void grazes_score_and_charge_a_bomb(void **state) {
    vn_world *world = quiet_game(state, ACE, 1);
    for (int i = 0; i < GRAZES_A_BOMB; i++) shoot_past(world, ship_of(world, 1), 1.5f);
    shoot_past(world, ship_of(world, 1), 4);
    run_ticks(world, SECOND / 2);
    assert_int_equal(pilot_of(world, 1)->grazes, GRAZES_A_BOMB);
    assert_int_equal(pilot_of(world, 1)->bombs, 4);
    assert_int_equal(vn_state(world, Game)->score, 20 * GRAZES_A_BOMB);
    assert_int_equal(shields_left(world, ship_of(world, 1)), 3);
    vn_world_free(world);
}

static void a_shot_is_grazed_only_once(void **state) {
    vn_world *world = quiet_game(state, CADET, 1);
    shoot_past(world, ship_of(world, 1), 1.5f);
    vn_entity shot = vn_first(world, &(vn_query){.prefab = "rose-orb"});
    vn_set_velocity(world, shot, vn_xy(0, 0));
    for (int i = 0; i < 6; i++) {
        vn_set_position(world, shot, vn_xy(i % 2 ? 9 : 2, -30));
        run_ticks(world, 3);
    }
    assert_int_equal(pilot_of(world, 1)->grazes, 1);
    vn_world_free(world);
}

static void a_boss_that_is_only_outlasted_ends_and_pays_nothing(void **state) {
    static const char *const bosses[] = {"icebreaker", "heliostat", "phoenix"};
    for (int i = 0; i < COUNT_OF(bosses); i++) {
        vn_world *world = quiet_game(state, CADET, 1);
        vn_destroy(world, ship_of(world, 1));
        vn_entity boss = vn_spawn(world, bosses[i], NULL);
        run_ticks(world, 2 * MINUTE);
        assert_false(vn_alive(world, boss));
        assert_int_equal(vn_state(world, Game)->score, 0);
        vn_world_free(world);
    }
}

static void a_bomb_turns_shots_into_score(void **state) {
    vn_world *world = quiet_game(state, CADET, 1);
    for (int i = 0; i < 10; i++) shoot_past(world, ship_of(world, 1), 5 + (float)i);
    hold(world, 1, "bomb", 1, 6);
    assert_int_equal(count_of(world, "rose-orb"), 0);
    assert_int_equal(count_of(world, "gem"), 10);
    hold(world, 1, "bomb", 1, 3 * SECOND);
    assert_int_equal(vn_state(world, Game)->score, 500);
    assert_int_equal(pilot_of(world, 1)->bombs, 2);
    vn_world_free(world);
}

static void a_ship_adrift_is_mended_while_another_flies(void **state) {
    vn_world *world = quiet_game(state, PILOT, 2);
    cripple(world, 2);
    run_ticks(world, 9 * SECOND);
    assert_int_equal(shields_left(world, ship_of(world, 2)), 3);
    assert_false(vn_state(world, Game)->over);
    vn_world_free(world);
}

static void with_all_adrift_they_pay_to_continue_or_give_up(void **state) {
    vn_world *world = quiet_game(state, PILOT, 2);
    Game *game = vn_state(world, Game);
    for (int round = 0; round < 2; round++) {
        cripple(world, 1);
        cripple(world, 2);
        game->score = 1000;
        choose(world, 1, round == 0 ? "Continue" : "Give up");
        run_ticks(world, 4 * SECOND);
        assert_int_equal(game->score, round == 0 ? 500 : 1000);
        assert_int_equal(game->over, round);
        assert_int_equal(count_of(world, "hero"), round == 0 ? 2 : 0);
    }
    assert_false(game->won);
    vn_world_free(world);
}

static void the_hangar_fits_parts_and_waits_for_all(void **state) {
    static const char *const wares[][4] = {{"Guns", "Fan", "gun", "fan"},
                                           {"Guns", "Lance", "gun", "lance"},
                                           {"Wings", "Seekers", "wings", "seekers"},
                                           {"Wings", "Outriders", "wings", "outriders"},
                                           {"Engines", "Ion drive", "engine", "ion"},
                                           {"Engines", "Torch", "engine", "torch"}};
    vn_world *world = quiet_game(state, CADET, 2);
    pilot_of(world, 1)->scrap = 200;
    vn_enter_stage(world, "hangar");
    choose(world, 2, NULL);
    choose(world, 2, "Done");
    choose(world, 2, "Launch");
    hold(world, 2, "bomb", 1, 5);
    for (int i = 0; i < COUNT_OF(wares); i++) {
        choose(world, 1, wares[i][0]);
        choose(world, 1, wares[i][1]);
        choose(world, 1, "Back");
        assert_int_equal(vn_prefab(world, vn_part(world, ship_of(world, 1), wares[i][2])),
                         vn_name_of(wares[i][3]));
    }
    assert_int_equal(pilot_of(world, 1)->scrap, 13);
    run_ticks(world, 3 * SECOND);
    assert_true(vn_in_stage(world, "hangar"));
    choose(world, 1, "Done");
    choose(world, 1, "Not yet");
    choose(world, 1, "Done");
    choose(world, 1, "Launch");
    assert_int_equal(pilot_of(world, 2)->bombs, 3);
    run_ticks(world, 2 * SECOND);
    assert_true(vn_in_stage(world, "mirrors"));
    assert_true(speed_of(world, NULL) > 45);
    vn_world_free(world);
}

static void a_winner_may_fly_the_moth(void **state) {
    vn_world *world = new_game((vn_world_desc){*state, .profile = &(Unlocks){true}}, CADET);
    choose(world, 1, "Moth");
    assert_int_equal(vn_prefab(world, vn_part(world, ship_of(world, 1), "hull")),
                     vn_name_of("moth"));
    assert_int_equal(shields_left(world, ship_of(world, 1)), 5);
    vn_world_free(world);
}

// Of every four, one touches nothing, and three steer blindly. None focuses or bombs.
static void newcomers_live_through_the_first_minute(void **state) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        vn_world *world = new_game((vn_world_desc){*state, .seed = seed}, CADET);
        vn_input input = {0};
        for (uint64_t tick = 0, random = seed; tick < MINUTE; tick++) {
            if (seed % 4 && tick % 20 == 0) {
                vn_hold_axis(world, &input, 1, "left", "right",
                             floorf(3 * (float)draw(&random)) - 1);
                vn_hold_axis(world, &input, 1, "down", "up",
                             floorf(2.5f * (float)draw(&random)) - 1);
            }
            assert_int_equal(vn_tick(world, &input), VN_OK);
        }
        if (vn_state(world, Game)->adrift) fail_msg("adrift with the seed %d", (int)seed);
        vn_world_free(world);
    }
}

// A beam warns for a second, and then sweeps slower than a ship flies at the far end of the field.
static void expect_fair_beams(const vn_world *world, const vn_beam *before, const vn_beam *now) {
    if (now->state != VN_BEAM_BURNING || now->trail) return;
    if (before->state != VN_BEAM_BURNING) assert_true(before->ticks >= SECOND);
    if (fabsf(vn_turn(before->heading, now->heading)) * SECOND > 20)
        fail_msg("a beam swings too fast in tick %u", vn_tick_count(world));
}

static void tick_among_fair_beams(vn_world *world, const vn_input *input) {
    vn_entity emitters[64];
    vn_beam before[64];
    int count = 0;
    VN_EACH(world, emitter, .team = "foes", .with = {VN_TYPE(vn_beam)}) {
        assert_true(count < COUNT_OF(emitters));
        emitters[count] = emitter;
        before[count++] = *vn_get(world, emitter, vn_beam);
    }
    assert_int_equal(vn_tick(world, input), VN_OK);
    for (int i = 0; i < count; i++) {
        if (vn_alive(world, emitters[i]))
            expect_fair_beams(world, &before[i], vn_get(world, emitters[i], vn_beam));
    }
}

// Under vn_run the engine dismisses dialogue for a bot.
static vn_input bot_input(const vn_world *world) {
    vn_input input = {0};
    bot(world, &input);
    if (!vn_in_stage(world, "hangar") || vn_paused(world)) vn_choose(world, &input, 1, NULL);
    return input;
}

typedef struct {
    uint32_t ticks[4]; // in each stage, from 1
    int phases, shots;
} Run;

static Run win(void **state, int mode, int players) {
    vn_world *world = new_game((vn_world_desc){*state, .seed = 3, .players = players}, mode);
    const Game *game = vn_state(world, Game);
    Run run = {0};
    while (!game->over && vn_tick_count(world) < 10 * MINUTE) {
        vn_input input = bot_input(world);
        tick_among_fair_beams(world, &input);
        if (!vn_in_stage(world, "hangar") && !vn_in_stage(world, "dawn")) run.ticks[game->stage]++;
        VN_EACH_EVENT(world, cue, VN_EVENT_CUE) run.phases += cue.label == vn_name_of("rupture");
        run.shots += vn_count(world, &(vn_query){.team = "foes"});
    }
    assert_true(game->won && vn_profile(world, Unlocks)->moth);
    vn_world_free(world);
    return run;
}

static void each_mode_can_be_won_in_stages_of_two_to_three_minutes(void **state) {
    Run easier = {0};
    for (int mode = CADET; mode <= ACE; mode++) {
        Run run = win(state, mode, mode == CADET ? VN_MAX_PLAYERS : 1);
        for (int stage = 1; stage <= 3; stage++)
            assert_in_range(run.ticks[stage], 2 * MINUTE, 3 * MINUTE);
        assert_int_equal(run.phases, 6);
        assert_true(run.shots > easier.shots + easier.shots / 5);
        easier = run;
    }
}

static vn_timeline *start_online(void *user, const vn_net_game *game) {
    peer *p = user;
    p->world = new_game(
        (vn_world_desc){p->network->content, .seed = game->seed, .players = game->players}, CADET);
    return p->timeline = vn_timeline_create(p->world, NULL);
}

static vn_player_input bot_of(void *user, const vn_world *world, int player) {
    (void)user;
    return bot_input(world).players[player - 1];
}

static void four_finish_a_stage_online_at_100_ms_and_25_percent_loss(void **state) {
    network *n = calloc(1, sizeof *n);
    assert_non_null(n);
    n->content = *state;
    n->ping = 0.1;
    n->loss = 0.25;
    n->jitter = 0.02;
    n->end_tick = 165 * SECOND;
    for (int i = 0; i < 4; i++)
        add_peer(n, (vn_net_desc){.start = start_online, .input = bot_of, .seats = i ? 0 : 4});
    pass_seconds(n, 3);
    let_host_start(n);
    pass_seconds(n, 175);
    for (const peer *p = n->peers; p < n->peers + 4; p++) {
        assert_int_equal(p->status->final_tick, n->end_tick);
        assert_memory_equal(p->final_hashes, n->peers[0].final_hashes, sizeof p->final_hashes);
        assert_int_equal(count_of(p->world, "hero"), 4);
        assert_true(vn_in_stage(p->world, "mirrors") && p->status->rollbacks > 100);
    }
    n->content = NULL;
    close_network(n);
}

static int read_scene(void **state) {
    vn_game_desc game = perihelion();
    *state = content_of_game(&game);
    return *state == NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ships_stop_at_once_and_focus_slows_them),
        cmocka_unit_test(grazes_score_and_charge_a_bomb),
        cmocka_unit_test(a_shot_is_grazed_only_once),
        cmocka_unit_test(a_boss_that_is_only_outlasted_ends_and_pays_nothing),
        cmocka_unit_test(a_bomb_turns_shots_into_score),
        cmocka_unit_test(a_ship_adrift_is_mended_while_another_flies),
        cmocka_unit_test(with_all_adrift_they_pay_to_continue_or_give_up),
        cmocka_unit_test(the_hangar_fits_parts_and_waits_for_all),
        cmocka_unit_test(a_winner_may_fly_the_moth),
        cmocka_unit_test(newcomers_live_through_the_first_minute),
        cmocka_unit_test(each_mode_can_be_won_in_stages_of_two_to_three_minutes),
        cmocka_unit_test(four_finish_a_stage_online_at_100_ms_and_25_percent_loss),
    };
    return cmocka_run_group_tests(tests, read_scene, free_scene);
}
