// Time in a window: frame rates, stalls, pauses, rewind, quick-saves and the replay player.
#define _XOPEN_SOURCE 700
#include "app/shell/fixture.h"

static void any_display_gives_the_headless_hash(void **state) {
    (void)state;
    player *p = START("--autoplay");
    for (int i = 0; i < 120; i++) vni_session_tick(p->shell->session, (vn_input){0});
    uint64_t unseen = stop(p);
    static const double frame_times[] = {1.0 / 30, 1.0 / 60, 1.0 / 144, 5};
    for (size_t i = 0; i < VNI_COUNT_OF(frame_times); i++) {
        p = START("--autoplay", "--ticks", "120");
        while (!p->shell->done) frame(p, frame_times[i]);
        assert_int_equal(stop(p), unseen);
    }
}

static void ticks_keep_pace_with_any_display(void **state) {
    (void)state;
    for (int rate = 24; rate <= 360; rate++) {
        vni_pacer pacer = {0};
        int ticks = 0;
        for (int i = 0; i < 10 * rate; i++) {
            int due = vni_pacer_advance(&pacer, 1.0 / rate, 1, 1.0f / 60);
            if (rate == 60) assert_int_equal(due, 1);
            assert_true(vni_pacer_lag(&pacer) >= 0 && vni_pacer_lag(&pacer) <= 1);
            ticks += due;
        }
        assert_int_equal(ticks, 600);
    }
}

// Runs one tick, and returns whether the next hundredth of a second has any sound.
static bool tick_is_heard(player *p) {
    enum { FRAMES = 480 };
    float samples[2 * FRAMES];
    vni_shell_advance(p->shell, 1.0 / 60);
    vni_audio_mix(p->shell->audio, samples, FRAMES);
    bool heard = false;
    for (int i = 0; i < 2 * FRAMES; i++) heard |= fabsf(samples[i]) > 0.01f;
    return heard;
}

static void a_cue_in_start_is_seen_and_heard_in_each_game(void **state) {
    (void)state;
    write_fanfare_scene("game.yaml");
    player *p = START("--mode", "normal");
    assert_false(tick_is_heard(p));
    assert_int_equal(vni_view_count(p->shell->view).particles, 0);
    p->shell->mode = PROBE_FANFARE;
    for (int game = 0; game < 2; game++) {
        assert_true(vni_shell_new_game(p->shell));
        assert_true(tick_is_heard(p));
        frames(p, 5);
        assert_int_equal(vni_view_count(p->shell->view).particles, 10);
        vni_audio_mix(p->shell->audio, NULL, 0);
        assert_false(tick_is_heard(p));
    }
    stop(p);
}

static void a_loaded_game_does_not_play_the_cues_of_start(void **state) {
    (void)state;
    write_fanfare_scene("game.yaml");
    player *p = START("--mode", "fanfare", "--ticks", "0", "--save", "s");
    stop(p);
    p = START("--mode", "fanfare", "--load", "s");
    assert_false(tick_is_heard(p));
    assert_int_equal(vni_view_count(p->shell->view).particles, 0);
    stop(p);
}

static void a_stall_is_not_caught_up_with(void **state) {
    (void)state;
    player *p = START("--autoplay");
    frame(p, 5);
    uint32_t after_stall = vn_tick_count(world_of(p));
    assert_in_range(after_stall, 1, 12);
    frames(p, 1);
    assert_int_equal(vn_tick_count(world_of(p)), after_stall + 1);
    stop(p);
}

static void lost_focus_pauses_and_releases_keys(void **state) {
    (void)state;
    player *p = START_PLAYING(NULL);
    hold(p, "up", true);
    frames(p, 5);
    uint64_t hash = vn_hash(world_of(p));
    vni_shell_handle_event(p->shell, &(vni_platform_event){.kind = VNI_PLATFORM_FOCUS_LOST});
    frames(p, 100);
    assert_int_equal(vn_hash(world_of(p)), hash);
    tap(p, "space"); // resumes, and must not fire
    frames(p, 1);
    assert_int_equal(vn_tick_count(world_of(p)), 6);
    assert_true(vn_action(world_of(p), 1, "thrust") == 0);
    assert_int_equal(probe_of(p)->presses, 0);
    stop(p);
}

