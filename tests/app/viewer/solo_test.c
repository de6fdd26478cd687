// What `vernier view` plays: its rounds, its target, reloads and errors.
#define _XOPEN_SOURCE 700
#include "app/scratch.h"

#include "app/viewer/solo.h"
#include "base/log.h"

#include <vernier/vernier.h>

static char logged[1024];

static void keep(void *user, const vn_message *message) {
    (void)user;
    vni_message_format(message, logged, sizeof logged);
}

static const vn_content_desc logging = {.log = {keep}};

static vni_solo open_solo(const char *file, const char *name) {
    vni_solo solo = {{file, name, .is_pattern = !name, .rank = -1}, logging.log};
    if (!vni_solo_load(&solo, &logging)) fail_msg("%s", logged);
    return solo;
}

static void run(vni_solo *solo, int ticks) {
    while (ticks-- > 0) vni_solo_tick(solo);
}

static int count(const vni_solo *solo, const char *prefab) {
    return vn_count(solo->world, &(vn_query){.prefab = prefab});
}

static void expect_logged(const char *text) {
    if (!strstr(logged, text)) fail_msg("no '%s' in: %s", text, logged);
}

static void write_pattern(const char *steps) {
    char text[512];
    snprintf(text, sizeof text, "<bulletml><action label='top'>\n%s</action></bulletml>", steps);
    write_text("it's: a #1.xml", text);
}

static void a_pattern_aims_at_the_target_and_starts_again(void **state) {
    (void)state;
    write_pattern("<fire><speed>4</speed><bullet label='a \"b\"'/></fire>");
    vni_solo solo = open_solo("it's: a #1.xml", NULL);
    run(&solo, 2);
    assert_int_equal(count(&solo, "shot0"), 1);
    solo.goal = vn_xy(150, 0);
    run(&solo, 60);
    assert_true(solo.rounds == 1 &&
                vn_length(vn_minus(vn_position(solo.world, solo.target), solo.goal)) < 0.1f);
    while (solo.rounds == 1 && vn_tick_count(solo.world) < 200) run(&solo, 1);
    assert_true(solo.rounds == 2 && solo.hits == 0);
    run(&solo, 60);
    assert_true(solo.hits == 1 && vn_alive(solo.world, solo.target));
    vni_solo_free(&solo);
}

static void a_wrong_edit_leaves_the_round_running(void **state) {
    (void)state;
    write_pattern("<wait>1000</wait>");
    vni_solo solo = open_solo("it's: a #1.xml", NULL);
    run(&solo, 5);
    write_pattern("<wait>1 +</wait>");
    assert_false(vni_solo_load(&solo, &logging));
    expect_logged("#1.xml:2:");
    run(&solo, 5);
    assert_int_equal(vn_tick_count(solo.world), 10);
    write_pattern("<wait>1</wait>");
    solo.desc.rank = 1;
    assert_true(vni_solo_load(&solo, &logging));
    assert_true(vn_tick_count(solo.world) == 0 && vn_rank(solo.world) == 1);
    vni_solo_free(&solo);
}

static const char scene[] =
    "prefabs:\n"
    "  dot: {attack: 2e8, radius: 0.3, speed: 60}\n"
    "  mine: {attack: 1, radius: 0.3}\n"
    "  turret: {parts: {gun: {weapon: {shot: dot, aim: lead, action: fire, cooldown: 0.1}}}}\n"
    "  boss: {defense: 50, behavior: [{until: health < 0.75}, {fire: {shot: mine}}]}\n"
    "behaviors:\n"
    "  rings: {repeat: [{fire: {shot: dot, count: 10, arc: 360}}, {wait: 0.1}]}\n"
    "  faulty: [{wait: 1 / (rank - 0.5)}]\n"
    "  hunt: [{aim: hero}, {wait: 9}]\n"
    "entities: [{name: hero, player: 1}, {prefab: mine, count: 5}]\n";

static void shots_that_leave_are_removed(void **state) {
    (void)state;
    write_text("s.yaml", scene);
    vni_solo solo = open_solo("s.yaml", "rings");
    assert_int_equal(count(&solo, NULL), 2);
    run(&solo, 1200);
    assert_in_range(count(&solo, "dot"), 50, 150);
    assert_int_equal(solo.rounds, 1);
    vni_solo_free(&solo);
}

static void a_weapon_fires_for_ever_and_the_target_lives(void **state) {
    (void)state;
    write_text("s.yaml", scene);
    vni_solo solo = open_solo("s.yaml", "turret");
    vn_entity target = solo.target;
    run(&solo, 1500);
    assert_true(solo.rounds == 1 && solo.hits > 200 && vn_alive(solo.world, target));
    vni_solo_free(&solo);
}

static void the_target_stands_in_for_the_player(void **state) {
    (void)state;
    write_text("s.yaml", scene);
    vni_solo solo = open_solo("s.yaml", "hunt");
    assert_int_equal(vn_find(solo.world, "hero"), solo.target);
    vni_solo_free(&solo);
}

static void hurting_ends_a_phase_and_shots_that_stay_do_not_hold_a_round(void **state) {
    (void)state;
    write_text("s.yaml", scene);
    vni_solo solo = open_solo("s.yaml", "boss");
    for (int i = 0; i < 3; i++) {
        run(&solo, 1);
        assert_int_equal(count(&solo, "mine"), 0);
        vni_solo_hurt(&solo);
    }
    run(&solo, 600);
    assert_true(count(&solo, "mine") == 1 && solo.rounds == 1);
    run(&solo, 700);
    assert_int_equal(solo.rounds, 2);
    vni_solo_free(&solo);
}

static void a_round_with_a_fault_is_not_repeated(void **state) {
    (void)state;
    write_text("s.yaml", scene);
    vni_solo solo = open_solo("s.yaml", "faulty");
    run(&solo, 200);
    expect_logged("s.yaml:8:");
    assert_true(vni_solo_failed(&solo) && solo.rounds == 1);
    solo.desc.name = "ring";
    assert_false(vni_solo_load(&solo, &logging));
    expect_logged("no 'ring' to play; this scene has rings, faulty, hunt, turret, boss");
    vni_solo_free(&solo);
}

static void dialogue_does_not_hold_a_round_and_a_change_of_stage_ends_it(void **state) {
    (void)state;
    write_text("s.yaml", "prefabs: {boss: {behavior: [{say: Hi}, {stage: end}, {wait: 99}]}}\n"
                         "stages: {end: {behavior: {wait: 99}}}\n");
    vni_solo solo = open_solo("s.yaml", "boss");
    run(&solo, 40);
    assert_true(solo.rounds == 2 && vn_alive(solo.world, solo.target));
    solo.desc.name = "end";
    assert_false(vni_solo_load(&solo, &logging));
    assert_string_equal(strstr(logged, "has"), "has boss");
    vni_solo_free(&solo);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_pattern_aims_at_the_target_and_starts_again),
        SCRATCH_TEST(a_wrong_edit_leaves_the_round_running),
        SCRATCH_TEST(shots_that_leave_are_removed),
        SCRATCH_TEST(a_weapon_fires_for_ever_and_the_target_lives),
        SCRATCH_TEST(the_target_stands_in_for_the_player),
        SCRATCH_TEST(hurting_ends_a_phase_and_shots_that_stay_do_not_hold_a_round),
        SCRATCH_TEST(a_round_with_a_fault_is_not_repeated),
        SCRATCH_TEST(dialogue_does_not_hold_a_round_and_a_change_of_stage_ends_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
