// Creating the shell, and moving from one session to the next.
#include "app/shell/menu.h"

#include "app/game_state.h"
#include "app/online/meeting.h"
#include "base/exact.h"
#include "base/hash.h"
#include "base/log.h"
#include "content/keys/shell_keys.h"

#include <string.h>
#include <time.h>

const char *vni_shell_title(const vni_shell *shell) {
    const char *title = vni_content_text(shell->content, vni_shell_style_of(shell->content)->title);
    if (title[0]) return title;
    const vni_program *program = shell->program;
    return program->game->scene ? program->name : vni_base_name(program->scene);
}

bool vni_shell_has_title_screen(const vni_shell *shell) {
    const vni_shell_style *style = vni_shell_style_of(shell->content);
    return !style->bare && (style->title || shell->program->game->scene);
}

vni_offers vni_shell_offers(const vni_shell *shell) {
    vni_offers offers = vni_offers_of(shell->content, shell->program->loader.is_release);
    // Each of these would change the world behind the other players' backs.
    if (shell->online.net) offers.rewind = offers.quick_save = offers.inspector = false;
    return offers;
}

bool vni_shell_in_play(const vni_shell *shell) {
    const vni_session *session = shell->session;
    bool watches =
        session->bot || session->replay || (session->is_online && !vni_shell_local_player(shell));
    return shell->menu.id == VNI_MENU_NONE && !watches;
}

bool vni_shell_is_steered(const vni_shell *shell) {
    return vni_shell_in_play(shell) && !vni_game_menus_are_open(shell);
}

void vni_shell_follow_game(vni_shell *shell) {
    const vni_session *session = shell->session;
    shell->mode = vni_state_mode(session->world);
    if (!session->is_online && !vni_mode_players(shell->content, shell->mode))
        shell->players = vn_player_count(session->world);
}

// A reload may have lowered the most.
int vni_shell_chosen_players(const vni_shell *shell) {
    int most = vni_most_players(shell->content);
    return most && shell->players > most ? most : shell->players;
}

int vni_shell_local_players(const vni_shell *shell) {
    if (shell->online.net) return 1;
    if (!shell->play.attract) return vni_players_in(shell->session->world);
    if (!vni_most_players(shell->content)) return 0;
    int mode = vni_menu_selected_mode(shell);
    if (mode < 0 && vni_menu_offers_players(shell)) return vni_shell_chosen_players(shell);
    int fixed = vni_mode_players(shell->content, mode < 0 ? shell->mode : mode);
    return fixed ? fixed : vni_shell_chosen_players(shell);
}

static void end_session(vni_shell *shell) {
    if (!shell->session) return;
    const char *save = shell->program->options.save;
    vni_shell_keep_progress(shell);
    vni_shell_tell_game(shell, 0);
    if (save && !shell->play.attract && !vni_session_save(shell->session, save))
        shell->failed = true;
    if (!vni_session_close(shell->session)) shell->failed = true;
    shell->session = NULL;
}

static uint64_t fresh_number(const vni_shell *shell) {
    uint64_t microseconds = (uint64_t)(vni_platform_clock() * 1e6);
    return vni_hash_word(vni_hash_word(shell->play.id, (uint64_t)time(NULL)), microseconds);
}

// Short enough to read in a report and to type after --seed.
static vni_number_flag fresh_seed(const vni_shell *shell) {
    return (vni_number_flag){1 + fresh_number(shell) % 999999999, true};
}

vni_number_flag vni_shell_seed(const vni_shell *shell) {
    vni_number_flag seed = shell->program->options.seed;
    return !seed.given && vni_shell_has_title_screen(shell) ? fresh_seed(shell) : seed;
}

static bool begin(vni_shell *shell, vni_session_desc desc, bool attract) {
    desc.log = shell->log;
    // A second game must not overwrite the first one's replay.
    char numbered[VNI_MAX_PATH];
    if (desc.record && shell->recordings > 0) {
        vni_number_path(desc.record, (uint32_t)shell->recordings + 1, 1, numbered);
        desc.record = numbered;
    }
    // An online game has the host's profile, which must not replace a guest's.
    bool is_guest = desc.is_online && !shell->online.is_host;
    bool has_profile = shell->profile.type && !desc.bot && !desc.replay && !desc.load && !is_guest;
    if (has_profile) desc.profile = vni_shell_starting_profile(shell);
    vni_session *session = vni_session_open(&desc);
    if (!session) return false;
    end_session(shell);
    shell->session = session;
    shell->play = (vni_play_state){.id = fresh_number(shell),
                                   .attract = attract,
                                   .unranked = desc.load || desc.stage,
                                   .has_profile = has_profile};
    if (has_profile) memcpy(shell->profile_seen, shell->profile.value, shell->profile.type->size);
    if (!attract) {
        vni_shell_follow_game(shell);
        shell->recordings += desc.record != NULL;
        vni_menu_open(shell, VNI_MENU_NONE);
    }
    vni_audio_forget_events(shell->audio);
    if (!attract) vni_audio_restart_music(shell->audio);
    vni_inspector_select(&shell->inspector, VN_NONE);
    return true;
}

bool vni_shell_new_game(vni_shell *shell) {
    vni_session_desc desc = vni_session_of_flags(shell->program, shell->content);
    desc.load = desc.replay = NULL;
    desc.mode = shell->mode;
    desc.seed = vni_shell_seed(shell);
    desc.players = vni_shell_chosen_players(shell);
    return begin(shell, desc, false);
}

