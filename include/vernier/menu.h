// A game's own menus and dialogue. A system asks for a menu for as long as it wants one, and the
// same call returns the choice:
//
//     if (game->xp >= game->next_level) {
//         const vn_menu_desc menu = {"LEVEL UP", .items = {{"Faster"}, {"Tougher"}}};
//         int pick = vn_menu(world, &menu);
//         if (pick != VN_NO_CHOICE) level_up(world, pick);
//     }
//
// A menu is part of the world, and choices are input, so both are in saves and replays. vn_run
// draws menus, and works them by keys, pad, mouse and touch. See docs/menus.md.
#ifndef VERNIER_MENU_H
#define VERNIER_MENU_H

#include <vernier/draw.h>
#include <vernier/input.h>

/// The most items in a menu, and what vn_menu returns until one is chosen.
enum { VN_MAX_MENU_ITEMS = 32, VN_NO_CHOICE = -1 };

/// One thing to choose. Its strings are copied.
typedef struct vn_menu_item {
    const char *label;
    const char *text; // describes it
    const char *icon; // a prefab
    int32_t price;    // shown unless it is 0
    bool disabled;    // it is shown, and cannot be chosen
    bool back;        // the way out: a player's back button chooses it too
} vn_menu_item;

/// Describes a menu. Zero is a good default for each member. Without items it is dialogue, which a
/// player dismisses.
typedef struct vn_menu_desc {
    const char *title;                     // tells it from other menus; in dialogue, who speaks
    const char *text;                      // wraps
    const char *icon;                      // a prefab
    vn_menu_item items[VN_MAX_MENU_ITEMS]; // up to the first without a label

    int player;     // who chooses (anyone). Each player can have a menu at the same time
    int offer;      // shows only so many enabled items, drawn at random, and any `back`
    int32_t *funds; // disables the items whose price is higher, and pays for the one that is chosen
    bool live;      // the world goes on behind it; or else it is paused until the choice
    float seconds;  // makes dialogue a caption, which is live, takes no input, and lasts so long
    bool cards;     // the items stand side by side, where there is room
    vn_anchor anchor; // where in the window (the centre; dialogue at the bottom; a caption aside)
} vn_menu_desc;

/// Shows a menu, and returns the index of the item that was chosen, 0 at the end of dialogue, or
/// VN_NO_CHOICE. Call it from a system in each tick, as a menu closes when it is not asked for. One
/// with no enabled item is not shown, and one whose player has another waits for that to close.
VN_API int vn_menu(vn_world *world, const vn_menu_desc *desc);

/// A menu as the players see it, for bots and for hosts that draw menus themselves.
typedef struct vn_shown_menu {
    /// Has only the items that are shown, no NULL string and no `funds`. It lasts until the world
    /// changes.
    vn_menu_desc desc;
    int count;       // of its items
    int highlight;   // the index of the item on which the cursor is
    bool waiting;    // for a player's choice
    uint32_t opened; // the tick in which it appeared, or drew a new offer
    bool has_funds;
    int32_t funds;
} vn_shown_menu;

/// Copies the next menu that a world shows into `menu`, and advances `*index`, which starts at 0.
/// Returns false if there is none left.
VN_API bool vn_next_menu(const vn_world *world, int *index, vn_shown_menu *menu);

/// Makes a player in `input` choose the item with a label, as a bot does. NULL takes the `back`
/// item, or else the first that is enabled, or dismisses dialogue. Returns false if no menu that
/// waits for that player has such an item enabled.
VN_API bool vn_choose(const vn_world *world, vn_input *input, int player, const char *label);

#endif
