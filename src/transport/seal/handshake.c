#include "transport/seal/handshake.h"

#include <sodium.h>

_Static_assert(sizeof(vni_greeting) == 94, "a greeting is sent as it lies in memory");

vni_greeting vni_make_greeting(const vni_links *links, vni_wire_kind kind, const uint8_t *nonce) {
    vni_greeting greeting = {.kind = (uint8_t)kind, .version = VNI_WIRE_VERSION};
    memcpy(greeting.public_key, links->public_key, sizeof greeting.public_key);
    memcpy(greeting.nonce, nonce, sizeof greeting.nonce);
    return greeting;
}

void vni_tag_greeting(const vni_code_keys *keys, vni_greeting *greeting) {
    crypto_generichash(greeting->tag, sizeof greeting->tag, (const uint8_t *)greeting,
                       offsetof(vni_greeting, tag), keys->greetings, sizeof keys->greetings);
}

bool vni_has_right_tag(const vni_code_keys *keys, const vni_greeting *greeting) {
    vni_greeting right = *greeting;
    vni_tag_greeting(keys, &right);
    return crypto_verify_16(right.tag, greeting->tag) == 0;
}

void vni_send_greeting(vni_links *links, const vni_address *to, vni_greeting greeting) {
    vni_tag_greeting(&links->desc.keys, &greeting);
    links->desc.send(links->desc.user, to, &greeting, sizeof greeting);
}

// The exchange gives two sides the same secrets each time. The terms make them one link's own.
static void derive(const vni_links *links, const uint8_t *shared, const vni_greeting *terms,
                   uint8_t key[VNI_KEY_SIZE], uint8_t proof[VNI_TAG_SIZE]) {
    uint8_t both[VNI_KEY_SIZE + VNI_TAG_SIZE];
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, shared, crypto_kx_SESSIONKEYBYTES, sizeof both);
    crypto_generichash_update(&hash, links->desc.keys.greetings, VNI_KEY_SIZE);
    crypto_generichash_update(&hash, terms->nonce, sizeof terms->nonce);
    crypto_generichash_update(&hash, terms->serial, sizeof terms->serial);
    crypto_generichash_update(&hash, terms->ticket, sizeof terms->ticket);
    crypto_generichash_final(&hash, both, sizeof both);
    memcpy(key, both, VNI_KEY_SIZE);
    memcpy(proof, both + VNI_KEY_SIZE, VNI_TAG_SIZE);
}

bool vni_agree(const vni_links *links, const uint8_t *their_key, const vni_greeting *terms,
               vni_agreement *agreement) {
    uint8_t in[crypto_kx_SESSIONKEYBYTES], out[crypto_kx_SESSIONKEYBYTES];
    if ((links->desc.is_host ? crypto_kx_server_session_keys : crypto_kx_client_session_keys)(
            in, out, links->public_key, links->secret_key, their_key) != 0)
        return false;
    *agreement = (vni_agreement){.cipher.serial = vni_load_u32(terms->serial)};
    derive(links, out, terms, agreement->cipher.send_key, agreement->own_proof);
    derive(links, in, terms, agreement->cipher.receive_key, agreement->their_proof);
    return true;
}
