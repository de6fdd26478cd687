// Bringing a set up to date. Its rows and the entities that match now are both in spawn order,
// so one pass over the two finds every difference.
#include "ecs/field.h"
#include "sim/entity/reflect.h"
#include "sim/query/loop.h"
#include "sim/sets/set.h"
#include "sim/world.h"

#include <vernier/query.h>

#include <string.h>

static vni_set_row row_for(const vn_world *world, vni_ref ref) {
    return (vni_set_row){vni_entity_of(world, ref), vni_serial_at(ref.table, ref.row),
                         vni_lane(ref, VNI_DEFINITION).u};
}

static bool same_entity(const vni_set_row *a, const vni_set_row *b) {
    return a->entity == b->entity && a->serial == b->serial && a->definition == b->definition;
}

// A value that the entity lacks stays as it was last seen.
static void copy_values(const vn_entity_set *set, vni_ref ref, const vni_ledger *const *columns,
                        uint32_t row) {
    for (int i = 1; i < set->column_count; i++) {
        if (!vni_has(ref, set->type_indices[i])) continue;
        vni_read(ref, set->type_indices[i], vni_set_cell(columns[i], row));
    }
}

static void mark_left(vn_entity_set *set, vni_ref ref) {
    vni_set_row wanted = row_for(set->world, ref);
    vni_set_row *rows = set->columns[0]->items;
    uint32_t count = vni_set_row_count(set);
    uint32_t row = 0;
    for (uint32_t end = count; row < end;) {
        uint32_t middle = row + (end - row) / 2;
        if (rows[middle].serial < wanted.serial) row = middle + 1;
        if (rows[middle].serial >= wanted.serial) end = middle;
    }
    for (; row < count && rows[row].serial == wanted.serial; row++) {
        if (rows[row].removed || !same_entity(&rows[row], &wanted)) continue;
        rows[row].left = true;
        copy_values(set, ref, (const vni_ledger *const *)set->columns, row);
    }
}

void vni_sets_removing(vn_world *world, vni_ref ref, int component) {
    for (vn_entity_set *set = world->sets->first; set; set = set->next) {
        bool is_watched = component == VNI_WHOLE_ENTITY;
        for (int i = 1; i < set->column_count; i++) {
            is_watched |= set->type_indices[i] == vni_property_count + component;
        }
        if (is_watched) mark_left(set, ref);
    }
}

static bool reserve_column(const vn_allocator *allocator, vni_ledger *column, size_t rows) {
    return rows <= column->capacity ||
           vni_grow(allocator, &column->items, &column->capacity, rows, column->type->size);
}

static bool reserve_rows(vn_entity_set *set, size_t rows) {
    const vn_allocator *allocator = vni_allocator_of(set->world);
    for (int i = 0; i < set->column_count; i++) {
        if (!reserve_column(allocator, set->columns[i], rows)) return false;
        if (!reserve_column(allocator, &set->next_columns[i], rows)) return false;
    }
    return true;
}

static bool add_if_matching(vn_entity_set *set, const vni_set_predicate *predicate,
                            vn_entity entity) {
    vni_ref ref = vni_living(&set->world->store, entity);
    if (!ref.table) return true;
    for (int i = 1; i < set->column_count; i++) {
        if (!vni_has(ref, set->type_indices[i])) return true;
    }
    if (predicate->column) {
        void *value = set->next_columns[predicate->column].items;
        vni_read(ref, set->type_indices[predicate->column], value);
        if (!vni_set_predicate_holds(predicate, value)) return true;
    }
    return VNI_PUSH(vni_allocator_of(set->world), &set->members, entity);
}

static bool find_members(vn_entity_set *set) {
    vni_set_predicate predicate = vni_set_predicate_of(set, set->condition->items);
    set->members.count = 0;
    if (!reserve_rows(set, 1)) return false;
    if (predicate.condition.only) return add_if_matching(set, &predicate, predicate.condition.only);

    vn_query query = {0};
    for (size_t i = 0; i < VNI_COUNT_OF(query.with) && (int)i + 1 < set->column_count; i++) {
        query.with[i] = set->columns[i + 1]->type;
    }
    // A loop that runs out of memory ends early and says so only in this way.
    bool was_out_of_memory = set->world->out_of_memory;
    set->world->out_of_memory = false;
    vn_cursor cursor = vni_begin_reading(set->world, &query);
    bool allocated = true;
    for (vn_entity entity; allocated && (entity = vn_next(&cursor)) != VN_NONE;) {
        allocated = add_if_matching(set, &predicate, entity);
    }
    allocated = allocated && !set->world->out_of_memory;
    set->world->out_of_memory = was_out_of_memory;
    return allocated;
}

