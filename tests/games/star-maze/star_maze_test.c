// Star Maze's rules and numbers, on its own scene.
#include "game.h"

#include "support/game.h"
#include "view/draw_list/draw_list.h"
#include "view/view.h"

typedef struct {
    vn_content *content;
    vn_world *world;
    vn_entity hero;
    Game *game;
} Play;

static int load(void **state) {
    static Play play;
    *state = &play;
    vn_game_desc game = star_maze();
    play.content = content_of_game(&game);
    return !play.content;
}

static int unload(void **state) {
    Play *p = *state;
    vn_world_free(p->world);
    vn_content_free(p->content);
    return 0;
}

static Play *begin(void **state, int mode, uint64_t seed) {
    Play *p = *state;
    vn_game_desc game = star_maze();
    vn_world_free(p->world);
    p->world = world_of_game(&game, p->content, seed);
    p->hero = vn_find(p->world, "hero");
    p->game = vn_state(p->world, Game);
    p->game->mode = mode;
    game.start(p->world);
    return p;
}

// The hero alone at the origin, facing up, in a grid without walls.
static Play *in_the_open(void **state) {
    Play *p = begin(state, VOYAGE, 1);
    VN_EACH(p->world, thing, .prefab = NULL) {
        if (vn_root(p->world, thing) != p->hero) vn_destroy(p->world, thing);
    }
    vn_set_walls(p->world, (vn_grid){40, 40, 64, .origin = {-1280, -1280}}, NULL);
    vn_set_position(p->world, p->hero, vn_xy(0, 0));
    return p;
}

static vn_entity put(Play *p, const char *prefab, float x, float y) {
    return vn_spawn(p->world, prefab, &(vn_spawn_desc){vn_xy(x, y)});
}

static void give(Play *p, const char *prefab) {
    vn_vec3 here = vn_position(p->world, p->hero);
    vn_entity pickup = put(p, prefab, here.x, here.y);
    run_ticks(p->world, 1);
    assert_false(vn_alive(p->world, pickup));
}

static float gain_in_half_a_second(Play *p, const char *action) {
    float before = vn_velocity(p->world, p->hero).y;
    hold(p->world, 1, action, 1, 30);
    return vn_velocity(p->world, p->hero).y - before;
}

static float spin_after(Play *p, const char *action) {
    hold(p->world, 1, action, 1, 90);
    return vn_spin(p->world, p->hero).z;
}

static void the_red_thruster_is_swapped_for_the_green_in_flight(void **state) {
    Play *p = in_the_open(state);
    assert_float_equal(gain_in_half_a_second(p, "thrust"), (250 - 25) / 2.0f, 0.01f);
    assert_float_equal(gain_in_half_a_second(p, NULL), -25 / 2.0f, 0.01f);
    give(p, "green-crate");
    assert_float_equal(vn_velocity(p->world, p->hero).y, 100 - 25 / 60.0f, 0.01f);
    assert_float_equal(gain_in_half_a_second(p, "thrust"), (500 - 25) / 2.0f, 0.01f);
    assert_float_equal(vn_mass(p->world, p->hero), 1, 0);
    give(p, "retro-crate");
    assert_float_equal(gain_in_half_a_second(p, "reverse"), (-300 - 25) / 2.0f, 0.01f);
}

static void port_turns_clockwise_and_gold_turns_faster(void **state) {
    Play *p = in_the_open(state);
    assert_float_equal(spin_after(p, "right"), -(1800 - 200) / 7.5f, 0.1f);
    assert_true(vn_get(p->world, vn_find(p->world, "hero/port"), vn_thruster)->level == 1);
    assert_float_equal(spin_after(p, "left"), (1800 - 200) / 7.5f, 0.1f);
    assert_true(vn_get(p->world, vn_find(p->world, "hero/starboard"), vn_thruster)->level == 1);
    give(p, "gold-crate");
    assert_float_equal(spin_after(p, "right"), -(2600 - 200) / 7.5f, 0.1f);
    assert_float_equal(spin_after(p, "left"), (2600 - 200) / 7.5f, 0.1f);
    assert_float_equal(spin_after(p, NULL), 0, 0);
    assert_int_equal(vn_count(p->world, &(vn_query){.prefab = "flame", .part_of = p->hero}), 3);
}

