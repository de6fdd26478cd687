#include "sim/kernels/kernels.h"

#include <string.h>

#if defined(__x86_64__)
#define BASELINE_ALIAS "sse2"
#elif defined(__aarch64__)
#define BASELINE_ALIAS "neon"
#else
#define BASELINE_ALIAS "baseline"
#endif

const vni_kernels *vni_kernels_named(const char *name) {
    const vni_kernels *usable[4] = {&vni_kernels_scalar, &vni_kernels_baseline};
    int count = 2;
#ifdef VNI_X86_KERNELS
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        usable[count++] = &vni_kernels_avx2;
        if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
            __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq")) {
            usable[count++] = &vni_kernels_avx512;
        }
    }
#endif
    if (!name) return usable[count - 1];
    if (strcmp(name, BASELINE_ALIAS) == 0) return &vni_kernels_baseline;
    for (int i = 0; i < count; i++) {
        if (strcmp(usable[i]->name, name) == 0) return usable[i];
    }
    return NULL;
}
