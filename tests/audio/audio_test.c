// From a scene to samples. Each sound is a sine of its own pitch, which tells what was played.
#include "audio/audio.h"
#include "audio/measure.h"
#include "support/unit.h"

#include <vernier/import.h>
#include <vernier/vernier.h>

#include <string.h>

enum { FIRE = 300, HIT = 400, DEATH = 500, THRUST = 600, SPAWN = 700, CUE = 800, MUSIC = 900 };

static const char scene[] =
    "controls: {fire: [space], thrust: [up]}\n"
    "sounds:\n"
    "  pew:   {wave: sine, frequency: 300, hold: 0.1, decay: 0}\n"
    "  thud:  {wave: sine, frequency: 400, hold: 0.1, decay: 0}\n"
    "  boom:  {wave: sine, frequency: 500, hold: 0.1, decay: 0}\n"
    "  roar:  {wave: sine, frequency: 600}\n"
    "  hello: {wave: sine, frequency: 700, hold: 0.1, decay: 0}\n"
    "  bonus: {wave: sine, frequency: 800, hold: 0.1, decay: 0}\n"
    "  both:  {volume: 0, layer: bonus}\n"
    "  drone: {wave: sine, frequency: 900}\n"
    "music: drone\n"
    "prefabs:\n"
    "  shot: {attack: 1, radius: 1, speed: 600, lifetime: 0.1}\n"
    "  rock: {defense: 2, radius: 1, sound: {hit: thud, death: boom}}\n"
    "  dud: {max_age: 0, sound: {death: boom}}\n"
    "  grenade: {prefab: dud, explode: {radius: 1, damage: 1}}\n"
    "  saucer: {sound: {spawn: hello}}\n"
    "  block: {defense: 100, radius: 1, sound: {hit: thud}}\n"
    "  ray: {beam: {length: 20, damage: 1, automatic: true}}\n"
    "  laser: {beam: {length: 900, warning: 0.05, pulse: 0.05, cooldown: 9, automatic: true},\n"
    "          sound: {warning: drone, beam: roar}}\n"
    "  ship:\n"
    "    mass: 1000\n"
    "    sound: {fire: pew}\n"
    "    parts:\n"
    "      gun: {weapon: {shot: shot, cooldown: 0.01, action: fire}}\n"
    "      aft: {thruster: {force: 1, action: thrust}, sound: {thrust: roar}}\n"
    "entities:\n"
    "  - {prefab: ship, player: 1}\n"
    "  - {prefab: ship, player: 2, position: [-40, 0]}\n";

typedef struct fixture {
    vn_content *content;
    vn_world *world;
    vni_audio *audio;
    vni_listener listener;
    void *snapshot;
    size_t size;
} fixture;

// Mixes until single sounds are over, and measures the first tenth of a second.
static heard hear(fixture *f) {
    float samples[2 * TENTH];
    vni_audio_frame(f->audio, f->world, &f->listener);
    vni_audio_mix(f->audio, samples, TENTH);
    heard h = measure(samples, TENTH);
    vni_audio_mix(f->audio, samples, TENTH);
    return h;
}

#define assert_hears(f, pitch) assert_float_equal(hear(f).frequency, pitch, 11)
#define assert_silent(f) assert_true(hear(f).loudness == 0)

static int set_up(void **state) {
    fixture *f = *state = test_calloc(1, sizeof *f);
    f->content = vn_import_scene_bytes(&(vn_bytes){scene, strlen(scene), "sounds.yaml"}, NULL);
    assert_non_null(f->content);
    f->world = vn_world_create(&(vn_world_desc){.content = f->content});
    f->audio = vni_audio_create(f->content, NULL);
    f->listener = (vni_listener){.half_width = 40, .volume = 1};
    assert_silent(f);
    f->size = vn_snapshot_size(f->world);
    f->snapshot = test_malloc(f->size);
    return vn_snapshot(f->world, f->snapshot, f->size) != VN_OK;
}

static int tear_down(void **state) {
    fixture *f = *state;
    vni_audio_free(f->audio);
    vn_world_free(f->world);
    vn_content_free(f->content);
    test_free(f->snapshot);
    test_free(f);
    return 0;
}

