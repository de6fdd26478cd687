// Games over bad networks and with bad clocks.
#include "net/network.h"

static void assert_all_played(const network *n) {
    for (const peer *p = n->peers; p < n->peers + n->count; p++) {
        assert_int_equal(p->status->phase, VN_NET_PLAYING);
        assert_int_equal(p->status->player, 1 + (p - n->peers));
        assert_int_equal(vn_player_count(p->world), n->count);
        assert_true(p->status->rollbacks > 20);
        assert_int_equal(p->status->rollbacks, p->corrections);
    }
}

TEST(lost_doubled_and_reordered_packets_give_one_hash) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        network *n = open_network(seed, 2 + (int)(seed % 3), 0.1, 0.25, 600);
        n->jitter = 0.06;
        n->doubling = 0.2;
        let_host_start(n);
        finish_on_one_hash(n, 13);
        assert_all_played(n);
        close_network(n);
    }
}

TEST(two_players_hardly_stall_at_100_ms_and_10_percent_loss) {
    network *n = open_network(7, 2, 0.1, 0.1, 3600);
    let_host_start(n);
    finish_on_one_hash(n, 61);
    assert_all_played(n);
    for (int i = 0; i < 2; i++) {
        assert_in_range(n->peers[i].status->stalled_ticks, 0, 35);
        assert_in_range(n->peers[i].status->bytes_sent / 60, 1000, 5000);
        assert_float_equal(n->peers[i].status->members[1].ping, 0.115, 0.02);
    }
    close_network(n);
}

TEST(a_game_that_stalls_with_wrong_guesses_pending_goes_on) {
    network *n = open_network(8, 3, 0.7, 0.3, 300);
    let_host_start(n);
    finish_on_one_hash(n, 40);
    for (int i = 0; i < 3; i++) {
        assert_true(n->peers[i].status->stalled_ticks > 100);
        assert_true(n->peers[i].status->rollbacks > 5);
    }
    close_network(n);
}

TEST(the_delay_follows_the_ping) {
    network *n = open_network(9, 2, 0.01, 0, 1200);
    const vn_net_status *guest = n->peers[1].status;
    let_host_start(n);
    pass_seconds(n, 3);
    assert_int_equal(guest->delay, 1);
    n->ping = 0.24;
    pass_seconds(n, 7);
    assert_in_range(guest->delay, 3, 5);
    assert_in_range(n->peers[0].status->delay, 3, 5);
    n->ping = 0.01;
    pass_seconds(n, 7);
    assert_int_equal(guest->delay, 1);
    finish_on_one_hash(n, 4);
    assert_all_played(n);
    close_network(n);
}

static void assert_even(const network *n) {
    const peer *host = &n->peers[0], *guest = &n->peers[1];
    assert_true(guest->slowest > 0.96f && guest->fastest < 1.04f);
    assert_int_equal(host->status->stalled_ticks + guest->status->stalled_ticks, 0);
    assert_in_range(vn_tick_count(guest->world) + 1 - vn_tick_count(host->world), 0, 2);
    assert_in_range(100 * guest->status->rollbacks / host->status->rollbacks, 75, 133);
}

TEST(a_clock_that_is_off_is_made_up_for_gently) {
    for (int side = 0; side < 2; side++) {
        network *n = open_network(10, 2, 0.1, 0, 2400);
        n->peers[side].speed = 1.01;
        let_host_start(n);
        pass_seconds(n, 38);
        assert_even(n);
        finish_on_one_hash(n, 4);
        close_network(n);
    }
}

TEST(a_player_who_starts_late_is_waited_for) {
    network *n = open_network(11, 2, 0.1, 0, 1200);
    n->peers[1].is_frozen = true;
    let_host_start(n);
    pass_seconds(n, 4);
    assert_int_equal(n->peers[0].status->phase, VN_NET_LOADING);
    n->peers[1].is_frozen = false;
    pass_seconds(n, 18);
    assert_even(n);
    finish_on_one_hash(n, 4);
    close_network(n);
}

TEST(frames_of_any_length_keep_the_pace) {
    network *n = open_network(12, 3, 0.05, 0.05, 600);
    n->peers[0].period = 1.0 / 144;
    n->peers[1].period = 1.0 / 9;
    n->peers[2].period = 1.0 / 31;
    let_host_start(n);
    finish_on_one_hash(n, 11.5);
    assert_in_range(n->peers[0].status->bytes_sent / 10, 1, 12000);
    close_network(n);
}

TEST(play_resumes_after_an_outage_without_racing) {
    network *n = open_network(13, 2, 0.1, 0.05, 600);
    let_host_start(n);
    pass_seconds(n, 3);
    n->peers[1].is_cut = true;
    pass_seconds(n, 2);
    assert_true(n->peers[0].status->stalled && n->peers[1].status->stalled);
    assert_true(n->peers[0].status->members[1].late);
    uint32_t stopped_at = vn_tick_count(n->peers[0].world);
    n->peers[1].is_cut = false;
    pass_seconds(n, 1);
    assert_in_range(vn_tick_count(n->peers[0].world) - stopped_at, 45, 60);
    assert_false(n->peers[0].status->stalled || n->peers[1].status->stalled);
    finish_on_one_hash(n, 8);
    assert_in_range(n->peers[0].most_in_update, 1, 2);
    assert_all_played(n);
    close_network(n);
}