static void a_tap_is_one_press_however_frames_fall(void **state) {
    (void)state;
    player *p = START_PLAYING(NULL);
    tap(p, "space");
    frame(p, 0.001);
    assert_int_equal(probe_of(p)->presses, 0);
    frame(p, 2.0 / 60);
    frames(p, 5);
    assert_int_equal(probe_of(p)->presses, 1);
    stop(p);
}

static void rewind_undoes_a_kill_and_the_recording_follows(void **state) {
    (void)state;
    player *p = START_PLAYING("--record", "kept.replay");
    frames(p, 10);
    uint64_t before = vn_hash(world_of(p));
    vn_entity target = vn_find(world_of(p), "target");
    hold_for(p, "space", 40);
    assert_false(vn_alive(world_of(p), target));
    hold_for(p, "backspace", 40);
    assert_int_equal(vn_hash(world_of(p)), before);
    assert_true(vn_alive(world_of(p), target));
    hold_for(p, "left", 30);
    uint64_t end = stop(p);
    assert_int_equal(replay_hash("kept.replay"), end);
    assert_int_equal(replay_hash("kept.replay"), end);
}

static void a_quick_save_loads_in_the_next_run(void **state) {
    (void)state;
    player *p = START("--mode", "head-start");
    hold_for(p, "up", 20);
    tap(p, "f5");
    uint64_t saved = stop(p);
    p = START("--record", "loaded.replay");
    tap(p, "f9");
    assert_int_equal(vn_hash(world_of(p)), saved);
    hold_for(p, "space", 20);
    uint64_t end = stop(p);
    assert_int_equal(replay_hash("loaded.replay"), end);
}

static void a_replay_that_diverges_fails(void **state) {
    (void)state;
    player *p = START("--mode", "leaky", "--record", "leaky.replay");
    frames(p, 100);
    stop(p);
    char *words[] = {"probe", "--scene", "game.yaml", "--replay", "leaky.replay", "--headless"};
    const vn_game_desc game = probe_game();
    assert_int_equal(vn_run(VNI_COUNT_OF(words), words, &game), 1);
    p = START("--replay", "leaky.replay");
    while (!p->shell->done) frames(p, 1);
    assert_int_equal(vni_shell_finish(p->shell), 1);
    vni_shell_free(p->shell);
    free(p);
}

static void the_replay_player_pauses_steps_and_seeks(void **state) {
    (void)state;
    player *p = START("--autoplay", "--record", "bot.replay");
    frames(p, 200);
    uint64_t middle = vn_hash(world_of(p));
    frames(p, 200);
    uint64_t end = stop(p);

    p = START(NULL);
    vni_shell_handle_event(p->shell,
                           &(vni_platform_event){VNI_PLATFORM_FILE_DROPPED, .text = "game.yaml"});
    assert_true(p->shell->notices.toast_is_bad && p->shell->play.attract);
    vni_shell_handle_event(p->shell,
                           &(vni_platform_event){VNI_PLATFORM_FILE_DROPPED, .text = "bot.replay"});
    frames(p, 3);
    tap(p, "space");
    tap(p, "period");
    frames(p, 10);
    assert_int_equal(vn_tick_count(world_of(p)), 4);
    tap(p, "comma");
    tap(p, "down");
    tap(p, "space");
    frames(p, 10);
    assert_int_equal(vn_tick_count(world_of(p)), 8);
    tap(p, "end");
    frames(p, 10);
    assert_int_equal(vn_hash(world_of(p)), end);
    assert_false(p->shell->done);
    click_hotspot(p, VNI_HOTSPOT_TIMELINE, 0, 0.5f);
    assert_int_equal(stop(p), middle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(any_display_gives_the_headless_hash),
        cmocka_unit_test(ticks_keep_pace_with_any_display),
        SCRATCH_TEST(a_cue_in_start_is_seen_and_heard_in_each_game),
        SCRATCH_TEST(a_loaded_game_does_not_play_the_cues_of_start),
        SCRATCH_TEST(a_stall_is_not_caught_up_with),
        SCRATCH_TEST(lost_focus_pauses_and_releases_keys),
        SCRATCH_TEST(a_tap_is_one_press_however_frames_fall),
        SCRATCH_TEST(rewind_undoes_a_kill_and_the_recording_follows),
        SCRATCH_TEST(a_quick_save_loads_in_the_next_run),
        SCRATCH_TEST(a_replay_that_diverges_fails),
        SCRATCH_TEST(the_replay_player_pauses_steps_and_seeks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
