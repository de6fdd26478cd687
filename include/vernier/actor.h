// Every entity is an actor: it moves, spins, keeps to its bounds and ages by itself.
//
// Units are seconds, degrees and world units. Reading a handle that is gone gives zero.
// A write is refused, and changes nothing, if the entity is dead or a number is not finite,
// beyond 1e9, or negative where that makes no sense.
#ifndef VERNIER_ACTOR_H
#define VERNIER_ACTOR_H

#include <vernier/maths.h>

/// Returns an entity's position in the world.
VN_API vn_vec3 vn_position(const vn_world *world, vn_entity entity);

/// Teleports an entity, with its parts, to a position in the world. Nothing is hit on the way.
VN_API vn_result vn_set_position(vn_world *world, vn_entity entity, vn_vec3 position);

/// Returns an entity's velocity, in units a second. A part reports that of its root.
VN_API vn_vec3 vn_velocity(const vn_world *world, vn_entity entity);

/// Sets an entity's velocity, in units a second. It has no effect on a part.
VN_API vn_result vn_set_velocity(vn_world *world, vn_entity entity, vn_vec3 velocity);

/// Returns an entity's acceleration, in units a second squared, without forces and thrust.
VN_API vn_vec3 vn_acceleration(const vn_world *world, vn_entity entity);

/// Sets an entity's acceleration, in units a second squared. It holds until it is set again.
VN_API vn_result vn_set_acceleration(vn_world *world, vn_entity entity, vn_vec3 acceleration);

/// Returns an entity's rotation in the world as Euler angles: degrees in [0, 360), applied about x,
/// then y, then z. z is the heading.
VN_API vn_vec3 vn_rotation(const vn_world *world, vn_entity entity);

/// Sets an entity's rotation in the world as Euler angles: degrees, applied about x, then y, then
/// z. Each is wrapped into [0, 360). z is the heading.
VN_API vn_result vn_set_rotation(vn_world *world, vn_entity entity, vn_vec3 rotation);

/// Returns an entity's angular velocity about each axis, in degrees a second. A part's is relative
/// to its parent.
VN_API vn_vec3 vn_spin(const vn_world *world, vn_entity entity);

/// Sets an entity's angular velocity about each axis, in degrees a second. A part turns relative to
/// its parent.
VN_API vn_result vn_set_spin(vn_world *world, vn_entity entity, vn_vec3 spin);

/// Returns an entity's angular acceleration about each axis, in degrees a second squared.
VN_API vn_vec3 vn_spin_acceleration(const vn_world *world, vn_entity entity);

/// Sets an entity's angular acceleration about each axis, in degrees a second squared. It holds
/// until it is set again.
VN_API vn_result vn_set_spin_acceleration(vn_world *world, vn_entity entity, vn_vec3 acceleration);

/// Returns an entity's own mass, without that of its parts. The default is 1 for a root and 0 for a
/// part.
VN_API float vn_mass(const vn_world *world, vn_entity entity);

/// Sets an entity's own mass, to which its parts add theirs. VN_UNSET restores the default: 1 for a
/// root and 0 for a part.
VN_API vn_result vn_set_mass(vn_world *world, vn_entity entity, float mass);

/// Returns an entity's moment of inertia. 0 means that the mass of its hierarchy is used.
VN_API float vn_inertia(const vn_world *world, vn_entity entity);

/// Sets an entity's moment of inertia, which resists torque. With 0, the mass of its hierarchy is
/// used.
VN_API vn_result vn_set_inertia(vn_world *world, vn_entity entity, float inertia);

/// Returns the speed that an entity loses each second.
VN_API float vn_friction(const vn_world *world, vn_entity entity);

/// Sets the speed that an entity loses each second, whatever its mass.
VN_API vn_result vn_set_friction(vn_world *world, vn_entity entity, float friction);

/// Returns the angular speed that an entity loses each second, in degrees a second.
VN_API float vn_spin_friction(const vn_world *world, vn_entity entity);

/// Sets the angular speed that an entity loses each second, in degrees a second.
VN_API vn_result vn_set_spin_friction(vn_world *world, vn_entity entity, float friction);

/// Returns the cap on an entity's speed, in units a second, or VN_UNSET if it has none.
VN_API float vn_max_speed(const vn_world *world, vn_entity entity);

/// Caps an entity's speed, in units a second. VN_UNSET removes the cap.
VN_API vn_result vn_set_max_speed(vn_world *world, vn_entity entity, float speed);

/// Returns the cap on an entity's angular speed, in degrees a second, or VN_UNSET if it has none.
VN_API float vn_max_spin(const vn_world *world, vn_entity entity);

/// Caps an entity's angular speed, in degrees a second. VN_UNSET removes the cap.
VN_API vn_result vn_set_max_spin(vn_world *world, vn_entity entity, float spin);

/// The value of an optional property that an entity does not have, such as a radius or a lifetime.
#define VN_UNSET (-1)

/// Applies a force to the entity's root for one tick. Forces add up until the root next moves.
VN_API vn_result vn_apply_force(vn_world *world, vn_entity entity, vn_vec3 force);

/// Applies a torque about each axis to the entity's root for one tick. Torques add up until the
/// root next moves.
VN_API vn_result vn_apply_torque(vn_world *world, vn_entity entity, vn_vec3 torque);

/// Returns how many ticks an entity has lived through.
VN_API int32_t vn_age(const vn_world *world, vn_entity entity);

/// Returns the age in ticks at which an entity dies, by its `lifetime` or its `max_age`, or
/// VN_UNSET if it has neither.
VN_API int32_t vn_lifetime(const vn_world *world, vn_entity entity);

/// Sets the age at which an entity dies, in ticks since its spawn, and clears its `max_age`. With
/// VN_UNSET it never dies of age.
VN_API vn_result vn_set_lifetime(vn_world *world, vn_entity entity, int32_t ticks);

/// What happens to a root whose centre leaves its bounds.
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

/// Returns an entity's own bounds. Their mode is VN_BOUNDS_INHERIT if it uses the world's.
VN_API vn_box vn_bounds(const vn_world *world, vn_entity entity);

/// Gives a root its own bounds, in place of the world's. The mode VN_BOUNDS_INHERIT restores the
/// world's. VN_ERROR_ARGUMENT if `min` exceeds `max` on an axis.
VN_API vn_result vn_set_bounds(vn_world *world, vn_entity entity, vn_box bounds);

/// Returns the world's bounds, which apply to each root that has none of its own.
VN_API vn_box vn_world_bounds(const vn_world *world);

/// Sets the bounds of each root that has none of its own. If they wrap, hits and queries wrap too.
/// VN_ERROR_ARGUMENT if `min` exceeds `max` on an axis.
VN_API vn_result vn_set_world_bounds(vn_world *world, vn_box bounds);

/// Returns the shortest vector from one point to another, around the edges of a world that wraps.
VN_API vn_vec3 vn_offset(const vn_world *world, vn_vec3 from, vn_vec3 to);

#endif
