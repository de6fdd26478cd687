// Chooses the way of a link in a room. It pings the addresses at which the peer may be, takes the
// first that answers, and goes back to the relay when that one stops. Nothing but pings goes to an
// address before it has answered. They also open the way through each side's NAT.
#ifndef VNI_WAY_H
#define VNI_WAY_H

#include "transport/seal/links.h"

enum { VNI_MAX_CANDIDATES = VNI_MAX_ADDRESSES + 4 }; // with some that its pings come from

typedef struct vni_candidate {
    vni_address address;
    uint8_t token[8]; // what its pings hold; only who got one can answer
} vni_candidate;

// A zeroed way belongs to no link.
typedef struct vni_way {
    bool is_used;
    vn_peer peer;
    vni_candidate candidates[VNI_MAX_CANDIDATES], chosen;
    unsigned added;
    double searching_since, answered, next_ping, next_call;
} vni_way;

void vni_way_start(vni_way *way, const vni_links *links, const vni_link *link);

// Pings, and sets the link's direct address. True when it is time to call the peer through the
// relay, and tell it how this side can be reached.
bool vni_way_update(vni_way *way, vni_links *links, vni_link *link);

// In a full list it replaces the oldest.
void vni_way_add(vni_way *way, const vni_address *address);

// Takes a VNI_WIRE_PING or a VNI_WIRE_PONG.
void vni_way_take(vni_way *way, vni_links *links, const vni_address *from,
                  const vni_opened *opened);

#endif
