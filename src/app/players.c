#include "app/players.h"

#include "app/game_state.h"
#include "base/log.h"
#include "content/keys/shell_keys.h"
#include "sim/inspect.h"

int vni_most_players(const vn_content *content) {
    const vni_shell_style *style = vni_shell_style_of(content);
    int most = style->players;
    for (int i = 0; i < VNI_MAX_MODES_LISTED; i++) {
        if (style->modes[i].players > most) most = style->modes[i].players;
    }
    return most;
}

int vni_control_sets(const vn_content *content) {
    int count = 1;
    for (uint32_t i = 0; i < content->binding_count; i++) {
        if (content->bindings[i].player > count) count = content->bindings[i].player;
    }
    return count;
}

int vni_most_local_players(const vn_content *content) {
    int most = vni_most_players(content), sets = vni_control_sets(content);
    return !most ? 1 : most < sets ? most : sets;
}

static const char *name_of_mode(const vn_content *content, int mode) {
    return vni_mode_name_in(content->types.state, mode);
}

int vni_mode_players(const vn_content *content, int mode) {
    const vni_shell_mode *described =
        vni_shell_mode_of(content, vn_name_of(name_of_mode(content, mode)));
    return described ? described->players : 0;
}

bool vni_mode_suits(const vn_content *content, int mode, int players) {
    int wanted = vni_mode_players(content, mode);
    return !wanted || wanted == players;
}

int vni_mode_for(const vn_content *content, int wanted, int players) {
    if (vni_mode_suits(content, wanted, players)) return wanted;
    // Failing that, the mode that leaves the fewest players with nothing to do.
    int best = wanted;
    for (int mode = 0; name_of_mode(content, mode); mode++) {
        int seats = vni_mode_players(content, mode);
        if (vni_mode_suits(content, mode, players)) return mode;
        if (seats < players && seats > vni_mode_players(content, best)) best = mode;
    }
    return best;
}

// The mode comes first, since a save of the first release does not hold the number.
int vni_players_in(const vn_world *world) {
    const vn_content *content = vni_content_of(world);
    int fixed = vni_mode_players(content, vni_state_mode(world)), count = vn_player_count(world);
    return fixed ? fixed : count > 1 || vni_most_players(content) ? count : 0;
}

bool vni_check_players(const vni_options *options, const vn_content *content) {
    int players = (int)options->players.value, most = vni_most_players(content);
    if (!players || !most) return true;
    if (players > most) {
        vni_error(NULL, VNI_IN_FILE(options->program),
                  "--players is %d, but this game is for at most %d", players, most);
        return false;
    }
    int mode = options->mode_name ? options->mode : vni_mode_for(content, 0, players);
    if (vni_mode_suits(content, mode, players)) return true;
    vni_error(NULL, VNI_IN_FILE(options->program), "--players is %d, but the mode '%s' is for %d",
              players, name_of_mode(content, mode), vni_mode_players(content, mode));
    return false;
}
