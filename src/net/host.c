// The host in a game: settles the guests' input, and passes it on.
#include "net/state.h"

#include "base/hash.h"

#include <math.h>
#include <string.h>

// Seconds until a guest who is silent or holds the game up is dropped, and until one who is slow to
// load the first tick is.
#define PATIENCE 3.0
#define LOADING_PATIENCE 10.0
// Each second of play makes up for so many of waiting, so one who mostly holds it up is dropped
// too.
#define FORGIVENESS 3.0
#define ROSTER_PERIOD 0.5
#define UPLOAD_PERIOD 1.0

enum { FRAGMENTS_AT_ONCE = 32, ROUNDS = 0x3fff, HEAD_ROOM = 40 };

vn_result vn_net_start(vn_net *net, uint64_t seed, uint32_t mode) {
    if (!vni_is_host(net) || net->status.phase == VN_NET_ENDED) return VN_ERROR_ARGUMENT;
    vni_host_side *host = &net->host;
    memset(host->seats, 0, sizeof host->seats);
    net->game = (vn_net_game){seed, mode, net->status.player = 1};
    for (int i = 0; i < host->count; i++) {
        vni_guest *guest = &host->guests[i];
        guest->player = guest->is_spectator ? 0 : ++net->game.players;
        guest->is_live = true;
        guest->is_watching = false;
        guest->late = guest->next_roster = 0;
        guest->compared = 0;
        guest->wish = (vni_wish){0};
        vn_bytes_free(&guest->upload.save);
    }
    // Not just the next number, which a host that has started anew would give out again.
    uint64_t step = vni_hash_word(seed, (uint64_t)(int64_t)(net->now * 1e6)) % (ROUNDS - 1);
    net->round = 1 + (uint32_t)((net->round + step) % ROUNDS);
    if (!vni_net_begin_game(net)) return VN_ERROR_DATA;
    host->start_hash = vn_hash(net->rollback.world);
    return VN_OK;
}

// Input

static void take_report(vn_net *net, vni_guest *guest, const vni_report_packet *report) {
    vni_rollback *rollback = &net->rollback;
    for (int i = 0; i < rollback->players; i++) {
        const vni_input_stream *stream = &rollback->streams[i];
        uint32_t known = report->known[i] < stream->end ? report->known[i] : stream->end;
        if (!guest->is_watching || known > guest->known[i]) guest->known[i] = known;
    }
    guest->is_watching = true;
    if (report->compared > guest->compared) guest->compared = report->compared;
    if (!guest->player) return;
    vni_input_stream *stream = &rollback->streams[guest->player - 1];
    uint32_t end = stream->end;
    guest->is_live |=
        report->has_caught_up && guest->known[guest->player - 1] + 2 * vni_net_window(net) > end;
    if (guest->is_live)
        vni_input_stream_take(stream, &report->run, rollback->present + 2 * VNI_MAX_GUESSED_TICKS);
}

void vni_host_receive(vn_net *net, vn_peer from, const vni_packet *packet) {
    vni_guest *guest = vni_guest_of(&net->host, from);
    if (!guest) {
        if (packet->kind == VNI_HELLO) vni_host_admit(net, from, packet);
        return;
    }
    bool is_latest = vni_connection_hear(&guest->connection, packet->stamp, net->now);
    if (packet->kind == VNI_GOODBYE) {
        if (guest->player && packet->goodbye.cause == VN_NET_DESYNC) {
            vni_net_end(net, VN_NET_DESYNC, packet->goodbye.detail);
        } else {
            vni_host_drop(net, guest, false);
        }
    }
    if (!net->round || packet->round != net->round) return;
    if (packet->kind == VNI_REPORT) take_report(net, guest, &packet->report);
    if (!is_latest) return;
    if (packet->kind == VNI_REPORT) guest->wish.want = VNI_WANT_NOTHING;
    if (packet->kind == VNI_WISH) {
        guest->wish = packet->wish;
        guest->is_watching = false;
    }
}

