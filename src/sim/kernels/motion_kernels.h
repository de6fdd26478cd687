// The kernels of motion, bounds and ageing.
#ifndef VNI_MOTION_KERNELS_H
#define VNI_MOTION_KERNELS_H

#include <vernier/base.h>

// The values from `low` to `high` are inside, both included. One that wraps moves by `period`.
typedef struct vni_range {
    float low, high, period;
} vni_range;

typedef struct vni_motion_kernels {
    // value += rate * dt. The other two also say whether any value ends outside the range.
    void (*advance)(float *value, const float *rate, float dt, int count);
    bool (*advance_within)(float *value, const float *rate, float dt, vni_range range, int count);
    bool (*advance_wrapped)(float *value, const float *rate, float dt, vni_range range, int count);

    // Each root's total mass, or its inertia where `inertia` is not NULL and has one.
    void (*total_masses)(float *out, const float *mass, const float *parts_mass,
                         const float *inertia, int count);
    // rate += (acceleration + force / mass) * dt
    void (*apply_forces)(float *rate, const float *acceleration, const float *force,
                         const float *mass, float dt, int count);
    // The factor by which friction and a cap shorten each vector.
    void (*friction_factors)(float *factor, const float *const vector[3], const float *friction,
                             const float *cap, float dt, int count);
    void (*multiply)(float *value, const float *factor, int count);
    void (*drop_zero_signs)(float *value, int count);

    // Both set flags, of one byte a row, and clear none.
    void (*flag_outside)(uint8_t *flags, const float *value, vni_range range, int count);
    void (*flag_expired)(uint8_t *flags, const uint32_t *born, const int32_t *lifetime,
                         const int32_t *max_age, uint32_t clock, int count);
} vni_motion_kernels;

#endif
