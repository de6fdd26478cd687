// What the menus, the replay bar and the inspector share: colours, panels and places to click.
// All positions are on the HUD, from its centre.
#ifndef VNI_UI_H
#define VNI_UI_H

#include <vernier/draw.h>

#define VNI_INK 0xe6ecffffu
#define VNI_FAINT_INK 0x8f9bbdffu
#define VNI_GOLD 0xffd257ffu
#define VNI_ALARM 0xff6b6bffu

typedef struct vni_rect {
    float left, bottom, right, top;
} vni_rect;

typedef enum vni_spot_kind {
    VNI_SPOT_NONE,
    VNI_SPOT_MENU,     // an item
    VNI_SPOT_SLIDER,   // an item's bar
    VNI_SPOT_TIMELINE, // of a replay
    VNI_SPOT_TEMPO,    // a vni_tempo_button
    VNI_SPOT_PANEL,    // only keeps a click from what is behind it
    VNI_SPOT_CELL,     // one of the inspector's values or links
} vni_spot_kind;

typedef struct vni_spot {
    vni_rect rect;
    vni_spot_kind kind;
    int index;
} vni_spot;

// Drawing notes the spots, and the next frame's clicks look them up.
typedef struct vni_ui {
    vn_canvas *canvas; // only while a frame is drawn
    vni_rect window;
    vn_color accent;
    vn_vec3 pointer;
    vni_spot spots[256];
    int spot_count;
} vni_ui;

static inline vn_color vni_faded(vn_color color, float opacity) {
    return (color & 0xffffff00u) | (vn_color)((float)(color & 0xff) * vn_clamp(opacity, 0, 1));
}

static inline vni_rect vni_rect_around(float x, float y, float width, float height) {
    return (vni_rect){x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

void vni_ui_begin(vni_ui *ui, vn_canvas *canvas);

// Makes a rectangle clickable, and returns whether the pointer is over it.
bool vni_ui_spot(vni_ui *ui, vni_rect rect, vni_spot_kind kind, int index);

// The topmost spot under the pointer; its kind is VNI_SPOT_NONE if there is none.
vni_spot vni_ui_pointed(const vni_ui *ui);

// How far across a rectangle the pointer is, from 0 to 1.
float vni_ui_across(const vni_ui *ui, vni_rect rect);

void vni_ui_fill(const vni_ui *ui, vni_rect rect, vn_color color, float rounding);
void vni_ui_outline(const vni_ui *ui, vni_rect rect, vn_color color, float rounding);
void vni_ui_panel(const vni_ui *ui, vni_rect rect);
void vni_ui_button(vni_ui *ui, vni_rect rect, const char *label, vni_spot_kind kind, int index);

// One line of text, made smaller if it would be wider than `room`.
void vni_ui_text(const vni_ui *ui, float x, float y, vn_pen pen, float room, const char *text);

// A name as a player reads it: "two-players" becomes "TWO PLAYERS".
void vni_ui_caption(const char *name, char *caption, size_t size);

#endif