static void each_gun_has_its_own_shots_and_kills(void **state) {
    static const struct {
        const char *crate, *shot;
        int volley;
    } guns[] = {{NULL, "bolt", 1},
                {"scatter-crate", "pellet", 5},
                {"ricochet-crate", "bouncer", 1},
                {"seeker-crate", "missile", 2}};
    for (int i = 0; i < 4; i++) {
        Play *p = in_the_open(state);
        if (guns[i].crate) give(p, guns[i].crate);
        int32_t score = p->game->score;
        put(p, "turret", 0, 250);
        hold(p->world, 1, "fire", 1, 1);
        assert_int_equal(count_of(p->world, guns[i].shot), guns[i].volley);
        hold(p->world, 1, "fire", 1, 120);
        assert_int_equal(p->game->score, score + 150);
    }
}

static void missiles_pass_by_an_enemy_behind_a_wall(void **state) {
    Play *p = in_the_open(state);
    for (int y = 0; y < 40; y++) vn_set_wall(p->world, (vn_cell){21, y}, 1);
    give(p, "seeker-crate");
    put(p, "turret", 170, 60);
    vn_entity seen = put(p, "turret", -160, 330);
    hold(p->world, 1, "fire", 1, 1);
    run_ticks(p->world, 90);
    assert_false(vn_alive(p->world, seen));
}

static void enemies_fly_and_fight_only_by_their_parts(void **state) {
    static const char *const kinds[] = {"hunter", "gunship", "turret", "wheel"};
    for (int i = 0; i < 4; i++) {
        Play *p = in_the_open(state);
        put(p, kinds[i], 300, 0);
        run_ticks(p->world, 600);
        assert_true(vn_defense(p->world, p->hero) < FULL_HULL);
    }
    Play *p = in_the_open(state);
    vn_entity whole = put(p, "hunter", 400, 0), lamed = put(p, "hunter", -400, 0);
    vn_destroy(p->world, vn_part(p->world, lamed, "aft"));
    run_ticks(p->world, 180);
    assert_true(vn_position(p->world, whole).x < 300);
    assert_float_equal(vn_position(p->world, lamed).x, -400, 0);
}

static void a_gunship_without_its_port_thruster_cannot_turn_clockwise(void **state) {
    Play *p = in_the_open(state);
    vn_entity whole = put(p, "gunship", -300, 200), lamed = put(p, "gunship", -300, -200);
    vn_strike(p->world, p->hero, vn_part(p->world, lamed, "port"), 2);
    run_ticks(p->world, 10);
    assert_true(vn_spin(p->world, whole).z < -50);
    assert_float_equal(vn_spin(p->world, lamed).z, 0, 0);
}

static void the_ball_bowls_by_its_thruster_when_the_hero_comes(void **state) {
    Play *p = begin(state, VOYAGE, 1);
    vn_entity ball = vn_first(p->world, &(vn_query){.prefab = "bowling-ball"});
    vn_vec3 rest = vn_position(p->world, ball);
    run_ticks(p->world, 60);
    assert_float_equal(vn_position(p->world, ball).x, rest.x, 0);
    assert_int_equal(count_of(p->world, "pin"), 10);
    vn_set_position(p->world, p->hero, vn_minus(rest, vn_xy(100, 0)));
    run_ticks(p->world, 180);
    assert_true(count_of(p->world, "pin") < 10);
}

static void the_last_pin_is_a_strike(void **state) {
    Play *p = in_the_open(state);
    put(p, "pin", 0, 200);
    hold(p->world, 1, "fire", 1, 30);
    assert_int_equal(p->game->score, 20 + 500);
}

static void only_a_hard_crash_dents_the_hull_and_none_left_ends_the_game(void **state) {
    Play *p = begin(state, VOYAGE, 1);
    vn_set_velocity(p->world, p->hero, vn_xy(0, -140));
    run_ticks(p->world, 60);
    assert_true(vn_velocity(p->world, p->hero).y > 0);
    assert_float_equal(vn_defense(p->world, p->hero), FULL_HULL, 0);
    vn_set_velocity(p->world, p->hero, vn_xy(0, -390));
    run_ticks(p->world, 30);
    assert_float_equal(vn_defense(p->world, p->hero), FULL_HULL - 10, 0);
    give(p, "repair");
    assert_float_equal(vn_defense(p->world, p->hero), FULL_HULL, 0);
    assert_false(p->game->over);
    vn_strike(p->world, VN_NONE, p->hero, FULL_HULL);
    run_ticks(p->world, 1);
    assert_true(p->game->over);
}

