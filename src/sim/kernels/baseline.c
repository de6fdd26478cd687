#include "sim/kernels/table.h"

const vni_kernels vni_kernels_baseline = VNI_KERNEL_TABLE("baseline");
