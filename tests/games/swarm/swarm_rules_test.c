// The game's rules, in a world that the tests play.
#include "swarm.h"

#include "support/game.h"

static vn_world *open_game(int mode) {
    vn_game_desc game = swarm_game();
    vn_world *world = world_of_game(&game, content_of_game(&game), 0);
    vn_state(world, Game)->mode = mode;
    game.start(world);
    return world;
}

static void clear_horde(vn_world *world) {
    VN_EACH(world, enemy, .team = "horde") vn_destroy(world, enemy);
}

// The hero, alone.
static vn_world *open_alone(void) {
    vn_world *world = open_game(SURVIVAL);
    assert_int_equal(vn_enable_system(world, "waves", false), VN_OK);
    end_calm(world);
    clear_horde(world);
    return world;
}

static vn_entity place(vn_world *world, const char *prefab, float x, float y) {
    vn_entity entity = vn_spawn(world, prefab, &(vn_spawn_desc){.position = vn_xy(x, y)});
    assert_true(entity != VN_NONE);
    return entity;
}

static vn_entity hero_of(const vn_world *world) { return vn_find(world, "hero"); }

static int count_with(const vn_world *world, const vn_type *type) {
    return vn_count(world, &(vn_query){.with = {type}});
}

TEST(the_ship_flies_one_way_and_fires_another) {
    vn_world *world = open_alone();
    vn_input input = {0};
    vn_hold(world, &input, 1, "right", 1);
    vn_hold(world, &input, 1, "aim-left", 1);
    for (int i = 0; i < 40; i++) vn_tick(world, &input);
    assert_true(vn_position(world, hero_of(world)).x > 10);
    assert_near(vn_rotation(world, hero_of(world)).z, 90);
    int westward = 0;
    VN_EACH(world, bolt, .prefab = "bolt") westward += vn_velocity(world, bolt).x < -70;
    assert_true(westward > 20);
    close_world(world);
}

TEST(the_fence_holds_the_ship) {
    vn_world *world = open_alone();
    hold(world, 1, "up", 1, 300);
    float arena = vn_state(world, Game)->arena;
    assert_in_range((int)vn_position(world, hero_of(world)).y, (int)arena - 4, (int)arena - 1);
    close_world(world);
}

TEST(fire_picks_the_nearest_enemy_unless_the_mouse_aims) {
    vn_world *world = open_alone();
    vn_entity mite = place(world, "mite", 0, -25);
    hold(world, 1, "fire", 1, 60);
    assert_false(vn_alive(world, mite));
    assert_int_equal(vn_state(world, Game)->score, 1);

    place(world, "mite", 0, -25);
    vn_input input = {.players[0].pointer_x = 30};
    vn_hold(world, &input, 1, "fire", 1);
    for (int i = 0; i < 60; i++) vn_tick(world, &input);
    assert_near(vn_rotation(world, hero_of(world)).z, 270);
    close_world(world);
}

TEST(a_resting_pointer_keeps_the_aim_until_the_ship_flies_without_it) {
    vn_world *world = open_alone();
    const Game *game = vn_state(world, Game);
    vn_set_invulnerable(world, place(world, "mite", 0, -300), INT32_MAX);
    run_ticks(world, 1);
    vn_input input = {.players[0].pointer_x = 30};
    vn_hold(world, &input, 1, "fire", 1);
    for (int i = 0; i < 300; i++) vn_tick(world, &input);
    assert_near(game->aim, 270);
    assert_near(vn_get(world, hero_of(world), Crosshair)->reach, 30);
    for (int i = 0; i < 200; i++) {
        vn_hold_axis(world, &input, 1, "left", "right", i < 100 ? 0.5f : -0.5f);
        vn_tick(world, &input);
    }
    assert_true(fabsf(vn_turn(game->aim, 180)) < 45);
    close_world(world);
}

static float mean_distance(const vn_world *world) {
    float sum = 0;
    VN_EACH(world, enemy, .team = "horde") sum += vn_length(vn_position(world, enemy));
    return sum / (float)vn_count(world, &(vn_query){.team = "horde"});
}

