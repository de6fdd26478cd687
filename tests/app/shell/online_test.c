// Two shells that play together over UDP on loopback, on made-up clocks. One that runs frames while
// the other does not has to guess.
#define _XOPEN_SOURCE 700
#include "app/shell/shop_game.h"

#include "app/online/meeting.h"

#include <arpa/inet.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

static char address[32];

static void choose_address(void) {
    struct sockaddr_in own = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof own;
    int udp = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(bind(udp, (struct sockaddr *)&own, size), 0);
    assert_int_equal(getsockname(udp, (struct sockaddr *)&own, &size), 0);
    close(udp);
    snprintf(address, sizeof address, "127.0.0.1:%d", ntohs(own.sin_port));
}

// Whoever holds `fire` scores, and the host's `give-up` ends the game, unless the guest holds `up`.
static void play_rules(vn_world *world) {
    Shop *shop = vn_state(world, Shop);
    shop->first += vn_action(world, 1, "fire") > 0;
    shop->second += vn_action(world, 2, "fire") > 0;
    if (!vn_pressed(world, 1, "give-up") || vn_action(world, 2, "up") > 0) return;
    shop->over = true;
    shop->score = 500;
    vn_profile(world, Habits)->wins++;
    vn_enter_stage(world, "end");
}

static int final_stages;

static void count_stages(const vn_frame *frame) {
    for (int i = 0; i < frame->event_count; i++)
        final_stages += frame->events[i].event.label == vn_name_of("end");
}

typedef struct pair {
    player *host, *guest;
} pair;

static void together(pair p, int count) {
    for (int i = 0; i < count; i++) {
        frames(p.host, 1);
        frames(p.guest, 1);
    }
}

static const vn_net_status *net_of(const player *p) { return vni_shell_net(p->shell); }

static player *start_as(const char *name, const char *const *flags) {
    vn_game_desc game = shop_game();
    game.before_tick = play_rules;
    game.on_frame = count_stages;
    player *p = start_game(game, flags);
    snprintf(p->program.name, sizeof p->program.name, "%s", name); // so each has its own files
    return p;
}

#define START_AS(name, ...) start_as(name, (const char *[]){__VA_ARGS__, NULL})

static pair start_pair(const char *scene) {
    write_shop_scene(scene);
    choose_address();
    final_stages = 0;
    pair p = {START_AS("host", "--host", address, "--players", "2"),
              START_AS("guest", "--join", address, "--name", "%s <b>")};
    frames(p.host, 1);
    assert_shows(p.host, "PLAYERS 1 / 2");
    assert_shows(p.guest, "Looking for the host");
    for (int i = 0; i < 600 && net_of(p.guest)->phase != VN_NET_PLAYING; i++) together(p, 1);
    together(p, 30);
    assert_int_equal(vn_player_count(world_of(p.guest)), 2);
    return p;
}

static void stop_both(pair p) {
    stop(p.guest);
    stop(p.host);
}

static const char two_stages[] = "sounds: {theme: {notes: [c4, e4]}}\n"
                                 "stages: {start: {}, end: {music: theme, fade: 0}}\n";

TEST(everybody_plays_with_the_first_set_of_controls) {
    pair p = start_pair(two_stages);
    hold(p.guest, "z", true);
    hold(p.host, "rightshift", true);
    together(p, 20);
    hold(p.guest, "z", false);
    together(p, 20);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(shop_of(i ? p.guest : p.host)->first, 0);
        assert_in_range(shop_of(i ? p.guest : p.host)->second, 19, 21);
    }
    stop_both(p);
}

TEST(a_menu_or_a_lost_focus_stalls_nobody_and_offers_no_way_to_cheat) {
    pair p = start_pair(two_stages);
    vni_shell_handle_event(p.host->shell, &(vni_platform_event){VNI_PLATFORM_FOCUS_LOST});
    tap(p.guest, "escape");
    tap(p.host, "f1");
    tap(p.host, "f5");
    hold(p.host, "backspace", true);
    uint32_t tick = vn_tick_count(world_of(p.host));
    together(p, 60);
    assert_int_equal(vn_tick_count(world_of(p.host)), tick + 60);
    assert_int_equal(net_of(p.host)->stalled_ticks, 0);
    assert_false(p.host->shell->inspector.open || p.host->shell->menu.id);
    assert_shows(p.guest, "The game goes on");
    assert_shows(p.guest, "%s <b>");
    assert_true(item_index(p.guest, "RESTART") < 0 && item_index(p.guest, "LOAD") < 0);
    stop_both(p);
}

