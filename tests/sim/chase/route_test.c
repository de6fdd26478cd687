// Chasers and walls, case by case.
#include "support/worlds.h"

typedef struct yard {
    vn_world *world;
    vn_entity hero, dog;
} yard;

// Rows of cells, the top one first, each ended by a bar. # is a wall, H the hero and D the dog.
static yard open_yard(const char *dog, const char *rows) {
    char scene[256];
    snprintf(scene, sizeof scene,
             "entities: [{name: hero, defense: 9, team: good}, {name: dog, %s}]", dog);
    yard y = {open_world(scene)};
    y.hero = vn_find(y.world, "hero");
    y.dog = vn_find(y.world, "dog");
    int width = (int)strcspn(rows, "|");
    int height = (int)strlen(rows) / (width + 1);
    vn_set_walls(y.world, (vn_grid){width, height}, NULL);
    for (int i = 0; rows[i]; i++) {
        vn_cell cell = {i % (width + 1), height - 1 - i / (width + 1)};
        if (rows[i] == '#') vn_set_wall(y.world, cell, 1);
        if (rows[i] == 'H') vn_set_position(y.world, y.hero, vn_cell_position(y.world, cell));
        if (rows[i] == 'D') vn_set_position(y.world, y.dog, vn_cell_position(y.world, cell));
    }
    return y;
}

static float gap_of(const yard *y) {
    return vn_length(
        vn_offset(y->world, vn_position(y->world, y->dog), vn_position(y->world, y->hero)));
}

typedef struct trip {
    int ticks; // or 0 if it did not arrive
    int turns; // of more than a degree
    int bumps;
} trip;

static trip run_to_hero(const yard *y) {
    trip t = {0};
    float course = 0;
    for (int tick = 1; tick < 1000 && !t.ticks; tick++) {
        t.bumps += run_counting(y->world, 1, VN_EVENT_WALL);
        float heading = vn_heading_of(vn_velocity(y->world, y->dog));
        t.turns += tick > 1 && fabsf(vn_turn(course, heading)) > 1;
        course = heading;
        if (gap_of(y) < 0.1f) t.ticks = tick;
    }
    return t;
}

#define DOG "radius: 0.3, chase: {target: hero, speed: 6}"

static const char screen[] = "..................|"
                             "..................|"
                             "........#.........|"
                             "........#.........|"
                             "........#.........|"
                             ".D......#.......H.|"
                             "........#.........|"
                             "##################|";

TEST(it_goes_round_a_wall_in_a_few_straight_lines) {
    // Without a team and with a defense, it is among the targets of its own kind.
    const char *const dogs[] = {DOG, "radius: 0.3, defense: 1, chase: {speed: 6}"};
    for (int i = 0; i < 2; i++) {
        yard y = open_yard(dogs[i], screen);
        trip t = run_to_hero(&y);
        assert_in_range(t.ticks, 165, 175); // the taut string is 16.8 long
        assert_in_range(t.turns, 1, 5);
        assert_int_equal(t.bumps, 0);
        close_world(y.world);
    }
}

TEST(in_sight_it_goes_straight_however_near_the_corner) {
    yard y = open_yard(DOG, screen);
    vn_set_position(y.world, y.dog, vn_xy(1.3f, 5.9f));
    vn_set_position(y.world, y.hero, vn_xy(16.2f, 6.9f));
    trip t = run_to_hero(&y);
    assert_int_equal(t.ticks, 149);
    assert_int_equal(t.turns + t.bumps, 0);
    close_world(y.world);
}

TEST(one_that_passes_through_walls_ignores_them) {
    const char *const dogs[] = {DOG ", on_wall: pass", "chase: {target: hero, speed: 6}"};
    for (int i = 0; i < 2; i++) {
        yard y = open_yard(dogs[i], screen);
        assert_in_range(run_to_hero(&y).ticks, 149, 150);
        close_world(y.world);
    }
}

