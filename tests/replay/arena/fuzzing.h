// What the fuzzers of saves and replays share.
#ifndef ARENA_FUZZING_H
#define ARENA_FUZZING_H

#include "arena.h"

#include <stdlib.h>

static inline void ignore_message(void *user, const vn_message *message) {
    (void)user, (void)message;
}

static const vn_log quiet = {ignore_message, NULL};

// The content that the seeds were made with.
static inline const vn_content *sample_content(void) {
    static vn_content *content;
    vn_bytes pack;
    if (!content &&
        vn_bytes_read(&pack, SOURCE_DIR "/tests/replay/samples/v1.pack", NULL) == VN_OK) {
        content = vn_content_create(&pack, &(vn_content_desc){arena_types()});
        vn_bytes_free(&pack);
    }
    if (!content) abort();
    return content;
}

static inline vn_world *fuzzed_world(void) {
    vn_world_desc desc = {.content = sample_content(), .threads = 1, .log = quiet};
    return arena_world(&desc, ARENA_DUEL);
}

// A valid save can arm weapons with 10,000 shots a tick, or send a body round the world thousands
// of times a tick, past every other. That is slow but no fault, so a run affords only some of it.
enum { RACING_PAIRS = 200 };

static inline bool affords_tick(const vn_world *world, int *racing_pairs) {
    int count = vn_count(world, NULL);
    if (count >= 2000) return false;
    vn_cursor cursor = vn_begin(world, NULL);
    for (vn_entity body; (body = vn_next(&cursor)) != VN_NONE;) {
        if (!(vn_length(vn_velocity(world, body)) < 1e4f)) *racing_pairs += count;
    }
    return *racing_pairs <= RACING_PAIRS;
}

#endif
