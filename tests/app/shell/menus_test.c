// The title screen, the options and the high scores, and what of them lasts.
#define _XOPEN_SOURCE 700
#include "app/shell/fixture.h"

#include "app/storage/user_file.h"
#include "view/draw_list/draw_list.h"

enum { UNTIL_THE_MENU_LISTENS = 120 };

static void the_bot_plays_behind_the_title_until_a_pad_starts_a_mode(void **state) {
    (void)state;
    player *p = START(NULL);
    vni_shell_handle_event(p->shell, &(vni_platform_event){.kind = VNI_PLATFORM_PAD_ADDED});
    frames(p, 60);
    assert_true(probe_of(p)->score > 0);
    tap(p, "pad.down");
    tap(p, "pad.a");
    frames(p, 1);
    assert_int_equal(vn_tick_count(world_of(p)), 1);
    assert_int_equal(probe_of(p)->score, 1000);
    assert_true(vn_action(world_of(p), 1, "thrust") == 0);
    assert_int_equal(p->shell->scores.count, 0);
    tap(p, "pad.start");
    assert_int_equal(p->shell->menu.id, VNI_MENU_PAUSE);
    stop(p);
}

static void a_game_ends_is_ranked_once_and_starts_afresh(void **state) {
    (void)state;
    player *p = START("--record", "game.replay");
    click_at(p, 0, 300);
    uint64_t seed = vn_seed(world_of(p));
    hold_for(p, "space", 40);
    for (int life = 0; life < 2; life++) {
        if (life) hold_for(p, "backspace", UNTIL_THE_MENU_LISTENS + 1);
        assert_int_equal(p->shell->menu.id, VNI_MENU_NONE);
        frames(p, 1);
        tap(p, "q");
        frames(p, UNTIL_THE_MENU_LISTENS);
        assert_int_equal(p->shell->menu.id, VNI_MENU_OVER);
    }
    uint64_t first_end = vn_hash(world_of(p));
    click_item(p, "PLAY AGAIN");
    assert_int_not_equal(vn_seed(world_of(p)), seed);
    assert_false(probe_of(p)->over);
    frames(p, 10);
    uint64_t second_end = stop(p);
    assert_int_equal(replay_hash("game.replay"), first_end);
    assert_int_equal(replay_hash("game-2.replay"), second_end);

    p = START(NULL);
    assert_int_equal(p->shell->scores.count, 1);
    assert_true(vni_scores_at(&p->shell->scores, vn_name_of("normal"), 0)->points >= 50);
    stop(p);
}

static size_t letters_on_screen(player *p) {
    const vni_draw_list *list = vni_shell_draw(p->shell, WIDTH, HEIGHT, 0, false);
    size_t count = 0;
    for (uint32_t i = 0; i < list->quads.count; i++) {
        count += list->quads.items[i].kind == VNI_QUAD_GLYPH;
    }
    return count;
}

static void a_game_that_is_won_says_so(void **state) {
    (void)state;
    player *p = START_PLAYING(NULL);
    tap(p, "q");
    frames(p, UNTIL_THE_MENU_LISTENS);
    size_t lost = letters_on_screen(p);
    probe_of(p)->won = true;
    // A heading's letters are drawn twice, once as a halo.
    size_t heading = 2 * (strlen("GAMEOVER") - strlen("YOUWIN"));
    assert_int_equal(lost - letters_on_screen(p),
                     heading + strlen("OrholdBackspace,andtakeitback."));
    stop(p);
}

static void options_and_a_new_key_last_to_the_next_run(void **state) {
    (void)state;
    write_probe_scene("game.yaml", "", "sounds: {hum: {wave: sine}}\nmusic: hum\n");
    player *p = START(NULL);
    click_item(p, "OPTIONS");
    tap(p, "left");
    click_hotspot(p, VNI_HOTSPOT_SLIDER, 1, 0.2f);
    click_item(p, "BLOOM");
    click_item(p, "REDUCED FLASHING");
    click_item(p, "CONTROLS");
    click_item(p, "FIRE");
    tap(p, "k");
    stop(p);

    p = START_PLAYING(NULL);
    const vni_settings *settings = &p->shell->settings;
    assert_int_equal(settings->volume, 7);
    assert_int_equal(settings->music_volume, 2);
    assert_true(!settings->bloom && settings->reduced_flashing);
    hold_for(p, "space", 3);
    assert_int_equal(probe_of(p)->presses, 0);
    hold_for(p, "k", 3);
    assert_int_equal(probe_of(p)->presses, 1);
    tap(p, "escape");
    click_item(p, "OPTIONS");
    click_item(p, "CONTROLS");
    click_item(p, "RESET ALL");
    for (int i = 0; i < 3; i++) tap(p, "escape");
    frames(p, 2);
    hold_for(p, "space", 3);
    assert_int_equal(probe_of(p)->presses, 2);
    stop(p);
}

