// The scene key for the HUD's box. The simulation does not read it.
#ifndef VNI_HUD_KEYS_H
#define VNI_HUD_KEYS_H

#include "content/content.h"

typedef struct vni_hud_layout {
    float upright;
    vn_name touch[VN_MAX_ACTIONS]; // up to the first 0
} vni_hud_layout;

const vn_type *vn_type_of_vni_hud_layout(void);

#endif
