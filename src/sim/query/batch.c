// Loops in storage order, over runs of matching rows within one page. Each table is walked as far
// as it reached when the loop began. An entity that leaves its row before its turn comes by itself.
#include "sim/pages.h"
#include "sim/query/loans.h"
#include "sim/query/loop.h"
#include "sim/world.h"

_Static_assert((int)VNI_PAGE_ROWS <= VN_MAX_BATCH, "a batch lies within one page");

static bool row_matches(const vn_world *world, const vni_loop *loop, vni_ref ref, vni_match match) {
    return vni_row_lives(ref.table, ref.row) &&
           (match == VNI_MATCH_ALL || vni_loop_accepts(world, loop, ref));
}

// Rows are only ever added at the end, until a flush closes the holes.
static uint32_t rows_at_start(const vn_world *world, const vni_loop *loop, const vni_table *table) {
    uint32_t rows = table->count;
    for (; vni_has_fix(world, VNI_FIX_LOOPS) && rows > 0; rows--) {
        uint32_t slot = vni_cell_at(table, VNI_SLOT, rows - 1).u;
        bool was_there = slot < VNI_HOLE && vni_serial_at(table, rows - 1) < loop->serial_limit &&
                         !vni_has_moved(world, &loop->watch, slot);
        if (was_there) break;
    }
    return rows;
}

static bool next_moved(const vn_world *world, vni_loop *loop, vn_batch *batch) {
    for (const vni_move *move; (move = vni_next_moved(world, &loop->watch)) != NULL;) {
        bool had_turn =
            move->table < loop->table || (move->table == loop->table && move->row < loop->row);
        vni_ref ref = vni_living(&world->store, move->entity);
        if (had_turn || !ref.table || vni_serial_at(ref.table, ref.row) >= loop->serial_limit ||
            !vni_loop_accepts(world, loop, ref)) {
            continue;
        }
        *batch = (vn_batch){1, (vn_world *)world, {ref.table->index, ref.row}};
        return true;
    }
    return false;
}

static bool next_run(const vn_world *world, vni_loop *loop, vni_table *table, vn_batch *batch) {
    vni_match match = vni_table_matches(&loop->filter, table);
    if (match == VNI_MATCH_NONE) return false;
    if (loop->row == 0) loop->row_limit = rows_at_start(world, loop, table);
    if (loop->row_limit > table->count) loop->row_limit = table->count; // after a flush
    if (loop->row >= loop->row_limit) return false;
    bool whole = match == VNI_MATCH_ALL && table->holes.count == 0;
    vni_ref ref = {table, loop->row};
    while (!whole && ref.row < loop->row_limit && !row_matches(world, loop, ref, match)) ref.row++;
    uint32_t first = ref.row;
    uint32_t end = (first | (VNI_PAGE_ROWS - 1)) + 1;
    if (end > loop->row_limit) end = loop->row_limit;
    while (!whole && ref.row < end && row_matches(world, loop, ref, match)) ref.row++;
    loop->row = whole ? end : ref.row;
    *batch = (vn_batch){(int)(loop->row - first), (vn_world *)world, {table->index, first}};
    return loop->row > first;
}

static bool next_batch(const vn_world *world, vni_loop *loop, vn_batch *batch) {
    if (vni_has_fix(world, VNI_FIX_LOOPS)) {
        if (!loop->in_batches || vni_watch_has_ended(world, &loop->watch)) {
            loop->watch = vni_watch_begin(world, &loop->filter, true);
            loop->in_batches = true;
        }
        if (next_moved(world, loop, batch)) return true;
    }
    for (; loop->table < world->store.tables.count; loop->table++, loop->row = 0) {
        if (next_run(world, loop, world->store.tables.items[loop->table], batch)) return true;
    }
    return false;
}

static vni_ref first_of(const vn_batch *batch) {
    return (vni_ref){batch->world_->store.tables.items[batch->private_[0]], batch->private_[1]};
}

bool vn_next_batch(vn_cursor *cursor, vn_batch *batch) {
    vni_loop *loop = vni_loop_of(cursor);
    bool is_new = loop->table == 0 && loop->row == 0;
    bool more = next_batch(cursor->world_, loop, batch);
    vni_loans_next_batch((vn_world *)cursor->world_, loop, is_new,
                         more ? first_of(batch) : (vni_ref){0}, more ? (uint32_t)batch->count : 0);
    return more;
}

void *vn_batch_components(const vn_batch *batch, const vn_type *type) {
    int id = vni_store_component_id(&batch->world_->store, type);
    return id >= 0 ? vni_component(first_of(batch), id) : NULL;
}

vn_entity vn_batch_entity(const vn_batch *batch, int index) {
    vni_ref ref = first_of(batch);
    ref.row += (uint32_t)index;
    bool lives = index >= 0 && index < batch->count && vni_row_lives(ref.table, ref.row);
    return lives ? vni_entity_of(batch->world_, ref) : VN_NONE;
}

_Static_assert(VNI_POSITION + VN_SPIN_Z == VNI_SPIN + 2, "columns are numbered like their lanes");

float *vn_batch_column(const vn_batch *batch, vn_column column) {
    vni_ref ref = first_of(batch);
    int lane = VNI_POSITION + (int)column;
    if ((unsigned)column > VN_SPIN_Z || !vni_own_lanes(batch->world_, ref.table, lane, 1))
        return NULL;
    float *numbers = vni_item_at(&ref.table->lanes[lane], ref.row);
    if (vni_has_fix(batch->world_, VNI_FIX_SIGNED_ZERO)) {
        batch->world_->kernels->motion.drop_zero_signs(numbers, batch->count);
    }
    if (column <= VN_POSITION_Z) vni_lend(batch->world_, ref, (int)column);
    return numbers;
}
