#include "net/clock.h"

#include <math.h>

// Players do not notice this much more or less speed.
#define GENTLE 0.03
// The speed gained for each second of lag. A clock that is 1% off then settles 5 ms from its place.
#define GAIN 2.0
#define SMOOTHING_SECONDS 0.2
// Gentleness would take too long to make up for more seconds than this.
#define FAR 0.1
// A delay hides this share of the latency, and guesses hide the rest.
#define DELAYED_SHARE 0.5
#define LONGEST_DELAY 0.08
#define DELAY_PERIOD 0.5

enum { MAX_EXTRA_TICKS = 16, MAX_DELAY_TICKS = 12 };

double vni_clock_speed(const vni_clock *clock) {
    return clock->ahead > FAR ? 0.75 : 1 - fmin(fmax(clock->ahead * GAIN, -GENTLE), GENTLE);
}

void vni_clock_measure(vni_clock *clock, double ahead, double elapsed) {
    // A late packet can only make a peer seem ahead, so one that seems far behind is.
    bool is_sure = ahead < -FAR || clock->ahead < -FAR;
    clock->ahead += (ahead - clock->ahead) * (is_sure ? 1 : fmin(elapsed / SMOOTHING_SECONDS, 1));
}

int vni_clock_take(vni_clock *clock, int rate) {
    // Without the slack, rounding would make a display at the world's own rate run 0 or 2 a frame.
    int due = (int)(clock->owed + 1e-3);
    clock->owed -= due;
    int extra = clock->ahead < -FAR ? (int)fmin(-clock->ahead * rate, MAX_EXTRA_TICKS) : 0;
    clock->ahead += (double)extra / rate;
    return due + extra;
}

void vni_clock_adapt(vni_clock *clock, double latency, int rate, double elapsed) {
    double wanted = fmin(fmin(latency * DELAYED_SHARE, LONGEST_DELAY) * rate, MAX_DELAY_TICKS);
    double off = fmax(wanted, 1) - clock->delay;
    clock->delay_age += elapsed;
    if (fabs(off) < 0.75 || (clock->delay && clock->delay_age < DELAY_PERIOD)) return;
    clock->delay += clock->delay ? (off > 0 ? 1 : -1) : (int)(off + 0.5);
    clock->delay_age = 0;
}
