// A game for four, with faults that the environment switches on.
#include <vernier/vernier.h>

#include <stdlib.h>

typedef struct {
    int32_t score, luck, players, played[VN_MAX_PLAYERS];
} Duel;
VN_COMPONENT(Duel, "duel", VN_I32(score), VN_I32(luck), VN_I32(players), VN_I32(played));

static void start(vn_world *world) { vn_state(world, Duel)->players = vn_player_count(world); }

static void count(vn_world *world) {
    Duel *duel = vn_state(world, Duel);
    VN_EACH_EVENT(world, hit, VN_EVENT_HIT) duel->score++;
    duel->luck = getenv("DUEL_CHEATS") && vn_tick_count(world) >= 50 ? 13 : 7;
    for (int i = 0; i < VN_MAX_PLAYERS; i++) {
        if (vn_action(world, i + 1, "fire") > 0) duel->played[i] = (int32_t)vn_tick_count(world);
    }
}

static void bot(const vn_world *world, vn_input *input) {
    for (int player = 1; player <= VN_MAX_PLAYERS; player++) {
        int tick = (int)vn_tick_count(world) + 5 * player;
        vn_hold(world, input, player, "fire", 1);
        vn_hold(world, input, player, "left", tick % 23 < 9);
        vn_hold(world, input, player, "go", tick % 31 < 14);
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for a function that it wraps
double __real_vni_platform_clock(void);
double __wrap_vni_platform_clock(void);
double __wrap_vni_platform_clock(void) {
    return __real_vni_platform_clock() * (getenv("DUEL_HURRIES") ? 1.01 : 1);
}
// NOLINTEND(bugprone-reserved-identifier)

int main(int argc, char **argv) {
    return vn_run(argc, argv,
                  &(vn_game_desc){"duel.yaml", "duel", .types.state = VN_TYPE(Duel), .start = start,
                                  .after_tick = count, .bot = bot});
}
