// The fields of a game's state that the engine knows by name: see game.h.
#ifndef VNI_GAME_STATE_H
#define VNI_GAME_STATE_H

#include <vernier/game.h>

// The name of a mode; NULL past the last.
const char *vni_mode_name(const vn_game_desc *game, int mode);
const char *vni_mode_name_in(const vn_type *state, int mode);

int vni_state_mode(const vn_world *world);
void vni_state_set_mode(vn_world *world, int mode);

// Reads the score, or the best one if the field is an array. False if the state has none.
bool vni_state_score(const vn_world *world, int64_t *score);

// A bool field such as "over"; false if the state lacks it.
bool vni_state_flag(const vn_world *world, const char *name);

// How a game stands.
typedef struct vni_outcome {
    int mode;
    int64_t score;
    int leader; // the one player, from 1, who has that score; 0 if several do
    bool has_score, over, won, quit;
} vni_outcome;

vni_outcome vni_outcome_of(const vn_world *world);

#endif
