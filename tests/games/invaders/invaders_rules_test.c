// The game's rules and numbers, in a world that the tests play.
#include "invaders.h"

#include "support/game.h"

#define assert_xy(got, x_, y_)                                                                     \
    do {                                                                                           \
        assert_near((got).x, x_);                                                                  \
        assert_near((got).y, y_);                                                                  \
    } while (0)

static vn_world *open_game(void) {
    vn_game_desc game = invaders_game();
    vn_world *world = world_of_game(&game, content_of_game(&game), 0);
    game.start(world);
    return world;
}

// A game in which the invaders only march.
static vn_world *open_truce(void) {
    vn_world *world = open_game();
    assert_int_equal(vn_enable_system(world, "attack", false), VN_OK);
    return world;
}

static void point(vn_world *world, float x, int ticks) {
    for (int i = 0; i < ticks; i++) vn_tick(world, &(vn_input){.players[0].pointer_x = x});
}

static vn_entity first_of(const vn_world *world, const char *prefab) {
    return vn_first(world, &(vn_query){.prefab = prefab});
}

static vn_event first_cue(const vn_world *world, const char *name) {
    VN_EACH_EVENT(world, cue, VN_EVENT_CUE) {
        if (cue.label == vn_name_of(name)) return cue;
    }
    return (vn_event){0};
}

static int count_invaders(const vn_world *world) {
    return vn_count(world, &(vn_query){.with = {VN_TYPE(Invader)}});
}

// Spawns a shot just short of its target, and lets it land.
static void shoot(vn_world *world, const char *shot, vn_entity target) {
    vn_vec3 near = vn_plus(vn_position(world, target), vn_xy(0, -vn_radius(world, target) - 0.3f));
    vn_spawn(world, shot, &(vn_spawn_desc){.position = near});
    run_ticks(world, 1);
}

static void clear_wave(vn_world *world) {
    run_ticks(world, 1);
    VN_EACH(world, invader, .with = {VN_TYPE(Invader)}) vn_destroy(world, invader);
    run_ticks(world, 3 * 60);
}

TEST(fifty_spinning_invaders_stand_four_apart) {
    vn_world *world = open_game();
    assert_int_equal(count_invaders(world), 50);
    int index = 0;
    VN_EACH(world, invader, .with = {VN_TYPE(Invader)}) {
        int row = index / 10, column = index++ % 10;
        assert_xy(vn_position(world, invader), (float)(4 * column - 18), (float)(15 - 4 * row));
        assert_near(vn_radius(world, invader), 1);
        assert_near(vn_defense(world, invader), 2);
        assert_true(vn_length(vn_spin(world, invader)) > 0);
    }
    close_world(world);
}

TEST(faces_stay_towards_the_player) {
    vn_world *world = open_truce();
    run_ticks(world, 100);
    VN_EACH(world, invader, .with = {VN_TYPE(Invader)}) {
        vn_vec3 angles = vn_rotation(world, vn_part(world, invader, "face"));
        assert_near(vn_cos(angles.x) + vn_cos(angles.y) + vn_cos(angles.z), 3);
    }
    close_world(world);
}

TEST(the_formation_marches_at_two_turns_at_22_and_descends) {
    vn_world *world = open_truce();
    vn_entity corner = first_of(world, "squid");
    run_ticks(world, 120);
    assert_xy(vn_position(world, corner), -14, 15); // the other end is at 22
    run_ticks(world, 240);
    assert_xy(vn_position(world, corner), -22, 14.2f);
    run_ticks(world, 60);
    assert_xy(vn_position(world, corner), -20, 13.4f);
    close_world(world);
}

TEST(a_narrower_formation_marches_further) {
    vn_world *world = open_truce();
    vn_entity corner = first_of(world, "squid");
    VN_EACH(world, invader, .with = {VN_TYPE(Invader)}) {
        if (invader != corner) vn_destroy(world, invader);
    }
    run_ticks(world, 20 * 60);
    assert_float_equal(vn_position(world, corner).x, 22, 0.01);
    run_ticks(world, 60);
    assert_float_equal(vn_position(world, corner).x, 20, 0.01);
    close_world(world);
}

