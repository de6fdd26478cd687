#include "sim/entity/reflect.h"

#include "ecs/field.h"
#include "sim/entity/assign.h"
#include "sim/entity/deferred.h"
#include "sim/world.h"

#include <vernier/entity.h>

#include <string.h>

int vni_type_count(const vn_world *world) { return vni_property_count + world->store.type_count; }

const vn_type *vni_type_at(const vn_world *world, int index) {
    if (index < vni_property_count) return &vni_properties[index].type;
    return world->store.types[index - vni_property_count];
}

int vni_type_index(const vn_world *world, const vn_type *type) {
    const vni_property *property = vni_property_of(type);
    if (property) return (int)(property - vni_properties);
    int id = vni_store_component_id(&world->store, type);
    return id < 0 ? -1 : vni_property_count + id;
}

bool vni_has(vni_ref ref, int type_index) {
    if (type_index >= vni_property_count) {
        return vni_table_has(ref.table, type_index - vni_property_count);
    }
    const vni_property *property = &vni_properties[type_index];
    if (!property->optional) return true;
    for (uint32_t i = 0; i < property->type.field_count; i++) {
        const vn_field *field = &property->type.fields[i];
        bool floats = vni_holds_floats(field->kind);
        int end = vni_field_lane_end(property, field);
        for (int lane = vni_field_lane(property, field); lane < end; lane++) {
            vni_cell cell = vni_lane(ref, lane);
            vni_cell blank = vni_blank_row.lanes[lane];
            if (floats ? cell.f != blank.f : cell.u != blank.u) return true;
        }
    }
    return false;
}

bool vni_read(vni_ref ref, int type_index, void *value) {
    if (type_index >= vni_property_count) {
        int id = type_index - vni_property_count;
        const void *component = vni_component(ref, id);
        if (component) memcpy(value, component, ref.table->components[id].item_size);
        return component != NULL;
    }
    const vni_property *property = &vni_properties[type_index];
    for (uint32_t i = 0; i < property->type.field_count; i++) {
        const vn_field *field = &property->type.fields[i];
        int end = vni_field_lane_end(property, field);
        for (int lane = vni_field_lane(property, field); lane < end; lane++) {
            vni_cell cell = vni_lane(ref, lane);
            if (vni_holds_floats(field->kind)) cell.f += 0.0f;
            memcpy((vni_cell *)value + (lane - property->lane), &cell, sizeof cell);
        }
    }
    return vni_has(ref, type_index);
}

vn_result vni_assign(vn_world *world, vn_entity entity, int type_index, const void *value) {
    if (!vn_alive(world, entity)) return VN_ERROR_DEAD;
    const vn_type *type = vni_type_at(world, type_index);
    const vni_property *property = vni_property_of(type);
    if (property) {
        int lane = property->lane;
        bool mount = lane == VNI_MOUNT_POSITION || lane == VNI_MOUNT_ROTATION;
        if (type->fields->runtime && !mount) return VN_ERROR_ARGUMENT;
        return vni_assign_lanes(world, entity, lane, value ? value : &vni_blank_row.lanes[lane],
                                vni_lane_count(property));
    }
    if (!value) return vn_remove_component(world, entity, type);
    void *component = vn_add_component(world, entity, type);
    if (component) memmove(component, value, type->size);
    return component ? VN_OK : vni_table_failure(world);
}
