// Every entity is an actor: it moves, spins, keeps to its bounds and ages by itself.
//
// Units are seconds, degrees and world units. Reading a handle that is gone gives zero.
// A write is refused, and changes nothing, if the entity is dead or a number is not finite,
// beyond 1e9, or negative where that makes no sense.
#ifndef VERNIER_ACTOR_H
#define VERNIER_ACTOR_H

#include <vernier/maths.h>

/// Where it is in the world. Setting it is a jump: nothing is hit on the way.
VN_API vn_vec3 vn_position(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_position(vn_world *world, vn_entity entity, vn_vec3 position);

/// Units a second. A part reports that of its root, and setting its own has no effect.
VN_API vn_vec3 vn_velocity(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_velocity(vn_world *world, vn_entity entity, vn_vec3 velocity);

/// Units a second, each second. It holds until it is set again.
VN_API vn_vec3 vn_acceleration(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_acceleration(vn_world *world, vn_entity entity, vn_vec3 acceleration);

/// Euler angles in the world, each in [0, 360), applied about x, then y, then z. z is the heading.
VN_API vn_vec3 vn_rotation(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_rotation(vn_world *world, vn_entity entity, vn_vec3 rotation);

/// Degrees a second. A part's spin turns it relative to its parent.
VN_API vn_vec3 vn_spin(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_spin(vn_world *world, vn_entity entity, vn_vec3 spin);

/// Degrees a second, each second.
VN_API vn_vec3 vn_spin_acceleration(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_spin_acceleration(vn_world *world, vn_entity entity, vn_vec3 acceleration);

/// Its own mass, without that of its parts.
VN_API float vn_mass(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_mass(vn_world *world, vn_entity entity, float mass);

/// Its resistance to torque; 0 stands for the total mass.
VN_API float vn_inertia(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_inertia(vn_world *world, vn_entity entity, float inertia);

/// The speed that it loses each second, whatever its mass.
VN_API float vn_friction(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_friction(vn_world *world, vn_entity entity, float friction);

/// The spin that it loses each second.
VN_API float vn_spin_friction(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_spin_friction(vn_world *world, vn_entity entity, float friction);

/// The cap on its speed, or VN_UNSET.
VN_API float vn_max_speed(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_max_speed(vn_world *world, vn_entity entity, float speed);

/// The cap on its spin, in degrees a second, or VN_UNSET.
VN_API float vn_max_spin(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_max_spin(vn_world *world, vn_entity entity, float spin);

/// Stands for a number that an entity does not have.
#define VN_UNSET (-1)

/// Pushes the root of an entity's hierarchy during the next motion, and only that one.
VN_API vn_result vn_apply_force(vn_world *world, vn_entity entity, vn_vec3 force);

/// Likewise turns it, about each axis.
VN_API vn_result vn_apply_torque(vn_world *world, vn_entity entity, vn_vec3 torque);

/// The ticks that it has lived through.
VN_API int32_t vn_age(const vn_world *world, vn_entity entity);

/// The age in ticks at which it dies, or VN_UNSET. It stands for both `lifetime` and `max_age`.
VN_API int32_t vn_lifetime(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_lifetime(vn_world *world, vn_entity entity, int32_t ticks);

typedef enum vn_bounds_mode {
    VN_BOUNDS_INHERIT, // an entity has the world's; the world has none
    VN_BOUNDS_WRAP,    // comes in at the other side
    VN_BOUNDS_CLAMP,   // stops on the limit
    VN_BOUNDS_BOUNCE,  // is mirrored
    VN_BOUNDS_DESTROY, // dies
    VN_BOUNDS_NONE,    // is free, whatever the world's are
} vn_bounds_mode;

/// Limits on a root's centre. An axis whose `min` equals its `max` is free.
typedef struct vn_box {
    vn_vec3 min, max;
    int32_t mode; // a vn_bounds_mode
} vn_box;

/// An entity's own bounds.
VN_API vn_box vn_bounds(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_bounds(vn_world *world, vn_entity entity, vn_box bounds);

/// The bounds of each root without its own. Where these wrap, bodies meet across the seam.
VN_API vn_box vn_world_bounds(const vn_world *world);
VN_API vn_result vn_set_world_bounds(vn_world *world, vn_box bounds);

/// The shortest vector from one point to another, across the seam if that is nearer.
VN_API vn_vec3 vn_offset(const vn_world *world, vn_vec3 from, vn_vec3 to);

#endif
