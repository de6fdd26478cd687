// The world is a value. A timeline takes it back, and a save carries it to another world.
#include <vernier/vernier.h>

#include <stdio.h>

static void show(const vn_world *world, vn_entity stone, const char *when) {
    printf("%s: tick %u, height %.1f\n", when, vn_tick_count(world), vn_position(world, stone).y);
}

static void throw_a_stone(vn_world *world, vn_timeline *timeline, vn_world *other) {
    vn_entity stone = vn_spawn(world, NULL, &(vn_spawn_desc){.velocity = {0, 20}});
    vn_set_acceleration(world, stone, vn_xy(0, -10));
    vn_timeline_edited(timeline);
    for (int i = 0; i < 240; i++) vn_timeline_tick(timeline, NULL);
    show(world, stone, "landed");

    vn_timeline_rewind(timeline, 120);
    show(world, stone, "rewound");

    vn_bytes save; // vn_bytes_write would put it in a file
    if (vn_save(world, &save) != VN_OK) return;
    if (vn_load(other, &save) == VN_OK) show(other, stone, "loaded"); // handles stay the same
    vn_bytes_free(&save);
}

int main(void) {
    vn_world *world = vn_world_create(&(vn_world_desc){0});
    vn_world *other = vn_world_create(&(vn_world_desc){0});
    vn_timeline *timeline =
        world && other ? vn_timeline_create(world, &(vn_timeline_desc){.rewind_seconds = 5}) : NULL;
    int status = timeline ? 0 : 1;
    if (timeline) throw_a_stone(world, timeline, other);
    vn_timeline_free(timeline);
    vn_world_free(other);
    vn_world_free(world);
    return status;
}
