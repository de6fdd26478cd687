#include "transport/seal/handshake.h"

#include <sodium.h>

static const double longest_step = 1, keepalive_interval = 0.4;

void vni_links_init(vni_links *links, const vni_links_desc *desc) {
    *links = (vni_links){.desc = *desc};
    crypto_kx_keypair(links->public_key, links->secret_key);
    randombytes_buf(links->nonce, sizeof links->nonce);
    if (desc->is_host) vni_host_init(links);
}

void vni_links_update(vni_links *links, double time) {
    double step = links->has_updated && time > links->last_update ? time - links->last_update : 0;
    if (step > longest_step) step = longest_step;
    links->now += step;
    links->last_update = time;
    links->has_updated = true;
    if (links->failure) return;

    if (links->desc.is_host)
        vni_host_update(links, step);
    else
        vni_guest_update(links);
    for (vni_link *link = links->items; link < links->items + VNI_MAX_LINKS; link++)
        if (link->is_open && links->now - link->sent >= keepalive_interval)
            vni_link_send(links, link, NULL, VNI_WIRE_KEEPALIVE, "", 0);
}

static void take_greeting(vni_links *links, const vni_address *from, const uint8_t *packet) {
    vni_greeting greeting;
    memcpy(&greeting, packet, sizeof greeting);
    bool knows_code = vni_has_right_tag(&links->desc.keys, &greeting);
    // Whoever has the code finds the right topic, so this is a stranger.
    if (!knows_code && from->kind == VNI_MAILBOX) return;
    if (links->desc.is_host)
        vni_host_take(links, from, &greeting, knows_code);
    else
        vni_guest_take(links, &greeting, knows_code);
}

bool vni_links_take(vni_links *links, const vni_address *from, const uint8_t *packet, size_t size,
                    vni_opened *opened) {
    if (links->failure || size < VNI_SEAL_OVERHEAD) return false;
    if (packet[0] < VNI_WIRE_DATA) {
        if (packet[0] >= VNI_WIRE_HELLO && size == sizeof(vni_greeting))
            take_greeting(links, from, packet);
        return false;
    }
    uint32_t serial = vni_load_u32(packet + 1);
    for (vni_link *link = links->items; link < links->items + VNI_MAX_LINKS; link++) {
        if (!link->is_open || link->cipher.serial != serial) continue;
        if (!vni_unseal(&link->cipher, packet, size, opened->bytes)) return false;
        link->heard = links->now;
        if (!links->desc.is_host) vni_guest_hear(links);
        opened->link = link;
        opened->kind = (vni_wire_kind)packet[0];
        opened->size = size - VNI_SEAL_OVERHEAD;
        return true;
    }
    return false;
}

vni_link *vni_find_link(vni_links *links, vn_peer peer) {
    for (vni_link *link = links->items; link < links->items + VNI_MAX_LINKS; link++)
        if (link->is_open && link->peer == peer) return link;
    return NULL;
}

void vni_link_send(vni_links *links, vni_link *link, const vni_address *to, vni_wire_kind kind,
                   const void *bytes, size_t size) {
    if (!to) {
        to = link->direct.kind ? &link->direct : &link->home;
        link->sent = links->now;
    }
    uint8_t packet[VNI_MAX_SEALED];
    size_t sealed = vni_seal(&link->cipher, kind, bytes, size, packet);
    if (sealed) links->desc.send(links->desc.user, to, packet, sealed);
}

void vni_links_send_data(vni_links *links, vn_peer to, const void *bytes, size_t size) {
    vni_link *link = vni_find_link(links, to);
    if (link && size > 0 && size <= VN_MAX_PACKET)
        vni_link_send(links, link, NULL, VNI_WIRE_DATA, bytes, size);
}

vni_address vni_mailbox_of(const uint8_t public_key[VNI_KEY_SIZE]) {
    vni_address mailbox = {.kind = VNI_MAILBOX};
    memcpy(mailbox.bytes, public_key, sizeof mailbox.bytes);
    return mailbox;
}
