// Routing an event: to the engine's own keys, a menu, the inspector, the replay player or the game.
#include "app/shell/menu.h"

#include "content/keys/shell_keys.h"

bool vni_shell_is_unbound(const vni_shell *shell, vni_control control) {
    for (int player = 1; player <= VN_MAX_PLAYERS; player++) {
        for (int action = 0; action < (int)shell->content->action_count; action++) {
            const vni_control *bound = vni_controls_bound(shell->controls, player, action);
            for (int i = vni_bound_count(bound); i-- > 0;) {
                if (bound[i] == control) return false;
            }
        }
    }
    return true;
}

static void toggle_inspector(vni_shell *shell) {
    shell->inspector.open = !shell->inspector.open;
    shell->inspector.editing = false;
    // Nothing else would show why the game stands still.
    if (!shell->inspector.open && !shell->session->replay) shell->play.playback = (vni_playback){0};
}

static void press_playback(vni_shell *shell, vni_playback_button button) {
    if (!shell->inspector.open && !shell->session->replay) return;
    shell->play.stay_open = true;
    vni_playback_press(&shell->play.playback, button);
}

static bool is_offered(vni_offers offers, int function_key) {
    switch (function_key) {
    case 1:
    case 3:
    case 4: return offers.inspector;
    case 2: return offers.timings;
    case 5:
    case 9: return offers.quick_save;
    case 8: return offers.replays;
    default: return true;
    }
}

static bool press_function_key(vni_shell *shell, vni_control control) {
    if (!vni_shell_is_unbound(shell, control)) return false;
    int key = (int)control - VNI_KEYBOARD_F1 + 1;
    if (!is_offered(vni_shell_offers(shell), key)) return false;
    switch (key) {
    case 1: toggle_inspector(shell); return true;
    case 2: shell->shows_timings = !shell->shows_timings; return true;
    case 3: press_playback(shell, VNI_PLAYBACK_PAUSE); return true;
    case 4: press_playback(shell, VNI_PLAYBACK_STEP); return true;
    case 5: vni_shell_quick_save(shell); return true;
    case 8: vni_shell_save_replay(shell); return true;
    case 9: vni_shell_quick_load(shell); return true;
    case 11:
        shell->settings.fullscreen = !shell->settings.fullscreen;
        vni_shell_store_settings(shell);
        return true;
    default: return false;
    }
}

static void record_edit(vni_shell *shell, bool edited) {
    if (!edited) return;
    shell->play.unranked = true;
    vn_timeline_edited(shell->session->timeline);
}

// The mouse, while the inspector or the replay player has it.
static void use_mouse(vni_shell *shell, vni_control control) {
    vni_inspector *inspector = &shell->inspector;
    if (control == VNI_MOUSE_WHEEL_DOWN) inspector->first_row += 3;
    if (control == VNI_MOUSE_WHEEL_UP) inspector->first_row -= 3;
    if (inspector->first_row < 0) inspector->first_row = 0;
    if (control != VNI_MOUSE_LEFT) return;
    vni_hotspot hotspot = vni_ui_hovered(&shell->ui);
    if (hotspot.kind == VNI_HOTSPOT_PAUSE) {
        vni_menu_open(shell, VNI_MENU_PAUSE);
    } else if (hotspot.kind == VNI_HOTSPOT_PLAYBACK) {
        press_playback(shell, (vni_playback_button)hotspot.index);
    } else if (hotspot.kind == VNI_HOTSPOT_TIMELINE) {
        shell->play.scrubbing = true;
        vni_replay_player_scrub(shell);
    } else if (shell->session->replay && hotspot.kind == VNI_HOTSPOT_INSPECTOR &&
               inspector->targets[hotspot.index].kind == VNI_TARGET_VALUE) {
        vni_shell_toast(shell, VNI_TEXT("A replay cannot be edited"), "");
    } else if (inspector->open) {
        record_edit(shell,
                    vni_inspector_click(inspector, hotspot, shell->session->world, &shell->log));
    }
}

vni_device_kind vni_shell_device(const vni_shell *shell) {
    if (shell->device) return shell->device;
    return vni_platform_is_browser() && shell->ui.compact ? VNI_DEVICE_TOUCH : VNI_DEVICE_KEYS;
}

// The touch controls' pause button sends the escape key, which so tells of no keyboard.
static void note_device(vni_shell *shell, const vni_platform_event *event, vni_control pressed) {
    if (event->touch || event->kind == VNI_PLATFORM_TOUCH) {
        shell->device = VNI_DEVICE_TOUCH;
    } else if (vni_control_on_pad(pressed)) {
        shell->device = VNI_DEVICE_PAD;
    } else if (pressed && !(pressed == VNI_KEYBOARD_ESCAPE && shell->device == VNI_DEVICE_TOUCH)) {
        shell->device = VNI_DEVICE_KEYS;
    }
}