static int wins_of(const player *p) { return ((const Habits *)p->shell->profile.value)->wins; }

static bool has_score(const player *p) {
    return vni_scores_at(&p->shell->scores, vni_shell_mode_key(p->shell, 0), 0) != NULL;
}

static bool is_heard(player *p) {
    float samples[2 * 4800], sum = 0;
    vni_audio_mix(p->shell->audio, samples, 4800);
    for (size_t i = 0; i < VNI_COUNT_OF(samples); i++) sum += fabsf(samples[i]);
    return sum > 0;
}

TEST(an_end_that_was_only_guessed_leaves_no_trace) {
    pair p = start_pair(two_stages);
    frames(p.host, 4);
    tap(p.host, "q");
    frames(p.host, 150);
    assert_true(shop_of(p.host)->over && vn_stage(world_of(p.host)) == vn_name_of("end"));
    assert_shows(p.host, "Waiting for %s <b>...");
    vni_shell_handle_event(p.host->shell, &(vni_platform_event){VNI_PLATFORM_FOCUS_LOST});
    assert_false(is_heard(p.host) || p.host->shell->menu.id);
    hold(p.guest, "w", true);
    together(p, 200);
    assert_false(shop_of(p.host)->over || shop_of(p.guest)->over);
    assert_true(net_of(p.host)->rollbacks > 0);
    assert_false(has_score(p.host) || wins_of(p.host) || final_stages || is_heard(p.host));

    hold(p.guest, "w", false);
    together(p, 10);
    tap(p.host, "q");
    together(p, 200);
    assert_true(has_score(p.host) && has_score(p.guest) && is_heard(p.host));
    assert_int_equal(final_stages, 2);
    assert_int_equal(wins_of(p.host), 1);
    assert_int_equal(wins_of(p.guest), 0);
    stop_both(p);
}

TEST(the_host_plays_again_and_each_game_has_its_replay) {
    pair p = start_pair(two_stages);
    tap(p.host, "q");
    together(p, 120);
    assert_shows(p.guest, "The host starts the game");
    tap(p.guest, "enter");
    tap(p.guest, "f8");
    together(p, 20);
    assert_int_equal(p.guest->shell->menu.id, VNI_MENU_OVER);
    tap(p.host, "enter");
    together(p, 40);
    assert_false(shop_of(p.guest)->over || p.guest->shell->menu.id);
    assert_in_range(vn_tick_count(world_of(p.guest)), 20, 40);
    assert_int_equal(vn_profile(world_of(p.guest), Habits)->wins, 1);
    char path[VNI_MAX_PATH];
    assert_true(vni_shell_data_path(p.guest->shell, "last.replay", path));
    stop_both(p);

    player *viewer = START_AS("viewer", "--replay", path);
    while (!viewer->shell->done) frame(viewer, 0.1);
    assert_true(shop_of(viewer)->over);
    stop(viewer);
}

TEST(leaving_is_told_to_the_others) {
    for (int host_leaves = 0; host_leaves < 2; host_leaves++) {
        pair p = start_pair(two_stages);
        player *leaver = host_leaves ? p.host : p.guest, *other = host_leaves ? p.guest : p.host;
        tap(leaver, "escape");
        click_item(leaver, "TITLE SCREEN");
        if (host_leaves) assert_shows(leaver, "This ends the game for everybody");
        click_item(leaver, "TITLE SCREEN");
        together(p, 40);
        assert_int_equal(leaver->shell->menu.id, VNI_MENU_TITLE);
        assert_shows(other, host_leaves ? "The host has left" : "%s <b> has left");
        if (host_leaves) tap(other, "enter");
        assert_int_equal(other->shell->menu.id, host_leaves ? VNI_MENU_TITLE : VNI_MENU_NONE);
        stop_both(p);
    }
}

TEST(a_host_may_start_before_all_are_in) {
    write_shop_scene(two_stages);
    choose_address();
    pair p = {START_AS("host", "--host", address, "--players", "3"),
              START_AS("guest", "--join", address)};
    for (int i = 0; i < 600 && net_of(p.host)->seats_taken < 2; i++) together(p, 1);
    click_item(p.host, "START");
    together(p, 60);
    assert_int_equal(vn_player_count(world_of(p.guest)), 2);
    stop_both(p);
}

TEST(a_counted_run_that_leaves_the_lobby_fails) {
    write_shop_scene(two_stages);
    choose_address();
    player *host = START_AS("host", "--host", address, "--players", "2", "--ticks", "100");
    click_item(host, "LEAVE");
    assert_true(host->shell->done && host->shell->failed);
    host->shell->failed = false;
    stop(host);
}

