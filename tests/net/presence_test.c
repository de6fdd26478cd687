// Who is in a session: joining, being refused, leaving and coming back.
#include "net/network.h"

TEST(the_lobby_lists_everybody_with_a_clean_name) {
    network *n = open_network(1, 2, 0.08, 0.1, 0);
    add_peer(n, (vn_net_desc){.spectator = true, .name = "%s <b>\x1b[2J\xff\xc2\x9b"});
    pass_seconds(n, 1);
    add_peer(n, (vn_net_desc){.spectator = true, .name = "ääääääääääääääääääää"});
    pass_seconds(n, 2);
    for (int i = 0; i < 4; i++) {
        const vn_net_status *status = n->peers[i].status;
        assert_int_equal(status->phase, VN_NET_LOBBY);
        assert_int_equal(status->member_count, 4);
        assert_int_equal(status->seats_taken, 2);
        assert_int_equal(status->seats, 2);
        assert_true(status->members[i].local && !status->members[(i + 1) % 4].local);
        assert_true(status->members[2].spectator && !status->members[1].spectator);
        assert_string_equal(status->members[2].name, "%s <b>?[2J??");
        assert_string_equal(status->members[3].name, "äääääääääääääää");
        assert_float_equal(status->members[1].ping, 0.095, 0.02);
        for (int m = 0; m < 4; m++) assert_int_equal(status->members[m].peer, i == 0 ? m : 0);
    }
    assert_int_equal(vn_net_start(n->peers[1].net, 1, 0), VN_ERROR_ARGUMENT);
    close_network(n);
}

static void assert_refused(network *n, vn_net_desc desc, vn_net_cause cause, const char *why) {
    peer *host = &n->peers[0], *guest = add_peer(n, desc);
    host->warnings[0] = 0;
    pass_seconds(n, 1.5);
    assert_int_equal(guest->status->cause, cause);
    assert_has(guest->status->message, why);
    assert_has(host->warnings, why);
    assert_ptr_equal(strchr(host->warnings, '\n'), strrchr(host->warnings, '\n'));
}

TEST(a_guest_that_cannot_play_is_refused_with_the_cause_on_both_sides) {
    network *n = open_network(2, 2, 0.1, 0.1, 500);
    let_host_start(n);
    vn_content *stateless = content_of(&n->scene, NULL);
    *(char *)memchr(n->scene.data, '3', n->scene.size) = '4';
    vn_content *other_data = content_of(&n->scene, VN_TYPE(Tally));
    assert_refused(n, (vn_net_desc){.content = other_data}, VN_NET_MISMATCH, "other game data");
    assert_refused(n, (vn_net_desc){.content = stateless}, VN_NET_MISMATCH, "other components");
    assert_refused(n, (vn_net_desc){.game_name = "%n"}, VN_NET_MISMATCH, "another game, '%n'");
    assert_refused(n, (vn_net_desc){0}, VN_NET_FULL, "game is full");
    finish_on_one_hash(n, 4);
    close_network(n);
    vn_content_free(other_data);
    vn_content_free(stateless);
}

TEST(another_version_of_the_protocol_is_told_so) {
    network *n = open_network(3, 2, 0.1, 0, 0);
    peer *guest = add_peer(n, (vn_net_desc){.spectator = true});
    post(n, 2, 0, "\1\0\0\0\0\0\2whatever follows", 23);
    n->parcels[n->in_flight - 1].due = 0;
    pass_seconds(n, 0.1);
    assert_has(guest->status->message, "a newer version");
    assert_has(n->peers[0].warnings, "a newer version");
    close_network(n);
}

