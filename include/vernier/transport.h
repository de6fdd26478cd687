// How the packets of an online game travel. Every guest talks only to the host. Fill in a
// vn_transport for a store's network, or open one of the engine's, which are in vernier::transport.
#ifndef VERNIER_TRANSPORT_H
#define VERNIER_TRANSPORT_H

#include <vernier/base.h>

/// The most bytes in a packet, the fewest characters in a code, and the room for one that
/// vn_room_new_code makes.
enum { VN_MAX_PACKET = 1100, VN_MIN_CODE = 12, VN_CODE_SIZE = 32 };

/// A transport's number for one of the host's guests. On a guest, the host is 0.
typedef uint64_t vn_peer;

/// Carries packets between a host and its guests. They may be lost, doubled or out of order, but
/// never changed, or given as another peer's. No function may block.
typedef struct vn_transport {
    void *user;
    /// Sends a packet of 1 to VN_MAX_PACKET bytes, or drops it.
    void (*send)(void *user, vn_peer to, const void *packet, size_t size);
    /// Copies the next packet into VN_MAX_PACKET bytes of room, and returns its size; 0 for none.
    size_t (*receive)(void *user, vn_peer *from, void *packet);
    /// Optional. It is called before each round of receiving and sending, with a time in seconds.
    /// Returns NULL, or for the player why it has failed for good. That text lasts until `close`.
    const char *(*update)(void *user, double now);
    /// Optional. Returns a static word for the way to a peer, such as "udp", "relay" or "webrtc".
    const char *(*route)(void *user, vn_peer peer);
    /// Optional. Sends what still waits, and frees the transport.
    void (*close)(void *user);
} vn_transport;

/// Describes a game on UDP, for a LAN or a known address.
typedef struct vn_udp_desc {
    const char *address; // "name:port" or "[::1]:port": where the host listens
    bool host;
    const char *code; // only those who know it can read or join; NULL for an open game
    vn_log log;
} vn_udp_desc;

/// Opens a transport over UDP. On failure the cause is in the log. A browser has no UDP.
VN_API vn_result vn_udp_open(vn_transport *transport, const vn_udp_desc *desc);

/// Describes a room, in which players meet through an MQTT broker.
typedef struct vn_room_desc {
    const char *broker; // "name:port" on a desktop; a ws:// or wss:// address in a browser
    const char *code;   // at least VN_MIN_CODE characters; the room's topic and key come from it
    bool host;
    bool relay;       // never tries a direct way, so that no peer learns this one's address
    const char *stun; // "name:port" of a server that tells a peer its public address; or NULL
    const char *turn, *turn_user, *turn_password; // a turn: or turns: address for browsers; or NULL
    vn_log log;
} vn_room_desc;

/// Opens a transport through a broker, which relays until a direct way is found: UDP between
/// desktops, or WebRTC between browsers. On failure the cause is in the log. A broker that cannot
/// be reached is reported by the transport's `update`.
VN_API vn_result vn_room_open(vn_transport *transport, const vn_room_desc *desc);

/// Writes a new random code, which is too long to guess and safe in a link.
VN_API vn_result vn_room_new_code(char code[VN_CODE_SIZE]);

#endif
