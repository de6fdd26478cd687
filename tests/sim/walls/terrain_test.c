// Terrain, and figures against walls of both kinds.
#include "sim/fixture.h"

#define FIXED                                                                                      \
    "prefabs:\n  fixed: {solid: {fixed: true}}\n  shot: {attack: 1, radius: 0.1, speed: 60}\n"
#define SHAPES_MAP "map: {file: shapes.tmx, cell: 1, shapes: true}\n"

static const vn_collider figures[] = {
    {.corner_count = 0},
    {.capsule = 1.2f},
    {.box = {1.2f, 0.6f}},
    {.corner_count = 4, .polygon = {{0, 0.8f}, {-0.6f, -0.5f}, {0, -0.1f}, {0.6f, -0.5f}}},
};

static vn_entity add_terrain(vn_world *world, vn_vec3 at, float heading,
                             const vn_collider *figure) {
    vn_entity entity = vn_spawn(world, NULL, &(vn_spawn_desc){at, heading});
    vn_add(world, entity, vn_solid)->fixed = true;
    assert_int_equal(vn_set_collider(world, entity, figure), VN_OK);
    return entity;
}

typedef enum room_kind { OF_CELLS, OF_LINES, OF_ONE_POLYGON, ROOM_KINDS } room_kind;

// Nothing within may get further than 13 from the middle.
static void build_room(vn_world *world, room_kind kind, vn_vec3 middle) {
    if (kind == OF_CELLS) {
        vn_set_walls(world, (vn_grid){36, 36, 0.5f, .origin = vn_minus(middle, vn_xy(9, 9))}, NULL);
        for (int i = 0; i < 36 * 36; i++) {
            int x = i % 36, y = i / 36;
            vn_set_wall(world, (vn_cell){x, y}, x % 35 == 0 || y % 35 == 0 || (x == 9 && y > 20));
        }
    }
    for (int i = 0; kind == OF_LINES && i < 5; i++) {
        add_terrain(world, vn_plus(middle, vn_times(vn_direction(72.0f * (float)i), 8)),
                    72.0f * (float)i + 90, &(vn_collider){.capsule = 12});
    }
    // A jagged ring, whose ends meet but for a hair.
    vn_collider ring = {.corner_count = 42};
    for (int i = 0; i <= 20; i++) {
        vn_vec3 way = vn_direction(17.9999f * (float)i);
        ring.polygon[i] = vn_times(way, i % 2 ? 7 : 11);
        ring.polygon[41 - i] = vn_times(way, i % 2 ? 7.2f : 11.2f);
    }
    if (kind != OF_ONE_POLYGON) return;
    add_terrain(world, middle, 0, &ring);
    add_terrain(world, vn_plus(middle, vn_xy(0, 11)), 0, &(vn_collider){.box = {1, 1}});
}

static void add_prisoner(vn_world *world, uint64_t *random, vn_vec3 middle, int number) {
    const float speeds[] = {10, 300, 1e4f, 1e6f};
    vn_spawn_desc desc = {vn_plus(middle, random_xy(random, -2, 2))};
    desc.heading = vni_random_between(random, 0, 360);
    desc.velocity = vn_times(random_xy(random, -1, 1), speeds[number / 4 % 4]);
    vn_entity body = vn_spawn(world, NULL, &desc);
    vn_set_collider(world, body, &figures[number % 4]);
    vn_set_radius(world, body, number / 16 % 2 ? 0.2f : 0);
    vn_add(world, body, vn_on_wall)->mode = number / 32 % 2 ? VN_WALL_BOUNCE : VN_WALL_SLIDE;
    vn_set_acceleration(world, body, random_xy(random, -200, 200));
    vn_set_spin(world, body,
                (vn_vec3){0, 0, number / 64 ? vni_random_between(random, -2000, 2000) : 0});
}