TEST(it_takes_only_gaps_that_it_fits) {
    static const char rows[] = "############|"
                               "#..........#|"
                               "#..........#|"
                               "#....#.....#|"
                               "#....#.....#|"
                               "#.D.....H..#|"
                               "#....#.....#|"
                               "#.....#....#|"
                               "############|";
    yard y = open_yard("radius: 0.5, chase: {target: hero, speed: 6}", rows);
    assert_in_range(run_to_hero(&y).ticks, 59, 60);
    vn_set_position(y.world, y.dog, vn_xy(2.5f, 3.5f));
    vn_set_radius(y.world, y.dog, 0.7f);
    assert_in_range(run_to_hero(&y).ticks, 90, 115);

    vn_set_wall(y.world, (vn_cell){5, 3}, 1);
    vn_set_radius(y.world, y.dog, 0);
    vn_set_position(y.world, y.dog, vn_xy(5.5f, 1.5f)); // at the diagonal gap
    assert_in_range(run_to_hero(&y).ticks, 90, 125);
    close_world(y.world);
}

TEST(with_no_way_it_presses_towards_the_target_until_one_opens) {
    yard y = open_yard(DOG, "#########|"
                            "#...#...#|"
                            "#D..#..H#|"
                            "#...#...#|"
                            "#########|");
    assert_int_equal(run_to_hero(&y).ticks, 0);
    assert_vec3(vn_position(y.world, y.dog), 3.7, 2.5, 0);
    vn_set_wall(y.world, (vn_cell){4, 3}, 0);
    assert_in_range(run_to_hero(&y).ticks, 40, 55);
    close_world(y.world);
}

TEST(it_goes_outside_the_grid_but_not_outside_the_bounds) {
    static const char rows[] = ".D#H.|"
                               "..#..|"
                               "..#..|"
                               "..#..|"
                               ".....|";
    yard y = open_yard(DOG, rows);
    assert_in_range(run_to_hero(&y).ticks, 25, 40);
    vn_set_position(y.world, y.dog, vn_xy(-20, 3));
    vn_set_position(y.world, y.hero, vn_xy(30, 4));
    trip t = run_to_hero(&y);
    assert_in_range(t.ticks, 500, 525);
    assert_int_equal(t.bumps, 0);
    close_world(y.world);

    y = open_yard(DOG, rows);
    vn_set_world_bounds(y.world, (vn_box){.max = {5, 5}, .mode = VN_BOUNDS_CLAMP});
    assert_in_range(run_to_hero(&y).ticks, 80, 100);
    close_world(y.world);
}

TEST(it_takes_a_tunnel_across_the_seam) {
    yard y = open_yard(DOG, "############|"
                            "....D#H.....|"
                            "############|");
    vn_set_world_bounds(y.world, (vn_box){.max = {12, 3}, .mode = VN_BOUNDS_WRAP});
    assert_in_range(run_to_hero(&y).ticks, 99, 101);
    close_world(y.world);
}

TEST(range_and_distance_count_the_way_round) {
    yard y = open_yard("radius: 0.3, chase: {target: hero, range: 6, distance: 3}", screen);
    vn_set_position(y.world, y.dog, vn_xy(7.5f, 1.5f));
    vn_set_position(y.world, y.hero, vn_xy(9.5f, 1.5f));
    run_ticks(y.world, 10);
    assert_vec3(vn_position(y.world, y.dog), 7.5, 1.5, 0);
    vn_get(y.world, y.dog, vn_chase)->range = 13;
    run_ticks(y.world, 200);
    assert_near(gap_of(&y), 3);
    assert_true(vn_position(y.world, y.dog).x > 9);
    assert_vec3(vn_velocity(y.world, y.dog), 0, 0, 0);
    close_world(y.world);
}

TEST(of_several_it_takes_the_nearest_by_the_way_round) {
    yard y = open_yard(DOG, screen);
    vn_set_position(y.world, y.dog, vn_xy(7.5f, 1.5f));
    vn_set_position(y.world, y.hero, vn_xy(1.5f, 1.5f));
    vn_set_name(y.world, vn_spawn(y.world, NULL, &(vn_spawn_desc){{9.5f, 1.5f}}), "hero");
    assert_in_range(run_to_hero(&y).ticks, 59, 60);
    close_world(y.world);
}

TEST(a_flight_follows_a_corridor_to_its_end) {
    yard y = open_yard("radius: 0.4, chase: {target: hero, speed: -6}", "#########|"
                                                                        "#H..D...#|"
                                                                        "#######.#|"
                                                                        "#.......#|"
                                                                        "#########|");
    assert_int_equal(run_counting(y.world, 200, VN_EVENT_WALL), 0);
    assert_vec3(vn_position(y.world, y.dog), 1.5, 1.5, 0);
    assert_vec3(vn_velocity(y.world, y.dog), 0, 0, 0);
    close_world(y.world);
}