bool vni_shell_begin_online(vni_shell *shell, const vn_net_game *game) {
    vni_session_desc desc = vni_session_of_flags(shell->program, shell->content);
    desc.log = shell->log;
    desc.replay = NULL;
    if (shell->session->is_online || !vni_options_are_online(&shell->program->options))
        desc.load = NULL;
    shell->inspector.open = false;
    return vni_session_for_net(&desc, game, shell->online.is_host) && begin(shell, desc, false);
}

bool vni_shell_visit_stage(vni_shell *shell, const char *stage) {
    const vni_session_desc desc = {shell->program,
                                   shell->content,
                                   .seed = fresh_seed(shell),
                                   .mode = shell->mode,
                                   .players = vni_shell_chosen_players(shell),
                                   .stage = stage,
                                   .interactive = true};
    if (!begin(shell, desc, false)) return false;
    shell->play.is_visit = true;
    return true;
}

bool vni_shell_start_attract(vni_shell *shell) {
    return begin(
        shell,
        (vni_session_desc){shell->program, shell->content, .seed = fresh_seed(shell), .bot = true},
        true);
}

bool vni_shell_watch_replay(vni_shell *shell, const char *path) {
    const vni_session_desc desc = {shell->program, shell->content, .replay = path,
                                   .interactive = true};
    if (!begin(shell, desc, false)) return false;
    shell->play.stay_open = true;
    return true;
}

static bool begin_from_flags(vni_shell *shell) {
    const vni_options *o = &shell->program->options;
    vni_handover handover;
    vni_rebuild_open(&shell->rebuild, shell->program);
    if (o->rebuild && vni_take_handover(&handover)) return vni_shell_take_over(shell, &handover);
    if (vni_options_are_online(o)) {
        bool is_in = vni_shell_start_attract(shell) &&
                     vni_shell_go_online(shell, o->room, (int)o->players.value, o->spectate);
        shell->online.starts_when_full = o->players.given;
        return is_in;
    }
    bool at_once = o->ticks.given || o->autoplay || o->replay || o->load || o->mode_name ||
                   o->stage || o->players.given;
    if (at_once || !vni_shell_has_title_screen(shell))
        return begin(shell, vni_session_of_flags(shell->program, shell->content), false);
    vni_menu_open(shell, VNI_MENU_TITLE);
    return vni_shell_start_attract(shell);
}

static bool load_resources(vni_shell *shell) {
    const vni_program *program = shell->program;
    const vn_content_desc desc = {.types = program->game->types,
                                  .watcher = vni_file_watch_restart(&shell->watch)};
    shell->content = program->loader.read(program->scene, &desc);
    if (!shell->content || !vni_check_players(&program->options, shell->content)) return false;
    shell->content_changed = true;
    shell->controls = vni_controls_create(shell->content, NULL);
    shell->audio = vni_audio_create(shell->content, NULL);
    shell->view = vni_view_create(&shell->log);
    const vn_type *profile = program->game->types.profile;
    shell->profile_seen = vni_alloc_zeroed(NULL, 1, profile ? profile->size : 1);
    shell->final_profile = vni_alloc_zeroed(NULL, 1, profile ? profile->size : 1);
    if (!shell->final_profile || !shell->controls || !shell->audio || !shell->view ||
        !shell->profile_seen ||
        !vni_profile_open(&shell->profile, profile, program->name, shell->log)) {
        vni_error(NULL, VNI_NOWHERE, "out of memory");
        return false;
    }
    vni_settings_load(&shell->settings, program->name, &shell->log);
    vni_settings_apply(&shell->settings, shell->controls, shell->content);
    vni_scores_load(&shell->scores, program->name, &shell->log);
    if (program->options.fullscreen) shell->settings.fullscreen = true;
    shell->stored_settings = shell->settings;
    return true;
}

vni_shell *vni_shell_create(const vni_program *program) {
    vni_shell *shell = vni_alloc_zeroed(NULL, 1, sizeof *shell);
    if (!shell) {
        vni_error(NULL, VNI_NOWHERE, "out of memory");
        return NULL;
    }
    shell->program = program;
    shell->players = 1;
    shell->scale = 1;
    shell->log = vni_toast_log(&shell->notices);
    shell->ticks_left = program->options.ticks.given ? program->options.ticks.value : UINT64_MAX;
    shell->ui.pointer = vn_xy(VNI_HUGE, VNI_HUGE);
    if (load_resources(shell) && begin_from_flags(shell)) return shell;
    vni_shell_free(shell);
    return NULL;
}

int vni_shell_finish(vni_shell *shell) {
    const vni_options *options = &shell->program->options;
    vni_shell_close_net(shell);
    bool report_due = options->ticks.given || (options->replay && !shell->play.ended);
    if (report_due && !shell->handover.save[0] && !shell->failed &&
        !vni_session_print_report(shell->session))
        shell->failed = true;
    end_session(shell);
    return shell->failed ? VNI_EXIT_FAILED : VNI_EXIT_FINE;
}

void vni_shell_free(vni_shell *shell) {
    if (!shell) return;
    vni_shell_close_net(shell);
    vni_session_close(shell->session);
    if (shell->view) vni_view_free(shell->view);
    if (shell->controls) vni_controls_free(shell->controls);
    vni_audio_free(shell->audio);
    vn_content_free(shell->content);
    vni_profile_free(&shell->profile);
    vni_free(NULL, shell->profile_seen);
    vni_free(NULL, shell->final_profile);
    vni_final_events_free(&shell->events);
    vni_file_watch_free(&shell->watch);
    vni_rebuild_free(&shell->rebuild);
    vni_free(NULL, shell);
}
