// Looking at some living rows of one page: which of them match, and how members' values differ.
// The set's own rows lie all over memory, so each step is a short loop whose cache misses overlap.
#include "ecs/field.h"
#include "sim/entity/reflect.h"
#include "sim/sets/set.h"

#include <string.h>

static vni_ref ref_at(const vni_set_batch *batch, size_t i) {
    return (vni_ref){batch->table, (batch->page << VNI_PAGE_SHIFT) + batch->rows[i]};
}

bool vni_rows_agree_on(const vni_table *table, int type_index) {
    const vni_property *property =
        type_index < vni_property_count ? &vni_properties[type_index] : NULL;
    for (int i = 0; property && property->optional && i < vni_lane_count(property); i++) {
        if (!vni_lane_shared(table, property->lane + i)) return false;
    }
    return true;
}

// A member that dies puts its row in doubt, so any other row is still that of its slot's entity.
void vni_set_find_rows(const vn_entity_set *set, vni_set_batch *batch) {
    const vni_cell *slots = vni_page(batch->table, VNI_SLOT, batch->page);
    const vni_set_row *kept = set->columns[0]->items;
    const uint8_t *marks = set->marks.items;
    size_t count = batch->count;
    for (size_t i = 0; i < count; i++)
        batch->set_rows[i] = vni_row_index_get(&set->member_rows, slots[batch->rows[i]].u);
    for (size_t i = 0; i < count; i++) {
        uint32_t row = batch->set_rows[i];
        if (row == VNI_MISSING) continue;
        VNI_ASSERT(row < set->marks.count);
        if (marks[row] != VNI_IN_DOUBT) {
            VNI_ASSERT(vni_set_row_is(set->world, &kept[row], ref_at(batch, i)));
        } else if (!vni_set_row_is(set->world, &kept[row], ref_at(batch, i))) {
            batch->set_rows[i] = VNI_MISSING;
        }
    }
}

static bool passes_filter(const vn_entity_set *set, vni_ref ref) {
    int type = set->type_indices[set->predicate.column];
    if (type >= vni_property_count)
        return vni_set_predicate_holds(&set->predicate,
                                       vni_component(ref, type - vni_property_count));
    vni_row value;
    vni_read(ref, type, &value);
    return vni_set_predicate_holds(&set->predicate, &value);
}

// Clears the flag of each that lacks a type, or does not meet the condition.
static void match(const vn_entity_set *set, const vni_set_batch *batch, bool *matches) {
    memset(matches, true, batch->count);
    for (int column = 1; column < set->column_count; column++) {
        int type = set->type_indices[column];
        if (vni_rows_agree_on(batch->table, type) && vni_has((vni_ref){batch->table, 0}, type))
            continue;
        for (size_t i = 0; i < batch->count; i++) matches[i] &= vni_has(ref_at(batch, i), type);
    }
    vn_entity only = set->predicate.condition.only;
    for (size_t i = 0; only && i < batch->count; i++)
        matches[i] &= vni_entity_of(set->world, ref_at(batch, i)) == only;
    for (size_t i = 0; set->predicate.column && i < batch->count; i++)
        matches[i] = matches[i] && passes_filter(set, ref_at(batch, i));
}

// Deals with those that come and go, and leaves the members that stay in the batch.
static void sort_out(vn_entity_set *set, vni_set_batch *batch, const bool *matches) {
    vni_set_row *kept = set->columns[0]->items;
    uint8_t *marks = set->marks.items;
    uint32_t staying = 0;
    for (size_t i = 0, count = batch->count; i < count; i++) {
        uint32_t row = batch->set_rows[i];
        if (row != VNI_MISSING && matches[i]) {
            bool came_back = marks[row] == VNI_IN_DOUBT && kept[row].left;
            marks[row] = came_back ? VNI_CHANGED : VNI_UNCHANGED;
            if (came_back) kept[row].left = false;
            batch->rows[staying] = batch->rows[i];
            batch->set_rows[staying++] = row;
        } else if (row != VNI_MISSING) {
            vni_set_copy_values(set, ref_at(batch, i), row);
            marks[row] = VNI_LEAVES;
        } else if (matches[i]) {
            vni_ref ref = ref_at(batch, i);
            VNI_ASSERT(set->arrivals.count < set->arrivals.capacity);
            set->arrivals.items[set->arrivals.count++] =
                (vni_keyed){vni_serial_at(ref.table, ref.row), vni_ref_slot(ref)};
        }
    }
    batch->count = staying;
}

// As vni_read has it, a number is kept without a -0.
static void update_lane(vn_entity_set *set, const vni_set_batch *batch, int column, int lane,
                        bool floats) {
    const vni_property *property = &vni_properties[set->type_indices[column]];
    const vni_cell *cells = vni_page(batch->table, lane, batch->page);
    vni_cell *kept = (vni_cell *)set->columns[column]->items + (lane - property->lane);
    size_t stride = (size_t)vni_lane_count(property);
    uint8_t *marks = set->marks.items;
    for (size_t i = 0, count = batch->count; i < count; i++) {
        vni_cell now = cells[batch->rows[i]], *was = &kept[batch->set_rows[i] * stride];
        if (floats) now.f += 0.0f;
        if (now.u == was->u) continue;
        bool same = floats && (now.f == was->f || (isnan(now.f) && isnan(was->f)));
        if (!same) marks[batch->set_rows[i]] = VNI_CHANGED;
        *was = now;
    }
}

static void update_property(vn_entity_set *set, const vni_set_batch *batch, int column) {
    const vni_property *property = &vni_properties[set->type_indices[column]];
    for (uint32_t i = 0; i < property->type.field_count; i++) {
        const vn_field *field = &property->type.fields[i];
        for (int lane = vni_field_lane(property, field); lane < vni_field_lane_end(property, field);
             lane++)
            update_lane(set, batch, column, lane, vni_holds_floats(field->kind));
    }
}

static void update_component(vn_entity_set *set, const vni_set_batch *batch, int column) {
    const vn_type *type = set->types[column];
    const unsigned char *page =
        vni_item_at(&batch->table->components[set->type_indices[column] - vni_property_count],
                    batch->page << VNI_PAGE_SHIFT);
    unsigned char *kept = set->columns[column]->items;
    size_t size = type->size, count = batch->count;
    for (size_t i = 0; i < count; i++) __builtin_prefetch(kept + batch->set_rows[i] * size);
    for (size_t i = 0; i < count; i++) {
        const unsigned char *now = page + batch->rows[i] * size;
        unsigned char *was = kept + batch->set_rows[i] * size;
        if (memcmp(was, now, size) == 0) continue;
        if (!vni_value_equal(type, was, now)) set->marks.items[batch->set_rows[i]] = VNI_CHANGED;
        memcpy(was, now, size);
    }
}

void vni_set_review_batch(vn_entity_set *set, vni_set_batch *batch) {
    bool matches[VNI_SET_BATCH];
    match(set, batch, matches);
    sort_out(set, batch, matches);
    for (int column = 1; batch->count && column < set->column_count; column++) {
        if (set->type_indices[column] < vni_property_count) {
            update_property(set, batch, column);
        } else {
            update_component(set, batch, column);
        }
    }
}
