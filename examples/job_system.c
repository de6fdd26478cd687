// A host engine lends its own threads. The world then starts none, and its hash stays the same.
#include <vernier/vernier.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum { HELPERS = 3 };

typedef struct {
    void (*task)(void *context, int index);
    void *context;
    int count;
    atomic_int next;
} Job;

static void *work(void *argument) {
    Job *job = argument;
    for (int i; (i = atomic_fetch_add(&job->next, 1)) < job->count;) job->task(job->context, i);
    return NULL;
}

// A real job system keeps its threads between calls.
static void run_job(void *user, void (*task)(void *context, int index), void *context, int count) {
    *(int *)user += count;
    Job job = {task, context, count, 0};
    pthread_t helpers[HELPERS];
    int started = 0;
    while (started < HELPERS && pthread_create(&helpers[started], NULL, work, &job) == 0) started++;
    work(&job);
    while (started > 0) pthread_join(helpers[--started], NULL);
}

static uint64_t hash_of_a_crowd(const vn_world_desc *desc) {
    vn_world *world = vn_world_create(desc);
    if (!world) return 0;
    for (int i = 0; i < 40000; i++) {
        float x = vn_random(world, -300, 300);
        float y = vn_random(world, -300, 300);
        vn_entity body = vn_spawn(world, NULL, &(vn_spawn_desc){{x, y}, .velocity = {-y, x}});
        vn_set_radius(world, body, 0.5f);
        vn_add(world, body, vn_solid);
    }
    for (int i = 0; i < 10; i++) vn_tick(world, NULL);
    uint64_t hash = vn_hash(world);
    vn_world_free(world);
    return hash;
}

int main(void) {
    int tasks = 0;
    uint64_t alone = hash_of_a_crowd(&(vn_world_desc){.threads = 1});
    uint64_t helped =
        hash_of_a_crowd(&(vn_world_desc){.threads = 1 + HELPERS, .jobs = {run_job, &tasks}});
    printf("the host ran %d tasks, and the hashes %s\n", tasks,
           alone && alone == helped ? "agree" : "differ");
    return 0;
}
