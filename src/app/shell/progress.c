// What leaves a game: its score, its changes to the profile, and its final events.
#include "app/shell/shell.h"

#include "app/game_state.h"
#include "base/log.h"
#include "ecs/field.h"

#include <time.h>

#define PROFILE_PERIOD 2.0 // seconds; a profile that counts time changes in every tick

bool vni_shell_is_ranked(const vni_shell *shell) {
    return !shell->play.attract && !shell->play.unranked && !shell->session->bot &&
           !shell->session->replay;
}

vni_outcome vni_shell_outcome(const vni_shell *shell) {
    return shell->session->is_online ? shell->play.outcome : vni_outcome_of(shell->session->world);
}

vn_name vni_shell_mode_key(const vni_shell *shell, int mode) {
    return vn_name_of(vni_mode_name(shell->program->game, mode));
}

static void enter_score(vni_shell *shell) {
    vni_outcome outcome = vni_shell_outcome(shell);
    const vni_score score = {.mode = vni_shell_mode_key(shell, outcome.mode),
                             .points = outcome.score,
                             .time = (int64_t)time(NULL),
                             .run = shell->play.id};
    if (vni_shell_is_ranked(shell) && outcome.has_score && score.points > 0)
        vni_scores_enter(&shell->scores, score, shell->program->name, &shell->log);
}

void vni_shell_note_events(vni_shell *shell, bool of_start) {
    const vni_session *session = shell->session;
    if (!session->game->on_frame || session->answers_menus || session->replay ||
        (session->is_online && !vni_shell_local_player(shell)))
        return;
    if (!vni_final_events_add(&shell->events, session->world, of_start))
        vni_error(&shell->log, VNI_NOWHERE, "out of memory for the events of `on_frame`");
}

void vni_shell_tell_game(vni_shell *shell, uint32_t open_ticks) {
    const vn_game_desc *game = shell->session->game;
    if (!game->on_frame) return;
    vn_frame frame = {.user = game->user, .ranked = vni_shell_is_ranked(shell)};
    // After a load the world's tick may be before theirs.
    uint32_t end = open_ticks ? vn_tick_count(shell->session->world) - open_ticks : UINT32_MAX;
    frame.events = vni_final_events_take(&shell->events, end, &frame.event_count);
    game->on_frame(&frame);
}

// NULL unless the game may change the player's profile.
static void *profile_in_play(const vni_shell *shell) {
    const vn_type *type = shell->profile.type;
    if (!type || !shell->play.has_profile) return NULL;
    return shell->session->is_online ? shell->final_profile
                                     : vn_profile_of(shell->session->world, type);
}

// A change that is rewound is a change too, so the file ends up with only what was final.
static void keep_profile(vni_shell *shell) {
    const vn_type *type = shell->profile.type;
    const void *now = profile_in_play(shell);
    shell->play.profile_age = 0;
    if (!now || vni_value_equal(type, now, shell->profile_seen)) return;
    vni_merge_changes(type, shell->profile.value, shell->profile_seen, now);
    memcpy(shell->profile_seen, now, type->size);
    vni_profile_sync(&shell->profile);
}

void vni_shell_keep_progress(vni_shell *shell) {
    enter_score(shell);
    keep_profile(shell);
}

void vni_shell_watch_profile(vni_shell *shell, double elapsed) {
    shell->play.profile_age += elapsed;
    if (shell->play.profile_age >= PROFILE_PERIOD && !shell->play.rewinding) keep_profile(shell);
}

const void *vni_shell_starting_profile(vni_shell *shell) {
    const vn_type *type = shell->profile.type;
    if (!type) return NULL;
    if (shell->session) keep_profile(shell);
    vni_profile_sync(&shell->profile);
    vni_value_reset(type, shell->profile.scratch);
    bool is_new = vni_value_equal(type, shell->profile.value, shell->profile.scratch);
    return is_new ? NULL : shell->profile.value;
}

void vni_shell_renew_profile(vni_shell *shell) {
    void *in_play = profile_in_play(shell);
    if (!in_play || shell->session->is_online) return;
    memcpy(shell->profile_seen, shell->profile.value, shell->profile.type->size);
    if (vni_value_equal(shell->profile.type, in_play, shell->profile.value)) return;
    memcpy(in_play, shell->profile.value, shell->profile.type->size);
    vn_timeline_edited(shell->session->timeline);
}

void vni_shell_set_profile_field(vni_shell *shell, const vn_field *field, const void *value) {
    keep_profile(shell);
    memcpy((char *)shell->profile.value + field->offset, value, field->size);
    vni_profile_sync(&shell->profile);
    vni_shell_renew_profile(shell);
}
