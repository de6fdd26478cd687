// What the files that read a scene's Tiled map share.
#ifndef VNI_PLACED_MAP_H
#define VNI_PLACED_MAP_H

#include "content/assets/map_shape.h"
#include "content/content.h"
#include "content/keys/map_key.h"

#include <vernier/wall.h>

// A map where its scene puts it. Without a map all is zero.
typedef struct vni_placed_map {
    const vni_tilemap *map;
    const uint8_t *solid; // the one of the map's two grids that counts
    vn_name file;
    vn_grid grid;
    float pixel; // in world units
    bool shapes, properties;
} vni_placed_map;

vni_placed_map vni_place_map(const vn_content *content, const vni_map_setting *setting); // or NULL
vni_placed_map vni_map_of(const vn_world *world); // that of its stage

// The prefab that an object names, or NULL.
const vni_prefab *vni_object_prefab(const vn_content *content, const vni_map_object *object);

// What it spawns: that prefab, with the object's properties if the scene uses them.
const vni_prefab *vni_spawned_prefab(const vn_content *content, const vni_placed_map *placed,
                                     const vni_map_object *object);

// Warns of what the map's objects say to no effect.
void vni_check_map_objects(const vn_content *content, const vni_placed_map *placed,
                           const vn_log *log);

// An object's shapes, and how they lie around its centre: in world units, before its rotation.
typedef struct vni_object_shapes {
    const vni_map_shape *items;
    uint32_t count;
    vni_placement placement;
} vni_object_shapes;

vni_object_shapes vni_shapes_of(const vni_placed_map *placed, const vni_map_object *object);

// Whether an entity of this prefab takes its object's shape.
bool vni_takes_shape(const vni_prefab *prefab);

// The shape that such an entity takes, which is the first that has an area; or NULL.
const vni_map_shape *vni_shape_to_take(const vni_object_shapes *shapes);

// Adds the terrain, and the shapes that entities take, to a digest.
uint64_t vni_hash_map_shapes(uint64_t hash, const vn_content *content,
                             const vni_placed_map *placed);

#endif
