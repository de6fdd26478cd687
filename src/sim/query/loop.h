// The private part of a vn_cursor.
#ifndef VNI_LOOP_H
#define VNI_LOOP_H

#include "sim/query/change_log.h"

typedef struct vni_loop {
    vni_filter filter;
    vni_watch watch;
    uint64_t next_serial, serial_limit;
    uint64_t list_id; // of the sorted list that `index` counts in
    uint32_t list, index;
    uint32_t table, row, row_limit; // for batches
    bool in_batches;
} vni_loop;
_Static_assert(sizeof(vni_loop) <= sizeof(((vn_cursor *)0)->private_), "a cursor is too small");

static inline vni_loop *vni_loop_of(vn_cursor *cursor) { return (vni_loop *)cursor->private_; }

// vn_begin for a loop that changes no entity, and so needs no watch.
vn_cursor vni_begin_reading(const vn_world *world, const vn_query *query);

// An entity has gone from one table to another.
void vni_lists_note_move(vn_world *world, const vni_table *from, const vni_table *to);

// Whether a living entity is visited, now that its turn has come.
static inline bool vni_loop_accepts(const vn_world *world, const vni_loop *loop, vni_ref ref) {
    return vni_entity_matches(world, &loop->filter, ref) &&
           vni_matched_throughout(world, &loop->watch, &loop->filter, vni_ref_slot(ref));
}

#endif