// Also checks that all things can be reached. `steps` tells one maze from another.
static void survey(const Play *p, int32_t steps[MAX_CELLS]) {
    vn_entity pad = vn_first(p->world, &(vn_query){.prefab = "pad"});
    memset(steps, 0, MAX_CELLS * sizeof *steps);
    vn_cell start = vn_cell_at(p->world, vn_position(p->world, pad));
    assert_int_equal(vn_path_field(p->world, start, steps, MAX_CELLS), VN_OK);
    VN_EACH(p->world, thing, .prefab = NULL) {
        if (vn_root(p->world, thing) == p->hero) continue;
        vn_cell cell = vn_cell_at(p->world, vn_position(p->world, thing));
        int32_t distance = steps[cell.y * vn_wall_grid(p->world).columns + cell.x];
        assert_true(distance >= (vn_prefab(p->world, thing) == vn_name_of("exit") ? 20 : 0));
    }
    assert_int_equal(count_of(p->world, "exit"), 1);
    assert_int_equal(count_of(p->world, "bowling-ball"), 1);
}

static void every_maze_can_be_solved_and_follows_its_seed(void **state) {
    int32_t steps[MAX_CELLS], other[MAX_CELLS];
    survey(begin(state, VOYAGE, 1), other);
    for (uint64_t seed = 1; seed <= 20; seed++) {
        survey(begin(state, UNCHARTED, seed), steps);
        assert_memory_not_equal(steps, other, sizeof steps);
        Play *p = begin(state, UNCHARTED, seed);
        survey(p, other);
        assert_memory_equal(steps, other, sizeof steps);
        for (int maze = 2; maze <= 10; maze++) {
            p->game->warp = 1;
            run_ticks(p->world, 1);
            assert_int_equal(p->game->maze, maze);
            survey(p, steps);
        }
    }
}

static void the_bot_finishes_the_tiled_maze_and_a_generated_one(void **state) {
    Play *p = begin(state, VOYAGE, 1);
    assert_int_equal(vn_wall_grid(p->world).columns, 29);
    for (int tick = 0; tick < 12000 && p->game->maze < 3; tick++) {
        vn_input input = {0};
        bot(p->world, &input);
        vn_tick(p->world, &input);
    }
    assert_int_equal(p->game->maze, 3);
    assert_true(vn_prefab(p->world, vn_find(p->world, "hero/aft")) == vn_name_of("green"));
}

// How many of the HUD's panels are dark, with the gate at a place in a window of 1280 by 720.
static int dark_panels(const Play *p, float x, float y) {
    vni_view *view = vni_view_create(NULL);
    const vni_frame_desc frame = {.width = 1280, .height = 720};
    vni_view_begin(view, p->world, &frame);
    vni_view_end(view);
    vn_set_position(p->world, vn_first(p->world, &(vn_query){.prefab = "exit"}),
                    vni_view_world_point(view, x / 1280, y / 720));
    draw_hud(p->world, vni_view_begin(view, p->world, &frame));
    const vni_draw_list *list = vni_view_end(view);
    int count = 0;
    for (uint32_t i = 0; i < list->quads.count; i++)
        count +=
            list->quads.items[i].color == 0x05060fd8 || list->instances.items[i].tint == 0x05060fd8;
    vni_view_free(view);
    return count;
}

static void no_panel_hides_the_gate(void **state) {
    Play *p = begin(state, VOYAGE, 1);
    static const float under[][2] = {{60, 40},   {640, 30}, {1200, 40},
                                     {640, 200}, {99, 670}, {1200, 640}};
    assert_int_equal(dark_panels(p, 640, 450), COUNT_OF(under));
    for (int i = 0; i < COUNT_OF(under); i++)
        assert_in_range(dark_panels(p, under[i][0], under[i][1]), COUNT_OF(under) - 2,
                        COUNT_OF(under) - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_panel_hides_the_gate),
        cmocka_unit_test(the_red_thruster_is_swapped_for_the_green_in_flight),
        cmocka_unit_test(port_turns_clockwise_and_gold_turns_faster),
        cmocka_unit_test(each_gun_has_its_own_shots_and_kills),
        cmocka_unit_test(missiles_pass_by_an_enemy_behind_a_wall),
        cmocka_unit_test(enemies_fly_and_fight_only_by_their_parts),
        cmocka_unit_test(a_gunship_without_its_port_thruster_cannot_turn_clockwise),
        cmocka_unit_test(the_ball_bowls_by_its_thruster_when_the_hero_comes),
        cmocka_unit_test(the_last_pin_is_a_strike),
        cmocka_unit_test(only_a_hard_crash_dents_the_hull_and_none_left_ends_the_game),
        cmocka_unit_test(every_maze_can_be_solved_and_follows_its_seed),
        cmocka_unit_test(the_bot_finishes_the_tiled_maze_and_a_generated_one),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
