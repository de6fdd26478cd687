// Vectors, trigonometry and random numbers that give the same bits on every machine.
//
// Use these in place of libm's sinf, cosf and atan2f, which differ between platforms.
// sqrtf, fabsf, fmodf, floorf, ceilf and roundf are exact, and so safe.
// Angles are in degrees. A heading is counter-clockwise about z, and heading 0 faces +y.
#ifndef VERNIER_MATHS_H
#define VERNIER_MATHS_H

#include <vernier/base.h>

#include <math.h>

typedef struct vn_vec3 {
    float x, y, z;
} vn_vec3;

/// The vector (x, y, 0).
static inline vn_vec3 vn_xy(float x, float y) {
    vn_vec3 v = {x, y, 0};
    return v;
}

/// a + b.
static inline vn_vec3 vn_plus(vn_vec3 a, vn_vec3 b) {
    vn_vec3 v = {a.x + b.x, a.y + b.y, a.z + b.z};
    return v;
}

/// a - b. Where the world wraps, vn_offset gives the shorter way round.
static inline vn_vec3 vn_minus(vn_vec3 a, vn_vec3 b) {
    vn_vec3 v = {a.x - b.x, a.y - b.y, a.z - b.z};
    return v;
}

/// a * factor.
static inline vn_vec3 vn_times(vn_vec3 a, float factor) {
    vn_vec3 v = {a.x * factor, a.y * factor, a.z * factor};
    return v;
}

/// The dot product.
static inline float vn_dot(vn_vec3 a, vn_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// The length of a vector.
static inline float vn_length(vn_vec3 a) { return sqrtf(vn_dot(a, a)); }

/// The same direction at length 1. The zero vector stays zero.
static inline vn_vec3 vn_unit(vn_vec3 a) {
    float length = vn_length(a);
    return length > 0 ? vn_times(a, 1 / length) : a;
}

/// `value`, held between `low` and `high`.
static inline float vn_clamp(float value, float low, float high) {
    return value < low ? low : (value > high ? high : value);
}

/// The sine, within 2e-7, and exact at multiples of 90 degrees.
VN_API float vn_sin(float degrees);

/// The cosine, as exact as vn_sin.
VN_API float vn_cos(float degrees);

/// The angle of (x, y) from the +x axis, in (-180, 180]. 0 for the zero vector.
VN_API float vn_atan2(float y, float x);

/// The unit vector that a heading faces.
VN_API vn_vec3 vn_direction(float heading);

/// The heading that faces along a vector, in [0, 360). 0 for the zero vector.
VN_API float vn_heading_of(vn_vec3 direction);

/// The shortest turn from one heading to another, in [-180, 180).
VN_API float vn_turn(float from, float to);

/// The way along which a shot at `speed` meets a target that is at `offset` from the gun, and keeps
/// its `velocity`. If the target is too fast to catch, it is `offset`.
VN_API vn_vec3 vn_intercept(vn_vec3 offset, vn_vec3 velocity, float speed);

/// How near a body that is at `offset`, and keeps its `velocity`, comes within `seconds`.
VN_API float vn_closest_approach(vn_vec3 offset, vn_vec3 velocity, float seconds);

/// A number in [low, high) from the world's own sequence. Make one draw a statement:
/// C leaves the order of a call's arguments to the compiler.
VN_API float vn_random(vn_world *world, float low, float high);

/// A whole number from `low` to `high`, both included, from the same sequence.
VN_API int32_t vn_random_int(vn_world *world, int32_t low, int32_t high);

#endif