TEST(nothing_leaves_a_closed_room) {
    const char *more = getenv("MODEL_SEEDS");
    for (int seed = 0; seed < (more ? strtol(more, NULL, 10) : 2 * ROOM_KINDS); seed++) {
        uint64_t random = (uint64_t)seed;
        vn_vec3 middle = seed / ROOM_KINDS % 2 ? vn_xy(3000, -900) : vn_xy(0, 0);
        vn_world *world = vn_world_create(NULL);
        build_room(world, (room_kind)(seed % ROOM_KINDS), middle);
        for (int i = 0; i < 128; i++) add_prisoner(world, &random, middle, i);
        assert_true(run_counting(world, 30, VN_EVENT_WALL) > 500);
        int number = 0;
        VN_EACH(world, body, .with = {VN_TYPE(vn_on_wall)}) {
            float distance = vn_length(vn_minus(vn_position(world, body), middle));
            if (!(distance < 13)) fail_msg("seed %d: body %d is %g away", seed, number, distance);
            number++;
        }
        vn_world_free(world);
    }
}

TEST(each_figure_slides_over_joints_with_one_event) {
    for (int i = 0; i < 3 * COUNT_OF(figures); i++) {
        vn_world *world = vn_world_create(NULL);
        int floor = i / COUNT_OF(figures);
        vn_vec3 along = floor == 2 ? vn_direction(-70) : vn_xy(1, 0), up = vn_xy(-along.y, along.x);
        uint8_t cells[20];
        memset(cells, 1, sizeof cells);
        if (floor == 0) vn_set_walls(world, (vn_grid){20, 1, .origin = {0, -0.5f}}, cells);
        for (int x = 0; floor > 0 && x < 20; x++) {
            add_terrain(world, vn_times(along, (float)x), floor == 2 ? 20 : 0,
                        &(vn_collider){.box = {1, 1}});
        }
        vn_entity body = vn_spawn(world, NULL,
                                  &(vn_spawn_desc){vn_plus(along, vn_times(up, 2)),
                                                   floor == 2 ? 20 : 0, vn_times(along, 3)});
        vn_set_collider(world, body, &figures[i % COUNT_OF(figures)]);
        vn_set_radius(world, body, i % COUNT_OF(figures) ? VN_UNSET : 0.4f);
        vn_set_acceleration(world, body, vn_times(up, -50));
        assert_int_equal(run_counting(world, 240, VN_EVENT_WALL), 1);
        const float heights[] = {0.9f, 1.1f, 0.8f, 1};
        assert_close(vn_dot(vn_position(world, body), along), 13);
        assert_close(vn_dot(vn_position(world, body), up), heights[i % COUNT_OF(figures)]);
        vn_world_free(world);
    }
}

TEST(a_box_fits_a_gap_of_its_own_width) {
    fixture s = open_fixture(
        FIXED "entities:\n"
              "  - {prefab: fixed, collider: {box: [2, 2]}, position: [-2, 0]}\n"
              "  - {prefab: fixed, collider: {box: [2, 2]}, position: [2, 0]}\n"
              "  - {name: box, collider: {box: [2, 2]}, position: [0, -5], speed: 10}\n");
    assert_int_equal(run_counting(s.world, 60, VN_EVENT_WALL), 0);
    assert_xy(position_of(s.world, "box"), 0, 5);
    close_fixture(s);
}

TEST(a_shot_strikes_terrain_and_nothing_behind_it) {
    fixture s = open_fixture(
        FIXED "entities:\n"
              "  - {name: brick, prefab: fixed, collider: {box: [9, 0.01]}, defense: 9}\n"
              "  - {name: behind, collider: {box: [9, 1]}, defense: 9, position: [0, 1]}\n"
              "  - {prefab: shot, attack: 1, hazard: {}, position: [-1, -5], speed: 1e5}\n"
              "  - {prefab: shot, radius: 0, hazard: {}, position: [0, -5], speed: 1e5}\n"
              "  - {prefab: shot, radius: null, collider: {capsule: 1}, hazard: {}, position: [1, "
              "-5], speed: 1e5}\n");
    assert_int_equal(run_counting(s.world, 1, VN_EVENT_DEATH), 3);
    assert_true(defense_of(s.world, "brick") == 6 && defense_of(s.world, "behind") == 9);
    vn_event wall = first_event(s.world, VN_EVENT_WALL);
    assert_true(wall.other == vn_find(s.world, "brick"));
    assert_vec3(wall.position, -1, -0.005f, 0);
    assert_vec3(wall.normal, 0, -1, 0);
    close_fixture(s);
}

