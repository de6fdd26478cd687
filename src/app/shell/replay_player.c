// The replay player's keys and its bar.
#include "app/shell/shell.h"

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

static vni_rect track_of(const vni_ui *ui) {
    return (vni_rect){ui->window.left + 390, ui->window.bottom + 42, ui->window.right - 190,
                      ui->window.bottom + 70};
}

void vni_replay_player_scrub(vni_shell *shell) {
    double across = vni_ui_pointer_fraction(&shell->ui, track_of(&shell->ui));
    shell->play.stay_open = true;
    seek(shell, llround(across * vn_replay_info_of(shell->session->replay).length));
}

void vni_replay_player_draw(vni_shell *shell) {
    vni_ui *ui = &shell->ui;
    vn_replay_info info = vn_replay_info_of(shell->session->replay);
    vni_rect box = {ui->window.left + 12, ui->window.bottom + 12, ui->window.right - 12,
                    ui->window.bottom + 80};
    vni_ui_panel(ui, box);
    vni_ui_hotspot(ui, box, VNI_HOTSPOT_PANEL, 0);
    vni_rect track = track_of(ui);
    float y = (track.bottom + track.top) / 2;
    vni_playback_draw(&shell->play.playback, ui, box.left + 14, y);

    float played = info.length ? (float)info.position / (float)info.length : 1;
    float x = track.left + (track.right - track.left) * played;
    bool hovered = vni_ui_hotspot(ui, track, VNI_HOTSPOT_TIMELINE, 0);
    vni_ui_fill(ui, (vni_rect){track.left, y - 3, track.right, y + 3}, 0xffffff28, 3);
    vni_ui_fill(ui, (vni_rect){track.left, y - 3, x, y + 3}, ui->accent, 3);
    vn_draw_circle(ui->canvas, vn_xy(x, y), hovered ? 9 : 7, &(vn_pen){.color = VNI_TEXT_COLOR});

    double dt = vn_dt(shell->session->world);
    int now = (int)fmin(info.position * dt, INT32_MAX);
    int length = (int)fmin(info.length * dt, INT32_MAX);
    vn_draw_text(ui->canvas, vn_xy(box.right - 14, y),
                 &(vn_pen){VNI_TEXT_COLOR, 11, .align = VN_RIGHT}, "%d:%02d / %d:%02d", now / 60,
                 now % 60, length / 60, length % 60);
    y = box.bottom + 15;
    vn_draw_text(ui->canvas, vn_xy(box.right - 14, y),
                 &(vn_pen){VNI_DIM_TEXT_COLOR, 8, .align = VN_RIGHT}, "%stick %lu",
                 info.cut_short ? "cut short, " : "", (unsigned long)info.position);
    vn_draw_text(ui->canvas, vn_xy(box.left + 14, y),
                 &(vn_pen){VNI_DIM_TEXT_COLOR, 8, .align = VN_LEFT},
                 "REPLAY      Space: pause      Comma, period: step      Left, right: seek      "
                 "Up, down: speed");
}
