// Online play, by prediction and rollback. vn_run does all of this by itself. A host with its own
// loop links vernier::net, which needs only vernier::sim and owns no socket:
//
//     vn_net *net = vn_net_create(&(vn_net_desc){transport, content, make_game, read_input});
//     for (each frame) { vn_net_update(net, now); draw(world); }
//
// One peer is the host, and the others are its guests. A tick is *final* once it has run with the
// input that the host has settled for all players. Later ones are guesses, and will run again.
#ifndef VERNIER_NET_H
#define VERNIER_NET_H

#include <vernier/replay.h>
#include <vernier/transport.h>

/// The most peers that only watch, the most in all, and the room for a peer's name in bytes.
enum {
    VN_MAX_SPECTATORS = 8,
    VN_MAX_MEMBERS = VN_MAX_PLAYERS + VN_MAX_SPECTATORS,
    VN_PEER_NAME_SIZE = 32,
};

/// One peer's session of online play, from the lobby through any number of games.
typedef struct vn_net vn_net;

/// What the host has chosen for a game.
typedef struct vn_net_game {
    uint64_t seed;
    uint32_t mode; // the game's own start parameter; check it, as the host is not trusted
    int players;   // for vn_world_desc
} vn_net_game;

/// How a tick of an online game has run.
typedef struct vn_net_tick {
    bool final;  // nothing can take it back. Each tick is final once, in order
    bool repeat; // it has run before with the same outcome, so there is nothing new to show
} vn_net_tick;

/// Describes a session. It needs the first four members; zero is a good default for the others.
/// Of the session's functions, its callbacks may call only vn_net_status_of.
typedef struct vn_net_desc {
    vn_transport transport;    // the session closes it, even if it cannot be created
    const vn_content *content; // all peers must have the same
    /// Makes the world of a new game, and returns a timeline of it, which gets only final ticks and
    /// must not rewind. Both stay yours, and it may free those of the game before. NULL ends the
    /// session. A guest whose world differs from the host's gets a save of that.
    vn_timeline *(*start)(void *user, const vn_net_game *game);
    /// Returns a player's input for a coming tick. The host is also asked for those who are away,
    /// and must then answer their menus.
    vn_player_input (*input)(void *user, const vn_world *world, int player);
    /// Follows each run of a tick. Show those that are no repeat, through a vn_once. Take scores
    /// and all else that leaves the game from the final ones.
    void (*ticked)(void *user, vn_world *world, vn_net_tick tick);
    /// Is called before a wrong guess is taken back, and with `done` once the world is at the
    /// same tick again. The difference is what a view smooths.
    void (*correcting)(void *user, const vn_world *world, bool done);
    void *user;

    int seats;             // makes this peer the host, of up to so many players
    bool spectator;        // a guest only watches
    const char *game_name; // a name that all peers must agree on
    const char *name;      // the player's, which is cut to fit
    uint32_t end_tick;     // the world stops at this count of ticks (never)
    vn_allocator allocator;
    vn_log log; // is warned of guests who were refused
} vn_net_desc;

/// Creates a session, as the host or as a guest. Returns NULL on failure, with the cause in the
/// log.
VN_API vn_net *vn_net_create(const vn_net_desc *desc);

/// Leaves a session, and frees it. Do so before freeing its world, which is left at its last final
/// tick. NULL is allowed.
VN_API void vn_net_free(vn_net *net);

/// Receives, takes back wrong guesses, runs the ticks that are due, and sends. Call it on each
/// frame, in menus too, with a time in seconds.
VN_API void vn_net_update(vn_net *net, double now);

/// Makes the host start a game, or the next one, with all players who are in. It calls `start`, and
/// gives VN_ERROR_DATA if that ends the session. VN_ERROR_ARGUMENT on a guest, and after the end.
VN_API vn_result vn_net_start(vn_net *net, uint64_t seed, uint32_t mode);

/// What a session is doing.
typedef enum vn_net_phase {
    VN_NET_JOINING, // the host has not answered yet
    VN_NET_LOBBY,   // no game has started
    VN_NET_LOADING, // a save is on its way, or the host waits for the players to be ready
    VN_NET_PLAYING,
    VN_NET_ENDED, // for good; the world is at its last final tick
} vn_net_phase;

/// Why a session has ended.
typedef enum vn_net_cause {
    VN_NET_NO_CAUSE,
    VN_NET_UNREACHABLE, // the transport has failed, or the host does not answer
    VN_NET_FULL,
    VN_NET_MISMATCH, // the host has another game, other data or another version
    VN_NET_HOST_LEFT,
    VN_NET_DESYNC, // final ticks differ between peers
    VN_NET_FAILED, // a tick has failed, or memory has run out
} vn_net_cause;

/// One of the peers in a session.
typedef struct vn_net_member {
    char name[VN_PEER_NAME_SIZE]; // valid UTF-8 with no control character; may be ""
    int player;                   // from 1; 0 for one who watches this game
    bool spectator;               // it will not play in the next one either
    bool local;
    bool late;    // the game waits for this player
    float ping;   // the seconds to the host and back
    vn_peer peer; // the transport's number for a guest, which only the host knows
} vn_net_member;

/// All that a session can tell.
typedef struct vn_net_status {
    vn_net_phase phase;
    vn_net_cause cause;
    char message[768]; // the cause, for the player; of a desync, with the first field that differs

    vn_net_member members[VN_MAX_MEMBERS]; // the host comes first
    int member_count, seats;
    int seats_taken;   // by those who would play in the next game
    int player;        // the local one, from 1; 0 for a spectator
    const char *route; // the transport's word for the way to the host, or to the first guest

    uint32_t final_tick; // how many ticks are final
    bool delivered; // no peer needs this one any more to reach that tick, or to compare the end
    bool stalled;   // it has waited for input long enough to say so
    float blend;    // from 0 to 1: where to draw between the tick before the last, and the last
    float pace;     // 1, or more or less to stay in step
    int delay;      // the ticks by which local input is held back

    // Since the session began.
    uint32_t rollbacks;     // wrong guesses that were taken back
    uint32_t stalled_ticks; // that were due, and had to wait for input
    uint64_t bytes_sent;    // as given to the transport
} vn_net_status;

/// Returns a session's status, which lasts as long as the session and changes with each update.
VN_API const vn_net_status *vn_net_status_of(const vn_net *net);

#endif
