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

// A valid save can arm weapons with 10,000 shots a tick, which is slow but no fault.
static inline bool is_small(const vn_world *world) { return vn_count(world, NULL) < 2000; }

#endif
