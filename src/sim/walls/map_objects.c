// Entities from the objects of a scene's Tiled map.
#include "sim/entity/spawn.h"
#include "sim/stages/stages.h"
#include "sim/walls/placed_map.h"
#include "sim/walls/wall_state.h"

#include <vernier/hit.h>

const vni_prefab *vni_object_prefab(const vn_content *content, const vni_map_object *object) {
    const vni_prefab *prefab = vni_content_prefab(content, vn_name_of(object->type));
    return prefab ? prefab : vni_content_prefab(content, vn_name_of(object->name));
}

const vni_prefab *vni_spawned_prefab(const vn_content *content, const vni_placed_map *placed,
                                     const vni_map_object *object) {
    uint32_t index = placed->properties ? vni_map_get(&content->prefab_by_object, (uintptr_t)object)
                                        : VNI_MISSING;
    return index == VNI_MISSING ? vni_object_prefab(content, object) : &content->prefabs[index];
}

vni_object_shapes vni_shapes_of(const vni_placed_map *placed, const vni_map_object *object) {
    double pixel = (double)placed->grid.cell_width / placed->map->tile_width;
    vni_placement to_units = vni_scaled(pixel, -pixel);
    const vni_tile *tile = object->cell ? vni_tile_of(placed->map, object->cell) : NULL;
    if (!tile || tile->shape_count == 0) {
        return (vni_object_shapes){&object->shape, object->shape.kind != VNI_NO_MAP_SHAPE,
                                   to_units};
    }
    return (vni_object_shapes){tile->shapes, tile->shape_count,
                               vni_then(vni_object_tile_placement(placed->map, object), to_units)};
}

bool vni_takes_shape(const vni_prefab *prefab) {
    return !vni_prefab_value(prefab, &vni_property_at(VNI_RADIUS)->type) &&
           !vni_prefab_value(prefab, &vni_property_at(VNI_COLLIDER)->type);
}

const vni_map_shape *vni_shape_to_take(const vni_object_shapes *shapes) {
    for (uint32_t i = 0; i < shapes->count; i++) {
        vni_map_shape_kind kind = shapes->items[i].kind;
        if (kind == VNI_MAP_POLYGON || kind == VNI_MAP_ROUND) return &shapes->items[i];
    }
    return NULL;
}

// A collider's capsule has its middle at the entity, and lies along the heading.
static bool is_capsule(const vni_map_figure *figure) {
    vni_corner a = figure->corners[0], b = figure->corners[figure->count - 1];
    return fabsf(a.x) + fabsf(b.x) + fabsf(a.y + b.y) <= 1e-5f * figure->radius;
}

static bool is_box(const vni_map_figure *figure) {
    const vni_corner *corners = figure->corners;
    for (uint32_t i = 1; i < figure->count; i++) {
        if (fabsf(corners[i].x) != fabsf(corners[0].x) ||
            fabsf(corners[i].y) != fabsf(corners[0].y))
            return false;
    }
    return figure->count == 4;
}

// Gives an entity the simplest collider that is the shape. False if memory ran out.
static bool set_shape(vn_world *world, vn_entity entity, const vni_map_shape *shape,
                      const vni_placement *placement) {
    vn_collider collider = {0};
    vni_map_figure figure;
    if (vni_round_figure(shape, placement, &figure) && is_capsule(&figure)) {
        if (vn_set_radius(world, entity, figure.radius) == VN_ERROR_MEMORY) return false;
        if (figure.count == 1) return true;
        collider.capsule = fabsf(figure.corners[1].y - figure.corners[0].y);
    } else if (!vni_polygon_figure(shape, placement, &figure)) {
        return true;
    } else if (is_box(&figure)) {
        collider.box[0] = 2 * fabsf(figure.corners[0].x);
        collider.box[1] = 2 * fabsf(figure.corners[0].y);
    } else {
        for (uint32_t i = 0; i < figure.count; i++) {
            collider.polygon[collider.corner_count++] =
                vn_xy(figure.corners[i].x, figure.corners[i].y);
        }
    }
    return vn_set_collider(world, entity, &collider) != VN_ERROR_MEMORY;
}

// A prefab's own position and heading move the entity off its object, but not the shape.
static bool take_shape(vn_world *world, vn_entity entity, const vni_object_shapes *shapes,
                       const vn_spawn_desc *object) {
    const vni_map_shape *shape = vni_shape_to_take(shapes);
    if (!shape) return true;
    float heading = vn_rotation(world, entity).z;
    vn_vec3 away = vn_minus(object->position, vn_position(world, entity));
    vni_placement unturn = vni_turned(-heading);
    vni_corner center = vni_place(&unturn, (vni_corner){away.x, away.y});
    vni_placement placement = vni_then(shapes->placement, vni_turned(object->heading - heading));
    placement = vni_then(placement, vni_moved(center.x, center.y));
    return set_shape(world, entity, shape, &placement);
}

bool vni_walls_spawn_objects(vn_world *world) {
    vni_placed_map placed = vni_map_of(world);
    float top = (float)placed.grid.rows * placed.grid.cell_height;
    for (uint32_t i = 0; placed.map && i < placed.map->object_count; i++) {
        const vni_map_object *object = &placed.map->objects[i];
        const vni_prefab *prefab = vni_spawned_prefab(world->content, &placed, object);
        vn_name name = vn_name_of(object->name);
        vn_vec3 within = vn_xy(object->x * placed.pixel, top - object->y * placed.pixel);
        vn_spawn_desc desc = {.position = vn_plus(placed.grid.origin, within),
                              .heading = object->rotation};
        vn_entity carried = vni_carried(world, name);
        if (carried)
            vni_place_carried(world, carried, &desc.position, &(vn_vec3){0, 0, desc.heading});
        if (carried || !prefab) continue;
        vn_entity entity = vni_spawn(world, prefab, &desc);
        vni_ref ref = vni_living(&world->store, entity);
        if (!ref.table || !vni_write(world, ref, VNI_NAME, &name, 1)) return false;
        if (!placed.shapes || !vni_takes_shape(prefab)) continue;
        vni_object_shapes shapes = vni_shapes_of(&placed, object);
        if (!take_shape(world, entity, &shapes, &desc)) return false;
    }
    return true;
}
