// Working the menus of the game's world. A move or a choice waits here for the next tick, which
// takes it as input.
#include "app/shell/menu.h"

#include <string.h>

// Seconds without a press of fire, before a new menu listens to it.
#define LULL 0.4
// Dialogue that opens so soon after a choice is not an interruption of play.
#define GOING_ON 0.25

static bool read_menu(const vni_shell *shell, int place, vn_shown_menu *menu) {
    for (int i = 0; vn_next_menu(shell->session->world, &i, menu);) {
        if (vni_place_of_menu(menu) == place) return true;
    }
    return false;
}

// Online, the other players' menus are only shown.
static bool is_own(const vni_shell *shell, int place) {
    return !shell->session->is_online || place == 0 || place == vni_shell_local_player(shell);
}

void vni_game_menus_follow(vni_shell *shell, double elapsed) {
    vni_game_menus *menus = &shell->play.menus;
    for (int place = 0; place < VNI_WORLD_MENUS; place++) {
        vni_game_menu *state = &menus->at[place];
        vn_shown_menu menu;
        if (!read_menu(shell, place, &menu)) {
            *state = (vni_game_menu){0};
            continue;
        }
        vn_name title = vn_name_of(menu.desc.title);
        if (!state->is_open || state->opened != menu.opened || state->title != title) {
            *state = (vni_game_menu){true, .opened = menu.opened, .title = title};
            state->lull.has_been = !menu.count && shell->clock < menus->going_on_until;
            menus->shown[place] = (vni_world_menu){.types = true};
            shell->screens += place != VNI_CAPTION_PLACE;
        }
        if (menus->shown[place].highlight == menu.highlight + 1 && shell->session->is_online)
            menus->shown[place].highlight = 0;
        state->is_waiting = menu.waiting && is_own(shell, place);
        state->age += elapsed;
        menus->shown[place].page_age += elapsed;
    }
}

bool vni_game_menus_are_open(const vni_shell *shell) {
    for (int place = 0; place < VNI_CAPTION_PLACE; place++) {
        if (shell->play.menus.at[place].is_open && is_own(shell, place)) return true;
    }
    return false;
}

// The place of the menu that a player answers, or -1. Player 0 gets the first that waits.
static int place_for(const vni_shell *shell, int player) {
    const vni_game_menu *at = shell->play.menus.at;
    if (shell->session->is_online) player = vni_shell_local_player(shell);
    if (player) return at[player].is_waiting ? player : at[0].is_waiting ? 0 : -1;
    for (int place = 0; place < VNI_CAPTION_PLACE; place++) {
        if (at[place].is_waiting) return place;
    }
    return -1;
}

void vni_game_menus_answer(vni_shell *shell, vn_input *input) {
    vni_game_menus *menus = &shell->play.menus;
    vni_game_menus_follow(shell, 0);
    for (int player = 1; player <= VN_MAX_PLAYERS; player++) {
        // The shared menu's answer goes in the name of the one who gave it, if that is known.
        int place = place_for(shell, player);
        if (place < 0 || !is_own(shell, player)) continue;
        vni_game_menu *state = &menus->at[place];
        if (!shell->session->is_online && state->player > player &&
            place_for(shell, state->player) == place)
            continue;
        input->players[player - 1].highlight = menus->shown[place].highlight;
        input->players[player - 1].choice = state->choice;
        state->choice = 0;
        // Online the move is delayed, and the cursor must not jump back meanwhile.
        if (!shell->session->is_online) menus->shown[place].highlight = 0;
    }
}

static int cursor_of(const vni_shell *shell, int place, const vn_shown_menu *menu) {
    int moved = shell->play.menus.shown[place].highlight;
    return moved >= 1 && moved <= menu->count ? moved - 1 : menu->highlight;
}

static void highlight(vni_shell *shell, int place, const vn_shown_menu *menu, int index) {
    if (index >= menu->count || index == cursor_of(shell, place, menu)) return;
    shell->play.menus.shown[place].highlight = index + 1;
    vni_audio_play_menu_sound(shell->audio, VNI_MENU_SOUND_MOVE);
}

// Writes out the page, or turns it. False at the end of the text.
static bool read_on(vni_world_menu *shown) {
    vni_scroll *text = &shown->box.text;
    if (shown->box.typing) {
        shown->types = shown->box.typing = false;
        return true;
    }
    if (text->first + text->shown >= text->count) return false;
    text->first += text->shown;
    shown->types = true;
    shown->page_age = 0;
    return true;
}

static void choose(vni_shell *shell, int place, const vn_shown_menu *menu, int index) {
    vni_game_menus *menus = &shell->play.menus;
    if (menus->at[place].choice || (!menu->count && read_on(&menus->shown[place]))) return;
    const vn_menu_item *item = &menu->desc.items[index];
    vni_audio_play_menu_sound(shell->audio, item->disabled || item->back ? VNI_MENU_SOUND_BACK
                                                                         : VNI_MENU_SOUND_CHOOSE);
    if (item->disabled) return;
    menus->at[place].choice = index + 1;
    menus->going_on_until = shell->clock + GOING_ON;
}

