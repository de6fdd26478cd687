// Entities: making them, ending them, and their components.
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

/// Makes an entity and its parts from a prefab, or a bare one if `prefab` is NULL.
/// `desc` may be NULL. Returns VN_NONE, with the cause in the world's log, if it cannot.
VN_API vn_entity vn_spawn(vn_world *world, const char *prefab, const vn_spawn_desc *desc);

/// Ends an entity and its parts, with a death event each. Nothing of `on_death` is spawned.
VN_API vn_result vn_destroy(vn_world *world, vn_entity entity);

/// Whether a handle is that of a living entity.
VN_API bool vn_alive(const vn_world *world, vn_entity entity);

/// The oldest living entity with that `name`, such as "hero" or "hero/aft", or VN_NONE.
VN_API vn_entity vn_find(const vn_world *world, const char *name);

/// Names an entity, but not its parts, for vn_find and events; NULL takes its name away. The report
/// lists it if the scene holds that text, as the name of a prefab for instance.
VN_API vn_result vn_set_name(vn_world *world, vn_entity entity, const char *name);

/// The name of the prefab that an entity was made from, or 0.
VN_API vn_name vn_prefab(const vn_world *world, vn_entity entity);

/// A pointer to an entity's component, or NULL. Spawning and destroying leave it valid: it lasts
/// until the system returns, or until this entity gains or loses a component.
#define vn_get(world, entity, Type) ((Type *)vn_get_component(world, entity, VN_TYPE(Type)))
VN_API void *vn_get_component(const vn_world *world, vn_entity entity, const vn_type *type);

/// Like vn_get, but first gives a living entity the component, with its defaults, if it lacks it.
#define vn_add(world, entity, Type) ((Type *)vn_add_component(world, entity, VN_TYPE(Type)))
VN_API void *vn_add_component(vn_world *world, vn_entity entity, const vn_type *type);

/// Takes a component from an entity. Lacking it already is no error.
#define vn_remove(world, entity, Type) vn_remove_component(world, entity, VN_TYPE(Type))
VN_API vn_result vn_remove_component(vn_world *world, vn_entity entity, const vn_type *type);

#endif
