// Position, velocity, acceleration, rotation, spin and spin acceleration in 3D, wrap and age.
#include "harness/stage.h"
#include "peers/peers.h"

#include <stdlib.h>
#include <string.h>

static Mover *movers_of(const vn_world *world, int count) {
    Mover *movers = allocate(count, sizeof *movers), *next = movers;
    VN_EACH(world, body, .prefab = NULL) {
        *next++ = (Mover){vn_position(world, body),     vn_velocity(world, body),
                          vn_acceleration(world, body), vn_rotation(world, body),
                          vn_spin(world, body),         vn_spin_acceleration(world, body)};
    }
    return movers;
}

// Within rounding, on a ring of that length.
static bool agree(vn_vec3 a, vn_vec3 b, float ring) {
    return fabsf(remainderf(a.x - b.x, ring)) + fabsf(remainderf(a.y - b.y, ring)) +
               fabsf(remainderf(a.z - b.z, ring)) <
           0.1f;
}

typedef struct Journey {
    Mover *start, *end;
    int count;
} Journey;

static double time_peer(const Bench *bench, Journey ours,
                        void (*move)(Mover *, int, float, int, Samples *)) {
    Mover *movers = allocate(ours.count, sizeof *movers);
    memcpy(movers, ours.start, (size_t)ours.count * sizeof *movers);
    Samples samples = {.clock = bench->clock};
    move(movers, ours.count, MOVE_HALF_SIDE, bench->ticks, &samples);
    for (int i = 0; i < ours.count; i++) {
        require(agree(movers[i].position, ours.end[i].position, 2 * MOVE_HALF_SIDE) &&
                    agree(movers[i].rotation, ours.end[i].rotation, 360),
                "move: body %d ends elsewhere with EnTT", i);
    }
    free(movers);
    return average_of(&samples) * 1e9 / ours.count;
}

static void time_move(Bench *bench, int size) {
    Scene scene = move_scene(size);
    Stage *stage = open_stage(bench, &scene, NULL);
    Journey journey = {.start = movers_of(stage->world, size), .count = size};
    Ticks ticks = time_ticks(bench, stage, bench->ticks);
    journey.end = movers_of(stage->world, size);
    close_stage(stage);

    Row row = {
        .unit = "ns an entity", .ours = ticks.mean * 1e6 / size, .worst = ticks.worst * 1e6 / size};
    if (use_peer(bench, HAVE_ENTT, "EnTT") && HAVE_ENTT) {
        Row group = row;
        group.against = "EnTT group";
        group.theirs = time_peer(bench, journey, entt_move_group);
        group.target = 3;
        add_row(bench, "move", size, group);
        row.against = "EnTT pages as floats";
        row.theirs = time_peer(bench, journey, entt_move_flat);
    }
    add_row(bench, "move", size, row);
    free(journey.start);
    free(journey.end);
}

void run_move(Bench *bench) {
    time_move(bench, size_for(bench, 100000));
    if (!bench->size) time_move(bench, 1000000);
}
