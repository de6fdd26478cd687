// The inside of an entity set. All that it remembers is in ledgers: a named set's are the world's,
// so they are hashed, saved and rolled back with it, and an observer's are its own.
#ifndef VNI_SET_H
#define VNI_SET_H

#include "content/keys/shadow.h"
#include "sim/world.h"

#include <vernier/set.h>

typedef struct vni_set_row {
    vn_entity entity;
    uint64_t serial;
    vn_name definition; // after a rollback, another entity can come by the same handle and serial
    bool left;          // it has died or lost a component since the set was applied
    bool removed;       // no longer a member, and kept only for its last values
} vni_set_row;

// A filter and a watched entity. A zeroed one asks for nothing.
typedef struct vni_set_terms {
    vn_entity only;
    uint64_t value; // an entity, or the bits of a double
    vn_name type, field;
    int32_t is, item;
} vni_set_terms;

// The first of a set's columns holds its rows, oldest first, and each further one a type's values.
enum { VNI_SET_COLUMNS = 1 + VN_MAX_SET_TYPES };

typedef VNI_ARRAY(vn_entity) vni_entity_list;

struct vn_entity_set {
    vn_world *world;
    vn_entity_set *next;
    char name[64]; // "" for an observer's

    int column_count;
    int type_indices[VNI_SET_COLUMNS];
    vni_ledger *columns[VNI_SET_COLUMNS], *terms;
    vni_ledger own_columns[VNI_SET_COLUMNS], own_terms;
    // A save from before the set existed leaves it with the terms that it was made with.
    vn_type terms_type;
    vni_set_terms first_terms;

    // Scratch memory and results.
    vni_ledger next_columns[VNI_SET_COLUMNS];
    vni_entity_list members, added, changed, removed;
    VNI_ARRAY(uint32_t) index; // open addressing, from a handle to its row plus one
    uint64_t index_epoch;
};

struct vni_sets {
    vn_entity_set *first;
};

static inline void *vni_set_cell(const vni_ledger *column, uint32_t row) {
    return (unsigned char *)column->items + (size_t)row * column->type->size;
}

// The column that holds a type's values, or 0 if the set does not watch it.
int vni_set_column(const vn_entity_set *set, const vn_type *type);

// A type's name in the set's ledgers and filter. It depends on the set's own types alone, so a
// save still fits after the game has gained a component.
const char *vni_set_type_name(const vn_entity_set *set, const vn_type *type,
                              vni_name_buffer *buffer);

// The columns are equally long, unless the set has gained a type since a save was made.
uint32_t vni_set_rows(const vn_entity_set *set);

vni_removing_hook vni_sets_removing;

// A filter, looked up for use.
typedef struct vni_set_test {
    int column; // 0 if everything passes
    vn_kind kind;
    uint32_t offset;
    vni_set_terms terms;
} vni_set_test;

// False, with the cause in the log, if the filter does not fit the set.
bool vni_set_take_filter(vni_set_terms *terms, const vn_entity_set *set,
                         const vn_field_filter *filter);
vni_set_test vni_set_test_of(const vn_entity_set *set, const vni_set_terms *terms);
bool vni_set_test_passes(const vni_set_test *test, const void *value);

#endif
