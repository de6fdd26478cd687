// The spatial index: a tree for each selection of entities that is searched often. A tree is made
// once scans have cost as much, follows every change, and is dropped when the tick moves all
// bodies.
#ifndef VNI_INDEX_H
#define VNI_INDEX_H

#include "sim/collision/friends.h"
#include "sim/query/filter.h"
#include "sim/query/tree.h"

// It has no padding, so that selections can be compared as bytes.
typedef struct vni_selection {
    vni_filter filter;
    uint32_t defenders; // 1 for only those with defense
    vn_name spared;     // a team that may be left out, or 0
} vni_selection;

// How a table's rows match the filter, or not at all if none is a defender that it wants.
static inline vni_match vni_table_is_selected(const vni_selection *selection, vni_table *table) {
    vni_friends friends = {selection->spared, VNI_MISSING, VNI_MISSING};
    if (!table->count || (selection->defenders && !vni_may_hold_enemies(&friends, table)))
        return VNI_MATCH_NONE;
    return vni_table_matches(&selection->filter, table);
}

// An up-to-date tree for so many searches, or NULL if scans must do. It lasts until the next change
// to the world. It holds the whole selection, and nothing more but perhaps the spared team.
const vni_query_tree *vni_index_tree(const vn_world *reader, const vni_selection *selection,
                                     uint32_t searches);

// vni_write reports its own changes. This is for any other change to what an entity is.
void vni_index_note(vn_world *world, uint32_t slot);

// Drops the trees that may hold rows of a table, or all for NULL.
void vni_index_forget(vn_world *world, vni_table *table);

#endif
