// The game's own menus, as players work them by keys, pads, the mouse and touch.
#define _XOPEN_SOURCE 700
#include "app/shell/shop_game.h"

#define DOCK                                                                                       \
    "prefabs: {gem: {shape: star}}\n"                                                              \
    "entities:\n"                                                                                  \
    "  - behavior:\n"                                                                              \
    "      - {set: {state.coins: 70}}\n"                                                           \
    "      - menu: DOCK\n"                                                                         \
    "        funds: state.coins\n"                                                                 \
    "        items:\n"                                                                             \
    "          - {label: Gun, price: 60, icon: gem, text: 100%s louder, do: {set: {state.first: "  \
    "1}}}\n"                                                                                       \
    "          - {label: Fan, price: 200, text: Too dear., do: {set: {state.first: 2}}}\n"         \
    "          - {label: Oil, price: 5, do: {set: {state.second: state.second + 1}}}\n"            \
    "          - {label: Launch, back: true}\n"

static player *start_scene(const char *scene) {
    write_shop_scene(scene);
    player *p = START_SHOP("--mode", "calm", "--record", "game.replay");
    frames(p, A_LULL);
    return p;
}

static void press(player *p, const char *control) {
    tap(p, control);
    frames(p, 4);
}

static void a_shop_is_worked_by_keys_and_its_replay_shows_it(void **state) {
    (void)state;
    player *p = start_scene(DOCK);
    assert_shows(p, "DOCK 70 Gun 60 Fan 200 Oil 5 Launch 100%s louder");
    assert_false(vni_shell_is_steered(p->shell));
    press(p, "down");
    assert_shows(p, "Too dear.");
    press(p, "enter");
    assert_int_equal(shop_of(p)->first, 0);
    tap(p, "s"); // a move and a choice before one tick
    press(p, "z");
    frames(p, 20);
    assert_int_equal(shop_of(p)->second, 1);
    assert_shows(p, "DOCK 65");
    press(p, "escape");
    assert_int_equal(p->shell->menu.id, VNI_MENU_PAUSE);
    press(p, "escape");
    press(p, "mouse.right");
    assert_false(shows(p, "DOCK"));
    assert_true(vni_shell_is_steered(p->shell));
    uint64_t hash = stop(p);

    p = START_SHOP("--replay", "game.replay");
    frames(p, 10);
    assert_shows(p, "DOCK 70");
    while (!p->shell->done) frame(p, 0.1);
    assert_int_equal(stop(p), hash);
}

static void a_text_names_the_control_on_the_device_in_use(void **state) {
    (void)state;
    player *p =
        start_scene("entities: [{behavior: {say: '{fire} fires {fires} {{wave}}', over: 9}}]\n"
                    "shell: {typing: 0}\n");
    assert_shows(p, "Z fires {fires} {V}");
    p->shell->device = VNI_DEVICE_PAD;
    assert_shows(p, "PAD X fires {fires} {WAVE}");
    p->shell->device = VNI_DEVICE_TOUCH;
    assert_shows(p, "FIRE fires {fires} {WAVE}");
    stop(p);
}

static void a_touch_screen_has_only_the_controls_that_the_hud_lists(void **state) {
    (void)state;
    player *p = start_scene("hud: {touch: [wave, fire]}\n");
    vni_touch_control layout[VN_MAX_ACTIONS];
    assert_int_equal(vni_touch_layout(p->shell->content, layout), 2);
    assert_string_equal(layout[0].label, "wave");
    assert_string_equal(layout[1].label, "fire");
    stop(p);
}

static void no_menu_of_the_game_shows_behind_the_title(void **state) {
    (void)state;
    write_shop_scene(DOCK);
    player *p = START_SHOP(NULL);
    frames(p, 10);
    vn_shown_menu menu;
    assert_true(vn_next_menu(world_of(p), &(int){0}, &menu));
    assert_false(shows(p, "DOCK"));
    stop(p);
}

