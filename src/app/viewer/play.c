// A behaviour that plays solo in a window, with its keys and live reload; or without one, for a
// picture or a report.
#include "app/cli/report.h"
#include "app/input/controls.h"
#include "app/program.h"
#include "app/screen.h"
#include "app/shell/pacer.h"
#include "app/storage/file_watch.h"
#include "app/ui/notices.h"
#include "app/viewer/solo.h"
#include "base/log.h"

#include <vernier/vernier.h>

#include <stdio.h>

#define ACCENT 0x40e0ffffu
#define TARGET_COLOR 0x70ffb0ffu
#define SCREENSHOT_SECONDS 2.0f // unless --ticks is given
#define MAX_WORK_SECONDS                                                                           \
    0.05 // in a frame; beyond it the play slows down, and the keys still answer

enum { BAR_HEIGHT = 26 };

typedef struct player {
    const vni_options *options;
    vni_solo solo;
    vni_view *view;
    vni_controls *controls;
    vni_screen screen;
    vni_ui ui;
    vni_notices notices;
    vni_file_watch watch;
    vni_pacer pacer;
    double last_frame;
    uint64_t ticks_left;
    float zoom; // each 1 doubles the size
    bool paused;
} player;

// Sizes what is shown, so that any window has all of the field.
static void fit(player *p, int width, int height) {
    float aspect = (float)width / (float)height;
    float tall = fmaxf(p->solo.field.y, p->solo.field.x / aspect) * exp2f(-p->zoom);
    p->solo.seen = vn_xy(tall * aspect, tall);
}

static void draw_ring(vn_canvas *canvas, vn_entity entity, float radius, vn_pen pen) {
    vn_draw_circle(canvas, vn_hud_point(canvas, vn_drawn_position(canvas, entity)), radius, &pen);
}

static void draw_marks(const vni_solo *solo, vn_canvas *canvas) {
    if (solo->is_emitter && vn_alive(solo->world, solo->subject))
        draw_ring(canvas, solo->subject, 10, (vn_pen){VNI_HIGHLIGHT_COLOR, .width = 2, .glow = 6});
    draw_ring(canvas, solo->target, 11, (vn_pen){TARGET_COLOR, .width = 1.5f, .glow = 4});
    draw_ring(canvas, solo->target, 3, (vn_pen){TARGET_COLOR});
}

static void draw_bar(const player *p, vn_canvas *canvas) {
    const vni_solo *solo = &p->solo;
    const vni_rect window = p->ui.window;
    char defense[32] = "", text[512];
    if (solo->full_defense > 0) {
        float left =
            vn_alive(solo->world, solo->subject) ? vn_defense(solo->world, solo->subject) : 0;
        snprintf(defense, sizeof defense, "   defense: %.0f%%",
                 (double)(100 * left / solo->full_defense));
    }
    snprintf(text, sizeof text, "%.200s      rank: %.3g   entities: %d   hits: %lu%s%s",
             solo->desc.is_pattern ? vni_base_name(solo->desc.file) : solo->desc.name,
             (double)vn_rank(solo->world), vn_count(solo->world, NULL) - 1,
             (unsigned long)solo->hits, defense, p->paused ? "   paused" : "");
    float y = window.bottom + BAR_HEIGHT / 2.0f;
    vni_ui_fill(&p->ui,
                (vni_rect){window.left, window.bottom, window.right, window.bottom + BAR_HEIGHT},
                0x070a18d0, 0);
    vni_ui_text(&p->ui, window.left + 12, y, (vn_pen){VNI_TEXT_COLOR, 10, .align = VN_LEFT}, 700,
                text);
    if (p->options->screenshot) return;
    vn_draw_text(
        canvas, vn_xy(window.right - 12, y), &(vn_pen){VNI_DIM_TEXT_COLOR, 9, .align = VN_RIGHT},
        "%sR: restart   Up, Down: rank   Space: pause", defense[0] ? "Click: hurt   " : "");
}

static const vni_draw_list *draw(player *p, int width, int height, double elapsed) {
    const vni_solo *solo = &p->solo;
    bool still = p->paused || solo->stopped || p->options->screenshot;
    const vni_frame_desc frame = {width, height, still ? 0 : vni_pacer_lag(&p->pacer),
                                  (float)elapsed};
    vn_canvas *canvas = vni_view_begin(p->view, solo->world, &frame);
    vn_canvas_set_camera(canvas, (vn_camera){.target = solo->center, .height = solo->seen.y});
    vni_ui_begin(&p->ui, canvas);
    draw_marks(solo, canvas);
    draw_bar(p, canvas);
    vni_notices_draw(&p->notices, &p->ui);
    return vni_view_end(p->view);
}

static void tick(player *p) {
    vni_solo_tick(&p->solo);
    vni_view_tick(p->view, p->solo.world);
    p->ticks_left--;
}

// Errors at the start go only to the terminal, as there is no window yet.
static bool load(player *p, vn_log log) {
    p->notices.problem_count = 0;
    bool loaded = vni_solo_load(
        &p->solo, &(vn_content_desc){.log = log, .watcher = vni_file_watch_restart(&p->watch)});
    if (loaded) vni_view_reload(p->view);
    return loaded;
}

