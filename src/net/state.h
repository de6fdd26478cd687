// The inside of a session, shared by its files.
//
// The host keeps the one true log of input. It passes on each player's as it comes, and writes that
// of a player who is away. So peers never have to agree on anything but what the host has said.
#ifndef VNI_NET_STATE_H
#define VNI_NET_STATE_H

#include "net/clock.h"
#include "net/connection.h"
#include "net/rollback.h"
#include "net/transfer.h"

// Seconds between the packets of a game, and between those of a lobby.
#define VNI_PLAY_PERIOD (1.0 / 60)
#define VNI_LOBBY_PERIOD 0.1
// For how long peers try to name the field of a desync.
#define VNI_DESYNC_SECONDS 5.0

// A guest, as the host knows it.
typedef struct vni_guest {
    vni_connection connection;
    char name[VN_PEER_NAME_SIZE];
    bool is_spectator;
    int player;       // in this game, or 0
    bool is_live;     // it gives its own input; until it has caught up, the host does
    bool is_watching; // it has this game's world, and wants input
    uint32_t known[VN_MAX_PLAYERS];
    uint32_t compared; // the latest checkpoint that it has found to be right
    bool is_late;      // the game waits for it now
    double late;       // the seconds for which it has lately done so
    double came_at;
    double next_roster;
    vni_wish wish;
    vni_upload upload;
    double next_upload;
} vni_guest;

// Who last had a seat that is empty.
typedef struct vni_seat {
    vn_peer holder;
    char name[VN_PEER_NAME_SIZE];
    double left_at;
    bool is_kept; // that one did not mean to leave
} vni_seat;

typedef struct vni_host_side {
    vni_guest guests[VN_MAX_MEMBERS - 1]; // in the order in which they came
    int count;
    vni_seat seats[VN_MAX_PLAYERS];
    uint64_t start_hash;
    vn_peer last_refused;
    double refused_at;
} vni_host_side;

typedef struct vni_guest_side {
    vni_connection connection;
    double next_hello;
    bool has_left; // the host; what it has settled is still played
    bool has_position;
    double position, measured_at; // the host's, by its latest packet; and when that was last used
    struct {
        uint32_t tick, hash;
    } claims[VNI_CHECKPOINTS]; // the host's checkpoints
    uint32_t latest_claim;
    vni_wish wish;
    vni_download download;
} vni_guest_side;

struct vn_net {
    vn_net_desc desc;
    vni_hello hello; // who this peer is
    vn_net_status status;
    int rate;

    bool has_time;
    double now;
    double elapsed; // since the last update, but short, so that a freeze here times nobody out

    uint32_t round;
    vn_net_game game;
    vni_rollback rollback;
    vni_clock clock;
    bool is_running; // all players have been ready
    double stalled;  // seconds since a tick last ran, while one is due
    uint32_t desync; // the tick of a checkpoint that differs, or 0
    double desync_age;

    vni_host_side host;
    vni_guest_side guest;
    vni_packet packet; // too large for a small stack
    unsigned char outgoing[VN_MAX_PACKET];
};

static inline bool vni_is_host(const vn_net *net) { return net->desc.seats > 0; }

// net.c

// Starts a packet to a peer, and sends it.
vni_writer vni_net_write(vn_net *net, const vni_connection *connection, vni_packet_kind kind);
void vni_net_send(vn_net *net, const vni_connection *connection, const vni_writer *packet);
void vni_net_goodbye(vn_net *net, const vni_connection *connection, vn_net_cause cause,
                     const char *detail);

// Ends the session, unless it has ended, and tells the others. `detail` may be "".
void vni_net_end(vn_net *net, vn_net_cause cause, const char *detail);
// The same, for worlds that differ in a way that could not be found.
void vni_net_end_desync(vn_net *net);

// game.c

// Makes the world of `game`. False if that has ended the session.
bool vni_net_begin_game(vn_net *net);
// Ends the session if a save has put the world past its end. True if it has.
bool vni_net_is_past_end(vn_net *net);
// Runs the ticks that are due.
void vni_net_advance(vn_net *net);
// How many ticks a player may run past those that are settled.
uint32_t vni_net_window(const vn_net *net);
// Adds a player's input to a stream, up to the tick for which local input is due.
void vni_net_sample(vn_net *net, vni_input_stream *stream, int player);

// admission.c

vni_guest *vni_guest_of(vni_host_side *host, vn_peer peer);
const vni_guest *vni_guest_in_seat(const vni_host_side *host, int player);
int vni_count_guests(const vni_host_side *host, bool spectators, double least_silence);

void vni_host_admit(vn_net *net, vn_peer peer, const vni_packet *packet);
void vni_host_seat_the_waiting(vn_net *net);
void vni_host_drop(vn_net *net, vni_guest *guest, bool may_return);
void vni_host_leave(vn_net *net, vn_net_cause cause, const char *detail);

// host.c and guest.c. An update receives, advances, and then sends.

void vni_host_receive(vn_net *net, vn_peer from, const vni_packet *packet);
void vni_host_fill(vn_net *net); // the input of the host, and of those who are away
void vni_host_send(vn_net *net);

void vni_guest_receive(vn_net *net, const vni_packet *packet);
void vni_guest_send(vn_net *net);

#endif
