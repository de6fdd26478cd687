// Solids that fill a wrapping square, and each accelerate their own way.
#include "harness/stage.h"

void run_crowd(Bench *bench) {
    int size = size_for(bench, 100000);
    double half = round(sqrt(size) / 2);
    Scene scene = {.size = 0};
    append(&scene, "world: {bounds: {min: [%g, %g], max: [%g, %g]}}\nentities:\n", -half, -half, half, half);
    scatter(&scene, "radius: 0.5, solid: {}, max_speed: 4, acceleration: {random: [[-8, -8], [8, 8]]}", size, (Area){.half_side = half});
    Ticks t = time_scene(bench, &scene, NULL, bench->ticks);
    printf("%llx\n", (unsigned long long)t.hash);
    add_row(bench, "crowd", size, row_of_ticks(t));
}