TEST(the_horde_circles_until_the_first_shot) {
    vn_world *world = open_game(SURVIVAL);
    int at_first = count_with(world, VN_TYPE(Chase));
    run_ticks(world, 600);
    assert_near(vn_defense(world, hero_of(world)), FULL_HULL);
    assert_int_equal(count_with(world, VN_TYPE(Chase)), at_first);
    assert_int_equal(wave_age(world, THE(world, Wave)), 0);
    hold(world, 1, "fire", 1, 1);
    assert_false(is_calm(world));
    close_world(world);
}

TEST(a_horde_of_thousands_closes_in_and_ends_an_idle_game) {
    vn_world *world = open_game(SURVIVAL);
    vn_get(world, THE(world, Wave), Calm)->left = 5; // it runs out by itself
    float at_first = mean_distance(world);
    run_ticks(world, 180);
    assert_true(count_with(world, VN_TYPE(Chase)) > 2000);
    assert_true(mean_distance(world) < at_first - 5);
    const Game *game = vn_state(world, Game);
    while (!game->over && vn_tick_count(world) < 900) run_ticks(world, 1);
    assert_true(game->over);
    assert_false(game->won);
    assert_int_equal(game->score, 0);
    close_world(world);
}

TEST(mites_jostle) {
    vn_world *world = open_alone();
    for (int i = 0; i < 30; i++) place(world, "mite", 0, 50);
    run_ticks(world, 60);
    VN_EACH(world, mite, .prefab = "mite")
        assert_false(
            vn_nearest(world, vn_position(world, mite), 0.8f, &(vn_filter){.except = mite}));
    assert_int_equal(count_with(world, VN_TYPE(Chase)), 30);
    close_world(world);
}

TEST(a_crowd_bites_once_and_a_repair_mends_up_to_full) {
    vn_world *world = open_alone();
    for (int i = 0; i < 10; i++) place(world, "mite", 0, 0.1f * (float)i);
    run_ticks(world, 10);
    assert_near(vn_defense(world, hero_of(world)), FULL_HULL - 5);
    clear_horde(world);
    place(world, "repair", 0, 8);
    run_ticks(world, 40);
    assert_near(vn_defense(world, hero_of(world)), FULL_HULL);
    close_world(world);
}

TEST(a_nova_clears_the_near_horde_and_all_shots_while_there_is_one) {
    vn_world *world = open_alone();
    vn_state(world, Game)->novas = 1;
    vn_entity near = place(world, "beetle", 15, 0), far = place(world, "mite", 60, 0);
    place(world, "orb", 40, 40);
    hold(world, 1, "nova", 1, 45);
    assert_false(vn_alive(world, near));
    assert_true(vn_alive(world, far));
    assert_int_equal(count_with(world, VN_TYPE(Orb)), 0);

    place(world, "orb", 40, 40);
    run_ticks(world, 1);
    hold(world, 1, "nova", 1, 1);
    assert_int_equal(count_with(world, VN_TYPE(Orb)), 1);
    close_world(world);
}

TEST(motes_buy_ten_arsenals_and_the_last_fires_thousands) {
    vn_world *world = open_alone();
    Game *game = vn_state(world, Game);
    int arsenals = 1;
    for (const Arsenal *arsenal; (arsenal = vn_get(world, THE(world, Arsenal), Arsenal))->next;) {
        vn_name next = arsenal->next;
        game->motes = arsenal->cost - 1;
        place(world, "mote", 0, 0);
        run_ticks(world, 1);
        assert_int_equal(vn_prefab(world, THE(world, Arsenal)), next);
        assert_int_equal(game->motes, 0);
        assert_true(++arsenals <= 10);
    }
    assert_int_equal(arsenals, 10);
    assert_int_equal(game->novas, MOST_NOVAS);
    hold(world, 1, "fire", 1, 90);
    assert_true(vn_count(world, NULL) > 3000);
    close_world(world);
}