TEST(a_guest_gives_up_on_a_host_that_is_not_there) {
    network *n = open_network(4, 2, 0.1, 0, 0);
    let_host_start(n);
    pass_seconds(n, 1);
    n->peers[0].is_frozen = true;
    const peer *newcomer = add_peer(n, (vn_net_desc){0});
    pass_seconds(n, 11);
    assert_has(newcomer->status->message, "No host answers");
    assert_int_equal(n->peers[1].status->phase, VN_NET_PLAYING);
    pass_seconds(n, 5);
    assert_int_equal(n->peers[1].status->cause, VN_NET_UNREACHABLE);
    close_network(n);
}

TEST(guests_play_out_what_a_host_that_left_had_settled) {
    network *n = open_network(5, 2, 0.1, 0, 0);
    add_peer(n, (vn_net_desc){.spectator = true});
    let_host_start(n);
    pass_seconds(n, 3);
    uint32_t reached = n->peers[0].status->final_tick;
    remove_peer(&n->peers[0]);
    pass_seconds(n, 1);
    for (const peer *p = n->peers + 1; p < n->peers + 3; p++) {
        assert_string_equal(p->status->message, "The host has left.");
        assert_true(p->status->final_tick + 2 >= reached);
        assert_int_equal(vn_tick_count(p->world), p->status->final_tick);
    }
    close_network(n);
}

TEST(the_rest_play_on_when_a_player_vanishes_or_leaves) {
    for (int vanishes = 0; vanishes < 2; vanishes++) {
        network *n = open_network(6, 4, 0.1, 0.25, 500);
        let_host_start(n);
        pass_seconds(n, 3);
        n->peers[2].is_cut = vanishes;
        remove_peer(&n->peers[2]);
        finish_on_one_hash(n, 11);
        assert_int_equal(n->peers[3].status->member_count, 3);
        assert_int_equal(n->peers[3].status->player, 4);
        assert_in_range(n->peers[0].status->stalled_ticks, vanishes ? 120 : 0, vanishes ? 220 : 30);
        close_network(n);
    }
}

// Only its own input can make a ship thrust.
static void assert_flies(network *n, peer *p, int player) {
    assert_int_equal(p->status->player, player);
    p->holds_still = true;
    for (int amount = 0; amount <= 255; amount += 255) {
        memset(p->held.actions, amount, sizeof p->held.actions);
        pass_seconds(n, 0.6);
        assert_near(vn_action(n->peers[0].world, player, "go"), (float)amount / 255);
    }
    p->holds_still = false;
}

TEST(a_player_who_was_dropped_comes_back_by_itself) {
    for (int i = 0; i < 3; i++) {
        network *n = open_network(7, 3, i ? 0.1 : 0, i ? 0.2 : 0, 900);
        peer *away = &n->peers[1];
        let_host_start(n);
        pass_seconds(n, 2);
        *(i == 2 ? &away->is_frozen : &away->is_cut) = true;
        pass_seconds(n, 8);
        assert_int_equal(n->peers[0].status->member_count, 2);
        away->is_cut = away->is_frozen = false;
        pass_seconds(n, 3);
        assert_flies(n, away, 2);
        finish_on_one_hash(n, 6);
        assert_int_equal(away->games, 1);
        close_network(n);
    }
}

TEST(one_who_is_too_far_behind_for_the_log_gets_a_save) {
    network *n = open_network(8, 2, 0.1, 0.1, 2800);
    let_host_start(n);
    pass_seconds(n, 1);
    n->peers[1].is_frozen = true;
    pass_seconds(n, 42);
    n->peers[1].is_frozen = false;
    pass_seconds(n, 3);
    assert_flies(n, &n->peers[1], 2);
    finish_on_one_hash(n, 5);
    assert_int_equal(n->peers[1].final_hashes[1000], 0);
    close_network(n);
}

static void kill_peer(peer *p) {
    p->is_cut = true;
    remove_peer(p);
}

TEST(a_player_who_starts_anew_takes_the_same_seat) {
    network *n = open_network(9, 3, 0.1, 0.2, 700);
    let_host_start(n);
    pass_seconds(n, 3);
    kill_peer(&n->peers[1]);
    pass_seconds(n, 0.5);
    peer *again = add_peer(n, (vn_net_desc){0});
    pass_seconds(n, 6);
    assert_flies(n, again, 2);
    finish_on_one_hash(n, 6);
    close_network(n);
}

