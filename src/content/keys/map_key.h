// The setting `map`, and where it puts a Tiled map in the world.
#ifndef VNI_MAP_KEY_H
#define VNI_MAP_KEY_H

#include "content/assets/map_shape.h"

#include <vernier/wall.h>

typedef struct vni_map_setting {
    vn_name file;
    float cell; // a tile's width in world units; 0 for one unit a pixel
    vn_vec3 origin;
    bool centered;   // `origin` is the map's middle, not its lower left corner
    bool shapes;     // of tiles and objects count
    bool properties; // of objects are keys of the entities that they spawn
} vni_map_setting;
const vn_type *vn_type_of_vni_map_setting(void);

vn_grid vni_map_grid(const vni_map_setting *setting, const vni_tilemap *map);

// From the map's pixels to the world.
vni_placement vni_map_placement(const vni_tilemap *map, const vn_grid *grid);

#endif
