// The shell's side of an online game. The world is ahead of what is final, so all that leaves the
// game is taken from it as each tick becomes final.
#include "app/shell/menu.h"

#include "app/online/meeting.h"
#include "base/log.h"
#include "base/utf8.h"
#include "content/keys/online_keys.h"

#include <stdio.h>
#include <string.h>

const vn_net_status *vni_shell_net(const vni_shell *shell) {
    return shell->online.net ? vn_net_status_of(shell->online.net) : NULL;
}

int vni_shell_local_player(const vni_shell *shell) {
    return shell->session->is_online && shell->online.net ? vni_shell_net(shell)->player : 0;
}

static void note_final(vni_shell *shell) {
    vn_world *world = shell->session->world;
    const vn_type *profile = shell->profile.type;
    shell->play.outcome = vni_outcome_of(world);
    if (shell->play.has_profile)
        memcpy(shell->final_profile, vn_profile_of(world, profile), profile->size);
    vni_audio_follow_music(shell->audio, world);
}

static vn_timeline *start(void *user, const vn_net_game *game) {
    vni_shell *shell = user;
    if (!vni_shell_begin_online(shell, game)) return NULL;
    shell->play.unranked |= !vni_shell_local_player(shell);
    note_final(shell);
    vni_shell_show_tick(shell);
    vni_shell_note_events(shell, true);
    return shell->session->timeline;
}

static vn_player_input input(void *user, const vn_world *world, int player) {
    vni_shell *shell = user;
    (void)world;
    vn_player_input own = {0};
    if (player == vni_shell_local_player(shell)) {
        vn_input all = vni_shell_read_input(shell);
        own = all.players[0];
        own.highlight = all.players[player - 1].highlight;
        own.choice = all.players[player - 1].choice;
    }
    return vni_session_net_input(shell->session, vni_shell_net(shell), player, own);
}

static void ticked(void *user, vn_world *world, vn_net_tick tick) {
    vni_shell *shell = user;
    if (!tick.repeat) {
        vni_shell_show_tick(shell);
        vni_timing_graph_add_tick(&shell->graph, world);
    }
    if (!tick.final) return;
    note_final(shell);
    vni_shell_note_events(shell, false);
    if (!vni_session_log_events(shell->session)) shell->failed = true;
    if (shell->play.wants_replay) vni_shell_write_replay(shell);
}

static void correcting(void *user, const vn_world *world, bool is_done) {
    const vni_shell *shell = user;
    (is_done ? vni_view_after_correction : vni_view_before_correction)(shell->view, world);
}

bool vni_shell_go_online(vni_shell *shell, const char *room, int seats, bool spectate) {
    vni_online *online = &shell->online;
    vn_net *net = vni_meet(shell->program, room,
                           (vn_net_desc){.content = shell->content,
                                         .start = start,
                                         .input = input,
                                         .ticked = ticked,
                                         .correcting = correcting,
                                         .user = shell,
                                         .seats = seats,
                                         .spectator = spectate,
                                         .name = shell->settings.name,
                                         .log = shell->log});
    if (!net) return false;
    *online = (vni_online){net, .is_host = seats > 0};
    char code[VNI_LINK_SIZE];
    if (room) vni_utf8_clean(online->room, sizeof online->room, vni_code_in(room, code));
    vni_menu_open(shell, VNI_MENU_LOBBY);
    return true;
}

void vni_shell_start_online(vni_shell *shell) {
    const vni_options *options = &shell->program->options;
    int mode = options->mode_name
                   ? options->mode
                   : vni_mode_for(shell->content, shell->mode, vni_shell_net(shell)->seats_taken);
    shell->online.starts_when_full = false;
    vni_number_flag seed = options->ticks.given ? options->seed : vni_shell_seed(shell);
    vn_net_start(shell->online.net, seed.given ? seed.value : shell->content->seed, (uint32_t)mode);
}

