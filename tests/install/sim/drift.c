// Uses the simulation alone, from C and from C++. Exits with 0 if a body moved as it should.
#include <vernier/vernier.h>

#include <string.h>

int main(void) {
    vn_world_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.rate = 64;
    vn_world *world = vn_world_create(&desc);
    if (!world) return 1;
    vn_entity body = vn_spawn(world, NULL, NULL);
    vn_set_velocity(world, body, vn_xy(3, 0));
    for (int i = 0; i < 64; i++) vn_tick(world, NULL);
    float x = vn_position(world, body).x;
    vn_world_free(world);
    return x == 3 ? 0 : 1;
}
