// A run without a window, as fast as it goes.
#include "app/game_state.h"
#include "app/online/meeting.h"
#include "app/players.h"
#include "app/screen.h"
#include "app/session.h"
#include "app/ui/world_menus.h"
#include "sim/behavior/behavior.h"
#include "sim/inspect.h"

#include <stdio.h>

// Effects that began longer ago than this have faded from a screenshot.
#define EFFECT_SECONDS 3.0f

typedef struct progress {
    bool wanted, shown;
    double started, due;
} progress;

static progress start_progress(void) {
    double now = vni_platform_clock();
    return (progress){.wanted = vni_os_is_terminal(stderr), .started = now, .due = now + 0.5};
}

static void show_progress(progress *p, uint32_t done, uint32_t total) {
    double now = p->wanted ? vni_platform_clock() : 0;
    if (!p->wanted || now < p->due) return;
    p->due = now + 0.1;
    p->shown = true;
    // The cursor returns to the start of the line, so that an error message writes over it.
    fprintf(stderr, "\033[Ktick %lu of %lu, %.0f%%, %.0f s left\r", (unsigned long)done,
            (unsigned long)total, 100.0 * done / total, (now - p->started) * (total - done) / done);
}

// What --screenshot needs.
typedef struct capture {
    vni_screen screen;
    vni_view *view;
    vni_frame_desc frame;
} capture;

static bool take_screenshot(capture *cap, const vni_session *session, const char *path) {
    vn_canvas *canvas = vni_view_begin(cap->view, session->world, &cap->frame);
    if (session->game->draw) session->game->draw(session->world, canvas);
    vni_ui ui = {0};
    vni_ui_begin(&ui, canvas);
    vni_ui_for_menus(&ui, vni_content_of(session->world), 0,
                     vn_xy((float)cap->frame.width, (float)cap->frame.height));
    vni_world_menus_draw(&ui, session->world, (vni_world_menu[VNI_WORLD_MENUS]){0},
                         vni_world_menus_area(&ui));
    return vni_screen_capture(&cap->screen, vni_view_end(cap->view), path);
}

// Starts the last tick's effects, unless they will be over before any screenshot.
static void start_effects(capture *cap, const vn_world *world, const vni_options *options,
                          uint32_t ticks_left) {
    if (options->every.given || ticks_left < (uint32_t)vn_ticks(world, EFFECT_SECONDS))
        vni_view_tick(cap->view, world);
}

// Follows a tick, and takes a screenshot if --every asks for one.
static bool capture_tick(capture *cap, const vni_session *session, const vni_options *options,
                         uint32_t done, uint32_t total) {
    uint32_t every = (uint32_t)options->every.value;
    start_effects(cap, session->world, options, total - done);
    if (!every) return true;
    cap->frame.elapsed += vn_dt(session->world);
    if (done % every != 0) return true;
    char path[VNI_MAX_PATH];
    vni_number_path(options->screenshot, done / every, 5, path);
    bool taken = take_screenshot(cap, session, path);
    cap->frame.elapsed = 0;
    return taken;
}

// `cap` is NULL if nothing is to be drawn.
static bool play(vni_session *session, const vni_options *options, capture *cap) {
    if (session->is_online) return true; // it has been played
    uint32_t total = session->replay ? vni_session_ticks_left(session) : 0;
    if (options->ticks.given && (!session->replay || options->ticks.value < total))
        total = (uint32_t)options->ticks.value;
    if (cap && vn_tick_count(session->world) == 0)
        start_effects(cap, session->world, options, total);
    progress p = start_progress();
    bool fine = true;
    for (uint32_t done = 0; fine && done < total; done++) {
        fine = vni_session_tick(session, (vn_input){0}) == VN_OK &&
               (!cap || capture_tick(cap, session, options, done + 1, total));
        show_progress(&p, done + 1, total);
    }
    if (p.shown) fputs("\033[K", stderr);
    return fine;
}

static bool play_and_capture(vni_session *session, const vni_options *options) {
    const vni_platform_desc desc = {
        .width = options->width, .height = options->height, .offscreen = true};
    capture cap = {
        .frame = {.width = desc.width, .height = desc.height, .player = session->net.player}};
    cap.view = vni_screen_open(&cap.screen, &desc) ? vni_view_create(NULL) : NULL;
    bool fine = cap.view && play(session, options, &cap) &&
                take_screenshot(&cap, session, options->screenshot);
    if (cap.view) vni_view_free(cap.view);
    vni_screen_close(&cap.screen);
    return fine;
}

// Each game has the seed after the last one's. A failure may leave no session.
static bool play_again(vni_session **session, vni_session_desc desc) {
    desc.seed = (vni_number_flag){vn_seed((*session)->world) + 1, true};
    desc.load = NULL;
    bool fine = !vni_behavior_faults((*session)->world);
    fine = vni_session_close(*session) && fine;
    *session = fine ? vni_session_open(&desc) : NULL;
    return *session != NULL;
}

static bool play_in_a_loop(vni_session **session, const vni_session_desc *desc, uint32_t total) {
    vni_loop_tally tally = {.games = 1};
    progress p = start_progress();
    bool fine = true;
    for (uint32_t done = 0, lull = 0; fine && done < total; done++) {
        if (vni_state_flag((*session)->world, "over")) {
            tally.games++;
            if (!play_again(session, *desc)) return false;
        }
        int64_t before = 0, after = 0;
        vni_state_score((*session)->world, &before);
        fine = vni_session_tick(*session, (vn_input){0}) == VN_OK;
        vni_state_score((*session)->world, &after);
        lull = after > before ? 0 : lull + 1;
        if (lull > tally.longest_lull) tally.longest_lull = lull;
        show_progress(&p, done + 1, total);
    }
    if (p.shown) fputs("\033[K", stderr);
    (*session)->loop = tally;
    return fine;
}

int vni_run_headless(const vni_program *program) {
    const vni_options *options = &program->options;
    vn_content *content =
        program->loader.read(program->scene, &(vn_content_desc){.types = program->game->types});
    if (!content || !vni_check_players(options, content)) {
        vn_content_free(content);
        return VNI_EXIT_FAILED;
    }
    const vni_session_desc desc = vni_session_of_flags(program, content);
    vni_session *session = vni_options_are_online(options) ? vni_play_online(program, content)
                                                           : vni_session_open(&desc);
    bool fine =
        session && (options->loop ? play_in_a_loop(&session, &desc, (uint32_t)options->ticks.value)
                    : options->screenshot ? play_and_capture(session, options)
                                          : play(session, options, NULL));
    if (fine) {
        fine = !options->save || vni_session_save(session, options->save);
        fine = vni_session_print_report(session) && fine && !vni_behavior_faults(session->world);
    }
    fine = vni_session_close(session) && fine;
    vn_content_free(content);
    return fine ? VNI_EXIT_FINE : VNI_EXIT_FAILED;
}