void vni_host_fill(vn_net *net) {
    for (int player = 1; player <= net->game.players; player++) {
        const vni_guest *guest = vni_guest_in_seat(&net->host, player);
        if (!guest || !guest->is_live)
            vni_net_sample(net, &net->rollback.streams[player - 1], player);
    }
}

static bool holds_game_up(const vn_net *net, const vni_guest *guest) {
    const vni_rollback *rollback = &net->rollback;
    if (!guest->player || !guest->is_live || net->desync) return false;
    const vni_input_stream *stream = &rollback->streams[guest->player - 1];
    if (!net->is_running) return stream->end == stream->first;
    if (rollback->present >= net->desc.end_tick) return stream->end < net->desc.end_tick;
    return stream->end + vni_net_window(net) <= rollback->present;
}

static void drop_the_absent(vn_net *net) {
    vni_host_side *host = &net->host;
    bool all_are_ready = net->round != 0;
    double patience = net->is_running ? PATIENCE : LOADING_PATIENCE;
    for (int i = host->count; i-- > 0;) {
        vni_guest *guest = &host->guests[i];
        bool is_late = holds_game_up(net, guest);
        guest->is_late = is_late;
        guest->late = fmax(guest->late + (is_late ? 1 : -FORGIVENESS) * net->elapsed, 0);
        guest->connection.silence += net->elapsed;
        all_are_ready &= !is_late;
        if (guest->late > patience ||
            guest->connection.silence > (net->round ? patience : PATIENCE))
            vni_host_drop(net, guest, true);
    }
    if (net->is_running || !all_are_ready) return;
    net->is_running = true;
    for (int i = 0; i < host->count; i++) host->guests[i].late = 0;
}

// Sending

static void list_members(vn_net *net) {
    vn_net_status *status = &net->status;
    status->members[0] = (vn_net_member){.player = status->player, .local = true};
    memcpy(status->members[0].name, net->hello.name, sizeof net->hello.name);
    status->member_count = 1 + net->host.count;
    status->seats = net->desc.seats;
    status->seats_taken = 1 + vni_count_guests(&net->host, false, 0);
    status->delivered = true;
    for (int i = 0; i < net->host.count; i++) {
        const vni_guest *guest = &net->host.guests[i];
        vn_net_member *member = &status->members[1 + i];
        *member = (vn_net_member){"",
                                  guest->player,
                                  guest->is_spectator,
                                  .late = guest->is_late,
                                  .ping = (float)guest->connection.ping,
                                  .peer = guest->connection.peer};
        memcpy(member->name, guest->name, sizeof member->name);
        for (int p = 0; p < net->game.players; p++)
            status->delivered &= guest->is_watching && guest->known[p] >= net->rollback.final;
        if (net->rollback.latest_checkpoint == net->desc.end_tick)
            status->delivered &= guest->compared == net->desc.end_tick;
    }
}

static void send_roster(vn_net *net, const vni_guest *guest) {
    const vni_rollback *rollback = &net->rollback;
    bool is_at_start = rollback->final == rollback->streams[0].first;
    vni_roster roster = {net->game, is_at_start ? net->host.start_hash : 0, net->desc.seats,
                         net->status.member_count};
    for (int i = 0; i < roster.count; i++) {
        roster.members[i] = net->status.members[i];
        roster.members[i].local = i == 1 + (guest - net->host.guests);
    }
    vni_writer packet = vni_net_write(net, &guest->connection, VNI_ROSTER);
    vni_put_roster(&packet, &roster);
    vni_net_send(net, &guest->connection, &packet);
}