static void the_mouse_highlights_and_chooses(void **state) {
    (void)state;
    player *p = start_scene(DOCK);
    point_at(p, place_of(p, VNI_HOTSPOT_MENU, 1, 0.5f), false);
    frames(p, 1);
    assert_shows(p, "Too dear.");
    click_at(p, -600, 300);
    click_hotspot(p, VNI_HOTSPOT_MENU, 0, 0.5f);
    frames(p, 4);
    assert_int_equal(shop_of(p)->first, 1);
    assert_int_equal(shop_of(p)->coins, 10);
    stop(p);
}

#define LEVEL_UP                                                                                   \
    "entities:\n"                                                                                  \
    "  - behavior:\n"                                                                              \
    "      - {wait: 1}\n"                                                                          \
    "      - {menu: LEVEL UP, cards: true, items: [{label: Fast, do: {set: {state.first: 1}}}, "   \
    "{label: Hard}]}\n"

static void hammered_fire_does_not_choose_and_the_press_that_does_is_no_shot(void **state) {
    (void)state;
    player *p = start_scene(LEVEL_UP);
    for (int i = 0; i < 12; i++) {
        hold_for(p, "z", 4);
        frames(p, 8);
    }
    assert_shows(p, "LEVEL UP");
    int shots = shop_of(p)->shots;
    assert_true(shots > 0);
    frames(p, A_LULL);
    hold_for(p, "z", 20);
    assert_int_equal(shop_of(p)->first, 1);
    assert_int_equal(shop_of(p)->shots, shots);
    hold_for(p, "z", 3);
    assert_int_equal(shop_of(p)->shots, shots + 3);
    stop(p);
}

static void held_fire_does_not_choose(void **state) {
    (void)state;
    player *p = start_scene(LEVEL_UP);
    hold(p, "z", true);
    frames(p, 120);
    vni_shell_handle_event(p->shell, &(vni_platform_event){VNI_PLATFORM_CONTROL,
                                                           vni_control_of("z"), 1, .repeat = true});
    frames(p, 4);
    assert_shows(p, "LEVEL UP");
    stop(p);
}

#define OWN_MENU(player, field)                                                                    \
    "  - player: " player "\n"                                                                     \
    "    behavior:\n"                                                                              \
    "      - {menu: PICK, live: true, items: [{label: A, do: {set: {state." field ": 1}}},\n"      \
    "          {label: B, do: {set: {state." field ": 2}}}, {label: C, do: {set: {state." field    \
    ": 3}}}]}\n"

static void press_on_pad(player *p, int pad, const char *control) {
    for (int level = 1; level >= 0; level--)
        vni_shell_handle_event(p->shell,
                               &(vni_platform_event){VNI_PLATFORM_CONTROL, vni_control_of(control),
                                                     (float)level, .device = pad});
    frames(p, 4);
}

static void each_player_works_their_own_menu(void **state) {
    (void)state;
    static const char scene[] = "entities:\n" OWN_MENU("1", "first") OWN_MENU("2", "second");
    player *p = start_scene(scene);
    assert_shows(p, "PICK P1 A B C PICK P2 A B C");
    press(p, "i");
    press(p, "s");
    press(p, "rightshift");
    assert_int_equal(shop_of(p)->first, 0);
    assert_int_equal(shop_of(p)->second, 3);
    // The one who is done plays on, whatever the other presses.
    hold(p, "k", true);
    press(p, "rightshift");
    press(p, "z");
    assert_int_equal(shop_of(p)->first, 2);
    assert_int_equal(shop_of(p)->steps, 8);
    stop(p);

    p = start_scene(scene);
    for (int pad = 7; pad <= 8; pad++)
        vni_shell_handle_event(p->shell,
                               &(vni_platform_event){VNI_PLATFORM_PAD_ADDED, .device = pad});
    press_on_pad(p, 8, "pad.down");
    press_on_pad(p, 7, "pad.x");
    assert_int_equal(shop_of(p)->second, 0);
    press_on_pad(p, 8, "pad.a");
    assert_int_equal(shop_of(p)->first, 1);
    assert_int_equal(shop_of(p)->second, 2);
    stop(p);
}

