// The menus of online play: finding a room, and waiting in it.
#include "app/shell/menu.h"

#include "app/game_state.h"
#include "app/online/meeting.h"
#include "base/log.h"
#include "base/utf8.h"
#include "transport/code_length.h"

#include <stdio.h>
#include <string.h>

typedef enum deed {
    HOST,
    JOIN,
    WATCH,
    TYPE_CODE,
    TYPE_NAME,
    START,
    COPY_LINK,
    COPY_CODE,
    LEAVE
} deed;

static void host(vni_shell *shell) {
    char code[VN_CODE_SIZE];
    vn_result result = vn_room_new_code(code);
    int most = vni_most_players(shell->content);
    if (result == VN_OK) {
        vni_shell_go_online(shell, code, most ? most : 2, false);
    } else {
        vni_error(&shell->log, VNI_NOWHERE, "this build of the game has no online play");
    }
}

static void copy(vni_shell *shell, bool as_link) {
    char link[VNI_LINK_SIZE];
    vni_link_to(shell->content, shell->online.room, link, sizeof link);
    vni_platform_copy(as_link ? link : shell->online.room);
    vni_shell_toast(shell, as_link ? VNI_TEXT("Copied the link") : VNI_TEXT("Copied the code"), "");
}

static void perform(vni_shell *shell, int what, int step) {
    (void)step;
    switch ((deed)what) {
    case HOST: host(shell); break;
    case JOIN:
    case WATCH: vni_shell_go_online(shell, shell->typed_code, 0, what == WATCH); break;
    case TYPE_CODE:
    case TYPE_NAME:
        shell->menu.is_typing = true;
        shell->menu.subject = what;
        shell->menu.typed[0] = 0;
        break;
    case START: vni_shell_start_online(shell); break;
    case COPY_LINK:
    case COPY_CODE: copy(shell, what == COPY_LINK); break;
    case LEAVE: vni_shell_leave(shell); break;
    }
}

static vni_menu_item *add(const vni_shell *shell, vni_menu_item_list *items, const char *label,
                          deed what) {
    return vni_add_item(shell, items, label, perform, (int)what);
}

// Typing

static void trim(char *text) {
    size_t end = strlen(text), start = strspn(text, " ");
    while (end > start && text[end - 1] == ' ') end--;
    memmove(text, text + start, end - start);
    text[end - start] = 0;
}

static void keep_typed(vni_shell *shell) {
    vni_menu_state *menu = &shell->menu;
    trim(menu->typed);
    if (!menu->typed[0]) return;
    if (menu->subject == TYPE_NAME) {
        vni_utf8_clean(shell->settings.name, sizeof shell->settings.name, menu->typed);
        vni_shell_store_settings(shell);
        return;
    }
    char code[VNI_LINK_SIZE];
    vni_utf8_clean(shell->typed_code, sizeof shell->typed_code, vni_code_in(menu->typed, code));
    menu->selected++; // JOIN follows
}

void vni_lobby_type(vni_shell *shell, const vni_platform_event *event) {
    vni_menu_state *menu = &shell->menu;
    if (event->kind == VNI_PLATFORM_TEXT) {
        // What is pasted may end in a line break.
        size_t used = strlen(menu->typed), length = strcspn(event->text, "\r\n\t");
        if (used + length < sizeof menu->typed)
            snprintf(menu->typed + used, length + 1, "%s", event->text);
        return;
    }
    vni_control control = event->control;
    if (control == VNI_KEYBOARD_BACKSPACE) vni_utf8_erase_last(menu->typed);
    bool keeps = control == VNI_KEYBOARD_ENTER || control == VNI_KEYBOARD_KEYPAD_ENTER ||
                 control == VNI_MOUSE_LEFT || control == VNI_PAD_A;
    if (event->repeat || !(keeps || control == VNI_KEYBOARD_ESCAPE || control == VNI_PAD_B)) return;
    menu->is_typing = false;
    if (keeps) keep_typed(shell);
}

// A long text shows its end, where the typing is.
static void add_field(const vni_shell *shell, vni_menu_item_list *items, const char *label,
                      deed what, const char *value) {
    enum { SHOWN = 32 };
    bool is_open = shell->menu.is_typing && shell->menu.subject == (int)what;
    const char *text = is_open ? shell->menu.typed : value;
    if (strlen(text) > SHOWN) text += strlen(text) - SHOWN;
    while (vni_utf8_is_continuation(*text)) text++;
    vni_menu_item *item = add(shell, items, label, what);
    snprintf(item->value, sizeof item->value, "%.*s%s", SHOWN, text,
             is_open   ? "_"
             : text[0] ? ""
                       : "...");
}

void vni_list_online(const vni_shell *shell, vni_menu_item_list *items) {
    bool has_code = !vni_is_code_too_short(shell->typed_code);
    add(shell, items, VNI_TEXT("HOST A GAME"), HOST);
    add_field(shell, items, VNI_TEXT("CODE"), TYPE_CODE, shell->typed_code);
    add(shell, items, VNI_TEXT("JOIN"), JOIN)->disabled = !has_code;
    add(shell, items, VNI_TEXT("WATCH"), WATCH)->disabled = !has_code;
    add_field(shell, items, VNI_TEXT("NAME"), TYPE_NAME, shell->settings.name);
    vni_add_back(shell, items);
}

