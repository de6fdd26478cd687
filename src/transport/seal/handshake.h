// The two sides of the handshake that wire.h draws, and what they share.
#ifndef VNI_HANDSHAKE_H
#define VNI_HANDSHAKE_H

#include "transport/seal/links.h"

// A greeting in this version, with this side's public key and the given nonce.
vni_greeting vni_make_greeting(const vni_links *links, vni_wire_kind kind, const uint8_t *nonce);

void vni_tag_greeting(const vni_code_keys *keys, vni_greeting *greeting);
bool vni_has_right_tag(const vni_code_keys *keys, const vni_greeting *greeting);

// Tags and sends.
void vni_send_greeting(vni_links *links, const vni_address *to, vni_greeting greeting);

typedef struct vni_agreement {
    vni_cipher cipher;
    uint8_t own_proof[VNI_TAG_SIZE], their_proof[VNI_TAG_SIZE];
} vni_agreement;

// Derives a link's keys from the other side's public key, and the nonce, serial and ticket of
// `terms`. False for a public key that is none.
bool vni_agree(const vni_links *links, const uint8_t *their_key, const vni_greeting *terms,
               vni_agreement *agreement);

void vni_host_init(vni_links *links);
void vni_host_update(vni_links *links, double step);
void vni_host_take(vni_links *links, const vni_address *from, const vni_greeting *greeting,
                   bool knows_code);

void vni_guest_update(vni_links *links);
void vni_guest_take(vni_links *links, const vni_greeting *greeting, bool knows_code);
void vni_guest_hear(vni_links *links); // a sealed packet has come

#endif
