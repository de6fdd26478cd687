#include "transport/desktop/port.h"

enum { MOST_READS_A_ROUND = 1024 };

bool vni_port_bind(vni_port *port, vni_address address) {
    int side = address.kind == VNI_IPV6;
    if (port->sides[side].address.kind) return true;
    port->sides[side].socket = vni_socket_bind(&address, &port->is_taken);
    if (port->sides[side].socket == VNI_NO_SOCKET) return false;
    port->sides[side].address = address;
    return true;
}

bool vni_port_bind_any(vni_port *port, vni_address_kind kind, bool loopback_only) {
    static const vni_address ipv4 = {VNI_IPV4, {127, 0, 0, 1}}, ipv6 = {VNI_IPV6, {[15] = 1}};
    if (loopback_only) return vni_port_bind(port, kind == VNI_IPV4 ? ipv4 : ipv6);
    return vni_port_bind(port, (vni_address){.kind = (uint8_t)kind});
}

void vni_port_send(vni_port *port, const vni_address *to, const void *packet, size_t size) {
    int side = to->kind == VNI_IPV6;
    if (port->sides[side].address.kind == to->kind)
        vni_socket_send_to(port->sides[side].socket, to, packet, size);
}

size_t vni_port_receive(vni_port *port, vni_address *from, uint8_t packet[VNI_MAX_SEALED]) {
    uint8_t datagram[VNI_MAX_SEALED + 1]; // a longer one is cut to this
    for (int side = 0; side < 2; side++) {
        while (port->sides[side].address.kind && port->sides[side].reads < MOST_READS_A_ROUND) {
            int size =
                vni_socket_receive_from(port->sides[side].socket, from, datagram, sizeof datagram);
            if (size == VNI_WOULD_BLOCK) break;
            port->sides[side].reads++;
            if (size <= 0 || size > VNI_MAX_SEALED) continue; // a failure is one datagram's
            memcpy(packet, datagram, (size_t)size);
            return (size_t)size;
        }
    }
    return 0;
}

void vni_port_start_round(vni_port *port) { port->sides[0].reads = port->sides[1].reads = 0; }

void vni_port_close(vni_port *port) {
    for (int side = 0; side < 2; side++)
        if (port->sides[side].address.kind) vni_socket_close(port->sides[side].socket);
    *port = (vni_port){0};
}
