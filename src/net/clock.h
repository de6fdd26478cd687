// When ticks are due. The host keeps its own time, and each guest keeps in step with it.
#ifndef VNI_CLOCK_H
#define VNI_CLOCK_H

#include <vernier/base.h>

// Zero is a clock that is in step.
typedef struct vni_clock {
    double owed;  // ticks that have come due, and not yet run
    double ahead; // seconds by which this peer is in front of where it should be, smoothed
    int delay;    // of local input, in ticks
    double delay_age;
} vni_clock;

// 1, or a few percent more or less.
double vni_clock_speed(const vni_clock *clock);

// Takes one measure of `ahead`, which is good for `elapsed` seconds.
void vni_clock_measure(vni_clock *clock, double ahead, double elapsed);

// Takes the whole ticks that are owed, with more for a peer that is far behind.
int vni_clock_take(vni_clock *clock, int rate);

// Moves the delay towards what suits the seconds that input takes to reach the farthest player.
void vni_clock_adapt(vni_clock *clock, double latency, int rate, double elapsed);

#endif
