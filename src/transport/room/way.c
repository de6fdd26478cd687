#include "transport/room/way.h"

#include <sodium.h>

static const double ping_interval = 0.25, call_interval = 0.5, dead_after = 1;
// A search that has found nothing for so long goes on at a slow pace.
static const double eager_time = 5, slow_interval = 5;

void vni_way_start(vni_way *way, const vni_links *links, const vni_link *link) {
    *way = (vni_way){.is_used = true, .peer = link->peer, .searching_since = links->now};
}

static void ping(vni_links *links, vni_link *link, const vni_candidate *candidate) {
    if (candidate->address.kind)
        vni_link_send(links, link, &candidate->address, VNI_WIRE_PING, candidate->token,
                      sizeof candidate->token);
}

bool vni_way_update(vni_way *way, vni_links *links, vni_link *link) {
    double now = links->now;
    // An answer is read after this call, so only a ping of an earlier round can have been missed.
    if (way->chosen.address.kind && way->next_ping - way->answered > dead_after + ping_interval) {
        way->chosen = (vni_candidate){0};
        way->searching_since = now;
    }
    link->direct = way->chosen.address;

    bool is_slow = !link->direct.kind && now - way->searching_since > eager_time;
    if (now >= way->next_ping) {
        way->next_ping = now + (is_slow ? slow_interval : ping_interval);
        ping(links, link, &way->chosen);
        for (int i = 0; i < VNI_MAX_CANDIDATES && !link->direct.kind; i++)
            ping(links, link, &way->candidates[i]);
    }
    if (link->direct.kind || now < way->next_call) return false;
    way->next_call = now + (is_slow ? slow_interval : call_interval);
    return true;
}

void vni_way_add(vni_way *way, const vni_address *address) {
    for (int i = 0; i < VNI_MAX_CANDIDATES; i++)
        if (vni_same_address(&way->candidates[i].address, address)) return;
    vni_candidate *candidate = &way->candidates[way->added++ % VNI_MAX_CANDIDATES];
    candidate->address = *address;
    randombytes_buf(candidate->token, sizeof candidate->token);
}

static bool is_answer(const vni_candidate *candidate, const uint8_t *token) {
    return candidate->address.kind &&
           sodium_memcmp(candidate->token, token, sizeof candidate->token) == 0;
}

void vni_way_take(vni_way *way, vni_links *links, const vni_address *from,
                  const vni_opened *opened) {
    if (from->kind == VNI_MAILBOX || opened->size != sizeof way->chosen.token) return;
    if (opened->kind == VNI_WIRE_PING) {
        vni_link_send(links, opened->link, from, VNI_WIRE_PONG, opened->bytes, opened->size);
        vni_way_add(way, from); // a NAT may have given the peer an address that it does not know
        return;
    }
    for (int i = 0; i < VNI_MAX_CANDIDATES && !way->chosen.address.kind; i++) {
        if (!is_answer(&way->candidates[i], opened->bytes)) continue;
        way->chosen = way->candidates[i];
        way->next_ping = links->now + ping_interval;
    }
    if (is_answer(&way->chosen, opened->bytes)) way->answered = links->now;
}
