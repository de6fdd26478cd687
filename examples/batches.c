// A system for very many entities: it works on whole arrays, in a loop that compilers vectorise.
#include <vernier/vernier.h>

#include <stdio.h>

typedef struct {
    float stiffness;
} Spring;
VN_COMPONENT(Spring, "spring", VN_F32(stiffness));

static void pull_to_the_middle(vn_world *world) {
    VN_EACH_BATCH(world, batch, .with = {VN_TYPE(Spring)}) {
        const Spring *springs = vn_batch_get(&batch, Spring);
        const float *x = vn_batch_column(&batch, VN_POSITION_X);
        float *pull = vn_batch_column(&batch, VN_ACCELERATION_X);
        if (!x || !pull) return;
        for (int i = 0; i < batch.count; i++) pull[i] = -springs[i].stiffness * x[i];
    }
}

int main(void) {
    vn_world *world = vn_world_create(&(vn_world_desc){.types.components = {VN_TYPE(Spring)}});
    if (!world) return 1;
    vn_add_system(world, &(vn_system){"springs", pull_to_the_middle, VN_BEFORE_TICK});
    for (int i = 0; i < 50000; i++) {
        vn_entity weight = vn_spawn(world, NULL, &(vn_spawn_desc){.position = {10}});
        Spring *spring = vn_add(world, weight, Spring);
        if (spring) spring->stiffness = i % 2 ? 9.87f : 39.5f; // a swing in two seconds, or in one
    }

    for (int i = 0; i < 60; i++) vn_tick(world, NULL);
    printf("after a second, %d are at x = -10 and %d are back at x = 10\n",
           vn_within(world, vn_xy(-10, 0), 0.1f, NULL, NULL, 0),
           vn_within(world, vn_xy(10, 0), 0.1f, NULL, NULL, 0));
    vn_world_free(world);
    return 0;
}
