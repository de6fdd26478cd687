// Moving through the shell's menus.
#include "app/shell/menu.h"

// Somebody who is still hammering the fire button must not start the next game by it.
#define GAME_OVER_INPUT_DELAY 0.5
#define TITLE_IDLE_SECONDS 7.0

static bool is_nested(vni_menu_id id) { return id >= VNI_MENU_OPTIONS; }

void vni_menu_open(vni_shell *shell, vni_menu_id id) {
    vni_menu_state *menu = &shell->menu;
    if (id == VNI_MENU_NONE && menu->id != VNI_MENU_NONE) {
        vni_controls_flush(shell->controls);
        shell->is_parked = true;
        shell->parked_at = shell->ui.pointer;
    }
    *menu = (vni_menu_state){
        .id = id,
        .home = is_nested(id) ? menu->home : id,
        .home_selected = is_nested(menu->id) ? menu->home_selected : menu->selected,
        .player = 1,
    };
    if (id == VNI_MENU_TITLE) {
        // CONTINUE comes first, but Enter starts a new game, as it does without a save.
        int mode = shell->mode < VNI_MAX_MODES_LISTED ? shell->mode : 0;
        menu->selected = vni_shell_has_quick_save(shell) + mode;
    }
    shell->screens++;
    shell->ui.hotspot_count = 0;
}

void vni_menu_back(vni_shell *shell) {
    int selected = shell->menu.home_selected;
    switch (shell->menu.id) {
    case VNI_MENU_CONTROLS: vni_menu_open(shell, VNI_MENU_OPTIONS); break;
    case VNI_MENU_OPTIONS: vni_menu_open(shell, shell->menu.home); break;
    case VNI_MENU_CONFIRM:
    case VNI_MENU_PAGE:
    case VNI_MENU_ONLINE:
        vni_menu_open(shell, shell->menu.home);
        shell->menu.selected = selected;
        break;
    case VNI_MENU_PAUSE: vni_menu_open(shell, VNI_MENU_NONE); break;
    case VNI_MENU_OFFLINE: vni_menu_open(shell, VNI_MENU_TITLE); break;
    case VNI_MENU_LOBBY: vni_shell_leave(shell); break;
    case VNI_MENU_OVER:
        if (!shell->online.net) vni_shell_leave(shell); // a stray Esc must not break up a party
        break;
    default: break;
    }
}

int vni_menu_selected_mode(const vni_shell *shell) {
    if (shell->menu.id != VNI_MENU_TITLE) return -1;
    vni_menu_item_list items;
    vni_menu_items(shell, &items);
    int selected = shell->menu.selected;
    return selected < items.count && items.at[selected].plays ? items.at[selected].argument : -1;
}

float vni_menu_idle_fade(const vni_shell *shell) {
    float fade = vn_clamp((float)(shell->menu.idle - TITLE_IDLE_SECONDS), 0, 1);
    // Enter still chooses the selected item, so that must be one that plays.
    return fade > 0 && vni_menu_selected_mode(shell) >= 0 ? fade : 0;
}

vni_command vni_command_of(vni_control control) {
    static const vni_control controls[][5] = {
        [VNI_COMMAND_UP] = {VNI_KEYBOARD_UP, VNI_KEYBOARD_LETTER('w'), VNI_PAD_UP,
                            VNI_PAD_LEFT_STICK_UP, VNI_MOUSE_WHEEL_UP},
        [VNI_COMMAND_DOWN] = {VNI_KEYBOARD_DOWN, VNI_KEYBOARD_LETTER('s'), VNI_PAD_DOWN,
                              VNI_PAD_LEFT_STICK_DOWN, VNI_MOUSE_WHEEL_DOWN},
        [VNI_COMMAND_LEFT] = {VNI_KEYBOARD_LEFT, VNI_KEYBOARD_LETTER('a'), VNI_PAD_LEFT,
                              VNI_PAD_LEFT_STICK_LEFT},
        [VNI_COMMAND_RIGHT] = {VNI_KEYBOARD_RIGHT, VNI_KEYBOARD_LETTER('d'), VNI_PAD_RIGHT,
                               VNI_PAD_LEFT_STICK_RIGHT},
        [VNI_COMMAND_CHOOSE] = {VNI_KEYBOARD_ENTER, VNI_KEYBOARD_KEYPAD_ENTER, VNI_KEYBOARD_SPACE,
                                VNI_PAD_A, VNI_PAD_START},
        [VNI_COMMAND_BACK] = {VNI_KEYBOARD_ESCAPE, VNI_PAD_B, VNI_MOUSE_RIGHT},
    };
    for (int c = VNI_COMMAND_UP; control && c <= VNI_COMMAND_BACK; c++) {
        for (size_t i = 0; i < VNI_COUNT_OF(controls[c]); i++) {
            if (controls[c][i] == control) return (vni_command)c;
        }
    }
    return VNI_COMMAND_NONE;
}

