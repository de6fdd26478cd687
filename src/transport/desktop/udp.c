// The transport for a LAN or a known address: sealed links on one UDP port.
#include "base/log.h"
#include "base/memory.h"
#include "transport/desktop/port.h"
#include "transport/seal/links.h"

#include <sodium.h>

typedef struct udp_game {
    vni_port port;
    vni_links links;
} udp_game;

static void send_datagram(void *user, const vni_address *to, const void *packet, size_t size) {
    udp_game *game = user;
    vni_port_send(&game->port, to, packet, size);
}

static void udp_send(void *user, vn_peer to, const void *packet, size_t size) {
    udp_game *game = user;
    vni_links_send_data(&game->links, to, packet, size);
}

static size_t udp_receive(void *user, vn_peer *from, void *packet) {
    udp_game *game = user;
    uint8_t sealed[VNI_MAX_SEALED];
    vni_address address;
    vni_opened opened = {.bytes = packet};
    for (size_t size; (size = vni_port_receive(&game->port, &address, sealed)) > 0;) {
        if (vni_links_take(&game->links, &address, sealed, size, &opened) &&
            opened.kind == VNI_WIRE_DATA && opened.size > 0) {
            *from = opened.link->peer;
            return opened.size;
        }
    }
    return 0;
}

static const char *udp_update(void *user, double now) {
    udp_game *game = user;
    vni_port_start_round(&game->port);
    vni_links_update(&game->links, now);
    return game->links.failure;
}

static const char *udp_route(void *user, vn_peer peer) {
    (void)user, (void)peer;
    return "udp";
}

static void udp_close(void *user) {
    udp_game *game = user;
    vni_port_close(&game->port);
    sodium_memzero(game, sizeof *game);
    vni_free(NULL, game);
}

static bool listen_at(vni_port *port, const vni_addresses *addresses) {
    static const uint8_t everywhere[16] = {0};
    bool listens = false;
    for (int i = 0; i < addresses->count; i++) {
        vni_address address = addresses->items[i];
        listens |= vni_port_bind(port, address);
        if (address.kind == VNI_IPV6 && memcmp(address.bytes, everywhere, sizeof everywhere) == 0) {
            address.kind = VNI_IPV4; // [::] stands for both
            listens |= vni_port_bind(port, address);
        }
    }
    return listens && !port->is_taken;
}

static bool bind_to_reach(vni_port *port, const vni_addresses *hosts) {
    bool is_loopback = true, is_bound = false;
    for (int i = 0; i < hosts->count; i++) is_loopback &= vni_is_loopback(&hosts->items[i]);
    for (int i = 0; i < hosts->count; i++)
        is_bound |= vni_port_bind_any(port, hosts->items[i].kind, is_loopback);
    return is_bound;
}

static vn_result open_port(vni_port *port, const vn_udp_desc *desc, const vni_addresses *hosts) {
    if (desc->host ? listen_at(port, hosts) : bind_to_reach(port, hosts)) return VN_OK;
    if (!desc->host)
        vni_error(&desc->log, VNI_NOWHERE, "This computer has no way to %s.", desc->address);
    else if (port->is_taken)
        vni_error(&desc->log, VNI_NOWHERE, "Another program uses %s. Choose another port.",
                  desc->address);
    else
        vni_error(&desc->log, VNI_NOWHERE, "This computer cannot host at %s.", desc->address);
    return VN_ERROR_FILE;
}

vn_result vn_udp_open(vn_transport *transport, const vn_udp_desc *desc) {
    *transport = (vn_transport){0};
    udp_game *game = vni_alloc_zeroed(NULL, 1, sizeof *game);
    if (!game) {
        vni_error(&desc->log, VNI_NOWHERE, "There is too little memory to go online.");
        return VN_ERROR_MEMORY;
    }
    vni_links_desc links = {.is_host = desc->host, .send = send_datagram, .user = game};
    vn_result result = vni_derive_keys(&links.keys, desc->code, &desc->log);
    if (!result) result = vni_resolve(desc->address ? desc->address : "", &links.hosts, &desc->log);
    if (!result) result = open_port(&game->port, desc, &links.hosts);
    if (result) {
        udp_close(game);
        return result;
    }
    vni_links_init(&game->links, &links);
    *transport = (vn_transport){game, udp_send, udp_receive, udp_update, udp_route, udp_close};
    return VN_OK;
}
