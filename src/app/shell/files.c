// What the shell does with files while a game runs: live reload, the settings and the replay.
#include "app/shell/menu.h"

#include "base/log.h"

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
    vni_rebuild_note_scene_edit(&shell->rebuild);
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
    vni_audio_take_over_music(audio, shell->audio);
    vni_audio_free(shell->audio);
    vni_view_reload(shell->view);
    vn_content_free(shell->content);
    shell->audio = audio;
    shell->content = content;
    shell->content_changed = true;
    shell->menu.listening = false;
    vni_settings_apply(&shell->settings, shell->controls, content);
    vni_shell_toast(shell, VNI_TEXT("Reloaded {}"), vni_base_name(shell->program->scene));
}

bool vni_shell_data_path(vni_shell *shell, const char *name, char path[VNI_MAX_PATH]) {
    if (vni_platform_data_path(shell->program->name, name, path, VNI_MAX_PATH)) return true;
    vni_error(&shell->log, VNI_NOWHERE, "there is no folder to keep %s in", name);
    return false;
}

void vni_shell_store_settings(vni_shell *shell) {
    vni_settings_store_changes(&shell->settings, &shell->stored_settings, shell->program->name,
                               &shell->log);
    shell->stored_settings = shell->settings;
}

void vni_shell_save_replay(vni_shell *shell) {
    shell->play.wants_replay = shell->session->is_online;
    if (!shell->play.wants_replay) vni_shell_write_replay(shell);
}

void vni_shell_write_replay(vni_shell *shell) {
    char path[VNI_MAX_PATH];
    shell->play.wants_replay = false;
    if (shell->play.attract || shell->session->replay ||
        !vni_shell_data_path(shell, "last.replay", path))
        return;
    vn_bytes replay = {0};
    if (vn_timeline_recording(shell->session->timeline, &replay) == VN_OK &&
        vn_bytes_write(&replay, path, &shell->log) == VN_OK) {
        vni_platform_offer_file(path);
        vni_shell_toast(shell, VNI_TEXT("Saved the replay as {}"),
                        vni_platform_is_browser() ? vni_base_name(path) : path);
    }
    vn_bytes_free(&replay);
}
