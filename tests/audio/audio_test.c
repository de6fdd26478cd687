// From a scene to samples. Each sound is a sine of its own pitch, which tells what was played.
#include "audio/audio.h"
#include "audio/measure.h"
#include "support/unit.h"

#include <vernier/import.h>
#include <vernier/once.h>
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
    "  saucer: {sound: {spawn: hello}}\n"
    "  ship:\n"
    "    mass: 1000\n"
    "    sound: {fire: pew}\n"
    "    parts:\n"
    "      gun: {weapon: {shot: shot, cooldown: 0.01, action: fire}}\n"
    "      aft: {thruster: {force: 1, action: thrust}, sound: {thrust: roar}}\n"
    "entities:\n"
    "  - {prefab: ship, player: 1}\n"
    "  - {prefab: ship, player: 2, position: [-40, 0]}\n";

typedef struct rig {
    vn_content *content;
    vn_world *world;
    vni_audio *audio;
    vni_listener listener;
    void *snapshot;
    size_t size;
} rig;

// Mixes until single sounds are over, and measures the first tenth of a second.
static heard hear(rig *r) {
    float samples[2 * TENTH];
    vni_audio_frame(r->audio, r->world, &r->listener);
    vni_audio_mix(r->audio, samples, TENTH);
    heard h = measure(samples, TENTH);
    vni_audio_mix(r->audio, samples, TENTH);
    return h;
}

#define assert_hears(r, pitch) assert_float_equal(hear(r).frequency, pitch, 11)
#define assert_silent(r) assert_true(hear(r).loudness == 0)

static int set_up(void **state) {
    rig *r = *state = test_calloc(1, sizeof *r);
    r->content = vn_import_scene_bytes(&(vn_bytes){scene, strlen(scene), "sounds.yaml"}, NULL);
    assert_non_null(r->content);
    r->world = vn_world_create(&(vn_world_desc){.content = r->content});
    r->audio = vni_audio_create(r->content, NULL);
    r->listener = (vni_listener){.reach = 40, .volume = 1};
    assert_silent(r);
    r->size = vn_snapshot_size(r->world);
    r->snapshot = test_malloc(r->size);
    return vn_snapshot(r->world, r->snapshot, r->size) != VN_OK;
}

static int tear_down(void **state) {
    rig *r = *state;
    vni_audio_free(r->audio);
    vn_world_free(r->world);
    vn_content_free(r->content);
    test_free(r->snapshot);
    test_free(r);
    return 0;
}

static void tick(rig *r, int player, const char *action) {
    vn_input input = {0};
    if (action) vn_hold(r->world, &input, player, action, 1);
    assert_int_equal(vn_tick(r->world, &input), VN_OK);
    vni_audio_tick(r->audio, r->world);
}

static void idle(rig *r) { tick(r, 0, NULL); }

static void roll_back(rig *r) {
    assert_int_equal(vn_restore(r->world, r->snapshot, r->size), VN_OK);
}

