// The host: lets guests in, settles their input, and passes it on.
#include "net/state.h"

#include "base/hash.h"
#include "base/log.h"

#include <stdio.h>
#include <string.h>

// Seconds until a guest who is silent or holds the game up is dropped, and until one who is slow to
// load the first tick is.
#define PATIENCE 3.0
#define LOADING_PATIENCE 10.0
// A guest who is silent for this long may be about to be dropped.
#define DOUBTFUL 0.3
#define ROSTER_PERIOD 0.5
#define UPLOAD_PERIOD 1.0

enum { FRAGMENTS_AT_ONCE = 32, ROUNDS = 0x3fff, HEAD_ROOM = 40 };

static vni_guest *guest_of(vni_host_side *host, vn_peer peer) {
    for (int i = 0; i < host->count; i++) {
        if (host->guests[i].connection.peer == peer) return &host->guests[i];
    }
    return NULL;
}

static const vni_guest *guest_in_seat(const vni_host_side *host, int player) {
    for (int i = 0; i < host->count; i++) {
        if (host->guests[i].player == player) return &host->guests[i];
    }
    return NULL;
}

static void drop(vni_host_side *host, vni_guest *guest) {
    vn_bytes_free(&guest->upload.save);
    vni_guest *last = &host->guests[--host->count];
    memmove(guest, guest + 1, (size_t)(last - guest) * sizeof *guest);
}

void vni_host_leave(vn_net *net, vn_net_cause cause, const char *detail) {
    while (net->host.count) {
        vni_net_goodbye(net, &net->host.guests[0].connection, cause, detail);
        drop(&net->host, &net->host.guests[0]);
    }
}

// Letting guests in

static bool differs(const vni_build *own, const vni_build *other, char *why, size_t size) {
    why[0] = 0;
    if (other->protocol != own->protocol || other->rules != own->rules) {
        bool is_older = other->protocol != own->protocol ? other->protocol < own->protocol
                                                         : other->rules < own->rules;
        snprintf(why, size, "it has %s version of the engine", is_older ? "an older" : "a newer");
    } else if (strcmp(other->game, own->game) != 0) {
        snprintf(why, size, "it is another game, '%s' and not '%s'", other->game, own->game);
    } else if (other->types != own->types) {
        snprintf(why, size, "it is another game or version, with other components");
    } else if (other->data != own->data) {
        snprintf(why, size, "it has other game data");
    }
    return why[0];
}

static void refuse(vn_net *net, vn_peer peer, vn_net_cause cause, const char *why) {
    vni_host_side *host = &net->host;
    vni_net_goodbye(net, &(vni_connection){peer}, cause, why);
    // The guest asks several times before it hears the answer.
    if (!host->refused_at || peer != host->last_refused || net->now - host->refused_at > PATIENCE)
        vni_warning(&net->desc.log, VNI_NOWHERE, "a guest was refused: %s", why);
    host->last_refused = peer;
    host->refused_at = net->now;
}

static int count_guests(const vni_host_side *host, bool spectators, double least_silence) {
    int count = 0;
    for (int i = 0; i < host->count; i++) {
        const vni_guest *guest = &host->guests[i];
        count += guest->spectates == spectators && guest->connection.silence >= least_silence;
    }
    return count;
}

// One that a player has left in the running game, or 0.
static int free_seat(const vn_net *net, int wanted) {
    if (wanted > 1 && wanted <= net->game.players && !guest_in_seat(&net->host, wanted))
        return wanted;
    for (int player = 2; player <= net->game.players; player++) {
        if (!guest_in_seat(&net->host, player)) return player;
    }
    return 0;
}

static void admit(vn_net *net, vn_peer peer, const vni_packet *packet) {
    vni_host_side *host = &net->host;
    const vni_hello *hello = &packet->hello;
    char why[2 * VNI_GAME_NAME_SIZE + 64];
    if (differs(&net->hello.build, &hello->build, why, sizeof why)) {
        refuse(net, peer, VN_NET_MISMATCH, why);
        return;
    }
    int room = hello->spectates ? VN_MAX_SPECTATORS : net->desc.seats - 1;
    if (count_guests(host, hello->spectates, 0) >= room) {
        // It may be the silent one, started anew, so it is left to ask until that is known.
        if (!count_guests(host, hello->spectates, DOUBTFUL))
            refuse(net, peer, VN_NET_FULL, "the game is full");
        return;
    }
    int player = hello->spectates ? 0 : free_seat(net, hello->player);
    vni_guest *guest = &host->guests[host->count++];
    *guest = (vni_guest){{peer}, .spectates = hello->spectates, .player = player};
    memcpy(guest->name, hello->name, sizeof guest->name);
    vni_connection_hear(&guest->connection, packet->stamp, net->now);
}

