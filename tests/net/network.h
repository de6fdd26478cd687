// Peers of a small game, on a simulated network with a simulated clock.
#ifndef TEST_NETWORK_H
#define TEST_NETWORK_H

#include "base/hash.h"
#include "support/worlds.h"

enum { PEERS = 16, IN_FLIGHT = 4096, KEPT_TICKS = 1 << 14 };

typedef struct {
    int32_t score, luck;
} Tally;
VN_COMPONENT(Tally, "tally", VN_I32(score), VN_I32(luck));

typedef struct network network;

typedef struct peer {
    network *network;
    vn_net *net;
    const vn_net_status *status;
    vn_world *world;
    vn_timeline *timeline;

    // What a test may set.
    double speed, period; // of its clock (1), and of its frames (1/60)
    bool is_cut, is_frozen;
    uint32_t fault_tick; // from which its `luck` is wrong
    int dust;            // entities that its `start` adds
    bool holds_still;

    uint64_t random;
    double clock, next_frame;
    vn_player_input held;
    int games, choices_made, corrections, packets;
    uint32_t last_final, guessed_runs, most_in_update, in_update;
    uint64_t final_hashes[KEPT_TICKS];
    float slowest, fastest;
    char warnings[1024];
} peer;

typedef struct parcel {
    int from, to;
    double due;
    size_t size;
    unsigned char bytes[VN_MAX_PACKET];
} parcel;

struct network {
    vn_bytes scene;
    vn_content *content;
    double now;
    double ping, jitter, loss, doubling; // of each way between the host and a guest
    uint64_t random;
    uint32_t end_tick;
    peer peers[PEERS]; // the first is the host
    int count;
    parcel parcels[IN_FLIGHT];
    int in_flight;
};

static inline double draw(uint64_t *state) {
    *state = vni_hash_word(*state, 1);
    return (double)(*state >> 11) / (double)(1ULL << 53);
}

static inline void post(network *n, int from, int to, const void *bytes, size_t size) {
    assert_in_range(size, 1, VN_MAX_PACKET);
    assert_true(n->in_flight < IN_FLIGHT);
    parcel *p = &n->parcels[n->in_flight++];
    *p = (parcel){from, to, n->now + n->ping / 2 + (draw(&n->random) - 0.5) * n->jitter, size};
    memcpy(p->bytes, bytes, size);
}

static inline void send_parcel(void *user, vn_peer to, const void *bytes, size_t size) {
    peer *p = user;
    network *n = p->network;
    const peer *receiver = &n->peers[to];
    p->packets++;
    if (p->is_cut || receiver->is_cut || !receiver->net || receiver->is_frozen ||
        receiver->status->phase == VN_NET_ENDED || draw(&n->random) < n->loss)
        return;
    do post(n, (int)(p - n->peers), (int)to, bytes, size);
    while (draw(&n->random) < n->doubling);
}

static inline size_t receive_parcel(void *user, vn_peer *from, void *bytes) {
    const peer *p = user;
    network *n = p->network;
    parcel *first = NULL;
    for (parcel *at = n->parcels; at < n->parcels + n->in_flight; at++) {
        if (&n->peers[at->to] == p && at->due <= n->now && (!first || at->due < first->due))
            first = at;
    }
    if (!first) return 0;
    size_t size = first->size;
    *from = (vn_peer)first->from;
    memcpy(bytes, first->bytes, size);
    *first = n->parcels[--n->in_flight];
    return size;
}

static inline void keep_tally(vn_world *world) {
    const peer *p = vn_user(world);
    Tally *tally = vn_state(world, Tally);
    tally->score += count_events(world, VN_EVENT_HIT);
    tally->luck = p && p->fault_tick && vn_tick_count(world) >= p->fault_tick ? 13 : 7;
}

static inline vn_world *duel_world(const vn_content *content, const vn_net_game *game, peer *p) {
    vn_world *world = vn_world_create(&(vn_world_desc){content, .seed = game->seed, .threads = 1,
                                                       .user = p, .players = game->players});
    assert_non_null(world);
    assert_int_equal(vn_add_system(world, &(vn_system){"tally", keep_tally, VN_AFTER_TICK}), VN_OK);
    return world;
}

static inline void close_game(peer *p) {
    vn_timeline_free(p->timeline);
    vn_world_free(p->world);
    p->timeline = NULL;
    p->world = NULL;
}

static inline vn_timeline *start_duel(void *user, const vn_net_game *game) {
    peer *p = user;
    close_game(p);
    p->world = duel_world(p->network->content, game, p);
    for (int i = 0; i < p->dust; i++) vn_spawn(p->world, "dust", NULL);
    p->games++;
    p->last_final = 0;
    memset(p->final_hashes, 0, sizeof p->final_hashes);
    return p->timeline = vn_timeline_create(p->world, &(vn_timeline_desc){.record = true});
}

// It changes its mind about seven times a second.
static inline vn_player_input mash(void *user, const vn_world *world, int player) {
    peer *p = user;
    if (player != p->status->player) return (vn_player_input){0};
    vn_player_input input = p->held;
    if (!p->holds_still && draw(&p->random) < 0.12) {
        p->held.actions[(int)(draw(&p->random) * 3)] = draw(&p->random) < 0.4 ? 0 : 200;
        p->held.pointer_x = (float)(draw(&p->random) * 60);
        input = p->held;
        input.choice = ++p->choices_made;
    }
    assert_ptr_equal(world, p->world);
    return input;
}

