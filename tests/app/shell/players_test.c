// How many play: the title screen's choice, the flag, and whose controls and pads are in use.
#define _XOPEN_SOURCE 700
#include "app/shell/shop_game.h"

#define PAD "{up: pad.up, left: pad.left, down: pad.down, right: pad.right, fire: pad.x}\n"
#define FOUR_SETS                                                                                  \
    "controls:\n"                                                                                  \
    "  player1: {up: [w, pad.up], left: [a, pad.left], down: [s, pad.down],\n"                     \
    "            right: [d, pad.right], fire: [z, pad.x], focus: x, bomb: c}\n"                    \
    "  player2: {up: [i, pad.up], left: [j, pad.left], down: [k, pad.down],\n"                     \
    "            right: [l, pad.right], fire: [rightshift, pad.x], focus: n, bomb: m}\n"           \
    "  player3: " PAD "  player4: " PAD

static void write_party(const char *scene) {
    char text[4096];
    snprintf(text, sizeof text, "%s%s", FOUR_SETS, scene);
    write_text("game.yaml", text);
}

static player *start_party(const char *scene, int players) {
    write_party(scene);
    player *p = START_SHOP("--record", "game.replay");
    for (int i = 1; i < players; i++) click_item(p, "PLAYERS");
    return p;
}

static int count_of(const player *p) { return vn_player_count(world_of(p)); }

static void the_title_chooses_by_every_device(void **state) {
    (void)state;
    player *p = start_party("shell: {players: 4}", 2);
    assert_shows(p, "PLAYERS < 2 >");
    tap(p, "right");
    assert_shows(p, "PLAYERS < 3 >");
    touch_item(p, "PLAYERS");
    assert_shows(p, "PLAYERS < 4 >");
    vni_shell_handle_event(p->shell, &(vni_platform_event){.kind = VNI_PLATFORM_PAD_ADDED});
    tap(p, "pad.a");
    assert_shows(p, "PLAYERS < 1 >");
    tap(p, "pad.left");
    click_item(p, "WILD");
    assert_int_equal(count_of(p), 4);
    stop(p);
}

static void restarts_saves_and_replays_keep_the_number(void **state) {
    (void)state;
    player *p = start_party("shell: {players: 4}", 3);
    click_item(p, "CALM");
    frames(p, 10);
    tap(p, "f5");
    uint64_t hash = stop(p);
    p = START_SHOP("--replay", "game.replay");
    while (!p->shell->done) frame(p, 0.1);
    assert_int_equal(count_of(p), 3);
    assert_int_equal(stop(p), hash);

    p = START_SHOP(NULL);
    click_item(p, "CONTINUE");
    assert_int_equal(count_of(p), 3);
    shop_of(p)->over = true;
    frames(p, 150);
    click_item(p, "PLAY AGAIN");
    assert_false(shop_of(p)->over);
    assert_int_equal(count_of(p), 3);
    stop(p);
}

static void a_mode_can_fix_the_number(void **state) {
    (void)state;
    player *p = start_party("shell: {modes: [{name: wild, players: 3}]}", 2);
    click_item(p, "WILD");
    assert_int_equal(count_of(p), 3);
    vni_shell_leave(p->shell);
    assert_shows(p, "P3 PAD 1");
    click_item(p, "CALM");
    assert_int_equal(count_of(p), 2);
    stop(p);
}

static void the_row_is_there_only_with_a_choice(void **state) {
    (void)state;
    static const char *const scenes[] = {
        "", "shell: {players: 1}",
        "shell: {modes: [{name: calm, players: 1}, {name: wild, players: 2}]}"};
    for (size_t i = 0; i < VNI_COUNT_OF(scenes); i++) {
        player *p = start_party(scenes[i], 1);
        assert_int_equal(item_index(p, "PLAYERS"), -1);
        stop(p);
    }
    write_shop_scene("shell: {players: 4}"); // with controls for two
    player *p = START_SHOP(NULL);
    click_item(p, "PLAYERS");
    click_item(p, "PLAYERS");
    assert_shows(p, "PLAYERS < 1 >");
    stop(p);
}

static void the_title_lists_the_controls_of_those_who_play(void **state) {
    (void)state;
    player *p = start_party("shell: {players: 4}\nprefabs: {jet: {thruster: {action: bomb}}}", 1);
    assert_shows(p, "CONTROLS MOVE W A S D FIRE Z FOCUS X BOMB C HIGH");
    click_item(p, "PLAYERS");
    assert_shows(p, "P1 BOMB C P2 MOVE I J K L P2 FIRE RIGHT SHIFT P2 FOCUS N P2 BOMB M HIGH");
    click_item(p, "PLAYERS");
    click_item(p, "PLAYERS");
    assert_shows(p, "P2 BOMB M P3 PAD 1 P4 PAD 2");
    assert_true(read_screen(p)->smallest >= 10.99f);
    resize(p, 390, 844, 2);
    expect_legible(p);
    stop(p);
}

static void the_list_has_the_mouse_and_not_what_the_game_teaches_later(void **state) {
    (void)state;
    player *p = start_party("shell: {players: 2, mouse: aim, unlisted: [focus, bomb]}", 2);
    assert_shows(p, "P1 FIRE Z P1 AIM MOUSE P2 MOVE I J K L P2 FIRE RIGHT SHIFT HIGH");
    stop(p);
    p = start_party("shell: {players: 1, mouse: move}", 1);
    assert_shows(p, "MOVE MOUSE / W A S D FIRE");
    stop(p);
    write_party("shell: {unlisted: bmob}");
    assert_null(vn_import_scene("game.yaml", &(vn_content_desc){.types = shop_game().types}));
}