static void tick(fixture *f, int player, const char *action) {
    vn_input input = {0};
    if (action) vn_hold(f->world, &input, player, action, 1);
    assert_int_equal(vn_tick(f->world, &input), VN_OK);
    vni_audio_tick(f->audio, f->world);
}

static void idle(fixture *f) { tick(f, 0, NULL); }

static void roll_back(fixture *f) {
    assert_int_equal(vn_restore(f->world, f->snapshot, f->size), VN_OK);
}

static void spawn(fixture *f, const char *prefab, float y) {
    vn_set_position(f->world, vn_spawn(f->world, prefab, NULL), vn_xy(0, y));
}

TEST(firing_hitting_and_dying_have_their_sounds) {
    spawn(*state, "rock", 15);
    for (int shot = 0; shot < 2; shot++) {
        tick(*state, 1, "fire");
        assert_hears(*state, FIRE);
        idle(*state);
        assert_hears(*state, shot == 0 ? HIT : DEATH);
    }
    idle(*state);
    assert_silent(*state);
}

TEST(a_death_of_age_is_heard_only_if_it_explodes) {
    spawn(*state, "dud", 20);
    idle(*state);
    assert_silent(*state);
    spawn(*state, "grenade", 20);
    idle(*state);
    assert_hears(*state, DEATH);
}

static void cue_both(vn_world *world) { vn_cue(world, "both", vn_xy(1e4f, 0)); }

TEST(a_cue_plays_its_sound_with_its_layers_wherever_it_is) {
    fixture *f = *state;
    vn_add_system(f->world, &(vn_system){"cue", cue_both});
    idle(f);
    assert_hears(f, CUE);
}

TEST(a_spawn_is_heard_once) {
    for (int run = 0; run < 2; run++) {
        roll_back(*state);
        spawn(*state, "saucer", 0);
        idle(*state);
        assert_hears(*state, run == 0 ? SPAWN : 0);
        idle(*state);
        assert_silent(*state);
    }
}

// Each run spawns one more bystander first, and so gives all that follow other handles.
TEST(a_body_with_another_handle_appears_and_dies_with_one_sound) {
    fixture *f = *state;
    for (int run = 0; run < 3; run++) {
        roll_back(f);
        for (int i = 0; i < run; i++) vn_spawn(f->world, NULL, NULL);
        spawn(f, "saucer", 30);
        vn_entity rock = vn_spawn(f->world, "rock", NULL);
        idle(f);
        assert_hears(f, run == 0 ? SPAWN : 0);
        vn_set_defense(f->world, rock, 1);
        spawn(f, "shot", -5);
        idle(f);
        assert_false(vn_alive(f->world, rock));
        assert_hears(f, run == 0 ? DEATH : 0);
    }
}

TEST(sounds_are_placed_and_fade_off_screen) {
    fixture *f = *state;
    tick(f, 2, "fire");
    heard h = hear(f);
    assert_true(h.peak[LEFT] > 2 * h.peak[RIGHT] && h.peak[RIGHT] > 0);
    f->listener.center = vn_xy(500, 0);
    hear(f);
    tick(f, 2, "fire");
    assert_silent(f);
}

TEST(ticks_that_run_again_play_only_what_is_new) {
    for (int i = 0; i < 8; i++) {
        tick(*state, 1, i == 2 ? "fire" : NULL);
        assert_hears(*state, i == 2 ? FIRE : 0);
    }
    roll_back(*state);
    for (int i = 0; i < 8; i++) {
        tick(*state, 1, i == 2 || i == 5 ? "fire" : NULL);
        assert_hears(*state, i == 5 ? FIRE : 0);
    }
}

TEST(after_a_rewind_the_same_tick_is_new) {
    fixture *f = *state;
    tick(f, 1, "fire");
    assert_hears(f, FIRE);
    roll_back(f);
    vni_audio_forget_events(f->audio);
    tick(f, 1, "fire");
    assert_hears(f, FIRE);
}