static void six_menus_at_once_cover_none_of_each_other(void **state) {
    (void)state;
    player *p = start_scene("entities:\n" OWN_MENU("1", "first") OWN_MENU("2", "first") OWN_MENU(
        "3", "first") OWN_MENU("4", "first") "  - behavior: [{say: For all.}]\n"
                                             "  - behavior: [{say: In passing., over: 9}]\n");
    vni_rect panels[VNI_WORLD_MENUS] = {0};
    for (int i = p->shell->ui.hotspot_count; i-- > 0;) {
        vni_hotspot hotspot = p->shell->ui.hotspots[i];
        if (hotspot.owner) panels[hotspot.owner - 1] = hotspot.rect;
    }
    for (int i = 0; i < VNI_WORLD_MENUS; i++) {
        vni_rect a = panels[i];
        assert_true(vni_rect_height(a) > 0);
        for (int j = 0; j < i; j++) {
            vni_rect b = panels[j];
            assert_true(a.left >= b.right || b.left >= a.right || a.bottom >= b.top ||
                        b.bottom >= a.top);
        }
    }
    stop(p);
}

static void a_caption_keeps_off_a_playfield_that_has_room_beside_it(void **state) {
    (void)state;
    player *p = start_scene("camera: {area: [60, 90], mask: true}\n"
                            "entities: [{behavior: {say: In passing., over: 9}}]\n");
    for (int wide = 0; wide < 2; wide++) {
        resize(p, wide ? 1280 : 390, 720, 1);
        assert_shows(p, "In passing.");
        vni_hotspot panel = p->shell->ui.hotspots[0];
        assert_int_equal(panel.owner, VNI_CAPTION_PLACE + 1);
        assert_int_equal(panel.rect.right < -240, wide);
    }
    stop(p);
}

#define SENTENCE "The tide goes out and the tide comes in, and nobody here can say why it does. "

static void dialogue_types_itself_out_and_turns_its_pages(void **state) {
    (void)state;
    player *p =
        start_scene("shell: {typing: 10}\n"
                    "entities:\n"
                    "  - behavior:\n"
                    "      - {say: Welcome to the harbour., who: Mate}\n"
                    "      - {say: \"" SENTENCE SENTENCE SENTENCE SENTENCE SENTENCE "The end.\"}\n"
                    "      - {set: {state.first: 1}}\n");
    resize(p, 390, 844, 1);
    assert_shows(p, "Mate Welc");
    assert_false(shows(p, "harbour"));
    press(p, "z");
    assert_shows(p, "Welcome to the harbour.");
    press(p, "z");
    assert_false(shows(p, "Mate"));
    int presses = 0;
    for (; !shows(p, "The end.") && presses < 20; presses++) press(p, "z");
    assert_in_range(presses, 3, 19);
    expect_legible(p);
    assert_int_equal(shop_of(p)->first, 0);
    press(p, "z");
    assert_int_equal(shop_of(p)->first, 1);
    stop(p);
}

