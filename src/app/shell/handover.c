// The shell's side of a rebuild: showing how it goes, leaving, and going on in the new program.
#include "app/shell/menu.h"

#include "app/game_state.h"

#include <stdio.h>
#include <string.h>

static void leave(vni_shell *shell) {
    shell->handover = (vni_handover){!shell->play.attract, shell->menu.id != VNI_MENU_NONE,
                                     shell->recordings, shell->ticks_left};
    memcpy(shell->handover.save, shell->rebuild.save, sizeof shell->handover.save);
    shell->rebuild.save[0] = 0; // it is the next program's to remove
    shell->done = true;
}

void vni_shell_watch_sources(vni_shell *shell, double elapsed) {
    const vn_log log = vni_problem_log(&shell->notices);
    switch (vni_rebuild_poll(&shell->rebuild, shell->session, elapsed, &log)) {
    case VNI_REBUILD_BEGAN:
        shell->notices.problem_count = 0;
        vni_shell_toast(shell, VNI_TEXT("Building"), "");
        break;
    case VNI_REBUILD_READY: leave(shell); break;
    case VNI_REBUILD_FAILED:
    case VNI_REBUILD_NO_NEWS: break;
    }
}

bool vni_shell_take_over(vni_shell *shell, const vni_handover *handover) {
    shell->recordings = handover->recordings;
    shell->ticks_left = handover->ticks_left;
    bool goes_on = handover->has_game ? vni_shell_new_game(shell) &&
                                            vni_session_load(shell->session, handover->save)
                                      : vni_shell_start_attract(shell);
    if (!goes_on) return false;
    remove(handover->save);
    shell->play.unranked = true;
    vni_shell_follow_game(shell);
    vni_shell_renew_profile(shell);
    bool is_paused = handover->paused && !vni_state_flag(shell->session->world, "over");
    vni_menu_open(shell, !handover->has_game ? VNI_MENU_TITLE
                         : is_paused         ? VNI_MENU_PAUSE
                                             : VNI_MENU_NONE);
    vni_shell_toast(shell, VNI_TEXT("Rebuilt"), "");
    return true;
}
