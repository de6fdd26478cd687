#include "sim/fixture.h"

#define CAST                                                                                       \
    "prefabs:\n  red: {team: red, defense: 1, radius: {random: [0.2, 3]}}\n"                       \
    "  blue: {team: blue, defense: 1, radius: 1, parts: {fin: {defense: 1, position: [1, 0]}}}\n"  \
    "  loner: {defense: 1, parts: {fin: {defense: 1, radius: 0.5, position: [0, 1]}}}\n"           \
    "  dust: {}\n  dart: {homing: {turn: 0, range: 30}}\n"

enum { CROWD = 1500, MOST = 2 * CROWD };

// Whole coordinates make many ties. Some entities die, move or change team without a tick after.
static int fill(vn_world *world, uint64_t *random, bool wraps, vn_entity *all) {
    static const char *const kinds[] = {"red", "red", "blue", "loner", "dust"};
    if (wraps) vn_set_world_bounds(world, (vn_box){{-64, -64}, {64, 64}, VN_BOUNDS_WRAP});
    for (int i = 0; i < CROWD; i++) {
        vn_vec3 at = random_xy(random, -63, 63);
        at = (vn_vec3){floorf(at.x), floorf(at.y), i % 7 ? 0.0f : 2.0f};
        all[i] = vn_spawn(world, kinds[vni_random_bits(random) % 5], &(vn_spawn_desc){at});
    }
    for (int i = 0; i < CROWD; i += 10) {
        vn_destroy(world, all[i]);
        vn_set_team(world, all[i + 1], "blue");
        vn_set_position(world, all[i + 2], vn_xy(63, (float)(i % 60)));
        vn_set_defense(world, all[i + 3], 2);
    }
    int count = 0;
    VN_EACH(world, entity, .prefab = NULL) all[count++] = entity;
    return count;
}

static bool is_enemy(const vn_world *world, vn_entity seeker, vn_entity other) {
    vn_name team = vn_team(world, seeker);
    return vn_defense(world, other) >= 0 && vn_root(world, other) != vn_root(world, seeker) &&
           (!team || team != vn_team(world, other));
}

static float squared(const vn_world *world, vn_vec3 point, vn_entity entity) {
    vn_vec3 offset = vn_offset(world, point, vn_position(world, entity));
    return vn_dot(offset, offset);
}

static vn_entity brute_force_nearest(const vn_world *world, const vn_entity *all, int count,
                                     vn_entity seeker, float range) {
    vn_entity best = VN_NONE;
    float least = range > 0 ? range * range : INFINITY;
    for (int i = 0; i < count; i++) {
        float distance = squared(world, vn_position(world, seeker), all[i]);
        if (distance >= least || !is_enemy(world, seeker, all[i])) continue;
        best = all[i];
        least = distance;
    }
    return best;
}

static void check_within(const vn_world *world, const vn_entity *all, int count, vn_vec3 point) {
    vn_entity expected[MOST];
    int total = 0;
    for (int i = 0; i < count; i++) {
        float limit = 9 + vni_max(vn_radius(world, all[i]), 0);
        float distance = squared(world, point, all[i]);
        if (distance >= limit * limit) continue;
        int at = total++;
        for (; at > 0 && squared(world, point, expected[at - 1]) > distance; at--) {
            expected[at] = expected[at - 1];
        }
        expected[at] = all[i];
    }
    vn_entity found[20];
    assert_int_equal(vn_within(world, point, 9, NULL, found, 20), total);
    assert_memory_equal(found, expected, (size_t)(total < 20 ? total : 20) * sizeof *found);
    assert_int_equal(vn_within(world, point, 9, NULL, NULL, 0), total);
}

static void nearest_and_within_agree_with_brute_force(void **state) {
    (void)state;
    uint64_t random = 1;
    for (int round = 0; round < 4; round++) {
        fixture s = open_fixture(CAST);
        vn_entity all[MOST];
        int count = fill(s.world, &random, round % 2, all);
        uint64_t hash = vn_hash(s.world);
        for (int i = 0; i < count; i += 13) {
            vn_vec3 point = vn_position(s.world, all[i]);
            float range = i % 2 ? 0 : 3;
            assert_int_equal(vn_nearest(s.world, point, range, &(vn_filter){.enemy_of = all[i]}),
                             brute_force_nearest(s.world, all, count, all[i], range));
            check_within(s.world, all, count, point);
        }
        assert_int_equal(vn_hash(s.world), hash);
        close_fixture(s);
    }
}

static void a_crowd_of_seekers_agrees_with_brute_force(void **state) {
    (void)state;
    static const char *const teams[] = {"red", "blue", NULL};
    uint64_t random = 2;
    for (int round = 0; round < 4; round++) {
        fixture s = open_fixture(CAST);
        vn_entity all[MOST];
        int count = fill(s.world, &random, round % 2, all);
        for (int i = 0; i < 600; i++) {
            vn_vec3 at = random_xy(&random, round % 2 ? -64 : -100, 64);
            at = vn_xy(floorf(at.x), floorf(at.y));
            vn_set_team(s.world, vn_spawn(s.world, "dart", &(vn_spawn_desc){at}), teams[i % 3]);
        }
        run(s.world, 1);
        VN_EACH(s.world, dart, .prefab = "dart") {
            assert_int_equal(vn_get(s.world, dart, vn_homing)->target,
                             brute_force_nearest(s.world, all, count, dart, 30));
        }
        close_fixture(s);
    }
}

