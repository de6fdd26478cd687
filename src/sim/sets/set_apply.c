// Bringing a set up to date: its marks become the reports, the rows that were reported as removed
// last time go, and new members get theirs. All rows stay in spawn order, and move in runs.
#include "sim/entity/reflect.h"
#include "sim/sets/set.h"

#include <string.h>

void vni_set_copy_values(const vn_entity_set *set, vni_ref ref, uint32_t row) {
    for (int i = 1; i < set->column_count; i++) {
        if (!vni_has(ref, set->type_indices[i])) continue;
        vni_read(ref, set->type_indices[i], vni_set_cell(set->columns[i], row));
    }
}

// How many of the first `count` rows have a serial below this one.
static uint32_t rows_before(const vn_entity_set *set, uint32_t count, uint64_t serial) {
    const vni_set_row *rows = set->columns[0]->items;
    if (count && rows[count - 1].serial < serial) return count;
    uint32_t row = 0;
    while (row < count) {
        uint32_t middle = row + (count - row) / 2;
        if (rows[middle].serial < serial) row = middle + 1;
        if (rows[middle].serial >= serial) count = middle;
    }
    return row;
}

// The row of a member, or VNI_MISSING. Without a good index it searches, as a death cannot fail.
static uint32_t row_of(const vn_entity_set *set, vni_ref ref) {
    const vni_set_row *rows = set->columns[0]->items;
    if (vni_set_is_current(set)) {
        uint32_t row = vni_row_index_get(&set->member_rows, vni_ref_slot(ref));
        return row != VNI_MISSING && vni_set_row_is(set->world, &rows[row], ref) ? row
                                                                                 : VNI_MISSING;
    }
    uint64_t serial = vni_serial_at(ref.table, ref.row);
    uint32_t count = vni_set_row_count(set);
    for (uint32_t row = rows_before(set, count, serial); row < count && rows[row].serial == serial;
         row++) {
        if (!rows[row].removed && vni_set_row_is(set->world, &rows[row], ref)) return row;
    }
    return VNI_MISSING;
}

