// A replay that has been read: the path that was kept, with all that was rewound left out.
#ifndef VNI_REPLAY_H
#define VNI_REPLAY_H

#include "replay/recording/chunk.h"
#include "replay/recording/input_coder.h"
#include "replay/timeline/keyframes.h"

// The inputs from `start` up to the next span's, still packed.
typedef struct vni_span {
    uint32_t start;
    vni_reader bytes;
    vni_input_model model;
} vni_span;

// What happens on reaching a position: a save replaces the world, or else its hash is checked.
typedef struct vni_checkpoint {
    uint32_t position;
    uint64_t digest; // of the data that the game ran on
    uint64_t hash;
    vn_bytes save;
} vni_checkpoint;

struct vn_replay {
    vni_arena arena;
    const char *name;
    uint64_t seed;
    uint32_t mode, rules;
    bool cut_short;
    VNI_ARRAY(vni_span) spans;
    VNI_ARRAY(vni_checkpoint) checkpoints; // only those of the segment that is played
    uint32_t first, last;                  // that segment, in positions of the whole recording

    vn_timeline *timeline;
    uint32_t position;
    vni_keyframes keyframes;
    const vni_span *decoded;
    vn_input inputs[VNI_MAX_CHUNK_TICKS];
};

#endif
