// A guest: asks to be let in, gets the world, follows the host's input, and checks its hashes.
#include "net/state.h"

#include "base/log.h"

#include <string.h>

// Seconds until a guest gives up on a host that has never answered, and on one that has.
#define JOIN_PATIENCE 10.0
#define PATIENCE 15.0
// After so many seconds of silence the host may have dropped it, so it asks to be let in again.
#define FORGOTTEN 1.0

static void wish_for(vn_net *net, vni_want want, uint32_t tick) {
    vni_guest_side *guest = &net->guest;
    vn_bytes_free(&guest->download.save);
    guest->download = (vni_download){0};
    guest->wish = (vni_wish){want, guest->wish.serial + 1, tick};
    if (want == VNI_WANT_WORLD) net->status.phase = VN_NET_LOADING;
}

static void join_game(vn_net *net, uint32_t round, const vni_roster *roster) {
    vni_guest_side *guest = &net->guest;
    net->round = round;
    net->game = roster->game;
    memset(guest->claims, 0, sizeof guest->claims);
    guest->latest_claim = 0;
    guest->has_position = false;
    if (!vni_net_begin_game(net)) return;
    bool is_same = roster->start_hash && roster->start_hash == vn_hash(net->rollback.world);
    wish_for(net, is_same ? VNI_WANT_NOTHING : VNI_WANT_WORLD, 0);
}

static void take_roster(vn_net *net, uint32_t round, const vni_roster *roster) {
    vn_net_status *status = &net->status;
    vni_rollback *rollback = &net->rollback;
    if (net->round && !round) vni_net_end(net, VN_NET_HOST_LEFT, ""); // and another has come
    bool is_new = round != net->round;
    if (status->phase == VN_NET_ENDED || (round && !roster->game.players) ||
        (!is_new && roster->game.players != net->game.players))
        return;
    memcpy(status->members, roster->members, (size_t)roster->count * sizeof *roster->members);
    status->member_count = roster->count;
    status->seats = roster->seats;
    status->player = status->seats_taken = 0;
    for (int i = 0; i < roster->count; i++) {
        status->seats_taken += !roster->members[i].spectator;
        if (roster->members[i].local && round) status->player = roster->members[i].player;
    }
    if (status->phase == VN_NET_JOINING) status->phase = VN_NET_LOBBY;
    if (is_new) join_game(net, round, roster);
    if (status->player && status->player != rollback->local)
        vni_input_stream_restart(&rollback->unsettled, rollback->streams[status->player - 1].end);
    rollback->local = status->player;
}

static void load_world(vn_net *net, const vn_bytes *save) {
    vni_rollback *rollback = &net->rollback;
    vni_rollback_settle(rollback);
    if (!vni_is_sound_save(save, &net->desc.allocator) || vn_load(rollback->world, save) != VN_OK) {
        vni_net_end(net, VN_NET_FAILED, "the host's save cannot be loaded");
        return;
    }
    vn_timeline_edited(rollback->timeline);
    vni_rollback_restart(rollback);
    net->status.final_tick = rollback->final;
    net->clock.ahead = 0;
    if (!vni_net_is_past_end(net)) wish_for(net, VNI_WANT_NOTHING, 0);
}

static void name_desync(vn_net *net, const vn_bytes *hosts) {
    const vni_net_checkpoint *checkpoint = vni_checkpoint_at(&net->rollback, net->desync);
    vn_bytes own = {0};
    vn_difference difference = {0};
    vni_rollback_settle(&net->rollback);
    if (checkpoint && vni_is_sound_save(hosts, &net->desc.allocator) &&
        vni_rollback_save(&net->rollback, checkpoint, &own) == VN_OK)
        vn_diff(hosts, &own, &difference, &(vn_log){vni_ignore_message});
    vn_bytes_free(&own);
    if (difference.found) vni_net_end(net, VN_NET_DESYNC, difference.text);
    vni_net_end_desync(net);
}

static void take_fragment(vn_net *net, const vni_fragment *fragment) {
    vni_guest_side *guest = &net->guest;
    if (!guest->wish.want || fragment->serial != guest->wish.serial) return;
    if (!vni_download_add(&guest->download, fragment, &net->desc.allocator))
        vni_net_end(net, VN_NET_FAILED, vn_result_text(VN_ERROR_MEMORY));
    guest->wish.received = guest->download.received;
    if (vni_download_is_whole(&guest->download))
        (guest->wish.want == VNI_WANT_WORLD ? load_world : name_desync)(net, &guest->download.save);
}

static void take_inputs(vn_net *net, const vni_inputs_packet *inputs, bool is_latest) {
    vni_guest_side *guest = &net->guest;
    vni_rollback *rollback = &net->rollback;
    if (guest->wish.want) return;
    for (int i = 0; i < rollback->players; i++)
        vni_input_stream_take(&rollback->streams[i], &inputs->runs[i],
                              rollback->final + VNI_INPUT_STREAM_TICKS - 1);
    if (!is_latest) return;
    uint32_t slot = vni_checkpoint_slot(inputs->checkpoint);
    guest->claims[slot].tick = guest->latest_claim = inputs->checkpoint;
    guest->claims[slot].hash = inputs->hash;
    guest->position = inputs->position;
    guest->has_position = true;
    net->is_running |= inputs->is_running;
    if (inputs->is_lost) wish_for(net, VNI_WANT_WORLD, 0);
}

