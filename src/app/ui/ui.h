// What the menus, the replay bar and the inspector share: colours, panels and places to click.
// All positions are on the HUD, from its centre.
#ifndef VNI_UI_H
#define VNI_UI_H

#include <vernier/draw.h>

#define VNI_TEXT_COLOR 0xe6ecffffu
#define VNI_DIM_TEXT_COLOR 0x8f9bbdffu
#define VNI_HIGHLIGHT_COLOR 0xffd257ffu
#define VNI_ERROR_COLOR 0xff6b6bffu

typedef struct vni_rect {
    float left, bottom, right, top;
} vni_rect;

typedef enum vni_hotspot_kind {
    VNI_HOTSPOT_NONE,
    VNI_HOTSPOT_MENU,      // an item
    VNI_HOTSPOT_SLIDER,    // an item's bar
    VNI_HOTSPOT_TIMELINE,  // of a replay
    VNI_HOTSPOT_PLAYBACK,  // a vni_playback_button
    VNI_HOTSPOT_PANEL,     // only keeps a click from what is behind it
    VNI_HOTSPOT_INSPECTOR, // one of the inspector's values or links
} vni_hotspot_kind;

typedef struct vni_hotspot {
    vni_rect rect;
    vni_hotspot_kind kind;
    int index;
} vni_hotspot;

// Drawing records the hotspots, and the next frame's clicks look them up.
typedef struct vni_ui {
    vn_canvas *canvas; // only while a frame is drawn
    vni_rect window;
    vn_color accent;
    vn_vec3 pointer;
    vni_hotspot hotspots[256];
    int hotspot_count;
} vni_ui;

static inline vni_rect vni_rect_around(float x, float y, float width, float height) {
    return (vni_rect){x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

void vni_ui_begin(vni_ui *ui, vn_canvas *canvas);

// Makes a rectangle clickable, and returns whether the pointer is over it.
bool vni_ui_hotspot(vni_ui *ui, vni_rect rect, vni_hotspot_kind kind, int index);

// The topmost hotspot under the pointer. Its kind is VNI_HOTSPOT_NONE if there is none.
vni_hotspot vni_ui_hovered(const vni_ui *ui);

// How far across a rectangle the pointer is, from 0 to 1.
float vni_ui_pointer_fraction(const vni_ui *ui, vni_rect rect);

void vni_ui_fill(const vni_ui *ui, vni_rect rect, vn_color color, float rounding);
void vni_ui_outline(const vni_ui *ui, vni_rect rect, vn_color color, float rounding);
void vni_ui_panel(const vni_ui *ui, vni_rect rect);
void vni_ui_button(vni_ui *ui, vni_rect rect, const char *label, vni_hotspot_kind kind, int index);

// One line of text, made smaller if it would be wider than `room`.
void vni_ui_text(const vni_ui *ui, float x, float y, vn_pen pen, float room, const char *text);

// A name as a player reads it: "two-players" becomes "TWO PLAYERS".
void vni_ui_caption(const char *name, char *caption, size_t size);

#endif