// The lobby

static int players_to_seat(const vni_shell *shell) {
    int players = vni_shell_net(shell)->seats_taken;
    return players > 2 ? players : 2;
}

static int chosen_mode(const vni_shell *shell) {
    return vni_mode_for(shell->content, shell->mode, players_to_seat(shell));
}

// The next one in that direction which suits those who are in.
static int next_mode(const vni_shell *shell, int step) {
    const vn_game_desc *game = shell->program->game;
    int count = 0, from = chosen_mode(shell);
    while (vni_mode_name(game, count)) count++;
    for (int i = 1; i < count; i++) {
        int mode = (from + count + (step < 0 ? -i : i)) % count;
        if (vni_mode_suits(shell->content, mode, players_to_seat(shell))) return mode;
    }
    return from;
}

static void turn_mode(vni_shell *shell, int unused, int step) {
    (void)unused;
    shell->mode = next_mode(shell, step);
}

static void add_mode(const vni_shell *shell, vni_menu_item_list *items) {
    if (shell->program->options.mode_name || next_mode(shell, 1) == chosen_mode(shell)) return;
    char caption[VNI_LABEL_SIZE];
    vni_ui_caption(vni_mode_name(shell->program->game, chosen_mode(shell)), caption,
                   sizeof caption);
    vni_show_choice(vni_add_item(shell, items, VNI_TEXT("MODE"), turn_mode, 0),
                    vni_shell_text(shell, caption));
}

void vni_add_invitation(const vni_shell *shell, vni_menu_item_list *items) {
    char link[VNI_LINK_SIZE];
    if (!shell->online.room[0]) return;
    vni_link_to(shell->content, shell->online.room, link, sizeof link);
    if (link[0]) add(shell, items, VNI_TEXT("COPY THE LINK"), COPY_LINK);
    add(shell, items, VNI_TEXT("COPY THE CODE"), COPY_CODE);
}

void vni_list_lobby(const vni_shell *shell, vni_menu_item_list *items) {
    vni_add_invitation(shell, items);
    if (shell->online.is_host) {
        add_mode(shell, items);
        add(shell, items, VNI_TEXT("START"), START)->disabled =
            vni_shell_net(shell)->seats_taken < 2;
    }
    add(shell, items, VNI_TEXT("LEAVE"), LEAVE);
}

const char *vni_lobby_hint(const vni_shell *shell) {
    const vn_net_status *status = vni_shell_net(shell);
    if (status->phase == VN_NET_JOINING) return VNI_TEXT("Looking for the host...");
    if (!shell->online.is_host) return VNI_TEXT("The host starts the game.");
    if (status->seats_taken >= 2 && !shell->online.starts_when_full)
        return VNI_TEXT("Start when all are in.");
    return shell->online.room[0] ? VNI_TEXT("Send the link or the code to a friend.")
                                 : VNI_TEXT("Waiting for the others...");
}

void vni_members_panel(const vni_shell *shell, vni_panel *panel) {
    const vn_net_status *status = vni_shell_net(shell);
    char count[32];
    snprintf(count, sizeof count, "%d / %d", status->seats_taken, status->seats);
    panel->heading[0] = 0;
    panel->count = status->member_count;
    if (panel->count)
        vni_fill_in(panel->heading, sizeof panel->heading,
                    vni_shell_text(shell, VNI_TEXT("PLAYERS {}")), count);
    for (int i = 0, seat = 0; i < status->member_count; i++) {
        const vn_net_member *member = &status->members[i];
        struct vni_panel_line *line = &panel->lines[i];
        *line = (struct vni_panel_line){"-", .fresh = member->local};
        seat += !member->spectator;
        int number = status->phase == VN_NET_LOBBY && !member->spectator ? seat : member->player;
        if (number) snprintf(line->rank, sizeof line->rank, "%d", number);
        vni_member_name(shell, member, line->name, sizeof line->name);
        snprintf(count, sizeof count, "%.0f", (double)member->ping * 1000);
        vni_fill_in(line->value, sizeof line->value,
                    vni_shell_text(shell, i ? VNI_TEXT("{} ms") : VNI_TEXT("HOST")), count);
    }
}

void vni_online_banner(const vni_shell *shell, char *text, size_t size) {
    const vn_net_status *status = vni_shell_net(shell);
    char name[VNI_PLAYER_NAME_SIZE] = "";
    for (const vn_net_member *m = status->members; m < status->members + status->member_count;
         m++) {
        if (m->late && !m->local) vni_member_name(shell, m, name, sizeof name);
    }
    const char *banner = "";
    if (status->stalled || status->phase == VN_NET_LOADING) {
        banner = name[0] ? VNI_TEXT("Waiting for {}...") : VNI_TEXT("Waiting for the network...");
    } else if (!status->player) {
        banner = VNI_TEXT("Watching");
    }
    vni_fill_in(text, size, vni_shell_text(shell, banner), name);
}
