// The kernels of `chase`.
#ifndef VNI_CHASE_KERNELS_H
#define VNI_CHASE_KERNELS_H

#include "sim/kernels/bodies.h"

typedef struct vni_chase_kernels {
    char none;
} vni_chase_kernels;

#endif
