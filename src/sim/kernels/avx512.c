#include "sim/kernels/table.h"

const vni_kernels vni_kernels_avx512 = VNI_KERNEL_TABLE("avx512");
