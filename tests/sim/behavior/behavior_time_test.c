// Loops, branches, calls, phases and signals.
#include "play.h"

#define STEPS(steps) SCENE("behavior: " steps, "")

TEST(waits_count_whole_ticks_and_at_least_one) {
    assert_story(STEPS("[{signal: a}, {wait: 0.2}, {signal: b}, {wait: 0}, {signal: c}, {wait: "
                       "0.01}, {signal: d}]"),
                 "a||b|c|d||");
}

TEST(loops_count_and_nest) {
    assert_story(STEPS("{times: 2, as: k, repeat: [{times: k + 1, repeat: {signal: a, amount: 10 * "
                       "k + i}}, {wait: 0.1}]}"),
                 "a|a10 a11||");
    assert_story(STEPS("[{times: 0, repeat: {signal: a}}, {signal: b}]"), "b|");
}

TEST(a_loop_with_every_waits_after_each_round) {
    assert_story(STEPS("[{times: 2, every: 0.2, repeat: {signal: a}}, {signal: b}]"), "a||a||b|");
}

TEST(a_condition_may_wait_for_an_action) {
    assert_story(SCENE("behavior: [{until: {action: go}}, {signal: any}]",
                       "  - {player: 1, behavior: [{until: {action: go}}, {signal: first}]}\n"
                       "script: [{action: go, player: 2, from: 1, to: 2}, {action: go, from: 3}]"),
                 "|any||first|");
}

TEST(a_round_of_an_endless_loop_takes_a_tick_even_if_nothing_in_it_waits) {
    assert_story(STEPS("{repeat: [{until: 1}, {signal: a, amount: i}]}"), "a|a1|a2|");
}

TEST(branches_run_in_order_until_the_last_is_done) {
    assert_story(STEPS("[{together: [[{wait: 0.2}, {signal: a}], {signal: b}, [{signal: c}, {wait: "
                       "0.2}, {signal: d}]]}, {signal: e}]"),
                 "b c||a d e|");
}

TEST(choices_follow_their_weights) {
    play s;
    open_play(&s, STEPS("{times: 4000, repeat: {choose: [{spawn: gem}, {spawn: dot}, {spawn: "
                        "scout}], weights: [3, 0, 1]}}"));
    run(s.world, 1);
    assert_int_equal(count_of(s.world, "dot"), 0);
    assert_int_equal(count_of(s.world, "gem") + count_of(s.world, "scout"), 4000);
    assert_in_range(count_of(s.world, "scout"), 900, 1100);
    close_play(&s);
}

TEST(calls_take_arguments_and_a_last_call_never_runs_out_of_depth) {
    assert_story(SCENE("behavior: [say, {do: say, with: {b: 5}}, {signal: z}]",
                       "behaviors: {say: {args: {a: 1, b: 2}, steps: [{signal: s, amount: 10 * a + "
                       "b}, {wait: 0.1}]}}"),
                 "s12|s15|z|");
    play s;
    open_play(&s, SCENE("behavior: count",
                        "behaviors: {count: {args: {n: 0}, steps: [{set: {state.score: n}}, "
                        "{wait: 0.1}, {do: count, with: {n: n + 1}}]}}"));
    run(s.world, 500);
    assert_int_equal(vn_state(s.world, Game)->score, 499);
    close_play(&s);
}

TEST(health_is_a_share_of_the_most_defense_that_it_has_had) {
    assert_story(
        SCENE("defense: 5, behavior: [{set: {defense: 20 * players}}, {set: {defense: 15}},"
              "{signal: a, amount: health * 100}, {set: {defense: 18}}, {wait: 0.1},"
              "{signal: b, amount: floor(health * 10 + 0.5)}]",
              ""),
        "a75|b9|");
}

TEST(expressions_give_what_arithmetic_does) {
    assert_story(
        SCENE("position: [3, 4], rotation: 90, speed: 2, defense: 5, tank: {fuel: 7}, behavior: ["
              "{signal: a, amount: 1 + x * y % 5 - -heading / 90}, {signal: b, amount: 'max(speed, "
              "sqrt(tank.fuel + 2))'},"
              "{signal: c, amount: (rank < 1 and not health < 1) + floor(-sin(30 * x) / 2) * 3}, "
              "{signal: d, amount: aim + distance}]",
              "  - {team: players, defense: 1, position: [3, -6]}\n"),
        "a4 b3 c-2 d190|");
}

TEST(a_phase_lasts_until_its_condition_and_no_longer) {
    assert_story(STEPS("[{repeat: [{signal: a}, {wait: 0.1}], until: {after: 0.3}}, {signal: b, "
                       "until: {after: 0.2}}, {signal: c}]"),
                 "a|a|a|b||c|");
    assert_story(
        STEPS("[{signal: a, until: 1}, {signal: b, if: x > 0}, {signal: c, if: {none: scout}}]"),
        "c|");
    assert_story(
        SCENE("velocity: [-100, 0], behavior: [{until: distance < 15}, {signal: near}]", HERO),
        "||near|");
    assert_story(SCENE("behavior: [{spawn: scout, count: 2, every: 0.1, wait: true, behavior: "
                       "[{wait: 0.2}, die]}, {signal: gone}]",
                       ""),
                 "||||gone|");
}

