#ifndef VNI_WEAPON_KEYS_H
#define VNI_WEAPON_KEYS_H

#include "content/keys/keys.h"

// Component ids, which go on from those of vni_body_keys.
enum { VNI_WEAPON = VNI_SOLID + 1, VNI_HOMING };

#endif
