// Where a packet comes from or goes to, on any of the ways that packets travel.
#ifndef VNI_ADDRESS_H
#define VNI_ADDRESS_H

#include <vernier/base.h>

#include <string.h>

typedef enum vni_address_kind {
    VNI_NO_ADDRESS,
    VNI_IPV4,
    VNI_IPV6,
    VNI_MAILBOX, // a topic of the broker: the start of a guest's public key, or zeroes for the host
    VNI_CHANNEL, // a WebRTC data channel: the index of its link, in the first byte
} vni_address_kind;

// It has only bytes, and zeroes in those that it does not use, so it is compared and sent whole.
typedef struct vni_address {
    uint8_t kind;
    uint8_t bytes[16];
    uint8_t port[2];  // in network order
    uint8_t scope[4]; // the interface of a link-local IPv6 address
} vni_address;

#define VNI_HOST_MAILBOX ((const vni_address){.kind = VNI_MAILBOX})

enum { VNI_MAX_ADDRESSES = 8 };

typedef struct vni_addresses {
    vni_address items[VNI_MAX_ADDRESSES];
    int count;
} vni_addresses;

static inline bool vni_same_address(const vni_address *a, const vni_address *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static inline bool vni_is_loopback(const vni_address *address) {
    static const uint8_t ipv6[16] = {[15] = 1};
    if (address->kind == VNI_IPV4) return address->bytes[0] == 127;
    return address->kind == VNI_IPV6 && memcmp(address->bytes, ipv6, sizeof ipv6) == 0;
}

// Adds an address, unless the list has it or is full.
static inline void vni_add_address(vni_addresses *list, const vni_address *address) {
    for (int i = 0; i < list->count; i++)
        if (vni_same_address(&list->items[i], address)) return;
    if (list->count < VNI_MAX_ADDRESSES) list->items[list->count++] = *address;
}

#endif
