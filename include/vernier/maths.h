// Vectors, trigonometry and random numbers that give the same bits on every machine.
//
// Use these in place of libm's sinf, cosf and atan2f, which differ between platforms.
// sqrtf, fabsf, fmodf, floorf, ceilf and roundf are exact, and so safe.
// Angles are in degrees. A heading is counter-clockwise about z, and heading 0 faces +y.
#ifndef VERNIER_MATHS_H
#define VERNIER_MATHS_H

#include <vernier/base.h>

#include <math.h>

/// A point or a vector: x is right, y is up, and z is towards the viewer.
typedef struct vn_vec3 {
    float x, y, z;
} vn_vec3;

/// Returns the vector (x, y, 0).
static inline vn_vec3 vn_xy(float x, float y) {
    vn_vec3 v = {x, y, 0};
    return v;
}

/// Returns the sum of two vectors.
static inline vn_vec3 vn_plus(vn_vec3 a, vn_vec3 b) {
    vn_vec3 v = {a.x + b.x, a.y + b.y, a.z + b.z};
    return v;
}

/// Returns the vector a - b. In a world that wraps, vn_offset gives the shorter way round.
static inline vn_vec3 vn_minus(vn_vec3 a, vn_vec3 b) {
    vn_vec3 v = {a.x - b.x, a.y - b.y, a.z - b.z};
    return v;
}

/// Returns a vector multiplied by a number.
static inline vn_vec3 vn_times(vn_vec3 a, float factor) {
    vn_vec3 v = {a.x * factor, a.y * factor, a.z * factor};
    return v;
}

/// Returns the dot product of two vectors.
static inline float vn_dot(vn_vec3 a, vn_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// Returns the length of a vector.
static inline float vn_length(vn_vec3 a) { return sqrtf(vn_dot(a, a)); }

/// Returns a vector normalised to length 1. The zero vector stays zero.
static inline vn_vec3 vn_unit(vn_vec3 a) {
    float length = vn_length(a);
    return length > 0 ? vn_times(a, 1 / length) : a;
}

/// Returns `value`, clamped to the range from `low` to `high`.
static inline float vn_clamp(float value, float low, float high) {
    return value < low ? low : (value > high ? high : value);
}

/// Returns the sine of an angle in degrees, with the same bits on every machine. It is within 2e-7,
/// and exact at multiples of 90.
VN_API float vn_sin(float degrees);

/// Returns the cosine of an angle in degrees, with the same bits on every machine. It is within
/// 2e-7, and exact at multiples of 90.
VN_API float vn_cos(float degrees);

/// Returns the angle of (x, y) from the +x axis, in degrees in (-180, 180], with the same bits on
/// every machine. The zero vector gives 0.
VN_API float vn_atan2(float y, float x);

/// Returns the unit vector that a heading faces: +y for 0 degrees, and -x for 90.
VN_API vn_vec3 vn_direction(float heading);

/// Returns the heading that faces along a vector, in degrees in [0, 360): 0 for +y, and 90 for -x.
/// The zero vector gives 0.
VN_API float vn_heading_of(vn_vec3 direction);

/// Returns the shortest turn from one heading to another, in degrees in [-180, 180).
VN_API float vn_turn(float from, float to);

/// Leads a target: returns where, relative to the gun, a shot at `speed` hits a target that is now
/// at `offset` and keeps its `velocity`. If the target is too fast to catch, returns `offset`.
VN_API vn_vec3 vn_intercept(vn_vec3 offset, vn_vec3 velocity, float speed);

/// Returns the least distance, within the next `seconds`, to a body that is now at `offset` and
/// keeps its relative `velocity`.
VN_API float vn_closest_approach(vn_vec3 offset, vn_vec3 velocity, float seconds);

/// Returns a random number in [low, high) from the world's generator. Call it once a statement: C
/// leaves the order of a call's arguments to the compiler.
VN_API float vn_random(vn_world *world, float low, float high);

/// Returns a random integer from `low` to `high`, both included, from the world's generator. Call
/// it once a statement: C leaves the order of a call's arguments to the compiler.
VN_API int32_t vn_random_int(vn_world *world, int32_t low, int32_t high);

#endif
