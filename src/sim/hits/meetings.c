// The smaller side goes into the grid, and the larger one streams past it as probes.
#include "sim/hits/meetings.h"

#include "base/workers.h"
#include "sim/hits/sweep.h"

enum { SAMPLES = 32, MAX_PIECES = 1024 };

typedef struct job {
    const vn_world *world;
    vni_finder *finder;
    const vni_side *probes;
    bool teammates;
    float piece; // a path that is much longer than this is cut into pieces of this length
    uint32_t pages, tasks;
} job;

// The sizes of a side's bodies, from a few of them: the usual one, and one that few exceed.
typedef struct sizes {
    float median, ample;
} sizes;

static sizes sample_sizes(const vn_world *world, const vni_side *side) {
    float radii[SAMPLES];
    size_t count = side->rows < SAMPLES ? side->rows : SAMPLES;
    size_t passed = 0;
    vni_table *const *table = side->tables.items;
    for (size_t i = 0; i < count; i++) {
        size_t row = (2 * i + 1) * (side->rows / count) / 2;
        while (row - passed >= (*table)->count) passed += (*table++)->count;
        vni_ref ref = {*table, (uint32_t)(row - passed)};
        float radius = vni_enclose(vni_lanes3(ref, VNI_POSITION), vni_step_of(world, ref),
                                   vni_lane(ref, VNI_RADIUS).f)
                           .radius;
        size_t at = i;
        for (; at > 0 && radii[at - 1] > radius; at--) radii[at] = radii[at - 1];
        radii[at] = radius;
    }
    if (count == 0) return (sizes){1, 1};
    float most = radii[count * 7 / 8];
    return (sizes){radii[count / 2], 1.02f * vni_min(radii[count - 1], 1.5f * most)};
}

// A body far faster than the rest would have a sphere that holds thousands that it never meets.
// Its path is covered by a row of small spheres instead.
typedef struct path {
    vn_vec3 end, step;
    float radius;
    int pieces;
} path;

static path path_of(const vn_world *world, vni_ref ref, float piece) {
    path p = {vni_lanes3(ref, VNI_POSITION), vni_step_of(world, ref), vni_lane(ref, VNI_RADIUS).f,
              1};
    float pieces = vn_length(p.step) / vni_max(piece, 2 * p.radius);
    if (pieces > 2) p.pieces = (int)vni_min(pieces + 1, MAX_PIECES);
    return p;
}

static vni_sphere piece_of(const path *p, int index) {
    vn_vec3 step = vn_times(p->step, 1 / (float)p->pieces);
    vn_vec3 end = vn_minus(p->end, vn_times(step, (float)index));
    return vni_enclose(end, step, vni_padded(p->radius, p->step.x, p->step.y, p->step.z));
}

static bool add_path(vn_world *world, const job *j, vni_ref ref) {
    vni_grid *grid = &j->finder->grid;
    path p = path_of(world, ref, j->piece);
    vni_spheres room;
    if (!vni_grid_room(grid, vni_allocator_of(world), (uint32_t)p.pieces, &room)) return false;
    for (int i = 0; i < p.pieces; i++) {
        vni_grid_put(grid, &room, (uint32_t)i, piece_of(&p, i), vni_ref_slot(ref));
    }
    grid->spheres.count += (uint32_t)p.pieces;
    return true;
}

