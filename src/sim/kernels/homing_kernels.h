// The kernels of `homing`.
#ifndef VNI_HOMING_KERNELS_H
#define VNI_HOMING_KERNELS_H

#include "sim/kernels/bodies.h"

typedef struct vni_homing_kernels {
    char none;
} vni_homing_kernels;

#endif
