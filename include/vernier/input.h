// Input reaches a world as named actions, per player, and only through vn_tick.
// Players count from 1. A scene's `controls` bind the actions to keys, buttons and sticks.
#ifndef VERNIER_INPUT_H
#define VERNIER_INPUT_H

#include <vernier/maths.h>

enum { VN_MAX_PLAYERS = 4, VN_MAX_ACTIONS = 32 };

/// What one player does during one tick. It has no padding, so it can be compared and sent as is.
typedef struct vn_player_input {
    uint8_t actions[VN_MAX_ACTIONS]; // 0 to 255, in the order in which the scene first names them
    float pointer_x, pointer_y;      // in world units
} vn_player_input;

typedef struct vn_input {
    vn_player_input players[VN_MAX_PLAYERS];
} vn_input;

/// Sets an action in `input` to `amount`, from 0 to 1. Bots and hosts fill their input with it.
VN_API vn_result vn_hold(const vn_world *world, vn_input *input, int player, const char *action,
                         float amount);

/// Sets two opposed actions from `amount`, which is from -1, for `negative`, to 1.
VN_API vn_result vn_hold_axis(const vn_world *world, vn_input *input, int player,
                              const char *negative, const char *positive, float amount);

/// How far an action is held in this tick, from 0 to 1.
VN_API float vn_action(const vn_world *world, int player, const char *action);

/// Two opposed actions as one number, from -1 to 1: `vn_axis(world, 1, "left", "right")`.
VN_API float vn_axis(const vn_world *world, int player, const char *negative, const char *positive);

/// Whether an action is held in this tick and was not in the one before.
VN_API bool vn_pressed(const vn_world *world, int player, const char *action);

/// The point in the world at which a player's pointer aims.
VN_API vn_vec3 vn_pointer(const vn_world *world, int player);

/// Whether that point differs from the last tick's, as it does when the player steers by mouse.
VN_API bool vn_pointer_moved(const vn_world *world, int player);

#endif
