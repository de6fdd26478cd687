// Making a session, its updates, and its end.
#include "net/state.h"

#include "base/assert.h"
#include "base/hash.h"
#include "base/log.h"
#include "base/utf8.h"
#include "replay/format.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define LONGEST_UPDATE 0.25 // seconds

enum {
    GOODBYES = 8,        // nothing follows them, so one must get through
    MAX_RECEIVED = 2048, // in an update, so that a flood cannot hold it up
};

static uint64_t hash_type(uint64_t hash, const vn_type *type) {
    hash = vni_hash_text(hash, type ? type->name : "");
    for (uint32_t i = 0; type && i < type->field_count; i++) {
        const vn_field *field = &type->fields[i];
        hash = vni_hash_word(vni_hash_text(hash, field->name), field->size);
    }
    return hash;
}

static vni_build build_of(const vn_net_desc *desc) {
    const vn_types *types = &desc->content->types;
    vni_build build = {VNI_PROTOCOL_VERSION, VN_RULES_VERSION,
                       .data = vni_data_digest(desc->content)};
    vni_utf8_clean(build.game, sizeof build.game, desc->game_name ? desc->game_name : "");
    build.types = hash_type(hash_type(1, types->state), types->profile);
    for (size_t i = 0; i < VNI_COUNT_OF(types->components) && types->components[i]; i++)
        build.types = hash_type(build.types, types->components[i]);
    return build;
}

static const char *fault_of(const vn_net_desc *desc) {
    if (!desc->transport.send || !desc->transport.receive || !desc->content || !desc->start ||
        !desc->input)
        return "a session needs a transport, content, `start` and `input`";
    if (desc->seats < 0 || desc->seats > VN_MAX_PLAYERS) return "a host has 1 to 4 seats";
    return desc->seats && desc->spectator ? "the host cannot be a spectator" : NULL;
}

vn_net *vn_net_create(const vn_net_desc *desc) {
    const char *fault = fault_of(desc);
    vn_net *net = fault ? NULL : vni_alloc_zeroed(&desc->allocator, 1, sizeof *net);
    if (!net) {
        vni_error(&desc->log, VNI_NOWHERE, "%s", fault ? fault : vn_result_text(VN_ERROR_MEMORY));
        if (desc->transport.close) desc->transport.close(desc->transport.user);
        return NULL;
    }
    net->desc = *desc;
    if (!desc->end_tick) net->desc.end_tick = INT32_MAX - VNI_INPUT_STREAM_TICKS;
    net->hello = (vni_hello){build_of(desc), .is_spectator = desc->spectator};
    vni_utf8_clean(net->hello.name, sizeof net->hello.name, desc->name ? desc->name : "");
    net->rate = desc->content->rate;
    net->rollback.desc = &net->desc;
    net->status.phase = vni_is_host(net) ? VN_NET_LOBBY : VN_NET_JOINING;
    net->status.pace = net->status.blend = 1;
    net->status.route = "";
    if (vni_is_host(net)) vni_host_send(net); // nobody is there yet, but it lists the host
    return net;
}

void vn_net_free(vn_net *net) {
    if (!net) return;
    vni_net_end(net, VN_NET_HOST_LEFT, "");
    vni_rollback_free(&net->rollback);
    vn_bytes_free(&net->guest.download.save);
    vn_net_desc desc = net->desc;
    vni_free(&desc.allocator, net);
    if (desc.transport.close) desc.transport.close(desc.transport.user);
}

const vn_net_status *vn_net_status_of(const vn_net *net) { return &net->status; }

vni_writer vni_net_write(vn_net *net, const vni_connection *connection, vni_packet_kind kind) {
    vni_writer packet = vni_writer_into(net->outgoing, sizeof net->outgoing);
    vni_put_head(&packet, kind, vni_connection_stamp(connection, net->now), net->round);
    return packet;
}

void vni_net_send(vn_net *net, const vni_connection *connection, const vni_writer *packet) {
    VNI_ASSERT(!packet->failed);
    const vn_transport *transport = &net->desc.transport;
    transport->send(transport->user, connection->peer, packet->bytes.items, packet->bytes.count);
    net->status.bytes_sent += packet->bytes.count;
}