static void spawn(rig *r, const char *prefab, float y) {
    vn_set_position(r->world, vn_spawn(r->world, prefab, NULL), vn_xy(0, y));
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

static void cue_both(vn_world *world) { vn_cue(world, "both", vn_xy(1e4f, 0)); }

TEST(a_cue_plays_its_sound_with_its_layers_wherever_it_is) {
    rig *r = *state;
    vn_add_system(r->world, &(vn_system){"cue", cue_both});
    idle(r);
    assert_hears(r, CUE);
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
    rig *r = *state;
    for (int run = 0; run < 3; run++) {
        roll_back(r);
        for (int i = 0; i < run; i++) vn_spawn(r->world, NULL, NULL);
        spawn(r, "saucer", 30);
        vn_entity rock = vn_spawn(r->world, "rock", NULL);
        idle(r);
        assert_hears(r, run == 0 ? SPAWN : 0);
        vn_set_defense(r->world, rock, 1);
        spawn(r, "shot", -5);
        idle(r);
        assert_false(vn_alive(r->world, rock));
        assert_hears(r, run == 0 ? DEATH : 0);
    }
}

TEST(sounds_are_placed_and_fade_off_screen) {
    rig *r = *state;
    tick(r, 2, "fire");
    heard h = hear(r);
    assert_true(h.peak[LEFT] > 2 * h.peak[RIGHT] && h.peak[RIGHT] > 0);
    r->listener.centre = vn_xy(500, 0);
    hear(r);
    tick(r, 2, "fire");
    assert_silent(r);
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
    rig *r = *state;
    tick(r, 1, "fire");
    assert_hears(r, FIRE);
    roll_back(r);
    vni_audio_jump(r->audio);
    tick(r, 1, "fire");
    assert_hears(r, FIRE);
}

TEST(a_burn_loops_and_follows_pause_and_rewind) {
    rig *r = *state;
    tick(r, 1, "thrust");
    for (int i = 0; i < 8; i++) assert_hears(r, THRUST);
    r->listener.paused = true;
    hear(r);
    assert_silent(r);
    r->listener.paused = false;
    assert_hears(r, THRUST);
    roll_back(r); // no event says that the burn is over
    hear(r);
    assert_silent(r);
}

TEST(music_follows_its_volume) {
    rig *r = *state;
    r->listener.music_volume = 1;
    assert_hears(r, MUSIC);
    float full = hear(r).loudness;
    r->listener.volume = 0.5f;
    hear(r);
    assert_float_equal(hear(r).loudness, full / 4, 0.002f);
}

TEST(what_nobody_could_hear_leaves_no_backlog) {
    rig *r = *state;
    tick(r, 1, "fire");
    vni_audio_chime(r->audio, VNI_CHIME_CHOOSE);
    vni_audio_mix(r->audio, NULL, 0);
    assert_silent(r);
    tick(r, 1, "fire");
    assert_hears(r, FIRE);
}

TEST(sound_leaves_the_hash_alone) {
    rig *r = *state;
    vn_world *deaf = vn_world_create(&(vn_world_desc){.content = r->content});
    for (int i = 0; i < 10; i++) {
        vn_input input = {0};
        vn_hold(deaf, &input, 1, i % 2 ? "fire" : "thrust", 1);
        vn_tick(deaf, &input);
        tick(r, 1, i % 2 ? "fire" : "thrust");
        hear(r);
    }
    assert_true(vn_hash(deaf) == vn_hash(r->world));
    vn_world_free(deaf);
}

// Runs the first tick again with the given players firing, and returns whose shots are new.
static unsigned new_shots(rig *r, vn_once *once, unsigned players) {
    roll_back(r);
    vn_input input = {0};
    for (int player = 1; player <= 2; player++) {
        vn_hold(r->world, &input, player, "fire", (float)(players >> player & 1));
    }
    vn_tick(r->world, &input);
    unsigned heard_from = 0;
    vn_event event;
    for (int i = 0; vn_once_next(once, r->world, &i, &event);) {
        heard_from += 1u << vn_player(r->world, event.entity);
    }
    return heard_from;
}

TEST(a_host_gets_each_event_once) {
    enum { FIRST = 1 << 1, SECOND = 1 << 2 };
    rig *r = *state;
    vn_once *once = vn_once_create(NULL);
    assert_int_equal(new_shots(r, once, SECOND), SECOND);
    assert_int_equal(new_shots(r, once, FIRST | SECOND), FIRST);
    assert_int_equal(new_shots(r, once, 0), 0);
    assert_int_equal(new_shots(r, once, FIRST | SECOND), 0);
    vn_once_forget(once);
    assert_int_equal(new_shots(r, once, FIRST), FIRST);
    vn_once_free(once);
}

TEST(a_host_gets_only_the_surplus_of_many_like_events) {
    rig *r = *state;
    vn_once *once = vn_once_create(NULL);
    static const int cues[] = {3000, 2000, 3005}, expected[] = {3000, 0, 5};
    for (int run = 0; run < 3; run++) {
        roll_back(r);
        vn_tick(r->world, NULL);
        for (int i = 0; i < cues[run]; i++) vn_cue(r->world, "bonus", vn_xy(0, 0));
        int given = 0;
        vn_event event;
        for (int i = 0; vn_once_next(once, r->world, &i, &event);) given++;
        assert_int_equal(given, expected[run]);
    }
    vn_once_free(once);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(firing_hitting_and_dying_have_their_sounds),
        CASE(a_cue_plays_its_sound_with_its_layers_wherever_it_is),
        CASE(a_spawn_is_heard_once),
        CASE(a_body_with_another_handle_appears_and_dies_with_one_sound),
        CASE(sounds_are_placed_and_fade_off_screen),
        CASE(ticks_that_run_again_play_only_what_is_new),
        CASE(after_a_rewind_the_same_tick_is_new),
        CASE(a_burn_loops_and_follows_pause_and_rewind),
        CASE(music_follows_its_volume),
        CASE(what_nobody_could_hear_leaves_no_backlog),
        CASE(sound_leaves_the_hash_alone),
        CASE(a_host_gets_each_event_once),
        CASE(a_host_gets_only_the_surplus_of_many_like_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