// The ball goes up and down a shaft, under a stack of thin bricks with gaps between.
TEST(a_ball_never_misses_a_brick_at_any_speed) {
    for (int power = 0; power < 12; power++) {
        vn_world *world = vn_world_create(NULL);
        vn_set_world_bounds(world, (vn_box){{-1, 0}, {1, 40}, VN_BOUNDS_BOUNCE});
        vn_entity bricks[20];
        for (int i = 0; i < COUNT_OF(bricks); i++) {
            bricks[i] =
                add_terrain(world, vn_xy(0, 10 + (float)i), 0, &(vn_collider){.box = {4, 0.05f}});
            vn_set_defense(world, bricks[i], 1);
        }
        vn_vec3 velocity = vn_times(vn_xy(0.3f, 1), (float)(300 << power));
        vn_entity ball = vn_spawn(world, NULL, &(vn_spawn_desc){vn_xy(0, 1), 0, velocity});
        vn_set_radius(world, ball, 0.2f);
        vn_set_attack(world, ball, 1);
        vn_add(world, ball, vn_hazard);
        vn_add(world, ball, vn_on_wall)->mode = VN_WALL_BOUNCE;
        int broken = 0;
        for (int tick = 0; tick < 200 && broken < COUNT_OF(bricks); tick++) {
            int bounces = run_counting(world, 1, VN_EVENT_WALL);
            assert_int_equal(count_events(world, VN_EVENT_HIT), bounces);
            VN_EACH_EVENT(world, death, VN_EVENT_DEATH)
                assert_true(death.entity == bricks[broken++]);
            assert_true(vn_position(world, ball).y < 10 + (float)broken);
        }
        assert_int_equal(broken, COUNT_OF(bricks));
        vn_world_free(world);
    }
}

TEST(a_bouncing_shot_goes_on_and_strikes_on_its_way_back) {
    const char *scene =
        FIXED SHAPES_MAP "entities:\n"
                         "  - {name: mark, radius: 0.2, defense: 1, position: [1.5, 2]}\n"
                         "  - {name: chord, radius: 0.2, defense: 1, position: [1.25, 2.9]}\n"
                         "  - {name: ball, prefab: shot, attack: 5, on_wall: bounce, speed: 0,\n"
                         "     position: [0.5, 3.1], velocity: [75, -300]}\n";
    fixture s = open_fixture(scene);
    run(s.world, 1);
    assert_xy(position_of(s.world, "ball"), 1.75f, 4.1f);
    assert_true(!vn_find(s.world, "mark") && !vn_find(s.world, "chord"));
    close_fixture(s);
    s = open_fixture_with(scene, (vn_world_desc){.rules = 1});
    run(s.world, 1);
    assert_xy(position_of(s.world, "ball"), 1, 1.1f);
    close_fixture(s);
}

TEST(a_wall_and_a_limit_take_their_turns_in_one_tick) {
    fixture s = open_fixture(
        FIXED
        "world: {bounds: {min: [-10, -10], max: [10, 10], mode: bounce}}\nentities:\n"
        "  - {prefab: fixed, collider: {box: [2, 30]}, position: [5, 0]}\n"
        "  - {name: ball, radius: 1, on_wall: bounce, position: [9, 0], velocity: [540, 0]}\n");
    run(s.world, 1); // 1 to the limit, 3 to the wall, 3 to the limit, and 2 back
    assert_xy(position_of(s.world, "ball"), 8, 0);
    assert_xy(vn_velocity(s.world, vn_find(s.world, "ball")), -540, 0);
    close_fixture(s);
}

