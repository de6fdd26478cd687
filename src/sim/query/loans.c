#include "sim/query/loans.h"

#include "sim/query/index.h"

#include <string.h>

static void add_table(vni_table_set *set, const vni_table *table) {
    set->words[table->id / 64 % VNI_LOAN_WORDS] |= (uint64_t)1 << table->id % 64;
    set->any = true;
}

static void clear_tables(vni_table_set *set) {
    if (set->any) *set = (vni_table_set){0};
}

// The arrays of all its batches can be written from now on.
static void end_loop(vn_world *world, vni_loans *loans) {
    if (loans->by_loop.any) {
        for (int i = 0; i < VNI_LOAN_WORDS; i++) loans->lent.words[i] |= loans->by_loop.words[i];
        loans->lent.any = true;
        if (loans->loop_asks) vni_index_forget(world, NULL);
    }
    clear_tables(&loans->by_loop);
    loans->loop = NULL;
    loans->loop_asks = false;
    loans->count = loans->axes = 0;
}

void vni_end_loans(vn_world *world) {
    vni_loans *loans = vni_loans_of(world);
    end_loop(world, loans);
    clear_tables(&loans->lent);
}

static const vni_cell *cells_of(const vni_loans *loans, int lane) {
    return vni_item_at(&loans->first.table->lanes[lane], loans->first.row);
}

static void copy_axis(vni_loans *loans, int axis) {
    memcpy(loans->copies[axis], cells_of(loans, VNI_POSITION + axis),
           loans->count * sizeof(vni_cell));
}

static void note_changes(vn_world *world, const vni_cell *slots, const vni_cell *cells,
                         vni_cell *copy, uint32_t count) {
    enum { FEW = 16 };
    if (memcmp(cells, copy, count * sizeof *cells) == 0) return;
    for (uint32_t i = 0; count <= FEW && i < count; i++) {
        if (cells[i].u != copy[i].u && slots[i].u < VNI_HOLE) vni_index_note(world, slots[i].u);
        copy[i] = cells[i];
    }
    uint32_t part = (count + 7) / 8;
    for (uint32_t i = 0; count > FEW && i < count; i += part)
        note_changes(world, slots + i, cells + i, copy + i, count - i < part ? count - i : part);
}

// A loop that was left by `break` still has a batch, whose table a snapshot may have changed.
static bool batch_stands(const vn_world *world, const vni_loans *loans) {
    const vni_store *store = &world->store;
    const vni_table *table = loans->first.table;
    return loans->table_id < store->table_by_id.count &&
           store->table_by_id.items[loans->table_id] == table &&
           table->version - table->count == loans->table_layout;
}

void vni_check_loans(vn_world *world) {
    vni_loans *loans = vni_loans_of(world);
    if (!loans->loop) return;
    if (!batch_stands(world, loans)) {
        end_loop(world, loans);
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (!(loans->axes >> axis & 1)) continue;
        if (!loans->loop_asks) copy_axis(loans, axis);
        note_changes(world, cells_of(loans, VNI_SLOT), cells_of(loans, VNI_POSITION + axis),
                     loans->copies[axis], loans->count);
    }
    loans->loop_asks = true;
}

void vni_loans_next_batch(vn_world *world, const void *loop, bool is_new, vni_ref first,
                          uint32_t count) {
    vni_loans *loans = vni_loans_of(world);
    if (is_new || loop != loans->loop || count == 0) end_loop(world, loans);
    if (count == 0) return;
    if (loans->loop_asks) vni_check_loans(world);
    loans->loop = loop;
    loans->first = first;
    loans->count = count;
    loans->axes = 0;
    loans->table_id = first.table->id;
    loans->table_layout = first.table->version - first.table->count;
}

// Most loops ask nothing, and then it is cheaper to drop a tree than to copy and compare.
void vni_lend(vn_world *world, vni_ref first, int axis) {
    vni_loans *loans = vni_loans_of(world);
    bool present =
        loans->loop && loans->first.table == first.table && loans->first.row == first.row;
    add_table(present ? &loans->by_loop : &loans->lent, first.table);
    if (!present || !loans->loop_asks) {
        vni_index_forget(world, first.table);
    } else if (!(loans->axes >> axis & 1)) {
        copy_axis(loans, axis);
    }
    if (present) loans->axes |= 1u << axis;
}
