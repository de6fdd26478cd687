// What a map's objects say that their scene makes no use of. Each kind gets one warning.
#include "base/log.h"
#include "sim/walls/placed_map.h"

#include <string.h>

// The first of each kind, or NULL.
typedef struct unused {
    const char *class_name; // that is no prefab
    const char *property;   // of an object that spawns
    const char *stray;      // a property of one that does not
    const char *drifting;   // a layer with parallax, whose objects or shapes are in the world
    const char *terrain;    // a layer with solid objects
} unused;

static const char *first_property(const vni_map_object *object) {
    for (uint32_t i = 0; i < object->property_count; i++) {
        if (strcmp(object->properties[i].name, "solid") != 0) return object->properties[i].name;
    }
    return NULL;
}

static void note(const char **first, const char *text) {
    if (!*first) *first = text;
}

static bool has_shaped_tiles(const vni_tilemap *map, const vni_map_layer *layer) {
    for (uint32_t i = 0; layer->cells && i < map->width * map->height; i++) {
        if (layer->cells[i] && vni_tile_of(map, layer->cells[i])->shape_count) return true;
    }
    return false;
}

static void note_object(unused *found, const vni_placed_map *placed, const vni_map_layer *layer,
                        const vni_map_object *object, bool spawns) {
    bool is_terrain = !spawns && object->solid && object->shape.kind != VNI_NO_MAP_SHAPE;
    if (!spawns && object->type[0]) note(&found->class_name, object->type);
    if (!spawns && !object->type[0]) note(&found->stray, first_property(object));
    if (spawns && !placed->properties) note(&found->property, first_property(object));
    if (is_terrain && !placed->shapes) note(&found->terrain, layer->name);
    if ((spawns || (is_terrain && placed->shapes)) && vni_layer_drifts(layer))
        note(&found->drifting, layer->name);
}

void vni_check_map_objects(const vn_content *content, const vni_placed_map *placed,
                           const vn_log *log) {
    const vni_tilemap *map = placed->map;
    unused found = {0};
    for (uint32_t i = 0; i < map->layer_count; i++) {
        const vni_map_layer *layer = &map->layers[i];
        if (placed->shapes && vni_layer_drifts(layer) && has_shaped_tiles(map, layer))
            note(&found.drifting, layer->name);
        for (uint32_t at = 0; at < layer->object_count; at++) {
            const vni_map_object *object = &map->objects[layer->first_object + at];
            note_object(&found, placed, layer, object, vni_object_prefab(content, object));
        }
    }
    const char *file = vni_content_text(content, placed->file);
    if (found.class_name) {
        vni_warning(log, VNI_NOWHERE,
                    "in '%s', objects whose class is no prefab, such as '%s', spawn nothing", file,
                    found.class_name);
    }
    if (found.property) {
        vni_warning(log, VNI_NOWHERE,
                    "the properties of the objects in '%s', such as '%s', are unused; "
                    "`properties: true` in `map` uses them",
                    file, found.property);
    }
    if (found.stray) {
        vni_warning(
            log, VNI_NOWHERE,
            "in '%s', the properties of objects that spawn nothing, such as '%s', are unused", file,
            found.stray);
    }
    if (found.terrain) {
        vni_warning(log, VNI_NOWHERE,
                    "the solid objects in the layer '%s' of '%s' stop nothing; `shapes: true` in "
                    "`map` makes them terrain",
                    found.terrain, file);
    }
    if (found.drifting) {
        vni_warning(
            log, VNI_NOWHERE,
            "in '%s', the parallax of the layer '%s' does not move its entities and terrain", file,
            found.drifting);
    }
}