TEST(right_guesses_are_not_run_again_on_each_frame) {
    network *n = open_network(14, 2, 0.1, 0, 600);
    let_host_start(n);
    pass_seconds(n, 5);
    peer *guest = &n->peers[1];
    n->peers[0].holds_still = guest->holds_still = true;
    pass_seconds(n, 1);
    uint32_t rollbacks = guest->status->rollbacks, runs = guest->guessed_runs;
    pass_seconds(n, 3);
    assert_int_equal(guest->status->rollbacks, rollbacks);
    assert_in_range(guest->guessed_runs - runs, 180, 2 * 180);
    finish_on_one_hash(n, 2);
    close_network(n);
}

static uint64_t play_offline(network *n, peer *p) {
    vn_bytes bytes;
    assert_int_equal(vn_timeline_recording(p->timeline, &bytes), VN_OK);
    vn_replay *replay = vn_replay_create(&bytes, n->content, NULL);
    assert_non_null(replay);
    vn_world *world = duel_world(n->content, &(vn_net_game){vn_replay_info_of(replay).seed}, NULL);
    vn_timeline *timeline = vn_timeline_create(world, NULL);
    assert_int_equal(vn_replay_start(replay, timeline, 0), VN_OK);
    assert_int_equal(vn_replay_seek(replay, UINT32_MAX), VN_OK);
    assert_int_equal(vn_player_count(world), 2);
    assert_in_range(bytes.size, 1, 20000);
    uint64_t hash = vn_hash(world);
    vn_replay_free(replay);
    vn_timeline_free(timeline);
    vn_world_free(world);
    vn_bytes_free(&bytes);
    return hash;
}

TEST(every_peers_recording_plays_offline) {
    network *n = open_network(15, 2, 0.1, 0.2, 400);
    let_host_start(n);
    pass_seconds(n, 3);
    add_peer(n, (vn_net_desc){.spectator = true});
    finish_on_one_hash(n, 6);
    for (int i = 0; i < 3; i++)
        assert_int_equal(play_offline(n, &n->peers[i]), vn_hash(n->peers[0].world));
    close_network(n);
}

TEST(a_desync_stops_all_and_names_the_field) {
    for (int faulty = 0; faulty < 3; faulty++) {
        network *n = open_network(16, 3, 0.1, 0.25, 600);
        n->peers[faulty].fault_tick = 100;
        let_host_start(n);
        pass_seconds(n, 6);
        for (const peer *p = n->peers; p < n->peers + 3; p++) {
            assert_int_equal(p->status->cause, VN_NET_DESYNC);
            assert_has(p->status->message, "field luck");
            assert_in_range(p->status->final_tick, 100, 200);
            assert_int_equal(vn_hash(p->world), p->final_hashes[p->status->final_tick]);
        }
        close_network(n);
    }
}

TEST(a_desync_in_the_very_last_tick_is_found) {
    for (uint32_t end = 100; end <= 104; end += 4) {
        network *n = open_network(18, 2, 0.1, 0.25, end);
        n->peers[1].fault_tick = end - 1; // ticks count from 0
        let_host_start(n);
        for (int step = 0; step < 600; step++) {
            pass_seconds(n, 0.01);
            for (const peer *p = n->peers; p < n->peers + 2; p++)
                assert_true(p->status->final_tick < end || !p->status->delivered ||
                            p->status->cause == VN_NET_DESYNC);
        }
        assert_has(n->peers[0].status->message, "field luck");
        close_network(n);
    }
}

TEST(a_spectators_desync_stops_only_itself) {
    network *n = open_network(17, 2, 0.1, 0.1, 400);
    peer *spectator = add_peer(n, (vn_net_desc){.spectator = true});
    spectator->fault_tick = 100;
    let_host_start(n);
    pass_seconds(n, 5);
    assert_int_equal(spectator->status->cause, VN_NET_DESYNC);
    assert_has(spectator->status->message, "field luck: 7 against 13");
    memset(spectator->final_hashes, 0, sizeof spectator->final_hashes);
    finish_on_one_hash(n, 3);
    assert_int_equal(n->peers[0].status->stalled_ticks, 0);
    close_network(n);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lost_doubled_and_reordered_packets_give_one_hash),
        cmocka_unit_test(two_players_hardly_stall_at_100_ms_and_10_percent_loss),
        cmocka_unit_test(a_game_that_stalls_with_wrong_guesses_pending_goes_on),
        cmocka_unit_test(the_delay_follows_the_ping),
        cmocka_unit_test(a_clock_that_is_off_is_made_up_for_gently),
        cmocka_unit_test(a_player_who_starts_late_is_waited_for),
        cmocka_unit_test(frames_of_any_length_keep_the_pace),
        cmocka_unit_test(play_resumes_after_an_outage_without_racing),
        cmocka_unit_test(right_guesses_are_not_run_again_on_each_frame),
        cmocka_unit_test(every_peers_recording_plays_offline),
        cmocka_unit_test(a_desync_stops_all_and_names_the_field),
        cmocka_unit_test(a_desync_in_the_very_last_tick_is_found),
        cmocka_unit_test(a_spectators_desync_stops_only_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
