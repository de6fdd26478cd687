// Transports on loopback, and a clock that moves only when a test says so.
#ifndef TESTS_TRANSPORT_PLAYERS_H
#define TESTS_TRANSPORT_PLAYERS_H

#include "support/unit.h"
#include "transport/desktop/port.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <vernier/transport.h>

#define CODE "a code of our own"

enum { MAX_PLAYERS = 12, ADDRESS_SIZE = 48 };

typedef struct player {
    vn_transport transport;
    const char *failure;
    int received;
    vn_peer from; // of the last packet
    size_t size;
    uint8_t packet[VN_MAX_PACKET];
} player;

static player players[MAX_PLAYERS];
static player *const host = &players[0], *const guest = &players[1];
static double now;
static char logged[256];

static inline void keep_message(void *user, const vn_message *message) {
    (void)user;
    snprintf(logged, sizeof logged, "%s", message->text);
}

static inline void leave(player *who) {
    if (who->transport.close) who->transport.close(who->transport.user);
    *who = (player){0};
}

static inline void all_leave(void) {
    for (int i = 0; i < MAX_PLAYERS; i++) leave(&players[i]);
}

static inline void play_round(double seconds) {
    now += seconds;
    for (player *each = players; each < players + MAX_PLAYERS; each++) {
        vn_transport *transport = &each->transport;
        if (!transport->user) continue;
        each->failure = transport->update(transport->user, now);
        uint8_t packet[VN_MAX_PACKET];
        for (size_t size; (size = transport->receive(transport->user, &each->from, packet)) > 0;) {
            memcpy(each->packet, packet, size);
            each->size = size;
            each->received++;
        }
    }
}

static inline void say(player *who, vn_peer to, const char *text) {
    who->transport.send(who->transport.user, to, text, strlen(text) + 1);
}

static inline bool has_heard(const player *who, const char *text) {
    return who->size == strlen(text) + 1 && memcmp(who->packet, text, who->size) == 0;
}

static inline bool goes_by(const player *who, vn_peer peer, const char *route) {
    return strcmp(who->transport.route(who->transport.user, peer), route) == 0;
}

// Only a test that has failed runs into this limit.
#define UNTIL(condition)                                                                           \
    for (time_t limit = time(NULL) + 30; !(condition); assert_true(time(NULL) < limit))

// A guest says a text until the host has it, and the host says it back. Returns the guest's number.
static inline vn_peer exchange(player *who, const char *text, void (*step)(void)) {
    UNTIL(has_heard(host, text)) {
        say(who, 0, text);
        step();
    }
    vn_peer peer = host->from;
    UNTIL(has_heard(who, text)) {
        say(host, peer, text);
        step();
    }
    return peer;
}

static inline int port_number(const vni_address *address) {
    return address->port[0] << 8 | address->port[1];
}

// Opens a port on loopback, and writes where it is.
static inline void open_port(vni_port *port, char address[ADDRESS_SIZE]) {
    *port = (vni_port){0};
    assert_true(vni_port_bind_any(port, VNI_IPV4, true));
    snprintf(address, ADDRESS_SIZE, "127.0.0.1:%d", port_number(&port->sides[0].address));
}

#endif