// Two seats more than there are players in the running game.
static network *open_roomy_game(uint64_t seed, uint32_t end_tick) {
    network *n = open_network(seed, 4, 0.1, 0.1, end_tick);
    remove_peer(&n->peers[2]);
    remove_peer(&n->peers[3]);
    pass_seconds(n, 1);
    let_host_start(n);
    pass_seconds(n, 2);
    return n;
}

TEST(a_seat_goes_to_its_player_who_is_back_before_being_missed) {
    network *n = open_roomy_game(12, 700);
    const peer *watcher = add_peer(n, (vn_net_desc){0});
    pass_seconds(n, 1);
    kill_peer(&n->peers[1]);
    pass_seconds(n, 0.5);
    peer *again = add_peer(n, (vn_net_desc){0});
    pass_seconds(n, 5);
    assert_flies(n, again, 2);
    assert_int_equal(watcher->status->player, 0);
    finish_on_one_hash(n, 8);
    close_network(n);
}

TEST(a_seat_that_is_given_up_goes_to_one_who_waits) {
    network *n = open_roomy_game(13, 600);
    peer *watcher = add_peer(n, (vn_net_desc){.name = "late"});
    pass_seconds(n, 2);
    remove_peer(&n->peers[1]);
    pass_seconds(n, 2);
    assert_flies(n, watcher, 2);
    finish_on_one_hash(n, 6);
    close_network(n);
}

TEST(one_who_starts_anew_takes_the_seat_that_was_left_last) {
    network *n = open_network(14, 3, 0.1, 0.1, 700);
    let_host_start(n);
    pass_seconds(n, 1);
    remove_peer(&n->peers[1]);
    pass_seconds(n, 1);
    kill_peer(&n->peers[2]);
    pass_seconds(n, 0.5);
    peer *again = add_peer(n, (vn_net_desc){0});
    pass_seconds(n, 6);
    assert_flies(n, again, 3);
    finish_on_one_hash(n, 8);
    close_network(n);
}

TEST(a_seat_is_kept_from_strangers_for_a_minute) {
    network *n = open_network(15, 2, 0.1, 0.1, 4400);
    let_host_start(n);
    pass_seconds(n, 1);
    kill_peer(&n->peers[1]);
    pass_seconds(n, 5);
    assert_refused(n, (vn_net_desc){.name = "stranger"}, VN_NET_FULL, "game is full");
    pass_seconds(n, 55);
    peer *stranger = add_peer(n, (vn_net_desc){.name = "stranger"});
    pass_seconds(n, 3);
    assert_flies(n, stranger, 2);
    finish_on_one_hash(n, 14);
    close_network(n);
}

TEST(a_player_who_hardly_runs_does_not_freeze_the_others) {
    network *n = open_network(16, 3, 0.1, 0, 0);
    let_host_start(n);
    pass_seconds(n, 1);
    n->peers[1].period = 2.5;
    pass_seconds(n, 32);
    assert_true(n->peers[2].status->final_tick > 1400);
    close_network(n);
}

TEST(a_guest_who_comes_after_its_own_end_is_told_so) {
    network *n = open_network(17, 2, 0.1, 0, 0);
    let_host_start(n);
    pass_seconds(n, 3);
    n->end_tick = 100;
    const peer *late = add_peer(n, (vn_net_desc){.spectator = true});
    pass_seconds(n, 2);
    assert_has(late->status->message, "it was to end at tick 100, and is already at");
    assert_int_equal(n->peers[0].status->phase, VN_NET_PLAYING);
    close_network(n);
}

