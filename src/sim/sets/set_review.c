// Finding what has changed for a set. Each table that can hold members is compared with its mirror,
// and only the entities in rows that differ are looked at. That leaves a mark on each of the set's
// rows that has something to report, and a list of the entities that have yet to get a row.
#include "ecs/field.h"
#include "sim/entity/reflect.h"
#include "sim/sets/set.h"

#include <string.h>

// How many rows ahead the set's own row is asked for, as those lie all over memory.
enum { LOOK_AHEAD = 12 };

static bool is_property(int type_index) { return type_index < vni_property_count; }

static bool mirror_column(vn_entity_set *set, int lane, int component, uint32_t size) {
    return VNI_PUSH(vni_allocator_of(set->world), &set->mirrored,
                    (vni_mirrored){lane, component, size});
}

bool vni_set_choose_mirrored(vn_entity_set *set) {
    bool added = mirror_column(set, VNI_SLOT, -1, sizeof(vni_cell)) &&
                 mirror_column(set, VNI_SERIAL_LOW, -1, sizeof(vni_cell));
    for (int i = 1; added && i < set->column_count; i++) {
        int index = set->type_indices[i];
        if (!is_property(index)) {
            added = mirror_column(set, -1, index - vni_property_count, set->types[i]->size);
            continue;
        }
        for (int lane = 0; added && lane < vni_lane_count(&vni_properties[index]); lane++)
            added = mirror_column(set, vni_properties[index].lane + lane, -1, sizeof(vni_cell));
    }
    return added;
}

// Whether either all of a table's rows have a type, or none.
static bool rows_agree_on(const vni_table *table, int type_index) {
    const vni_property *property = is_property(type_index) ? &vni_properties[type_index] : NULL;
    for (int i = 0; property && property->optional && i < vni_lane_count(property); i++) {
        if (!vni_lane_shared(table, property->lane + i)) return false;
    }
    return true;
}

// How many rows of the table with that id could be members.
static uint32_t candidates_in(const vn_entity_set *set, uint32_t id) {
    const vni_store *store = &set->world->store;
    vni_table *table = id < store->table_by_id.count ? store->table_by_id.items[id] : NULL;
    if (!table || set->reviewed_condition.only) return 0;
    for (int i = 1; table->count && i < set->column_count; i++) {
        int type = set->type_indices[i];
        if (rows_agree_on(table, type) && !vni_has((vni_ref){table, 0}, type)) return 0;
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

// A type's value, where it lies or in `buffer`. NULL if the entity lacks it.
static const void *value_of(vni_ref ref, int type_index, void *buffer) {
    if (!is_property(type_index)) return vni_component(ref, type_index - vni_property_count);
    return vni_read(ref, type_index, buffer) ? buffer : NULL;
}

// The row of a member, or VNI_MISSING.
static uint32_t row_of(const vn_entity_set *set, vni_ref ref) {
    const uint32_t *hint = vni_row_index_at(&set->member_rows, vni_ref_slot(ref));
    if (!hint || *hint >= set->marks.count) return VNI_MISSING;
    const vni_set_row *row = vni_set_cell(set->columns[0], *hint);
    return !row->removed && vni_set_row_is(set->world, row, ref) ? *hint : VNI_MISSING;
}

// Looks at one living entity, whose row in the set is given if it has one.
static void review(vn_entity_set *set, vni_ref ref, uint32_t row) {
    vni_row buffers; // each property is read to where its lanes are
    const void *values[VNI_SET_COLUMNS];
    const vni_set_predicate *predicate = &set->predicate;
    bool matches =
        !predicate->condition.only || predicate->condition.only == vni_entity_of(set->world, ref);
    for (int i = 1; matches && i < set->column_count; i++) {
        int type = set->type_indices[i];
        values[i] =
            value_of(ref, type, &buffers.lanes[is_property(type) ? vni_properties[type].lane : 0]);
        matches =
            values[i] && (i != predicate->column || vni_set_predicate_holds(predicate, values[i]));
    }
    if (row == VNI_MISSING) {
        if (!matches) return;
        VNI_ASSERT(set->arrivals.count < set->arrivals.capacity);
        set->arrivals.items[set->arrivals.count++] =
            (vni_keyed){vni_serial_at(ref.table, ref.row), vni_ref_slot(ref)};
        return;
    }
    if (!matches) {
        vni_set_copy_values(set, ref, row);
        set->marks.items[row] = VNI_LEAVES;
        return;
    }
    vni_set_row *kept = vni_set_cell(set->columns[0], row);
    bool changed = kept->left;
    if (changed) kept->left = false;
    for (int i = 1; i < set->column_count; i++) {
        void *cell = vni_set_cell(set->columns[i], row);
        if (memcmp(cell, values[i], set->types[i]->size) == 0) continue;
        changed = changed || !vni_value_equal(set->types[i], cell, values[i]);
        memcpy(cell, values[i], set->types[i]->size);
    }
    set->marks.items[row] = changed ? VNI_CHANGED : VNI_UNCHANGED;
}

// The member in a slot may have died or moved, unless it has been seen already.
static void doubt(vn_entity_set *set, uint32_t slot) {
    const uint32_t *hint = vni_row_index_at(&set->member_rows, slot);
    if (hint && *hint < set->marks.count && set->marks.items[*hint] == VNI_UNMARKED)
        set->marks.items[*hint] = VNI_IN_DOUBT;
}

static void review_page(vn_entity_set *set, vni_mirror *mirror, vni_table *table, uint32_t page) {
    vni_page_difference difference;
    vni_mirror_update(mirror, &set->mirrored, table, page, &difference);
    for (uint32_t i = 0; i < difference.gone_count; i++) doubt(set, difference.gone[i]);
    const vni_cell *slots = vni_page(table, VNI_SLOT, page);
    for (uint32_t i = 0; i < difference.row_count; i++) {
        const uint32_t *ahead =
            i + LOOK_AHEAD < difference.row_count
                ? vni_row_index_at(&set->member_rows, slots[difference.rows[i + LOOK_AHEAD]].u)
                : NULL;
        for (int c = 0; ahead && *ahead < set->marks.count && c < set->column_count; c++)
            __builtin_prefetch(vni_set_cell(set->columns[c], *ahead));

        vni_ref ref = {table, (page << VNI_PAGE_SHIFT) + difference.rows[i]};
        if (!vni_row_lives(table, ref.row)) continue;
        // One that had the slot before may have had the row too.
        uint32_t row = row_of(set, ref);
        if (row == VNI_MISSING) doubt(set, vni_ref_slot(ref));
        review(set, ref, row);
    }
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
            doubt(set, vni_mirror_slots(mirror)[row].u);
        mirror->count = rows;
    }
    if (!set->reviewed_condition.only) return;
    for (uint32_t row = 0; row < set->marks.count; row++) {
        if (set->marks.items[row] == VNI_UNMARKED) set->marks.items[row] = VNI_IN_DOUBT;
    }
    vni_ref only = vni_living(store, set->reviewed_condition.only);
    if (only.table) review(set, only, row_of(set, only));
}

void vni_set_review_row(vn_entity_set *set, uint32_t row) {
    const vni_set_row *kept = vni_set_cell(set->columns[0], row);
    vni_ref ref = vni_living(&set->world->store, kept->entity);
    set->marks.items[row] = VNI_LEAVES;
    if (ref.table && row_of(set, ref) == row) review(set, ref, row);
}
