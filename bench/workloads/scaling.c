// Time and memory for each body, as the swarm grows tenfold three times. In proportion means here
// that a body's time no more than doubles in a step, which leaves room for falling out of a cache,
// and that its memory grows by no more than a quarter.
#include "harness/stage.h"

void run_scaling(Bench *bench) {
    int largest = size_for(bench, 10000000);
    Row time = {.unit = "ns a body", .comparison = COST, .target = 2};
    Row memory = {.unit = "bytes a body", .comparison = COST, .target = 1.25};
    for (int divisor = 1000; divisor >= 1; divisor /= 10) {
        int size = largest / divisor;
        if (size < 1000) continue;
        Scene scene = swarm_scene(size);
        Stage *stage = open_stage(bench, &scene, NULL);
        Ticks ticks = time_ticks(bench, stage, bench->ticks);
        time.ours = ticks.mean * 1e6 / size;
        time.worst = ticks.worst * 1e6 / size;
        memory.ours = (double)stage->peak_bytes / size;
        close_stage(stage);
        add_row(bench, "scaling of time", size, time);
        add_row(bench, "scaling of memory", size, memory);
        time.against = memory.against = "a tenth as many";
        time.theirs = time.ours;
        memory.theirs = memory.ours;
    }
}
