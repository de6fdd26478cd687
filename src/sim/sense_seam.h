// Distances and straight paths in a box that may wrap.
#ifndef VNI_SENSE_SEAM_H
#define VNI_SENSE_SEAM_H

#include "base/exact.h"

#include <vernier/actor.h>

// Both are zero on an axis that does not wrap, so that no loop has to branch.
typedef struct vni_period {
    vn_vec3 size, inverse;
} vni_period;

static inline vni_period vni_period_of(const vn_box *box) {
    if (box->mode != VN_BOUNDS_WRAP) return (vni_period){0};
    vn_vec3 size = vn_minus(box->max, box->min);
    size = (vn_vec3){vni_max(size.x, 0), vni_max(size.y, 0), vni_max(size.z, 0)};
    return (vni_period){
        size,
        {size.x > 0 ? 1 / size.x : 0, size.y > 0 ? 1 / size.y : 0, size.z > 0 ? 1 / size.z : 0}};
}

// Adding and taking away 1.5 * 2^23 rounds a float to a whole number, on any instruction set.
static inline float vni_short_way(float offset, float size, float inverse) {
    return offset - size * ((offset * inverse + 12582912.0f) - 12582912.0f);
}

static inline vn_vec3 vni_shortest(const vni_period *period, vn_vec3 from, vn_vec3 to) {
    return (vn_vec3){vni_short_way(to.x - from.x, period->size.x, period->inverse.x),
                     vni_short_way(to.y - from.y, period->size.y, period->inverse.y),
                     vni_short_way(to.z - from.z, period->size.z, period->inverse.z)};
}

static inline float vni_distance_squared(const vni_period *period, vn_vec3 from, vn_vec3 to) {
    vn_vec3 offset = vni_shortest(period, from, to);
    return vn_dot(offset, offset);
}

static inline vn_vec3 vni_wrapped(const vn_box *box, vn_vec3 point) {
    if (box->mode != VN_BOUNDS_WRAP) return point;
    if (box->max.x > box->min.x) point.x = vni_wrap(point.x, box->min.x, box->max.x);
    if (box->max.y > box->min.y) point.y = vni_wrap(point.y, box->min.y, box->max.y);
    if (box->max.z > box->min.z) point.z = vni_wrap(point.z, box->min.z, box->max.z);
    return point;
}

// A path in legs of at most an eighth of a lap, along each of which one image of a body is nearest.
typedef struct vni_legs {
    int count;      // they end after 64 laps, if the path does not
    float fraction; // of the path, in each
} vni_legs;

static inline vni_legs vni_legs_of(const vni_period *period, vn_vec3 path) {
    float laps = vni_max(fabsf(path.x) * period->inverse.x, fabsf(path.y) * period->inverse.y);
    laps = vni_max(vni_max(laps, fabsf(path.z) * period->inverse.z), 0);
    int needed = vni_floor_int(laps * 8) + 1;
    return (vni_legs){needed < 64 * 8 ? needed : 64 * 8, 1 / (float)needed};
}

#endif
