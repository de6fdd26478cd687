#define VNI_PLAIN_KERNELS
#include "sim/kernels/table.h"

const vni_kernels vni_kernels_scalar = VNI_KERNEL_TABLE("scalar");
