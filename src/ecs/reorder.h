// Moves the rows of a table among themselves. Handles follow, and pointers to components do not.
#ifndef VNI_REORDER_H
#define VNI_REORDER_H

#include "ecs/store.h"

// A block of a lane is one cache line. Of a large component, so many bytes are moved at a time.
enum { VNI_BLOCK_ROWS = 16, VNI_REORDER_BYTES = 16 };

// Every so many blocks of a table's rows.
typedef struct vni_slice {
    vni_table *table;
    uint32_t first, stride; // in blocks
    uint32_t count;         // of rows, in whole blocks
} vni_slice;

static inline uint32_t vni_slice_row(const vni_slice *slice, uint32_t i) {
    return (i / VNI_BLOCK_ROWS * slice->stride + slice->first) * VNI_BLOCK_ROWS +
           i % VNI_BLOCK_ROWS;
}

// The slice's row `i` takes what its row `order[i]` held. The table has no holes, and `scratch` has
// VNI_REORDER_BYTES for each row.
void vni_store_reorder(vni_store *store, const vni_slice *slice, const uint32_t *order,
                       void *scratch);

#endif