vn_result vn_net_start(vn_net *net, uint64_t seed, uint32_t mode) {
    if (!vni_is_host(net) || net->status.phase == VN_NET_ENDED) return VN_ERROR_ARGUMENT;
    vni_host_side *host = &net->host;
    net->game = (vn_net_game){seed, mode, net->status.player = 1};
    for (int i = 0; i < host->count; i++) {
        vni_guest *guest = &host->guests[i];
        guest->player = guest->spectates ? 0 : ++net->game.players;
        guest->is_live = true;
        guest->is_watching = false;
        guest->late = guest->next_roster = 0;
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
        const vni_stream *stream = &rollback->streams[i];
        uint32_t known = report->known[i] < stream->end ? report->known[i] : stream->end;
        if (!guest->is_watching || known > guest->known[i]) guest->known[i] = known;
    }
    guest->is_watching = true;
    if (!guest->player) return;
    vni_stream *stream = &rollback->streams[guest->player - 1];
    uint32_t end = stream->end;
    guest->is_live |=
        report->has_caught_up && guest->known[guest->player - 1] + 2 * vni_net_window(net) > end;
    if (guest->is_live)
        vni_stream_take(stream, &report->run, rollback->present + 2 * VNI_MAX_GUESSED_TICKS);
    if (stream->end > end) guest->late = 0;
}

void vni_host_receive(vn_net *net, vn_peer from, const vni_packet *packet) {
    vni_guest *guest = guest_of(&net->host, from);
    if (!guest) {
        if (packet->kind == VNI_HELLO) admit(net, from, packet);
        return;
    }
    bool is_latest = vni_connection_hear(&guest->connection, packet->stamp, net->now);
    if (packet->kind == VNI_GOODBYE) {
        if (guest->player && packet->goodbye.cause == VN_NET_DESYNC) {
            vni_net_end(net, VN_NET_DESYNC, packet->goodbye.detail);
        } else {
            drop(&net->host, guest);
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
        const vni_guest *guest = guest_in_seat(&net->host, player);
        if (!guest || !guest->is_live)
            vni_net_sample(net, &net->rollback.streams[player - 1], player);
    }
}

static bool holds_game_up(const vn_net *net, const vni_guest *guest) {
    const vni_rollback *rollback = &net->rollback;
    if (!guest->player || !guest->is_live || net->desync) return false;
    const vni_stream *stream = &rollback->streams[guest->player - 1];
    if (!net->is_running) return stream->end == stream->first;
    if (rollback->present >= net->desc.last_tick) return stream->end < net->desc.last_tick;
    return stream->end + vni_net_window(net) <= rollback->present;
}

static void drop_the_absent(vn_net *net) {
    vni_host_side *host = &net->host;
    bool all_are_ready = net->round != 0, has_dropped = false;
    double patience = net->is_running ? PATIENCE : LOADING_PATIENCE;
    for (int i = host->count; i-- > 0;) {
        vni_guest *guest = &host->guests[i];
        bool is_late = holds_game_up(net, guest);
        guest->late = is_late ? guest->late + net->elapsed : 0;
        guest->connection.silence += net->elapsed;
        all_are_ready &= !is_late;
        if (guest->late <= patience &&
            guest->connection.silence <= (net->round ? patience : PATIENCE))
            continue;
        drop(host, guest);
        has_dropped = true;
    }
    net->is_running |= all_are_ready;
    for (int i = 0; has_dropped && i < host->count; i++) host->guests[i].next_roster = 0;
}

// Sending

static void list_members(vn_net *net) {
    vn_net_status *status = &net->status;
    status->members[0] = (vn_net_member){.player = status->player, .is_local = true};
    memcpy(status->members[0].name, net->hello.name, sizeof net->hello.name);
    status->member_count = 1 + net->host.count;
    status->seats = net->desc.seats;
    status->players = 1 + count_guests(&net->host, false, 0);
    status->is_delivered = true;
    for (int i = 0; i < net->host.count; i++) {
        const vni_guest *guest = &net->host.guests[i];
        vn_net_member *member = &status->members[1 + i];
        *member = (vn_net_member){"", guest->player, guest->spectates, .is_late = guest->late > 0,
                                  .ping = (float)guest->connection.ping};
        memcpy(member->name, guest->name, sizeof member->name);
        for (int p = 0; p < net->game.players; p++)
            status->is_delivered &= guest->is_watching && guest->known[p] >= net->rollback.final;
    }
}

static void send_roster(vn_net *net, const vni_guest *guest) {
    const vni_rollback *rollback = &net->rollback;
    bool is_at_start = rollback->final == rollback->streams[0].first;
    vni_roster roster = {net->game, is_at_start ? net->host.start_hash : 0, net->desc.seats,
                         net->status.member_count};
    for (int i = 0; i < roster.count; i++) {
        roster.members[i] = net->status.members[i];
        roster.members[i].is_local = i == 1 + (guest - net->host.guests);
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
        const vni_stream *stream = &rollback->streams[i];
        inputs->is_lost |=
            guest->known[i] < stream->first || stream->end - guest->known[i] > VNI_STREAM_TICKS / 2;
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
            drop(&net->host, guest);
            list_members(net);
        }
    }
}