static void send_inputs(vn_net *net, const vni_guest *guest) {
    const vni_rollback *rollback = &net->rollback;
    vni_inputs_packet *inputs = &net->packet.inputs;
    inputs->position = rollback->present + (net->clock.owed > 0 ? net->clock.owed : 0);
    inputs->is_running = net->is_running;
    inputs->checkpoint = rollback->latest_checkpoint;
    inputs->hash = rollback->checkpoints[vni_checkpoint_slot(inputs->checkpoint)].hash;
    inputs->is_lost = false;
    for (int i = 0; i < rollback->players; i++) {
        const vni_input_stream *stream = &rollback->streams[i];
        inputs->is_lost |= guest->known[i] < stream->first ||
                           stream->end - guest->known[i] > VNI_INPUT_STREAM_TICKS / 2;
    }
    vni_writer packet = vni_net_write(net, &guest->connection, VNI_INPUTS);
    vni_put_inputs(&packet, inputs);
    for (int i = 0; i < rollback->players && !inputs->is_lost; i++) {
        vni_put_input_run(&packet, &rollback->streams[i], guest->known[i],
                          (VN_MAX_PACKET - HEAD_ROOM) / (size_t)rollback->players);
    }
    vni_net_send(net, &guest->connection, &packet);
}

// NULL, or why the guest cannot have what it wants.
static const char *begin_upload(vn_net *net, vni_guest *guest) {
    const vni_wish *wish = &guest->wish;
    const vni_net_checkpoint *checkpoint = NULL;
    if (wish->want == VNI_WANT_CHECKPOINT) {
        if (guest->player && !net->desync) net->desync = wish->tick;
        checkpoint = vni_checkpoint_at(&net->rollback, wish->tick);
        if (!checkpoint) return "the worlds differ, in a tick that the host no longer has";
    }
    vn_bytes_free(&guest->upload.save);
    guest->upload = (vni_upload){.serial = wish->serial};
    vn_result result = vni_rollback_save(&net->rollback, checkpoint, &guest->upload.save);
    if (result != VN_OK) return vn_result_text(result);
    return guest->upload.save.size > VNI_MAX_SENT_SAVE ? "the world is too large to send" : NULL;
}

// False if the guest has to go.
static bool send_save(vn_net *net, vni_guest *guest) {
    vni_upload *upload = &guest->upload;
    if (!upload->save.data || upload->serial != guest->wish.serial) {
        if (net->now < guest->next_upload) return true;
        guest->next_upload = net->now + UPLOAD_PERIOD;
        const char *why = begin_upload(net, guest);
        bool is_desync = guest->wish.want == VNI_WANT_CHECKPOINT;
        if (why)
            vni_net_goodbye(net, &guest->connection, is_desync ? VN_NET_DESYNC : VN_NET_FAILED,
                            why);
        if (why) return false;
    }
    upload->received = guest->wish.received;
    vni_fragment fragment;
    for (int i = 0; i < FRAGMENTS_AT_ONCE &&
                    vni_upload_next(upload, net->now, guest->connection.ping, &fragment);
         i++) {
        vni_writer packet = vni_net_write(net, &guest->connection, VNI_FRAGMENT);
        vni_put_fragment(&packet, &fragment);
        vni_net_send(net, &guest->connection, &packet);
    }
    return true;
}

void vni_host_send(vn_net *net) {
    drop_the_absent(net);
    vni_host_seat_the_waiting(net);
    list_members(net);
    for (int i = net->host.count; i-- > 0;) {
        vni_guest *guest = &net->host.guests[i];
        if (!vni_is_due(&guest->connection.next_send, VNI_PLAY_PERIOD, net->now)) continue;
        if (vni_is_due(&guest->next_roster, guest->is_watching ? ROSTER_PERIOD : VNI_LOBBY_PERIOD,
                       net->now))
            send_roster(net, guest);
        if (guest->is_watching) send_inputs(net, guest);
        if (!guest->wish.want) {
            vn_bytes_free(&guest->upload.save);
        } else if (!send_save(net, guest)) {
            vni_host_drop(net, guest, false);
            list_members(net);
        }
    }
}
