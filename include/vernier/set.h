// An entity set is a standing question: which entities have these components? Each vn_set_apply
// brings it up to date, and says what was added, changed and removed since the one before.
//
//     vn_set *hurt = vn_set_create(world, &(vn_set_desc){.name = "hurt", .with =
//     {VN_TYPE(Health)}});
//     ...
//     vn_set_changes changes = vn_set_apply(vn_set_find(world, "hurt"));
//
// A set keeps its own copy of its members' values, and finds changes by comparing with it.
#ifndef VERNIER_SET_H
#define VERNIER_SET_H

#include <vernier/component.h>

typedef struct vn_set vn_set;

enum { VN_MAX_SET_TYPES = 8 };

typedef enum vn_comparison {
    VN_EQUAL,
    VN_NOT_EQUAL,
    VN_LESS,
    VN_AT_MOST,
    VN_GREATER,
    VN_AT_LEAST,
} vn_comparison;

/// A test of one field. A zeroed filter passes everything.
typedef struct vn_filter {
    const vn_type *type; // one of the set's types
    const char *field;   // a single number, bool, enum, colour, name or entity; NULL for the first
    vn_comparison is;
    double value; // for an entity field, `entity` instead
    vn_entity entity;
} vn_filter;

/// What a set watches. Zero is a good default for each member.
typedef struct vn_set_desc {
    /// A set that systems use needs a name of up to 63 bytes. It is then part of the world: hashed,
    /// saved and rolled back. Make it before the first tick, as you add systems. A set without a
    /// name is an observer's: it never affects the world, and reports what a restore or load
    /// changes.
    const char *name;
    const vn_type *with[VN_MAX_SET_TYPES]; // components, or types of vn_builtin
    vn_filter filter;
    vn_entity only; // watches this entity alone
} vn_set_desc;

/// Entities, oldest first. The list lasts until its set is applied or released.
typedef struct vn_entities {
    const vn_entity *items;
    int count;
} vn_entities;

typedef struct vn_set_changes {
    vn_entities added, changed, removed;
    vn_entities members; // all that it holds now
    vn_result result;    // after VN_ERROR_MEMORY the lists are empty, and nothing is lost
} vn_set_changes;

/// Makes a set, between ticks. It starts empty. NULL, with the cause in the log, if it cannot.
VN_API vn_set *vn_set_create(vn_world *world, const vn_set_desc *desc);

/// The set of that name, or NULL.
VN_API vn_set *vn_set_find(const vn_world *world, const char *name);

/// Frees a set, between ticks if it has a name. NULL is allowed.
VN_API vn_result vn_set_release(vn_set *set);

/// Brings a set up to date.
VN_API vn_set_changes vn_set_apply(vn_set *set);

/// Replaces the filter; NULL removes it. The next vn_set_apply reports the difference.
VN_API vn_result vn_set_filter(vn_set *set, const vn_filter *filter);

/// Makes a set watch one entity alone from the next vn_set_apply on, or all again for VN_NONE.
VN_API vn_result vn_set_watch(vn_set *set, vn_entity only);

/// A member's value as of the last vn_set_apply, or the last value of an entity that it reported
/// as removed. NULL for any other entity or type.
#define vn_set_get(set, entity, Type) ((const Type *)vn_set_value(set, entity, VN_TYPE(Type)))
VN_API const void *vn_set_value(const vn_set *set, vn_entity entity, const vn_type *type);

#endif
