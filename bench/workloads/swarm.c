// Bullets and targets in a square that wraps. Ours is the whole tick: motion, swept hits, their
// order, damage, removal and ageing. A peer only moves, tests overlap and drops what hit.
// Times are means of a whole run, so the first tick and any that does housekeeping count in full.
#include "harness/stage.h"
#include "peers/peers.h"

#include <stdlib.h>

static Disc *discs_of(const vn_world *world, const char *prefab, int *count) {
    Disc *discs = allocate(vn_count(world, &(vn_query){.prefab = prefab}), sizeof *discs);
    *count = 0;
    VN_EACH(world, body, .prefab = prefab) {
        vn_vec3 position = vn_position(world, body), velocity = vn_velocity(world, body);
        discs[(*count)++] = (Disc){position.x, position.y, velocity.x, velocity.y};
    }
    return discs;
}

typedef struct Run {
    double mean; // milliseconds a tick
    long hits;
    long late_allocations; // in the second half
    int alive;
    uint64_t hash;
} Run;

// One reading of the clock before all ticks, and one after.
static Run time_run(const Bench *bench, Stage *stage) {
    Run run = {0};
    long halfway_allocations = 0;
    double started = stage->clock();
    for (int i = 0; i < bench->ticks; i++) {
        if (i == bench->ticks / 2) halfway_allocations = stage->allocations;
        tick(stage);
        VN_EACH_EVENT(stage->world, hit, VN_EVENT_HIT) run.hits++;
    }
    run.mean = (stage->clock() - started) * 1e3 / bench->ticks;
    run.late_allocations = stage->allocations - halfway_allocations;
    run.alive = vn_count(stage->world, NULL);
    run.hash = vn_hash(stage->world);
    if (bench->phases) time_ticks(bench, stage, bench->ticks); // prints them
    return run;
}

static Run time_swarm(const Bench *bench, int size, int threads) {
    Scene scene = swarm_scene(size);
    Stage *stage = open_stage(bench, &scene, &(StageDesc){.threads = threads});
    Run run = time_run(bench, stage);
    close_stage(stage);
    return run;
}

static Row row_of_run(Run run) { return (Row){.unit = "ms a tick", .ours = run.mean}; }

typedef struct Peer {
    const char *name;
    void (*run)(Swarm *swarm, int ticks, Samples *samples);
    double target;
} Peer;

// The peer starts from the very bodies that our scene spawns.
static void compare(Bench *bench, int size, Run ours, Peer peer) {
    Scene scene = swarm_scene(size);
    Stage *stage = open_stage(bench, &scene, NULL);
    Swarm swarm = {.half_side = (float)swarm_area(size).half_side};
    swarm.bullets = discs_of(stage->world, "bullet", &swarm.bullet_count);
    swarm.targets = discs_of(stage->world, "target", &swarm.target_count);
    close_stage(stage);

    Samples samples = {.clock = bench->clock};
    long hits = swarm.bullet_count;
    peer.run(&swarm, bench->ticks, &samples);
    hits -= swarm.bullet_count;
    free(swarm.bullets);
    free(swarm.targets);
    // Overlap alone misses what grazes between two ticks, and what meets across the seam.
    long slack = ours.hits / 50 + size / 500 + 10;
    require(hits <= ours.hits + 10 && hits >= ours.hits - slack,
            "swarm: %ld hits here, but %ld with the %s", ours.hits, hits, peer.name);

    Row row = row_of_run(ours);
    row.against = peer.name;
    row.theirs = average_of(&samples) * 1e3;
    row.target = peer.target;
    row.charted = peer.target > 0; // the faster peer
    snprintf(row.note, sizeof row.note, "%ld hits, and the peer %ld", ours.hits, hits);
    add_row(bench, "swarm", size, row);
}

static void compare_with_peers(Bench *bench, int size, Run ours, double target) {
    require(ours.hits > 0 && ours.alive == size - ours.hits, "swarm: each hit must end one bullet");
    bool chipmunk = use_peer(bench, HAVE_CHIPMUNK, "Chipmunk (libchipmunk-dev)");
    if (!chipmunk) add_row(bench, "swarm", size, row_of_run(ours));
    if (HAVE_CHIPMUNK && chipmunk) {
        compare(bench, size, ours, (Peer){"Chipmunk hash", chipmunk_swarm, target});
    }
    if (use_peer(bench, HAVE_BOX2D, "Box2D 2.4 (libbox2d-dev)") && HAVE_BOX2D) {
        compare(bench, size, ours, (Peer){"Box2D tree", box2d_swarm, 0});
    }
}

static void compare_two_threads(Bench *bench, int size, Run one, double target) {
    Run two = time_swarm(bench, size, 2);
    require(two.hash == one.hash, "swarm: two threads give another hash than one");
    Row row = row_of_run(two);
    row.against = "one thread";
    row.theirs = one.mean;
    row.target = target;
    add_row(bench, "swarm on two threads", size, row);
}

void run_swarm(Bench *bench) {
    int size = size_for(bench, 100000);
    Run run = time_swarm(bench, size, 1);
    compare_with_peers(bench, size, run, 12);
    compare_two_threads(bench, size, run, 0);
}

void run_million(Bench *bench) {
    int size = size_for(bench, 1000000);
    Scene scene = swarm_scene(size);
    Stage *stage = open_stage(bench, &scene, NULL);
    Run run = time_run(bench, stage);
    Row memory = {.unit = "bytes a body",
                  .ours = (double)stage->peak_bytes / size,
                  .comparison = AMOUNT,
                  .target = 160,
                  .note = "at the peak"};
    Row allocations = {.unit = "allocations",
                       .ours = (double)run.late_allocations,
                       .comparison = AMOUNT,
                       .note = "over the second half of the ticks"};
    Row spawning = {.unit = "ms",
                    .ours = stage->spawn_seconds * 1e3,
                    .against = "one tick",
                    .theirs = run.mean,
                    .comparison = COST,
                    .target = 40};
    close_stage(stage);

    compare_two_threads(bench, size, run, 1.6);
    compare_with_peers(bench, size, run, 25);
    add_row(bench, "memory", size, memory);
    add_row(bench, "steady ticks", size, allocations);
    add_row(bench, "spawning from a scene", size, spawning);
}