TEST(terrain_that_moves_bats_what_it_meets) {
    fixture s =
        open_fixture(FIXED "entities:\n"
                           "  - {name: bat, prefab: fixed, collider: {box: [4, 0.1]}, speed: 600}\n"
                           "  - {name: ball, radius: 0.45, on_wall: bounce, position: [0, 5.5]}\n"
                           "  - {name: crate, collider: {box: [1, 0.9]}, position: [1.2, 5.5]}\n");
    run(s.world, 1);
    assert_xy(position_of(s.world, "bat"), 0, 10);
    assert_xy(position_of(s.world, "ball"), 0, 15.5f);
    assert_xy(position_of(s.world, "crate"), 1.2f, 10.5f);
    close_fixture(s);
}

TEST(a_paddle_crushes_nothing_through_a_wall) {
    for (int i = 0; i < 6 * ROOM_KINDS; i++) {
        uint64_t random = (uint64_t)i;
        vn_world *world = vn_world_create(NULL);
        build_room(world, (room_kind)(i % ROOM_KINDS), vn_xy(0, 0));
        for (int number = 0; number < 128; number++) {
            if (number / 4 % 4 == 0) add_prisoner(world, &random, vn_xy(0, 0), number);
        }
        vn_vec3 way = vn_direction(47.0f * (float)i);
        float speed = i % 2 ? 10 : 100;
        vn_entity paddle =
            add_terrain(world, vn_times(way, -6), 47.0f * (float)i, &(vn_collider){.box = {30, 3}});
        vn_set_velocity(world, paddle, vn_times(way, speed));
        run(world, (int)(1500 / speed));
        VN_EACH(world, body, .with = {VN_TYPE(vn_on_wall)}) {
            assert_true(vn_length(vn_position(world, body)) < 13);
            assert_true(vn_length(vn_velocity(world, body)) < 4000);
        }
        vn_world_free(world);
    }
}

TEST(terrain_far_from_the_rest_still_counts) {
    fixture s =
        open_fixture(FIXED "entities:\n"
                           "  - {prefab: fixed, count: 99, collider: {box: [1, 1]},\n"
                           "     position: {random: [[-9, 5], [9, 9]]}}\n"
                           "  - {name: floor, prefab: fixed, collider: {box: [1e5, 2]}}\n"
                           "  - {name: ball, radius: 1, position: [50, 3], velocity: [0, -60]}\n");
    run(s.world, 3);
    assert_xy(position_of(s.world, "ball"), 50, 2);
    vn_destroy(s.world, vn_find(s.world, "floor"));
    vn_set_velocity(s.world, vn_find(s.world, "ball"), vn_xy(0, -60));
    run(s.world, 3);
    assert_xy(position_of(s.world, "ball"), 50, -1);
    close_fixture(s);
}

TEST(a_solid_bounces_off_terrain_and_is_not_pushed_through_it) {
    fixture s = open_fixture(
        FIXED "entities:\n"
              "  - {prefab: fixed, collider: {box: [90, 0.1]}, solid: {bounce: 0.5}}\n"
              "  - {name: ball, radius: 1, solid: {}, position: [40, 3], velocity: [0, -10]}\n"
              "  - {prefab: shot, attack: null, speed: 0, count: 200, radius: 0.5, solid: {},\n"
              "     acceleration: [0, -400], position: {random: [[-1, 1], [1, 2]]}}\n");
    run(s.world, 20);
    assert_xy(vn_velocity(s.world, vn_find(s.world, "ball")), 0, 5);
    VN_EACH(s.world, body, .prefab = "shot") assert_true(vn_position(s.world, body).y > 0.54f);
    close_fixture(s);
}

