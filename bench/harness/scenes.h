// The scene texts that more than one workload uses.
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include <vernier/base.h>

typedef struct Scene {
    char text[16384];
    size_t size;
} Scene;

// A square that bodies start in.
typedef struct Area {
    double x, y, half_side;
} Area;

void append(Scene *scene, const char *format, ...) VN_PRINTF(2);

// The square with 40 square units for each of `count` bodies.
Area swarm_area(int count);

// A world that wraps around `area`, or has no bounds if that is empty, and the prefabs `bullet` and
// `target`. It ends in an open list of entities.
Scene swarm_prefabs(Area area);

// Adds `count` entities with the given keys, evenly over `area`, with even headings.
void scatter(Scene *scene, const char *keys, int count, Area area);

// Adds nine bullets to each target.
void scatter_swarm(Scene *scene, int count, Area area);

Scene swarm_scene(int count);

// Bodies that accelerate and spin on all three axes, in a cube that wraps.
enum { MOVE_HALF_SIDE = 500 };
Scene move_scene(int count);

#endif
