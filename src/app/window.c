// A run in a window: it joins the shell to the platform, one frame at a time.
#include "app/screen.h"
#include "app/shell/shell.h"
#include "app/storage/merge.h"

typedef struct window {
    vni_shell *shell;
    vni_screen screen;
    double last_frame;
    double undrawn; // seconds since a frame was drawn
    bool fullscreen_asked, fullscreen_seen;
    int status;
} window;

static void mix(void *user, float *samples, int frames) {
    vni_audio_mix(((vni_shell *)user)->audio, samples, frames);
}

static bool uses(void *user, vni_control control) {
    const vni_shell *shell = user;
    return shell->menu.listening || !vni_shell_is_unbound(shell, control);
}

static bool merge(void *user, const vni_file_copies *copies) {
    return vni_merge_user_file(copies, ((const vni_shell *)user)->profile.type);
}

// Keeps the setting and the window in step. The system can leave fullscreen too, as a browser does.
static void sync_fullscreen(window *w, bool is_fullscreen) {
    bool *wanted = &w->shell->settings.fullscreen;
    // The escape key does that, and the browser tells the game nothing of the key.
    if (*wanted && w->fullscreen_seen && !is_fullscreen)
        vni_shell_handle_event(w->shell, &(vni_platform_event){VNI_PLATFORM_FOCUS_LOST});
    if (is_fullscreen != w->fullscreen_seen) *wanted = w->fullscreen_asked = is_fullscreen;
    w->fullscreen_seen = is_fullscreen;
    if (*wanted != w->fullscreen_asked) vni_platform_set_fullscreen(w->screen.platform, *wanted);
    w->fullscreen_asked = *wanted;
}

// An action is translated under the name that the menus show.
static const char *touch_label(const vni_shell *shell, const char *action) {
    char caption[128];
    vni_ui_caption(action, caption, sizeof caption);
    const char *translated = vni_shell_text(shell, caption);
    return translated == caption ? action : translated;
}

static void sync_touch_controls(const window *w) {
    if (w->shell->content_changed) {
        vni_touch_control layout[VN_MAX_ACTIONS];
        int count = vni_touch_layout(w->shell->content, layout);
        for (int i = 0; i < count; i++) layout[i].label = touch_label(w->shell, layout[i].label);
        vni_platform_set_touch(w->screen.platform, layout, count);
        w->shell->content_changed = false;
    }
    bool steered = vni_shell_is_steered(w->shell);
    bool in_games_menu = !steered && vni_shell_in_play(w->shell);
    vni_platform_set_playing(w->screen.platform, steered);
    vni_platform_offer_rewind(w->screen.platform, vni_shell_can_rewind(w->shell) && !in_games_menu);
}

// Ends the run within the last frame, because in a browser vni_platform_run never returns.
static void finish(window *w) {
    const vni_options *options = &w->shell->program->options;
    bool captured =
        !options->screenshot ||
        vni_screen_capture(&w->screen,
                           vni_shell_draw(w->shell, options->width, options->height, 0, true),
                           options->screenshot);
    w->status = vni_shell_finish(w->shell);
    if (!captured) w->status = VNI_EXIT_FAILED;
}

static bool frame(void *user) {
    window *w = user;
    double now = vni_platform_clock();
    double elapsed = w->last_frame > 0 ? now - w->last_frame : 0;
    w->last_frame = now;
    for (vni_platform_event event; vni_screen_poll(&w->screen, &event);)
        vni_shell_handle_event(w->shell, &event);
    if (!w->shell->done) vni_shell_advance(w->shell, elapsed);

    vni_surface surface = vni_platform_surface(w->screen.platform);
    if (surface.scale > 0) w->shell->scale = surface.scale;
    sync_fullscreen(w, surface.fullscreen);
    sync_touch_controls(w);
    const vni_menu_state *menu = &w->shell->menu;
    vni_platform_set_typing(w->screen.platform, menu->is_typing || (w->shell->inspector.editing &&
                                                                    menu->id == VNI_MENU_NONE));
    vni_platform_keep_awake(w->screen.platform, w->shell->online.net != NULL);
    vni_view_set_insets(w->shell->view, surface.left, surface.right, surface.top, surface.bottom);
    w->undrawn += elapsed;
    if (surface.width > 0 && surface.height > 0 && !surface.is_unseen) {
        vni_screen_show(&w->screen,
                        vni_shell_draw(w->shell, surface.width, surface.height, w->undrawn, false));
        w->undrawn = 0;
    }
    if (w->shell->done) finish(w);
    return !w->shell->done;
}

int vni_run_window(const vni_program *program) {
    window w = {.shell = vni_shell_create(program), .status = VNI_EXIT_FAILED};
    if (!w.shell) return VNI_EXIT_FAILED;
    const vni_platform_desc desc = {
        .title = vni_shell_title(w.shell),
        .width = program->options.width,
        .height = program->options.height,
        .mix = mix,
        .user = w.shell,
        .uses = uses,
        .merge = merge,
    };
    if (vni_screen_open(&w.screen, &desc)) vni_platform_run(w.screen.platform, frame, &w);
    vni_screen_close(&w.screen);
    const vni_handover handover = w.shell->handover;
    vni_shell_free(w.shell);
    if (!handover.save[0]) return w.status;
    vni_restart_as_rebuilt(program, &handover);
    return VNI_EXIT_FAILED;
}