TEST(beyond_the_reach_of_a_field_it_goes_straight) {
    yard y = open_yard(DOG, "HD|");
    vn_set_walls(y.world, (vn_grid){1000, 1000}, NULL);
    for (int far = 0; far < 2; far++) {
        int at = far ? 990 : 100;
        for (int i = -3; i <= 3; i++) vn_set_wall(y.world, (vn_cell){at - 3, at + i}, 1);
        vn_set_position(y.world, y.dog, vn_xy((float)at, (float)at));
        vn_set_position(y.world, y.hero, vn_xy(0, (float)at));
        run_ticks(y.world, 1);
        assert_int_equal(vn_velocity(y.world, y.dog).y == 0, far);
    }
    close_world(y.world);
}

TEST(a_horde_takes_the_same_ways_on_any_number_of_threads) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        vn_world *world = open_world_with(
            "prefabs: {any: {position: {random: [[0, 0], [200, 200]]}}}\n"
            "entities:\n"
            "- {prefab: any, count: 3, defense: 1, team: good, velocity: [40, 9]}\n"
            "- {prefab: any, count: 40, defense: 1, team: bad, velocity: [9, 40]}\n"
            "- {prefab: any, count: 9000, team: bad, radius: {random: [0.1, 0.502]},\n"
            "   chase: {speed: {random: [-9, 30]}, range: {random: [1, 90]}, face: true}}\n"
            "- {prefab: any, count: 2000, team: good, radius: 0.4, chase: {agility: 9}}\n",
            (vn_world_desc){.threads = i ? 4 : 1});
        vn_set_walls(world, (vn_grid){200, 200}, NULL);
        for (int cell = 0; cell < 200 * 200; cell++) {
            vn_set_wall(world, (vn_cell){cell % 200, cell / 200}, one_in(world, 30));
        }
        run_ticks(world, 4);
        hashes[i] = vn_hash(world);
        close_world(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

typedef struct budget {
    int left, living;
} budget;

static void *resize_on_budget(void *user, void *memory, size_t size) {
    budget *b = user;
    if (size && b->left-- == 0) return NULL;
    b->living += (size > 0) - (memory != NULL);
    if (size) return realloc(memory, size);
    free(memory);
    return NULL;
}

TEST(after_any_failed_allocation_it_finds_its_way_again) {
    for (int allowed = 0, failed = 1; failed; allowed++) {
        budget b = {.left = -1};
        yard y = {open_world_with("entities: [{name: hero, position: [30.5, 1.5]}, {name: dog, " DOG
                                  "}]",
                                  (vn_world_desc){.allocator = {resize_on_budget, &b}})};
        y.hero = vn_find(y.world, "hero");
        y.dog = vn_find(y.world, "dog");
        vn_set_walls(y.world, (vn_grid){32, 32}, NULL);
        for (int row = 0; row < 9; row++) vn_set_wall(y.world, (vn_cell){9, row}, 1);
        b.left = allowed;
        vn_result result = vn_tick(y.world, NULL);
        failed = b.left < 0;
        assert_int_equal(result, failed ? VN_ERROR_MEMORY : VN_OK);
        b.left = -1;
        assert_in_range(run_to_hero(&y).ticks, 300, 315);
        close_world(y.world);
        assert_int_equal(b.living, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_round_a_wall_in_a_few_straight_lines),
        cmocka_unit_test(in_sight_it_goes_straight_however_near_the_corner),
        cmocka_unit_test(one_that_passes_through_walls_ignores_them),
        cmocka_unit_test(it_takes_only_gaps_that_it_fits),
        cmocka_unit_test(with_no_way_it_presses_towards_the_target_until_one_opens),
        cmocka_unit_test(it_goes_outside_the_grid_but_not_outside_the_bounds),
        cmocka_unit_test(it_takes_a_tunnel_across_the_seam),
        cmocka_unit_test(range_and_distance_count_the_way_round),
        cmocka_unit_test(of_several_it_takes_the_nearest_by_the_way_round),
        cmocka_unit_test(a_flight_follows_a_corridor_to_its_end),
        cmocka_unit_test(beyond_the_reach_of_a_field_it_goes_straight),
        cmocka_unit_test(a_horde_takes_the_same_ways_on_any_number_of_threads),
        cmocka_unit_test(after_any_failed_allocation_it_finds_its_way_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
