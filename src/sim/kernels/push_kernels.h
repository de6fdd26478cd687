// The kernels that push solids apart.
#ifndef VNI_PUSH_KERNELS_H
#define VNI_PUSH_KERNELS_H

#include "sim/kernels/grid_kernels.h"

struct vni_push_job;

typedef struct vni_push_kernels {
    // Adds the pushes between some pairs of solid bodies to the sums of both. Returns how many of
    // the pairs overlap.
    uint32_t (*sum_pushes)(const struct vni_push_job *job, const vni_pair *pairs, size_t count);
} vni_push_kernels;

#endif