// The kernel writes straight into the grid. Rows that are holes, long or beyond a seam are then
// taken out again, which for most pages is none.
static bool add_page(vn_world *world, const job *j, vni_table *table, uint32_t page) {
    vni_grid *grid = &j->finder->grid;
    vni_bodies bodies = vni_bodies_of(world, table, page);
    uint32_t count = (uint32_t)bodies.count;
    vni_spheres room;
    if (!vni_grid_room(grid, vni_allocator_of(world), count, &room)) return false;
    world->kernels->enclose(&room, &bodies);
    memcpy(room.id, vni_page(table, VNI_SLOT, page), count * sizeof *room.id);

    uint8_t odd[VNI_PAGE_ROWS] = {0};
    world->kernels->flag_outside(odd, room.x, vni_seam_range(&grid->seam, 0), bodies.count);
    world->kernels->flag_outside(odd, room.y, vni_seam_range(&grid->seam, 1), bodies.count);
    world->kernels->flag_outside(odd, room.radius, (vni_range){0, j->piece, 0}, bodies.count);
    for (uint32_t i = 0; table->holes.count && i < count; i++) odd[i] |= room.id[i] >= VNI_HOLE;
    uint16_t rows[VNI_PAGE_ROWS];
    uint32_t odd_count = 0;
    for (const uint8_t *at = odd; (at = memchr(at, 1, count - (size_t)(at - odd))) != NULL; at++) {
        rows[odd_count++] = (uint16_t)(at - odd);
    }
    for (uint32_t i = odd_count; i-- > 0;) {
        count--;
        vni_sphere last = {room.x[count], room.y[count], room.z[count], room.radius[count]};
        vni_grid_put(grid, &room, rows[i], last, room.id[count]);
    }
    grid->spheres.count += count;
    for (uint32_t i = 0; i < odd_count; i++) {
        vni_ref ref = {table, (page << VNI_PAGE_SHIFT) + rows[i]};
        if (vni_row_lives(table, ref.row) && !add_path(world, j, ref)) return false;
    }
    return true;
}

static bool fill_grid(vn_world *world, const job *j, const vni_side *side) {
    vni_grid_start(&j->finder->grid, &world->globals->bounds);
    vni_spheres room;
    if (!vni_grid_room(&j->finder->grid, vni_allocator_of(world), (uint32_t)side->rows, &room)) {
        return false;
    }
    for (uint32_t i = 0; i < side->tables.count; i++) {
        vni_table *table = side->tables.items[i];
        for (uint32_t page = 0; page < vni_table_pages(table); page++) {
            if (!add_page(world, j, table, page)) return false;
        }
    }
    return true;
}

typedef struct prober {
    const job *job;
    vni_meeting_list *found;
    vni_ref probe;
} prober;

static void test_pair(void *context, uint32_t other_slot) {
    const prober *p = context;
    const vn_world *world = p->job->world;
    vni_ref a = p->probe;
    vni_ref b = vni_ref_of(&world->store, other_slot);
    vn_name team = a.table->key.team;
    if (!vni_row_lives(a.table, a.row) ||
        (team && team == b.table->key.team && !p->job->teammates)) {
        return;
    }
    float time =
        vni_first_meeting(&p->job->finder->grid.seam,
                          vn_minus(vni_lanes3(b, VNI_POSITION), vni_lanes3(a, VNI_POSITION)),
                          vn_minus(vni_step_of(world, b), vni_step_of(world, a)),
                          vni_lane(a, VNI_RADIUS).f + vni_lane(b, VNI_RADIUS).f);
    if (time < 0 || vni_ref_slot(vni_root_of(world, a)) == vni_ref_slot(vni_root_of(world, b)))
        return;
    bool a_older = vni_serial_at(a.table, a.row) < vni_serial_at(b.table, b.row);
    uint32_t slot = vni_ref_slot(a);
    vni_meeting meeting = {time, a_older ? slot : other_slot, a_older ? other_slot : slot};
    if (p->found->count < p->found->capacity) p->found->items[p->found->count] = meeting;
    if (p->found->count < UINT32_MAX) p->found->count++;
}

static void probe_page(prober *p, vni_table *table, uint32_t page) {
    const vn_world *world = p->job->world;
    const vni_grid *grid = &p->job->finder->grid;
    vni_bodies b = vni_bodies_of(world, table, page);
    uint16_t rows[VNI_PAGE_ROWS];
    int survivors = world->kernels->sift(rows, grid, &b);
    for (int i = 0; i < survivors; i++) {
        int row = rows[i];
        p->probe = (vni_ref){table, (page << VNI_PAGE_SHIFT) + rows[i]};
        vn_vec3 end = {b.position[0][row], b.position[1][row], b.position[2][row]};
        vn_vec3 step = {b.velocity[0][row] * b.dt + b.step[0][row],
                        b.velocity[1][row] * b.dt + b.step[1][row],
                        b.velocity[2][row] * b.dt + b.step[2][row]};
        vni_sphere sphere = vni_enclose(end, step, b.radius[row]);
        if (sphere.radius <= 4 * p->job->piece) {
            world->kernels->search(grid, sphere, test_pair, p);
            continue;
        }
        path long_path = path_of(world, p->probe, 4 * p->job->piece);
        for (int piece = 0; piece < long_path.pieces; piece++) {
            world->kernels->search(grid, piece_of(&long_path, piece), test_pair, p);
        }
    }
}

