// The least there is: a world with no scene and no window, two bodies, and the event of their hit.
#include <vernier/vernier.h>

#include <stdio.h>

int main(void) {
    vn_world *world = vn_world_create(&(vn_world_desc){0});
    if (!world) return 1;

    vn_entity target = vn_spawn(world, NULL, &(vn_spawn_desc){.position = {0, 1000}});
    vn_set_radius(world, target, 1);
    vn_set_defense(world, target, 3);

    // It covers 70 times the target's width in each tick, and still cannot miss.
    vn_entity shot = vn_spawn(world, NULL, &(vn_spawn_desc){.velocity = {0, 8400}});
    vn_set_radius(world, shot, 0.1f);
    vn_set_attack(world, shot, 1);

    while (vn_alive(world, shot) && vn_tick(world, NULL) == VN_OK) {
        VN_EACH_EVENT(world, hit, VN_EVENT_HIT) {
            printf("hit at y = %.0f after %u ticks, leaving a defense of %g\n", hit.position.y,
                   vn_tick_count(world), vn_defense(world, hit.entity));
        }
    }
    vn_world_free(world);
    return 0;
}