static void a_title_left_alone_makes_way_for_the_bot(void **state) {
    (void)state;
    player *p = START(NULL);
    frames(p, 6 * 60);
    assert_true(p->shell->ui.hotspot_count > 0);
    frames(p, 2 * 60);
    assert_int_equal(p->shell->ui.hotspot_count, 0);
    tap(p, "up");
    frames(p, 10 * 60); // not while QUIT is selected
    assert_true(p->shell->ui.hotspot_count > 0);
    tap(p, "down");
    frames(p, 8 * 60);
    tap(p, "enter");
    assert_true(vni_shell_in_play(p->shell));
    stop(p);
}

// How many scores there are after a run is left.
static uint32_t scores_after(player *p) {
    vni_shell_keep_progress(p->shell);
    uint32_t count = p->shell->scores.count;
    stop(p);
    return count;
}

static void a_save_of_the_bots_game_earns_no_rank(void **state) {
    (void)state;
    player *p = START("--mode", "head-start", "--autoplay", "--save", "bot.save");
    tap(p, "f5");
    assert_int_equal(scores_after(p), 0);
    assert_int_equal(scores_after(START("--load", "bot.save")), 0);
    p = START(NULL);
    tap(p, "f9");
    assert_int_equal(probe_of(p)->score, 1000);
    assert_int_equal(scores_after(p), 0);

    p = START("--mode", "head-start");
    tap(p, "f5");
    assert_int_equal(scores_after(p), 1);
    p = START(NULL);
    tap(p, "f9");
    assert_true(vni_shell_is_ranked(p->shell));
    assert_int_equal(scores_after(p), 1); // it is still the same game
}

static void a_key_held_from_play_does_not_scroll_a_menu(void **state) {
    (void)state;
    const vni_platform_event repeat = {VNI_PLATFORM_CONTROL, VNI_KEYBOARD_UP, 1, .repeat = true};
    player *p = START_PLAYING(NULL);
    hold(p, "up", true);
    tap(p, "q");
    frames(p, 120);
    assert_int_equal(p->shell->menu.id, VNI_MENU_OVER);
    vni_shell_handle_event(p->shell, &repeat);
    assert_int_equal(p->shell->menu.selected, 0);
    hold(p, "up", false);
    hold(p, "up", true);
    vni_shell_handle_event(p->shell, &repeat);
    assert_int_equal(p->shell->menu.selected, 2);
    stop(p);
}

static void controls_are_listed_as_a_player_reads_them(void **state) {
    (void)state;
    write_probe_scene(
        "game.yaml", "[up, w, pad.a]",
        "[up, rightshift, mouse.right, keypad.7, pad.leftstick.up, pad.righttrigger]");
    player *p = START(NULL);
    char text[96];
    vni_describe_controls(p->shell, 1, 0, false, 4, text, sizeof text);
    assert_string_equal(text, "↑ / RIGHT SHIFT / RIGHT CLICK / KEYPAD 7");
    vni_describe_controls(p->shell, 1, 0, true, 4, text, sizeof text);
    assert_string_equal(text, "PAD LEFT STICK ↑ / PAD RIGHT TRIGGER");
    stop(p);
}

static void a_followed_ship_is_clear_of_the_title_menu(void **state) {
    (void)state;
    write_probe_scene("game.yaml", "[160, 90]", "[160, 90], follow: ship");
    player *p = START(NULL);
    // The ship is at the origin, and a HUD unit is an eighth of a world unit.
    assert_true(vni_view_world_point(p->shell->view, 0.5f, 0.5f).y * 8 > 200);
    tap(p, "enter");
    frame(p, 0);
    assert_float_equal(vni_view_world_point(p->shell->view, 0.5f, 0.5f).y, 0, 1e-3);
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_bot_plays_behind_the_title_until_a_pad_starts_a_mode),
        SCRATCH_TEST(a_game_ends_is_ranked_once_and_starts_afresh),
        SCRATCH_TEST(a_game_that_is_won_says_so),
        SCRATCH_TEST(options_and_a_new_key_last_to_the_next_run),
        SCRATCH_TEST(a_title_left_alone_makes_way_for_the_bot),
        SCRATCH_TEST(a_save_of_the_bots_game_earns_no_rank),
        SCRATCH_TEST(a_key_held_from_play_does_not_scroll_a_menu),
        SCRATCH_TEST(controls_are_listed_as_a_player_reads_them),
        SCRATCH_TEST(a_followed_ship_is_clear_of_the_title_menu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
