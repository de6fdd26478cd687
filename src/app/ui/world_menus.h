// Draws the menus that a world shows: each player's, the one that all share, and a caption.
#ifndef VNI_WORLD_MENUS_H
#define VNI_WORLD_MENUS_H

#include "app/ui/box.h"

#include <vernier/menu.h>

// Their places are 0 for the shared one, then each player's number, and last the caption's.
enum { VNI_CAPTION_PLACE = VN_MAX_PLAYERS + 1, VNI_WORLD_MENUS };

static inline int vni_place_of_menu(const vn_shown_menu *menu) {
    return menu->desc.seconds > 0 ? VNI_CAPTION_PLACE : menu->desc.player;
}

// How the menu in a place is shown. Zero shows it as the world has it, and typed out.
typedef struct vni_world_menu {
    vni_box_state box;
    int highlight; // from 1; where the cursor has moved since the last tick
    bool types;
    double page_age; // seconds
} vni_world_menu;

// The window, less a notch and a margin.
vni_rect vni_world_menus_area(const vni_ui *ui);

// A hotspot's owner is its menu's place plus 1.
void vni_world_menus_draw(vni_ui *ui, const vn_world *world, vni_world_menu menus[VNI_WORLD_MENUS],
                          vni_rect area);

#endif
