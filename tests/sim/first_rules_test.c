// Under the first rules, a brawl that reaches more than the games' replays do gives the hashes that
// the first release gave: shots of parts and of dead shooters, aim, homing, levers, walls and rays.
#include "support/worlds.h"

static const char brawl[] =
    "world: {bounds: {min: [-60, -60], max: [60, 60]}}\n"
    "prefabs:\n"
    "  spread: {position: {random: [[-60, -60], [60, 60]]}, rotation: {random: [0, 360]}}\n"
    "  shot: {speed: 50, radius: 0.2, attack: 1, defense: 1, lifetime: 1, on_wall: bounce}\n"
    "  missile: {speed: 20, radius: 0.3, attack: 2, lifetime: 2, homing: {turn: 200}}\n"
    "  ship:\n"
    "    {prefab: spread, radius: 1, attack: 1, defense: 6, max_speed: 20, spin_friction: 50,\n"
    "     solid: {bounce: 0.5}, on_death: {spawn: ship}, player: 1, parts: {\n"
    "       aft: {position: [0.5, -1], thruster: {force: 30, throttle: 0.7, lever: true}},\n"
    "       jet: {rotation: 40, thruster: {force: 11, torque: 7, throttle: 0.3}},\n"
    "       brake: {rotation: 180, thruster: {force: 17, torque: -9, action: brake}},\n"
    "       gun: {position: [0, 1], radius: 0.5, defense: 2, spin: 90,\n"
    "             weapon: {shot: shot, automatic: true, cooldown: 0.3, aim: lead, sight: true}},\n"
    "       tube: {sensor: true, radius: 3,\n"
    "              weapon: {shot: missile, automatic: true, cooldown: 0.7, aim: nearest}}}}\n"
    "entities:\n"
    "  - {prefab: ship, count: 40, team: red}\n"
    "  - {prefab: ship, count: 40, team: blue}\n"
    "  - {prefab: ship, count: 40}\n"
    "script: [{action: brake, from: 30, to: 90}]\n";

// What the queries find is left in the world, so that the hash covers it.
static void look_around(vn_world *world) {
    vn_vec3 from = {vn_random(world, -60, 60)};
    from.y = vn_random(world, -60, 60);
    vn_entity seeker = vn_nearest(world, from, 0, NULL);
    vn_ray ray = {from, vn_times(vn_direction(vn_random(world, 0, 360)), 300), 0.5f};
    vn_ray_hit hit;
    if (!vn_cast(world, ray, &(vn_filter){.enemy_of = seeker}, &hit)) return;
    vn_spawn(world, "shot",
             &(vn_spawn_desc){hit.position, .velocity = hit.normal, .source = seeker});
    vn_strike(world, seeker, hit.entity, 3);
}

static uint64_t hash_of_brawl(uint64_t seed) {
    vn_world *world = open_world_with(brawl, (vn_world_desc){.seed = seed, .rules = 1});
    uint8_t cells[20 * 20];
    for (int i = 0; i < COUNT_OF(cells); i++) cells[i] = one_in(world, 12);
    vn_set_walls(world, (vn_grid){20, 20, 6, 6, {-60, -60}}, cells);
    vn_add_system(world, &(vn_system){"look around", look_around});
    assert_true(run_counting(world, 600, VN_EVENT_HIT) > 500);
    uint64_t hash = vn_hash(world);
    close_world(world);
    return hash;
}

TEST(a_brawl_ends_as_it_did_in_the_first_release) {
    static const uint64_t released[] = {0x44b707deaf463a2d, 0x46493b761e1dc435, 0x605cc9732c1dfb4f,
                                        0x5f4994a53dec52e1};
    for (int i = 0; i < COUNT_OF(released); i++) {
        assert_int_equal(hash_of_brawl((uint64_t)i + 1), released[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brawl_ends_as_it_did_in_the_first_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
