// Moves the rows of a table among themselves. Handles follow, and pointers to components do not.
#ifndef VNI_REORDER_H
#define VNI_REORDER_H

#include "ecs/store.h"

// Of a large component, so many bytes are moved at a time.
enum { VNI_REORDER_BYTES = 16 };

// Row `to[i]` takes what `from[i]` held. The two list the same rows, and the table has no holes.
// `scratch` has VNI_REORDER_BYTES for each.
void vni_store_reorder(vni_store *store, vni_table *table, const uint32_t *from, const uint32_t *to,
                       uint32_t count, void *scratch);

#endif
