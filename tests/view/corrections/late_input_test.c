// A world whose input comes late shows and plays as much as one whose input is on time.
//
// A ram is steered through a row of rocks, so a wrong guess moves their deaths and their fragments
// by some ticks. The gun is never guessed, so each shot is new, and gives the fragments new
// handles.
#include "audio/audio.h"
#include "support/worlds.h"
#include "view/view.h"

enum { TICKS = 500, ROCKS = 16, MOST_LATE = 10, SEEDS = 12 };

// Each effect is one lasting particle. One kind of event is heard at a time, as sounds merge.
static const char scene_format[] =
    "world: {seed: %d}\n"
    "camera: {height: 400, follow: ram}\n"
    "controls: {faster: [up], slower: [down], fire: [space]}\n"
    "sounds: {beep: {wave: square, hold: 0.01, decay: 0}}\n"
    "effects: {mark: {emitters: {kind: ring, life: 60}}}\n"
    "prefabs:\n"
    "  shot: {speed: 50, lifetime: 0.3}\n"
    "  bit: {lifetime: 0.2, effects: {spawn: mark}, sound: {spawn: %s}}\n"
    "  rock: {radius: 1, defense: 1, on_death: {spawn: bit}, effects: {death: mark},\n"
    "         sound: {death: %s}}\n"
    "entities:\n"
    "- {name: ram, player: 1, radius: 1, attack: 999, velocity: [0, 60], parts: {\n"
    "    aft: {thruster: {force: 600, action: faster}},\n"
    "    bow: {thruster: {force: 600, action: slower}, rotation: 180},\n"
    "    gun: {weapon: {shot: shot, cooldown: 0.01, action: fire}, effects: {fire: mark},\n"
    "          sound: {fire: %s}}}}\n";

typedef struct peer {
    vn_world *world;
    vni_view *view;
    vni_audio *audio;
    vn_input used[TICKS];
    int sounds;
    int deaths[TICKS], moved_deaths; // in each tick's last run; how often that has changed
    int corrections, glides;
} peer;

static void open_peer(peer *p, int seed) {
    char scene[sizeof scene_format + 32];
    (void)snprintf(scene, sizeof scene, scene_format, seed, seed % 3 == 0 ? "beep" : "null",
                   seed % 3 == 1 ? "beep" : "null", seed % 3 == 2 ? "beep" : "null");
    *p = (peer){open_world(scene), vni_view_create(NULL)};
    p->audio = vni_audio_create(vn_user(p->world), NULL);
    vni_audio_frame(p->audio, p->world, &(vni_listener){.volume = 1});
    for (int i = 1; i <= ROCKS; i++)
        vn_set_position(p->world, vn_spawn(p->world, "rock", NULL), vn_xy(0, 20 * (float)i));
}

static void close_peer(peer *p) {
    vni_audio_free(p->audio);
    vni_view_free(p->view);
    close_world(p->world);
}

static void show_tick(peer *p, bool is_new) {
    vni_view_tick(p->view, p->world);
    vni_audio_tick(p->audio, p->world);
    float samples[2 * 16], sum = 0;
    vni_audio_mix(p->audio, samples, COUNT_OF(samples) / 2);
    vni_audio_mix(p->audio, NULL, 0);
    for (int i = 0; i < COUNT_OF(samples); i++) sum += samples[i] * samples[i];
    p->sounds += sum > 0;

    int deaths = 0, *last = &p->deaths[vn_tick_count(p->world) - 1];
    VN_EACH_EVENT(p->world, death, VN_EVENT_DEATH) deaths += death.cause == VN_DEATH_DAMAGE;
    p->moved_deaths += !is_new && deaths < *last;
    *last = deaths;
}

static float draw(peer *p, float elapsed) {
    vn_canvas *canvas = vni_view_begin(p->view, p->world, &(vni_frame_desc){64, 64, 0, elapsed});
    float y = vn_drawn_position(canvas, vn_find(p->world, "ram")).y;
    vni_view_end(p->view);
    return y;
}

