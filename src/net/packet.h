// The protocol. Any packet may be lost, so each says how things stand, and is sent again and again.
//
// A packet is its kind, a stamp and its body. A hello's version and a goodbye keep their places in
// all versions, so that any two programs can tell each other why they cannot play.
#ifndef VNI_PACKET_H
#define VNI_PACKET_H

#include "net/stream.h"

#include <vernier/net.h>

enum {
    VNI_PROTOCOL_VERSION = 1,
    VNI_FRAGMENT_SIZE = 1024,
    VNI_MAX_SENT_SAVE = 32 << 20,
    VNI_GAME_NAME_SIZE = 64,
    VNI_DETAIL_SIZE = 640,
};

typedef enum vni_packet_kind {
    VNI_HELLO = 1, // a guest asks to be let in
    VNI_GOODBYE,   // either side leaves, or the host refuses
    VNI_ROSTER,    // the host tells who is in, and which game is on
    VNI_WISH,      // a guest that does not play is still there, and may want a save
    VNI_FRAGMENT,  // a piece of that save
    VNI_REPORT,    // a guest's input, and how much it has of everybody's
    VNI_INPUTS,    // the host's word on everybody's input
} vni_packet_kind;

// What peers must have in common.
typedef struct vni_build {
    uint32_t protocol, rules;
    char game[VNI_GAME_NAME_SIZE];
    uint64_t types, data; // digests
} vni_build;

typedef struct vni_hello {
    vni_build build;
    char name[VN_PEER_NAME_SIZE];
    bool is_spectator;
} vni_hello;

typedef struct vni_goodbye {
    vn_net_cause cause;
    char detail[VNI_DETAIL_SIZE];
} vni_goodbye;

typedef struct vni_roster {
    vn_net_game game;
    uint64_t start_hash; // 0 once a tick is final
    int seats, count;
    vn_net_member members[VN_MAX_MEMBERS];
} vni_roster;

typedef enum vni_want { VNI_WANT_NOTHING, VNI_WANT_WORLD, VNI_WANT_CHECKPOINT } vni_want;

// The fragments that have come: all before `next`, and of the 64 from there those with a bit set.
typedef struct vni_fragment_set {
    uint32_t next;
    uint64_t mask;
} vni_fragment_set;

typedef struct vni_wish {
    vni_want want;
    uint32_t serial; // tells its wishes apart
    uint32_t tick;   // of the checkpoint that differs
    vni_fragment_set received;
} vni_wish;

typedef struct vni_fragment {
    uint32_t serial, total, index; // `total` is the size of the save
    const void *bytes;
} vni_fragment;

typedef struct vni_report_packet {
    uint32_t known[VN_MAX_PLAYERS]; // where each of its streams ends
    bool has_caught_up;             // with those
    uint32_t compared; // the host's latest checkpoint, once it has been reached and is right; or 0
    vni_input_run run;
} vni_report_packet;

typedef struct vni_inputs_packet {
    double position; // the host's, in ticks
    bool is_running; // all players have been ready
    bool is_lost;    // the guest is too far behind, and needs a save
    uint32_t checkpoint, hash;
    vni_input_run runs[VN_MAX_PLAYERS];
} vni_inputs_packet;

// Milliseconds, which wrap. The echo is the other side's latest, plus the time since it came.
typedef struct vni_timestamp {
    uint16_t sent, echo; // an echo of 0 is none
} vni_timestamp;

typedef struct vni_packet {
    vni_packet_kind kind;
    vni_timestamp stamp;
    uint32_t round; // tells the games of a session apart; 0 before the first
    union {
        vni_hello hello;
        vni_goodbye goodbye;
        vni_roster roster;
        vni_wish wish;
        vni_fragment fragment;
        vni_report_packet report;
        vni_inputs_packet inputs;
    };
} vni_packet;

// False unless the bytes are one whole packet. Its numbers are then in range, and its texts clean.
// A fragment points into the bytes.
bool vni_take_packet(vni_packet *packet, const void *bytes, size_t size);

// A packet is written as its head, and then one body.
void vni_put_head(vni_writer *writer, vni_packet_kind kind, vni_timestamp stamp, uint32_t round);
void vni_put_hello(vni_writer *writer, const vni_hello *hello);
void vni_put_goodbye(vni_writer *writer, vn_net_cause cause, const char *detail);
void vni_put_roster(vni_writer *writer, const vni_roster *roster);
void vni_put_wish(vni_writer *writer, const vni_wish *wish);
void vni_put_fragment(vni_writer *writer, const vni_fragment *fragment);
// These two are followed by their runs: the guest's own, and one for each player.
void vni_put_report(vni_writer *writer, const vni_report_packet *report);
void vni_put_inputs(vni_writer *writer, const vni_inputs_packet *inputs);

static inline uint32_t vni_fragment_count(uint32_t total) {
    return (total + VNI_FRAGMENT_SIZE - 1) / VNI_FRAGMENT_SIZE;
}

static inline size_t vni_fragment_size(const vni_fragment *fragment) {
    uint32_t left = fragment->total - fragment->index * VNI_FRAGMENT_SIZE;
    return left < VNI_FRAGMENT_SIZE ? left : VNI_FRAGMENT_SIZE;
}

#endif
