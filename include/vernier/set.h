// An entity set is a cached query for the entities that have certain components. Applying it brings
// it up to date, and tells what was added, changed and removed since it was last applied.
//
//     vn_entity_set_create(world, &(vn_entity_set_desc){"health", .with = {VN_TYPE(Health)}});
//     ...
//     vn_changes changes = vn_entity_set_apply(vn_entity_set_find(world, "health"));
//
// A set keeps its own copy of its members' values, and finds changes by comparing with it.
#ifndef VERNIER_SET_H
#define VERNIER_SET_H

#include <vernier/component.h>

/// Tracks the entities that have certain components, and reports how they change.
typedef struct vn_entity_set vn_entity_set;

/// The most types that one entity set watches.
enum { VN_MAX_SET_TYPES = 8 };

/// How a vn_field_filter compares a field with its value.
typedef enum vn_comparison {
    VN_EQUAL,
    VN_NOT_EQUAL,
    VN_LESS,
    VN_AT_MOST,
    VN_GREATER,
    VN_AT_LEAST,
} vn_comparison;

/// A test of one field. A zeroed filter passes everything.
typedef struct vn_field_filter {
    const vn_type *type; // one of the set's types
    const char *field;   // any but a nested struct; NULL for the type's first
    vn_comparison is;
    double value;     // a number, an enum, a colour or a vn_name
    vn_entity entity; // in place of `value`, for a field that holds an entity
    int item;         // which of an array's items; in a vector, 0 to 2 for x to z
} vn_field_filter;

/// What a set watches. Zero is a good default for each member.
typedef struct vn_entity_set_desc {
    /// A set that systems use needs a name. It is then part of the world: hashed, saved and rolled
    /// back. Make it where the game starts, so that it exists before a save is loaded. A set with
    /// no name is an observer's: it never affects the world, and reports what a restore or load
    /// did.
    const char *name;
    const vn_type *with[VN_MAX_SET_TYPES]; // components, or types of vn_builtin
    vn_field_filter filter;
    vn_entity only; // watches this entity alone
} vn_entity_set_desc;

/// Entities, oldest first. The list lasts until its set is applied again or freed.
typedef struct vn_entities {
    const vn_entity *items;
    int count;
} vn_entities;

/// What happened to an entity set's members since it was last applied.
typedef struct vn_changes {
    vn_entities added, changed, removed;
    vn_entities members; // all that the set holds now
    vn_result result;    // after VN_ERROR_MEMORY the lists are empty, and no change is lost
} vn_changes;

/// Creates an empty entity set, which is freed with its world. One with a name must be created
/// between ticks. Returns NULL on failure, with the cause in the world's log.
VN_API vn_entity_set *vn_entity_set_create(vn_world *world, const vn_entity_set_desc *desc);

/// Returns the world's entity set of that name, or NULL.
VN_API vn_entity_set *vn_entity_set_find(const vn_world *world, const char *name);

/// Frees an entity set before its world does; between ticks, if it has a name. NULL is allowed.
VN_API vn_result vn_entity_set_free(vn_entity_set *set);

/// Brings an entity set up to date, and returns what was added, changed and removed since the last
/// call.
VN_API vn_changes vn_entity_set_apply(vn_entity_set *set);

/// Replaces an entity set's filter; NULL removes it. The next vn_entity_set_apply reports the
/// difference.
VN_API vn_result vn_entity_set_filter(vn_entity_set *set, const vn_field_filter *filter);

/// Restricts an entity set to one entity from now on. VN_NONE lifts the restriction.
VN_API vn_result vn_entity_set_watch(vn_entity_set *set, vn_entity only);

/// Returns an entity set's copy of a member's component `Type`, as of when the set was applied; or
/// the last value of an entity that has died, lost the component or just been reported as removed.
/// NULL for any other entity or type.
#define vn_entity_set_get(set, entity, Type)                                                       \
    ((const Type *)vn_entity_set_value(set, entity, VN_TYPE(Type)))

/// Returns an entity set's copy of a member's value, for a type chosen at run time such as one of
/// vn_builtin. An entity that has just left the set gives its last value. NULL for any other entity
/// or type.
VN_API const void *vn_entity_set_value(vn_entity_set *set, vn_entity entity, const vn_type *type);

#endif
