// Uneven worlds, each against the even swarm of its size. Only the first ticks are timed, before
// the denser cases have used up their bullets. The ratio makes no allowance for the pairs that
// really meet: the note gives their number.
#include "harness/stage.h"

#include <stdlib.h>
#include <string.h>

enum { CLIFF_TICKS = 30, FEW = 16 };

static Scene dense_clusters(int count) {
    Area world = swarm_area(count);
    Scene scene = swarm_prefabs(world);
    for (int i = 0; i < FEW; i++) {
        int column = i % 4, row = i / 4;
        Area tenth = {(column - 1.5) * world.half_side / 2, (row - 1.5) * world.half_side / 2,
                      swarm_area(count / FEW / 10).half_side};
        scatter_swarm(&scene, count / FEW, tenth);
    }
    return scene;
}

// The huge ones share the bullets' team, or they would swallow them all in the first tick.
static Scene tiny_and_huge(int count) {
    Area world = swarm_area(count);
    Scene scene = swarm_prefabs(world);
    char keys[96];
    scatter(&scene, "prefab: bullet, radius: 0.02, team: blue", count - count / 10, world);
    scatter(&scene, "prefab: target, radius: 0.1", count / 20, world);
    scatter(&scene, "prefab: target", count / 20 - 2 * FEW - 1, world);
    snprintf(keys, sizeof keys, "prefab: target, radius: %g", world.half_side / 20);
    scatter(&scene, keys, FEW, world);
    snprintf(keys, sizeof keys, "prefab: bullet, hazard: {}, radius: %g", world.half_side / 20);
    scatter(&scene, keys, FEW, world);
    snprintf(keys, sizeof keys, "prefab: target, team: blue, radius: %g", world.half_side);
    scatter(&scene, keys, 1, world);
    return scene;
}

static Scene few_very_fast(int count) {
    Scene scene = swarm_scene(count);
    scatter(&scene, "prefab: bullet, hazard: {}, speed: 20000", FEW, swarm_area(count));
    scatter(&scene, "prefab: target, speed: 20000", FEW, swarm_area(count));
    return scene;
}

static Scene without_bounds(int count) {
    Scene scene = swarm_prefabs((Area){0});
    scatter_swarm(&scene, count, swarm_area(count));
    return scene;
}

static Scene few_far_away(int count) {
    Scene scene = without_bounds(count);
    scatter_swarm(&scene, 10 * FEW, (Area){.half_side = 1e6});
    return scene;
}

// Half of all bodies, with attack and defense, fly in one heap through the others.
static Scene one_team_crowd(int count) {
    Scene scene = swarm_prefabs(swarm_area(count));
    scatter_swarm(&scene, count / 2, swarm_area(count));
    scatter(&scene, "prefab: target, attack: 1, team: crowd", count / 2, (Area){.half_side = 20});
    return scene;
}

static Scene with_targets(int count, int targets) {
    Scene scene = swarm_prefabs(swarm_area(count));
    scatter(&scene, "prefab: target", targets, swarm_area(count));
    scatter(&scene, "prefab: bullet", count - targets, swarm_area(count));
    return scene;
}

static Scene few_targets(int count) { return with_targets(count, 100); }

static Scene few_bullets(int count) { return with_targets(count, count - 100); }

// A horde of half of all bodies covers 40% of its ground.
static Scene pushing_horde(int count) {
    Scene scene = swarm_prefabs(swarm_area(count));
    scatter(&scene, "prefab: target, solid: {}", count / 2, swarm_area(count / 10));
    scatter(&scene, "prefab: bullet", count / 2, swarm_area(count));
    return scene;
}

static const struct Case {
    const char *name, *title;
    Scene (*scene)(int count);
} cases[] = {
    {"clusters", "dense clusters", dense_clusters},
    {"sizes", "tiny and huge bodies", tiny_and_huge},
    {"fast", "a few very fast", few_very_fast},
    {"far", "a few far from the rest", few_far_away},
    {"unbounded", "no bounds", without_bounds},
    {"crowd", "a crowd of one team", one_team_crowd},
    {"few-targets", "few targets", few_targets},
    {"few-bullets", "few bullets", few_bullets},
    {"horde", "a horde that pushes", pushing_horde},
};

static int by_x(const void *a, const void *b) {
    float first = ((const vn_vec3 *)a)->x, second = ((const vn_vec3 *)b)->x;
    return (first > second) - (first < second);
}

// Pushes make no events, so the solid targets that the next motion brings together are
// counted here.
static long count_pushes(const vn_world *world) {
    vn_vec3 *places = allocate(vn_count(world, NULL), sizeof *places);
    size_t count = 0;
    VN_EACH(world, body, .with = {VN_TYPE(vn_solid)}) {
        vn_vec3 step = vn_times(vn_velocity(world, body), vn_dt(world));
        places[count++] = vn_plus(vn_position(world, body), step);
    }
    qsort(places, count, sizeof *places, by_x);
    long pairs = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count && places[j].x - places[i].x < 2; j++) {
            pairs += vn_length(vn_minus(places[i], places[j])) < 2;
        }
    }
    free(places);
    return pairs;
}

static void run_case(Bench *bench, const struct Case *uneven, int size) {
    Scene scene = swarm_scene(size);
    Ticks even = time_scene(bench, &scene, NULL, CLIFF_TICKS);
    scene = uneven->scene(size);
    Stage *stage = open_stage(bench, &scene, NULL);
    Ticks ticks = time_ticks(bench, stage, CLIFF_TICKS);

    Row row = row_of_ticks(ticks);
    row.against = "even swarm";
    row.theirs = even.median;
    row.comparison = COST;
    row.target = 4;
    snprintf(row.note, sizeof row.note,
             "%ld pairs collide in a tick, against %ld; %.0f%% live on; %zu bytes a body",
             ticks.hits / CLIFF_TICKS + count_pushes(stage->world), even.hits / CLIFF_TICKS,
             100.0 * ticks.alive / size, stage->peak_bytes / (size_t)size);
    close_stage(stage);
    add_row(bench, uneven->title, size, row);
}

void run_cliffs(Bench *bench) {
    bool found = false;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (bench->only && strcmp(bench->only, cases[i].name) != 0) continue;
        run_case(bench, &cases[i], size_for(bench, 100000));
        found = true;
    }
    if (found) return;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        fprintf(stderr, "%s\n", cases[i].name);
    require(false, "--case takes one of the names above");
}
