#include "transport/desktop/stun.h"

enum { BINDING_SUCCESS = 0x101, XOR_MAPPED_ADDRESS = 0x20, COOKIE_AT = 4 };

static size_t load_u16(const uint8_t *bytes) { return (size_t)bytes[0] << 8 | bytes[1]; }

void vni_stun_request(uint8_t request[VNI_STUN_HEADER], const uint8_t id[VNI_STUN_ID_SIZE]) {
    static const uint8_t start[] = {0, 1, 0, 0, 0x21, 0x12, 0xa4, 0x42}; // type, length, cookie
    memcpy(request, start, sizeof start);
    memcpy(request + sizeof start, id, VNI_STUN_ID_SIZE);
}

// The port and the address are each masked with the cookie, followed by the id.
static bool unmask(const uint8_t *value, size_t size, const uint8_t *mask, vni_address *mapped) {
    if (!(size == 8 && value[1] == 1) && !(size == 20 && value[1] == 2)) return false;
    *mapped = (vni_address){.kind = size == 8 ? VNI_IPV4 : VNI_IPV6};
    for (size_t i = 0; i < 2; i++) mapped->port[i] = value[2 + i] ^ mask[i];
    for (size_t i = 0; i < size - 4; i++) mapped->bytes[i] = value[4 + i] ^ mask[i];
    return true;
}

bool vni_stun_parse(const uint8_t *packet, size_t size, const uint8_t id[VNI_STUN_ID_SIZE],
                    vni_address *mapped) {
    uint8_t request[VNI_STUN_HEADER];
    vni_stun_request(request, id);
    if (size < VNI_STUN_HEADER || load_u16(packet) != BINDING_SUCCESS ||
        load_u16(packet + 2) != size - VNI_STUN_HEADER ||
        memcmp(packet + COOKIE_AT, request + COOKIE_AT, VNI_STUN_HEADER - COOKIE_AT) != 0)
        return false;
    for (size_t at = VNI_STUN_HEADER; at + 4 <= size;) {
        size_t type = load_u16(packet + at), length = load_u16(packet + at + 2);
        at += 4;
        if (length > size - at) return false;
        if (type == XOR_MAPPED_ADDRESS)
            return unmask(packet + at, length, packet + COOKIE_AT, mapped);
        at += (length + 3) & ~(size_t)3;
    }
    return false;
}
