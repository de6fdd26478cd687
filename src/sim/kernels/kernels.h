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
} vni_spheres;

typedef struct vni_sphere {
    float x, y, z, radius;
} vni_sphere;

enum { VNI_BATCH = 256, VNI_MAX_PAIRS = 2 * VNI_BATCH };

// A probe's place in its batch, and an entry of a band that it may overlap.
typedef struct vni_pair {
    uint32_t probe, entry;
} vni_pair;

// A search gathers pairs here, and hands them to `visit` many at a time, until that returns false.
typedef struct vni_pairs {
    bool (*visit)(void *context, const vni_pair *pairs, size_t count);
    void *context;
    size_t count;
    bool stopped;
    vni_pair items[VNI_MAX_PAIRS];
} vni_pairs;

static inline void vni_flush_pairs(vni_pairs *pairs) {
    if (pairs->count && !pairs->stopped)
        pairs->stopped = !pairs->visit(pairs->context, pairs->items, pairs->count);
    pairs->count = 0;
}

struct vn_thruster;
struct vni_thrusts;
struct vni_band;
struct vni_grid;
struct vni_part_page;
struct vni_push_job;
struct vni_probes;
struct vni_parent_cache;
struct vni_seam;

typedef struct vni_kernels {
    const char *name;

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

    // What each thruster gives at its last level, and which need the slow path.
    void (*thrust)(struct vni_thrusts *out, const struct vn_thruster *thrusters,
                   const float *heading, const uint32_t *slots, int count);
    // Turns each body's position before its motion into how far it wrapped on that axis, and flags
    // those that did.
    void (*find_wraps)(float *before, const vni_bodies *bodies, int axis, uint8_t *flags);
    // Places parts on their parents. Flags those that need the slow path, and says whether there
    // are any.
    bool (*follow)(uint8_t *slow, const struct vni_part_page *parts,
                   const struct vni_parent_cache *caches);

    // The sphere around the path of each body, or of each in a list.
    void (*bounding_spheres)(const vni_spheres *out, const vni_bodies *bodies);
    void (*bounding_spheres_of_rows)(const vni_spheres *out, const vni_bodies *bodies,
                                     const uint32_t *rows, int count);
    void (*wrap_spheres)(const vni_spheres *spheres, const struct vni_seam *seam, int count);
    // Gives some spheres of a band their cells, points and sieve bits, and ids from `first_id` on
    // unless that is VNI_MISSING. Returns the largest radius.
    float (*assign_cells)(const struct vni_grid *grid, const struct vni_band *band, uint32_t first,
                          uint32_t first_id, int count);
    // Lists the bodies that the grid's sieve cannot rule out; returns how many.
    int (*sift)(uint32_t *rows, const struct vni_grid *grid, const vni_bodies *bodies);
    // Visits once each pair of a probe and an entry whose spheres overlap, and some that are near.
    void (*search)(vni_pairs *pairs, const struct vni_grid *grid, const struct vni_band *band,
                   const struct vni_probes *probes);
    // Adds the pushes between some pairs of solid bodies to the sums of both. Returns how many of
    // the pairs overlap.
    uint32_t (*sum_pushes)(const struct vni_push_job *job, const vni_pair *pairs, size_t count);
} vni_kernels;

extern const vni_kernels vni_kernels_scalar, vni_kernels_baseline, vni_kernels_avx2,
    vni_kernels_avx512;

// NULL names the best set. Returns NULL for one that is unknown or that the processor lacks.
const vni_kernels *vni_kernels_named(const char *name);

#endif
