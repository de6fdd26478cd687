// The kernels of thrusters and hierarchies.
#ifndef VNI_PART_KERNELS_H
#define VNI_PART_KERNELS_H

#include "sim/kernels/bodies.h"

struct vn_thruster;
struct vni_thrusts;
struct vni_part_page;
struct vni_parent_cache;

typedef struct vni_part_kernels {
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
} vni_part_kernels;

#endif
