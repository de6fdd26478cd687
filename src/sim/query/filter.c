#include "sim/query/filter.h"

#include "base/log.h"
#include "sim/entity/reflect.h"
#include "sim/parts/hierarchy.h"
#include "sim/world.h"

// False if the world has no such type.
static bool add_type(const vn_world *world, vni_filter *filter, const vn_type *type, bool wanted) {
    int index = type ? vni_type_index(world, type) : 0;
    if (!type) return true;
    if (index < 0) {
        vni_error(&world->log, VNI_NOWHERE, "\"%s\" is no component here: list it in vn_types",
                  type->name);
    } else if (index < vni_property_count) {
        filter->terms[filter->term_count++] = (vni_property_term){(uint8_t)index, wanted};
    } else {
        vni_component_set *set = wanted ? &filter->with : &filter->without;
        *set = vni_components_with(*set, index - vni_property_count);
    }
    return index >= 0;
}

vni_filter vni_filter_of(const vn_world *world, const vn_query *query) {
    vni_filter filter = {0};
    if (!query) return filter;
    bool possible = true;
    for (size_t i = 0; i < VNI_COUNT_OF(query->with); i++) {
        possible &= add_type(world, &filter, query->with[i], true);
    }
    for (size_t i = 0; i < VNI_COUNT_OF(query->without); i++) {
        add_type(world, &filter, query->without[i], false);
    }
    filter.prefab = vn_name_of(query->prefab);
    if (!filter.prefab) filter.prefab = query->prefab_name;
    possible &= !query->prefab_name || query->prefab_name == filter.prefab;
    if (!possible) filter.with = filter.without = vni_components_with(filter.with, 0);
    filter.part_of = query->part_of;
    filter.team = vn_name_of(query->team);
    return filter;
}

static bool property_shared(const vni_table *table, int index) {
    const vni_property *property = &vni_properties[index];
    for (int i = 0; property->optional && i < vni_lane_count(property); i++) {
        if (!vni_lane_shared(table, property->lane + i)) return false;
    }
    return true;
}

vni_match vni_table_matches(const vni_filter *filter, vni_table *table) {
    if (table->count == 0 || !vni_key_matches(filter, &table->key)) return VNI_MATCH_NONE;
    bool all = !filter->part_of;
    if (filter->team) {
        all &= vni_lane_shared(table, VNI_TEAM);
        if (vni_lane_shared(table, VNI_TEAM) && table->shared.lanes[VNI_TEAM].u != filter->team) {
            return VNI_MATCH_NONE;
        }
    }
    for (uint32_t i = 0; i < filter->term_count; i++) {
        vni_property_term term = filter->terms[i];
        if (!property_shared(table, term.index)) {
            all = false;
        } else if (vni_has((vni_ref){table, 0}, term.index) != term.wanted) {
            return VNI_MATCH_NONE;
        }
    }
    return all ? VNI_MATCH_ALL : VNI_MATCH_SOME;
}

bool vni_entity_matches(const vn_world *world, const vni_filter *filter, vni_ref ref) {
    if (!vni_key_matches(filter, &ref.table->key)) return false;
    if (filter->team && vni_lane(ref, VNI_TEAM).u != filter->team) return false;
    for (uint32_t i = 0; i < filter->term_count; i++) {
        if (vni_has(ref, filter->terms[i].index) != filter->terms[i].wanted) return false;
    }
    return !filter->part_of || vni_is_below(world, ref, filter->part_of);
}