static void a_finger_drags_a_long_menu_chooses_and_pauses(void **state) {
    (void)state;
    char scene[4096] = "entities:\n  - behavior:\n      - menu: WARES\n        items:\n";
    for (int i = 1; i <= VN_MAX_MENU_ITEMS; i++)
        snprintf(scene + strlen(scene), sizeof scene - strlen(scene),
                 "          - {label: Ware %d, text: It is fine., do: {set: {state.first: %d}}}\n",
                 i, i);
    player *p = start_scene(scene);
    resize(p, 390, 844, 3);
    for (int drags = 0; drags < 3; drags++) {
        assert_false(shows(p, "Ware 32"));
        finger(p, vn_xy(0, -200), true);
        finger(p, vn_xy(0, 150), true);
        finger(p, vn_xy(0, 150), false);
        frames(p, 4);
        expect_legible(p);
    }
    assert_int_equal(shop_of(p)->first, 0);
    touch_at(p, place_of(p, VNI_HOTSPOT_PAUSE, 0, 0.5f));
    assert_int_equal(p->shell->menu.id, VNI_MENU_PAUSE);
    touch_item(p, "RESUME");
    touch_at(p, place_of(p, VNI_HOTSPOT_MENU, 31, 0.5f));
    frames(p, 4);
    assert_int_equal(shop_of(p)->first, 32);
    assert_null(find_hotspot(p, VNI_HOTSPOT_PAUSE, 0));
    stop(p);
}

static void shops_and_cards_fit_phones(void **state) {
    (void)state;
    static const int sizes[][2] = {{390, 844}, {320, 568}, {844, 390}, {568, 320}};
    for (int scene = 0; scene < 2; scene++) {
        player *p = start_scene(scene ? DOCK : LEVEL_UP);
        frames(p, 60);
        for (size_t i = 0; i < VNI_COUNT_OF(sizes); i++) {
            resize(p, sizes[i][0], sizes[i][1], 2);
            expect_legible(p);
        }
        stop(p);
    }
}

// Where the one such letter on the screen is.
static float x_of(player *p, char letter) {
    const vni_draw_list *list = vni_shell_draw(p->shell, p->width, p->height, 0, false);
    for (uint32_t i = 0; i < list->quads.count; i++) {
        if (letter_of(p->shell->view, &list->quads.items[i]) == letter)
            return list->instances.items[i].x;
    }
    fail_msg("no '%c'", letter);
    return 0;
}

static void a_free_ware_lines_up_with_the_others(void **state) {
    (void)state;
    player *p = start_scene("entities: [{behavior: {menu: m, items: [{label: Q, price: 5}, "
                            "{label: J}, {label: Z, back: true}]}}]");
    assert_true(fabsf(x_of(p, 'J') - x_of(p, 'Q')) < 1 && x_of(p, 'Z') > x_of(p, 'Q') + 50);
    stop(p);
}

static void a_game_ends_though_a_menu_waits(void **state) {
    (void)state;
    player *p = start_scene("entities: [{behavior: [{set: {state.over: 1}}, {say: Farewell}]}]");
    frames(p, 90);
    assert_int_equal(p->shell->menu.id, VNI_MENU_OVER);
    assert_false(shows(p, "Farewell"));
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_shop_is_worked_by_keys_and_its_replay_shows_it),
        SCRATCH_TEST(a_text_names_the_control_on_the_device_in_use),
        SCRATCH_TEST(a_touch_screen_has_only_the_controls_that_the_hud_lists),
        SCRATCH_TEST(no_menu_of_the_game_shows_behind_the_title),
        SCRATCH_TEST(the_mouse_highlights_and_chooses),
        SCRATCH_TEST(hammered_fire_does_not_choose_and_the_press_that_does_is_no_shot),
        SCRATCH_TEST(held_fire_does_not_choose),
        SCRATCH_TEST(each_player_works_their_own_menu),
        SCRATCH_TEST(six_menus_at_once_cover_none_of_each_other),
        SCRATCH_TEST(a_caption_keeps_off_a_playfield_that_has_room_beside_it),
        SCRATCH_TEST(dialogue_types_itself_out_and_turns_its_pages),
        SCRATCH_TEST(a_finger_drags_a_long_menu_chooses_and_pauses),
        SCRATCH_TEST(shops_and_cards_fit_phones),
        SCRATCH_TEST(a_free_ware_lines_up_with_the_others),
        SCRATCH_TEST(a_game_ends_though_a_menu_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
