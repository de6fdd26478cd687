// Asking what is near or in the way. Each answer looks across the seam, takes the older of equals,
// and is right at once after any spawn, move or death. Asking changes and allocates nothing, so
// bots and drawing code may do it too.
#ifndef VERNIER_SENSE_H
#define VERNIER_SENSE_H

#include <vernier/query.h>

/// Which entities count. A zeroed filter, or a NULL pointer to one, takes all that live.
typedef struct vn_filter {
    vn_query query;
    vn_entity enemy_of; // only those with defense, but not of its team, hierarchy or shooter
    vn_entity except;   // none of this entity's hierarchy
} vn_filter;

/// The entity whose centre is nearest to a point and closer than `range`, or VN_NONE.
/// A range of 0 is no limit.
///
///     vn_entity prey = vn_nearest(world, here, 30, &(vn_filter){.enemy_of = me});
VN_API vn_entity vn_nearest(const vn_world *world, vn_vec3 point, float range,
                            const vn_filter *filter);

/// Returns how many entities reach into a sphere, those without a radius as points. The nearest
/// `capacity` of them go into `found`, nearest first.
VN_API int vn_within(const vn_world *world, vn_vec3 point, float radius, const vn_filter *filter,
                     vn_entity *found, int capacity);

typedef enum vn_ray_sees { VN_SEES_ALL, VN_SEES_WALLS, VN_SEES_BODIES } vn_ray_sees;

typedef struct vn_ray {
    vn_vec3 from;
    vn_vec3 along; // its direction and its length; vn_offset gives that to a point
    float radius;  // makes it a moving sphere
    vn_ray_sees sees;
} vn_ray;

typedef struct vn_ray_hit {
    vn_entity entity; // VN_NONE for a wall
    float distance;   // 0 if the ray starts inside
    vn_vec3 position; // where the ray has got to
    vn_vec3 normal;   // out of what it met
} vn_ray_hit;

/// Whether a ray meets a wall, or a body that the filter takes. `hit`, which may be NULL, gets the
/// first of them, or else the ray's end.
VN_API bool vn_cast(const vn_world *world, vn_ray ray, const vn_filter *filter, vn_ray_hit *hit);

#endif