static void fight(const char *prefab, int turrets) {
    vn_world *world = open_alone();
    vn_entity hero = hero_of(world), boss = place(world, prefab, 0, 55);
    vn_set_invulnerable(world, hero, INT32_MAX);
    run_ticks(world, 200);
    assert_true(count_with(world, VN_TYPE(Orb)) > 10);
    assert_int_equal(count_with(world, VN_TYPE(Turret)), turrets);

    float core = vn_defense(world, boss);
    VN_EACH(world, turret, .with = {VN_TYPE(Turret)}) {
        vn_strike(world, hero, boss, 1e6f);
        assert_near(vn_defense(world, boss), core);
        vn_strike(world, hero, turret, 1e6f);
        assert_false(vn_alive(world, turret));
        run_ticks(world, 1);
    }
    assert_true(vn_get(world, boss, vn_weapon)->trigger);
    assert_false(vn_part(world, boss, "shield"));
    vn_strike(world, hero, boss, 1e6f);
    assert_false(vn_alive(world, boss));
    close_world(world);
}

TEST(a_boss_can_be_hurt_only_once_its_turrets_are_shot_off) {
    fight("warden", 4);
    fight("carousel", 6);
    fight("queen", 10);
}

TEST(eight_waves_wait_for_their_bosses_and_end_in_a_win) {
    vn_world *world = open_game(SURVIVAL);
    const Game *game = vn_state(world, Game);
    int bosses = 0;
    end_calm(world);
    for (int number = 1; number <= WAVES; number++) {
        assert_false(game->over);
        vn_get(world, THE(world, Wave), Wave)->length = 1;
        if (THE(world, Boss)) {
            bosses++;
            run_ticks(world, 5);
        }
        assert_int_equal(game->wave, number);
        clear_horde(world);
        for (int i = 0; i < 2 && game->wave == number; i++) run_ticks(world, 1);
    }
    assert_int_equal(bosses, 3);
    assert_true(game->won && game->over);
    assert_true(game->score >= 1000 * FULL_HULL);
    close_world(world);
}

TEST(rifts_rest_while_the_crowd_is_full) {
    vn_world *world = open_game(SURVIVAL);
    clear_horde(world);
    end_calm(world);
    vn_get(world, THE(world, Wave), Wave)->crowd = 200;
    run_ticks(world, 150);
    assert_in_range(vn_count(world, NULL), 200, 240);
    close_world(world);
}

TEST(under_stress_nothing_hurts_the_ship) {
    vn_world *world = open_game(STRESS);
    assert_true(count_with(world, VN_TYPE(Chase)) >= 100000);
    vn_strike(world, VN_NONE, hero_of(world), 1e6f);
    assert_near(vn_defense(world, hero_of(world)), FULL_HULL);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ship_flies_one_way_and_fires_another),
        cmocka_unit_test(the_fence_holds_the_ship),
        cmocka_unit_test(fire_picks_the_nearest_enemy_unless_the_mouse_aims),
        cmocka_unit_test(a_resting_pointer_keeps_the_aim_until_the_ship_flies_without_it),
        cmocka_unit_test(the_horde_circles_until_the_first_shot),
        cmocka_unit_test(a_horde_of_thousands_closes_in_and_ends_an_idle_game),
        cmocka_unit_test(mites_jostle),
        cmocka_unit_test(a_crowd_bites_once_and_a_repair_mends_up_to_full),
        cmocka_unit_test(a_nova_clears_the_near_horde_and_all_shots_while_there_is_one),
        cmocka_unit_test(motes_buy_ten_arsenals_and_the_last_fires_thousands),
        cmocka_unit_test(a_boss_can_be_hurt_only_once_its_turrets_are_shot_off),
        cmocka_unit_test(eight_waves_wait_for_their_bosses_and_end_in_a_win),
        cmocka_unit_test(rifts_rest_while_the_crowd_is_full),
        cmocka_unit_test(under_stress_nothing_hurts_the_ship),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
