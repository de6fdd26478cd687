#include "sim/pages.h"

#include "base/workers.h"
#include "sim/world.h"

// Below this, handing work to another thread takes longer than doing it.
enum { ROWS_A_TASK = 32 * 1024, TASKS_A_THREAD = 8 };

int vni_task_count(const vn_world *world, size_t rows) {
    int threads = vni_workers_threads(world->workers);
    size_t tasks = threads > 1 ? rows / ROWS_A_TASK : 1;
    size_t most =
        threads * TASKS_A_THREAD < VNI_MAX_TASKS ? (size_t)threads * TASKS_A_THREAD : VNI_MAX_TASKS;
    if (tasks > most) tasks = most;
    return tasks > 1 ? (int)tasks : 1;
}

typedef struct page_job {
    uint32_t pages, tasks;
    vni_task_work *work;
    void *context;
} page_job;

static void work_on_share(void *context, int task) {
    const page_job *job = context;
    uint32_t end = job->pages * ((uint32_t)task + 1) / job->tasks;
    for (uint32_t page = job->pages * (uint32_t)task / job->tasks; page < end; page++) {
        job->work(job->context, task, page);
    }
}

void vni_share_pages(vn_world *world, uint32_t pages, int tasks, vni_task_work *work,
                     void *context) {
    page_job job = {pages, (uint32_t)tasks, work, context};
    vni_workers_run(world->workers, work_on_share, &job, tasks);
}

typedef struct table_job {
    const vni_table_work *tables;
    vni_page_work *work;
    uint32_t pages, tasks;
} table_job;

// The pages of all tables are numbered in one row, and a task takes a stretch of that.
static void work_on_tables(void *context, int task) {
    const table_job *job = context;
    uint32_t page = job->pages * (uint32_t)task / job->tasks;
    uint32_t left = job->pages * ((uint32_t)task + 1) / job->tasks - page;
    for (const vni_table_work *at = job->tables; left > 0; at++) {
        uint32_t pages = vni_table_pages(at->table);
        for (; page < pages && left > 0; page++, left--) job->work(at->context, at->table, page);
        if (left > 0) page -= pages;
    }
}

void vni_each_page_of(vn_world *world, const vni_table_work *tables, int count,
                      vni_page_work *work) {
    table_job job = {tables, work};
    size_t cost = 0;
    for (int i = 0; i < count; i++) {
        job.pages += vni_table_pages(tables[i].table);
        cost += (size_t)tables[i].table->count * tables[i].cost;
    }
    job.tasks = (uint32_t)vni_task_count(world, cost);
    vni_workers_run(world->workers, work_on_tables, &job, (int)job.tasks);
}

void vni_each_page(vn_world *world, vni_table *table, vni_page_work *work, const void *context) {
    vni_each_page_of(world, &(vni_table_work){table, context, 1}, 1, work);
}

bool vni_own_lanes(vn_world *world, vni_table *table, int lane, int count) {
    for (int i = lane; i < lane + count; i++) {
        if (!vni_lane_shared(table, i)) continue;
        if (!vni_check_alloc(world, vni_table_own(table, vni_allocator_of(world), i))) return false;
    }
    return true;
}

vni_bodies vni_bodies_of(const vn_world *world, const vni_table *table, uint32_t page) {
    vni_bodies bodies = {.radius = vni_floats(table, VNI_RADIUS, page),
                         .dt = world->dt,
                         .count = (int)vni_page_rows(table, page)};
    for (int axis = 0; axis < 3; axis++) {
        bodies.position[axis] = vni_floats(table, VNI_POSITION + axis, page);
        bodies.velocity[axis] = vni_floats(table, VNI_VELOCITY + axis, page);
        bodies.step[axis] = vni_floats(table, VNI_STEP + axis, page);
    }
    return bodies;
}
