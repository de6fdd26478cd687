#include "view/corrections/changes.h"

#include "base/exact.h"
#include "base/hash.h"
#include "sim/events/once.h"

enum { SLOT, BORN, LOOK, DEFINITION, POSITION, ROTATION = POSITION + 3, COLUMNS = ROTATION + 3 };

static const float slack_degrees = 0.25f;

typedef struct vni_table_copy {
    uint32_t count;
    bool has_parts;
    struct {
        uint32_t first, row_mask; // a shared lane is one cell, and has a mask of 0
    } columns[COLUMNS];
} table_copy;

static int lane_of(const vni_table *table, int column) {
    static const int identity[] = {VNI_SLOT, VNI_BORN, VNI_LOOK, VNI_DEFINITION};
    bool has_parts = table->key.depth > 0;
    if (column < POSITION) return identity[column];
    if (column < ROTATION)
        return (has_parts ? VNI_MOUNT_POSITION : VNI_POSITION) + column - POSITION;
    return (has_parts ? VNI_MOUNT_ROTATION : VNI_ROTATION) + column - ROTATION;
}

static bool copy_table(vni_changes *changes, const vni_table *table, table_copy *copy) {
    copy->count = table->count;
    copy->has_parts = table->key.depth > 0;
    for (int column = 0; column < COLUMNS; column++) {
        int lane = lane_of(table, column);
        bool is_shared = vni_lane_shared(table, lane);
        uint32_t first = changes->cells.count, count = is_shared ? 1 : table->count;
        if (!VNI_RESERVE(NULL, &changes->cells, (size_t)first + count)) return false;
        copy->columns[column].first = first;
        copy->columns[column].row_mask = is_shared ? 0 : UINT32_MAX;
        for (uint32_t row = 0; row < count; row += VNI_PAGE_ROWS) {
            uint32_t page = row >> VNI_PAGE_SHIFT;
            memcpy(changes->cells.items + first + row, vni_page(table, lane, page),
                   (is_shared ? 1 : vni_page_rows(table, page)) * sizeof(vni_cell));
        }
        changes->cells.count += count;
    }
    return true;
}

bool vni_changes_begin(vni_changes *changes, const vn_world *world) {
    const vni_store *store = vni_store_of(world);
    changes->cells.count = changes->tables.count = 0;
    if (!VNI_RESERVE(NULL, &changes->tables, store->table_by_id.count) ||
        !VNI_RESERVE(NULL, &changes->was_of_slot, store->slots.count))
        return false;
    while (changes->was_of_slot.count < store->slots.count)
        changes->was_of_slot.items[changes->was_of_slot.count++] = VNI_MISSING;
    for (uint32_t id = 0; id < store->table_by_id.count; id++) {
        const vni_table *table = store->table_by_id.items[id];
        table_copy *copy = &changes->tables.items[changes->tables.count++];
        copy->count = 0;
        if (table && table->count && !copy_table(changes, table, copy)) return false;
    }
    return true;
}

static bool add_body(vni_changed_bodies *bodies, const vni_cell cells[COLUMNS], bool is_part) {
    if (cells[SLOT].u >= VNI_HOLE) return true;
    const vni_cell *at = &cells[POSITION], *angles = &cells[ROTATION];
    vni_changed_body body = {cells[SLOT].u,
                             cells[BORN].u,
                             cells[LOOK].u ? cells[LOOK].u : cells[DEFINITION].u,
                             VNI_MISSING,
                             {{at[0].f, at[1].f, at[2].f}, {angles[0].f, angles[1].f, angles[2].f}},
                             is_part};
    return VNI_PUSH(NULL, bodies, body);
}

static const vni_cell *copied(const vni_changes *changes, const table_copy *copy, int column,
                              uint32_t row) {
    return changes->cells.items + copy->columns[column].first +
           (row & copy->columns[column].row_mask);
}

static bool add_old(vni_changes *changes, const table_copy *copy, uint32_t row) {
    vni_cell cells[COLUMNS];
#pragma GCC unroll 10
    for (int column = 0; column < COLUMNS; column++)
        cells[column] = *copied(changes, copy, column, row);
    if (cells[SLOT].u < VNI_HOLE) changes->was_of_slot.items[cells[SLOT].u] = changes->was.count;
    return add_body(&changes->was, cells, copy->has_parts);
}

static bool add_new(vni_changes *changes, const vni_table *table, uint32_t row) {
    vni_cell cells[COLUMNS];
#pragma GCC unroll 10
    for (int column = 0; column < COLUMNS; column++)
        cells[column] = vni_cell_at(table, lane_of(table, column), row);
    return add_body(&changes->now, cells, table->key.depth > 0);
}

static void mark_rows(const vni_changes *changes, int column, const vni_cell *was,
                      const vni_cell *now, size_t count, uint32_t *restrict differs) {
    float slack = column < ROTATION ? changes->slack : slack_degrees;
    if (column < POSITION) {
        for (size_t i = 0; i < count; i++) differs[i] |= was[i].u ^ now[i].u;
    } else {
        for (size_t i = 0; i < count; i++) differs[i] |= fabsf(was[i].f - now[i].f) > slack;
    }
}

