// An online game under your own loop, on your own network. Here both peers are in one program, and
// the network is two queues that lose every fifth packet and hold the rest back for 50 ms.
#include <vernier/vernier.h>

#include <stdio.h>
#include <string.h>

enum { TICKS = 600, QUEUE = 64 };

static const char scene[] =
    "controls: {fire: space}\n"
    "prefabs:\n"
    "  shot: {radius: 0.2, attack: 1, speed: 30}\n"
    "  ship: {radius: 1, defense: 999, weapon: {shot: shot, cooldown: 0.2, action: fire}}\n"
    "entities:\n"
    "  - {prefab: ship, player: 1, position: [0, -10]}\n"
    "  - {prefab: ship, player: 2, position: [0, 10], rotation: 180}\n";

typedef struct {
    double due;
    size_t size;
    unsigned char bytes[VN_MAX_PACKET];
} Packet;

typedef struct Peer {
    const vn_content *content;
    struct Peer *other;
    Packet inbox[QUEUE];
    int written, read, sent;
    double now;
    vn_net *net;
    vn_world *world;
    vn_timeline *timeline;
    int hits;
} Peer;

// The transport. With one guest, each side can call the other 0.

static void send_packet(void *user, vn_peer to, const void *bytes, size_t size) {
    Peer *peer = user, *other = peer->other;
    if (to != 0 || ++peer->sent % 5 == 0 || other->written - other->read == QUEUE) return;
    Packet *packet = &other->inbox[other->written++ % QUEUE];
    *packet = (Packet){peer->now + 0.05, size};
    memcpy(packet->bytes, bytes, size);
}

static size_t receive_packet(void *user, vn_peer *from, void *bytes) {
    Peer *peer = user;
    const Packet *packet = &peer->inbox[peer->read % QUEUE];
    if (peer->read == peer->written || packet->due > peer->now) return 0;
    peer->read++;
    *from = 0;
    memcpy(bytes, packet->bytes, packet->size);
    return packet->size;
}

// The game.

static void free_game(Peer *peer) {
    vn_timeline_free(peer->timeline);
    vn_world_free(peer->world);
}

static vn_timeline *start(void *user, const vn_net_game *game) {
    Peer *peer = user;
    free_game(peer);
    peer->world = vn_world_create(
        &(vn_world_desc){peer->content, .seed = game->seed, .players = game->players});
    peer->timeline = peer->world ? vn_timeline_create(peer->world, &(vn_timeline_desc){0}) : NULL;
    return peer->timeline;
}

// Stands for the keyboard.
static vn_player_input read_input(void *user, const vn_world *world, int player) {
    (void)user;
    vn_input input = {0};
    vn_hold(world, &input, player, "fire", (float)((int)vn_tick_count(world) / 20 % 3 != player));
    return input.players[player - 1];
}

static void ticked(void *user, vn_world *world, vn_net_tick tick) {
    Peer *peer = user;
    if (!tick.final) return;
    VN_EACH_EVENT(world, hit, VN_EVENT_HIT) peer->hits++;
}

static vn_net *meet(Peer *peer, int seats) {
    return vn_net_create(&(vn_net_desc){{peer, send_packet, receive_packet},
                                        peer->content,
                                        start,
                                        read_input,
                                        ticked,
                                        .user = peer,
                                        .seats = seats,
                                        .end_tick = TICKS});
}

static bool play(Peer *host, Peer *guest) {
    const vn_net_status *a = vn_net_status_of(host->net), *b = vn_net_status_of(guest->net);
    for (int frame = 0; a->final_tick < TICKS || b->final_tick < TICKS; frame++) {
        host->now = guest->now = frame / 60.0;
        vn_net_update(host->net, host->now);
        vn_net_update(guest->net, guest->now);
        if (a->phase == VN_NET_ENDED || b->phase == VN_NET_ENDED) return false;
        if (a->phase == VN_NET_LOBBY && a->seats_taken == 2) vn_net_start(host->net, 1, 0);
    }
    printf("%u rollbacks, %d and %d hits, and the hashes %s\n", a->rollbacks + b->rollbacks,
           host->hits, guest->hits,
           vn_hash(host->world) == vn_hash(guest->world) ? "agree" : "differ");
    return true;
}

int main(void) {
    vn_content *content = vn_import_scene_bytes(&(vn_bytes){scene, sizeof scene - 1}, NULL);
    if (!content) return 1;
    static Peer peers[2];
    for (int i = 0; i < 2; i++) {
        peers[i] = (Peer){content, &peers[1 - i]};
        peers[i].net = meet(&peers[i], i == 0 ? 2 : 0);
    }
    bool has_played = peers[0].net && peers[1].net && play(&peers[0], &peers[1]);
    for (int i = 0; i < 2; i++) {
        vn_net_free(peers[i].net);
        free_game(&peers[i]);
    }
    vn_content_free(content);
    return has_played ? 0 : 1;
}
