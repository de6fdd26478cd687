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
        name, advance, advance_within, advance_wrapped, total_masses, apply_forces,                \
            friction_factors, multiply, drop_zero_signs, flag_outside, flag_expired, thrust,       \
            find_wraps, follow, bounding_spheres, bounding_spheres_of_rows, wrap_spheres,          \
            assign_cells, sift, search, sum_pushes                                                 \
    }

#endif