TEST(terrain_counts_across_the_seam_and_at_its_own_height) {
    fixture s =
        open_fixture(FIXED "world: {bounds: {min: [-10, -10], max: [10, 10]}}\nentities:\n"
                           "  - {prefab: fixed, collider: {box: [8, 1]}, position: [9, 0]}\n"
                           "  - {name: low, radius: 0.5, position: [-8, -5], speed: 9}\n"
                           "  - {name: high, radius: 0.5, position: [-8, -5, 1], speed: 9}\n");
    run(s.world, 60);
    assert_xy(position_of(s.world, "low"), -8, -1);
    assert_xy(position_of(s.world, "high"), -8, 4);
    close_fixture(s);
}

TEST(a_body_within_terrain_comes_out_and_a_shot_dies) {
    fixture s =
        open_fixture(FIXED "entities:\n  - {name: rock, prefab: fixed, collider: {box: [20, 10]}}\n"
                           "  - {name: ball, radius: 1, position: [2, 1]}\n"
                           "  - {name: box, collider: {box: [2, 2]}, position: [-8, 0]}\n"
                           "  - {prefab: shot}\n");
    assert_int_equal(run_counting(s.world, 1, VN_EVENT_DEATH), 1);
    assert_xy(position_of(s.world, "ball"), 2, 6);
    assert_xy(position_of(s.world, "box"), -11, 0);
    vn_set_velocity(s.world, vn_find(s.world, "ball"), vn_xy(0, -60));
    vn_destroy(s.world, vn_find(s.world, "rock"));
    run(s.world, 3);
    assert_xy(position_of(s.world, "ball"), 2, 3);
    close_fixture(s);
}

TEST(the_shapes_of_a_map_stop_bodies_and_rays) {
    fixture s = open_fixture(
        SHAPES_MAP "entities:\n"
                   "  - {name: ball, radius: 0.25, position: [9, 7], acceleration: [0, -30]}\n"
                   "  - {name: skier, radius: 0.25, position: [3.7, 4], acceleration: [0, -30]}\n");
    run(s.world, 45);
    assert_xy(position_of(s.world, "ball"), 9, 3.25f);
    assert_true(position_of(s.world, "skier").x < 2.5f);
    vn_ray_hit hit;
    assert_true(vn_cast(s.world, (vn_ray){vn_xy(2.5f, 5), vn_xy(0, -9), .sees = VN_SEES_WALLS},
                        NULL, &hit));
    assert_near(hit.distance, 3.5f);
    assert_vec3(hit.normal, -0.7071f, 0.7071f, 0);
    assert_true(vn_cast(s.world, (vn_ray){vn_xy(6, 5), vn_xy(0, 9)}, NULL, &hit) && !hit.entity);
    assert_near(hit.distance, 1.5f);
    vn_set_walls(s.world, (vn_grid){0}, NULL);
    assert_false(vn_cast(s.world, (vn_ray){vn_xy(6, 5), vn_xy(0, 9)}, NULL, NULL));
    close_fixture(s);
}

#define HOUNDS(low, high)                                                                          \
    "  - {prefab: shot, attack: null, speed: 0, count: 40, radius: 0.3, chase: {target: hero, "    \
    "speed: 6},\n"                                                                                 \
    "     position: {random: [" low ", " high "]}}\n"

TEST(chasers_find_their_way_round_terrain) {
    const char *const scenes[] = {
        FIXED "entities:\n  - {name: hero, position: [0, -9]}\n"
              "  - {prefab: fixed, rotation: 25, collider: {polygon: [[-6, -3], [6, -3], [6, 6], "
              "[5, 6], [4, -2], [-4, -2], [-5, 6], [-6, 6]]}}\n" HOUNDS("[-4, -3]", "[4, 4]"),
        FIXED
        "entities:\n  - {name: hero, position: [0.1, -0.7]}\n"
        "  - {prefab: fixed, rotation: 80, collider: {capsule: 20}}\n" HOUNDS("[-4, 1]", "[4, 4]"),
        FIXED SHAPES_MAP
        "entities:\n  - {name: hero, position: [1, 1.5]}\n" HOUNDS("[8.4, 3.4]", "[9.6, 4]"),
    };
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        fixture s = open_fixture(scenes[i]);
        run(s.world, 600);
        assert_int_equal(vn_within(s.world, position_of(s.world, "hero"), 0.2f,
                                   &(vn_filter){.query.prefab = "shot"}, NULL, 0),
                         40);
        close_fixture(s);
    }
}

