// Direct ways over UDP. A peer's candidates are its own addresses, and those that STUN gives it.
#include "transport/room/direct.h"

#include "base/log.h"
#include "base/memory.h"
#include "transport/desktop/port.h"
#include "transport/desktop/stun.h"

#include <sodium.h>

// Asking again also keeps the NAT from forgetting the address, while a host waits for guests.
static const double stun_retry = 0.5, stun_eager_time = 5, stun_refresh = 15;

struct vni_direct {
    vni_links *links;
    vni_way *ways;
    vni_port port;
    bool is_loopback;      // the broker is on this machine, so nothing leaves it
    vni_address stun[2];   // the server, by IPv4 and by IPv6
    vni_address mapped[2]; // what it has answered
    uint8_t stun_id[VNI_STUN_ID_SIZE];
    double asked;
};

// What a peer or a server may have this machine send to.
static bool is_usable(const vni_direct *direct, const vni_address *address) {
    if (direct->is_loopback || vni_is_loopback(address))
        return direct->is_loopback && vni_is_loopback(address);
    // Neither "any" nor a group, nor IPv4 within IPv6.
    uint8_t first = address->bytes[0];
    return first != 0 &&
           (address->kind == VNI_IPV4 ? first < 224 : address->kind == VNI_IPV6 && first != 0xff);
}

static void find_stun(vni_direct *direct, const vn_room_desc *desc) {
    vni_addresses found;
    if (vni_resolve(desc->stun, &found, &(vn_log){vni_ignore_message}) != VN_OK) {
        vni_warning(&desc->log, VNI_NOWHERE, "The STUN server '%s' was not found.", desc->stun);
        return;
    }
    for (int i = found.count - 1; i >= 0; i--)
        if (!direct->is_loopback || vni_is_loopback(&found.items[i]))
            direct->stun[found.items[i].kind == VNI_IPV6] = found.items[i];
    randombytes_buf(direct->stun_id, sizeof direct->stun_id);
    direct->asked = -stun_refresh;
}

vni_direct *vni_direct_create(const vn_room_desc *desc, const vni_stream *broker, vni_links *links,
                              vni_way *ways) {
    vni_direct *direct = vni_alloc_zeroed(NULL, 1, sizeof *direct);
    if (!direct) return NULL;
    *direct = (vni_direct){links, ways, .is_loopback = vni_stream_is_loopback(broker)};
    // Without a socket there is still the relay.
    vni_port_bind_any(&direct->port, VNI_IPV4, direct->is_loopback);
    vni_port_bind_any(&direct->port, VNI_IPV6, direct->is_loopback);
    if (desc->stun) find_stun(direct, desc);
    return direct;
}

void vni_direct_destroy(vni_direct *direct) {
    vni_port_close(&direct->port);
    vni_free(NULL, direct);
}

void vni_direct_update(vni_direct *direct) {
    vni_port_start_round(&direct->port);
    double now = direct->links->now;
    bool is_eager = !direct->mapped[0].kind && !direct->mapped[1].kind && now < stun_eager_time;
    if (now - direct->asked < (is_eager ? stun_retry : stun_refresh)) return;
    direct->asked = now;
    uint8_t request[VNI_STUN_HEADER];
    vni_stun_request(request, direct->stun_id);
    for (int side = 0; side < 2; side++)
        if (direct->stun[side].kind)
            vni_port_send(&direct->port, &direct->stun[side], request, sizeof request);
}

static void add_own(const vni_direct *direct, const vni_address *bound, vni_addresses *offered) {
    vni_addresses own = {0};
    if (direct->is_loopback)
        vni_add_address(&own, bound);
    else
        vni_add_own_addresses(bound->kind, &own);
    // Each kind leaves room for the other, and for what STUN gives.
    for (int i = 0; i < own.count && i < VNI_MAX_ADDRESSES / 2 - 1; i++) {
        memcpy(own.items[i].port, bound->port, sizeof bound->port);
        vni_add_address(offered, &own.items[i]);
    }
}

void vni_direct_call(vni_direct *direct, vni_link *link) {
    vni_addresses offered = {0};
    for (int side = 0; side < 2; side++) {
        const vni_address *bound = &direct->port.sides[side].address;
        if (bound->kind) add_own(direct, bound, &offered);
        if (direct->mapped[side].kind) vni_add_address(&offered, &direct->mapped[side]);
    }
    vni_link_send(direct->links, link, &link->home, VNI_WIRE_CANDIDATES, offered.items,
                  (size_t)offered.count * sizeof *offered.items);
}

void vni_direct_take(vni_direct *direct, const vni_opened *opened) {
    if (opened->kind != VNI_WIRE_CANDIDATES) return;
    vni_way *way = &direct->ways[opened->link - direct->links->items];
    for (size_t i = 0; i < opened->size / sizeof(vni_address) && i < VNI_MAX_ADDRESSES; i++) {
        vni_address address;
        memcpy(&address, opened->bytes + i * sizeof address, sizeof address);
        memset(address.scope, 0, sizeof address.scope);
        if (is_usable(direct, &address)) vni_way_add(way, &address);
    }
}

void vni_direct_forget(vni_direct *direct, int index) { (void)direct, (void)index; }

void vni_direct_send(vni_direct *direct, const vni_address *to, const void *packet, size_t size) {
    vni_port_send(&direct->port, to, packet, size);
}

size_t vni_direct_receive(vni_direct *direct, vni_address *from, uint8_t packet[VNI_MAX_SEALED]) {
    for (size_t size; (size = vni_port_receive(&direct->port, from, packet)) > 0;) {
        if (packet[0] >= VNI_WIRE_DATA) return size; // greetings go only through the relay
        int side = from->kind == VNI_IPV6;
        vni_address mapped;
        if (vni_same_address(from, &direct->stun[side]) &&
            vni_stun_parse(packet, size, direct->stun_id, &mapped) && is_usable(direct, &mapped))
            direct->mapped[side] = mapped;
    }
    return 0;
}