bool vni_menu_admits(vni_shell *shell, vni_control control) {
    vni_menu_state *menu = &shell->menu;
    if (menu->id != VNI_MENU_OVER && menu->id != VNI_MENU_OFFLINE) return true;
    bool may_be_fire =
        control == VNI_MOUSE_LEFT ||
        (vni_command_of(control) >= VNI_COMMAND_CHOOSE && !vni_shell_is_unbound(shell, control));
    if (!may_be_fire) return menu->age >= GAME_OVER_INPUT_DELAY;
    return vni_lull_admits(&menu->lull, menu->age, GAME_OVER_INPUT_DELAY);
}

static void select_item(vni_shell *shell, int index) {
    if (index != shell->menu.selected) vni_audio_play_menu_sound(shell->audio, VNI_MENU_SOUND_MOVE);
    shell->menu.selected = index;
}

static bool is_on_item(vni_hotspot hotspot) {
    return hotspot.kind == VNI_HOTSPOT_MENU || hotspot.kind == VNI_HOTSPOT_SLIDER;
}

void vni_menu_point(vni_shell *shell, vni_hotspot hotspot) {
    if (is_on_item(hotspot) && !shell->menu.listening) select_item(shell, hotspot.index);
}

static void act(vni_shell *shell, const vni_menu_item *item, int step) {
    if (step && !item->setting) return;
    if (!item->disabled) item->act(shell, item->argument, step);
    vni_audio_play_menu_sound(shell->audio, item->disabled  ? VNI_MENU_SOUND_BACK
                                            : item->setting ? VNI_MENU_SOUND_MOVE
                                                            : VNI_MENU_SOUND_CHOOSE);
}

static void bind(vni_shell *shell, const vni_menu_item *item, vni_control control) {
    shell->menu.listening = false;
    bool is_tap = control == VNI_MOUSE_LEFT && shell->device == VNI_DEVICE_TOUCH;
    if (control == VNI_KEYBOARD_ESCAPE || control == VNI_PAD_START || is_tap) return;
    vni_controls_rebind(shell->controls, shell->menu.player, item->argument, control);
    vni_settings_capture(&shell->settings, shell->controls, shell->content);
    vni_shell_store_settings(shell);
    vni_audio_play_menu_sound(shell->audio, VNI_MENU_SOUND_CHOOSE);
}

void vni_menu_click(vni_shell *shell, vni_hotspot hotspot) {
    if (shell->menu.listening) {
        vni_menu_press(shell, VNI_MOUSE_LEFT);
        return;
    }
    vni_menu_item_list items;
    vni_menu_items(shell, &items);
    if (hotspot.kind == VNI_HOTSPOT_NONE && vni_menu_selected_mode(shell) >= 0)
        act(shell, &items.at[shell->menu.selected], 0);
    if (!is_on_item(hotspot) || hotspot.index >= items.count) return;
    const vni_menu_item *item = &items.at[hotspot.index];
    shell->menu.selected = hotspot.index;
    int level =
        (int)lroundf(vni_ui_pointer_fraction(&shell->ui, hotspot.rect) * (float)item->steps);
    if (hotspot.kind == VNI_HOTSPOT_MENU) {
        act(shell, item, 0);
    } else if (level != item->level) {
        act(shell, item, level - item->level);
    }
}

// A page has only its way back, so up and down scroll its text.
static void move(vni_shell *shell, int count, int step) {
    vni_menu_state *menu = &shell->menu;
    if (menu->id == VNI_MENU_PAGE) vni_scroll_by(&menu->box.text, 2 * step);
    select_item(shell, (menu->selected + count + step) % count);
}

void vni_menu_press(vni_shell *shell, vni_control control) {
    vni_menu_state *menu = &shell->menu;
    vni_menu_item_list items;
    vni_menu_items(shell, &items);
    if (items.count == 0) return;
    if (menu->selected >= items.count) menu->selected = 0;
    const vni_menu_item *item = &items.at[menu->selected];
    if (menu->listening) {
        bind(shell, item, control);
        return;
    }
    bool resumes = control == VNI_PAD_START && menu->id == VNI_MENU_PAUSE;
    switch (resumes ? VNI_COMMAND_BACK : vni_command_of(control)) {
    case VNI_COMMAND_UP: move(shell, items.count, -1); break;
    case VNI_COMMAND_DOWN: move(shell, items.count, 1); break;
    case VNI_COMMAND_LEFT: act(shell, item, -1); break;
    case VNI_COMMAND_RIGHT: act(shell, item, 1); break;
    case VNI_COMMAND_CHOOSE: act(shell, item, 0); break;
    case VNI_COMMAND_BACK:
        vni_audio_play_menu_sound(shell->audio, VNI_MENU_SOUND_BACK);
        vni_menu_back(shell);
        break;
    case VNI_COMMAND_NONE: break;
    }
}
