// The guest's side of the handshake. Whenever the host is silent it asks for a new link, and uses
// the old one until it gets one. That mends a new address, and a link that the host has forgotten.
#include "transport/seal/handshake.h"

#include <sodium.h>

static const double greeting_interval = 0.2, silent_after = 1.5;
// Anybody on the way can forge a refusal, so it counts only if no welcome follows.
static const double refusal_patience = 1.5;

enum { ADDRESS_AT = 7 }; // in a nonce

static bool wants_link(const vni_links *links) {
    return !links->items->is_open || links->now - links->items->heard > silent_after;
}

static void say_hello(vni_links *links) {
    for (int i = 0; i < links->desc.hosts.count; i++) {
        vni_greeting hello = vni_make_greeting(links, VNI_WIRE_HELLO, links->nonce);
        hello.nonce[ADDRESS_AT] = (uint8_t)i;
        randombytes_buf(hello.ticket, sizeof hello.ticket);
        vni_send_greeting(links, &links->desc.hosts.items[i], hello);
    }
}

void vni_guest_update(vni_links *links) {
    if (links->guest.refusal && links->now - links->guest.refused > refusal_patience) {
        links->failure = links->guest.refusal;
        return;
    }
    if (links->now < links->guest.next_greeting) return;
    links->guest.next_greeting = links->now + greeting_interval;
    if (wants_link(links))
        say_hello(links);
    else if (links->guest.is_joining)
        vni_send_greeting(links, &links->items->home, links->guest.join);
}

static void take_refusal(vni_links *links, const vni_greeting *refusal, bool knows_code) {
    if (links->items->is_open || links->guest.refusal) return;
    links->guest.refused = links->now;
    if (refusal->version != VNI_WIRE_VERSION)
        links->guest.refusal = "The host has another version of the game.";
    else if (!knows_code && links->desc.keys.is_open)
        links->guest.refusal = "That game needs a code.";
    else if (!knows_code)
        links->guest.refusal = "The code is wrong. Check it with the host.";
}

static void take_welcome(vni_links *links, const vni_greeting *welcome) {
    vni_link *link = links->items;
    if (links->guest.has_joined && memcmp(welcome->public_key, link->public_key, VNI_KEY_SIZE) != 0)
        return;
    vni_agreement agreement;
    if (!vni_agree(links, welcome->public_key, welcome, &agreement) ||
        crypto_verify_16(agreement.their_proof, welcome->proof) != 0)
        return;
    *link = (vni_link){.is_open = true, .heard = links->now, .sent = links->now};
    link->home = links->desc.hosts.items[welcome->nonce[ADDRESS_AT]];
    link->cipher = agreement.cipher;
    memcpy(link->public_key, welcome->public_key, VNI_KEY_SIZE);
    randombytes_buf(links->nonce, sizeof links->nonce); // so that no welcome is taken twice

    vni_greeting *join = &links->guest.join;
    *join = *welcome;
    join->kind = VNI_WIRE_JOIN;
    memcpy(join->public_key, links->public_key, VNI_KEY_SIZE);
    memcpy(join->proof, agreement.own_proof, VNI_TAG_SIZE);
    links->guest.is_joining = true;
    links->guest.refusal = NULL;
    vni_send_greeting(links, &link->home, *join);
}

void vni_guest_take(vni_links *links, const vni_greeting *greeting, bool knows_code) {
    if (!wants_link(links) || memcmp(greeting->nonce, links->nonce, ADDRESS_AT) != 0 ||
        greeting->nonce[ADDRESS_AT] >= links->desc.hosts.count)
        return;
    if (greeting->kind == VNI_WIRE_REFUSAL) take_refusal(links, greeting, knows_code);
    if (greeting->kind == VNI_WIRE_WELCOME && knows_code && greeting->version == VNI_WIRE_VERSION)
        take_welcome(links, greeting);
}

void vni_guest_hear(vni_links *links) {
    links->guest.is_joining = false;
    links->guest.has_joined = true;
}
