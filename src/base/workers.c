#define _GNU_SOURCE
#include "base/workers.h"

#include "base/assert.h"
#include "base/memory.h"
#include "base/threads.h"

#include <stdatomic.h>

enum {
    MAX_THREADS = 64,
    // A tick hands out several batches of tasks close together, and waking a thread takes longer
    // than the gaps between them. So a thread yields this often, some hundred microseconds, before
    // it sleeps.
    YIELDS_BEFORE_SLEEP = 1000,
};

struct vni_workers {
    int threads, started;
    vni_host_run *host_run;
    void *host;

    vni_thread pool[MAX_THREADS];
    vni_monitor monitor;
    vni_job *task;
    void *context;
    atomic_int unclaimed, unfinished; // tasks that nobody has taken, and that have not returned
    atomic_bool stopping;
};

static int core_count(void) {
#if defined(__EMSCRIPTEN__)
    return 1;
#elif defined(_WIN32)
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
#elif defined(__linux__)
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#else
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

vni_workers *vni_workers_create(const vn_allocator *allocator, int threads, vni_host_run *host_run,
                                void *host) {
    vni_workers *workers = vni_alloc_zeroed(allocator, 1, sizeof *workers);
    if (!workers) return NULL;
    if (threads <= 0) threads = host_run ? MAX_THREADS : core_count();
    workers->threads = threads < MAX_THREADS ? threads : MAX_THREADS;
    workers->host_run = host_run;
    workers->host = host;
    vni_monitor_init(&workers->monitor);
    return workers;
}

int vni_workers_threads(const vni_workers *workers) { return workers->threads; }

static bool run_next_task(vni_workers *workers) {
    int unclaimed = atomic_load(&workers->unclaimed);
    while (unclaimed > 0 &&
           !atomic_compare_exchange_weak(&workers->unclaimed, &unclaimed, unclaimed - 1)) {
    }
    if (unclaimed <= 0) return false;
    workers->task(workers->context, unclaimed - 1);
    atomic_fetch_sub(&workers->unfinished, 1);
    return true;
}

static vni_thread_result VNI_THREAD_CALL worker_main(void *argument) {
    vni_workers *workers = argument;
    for (int idle = 0; !atomic_load(&workers->stopping);) {
        idle = run_next_task(workers) ? 0 : idle + 1;
        if (idle > 0) vni_thread_yield();
        if (idle < YIELDS_BEFORE_SLEEP) continue;
        vni_monitor_enter(&workers->monitor);
        while (atomic_load(&workers->unclaimed) == 0 && !atomic_load(&workers->stopping)) {
            vni_monitor_wait(&workers->monitor);
        }
        vni_monitor_leave(&workers->monitor);
        idle = 0;
    }
    return 0;
}

static void wake_all(vni_workers *workers) {
    vni_monitor_enter(&workers->monitor);
    vni_monitor_wake_all(&workers->monitor);
    vni_monitor_leave(&workers->monitor);
}

// Where the system refuses a thread, those that did start do all the work.
static void start_threads(vni_workers *workers) {
    while (workers->started < workers->threads - 1) {
        if (vni_thread_start(&workers->pool[workers->started], worker_main, workers)) {
            workers->started++;
        } else {
            workers->threads = workers->started + 1;
        }
    }
}

void vni_workers_run(vni_workers *workers, vni_job *task, void *context, int count) {
    if (count > 1 && workers->host_run) {
        workers->host_run(workers->host, task, context, count);
    } else if (count > 1 && workers->threads > 1) {
        VNI_ASSERT(atomic_load(&workers->unfinished) == 0); // a task may not run tasks
        start_threads(workers);
        workers->task = task;
        workers->context = context;
        atomic_store(&workers->unfinished, count);
        atomic_store(&workers->unclaimed, count);
        wake_all(workers);
        while (atomic_load(&workers->unfinished) > 0) {
            if (!run_next_task(workers)) vni_thread_yield();
        }
    } else {
        for (int i = 0; i < count; i++) task(context, i);
    }
}

void vni_workers_free(vni_workers *workers, const vn_allocator *allocator) {
    if (!workers) return;
    VNI_ASSERT(atomic_load(&workers->unfinished) == 0);
    atomic_store(&workers->stopping, true);
    wake_all(workers);
    for (int i = 0; i < workers->started; i++) vni_thread_join(workers->pool[i]);
    vni_monitor_free(&workers->monitor);
    vni_free(allocator, workers);
}
