#include "base/exact.h"
#include "sim/tick.h"
#include "sim/world.h"

static bool is_player(int player) { return player >= 1 && player <= VN_MAX_PLAYERS; }

void vni_read_input(vn_world *world, const vn_input *input) {
    vni_globals *globals = world->globals;
    vn_input now = input ? *input : (vn_input){0};
    for (int i = 0; i < VN_MAX_PLAYERS; i++) {
        now.players[i].pointer_x = vni_in_range_or_zero(now.players[i].pointer_x);
        now.players[i].pointer_y = vni_in_range_or_zero(now.players[i].pointer_y);
    }
    for (uint32_t i = 0; i < world->content->script_count; i++) {
        const vni_script_step *step = &world->content->script[i];
        if (globals->tick < step->from || globals->tick >= step->to) continue;
        now.players[step->player - 1].actions[step->action] = UINT8_MAX;
    }
    globals->previous_input = globals->input;
    globals->input = now;
}

vn_result vn_hold(const vn_world *world, vn_input *input, int player, const char *action,
                  float amount) {
    int index = vni_content_action(world->content, vn_name_of(action));
    if (index < 0 || !is_player(player) || isnan(amount)) return VN_ERROR_ARGUMENT;
    input->players[player - 1].actions[index] =
        (uint8_t)vni_floor_int(vn_clamp(amount, 0, 1) * UINT8_MAX + 0.5f);
    return VN_OK;
}

vn_result vn_hold_axis(const vn_world *world, vn_input *input, int player, const char *negative,
                       const char *positive, float amount) {
    vn_input changed = *input;
    vn_result result = vn_hold(world, &changed, player, negative, -amount);
    if (result == VN_OK) result = vn_hold(world, &changed, player, positive, amount);
    if (result == VN_OK) *input = changed;
    return result;
}

static uint8_t held(const vn_world *world, const vn_input *input, int player, const char *action) {
    int index = vni_content_action(world->content, vn_name_of(action));
    return index >= 0 && is_player(player) ? input->players[player - 1].actions[index] : 0;
}

float vn_action(const vn_world *world, int player, const char *action) {
    return (float)held(world, &world->globals->input, player, action) / UINT8_MAX;
}

float vn_axis(const vn_world *world, int player, const char *negative, const char *positive) {
    return vn_action(world, player, positive) - vn_action(world, player, negative);
}

bool vn_pressed(const vn_world *world, int player, const char *action) {
    return held(world, &world->globals->input, player, action) &&
           !held(world, &world->globals->previous_input, player, action);
}

vn_vec3 vn_pointer(const vn_world *world, int player) {
    if (!is_player(player)) return vn_xy(0, 0);
    const vn_player_input *input = &world->globals->input.players[player - 1];
    return vn_xy(input->pointer_x, input->pointer_y);
}

bool vn_pointer_moved(const vn_world *world, int player) {
    if (!is_player(player) || world->globals->tick == 0) return false;
    const vn_player_input *now = &world->globals->input.players[player - 1];
    const vn_player_input *before = &world->globals->previous_input.players[player - 1];
    return now->pointer_x != before->pointer_x || now->pointer_y != before->pointer_y;
}