TEST(a_burn_loops_and_follows_pause_and_rewind) {
    fixture *f = *state;
    tick(f, 1, "thrust");
    for (int i = 0; i < 8; i++) assert_hears(f, THRUST);
    f->listener.paused = true;
    hear(f);
    assert_silent(f);
    f->listener.paused = false;
    assert_hears(f, THRUST);
    roll_back(f); // no event says that the burn is over
    hear(f);
    assert_silent(f);
}

TEST(a_beam_loops_while_it_warns_and_burns_though_its_entity_is_far_away) {
    fixture *f = *state;
    spawn(f, "laser", -500);
    idle(f);
    for (int i = 0; i < 3; i++) assert_hears(f, MUSIC);
    for (int i = 0; i < 3; i++) idle(f);
    hear(f);
    for (int i = 0; i < 3; i++) assert_hears(f, THRUST);
    f->listener.paused = true;
    hear(f);
    assert_silent(f);
    f->listener.paused = false;
    assert_hears(f, THRUST);
    for (int i = 0; i < 3; i++) idle(f);
    hear(f);
    assert_silent(f);
}

TEST(only_the_first_hit_of_a_beam_is_heard) {
    fixture *f = *state;
    spawn(f, "ray", 5);
    spawn(f, "block", 15);
    idle(f);
    assert_hears(f, HIT);
    for (int i = 0; i < 30; i++) {
        idle(f);
        assert_true(vn_next_event(f->world, VN_EVENT_HIT, &(int){0}, &(vn_event){0}));
        assert_silent(f);
    }
}

TEST(a_burn_that_began_sooner_than_guessed_is_not_heard_again) {
    fixture *f = *state;
    for (int start = 20; start >= 0; start -= 20) {
        roll_back(f);
        spawn(f, "block", 15);
        for (int i = 0; i < 45; i++) {
            if (i == start) spawn(f, "ray", 5);
            idle(f);
            assert_hears(f, start == 20 && i == 20 ? HIT : 0);
        }
    }
}

TEST(music_follows_its_volume) {
    fixture *f = *state;
    f->listener.music_volume = 1;
    assert_hears(f, MUSIC);
    float full = hear(f).loudness;
    f->listener.volume = 0.5f;
    hear(f);
    assert_float_equal(hear(f).loudness, full / 4, 0.002f);
}

TEST(what_nobody_could_hear_leaves_no_backlog) {
    fixture *f = *state;
    tick(f, 1, "fire");
    vni_audio_play_menu_sound(f->audio, VNI_MENU_SOUND_CHOOSE);
    vni_audio_mix(f->audio, NULL, 0);
    assert_silent(f);
    tick(f, 1, "fire");
    assert_hears(f, FIRE);
}

TEST(sound_leaves_the_hash_alone) {
    fixture *f = *state;
    vn_world *deaf = vn_world_create(&(vn_world_desc){.content = f->content});
    for (int i = 0; i < 10; i++) {
        vn_input input = {0};
        vn_hold(deaf, &input, 1, i % 2 ? "fire" : "thrust", 1);
        vn_tick(deaf, &input);
        tick(f, 1, i % 2 ? "fire" : "thrust");
        hear(f);
    }
    assert_true(vn_hash(deaf) == vn_hash(f->world));
    vn_world_free(deaf);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(firing_hitting_and_dying_have_their_sounds),
        CASE(a_death_of_age_is_heard_only_if_it_explodes),
        CASE(a_cue_plays_its_sound_with_its_layers_wherever_it_is),
        CASE(a_spawn_is_heard_once),
        CASE(a_body_with_another_handle_appears_and_dies_with_one_sound),
        CASE(sounds_are_placed_and_fade_off_screen),
        CASE(ticks_that_run_again_play_only_what_is_new),
        CASE(after_a_rewind_the_same_tick_is_new),
        CASE(a_burn_loops_and_follows_pause_and_rewind),
        CASE(a_beam_loops_while_it_warns_and_burns_though_its_entity_is_far_away),
        CASE(only_the_first_hit_of_a_beam_is_heard),
        CASE(a_burn_that_began_sooner_than_guessed_is_not_heard_again),
        CASE(music_follows_its_volume),
        CASE(what_nobody_could_hear_leaves_no_backlog),
        CASE(sound_leaves_the_hash_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
