// What the passing of time does: ticks, rewinding, and the end of a game.
#include "app/shell/menu.h"

#include "app/game_state.h"

// When ticks cost more than they last, the game slows down and the window still answers.
#define MOST_WORK_SECONDS 0.05
// The last explosion is seen before a menu covers it, or before the bot starts again.
#define MENU_DELAY 1.2
#define BOT_DELAY 3.0

static bool world_runs(const vni_shell *shell) {
    return shell->round.backdrop || shell->menu.id == VNI_MENU_NONE ||
           shell->menu.id == VNI_MENU_OVER;
}

static void aim(vni_shell *shell) {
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
    shell->round.tempo.paused = true;
    // A replay that was only dropped on the window is no reason to close it.
    if (shell->session->replay && !shell->program->options.replay) return;
    shell->failed = true;
    shell->done = !shell->round.stays;
}

static void start_effects_and_sounds(vni_shell *shell) {
    vni_view_tick(shell->view, shell->session->world);
    if (!shell->round.backdrop) vni_audio_tick(shell->audio, shell->session->world);
}

static bool tick(vni_shell *shell) {
    vni_session *session = shell->session;
    if (shell->ticks_left == 0 || vni_session_ticks_left(session) == 0) return false;
    // The first tick would drop the cues of the game's `start`.
    if (vn_tick_count(session->world) == 0) start_effects_and_sounds(shell);
    vn_input input = vni_controls_tick(shell->controls);
    if (vni_session_tick(session, vni_shell_in_play(shell) ? input : (vn_input){0}) != VN_OK) {
        stop_on_error(shell);
        return false;
    }
    shell->ticks_left--;
    start_effects_and_sounds(shell);
    vni_graph_note_tick(&shell->graph, session->world);
    return !vni_state_flag(session->world, "quit");
}

static bool wants_rewind(const vni_shell *shell) {
    static const vni_control keys[] = {VNI_KEYBOARD_BACKSPACE, VNI_PAD_BACK};
    if (shell->round.backdrop || shell->session->replay) return false;
    for (size_t i = 0; i < VNI_COUNT_OF(keys); i++) {
        if (vni_controls_held(shell->controls, keys[i]) && vni_shell_owns(shell, keys[i]))
            return true;
    }
    return false;
}

static void run(vni_shell *shell, double elapsed) {
    vni_round *round = &shell->round;
    bool was_rewinding = round->rewinding;
    round->rewinding = wants_rewind(shell);
    if (was_rewinding != round->rewinding) vni_audio_jump(shell->audio);
    int due = round->tempo.steps;
    round->tempo.steps = 0;
    if (round->rewinding || !(round->tempo.paused || round->scrubbing))
        due = vni_pacer_advance(&round->pacer, elapsed, vni_tempo_speed(&round->tempo),
                                vn_dt(shell->session->world));
    if (round->rewinding) {
        if (due) vn_timeline_rewind(shell->session->timeline, (uint32_t)due);
        vni_event_log_trim(&shell->session->events, shell->session->world);
        return;
    }
    aim(shell);
    double deadline = vni_platform_clock() + MOST_WORK_SECONDS;
    while (due-- > 0 && tick(shell) && vni_platform_clock() < deadline) continue;
}

static void follow_replay(vni_shell *shell) {
    vni_round *round = &shell->round;
    if (vni_session_ticks_left(shell->session) > 0) return;
    if (!round->ended && !shell->program->options.ticks.given && !shell->failed)
        shell->failed = !vni_session_print_report(shell->session);
    round->ended = true;
    round->tempo.paused = true;
    if (!round->stays) shell->done = true;
}

static void follow_game(vni_shell *shell, double elapsed) {
    vni_round *round = &shell->round;
    if (!vni_state_flag(shell->session->world, "over")) {
        round->over_for = 0;
        if (shell->menu.id == VNI_MENU_OVER) vni_menu_open(shell, VNI_MENU_NONE);
        return;
    }
    round->over_for += elapsed;
    if (round->backdrop) {
        if (round->over_for > BOT_DELAY && !vni_shell_new_backdrop(shell)) round->over_for = 0;
    } else if (shell->session->bot) {
        if (round->over_for > BOT_DELAY && !shell->program->options.ticks.given &&
            !vni_shell_new_game(shell))
            shell->done = shell->failed = true;
    } else if (round->over_for > MENU_DELAY && shell->menu.id == VNI_MENU_NONE) {
        vni_shell_enter_score(shell);
        vni_menu_open(shell, VNI_MENU_OVER);
    }
}

static void listen(vni_shell *shell) {
    const vni_round *round = &shell->round;
    vni_listener listener = {
        .volume = (float)shell->settings.volume / VNI_FULL_VOLUME,
        .music_volume = (float)shell->settings.music_volume / VNI_FULL_VOLUME,
        .paused = round->backdrop || round->rewinding || round->tempo.paused || !world_runs(shell),
    };
    if (shell->width) {
        listener.centre = vni_view_world_point(shell->view, 0.5f, 0.5f);
        listener.reach =
            vn_length(vn_minus(vni_view_world_point(shell->view, 1, 0.5f), listener.centre));
    }
    vni_audio_frame(shell->audio, shell->session->world, &listener);
}

void vni_shell_advance(vni_shell *shell, double elapsed) {
    vni_graph_note_frame(&shell->graph, elapsed);
    shell->menu.age += elapsed;
    shell->menu.idle += fmin(elapsed, VNI_LONGEST_FRAME);
    shell->notices.toast_seconds_left -= fmin(elapsed, VNI_LONGEST_FRAME);
    // New data would make a replay diverge, so a save waits until the replay is left.
    if (!shell->session->replay && vni_watch_poll(&shell->watch, elapsed)) vni_shell_reload(shell);
    if (shell->round.scrubbing) vni_player_scrub(shell);
    if (world_runs(shell)) {
        run(shell, elapsed);
        if (shell->session->replay) {
            follow_replay(shell);
        } else {
            follow_game(shell, elapsed);
        }
    }
    if (shell->ticks_left == 0 || vni_state_flag(shell->session->world, "quit")) shell->done = true;
    listen(shell);
}
