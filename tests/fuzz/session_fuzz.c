// Packets from a peer that lies, to a host and to a guest in the middle of a game. The input is a
// series of changes to the packets that they really send, so it gets far past the parser.
#include <vernier/vernier.h>

#include <stdlib.h>
#include <string.h>

enum { FRAMES = 80, QUEUE = 64 };

static const char scene[] = "controls: {fire: space}\n"
                            "prefabs:\n"
                            "  shot: {radius: 1, attack: 1, speed: 30, lifetime: 0.2}\n"
                            "  ship: {radius: 9, defense: 9, weapon: {shot: shot, action: fire}}\n"
                            "entities: [{prefab: ship, player: 1}, {prefab: ship, player: 2}]\n";

typedef struct side {
    vn_net *net;
    vn_world *world;
    vn_timeline *timeline;
    struct side *other;
    unsigned char inbox[QUEUE][VN_MAX_PACKET];
    size_t sizes[QUEUE];
    unsigned put, taken;
} side;

static vn_content *content;
static const uint8_t *choices;
static size_t choices_left;

static uint8_t choice(void) {
    if (choices_left == 0) return 0;
    choices_left--;
    return *choices++;
}

static void ignore(void *user, const vn_message *message) { (void)user, (void)message; }

static void send_changed(void *user, vn_peer to, const void *packet, size_t size) {
    side *receiver = ((side *)user)->other;
    uint8_t change = choice();
    (void)to;
    if (size == 0 || size > VN_MAX_PACKET) abort();
    if (change == 1 || receiver->put - receiver->taken == QUEUE) return;
    unsigned char *bytes = memcpy(receiver->inbox[receiver->put % QUEUE], packet, size);
    for (int i = 0; i < change >> 5; i++) {
        size_t at = choice() % size;
        bytes[at] = choice();
    }
    if (change == 2) {
        size = 1 + choice() * 4U;
        for (size_t i = 0; i < size; i++) bytes[i] = choice();
    }
    receiver->sizes[receiver->put++ % QUEUE] = size;
}

static size_t receive(void *user, vn_peer *from, void *packet) {
    side *s = user;
    if (s->taken == s->put) return 0;
    *from = 0;
    memcpy(packet, s->inbox[s->taken % QUEUE], s->sizes[s->taken % QUEUE]);
    return s->sizes[s->taken++ % QUEUE];
}

static void close_game(side *s) {
    vn_timeline_free(s->timeline);
    vn_world_free(s->world);
}

static vn_timeline *start(void *user, const vn_net_game *game) {
    side *s = user;
    close_game(s);
    s->world = vn_world_create(&(vn_world_desc){content, .seed = game->seed, .threads = 1,
                                                .log = {ignore}, .players = game->players});
    if (!s->world) abort();
    return s->timeline = vn_timeline_create(s->world, &(vn_timeline_desc){.record = true});
}

static vn_player_input input(void *user, const vn_world *world, int player) {
    (void)user;
    return (vn_player_input){{(vn_tick_count(world) + (uint32_t)player) % 5 ? 255 : 0}};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static side sides[2];
    if (!content) content = vn_import_scene_bytes(&(vn_bytes){scene, sizeof scene - 1}, NULL);
    choices = data;
    choices_left = size;
    for (int i = 0; i < 2; i++) {
        side *s = memset(&sides[i], 0, sizeof *s);
        s->other = &sides[!i];
        s->net = vn_net_create(&(vn_net_desc){{s, send_changed, receive},
                                              content,
                                              start,
                                              input,
                                              .user = s,
                                              .seats = i ? 0 : 2,
                                              .log = {ignore}});
        if (!s->net) abort();
    }
    uint8_t restart = choice();
    for (int frame = 0; frame < FRAMES && (choices_left || frame < 8); frame++) {
        if (frame == 2 || frame == restart) vn_net_start(sides[0].net, 1, 0);
        for (int i = 0; i < 2; i++) vn_net_update(sides[i].net, frame * (restart % 2 ? 0.1 : 0.02));
    }
    for (int i = 0; i < 2; i++) {
        vn_net_free(sides[i].net);
        close_game(&sides[i]);
    }
    return 0;
}
