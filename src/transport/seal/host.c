// The host's side of the handshake. It holds nothing for a guest until a ticket comes back from the
// address that it went to, and takes no ticket twice.
#include "transport/seal/handshake.h"

#include <sodium.h>

// Seconds of silence after which a link gives way to a new one in a full table, and is forgotten.
static const double stale_after = 3, dead_after = 30;
static const double claim_patience = 5;
// An answer may cost a key exchange.
static const double answers_a_second = 200, most_answers_at_once = 64;

void vni_host_init(vni_links *links) {
    randombytes_buf(links->host.ticket_key, sizeof links->host.ticket_key);
    links->host.allowance = most_answers_at_once;
}

// Its JOIN must never open it again, which would use the same keys from the first counter.
static void forget(vni_links *links, vni_link *link) {
    if (link->cipher.serial > links->host.spent_serial)
        links->host.spent_serial = link->cipher.serial;
    sodium_memzero(link, sizeof *link);
}

void vni_host_update(vni_links *links, double step) {
    double allowance = links->host.allowance + step * answers_a_second;
    links->host.allowance = allowance < most_answers_at_once ? allowance : most_answers_at_once;
    for (vni_link *link = links->items; link < links->items + VNI_MAX_LINKS; link++)
        if (link->is_open && links->now - link->heard > dead_after) forget(links, link);
}

static bool spend_allowance(vni_links *links) {
    if (links->host.allowance < 1) return false;
    links->host.allowance--;
    return true;
}

// No two questions are alike, so a flood of recorded ones leaves the allowance to real guests.
static bool may_answer(vni_links *links, const vni_greeting *question) {
    uint32_t mark = vni_load_u32(question->tag);
    for (int i = 0; i < VNI_REMEMBERED_GREETINGS; i++)
        if (links->host.answered[i] == mark) return false;
    if (!spend_allowance(links)) return false;
    links->host.answered[links->host.answered_count++ % VNI_REMEMBERED_GREETINGS] = mark;
    return true;
}

static void write_ticket(const vni_links *links, const vni_address *address,
                         const uint8_t *guest_key, const vni_greeting *terms, uint8_t *ticket) {
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, links->host.ticket_key, VNI_KEY_SIZE, VNI_TAG_SIZE);
    crypto_generichash_update(&hash, (const uint8_t *)address, sizeof *address);
    crypto_generichash_update(&hash, guest_key, VNI_KEY_SIZE);
    crypto_generichash_update(&hash, terms->nonce, sizeof terms->nonce);
    crypto_generichash_update(&hash, terms->serial, sizeof terms->serial);
    crypto_generichash_final(&hash, ticket, VNI_TAG_SIZE);
}

static void take_hello(vni_links *links, const vni_address *from, const vni_greeting *hello) {
    if (!may_answer(links, hello) || links->host.serial == UINT32_MAX) return;
    vni_greeting welcome = vni_make_greeting(links, VNI_WIRE_WELCOME, hello->nonce);
    vni_store_u32(welcome.serial, ++links->host.serial);
    write_ticket(links, from, hello->public_key, &welcome, welcome.ticket);
    vni_agreement agreement;
    if (!vni_agree(links, hello->public_key, &welcome, &agreement)) return;
    memcpy(welcome.proof, agreement.own_proof, sizeof welcome.proof);
    vni_send_greeting(links, from, welcome);
}

// A stranger does not use up the allowance, and gets no tag to try guesses at the code against.
static void refuse(vni_links *links, const vni_address *to, const vni_greeting *hello,
                   bool knows_code) {
    vni_greeting refusal = vni_make_greeting(links, VNI_WIRE_REFUSAL, hello->nonce);
    if (!knows_code)
        links->desc.send(links->desc.user, to, &refusal, sizeof refusal);
    else if (may_answer(links, hello))
        vni_send_greeting(links, to, refusal);
}

