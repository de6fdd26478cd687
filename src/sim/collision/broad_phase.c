// The shorter list goes into the grid, and the longer one streams past it as probes, rank by rank.
// Before each rank the grid admits those below it, so every body is drawn or sifted only once.
#include "sim/collision/broad_phase.h"

// What a probe and a collision cost, in rows of motion.
enum { PROBE_COST = 2, COLLISION_COST = 64 };

// The probes of one rank.
typedef struct search_job {
    const vn_world *world;
    vni_broad_phase *broad_phase;
    const vni_body_list *indexed;
    const vni_body_page *pages;
    uint32_t page_count, rows;
} search_job;

static void probe_page(void *context, int task, uint32_t page) {
    const search_job *j = context;
    vni_task_results *results = &j->broad_phase->tasks[task];
    if (results->done) return;
    vni_probe_page(j->world, j->broad_phase, j->indexed, &j->pages[page], &results->list);
}

static bool forget_probes(vn_world *world, vni_broad_phase *broad_phase) {
    uint32_t slots = world->store.slots.count;
    if (!VNI_RESERVE(vni_allocator_of(world), &broad_phase->last_probe, slots)) return false;
    memset(broad_phase->last_probe.items, 0xff, slots * sizeof *broad_phase->last_probe.items);
    return true;
}

// Runs the tasks until each had room for all that it found, or they have found too many.
static bool run_tasks(vn_world *world, search_job *j, int task_count) {
    vni_broad_phase *broad_phase = j->broad_phase;
    vni_task_results *tasks = broad_phase->tasks;
    for (int i = 0; i < task_count; i++) {
        tasks[i].done = false;
        tasks[i].list.count = j->rows / (uint32_t)task_count / 32 + 64; // a guess
    }
    for (bool all_done = false; !all_done;) {
        uint32_t found = broad_phase->collisions.count;
        for (int i = 0; i < task_count; i++) {
            if (!VNI_RESERVE(vni_allocator_of(world), &tasks[i].list, tasks[i].list.count))
                return false;
            if (!tasks[i].done) tasks[i].list.count = 0;
            found += tasks[i].list.count;
        }
        if (broad_phase->distinct && !forget_probes(world, broad_phase)) return false;
        atomic_store(&broad_phase->found, found);
        vni_share_pages(world, j->page_count, task_count, probe_page, j);
        if (!vni_within_limit(broad_phase)) break;
        all_done = true;
        for (int i = 0; i < task_count; i++) {
            tasks[i].done = tasks[i].list.count <= tasks[i].list.capacity;
            all_done &= tasks[i].done;
        }
    }
    return true;
}

static int task_count_of(const search_job *j) {
    if (j->broad_phase->distinct) return 1;
    size_t pairs =
        j->broad_phase->found_earlier < j->rows ? j->broad_phase->found_earlier : j->rows;
    int tasks = vni_task_count(j->world, (size_t)j->rows * PROBE_COST + pairs * COLLISION_COST);
    return (uint32_t)tasks < j->page_count ? tasks : (int)j->page_count;
}

static bool probe_rank(vn_world *world, search_job *j) {
    vni_collision_list *collisions = &j->broad_phase->collisions;
    int task_count = task_count_of(j);
    if (!run_tasks(world, j, task_count)) return false;
    for (int i = 0; i < task_count && vni_within_limit(j->broad_phase); i++) {
        const vni_collision_list *list = &j->broad_phase->tasks[i].list;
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
    for (uint32_t first = 0, end; first < probes->pages.count; first = end) {
        end = page_of_rank(probes, first, pages[first].rank + 1);
        admitted = page_of_rank(indexed, admitted, pages[first].rank);
        vni_grid_admit(&broad_phase->grid, admitted);
        uint32_t rows =
            pages[end - 1].before + (uint32_t)pages[end - 1].bodies.count - pages[first].before;
        search_job j = {world, broad_phase, indexed, pages + first, end - first, rows};
        if (!probe_rank(world, &j)) return false;
        if (!vni_within_limit(broad_phase)) break;
    }
    return true;
}

bool vni_find_collisions(vn_world *world, vni_broad_phase *broad_phase) {
    vni_body_list *lists = broad_phase->lists;
    bool within_limit = true;
    if (lists[0].rows > 0 && lists[1].rows > 0) {
        int shorter = lists[1].rows < lists[0].rows;
        for (int i = 0; shorter == 1 && i < 2; i++) vni_body_list_reverse(&lists[i]);
        bool searched = search(world, broad_phase, &lists[shorter], &lists[!shorter]);
        within_limit = !vni_check_alloc(world, searched) || vni_within_limit(broad_phase);
    }
    for (int i = 0; i < 2; i++) vni_body_list_clear(&lists[i]);
    return within_limit;
}

void vni_broad_phase_free(vni_broad_phase *broad_phase, const vn_allocator *allocator) {
    for (int i = 0; i < 2; i++) vni_free(allocator, broad_phase->lists[i].pages.items);
    vni_free(allocator, broad_phase->collisions.items);
    vni_grid_free(&broad_phase->grid, allocator);
    vni_free(allocator, broad_phase->last_probe.items);
    for (int i = 0; i < VNI_MAX_TASKS; i++) vni_free(allocator, broad_phase->tasks[i].list.items);
}