// `first` is the first row of a page.
static bool compare_page(vni_changes *changes, const table_copy *copy, const vni_table *table,
                         uint32_t first, uint32_t count) {
    uint32_t differs[VNI_PAGE_ROWS];
    vni_cell repeated[VNI_PAGE_ROWS];
    bool any = false;
    for (int column = 0; column < COLUMNS; column++) {
        int lane = lane_of(table, column);
        const vni_cell *was = copied(changes, copy, column, first);
        const vni_cell *now = vni_page(table, lane, first >> VNI_PAGE_SHIFT);
        uint32_t mask = copy->columns[column].row_mask;
        if (mask ? memcmp(&was->u, &now->u, count * sizeof *now) == 0
                 : vni_lane_shared(table, lane) && was->u == now->u)
            continue;
        if (!any) memset(differs, 0, count * sizeof *differs);
        any = true;
        for (uint32_t i = 0; !mask && i < count; i++) repeated[i] = *was;
        mark_rows(changes, column, mask ? was : repeated, now, count, differs);
    }
    for (uint32_t i = 0; any && i < count; i++) {
        if (differs[i] &&
            !(add_old(changes, copy, first + i) && add_new(changes, table, first + i)))
            return false;
    }
    return true;
}

// The two need not be of one kind, as a correction can give an id to another table.
static bool compare_table(vni_changes *changes, const table_copy *copy, const vni_table *table) {
    uint32_t count = table ? table->count : 0, common = count < copy->count ? count : copy->count;
    if (common && copy->has_parts != (table->key.depth > 0)) common = 0;
    bool fits = true;
    for (uint32_t row = 0; fits && row < common; row += VNI_PAGE_ROWS) {
        fits = compare_page(changes, copy, table, row,
                            common - row < VNI_PAGE_ROWS ? common - row : VNI_PAGE_ROWS);
    }
    for (uint32_t row = common; fits && row < copy->count; row++)
        fits = add_old(changes, copy, row);
    for (uint32_t row = common; fits && row < count; row++) fits = add_new(changes, table, row);
    return fits;
}

static uint32_t was_in_slot(const vni_changes *changes, uint32_t slot) {
    uint32_t index =
        slot < changes->was_of_slot.count ? changes->was_of_slot.items[slot] : VNI_MISSING;
    return index < changes->was.count && changes->was.items[index].slot == slot ? index
                                                                                : VNI_MISSING;
}

static void pair(vni_changes *changes, uint32_t was_index, uint32_t now_index) {
    if (was_index == VNI_MISSING) return;
    vni_changed_body *was = &changes->was.items[was_index], *now = &changes->now.items[now_index];
    if (was->partner != VNI_MISSING || now->partner != VNI_MISSING || was->look != now->look ||
        was->born != now->born || was->is_part != now->is_part)
        return;
    was->partner = now_index;
    now->partner = was_index;
}

// 0 for a body whose pose does not tell it from others, or that is too old to change its handle.
static uint64_t key_of_pose(const vni_changed_body *body, uint32_t age_clock) {
    if (body->is_part || (int32_t)(age_clock - body->born) > VNI_ONCE_TICKS) return 0;
    vn_vec3 at = body->pose.position;
    uint64_t key = vni_hash_word((uint64_t)body->look << 32 | body->born, 0);
    key = vni_hash_word(key, (uint64_t)vni_bits_of(at.x) << 32 | vni_bits_of(at.y));
    key =
        vni_hash_word(key, (uint64_t)vni_bits_of(at.z) << 32 | vni_bits_of(body->pose.rotation.z));
    return key | 1;
}

// One spawn more or less gives all later ones other handles, and most of those have not moved. So
// they are paired first, or each would glide from the place of a sibling.
static bool pair_bodies(vni_changes *changes, uint32_t age_clock) {
    vni_map_clear(&changes->was_of_pose);
    for (uint32_t i = 0; i < changes->was.count; i++) {
        uint64_t key = key_of_pose(&changes->was.items[i], age_clock);
        if (key && !vni_map_put(&changes->was_of_pose, NULL, key, i)) return false;
    }
    for (uint32_t i = 0; changes->was_of_pose.count && i < changes->now.count; i++) {
        uint64_t key = key_of_pose(&changes->now.items[i], age_clock);
        if (key) pair(changes, vni_map_get(&changes->was_of_pose, key), i);
    }
    for (uint32_t i = 0; i < changes->now.count; i++)
        pair(changes, was_in_slot(changes, changes->now.items[i].slot), i);
    return true;
}

bool vni_changes_find(vni_changes *changes, const vn_world *world, float slack) {
    static const table_copy empty;
    const vni_store *store = vni_store_of(world);
    changes->was.count = changes->now.count = 0;
    changes->slack = slack;
    for (uint32_t id = 0; id < changes->tables.count || id < store->table_by_id.count; id++) {
        if (!compare_table(changes,
                           id < changes->tables.count ? &changes->tables.items[id] : &empty,
                           id < store->table_by_id.count ? store->table_by_id.items[id] : NULL))
            return false;
    }
    return pair_bodies(changes, vni_age_clock(world));
}

vn_entity vni_changed_handle(const vni_changes *changes, const vn_world *world, vn_entity entity) {
    uint32_t slot = vni_slot_of(entity), index = was_in_slot(changes, slot);
    if (index != VNI_MISSING) {
        uint32_t partner = changes->was.items[index].partner;
        if (partner == VNI_MISSING) return VN_NONE;
        slot = changes->now.items[partner].slot;
    }
    return vni_handle(vni_store_of(world), slot);
}

void vni_changes_free(vni_changes *changes) {
    vni_free(NULL, changes->tables.items);
    vni_free(NULL, changes->cells.items);
    vni_free(NULL, changes->was.items);
    vni_free(NULL, changes->now.items);
    vni_free(NULL, changes->was_of_slot.items);
    vni_map_free(&changes->was_of_pose, NULL);
}
