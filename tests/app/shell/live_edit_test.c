// Changing a running game: through its files, and through the inspector.
#define _XOPEN_SOURCE 700
#include "app/shell/fixture.h"

#include "content/assets/asset.h"
#include "content/content.h"

enum { HALF_A_SECOND = 30 };

static void expect_acceleration(player *p, float wanted) {
    vn_entity ship = vn_find(world_of(p), "ship");
    frames(p, 1);
    float before = vn_velocity(world_of(p), ship).y;
    hold_for(p, "up", 6);
    assert_float_equal((vn_velocity(world_of(p), ship).y - before) * 10, wanted, 0.01f);
}

static void expect_problem(player *p, const char *text) {
    frames(p, HALF_A_SECOND);
    assert_true(p->shell->notices.problem_count > 0);
    if (!strstr(p->shell->notices.problems[0], text)) fail_msg("%s", p->shell->notices.problems[0]);
}

static void a_saved_force_arrives_and_a_broken_file_stops_nothing(void **state) {
    (void)state;
    player *p = START_PLAYING(NULL);
    expect_acceleration(p, 30);
    write_probe_scene("game.yaml", "force: 30", "force: 120");
    frames(p, HALF_A_SECOND);
    expect_acceleration(p, 120);

    write_probe_scene("game.yaml", "force: 30", "froce: 45");
    expect_problem(p, "game.yaml:22:");
    write_text("game.yaml", "");
    expect_problem(p, "empty");
    write_text("game.yaml", "world: {bounds: {min: [-80, ");
    expect_problem(p, "game.yaml:");
    assert_int_equal(remove("game.yaml"), 0);
    expect_problem(p, "game.yaml");
    expect_acceleration(p, 120);

    write_probe_scene("next.yaml", "force: 30", "force: 60");
    assert_int_equal(rename("next.yaml", "game.yaml"), 0);
    frames(p, HALF_A_SECOND);
    assert_int_equal(p->shell->notices.problem_count, 0);
    expect_acceleration(p, 60);
    stop(p);
}

static void a_file_that_was_missing_is_seen_when_it_comes(void **state) {
    (void)state;
    player *p = START_PLAYING(NULL);
    write_probe_scene("game.yaml", "shape: dart", "model: ship.obj");
    expect_problem(p, "ship.obj");
    write_text("ship.obj", "v 0 1 0\nv -1 0 0\nv 1 0 0\nf 1 2 3\n");
    frames(p, HALF_A_SECOND);
    assert_int_equal(p->shell->notices.problem_count, 0);
    assert_int_equal(p->shell->content->asset_count, 1);
    stop(p);
}

// A TGA of one pixel, or its first bytes.
static void write_dot(uint8_t red, size_t size) {
    const uint8_t tga[21] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [20] = red};
    write_bytes("dot.tga", tga, size);
}

static uint8_t red_of_dot(const player *p) {
    return p->shell->content->assets[0].sheet.images[0].pixels[0];
}

static void a_saved_image_arrives_unless_it_is_cut_short(void **state) {
    (void)state;
    write_dot(10, 21);
    write_probe_scene("game.yaml", "shape: dart", "sprite: dot.tga");
    player *p = START_PLAYING(NULL);
    write_dot(99, 19);
    expect_problem(p, "dot.tga");
    assert_int_equal(red_of_dot(p), 10);
    write_dot(99, 21);
    frames(p, HALF_A_SECOND);
    assert_int_equal(red_of_dot(p), 99);
    stop(p);
}

static void a_replay_outlives_a_reload(void **state) {
    (void)state;
    player *p = START_PLAYING("--record", "r");
    hold_for(p, "up", 20);
    write_probe_scene("game.yaml", "force: 30", "force: 120");
    hold_for(p, "up", 60);
    uint64_t end = stop(p);
    p = START("--replay", "r");
    assert_non_null(strstr(p->shell->notices.toast, "warning"));
    while (!p->shell->done) frame(p, 0.1);
    assert_int_equal(stop(p), end);
}

// Clicks the target that has that field, or the link to that entity.
static void click_target(player *p, const char *field, vn_entity link) {
    const vni_inspector *inspector = &p->shell->inspector;
    frame(p, 0);
    for (int i = 0; i < inspector->target_count; i++) {
        const vni_inspector_target *target = &inspector->targets[i];
        if (field ? target->kind != VNI_TARGET_VALUE ||
                        strcmp(target->field_ref.field->name, field) != 0
                  : target->kind != VNI_TARGET_LINK || target->field_ref.entity != link)
            continue;
        click_hotspot(p, VNI_HOTSPOT_INSPECTOR, i, 0.5f);
        return;
    }
    fail_msg("the inspector does not show %s", field ? field : "the link");
}

static void type_into(player *p, const char *field, const char *text) {
    click_target(p, field, VN_NONE);
    vni_shell_handle_event(p->shell, &(vni_platform_event){VNI_PLATFORM_TEXT, .text = text});
    tap(p, "enter");
}

static void the_inspector_picks_and_edits_and_the_replay_keeps_it(void **state) {
    (void)state;
    player *p = START_PLAYING("--record", "r");
    frames(p, 5);
    tap(p, "f1");
    type_into(p, "score", "7");
    click_at(p, 10, 240);
    vn_entity target = vn_find(world_of(p), "target");
    assert_int_equal(p->shell->inspector.subject, target);
    type_into(p, "points", "900");
    static const char *const refused[] = {"-2", "nan", "1e30", "2x"};
    for (size_t i = 0; i < VNI_COUNT_OF(refused); i++) type_into(p, "radius", refused[i]);
    assert_true(vn_radius(world_of(p), target) == 4);
    type_into(p, "radius", "2,5");
    assert_true(vn_radius(world_of(p), target) == 2.5f);
    frames(p, 5);
    assert_int_equal(probe_of(p)->presses, 0);
    hold_for(p, "space", 40);
    assert_int_equal(probe_of(p)->score, 907);

    click_at(p, 0, 0);
    click_target(p, NULL, vn_find(world_of(p), "ship/aft"));
    type_into(p, "force", "90");
    expect_acceleration(p, 90);
    uint64_t end = stop(p);
    assert_int_equal(replay_hash("r"), end);
    p = START(NULL);
    assert_int_equal(p->shell->scores.count, 0);
    stop(p);
}

static void the_inspector_pauses_steps_and_slows(void **state) {
    (void)state;
    player *p = START_PLAYING(NULL);
    tap(p, "f1");
    click_hotspot(p, VNI_HOTSPOT_PLAYBACK, VNI_PLAYBACK_SLOWER, 0.5f);
    frames(p, 20);
    assert_int_equal(vn_tick_count(world_of(p)), 10);
    tap(p, "f3");
    tap(p, "f4");
    frames(p, 20);
    assert_int_equal(vn_tick_count(world_of(p)), 11);
    tap(p, "f1");
    frames(p, 20);
    assert_int_equal(vn_tick_count(world_of(p)), 31);
    int series = 0;
    while (series < VNI_GRAPH_SERIES && strcmp(p->shell->graph.names[series], "score") != 0)
        series++;
    assert_true(series < p->shell->graph.series_count);
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_saved_force_arrives_and_a_broken_file_stops_nothing),
        SCRATCH_TEST(a_file_that_was_missing_is_seen_when_it_comes),
        SCRATCH_TEST(a_saved_image_arrives_unless_it_is_cut_short),
        SCRATCH_TEST(a_replay_outlives_a_reload),
        SCRATCH_TEST(the_inspector_picks_and_edits_and_the_replay_keeps_it),
        SCRATCH_TEST(the_inspector_pauses_steps_and_slows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