static bool admits(vni_shell *shell, int place) {
    vni_game_menu *state = &shell->play.menus.at[place];
    return vni_lull_admits(&state->lull, state->age, LULL);
}

// By its name, as "turn-left" or "up"; or else by a control of its that menus know.
static vni_command direction_of(const vni_shell *shell, int player, int action) {
    static const char *const words[] = {[VNI_COMMAND_UP] = "up",
                                        [VNI_COMMAND_DOWN] = "down",
                                        [VNI_COMMAND_LEFT] = "left",
                                        [VNI_COMMAND_RIGHT] = "right"};
    const char *name =
        vni_last_word(vni_content_text(shell->content, shell->content->actions[action]));
    const vni_control *bound = vni_controls_bound(shell->controls, player, action);
    for (int c = VNI_COMMAND_UP; c <= VNI_COMMAND_RIGHT; c++) {
        if (strcmp(name, words[c]) == 0) return (vni_command)c;
    }
    for (int i = 0; i < vni_bound_count(bound); i++) {
        vni_command command = vni_command_of(bound[i]);
        if (command && command <= VNI_COMMAND_RIGHT) return command;
    }
    return VNI_COMMAND_NONE;
}

// A player's `fire` chooses. In a game without one, each action that is no direction does.
static vni_command command_for(const vni_shell *shell, int player, vni_control control) {
    int fire = vni_content_action(shell->content, vn_name_of("fire"));
    if (player && fire >= 0 && vni_controls_drives(shell->controls, player, fire, control))
        return VNI_COMMAND_CHOOSE;
    vni_command command = vni_command_of(control);
    for (int action = 0; player && !command && action < (int)shell->content->action_count;
         action++) {
        if (!vni_controls_drives(shell->controls, player, action, control)) continue;
        command = direction_of(shell, player, action);
        if (!command && fire < 0) command = VNI_COMMAND_CHOOSE;
    }
    return command;
}

void vni_game_menus_press(vni_shell *shell, const vni_platform_event *event) {
    int player = vni_controls_owner(shell->controls, event), place = place_for(shell, player);
    // Online, everybody has the first set of controls.
    if (shell->session->is_online && player > 1) player = 0;
    vni_command command = command_for(shell, player, event->control);
    vn_shown_menu menu;
    if (place < 0 || !command || !read_menu(shell, place, &menu)) return;
    int cursor = cursor_of(shell, place, &menu);
    if (command <= VNI_COMMAND_RIGHT) {
        int step = command == VNI_COMMAND_UP || command == VNI_COMMAND_LEFT ? -1 : 1;
        if (menu.count) highlight(shell, place, &menu, (cursor + menu.count + step) % menu.count);
        return;
    }
    if (event->repeat) return;
    vni_controls_swallow(shell->controls, event);
    if (!admits(shell, place)) return;
    shell->play.menus.at[place].player = player;
    if (command == VNI_COMMAND_CHOOSE || !menu.count) {
        choose(shell, place, &menu, cursor);
        return;
    }
    for (int i = 0; i < menu.count; i++) {
        if (menu.desc.items[i].back) choose(shell, place, &menu, i);
    }
}

// A click on no menu is for the first that waits, as it goes on with dialogue.
static int place_under(const vni_shell *shell, vni_hotspot hotspot) {
    int place = hotspot.owner - 1;
    if (place < 0 || place == VNI_CAPTION_PLACE) return place_for(shell, 0);
    return shell->play.menus.at[place].is_waiting ? place : -1;
}

bool vni_game_menus_admit_click(vni_shell *shell, vni_hotspot hotspot) {
    // Off the menus, the mouse may be firing for a player who has none.
    const vni_platform_event click = {VNI_PLATFORM_CONTROL, VNI_MOUSE_LEFT};
    int player = vni_controls_owner(shell->controls, &click), place = place_under(shell, hotspot);
    if (place < 0 || (!hotspot.owner && place_for(shell, player) < 0)) return false;
    vni_controls_swallow(shell->controls, &click);
    return admits(shell, place);
}

void vni_game_menus_point(vni_shell *shell, vni_hotspot hotspot) {
    int place = place_under(shell, hotspot);
    vn_shown_menu menu;
    if (hotspot.kind == VNI_HOTSPOT_MENU && place >= 0 && read_menu(shell, place, &menu))
        highlight(shell, place, &menu, hotspot.index);
}

void vni_game_menus_click(vni_shell *shell, vni_hotspot hotspot) {
    int place = place_under(shell, hotspot);
    vn_shown_menu menu;
    if (place < 0 || !read_menu(shell, place, &menu)) return;
    if (!menu.count) {
        choose(shell, place, &menu, 0);
    } else if (hotspot.kind == VNI_HOTSPOT_MENU && hotspot.index < menu.count) {
        shell->play.menus.shown[place].highlight = hotspot.index + 1;
        choose(shell, place, &menu, hotspot.index);
    }
}
