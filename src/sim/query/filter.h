// A vn_query with its types and names looked up.
#ifndef VNI_FILTER_H
#define VNI_FILTER_H

#include "sim/world.h"

#include <vernier/query.h>

typedef struct vni_filter {
    uint64_t with, without;                       // components
    uint64_t with_properties, without_properties; // by their place in vni_properties
    vn_entity part_of;
    vn_name prefab, team;
} vni_filter;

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
