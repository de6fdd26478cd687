#ifndef VNI_CHASE_LOOPS_H
#define VNI_CHASE_LOOPS_H

#include "sim/kernels/chase_kernels.h"

#define VNI_CHASE_KERNELS                                                                          \
    { 0 }

#endif
