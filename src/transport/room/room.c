// The transport of a room: sealed links through a broker, and directly wherever that works.
#include "base/log.h"
#include "base/memory.h"
#include "transport/room/broker.h"
#include "transport/room/direct.h"

#include <sodium.h>

// A guest looks for its host this long in all, and at least that long once it has the broker.
static const double search_time = 7.5, least_search_time = 2;
// A room ends when it has had neither its broker nor a peer for this long.
static const double lost_after = 30;

typedef struct online_room {
    vni_links links;
    vni_way ways[VNI_MAX_LINKS];
    vni_broker broker;
    vni_direct *direct; // NULL if it only relays
    bool has_entered;
    double entered, heard;
    const char *failure;
} online_room;

static void send_sealed(void *user, const vni_address *to, const void *packet, size_t size) {
    online_room *room = user;
    if (to->kind == VNI_MAILBOX) {
        char topic[VNI_TOPIC_SIZE];
        vni_topic_of(&room->links.desc.keys, to, topic);
        vni_broker_publish(&room->broker, topic, packet, size);
    } else {
        vni_direct_send(room->direct, to, packet, size);
    }
}

static void room_send(void *user, vn_peer to, const void *packet, size_t size) {
    online_room *room = user;
    vni_links_send_data(&room->links, to, packet, size);
}

// The way at an index, once it has caught up with its link's coming or going.
static vni_way *way_at(online_room *room, int index) {
    const vni_link *link = &room->links.items[index];
    vni_way *way = &room->ways[index];
    if (way->is_used && (!link->is_open || way->peer != link->peer)) {
        vni_direct_forget(room->direct, index);
        *way = (vni_way){0};
    }
    if (!way->is_used && link->is_open) vni_way_start(way, &room->links, link);
    return way;
}

// True if it is a packet for the session.
static bool take(online_room *room, const vni_address *from, const uint8_t *sealed, size_t size,
                 vni_opened *opened) {
    if (!vni_links_take(&room->links, from, sealed, size, opened)) return false;
    room->heard = room->links.now;
    if (opened->kind == VNI_WIRE_DATA) return opened->size > 0;
    if (!room->direct) return false;
    vni_way *way = way_at(room, (int)(opened->link - room->links.items));
    if (opened->kind == VNI_WIRE_PING || opened->kind == VNI_WIRE_PONG)
        vni_way_take(way, &room->links, from, opened);
    else
        vni_direct_take(room->direct, opened);
    return false;
}

static bool receive_relayed(online_room *room, vni_opened *opened) {
    for (vni_reader message; vni_broker_receive(&room->broker, &message);)
        if (take(room, &VNI_HOST_MAILBOX, message.at, message.left, opened)) return true;
    return false;
}

static bool receive_direct(online_room *room, vni_opened *opened) {
    uint8_t sealed[VNI_MAX_SEALED];
    vni_address from;
    for (size_t size; room->direct && (size = vni_direct_receive(room->direct, &from, sealed)) > 0;)
        if (take(room, &from, sealed, size, opened)) return true;
    return false;
}

static size_t room_receive(void *user, vn_peer *from, void *packet) {
    vni_opened opened = {.bytes = packet};
    if (!receive_relayed(user, &opened) && !receive_direct(user, &opened)) return 0;
    *from = opened.link->peer;
    return opened.size;
}

static void update_ways(online_room *room) {
    for (int i = 0; i < VNI_MAX_LINKS; i++) {
        vni_link *link = &room->links.items[i];
        vni_way *way = way_at(room, i);
        if (link->is_open && vni_way_update(way, &room->links, link))
            vni_direct_call(room->direct, link);
    }
    vni_direct_update(room->direct);
}

static const char *find_failure(const online_room *room) {
    const vni_links *links = &room->links;
    if (room->broker.failure) return room->broker.failure;
    if (links->failure || !room->has_entered) return links->failure;
    bool is_searching = !links->desc.is_host && !links->items->is_open && !links->guest.refusal;
    if (is_searching && links->now > search_time && links->now - room->entered > least_search_time)
        return room->broker.state == VNI_BROKER_READY
                   ? "Nobody hosts a game with that code. Check the code."
                   : "The connection to the broker was lost.";
    if (links->now - room->broker.last_ready > lost_after && links->now - room->heard > lost_after)
        return "The connection to the broker was lost.";
    return NULL;
}

static const char *room_update(void *user, double now) {
    online_room *room = user;
    if (room->failure) return room->failure;
    vni_links_update(&room->links, now);
    vni_broker_update(&room->broker, room->links.now);
    if (!room->has_entered && room->broker.state == VNI_BROKER_READY) {
        room->has_entered = true;
        room->entered = room->links.now;
        if (room->links.desc.is_host) vni_links_claim(&room->links);
    }
    if (room->direct) update_ways(room);
    room->failure = find_failure(room);
    return room->failure;
}

static const char *room_route(void *user, vn_peer peer) {
    online_room *room = user;
    const vni_link *link = vni_find_link(&room->links, peer);
    if (!link || !link->direct.kind) return "relay";
    return link->direct.kind == VNI_CHANNEL ? "webrtc" : "udp";
}

static void room_close(void *user) {
    online_room *room = user;
    if (room->direct) vni_direct_destroy(room->direct);
    vni_broker_close(&room->broker);
    sodium_memzero(room, sizeof *room);
    vni_free(NULL, room);
}

static vn_result enter(online_room *room, const vn_room_desc *desc, const vni_code_keys *keys) {
    vni_links *links = &room->links;
    vni_links_init(links, &(vni_links_desc){.keys = *keys,
                                            .is_host = desc->host,
                                            .hosts = {{VNI_HOST_MAILBOX}, 1},
                                            .send = send_sealed,
                                            .user = room});
    vni_address mailbox = desc->host ? VNI_HOST_MAILBOX : vni_mailbox_of(links->public_key);
    char topic[VNI_TOPIC_SIZE];
    vni_topic_of(keys, &mailbox, topic);
    vn_result result = vni_broker_open(&room->broker, desc->broker, topic, &desc->log);
    if (result || desc->relay) return result;
    room->direct = vni_direct_create(desc, room->broker.stream, links, room->ways);
    return room->direct ? VN_OK : VN_ERROR_MEMORY;
}

vn_result vn_room_open(vn_transport *transport, const vn_room_desc *desc) {
    *transport = (vn_transport){0};
    if (!desc->broker) {
        vni_error(&desc->log, VNI_NOWHERE, "This game names no broker.");
        return VN_ERROR_ARGUMENT;
    }
    vni_code_keys keys;
    vn_result result = vni_derive_keys(&keys, desc->code ? desc->code : "", &desc->log);
    if (result) return result;

    online_room *room = vni_alloc_zeroed(NULL, 1, sizeof *room);
    result = room ? enter(room, desc, &keys) : VN_ERROR_MEMORY;
    if (result == VN_ERROR_MEMORY)
        vni_error(&desc->log, VNI_NOWHERE, "There is too little memory to go online.");
    if (!result)
        *transport =
            (vn_transport){room, room_send, room_receive, room_update, room_route, room_close};
    else if (room)
        room_close(room);
    return result;
}
