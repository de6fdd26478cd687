// The one quick-save, and what lies beside it: whether its score counts, and which game it is of.
#include "app/shell/menu.h"

#include "app/storage/user_file.h"
#include "base/file.h"
#include "base/hash.h"

#include <stdio.h>

enum { RUN_VERSION = 1 };

// A save holds only the world. This empty file lies beside a quick-save whose score must not count.
static const char unranked_marker[] = "quick.unranked";

// However often a save is loaded, its game has one row in the high scores.
typedef struct saved_run {
    uint64_t save_hash, id;
} saved_run;

static vni_user_file run_file(const vni_shell *shell) {
    return (vni_user_file){shell->program->name, "quick.run", RUN_VERSION, &shell->log};
}

static void parse_run(vni_reader *reader, void *value) {
    saved_run *run = value;
    run->save_hash = vni_take_u64(reader);
    run->id = vni_take_u64(reader);
}

static void store_run(const vni_shell *shell, const vn_bytes *save) {
    vni_writer body = {0};
    vni_put_u64(&body, vni_hash_bytes(0, save->data, save->size));
    vni_put_u64(&body, shell->play.id);
    const vni_user_file file = run_file(shell);
    vni_user_file_write(&file, &body);
}

// A save that has no note of its game stands for that itself.
static uint64_t run_of(const vni_shell *shell, const vn_bytes *save) {
    uint64_t hash = vni_hash_bytes(0, save->data, save->size);
    const vni_user_file file = run_file(shell);
    saved_run run;
    return vni_user_file_read(&file, parse_run, &run) && run.save_hash == hash ? run.id : hash;
}

static bool write_save(vni_shell *shell, const vn_bytes *save) {
    char path[VNI_MAX_PATH];
    char marker[VNI_MAX_PATH];
    if (!vni_shell_data_path(shell, "quick.save", path) ||
        !vni_shell_data_path(shell, unranked_marker, marker) ||
        vn_bytes_write(save, path, &shell->log) != VN_OK)
        return false;
    store_run(shell, save);
    if (!vni_shell_is_ranked(shell)) return vni_write_file(marker, "", 0, &shell->log) == VN_OK;
    vni_os_remove(marker);
    return true;
}

bool vni_shell_can_save(const vni_shell *shell) {
    return !shell->play.attract && !shell->play.is_visit && !shell->session->replay &&
           !vni_shell_outcome(shell).over;
}

void vni_shell_quick_save(vni_shell *shell) {
    if (!vni_shell_can_save(shell)) {
        if (!shell->play.attract)
            vni_shell_toast(shell, VNI_TEXT("Only a game in play can be saved"), "");
        return;
    }
    vn_bytes save = {0};
    if (vn_save(shell->session->world, &save) == VN_OK && write_save(shell, &save))
        vni_shell_toast(shell, VNI_TEXT("Saved"), "");
    vn_bytes_free(&save);
}

bool vni_shell_has_quick_save(const vni_shell *shell) {
    char path[VNI_MAX_PATH];
    return vni_shell_offers(shell).quick_save &&
           vni_platform_data_path(shell->program->name, "quick.save", path, sizeof path) &&
           vni_file_exists(path);
}

static bool load(vni_shell *shell, const vn_bytes *save) {
    bool from_title = shell->play.attract || shell->play.is_visit;
    if (from_title && !vni_shell_new_game(shell)) return false;
    vni_shell_keep_progress(shell);
    if (vn_load(shell->session->world, save) == VN_OK) return true;
    if (from_title && vni_shell_start_attract(shell)) vni_menu_open(shell, VNI_MENU_TITLE);
    return false;
}

void vni_shell_quick_load(vni_shell *shell) {
    char path[VNI_MAX_PATH];
    if (shell->session->replay || !vni_shell_data_path(shell, "quick.save", path)) return;
    if (!vni_file_exists(path)) {
        vni_shell_toast(shell, VNI_TEXT("Nothing is saved yet"), "");
        return;
    }
    vn_bytes save = {0};
    if (vn_bytes_read(&save, path, &shell->log) == VN_OK && load(shell, &save)) {
        vni_shell_tell_game(shell, 0);
        shell->play.id = run_of(shell, &save);
        shell->play.unranked =
            vni_shell_data_path(shell, unranked_marker, path) && vni_file_exists(path);
        vni_shell_follow_game(shell);
        vni_shell_renew_profile(shell); // an old save must take no unlock back
        vni_event_log_trim(&shell->session->events, shell->session->world);
        vni_audio_forget_events(shell->audio);
        vni_menu_open(shell, VNI_MENU_NONE);
        vni_shell_toast(shell, VNI_TEXT("Loaded"), "");
    }
    vn_bytes_free(&save);
}
