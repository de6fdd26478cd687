// Solids that fill a wrapping square, one to each square unit, and each accelerate their own way.
#include "harness/crowds.h"

static double half_side_for(int count) { return round(sqrt(count) / 2); }

static Scene crowd_scene(int count) {
    double half = half_side_for(count);
    Scene scene = {.size = 0};
    append(&scene,
           "world: {bounds: {min: [%g, %g], max: [%g, %g], mode: wrap}}\n"
           "prefabs: {member: {radius: 0.5, solid: {}, max_speed: 4}}\n"
           "entities:\n",
           -half, -half, half, half);
    scatter(&scene, "prefab: member, acceleration: {random: [[-8, -8], [8, 8]]}", count,
            (Area){.half_side = half});
    return scene;
}

static Ticks time_crowd(Bench *bench, int size, int ticks, double target) {
    Scene scene = crowd_scene(size);
    double swarm = swarm_unit(bench);
    Stage *stage = open_stage(bench, &scene, NULL);
    double before = spacing_in(stage->world);
    Ticks ours = time_ticks(bench, stage, ticks);
    double after = spacing_in(stage->world);
    close_stage(stage);
    require(after > before, "crowd: its members were not pushed apart");
    Row row = row_against_swarm(ours, swarm, target);
    snprintf(row.note, sizeof row.note, "the spacing goes from %.2f to %.2f", before, after);
    add_row(bench, "crowd", size, row);
    return ours;
}

void run_crowd(Bench *bench) {
    int size = size_for(bench, 100000);
    Ticks one = time_crowd(bench, size, bench->ticks, 12);

    Scene scene = crowd_scene(size);
    Ticks two = time_scene(bench, &scene, &(StageDesc){.threads = 2}, bench->ticks);
    require(two.hash == one.hash, "crowd: two threads give another hash than one");
    Row row = row_of_ticks(two);
    row.against = "one thread";
    row.theirs = one.mean;
    add_row(bench, "crowd on two threads", size, row);

    Crowd peer = {.half_side = (float)half_side_for(size), .speed = 4};
    compare_with_chipmunk(bench, "crowd", &scene, peer, bench->ticks / 2 + 1);
    if (!bench->size) time_crowd(bench, 10 * size, bench->ticks, 0);
}
