// Each round destroys a random 2% and spawns as many, with six components. Our rows are removed by
// the next tick, so that tick is timed too, less the time of a tick with nothing to remove.
#include "harness/stage.h"
#include "peers/peers.h"

#include <stdlib.h>

static int *draw_victims(vn_world *world, const Churn *churn) {
    int *victims = allocate(churn->rounds * churn->replaced, sizeof *victims);
    for (int i = 0; i < churn->rounds * churn->replaced; i++) {
        victims[i] = vn_random_int(world, 0, churn->count - 1);
    }
    return victims;
}

static double churn_ours(Stage *stage, const Churn *churn, Samples *busy, Samples *idle) {
    vn_world *world = stage->world;
    vn_entity *entities = allocate(churn->count, sizeof *entities);
    for (int i = 0; i < churn->count; i++) entities[i] = vn_spawn(world, "mover", NULL);
    const int *victim = churn->victims;
    for (int round = 1; round <= churn->rounds; round++) {
        vn_spawn_desc marked = {.velocity.z = (float)round};
        sample_begin(busy);
        for (int i = 0; i < churn->replaced; i++) {
            vn_entity *entity = &entities[*victim++];
            vn_destroy(world, *entity);
            *entity = vn_spawn(world, "mover", &marked);
        }
        tick(stage);
        sample_end(busy);
        sample_begin(idle);
        tick(stage);
        sample_end(idle);
    }
    require(vn_count(world, NULL) == churn->count, "churn: the count of entities changed");
    double marks = 0;
    for (int i = 0; i < churn->count; i++) marks += vn_velocity(world, entities[i]).z;
    free(entities);
    return marks;
}

static void time_churn(Bench *bench, int size, int rounds) {
    Scene scene = {.size = 0};
    append(&scene,
           "prefabs:\n"
           "  mover: {position: [1, 2, 3], velocity: [1, 2, 0], acceleration: [1, 2, 0],\n"
           "          rotation: [1, 2, 3], spin: [1, 2, 3], spin_acceleration: [1, 2, 3]}\n");
    Stage *stage = open_stage(bench, &scene, NULL);
    Churn churn = {.count = size, .rounds = rounds, .replaced = size / 50};
    int *victims = draw_victims(stage->world, &churn);
    churn.victims = victims;
    Samples busy = {.clock = bench->clock}, idle = busy, peer = busy;
    double marks = churn_ours(stage, &churn, &busy, &idle);
    close_stage(stage);

    Row row = row_of_items(&busy, churn.replaced, "ns a pair");
    double motion = median_of(&idle) * 1e9 / churn.replaced;
    snprintf(row.note, sizeof row.note, "%.0f with the tick's motion left in", row.ours);
    row.ours -= motion;
    row.worst -= motion;
    (void)marks; // only the peer's are compared with them
    if (use_peer(bench, HAVE_ENTT, "EnTT") && HAVE_ENTT) {
        require(entt_churn(&churn, &peer) == marks, "churn: other entities survive with EnTT");
        row.against = "EnTT";
        row.theirs = median_of(&peer) * 1e9 / churn.replaced;
        row.target = 3;
    }
    add_row(bench, "churn", size, row);
    free(victims);
}

void run_churn(Bench *bench) {
    time_churn(bench, size_for(bench, 100000), bench->ticks);
    if (!bench->size) time_churn(bench, 1000000, bench->ticks / 2 + 1);
}
