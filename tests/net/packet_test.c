// The protocol's bytes, and what a peer that lies can do with them.
#include "net/network.h"

#include "net/transfer.h"
#include "replay/recording/input_coder.h"

static vn_player_input any_input(uint64_t *random, vn_player_input input) {
    for (int changes = (int)(draw(random) * draw(random) * 40); changes > 0; changes--)
        input.actions[(int)(draw(random) * VN_MAX_ACTIONS)] = (uint8_t)(draw(random) * 256);
    if (draw(random) < 0.5) input.pointer_y = (float)((draw(random) - 0.5) * 4e6);
    input.choice = draw(random) < 0.1 ? (int32_t)((draw(random) - 0.5) * 4e9) : 0;
    return vni_rounded_input(input);
}

TEST(any_stream_gets_through_in_runs_that_fit_their_room) {
    static vni_input_stream sent, received;
    static vni_input_run run;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        uint64_t random = seed;
        vni_input_stream_restart(&sent, (uint32_t)seed * 1000);
        vni_input_stream_restart(&received, sent.first);
        vn_player_input input = {0};
        while (sent.end < sent.first + 500) {
            input = any_input(&random, input);
            vni_input_stream_fill(&sent, sent.end + 1 + (uint32_t)(draw(&random) * (double)seed),
                                  input);
        }
        while (received.end < sent.end) {
            unsigned char room[250];
            vni_writer writer = vni_writer_into(room, sizeof room);
            vni_put_input_run(&writer, &sent, received.end, sizeof room);
            vni_reader reader = {room, writer.bytes.count};
            vni_take_input_run(&reader, &run);
            assert_false(writer.failed || reader.failed || reader.left || !run.count);
            vni_input_stream_take(&received, &run, UINT32_MAX);
        }
        for (uint32_t tick = sent.first; tick < sent.end; tick++) {
            vn_player_input a = vni_input_stream_at(&sent, tick),
                            b = vni_input_stream_at(&received, tick);
            assert_true(vni_same_input(&a, &b));
        }
    }
}

TEST(a_choice_is_neither_repeated_nor_guessed) {
    static vni_input_stream stream;
    vni_input_stream_fill(&stream, 2, (vn_player_input){{255}, .choice = 3});
    vni_input_stream_fill(&stream, 3, (vn_player_input){{255}, .highlight = 2});
    static const int32_t choices[] = {3, 0, 0, 0}, highlights[] = {0, 0, 2, 0};
    for (uint32_t tick = 0; tick < 4; tick++) {
        assert_int_equal(vni_input_stream_at(&stream, tick).choice, choices[tick]);
        assert_int_equal(vni_input_stream_at(&stream, tick).highlight, highlights[tick]);
        assert_int_equal(vni_input_stream_at(&stream, tick).actions[0], 255);
    }
}

TEST(a_packet_that_is_cut_or_padded_is_no_packet) {
    static vni_packet packet;
    network *n = open_network(1, 2, 0.1, 0, 0);
    n->peers[0].dust = 100;
    let_host_start(n);
    add_peer(n, (vn_net_desc){.spectator = true});
    unsigned kinds = 0;
    for (int frame = 0; frame < 40; frame++) {
        pass_seconds(n, 0.03);
        for (parcel *p = n->parcels; p < n->parcels + n->in_flight; p++) {
            assert_true(vni_take_packet(&packet, p->bytes, p->size));
            kinds |= 1U << packet.kind;
            assert_false(vni_take_packet(&packet, p->bytes, p->size - 1));
            assert_false(vni_take_packet(&packet, p->bytes, p->size + 1));
        }
    }
    assert_int_equal(kinds, (2U << VNI_INPUTS) - 2 - (1U << VNI_GOODBYE));
    close_network(n);
}

TEST(a_spectator_that_lies_changes_nothing_for_the_players) {
    uint64_t hashes[2];
    for (int lies = 0; lies < 2; lies++) {
        network *n = open_network(2, 2, 0.1, 0, 300);
        const peer *liar = add_peer(n, (vn_net_desc){.spectator = true});
        let_host_start(n);
        for (uint64_t random = 1; n->peers[0].status->final_tick < 250;) {
            pass_seconds(n, 0.02);
            for (int i = n->in_flight; lies && i-- > 0;) {
                parcel forged = n->parcels[i];
                if (forged.from == 2) continue;
                for (int flips = (int)(draw(&random) * 3); flips > 0; flips--)
                    forged.bytes[(size_t)(draw(&random) * (double)forged.size)] ^=
                        (unsigned char)(draw(&random) * 256);
                post(n, 2, 0, forged.bytes, forged.size);
            }
        }
        remove_peer(&n->peers[liar - n->peers]);
        finish_on_one_hash(n, 5);
        assert_int_equal(n->peers[0].status->stalled_ticks, 0);
        hashes[lies] = vn_hash(n->peers[0].world);
        close_network(n);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(a_damaged_save_ends_only_the_guest_that_got_it) {
    static vni_packet packet;
    network *n = open_network(3, 2, 0.1, 0, 300);
    let_host_start(n);
    pass_seconds(n, 1);
    const peer *late = add_peer(n, (vn_net_desc){.spectator = true});
    for (int frame = 0; frame < 100; frame++) {
        pass_seconds(n, 0.02);
        for (parcel *p = n->parcels; p < n->parcels + n->in_flight; p++) {
            if (vni_take_packet(&packet, p->bytes, p->size) && packet.kind == VNI_FRAGMENT)
                p->bytes[p->size / 2] = 0x55;
        }
    }
    assert_has(late->status->message, "the host's save cannot be loaded");
    finish_on_one_hash(n, 4);
    close_network(n);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_stream_gets_through_in_runs_that_fit_their_room),
        cmocka_unit_test(a_choice_is_neither_repeated_nor_guessed),
        cmocka_unit_test(a_packet_that_is_cut_or_padded_is_no_packet),
        cmocka_unit_test(a_spectator_that_lies_changes_nothing_for_the_players),
        cmocka_unit_test(a_damaged_save_ends_only_the_guest_that_got_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
