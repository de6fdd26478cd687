// Runs numbered tasks on several threads: a host's job system, or a pool that starts on first use.
#ifndef VNI_WORKERS_H
#define VNI_WORKERS_H

#include <vernier/base.h>

typedef void vni_job(void *context, int index);
typedef void vni_host_run(void *user, vni_job *task, void *context, int count);

typedef struct vni_workers vni_workers;

// `threads` counts the caller's; 0 stands for all cores. `host_run` may be NULL.
vni_workers *vni_workers_create(const vn_allocator *allocator, int threads, vni_host_run *host_run,
                                void *host);
void vni_workers_free(vni_workers *workers, const vn_allocator *allocator);

int vni_workers_threads(const vni_workers *workers);

// Returns when all tasks are done. A single task runs on the caller's thread, at no extra cost.
void vni_workers_run(vni_workers *workers, vni_job *task, void *context, int count);

#endif
