// One frame, from back to front: the world, the game's own drawing, the tools, menus and notices.
#include "app/shell/menu.h"

#include "content/keys/shell_keys.h"

// Where the title screen leaves room for the bot's ship, in HUD units below the centre.
enum { BELOW_THE_MENU = 235 };

static void draw_rewind(const vni_shell *shell) {
    const vni_ui *ui = &shell->ui;
    const vni_session *session = shell->session;
    float seconds = (float)vn_timeline_reach(session->timeline) * vn_dt(session->world);
    float y = ui->window.bottom + 210;
    vni_ui_fill(ui, ui->window, vn_fade(ui->accent, 0.06f), 0);
    vni_ui_panel(ui, vni_rect_around(0, y - 8, 260, 64));
    vn_draw_text(ui->canvas, vn_xy(0, y), &(vn_pen){.color = VNI_TEXT_COLOR, .size = 16},
                 "<<  REWIND");
    vni_rect bar = vni_rect_around(0, y - 24, 220, 5);
    vni_ui_fill(ui, bar, 0xffffff28, 2);
    bar.right = bar.left + 220 * fminf(seconds / VNI_REWIND_SECONDS, 1);
    vni_ui_fill(ui, bar, ui->accent, 2);
}

static void draw_overlays(vni_shell *shell) {
    vni_ui *ui = &shell->ui;
    const vn_world *world = shell->session->world;
    bool in_menu = shell->menu.id != VNI_MENU_NONE;
    bool inspecting = shell->inspector.open && !in_menu;
    if (inspecting) {
        vni_inspector_draw_gizmos(&shell->inspector, ui, world);
        vni_inspector_draw_panel(&shell->inspector, ui, world, &shell->play.playback);
    }
    if (inspecting || shell->shows_timings) vni_timing_graph_draw(&shell->graph, ui, world);
    if (shell->session->replay && !in_menu) vni_replay_player_draw(shell);
    if (in_menu) vni_menu_draw(shell);
    if (shell->play.rewinding) draw_rewind(shell);
    vni_notices_draw(&shell->notices, ui);
}

// How far the picture is behind the world. That shrinks until the next tick, but grows in a rewind.
static float lag_of(const vni_shell *shell) {
    const vni_play_state *play = &shell->play;
    if (play->rewinding)
        return vn_timeline_reach(shell->session->timeline) ? 1 - vni_pacer_lag(&play->pacer) : 0;
    return play->playback.paused || play->scrubbing ? 0 : vni_pacer_lag(&play->pacer);
}

const vni_draw_list *vni_shell_draw(vni_shell *shell, int width, int height, double elapsed,
                                    bool plain) {
    const vni_play_state *play = &shell->play;
    const vni_session *session = shell->session;
    const vni_frame_desc frame = {
        .width = width,
        .height = height,
        .lag = plain ? 0 : lag_of(shell),
        .elapsed = (float)elapsed,
        .follow_offset = play->attract ? BELOW_THE_MENU * (1 - vni_menu_idle_fade(shell)) : 0,
        .no_bloom = !shell->settings.bloom,
        .reduced_flashing = shell->settings.reduced_flashing,
    };
    shell->width = width;
    shell->height = height;
    vn_canvas *canvas = vni_view_begin(shell->view, session->world, &frame);
    if (session->game->draw && !play->attract) session->game->draw(session->world, canvas);
    if (!plain) {
        shell->ui.accent = vni_shell_style_of(shell->content)->color | 0xff;
        vni_ui_begin(&shell->ui, canvas);
        draw_overlays(shell);
    }
    return vni_view_end(shell->view);
}
