// Which tables a store has. A table starts small, and leaves the list when it is empty.
//
// A small table that is full cannot grow, because a game may hold pointers into it. It gets a
// successor instead: a table with the same key and twice the room. A flush, at which nobody holds a
// pointer, makes one table of them again.
#ifndef VNI_TABLE_LIST_H
#define VNI_TABLE_LIST_H

#include "ecs/store.h"

// A table with a key and with room for a row. The first with that key shares the values of `like`.
// NULL if memory or keys ran out.
vni_table *vni_store_table(vni_store *store, const vni_table_key *key, const vni_row *like);

// Joins the tables of each key, shrinks those that hold little and frees the empty ones. None may
// have holes. False if memory ran out, which only leaves some as they were.
bool vni_fit_tables(vni_store *store);

// For a restore: the first frees all tables, and the second adds an empty one. It cannot fail, as
// long as all that are made again were once in this store together.
void vni_clear_tables(vni_store *store);
void vni_remake_table(vni_store *store, uint32_t id, const vni_table_shape *shape);

#endif