TEST(a_bullet_starts_above_the_ship_and_lives_two_seconds) {
    vn_world *world = open_truce();
    assert_xy(vn_position(world, vn_find(world, "hero")), 0, -20);
    VN_EACH(world, invader, .with = {VN_TYPE(Invader)}) vn_set_radius(world, invader, 0);
    hold(world, 1, "fire", 1, 1);
    vn_entity bullet = first_of(world, "bullet");
    assert_xy(vn_position(world, bullet), 0, -16.5f + 20.0f / 60);
    assert_xy(vn_velocity(world, bullet), 0, 20);
    assert_near(vn_radius(world, bullet), 0.25f);
    assert_near(vn_attack(world, bullet), 1);
    assert_int_equal(vn_lifetime(world, bullet), 120);
    close_world(world);
}

TEST(keys_sticks_and_the_mouse_steer) {
    vn_world *world = open_truce();
    vn_entity hero = vn_find(world, "hero");
    point(world, 9, 30); // where it rested before the game
    assert_near(vn_position(world, hero).x, 0);
    point(world, -7, 90);
    assert_near(vn_position(world, hero).x, -7);

    hold(world, 1, "right", 0.2f, 60);
    assert_near(vn_velocity(world, hero).x, 0.2f * SHIP_SPEED);
    hold(world, 1, "right", 1, 120);
    run_ticks(world, 60); // the resting mouse does not pull it back
    assert_xy(vn_position(world, hero), 22, -20);
    hold(world, 1, "left", 1, 180);
    assert_xy(vn_position(world, hero), -22, -20);

    hold(world, 1, "right", 1, 30);
    vn_input both = {0};
    vn_hold(world, &both, 1, "right", 1);
    vn_hold(world, &both, 1, "fire", 1);
    vn_tick(world, &both);
    assert_xy(vn_velocity(world, first_of(world, "bullet")), 0, 20); // though the ship banks
    close_world(world);
}

TEST(the_first_hit_damages_and_the_second_scores) {
    static const char *const kinds[] = {"octopus", "crab", "squid"};
    vn_world *world = open_truce();
    const Game *game = vn_state(world, Game);
    for (int i = 0; i < 3; i++) {
        vn_entity invader = first_of(world, kinds[i]);
        int before = game->score;
        shoot(world, "bullet", invader);
        assert_near(vn_defense(world, invader), 1);
        assert_int_equal(game->score, before);

        // A look cannot be read, but setting the one that it has changes nothing.
        uint64_t hash = vn_hash(world);
        vn_set_look_by_name(world, invader, vn_get(world, invader, Damaged)->look);
        assert_true(vn_hash(world) == hash);
        vn_set_look(world, invader, NULL);
        assert_true(vn_hash(world) != hash);

        shoot(world, "bullet", invader);
        assert_false(vn_alive(world, invader));
        assert_int_equal(game->score, before + 10 * (i + 1));
    }
    close_world(world);
}

TEST(both_sides_wear_a_shield_away_and_a_wave_rebuilds_it) {
    vn_world *world = open_truce();
    assert_int_equal(count_of(world, "brick"), 72);
    vn_set_position(world, vn_find(world, "hero"), vn_xy(5, -20));
    hold(world, 1, "fire", 1, 13);
    run_ticks(world, 30);
    assert_int_equal(count_of(world, "brick"), 71);
    for (int i = 0; i < 2; i++) {
        vn_spawn(world, "bomb", &(vn_spawn_desc){.position = vn_xy(-5, -8), .heading = 180});
        run_ticks(world, 30);
    }
    assert_int_equal(count_of(world, "brick"), 70);
    clear_wave(world);
    assert_int_equal(count_of(world, "brick"), 72);
    close_world(world);
}

TEST(a_hit_costs_one_life_and_the_third_ends_the_game) {
    vn_world *world = open_truce();
    vn_entity hero = vn_find(world, "hero");
    for (int lives = 2; lives > 0; lives--) {
        shoot(world, "bomb", hero);
        shoot(world, "bomb", hero);
        assert_near(vn_defense(world, hero), (float)lives);
        hold(world, 1, "fire", 1, 25);
        hold(world, 1, "left", 1, 25);
        assert_int_equal(count_of(world, "bullet"), 0);
        assert_near(vn_position(world, hero).x, 0);
        assert_int_equal(vn_tint(world, hero), 0);
        run_ticks(world, 3 * 60);
        assert_int_equal(vn_tint(world, hero), 0xffffffff);
        assert_false(vn_state(world, Game)->over);
    }
    shoot(world, "bomb", hero);
    assert_true(vn_state(world, Game)->over);
    close_world(world);
}