static void press(vni_shell *shell, const vni_platform_event *event) {
    vni_control control = event->control;
    shell->menu.idle = 0;
    if (control == VNI_MOUSE_LEFT || control == VNI_MOUSE_RIGHT) shell->is_parked = false;
    if (!shell->menu.listening && press_function_key(shell, control)) return;
    bool wants_menu = control == VNI_KEYBOARD_ESCAPE ||
                      (control == VNI_PAD_START && vni_shell_is_unbound(shell, control));
    if (control == VNI_MOUSE_LEFT) {
        vni_pointer_press(shell, event);
    } else if (shell->menu.id != VNI_MENU_NONE) {
        if (vni_menu_admits(shell, control)) vni_menu_press(shell, control);
    } else if (wants_menu && vni_shell_style_of(shell->content)->bare) {
        shell->done = control == VNI_KEYBOARD_ESCAPE && !vni_platform_is_browser();
    } else if (wants_menu) {
        vni_menu_open(shell, VNI_MENU_PAUSE);
    } else if (shell->session->replay) {
        vni_replay_player_press(shell, control);
    } else if (vni_shell_in_play(shell)) {
        vni_game_menus_press(shell, event);
    }
}

// A run with --ticks, a bot or a replay has nobody to resume it, so it must not pause. An online
// game cannot.
static void pause_if_interactive(vni_shell *shell) {
    if (vni_shell_in_play(shell) && !shell->program->options.ticks.given && !shell->online.net &&
        !vni_shell_style_of(shell->content)->bare)
        vni_menu_open(shell, VNI_MENU_PAUSE);
}

// A page that is hidden may never come back, so rewind gives up the events that it still holds.
static void make_events_final(vni_shell *shell) {
    if (!shell->online.net && vni_final_events_are_waiting(&shell->events))
        vn_timeline_edited(shell->session->timeline);
}

// Presses that the tools or a text field take never reach the controls. Releases always do.
static bool handled_by_tools(vni_shell *shell, const vni_platform_event *event) {
    bool down = event->kind == VNI_PLATFORM_CONTROL && event->level > 0;
    bool mouse = event->control >= VNI_MOUSE_LEFT && event->control <= VNI_MOUSE_WHEEL_DOWN;
    if (event->kind == VNI_PLATFORM_CONTROL && event->control == VNI_MOUSE_LEFT && !down)
        shell->play.scrubbing = false;
    if (!down && event->kind != VNI_PLATFORM_TEXT) return false;
    if (shell->menu.is_typing) {
        vni_lobby_type(shell, event);
        return true;
    }
    if (shell->menu.id != VNI_MENU_NONE) return false;
    if (down && mouse && (shell->inspector.open || shell->session->replay)) {
        use_mouse(shell, event->control);
        return true;
    }
    if (!shell->inspector.editing) return false;
    record_edit(shell,
                vni_inspector_type(&shell->inspector, event, shell->session->world, &shell->log));
    return true;
}

static bool repeats(vni_control control) {
    return (control >= VNI_KEYBOARD_RIGHT && control <= VNI_KEYBOARD_UP) ||
           control == VNI_KEYBOARD_COMMA || control == VNI_KEYBOARD_PERIOD ||
           control == VNI_KEYBOARD_FUNCTION(4);
}

void vni_shell_handle_event(vni_shell *shell, const vni_platform_event *event) {
    if (handled_by_tools(shell, event)) return;
    vni_control pressed = vni_controls_feed(shell->controls, event);
    if (pressed != VNI_CONTROL_NONE) shell->menu.last_press = pressed;
    if (event->repeat && event->control == shell->menu.last_press && repeats(event->control) &&
        !shell->menu.listening)
        pressed = event->control;
    note_device(shell, event, pressed);
    if (pressed != VNI_CONTROL_NONE) press(shell, event);
    if (event->kind == VNI_PLATFORM_CONTROL && event->control == VNI_MOUSE_LEFT &&
        event->level == 0)
        vni_pointer_release(shell);
    switch (event->kind) {
    case VNI_PLATFORM_POINTER: vni_pointer_move(shell, event); break;
    case VNI_PLATFORM_PAD_ADDED: vni_shell_toast(shell, VNI_TEXT("Gamepad connected"), ""); break;
    case VNI_PLATFORM_PAD_REMOVED:
        vni_shell_toast(shell, VNI_TEXT("Gamepad disconnected"), "");
        if (shell->device == VNI_DEVICE_PAD) pause_if_interactive(shell);
        break;
    case VNI_PLATFORM_FOCUS_LOST:
        if (vni_platform_is_browser()) make_events_final(shell);
        vni_shell_keep_progress(shell); // a page that is left gets no later chance
        pause_if_interactive(shell);
        break;
    case VNI_PLATFORM_FILE_DROPPED:
        if (vni_shell_offers(shell).replays && !shell->online.net)
            vni_shell_watch_replay(shell, event->text);
        break;
    case VNI_PLATFORM_QUIT: shell->done = true; break;
    default: break;
    }
}
