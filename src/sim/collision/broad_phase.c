// The shorter list goes into the grid, and the longer one streams past it as probes, rank by rank.
// Before each rank the grid admits those below it, so every body is drawn or sifted only once.
#include "sim/collision/broad_phase.h"

#include "base/workers.h"
#include "sim/collision/probe.h"

// What a probe and a collision cost, in rows of motion.
enum { PROBE_COST = 2, COLLISION_COST = 64 };

// The probes of one rank.
typedef struct search_job {
    vni_pair_search search;
    uint32_t first_page, page_count, rows, task_count;
} search_job;

static void probe_task(void *context, int task) {
    const search_job *j = context;
    vni_task_results *results = &j->search.broad_phase->tasks[task];
    uint32_t first = j->first_page + j->page_count * (uint32_t)task / j->task_count;
    uint32_t end = j->first_page + j->page_count * ((uint32_t)task + 1) / j->task_count;
    if (!results->done) vni_probe_pages(&j->search, first, end, &results->list);
}

static bool forget_probes(vn_world *world, vni_broad_phase *broad_phase, uint32_t rows) {
    if (!VNI_RESERVE(vni_allocator_of(world), &broad_phase->last_probe, rows)) return false;
    memset(broad_phase->last_probe.items, 0xff, rows * sizeof *broad_phase->last_probe.items);
    return true;
}

// Runs the tasks until each had room for all that it found, or they have found too many.
static bool run_tasks(vn_world *world, search_job *j) {
    const int task_count = (int)j->task_count;
    vni_broad_phase *broad_phase = j->search.broad_phase;
    vni_task_results *tasks = broad_phase->tasks;
    for (int i = 0; i < task_count; i++) {
        tasks[i].done = false;
        tasks[i].list.count = j->rows / j->task_count / 32 + 64; // a guess
    }
    for (bool all_done = false; !all_done;) {
        uint32_t found = broad_phase->collisions.count;
        for (int i = 0; i < task_count; i++) {
            if (!VNI_RESERVE(vni_allocator_of(world), &tasks[i].list, tasks[i].list.count))
                return false;
            if (!tasks[i].done) tasks[i].list.count = 0;
            found += tasks[i].list.count;
        }
        if (broad_phase->distinct && !forget_probes(world, broad_phase, j->search.indexed->rows))
            return false;
        atomic_store(&broad_phase->found, found);
        vni_workers_run(world->workers, probe_task, j, task_count);
        if (!vni_within_limit(broad_phase)) break;
        all_done = true;
        for (int i = 0; i < task_count; i++) {
            tasks[i].done = tasks[i].list.count <= tasks[i].list.capacity;
            all_done &= tasks[i].done;
        }
    }
    return true;
}

static uint32_t task_count_of(const vn_world *world, const search_job *j) {
    const vni_broad_phase *broad_phase = j->search.broad_phase;
    if (broad_phase->distinct) return 1;
    size_t pairs = broad_phase->found_earlier < j->rows ? broad_phase->found_earlier : j->rows;
    size_t cost = (size_t)j->rows * PROBE_COST + pairs * COLLISION_COST;
    uint32_t tasks = (uint32_t)vni_task_count(world, cost);
    return tasks < j->page_count ? tasks : j->page_count;
}

static bool probe_rank(vn_world *world, search_job *j) {
    vni_collision_list *collisions = &j->search.broad_phase->collisions;
    j->task_count = task_count_of(world, j);
    if (!run_tasks(world, j)) return false;
    for (uint32_t i = 0; i < j->task_count && vni_within_limit(j->search.broad_phase); i++) {
        const vni_collision_list *list = &j->search.broad_phase->tasks[i].list;
        VNI_ASSERT(list->count <= list->capacity);
        if (list->count == 0) continue;
        if (!VNI_RESERVE(vni_allocator_of(world), collisions,
                         (size_t)collisions->count + list->count))
            return false;
        memcpy(collisions->items + collisions->count, list->items,
               list->count * sizeof *list->items);
        collisions->count += list->count;
    }
    return true;
}

// The first page from `page` on whose rank is at least `rank`.
static uint32_t page_of_rank(const vni_body_list *list, uint32_t page, int32_t rank) {
    while (page < list->pages.count && list->pages.items[page].rank < rank) page++;
    return page;
}

// False if memory ran out.
static bool search(vn_world *world, vni_broad_phase *broad_phase, const vni_body_list *indexed,
                   const vni_body_list *probes) {
    const vni_body_page *pages = probes->pages.items;
    uint32_t admitted = page_of_rank(indexed, 0, pages->rank);
    if (!vni_grid_index(&broad_phase->grid, world, indexed, probes, admitted)) return false;
    search_job j = {{world, world->kernels, broad_phase, indexed, probes,
                     vni_seam_of(&world->globals->bounds)}};
    for (uint32_t first = 0, end; first < probes->pages.count; first = end) {
        end = page_of_rank(probes, first, pages[first].rank + 1);
        admitted = page_of_rank(indexed, admitted, pages[first].rank);
        vni_grid_admit(&broad_phase->grid, admitted);
        j.first_page = first;
        j.page_count = end - first;
        j.rows =
            pages[end - 1].before + (uint32_t)pages[end - 1].bodies.count - pages[first].before;
        if (!probe_rank(world, &j)) return false;
        if (!vni_within_limit(broad_phase)) break;
    }
    return true;
}

bool vni_find_collisions(vn_world *world, vni_broad_phase *broad_phase) {
    vni_body_list *lists = broad_phase->lists;
    bool within_limit = true;
    if (lists[0].rows > 0 && lists[1].rows > 0) {
        bool searched = vni_cover_list(&broad_phase->covers, world, &lists[0], 0) &&
                        vni_cover_list(&broad_phase->covers, world, &lists[1], 1);
        int shorter = lists[1].rows < lists[0].rows;
        for (int i = 0; searched && shorter == 1 && i < 2; i++) vni_body_list_reverse(&lists[i]);
        searched = searched && search(world, broad_phase, &lists[shorter], &lists[!shorter]);
        within_limit = !vni_check_alloc(world, searched) || vni_within_limit(broad_phase);
    }
    for (int i = 0; i < 2; i++) vni_body_list_clear(&lists[i]);
    return within_limit;
}

void vni_sort_collisions(vni_keyed *order, const vni_collision_list *list) {
    const vni_collision *collisions = list->items;
    const uint32_t count = list->count;
    for (uint32_t i = 0; i < count; i++) order[i] = (vni_keyed){collisions[i].serials[0], i};
    vni_sort_keyed(order, order + count, count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order[end].key == order[first].key) end++;
        if (end - first == 1) continue;
        for (uint32_t i = first; i < end; i++) order[i].key = collisions[order[i].value].serials[1];
        vni_sort_keyed(order + first, order + count, end - first);
    }
}

void vni_broad_phase_free(vni_broad_phase *broad_phase, const vn_allocator *allocator) {
    for (int i = 0; i < 2; i++) vni_free(allocator, broad_phase->lists[i].pages.items);
    vni_free(allocator, broad_phase->collisions.items);
    vni_covers_free(&broad_phase->covers, allocator);
    vni_grid_free(&broad_phase->grid, allocator);
    vni_free(allocator, broad_phase->last_probe.items);
    for (int i = 0; i < VNI_MAX_TASKS; i++) vni_free(allocator, broad_phase->tasks[i].list.items);
}