// Each ship is three enemies at one point. Were the pile searched for each seeker, this would take
// ten billion steps.
static void seekers_in_a_pile_take_the_oldest_enemy(void **state) {
    (void)state;
    fixture s = open_fixture(
        "prefabs: {ship: {defense: 1, homing: {}, parts: {a: {defense: 1}, b: {defense: 1}}}}");
    enum { SHIPS = 60000 };
    static vn_entity ships[SHIPS];
    for (int i = 0; i < SHIPS; i++) ships[i] = vn_spawn(s.world, "ship", NULL);
    vn_entity shot = vn_spawn(s.world, "ship", &(vn_spawn_desc){.source = ships[0]});
    // This one's hierarchy has the second oldest enemy, and the oldest has fired it.
    vn_remove(s.world, ships[1], vn_homing);
    assert_int_equal(vn_attach(s.world, ships[1], shot, "load", NULL), VN_OK);
    run(s.world, 1);
    assert_int_equal(vn_get(s.world, ships[0], vn_homing)->target, ships[1]);
    assert_int_equal(vn_get(s.world, shot, vn_homing)->target, ships[2]);
    for (int i = 2; i < SHIPS; i++) {
        assert_int_equal(vn_get(s.world, ships[i], vn_homing)->target, ships[0]);
    }
    close_fixture(s);
}

static float brute_force_entry(const vn_world *world, vn_ray ray, vn_entity body, int laps) {
    float first = INFINITY;
    float radius = vn_radius(world, body) + ray.radius;
    for (int y = -laps; vn_radius(world, body) >= 0 && y <= laps; y++) {
        for (int x = -laps; x <= laps; x++) {
            vn_vec3 ghost =
                vn_plus(vn_position(world, body), vn_xy((float)x * 128, (float)y * 128));
            vn_vec3 to = vn_minus(ghost, ray.from);
            float along = vn_dot(to, vn_unit(ray.along));
            float aside = vn_length(vn_minus(to, vn_times(vn_unit(ray.along), along)));
            float depth = aside < radius ? sqrtf(radius * radius - aside * aside) : -INFINITY;
            if (along + depth > 0) first = vni_min(first, vni_max(along - depth, 0));
        }
    }
    return first;
}

static void rays_agree_with_brute_force(void **state) {
    (void)state;
    uint64_t random = 3;
    for (int laps = 0; laps <= 2; laps += 2) {
        fixture s = open_fixture(CAST);
        vn_entity all[MOST];
        fill(s.world, &random, laps, all);
        for (int i = 0; i < 150; i++) {
            vn_ray ray = {random_xy(&random, -64, 64), .radius = i % 2 ? 0 : 0.25f};
            ray.along = random_xy(&random, -150, 150);
            float first = INFINITY;
            VN_EACH(s.world, body, .prefab = "blue") {
                first = vni_min(first, brute_force_entry(s.world, ray, body, laps));
            }
            vn_ray_hit hit;
            bool met = vn_cast(s.world, ray, &(vn_filter){.query.prefab = "blue"}, &hit);
            assert_int_equal(met, first < vn_length(ray.along));
            assert_close(hit.distance, vni_min(first, vn_length(ray.along)));
            if (met) assert_close(brute_force_entry(s.world, ray, hit.entity, laps), first);
        }
        close_fixture(s);
    }
}

static void a_ray_skips_its_caster_and_ends_at_a_wall(void **state) {
    (void)state;
    fixture s = open_fixture(CAST);
    vn_entity me = vn_spawn(s.world, "blue", NULL);
    vn_entity other = vn_spawn(s.world, "blue", &(vn_spawn_desc){{9, 0}});
    vn_set_walls(s.world, (vn_grid){1, 1, .origin = {4, -0.5f}}, (const uint8_t[]){1});
    vn_ray ray = {.along = {20, 0}};
    vn_ray_hit hit;
    assert_true(vn_cast(s.world, ray, NULL, &hit) && hit.entity == me && hit.distance == 0);
    assert_true(vn_cast(s.world, ray, &(vn_filter){.except = me}, &hit) && hit.entity == VN_NONE);
    assert_xy(hit.position, 4, 0);
    ray.sees = VN_SEES_BODIES;
    assert_true(vn_cast(s.world, ray, &(vn_filter){.except = me}, &hit) && hit.entity == other);
    assert_xy(hit.normal, -1, 0);
    ray.along.x = NAN;
    assert_false(vn_cast(s.world, ray, NULL, &hit));
    close_fixture(s);
}

static void a_shots_shooter_is_not_its_enemy(void **state) {
    (void)state;
    fixture s = open_fixture(CAST);
    vn_entity shooter = vn_spawn(s.world, "loner", NULL);
    vn_entity other = vn_spawn(s.world, "loner", &(vn_spawn_desc){{9, 0}});
    vn_entity shot = vn_spawn(s.world, "dust", &(vn_spawn_desc){.source = shooter});
    assert_int_equal(vn_nearest(s.world, vn_xy(0, 0), 0, &(vn_filter){.enemy_of = shot}), other);
    close_fixture(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearest_and_within_agree_with_brute_force),
        cmocka_unit_test(a_crowd_of_seekers_agrees_with_brute_force),
        cmocka_unit_test(seekers_in_a_pile_take_the_oldest_enemy),
        cmocka_unit_test(rays_agree_with_brute_force),
        cmocka_unit_test(a_ray_skips_its_caster_and_ends_at_a_wall),
        cmocka_unit_test(a_shots_shooter_is_not_its_enemy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
