// A scene that uses every phase of the tick, and a game that meddles with it.
#ifndef TEST_BUSY_SCENE_H
#define TEST_BUSY_SCENE_H

#include "support/worlds.h"

typedef struct {
    int32_t heat;
} Heat;
VN_COMPONENT(Heat, "heat", VN_I32(heat));

// With about 40 square units for each of 200 * `scale` * `scale` bodies.
static inline vn_content *busy_content(int scale) {
    static const char format[] =
        "world: {bounds: {min: [-%d, -%d], max: [%d, %d]}}\n"
        "prefabs:\n"
        "  spread: {position: {random: [[-%d, -%d], [%d, %d]]}, rotation: {random: [0, 360]}}\n"
        "  bit: {speed: 9, rotation: {random: [0, 360]}, lifetime: {random: [0.05, 0.3]}, radius: "
        "0.1, attack: 1}\n"
        "  shot: {speed: 40, radius: 0.25, attack: 1, lifetime: 0.5, team: blue}\n"
        "  rock: {prefab: spread, speed: 3, radius: {random: [0.5, 2]}, defense: 2, spin: [9, 30, "
        "50],\n"
        "         friction: 1, solid: {bounce: 0.5}, heat: {}, on_death: {spawn: bit, count: 2}}\n"
        "  ship:\n"
        "    {prefab: spread, radius: 1, defense: 3, team: blue, max_speed: 30, spin_friction: 9, "
        "parts: {\n"
        "      aft: {position: [0.5, -1], mass: 1, thruster: {force: 90, throttle: 0.7, lever: "
        "true}},\n"
        "      turret: {spin: 200, radius: 0.5, defense: 1, parts: {\n"
        "        gun: {position: [0, 1], weapon: {shot: shot, cooldown: 0.1, action: fire}}}}}}\n"
        "entities:\n"
        "- {prefab: spread, count: %d, speed: 20, radius: 0.25, attack: 1}\n"
        "- {prefab: rock, count: %d}\n"
        "- {prefab: ship, count: %d, player: 1}\n"
        "- {prefab: spread, count: %d, radius: 2, attack: 1, hazard: {interval: 0.1}, sensor: {},\n"
        "   acceleration: [50, 20], bounds: {min: [-%d, -%d], max: [%d, %d], mode: bounce}}\n"
        "script: [{action: fire, from: 2, to: 999}]\n";
    char text[2048];
    int h = 45 * scale;
    int n = scale * scale;
    int size = snprintf(text, sizeof text, format, h, h, h, h, h, h, h, h, 150 * n, 30 * n, 4 * n,
                        4 * n, h, h, h, h);
    vn_content *content =
        vn_import_scene_bytes(&(vn_bytes){text, (size_t)size, "busy.yaml"},
                              &(vn_content_desc){.types.components = {VN_TYPE(Heat)}});
    assert_non_null(content);
    return content;
}

static inline void meddle(vn_world *world) {
    VN_EACH(world, rock, .with = {VN_TYPE(Heat)}) {
        vn_get(world, rock, Heat)->heat += vn_random_int(world, 0, 9);
        if (vn_get(world, rock, Heat)->heat % 50 == 7) vn_set_team(world, rock, "red");
        if (vn_get(world, rock, Heat)->heat % 50 == 8) vn_remove(world, rock, Heat);
    }
    vn_entity ship = vn_spawn(world, "ship", &(vn_spawn_desc){.player = 1});
    vn_detach(world, vn_part(world, ship, "turret"));
    vn_attach(world, vn_first(world, &(vn_query){.prefab = "rock"}), ship, "load", NULL);
    if (vn_tick_count(world) % 2) vn_destroy(world, vn_first(world, &(vn_query){.prefab = "ship"}));
}

static inline vn_world *busy_world(const vn_content *content, vn_world_desc desc) {
    desc.content = content;
    vn_world *world = vn_world_create(&desc);
    if (world) assert_int_equal(vn_add_system(world, &(vn_system){"meddle", meddle}), VN_OK);
    return world;
}

#endif
