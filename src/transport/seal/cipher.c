#include "transport/seal/cipher.h"

#include <sodium.h>
#include <string.h>

enum { COUNTER_AT = 5, NONCE_SIZE = crypto_aead_chacha20poly1305_ietf_NPUBBYTES };

size_t vni_seal(vni_cipher *cipher, vni_wire_kind kind, const void *bytes, size_t size,
                uint8_t packet[VNI_MAX_SEALED]) {
    if (cipher->sent == UINT32_MAX) return 0;
    uint8_t nonce[NONCE_SIZE] = {0};
    vni_store_u32(nonce, ++cipher->sent);
    packet[0] = (uint8_t)kind;
    vni_store_u32(packet + 1, cipher->serial);
    vni_store_u32(packet + COUNTER_AT, cipher->sent);
    crypto_aead_chacha20poly1305_ietf_encrypt(packet + VNI_SEAL_HEADER, NULL, bytes, size, packet,
                                              VNI_SEAL_HEADER, NULL, nonce, cipher->send_key);
    return size + VNI_SEAL_OVERHEAD;
}

static uint8_t *byte_of(vni_cipher *cipher, uint32_t counter) {
    return &cipher->seen[counter % VNI_REPLAY_WINDOW / 8];
}

static uint8_t bit_of(uint32_t counter) { return (uint8_t)(1 << counter % 8); }

static bool is_new(vni_cipher *cipher, uint32_t counter) {
    if (counter > cipher->newest) return true;
    return cipher->newest - counter < VNI_REPLAY_WINDOW &&
           !(*byte_of(cipher, counter) & bit_of(counter));
}

static void remember(vni_cipher *cipher, uint32_t counter) {
    if (counter > cipher->newest) {
        for (uint32_t back = 1; back < counter - cipher->newest && back < VNI_REPLAY_WINDOW; back++)
            *byte_of(cipher, counter - back) &= (uint8_t)~bit_of(counter - back);
        cipher->newest = counter;
    }
    *byte_of(cipher, counter) |= bit_of(counter);
}

bool vni_unseal(vni_cipher *cipher, const uint8_t *packet, size_t size,
                uint8_t bytes[VN_MAX_PACKET]) {
    if (size < VNI_SEAL_OVERHEAD || size > VNI_MAX_SEALED) return false;
    uint32_t counter = vni_load_u32(packet + COUNTER_AT);
    if (!is_new(cipher, counter)) return false;
    uint8_t nonce[NONCE_SIZE] = {0};
    vni_store_u32(nonce, counter);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(bytes, NULL, NULL, packet + VNI_SEAL_HEADER,
                                                  size - VNI_SEAL_HEADER, packet, VNI_SEAL_HEADER,
                                                  nonce, cipher->receive_key) != 0)
        return false;
    remember(cipher, counter);
    return true;
}
