// One frame, from back to front: the world, the game's own drawing, the tools, menus and notices.
#include "app/shell/menu.h"

#include "content/keys/shell_keys.h"

// Where the title screen leaves room for the bot's ship, in HUD units below the centre.
enum { BELOW_THE_MENU = 235 };

static void draw_rewind(const vni_shell *shell) {
    const vni_ui *ui = &shell->ui;
    const vni_session *session = shell->session;
    float seconds = (float)vn_timeline_reach(session->timeline) * vn_dt(session->world);
    float y = fminf(ui->window.bottom + 210, -40);
    vni_ui_fill(ui, ui->window, vn_fade(ui->accent, 0.06f), 0);
    vni_ui_panel(ui, vni_rect_around(0, y - 8, 260, 64));
    vni_ui_text(ui, 0, y, (vn_pen){.color = ui->style->text_color, .size = 16}, 236,
                vni_shell_text(shell, VNI_TEXT("<<  REWIND")));
    vni_rect bar = vni_rect_around(0, y - 24, 220, 5);
    vni_ui_fill(ui, bar, vn_fade(ui->style->text_color, 0.16f), 2);
    bar.right = bar.left + 220 * fminf(seconds / VNI_REWIND_SECONDS, 1);
    vni_ui_fill(ui, bar, ui->accent, 2);
}

static void use_menu_style(vni_shell *shell, bool plain) {
    vn_vec3 pixels = vn_xy((float)shell->width, (float)shell->height);
    vni_ui_for_menus(&shell->ui, shell->content, shell->settings.language,
                     vn_times(pixels, plain ? 1 : 1 / shell->scale));
    shell->ui.touch = !plain && vni_shell_device(shell) == VNI_DEVICE_TOUCH;
}

// The touch controls have a pause button, but they show only while the player steers.
static bool needs_pause_button(const vni_shell *shell) {
    return shell->ui.touch && !shell->ui.style->bare && !vni_shell_is_steered(shell);
}

// It keeps clear of the corners, where HUDs and the page's own buttons are.
static void draw_pause_button(vni_ui *ui) {
    vni_rect room = ui->safe;
    vni_rect button = room.top > room.right
                          ? vni_rect_around(0, room.top - 34, 44, 44)
                          : vni_rect_around(room.right - 34, room.top - 96, 44, 44);
    vni_ui_hotspot(ui, vni_rect_inset(button, -6, -6), VNI_HOTSPOT_PAUSE, 0);
    vni_ui_panel(ui, button);
    for (int side = -1; side <= 1; side += 2)
        vni_ui_fill(
            ui, vni_rect_around(vni_rect_x(button) + 5 * (float)side, vni_rect_y(button), 4, 16),
            ui->style->text_color, 1);
}

static void draw_game_menus(vni_shell *shell) {
    vni_ui *ui = &shell->ui;
    vni_rect area = vni_world_menus_area(ui);
    if (shell->session->replay) area.bottom = vni_replay_player_bar(ui).top + 12;
    if (needs_pause_button(shell) && area.top > area.right) area.top = ui->safe.top - 68;
    if (needs_pause_button(shell) && area.top <= area.right) area = vni_rect_inset(area, 56, 0);
    vni_world_menus_draw(ui, shell->session->world, shell->play.menus.shown, area);
    if (needs_pause_button(shell)) draw_pause_button(ui);
}

static void draw_online_banner(const vni_shell *shell) {
    const vni_ui *ui = &shell->ui;
    char text[VNI_LABEL_SIZE];
    vni_online_banner(shell, text, sizeof text);
    if (!text[0]) return;
    const vn_pen pen = {ui->style->text_color, 13, .wrap = vni_rect_width(ui->safe) - 72};
    vn_vec3 size = vn_plus(vni_ui_measure(ui, pen, text), vn_xy(40, 24));
    float y = ui->safe.bottom + 24 + size.y / 2;
    vni_ui_panel(ui, vni_rect_around(0, y, size.x, size.y));
    vni_ui_write(ui, 0, y, pen, text);
}

static void draw_overlays(vni_shell *shell) {
    vni_ui *ui = &shell->ui;
    const vn_world *world = shell->session->world;
    bool in_menu = shell->menu.id != VNI_MENU_NONE;
    bool inspecting = shell->inspector.open && !in_menu;
    if (!in_menu) draw_game_menus(shell);
    vni_ui_for_tools(ui);
    if (inspecting) {
        vni_inspector_draw_gizmos(&shell->inspector, ui, world);
        vni_inspector_draw_panel(&shell->inspector, ui, world, &shell->play.playback);
    }
    if (inspecting || shell->shows_timings) vni_timing_graph_draw(&shell->graph, ui, world);
    use_menu_style(shell, false);
    if (shell->session->replay && !in_menu) vni_replay_player_draw(shell);
    if (shell->session->is_online && shell->online.net && !in_menu) draw_online_banner(shell);
    if (in_menu) vni_menu_draw(shell);
    if (shell->play.rewinding) draw_rewind(shell);
    vni_notices_draw(&shell->notices, ui);
}

static void draw_game(const vni_shell *shell, vn_canvas *canvas) {
    const vni_session *session = shell->session;
    bool attract = shell->play.attract;
    if (!session->game->draw || (attract && !vni_shell_style_of(shell->content)->draw_behind_title))
        return;
    session->game->draw(session->world, canvas);
    if (attract) vni_view_drop_hud(shell->view);
}

// How far the picture is behind the world. That shrinks until the next tick, but grows in a rewind.
static float lag_of(const vni_shell *shell) {
    const vni_play_state *play = &shell->play;
    if (shell->session->is_online && shell->online.net) return 1 - vni_shell_net(shell)->blend;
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
        .language = shell->settings.language,
        .player = vni_shell_local_player(shell),
        .label_action = vni_label_action,
        .user = shell,
    };
    shell->width = width;
    shell->height = height;
    vn_canvas *canvas = vni_view_begin(shell->view, session->world, &frame);
    draw_game(shell, canvas);
    vni_ui *ui = &shell->ui;
    vni_ui_begin(ui, canvas);
    use_menu_style(shell, plain);
    if (!plain) {
        draw_overlays(shell);
    } else if (!play->attract) {
        vni_world_menus_draw(ui, session->world, (vni_world_menu[VNI_WORLD_MENUS]){0},
                             vni_world_menus_area(ui));
    }
    return vni_view_end(shell->view);
}
