// Advancing the shell by a frame's time: ticks, rewinding, and the end of a game.
#include "app/shell/menu.h"

#include "app/game_state.h"

// The most time a frame spends on ticks. Beyond it the game slows down and the window still
// answers.
#define MAX_WORK_SECONDS 0.05
// The same for rewinding. A step back can cost several ticks, and is better slow than jerky.
#define MAX_REWIND_SECONDS 0.008
// The last explosion is seen before a menu covers it, or before the bot starts again.
#define MENU_DELAY 1.2
#define BOT_DELAY 3.0

static bool world_runs(const vni_shell *shell) {
    return shell->play.attract || shell->session->is_online || shell->menu.id == VNI_MENU_NONE ||
           shell->menu.id == VNI_MENU_OVER;
}

static void aim(vni_shell *shell) {
    if (shell->is_parked || shell->menu.id != VNI_MENU_NONE) return;
    float x = 0;
    float y = 0;
    // While a button is down, the aim stays under the pointer however the camera moves.
    bool due = shell->width && (vni_controls_pointer_moved(shell->controls, &x, &y) ||
                                vni_controls_held(shell->controls, VNI_MOUSE_LEFT) ||
                                vni_controls_held(shell->controls, VNI_MOUSE_RIGHT));
    if (due && !shell->inspector.open)
        vni_controls_aim(shell->controls,
                         vni_view_world_point(shell->view, shell->pointer_x, shell->pointer_y));
}

static void stop_on_error(vni_shell *shell) {
    shell->play.playback.paused = true;
    // A replay that was only dropped on the window is no reason to close it.
    if (shell->session->replay && !shell->program->options.replay) return;
    shell->failed = true;
    shell->done = !shell->play.stay_open;
}

void vni_shell_show_tick(vni_shell *shell) {
    vni_view_tick(shell->view, shell->session->world);
    if (!shell->play.attract) vni_audio_tick(shell->audio, shell->session->world);
}

vn_input vni_shell_read_input(vni_shell *shell) {
    vn_input input = vni_controls_tick(shell->controls);
    vni_game_menus_answer(shell, &input);
    int chosen = vni_content_action(shell->content, shell->play.menu_action);
    if (chosen >= 0) input.players[0].actions[chosen] = UINT8_MAX;
    shell->play.menu_action = 0;
    return vni_shell_in_play(shell) ? input : (vn_input){0};
}

static bool tick(vni_shell *shell) {
    vni_session *session = shell->session;
    if (shell->ticks_left == 0 || vni_session_ticks_left(session) == 0) return false;
    // The first tick would drop the cues of the game's `start`.
    if (vn_tick_count(session->world) == 0) {
        vni_shell_show_tick(shell);
        vni_shell_note_events(shell, true);
    }
    if (vni_session_tick(session, vni_shell_read_input(shell)) != VN_OK) {
        stop_on_error(shell);
        return false;
    }
    shell->ticks_left -= !shell->online.net; // these are only behind the lobby
    vni_shell_note_events(shell, false);
    vni_shell_show_tick(shell);
    vni_timing_graph_add_tick(&shell->graph, session->world);
    return !vni_state_flag(session->world, "quit");
}

bool vni_shell_can_rewind(const vni_shell *shell) {
    return world_runs(shell) && shell->session->rewinds && vni_shell_offers(shell).rewind;
}

static bool wants_rewind(const vni_shell *shell) {
    static const vni_control keys[] = {VNI_KEYBOARD_BACKSPACE, VNI_PAD_BACK};
    if (!vni_shell_can_rewind(shell)) return false;
    if (vni_controls_rewind_touched(shell->controls)) return true;
    for (size_t i = 0; i < VNI_COUNT_OF(keys); i++) {
        if (vni_controls_held(shell->controls, keys[i]) && vni_shell_is_unbound(shell, keys[i]))
            return true;
    }
    return false;
}

static void rewind_by(vni_shell *shell, int ticks) {
    vni_session *session = shell->session;
    double deadline = vni_platform_clock() + MAX_REWIND_SECONDS;
    while (ticks > 0 && vn_timeline_rewind(session->timeline, 1)) {
        ticks--;
        if (!vni_shell_offers(shell).rank_rewound) shell->play.unranked = true;
        vni_final_events_take_back(&shell->events, vn_tick_count(session->world));
        if (vni_platform_clock() > deadline) break;
    }
    // A rewind that lags shows whole ticks, so that its pace is even.
    if (ticks > 0) shell->play.pacer.accumulator = 0;
    vni_event_log_trim(&session->events, session->world);
}

