// An entity set's state, which is all in ledgers. A named set's are the world's, so they are
// hashed, saved and rolled back with it. A set without a name, an observer, keeps its own.
#ifndef VNI_SET_H
#define VNI_SET_H

#include "base/assert.h"
#include "content/keys/shadow.h"
#include "sim/sets/mirror.h"
#include "sim/sets/row_index.h"
#include "sim/world.h"

#include <vernier/set.h>

typedef struct vni_set_row {
    vn_entity entity;
    uint64_t serial;
    vn_name definition; // after a rollback, another entity can come by the same handle and serial
    bool left;          // it has died or lost a component since the set was applied
    bool removed;       // no longer a member, and kept only for its last values
} vni_set_row;

// What a member must meet: a vn_field_filter and the watched entity, as they are saved. A zeroed
// one asks for nothing.
typedef struct vni_set_condition {
    vn_entity only;
    uint64_t value; // an entity, or the bits of a double
    vn_name type, field;
    int32_t is, item;
} vni_set_condition;

// A condition, with its field found among the set's columns.
typedef struct vni_set_predicate {
    int column; // 0 if everything passes
    vn_kind kind;
    uint32_t offset;
    vni_set_condition condition;
} vni_set_predicate;

// What is known of a row since the set was last applied.
typedef enum vni_set_mark {
    VNI_UNMARKED,
    VNI_MOVED,    // its entity is no longer in the table's row that it had
    VNI_IN_DOUBT, // it may have left, and another entity may have its slot
    VNI_UNCHANGED,
    VNI_CHANGED,
    VNI_LEAVES,
    VNI_REPORTED, // as removed, last time
} vni_set_mark;

// The first of a set's columns holds its rows, oldest first, and each further one a type's values.
enum { VNI_SET_COLUMNS = 1 + VN_MAX_SET_TYPES };

typedef VNI_ARRAY(vn_entity) vni_entity_list;

struct vn_entity_set {
    vn_world *world;
    vn_entity_set *next;
    char name[64]; // "" for an observer's

    int column_count;
    const vn_type *types[VNI_SET_COLUMNS];
    int type_indices[VNI_SET_COLUMNS];
    vni_ledger *columns[VNI_SET_COLUMNS], *condition;
    vni_ledger local_columns[VNI_SET_COLUMNS], local_condition; // an observer's
    // A save from before the set existed leaves it with the condition that it was made with.
    vn_type condition_type;
    vni_set_condition initial_condition;

    // The rest are results and caches, which a restore, a load or a reload voids.
    vni_entity_list members, added, changed, removed;
    uint32_t listed_rows; // how many are in `members` and the index, where they now lie
    vni_row_index member_rows;
    vni_row_index removed_rows; // keeps old entries, so the row has to confirm each
    bool is_indexed, is_reviewed;
    uint64_t indexed_epoch, reviewed_epoch;

    vni_set_condition reviewed_condition;
    vni_set_predicate predicate; // of that
    vni_mirrored_list mirrored;
    VNI_ARRAY(vni_mirror) mirrors; // by a table's id
    VNI_ARRAY(uint8_t) marks;      // a vni_set_mark for each row
    vni_keyed_list arrivals;       // serial and slot
};

struct vni_sets {
    vn_entity_set *first;
};

static inline void *vni_set_cell(const vni_ledger *column, uint32_t row) {
    VNI_ASSERT(row < column->capacity);
    return (unsigned char *)column->items + (size_t)row * column->type->size;
}

// The column that holds a type's values, or 0 if the set does not watch it.
int vni_set_column(const vn_entity_set *set, const vn_type *type);

// A type's name in the set's ledgers and filter. It depends on the set's own types alone, so a
// save still fits after the game has gained a component.
const char *vni_set_type_name(const vn_entity_set *set, const vn_type *type,
                              vni_name_buffer *buffer);

// The columns are equally long, unless the set has gained a type since a save was made.
uint32_t vni_set_row_count(const vn_entity_set *set);

// Whether a row is that of this entity.
static inline bool vni_set_row_is(const vn_world *world, const vni_set_row *row, vni_ref ref) {
    return row->entity == vni_entity_of(world, ref) &&
           row->serial == vni_serial_at(ref.table, ref.row) &&
           row->definition == vni_lane(ref, VNI_DEFINITION).u;
}

// A value that the entity lacks stays as it was last seen.
void vni_set_copy_values(const vn_entity_set *set, vni_ref ref, uint32_t row);

// These two return false if memory ran out. The first does nothing to an index that is good.
bool vni_set_build_index(vn_entity_set *set);
static inline bool vni_set_index_row(vn_entity_set *set, const vni_set_row *row, uint32_t at) {
    return vni_row_index_put(row->removed ? &set->removed_rows : &set->member_rows,
                             vni_allocator_of(set->world), vni_slot_of(row->entity), at);
}

// Whether the marks and the mirrors go with the rows.
static inline bool vni_set_is_current(const vn_entity_set *set) {
    return set->is_reviewed && set->reviewed_epoch == set->world->epoch;
}

// Lists the columns that the set's mirrors copy. False if memory ran out.
bool vni_set_choose_mirrored(vn_entity_set *set);
// Gets ready for a review, and counts the entities that could be members. False if memory ran out.
bool vni_set_prepare(vn_entity_set *set, size_t *candidates);
// Marks the rows, updates their values, and lists the arrivals, for which there must be room.
void vni_set_review(vn_entity_set *set);
// Settles a row that has moved or is in doubt, by looking its entity up.
void vni_set_review_row(vn_entity_set *set, uint32_t row);

// Whether either all of a table's rows have a type, or none.
bool vni_rows_agree_on(const vni_table *table, int type_index);

// Living rows of one page of a table.
enum { VNI_SET_BATCH = 256 };
typedef struct vni_set_batch {
    vni_table *table;
    uint32_t page, count;
    uint16_t rows[VNI_SET_BATCH];
    uint32_t set_rows[VNI_SET_BATCH]; // VNI_MISSING for one that is no member
} vni_set_batch;

// The first fills in `set_rows`. The second then does for those what vni_set_review does.
void vni_set_find_rows(const vn_entity_set *set, vni_set_batch *batch);
void vni_set_review_batch(vn_entity_set *set, vni_set_batch *batch);

// Keeps the last values of a member that is about to die or to lose a watched component.
vni_removing_hook vni_sets_removing;

// False, with the cause in the log, if the filter does not fit the set.
bool vni_set_store_filter(vni_set_condition *condition, const vn_entity_set *set,
                          const vn_field_filter *filter);
vni_set_predicate vni_set_predicate_of(const vn_entity_set *set,
                                       const vni_set_condition *condition);
bool vni_set_predicate_holds(const vni_set_predicate *predicate, const void *value);

#endif
