// Behaviours under saves, snapshots and reloads.
#include "play.h"

#define LOOP(steps)                                                                                \
    SCENE("defense: 10, behavior: [{signal: start}, {repeat: [" steps ", {wait: 0.2}]}]", "")
#define FIRST LOOP("{signal: a, amount: i}")
#define TUNED LOOP("{signal: b, amount: 10 * i}")
#define REBUILT LOOP("{signal: a, amount: health * 10}, {signal: c}")

TEST(an_edit_of_numbers_goes_on_in_place_and_any_other_starts_again) {
    play s;
    open_play(&s, FIRST);
    assert_signals(&s, "start a||a1|");
    reload(&s, "\n\n" TUNED);
    assert_signals(&s, "|b20|");
    vn_set_defense(s.world, s.me, 4);
    reload(&s, REBUILT);
    assert_signals(&s, "start a4 c||a4 c|");
    reload(&s, SCENE("", ""));
    assert_signals(&s, "|||");
    reload(&s, FIRST);
    assert_signals(&s, "start a|");
    close_play(&s);
}

TEST(an_edit_of_a_call_or_of_what_has_ended_starts_again) {
#define CALL(call, once)                                                                           \
    SCENE("behavior: " call,                                                                       \
          "  - {behavior: once}\nbehaviors: {once: " once                                          \
          ", say: {args: {k: 1}, steps: {repeat: [{signal: k, amount: k}, {wait: 0.1}]}}}")
    play s;
    open_play(&s, CALL("say", "{signal: a}"));
    assert_signals(&s, "k1 a|k1|");
    reload(&s, CALL("{do: say, with: {k: 2}}", "{signal: a}"));
    assert_signals(&s, "k2|");
    reload(&s, CALL("{do: say, with: {k: 2}}", "{signal: b}"));
    assert_signals(&s, "k2 b|k2|");
    close_play(&s);
}

TEST(a_restart_lets_go_of_what_a_phase_held_and_shots_fly_on) {
    play s;
    open_play(&s, SCENE("beam: {length: 5}, behavior: [{fire: {shot: dot, behavior: [{wait: 0.5}, "
                        "die]}}, {beam: true, over: 9}]",
                        ""));
    run(s.world, 2);
    reload(&s, SCENE("beam: {length: 5}, behavior: {wait: 1}", ""));
    assert_false(vn_get(s.world, s.me, vn_beam)->trigger);
    run(s.world, 9);
    assert_int_equal(count_of(s.world, "dot"), 1);
    close_play(&s);
}

static void assert_after_load(const char *text, const char *signals) {
    play old, s;
    open_play(&old, FIRST);
    run(old.world, 3);
    vn_bytes save;
    assert_int_equal(vn_save(old.world, &save), VN_OK);
    open_play(&s, text);
    assert_int_equal(vn_load(s.world, &save), VN_OK);
    assert_signals(&s, signals);
    vn_bytes_free(&save);
    close_play(&s);
    close_play(&old);
}

TEST(a_save_of_an_older_program_follows_the_same_rule) {
    assert_after_load(FIRST, "|a2|");
    assert_after_load(TUNED, "|b20|");
    assert_after_load(REBUILT, "start a10 c|");
}

TEST(the_rank_is_saved_and_follows_an_edit) {
    play plain, hard;
    open_play(&plain, "world: {seed: 1}");
    open_play(&hard, "world: {rank: 0.75}");
    assert_near(vn_rank(hard.world), 0.75f);
    vn_bytes save;
    assert_int_equal(vn_save(plain.world, &save), VN_OK);
    assert_int_equal(vn_load(hard.world, &save), VN_OK);
    assert_near(vn_rank(hard.world), 0.5f);
    reload(&hard, "world: {rank: 1}");
    assert_near(vn_rank(hard.world), 1);
    vn_bytes_free(&save);
    close_play(&plain);
    close_play(&hard);
}

typedef struct Mood {
    float anger;
} Mood;
VN_COMPONENT(Mood, "behavior", VN_F32(anger));

TEST(a_game_keeps_a_component_of_its_own_that_is_named_behavior) {
    vn_world *world = open_world_with("components: [behavior]\nbehaviors: {go: {speed: 5, over: "
                                      "1}}\nentities: [{name: me, behavior: {anger: 3}}]",
                                      (vn_world_desc){.types.components = {VN_TYPE(Mood)}});
    vn_entity me = vn_find(world, "me");
    assert_int_equal(vn_behave(world, me, "go"), VN_OK);
    run(world, 30);
    vn_bytes save;
    assert_int_equal(vn_save(world, &save), VN_OK);
    assert_int_equal(vn_load(world, &save), VN_OK);
    run(world, 40);
    assert_near(vn_get(world, me, Mood)->anger, 3);
    assert_xy(vn_velocity(world, me), 0, 5);
    vn_bytes_free(&save);
    close_world(world);
}

#define BUSY                                                                                       \
    SCENE("defense: 9, beam: {length: 3}, bulletml: {file: seed.xml, shot: dot}, behavior: "       \
          "{repeat: {until: {signal: go, after: 2}, together: ["                                   \
          "{beam: true}, {orbit: hero, radius: 9}, {set: {scale: 1 + random}, over: 0.7}, "        \
          "[{wait: 3 * random}, {signal: go}],"                                                    \
          "{repeat: [{wait: 0.3}, {fire: {shot: dot, count: 150, arc: 360, behavior: [{speed: n "  \
          "% 5 - 1, turn: n, over: 0.1 + random},"                                                 \
          "{choose: [{aim: nearest, over: 0.4, ease: in}, {path: bend, speed: 40}]}, die]}}]}]}}", \
          HERO "paths: {bend: [[0, 0], [5, 9], [20, 0]]}")

TEST(a_world_that_is_saved_and_rewound_in_every_tick_keeps_its_hash) {
    play plain, s;
    open_play(&plain, BUSY);
    open_play(&s, BUSY);
    vn_world_free(s.world);
    s.world = vn_world_create(&(vn_world_desc){.content = s.contents[0], .simd = "scalar"});
    for (int tick = 0; tick < 60; tick++) {
        size_t size = vn_snapshot_size(s.world);
        void *snapshot = malloc(size);
        assert_int_equal(vn_snapshot(s.world, snapshot, size), VN_OK);
        run(s.world, 3);
        assert_int_equal(vn_restore(s.world, snapshot, size), VN_OK);
        free(snapshot);
        vn_bytes save;
        assert_int_equal(vn_save(s.world, &save), VN_OK);
        assert_int_equal(vn_load(s.world, &save), VN_OK);
        vn_bytes_free(&save);
        run(s.world, 1);
        run(plain.world, 1);
        assert_int_equal(vn_hash(s.world), vn_hash(plain.world));
    }
    assert_true(count_of(plain.world, "dot") > 100);
    assert_string_equal(plain.log, "");
    close_play(&s);
    close_play(&plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_of_numbers_goes_on_in_place_and_any_other_starts_again),
        cmocka_unit_test(an_edit_of_a_call_or_of_what_has_ended_starts_again),
        cmocka_unit_test(a_restart_lets_go_of_what_a_phase_held_and_shots_fly_on),
        cmocka_unit_test(a_save_of_an_older_program_follows_the_same_rule),
        cmocka_unit_test(the_rank_is_saved_and_follows_an_edit),
        cmocka_unit_test(a_game_keeps_a_component_of_its_own_that_is_named_behavior),
        cmocka_unit_test(a_world_that_is_saved_and_rewound_in_every_tick_keeps_its_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
