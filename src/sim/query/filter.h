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

// How a table's living rows match.
typedef enum vni_match { VNI_MATCH_NONE, VNI_MATCH_SOME, VNI_MATCH_ALL } vni_match;
vni_match vni_table_matches(const vni_filter *filter, vni_table *table);

bool vni_entity_matches(const vn_world *world, const vni_filter *filter, vni_ref ref);

// The private part of a vn_cursor.
typedef struct vni_loop {
    vni_filter filter;
    uint64_t next_serial, serial_limit;
    uint64_t list_id; // of the sorted list that `index` counts in
    uint32_t list, index;
    uint32_t table, row, row_limit; // for batches
} vni_loop;
_Static_assert(sizeof(vni_loop) <= sizeof(((vn_cursor *)0)->private_), "a cursor is too small");

static inline vni_loop *vni_loop_of(vn_cursor *cursor) { return (vni_loop *)cursor->private_; }

#endif