TEST(invaders_shoot_an_idle_player_down) {
    vn_world *world = open_game();
    const Game *game = vn_state(world, Game);
    while (!game->over) run_ticks(world, 1);
    assert_false(game->landed);
    run_ticks(world, 10 * 60);
    assert_int_equal(count_of(world, "bomb") + count_of(world, "spinner") + count_of(world, "dart"),
                     0);
    close_world(world);
}

TEST(a_landing_ends_the_game_whatever_lives_are_left) {
    vn_world *world = open_truce();
    vn_set_invulnerable(world, vn_find(world, "hero"), 1000000);
    run_ticks(world, 80 * 60);
    assert_false(vn_state(world, Game)->over);
    run_ticks(world, 10 * 60);
    assert_true(vn_state(world, Game)->landed && vn_state(world, Game)->over);
    close_world(world);
}

TEST(waves_get_faster_and_every_third_gives_a_life) {
    vn_world *world = open_truce();
    for (int cleared = 1; cleared <= 3; cleared++) {
        clear_wave(world);
        assert_int_equal(vn_state(world, Game)->wave, cleared + 1);
        assert_int_equal(count_invaders(world), 50);
        assert_near(vn_velocity(world, first_of(world, "crab")).x, 2 + 0.5f * (float)cleared);
        assert_near(vn_defense(world, vn_find(world, "hero")), cleared < 3 ? 3 : 4);
    }
    assert_int_equal(vn_state(world, Game)->score, 100 + 200 + 300);
    close_world(world);
}

TEST(invaders_dive_from_the_second_wave_and_do_not_land) {
    vn_world *world = open_game();
    vn_set_invulnerable(world, vn_find(world, "hero"), 1000000);
    run_ticks(world, 20 * 60);
    assert_int_equal(count_invaders(world), 50);
    clear_wave(world);
    run_ticks(world, 20 * 60);
    assert_in_range(count_invaders(world), 40, 49);
    assert_false(vn_state(world, Game)->over);
    assert_int_equal(vn_state(world, Game)->score, WAVE_BONUS);
    close_world(world);
}

TEST(the_saucer_scores_and_lends_a_triple_gun) {
    vn_world *world = open_game();
    vn_entity hero = vn_find(world, "hero");
    vn_set_invulnerable(world, hero, 1000000);
    run_ticks(world, 10 * 60 + 1);
    vn_entity saucer = first_of(world, "saucer");
    vn_set_position(world, saucer, vn_xy(0, 22));
    shoot(world, "bullet", saucer);
    assert_in_range(vn_state(world, Game)->score, 50, 300);
    assert_near(first_cue(world, "points").amount, (float)vn_state(world, Game)->score);

    run_ticks(world, 4 * 60);
    hold(world, 1, "fire", 1, 1);
    assert_int_equal(count_of(world, "green-bullet"), 3);
    run_ticks(world, 8 * 60);
    hold(world, 1, "fire", 1, 1);
    assert_int_equal(count_of(world, "green-bullet"), 0);
    assert_int_equal(count_of(world, "bullet"), 1);
    close_world(world);
}

TEST(the_bot_clears_three_waves) {
    vn_world *world = open_game();
    const Game *game = vn_state(world, Game);
    while (game->wave < 4 && !game->over) {
        vn_input input = {0};
        play_by_itself(world, &input);
        vn_tick(world, &input);
    }
    assert_false(game->over);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fifty_spinning_invaders_stand_four_apart),
        cmocka_unit_test(faces_stay_towards_the_player),
        cmocka_unit_test(the_formation_marches_at_two_turns_at_22_and_descends),
        cmocka_unit_test(a_narrower_formation_marches_further),
        cmocka_unit_test(a_bullet_starts_above_the_ship_and_lives_two_seconds),
        cmocka_unit_test(keys_sticks_and_the_mouse_steer),
        cmocka_unit_test(the_first_hit_damages_and_the_second_scores),
        cmocka_unit_test(both_sides_wear_a_shield_away_and_a_wave_rebuilds_it),
        cmocka_unit_test(a_hit_costs_one_life_and_the_third_ends_the_game),
        cmocka_unit_test(invaders_shoot_an_idle_player_down),
        cmocka_unit_test(a_landing_ends_the_game_whatever_lives_are_left),
        cmocka_unit_test(waves_get_faster_and_every_third_gives_a_life),
        cmocka_unit_test(invaders_dive_from_the_second_wave_and_do_not_land),
        cmocka_unit_test(the_saucer_scores_and_lends_a_triple_gun),
        cmocka_unit_test(the_bot_clears_three_waves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
