// STUN's binding request (RFC 8489), by which a server tells a socket its public address.
#ifndef VNI_STUN_H
#define VNI_STUN_H

#include "transport/address.h"

enum { VNI_STUN_HEADER = 20, VNI_STUN_ID_SIZE = 12 };

void vni_stun_request(uint8_t request[VNI_STUN_HEADER], const uint8_t id[VNI_STUN_ID_SIZE]);

// False for anything but a success that answers the request with that id.
bool vni_stun_parse(const uint8_t *packet, size_t size, const uint8_t id[VNI_STUN_ID_SIZE],
                    vni_address *mapped);

#endif
