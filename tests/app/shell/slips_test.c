// The shell on phones, and what it does about a player's slips.
#define _XOPEN_SOURCE 700
#include "app/shell/shop_game.h"

static player *start_shop(void) {
    write_shop_scene("");
    return START_SHOP(NULL);
}

static void end_game(player *p, int score) {
    shop_of(p)->score = score;
    tap(p, "q");
    frames(p, 120);
    assert_int_equal(p->shell->menu.id, VNI_MENU_OVER);
}

// By keys, as the item may be scrolled out of sight.
static void choose(player *p, const char *label) {
    int index = item_index(p, label);
    assert_true(index >= 0);
    while (p->shell->menu.selected != index) tap(p, "down");
    tap(p, "enter");
    frame(p, 0);
}

static void every_screen_fits_every_phone(void **state) {
    (void)state;
    static const int sizes[][2] = {{390, 844}, {320, 568}, {844, 390}, {568, 320}};
    for (size_t i = 0; i < VNI_COUNT_OF(sizes); i++) {
        player *p = start_shop();
        resize(p, sizes[i][0], sizes[i][1], 3);
        expect_legible(p);
        if (i % 2 == 0) assert_shows(p, "HIGH SCORES: CALM");
        if (i % 2 == 0) assert_shows(p, "CONTROLS P1 UP W");
        choose(p, "CALM");
        tap(p, "escape");
        static const char *const path[] = {"SAVE REPLAY", "OPTIONS", "CONTROLS", "BACK",
                                           "BACK",        "RESTART", "RESTART"};
        for (size_t step = 0; step < VNI_COUNT_OF(path); step++) {
            expect_legible(p);
            choose(p, path[step]);
        }
        end_game(p, 1234567);
        expect_legible(p);
        assert_shows(p, "HIGH SCORES");
        char replay[VNI_MAX_PATH];
        assert_true(vni_shell_data_path(p->shell, "last.replay", replay));
        choose(p, "SAVE REPLAY");
        assert_true(vni_shell_watch_replay(p->shell, replay));
        expect_legible(p);
        stop(p);
    }
}

static void no_row_lies_under_a_notch(void **state) {
    (void)state;
    player *p = start_shop();
    vni_view_set_insets(p->shell->view, 50.0f / 844, 0, 0, 0);
    resize(p, 844, 390, 3);
    choose(p, "OPTIONS");
    choose(p, "CONTROLS");
    assert_true(place_of(p, VNI_HOTSPOT_MENU, 0, 0).x > 50 - 422);
    stop(p);
}

static void ending_a_game_asks_first(void **state) {
    (void)state;
    static const char *const endings[] = {"RESTART", "LOAD", "TITLE SCREEN", "QUIT"};
    for (size_t i = 0; i < VNI_COUNT_OF(endings); i++) {
        player *p = start_shop();
        tap(p, "enter");
        tap(p, "f5");
        frames(p, 10);
        tap(p, "escape");
        choose(p, endings[i]);
        assert_shows(p, "What is not saved will be lost.");
        tap(p, "enter");
        assert_int_equal(p->shell->menu.id, VNI_MENU_PAUSE);
        assert_int_equal(vn_tick_count(world_of(p)), 10);
        assert_false(p->shell->done);
        tap(p, "enter");
        click_item(p, endings[i]);
        assert_true(i == 3 ? p->shell->done : vn_tick_count(world_of(p)) == 0);
        stop(p);
    }
}

static void a_save_is_continued_from_the_top_of_the_title(void **state) {
    (void)state;
    player *p = start_shop();
    assert_int_equal(item_index(p, "CONTINUE"), -1);
    click_item(p, "WILD");
    frames(p, 10);
    tap(p, "f5");
    stop(p);
    p = start_shop();
    assert_int_equal(item_index(p, "CONTINUE"), 0);
    assert_int_equal(p->shell->menu.selected, item_index(p, "CALM"));
    click_item(p, "CONTINUE");
    assert_true(vni_shell_in_play(p->shell));
    assert_int_equal(vn_tick_count(world_of(p)), 10);
    assert_int_equal(shop_of(p)->mode, 1);
    stop(p);
}

