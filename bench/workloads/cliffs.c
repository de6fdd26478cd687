// Uneven worlds, each against the even swarm of its size, or against a twin that lacks the one
// thing that might make it slow. Only the first ticks are timed, before the denser cases have used
// up their bullets. The ratio makes no allowance for the pairs that really meet: the note gives
// their number.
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

// Coins lie in heaps and watch for the hero, who runs through them. Each further sensor watches
// a team of its own, which has one body, and shares the coins' table.
static Scene coins_and(int count, int more) {
    Area ground = swarm_area(count / 400);
    Scene scene = swarm_prefabs((Area){0});
    char keys[96];
    scatter(&scene, "radius: 1, sensor: {team: hero}", count, ground);
    scatter(&scene, "radius: 1, speed: 5, team: hero", 1, ground);
    for (int i = 0; i < more; i++) {
        snprintf(keys, sizeof keys, "radius: 1, sensor: {team: team-%d}", i);
        scatter(&scene, keys, 1, ground);
        snprintf(keys, sizeof keys, "radius: 1, team: team-%d", i);
        scatter(&scene, keys, 1, ground);
    }
    return scene;
}

static Scene coins(int count) { return coins_and(count, 0); }

static Scene one_more_sensor(int count) { return coins_and(count, 1); }

static Scene many_more_sensors(int count) { return coins_and(count, FEW); }

// Each team stands packed in a square of its own, and one shot flies out of the first.
static Scene packed_teams(int count, int teams) {
    Scene scene = swarm_prefabs((Area){0});
    double side = sqrt((double)count / teams) / 2;
    for (int i = 0; i < teams; i++) {
        char keys[96];
        int column = i % 10, row = i / 10;
        snprintf(keys, sizeof keys, "prefab: target, speed: 0.5, attack: 1, team: t%d", i);
        scatter(&scene, keys, count / teams,
                (Area){column * (side + 4), row * (side + 4), side / 2});
    }
    scatter(&scene, "prefab: bullet, hazard: {}, radius: 0.01", 1, (Area){0});
    return scene;
}

static Scene four_teams(int count) { return packed_teams(count, 4); }

static Scene twelve_teams(int count) { return packed_teams(count, 12); }

static Scene hundred_teams(int count) { return packed_teams(count, 100); }

// The swarm in a box that wraps, with 80 cubic units for each body.
static Scene swarm_in_box(int count, double x, double y, double z) {
    Scene scene = {.size = 0};
    char box[128];
    snprintf(box, sizeof box, "[%.0f, %.0f, %.0f]", x / 2, y / 2, z / 2);
    char low[128];
    snprintf(low, sizeof low, "[%.0f, %.0f, %.0f]", -x / 2, -y / 2, -z / 2);
    append(&scene, "world: {bounds: {min: %s, max: %s}}\nentities:\n", low, box);
    for (int target = 0; target < 2; target++) {
        int most = target ? 2 : 20; // along each axis, which makes the same mean speed
        append(&scene,
               "  - {%s, count: %d, position: {random: [%s, %s]},\n"
               "     velocity: {random: [[%d, %d, %d], [%d, %d, %d]]}}\n",
               target ? "radius: 1, defense: 1000000" : "radius: 0.25, attack: 1",
               target ? count / 10 : count - count / 10, low, box, -most, -most, -most, most, most,
               most);
    }
    return scene;
}

static Scene along_y(int count) { return swarm_in_box(count, 40, count / 20.0, 40); }

static Scene along_z(int count) { return swarm_in_box(count, 40, 40, count / 20.0); }

static Scene cube(int count) {
    double side = cbrt(80.0 * count);
    return swarm_in_box(count, side, side, side);
}

static const struct Case {
    const char *name, *title;
    Scene (*scene)(int count);
    const char *twin_title;
    Scene (*twin)(int count);
    int size;
    double target;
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
    {"cube", "as deep as it is wide", cube},
    {"sensor", "one more kind of sensor", one_more_sensor, "one kind", coins, 10000, 1.5},
    {"sensors", "16 more kinds of sensor", many_more_sensors, "one kind", coins, 10000, 1.5},
    {"teams", "packed crowds in 12 teams", twelve_teams, "4 teams", four_teams, 10000, 2},
    {"more-teams", "packed crowds in 100 teams", hundred_teams, "4 teams", four_teams, 10000, 2},
    {"corridor", "a corridor along z", along_z, "along y", along_y, 100000, 2},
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
    row.theirs = even.mean;
    row.comparison = COST;
    row.target = 4;
    snprintf(row.note, sizeof row.note,
             "%ld pairs collide in a tick, against %ld; %.0f%% live on; %zu bytes a body",
             ticks.hits / CLIFF_TICKS + count_pushes(stage->world), even.hits / CLIFF_TICKS,
             100.0 * ticks.alive / size, stage->peak_bytes / (size_t)size);
    close_stage(stage);
    add_row(bench, uneven->title, size, row);
}

static void run_twins(Bench *bench, const struct Case *uneven, int size) {
    Scene scene = uneven->twin(size);
    Ticks twin = time_scene(bench, &scene, NULL, CLIFF_TICKS);
    scene = uneven->scene(size);
    Stage *stage = open_stage(bench, &scene, NULL);
    Ticks ticks = time_ticks(bench, stage, CLIFF_TICKS);
    long events = ticks.hits;
    for (int i = 0; events == 0 && i < CLIFF_TICKS; i++) {
        tick(stage);
        VN_EACH_EVENT(stage->world, overlap, VN_EVENT_OVERLAP) events++;
    }
    close_stage(stage);
    require(events > 0 || bench->size, "%s: no two bodies met", uneven->title);

    Row row = row_of_ticks(ticks);
    row.against = uneven->twin_title;
    row.theirs = twin.mean;
    row.comparison = COST;
    row.target = uneven->target;
    add_row(bench, uneven->title, size, row);
}

void run_cliffs(Bench *bench) {
    bool found = false;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (bench->only && strcmp(bench->only, cases[i].name) != 0) continue;
        void (*run)(Bench *, const struct Case *, int) = cases[i].twin ? run_twins : run_case;
        int size = cases[i].twin ? cases[i].size : 100000;
        run(bench, &cases[i], size_for(bench, size));
        if (!bench->size) run(bench, &cases[i], 10 * size);
        found = true;
    }
    if (found) return;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        fprintf(stderr, "%s\n", cases[i].name);
    require(false, "--case takes one of the names above");
}
