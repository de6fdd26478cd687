// All kernels, for the files that each compile them for one instruction set.
#ifndef VNI_KERNEL_TABLE_H
#define VNI_KERNEL_TABLE_H

#include "sim/kernels/index_loops.h"
#include "sim/kernels/motion_loops.h"
#include "sim/kernels/part_loops.h"
#include "sim/kernels/push_loops.h"
#include "sim/kernels/search_loops.h"

#define VNI_KERNEL_TABLE(name)                                                                     \
    {                                                                                              \
        name, advance, advance_within, advance_wrapped, weigh, push, brake, multiply,              \
            drop_zero_signs, flag_outside, flag_expired, thrust, find_jumps, follow, enclose,      \
            enclose_rows, bring_within, locate, sift, search, sum_pushes                           \
    }

#endif
