// Bullets and targets in a square that wraps. Ours is the whole tick: motion, swept hits, their
// order, damage, removal and ageing. A peer only moves, tests overlap and drops what hit.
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

typedef struct Peer {
    const char *name;
    void (*run)(Swarm *swarm, int ticks, Samples *samples);
    double target;
} Peer;

// The peer starts from the very bodies that our scene spawns.
static void compare(Bench *bench, int size, Ticks ours, Peer peer) {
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

    Row row = row_of_ticks(ours);
    row.against = peer.name;
    row.theirs = median_of(&samples) * 1e3;
    row.target = peer.target;
    snprintf(row.note, sizeof row.note, "%ld hits, and the peer %ld", ours.hits, hits);
    add_row(bench, "swarm", size, row);
}

static void compare_with_peers(Bench *bench, int size, Ticks ours, double target) {
    require(ours.hits > 0 && ours.alive == size - ours.hits, "swarm: each hit must end one bullet");
    bool chipmunk = use_peer(bench, HAVE_CHIPMUNK, "Chipmunk (libchipmunk-dev)");
    if (!chipmunk) add_row(bench, "swarm", size, row_of_ticks(ours));
    if (HAVE_CHIPMUNK && chipmunk) {
        compare(bench, size, ours, (Peer){"Chipmunk hash", chipmunk_swarm, target});
    }
    if (use_peer(bench, HAVE_BOX2D, "Box2D 2.4 (libbox2d-dev)") && HAVE_BOX2D) {
        compare(bench, size, ours, (Peer){"Box2D tree", box2d_swarm, 0});
    }
}

static void compare_two_threads(Bench *bench, int size, Ticks one, double target) {
    Scene scene = swarm_scene(size);
    Ticks two = time_scene(bench, &scene, &(StageDesc){.threads = 2}, bench->ticks);
    require(two.hash == one.hash, "swarm: two threads give another hash than one");
    Row row = row_of_ticks(two);
    row.against = "one thread";
    row.theirs = one.median;
    row.target = target;
    add_row(bench, "swarm on two threads", size, row);
}

void run_swarm(Bench *bench) {
    int size = size_for(bench, 100000);
    Scene scene = swarm_scene(size);
    Ticks ticks = time_scene(bench, &scene, NULL, bench->ticks);
    compare_with_peers(bench, size, ticks, 8);
    compare_two_threads(bench, size, ticks, 0);
}

void run_million(Bench *bench) {
    int size = size_for(bench, 1000000);
    Scene scene = swarm_scene(size);
    Stage *stage = open_stage(bench, &scene, NULL);
    Ticks ticks = time_ticks(bench, stage, bench->ticks);
    Row memory = {.unit = "bytes a body",
                  .ours = (double)stage->peak_bytes / size,
                  .comparison = AMOUNT,
                  .target = 160,
                  .note = "at the peak"};
    Row allocations = {.unit = "allocations",
                       .ours = (double)ticks.late_allocations,
                       .comparison = AMOUNT,
                       .note = "over the second half of the ticks"};
    Row spawning = {.unit = "ms",
                    .ours = stage->spawn_seconds * 1e3,
                    .against = "one tick",
                    .theirs = ticks.median,
                    .comparison = COST,
                    .target = 40};
    close_stage(stage);

    compare_two_threads(bench, size, ticks, 1.5);
    compare_with_peers(bench, size, ticks, 15);
    add_row(bench, "memory", size, memory);
    add_row(bench, "steady ticks", size, allocations);
    add_row(bench, "spawning from a scene", size, spawning);
}
