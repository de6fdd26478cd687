// Uses the simulation alone, from C and from C++. Exits with 0 if a body moved as it should.
#include <vernier/vernier.h>

typedef struct {
    float speed;
} Engine;
VN_COMPONENT(Engine, "engine", VN_F32(speed, .max = 9));

int main(void) {
    vn_world_desc desc = {.rate = 64};
    desc.types.components[0] = VN_TYPE(Engine);
    vn_world *world = vn_world_create(&desc);
    if (!world) return 1;
    vn_entity body = vn_spawn(world, NULL, NULL);
    vn_add(world, body, Engine)->speed = 3;
    VN_EACH(world, each, .with = {VN_TYPE(Engine)}) {
        vn_set_velocity(world, each, vn_xy(vn_get(world, each, Engine)->speed, 0));
    }
    for (int i = 0; i < 64; i++) vn_tick(world, NULL);
    float x = vn_position(world, body).x;
    vn_world_free(world);
    return x == 3 ? 0 : 1;
}
