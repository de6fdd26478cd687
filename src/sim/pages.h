// Work on tables page by page, shared among threads where there is enough of it.
#ifndef VNI_PAGES_H
#define VNI_PAGES_H

#include "sim/kernels/kernels.h"
#include "sim/world.h"

enum { VNI_MAX_TASKS = 64 };

// Into how many tasks to cut work on that many rows: 1 for all but large worlds.
int vni_task_count(const vn_world *world, size_t rows);

// Calls `work` for each number below `pages`, cut into so many tasks, maybe on several threads.
typedef void vni_task_work(void *context, int task, uint32_t page);
void vni_share_pages(vn_world *world, uint32_t pages, int tasks, vni_task_work *work,
                     void *context);

// Calls `work` for each page of a table, maybe on several threads. It may write only to its page.
typedef void vni_page_work(const void *context, vni_table *table, uint32_t page);
void vni_each_page(vn_world *world, vni_table *table, vni_page_work *work, const void *context);

// The same for several tables at once, so that many small ones keep the threads as busy as a large
// one. A row's `cost` is in rows of plain motion, which is the unit of vni_task_count.
typedef struct vni_table_work {
    vni_table *table;
    const void *context;
    uint32_t cost;
} vni_table_work;

void vni_each_page_of(vn_world *world, const vni_table_work *tables, int count,
                      vni_page_work *work);

// Gives `count` lanes from `lane` on their own pages; false if memory ran out.
bool vni_own_lanes(vn_world *world, vni_table *table, int lane, int count);

vni_bodies vni_bodies_of(const vn_world *world, const vni_table *table, uint32_t page);

#endif