typedef struct merge {
    vn_entity_set *set;
    const vni_ledger *next[VNI_SET_COLUMNS];
    uint32_t count;
} merge;

static void append(vni_entity_list *entities, vn_entity entity) {
    VNI_ASSERT(entities->count < entities->capacity);
    entities->items[entities->count++] = entity;
}

static void keep_removed(merge *m, uint32_t old_row) {
    vn_entity_set *set = m->set;
    for (int i = 0; i < set->column_count; i++) {
        memcpy(vni_set_cell(m->next[i], m->count), vni_set_cell(set->columns[i], old_row),
               m->next[i]->type->size);
    }
    vni_set_row *row = vni_set_cell(m->next[0], m->count);
    vni_ref ref = vni_living(&set->world->store, row->entity);
    if (ref.table) {
        vni_set_row now = row_for(set->world, ref);
        if (same_entity(row, &now)) copy_values(set, ref, m->next, m->count);
    }
    row->left = false;
    row->removed = true;
    append(&set->removed, row->entity);
    m->count++;
}

static bool has_changed(const merge *m, uint32_t old_row) {
    const vn_entity_set *set = m->set;
    if (((const vni_set_row *)vni_set_cell(set->columns[0], old_row))->left) return true;
    for (int i = 1; i < set->column_count; i++) {
        if (!vni_value_equal(m->next[i]->type, vni_set_cell(set->columns[i], old_row),
                             vni_set_cell(m->next[i], m->count))) {
            return true;
        }
    }
    return false;
}

static void merge_rows(merge *m, uint32_t old_count) {
    vn_entity_set *set = m->set;
    const vni_set_row *old = set->columns[0]->items;
    uint32_t at = 0;
    for (uint32_t i = 0; i < set->members.count; i++) {
        vni_ref ref = vni_ref_of(&set->world->store, vni_slot_of(set->members.items[i]));
        vni_set_row row = row_for(set->world, ref);
        VNI_ASSERT(row.entity == set->members.items[i]);
        VNI_ASSERT(m->count == 0 ||
                   ((const vni_set_row *)vni_set_cell(m->next[0], m->count - 1))->serial <=
                       row.serial);
        uint32_t old_row = VNI_MISSING;
        for (; at < old_count && old[at].serial <= row.serial; at++) {
            if (old[at].removed) continue;
            if (same_entity(&old[at], &row)) old_row = at;
            if (old_row != at) keep_removed(m, at);
        }
        *(vni_set_row *)vni_set_cell(m->next[0], m->count) = row;
        copy_values(set, ref, m->next, m->count);
        if (old_row == VNI_MISSING) append(&set->added, row.entity);
        if (old_row != VNI_MISSING && has_changed(m, old_row)) append(&set->changed, row.entity);
        m->count++;
    }
    for (; at < old_count; at++) {
        if (!old[at].removed) keep_removed(m, at);
    }
}

static vn_entities entities_of(const vni_entity_list *entities) {
    return (vn_entities){entities->items, (int)entities->count};
}

vn_changes vn_entity_set_apply(vn_entity_set *set) {
    if (!set) return (vn_changes){.result = VN_ERROR_ARGUMENT};
    const vn_allocator *allocator = vni_allocator_of(set->world);
    uint32_t old_count = vni_set_row_count(set);
    bool allocated = find_members(set) &&
                     reserve_rows(set, (size_t)old_count + set->members.count) &&
                     VNI_RESERVE(allocator, &set->added, set->members.count) &&
                     VNI_RESERVE(allocator, &set->changed, set->members.count) &&
                     VNI_RESERVE(allocator, &set->removed, old_count);
    if (!vni_check_alloc(set->world, allocated)) return (vn_changes){.result = VN_ERROR_MEMORY};

    set->added.count = set->changed.count = set->removed.count = set->index.count = 0;
    merge m = {.set = set, .next = {&set->next_columns[0]}};
    for (int i = 1; i < set->column_count; i++) m.next[i] = &set->next_columns[i];
    merge_rows(&m, old_count);
    for (int i = 0; i < set->column_count; i++) {
        memcpy(set->columns[i]->items, m.next[i]->items, (size_t)m.count * m.next[i]->type->size);
        set->columns[i]->count = m.count;
    }
    return (vn_changes){entities_of(&set->added), entities_of(&set->changed),
                        entities_of(&set->removed), entities_of(&set->members), VN_OK};
}
