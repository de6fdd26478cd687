// Links on a wire in memory. Node 0 is the host, and each node's address is its number.
#ifndef TESTS_TRANSPORT_WIRE_H
#define TESTS_TRANSPORT_WIRE_H

#include "transport/seal/handshake.h"

#include <stdlib.h>

enum { HOST, GUEST, OTHER, NODES = VNI_MAX_LINKS + 2, LOG_SIZE = 2048 };

typedef struct sent_packet {
    int from, to;
    size_t size;
    uint8_t bytes[VNI_MAX_SEALED + 1];
} sent_packet;

typedef struct node {
    vni_links links;
    bool is_on;
    int received; // packets of data
    vn_peer from;
    uint8_t data[VN_MAX_PACKET];
} node;

static struct {
    node nodes[NODES];
    sent_packet log[LOG_SIZE]; // a ring of all that was sent
    unsigned sent, delivered;
    bool (*loses)(const sent_packet *packet);
    double now;
} wire;

static inline vni_address address_of(int number) {
    return (vni_address){VNI_IPV4, {(uint8_t)number}};
}

static inline vni_links *links_of(int number) { return &wire.nodes[number].links; }
static inline sent_packet *logged(unsigned number) { return &wire.log[number % LOG_SIZE]; }

static inline void put_on_wire(void *user, const vni_address *to, const void *bytes, size_t size) {
    sent_packet *packet = logged(wire.sent++);
    *packet = (sent_packet){(int)((node *)user - wire.nodes), to->bytes[0], size};
    memcpy(packet->bytes, bytes, size);
}

// A code of 0 is that of an open game.
static inline void switch_on(int number, uint8_t code) {
    vni_links_desc desc = {.is_host = number == HOST, .hosts = {{address_of(HOST)}, 1}};
    desc.send = put_on_wire;
    desc.user = &wire.nodes[number];
    if (vni_derive_keys(&desc.keys, NULL, NULL) != VN_OK) abort();
    desc.keys.greetings[0] = code;
    desc.keys.is_open = code == 0;
    wire.nodes[number] = (node){.is_on = true};
    vni_links_init(links_of(number), &desc);
}

// True if it was taken as a sealed packet.
static inline bool deliver(const sent_packet *packet) {
    if (packet->to >= NODES || !wire.nodes[packet->to].is_on) return false;
    node *to = &wire.nodes[packet->to];
    // Its memory ends where it does, for the sanitizers.
    uint8_t *bytes = malloc(packet->size + !packet->size);
    if (!bytes) abort();
    memcpy(bytes, packet->bytes, packet->size);
    vni_address from = address_of(packet->from);
    vni_opened opened = {.bytes = to->data};
    bool is_taken = vni_links_take(&to->links, &from, bytes, packet->size, &opened);
    free(bytes);
    if (is_taken && opened.kind == VNI_WIRE_DATA) {
        to->received++;
        to->from = opened.link->peer;
    }
    return is_taken;
}

static inline void deliver_all(void) {
    while (wire.delivered != wire.sent) {
        const sent_packet *packet = logged(wire.delivered++);
        if (!wire.loses || !wire.loses(packet)) deliver(packet);
    }
}

static inline void pass(double seconds) {
    for (int steps = (int)(seconds * 16); steps > 0; steps--) {
        wire.now += 1.0 / 16;
        for (int i = 0; i < NODES; i++)
            if (wire.nodes[i].is_on) vni_links_update(links_of(i), wire.now);
        deliver_all();
    }
}

#endif
