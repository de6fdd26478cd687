// What the tests of this folder share: the arena, a log to search, and an allocator to watch.
#ifndef REPLAY_FIXTURE_H
#define REPLAY_FIXTURE_H

#include "arena/arena.h"
#include "base/exact.h"
#include "base/memory.h"

#include <vernier/import.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define assert_ok(result) assert_int_equal(result, VN_OK)

typedef struct watched_memory {
    size_t allocations, bytes;
    size_t fail_at; // the number of the one allocation that fails, or 0
} watched_memory;

static inline void *watched_resize(void *user, void *memory, size_t size) {
    enum { HEAD = 16 };
    watched_memory *watch = user;
    if (size && ++watch->allocations == watch->fail_at) return NULL;
    size_t *block = memory ? (size_t *)((char *)memory - HEAD) : NULL;
    watch->bytes += size - (block ? *block : 0);
    if (size == 0) {
        free(block);
        return NULL;
    }
    size_t *resized = realloc(block, size + HEAD);
    if (!resized) abort();
    *resized = size;
    return (char *)resized + HEAD;
}

typedef struct fixture {
    vn_content *content;
    vn_log log;
    char heard[2048];
    watched_memory memory;
    vn_world *worlds[8];
    vn_content *contents[8];
    int world_count, content_count;
} fixture;

static inline void hear(void *user, const vn_message *message) {
    fixture *f = user;
    size_t used = strlen(f->heard);
    snprintf(f->heard + used, sizeof f->heard - used, "%s: %s\n",
             message->file ? message->file : "", message->text);
}

// Checks what was logged since the last check.
static inline void assert_heard(fixture *f, const char *words) {
    if (!strstr(f->heard, words))
        fail_msg("expected '%s' in the log, which has: %s", words, f->heard);
    f->heard[0] = 0;
}

static inline vn_content *keep_content(fixture *f, vn_content *content) {
    assert_non_null(content);
    return f->contents[f->content_count++] = content;
}

static inline vn_content *content_of(fixture *f, const char *yaml, vn_types types) {
    return keep_content(f, vn_import_scene_bytes(&(vn_bytes){yaml, strlen(yaml), "test.yaml"},
                                                 &(vn_content_desc){types}));
}

// The arena with one piece of its scene replaced by another of the same length.
static inline vn_content *edited_arena(fixture *f, const char *before, const char *after) {
    vn_bytes scene;
    assert_ok(vn_bytes_read(&scene, ARENA_SCENE, NULL));
    char *place = strstr(scene.data, before);
    assert_non_null(place);
    for (size_t i = 0; place && after[i]; i++) place[i] = after[i];
    vn_content *content = content_of(f, scene.data, arena_types());
    vn_bytes_free(&scene);
    return content;
}

static inline vn_world_desc desc_of(fixture *f, const vn_content *content) {
    return (vn_world_desc){
        .content = content, .threads = 1, .allocator = {watched_resize, &f->memory}, .log = f->log};
}

static inline vn_world *keep_world(fixture *f, vn_world *world) {
    assert_non_null(world);
    return f->worlds[f->world_count++] = world;
}

static inline vn_world *world_of(fixture *f, const vn_content *content) {
    vn_world_desc desc = desc_of(f, content);
    return keep_world(f, vn_world_create(&desc));
}

static inline vn_world *arena_of(fixture *f, const vn_content *content, uint64_t seed) {
    vn_world_desc desc = desc_of(f, content);
    desc.seed = seed;
    return keep_world(f, arena_world(&desc, ARENA_DUEL));
}

static inline vn_world *new_arena(fixture *f) { return arena_of(f, f->content, 0); }

static inline vn_input bot_input(const vn_world *world) {
    vn_input input = {0};
    arena_bot(world, &input);
    vn_round_input(&input);
    return input;
}

// Lets the bot play, through `timeline` if there is one.
static inline void play(vn_world *world, vn_timeline *timeline, int ticks) {
    for (int i = 0; i < ticks; i++) {
        vn_input input = bot_input(world);
        assert_ok(timeline ? vn_timeline_tick(timeline, &input) : vn_tick(world, &input));
    }
}

static inline vn_bytes save_of(vn_world *world) {
    vn_bytes save;
    assert_ok(vn_save(world, &save));
    save.name = "test.save";
    return save;
}

static inline void copy_world(vn_world *to, vn_world *from) {
    vn_bytes save = save_of(from);
    assert_ok(vn_load(to, &save));
    vn_bytes_free(&save);
}

static inline uint32_t random_below(uint64_t *sequence, uint32_t limit) {
    return vni_random_bits(sequence) % limit;
}

static inline int set_up(void **state) {
    fixture *f = *state = calloc(1, sizeof *f);
    if (!f) return -1;
    f->log = (vn_log){hear, f};
    f->content = keep_content(f, vn_import_scene(ARENA_SCENE, &(vn_content_desc){arena_types()}));
    return 0;
}

// It fails if the worlds' allocator has not got everything back.
static inline int tear_down(void **state) {
    fixture *f = *state;
    while (f->world_count) vn_world_free(f->worlds[--f->world_count]);
    while (f->content_count) vn_content_free(f->contents[--f->content_count]);
    bool leaked = f->memory.bytes != 0;
    free(f);
    return leaked;
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

#endif
