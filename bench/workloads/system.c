// A user's loop over two components of their own.
#include "harness/stage.h"
#include "peers/peers.h"

typedef struct {
    float x, y;
} Spot;
VN_COMPONENT(Spot, "spot", VN_F32(x), VN_F32(y));

typedef struct {
    float x, y;
} Drift;
VN_COMPONENT(Drift, "drift", VN_F32(x), VN_F32(y));

static void drift(vn_world *world) {
    VN_EACH_BATCH(world, batch, .with = {VN_TYPE(Spot), VN_TYPE(Drift)}) {
        Spot *spots = vn_batch_get(&batch, Spot);
        const Drift *drifts = vn_batch_get(&batch, Drift);
        for (int i = 0; i < batch.count; i++) {
            spots[i].x += drifts[i].x;
            spots[i].y += drifts[i].y;
        }
    }
}

static double sum_of_spots(const vn_world *world) {
    double sum = 0;
    VN_EACH(world, entity, .with = {VN_TYPE(Spot)}) {
        const Spot *spot = vn_get(world, entity, Spot);
        sum += spot->x + spot->y;
    }
    return sum;
}

static void time_system(Bench *bench, int size) {
    Scene scene = {.size = 0};
    append(&scene, "entities: [{count: %d, spot: {}, drift: {x: 1, y: 2}}]\n", size);
    Stage *stage = open_stage(bench, &scene,
                              &(StageDesc){.types.components = {VN_TYPE(Spot), VN_TYPE(Drift)}});
    Samples ours = {.clock = bench->clock}, peer = ours;
    for (int round = 0; round < bench->ticks; round++) {
        sample_begin(&ours);
        drift(stage->world);
        sample_end(&ours);
    }
    double sum = sum_of_spots(stage->world);
    close_stage(stage);
    require(sum == 3.0 * size * bench->ticks, "system: the loop missed some entities");

    Row row = row_of_items(&ours, size, "ns an entity");
    if (use_peer(bench, HAVE_ENTT, "EnTT") && HAVE_ENTT) {
        require(entt_view(size, bench->ticks, &peer) == sum, "system: EnTT gives another sum");
        row.against = "EnTT view";
        row.theirs = median_of(&peer) * 1e9 / size;
        row.target = 1;
    }
    add_row(bench, "a user's system", size, row);
}

void run_system(Bench *bench) {
    time_system(bench, size_for(bench, 100000));
    if (!bench->size) time_system(bench, 1000000);
}
