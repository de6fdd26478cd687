// A world in which `me` runs some steps, with its log kept.
#ifndef TESTS_SIM_BEHAVIOR_PLAY_H
#define TESTS_SIM_BEHAVIOR_PLAY_H

#include "sim/behavior/behavior.h"
#include "sim/fixture.h"

#include <stdio.h>

typedef struct Tank {
    float fuel;
    int32_t shells;
    vn_vec3 home;
} Tank;
VN_COMPONENT(Tank, "tank", VN_F32(fuel), VN_I32(shells), VN_VEC3(home));

typedef struct Game {
    int32_t score;
} Game;
VN_COMPONENT(Game, "game", VN_I32(score));

typedef struct play {
    vn_content *contents[8];
    int content_count;
    vn_world *world;
    vn_entity me;
    char log[2048];
} play;

// Ten ticks a second keep the sums short. The first line of `keys` is line 9.
#define SCENE(keys, more)                                                                          \
    "world: {rate: 10}\ncontrols: {go: [space]}\ncomponents: [tank]\nprefabs:\n"                   \
    "  dot: {attack: 1, radius: 0.1, speed: 10}\n  gem: {}\n  scout: {defense: 1}\nentities:\n"    \
    "  - {name: me, team: foes, " keys "}\n" more

#define HERO "  - {name: hero, team: players, defense: 1000, position: [-30, 0]}\n"

static inline void keep_in_log(void *user, const vn_message *message) {
    char *log = ((play *)user)->log;
    snprintf(log + strlen(log), sizeof((play *)0)->log - strlen(log), "%d:%d: %s\n", message->line,
             message->column, message->text);
}

static inline vn_content *import_into(play *s, const char *text) {
    vn_content_desc desc = {{VN_TYPE(Game), {VN_TYPE(Tank)}}, .log = {keep_in_log, s}};
    return s->contents[s->content_count++] = vn_import_scene_bytes(
               &(vn_bytes){text, strlen(text), SOURCE_DIR "/tests/sim/behavior/scene.yaml"}, &desc);
}

static inline void open_play(play *s, const char *text) {
    *s = (play){0};
    vn_content *content = import_into(s, text);
    assert_string_equal(s->log, "");
    s->world = vn_world_create(&(vn_world_desc){.content = content, .log = {keep_in_log, s}});
    assert_non_null(s->world);
    s->me = vn_find(s->world, "me");
}

static inline void close_play(play *s) {
    vn_world_free(s->world);
    for (int i = 0; i < s->content_count; i++) vn_content_free(s->contents[i]);
}

static inline void reload(play *s, const char *text) {
    assert_int_equal(vn_reload(s->world, import_into(s, text)), VN_OK);
}

// The signals of each of the next ticks, each tick ended by a bar: "a b2||c|" has b with amount 2.
static inline void assert_signals(play *s, const char *wanted) {
    char got[512] = "";
    for (const char *bar = wanted; (bar = strchr(bar, '|')); bar++) {
        run(s->world, 1);
        const char *gap = "";
        VN_EACH_EVENT(s->world, signal, VN_EVENT_SIGNAL) {
            size_t at = strlen(got);
            snprintf(got + at, sizeof got - at, signal.amount != 0 ? "%s%s%g" : "%s%s", gap,
                     vn_name_text(s->world, signal.label), (double)signal.amount);
            gap = " ";
        }
        snprintf(got + strlen(got), sizeof got - strlen(got), "|");
    }
    assert_string_equal(got, wanted);
}

static inline void assert_story(const char *text, const char *signals) {
    play s;
    open_play(&s, text);
    assert_signals(&s, signals);
    assert_string_equal(s.log, "");
    close_play(&s);
}

static inline void assert_logged(const play *s, const char *words) {
    if (!strstr(s->log, words)) fail_msg("'%s' is not in the log: %s", words, s->log);
}

#endif