static void play_on_time(peer *p, vn_world *dice) {
    int push = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        float speed = vn_velocity(p->world, vn_find(p->world, "ram")).y;
        if (one_in(dice, 3)) push = vn_random_int(dice, -1, 1);
        if (speed < 45 || speed > 95) push = speed < 45 ? 1 : -1;
        vn_hold(p->world, &p->used[tick], 1, "faster", push > 0);
        vn_hold(p->world, &p->used[tick], 1, "slower", push < 0);
        vn_hold(p->world, &p->used[tick], 1, "fire", one_in(dice, 6));
        assert_int_equal(vn_tick(p->world, &p->used[tick]), VN_OK);
        show_tick(p, true);
    }
}

static vn_input guess(const peer *p, const vn_input *truth, int known, int tick) {
    if (tick < known) return truth[tick];
    vn_input input = known ? truth[known - 1] : (vn_input){0};
    vn_hold(p->world, &input, 1, "fire", 0);
    return input;
}

static bool was_right(const peer *p, int tick, vn_input input) {
    return memcmp(input.players[0].actions, p->used[tick].players[0].actions,
                  sizeof input.players[0].actions) == 0;
}

// As a session does it: from one snapshot at the last final tick, with only news shown.
static void play_late(peer *p, const vn_input *truth, vn_world *dice) {
    static unsigned char snapshot[1 << 17];
    assert_int_equal(vn_snapshot(p->world, snapshot, sizeof snapshot), VN_OK);
    for (int now = 0, final = 0; now <= TICKS; now++) {
        int known = now == TICKS ? now : now - vn_random_int(dice, 0, MOST_LATE), wrong = final;
        if (known < final) known = final;
        while (wrong < now && was_right(p, wrong, guess(p, truth, known, wrong))) wrong++;

        float shown = draw(p, 1.0f / 60);
        if (wrong < now) vni_view_before_correction(p->view, p->world);
        assert_int_equal(vn_restore(p->world, snapshot, sizeof snapshot), VN_OK);
        for (int tick = final; tick < now; tick++) {
            p->used[tick] = guess(p, truth, known, tick);
            assert_int_equal(vn_tick(p->world, &p->used[tick]), VN_OK);
            if (tick >= wrong) show_tick(p, false);
            if (tick + 1 == known)
                assert_int_equal(vn_snapshot(p->world, snapshot, sizeof snapshot), VN_OK);
        }
        if (wrong < now) vni_view_after_correction(p->view, p->world);
        p->corrections += wrong < now;
        p->glides += fabsf(vn_position(p->world, vn_find(p->world, "ram")).y - shown) > 3;
        assert_float_equal(draw(p, 0), shown, 1.6); // a quarter of a pixel is not worth a glide
        final = known;

        if (now == TICKS) break;
        p->used[now] = guess(p, truth, known, now);
        assert_int_equal(vn_tick(p->world, &p->used[now]), VN_OK);
        show_tick(p, true);
    }
}

TEST(each_effect_and_sound_plays_once_and_nothing_jumps) {
    static peer on_time, late;
    vn_world *dice = vn_world_create(&(vn_world_desc){0});
    int moved_deaths = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        open_peer(&on_time, seed);
        open_peer(&late, seed);
        play_on_time(&on_time, dice);
        play_late(&late, on_time.used, dice);
        assert_true(vn_hash(late.world) == vn_hash(on_time.world));
        assert_int_equal(count_of(late.world, "rock"), 0);
        assert_true(late.corrections > 50 && late.glides > 10 && on_time.sounds >= ROCKS);
        assert_int_equal(late.sounds, on_time.sounds);
        assert_true(vni_view_count(on_time.view).particles > 4 * ROCKS);
        assert_int_equal(vni_view_count(late.view).particles,
                         vni_view_count(on_time.view).particles);
        moved_deaths += late.moved_deaths;
        close_peer(&on_time);
        close_peer(&late);
    }
    assert_true(moved_deaths > 2 * SEEDS);
    vn_world_free(dice);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_effect_and_sound_plays_once_and_nothing_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
