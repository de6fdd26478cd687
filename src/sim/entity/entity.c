// An entity's identity and its components.
#include "base/log.h"
#include "sim/entity/deferred.h"
#include "sim/world.h"

#include <vernier/entity.h>

bool vn_alive(const vn_world *world, vn_entity entity) {
    return vni_living(&world->store, entity).table != NULL;
}

vn_result vn_set_name(vn_world *world, vn_entity entity, const char *name) {
    vni_ref ref = vni_living(&world->store, entity);
    if (!ref.table) return VN_ERROR_DEAD;
    return vni_write(world, ref, VNI_NAME, &(vn_name){vn_name_of(name)}, 1) ? VN_OK
                                                                            : VN_ERROR_MEMORY;
}

vn_name vn_prefab(const vn_world *world, vn_entity entity) {
    vni_ref ref = vni_readable(&world->store, entity);
    return ref.table ? vni_lane(ref, VNI_PREFAB).u : 0;
}

void *vn_get_component(const vn_world *world, vn_entity entity, const vn_type *type) {
    vni_ref ref = vni_readable(&world->store, entity);
    int id = ref.table ? vni_store_component_id(&world->store, type) : -1;
    return id >= 0 ? vni_component(ref, id) : NULL;
}

static int known_component(const vn_world *world, const vn_type *type) {
    int id = vni_store_component_id(&world->store, type);
    if (id < 0) {
        vni_error(&world->log, VNI_NOWHERE, "\"%s\" is no component here: list it in vn_types",
                  type ? type->name : "");
    }
    return id;
}

void *vn_add_component(vn_world *world, vn_entity entity, const vn_type *type) {
    vni_ref ref = vni_living(&world->store, entity);
    int id = known_component(world, type);
    if (!ref.table || id < 0) return NULL;
    vni_component_set components = vni_components_with(ref.table->key.components, id);
    if (!vni_table_has(ref.table, id) &&
        !vni_move_to_table(world, vni_slot_of(entity), components)) {
        return NULL;
    }
    return vni_component(vni_ref_of(&world->store, vni_slot_of(entity)), id);
}

vn_result vn_remove_component(vn_world *world, vn_entity entity, const vn_type *type) {
    vni_ref ref = vni_living(&world->store, entity);
    int id = known_component(world, type);
    if (!ref.table) return VN_ERROR_DEAD;
    if (id < 0) return VN_ERROR_ARGUMENT;
    if (!vni_table_has(ref.table, id)) return VN_OK;
    vni_note_removing(world, ref, id);
    vni_component_set components = vni_components_without(ref.table->key.components, id);
    return vni_move_to_table(world, vni_slot_of(entity), components) ? VN_OK
                                                                     : vni_table_failure(world);
}