void vni_shell_close_net(vni_shell *shell) {
    if (!shell->online.net) return;
    if (shell->session && shell->session->is_online) shell->session->net = *vni_shell_net(shell);
    vn_net_free(shell->online.net);
    shell->online.net = NULL;
}

void vni_shell_leave(vni_shell *shell) {
    bool was_online = shell->online.net != NULL;
    vni_shell_close_net(shell);
    // The report that --ticks asks for must not be of the game behind the title.
    bool is_counted = was_online && shell->program->options.ticks.given;
    if (is_counted && !shell->session->is_online) {
        vni_error(NULL, VNI_IN_FILE(shell->program->options.program), "no online game was played");
        shell->failed = true;
    }
    if (!is_counted && vni_shell_has_title_screen(shell) &&
        (shell->play.attract || vni_shell_start_attract(shell))) {
        vni_menu_open(shell, VNI_MENU_TITLE);
    } else if (was_online) {
        vni_menu_open(shell, VNI_MENU_NONE); // the lobby has nothing left to show
        shell->done = true;
    }
}

static void end(vni_shell *shell) {
    const vni_options *options = &shell->program->options;
    const vn_net_status *status = vni_shell_net(shell);
    bool is_fault = status->cause != VN_NET_HOST_LEFT || options->ticks.given;
    char *message = shell->online.message;
    vni_tell_end(shell->program, shell->session->is_online ? shell->session : NULL, status, message,
                 sizeof shell->online.message);
    vni_error(NULL, VNI_IN_FILE(options->program), "%s", message);
    vni_shell_leave(shell);
    // Nobody is there to read it, and to go on from the title screen.
    if (options->ticks.given || options->autoplay) shell->done = true;
    if (shell->done) shell->failed |= is_fault;
    if (!shell->done) vni_menu_open(shell, VNI_MENU_OFFLINE);
}

void vni_member_name(const vni_shell *shell, const vn_net_member *member, char *name, size_t size) {
    int number =
        member->player ? member->player : 1 + (int)(member - vni_shell_net(shell)->members);
    char digits[12];
    snprintf(digits, sizeof digits, "%d", number);
    const char *text = member->spectator ? VNI_TEXT("Spectator") : VNI_TEXT("Player {}");
    if (member->name[0]) {
        snprintf(name, size, "%s", member->name);
    } else {
        vni_fill_in(name, size, vni_shell_text(shell, text), digits);
    }
}

static void announce_players(vni_shell *shell) {
    const vn_net_status *status = vni_shell_net(shell);
    char names[VN_MAX_PLAYERS][VNI_PLAYER_NAME_SIZE] = {""};
    for (const vn_net_member *m = status->members; m < status->members + status->member_count;
         m++) {
        if (m->player) vni_member_name(shell, m, names[m->player - 1], sizeof *names);
    }
    for (int i = 0; shell->play.has_roster && i < VN_MAX_PLAYERS; i++) {
        const char *old = shell->play.roster[i];
        if (old[0] && !names[i][0]) vni_shell_toast(shell, VNI_TEXT("{} has left"), old);
        if (!old[0] && names[i][0]) vni_shell_toast(shell, VNI_TEXT("{} has joined"), names[i]);
    }
    memcpy(shell->play.roster, names, sizeof names);
    shell->play.has_roster = true;
}

void vni_shell_update_net(vni_shell *shell, double elapsed) {
    vni_online *online = &shell->online;
    const vni_options *options = &shell->program->options;
    const vn_net_status *status = vni_shell_net(shell);
    vn_net_update(online->net, shell->clock);
    if (online->starts_when_full && status->seats_taken == status->seats)
        vni_shell_start_online(shell);
    if (status->phase == VN_NET_PLAYING) announce_players(shell);
    if (options->ticks.given && status->final_tick == options->ticks.value &&
        status->cause != VN_NET_DESYNC) {
        online->lingered += elapsed;
        shell->done |= status->delivered || online->lingered > VNI_LINGER;
    } else if (status->phase == VN_NET_ENDED) {
        end(shell);
    }
}
