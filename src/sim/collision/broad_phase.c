// The shorter list goes into the grid, and the longer one streams past it as probes.
#include "sim/collision/broad_phase.h"

#include "sim/collision/friends.h"
#include "sim/collision/narrow_phase.h"
#include "sim/world.h"

typedef struct search_job {
    const vn_world *world;
    vni_broad_phase *broad_phase;
    const vni_body_list *indexed, *probes;
    bool teammates;
} search_job;

typedef struct probe_context {
    const search_job *job;
    vni_collision_list *found;
    const vni_body_page *page;
    const vni_probes *probes;
    const uint32_t *rows; // of the probes, in their page
    const vni_band *band;
} probe_context;

// Probes are searched one at a time for this, so that those of one pair come together.
static bool is_repeat(vni_broad_phase *broad_phase, vni_ref probe, vni_ref other) {
    uint32_t *last = &broad_phase->last_probe.items[vni_ref_slot(other)];
    if (*last == vni_ref_slot(probe)) return true;
    *last = vni_ref_slot(probe);
    return false;
}

static void add_collision(const probe_context *p, vni_ref a, vni_ref b, float time) {
    if (!vni_row_lives(a.table, a.row)) return;
    // A shot does collide with its shooter, which may strike or sense it.
    vni_friends friends = {p->job->teammates ? 0 : a.table->key.team, vni_root_slot(a),
                           VNI_MISSING};
    if (vni_is_friend(&friends, b)) return;

    VNI_ASSERT(vni_row_lives(b.table, b.row));
    VNI_ASSERT(time >= 0 && time <= 1);
    bool a_older = vni_serial_at(a.table, a.row) < vni_serial_at(b.table, b.row);
    vni_collision collision = {time, vni_ref_slot(a_older ? a : b), vni_ref_slot(a_older ? b : a)};
    if (p->job->broad_phase->distinct) {
        if (is_repeat(p->job->broad_phase, a, b)) return;
        p->job->broad_phase->last_found = collision;
    }
    if (p->found->count < p->found->capacity) p->found->items[p->found->count] = collision;
    p->found->count++;
}

typedef struct candidate {
    uint32_t row, id;
} candidate;

static size_t keep_overlapping(candidate *kept, const probe_context *p, const vni_pair *pairs,
                               size_t count) {
    const vni_grid *grid = &p->job->broad_phase->grid;
    const vni_probes *probes = p->probes;
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t probe = pairs[i].probe;
        uint32_t index = p->band->sorted_indices[pairs[i].entry];
        vni_sphere other = vni_sphere_at(&p->band->spheres, index);
        vn_vec3 offset = {other.x - probes->x[probe], other.y - probes->y[probe],
                          (other.z - probes->z[probe]) * grid->z_scale};
        float radius_sum = other.radius + probes->radius[probe] + grid->margin;
        offset = vni_wrap_offset(&grid->seam, offset);
        kept[kept_count] = (candidate){p->rows[probe], p->band->ids[index]};
        kept_count += vn_dot(offset, offset) <= radius_sum * radius_sum;
    }
    return kept_count;
}

static bool within_limit(vni_broad_phase *broad_phase) {
    return atomic_load(&broad_phase->found) <= VNI_MAX_COLLISIONS;
}

// All but the last loop have no branch to guess at, so their cache misses overlap.
static bool test_pairs(void *context, const vni_pair *pairs, size_t count) {
    const probe_context *p = context;
    const vni_body_list *indexed = p->job->indexed;
    candidate near[VNI_MAX_PAIRS];
    vni_path relative[VNI_MAX_PAIRS];
    VNI_ASSERT(count <= VNI_MAX_PAIRS);
    uint32_t found_before = p->found->count;
    count = keep_overlapping(near, p, pairs, count);
    for (size_t i = 0; i < count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): as many were written as counted
        vni_path a = vni_path_at(&p->page->bodies, near[i].row);
        vni_path b = vni_path_at(&vni_page_of(indexed, near[i].id)->bodies, vni_row_of(near[i].id));
        relative[i] =
            (vni_path){vn_minus(b.end, a.end), vn_minus(b.step, a.step), a.radius + b.radius};
    }
    for (size_t i = 0; i < count; i++) {
        float time = vni_time_of_impact(&p->job->broad_phase->grid.seam, relative[i].end,
                                        relative[i].step, relative[i].radius);
        if (time < 0) continue;
        vni_ref probe = {p->page->first.table, p->page->first.row + near[i].row};
        add_collision(p, probe, vni_body_ref(indexed, near[i].id), time);
    }
    if (p->found->count == found_before) return true;
    atomic_fetch_add(&p->job->broad_phase->found, p->found->count - found_before);
    return within_limit(p->job->broad_phase);
}

static void search(probe_context *p, vni_probes *probes, const uint32_t *rows, int count) {
    const vni_kernels *kernels = p->job->world->kernels;
    const vni_grid *grid = &p->job->broad_phase->grid;
    const vni_spheres columns = vni_probe_columns(probes);
    VNI_ASSERT(count > 0 && count <= VNI_BATCH);
    kernels->grid.wrap_spheres(&columns, &grid->seam, count);
    probes->count = count;
    probes->after = 0;
    p->probes = probes;
    p->rows = rows;
    vni_pairs pairs; // an initialiser would clear all its items
    pairs.visit = test_pairs;
    pairs.context = p;
    for (p->band = grid->bands; p->band < grid->bands + VNI_MAX_BANDS; p->band++) {
        if (p->band->count) kernels->grid.search(&pairs, grid, p->band, probes);
    }
}

