// What each menu offers, and what each item does. The options are in options.c.
#include "app/shell/menu.h"

#include "app/game_state.h"
#include "app/online/meeting.h"
#include "base/assert.h"

#include <stdio.h>

// Besides their lists, the title screen has five items, the controls three, and the options eight.
_Static_assert(VNI_MAX_MODES_LISTED + VNI_MAX_OWN_ITEMS + 5 <= (int)VNI_MAX_ITEMS &&
                   VN_MAX_ACTIONS + 3 <= (int)VNI_MAX_ITEMS &&
                   VNI_MAX_OWN_OPTIONS + 8 <= (int)VNI_MAX_ITEMS,
               "the longest menus must fit");

// The first four end the game in play.
typedef enum deed {
    RESTART,
    LOAD,
    TO_TITLE,
    QUIT,
    RESUME,
    OPTIONS,
    ONLINE,
    BACK,
    SAVE,
    REPLAY
} deed;

static const struct {
    const char *label, *question;
} endings[] = {
    [RESTART] = {VNI_TEXT("RESTART"), VNI_TEXT("START AGAIN?")},
    [LOAD] = {VNI_TEXT("LOAD"), VNI_TEXT("LOAD THE SAVE?")},
    [TO_TITLE] = {VNI_TEXT("TITLE SCREEN"), VNI_TEXT("LEAVE THIS GAME?")},
    [QUIT] = {VNI_TEXT("QUIT"), VNI_TEXT("QUIT THE GAME?")},
};

const char *vni_menu_question(const vni_shell *shell) {
    return endings[shell->menu.subject].question;
}

static void perform(vni_shell *shell, int what, int step) {
    (void)step;
    bool ends_game = what <= QUIT && vni_shell_can_save(shell) && !shell->session->bot;
    if (ends_game && shell->menu.id == VNI_MENU_PAUSE) {
        vni_menu_open(shell, VNI_MENU_CONFIRM);
        shell->menu.subject = what;
        return;
    }
    switch ((deed)what) {
    case RESTART:
        if (shell->online.net) {
            vni_shell_start_online(shell);
        } else {
            vni_shell_new_game(shell);
        }
        break;
    case LOAD: vni_shell_quick_load(shell); break;
    case TO_TITLE: vni_shell_leave(shell); break;
    case QUIT: shell->done = true; break;
    case RESUME: vni_menu_open(shell, VNI_MENU_NONE); break;
    case OPTIONS: vni_menu_open(shell, VNI_MENU_OPTIONS); break;
    case ONLINE: vni_menu_open(shell, VNI_MENU_ONLINE); break;
    case BACK: vni_menu_back(shell); break;
    case SAVE: vni_shell_quick_save(shell); break;
    case REPLAY: vni_shell_save_replay(shell); break;
    }
}

static void start_mode(vni_shell *shell, int mode, int step) {
    (void)step;
    shell->mode = mode;
    vni_shell_new_game(shell);
}

static void use_own_item(vni_shell *shell, int index, int step) {
    (void)step;
    const vni_shell_item *own = &vni_shell_style_of(shell->content)->items[index];
    if (own->stage) {
        vni_shell_visit_stage(shell, vni_content_text(shell->content, own->stage));
    } else if (own->action) {
        vni_menu_open(shell, VNI_MENU_NONE);
        shell->play.menu_action = own->action;
    } else {
        vni_menu_open(shell, VNI_MENU_PAGE);
        shell->menu.subject = index;
    }
}

vni_menu_item *vni_add_item(const vni_shell *shell, vni_menu_item_list *items, const char *label,
                            vni_menu_action *act, int argument) {
    VNI_ASSERT(items->count < VNI_MAX_ITEMS);
    vni_menu_item *item = &items->at[items->count++];
    *item = (vni_menu_item){.act = act, .argument = argument};
    snprintf(item->label, sizeof item->label, "%s", vni_shell_text(shell, label));
    return item;
}

static vni_menu_item *add(const vni_shell *shell, vni_menu_item_list *items, const char *label,
                          deed what) {
    return vni_add_item(shell, items, label, perform, (int)what);
}

void vni_add_back(const vni_shell *shell, vni_menu_item_list *items) {
    add(shell, items, VNI_TEXT("BACK"), BACK);
}

static void add_exits(const vni_shell *shell, vni_menu_item_list *items) {
    if (shell->menu.id != VNI_MENU_TITLE && vni_shell_has_title_screen(shell))
        add(shell, items, endings[TO_TITLE].label, TO_TITLE);
    if (!vni_platform_is_browser()) add(shell, items, endings[QUIT].label, QUIT);
}

// Those with an action are for the pause menu, and the others for the title screen.
static void add_own_items(const vni_shell *shell, vni_menu_item_list *items) {
    const vni_shell_style *style = vni_shell_style_of(shell->content);
    for (int i = 0; i < VNI_MAX_OWN_ITEMS; i++) {
        const vni_shell_item *own = &style->items[i];
        if (!own->label || (own->action != 0) != (shell->menu.id == VNI_MENU_PAUSE)) continue;
        vni_menu_item *item = vni_add_item(
            shell, items, vni_content_text(shell->content, own->label), use_own_item, i);
        item->text = vni_shell_own_text(shell, own->text);
        // The game would not hear of the action.
        item->disabled = own->action && (shell->session->bot || vni_game_menus_are_open(shell));
    }
}

