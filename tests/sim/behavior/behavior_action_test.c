// The steps that fire, spawn, work parts and die, and BulletML.
#include "play.h"

#include "sim/inspect.h"

static vn_entity nth(const vn_world *world, const char *prefab, int index) {
    VN_EACH(world, entity, .prefab = prefab) {
        if (index-- == 0) return entity;
    }
    fail_msg("there are too few of %s", prefab);
    return VN_NONE;
}

static vn_vec3 velocity_of_dot(const play *s, int index) {
    return vn_velocity(s->world, nth(s->world, "dot", index));
}

TEST(a_volley_is_that_of_a_weapon) {
    play by_weapon, by_step, by_part;
#define PATTERN                                                                                    \
    "shot: dot, count: 3, arc: 50, gap: 1, spread: 9, speed: 2, angle: 5, aim: lead, inherit: "    \
    "true"
    open_play(&by_weapon,
              SCENE("velocity: [1, 2], weapon: {automatic: true, cooldown: 9, " PATTERN "}", HERO));
    open_play(&by_step, SCENE("velocity: [1, 2], behavior: {fire: {" PATTERN "}}", HERO));
    open_play(&by_part,
              SCENE("velocity: [1, 2], behavior: {fire: gun}, parts: {gun: {weapon: {" PATTERN
                    "}}}",
                    HERO));
    play *stages[] = {&by_weapon, &by_step, &by_part};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(run_counting(stages[i]->world, 3, VN_EVENT_FIRE), 1);
        for (int shot = 0; shot < 3; shot++) {
            vn_vec3 got = vn_position(stages[i]->world, nth(stages[i]->world, "dot", shot));
            vn_vec3 wanted = vn_position(by_weapon.world, nth(by_weapon.world, "dot", shot));
            assert_memory_equal(&got, &wanted, sizeof got);
        }
    }
    for (int i = 0; i < 3; i++) close_play(stages[i]);
}

TEST(shots_know_their_numbers_and_then_drop_their_behaviour) {
    play s;
    open_play(&s, SCENE("behavior: {times: 2, repeat: {fire: {shot: dot, count: 2, behavior: "
                        "[{signal: s, amount: 10 * i + n}, {speed: n, over: 0.2}]}}}",
                        ""));
    assert_signals(&s, "|s s1 s10 s11|||");
    assert_xy(velocity_of_dot(&s, 3), 0, 1);
    vni_ref last = vni_ref_of(vni_store_of(s.world), vni_slot_of(nth(s.world, "dot", 3)));
    assert_false(vni_table_has(last.table, VNI_BEHAVIOR));
    close_play(&s);
}

TEST(a_formation_is_on_its_team_and_its_path_in_the_tick_of_its_spawn) {
    play s;
    open_play(
        &s,
        SCENE("behavior: {spawn: scout, count: 2, every: 0.2, path: line, speed: 10, mirror: i}",
              "paths: {line: [[10, 0], [10, 50]]}"));
    run(s.world, 3);
    assert_xy(vn_position(s.world, nth(s.world, "scout", 0)), 10, 3);
    assert_xy(vn_position(s.world, nth(s.world, "scout", 1)), -10, 1);
    assert_int_equal(vn_count(s.world, &(vn_query){.team = "foes"}), 3);
    close_play(&s);
}

TEST(parts_are_swapped_and_one_that_is_gone_does_nothing) {
    play s;
    open_play(&s, SCENE("parts: {gun: {weapon: {shot: dot}}, arm: {}}, behavior: [{swap: arm, "
                        "into: gem}, {fire: gun}, {wait: 0.1}, {fire: gun}, {signal: on}]",
                        ""));
    run(s.world, 1);
    assert_int_equal(vn_prefab(s.world, vn_part(s.world, s.me, "arm")), vn_name_of("gem"));
    vn_destroy(s.world, vn_part(s.world, s.me, "gun"));
    assert_signals(&s, "on|");
    assert_int_equal(count_of(s.world, "dot"), 1);
    close_play(&s);
}

TEST(a_drive_with_a_time_lets_go) {
    play s;
    open_play(
        &s,
        SCENE("weapon: {shot: dot, action: go, cooldown: 0.1}, behavior: {drive: go, over: 0.3}",
              ""));
    assert_int_equal(run_counting(s.world, 9, VN_EVENT_FIRE), 3);
    close_play(&s);
}

