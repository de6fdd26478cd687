// The scene's `map` setting, and the id of `on_wall`.
#ifndef VNI_WALL_KEYS_H
#define VNI_WALL_KEYS_H

#include "content/keys/weapon_keys.h"

enum { VNI_ON_WALL = VNI_HOMING + 1 };

typedef struct vni_map_setting {
    vn_name file;
    float cell; // a tile's width in world units; 0 for one unit a pixel
    vn_vec3 origin;
    bool centered; // `origin` is the map's middle, not its lower left corner
} vni_map_setting;
const vn_type *vn_type_of_vni_map_setting(void);

#endif
