// Seals and opens the packets of one link, with ChaCha20-Poly1305 and a key for each direction.
#ifndef VNI_CIPHER_H
#define VNI_CIPHER_H

#include "transport/seal/wire.h"

// How many packets may overtake one that is still taken.
enum { VNI_REPLAY_WINDOW = 1024 };

typedef struct vni_cipher {
    uint32_t serial; // the link's number
    uint8_t send_key[VNI_KEY_SIZE], receive_key[VNI_KEY_SIZE];
    uint32_t sent, newest;               // counters, which start at 1
    uint8_t seen[VNI_REPLAY_WINDOW / 8]; // a ring of one bit a counter
} vni_cipher;

// Seals up to VN_MAX_PACKET bytes. Returns the packet's size, or 0 once the counter is used up.
size_t vni_seal(vni_cipher *cipher, vni_wire_kind kind, const void *bytes, size_t size,
                uint8_t packet[VNI_MAX_SEALED]);

// Writes a packet's `size - VNI_SEAL_OVERHEAD` bytes. False unless it is genuine and new.
bool vni_unseal(vni_cipher *cipher, const uint8_t *packet, size_t size,
                uint8_t bytes[VN_MAX_PACKET]);

#endif
