// The scene key for the title screen and the menus. The simulation does not read it.
#ifndef VNI_SHELL_KEYS_H
#define VNI_SHELL_KEYS_H

#include "content/content.h"

enum {
    VNI_MAX_MODES_LISTED = 32,
    VNI_MAX_OWN_ITEMS = 8,
    VNI_MAX_OWN_OPTIONS = 16,
    VNI_MAX_UNLISTED = 8
};

typedef struct vni_shell_mode {
    vn_name name, text;
    int32_t players;
    bool versus;
} vni_shell_mode;

// It has one of `page`, `stage` and `action`.
typedef struct vni_shell_item {
    vn_name label, text, page, stage, action;
} vni_shell_item;

typedef struct vni_shell_option {
    vn_name field, label, text;
    float step;
} vni_shell_option;

typedef struct vni_shell_sounds {
    vn_name move, choose, back;
} vni_shell_sounds;

// An entry of a list whose first field is 0 is unused.
typedef struct vni_shell_style {
    vn_name title, tagline, hint;
    vn_color color;
    bool bare;
    vn_name logo, emblem;
    vn_color text_color, dim_color, highlight_color, panel_color;
    float rounding;
    vn_name font;
    vni_shell_sounds sounds;
    float typing;
    bool draw_behind_title;
    vn_name language, description, mouse;
    vn_name unlisted[VNI_MAX_UNLISTED];
    int32_t players;
    vni_shell_mode modes[VNI_MAX_MODES_LISTED];
    vni_shell_item items[VNI_MAX_OWN_ITEMS];
    vni_shell_option options[VNI_MAX_OWN_OPTIONS];
    bool rewind, rank_rewound, quick_save, replays;
    bool inspector, timings; // in a release
} vni_shell_style;

const vn_type *vn_type_of_vni_shell_style(void);

// The scene's, or else the defaults.
const vni_shell_style *vni_shell_style_of(const vn_content *content);

// What the scene says of a mode, or NULL.
const vni_shell_mode *vni_shell_mode_of(const vn_content *content, vn_name name);

// The field of the game's profile that an option sets, or NULL.
const vn_field *vni_option_field(const vn_content *content, const vni_shell_option *option);

#endif
