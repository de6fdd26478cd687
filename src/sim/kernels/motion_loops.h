// The kernels of motion and ageing. Each does one thing to one page, which stays in the first-level
// cache from one to the next. So a table runs only those that it needs, and no loop has a branch.
#ifndef VNI_MOTION_LOOPS_H
#define VNI_MOTION_LOOPS_H

#include "base/exact.h"
#include "sim/kernels/kernels.h"
#include "sim/world.h"

static void advance(float *restrict value, const float *restrict rate, float dt, int count) {
    for (int i = 0; i < count; i++) value[i] += rate[i] * dt;
}

static bool advance_within(float *restrict value, const float *restrict rate, float dt,
                           vni_range range, int count) {
    int outside = 0;
    for (int i = 0; i < count; i++) {
        float moved = value[i] + rate[i] * dt;
        value[i] = moved;
        outside |= -(moved < range.low) | -(moved > range.high);
    }
    return outside;
}

// One period is all that nearly any body needs, and costs two selects. The caller wraps the rest.
static bool advance_wrapped(float *restrict value, const float *restrict rate, float dt,
                            vni_range range, int count) {
    int outside = 0;
    for (int i = 0; i < count; i++) {
        float moved = value[i] + rate[i] * dt;
        moved += moved < range.low ? range.period : 0;
        moved -= moved > range.high ? range.period : 0;
        value[i] = moved;
        outside |= -(moved < range.low) | -(moved > range.high);
    }
    return outside;
}

static void total_masses(float *restrict out, const float *mass, const float *parts_mass,
                         const float *inertia, int count) {
    for (int i = 0; i < count; i++) out[i] = vni_total_mass(mass[i], parts_mass[i]);
    if (!inertia) return;
    for (int i = 0; i < count; i++) {
        float total = out[i];
        out[i] = inertia[i] >= 1e-6f ? inertia[i] : total;
    }
}

static void apply_forces(float *restrict rate, const float *acceleration, const float *force,
                         const float *mass, float dt, int count) {
    for (int i = 0; i < count; i++) rate[i] += (acceleration[i] + force[i] / mass[i]) * dt;
}

// A body that neither slows down nor is capped gets exactly 1, as if this had not run.
static void friction_factors(float *restrict factor, const float *const vector[3],
                             const float *friction, const float *cap, float dt, int count) {
    const float *x = vector[0];
    const float *y = vector[1];
    const float *z = vector[2];
    for (int i = 0; i < count; i++) {
        float speed = sqrtf(x[i] * x[i] + y[i] * y[i] + z[i] * z[i]);
        float limit = cap[i] >= 0 ? cap[i] : INFINITY;
        float left = vni_min(vni_max(speed - friction[i] * dt, 0), limit);
        float ratio = left / speed;
        factor[i] = left < speed ? ratio : 1;
    }
}

static void multiply(float *restrict value, const float *restrict factor, int count) {
    for (int i = 0; i < count; i++) value[i] *= factor[i];
}

static void drop_zero_signs(float *value, int count) {
    for (int i = 0; i < count; i++) value[i] += 0.0f;
}

static void flag_outside(uint8_t *restrict flags, const float *value, vni_range range, int count) {
    for (int i = 0; i < count; i++) {
        flags[i] |= (uint8_t)((value[i] < range.low) | (value[i] > range.high));
    }
}

// Compared without sign, a limit of VN_UNSET is one that no age reaches.
static void flag_expired(uint8_t *restrict flags, const uint32_t *born, const int32_t *lifetime,
                         const int32_t *max_age, uint32_t clock, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t age = (clock - born[i]) & INT32_MAX;
        flags[i] |= (uint8_t)((age >= (uint32_t)lifetime[i]) | (age > (uint32_t)max_age[i]));
    }
}

#define VNI_MOTION_KERNELS                                                                         \
    {                                                                                              \
        advance, advance_within, advance_wrapped, total_masses, apply_forces, friction_factors,    \
            multiply, drop_zero_signs, flag_outside, flag_expired                                  \
    }

#endif
