#include "harness/scenes.h"

#include "harness/bench.h"

#include <math.h>
#include <stdarg.h>

void append(Scene *scene, const char *format, ...) {
    size_t room = sizeof scene->text - scene->size;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(scene->text + scene->size, room, format, arguments);
    va_end(arguments);
    require(length >= 0 && (size_t)length < room, "a scene's text is too long");
    scene->size += (size_t)length;
}

Area swarm_area(int count) { return (Area){.half_side = round(sqrt(40.0 * count) / 2)}; }

Scene swarm_prefabs(Area area) {
    Scene scene = {.size = 0};
    double half = area.half_side;
    if (half > 0) {
        append(&scene, "world: {bounds: {min: [%g, %g], max: [%g, %g], mode: wrap}}\n", -half,
               -half, half, half);
    }
    append(&scene, "prefabs:\n"
                   "  bullet: {radius: 0.25, speed: 20, attack: 1}\n"
                   "  target: {radius: 1, speed: 2, defense: 1000000}\n"
                   "entities:\n");
    return scene;
}

void scatter(Scene *scene, const char *keys, int count, Area area) {
    if (count == 0) return;
    append(scene,
           "  - {%s, count: %d, rotation: {random: [0, 360]},\n"
           "     position: {random: [[%.2f, %.2f], [%.2f, %.2f]]}}\n",
           keys, count, area.x - area.half_side, area.y - area.half_side, area.x + area.half_side,
           area.y + area.half_side);
}

void scatter_swarm(Scene *scene, int count, Area area) {
    scatter(scene, "prefab: target", count / 10, area);
    scatter(scene, "prefab: bullet", count - count / 10, area);
}

Scene swarm_scene(int count) {
    Scene scene = swarm_prefabs(swarm_area(count));
    scatter_swarm(&scene, count, swarm_area(count));
    return scene;
}

Scene move_scene(int count) {
    Scene scene = {.size = 0};
    int half = MOVE_HALF_SIDE;
    append(&scene,
           "world: {bounds: {min: [%d, %d, %d], max: [%d, %d, %d], mode: wrap}}\n"
           "entities:\n"
           "  - count: %d\n"
           "    position: {random: [[%d, %d, %d], [%d, %d, %d]]}\n"
           "    velocity: {random: [[-20, -20, -20], [20, 20, 20]]}\n"
           "    acceleration: {random: [[-2, -2, -2], [2, 2, 2]]}\n"
           "    rotation: {random: [[0, 0, 0], [360, 360, 360]]}\n"
           "    spin: {random: [[-90, -90, -90], [90, 90, 90]]}\n"
           "    spin_acceleration: {random: [[-9, -9, -9], [9, 9, 9]]}\n",
           -half, -half, -half, half, half, half, count, -half, -half, -half, half, half, half);
    return scene;
}