typedef struct {
    int32_t mode, score[2];
    bool over;
} Duel;
VN_COMPONENT(Duel, "duel", VN_ENUM(mode, .choices = shop_modes), VN_I32(score), VN_BOOL(over));

static void a_versus_mode_names_its_winner(void **state) {
    (void)state;
    static const struct {
        Duel end;
        const char *heading;
    } cases[] = {{{1, {20, 10}, true}, "PLAYER 1 WINS"},
                 {{1, {0, 10}, true}, "PLAYER 2 WINS"},
                 {{1, {10, 10}, true}, "A DRAW"},
                 {{0, {20, 10}, true}, "GAME OVER"}};
    write_party("shell: {modes: [{name: wild, players: 2, versus: true}]}");
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        player *p = start_game((vn_game_desc){.scene = "game.yaml", .types.state = VN_TYPE(Duel)},
                               (const char *[]){"--players", "2", NULL});
        *vn_state(world_of(p), Duel) = cases[i].end;
        frames(p, 90);
        assert_shows(p, cases[i].heading);
        stop(p);
    }
}

// Who fires with a pad, counted from 0, when four are plugged in.
static int user_of_pad(player *p, int pad) {
    vni_platform_event press = {VNI_PLATFORM_CONTROL, vni_control_of("pad.x"), 1, .device = pad};
    vni_shell_handle_event(p->shell, &press);
    frames(p, 2);
    int user = VN_MAX_PLAYERS;
    while (user > 0 && vn_action(world_of(p), user, "fire") == 0) user--;
    press.level = 0;
    vni_shell_handle_event(p->shell, &press);
    frames(p, 2);
    return user;
}

static void pads_go_to_those_who_play_and_first_to_those_without_keys(void **state) {
    (void)state;
    static const struct {
        const char *scene;
        int players, users[4];
    } cases[] = {
        {"shell: {players: 4}", 1, {1, 1, 1, 1}},
        {"shell: {players: 4}", 2, {1, 2, 1, 2}},
        {"shell: {players: 4}", 3, {3, 1, 2, 3}},
        {"shell: {players: 4}", 4, {3, 4, 1, 2}},
        {"", 1, {1, 2, 3, 4}},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(cases); i++) {
        player *p = start_party(cases[i].scene, cases[i].players);
        for (int pad = 0; pad < 4; pad++)
            vni_shell_handle_event(p->shell,
                                   &(vni_platform_event){VNI_PLATFORM_PAD_ADDED, .device = pad});
        click_item(p, "CALM");
        for (int pad = 0; pad < 4; pad++)
            assert_int_equal(user_of_pad(p, pad), cases[i].users[pad]);
        stop(p);
    }
}

static void a_lone_players_menu_has_the_whole_window(void **state) {
    (void)state;
    for (int players = 1; players <= 4; players += 3) {
        player *p = start_party("shell: {players: 4}\n"
                                "entities: [{player: 1, behavior: [{menu: PICK, items: [\n"
                                "  {label: A, do: {set: {state.first: 1}}}]}]}]\n",
                                players);
        click_item(p, "CALM");
        frames(p, A_LULL);
        float x = place_of(p, VNI_HOTSPOT_MENU, 0, 0.5f).x;
        assert_true(players == 1 ? fabsf(x) < 1 : x < -200);
        assert_int_equal(shows(p, "P1"), players > 1);
        stop(p);
    }
}

static bool accepts(const char *scene, int players, const char *mode) {
    write_party(scene);
    const vn_content_desc desc = {.types = shop_game().types};
    vn_content *content = vn_import_scene("game.yaml", &desc);
    assert_non_null(content);
    const vni_options options = {"shop", .mode_name = mode, .players = {(uint64_t)players, true}};
    bool is_accepted = vni_check_players(&options, content);
    vn_content_free(content);
    return is_accepted;
}

static void the_flag_asks_for_no_more_than_the_scene_allows(void **state) {
    (void)state;
    const char *fixed = "shell: {modes: [{name: calm, players: 1}, {name: wild, players: 3}]}";
    assert_true(accepts("", 4, NULL));
    assert_true(accepts("shell: {players: 3}", 3, NULL));
    assert_false(accepts("shell: {players: 3}", 4, NULL));
    assert_true(accepts(fixed, 3, NULL));
    assert_false(accepts(fixed, 4, NULL));
    assert_false(accepts(fixed, 2, NULL));
    assert_false(accepts(fixed, 3, "calm"));
    write_party("shell: {players: 2, modes: [{name: wild, players: 3}]}");
    assert_null(vn_import_scene("game.yaml", &(vn_content_desc){.types = shop_game().types}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_title_chooses_by_every_device),
        SCRATCH_TEST(restarts_saves_and_replays_keep_the_number),
        SCRATCH_TEST(a_mode_can_fix_the_number),
        SCRATCH_TEST(the_row_is_there_only_with_a_choice),
        SCRATCH_TEST(the_title_lists_the_controls_of_those_who_play),
        SCRATCH_TEST(the_list_has_the_mouse_and_not_what_the_game_teaches_later),
        SCRATCH_TEST(a_versus_mode_names_its_winner),
        SCRATCH_TEST(pads_go_to_those_who_play_and_first_to_those_without_keys),
        SCRATCH_TEST(a_lone_players_menu_has_the_whole_window),
        SCRATCH_TEST(the_flag_asks_for_no_more_than_the_scene_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
