// Colliders give a body another shape than a sphere: a flat figure that turns with the heading, and
// is grown by the entity's radius. It counts wherever a sphere does. See docs/colliders.md.
#ifndef VERNIER_COLLIDER_H
#define VERNIER_COLLIDER_H

#include <vernier/maths.h>

/// The most corners that a polygon has.
enum { VN_MAX_CORNERS = 256 };

/// A capsule, a box or a polygon around an entity's position, as it lies at heading 0. Give one of
/// the three. A zeroed collider is none, which leaves the sphere of the entity's radius.
typedef struct vn_collider {
    float capsule;                   // the length of a segment along the heading
    float box[2];                    // width and length
    int32_t corner_count;            // how many the polygon has
    vn_vec3 polygon[VN_MAX_CORNERS]; // concave or not, in either winding; z is ignored
} vn_collider;

/// Returns an entity's collider, or a zeroed one if it has none. A polygon comes back
/// counter-clockwise, and without repeated corners.
VN_API vn_collider vn_collider_of(const vn_world *world, vn_entity entity);

/// Gives an entity a collider, or with NULL removes it:
///
///     vn_set_collider(world, paddle, &(vn_collider){.box = {12, 2}});
///
/// VN_ERROR_ARGUMENT, with the cause in the log, for more than one figure, a box with a side of 0,
/// or a polygon that crosses itself, has no area or has too many corners.
VN_API vn_result vn_set_collider(vn_world *world, vn_entity entity, const vn_collider *collider);

#endif
