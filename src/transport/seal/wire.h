// The packets on the wire. The first byte of each is its kind, and numbers are little-endian.
//
//   guest                       host
//   HELLO     ------------->             the guest's public key and a nonce
//             <-------------  WELCOME    the host's public key and a ticket; the host keeps nothing
//   JOIN      ------------->             the ticket again, and proof that the guest has the keys
//   DATA      <------------>  DATA       kind, link (4), counter (4), encrypted bytes, tag (16)
#ifndef VNI_WIRE_H
#define VNI_WIRE_H

#include <vernier/transport.h>

enum {
    VNI_WIRE_VERSION = 1,
    VNI_KEY_SIZE = 32,
    VNI_TAG_SIZE = 16,
    VNI_SEAL_HEADER = 9,
    VNI_SEAL_OVERHEAD = VNI_SEAL_HEADER + VNI_TAG_SIZE,
    VNI_MAX_SEALED = VN_MAX_PACKET + VNI_SEAL_OVERHEAD,
};

// The high bit tells them from STUN, which shares the socket.
typedef enum vni_wire_kind {
    // Greetings.
    VNI_WIRE_HELLO = 0xd0,
    VNI_WIRE_REFUSAL, // answers a HELLO with another code or version
    VNI_WIRE_WELCOME,
    VNI_WIRE_JOIN,
    VNI_WIRE_CLAIM, // a new host asks whether its room has one already
    VNI_WIRE_TAKEN,
    // Sealed packets.
    VNI_WIRE_DATA = 0xe0,
    VNI_WIRE_KEEPALIVE,
    VNI_WIRE_PING, // tries a direct way
    VNI_WIRE_PONG,
    VNI_WIRE_CANDIDATES, // a desktop's UDP addresses
    VNI_WIRE_SIGNAL,     // a page's part in setting up WebRTC
} vni_wire_kind;

// All greetings have one size, so no answer is larger than its question. Every version must keep
// this layout for HELLO and REFUSAL, by which it learns of the others.
typedef struct vni_greeting {
    uint8_t kind, version;
    uint8_t public_key[VNI_KEY_SIZE];
    uint8_t nonce[8];             // the asker's; its last byte says which address it asked
    uint8_t serial[4];            // the link's number, which rises with each WELCOME
    uint8_t ticket[VNI_TAG_SIZE]; // binds all of those to the guest's address; random in a HELLO
    uint8_t proof[VNI_TAG_SIZE];  // that the sender has the secret half of the public key
    uint8_t tag[VNI_TAG_SIZE];    // of all the rest, under the key from the code
} vni_greeting;

static inline uint32_t vni_load_u32(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void vni_store_u32(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(value >> 8 * i);
}

#endif
