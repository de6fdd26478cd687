// Clocks, and the times of repeated runs.
#ifndef BENCH_SAMPLES_H
#define BENCH_SAMPLES_H

#include <vernier/base.h>

enum { MAX_SAMPLES = 2000 };

typedef struct Samples {
    double (*clock)(void);
    double started;
    int count;
    double seconds[MAX_SAMPLES];
} Samples;

VN_API double wall_clock(void);
VN_API double processor_clock(void);

VN_API void sample_begin(Samples *samples);
VN_API void sample_end(Samples *samples);
VN_API double median_of(const Samples *samples);
VN_API double average_of(const Samples *samples);
VN_API double worst_of(const Samples *samples);

#endif