static void mark_left(vn_entity_set *set, vni_ref ref) {
    uint32_t row = row_of(set, ref);
    if (row == VNI_MISSING) return;
    ((vni_set_row *)vni_set_cell(set->columns[0], row))->left = true;
    vni_set_copy_values(set, ref, row);
    if (vni_set_is_current(set)) set->marks.items[row] = VNI_IN_DOUBT;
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

// Makes room for the most that can happen, so that nothing fails once the rows have been touched.
static bool reserve(vn_entity_set *set, size_t candidates) {
    const vn_allocator *allocator = vni_allocator_of(set->world);
    size_t old = set->marks.count, rows = old + candidates;
    for (int i = 0; i < set->column_count; i++) {
        vni_ledger *column = set->columns[i];
        if (rows > column->capacity &&
            !vni_grow(allocator, &column->items, &column->capacity, rows, column->type->size))
            return false;
    }
    return VNI_RESERVE(allocator, &set->marks, rows) &&
           VNI_RESERVE(allocator, &set->arrivals, 2 * candidates) &&
           VNI_RESERVE(allocator, &set->members, rows) &&
           VNI_RESERVE(allocator, &set->added, candidates) &&
           VNI_RESERVE(allocator, &set->changed, old) && VNI_RESERVE(allocator, &set->removed, old);
}

static void append(vni_entity_list *entities, vn_entity entity) {
    VNI_ASSERT(entities->count < entities->capacity);
    entities->items[entities->count++] = entity;
}

static void move_rows(vn_entity_set *set, uint32_t from, uint32_t to, uint32_t count) {
    if (from == to || count == 0) return;
    for (int i = 0; i < set->column_count; i++) {
        memmove(vni_set_cell(set->columns[i], to), vni_set_cell(set->columns[i], from),
                (size_t)count * set->types[i]->size);
    }
    memmove(set->marks.items + to, set->marks.items + from, count);
}

// The first row from this one on that has a mark, or the count.
static uint32_t next_marked(const vn_entity_set *set, uint32_t row) {
    const uint8_t *marks = set->marks.items;
    if (row < set->marks.count && marks[row]) return row;
    for (uint64_t eight; row + sizeof eight <= set->marks.count; row += sizeof eight) {
        memcpy(&eight, marks + row, sizeof eight);
        if (eight) break;
    }
    while (row < set->marks.count && !marks[row]) row++;
    return row;
}

static void unlist_from(vn_entity_set *set, uint32_t row) {
    if (row < set->listed_rows) set->listed_rows = row;
}

static void report_marked_rows(vn_entity_set *set) {
    vni_set_row *rows = set->columns[0]->items;
    uint8_t *marks = set->marks.items;
    uint32_t run = 0, dropped = 0; // the rows from `run` on have yet to move down
    for (size_t row = 0, count = set->marks.count; row < count; row++)
        marks[row] = marks[row] == VNI_UNCHANGED ? VNI_UNMARKED : marks[row];
    for (uint32_t row = 0; (row = next_marked(set, row)) < set->marks.count; row++) {
        if (marks[row] == VNI_MOVED || marks[row] == VNI_IN_DOUBT) vni_set_review_row(set, row);
        vni_set_mark mark = marks[row];
        marks[row] = mark == VNI_LEAVES ? VNI_REPORTED : VNI_UNMARKED;
        if (mark == VNI_CHANGED) append(&set->changed, rows[row].entity);
        if (mark == VNI_LEAVES) {
            append(&set->removed, rows[row].entity);
            rows[row].left = false;
            rows[row].removed = true;
            uint32_t *indexed = vni_row_index_at(&set->member_rows, vni_slot_of(rows[row].entity));
            if (indexed && *indexed == row) *indexed = VNI_MISSING;
            unlist_from(set, row - dropped);
        }
        if (mark == VNI_REPORTED) {
            unlist_from(set, row - dropped);
            move_rows(set, run, run - dropped, row - run);
            run = row + 1;
            dropped++;
        }
    }
    move_rows(set, run, run - dropped, set->marks.count - run);
    set->marks.count -= dropped;
}

// From the youngest back, so that each old row moves once.
static void add_arrivals(vn_entity_set *set) {
    const vni_keyed *arrivals = set->arrivals.items;
    uint32_t old = set->marks.count, count = set->arrivals.count;
    if (count) vni_sort_keyed(set->arrivals.items, set->arrivals.items + count, count);
    set->marks.count += count;
    set->added.count = count;
    for (uint32_t i = count; i-- > 0;) {
        uint32_t older = rows_before(set, old, arrivals[i].key + 1), row = older + i;
        move_rows(set, older, row + 1, old - older);
        old = older;
        vni_ref ref = vni_ref_of(&set->world->store, (uint32_t)arrivals[i].value);
        set->added.items[i] = vni_entity_of(set->world, ref);
        *(vni_set_row *)vni_set_cell(set->columns[0], row) =
            (vni_set_row){set->added.items[i], arrivals[i].key, vni_lane(ref, VNI_DEFINITION).u};
        vni_set_copy_values(set, ref, row);
        set->marks.items[row] = VNI_UNMARKED;
        unlist_from(set, row);
    }
}

// Lists and indexes the rows from the first that is not where it was. None before that is removed.
static bool list_members(vn_entity_set *set) {
    const vni_set_row *rows = set->columns[0]->items;
    vn_entity *members = set->members.items;
    uint32_t listed = set->listed_rows, count = set->marks.count;
    bool indexed = true;
    for (uint32_t row = listed; row < count; row++) {
        indexed &= vni_set_index_row(set, &rows[row], row);
        if (!rows[row].removed) members[listed++] = rows[row].entity;
    }
    set->members.count = listed;
    set->listed_rows = count;
    return indexed;
}

static vn_entities entities_of(const vni_entity_list *entities) {
    return (vn_entities){entities->items, (int)entities->count};
}

vn_changes vn_entity_set_apply(vn_entity_set *set) {
    if (!set) return (vn_changes){.result = VN_ERROR_ARGUMENT};
    size_t candidates = 0;
    bool allocated = vni_set_prepare(set, &candidates) && reserve(set, candidates);
    set->is_reviewed = false;
    if (!vni_check_alloc(set->world, allocated)) return (vn_changes){.result = VN_ERROR_MEMORY};

    set->changed.count = set->removed.count = 0;
    vni_set_review(set);
    report_marked_rows(set);
    add_arrivals(set);
    for (int i = 0; i < set->column_count; i++) set->columns[i]->count = set->marks.count;
    // An index that lacked memory is made anew when it is next needed.
    set->is_reviewed = set->is_indexed = list_members(set);
    set->reviewed_epoch = set->world->epoch;
    return (vn_changes){entities_of(&set->added), entities_of(&set->changed),
                        entities_of(&set->removed), entities_of(&set->members), VN_OK};
}
