// A UDP port, with a socket for IPv4 and one for IPv6.
#ifndef VNI_PORT_H
#define VNI_PORT_H

#include "transport/desktop/sockets.h"
#include "transport/seal/wire.h"

// A zeroed port is closed.
typedef struct vni_port {
    struct {
        vni_address address; // VNI_NO_ADDRESS while it has no socket
        vni_socket socket;
        int reads; // in this round
    } sides[2];
    bool is_taken; // an address could not be had because another program has it
} vni_port;

// Listens on an address, unless the port has one of that kind. False if it then has none.
bool vni_port_bind(vni_port *port, vni_address address);

// Listens on any free port: on loopback alone, or on every address of that kind.
bool vni_port_bind_any(vni_port *port, vni_address_kind kind, bool loopback_only);

void vni_port_send(vni_port *port, const vni_address *to, const void *packet, size_t size);

// Returns the next datagram's size, or 0. A round reads only so many, so a flood holds up no frame.
size_t vni_port_receive(vni_port *port, vni_address *from, uint8_t packet[VNI_MAX_SEALED]);
void vni_port_start_round(vni_port *port);

void vni_port_close(vni_port *port);

#endif
