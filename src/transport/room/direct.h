// The direct ways of a room: UDP on a desktop, and WebRTC in a page. Peers tell each other through
// the relay how they can be reached, and way.h chooses among the addresses that come of it.
#ifndef VNI_DIRECT_H
#define VNI_DIRECT_H

#include "transport/room/stream.h"
#include "transport/room/way.h"

typedef struct vni_direct vni_direct;

// `ways` has one for each of the links. NULL if memory ran out.
vni_direct *vni_direct_create(const vn_room_desc *desc, const vni_stream *broker, vni_links *links,
                              vni_way *ways);
void vni_direct_destroy(vni_direct *direct);

// Starts a round.
void vni_direct_update(vni_direct *direct);

// Tells a peer how this side can be reached.
void vni_direct_call(vni_direct *direct, vni_link *link);

// Takes a packet of any kind that the room does not know.
void vni_direct_take(vni_direct *direct, const vni_opened *opened);

// The link at that index is gone.
void vni_direct_forget(vni_direct *direct, int index);

void vni_direct_send(vni_direct *direct, const vni_address *to, const void *packet, size_t size);
size_t vni_direct_receive(vni_direct *direct, vni_address *from, uint8_t packet[VNI_MAX_SEALED]);

#endif