static void a_game_that_is_over_cannot_be_saved(void **state) {
    (void)state;
    player *p = start_shop();
    tap(p, "enter");
    tap(p, "q");
    frames(p, 2);
    tap(p, "escape");
    vni_menu_item_list items;
    vni_menu_items(p->shell, &items);
    assert_true(items.at[item_index(p, "SAVE")].disabled);
    assert_false(shows(p, "F5"));
    click_item(p, "SAVE");
    assert_false(vni_shell_has_quick_save(p->shell));
    stop(p);
}

static void hints_are_for_the_device_in_use(void **state) {
    (void)state;
    player *p = start_shop();
    assert_shows(p, "Enter chooses.");
    vni_shell_handle_event(p->shell, &(vni_platform_event){.kind = VNI_PLATFORM_PAD_ADDED});
    tap(p, "pad.down");
    assert_shows(p, "A chooses.");
    assert_shows(p, "FIRE PAD X");
    touch_item(p, "OPTIONS");
    assert_shows(p, "Tap a setting");
    touch_item(p, "BACK");
    assert_shows(p, "Tap to choose.");
    assert_false(shows(p, "CONTROLS"));
    touch_item(p, "CALM");
    tap(p, "escape"); // as the page's pause button does
    assert_shows(p, "RESUME");
    assert_false(shows(p, "Backspace") || shows(p, "F5"));
    tap(p, "down");
    assert_shows(p, "Backspace rewinds F5 saves F9 loads F1 inspects");
    stop(p);
}

static void hints_offer_no_key_that_the_game_binds(void **state) {
    (void)state;
    write_probe_scene("game.yaml", "give-up: [q]", "give-up: [q]\n  dig: [backspace, f1, f5]");
    player *p = START(NULL);
    assert_shows(p, "Esc pauses.");
    tap(p, "enter");
    tap(p, "escape");
    assert_shows(p, "F9 loads F2 shows timings");
    assert_false(shows(p, "rewinds") || shows(p, "saves") || shows(p, "inspects"));
    tap(p, "escape");
    tap(p, "q");
    frames(p, 120);
    assert_shows(p, "PLAY AGAIN");
    assert_false(shows(p, "Backspace"));
    stop(p);
}

static void a_tap_cancels_a_rebinding(void **state) {
    (void)state;
    player *p = start_shop();
    resize(p, 390, 844, 3);
    touch_item(p, "OPTIONS");
    touch_at(p, place_of(p, VNI_HOTSPOT_SLIDER, 0, 0.3f));
    assert_int_equal(p->shell->settings.volume, 3);
    touch_item(p, "CONTROLS");
    touch_item(p, "FIRE");
    assert_shows(p, "A tap keeps it as it is.");
    touch_item(p, "BACK");
    assert_int_equal(p->shell->menu.id, VNI_MENU_CONTROLS);
    assert_false(p->shell->menu.listening);
    assert_int_equal(p->shell->settings.rebinding_count, 0);
    stop(p);
}

static void fire_that_is_still_tapped_does_not_skip_the_end(void **state) {
    (void)state;
    static const char *const buttons[] = {"space", "mouse.left"};
    for (size_t i = 0; i < VNI_COUNT_OF(buttons); i++) {
        player *p = START_PLAYING(NULL);
        point_at(p, vn_xy(0, -12), false); // where PLAY AGAIN will be
        tap(p, "q");
        for (int taps = 0; taps < 20; taps++) {
            tap(p, buttons[i]);
            frames(p, 12);
        }
        assert_int_equal(p->shell->menu.id, VNI_MENU_OVER);
        frames(p, 30);
        tap(p, buttons[i]);
        assert_false(probe_of(p)->over);
        stop(p);
    }
}