static void run(vni_shell *shell, double elapsed) {
    vni_play_state *play = &shell->play;
    if (shell->session->is_online) return;
    int due = play->playback.steps;
    play->playback.steps = 0;
    if (play->rewinding || !(play->playback.paused || play->scrubbing))
        due = vni_pacer_advance(&play->pacer, elapsed, vni_playback_speed(&play->playback),
                                vn_dt(shell->session->world));
    if (play->rewinding) {
        rewind_by(shell, due);
        return;
    }
    double deadline = vni_platform_clock() + MAX_WORK_SECONDS;
    while (due-- > 0 && tick(shell) && vni_platform_clock() < deadline) continue;
}

static void check_replay_end(vni_shell *shell) {
    vni_play_state *play = &shell->play;
    if (vni_session_ticks_left(shell->session) > 0) return;
    if (!play->ended && !shell->program->options.ticks.given && !shell->failed)
        shell->failed = !vni_session_print_report(shell->session);
    play->ended = true;
    play->playback.paused = true;
    if (!play->stay_open) shell->done = true;
}

static void check_game_over(vni_shell *shell, double elapsed) {
    vni_play_state *play = &shell->play;
    if (!vni_shell_outcome(shell).over) {
        play->over_for = 0;
        if (shell->menu.id == VNI_MENU_OVER) vni_menu_open(shell, VNI_MENU_NONE);
        return;
    }
    play->over_for += elapsed;
    if (play->attract) {
        if (play->over_for > BOT_DELAY && !vni_shell_start_attract(shell)) play->over_for = 0;
    } else if (play->is_visit) {
        if (vni_shell_start_attract(shell)) vni_menu_open(shell, VNI_MENU_TITLE);
    } else if (shell->session->bot && shell->online.net) {
        if (play->over_for > BOT_DELAY && !shell->program->options.ticks.given &&
            shell->online.is_host)
            vni_shell_start_online(shell);
    } else if (shell->session->bot) {
        if (play->over_for > BOT_DELAY && !shell->program->options.ticks.given &&
            !vni_shell_new_game(shell))
            shell->done = shell->failed = true;
    } else if (play->over_for > MENU_DELAY && shell->menu.id == VNI_MENU_NONE) {
        vni_shell_keep_progress(shell);
        vni_menu_open(shell, VNI_MENU_OVER);
    }
}

static void update_listener(vni_shell *shell) {
    const vni_play_state *play = &shell->play;
    vni_listener listener = {
        .volume = (float)shell->settings.volume / VNI_FULL_VOLUME,
        .music_volume = (float)shell->settings.music_volume / VNI_FULL_VOLUME,
        .paused = play->attract || play->rewinding || play->playback.paused || !world_runs(shell),
        .is_guessed = shell->session->is_online,
    };
    if (shell->width) {
        listener.center = vni_view_world_point(shell->view, 0.5f, 0.5f);
        listener.half_width =
            vn_length(vn_minus(vni_view_world_point(shell->view, 1, 0.5f), listener.center));
    }
    vni_audio_frame(shell->audio, shell->session->world, &listener);
}

void vni_shell_advance(vni_shell *shell, double elapsed) {
    vni_timing_graph_add_frame(&shell->graph, elapsed);
    shell->clock += elapsed;
    shell->menu.age += elapsed;
    shell->menu.idle += fmin(elapsed, VNI_LONGEST_FRAME);
    shell->notices.toast_seconds_left -= fmin(elapsed, VNI_LONGEST_FRAME);
    // A reload would make a replay or an online game diverge, so changed files wait until it is
    // left.
    bool may_change = !shell->session->replay && !shell->online.net;
    if (may_change && vni_file_watch_poll(&shell->watch, elapsed)) vni_shell_reload(shell);
    vni_controls_set_players(shell->controls, vni_shell_local_players(shell));
    if (shell->play.scrubbing) vni_replay_player_scrub(shell);
    bool was_rewinding = shell->play.rewinding;
    shell->play.rewinding = wants_rewind(shell);
    if (was_rewinding != shell->play.rewinding) vni_audio_forget_events(shell->audio);
    if (world_runs(shell) && !shell->play.rewinding) aim(shell);
    if (shell->online.net) vni_shell_update_net(shell, elapsed);
    if (world_runs(shell)) {
        run(shell, elapsed);
        if (shell->session->replay) {
            check_replay_end(shell);
        } else {
            check_game_over(shell, elapsed);
        }
    }
    vni_game_menus_follow(shell, world_runs(shell) ? elapsed : 0);
    if (shell->ticks_left == 0 || vni_shell_outcome(shell).quit) shell->done = true;
    vni_shell_watch_profile(shell, elapsed);
    vni_shell_tell_game(shell, vn_timeline_reach(shell->session->timeline));
    // Last, so that no tick runs after the save that a new program starts from.
    if (may_change && !shell->done) vni_shell_watch_sources(shell, elapsed);
    update_listener(shell);
}