void vni_net_goodbye(vn_net *net, const vni_connection *connection, vn_net_cause cause,
                     const char *detail) {
    vni_writer packet = vni_net_write(net, connection, VNI_GOODBYE);
    vni_put_goodbye(&packet, cause, detail);
    for (int i = 0; i < GOODBYES; i++) vni_net_send(net, connection, &packet);
}

static void describe_end(vn_net_status *status, const char *detail) {
    static const char *const leads[] = {
        [VN_NET_NO_CAUSE] = "",
        [VN_NET_UNREACHABLE] = "",
        [VN_NET_FULL] = "The game is full.",
        [VN_NET_MISMATCH] = "The host has refused this game:",
        [VN_NET_HOST_LEFT] = "The host has left.",
        [VN_NET_DESYNC] = "The game is out of sync:",
        [VN_NET_FAILED] = "The game has failed:",
    };
    const char *lead = leads[status->cause];
    bool goes_on = lead[0] && lead[strlen(lead) - 1] == ':';
    snprintf(status->message, sizeof status->message, "%s%s%s%s", lead, goes_on ? " " : "",
             goes_on || !lead[0] ? detail : "", goes_on ? "." : "");
}

void vni_net_end(vn_net *net, vn_net_cause cause, const char *detail) {
    if (net->status.phase == VN_NET_ENDED) return;
    char clean[VNI_DETAIL_SIZE];
    vni_utf8_clean(clean, sizeof clean, detail);
    vni_rollback_settle(&net->rollback);
    if (vni_is_host(net)) {
        vni_host_leave(net, cause == VN_NET_UNREACHABLE ? VN_NET_HOST_LEFT : cause, clean);
    } else {
        vni_net_goodbye(net, &net->guest.connection, cause, clean);
    }
    net->status.phase = VN_NET_ENDED;
    net->status.cause = cause;
    net->status.final_tick = net->rollback.final;
    net->status.delivered = true;
    net->status.stalled = false;
    describe_end(&net->status, clean);
}

void vni_net_end_desync(vn_net *net) {
    char detail[64];
    snprintf(detail, sizeof detail, "the worlds differ at tick %lu", (unsigned long)net->desync);
    vni_net_end(net, VN_NET_DESYNC, detail);
}

static void receive(vn_net *net) {
    const vn_transport *transport = &net->desc.transport;
    unsigned char bytes[VN_MAX_PACKET];
    for (int i = 0; i < MAX_RECEIVED && net->status.phase != VN_NET_ENDED; i++) {
        vn_peer from = 0;
        size_t size = transport->receive(transport->user, &from, bytes);
        if (size == 0) return;
        if (!vni_take_packet(&net->packet, bytes, size)) continue;
        if (vni_is_host(net)) {
            vni_host_receive(net, from, &net->packet);
        } else if (from == 0) {
            vni_guest_receive(net, &net->packet);
        }
    }
}

static void note_route(vn_net *net) {
    const vn_transport *transport = &net->desc.transport;
    if (!transport->route || (vni_is_host(net) && net->host.count == 0)) return;
    vn_peer peer = vni_is_host(net) ? net->host.guests[0].connection.peer : 0;
    const char *route = transport->route(transport->user, peer);
    if (route) net->status.route = route;
}

void vn_net_update(vn_net *net, double now) {
    const vn_transport *transport = &net->desc.transport;
    const vn_net_status *status = &net->status;
    if (status->phase == VN_NET_ENDED || !isfinite(now)) return;
    net->elapsed = net->has_time ? fmin(fmax(now - net->now, 0), LONGEST_UPDATE) : 0;
    net->now = now;
    net->has_time = true;
    const char *failure = transport->update ? transport->update(transport->user, now) : NULL;
    receive(net);
    if (failure) vni_net_end(net, VN_NET_UNREACHABLE, failure);
    if (net->desync) net->desync_age += net->elapsed;
    if (net->desync_age > VNI_DESYNC_SECONDS) vni_net_end_desync(net);
    if (status->phase != VN_NET_ENDED) vni_net_advance(net);
    if (status->phase == VN_NET_ENDED) return;
    note_route(net);
    (vni_is_host(net) ? vni_host_send : vni_guest_send)(net);
}
