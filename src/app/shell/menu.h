// The menus. Their items are rebuilt whenever they are needed, so none is ever stale.
#ifndef VNI_MENU_H
#define VNI_MENU_H

#include "app/shell/shell.h"

enum { VNI_MAX_ITEMS = 48, VNI_LABEL_SIZE = 160 };

// `step` is 0 for a press. Only a setting takes another: how far to move it, as left and right do.
typedef void vni_menu_action(vni_shell *shell, int argument, int step);

// Its texts are in the player's language.
typedef struct vni_menu_item {
    char label[VNI_LABEL_SIZE], value[VNI_LABEL_SIZE];
    const char *text; // describes it; or NULL
    vni_menu_action *act;
    int argument;
    int level, steps; // a slider, if it has steps
    bool setting, disabled;
    bool plays; // the mode `argument`
} vni_menu_item;

typedef struct vni_menu_item_list {
    vni_menu_item at[VNI_MAX_ITEMS];
    int count;
} vni_menu_item_list;

// menu_items.c and options.c

void vni_menu_items(const vni_shell *shell, vni_menu_item_list *items);
void vni_list_options(const vni_shell *shell, vni_menu_item_list *items);
void vni_list_controls(const vni_shell *shell, vni_menu_item_list *items);
// Adds an item, and translates its label.
vni_menu_item *vni_add_item(const vni_shell *shell, vni_menu_item_list *items, const char *label,
                            vni_menu_action *act, int argument);
void vni_add_back(const vni_shell *shell, vni_menu_item_list *items);
void vni_show_choice(vni_menu_item *item, const char *choice); // makes it a setting
// Whether the title screen chooses the number of players.
bool vni_menu_offers_players(const vni_shell *shell);
// What VNI_MENU_CONFIRM asks, not yet translated.
const char *vni_menu_question(const vni_shell *shell);

// menu.c

typedef enum vni_command {
    VNI_COMMAND_NONE,
    VNI_COMMAND_UP,
    VNI_COMMAND_DOWN,
    VNI_COMMAND_LEFT,
    VNI_COMMAND_RIGHT,
    VNI_COMMAND_CHOOSE,
    VNI_COMMAND_BACK,
} vni_command;

// What a control means in any menu.
vni_command vni_command_of(vni_control control);

// Opens a menu. VNI_MENU_NONE closes it, and play goes on.
void vni_menu_open(vni_shell *shell, vni_menu_id id);
void vni_menu_back(vni_shell *shell);
// Whether the menu takes a press now. One that it does not take makes it wait longer.
bool vni_menu_admits(vni_shell *shell, vni_control control);
void vni_menu_press(vni_shell *shell, vni_control control);
void vni_menu_point(vni_shell *shell, vni_hotspot hotspot);
void vni_menu_click(vni_shell *shell, vni_hotspot hotspot);

// The mode that the title screen's cursor is on, or -1.
int vni_menu_selected_mode(const vni_shell *shell);
// How far an idle title screen has faded to show the attract mode, from 0 to 1.
float vni_menu_idle_fade(const vni_shell *shell);

// game_menus.c: the same for the menus of the game's world

// Notes which have opened and closed. Call it whenever the world may have changed.
void vni_game_menus_follow(vni_shell *shell, double elapsed);
// Puts the cursors' moves and the choices since the last tick into a tick's input.
void vni_game_menus_answer(vni_shell *shell, vn_input *input);
// Whether one is shown that is no caption.
bool vni_game_menus_are_open(const vni_shell *shell);
bool vni_game_menus_admit_click(vni_shell *shell, vni_hotspot hotspot);
void vni_game_menus_press(vni_shell *shell, const vni_platform_event *event);
void vni_game_menus_point(vni_shell *shell, vni_hotspot hotspot);
void vni_game_menus_click(vni_shell *shell, vni_hotspot hotspot);

// pointer.c: the mouse and a finger, in either kind of menu

void vni_pointer_move(vni_shell *shell, const vni_platform_event *event);
void vni_pointer_press(vni_shell *shell, const vni_platform_event *event);
void vni_pointer_release(vni_shell *shell);

// menu_draw.c

void vni_menu_draw(vni_shell *shell);

// hints.c

// The advice at the foot of the menu, for the device in use and in the player's language.
void vni_menu_hint(const vni_shell *shell, char *hint, size_t size);

// control_names.c

enum { VNI_CONTROL_CAPTION_SIZE = 96 };

// Names an action's nth control, from 0, on a pad or else on the keyboard and mouse. False if it
// has no more.
bool vni_control_caption(const vni_shell *shell, int player, int action, bool pad, int nth,
                         char text[VNI_CONTROL_CAPTION_SIZE]);
// Labels an action by the first control of each player at the shell `user`, on the device in use.
void vni_label_action(const void *user, int action, char label[VNI_ACTION_LABEL_SIZE]);
// The end of an action's name, such as the "up" of "aim-up".
const char *vni_last_word(const char *action);
// The names of up to `most` of one player's controls.
void vni_describe_controls(const vni_shell *shell, int player, int action, bool pad, int most,
                           char *text, size_t size);

// panels.c

// A table beside a menu. It has no heading if there is nothing to show.
typedef struct vni_panel {
    char heading[VNI_LABEL_SIZE];
    const char *if_empty;
    struct vni_panel_line {
        char rank[12], name[96], value[96];
        bool fresh;
    } lines[16];
    int count;
} vni_panel;

void vni_scores_panel(const vni_shell *shell, int mode, vni_panel *panel);
// What a panel takes of an area of that size, with the lines that fit; 0 if none does.
float vni_panel_height(const vni_ui *ui, const vni_panel *panel, float width, float room);
void vni_panel_draw(const vni_ui *ui, const vni_panel *panel, vni_rect area);

// controls_panel.c

void vni_controls_panel(const vni_shell *shell, vni_panel *panel);

// lobby.c

void vni_list_online(const vni_shell *shell, vni_menu_item_list *items);
void vni_list_lobby(const vni_shell *shell, vni_menu_item_list *items);
// Adds the items that copy the room's link and code.
void vni_add_invitation(const vni_shell *shell, vni_menu_item_list *items);
// Takes a press or some text while a field is open.
void vni_lobby_type(vni_shell *shell, const vni_platform_event *event);
const char *vni_lobby_hint(const vni_shell *shell);
void vni_members_panel(const vni_shell *shell, vni_panel *panel);
// What stands over an online game, in the player's language; mostly "".
void vni_online_banner(const vni_shell *shell, char *text, size_t size);

#endif