TEST(a_boss_goes_through_its_phases_by_its_share_of_defense) {
    play s;
    open_play(&s, SCENE("defense: 200, parts: {arm: {behavior: [{until: health < 0.3}, "
                        "{signal: arm}]}}, behavior: ["
                        "{signal: a, until: health < 0.6}, {signal: b, until: "
                        "health < 0.5}, {signal: c}]",
                        ""));
    assert_signals(&s, "a||");
    vn_set_defense(s.world, s.me, 120);
    assert_signals(&s, "|");
    vn_set_defense(s.world, s.me, 50);
    assert_signals(&s, "c arm|");
    close_play(&s);
}

TEST(leaving_a_phase_ends_all_that_it_began) {
    play s;
    open_play(&s, SCENE("beam: {length: 5}, thruster: {action: go}, behavior: [{turn: 10}, "
                        "{until: {after: 0.5}, together: ["
                        "{drive: go}, {beam: true}, {turn: 100}, {move: [100, 0], over: 10}, "
                        "{set: {scale: 11}, over: 1}, tick]}]",
                        "behaviors: {tick: {repeat: [{signal: t}, {wait: 0.2}]}}"));
    assert_signals(&s, "t||t||t|");
    assert_true(vn_get(s.world, s.me, vn_beam)->trigger);
    assert_near(vn_get(s.world, s.me, vn_thruster)->throttle, 1);
    assert_signals(&s, "|||");
    assert_false(vn_get(s.world, s.me, vn_beam)->trigger);
    assert_near(vn_get(s.world, s.me, vn_thruster)->throttle, 0);
    assert_xy(vn_position(s.world, s.me), 5, 0);
    assert_close(vn_scale(s.world, s.me), 5);
    assert_close(vn_rotation(s.world, s.me).z, 52);
    assert_false(vn_behaving(s.world, s.me));
    close_play(&s);
}

TEST(signals_reach_their_hearers_once) {
    play s;
    open_play(&s, SCENE("behavior: {repeat: [{until: {signal: go}}, {signal: me, local: true}]}, "
                        "parts: {arm: {behavior: echo}}",
                        "  - {name: other, behavior: {together: [echo, [{until: {signal: go}}, "
                        "{signal: other}]]}}\n"
                        "behaviors: {echo: {repeat: [{until: {signal: me}}, {signal: heard}]}}"));
    assert_int_equal(vn_signal(s.world, vn_part(s.world, s.me, "arm"), "go"), VN_OK);
    assert_signals(&s, "me|heard||");
    assert_int_equal(vn_signal(s.world, VN_NONE, "go"), VN_OK);
    assert_signals(&s, "me other|");
    int count = 0;
    VN_EACH_SIGNAL(s.world, signal, "other")
    count += signal.entity == vn_find(s.world, "other") ? 1 : 100;
    assert_int_equal(count, 1);
    assert_int_equal(vn_signal(s.world, VN_NONE, NULL), VN_ERROR_ARGUMENT);
    close_play(&s);
}

TEST(code_starts_and_stops_behaviours_and_sets_the_rank) {
    play s;
    open_play(&s, SCENE("", "behaviors: {say: {args: {k: 4}, steps: {repeat: [{signal: r, amount: "
                            "k * rank}, {wait: 0.1}]}}}"));
    assert_false(vn_behaving(s.world, s.me));
    assert_int_equal(vn_behave(s.world, s.me, "sya"), VN_ERROR_ARGUMENT);
    assert_int_equal(vn_behave(s.world, s.me, "say"), VN_OK);
    assert_true(vn_behaving(s.world, s.me));
    assert_signals(&s, "r2|");
    assert_int_equal(vn_set_rank(s.world, 2), VN_OK);
    assert_int_equal(vn_set_rank(s.world, NAN), VN_ERROR_ARGUMENT);
    assert_signals(&s, "r8|");
    vni_location place;
    assert_int_equal(vni_behavior_places(s.world, s.me, &place, 1), 1);
    assert_int_equal(place.line, 10);
    assert_int_equal(vn_behave(s.world, s.me, NULL), VN_OK);
    assert_signals(&s, "||");
    close_play(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waits_count_whole_ticks_and_at_least_one),
        cmocka_unit_test(loops_count_and_nest),
        cmocka_unit_test(a_loop_with_every_waits_after_each_round),
        cmocka_unit_test(a_condition_may_wait_for_an_action),
        cmocka_unit_test(a_round_of_an_endless_loop_takes_a_tick_even_if_nothing_in_it_waits),
        cmocka_unit_test(branches_run_in_order_until_the_last_is_done),
        cmocka_unit_test(choices_follow_their_weights),
        cmocka_unit_test(calls_take_arguments_and_a_last_call_never_runs_out_of_depth),
        cmocka_unit_test(health_is_a_share_of_the_most_defense_that_it_has_had),
        cmocka_unit_test(expressions_give_what_arithmetic_does),
        cmocka_unit_test(a_phase_lasts_until_its_condition_and_no_longer),
        cmocka_unit_test(a_boss_goes_through_its_phases_by_its_share_of_defense),
        cmocka_unit_test(leaving_a_phase_ends_all_that_it_began),
        cmocka_unit_test(signals_reach_their_hearers_once),
        cmocka_unit_test(code_starts_and_stops_behaviours_and_sets_the_rank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
