// The sealed links between a host and its guests, over any wire. It owns no socket.
//
// Each side has one key pair for its life. So a guest that links again is the same vn_peer, and
// takes no other host than its first.
#ifndef VNI_LINKS_H
#define VNI_LINKS_H

#include "transport/seal/cipher.h"
#include "transport/seal/code.h"

// The links leave room for guests that the session only turns away.
enum { VNI_MAX_LINKS = 32, VNI_REMEMBERED_GREETINGS = 256 };

typedef struct vni_link {
    bool is_open;
    vn_peer peer;
    uint8_t public_key[VNI_KEY_SIZE]; // the peer's
    vni_cipher cipher;
    vni_address home;   // where its handshake went
    vni_address direct; // if there is one, packets go there instead
    double heard, sent;
} vni_link;

typedef struct vni_links_desc {
    vni_code_keys keys;
    bool is_host;
    vni_addresses hosts; // where a guest asks
    void (*send)(void *user, const vni_address *to, const void *packet, size_t size);
    void *user;
} vni_links_desc;

typedef struct vni_links {
    vni_links_desc desc;
    uint8_t public_key[VNI_KEY_SIZE], secret_key[VNI_KEY_SIZE];
    uint8_t nonce[8];              // of the question that is open
    vni_link items[VNI_MAX_LINKS]; // a guest has only the first
    const char *failure;

    // Seconds since the first update. A long wait between two counts as one second, so that a
    // program that was held up reads what has come before it gives up on anything.
    double now, last_update;
    bool has_updated;

    struct {
        uint8_t ticket_key[VNI_KEY_SIZE];
        uint32_t serial;       // the last that was given out
        uint32_t spent_serial; // the greatest of a link that is gone
        double allowance;      // how many greetings may be answered now
        double claim_ends;
        uint32_t answered[VNI_REMEMBERED_GREETINGS], answered_count; // a ring of their tags
    } host;

    struct {
        vni_greeting join;
        bool is_joining, has_joined;
        double next_greeting;
        const char *refusal;
        double refused;
    } guest;
} vni_links;

// What a sealed packet held.
typedef struct vni_opened {
    vni_link *link;
    vni_wire_kind kind;
    size_t size;
    uint8_t *bytes; // the caller's, with room for VN_MAX_PACKET
} vni_opened;

void vni_links_init(vni_links *links, const vni_links_desc *desc);

// Repeats greetings, keeps links alive, and forgets those that are dead.
void vni_links_update(vni_links *links, double time);

// Takes any bytes from the wire. True if they were a genuine sealed packet, now in `opened`.
bool vni_links_take(vni_links *links, const vni_address *from, const uint8_t *packet, size_t size,
                    vni_opened *opened);

// NULL if that peer has no link.
vni_link *vni_find_link(vni_links *links, vn_peer peer);

// Seals and sends a packet, the link's own way if `to` is NULL.
void vni_link_send(vni_links *links, vni_link *link, const vni_address *to, vni_wire_kind kind,
                   const void *bytes, size_t size);

// Sends a packet of the session's, or drops it.
void vni_links_send_data(vni_links *links, vn_peer to, const void *bytes, size_t size);

// Asks whether the room has a host already. If one answers, this one gets a failure.
void vni_links_claim(vni_links *links);

// The mailbox of the guest with that key.
vni_address vni_mailbox_of(const uint8_t public_key[VNI_KEY_SIZE]);

#endif
