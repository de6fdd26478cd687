// Runs a world ahead of the input that is known, and takes back what was guessed wrongly.
//
// There is one snapshot, of the last final tick. From there ticks run again, first those that have
// become final and then the guesses. So each tick ends up running once with the world as all peers
// have it, which is when it is recorded, hashed and scored.
#ifndef VNI_ROLLBACK_H
#define VNI_ROLLBACK_H

#include "net/stream.h"
#include "replay/timeline/keyframes.h"

#include <vernier/net.h>

enum {
    VNI_MAX_GUESSED_TICKS = 48,
    VNI_FINAL_BATCH = 8, // right guesses wait until so many can be made final at once
    VNI_CHECKPOINTS = 16,
    VNI_CHECKPOINT_TICKS = 8,
};

// A final tick that peers compare, kept so that they can find how it differs.
typedef struct vni_net_checkpoint {
    vni_keyframe frame; // its position is the tick; 0 for none
    uint32_t hash;
} vni_net_checkpoint;

typedef struct vni_rollback {
    const vn_net_desc *desc;
    vn_timeline *timeline; // NULL while there is no game
    vn_world *world;
    int players;

    vni_input_stream streams[VN_MAX_PLAYERS]; // as the host has settled them
    vni_input_stream unsettled; // a guest's own input, until the host has sent it back
    int local;                  // the player of that, or 0

    uint32_t final, present;
    vni_keyframe base; // the world at `final`, while that is before `present`
    vn_input guesses[VNI_MAX_GUESSED_TICKS + VNI_FINAL_BATCH]; // by tick
    vn_result result;                                          // the first failure

    vni_net_checkpoint checkpoints[VNI_CHECKPOINTS];
    uint32_t latest_checkpoint;
} vni_rollback;

// Forgets all input, and goes on from the world as it is now.
void vni_rollback_restart(vni_rollback *rollback);
void vni_rollback_free(vni_rollback *rollback);

// The first tick for which some player's input is not settled.
uint32_t vni_settled_end(const vni_rollback *rollback);

// Brings the world up to date with the input that has come. Unless `hurry` is set, that may leave
// some ticks for later which could be final. True if a guess was wrong.
bool vni_rollback_correct(vni_rollback *rollback, bool hurry);

// Runs the tick `present`.
void vni_rollback_step(vni_rollback *rollback);

// Takes the world back to `final`, and drops the guesses.
void vni_rollback_settle(vni_rollback *rollback);

static inline uint32_t vni_checkpoint_slot(uint32_t tick) {
    // Rounded up, so that the one at a game's end does not replace the one before it.
    return (tick + VNI_CHECKPOINT_TICKS - 1) / VNI_CHECKPOINT_TICKS % VNI_CHECKPOINTS;
}

// NULL if that tick was none, or is no longer kept.
const vni_net_checkpoint *vni_checkpoint_at(const vni_rollback *rollback, uint32_t tick);

// Saves the world of a checkpoint, or with NULL that of `final`, and leaves the world as it was.
vn_result vni_rollback_save(vni_rollback *rollback, const vni_net_checkpoint *checkpoint,
                            vn_bytes *save);

#endif
