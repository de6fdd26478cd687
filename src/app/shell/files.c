// What the shell does with files while a game runs: live reload, quick-saves and the replay.
#include "app/shell/menu.h"

#include "app/game_state.h"
#include "base/file.h"
#include "base/log.h"

#include <stdio.h>

// A save holds only the world. This empty file lies beside a quick-save whose score must not count.
static const char unranked_marker[] = "quick.unranked";

static vn_content *read_again(vni_shell *shell, const vn_log *log) {
    const char *emptied = vni_file_watch_emptied(&shell->watch);
    if (emptied) {
        // An empty file is a valid scene, and would take every prefab from the game.
        vni_error(log, VNI_IN_FILE(emptied), "the file is empty; was it saved only in part?");
        return NULL;
    }
    const vni_program *program = shell->program;
    const vn_content_desc desc = {.types = program->game->types,
                                  .log = *log,
                                  .watcher = vni_file_watch_restart(&shell->watch)};
    return program->loader.read(program->scene, &desc);
}

void vni_shell_reload(vni_shell *shell) {
    const vn_log log = vni_problem_log(&shell->notices);
    shell->notices.problem_count = 0;
    vn_content *content = read_again(shell, &log);
    if (!content) return;
    vni_audio *audio = vni_audio_create(content, NULL);
    vn_result result = audio ? vn_reload(shell->session->world, content) : VN_ERROR_MEMORY;
    if (result != VN_OK) {
        vni_error(&log, VNI_IN_FILE(shell->program->scene), "the running game cannot take this: %s",
                  vn_result_text(result));
        vni_audio_free(audio);
        vn_content_free(content);
        return;
    }
    vni_audio_free(shell->audio);
    vni_view_reload(shell->view);
    vn_content_free(shell->content);
    shell->audio = audio;
    shell->content = content;
    shell->content_changed = true;
    shell->menu.listening = false;
    vni_settings_apply(&shell->settings, shell->controls, content);
    vni_toast(&shell->notices, "Reloaded %s", vni_base_name(shell->program->scene));
}

static bool data_path(vni_shell *shell, const char *name, char path[VNI_MAX_PATH]) {
    if (vni_platform_data_path(shell->program->name, name, path, VNI_MAX_PATH)) return true;
    vni_error(&shell->log, VNI_NOWHERE, "there is no folder to keep %s in", name);
    return false;
}

void vni_shell_quick_save(vni_shell *shell) {
    char path[VNI_MAX_PATH];
    char marker[VNI_MAX_PATH];
    if (shell->play.attract || !data_path(shell, "quick.save", path) ||
        !data_path(shell, unranked_marker, marker) || !vni_session_save(shell->session, path))
        return;
    if (vni_shell_is_ranked(shell)) {
        remove(marker);
    } else if (vni_write_file(marker, "", 0, &shell->log) != VN_OK) {
        return;
    }
    vni_toast(&shell->notices, "Saved");
}

void vni_shell_quick_load(vni_shell *shell) {
    char path[VNI_MAX_PATH];
    if (shell->session->replay || !data_path(shell, "quick.save", path)) return;
    if (!vni_file_exists(path)) {
        vni_toast(&shell->notices, "Nothing is saved yet: F5 saves");
        return;
    }
    bool from_title = shell->play.attract;
    if (from_title && !vni_shell_new_game(shell)) return;
    if (!vni_session_load(shell->session, path)) {
        if (from_title && vni_shell_start_attract(shell)) vni_menu_open(shell, VNI_MENU_TITLE);
        return;
    }
    shell->play.unranked = data_path(shell, unranked_marker, path) && vni_file_exists(path);
    shell->mode = vni_state_mode(shell->session->world);
    vni_event_log_trim(&shell->session->events, shell->session->world);
    vni_audio_forget_events(shell->audio);
    vni_menu_open(shell, VNI_MENU_NONE);
    vni_toast(&shell->notices, "Loaded");
}

void vni_shell_save_replay(vni_shell *shell) {
    char path[VNI_MAX_PATH];
    if (shell->play.attract || shell->session->replay || !data_path(shell, "last.replay", path))
        return;
    vn_bytes replay = {0};
    if (vn_timeline_recording(shell->session->timeline, &replay) == VN_OK &&
        vn_bytes_write(&replay, path, &shell->log) == VN_OK) {
        vni_platform_offer_file(path);
        vni_toast(&shell->notices, "Saved the replay as %s",
                  vni_platform_is_browser() ? vni_base_name(path) : path);
    }
    vn_bytes_free(&replay);
}