static inline void note_tick(void *user, vn_world *world, vn_net_tick tick) {
    peer *p = user;
    p->guessed_runs += !tick.final;
    if (!tick.final) return;
    uint32_t count = vn_tick_count(world);
    assert_true(count > p->last_final && count < KEPT_TICKS);
    p->last_final = count;
    p->final_hashes[count] = vn_hash(world);
}

static inline void note_correction(void *user, const vn_world *world, bool is_done) {
    peer *p = user;
    if (!is_done) p->in_update = vn_tick_count(world);
    assert_int_equal(p->in_update, vn_tick_count(world));
    p->corrections += is_done;
}

static inline void note_warning(void *user, const vn_message *message) {
    peer *p = user;
    size_t used = strlen(p->warnings);
    (void)snprintf(p->warnings + used, sizeof p->warnings - used, "%s\n", message->text);
}

#define DUEL SOURCE_DIR "/tests/net/processes/duel.yaml"

static inline vn_content *content_of(const vn_bytes *scene, const vn_type *state) {
    vn_content *content = vn_import_scene_bytes(scene, &(vn_content_desc){.types.state = state});
    assert_non_null(content);
    return content;
}

static inline peer *add_peer(network *n, vn_net_desc desc) {
    assert_true(n->count < PEERS);
    peer *p = &n->peers[n->count++];
    p->network = n;
    p->random = vni_hash_word(n->random, (uint64_t)n->count);
    p->clock = draw(&p->random) * 1000;
    p->next_frame = n->now + draw(&p->random) / 60;
    p->speed = p->slowest = p->fastest = 1;
    p->period = 1.0 / 60;
    desc.transport = (vn_transport){p, send_parcel, receive_parcel};
    if (!desc.content) desc.content = n->content;
    if (!desc.start) desc.start = start_duel;
    if (!desc.input) desc.input = mash;
    desc.ticked = note_tick;
    desc.correcting = note_correction;
    desc.user = p;
    desc.end_tick = n->end_tick;
    desc.log = (vn_log){note_warning, p};
    p->net = vn_net_create(&desc);
    assert_non_null(p->net);
    p->status = vn_net_status_of(p->net);
    return p;
}

static inline void remove_peer(peer *p) {
    vn_net_free(p->net);
    p->net = NULL;
    close_game(p);
}

static inline void run_frame(peer *p) {
    uint32_t before = p->world ? vn_tick_count(p->world) : 0;
    vn_net_update(p->net, p->clock);
    uint32_t after = p->world ? vn_tick_count(p->world) : 0;
    if (after > before + p->most_in_update) p->most_in_update = after - before;
    p->slowest = fminf(p->slowest, p->status->pace);
    p->fastest = fmaxf(p->fastest, p->status->pace);
}

static inline void pass_seconds(network *n, double seconds) {
    const double step = 1.0 / 600;
    for (int i = 0; i < (int)(seconds / step + 0.5); i++) {
        n->now += step;
        for (peer *p = n->peers; p < n->peers + n->count; p++) {
            p->clock += step * p->speed;
            if (!p->net || n->now < p->next_frame) continue;
            p->next_frame += p->period / p->speed;
            if (!p->is_frozen) run_frame(p);
        }
    }
}

// The host and its other players, in the lobby.
static inline network *open_network(uint64_t seed, int players, double ping, double loss,
                                    uint32_t end_tick) {
    network *n = calloc(1, sizeof *n);
    assert_non_null(n);
    assert_int_equal(vn_bytes_read(&n->scene, DUEL, NULL), VN_OK);
    n->content = content_of(&n->scene, VN_TYPE(Tally));
    n->random = seed;
    n->ping = ping;
    n->loss = loss;
    n->end_tick = end_tick;
    add_peer(n, (vn_net_desc){.seats = players});
    for (int i = 1; i < players; i++) {
        add_peer(n, (vn_net_desc){0});
        // One by one, so that their seats are in this order.
        for (int tries = 0; tries < 100 && n->peers[0].status->seats_taken <= i; tries++)
            pass_seconds(n, 0.1);
    }
    pass_seconds(n, 1);
    assert_int_equal(n->peers[0].status->seats_taken, players);
    return n;
}

static inline void let_host_start(network *n) {
    assert_int_equal(vn_net_start(n->peers[0].net, n->random % 1000, 0), VN_OK);
}

static inline void close_network(network *n) {
    for (int i = 0; i < n->count; i++) remove_peer(&n->peers[i]);
    vn_content_free(n->content);
    vn_bytes_free(&n->scene);
    free(n);
}

static inline bool is_in(const peer *p) {
    return p->net && !p->is_cut && !p->is_frozen && p->status->phase != VN_NET_ENDED;
}

// Plays to the last tick. Every tick that was final on any peer must have had the host's hash.
static inline void finish_on_one_hash(network *n, double most_seconds) {
    const peer *host = &n->peers[0];
    bool is_done = false;
    for (double until = n->now + most_seconds; !is_done && n->now < until;) {
        pass_seconds(n, 0.05);
        is_done = host->status->delivered;
        for (const peer *p = n->peers; p < n->peers + n->count; p++)
            is_done &= !is_in(p) || p->status->final_tick == n->end_tick;
    }
    assert_string_equal(host->status->message, "");
    assert_true(is_done);
    assert_true(vn_state(host->world, Tally)->score > 10);
    for (const peer *p = n->peers; p < n->peers + n->count; p++) {
        if (is_in(p)) assert_int_equal(vn_hash(p->world), vn_hash(host->world));
        for (uint32_t tick = 1; tick <= n->end_tick; tick++) {
            if (p->final_hashes[tick])
                assert_int_equal(p->final_hashes[tick], host->final_hashes[tick]);
        }
    }
}

static inline void assert_has(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("'%s' is not in '%s'", part, text);
}

#endif
