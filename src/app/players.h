// How many play: what the scene allows, what a mode fixes, and whose controls are in use.
#ifndef VNI_PLAYERS_H
#define VNI_PLAYERS_H

#include "app/cli/options.h"

// The most who can play, by `shell.players` or else by the modes; 0 if the scene does not say.
int vni_most_players(const vn_content *content);
// How many players the scene has controls for, which is 1 at least.
int vni_control_sets(const vn_content *content);
// The most who can play on one machine.
int vni_most_local_players(const vn_content *content);

// For how many players the scene says that a mode is; 0 for any number.
int vni_mode_players(const vn_content *content, int mode);
// Whether the mode can be played by that many.
bool vni_mode_suits(const vn_content *content, int mode, int players);
// The wanted mode if it suits that many players, or else the first that does.
int vni_mode_for(const vn_content *content, int wanted, int players);

// How many play in a world; 0 if it cannot be told, as the game may read any set of controls.
int vni_players_in(const vn_world *world);

// False, with the cause on standard error, if the game cannot have as many as --players says.
bool vni_check_players(const vni_options *options, const vn_content *content);

#endif
