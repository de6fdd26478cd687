// The system's own headers for sockets, and its form of an address.
#ifndef VNI_TRANSPORT_SYSTEM_H
#define VNI_TRANSPORT_SYSTEM_H

#include "transport/desktop/sockets.h"

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <netinet/in.h>
#include <sys/socket.h>
#endif

typedef union vni_system_address {
    struct sockaddr any;
    struct sockaddr_in ipv4;
    struct sockaddr_in6 ipv6;
} vni_system_address;

// Returns the size that it has there.
socklen_t vni_address_to_system(const vni_address *address, vni_system_address *system);

// A family other than IP gives VNI_NO_ADDRESS.
vni_address vni_address_from_system(const struct sockaddr *system);

#endif