TEST(spectators_come_lag_and_go_without_holding_anybody_up) {
    network *n = open_network(10, 2, 0.1, 0.1, 700);
    n->peers[0].dust = 3000;
    peer *early = add_peer(n, (vn_net_desc){.spectator = true});
    pass_seconds(n, 1);
    let_host_start(n);
    pass_seconds(n, 3);
    peer *late = add_peer(n, (vn_net_desc){.spectator = true});
    peer *leaver = add_peer(n, (vn_net_desc){.spectator = true});
    early->is_frozen = true;
    pass_seconds(n, 2.5);
    early->is_frozen = false;
    remove_peer(leaver);
    pass_seconds(n, 3);
    for (const peer *p = early; p <= late; p++) {
        assert_in_range(vn_tick_count(n->peers[0].world) - vn_tick_count(p->world), 5, 30);
        assert_int_equal(p->guessed_runs + (uint32_t)p->status->player, 0);
        assert_int_equal(count_of(p->world, "dust"), 3000);
    }
    finish_on_one_hash(n, 6);
    assert_int_equal(n->peers[0].status->stalled_ticks + n->peers[1].status->stalled_ticks, 0);
    close_network(n);
}

TEST(the_next_game_seats_those_who_came_during_the_last) {
    network *n = open_network(11, 3, 0.1, 0.2, 300);
    remove_peer(&n->peers[1]);
    pass_seconds(n, 1);
    let_host_start(n);
    pass_seconds(n, 1);
    peer *newcomer = add_peer(n, (vn_net_desc){0});
    finish_on_one_hash(n, 6);
    assert_int_equal(newcomer->status->player, 0);
    assert_int_equal(vn_player_count(newcomer->world), 2);
    let_host_start(n);
    pass_seconds(n, 1.5);
    assert_flies(n, newcomer, 3);
    finish_on_one_hash(n, 6);
    assert_int_equal(vn_player_count(newcomer->world), 3);
    assert_int_equal(n->peers[2].games, 2);
    close_network(n);
}

static void count_close(void *count) { ++*(int *)count; }

TEST(a_session_that_cannot_be_made_closes_its_transport) {
    int closed = 0, messages = 0;
    assert_null(vn_net_create(
        &(vn_net_desc){{&closed, .close = count_close}, .log = {count_message, &messages}}));
    assert_int_equal(closed, 1);
    assert_int_equal(messages, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lobby_lists_everybody_with_a_clean_name),
        cmocka_unit_test(a_guest_that_cannot_play_is_refused_with_the_cause_on_both_sides),
        cmocka_unit_test(another_version_of_the_protocol_is_told_so),
        cmocka_unit_test(a_guest_gives_up_on_a_host_that_is_not_there),
        cmocka_unit_test(guests_play_out_what_a_host_that_left_had_settled),
        cmocka_unit_test(the_rest_play_on_when_a_player_vanishes_or_leaves),
        cmocka_unit_test(a_player_who_was_dropped_comes_back_by_itself),
        cmocka_unit_test(one_who_is_too_far_behind_for_the_log_gets_a_save),
        cmocka_unit_test(a_player_who_starts_anew_takes_the_same_seat),
        cmocka_unit_test(a_seat_goes_to_its_player_who_is_back_before_being_missed),
        cmocka_unit_test(a_seat_that_is_given_up_goes_to_one_who_waits),
        cmocka_unit_test(one_who_starts_anew_takes_the_seat_that_was_left_last),
        cmocka_unit_test(a_seat_is_kept_from_strangers_for_a_minute),
        cmocka_unit_test(a_player_who_hardly_runs_does_not_freeze_the_others),
        cmocka_unit_test(a_guest_who_comes_after_its_own_end_is_told_so),
        cmocka_unit_test(spectators_come_lag_and_go_without_holding_anybody_up),
        cmocka_unit_test(the_next_game_seats_those_who_came_during_the_last),
        cmocka_unit_test(a_session_that_cannot_be_made_closes_its_transport),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