static void a_double_click_does_not_skip_the_next_screen(void **state) {
    (void)state;
    player *p = start_shop();
    tap(p, "enter");
    end_game(p, 10);
    vn_vec3 at = place_of(p, VNI_HOTSPOT_MENU, item_index(p, "TITLE SCREEN"), 0.5f);
    for (int clicks = 0; clicks < 2; clicks++) {
        click_at(p, at.x, at.y);
        frames(p, 9);
        assert_int_equal(p->shell->menu.id, VNI_MENU_TITLE);
    }
    frames(p, 30);
    click_at(p, at.x, at.y);
    assert_int_equal(p->shell->menu.id, VNI_MENU_OPTIONS);
    stop(p);
}

static void a_click_on_the_resting_title_starts_the_highlighted_mode(void **state) {
    (void)state;
    for (int touches = 0; touches < 2; touches++) {
        player *p = start_shop();
        tap(p, "down");
        vn_vec3 at = place_of(p, VNI_HOTSPOT_MENU, item_index(p, "QUIT"), 0.5f);
        for (int i = 0; i < 90; i++) frame(p, 0.1);
        assert_shows(p, "CLICK TO PLAY");
        if (touches) touch_at(p, at);
        if (!touches) click_at(p, at.x, at.y);
        assert_true(vni_shell_in_play(p->shell));
        assert_int_equal(shop_of(p)->mode, 1);
        stop(p);
    }
}

static void escape_in_a_rewind_leaves_no_panel(void **state) {
    (void)state;
    player *p = START_PLAYING(NULL);
    frames(p, 30);
    hold(p, "backspace", true);
    frames(p, 2);
    assert_shows(p, "<< REWIND");
    tap(p, "escape");
    frames(p, 1);
    assert_false(shows(p, "<< REWIND"));
    stop(p);
}

static void a_click_on_resume_does_not_move_the_games_pointer(void **state) {
    (void)state;
    player *p = START_PLAYING(NULL);
    frames(p, 2);
    for (int clicks = 0; clicks < 2; clicks++) {
        vn_vec3 before = vn_pointer(world_of(p), 1);
        tap(p, "escape");
        vn_vec3 resume = place_of(p, VNI_HOTSPOT_MENU, item_index(p, "RESUME"), 0.1f);
        p->shell->clock += 1;
        point_at(p, resume, false);
        hold_for(p, "mouse.left", 5);
        point_at(p, vn_plus(resume, vn_xy(3, 2)), false); // no hand is quite still
        frames(p, 30);
        assert_int_equal(p->shell->menu.id, VNI_MENU_NONE);
        assert_true(vn_length(vn_minus(vn_pointer(world_of(p), 1), before)) == 0);
        if (clicks) tap(p, "mouse.left");
        if (!clicks) point_at(p, vn_xy(300, 0), false);
        frames(p, 2);
        assert_true(clicks ? vn_pointer(world_of(p), 1).x < 0 : vn_pointer(world_of(p), 1).x > 0);
    }
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_screen_fits_every_phone),
        SCRATCH_TEST(no_row_lies_under_a_notch),
        SCRATCH_TEST(ending_a_game_asks_first),
        SCRATCH_TEST(a_save_is_continued_from_the_top_of_the_title),
        SCRATCH_TEST(a_game_that_is_over_cannot_be_saved),
        SCRATCH_TEST(hints_are_for_the_device_in_use),
        SCRATCH_TEST(hints_offer_no_key_that_the_game_binds),
        SCRATCH_TEST(a_tap_cancels_a_rebinding),
        SCRATCH_TEST(fire_that_is_still_tapped_does_not_skip_the_end),
        SCRATCH_TEST(a_double_click_does_not_skip_the_next_screen),
        SCRATCH_TEST(a_click_on_the_resting_title_starts_the_highlighted_mode),
        SCRATCH_TEST(a_click_on_resume_does_not_move_the_games_pointer),
        SCRATCH_TEST(escape_in_a_rewind_leaves_no_panel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
