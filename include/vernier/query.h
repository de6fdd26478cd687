// Loops over entities. Inside one it is safe to spawn, destroy, add, remove, nest, break and
// return. A loop visits an entity once if it matches throughout, from the loop's start to its turn.
// So it skips one that the loop itself spawns, or makes match.
#ifndef VERNIER_QUERY_H
#define VERNIER_QUERY_H

#include <vernier/component.h>

/// Selects the entities that meet all of its members. One that is zero asks for nothing, so a
/// zeroed query matches every entity.
typedef struct vn_query {
    const vn_type *with[4];    // has all of these
    const vn_type *without[2]; // and none of these
    const char *prefab;        // was made from this prefab
    const char *team;          // is on this team
    vn_entity part_of;         // is a part of this entity, at any depth
    vn_name prefab_name;       // was made from this prefab, given as a vn_name; 0 for any
} vn_query;

/// Returns how many living entities match a query. NULL matches all.
VN_API int vn_count(const vn_world *world, const vn_query *query);

/// Returns the oldest living entity that matches a query, or VN_NONE.
VN_API vn_entity vn_first(const vn_world *world, const vn_query *query);

/// The state of a loop over entities, from vn_begin. Its members are private.
typedef struct vn_cursor {
    const vn_world *world_;
    uint64_t private_[24];
} vn_cursor;

/// Starts a loop over the entities that match a query, for vn_next or vn_next_batch. The cursor
/// needs no freeing. VN_EACH and VN_EACH_BATCH are the short way.
VN_API vn_cursor vn_begin(const vn_world *world, const vn_query *query);

/// Returns the next entity of a loop that vn_begin started, oldest first, or VN_NONE at the end.
VN_API vn_entity vn_next(vn_cursor *cursor);

/// Loops, oldest first, over the entities that match a query's members; `.prefab = NULL` is all:
///
///     VN_EACH(world, rock, .with = {VN_TYPE(Rock)}) vn_get(world, rock, Rock)->heat += 1;
#define VN_EACH(world, entity, ...)                                                                \
    VN_WITH_CURSOR_(world, vn_##entity##_cursor_, __VA_ARGS__)                                     \
    for (vn_entity entity; ((entity) = vn_next(&vn_##entity##_cursor_)) != VN_NONE;)

/// The most entities that a batch has.
enum { VN_MAX_BATCH = 1024 };

/// A run of entities that lie side by side in memory. Only `count` is public.
typedef struct vn_batch {
    int count;
    vn_world *world_;
    uint32_t private_[2];
} vn_batch;

/// Fills `batch` with the next entities of a loop that vn_begin started. Returns false at the end.
VN_API bool vn_next_batch(vn_cursor *cursor, vn_batch *batch);

/// Loops over arrays, for work on very many entities. Batches come in no stated order, so treat
/// each entity by itself: draw no random numbers here, spawn and destroy nothing, and sum no
/// floats. vn_add and vn_remove move an entity out of the arrays, so write to its items first. A
/// tick, a snapshot or a save closes the gaps in the arrays, so make none within the loop.
///
///     VN_EACH_BATCH(world, batch, .with = {VN_TYPE(Rock)}) {
///         Rock *rocks = vn_batch_get(&batch, Rock);
///         for (int i = 0; i < batch.count; i++) rocks[i].heat += 1;
///     }
#define VN_EACH_BATCH(world, batch, ...)                                                           \
    VN_WITH_CURSOR_(world, vn_##batch##_cursor_, __VA_ARGS__)                                      \
    for (vn_batch batch; vn_next_batch(&vn_##batch##_cursor_, &(batch));)

/// Returns the components `Type` of a batch's entities as an array, or NULL if they have none.
#define vn_batch_get(batch, Type) ((Type *)vn_batch_components(batch, VN_TYPE(Type)))

/// Returns a batch's components of a type chosen at run time as an array, or NULL if its entities
/// have none.
VN_API void *vn_batch_components(const vn_batch *batch, const vn_type *type);

/// Returns the handle of the entity at `index` in a batch, or VN_NONE if there is no living one.
VN_API vn_entity vn_batch_entity(const vn_batch *batch, int index);

/// A built-in number that vn_batch_column gives as an array.
typedef enum vn_column {
    VN_POSITION_X,
    VN_POSITION_Y,
    VN_POSITION_Z,
    VN_VELOCITY_X,
    VN_VELOCITY_Y,
    VN_VELOCITY_Z,
    VN_ACCELERATION_X,
    VN_ACCELERATION_Y,
    VN_ACCELERATION_Z,
    VN_ROTATION_X,
    VN_ROTATION_Y,
    VN_ROTATION_Z,
    VN_SPIN_X,
    VN_SPIN_Y,
    VN_SPIN_Z,
} vn_column;

/// Returns one built-in number of a batch's entities as an array, to read and write, or NULL if
/// memory ran out. Nothing checks what is written: keep it finite, and rotations in [0, 360).
/// Within the loop, write only to the present batch. After it, and until the system returns,
/// spatial queries read every entity whose position you were given, and use no index for them.
VN_API float *vn_batch_column(const vn_batch *batch, vn_column column);

#define VN_WITH_CURSOR_(world, cursor, ...)                                                        \
    for (vn_cursor cursor = vn_begin(world, VN_QUERY_(__VA_ARGS__)); (cursor).world_;              \
         (cursor).world_ = NULL)
#ifdef __cplusplus
#define VN_QUERY_(...) (&static_cast<const vn_query &>(vn_query{__VA_ARGS__}))
#else
#define VN_QUERY_(...) (&(vn_query){__VA_ARGS__})
#endif

#endif
