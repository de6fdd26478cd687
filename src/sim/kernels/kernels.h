// The hot loops, as a table that is chosen at run time.
//
// Each is written once, as plain C that a compiler can vectorise, and compiled once for each
// instruction set. They use only operations that IEEE 754 defines to the bit, and no sum runs
// across rows, so the width of the vectors cannot change a result.
#ifndef VNI_KERNELS_H
#define VNI_KERNELS_H

#include <vernier/base.h>

// The values from `low` to `high` are inside, both included. One that wraps moves by `period`.
typedef struct vni_range {
    float low, high, period;
} vni_range;

// One page of moving spheres.
typedef struct vni_bodies {
    const float *position[3], *velocity[3], *step[3], *radius;
    float dt;
    int count;
} vni_bodies;

// Spheres as columns.
typedef struct vni_spheres {
    float *x, *y, *z, *radius;
    uint32_t *id;
} vni_spheres;

typedef struct vni_sphere {
    float x, y, z, radius;
} vni_sphere;

struct vni_grid;
typedef void vni_visitor(void *context, uint32_t id);

typedef struct vni_kernels {
    const char *name;

    // value += rate * dt. The other two also say whether any value ends outside the range.
    void (*advance)(float *value, const float *rate, float dt, int count);
    bool (*advance_within)(float *value, const float *rate, float dt, vni_range range, int count);
    bool (*advance_wrapped)(float *value, const float *rate, float dt, vni_range range, int count);

    // Each root's total mass, or its inertia where `inertia` is not NULL and has one.
    void (*weigh)(float *out, const float *mass, const float *parts_mass, const float *inertia,
                  int count);
    // rate += (acceleration + force / mass) * dt
    void (*push)(float *rate, const float *acceleration, const float *force, const float *mass,
                 float dt, int count);
    // The factor by which friction and a cap shorten each vector. `cap` may be NULL.
    void (*brake)(float *factor, const float *const vector[3], const float *friction,
                  const float *cap, float dt, int count);
    void (*multiply)(float *value, const float *factor, int count);
    void (*sincos)(float *sin, float *cos, const float *degrees, int count);

    // These set flags, of one byte a row, and leave the others as they are.
    void (*flag_outside)(uint8_t *flags, const float *value, vni_range range, int count);
    void (*flag_expired)(uint8_t *flags, const uint32_t *born, const int32_t *lifetime,
                         const int32_t *max_age, uint32_t clock, int count);

    // The sphere around each body's path in the last tick.
    void (*enclose)(const vni_spheres *out, const vni_bodies *bodies);
    // Lists the bodies that the grid's sieve cannot rule out; returns how many.
    int (*sift)(uint16_t *rows, const struct vni_grid *grid, const vni_bodies *bodies);
    // Calls `visit` once for each sphere in the grid that may overlap `probe`.
    void (*search)(const struct vni_grid *grid, vni_sphere probe, vni_visitor *visit,
                   void *context);
} vni_kernels;

extern const vni_kernels vni_kernels_scalar, vni_kernels_baseline, vni_kernels_avx2,
    vni_kernels_avx512;

// NULL names the best set. Returns NULL for one that is unknown or that the processor lacks.
const vni_kernels *vni_kernels_named(const char *name);

#endif
