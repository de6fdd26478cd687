#include "harness/stage.h"

#include <vernier/import.h>

#include <stdlib.h>
#include <string.h>

typedef union BlockHeader {
    size_t size;
    max_align_t alignment;
} BlockHeader;

static void *counting_resize(void *user, void *memory, size_t size) {
    Stage *stage = user;
    BlockHeader *block = memory ? (BlockHeader *)memory - 1 : NULL;
    size_t old_size = block ? block->size : 0;
    if (size == 0) {
        stage->bytes -= old_size;
        free(block);
        return NULL;
    }
    block = realloc(block, sizeof *block + size);
    if (!block) return NULL;
    block->size = size;
    stage->allocations++;
    stage->bytes += size - old_size;
    if (stage->bytes > stage->peak_bytes) stage->peak_bytes = stage->bytes;
    return block + 1;
}

Stage *open_stage(const Bench *bench, const Scene *scene, const StageDesc *desc) {
    StageDesc given = desc ? *desc : (StageDesc){0};
    Stage *stage = allocate(1, sizeof *stage);
    stage->clock = given.threads > 1 ? wall_clock : bench->clock;
    double started = stage->clock();
    stage->content = vn_import_scene_bytes(
        &(vn_bytes){scene->text, scene->size, scratch_path("scene.yaml").text},
        &(vn_content_desc){.types = given.types});
    require(stage->content != NULL, "this scene was refused:\n%s", scene->text);
    stage->world = vn_world_create(&(vn_world_desc){
        .content = stage->content,
        .threads = given.threads ? given.threads : 1,
        .simd = given.simd ? given.simd : bench->simd,
        .allocator = {counting_resize, stage},
        .clock = bench->phases ? stage->clock : NULL,
    });
    require(stage->world != NULL, "no world could be made");
    stage->spawn_seconds = stage->clock() - started;
    return stage;
}

void close_stage(Stage *stage) {
    vn_world_free(stage->world);
    vn_content_free(stage->content);
    require(stage->bytes == 0, "a world left %zu bytes behind", stage->bytes);
    free(stage);
}

void tick(Stage *stage) { require(vn_tick(stage->world, NULL) == VN_OK, "a tick failed"); }

enum { MAX_PHASES = 32 };

typedef struct Phases {
    const char *names[MAX_PHASES];
    Samples times[MAX_PHASES];
} Phases;

static void gather_phases(Phases *phases, const vn_world *world) {
    const vn_timing *timings;
    int count = vn_timings(world, &timings);
    for (int i = 0; i < count && i < MAX_PHASES; i++) {
        Samples *times = &phases->times[i];
        phases->names[i] = timings[i].name;
        times->seconds[times->count++] = timings[i].seconds;
    }
}

static void print_phases(const Phases *phases) {
    for (int i = 0; i < MAX_PHASES && phases->names[i]; i++) {
        printf("%s %s %.3f", i ? "," : "  [mean ms]", phases->names[i],
               average_of(&phases->times[i]) * 1e3);
    }
    if (phases->names[0]) printf("\n");
}

Ticks time_ticks(const Bench *bench, Stage *stage, int count) {
    Ticks ticks = {0};
    Samples samples = {.clock = stage->clock};
    Phases *phases = allocate(1, sizeof *phases);
    for (int i = 0; i < count; i++) {
        long allocations = stage->allocations;
        sample_begin(&samples);
        tick(stage);
        sample_end(&samples);
        if (i >= count / 2) ticks.late_allocations += stage->allocations - allocations;
        VN_EACH_EVENT(stage->world, hit, VN_EVENT_HIT) ticks.hits++;
        if (bench->phases) gather_phases(phases, stage->world);
    }
    print_phases(phases);
    free(phases);
    ticks.mean = average_of(&samples) * 1e3;
    ticks.worst = worst_of(&samples) * 1e3;
    ticks.alive = vn_count(stage->world, NULL);
    ticks.hash = vn_hash(stage->world);
    return ticks;
}

Ticks time_scene(const Bench *bench, const Scene *scene, const StageDesc *desc, int count) {
    Stage *stage = open_stage(bench, scene, desc);
    Ticks ticks = time_ticks(bench, stage, count);
    close_stage(stage);
    return ticks;
}

Row row_of_ticks(Ticks ticks) {
    return (Row){.unit = "ms a tick", .ours = ticks.mean, .worst = ticks.worst};
}

double swarm_unit(const Bench *bench) {
    Scene scene = swarm_scene(size_for(bench, 100000));
    return time_scene(bench, &scene, NULL, bench->ticks).mean;
}

Row row_against_swarm(Ticks ticks, double swarm, double target) {
    Row row = row_of_ticks(ticks);
    row.against = "one swarm";
    row.theirs = swarm;
    row.comparison = COST;
    row.target = target;
    return row;
}

Row row_of_items(const Samples *samples, int items, const char *unit) {
    return (Row){.unit = unit,
                 .ours = median_of(samples) * 1e9 / items,
                 .worst = worst_of(samples) * 1e9 / items};
}