static void probe_share(void *context, int task) {
    const job *j = context;
    vni_findings *findings = &j->finder->tasks[task];
    if (findings->done) return;
    findings->list.count = 0;
    prober p = {j, &findings->list, {0}};
    uint32_t first = j->pages * (uint32_t)task / j->tasks;
    uint32_t end = j->pages * ((uint32_t)task + 1) / j->tasks;
    for (uint32_t i = 0, passed = 0; i < j->probes->tables.count && passed < end; i++) {
        vni_table *table = j->probes->tables.items[i];
        uint32_t pages = vni_table_pages(table);
        for (uint32_t page = first > passed ? first - passed : 0;
             page < pages && passed + page < end; page++) {
            probe_page(&p, table, page);
        }
        passed += pages;
    }
}

static bool probe_all(vn_world *world, job *j, vni_meeting_list *meetings) {
    const vn_allocator *allocator = vni_allocator_of(world);
    for (uint32_t i = 0; i < j->tasks; i++) {
        j->finder->tasks[i].done = false;
        j->finder->tasks[i].list.count =
            (uint32_t)(j->probes->rows / j->tasks / 32) + 64; // a guess
    }
    for (bool all_done = false; !all_done;) {
        for (uint32_t i = 0; i < j->tasks; i++) {
            vni_meeting_list *list = &j->finder->tasks[i].list;
            if (!VNI_RESERVE(allocator, list, list->count)) return false;
        }
        vni_workers_run(world->workers, probe_share, j, (int)j->tasks);
        all_done = true;
        for (uint32_t i = 0; i < j->tasks; i++) {
            vni_findings *findings = &j->finder->tasks[i];
            findings->done = findings->list.count <= findings->list.capacity;
            all_done &= findings->done;
        }
    }
    for (uint32_t i = 0; i < j->tasks; i++) {
        const vni_meeting_list *list = &j->finder->tasks[i].list;
        if (list->count == 0) continue;
        if (!VNI_RESERVE(allocator, meetings, (size_t)meetings->count + list->count)) return false;
        memcpy(meetings->items + meetings->count, list->items, list->count * sizeof *list->items);
        meetings->count += list->count;
    }
    return true;
}

void vni_find_meetings(vn_world *world, vni_finder *finder, const vni_side *a, const vni_side *b,
                       bool teammates, vni_meeting_list *meetings) {
    if (a->rows == 0 || b->rows == 0) return;
    const vni_side *indexed = a->rows <= b->rows ? a : b;
    job j = {
        .world = world, .finder = finder, .probes = indexed == a ? b : a, .teammates = teammates};
    float typical = sample_sizes(world, indexed).median;
    float reach = sample_sizes(world, j.probes).ample;
    j.piece = 2 * (typical + reach);
    j.tasks = (uint32_t)vni_task_count(world, j.probes->rows);
    for (uint32_t i = 0; i < j.probes->tables.count; i++) {
        j.pages += vni_table_pages(j.probes->tables.items[i]);
    }
    vni_fed(world, fill_grid(world, &j, indexed) &&
                       vni_grid_build(&finder->grid, world, typical, reach, true) &&
                       probe_all(world, &j, meetings));
}

void vni_finder_free(vni_finder *finder, const vn_allocator *allocator) {
    vni_grid_free(&finder->grid, allocator);
    for (int i = 0; i < VNI_MAX_TASKS; i++) vni_free(allocator, finder->tasks[i].list.items);
}
