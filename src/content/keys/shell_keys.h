// The scene key for the title screen and the menus. The simulation does not read it.
#ifndef VNI_SHELL_KEYS_H
#define VNI_SHELL_KEYS_H

#include "content/content.h"

typedef struct vni_shell_style {
    vn_name title, tagline, hint;
    vn_color color;
    bool bare;
} vni_shell_style;

const vn_type *vn_type_of_vni_shell_style(void);

// The scene's, or else the defaults.
const vni_shell_style *vni_shell_style_of(const vn_content *content);

#endif