// Searches along a long path, and returns its last piece for the caller to search with the rest.
static vni_sphere search_pieces(probe_context *p, uint32_t row, float length) {
    vni_path path = vni_path_at(&p->page->bodies, row);
    int pieces = vni_piece_count(path, length, &p->job->broad_phase->grid.seam);
    vni_probes probes;
    const vni_spheres columns = vni_probe_columns(&probes);
    uint32_t rows[VNI_BATCH];
    for (int piece = 1; piece < pieces;) {
        int count = 0;
        for (; count < VNI_BATCH && piece < pieces; count++) {
            vni_put_sphere(&columns, (size_t)count, vni_piece_sphere(path, piece++, pieces));
            rows[count] = row;
        }
        search(p, &probes, rows, count);
    }
    return vni_piece_sphere(path, 0, pieces);
}

static void probe_rows(probe_context *p, const uint32_t *rows, int count) {
    const vni_grid *grid = &p->job->broad_phase->grid;
    vni_probes probes;
    const vni_spheres columns = vni_probe_columns(&probes);
    p->job->world->kernels->grid.bounding_spheres_of_rows(&columns, &p->page->bodies, rows, count);
    float length = 2 * (grid->first_band_radius + grid->probe_radius);
    int any_long = 0;
    for (int i = 0; i < count; i++) any_long |= -(probes.radius[i] > length);
    for (int i = 0; any_long && i < count; i++) {
        if (probes.radius[i] > length) {
            vni_put_sphere(&columns, (size_t)i, search_pieces(p, rows[i], length));
        }
    }
    search(p, &probes, rows, count);
}

static void probe_page(void *context, int task, uint32_t page) {
    const search_job *j = context;
    vni_task_results *results = &j->broad_phase->tasks[task];
    if (results->done) return;
    probe_context p = {j, &results->list, &j->probes->pages.items[page]};
    uint32_t rows[VNI_PAGE_ROWS];
    int survivors = j->world->kernels->grid.sift(rows, &j->broad_phase->grid, &p.page->bodies);
    int batch = j->broad_phase->distinct ? 1 : VNI_BATCH;
    for (int first = 0; first < survivors && within_limit(j->broad_phase); first += batch) {
        probe_rows(&p, rows + first, survivors - first < batch ? survivors - first : batch);
    }
}

static bool forget_probes(vn_world *world, vni_broad_phase *broad_phase) {
    uint32_t slots = world->store.slots.count;
    if (!VNI_RESERVE(vni_allocator_of(world), &broad_phase->last_probe, slots)) return false;
    memset(broad_phase->last_probe.items, 0xff, slots * sizeof *broad_phase->last_probe.items);
    return true;
}

// Runs the tasks until each had room for all that it found, or they have found too many.
static bool run_tasks(vn_world *world, search_job *j, int task_count, uint32_t found_before) {
    vni_broad_phase *broad_phase = j->broad_phase;
    vni_task_results *tasks = broad_phase->tasks;
    for (int i = 0; i < task_count; i++) {
        tasks[i].done = false;
        tasks[i].list.count = j->probes->rows / (uint32_t)task_count / 32 + 64; // a guess
    }
    for (bool all_done = false; !all_done;) {
        uint32_t found = found_before;
        for (int i = 0; i < task_count; i++) {
            if (!VNI_RESERVE(vni_allocator_of(world), &tasks[i].list, tasks[i].list.count))
                return false;
            if (!tasks[i].done) tasks[i].list.count = 0;
            found += tasks[i].list.count;
        }
        if (broad_phase->distinct && !forget_probes(world, broad_phase)) return false;
        atomic_store(&broad_phase->found, found);
        vni_share_pages(world, j->probes->pages.count, task_count, probe_page, j);
        if (!within_limit(broad_phase)) break;
        all_done = true;
        for (int i = 0; i < task_count; i++) {
            tasks[i].done = tasks[i].list.count <= tasks[i].list.capacity;
            all_done &= tasks[i].done;
        }
    }
    return true;
}

static bool probe_all(vn_world *world, search_job *j, vni_collision_list *collisions) {
    int task_count = j->broad_phase->distinct ? 1 : vni_task_count(world, j->probes->rows);
    if (!run_tasks(world, j, task_count, collisions->count)) return false;
    for (int i = 0; i < task_count && within_limit(j->broad_phase); i++) {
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

bool vni_find_collisions(vn_world *world, vni_broad_phase *broad_phase, const vni_body_list *a,
                         const vni_body_list *b, bool teammates, vni_collision_list *collisions) {
    if (a->rows == 0 || b->rows == 0) return true;
    search_job j = {world, broad_phase, a->rows <= b->rows ? a : b, a->rows <= b->rows ? b : a,
                    teammates};
    float probe_radius = vni_sample_radii(j.probes).large;
    bool searched = vni_grid_build(&broad_phase->grid, world, j.indexed, probe_radius, true) &&
                    probe_all(world, &j, collisions);
    return !vni_check_alloc(world, searched) || within_limit(broad_phase);
}

void vni_broad_phase_free(vni_broad_phase *broad_phase, const vn_allocator *allocator) {
    vni_grid_free(&broad_phase->grid, allocator);
    vni_free(allocator, broad_phase->last_probe.items);
    for (int i = 0; i < VNI_MAX_TASKS; i++) vni_free(allocator, broad_phase->tasks[i].list.items);
}