static void ask_both(vn_world *world) {
    Shop *shop = vn_state(world, Shop);
    for (int who = 1; who <= 2; who++) {
        int32_t *answer = who == 1 ? &shop->first : &shop->second;
        const vn_menu_desc menu = {"PICK", .player = who, .live = true,
                                   .items = {{"A"}, {"B"}, {"C"}}};
        if (!*answer) *answer = vn_menu(world, &menu) + 1;
    }
}

TEST(a_player_answers_only_their_own_menu_and_the_host_one_who_is_away) {
    for (int leaves = 0; leaves < 2; leaves++) {
        pair p = start_pair(two_stages);
        p.host->game.before_tick = p.guest->game.before_tick = ask_both;
        vni_shell_start_online(p.host->shell);
        together(p, 60);
        for (int i = 0; i < 2; i++) {
            tap(p.guest, "s");
            together(p, 1);
        }
        if (leaves) vni_shell_leave(p.guest->shell);
        if (!leaves) tap(p.guest, "z");
        together(p, 90);
        assert_int_equal(shop_of(p.host)->first, 0);
        assert_in_range(shop_of(p.host)->second, leaves ? 1 : 3, 3);
        stop_both(p);
    }
}

static void type(player *p, const char *text) {
    vni_shell_handle_event(p->shell, &(vni_platform_event){VNI_PLATFORM_TEXT, .text = text});
}

TEST(the_title_screen_leads_to_a_room_and_says_why_there_is_none) {
    write_shop_scene("");
    player *p = START_SHOP("--seed", "1");
    assert_true(item_index(p, "PLAY ONLINE") < 0);
    stop(p);
    choose_address();
    char scene[128];
    snprintf(scene, sizeof scene, "online: {broker: '%s', page: 'https://example.com/'}\n",
             address);
    write_shop_scene(scene);
    p = START_SHOP("--seed", "1");
    resize(p, 390, 844, 3);
    click_item(p, "PLAY ONLINE");
    click_item(p, "NAME");
    type(p, " Zoë!");
    tap(p, "backspace");
    tap(p, "enter");
    click_item(p, "JOIN");
    assert_null(net_of(p));
    click_item(p, "CODE");
    type(p, "https://example.com/#room=abcd-efgh-jkmn\n");
    tap(p, "enter");
    expect_legible(p);
    tap(p, "enter");
    assert_string_equal(p->shell->online.room, "abcd-efgh-jkmn");
    assert_true(item_index(p, "COPY THE LINK") >= 0 && item_index(p, "START") < 0);
    expect_legible(p);
    for (int i = 0; i < 200 && net_of(p); i++) frame(p, 0.1);
    assert_shows(p, "broker");
    expect_legible(p);
    stop(p);
    p = START_SHOP("--seed", "1");
    assert_string_equal(p->shell->settings.name, "Zoë");
    stop(p);
}

TEST(a_link_keeps_any_code_as_text) {
    write_shop_scene("online: {page: 'https://example.com/a/'}\n");
    player *p = START_SHOP("--seed", "1");
    char link[128];
    vni_link_to(p->shell->content, "a b&c=%s#é", link, sizeof link);
    assert_string_equal(link, "https://example.com/a/#room=a%20b%26c%3D%25s%23%C3%A9");
    char code[VNI_LINK_SIZE];
    assert_string_equal(vni_code_in(link, code), "a b&c=%s#é");
    assert_string_equal(vni_code_in("#room=a+b%2%zz%&from=chat", code), "a b%2%zz%");
    assert_string_equal(vni_code_in("no link: a+b%20", code), "no link: a+b%20");
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(everybody_plays_with_the_first_set_of_controls),
        SCRATCH_TEST(a_menu_or_a_lost_focus_stalls_nobody_and_offers_no_way_to_cheat),
        SCRATCH_TEST(an_end_that_was_only_guessed_leaves_no_trace),
        SCRATCH_TEST(the_host_plays_again_and_each_game_has_its_replay),
        SCRATCH_TEST(leaving_is_told_to_the_others),
        SCRATCH_TEST(a_host_may_start_before_all_are_in),
        SCRATCH_TEST(a_counted_run_that_leaves_the_lobby_fails),
        SCRATCH_TEST(a_player_answers_only_their_own_menu_and_the_host_one_who_is_away),
        SCRATCH_TEST(the_title_screen_leads_to_a_room_and_says_why_there_is_none),
        SCRATCH_TEST(a_link_keeps_any_code_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
