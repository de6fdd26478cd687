// Members of a crowd that close in on one hero for half a minute, or that all start at one point.
#include "harness/crowds.h"

// At speed 4, the furthest of 10,000 arrives after some 25 seconds.
static Scene horde_scene(int count, int speed) {
    Scene scene = {.size = 0};
    append(&scene,
           "prefabs:\n"
           "  member: {radius: 0.5, solid: {crowd: true}, chase: {target: hero, speed: %d}}\n"
           "entities:\n"
           "  - {name: hero, radius: 1, solid: {fixed: true}}\n",
           speed);
    scatter(&scene, "prefab: member", count, (Area){.half_side = sqrt(count)});
    return scene;
}

// Its last second is timed, when all press on the hero.
static void time_horde(Bench *bench, int size, int speed, double target) {
    Scene scene = horde_scene(size, speed);
    Stage *stage = open_stage(bench, &scene, NULL);
    int second = bench->ticks / 2 + 1;
    for (int i = 0; i < 29 * second; i++) tick(stage);
    Row row = row_against_swarm(time_ticks(bench, stage, second), swarm_unit(bench), target);
    double spacing = spacing_in(stage->world);
    close_stage(stage);
    require(speed != 4 || spacing >= 0.85, "horde: its spacing shrank to %.2f", spacing);
    snprintf(row.note, sizeof row.note, "a mean spacing of %.2f at the end", spacing);
    char title[32];
    snprintf(title, sizeof title, "horde at speed %d", speed);
    add_row(bench, title, size, row);
}

static void time_pile(Bench *bench, int size, double target) {
    Scene scene = {.size = 0};
    append(&scene,
           "prefabs: {member: {radius: 0.5, solid: {crowd: true}}}\n"
           "entities: [{prefab: member, count: %d}]\n",
           size);
    Stage *stage = open_stage(bench, &scene, NULL);
    Ticks ticks = time_ticks(bench, stage, bench->ticks);
    double spacing = spacing_in(stage->world);
    close_stage(stage);
    require(spacing > 0, "pile: it did not open");
    Row row = row_against_swarm(ticks, swarm_unit(bench), target);
    row.ours = ticks.worst;
    snprintf(row.note, sizeof row.note, "its worst tick; a mean spacing of %.2f at the end",
             spacing);
    add_row(bench, "crowd at one point", size, row);
}

void run_horde(Bench *bench) {
    int size = size_for(bench, 10000);
    time_horde(bench, size, 4, 4);
    time_horde(bench, size, 15, 4);
    time_pile(bench, size, 50);
    Scene scene = horde_scene(size, 4);
    compare_with_chipmunk(bench, "horde at speed 4", &scene, (Crowd){.speed = 4, .closes_in = true},
                          2 * bench->ticks);
    if (bench->size) return;
    time_horde(bench, 10 * size, 15, 0);
    time_pile(bench, 10 * size, 0);
}
