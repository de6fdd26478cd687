// A player who holds the rewind key in a crowd, against the crowd's own tick.
#include "harness/stage.h"

#include <math.h>
#include <stdlib.h>

enum { REWIND_SECONDS = 10, MEMORY = 64 << 20, USUAL_COUNT = 100000, HASH_EVERY = 16 };

static Stage *open_crowd(const Bench *bench, int count) {
    double half = sqrt(count) / 2;
    Scene scene = {.size = 0};
    append(&scene,
           "world: {bounds: {min: [%g, %g], max: [%g, %g], mode: wrap}}\n"
           "entities:\n"
           "  - {count: %d, radius: 0.5, solid: true, max_speed: 4,\n"
           "     acceleration: {random: [[-8, -8], [8, 8]]},\n"
           "     position: {random: [[%g, %g], [%g, %g]]}}\n",
           -half, -half, half, half, count, -half, -half, half, half);
    return open_stage(bench, &scene, NULL);
}

// Each tick is timed alone, and with all that the timeline does around it.
typedef struct Stopwatch {
    Samples ticks, recorded, steps;
} Stopwatch;

static void add_rows(Bench *bench, int count, const Stopwatch *times, size_t held) {
    double plain = average_of(&times->ticks) * 1e3;
    Row row = {.unit = "ms a tick",
               .ours = average_of(&times->recorded) * 1e3,
               .worst = worst_of(&times->recorded) * 1e3,
               .against = "a plain tick",
               .theirs = plain,
               .comparison = COST};
    add_row(bench, "ticks that can be rewound", count, row);
    row.unit = "ms at worst";
    row.ours = worst_of(&times->steps) * 1e3;
    row.worst = 0;
    row.target = 8;
    snprintf(row.note, sizeof row.note, "%d steps of %.1f ticks' time on average, in %.0f MiB",
             times->steps.count, average_of(&times->steps) * 1e3 / plain, (double)held / (1 << 20));
    add_row(bench, "a step of rewind", count, row);
}

static void rewind_crowd(Bench *bench, int count, int played, int rewound) {
    size_t budget = (size_t)MEMORY * (size_t)(count > USUAL_COUNT ? count / USUAL_COUNT : 1);
    Stage *stage = open_crowd(bench, count);
    vn_world *world = stage->world;
    vn_timeline *timeline = vn_timeline_create(
        world, &(vn_timeline_desc){
                   .rewind_seconds = REWIND_SECONDS, .rewind_memory = budget, .record = true});
    require(timeline != NULL, "rewind: no timeline could be made");
    Stopwatch *times = allocate(1, sizeof *times);
    times->ticks.clock = times->recorded.clock = times->steps.clock = bench->clock;
    uint64_t *hashes = allocate(played, sizeof *hashes);

    for (int i = 0; i < played; i++) {
        if (i % HASH_EVERY == 0) hashes[i] = vn_hash(world);
        sample_begin(&times->recorded);
        require(vn_timeline_tick(timeline, NULL) == VN_OK, "a tick failed");
        sample_end(&times->recorded);
    }
    for (int at = played - 1; at >= played - rewound; at--) {
        sample_begin(&times->steps);
        uint32_t went = vn_timeline_rewind(timeline, 1);
        sample_end(&times->steps);
        require(went == 1 && (at % HASH_EVERY || vn_hash(world) == hashes[at]),
                "rewind: tick %d did not come back", at);
    }
    size_t held = stage->bytes;
    vn_timeline_free(timeline);
    held -= stage->bytes;
    require(held <= budget + (1 << 20), "rewind: %zu bytes are over the budget", held);
    for (int i = 0; i < rewound && i < bench->ticks; i++) {
        sample_begin(&times->ticks);
        tick(stage);
        sample_end(&times->ticks);
    }
    add_rows(bench, count, times, held);
    free(hashes);
    free(times);
    close_stage(stage);
}

void run_rewind(Bench *bench) {
    int played = bench->ticks * 5 < MAX_SAMPLES ? bench->ticks * 5 : MAX_SAMPLES;
    int reach = REWIND_SECONDS * 60;
    rewind_crowd(bench, size_for(bench, USUAL_COUNT), played,
                 (played < reach ? played : reach) / 2);
    if (!bench->size)
        rewind_crowd(bench, 10 * USUAL_COUNT, bench->ticks / 4 + 1, bench->ticks / 12 + 1);
}
