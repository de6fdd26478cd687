// Wrong behaviours, at load and while they run.
#include "play.h"

#define STEPS(steps)                                                                               \
    SCENE("behavior:\n" steps, "behaviors: {spin: {args: {rate: 1}, steps: {turn: rate}}}")

static void assert_refused(const char *text, const char *words) {
    play s = {0};
    assert_null(import_into(&s, text));
    assert_logged(&s, words);
}

TEST(mistakes_get_their_place_and_a_suggestion) {
    assert_refused(STEPS("     [{wiat: 1}]"), "10:8: unknown step 'wiat'; did you mean 'wait'?");
    assert_refused(STEPS("     {speed: 1, ovr: 2}"),
                   "10:17: unknown key 'ovr'; did you mean 'over'?");
    assert_refused(STEPS("     {wait: 2 * rnak}"),
                   "10:17: unknown name 'rnak'; did you mean 'rank'?");
    assert_refused(STEPS("     {set: {tank.feul: 1}}"), "did you mean 'tank.fuel'?");
    assert_refused(STEPS("     {fire: {shot: dto}}"), "did you mean 'dot'?");
    assert_refused(STEPS("     spni"), "did you mean 'spin'?");
    assert_refused(STEPS("     {do: spin, with: {rat: 2}}"), "did you mean 'rate'?");
    assert_refused(STEPS("     {speed: 1, over: 1, ease: ou}"), "did you mean 'out'?");
    assert_refused(STEPS("     {wait: min(1, 8)}"), "in quotes");
    assert_refused(STEPS("     {fire: {shot: dot, speed: n}}"),
                   "within the 'behavior' of a 'fire'");
    assert_refused(STEPS("     {set: {tint: 3}}"), "{hue: DEGREES}");
    assert_refused(STEPS("     {path: nowhere}"), "nowhere");
    assert_refused(STEPS("     {wait: 2 * (1 + rank}"), "10:26: in '2 * (1 + rank'");
    assert_refused(STEPS("     {wait: rank / (1 - 1)}"), "zero");
    assert_refused(STEPS("     {wait: 1, fire: {shot: dot}}"), "make it a step of its own");
    assert_refused(STEPS("     {repeat: {fire: {shot: dot}}}"), "10:6: this loop never waits");
}

TEST(a_part_that_nothing_has_is_a_warning) {
    play s = {0};
    assert_non_null(import_into(&s, SCENE("parts: {gun: {}}, behavior: {fire: gnu}", "")));
    assert_logged(&s, "did you mean 'gun'?");
    close_play(&s);
}

// The other entity goes on.
static void assert_stopped(const char *text, const char *words) {
    play s;
    open_play(&s, text);
    run(s.world, 100);
    assert_logged(&s, words);
    assert_null(strstr(strchr(s.log, '\n'), "stops"));
    assert_true(vni_behavior_faults(s.world) > 0);
    assert_false(vn_behaving(s.world, s.me));
    assert_signals(&s, "on|");
    close_play(&s);
}

#define OTHER "  - {behavior: {repeat: [{signal: on}, {wait: 0.1}]}}\n"

TEST(what_goes_wrong_later_stops_one_behaviour_at_its_line) {
    assert_stopped(SCENE("behavior:\n     {wait: 1 / x}", OTHER),
                   "10:6: the behaviour of 'me' stops in tick 0: it divides by zero");
    assert_stopped(
        SCENE("behavior: {fire: {shot: dot, count: 99, behavior: {speed: sqrt(-1 - n)}}}", OTHER),
        "root of a negative");
    assert_stopped(SCENE("behavior: again", OTHER "behaviors: {again: [{speed: 1}, again]}"),
                   "100000 steps without a wait");
    assert_stopped(SCENE("behavior: {times: 1e9, repeat: {times: 1e9, repeat: {speed: i}}}", OTHER),
                   "100000 steps");
    assert_stopped(
        SCENE("behavior: deep", OTHER "behaviors: {deep: [{wait: 0.1}, deep, {wait: 1}]}"),
        "deeper than the limit of 64");
    assert_stopped(
        SCENE("behavior: breed", OTHER "behaviors: {breed: {spawn: gem, behavior: breed}}"),
        "more than 64 times");
    assert_stopped(SCENE("behavior: {set: {tank.fuel: 1}}", OTHER), "it has no 'tank' to set");
    assert_stopped(SCENE("behavior: {fire: true}", OTHER), "no weapon to fire");
    assert_stopped(SCENE("behavior: {path: p}", OTHER "paths: {p: [[0, 0], [1, 1]]}"),
                   "no speed for its path");
}

TEST(a_tick_past_its_limit_names_the_step) {
    play s;
    open_play(&s, SCENE("behavior:\n     {times: 600, repeat: {spawn: gem, behavior: {times: "
                        "90000, repeat: []}}}",
                        ""));
    assert_int_equal(vn_tick(s.world, NULL), VN_ERROR_LIMIT);
    assert_logged(&s, "50000000 steps in a tick\n10:");
    close_play(&s);
}

TEST(a_stopped_behaviour_starts_again_when_it_is_mended) {
    play s;
    open_play(&s, SCENE("behavior: {signal: a, amount: 1 / x}", ""));
    assert_signals(&s, "||");
    reload(&s, SCENE("behavior: {signal: a, amount: 1 / (x + 1)}", ""));
    assert_signals(&s, "a1|");
    close_play(&s);
}

TEST(the_dead_count_towards_the_cost_of_a_clear) {
    play s;
    open_play(&s, SCENE("behavior: [{repeat: {fire: {shot: dot, count: 1000}}, times: 200}, "
                        "{clear: true}, {repeat: {clear: players}, times: 30000}]",
                        ""));
    assert_int_equal(vn_tick(s.world, NULL), VN_ERROR_LIMIT);
    assert_logged(&s, "it clears too often in one tick");
    close_play(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_get_their_place_and_a_suggestion),
        cmocka_unit_test(a_part_that_nothing_has_is_a_warning),
        cmocka_unit_test(what_goes_wrong_later_stops_one_behaviour_at_its_line),
        cmocka_unit_test(a_tick_past_its_limit_names_the_step),
        cmocka_unit_test(a_stopped_behaviour_starts_again_when_it_is_mended),
        cmocka_unit_test(the_dead_count_towards_the_cost_of_a_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
