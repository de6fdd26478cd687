#ifndef VNI_HOMING_LOOPS_H
#define VNI_HOMING_LOOPS_H

#include "sim/kernels/homing_kernels.h"

#define VNI_HOMING_KERNELS                                                                         \
    { 0 }

#endif
