// Entities: spawning them, destroying them, and their components.
//
// A destroyed entity is dead at once, and writes to it are refused. It can be read until the tick
// ends, so that a system can ask a death event's entity what it was worth.
#ifndef VERNIER_ENTITY_H
#define VERNIER_ENTITY_H

#include <vernier/component.h>

/// Where and how an entity starts. Zero is a good default for each member.
typedef struct vn_spawn_desc {
    vn_vec3 position; // the prefab's own position and rotation are relative to these two
    float heading;
    vn_vec3 velocity; // added to the prefab's
    vn_entity source; // makes it a shot of that entity, as if one of its weapons had fired it
    int player;       // in place of the prefab's
} vn_spawn_desc;

/// Creates an entity and its parts from a prefab, or an empty entity if `prefab` is NULL. `desc`
/// may be NULL. Returns VN_NONE on failure, with the cause in the world's log.
VN_API vn_entity vn_spawn(vn_world *world, const char *prefab, const vn_spawn_desc *desc);

/// Creates an entity and its parts from a prefab that is given as a vn_name, such as a VN_PREFAB
/// field. `desc` may be NULL. Returns VN_NONE on failure or for 0, with the cause in the log.
VN_API vn_entity vn_spawn_by_name(vn_world *world, vn_name prefab, const vn_spawn_desc *desc);

/// Destroys an entity and its parts, with a death event each. Their `on_death` spawns nothing.
VN_API vn_result vn_destroy(vn_world *world, vn_entity entity);

/// Returns whether a handle refers to a living entity.
VN_API bool vn_alive(const vn_world *world, vn_entity entity);

/// Returns the oldest living entity with a name, such as "hero" or "hero/aft", or VN_NONE.
VN_API vn_entity vn_find(const vn_world *world, const char *name);

/// Names an entity, but not its parts, for vn_find and events; NULL removes its name. The report
/// lists the entity if the scene contains that string, as the name of a prefab for instance.
VN_API vn_result vn_set_name(vn_world *world, vn_entity entity, const char *name);

/// Returns the name of the prefab that an entity was spawned from, or 0.
VN_API vn_name vn_prefab(const vn_world *world, vn_entity entity);

/// Returns a pointer to an entity's component `Type`, or NULL if it has none. The pointer is valid
/// until the system returns or this entity gains or loses a component, whatever is spawned or
/// destroyed.
#define vn_get(world, entity, Type) ((Type *)vn_get_component(world, entity, VN_TYPE(Type)))

/// Returns a pointer to an entity's component of a type chosen at run time, or NULL if it has none.
/// The pointer is valid until the system returns or this entity gains or loses a component.
VN_API void *vn_get_component(const vn_world *world, vn_entity entity, const vn_type *type);

/// Adds the component `Type`, with its defaults, to an entity that lacks it, and returns a pointer
/// to it. NULL if the entity is dead, the type is not in vn_types, or memory ran out.
#define vn_add(world, entity, Type) ((Type *)vn_add_component(world, entity, VN_TYPE(Type)))

/// Adds a component of a type chosen at run time to an entity that lacks it, and returns a pointer
/// to it. NULL if the entity is dead, the type is not in vn_types, or memory ran out.
VN_API void *vn_add_component(vn_world *world, vn_entity entity, const vn_type *type);

/// Removes the component `Type` from an entity. It is no error if the entity has none.
#define vn_remove(world, entity, Type) vn_remove_component(world, entity, VN_TYPE(Type))

/// Removes a component of a type chosen at run time from an entity. It is no error if the entity
/// has none.
VN_API vn_result vn_remove_component(vn_world *world, vn_entity entity, const vn_type *type);

#endif
