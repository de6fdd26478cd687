// The replay player's keys and its bar.
#include "app/shell/shell.h"

#include <stdio.h>

enum { SKIP_SECONDS = 5 };

static void seek(vni_shell *shell, int64_t position) {
    vni_session *session = shell->session;
    if (position < 0) position = 0;
    if (position == vn_replay_info_of(session->replay).position) return;
    if (vn_replay_seek(session->replay, (uint32_t)position) != VN_OK) {
        shell->play.playback.paused = true;
        if (shell->program->options.replay) shell->failed = true;
    }
    vni_event_log_trim(&session->events, session->world);
    vni_audio_forget_events(shell->audio);
}

void vni_replay_player_press(vni_shell *shell, vni_control control) {
    vni_playback *playback = &shell->play.playback;
    vn_replay_info info = vn_replay_info_of(shell->session->replay);
    int64_t now = info.position;
    int64_t skip = vn_ticks(shell->session->world, SKIP_SECONDS);
    switch (control) {
    case VNI_KEYBOARD_SPACE:
    case VNI_PAD_A:
        if (info.position == info.length) seek(shell, 0);
        vni_playback_press(playback, VNI_PLAYBACK_PAUSE);
        break;
    case VNI_KEYBOARD_PERIOD:
    case VNI_PAD_RIGHT_SHOULDER: vni_playback_press(playback, VNI_PLAYBACK_STEP); break;
    case VNI_KEYBOARD_COMMA:
    case VNI_PAD_LEFT_SHOULDER:
        playback->paused = true;
        seek(shell, now - 1);
        break;
    case VNI_KEYBOARD_UP:
    case VNI_PAD_UP: vni_playback_press(playback, VNI_PLAYBACK_FASTER); break;
    case VNI_KEYBOARD_DOWN:
    case VNI_PAD_DOWN: vni_playback_press(playback, VNI_PLAYBACK_SLOWER); break;
    case VNI_KEYBOARD_LEFT:
    case VNI_PAD_LEFT: seek(shell, now - skip); break;
    case VNI_KEYBOARD_RIGHT:
    case VNI_PAD_RIGHT: seek(shell, now + skip); break;
    case VNI_KEYBOARD_HOME: seek(shell, 0); break;
    case VNI_KEYBOARD_END: seek(shell, info.length); break;
    default: return;
    }
    shell->play.stay_open = true;
}

vni_rect vni_replay_player_bar(const vni_ui *ui) {
    vni_rect bar = vni_rect_inset(ui->safe, 12, 12);
    bar.top = bar.bottom + (ui->compact ? 102.0f : 68.0f);
    return bar;
}

// In a compact window it has a row of its own, over the buttons.
static vni_rect track_of(const vni_ui *ui) {
    vni_rect bar = vni_replay_player_bar(ui);
    if (ui->compact) return (vni_rect){bar.left + 20, bar.top - 48, bar.right - 150, bar.top - 4};
    return (vni_rect){bar.left + 378, bar.bottom + 30, bar.right - 178, bar.bottom + 58};
}

void vni_replay_player_scrub(vni_shell *shell) {
    const vni_ui *ui = &shell->ui;
    vni_rect track = track_of(ui);
    double across = vn_clamp((ui->pointer.x / ui->unit - track.left) / vni_rect_width(track), 0, 1);
    shell->play.stay_open = true;
    seek(shell, llround(across * vn_replay_info_of(shell->session->replay).length));
}

static void draw_small_print(const vni_shell *shell, vni_rect bar, vn_replay_info info) {
    const vni_ui *ui = &shell->ui;
    char tick[128];
    const char *text = info.cut_short ? VNI_TEXT("cut short, tick {}") : VNI_TEXT("tick {}");
    vni_shell_numbered(shell, text, info.position, tick, sizeof tick);
    float y = bar.bottom + 15;
    vni_ui_write(ui, bar.right - 14, y, (vn_pen){ui->style->dim_color, 8, .align = VN_RIGHT}, tick);
    vni_device_kind device = vni_shell_device(shell);
    text = VNI_TEXT("REPLAY");
    if (device == VNI_DEVICE_KEYS)
        text = VNI_TEXT("REPLAY      Space: pause      Comma, period: step      Left, right: seek  "
                        "    Up, down: speed");
    if (device == VNI_DEVICE_PAD)
        text = VNI_TEXT("REPLAY      A: pause      Shoulders: step      Left, right: seek      Up, "
                        "down: speed");
    vni_ui_write(ui, bar.left + 14, y, (vn_pen){ui->style->dim_color, 8, .align = VN_LEFT},
                 vni_shell_text(shell, text));
}

void vni_replay_player_draw(vni_shell *shell) {
    vni_ui *ui = &shell->ui;
    vn_replay_info info = vn_replay_info_of(shell->session->replay);
    vni_rect bar = vni_replay_player_bar(ui), track = track_of(ui);
    vni_ui_panel(ui, bar);
    vni_ui_hotspot(ui, bar, VNI_HOTSPOT_PANEL, 0);
    float y = vni_rect_y(track);
    vni_playback_draw(&shell->play.playback, ui, bar.left + 14, ui->compact ? bar.bottom + 32 : y);

    float played = info.length ? (float)info.position / (float)info.length : 1;
    float x = track.left + vni_rect_width(track) * played;
    float knob = vni_ui_hotspot(ui, track, VNI_HOTSPOT_TIMELINE, 0) ? 18 : 14;
    vn_color color = ui->style->text_color;
    vni_ui_fill(ui, (vni_rect){track.left, y - 3, track.right, y + 3}, vn_fade(color, 0.16f), 3);
    vni_ui_fill(ui, (vni_rect){track.left, y - 3, x, y + 3}, ui->accent, 3);
    vni_ui_fill(ui, vni_rect_around(x, y, knob, knob), color, knob / 2);

    double dt = vn_dt(shell->session->world);
    int now = (int)fmin(info.position * dt, INT32_MAX);
    int length = (int)fmin(info.length * dt, INT32_MAX);
    char time[48];
    snprintf(time, sizeof time, "%d:%02d / %d:%02d", now / 60, now % 60, length / 60, length % 60);
    vni_ui_write(ui, bar.right - 14, y, (vn_pen){color, 11, .align = VN_RIGHT}, time);
    if (!ui->compact) draw_small_print(shell, bar, info);
}