#define GUNNER                                                                                     \
    "  - {name: mark, radius: 1, defense: 99, position: [0, 9]}\n"                                 \
    "  - {prefab: fixed, collider: {box: [9, 1]}, position: [0, 2]}\n"                             \
    "  - parts: {gun: {position: [0, 4], weapon: {shot: shot, automatic: true, cooldown: 9}}}\n"

static int hits_under(const char *scene, uint32_t rules) {
    fixture s = open_fixture_with(scene, (vn_world_desc){.rules = rules});
    int hits = run_counting(s.world, 30, VN_EVENT_HIT);
    close_fixture(s);
    return hits;
}

TEST(a_shot_does_not_start_beyond_a_wall) {
    assert_int_equal(hits_under(FIXED "entities:\n" GUNNER "    radius: 1\n", 0), 0);
    assert_int_equal(hits_under(FIXED "entities:\n" GUNNER "    radius: 1\n", 1), 1);
    assert_int_equal(hits_under(FIXED "entities:\n" GUNNER "    radius: 1\n    on_wall: pass\n", 0),
                     1);
    assert_int_equal(
        hits_under(
            FIXED
            "entities:\n  - {name: mark, radius: 1, defense: 99, position: [0, 9]}\n"
            "  - {prefab: fixed, collider: {box: [4, 4]},\n"
            "     weapon: {shot: shot, automatic: true, cooldown: 9, aim: nearest, sight: true}}\n",
            0),
        1);
}

TEST(sight_takes_the_nearest_enemy_that_it_can_see) {
    const char *scene =
        FIXED "entities:\n"
              "  - {prefab: fixed, collider: {box: [2, 1]}, position: [0, 2]}\n"
              "  - {count: 40, radius: 0.2, defense: 9, position: [0, 4]}\n"
              "  - {name: far, radius: 1, defense: 9, position: [-9, 0]}\n"
              "  - {name: near, radius: 1, defense: 9, position: [7, 0]}\n"
              "  - weapon: {shot: shot, automatic: true, cooldown: 9, aim: nearest, sight: true}\n";
    fixture s = open_fixture(scene);
    run(s.world, 30);
    assert_true(defense_of(s.world, "near") == 8 && defense_of(s.world, "far") == 9);
    close_fixture(s);
    assert_int_equal(hits_under(scene, 1), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_leaves_a_closed_room),
        cmocka_unit_test(each_figure_slides_over_joints_with_one_event),
        cmocka_unit_test(a_box_fits_a_gap_of_its_own_width),
        cmocka_unit_test(a_shot_strikes_terrain_and_nothing_behind_it),
        cmocka_unit_test(a_ball_never_misses_a_brick_at_any_speed),
        cmocka_unit_test(a_bouncing_shot_goes_on_and_strikes_on_its_way_back),
        cmocka_unit_test(a_wall_and_a_limit_take_their_turns_in_one_tick),
        cmocka_unit_test(terrain_that_moves_bats_what_it_meets),
        cmocka_unit_test(a_paddle_crushes_nothing_through_a_wall),
        cmocka_unit_test(terrain_far_from_the_rest_still_counts),
        cmocka_unit_test(a_solid_bounces_off_terrain_and_is_not_pushed_through_it),
        cmocka_unit_test(terrain_counts_across_the_seam_and_at_its_own_height),
        cmocka_unit_test(a_body_within_terrain_comes_out_and_a_shot_dies),
        cmocka_unit_test(the_shapes_of_a_map_stop_bodies_and_rays),
        cmocka_unit_test(chasers_find_their_way_round_terrain),
        cmocka_unit_test(a_shot_does_not_start_beyond_a_wall),
        cmocka_unit_test(sight_takes_the_nearest_enemy_that_it_can_see),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
