// Which keyframes rewind keeps, so that no step back has to run more than a few ticks.
//
// They lie close together near the present, and ever further apart before it. Each step back spends
// what is left of its ticks on the gap that is widest for its distance, so that every gap has been
// cut fine by the time that the present reaches it. The keyframes that it has passed make the room.
#ifndef VNI_REWIND_PLAN_H
#define VNI_REWIND_PLAN_H

#include "replay/timeline/keyframes.h"

// How many ticks a step back may run. It is more where few keyframes fit.
uint32_t vni_ticks_for_a_step(const vni_keyframes *keyframes);

// In play: keeps the world, which is at `now`, if a keyframe is due.
void vni_keep_in_play(vni_keyframes *keyframes, uint32_t now);

// Ticks to run from a keyframe, in order to keep another.
typedef struct vni_rerun {
    const vni_keyframe *from; // NULL if there is nothing to do
    uint32_t to;
    float urgency;
} vni_rerun;

// In a rewind to `now`: what best to do with so many ticks.
vni_rerun vni_next_stretch(vni_keyframes *keyframes, uint32_t now, uint32_t ticks);

// In a rewind to `now`: keeps the world, which is at `position`, unless that costs a keyframe that
// would be missed with more than this urgency.
void vni_keep_in_rewind(vni_keyframes *keyframes, uint32_t position, uint32_t now, float urgency);

// In a rewind to `now`: the same for a position on the way there from the last keyframe.
void vni_keep_on_the_way(vni_keyframes *keyframes, uint32_t position, uint32_t now);

#endif
