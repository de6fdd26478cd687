// The fixed-timestep accumulator: turns the uneven time between frames into whole ticks.
#ifndef VNI_PACER_H
#define VNI_PACER_H

#include <vernier/base.h>

// A frame counts for at most this many seconds, so the game never races to catch up after a stall.
#define VNI_LONGEST_FRAME 0.2

// A zeroed pacer is ready for use.
typedef struct vni_pacer {
    double accumulator; // the part of a tick that has passed and has not run
} vni_pacer;

// How many ticks of `dt` seconds are due after `elapsed` more, at `speed` times the usual.
static inline int vni_pacer_advance(vni_pacer *pacer, double elapsed, double speed, double dt) {
    if (elapsed > VNI_LONGEST_FRAME) elapsed = VNI_LONGEST_FRAME;
    if (elapsed > 0) pacer->accumulator += elapsed * speed / dt;
    // Without the slack, rounding would make a display at the world's own rate run 0 or 2 a frame.
    int due = (int)(pacer->accumulator + 1e-3);
    pacer->accumulator -= due;
    return due;
}

// How much of the last tick a frame should not show yet.
static inline float vni_pacer_lag(const vni_pacer *pacer) {
    return pacer->accumulator > 0 ? (float)(1 - pacer->accumulator) : 1;
}

#endif
