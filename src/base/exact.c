#include "base/exact.h"

#include "base/hash.h"

float vn_sin(float degrees) { return vni_sincos_of(degrees).sin; }
float vn_cos(float degrees) { return vni_sincos_of(degrees).cos; }

float vn_atan2(float y, float x) { return vni_atan2(y, x); }

vn_vec3 vn_direction(float heading) {
    vni_sincos turn = vni_sincos_of(heading);
    return vn_xy(-turn.sin, turn.cos);
}

float vn_heading_of(vn_vec3 direction) { return vni_heading_of(direction.x, direction.y); }

float vn_turn(float from, float to) { return vni_wrap(to - from, -180, 180); }

vni_basis vni_basis_of(vn_vec3 angles) {
    vni_sincos x = vni_sincos_of(angles.x);
    vni_sincos y = vni_sincos_of(angles.y);
    vni_sincos z = vni_sincos_of(angles.z);
    return (vni_basis){
        {z.cos * y.cos, z.sin * y.cos, -y.sin},
        {z.cos * y.sin * x.sin - z.sin * x.cos, z.sin * y.sin * x.sin + z.cos * x.cos,
         y.cos * x.sin},
        {z.cos * y.sin * x.cos + z.sin * x.sin, z.sin * y.sin * x.cos - z.cos * x.sin,
         y.cos * x.cos},
    };
}

vn_vec3 vni_angles_of(vni_basis basis) {
    float horizontal = sqrtf(basis.x.x * basis.x.x + basis.x.y * basis.x.y);
    bool locked = vni_is_gimbal_locked(&basis); // then the heading takes the rotation about x too
    return (vn_vec3){
        locked ? 0 : vni_wrap_degrees(vn_atan2(basis.y.z, basis.z.z)),
        vni_wrap_degrees(vn_atan2(-basis.x.z, horizontal)),
        locked ? vn_heading_of(basis.y) : vni_wrap_degrees(vn_atan2(basis.x.y, basis.x.x)),
    };
}

vn_vec3 vn_intercept(vn_vec3 offset, vn_vec3 velocity, float speed) {
    float away = vn_dot(offset, velocity);
    float distance_squared = vn_dot(offset, offset);
    float margin = speed * speed - vn_dot(velocity, velocity);
    float root = sqrtf(vni_max(away * away + margin * distance_squared, 0));
    bool meets = away * away + margin * distance_squared >= 0 && root > away;
    float seconds = meets ? distance_squared / (root - away) : 0;
    return vn_plus(offset, vn_times(velocity, vni_in_range_or_zero(seconds)));
}

float vn_closest_approach(vn_vec3 offset, vn_vec3 velocity, float seconds) {
    float closing = -vn_dot(offset, velocity);
    float when = closing > 0 ? vni_min(closing / vn_dot(velocity, velocity), seconds) : 0;
    return vn_length(vn_plus(offset, vn_times(velocity, when)));
}

vn_vec3 vni_rotate(const vni_basis *basis, vn_vec3 v) {
    return vn_plus(vn_plus(vn_times(basis->x, v.x), vn_times(basis->y, v.y)),
                   vn_times(basis->z, v.z));
}

vn_vec3 vni_unrotate(const vni_basis *basis, vn_vec3 v) {
    return (vn_vec3){vn_dot(basis->x, v), vn_dot(basis->y, v), vn_dot(basis->z, v)};
}

vni_basis vni_basis_times(const vni_basis *outer, const vni_basis *inner) {
    return (vni_basis){vni_rotate(outer, inner->x), vni_rotate(outer, inner->y),
                       vni_rotate(outer, inner->z)};
}

vni_basis vni_basis_inverse(const vni_basis *basis) {
    return (vni_basis){{basis->x.x, basis->y.x, basis->z.x},
                       {basis->x.y, basis->y.y, basis->z.y},
                       {basis->x.z, basis->y.z, basis->z.z}};
}

uint32_t vni_random_bits(uint64_t *state) {
    *state += 0x9e3779b97f4a7c15u;
    return (uint32_t)(vni_hash_word(*state >> 31, *state) >> 32);
}

float vni_random_between(uint64_t *state, float low, float high) {
    float unit = (float)(vni_random_bits(state) >> 8) * (1.0f / 16777216);
    float value = low + (high - low) * unit;
    return value == high ? low : value; // rounding can reach the end that is left out
}
