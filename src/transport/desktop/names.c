// Addresses: from text, from the system, and this machine's own.
#define _DEFAULT_SOURCE
#include "transport/desktop/system.h"

#include "base/log.h"
#include "base/parse.h"

#ifndef _WIN32
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#endif

enum { MAX_NAME = 256 };

socklen_t vni_address_to_system(const vni_address *address, vni_system_address *system) {
    memset(system, 0, sizeof *system);
    if (address->kind == VNI_IPV4) {
        system->ipv4.sin_family = AF_INET;
        memcpy(&system->ipv4.sin_addr, address->bytes, 4);
        memcpy(&system->ipv4.sin_port, address->port, 2);
        return sizeof system->ipv4;
    }
    system->ipv6.sin6_family = AF_INET6;
    memcpy(&system->ipv6.sin6_addr, address->bytes, 16);
    memcpy(&system->ipv6.sin6_port, address->port, 2);
    memcpy(&system->ipv6.sin6_scope_id, address->scope, 4);
    return sizeof system->ipv6;
}

vni_address vni_address_from_system(const struct sockaddr *system) {
    vni_address address = {0};
    if (system->sa_family == AF_INET) {
        const struct sockaddr_in *ipv4 = (const void *)system;
        address.kind = VNI_IPV4;
        memcpy(address.bytes, &ipv4->sin_addr, 4);
        memcpy(address.port, &ipv4->sin_port, 2);
    } else if (system->sa_family == AF_INET6) {
        const struct sockaddr_in6 *ipv6 = (const void *)system;
        address.kind = VNI_IPV6;
        memcpy(address.bytes, &ipv6->sin6_addr, 16);
        memcpy(address.port, &ipv6->sin6_port, 2);
        memcpy(address.scope, &ipv6->sin6_scope_id, 4);
    }
    return address;
}

// Returns the port's digits, or NULL.
static const char *split(const char *text, char name[MAX_NAME]) {
    const char *colon = strrchr(text, ':');
    uint64_t port;
    if (!colon || !vni_parse_digits(colon + 1, 10, &port) || port < 1 || port > 65535) return NULL;
    size_t length = (size_t)(colon - text);
    if (length > 2 && text[0] == '[' && colon[-1] == ']') {
        text++;
        length -= 2;
    } else if (memchr(text, ':', length)) {
        return NULL;
    }
    if (length == 0 || length >= MAX_NAME) return NULL;
    memcpy(name, text, length);
    name[length] = '\0';
    return colon + 1;
}

vn_result vni_resolve(const char *text, vni_addresses *found, const vn_log *log) {
    char name[MAX_NAME];
    const char *port = split(text, name);
    if (!port) {
        vni_error(log, VNI_NOWHERE,
                  "'%s' is no address. Give a name and a port, as in 192.168.1.5:7777.", text);
        return VN_ERROR_ARGUMENT;
    }
#ifdef _WIN32
    WSADATA version;
    WSAStartup(MAKEWORD(2, 2), &version); // if this fails, so does the look-up
#endif
    *found = (vni_addresses){0};
    struct addrinfo hints = {.ai_socktype = SOCK_DGRAM}, *first;
    if (getaddrinfo(name, port, &hints, &first) == 0) {
        for (const struct addrinfo *each = first; each; each = each->ai_next) {
            vni_address address = vni_address_from_system(each->ai_addr);
            if (address.kind) vni_add_address(found, &address);
        }
        freeaddrinfo(first);
    }
    if (found->count > 0) return VN_OK;
    vni_error(log, VNI_NOWHERE, "'%s' was not found. Check the name and your network.", name);
    return VN_ERROR_FILE;
}

static void add_own(vni_address_kind kind, const struct sockaddr *system, vni_addresses *list) {
    vni_address address = vni_address_from_system(system);
    bool is_link_local = kind == VNI_IPV6 && address.bytes[0] == 0xfe;
    if (address.kind == kind && !vni_is_loopback(&address) && !is_link_local)
        vni_add_address(list, &address);
}

#ifdef _WIN32
void vni_add_own_addresses(vni_address_kind kind, vni_addresses *list) {
    SOCKET asked = socket(kind == VNI_IPV4 ? AF_INET : AF_INET6, SOCK_DGRAM, 0);
    if (asked == INVALID_SOCKET) return;
    SOCKET_ADDRESS_LIST answer[256]; // the addresses themselves follow the list
    DWORD size;
    if (!WSAIoctl(asked, SIO_ADDRESS_LIST_QUERY, NULL, 0, answer, sizeof answer, &size, NULL, NULL))
        for (int i = 0; i < answer->iAddressCount; i++)
            add_own(kind, (answer->Address + i)->lpSockaddr, list);
    closesocket(asked);
}
#else
void vni_add_own_addresses(vni_address_kind kind, vni_addresses *list) {
    struct ifaddrs *first;
    if (getifaddrs(&first) != 0) return;
    for (const struct ifaddrs *each = first; each; each = each->ifa_next)
        if (each->ifa_addr && each->ifa_flags & IFF_RUNNING) add_own(kind, each->ifa_addr, list);
    freeifaddrs(first);
}
#endif
