// Rollback netcode, as one peer sees it. The other player's input comes some ticks late, so the
// peer guesses it. When a guess proves wrong, it goes back and runs those ticks again.
#include <vernier/vernier.h>

#include <stdio.h>
#include <string.h>

enum { TICKS = 600, LAG = 6, SLOTS = LAG + 1, SNAPSHOT_ROOM = 1 << 14 };

static const char scene[] =
    "controls: {fire: space, player2: {fire: enter}}\n"
    "prefabs:\n"
    "  shot: {radius: 0.2, attack: 1, speed: 30}\n"
    "  ship: {radius: 1, defense: 999, weapon: {shot: shot, cooldown: 0.2, action: fire}}\n"
    "entities:\n"
    "  - {prefab: ship, player: 1, position: [0, -10]}\n"
    "  - {prefab: ship, player: 2, position: [0, 10], rotation: 180}\n";

typedef struct {
    vn_world *world;
    vn_once *once;
    vn_input inputs[TICKS];
    uint64_t snapshots[SLOTS][SNAPSHOT_ROOM / 8]; // vn_snapshot_size tells what one needs
    int rollbacks, hits_heard;
} Peer;

// Stands for the keyboards and the network.
static vn_input true_input(const vn_world *world, int tick) {
    vn_input input = {0};
    vn_hold(world, &input, 1, "fire", (float)(tick % 50 < 20));
    vn_hold(world, &input, 2, "fire", (float)(tick % 70 < 30));
    return input;
}

static void step(Peer *peer, int tick) {
    vn_snapshot(peer->world, peer->snapshots[tick % SLOTS], SNAPSHOT_ROOM);
    vn_tick(peer->world, &peer->inputs[tick]);
    vn_event event; // each comes once, however often its tick runs
    for (int i = 0; vn_once_next(peer->once, peer->world, &i, &event);) {
        peer->hits_heard += event.type == VN_EVENT_HIT;
    }
}

// Player 2's input for tick `then` has come, and the world has run `now` ticks.
static void receive(Peer *peer, int then, int now, vn_player_input late) {
    vn_player_input guess = peer->inputs[then].players[1];
    if (memcmp(guess.actions, late.actions, sizeof late.actions) == 0) return;
    for (int tick = then; tick < TICKS; tick++) peer->inputs[tick].players[1] = late;
    vn_restore(peer->world, peer->snapshots[then % SLOTS], SNAPSHOT_ROOM);
    for (int tick = then; tick < now; tick++) step(peer, tick);
    peer->rollbacks++;
}

static void play(Peer *peer, vn_world *without_lag) {
    int hits = 0;
    for (int time = 0; time < TICKS + LAG; time++) {
        if (time >= LAG) {
            vn_input input = true_input(without_lag, time - LAG);
            receive(peer, time - LAG, time < TICKS ? time : TICKS, input.players[1]);
            vn_tick(without_lag, &input);
            VN_EACH_EVENT(without_lag, hit, VN_EVENT_HIT) hits++;
        }
        if (time >= TICKS) continue;
        peer->inputs[time].players[0] = true_input(peer->world, time).players[0];
        step(peer, time);
    }
    printf("%d rollbacks, %d of %d hits heard, and the hashes %s\n", peer->rollbacks,
           peer->hits_heard, hits,
           vn_hash(peer->world) == vn_hash(without_lag) ? "agree" : "differ");
}

int main(void) {
    vn_content *content = vn_import_scene_bytes(&(vn_bytes){scene, sizeof scene - 1}, NULL);
    if (!content) return 1;
    Peer peer = {vn_world_create(&(vn_world_desc){content}), vn_once_create(NULL)};
    vn_world *without_lag = vn_world_create(&(vn_world_desc){content});
    bool ready = peer.world && peer.once && without_lag;
    if (ready) play(&peer, without_lag);
    vn_world_free(without_lag);
    vn_world_free(peer.world);
    vn_once_free(peer.once);
    vn_content_free(content);
    return ready ? 0 : 1;
}
