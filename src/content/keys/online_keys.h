// The scene key for online play. The simulation does not read it.
#ifndef VNI_ONLINE_KEYS_H
#define VNI_ONLINE_KEYS_H

#include "content/content.h"

typedef struct vni_online_setup {
    vn_name broker, page_broker, page;
    vn_name stun, turn, turn_user, turn_password;
    bool relay;
} vni_online_setup;

// The scene's, or else the defaults.
const vni_online_setup *vni_online_setup_of(const vn_content *content);

#endif
