// Finding what has changed for a set. Each table that can hold members is compared with its mirror,
// and only the entities in rows that differ are looked at. That leaves a mark on each of the set's
// rows that has something to report, and a list of the entities that have yet to get a row.
#include "sim/entity/reflect.h"
#include "sim/sets/set.h"

#include <string.h>

static bool mirror_column(vn_entity_set *set, int lane, int component, uint32_t size) {
    return VNI_PUSH(vni_allocator_of(set->world), &set->mirrored,
                    (vni_mirrored){lane, component, size});
}

bool vni_set_choose_mirrored(vn_entity_set *set) {
    bool added = mirror_column(set, VNI_SLOT, -1, sizeof(vni_cell)) &&
                 mirror_column(set, VNI_SERIAL_LOW, -1, sizeof(vni_cell));
    for (int i = 1; added && i < set->column_count; i++) {
        int index = set->type_indices[i];
        if (index >= vni_property_count) {
            added = mirror_column(set, -1, index - vni_property_count, set->types[i]->size);
            continue;
        }
        for (int lane = 0; added && lane < vni_lane_count(&vni_properties[index]); lane++)
            added = mirror_column(set, vni_properties[index].lane + lane, -1, sizeof(vni_cell));
    }
    return added;
}

// How many rows of the table with that id could be members.
static uint32_t candidates_in(const vn_entity_set *set, uint32_t id) {
    const vni_store *store = &set->world->store;
    vni_table *table = id < store->table_by_id.count ? store->table_by_id.items[id] : NULL;
    if (!table || set->reviewed_condition.only) return 0;
    for (int i = 1; table->count && i < set->column_count; i++) {
        int type = set->type_indices[i];
        if (vni_rows_agree_on(table, type) && !vni_has((vni_ref){table, 0}, type)) return 0;
    }
    return table->count;
}

// After a restore, a failure or a new condition, nothing is known but the set's rows.
static bool start_afresh(vn_entity_set *set) {
    const vni_set_row *rows = set->columns[0]->items;
    uint32_t count = vni_set_row_count(set);
    if (!vni_set_build_index(set) || !VNI_RESERVE(vni_allocator_of(set->world), &set->marks, count))
        return false;
    for (uint32_t row = 0; row < count; row++)
        set->marks.items[row] = rows[row].removed ? VNI_REPORTED : VNI_IN_DOUBT;
    set->marks.count = count;
    for (uint32_t i = 0; i < set->mirrors.count; i++) set->mirrors.items[i].count = 0;
    set->reviewed_condition = *(const vni_set_condition *)set->condition->items;
    set->predicate = vni_set_predicate_of(set, &set->reviewed_condition);
    set->listed_rows = 0;
    return true;
}

bool vni_set_prepare(vn_entity_set *set, size_t *candidates) {
    const vn_allocator *allocator = vni_allocator_of(set->world);
    bool same_condition =
        memcmp(&set->reviewed_condition, set->condition->items, sizeof(vni_set_condition)) == 0;
    if (!(vni_set_is_current(set) && same_condition) && !start_afresh(set)) return false;
    *candidates = set->reviewed_condition.only != VN_NONE;
    for (uint32_t i = 0; i < set->world->store.table_by_id.count; i++) {
        uint32_t rows = candidates_in(set, i);
        if (!rows && i >= set->mirrors.count) continue;
        *candidates += rows;
        if (!VNI_RESERVE(allocator, &set->mirrors, i + 1)) return false;
        while (set->mirrors.count <= i) set->mirrors.items[set->mirrors.count++] = (vni_mirror){0};
        if (!vni_mirror_reserve(&set->mirrors.items[i], allocator, &set->mirrored, rows))
            return false;
    }
    return true;
}

static void note_moved(vn_entity_set *set, uint32_t slot) {
    uint32_t row = vni_row_index_get(&set->member_rows, slot);
    if (row != VNI_MISSING && set->marks.items[row] == VNI_UNMARKED)
        set->marks.items[row] = VNI_MOVED;
}

static void review_page(vn_entity_set *set, vni_mirror *mirror, vni_table *table, uint32_t page) {
    vni_page_difference difference;
    vni_mirror_update(mirror, &set->mirrored, table, page, &difference);
    for (uint32_t i = 0; i < difference.gone_count; i++) note_moved(set, difference.gone[i]);
    const vni_cell *slots = vni_page(table, VNI_SLOT, page);
    vni_set_batch batch;
    batch.table = table;
    batch.page = page;
    for (uint32_t at = 0; at < difference.row_count;) {
        uint32_t count = 0;
        for (; at < difference.row_count && count < VNI_SET_BATCH; at++) {
            batch.rows[count] = difference.rows[at];
            count += slots[difference.rows[at]].u < VNI_HOLE;
        }
        batch.count = count;
        vni_set_find_rows(set, &batch);
        vni_set_review_batch(set, &batch);
    }
}

// Makes a batch of an entity, with its row in the set. False if it is dead.
static bool find_entity(const vn_entity_set *set, vn_entity entity, vni_set_batch *batch) {
    vni_ref ref = vni_living(&set->world->store, entity);
    if (!ref.table) return false;
    batch->table = ref.table;
    batch->page = ref.row >> VNI_PAGE_SHIFT;
    batch->rows[0] = (uint16_t)(ref.row & (VNI_PAGE_ROWS - 1));
    batch->count = 1;
    vni_set_find_rows(set, batch);
    return true;
}

void vni_set_review(vn_entity_set *set) {
    const vni_store *store = &set->world->store;
    set->arrivals.count = 0;
    for (uint32_t i = 0; i < set->mirrors.count; i++) {
        vni_mirror *mirror = &set->mirrors.items[i];
        uint32_t rows = candidates_in(set, i);
        for (uint32_t page = 0; page << VNI_PAGE_SHIFT < rows; page++)
            review_page(set, mirror, store->table_by_id.items[i], page);
        for (uint32_t row = rows; row < mirror->count; row++)
            note_moved(set, vni_mirror_slots(mirror)[row].u);
        mirror->count = rows;
    }
    if (!set->reviewed_condition.only) return;
    for (uint32_t row = 0; row < set->marks.count; row++) {
        if (set->marks.items[row] == VNI_UNMARKED) set->marks.items[row] = VNI_MOVED;
    }
    vni_set_batch batch;
    if (find_entity(set, set->reviewed_condition.only, &batch)) vni_set_review_batch(set, &batch);
}

void vni_set_review_row(vn_entity_set *set, uint32_t row) {
    const vni_set_row *kept = vni_set_cell(set->columns[0], row);
    vni_set_batch batch;
    if (find_entity(set, kept->entity, &batch) && batch.set_rows[0] == row) {
        vni_set_review_batch(set, &batch);
    } else {
        set->marks.items[row] = VNI_LEAVES;
    }
}