void vni_guest_receive(vn_net *net, const vni_packet *packet) {
    bool is_latest = vni_connection_hear(&net->guest.connection, packet->stamp, net->now);
    bool is_of_game = net->round && packet->round == net->round;
    if (packet->kind == VNI_ROSTER && is_latest) take_roster(net, packet->round, &packet->roster);
    if (packet->kind == VNI_FRAGMENT && is_of_game) take_fragment(net, &packet->fragment);
    if (packet->kind == VNI_INPUTS && is_of_game) take_inputs(net, &packet->inputs, is_latest);
    if (packet->kind != VNI_GOODBYE) return;
    vn_net_cause cause = packet->goodbye.cause ? packet->goodbye.cause : VN_NET_HOST_LEFT;
    if (cause == VN_NET_HOST_LEFT) {
        net->guest.has_left = true;
    } else {
        vni_net_end(net, cause, packet->goodbye.detail);
    }
}

// Only final ticks are checkpoints, on both sides, so a wrong guess can raise no alarm.
static void compare_hashes(vn_net *net) {
    if (net->guest.wish.want) return;
    for (int i = 0; i < VNI_CHECKPOINTS; i++) {
        uint32_t tick = net->guest.claims[i].tick;
        const vni_net_checkpoint *own = vni_checkpoint_at(&net->rollback, tick);
        if (own && own->hash != net->guest.claims[i].hash && (!net->desync || tick < net->desync))
            net->desync = tick;
    }
    if (net->desync) wish_for(net, VNI_WANT_CHECKPOINT, net->desync);
}

static void give_up_if_alone(vn_net *net) {
    vni_guest_side *guest = &net->guest;
    const vni_rollback *rollback = &net->rollback;
    guest->connection.silence += net->elapsed;
    bool is_played_out = net->status.phase != VN_NET_PLAYING || net->desync ||
                         rollback->final >= vni_settled_end(rollback) ||
                         rollback->final >= net->desc.end_tick;
    if (guest->has_left && is_played_out) {
        if (net->desync) vni_net_end_desync(net);
        vni_net_end(net, VN_NET_HOST_LEFT, "");
    } else if (!guest->connection.has_heard && guest->connection.silence > JOIN_PATIENCE) {
        vni_net_end(net, VN_NET_UNREACHABLE, "No host answers. Check the address or the code.");
    } else if (guest->connection.silence > PATIENCE) {
        vni_net_end(net, VN_NET_UNREACHABLE, "The connection to the host is lost.");
    }
}

static void send_report(vn_net *net) {
    const vni_rollback *rollback = &net->rollback;
    vni_report_packet *report = &net->packet.report;
    uint32_t *known = report->known;
    for (int i = 0; i < VN_MAX_PLAYERS; i++)
        known[i] = rollback->streams[i < rollback->players ? i : 0].end;
    const vni_input_stream *own = &rollback->unsettled;
    uint32_t first = rollback->local ? known[rollback->local - 1] : own->end;
    report->has_caught_up = rollback->present + vni_net_window(net) >= first;
    report->compared = net->guest.latest_claim <= rollback->final ? net->guest.latest_claim : 0;
    vni_writer packet = vni_net_write(net, &net->guest.connection, VNI_REPORT);
    vni_put_report(&packet, report);
    vni_put_input_run(&packet, own, first > own->first ? first : own->first, VN_MAX_PACKET / 2);
    vni_net_send(net, &net->guest.connection, &packet);
}

void vni_guest_send(vn_net *net) {
    vni_guest_side *guest = &net->guest;
    compare_hashes(net);
    give_up_if_alone(net);
    if (net->status.phase == VN_NET_ENDED) return;
    // The host has all of its input for the final ticks, so only the last hash can be missing.
    net->status.delivered = !net->desync && (net->rollback.final < net->desc.end_tick ||
                                             guest->latest_claim >= net->desc.end_tick);
    bool is_out = net->status.phase == VN_NET_JOINING || guest->connection.silence > FORGOTTEN;
    if (is_out && vni_is_due(&guest->next_hello, VNI_LOBBY_PERIOD, net->now)) {
        // The save that it would get then is another.
        if (guest->wish.want) wish_for(net, guest->wish.want, guest->wish.tick);
        vni_writer packet = vni_net_write(net, &guest->connection, VNI_HELLO);
        vni_put_hello(&packet, &net->hello);
        vni_net_send(net, &guest->connection, &packet);
    }
    double period = net->round ? VNI_PLAY_PERIOD : VNI_LOBBY_PERIOD / 2;
    if (net->status.phase == VN_NET_JOINING ||
        !vni_is_due(&guest->connection.next_send, period, net->now))
        return;
    if (net->round && !guest->wish.want) {
        send_report(net);
        return;
    }
    vni_writer packet = vni_net_write(net, &guest->connection, VNI_WISH);
    vni_put_wish(&packet, &guest->wish);
    vni_net_send(net, &guest->connection, &packet);
}