static void add_mode(const vni_shell *shell, vni_menu_item_list *items, int mode,
                     const char *name) {
    char caption[VNI_LABEL_SIZE];
    vni_ui_caption(name, caption, sizeof caption);
    vni_menu_item *item = vni_add_item(shell, items, caption, start_mode, mode);
    item->plays = true;
    const vni_shell_mode *described = vni_shell_mode_of(shell->content, vn_name_of(name));
    if (described) item->text = vni_shell_own_text(shell, described->text);
}

bool vni_menu_offers_players(const vni_shell *shell) {
    bool is_open = !vni_mode_players(shell->content, 0);
    for (int mode = 1; vni_mode_name(shell->program->game, mode); mode++)
        is_open |= !vni_mode_players(shell->content, mode);
    return is_open && vni_most_local_players(shell->content) > 1;
}

static void turn_players(vni_shell *shell, int most, int step) {
    shell->players = 1 + (vni_shell_chosen_players(shell) - 1 + most + (step < 0 ? -1 : 1)) % most;
}

// It stays while the cursor is on a mode that fixes the number, so that no row moves.
static void add_players(const vni_shell *shell, vni_menu_item_list *items) {
    vni_show_choice(vni_add_item(shell, items, VNI_TEXT("PLAYERS"), turn_players,
                                 vni_most_local_players(shell->content)),
                    (char[]){(char)('0' + vni_shell_chosen_players(shell)), 0});
}

static void list_title(const vni_shell *shell, vni_menu_item_list *items) {
    const vn_game_desc *game = shell->program->game;
    if (vni_shell_has_quick_save(shell)) add(shell, items, VNI_TEXT("CONTINUE"), LOAD);
    for (int mode = 0; mode < VNI_MAX_MODES_LISTED && vni_mode_name(game, mode); mode++)
        add_mode(shell, items, mode, vni_mode_name(game, mode));
    if (!vni_mode_name(game, 0)) add_mode(shell, items, 0, VNI_TEXT("PLAY"));
    if (vni_menu_offers_players(shell)) add_players(shell, items);
    if (vni_broker_of(shell->program, shell->content) && vni_most_players(shell->content) != 1)
        add(shell, items, VNI_TEXT("PLAY ONLINE"), ONLINE);
    add_own_items(shell, items);
    add(shell, items, VNI_TEXT("OPTIONS"), OPTIONS);
    add_exits(shell, items);
}

static void add_save_replay(const vni_shell *shell, vni_menu_item_list *items) {
    if (vni_shell_offers(shell).replays) add(shell, items, VNI_TEXT("SAVE REPLAY"), REPLAY);
}

static bool is_guest(const vni_shell *shell) { return shell->online.net && !shell->online.is_host; }

static void list_pause(const vni_shell *shell, vni_menu_item_list *items) {
    bool is_replay = shell->session->replay != NULL;
    add(shell, items, VNI_TEXT("RESUME"), RESUME);
    if (!is_replay) add_own_items(shell, items);
    if (shell->online.net) vni_add_invitation(shell, items);
    if (!is_guest(shell))
        add(shell, items,
            is_replay || shell->play.is_visit ? VNI_TEXT("PLAY") : endings[RESTART].label, RESTART);
    if (!is_replay && vni_shell_offers(shell).quick_save) {
        add(shell, items, VNI_TEXT("SAVE"), SAVE)->disabled = !vni_shell_can_save(shell);
        add(shell, items, endings[LOAD].label, LOAD)->disabled = !vni_shell_has_quick_save(shell);
    }
    if (!is_replay) add_save_replay(shell, items);
    add(shell, items, VNI_TEXT("OPTIONS"), OPTIONS);
    add_exits(shell, items);
}

static void list_over(const vni_shell *shell, vni_menu_item_list *items) {
    add(shell, items, VNI_TEXT("PLAY AGAIN"), RESTART)->disabled = is_guest(shell);
    add_save_replay(shell, items);
    add_exits(shell, items);
}

void vni_menu_items(const vni_shell *shell, vni_menu_item_list *items) {
    items->count = 0;
    switch (shell->menu.id) {
    case VNI_MENU_TITLE: list_title(shell, items); break;
    case VNI_MENU_PAUSE: list_pause(shell, items); break;
    case VNI_MENU_OVER: list_over(shell, items); break;
    case VNI_MENU_OPTIONS: vni_list_options(shell, items); break;
    case VNI_MENU_CONTROLS: vni_list_controls(shell, items); break;
    case VNI_MENU_CONFIRM:
        add(shell, items, VNI_TEXT("CANCEL"), BACK);
        add(shell, items, endings[shell->menu.subject].label, (deed)shell->menu.subject);
        break;
    case VNI_MENU_LOBBY: vni_list_lobby(shell, items); break;
    case VNI_MENU_ONLINE: vni_list_online(shell, items); break;
    case VNI_MENU_OFFLINE:
    case VNI_MENU_PAGE: vni_add_back(shell, items); break;
    case VNI_MENU_NONE: break;
    }
}
