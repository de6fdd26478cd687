// Where the world wraps.
#ifndef VNI_SEAM_H
#define VNI_SEAM_H

#include "base/exact.h"
#include "sim/kernels/kernels.h"

#include <vernier/actor.h>

// An axis that does not wrap has size 0.
typedef struct vni_seam {
    float low[3], size[3];
} vni_seam;

static inline vni_seam vni_seam_of(const vn_box *bounds) {
    if (bounds->mode != VN_BOUNDS_WRAP) return (vni_seam){{0}, {0}};
    vn_vec3 size = vn_minus(bounds->max, bounds->min);
    return (vni_seam){{bounds->min.x, bounds->min.y, bounds->min.z}, {size.x, size.y, size.z}};
}

static inline float vni_nearest_offset(float offset, float size) {
    if (size <= 0 || fabsf(offset) <= size / 2) return offset;
    return offset - size * (float)vni_floor_int(offset / size + 0.5f);
}

static inline vn_vec3 vni_nearest_image(const vni_seam *seam, vn_vec3 offset) {
    return (vn_vec3){vni_nearest_offset(offset.x, seam->size[0]),
                     vni_nearest_offset(offset.y, seam->size[1]),
                     vni_nearest_offset(offset.z, seam->size[2])};
}

// A coordinate brought between the seams of its axis.
static inline float vni_within_seam(const vni_seam *seam, int axis, float value) {
    float low = seam->low[axis];
    float high = low + seam->size[axis];
    return (value >= low && value <= high) || high <= low ? value : vni_wrap(value, low, high);
}

// What lies between the seams of an axis: everything, if it has none.
static inline vni_range vni_seam_range(const vni_seam *seam, int axis) {
    float size = seam->size[axis];
    if (size <= 0) return (vni_range){-INFINITY, INFINITY, 0};
    return (vni_range){seam->low[axis], seam->low[axis] + size, size};
}

// A coordinate, and its images across each seam that is within `reach`. Returns how many.
static inline int vni_images(const vni_seam *seam, int axis, float value, float reach,
                             float images[3]) {
    vni_range range = vni_seam_range(seam, axis);
    int count = 0;
    images[count++] = value;
    if (value - reach < range.low) images[count++] = value + range.period;
    if (value + reach > range.high) images[count++] = value - range.period;
    return count;
}

#endif
