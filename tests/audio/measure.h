// Measures of mixed sound, which is pairs of left and right.
#ifndef TESTS_AUDIO_MEASURE_H
#define TESTS_AUDIO_MEASURE_H

#include "audio/synth.h"

#include <math.h>

enum { LEFT, RIGHT, TENTH = VNI_AUDIO_RATE / 10 };

typedef struct heard {
    float peak[2];
    float loudness;  // the root mean square of the left side
    float frequency; // by how often the left side rises through zero
    float jump;      // its greatest change from one sample to the next
} heard;

static inline heard measure(const float *samples, int frames) {
    heard h = {0};
    int rises = 0;
    for (int i = 0; i < frames; i++) {
        float now = samples[2 * i], before = i ? samples[2 * i - 2] : now;
        h.peak[LEFT] = fmaxf(h.peak[LEFT], fabsf(now));
        h.peak[RIGHT] = fmaxf(h.peak[RIGHT], fabsf(samples[2 * i + 1]));
        h.loudness += now * now / (float)frames;
        h.jump = fmaxf(h.jump, fabsf(now - before));
        rises += before < 0 && now >= 0;
    }
    h.loudness = sqrtf(h.loudness);
    h.frequency = (float)rises * VNI_AUDIO_RATE / (float)frames;
    return h;
}

#endif
