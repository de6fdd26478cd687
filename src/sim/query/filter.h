// A vn_query with its types and names looked up.
#ifndef VNI_FILTER_H
#define VNI_FILTER_H

#include "sim/world.h"

#include <vernier/query.h>

typedef struct vni_property_term {
    uint8_t index; // in vni_properties
    bool wanted;
} vni_property_term;

// It has no padding, so that filters can be compared as bytes.
typedef struct vni_filter {
    vni_component_set with, without;
    vni_property_term terms[6];
    uint32_t term_count;
    vn_entity part_of;
    vn_name prefab, team;
} vni_filter;
_Static_assert(VNI_COUNT_OF(((vni_filter *)0)->terms) ==
                   VNI_COUNT_OF(((vn_query *)0)->with) + VNI_COUNT_OF(((vn_query *)0)->without),
               "each type of a query may be a property");

// `query` may be NULL for all entities.
vni_filter vni_filter_of(const vn_world *world, const vn_query *query);

// Whether a table's rows can match, whatever is in their lanes.
static inline bool vni_key_matches(const vni_filter *filter, const vni_table_key *key) {
    return vni_components_match(&key->components, &filter->with, &filter->without) &&
           (!filter->prefab || key->prefab == filter->prefab);
}

// How a table's living rows match.
typedef enum vni_match { VNI_MATCH_NONE, VNI_MATCH_SOME, VNI_MATCH_ALL } vni_match;
vni_match vni_table_matches(const vni_filter *filter, vni_table *table);

bool vni_entity_matches(const vn_world *world, const vni_filter *filter, vni_ref ref);

#endif
