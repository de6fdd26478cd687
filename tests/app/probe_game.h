// A game just large enough to use all that vn_run offers.
#ifndef PROBE_GAME_H
#define PROBE_GAME_H

#include <vernier/vernier.h>

typedef struct {
    int32_t points;
} Bounty;
VN_COMPONENT(Bounty, "bounty", VN_I32(points));

// The leaky modes keep state outside the world, as no game may: in a tick, or in `start`.
enum { PROBE_NORMAL, PROBE_HEAD_START, PROBE_LEAKY, PROBE_LEAKY_START, PROBE_FANFARE };
extern const char *const probe_modes[];

typedef struct {
    int32_t score, mode, presses;
    bool over, won;
} Probe;
VN_COMPONENT(Probe, "probe", VN_I32(score), VN_ENUM(mode, .choices = probe_modes), VN_I32(presses),
             VN_BOOL(over), VN_BOOL(won));

vn_game_desc probe_game(void);

#endif
