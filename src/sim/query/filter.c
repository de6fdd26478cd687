#include "sim/query/filter.h"

#include "base/log.h"
#include "sim/entity/reflect.h"
#include "sim/parts/hierarchy.h"
#include "sim/world.h"

// False if the world has no such type.
static bool note_type(const vn_world *world, const vn_type *type, uint64_t *components,
                      uint64_t *properties) {
    int index = type ? vni_type_index(world, type) : 0;
    if (!type) return true;
    if (index < 0) {
        vni_error(&world->log, VNI_NOWHERE, "\"%s\" is no component here: list it in vn_types",
                  type->name);
    } else if (index < vni_property_count) {
        *properties |= (uint64_t)1 << index;
    } else {
        *components |= (uint64_t)1 << (index - vni_property_count);
    }
    return index >= 0;
}

vni_filter vni_filter_of(const vn_world *world, const vn_query *query) {
    vni_filter filter = {0};
    if (!query) return filter;
    bool possible = true;
    for (size_t i = 0; i < VNI_COUNT_OF(query->with); i++) {
        possible &= note_type(world, query->with[i], &filter.with, &filter.with_properties);
    }
    for (size_t i = 0; i < VNI_COUNT_OF(query->without); i++) {
        note_type(world, query->without[i], &filter.without, &filter.without_properties);
    }
    if (!possible) filter.with = filter.without = UINT64_MAX;
    filter.part_of = query->part_of;
    filter.prefab = vn_name_of(query->prefab);
    filter.team = vn_name_of(query->team);
    return filter;
}

static bool key_matches(const vni_filter *filter, const vni_table_key *key) {
    return (key->components & filter->with) == filter->with &&
           !(key->components & filter->without) &&
           (!filter->prefab || key->prefab == filter->prefab);
}

static bool property_shared(const vni_table *table, int index) {
    const vni_property *property = &vni_properties[index];
    for (int i = 0; property->optional && i < (int)property->type.size / 4; i++) {
        if (!vni_lane_shared(table, property->lane + i)) return false;
    }
    return true;
}

vni_match vni_table_matches(const vni_filter *filter, vni_table *table) {
    if (table->count == 0 || !key_matches(filter, &table->key)) return VNI_MATCH_NONE;
    bool all = !filter->part_of;
    if (filter->team) {
        all &= vni_lane_shared(table, VNI_TEAM);
        if (vni_lane_shared(table, VNI_TEAM) && table->shared.lanes[VNI_TEAM].u != filter->team) {
            return VNI_MATCH_NONE;
        }
    }
    for (uint64_t left = filter->with_properties | filter->without_properties; left;
         left &= left - 1) {
        int index = __builtin_ctzll(left);
        if (!property_shared(table, index)) {
            all = false;
            continue;
        }
        bool has = vni_has((vni_ref){table, 0}, index);
        if ((has ? filter->without_properties : filter->with_properties) >> index & 1) {
            return VNI_MATCH_NONE;
        }
    }
    return all ? VNI_MATCH_ALL : VNI_MATCH_SOME;
}

bool vni_entity_matches(const vn_world *world, const vni_filter *filter, vni_ref ref) {
    if (!key_matches(filter, &ref.table->key)) return false;
    if (filter->team && vni_lane(ref, VNI_TEAM).u != filter->team) return false;
    for (uint64_t left = filter->with_properties | filter->without_properties; left;
         left &= left - 1) {
        int index = __builtin_ctzll(left);
        if ((vni_has(ref, index) ? filter->without_properties : filter->with_properties) >> index &
            1) {
            return false;
        }
    }
    while (filter->part_of && ref.table && vni_lane_entity(ref, VNI_PARENT) != filter->part_of) {
        ref = vni_parent_of(world, ref);
    }
    return ref.table != NULL;
}
