// A copy of some columns of a table, as they lie, which tells the rows that differ since it was
// made.
//
// Components are written through plain pointers, so comparing is the only sound way to find
// changes. The slots and serials are among the columns: a row that is the same holds the same
// entity with the same values, whichever table the mirror saw last.
#ifndef VNI_MIRROR_H
#define VNI_MIRROR_H

#include "ecs/store.h"

// A lane, or a component. A mirror's first is VNI_SLOT.
typedef struct vni_mirrored {
    int lane, component; // one of them is -1
    uint32_t size;
} vni_mirrored;

typedef VNI_ARRAY(vni_mirrored) vni_mirrored_list;

// A zeroed one is empty.
typedef struct vni_mirror {
    unsigned char *bytes; // column after column, each with room for `capacity` rows
    uint32_t count, capacity;
} vni_mirror;

// What differed in one page.
typedef struct vni_page_difference {
    uint16_t rows[VNI_PAGE_ROWS];
    uint32_t
        gone[VNI_PAGE_ROWS]; // the slot lane of each of them that has lost its entity, as it was
    uint32_t row_count, gone_count;
} vni_page_difference;

static inline const vni_cell *vni_mirror_slots(const vni_mirror *mirror) {
    return (const vni_cell *)mirror->bytes;
}

// Fits a mirror's memory to so many rows, and keeps those that it has. False if memory ran out.
bool vni_mirror_reserve(vni_mirror *mirror, const vn_allocator *allocator,
                        const vni_mirrored_list *columns, uint32_t rows);

// Brings one page up to date. Rows past the mirror's `count` differ, and the caller then sets that.
void vni_mirror_update(vni_mirror *mirror, const vni_mirrored_list *columns, const vni_table *table,
                       uint32_t page, vni_page_difference *difference);

#endif