TEST(a_drive_is_held_until_the_last_phase_that_holds_it_ends) {
    play s;
    open_play(&s, SCENE("weapon: {shot: dot, action: go, cooldown: 0.1}, behavior: {until: "
                        "{after: 0.6}, do: [{drive: go}, {drive: go, over: 0.2}]}",
                        ""));
    assert_int_equal(run_counting(s.world, 9, VN_EVENT_FIRE), 6);
    close_play(&s);
}

TEST(a_pattern_lasts_until_its_changes_end_or_its_phase_does) {
    play s;
    open_play(&s,
              SCENE("behavior: {until: {after: 0.3}, bulletml: {file: rush.xml, shot: dot}}",
                    "  - {behavior: [{bulletml: {file: rush.xml, shot: dot}}, {signal: end}]}\n"));
    assert_signals(&s, "|||||end|");
    assert_xy(vn_velocity(s.world, s.me), 0, 30);
    close_play(&s);
}

TEST(clear_turns_only_that_teams_shots) {
    play s;
    open_play(&s, SCENE("behavior: [{fire: {shot: dot, count: 3}}, {fire: {shot: dot, speed: "
                        "90}}, {wait: 0.2}, {clear: {into: gem, within: 5}}]",
                        "  - {team: players, behavior: {fire: {shot: dot}}}\n  - {prefab: scout, "
                        "team: foes}\n"));
    run(s.world, 3);
    assert_int_equal(count_of(s.world, "gem"), 3);
    assert_xy(vn_position(s.world, nth(s.world, "gem", 0)), 0, 2);
    assert_int_equal(count_of(s.world, "dot"), 2);
    assert_int_equal(count_of(s.world, "scout"), 1);
    close_play(&s);
}

TEST(clear_removes_a_prefab) {
    play s;
    open_play(
        &s,
        SCENE("behavior: [{spawn: scout, count: 2}, {fire: {shot: dot}}, {clear: {prefab: scout}}]",
              ""));
    run(s.world, 1);
    assert_int_equal(count_of(s.world, "scout"), 0);
    assert_int_equal(count_of(s.world, "dot"), 1);
    close_play(&s);
}

TEST(death_ends_every_branch) {
    play s;
    open_play(&s, SCENE("on_death: gem, parts: {arm: {behavior: {signal: arm}}}, behavior: "
                        "{together: [{die: damage}, {signal: late}]}",
                        "  - {on_death: gem, behavior: die}\n"));
    assert_signals(&s, "|");
    assert_int_equal(vn_count(s.world, NULL), 1);
    assert_int_equal(count_of(s.world, "gem"), 1);
    close_play(&s);
}

TEST(a_pattern_plays_as_a_step_with_its_scale_and_its_labels) {
    play s;
    open_play(&s, SCENE("behavior: [{bulletml: {file: seed.xml, shot: dot, scale: 0.5, bullets: "
                        "[{label: seed, shot: gem}]}}, {signal: end}]",
                        HERO));
    assert_signals(&s, "||end|");
    assert_xy(vn_position(s.world, nth(s.world, "gem", 0)), 3, 0);
    run(s.world, 2);
    assert_int_equal(count_of(s.world, "gem"), 0);
    assert_xy(velocity_of_dot(&s, 0), -15, 0);
    assert_xy(velocity_of_dot(&s, 1), 0, 5);
    assert_int_equal(vn_count(s.world, &(vn_query){.team = "foes"}), 3);
    close_play(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_volley_is_that_of_a_weapon),
        cmocka_unit_test(shots_know_their_numbers_and_then_drop_their_behaviour),
        cmocka_unit_test(a_formation_is_on_its_team_and_its_path_in_the_tick_of_its_spawn),
        cmocka_unit_test(parts_are_swapped_and_one_that_is_gone_does_nothing),
        cmocka_unit_test(a_drive_with_a_time_lets_go),
        cmocka_unit_test(a_drive_is_held_until_the_last_phase_that_holds_it_ends),
        cmocka_unit_test(a_pattern_lasts_until_its_changes_end_or_its_phase_does),
        cmocka_unit_test(clear_turns_only_that_teams_shots),
        cmocka_unit_test(clear_removes_a_prefab),
        cmocka_unit_test(death_ends_every_branch),
        cmocka_unit_test(a_pattern_plays_as_a_step_with_its_scale_and_its_labels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