// The hash is keyed, so that no guest can search for a key that gives another's number.
static vn_peer peer_of(const vni_links *links, const uint8_t *guest_key) {
    uint8_t hash[VNI_TAG_SIZE];
    crypto_generichash(hash, sizeof hash, guest_key, VNI_KEY_SIZE, links->host.ticket_key,
                       VNI_KEY_SIZE);
    return (vn_peer)vni_load_u32(hash) << 32 | vni_load_u32(hash + 4) | 1;
}

static vni_link *find_room(vni_links *links) {
    vni_link *stalest = links->items;
    for (vni_link *link = links->items; link < links->items + VNI_MAX_LINKS; link++) {
        if (!link->is_open) return link;
        if (link->heard < stalest->heard) stalest = link;
    }
    return links->now - stalest->heard > stale_after ? stalest : NULL;
}

static void take_join(vni_links *links, const vni_address *from, const vni_greeting *join) {
    uint8_t ticket[VNI_TAG_SIZE];
    write_ticket(links, from, join->public_key, join, ticket);
    if (crypto_verify_16(ticket, join->ticket) != 0) return;

    vn_peer peer = peer_of(links, join->public_key);
    vni_link *link = vni_find_link(links, peer);
    uint32_t serial = vni_load_u32(join->serial);
    if (serial <= links->host.spent_serial || (link && serial <= link->cipher.serial)) return;
    if (!link) link = find_room(links);

    vni_agreement agreement;
    if (!link || !spend_allowance(links) || !vni_agree(links, join->public_key, join, &agreement) ||
        crypto_verify_16(agreement.their_proof, join->proof) != 0)
        return;
    if (link->peer != peer) forget(links, link);
    *link = (vni_link){.is_open = true, .peer = peer, .home = *from, .heard = links->now};
    link->cipher = agreement.cipher;
    memcpy(link->public_key, join->public_key, VNI_KEY_SIZE);
    vni_link_send(links, link, NULL, VNI_WIRE_KEEPALIVE, "", 0);
}

void vni_links_claim(vni_links *links) {
    links->host.claim_ends = links->now + claim_patience;
    vni_send_greeting(links, &VNI_HOST_MAILBOX,
                      vni_make_greeting(links, VNI_WIRE_CLAIM, links->nonce));
}

static bool has_guests(const vni_links *links) {
    for (int i = 0; i < VNI_MAX_LINKS; i++)
        if (links->items[i].is_open) return true;
    return false;
}

// Hosts with one code read one mailbox, so each also hears itself.
static void take_from_host(vni_links *links, const vni_greeting *greeting) {
    if (memcmp(greeting->public_key, links->public_key, VNI_KEY_SIZE) == 0) return;
    if (greeting->kind == VNI_WIRE_CLAIM && may_answer(links, greeting))
        vni_send_greeting(links, &VNI_HOST_MAILBOX,
                          vni_make_greeting(links, VNI_WIRE_TAKEN, greeting->nonce));
    if (greeting->kind == VNI_WIRE_TAKEN && links->now < links->host.claim_ends &&
        !has_guests(links) && memcmp(greeting->nonce, links->nonce, sizeof links->nonce) == 0)
        links->failure = "Somebody already hosts a game with that code.";
}

void vni_host_take(vni_links *links, const vni_address *from, const vni_greeting *greeting,
                   bool knows_code) {
    // A broker does not say who has published.
    bool is_relayed = from->kind == VNI_MAILBOX;
    vni_address guest = is_relayed ? vni_mailbox_of(greeting->public_key) : *from;
    if (!knows_code || greeting->version != VNI_WIRE_VERSION) {
        if (greeting->kind == VNI_WIRE_HELLO) refuse(links, &guest, greeting, knows_code);
    } else if (greeting->kind == VNI_WIRE_HELLO) {
        take_hello(links, &guest, greeting);
    } else if (greeting->kind == VNI_WIRE_JOIN) {
        take_join(links, &guest, greeting);
    } else if (is_relayed) {
        take_from_host(links, greeting);
    }
}
