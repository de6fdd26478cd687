// Shots that home in: the swarm with every bullet a seeker, and seekers in few teams and in many.
#include "harness/stage.h"

enum { LARGE_TICKS = 20, FEW_TEAMS = 4, TEAM_TICKS = 60 };

static Scene seeker_swarm(int count) {
    Area area = swarm_area(count);
    Scene scene = swarm_prefabs(area);
    scatter(&scene, "prefab: target", count / 10, area);
    scatter(&scene, "prefab: bullet, hazard: {}, homing: {turn: 90, range: 30}", count - count / 10,
            area);
    return scene;
}

static int count_with_targets(const vn_world *world) {
    int count = 0;
    VN_EACH_BATCH(world, batch, .with = {VN_TYPE(vn_homing)}) {
        const vn_homing *homings = vn_batch_get(&batch, vn_homing);
        for (int i = 0; i < batch.count; i++) count += homings[i].target != VN_NONE;
    }
    return count;
}

static void run_swarm_of_seekers(Bench *bench, int size, int count) {
    Scene scene = swarm_scene(size);
    Ticks even = time_scene(bench, &scene, NULL, count);
    scene = seeker_swarm(size);
    Stage *stage = open_stage(bench, &scene, NULL);
    Ticks ticks = time_ticks(bench, stage, count);
    int following = count_with_targets(stage->world);
    close_stage(stage);
    require(ticks.alive == size && following > size * 0.8, "seekers: only %d have a target",
            following);

    Row row = row_of_ticks(ticks);
    row.against = "even swarm";
    row.theirs = even.mean;
    row.comparison = COST;
    row.target = 6;
    snprintf(row.note, sizeof row.note, "%d have a target; %ld hits in a tick", following,
             ticks.hits / count);
    add_row(bench, "seekers", size, row);
}

static void forget_targets(vn_world *world) {
    VN_EACH_BATCH(world, batch, .with = {VN_TYPE(vn_homing)}) {
        vn_homing *homings = vn_batch_get(&batch, vn_homing);
        for (int i = 0; i < batch.count; i++) homings[i].target = VN_NONE;
    }
}

// Each is an enemy of all other teams, and looks for the nearest anew on every tick.
static Ticks time_teams(const Bench *bench, int size, int teams, int count) {
    Scene scene = swarm_prefabs(swarm_area(size));
    scatter(&scene, "defense: 1, speed: 20, homing: {turn: 90, range: 30}", size, swarm_area(size));
    Stage *stage = open_stage(bench, &scene, NULL);
    int number = 0;
    VN_EACH(stage->world, seeker, .prefab = NULL) {
        char team[16];
        snprintf(team, sizeof team, "team%d", number++ % teams);
        vn_set_team(stage->world, seeker, team);
    }
    vn_add_system(stage->world, &(vn_system){"forget", forget_targets});
    Ticks ticks = time_ticks(bench, stage, count);
    require(count_with_targets(stage->world) > size * 0.9, "seekers: too few found an enemy");
    close_stage(stage);
    return ticks;
}

static void run_teams(Bench *bench, int size, int count) {
    Ticks few = time_teams(bench, size, FEW_TEAMS, count);
    for (int teams = 16; teams <= 100; teams += 84) {
        Row row = row_of_ticks(time_teams(bench, size, teams, count));
        row.against = "4 teams";
        row.theirs = few.mean;
        row.comparison = COST;
        row.target = 2;
        char title[32];
        snprintf(title, sizeof title, "seekers in %d teams", teams);
        add_row(bench, title, size, row);
    }
}

void run_seekers(Bench *bench) {
    run_swarm_of_seekers(bench, size_for(bench, 100000), bench->ticks);
    run_teams(bench, size_for(bench, 10000), TEAM_TICKS);
    if (bench->size) return;
    run_swarm_of_seekers(bench, 1000000, LARGE_TICKS);
    run_teams(bench, 100000, LARGE_TICKS);
}
