#include "support/worlds.h"

enum { MOST = 3000 };

typedef struct Places {
    vn_vec3 of[MOST];
    int count;
} Places;

static Places places_of(const vn_world *world) {
    Places places = {.count = 0};
    VN_EACH(world, member, .prefab = "member")
        places.of[places.count++] = vn_position(world, member);
    assert_true(places.count > 1);
    return places;
}

// The mean distance from a member to the nearest other.
static float spacing_of(const vn_world *world) {
    Places places = places_of(world);
    float sum = 0;
    for (int i = 0; i < places.count; i++) {
        float least = INFINITY;
        for (int j = 0; j < places.count; j++) {
            vn_vec3 offset = vn_minus(places.of[i], places.of[j]);
            if (j != i && vn_dot(offset, offset) < least) least = vn_dot(offset, offset);
        }
        sum += sqrtf(least);
    }
    return sum / (float)places.count;
}

// The mean speed at which members really move in the next tick.
static float boiling_of(vn_world *world) {
    Places before = places_of(world);
    run_ticks(world, 1);
    Places after = places_of(world);
    float sum = 0;
    for (int i = 0; i < after.count; i++) sum += vn_length(vn_minus(after.of[i], before.of[i]));
    return sum / (float)after.count / vn_dt(world);
}

static vn_world *open_crowd(const char *head, const char *keys, int count, vn_world_desc desc) {
    char scene[1024];
    snprintf(scene, sizeof scene,
             "prefabs: {member: {radius: 0.5, solid: {crowd: true}}}\n%s\n"
             "- {prefab: member, count: %d, %s}",
             head, count, keys);
    return open_world_with(scene, desc);
}

static const char hero[] = "entities:\n- {name: hero, radius: 1, solid: {fixed: true}}";
static const char pen[] = "world: {bounds: {min: [-10, 0], max: [10, 90], mode: clamp}}\nentities:";

TEST(a_horde_keeps_its_room_and_comes_to_rest_round_its_hero) {
    for (int speed = 4; speed <= 15; speed += 11) {
        char keys[128];
        snprintf(keys, sizeof keys,
                 "chase: {target: hero, speed: %d}, position: {random: [[-20, -20], [20, 20]]}",
                 speed);
        vn_world *world = open_crowd(hero, keys, 600, (vn_world_desc){0});
        run_ticks(world, 600);
        assert_in_range((int)(100 * spacing_of(world)), 90, 105);
        assert_true(boiling_of(world) < 0.03f * (float)speed);
        close_world(world);
    }
}

TEST(a_crowd_against_a_limit_keeps_its_room_where_plain_solids_are_crushed) {
    static const char *const keys[] = {
        "acceleration: [0, -20], position: {random: [[-10, 0], [10, 60]]}",
        "acceleration: [0, -20], position: {random: [[-10, 0], [10, 60]]}, solid: {crowd: false}"};
    vn_world *crowd = open_crowd(pen, keys[0], 600, (vn_world_desc){0});
    vn_world *plain = open_crowd(pen, keys[1], 600, (vn_world_desc){0});
    run_ticks(crowd, 400);
    run_ticks(plain, 400);
    assert_true(spacing_of(crowd) > 0.9f && spacing_of(plain) < 0.6f);
    assert_true(boiling_of(crowd) < 1);
    close_world(crowd);
    close_world(plain);
}

TEST(whoever_walks_in_gives_way) {
    vn_world *world =
        open_crowd("entities:\n- {name: still, prefab: member}",
                   "name: walker, position: [-0.7, 0], velocity: [6, 0]", 1, (vn_world_desc){0});
    run_ticks(world, 1);
    float shoved = vn_position(world, vn_find(world, "still")).x;
    float held_back = -0.6f - vn_position(world, vn_find(world, "walker")).x;
    assert_true(shoved > 0 && held_back > 50 * shoved);
    assert_true(vn_velocity(world, vn_find(world, "walker")).x < 0.1f);
    close_world(world);
}

TEST(a_member_meets_other_solids_by_mass) {
    vn_world *world = open_crowd("entities:\n- {name: crate, radius: 0.5, solid: {}}",
                                 "position: [-0.7, 0], velocity: [6, 0]", 1, (vn_world_desc){0});
    run_ticks(world, 1);
    assert_vec3(vn_position(world, vn_find(world, "crate")), 0.16f, 0, 0);
    assert_vec3(vn_velocity(world, vn_find(world, "crate")), 3, 0, 0);
    close_world(world);
}

TEST(a_pile_fans_out_even_from_a_corner) {
    static const char *const heads[] = {
        "entities:", "world: {bounds: {min: [0, 0], max: [200, 200], mode: clamp}}\nentities:"};
    for (int i = 0; i < COUNT_OF(heads); i++) {
        vn_world *world = open_crowd(heads[i], "position: [0, 0]", 1000, (vn_world_desc){0});
        run_ticks(world, i ? 1200 : 120);
        assert_in_range((int)(100 * spacing_of(world)), 85, 150);
        close_world(world);
    }
}

TEST(a_pile_far_past_the_limit_of_pairs_opens_alike_on_every_path) {
    const vn_world_desc setups[] = {{.threads = 1, .simd = "scalar"}, {.threads = 4}};
    uint64_t hashes[COUNT_OF(setups)];
    for (int i = 0; i < COUNT_OF(setups); i++) {
        vn_world *world = open_crowd(hero, "position: [1, 0]", 20000, setups[i]);
        run_ticks(world, 12);
        hashes[i] = vn_hash(world);
        close_world(world);
    }
    assert_true(hashes[0] == hashes[1]);
}

TEST(a_deep_crowd_that_has_room_is_no_pile) {
    vn_world *world = open_crowd("entities:", "position: [0, 0, -5]", 1, (vn_world_desc){0});
    for (int i = 0; i < 1000; i++) {
        int x = i % 10, y = i / 10 % 10, z = i / 100;
        vn_spawn(world, "member", &(vn_spawn_desc){.position = {(float)x, (float)y, (float)z}});
    }
    assert_true(boiling_of(world) == 0);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_horde_keeps_its_room_and_comes_to_rest_round_its_hero),
        cmocka_unit_test(a_crowd_against_a_limit_keeps_its_room_where_plain_solids_are_crushed),
        cmocka_unit_test(whoever_walks_in_gives_way),
        cmocka_unit_test(a_member_meets_other_solids_by_mass),
        cmocka_unit_test(a_pile_fans_out_even_from_a_corner),
        cmocka_unit_test(a_pile_far_past_the_limit_of_pairs_opens_alike_on_every_path),
        cmocka_unit_test(a_deep_crowd_that_has_room_is_no_pile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
