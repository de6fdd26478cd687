// Positions that vn_batch_column has lent to the game, which may write to them unseen until its
// system returns. No tree can hold a table that is lent. But while one loop runs, only the arrays
// of its present batch are written, so those are compared with a copy and the rest count as
// returned.
#ifndef VNI_LOANS_H
#define VNI_LOANS_H

#include "sim/world.h"

enum { VNI_LOAN_WORDS = 64 };

// Tables by their ids, folded: one that only seems to be in it is scanned for no reason.
typedef struct vni_table_set {
    bool any;
    uint64_t words[VNI_LOAN_WORDS];
} vni_table_set;

typedef struct vni_loans {
    vni_table_set lent, by_loop;

    const void *loop; // the one that gave the last batch, or NULL
    bool loop_asks;   // it has made a spatial query

    // The present batch.
    vni_ref first;
    uint32_t count, axes; // a bit for each that is lent
    uint32_t table_id;
    uint64_t table_layout; // changes when its rows move
    vni_cell copies[3][VNI_PAGE_ROWS];
} vni_loans;

vni_loans *vni_loans_of(const vn_world *world);

// A loop has given a batch, or ended if the count is 0.
void vni_loans_next_batch(vn_world *world, const void *loop, bool is_new, vni_ref first,
                          uint32_t count);
void vni_lend(vn_world *world, vni_ref first, int axis);
void vni_end_loans(vn_world *world);

// Tells the index what has changed in the present batch. It comes before each query.
void vni_check_loans(vn_world *world);

static inline bool vni_is_lent(const vni_loans *loans, const vni_table *table) {
    return loans->lent.words[table->id / 64 % VNI_LOAN_WORDS] >> table->id % 64 & 1;
}

#endif
