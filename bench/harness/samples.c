#define _POSIX_C_SOURCE 200809L
#include "harness/samples.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double wall_clock(void) { return read_clock(CLOCK_MONOTONIC); }

double processor_clock(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

void sample_begin(Samples *samples) { samples->started = samples->clock(); }

void sample_end(Samples *samples) {
    double seconds = samples->clock() - samples->started;
    if (samples->count < MAX_SAMPLES) samples->seconds[samples->count++] = seconds;
}

static int ascending(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double ranked(const Samples *samples, int rank) {
    if (samples->count == 0) return 0;
    double sorted[MAX_SAMPLES];
    memcpy(sorted, samples->seconds, (size_t)samples->count * sizeof *sorted);
    qsort(sorted, (size_t)samples->count, sizeof *sorted, ascending);
    return sorted[rank];
}

double median_of(const Samples *samples) { return ranked(samples, samples->count / 2); }

double worst_of(const Samples *samples) { return ranked(samples, samples->count - 1); }

double average_of(const Samples *samples) {
    double sum = 0;
    for (int i = 0; i < samples->count; i++) sum += samples->seconds[i];
    return sum / samples->count;
}