static void restart(player *p) {
    p->notices.toast_seconds_left = 0;
    vni_solo_restart(&p->solo);
    // The view tells worlds apart by their addresses, so it must see each.
    vni_view_tick(p->view, p->solo.world);
}

// Patterns read the rank as they start, so a new one takes a new round.
static void change_rank(player *p, float tenths) {
    float rank = vn_rank(p->solo.world);
    p->solo.desc.rank = vn_clamp(roundf(rank * 10 + tenths) / 10, 0, fmaxf(rank, 1));
    restart(p);
}

static void press(player *p, vni_control control) {
    if (control == VNI_KEYBOARD_LETTER('r') || control == VNI_KEYBOARD_HOME) restart(p);
    if (control == VNI_KEYBOARD_UP) change_rank(p, 1);
    if (control == VNI_KEYBOARD_DOWN) change_rank(p, -1);
    if (control == VNI_KEYBOARD_SPACE) p->paused = !p->paused;
    if (control == VNI_MOUSE_LEFT) vni_solo_hurt(&p->solo);
    if (control == VNI_MOUSE_WHEEL_UP || control == VNI_KEYBOARD_EQUALS) p->zoom += 0.2f;
    if (control == VNI_MOUSE_WHEEL_DOWN || control == VNI_KEYBOARD_MINUS) p->zoom -= 0.2f;
    p->zoom = control == VNI_KEYBOARD_HOME ? 0 : vn_clamp(p->zoom, -4, 4);
}

// False if an event closes the window.
static bool take_events(player *p) {
    for (vni_platform_event event; vni_screen_poll(&p->screen, &event);) {
        vni_control pressed = vni_controls_feed(p->controls, &event);
        if (pressed == VNI_KEYBOARD_ESCAPE || event.kind == VNI_PLATFORM_QUIT) return false;
        press(p, pressed);
    }
    return true;
}

static void follow_pointer(player *p, vni_surface surface) {
    float x, y, unit = p->solo.seen.y / (float)surface.height;
    if (!vni_controls_pointer_moved(p->controls, &x, &y)) return;
    vn_vec3 offset = vn_xy(x - (float)surface.width / 2, (float)surface.height / 2 - y);
    p->solo.goal = vn_plus(p->solo.center, vn_times(offset, unit));
}

static bool frame(void *user) {
    player *p = user;
    double now = vni_platform_clock(), elapsed = p->last_frame > 0 ? now - p->last_frame : 0;
    p->last_frame = now;
    if (!take_events(p)) return false;
    if (vni_file_watch_poll(&p->watch, elapsed) && load(p, vni_problem_log(&p->notices)))
        vni_toast(&p->notices, "Reloaded %s", vni_base_name(p->solo.desc.file));
    // An error stays for as long as its round does.
    if (!vni_solo_failed(&p->solo))
        p->notices.toast_seconds_left -= fmin(elapsed, VNI_LONGEST_FRAME);

    vni_surface surface = vni_platform_surface(p->screen.platform);
    if (surface.width <= 0 || surface.height <= 0) return true;
    fit(p, surface.width, surface.height);
    follow_pointer(p, surface);
    int due = p->paused ? 0 : vni_pacer_advance(&p->pacer, elapsed, 1, vn_dt(p->solo.world));
    for (; due > 0 && p->ticks_left && vni_platform_clock() < now + MAX_WORK_SECONDS; due--)
        tick(p);
    vni_screen_show(&p->screen, draw(p, surface.width, surface.height, elapsed));
    return p->ticks_left > 0;
}

static bool print_report(const player *p) {
    return vni_print_report(vni_report(p->solo.world, (vni_report_desc){.all = p->options->all}),
                            NULL);
}

static bool play(player *p) {
    const vni_options *o = p->options;
    bool has_window = !o->headless && !o->screenshot;
    const vni_platform_desc desc = {vni_base_name(o->scene), o->width, o->height,
                                    .offscreen = !has_window};
    if ((has_window || o->screenshot) && !vni_screen_open(&p->screen, &desc)) return false;
    p->ticks_left = has_window ? UINT64_MAX : (uint64_t)vn_ticks(p->solo.world, SCREENSHOT_SECONDS);
    if (o->ticks.given) p->ticks_left = o->ticks.value;
    fit(p, o->width, o->height);
    if (has_window) vni_platform_run(p->screen.platform, frame, p);
    while (!has_window && p->ticks_left) tick(p);
    return (!o->screenshot ||
            vni_screen_capture(&p->screen, draw(p, o->width, o->height, 0), o->screenshot)) &&
           (!o->ticks.given || print_report(p)) && (has_window || !vni_solo_failed(&p->solo));
}

bool vni_play_solo(const vni_solo_desc *desc, const vni_options *options) {
    player p = {options, {*desc}, vni_view_create(NULL), .ui.accent = ACCENT};
    p.solo.log = vni_toast_log(&p.notices);
    if (p.view && load(&p, (vn_log){0})) p.controls = vni_controls_create(p.solo.content, NULL);
    bool played = p.controls && play(&p);
    vni_screen_close(&p.screen);
    if (p.controls) vni_controls_free(p.controls);
    if (p.view) vni_view_free(p.view);
    vni_solo_free(&p.solo);
    vni_file_watch_free(&p.watch);
    return played;
}
