// The menus. Their items are rebuilt whenever they are needed, so none is ever stale.
#ifndef VNI_MENU_H
#define VNI_MENU_H

#include "app/shell/shell.h"

enum { VNI_MAX_MODES_LISTED = 32, VNI_MAX_ITEMS = 40 };

typedef struct vni_menu_item {
    char label[64];
    // `step` is 0 for a press, and -1 or 1 for left or right, which only a setting takes.
    void (*act)(vni_shell *shell, int argument, int step);
    int argument;
    char value[96];
    bool setting;
    const int *level; // shows a bar, up to VNI_FULL_VOLUME
} vni_menu_item;

typedef struct vni_menu_item_list {
    vni_menu_item at[VNI_MAX_ITEMS];
    int count;
} vni_menu_item_list;

void vni_menu_items(const vni_shell *shell, vni_menu_item_list *items);

// Opens a menu. VNI_MENU_NONE closes it, and play goes on.
void vni_menu_open(vni_shell *shell, vni_menu_id id);
void vni_menu_back(vni_shell *shell);
void vni_menu_press(vni_shell *shell, vni_control control);
void vni_menu_point(vni_shell *shell);

// How far an idle title screen has faded to show the attract mode, from 0 to 1.
float vni_menu_idle_fade(const vni_shell *shell);

void vni_menu_draw(vni_shell *shell);

// The names of up to `most` of an action's controls, of a pad or else of the keyboard and mouse.
void vni_describe_controls(const vni_shell *shell, int player, int action, bool pad, int most,
                           char *text, size_t size);

// Lists the controls beside a menu, if there are any.
void vni_draw_controls_panel(const vni_shell *shell, float x, float top);
// Lists a mode's high scores beside a menu, if the game has a score.
void vni_draw_scores_panel(const vni_shell *shell, int mode, float x, float top);

#endif
