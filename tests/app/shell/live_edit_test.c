// Changing a running game through its files.
#define _XOPEN_SOURCE 700
#include "app/shell/fixture.h"

#include "content/assets/asset.h"
#include "content/content.h"

enum { HALF_A_SECOND = 30 };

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

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_saved_force_arrives_and_a_broken_file_stops_nothing),
        SCRATCH_TEST(a_file_that_was_missing_is_seen_when_it_comes),
        SCRATCH_TEST(a_saved_image_arrives_unless_it_is_cut_short),
        SCRATCH_TEST(a_replay_outlives_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
