// Homing roots turn towards their targets. Nothing moves here, so their order does not matter.
#include "base/exact.h"
#include "ecs/field.h"
#include "sim/pages.h"
#include "sim/query/spatial.h"
#include "sim/world.h"

#include <vernier/weapon.h>

static const vn_homing default_homing = {.turn = 180};

VNI_DEFINE_TYPE(vn_homing, "homing", &default_homing, "Turns a root towards the nearest enemy.",
                VN_F32(turn, .max = VNI_HUGE, .doc = "Degrees a second, at the most."),
                VN_F32(range, .max = VNI_HUGE, .doc = "How far it sees; 0 for no limit."),
                VN_DURATION(delay, .max = 1e6f, .doc = "Seconds for which it flies straight."),
                VN_ENTITY(target, .runtime = true, .doc = "What it follows.", VNI_LAST_IN_V1));

// How many rows of plain motion take as long as to steer one seeker, and to find its target.
enum { ROWS_A_STEER = 4, ROWS_A_SEARCH = 128 };

// The rows of one page that need a target.
typedef struct lost_rows {
    uint32_t count;
    uint16_t rows[VNI_PAGE_ROWS];
} lost_rows;

struct vni_homing {
    VNI_ARRAY(lost_rows) lost; // for each page of one table
};

typedef struct homing_job {
    const vn_world *world;
    vni_table *table;
    vni_seam seam;
    lost_rows *lost;
    vni_enemies enemies;
} homing_job;

// What the kernel needs of each row of a run, from the component and from its target.
typedef struct pursuit {
    float target[3][VNI_PAGE_ROWS];
    float range[VNI_PAGE_ROWS], turn[VNI_PAGE_ROWS];
    uint32_t in_range[VNI_PAGE_ROWS];
} pursuit;

// A table's key tells whether its rows are enemies, unless a row is a part or waits to leave it.
static bool is_enemy(const vni_friends *friends, const vni_slot *entry, uint32_t slot,
                     vni_ref ref) {
    const vni_table_key *key = &ref.table->key;
    if (entry->flags != VNI_SLOT_USED || key->depth) return vni_is_enemy(friends, ref);
    return key->roles & VNI_ROLE_DEFENSE && !vni_is_teammate(friends, key->team) &&
           !vni_is_friendly_root(friends, slot);
}

static void find_targets(const homing_job *job, uint32_t page, uint32_t first, uint32_t count,
                         pursuit *restrict out) {
    const vni_store *store = &job->world->store;
    const vn_homing *homings = job->table->components[VNI_HOMING].pages[page];
    const vni_cell *slots = vni_page(job->table, VNI_SLOT, page);
    const vni_cell *teams = vni_page(job->table, VNI_TEAM, page);
    const vni_cell *born = vni_page(job->table, VNI_BORN, page);
    uint32_t clock = job->world->globals->age_clock;
    bool simple = vni_lanes_zero(job->table, VNI_SHOOTER, 2) && !job->world->pending_moves.count;
    for (uint32_t i = first; i < first + count; i++) {
        const vn_homing *homing = &homings[i];
        vn_vec3 at = {NAN, 0, 0};
        vni_ref target = vni_living(store, homing->target);
        if (target.table && slots[i].u < VNI_HOLE &&
            (int32_t)(clock - born[i].u) >= homing->delay) {
            vni_ref ref = {job->table, (page << VNI_PAGE_SHIFT) + i};
            vni_friends friends = simple ? (vni_friends){teams[i].u, slots[i].u, VNI_MISSING}
                                         : vni_friends_of(job->world, ref);
            uint32_t slot = vni_slot_of(homing->target);
            if (is_enemy(&friends, &store->slots.items[slot], slot, target))
                at = vni_lanes3(target, VNI_POSITION);
        }
        out->target[0][i] = at.x;
        out->target[1][i] = at.y;
        out->target[2][i] = at.z;
        out->range[i] = homing->range;
        out->turn[i] = homing->turn;
    }
}

// Steers the rows of a run that home in on an enemy in range.
static void follow(const homing_job *job, uint32_t page, uint32_t first, uint32_t count,
                   pursuit *p) {
    find_targets(job, page, first, count, p);
    vni_seekers seekers = {.range = p->range + first,
                           .turn = p->turn + first,
                           .dt = job->world->dt,
                           .count = (int)count};
    for (int axis = 0; axis < 3; axis++) {
        seekers.position[axis] = vni_floats(job->table, VNI_POSITION + axis, page) + first;
        seekers.target[axis] = p->target[axis] + first;
        seekers.size[axis] = job->seam.size[axis];
        seekers.inverse[axis] = job->seam.inverse[axis];
    }
    job->world->kernels->homing.steer(&seekers, vni_floats(job->table, VNI_VELOCITY, page) + first,
                                      vni_floats(job->table, VNI_VELOCITY + 1, page) + first,
                                      vni_floats(job->table, VNI_ROTATION + 2, page) + first,
                                      p->in_range + first);
}

static void follow_in_page(void *context, int task, uint32_t page) {
    (void)task;
    const homing_job *job = context;
    const vn_homing *homings = job->table->components[VNI_HOMING].pages[page];
    uint32_t rows = vni_page_rows(job->table, page);
    pursuit p;
    follow(job, page, 0, rows, &p);
    lost_rows *lost = &job->lost[page];
    lost->count = 0;
    for (uint32_t i = 0; i < rows; i++) {
        if (p.in_range[i]) continue;
        vni_ref ref = {job->table, (page << VNI_PAGE_SHIFT) + i};
        if (vni_row_lives(ref.table, ref.row) && vni_age_of(job->world, ref) >= homings[i].delay)
            lost->rows[lost->count++] = (uint16_t)i;
    }
}

static void seek_in_page(void *context, int task, uint32_t page) {
    (void)task;
    const homing_job *job = context;
    vn_homing *homings = job->table->components[VNI_HOMING].pages[page];
    const lost_rows *lost = &job->lost[page];
    pursuit p;
    for (uint32_t n = 0; n < lost->count; n++) {
        uint32_t i = lost->rows[n];
        vni_ref ref = {job->table, (page << VNI_PAGE_SHIFT) + i};
        homings[i].target = vni_nearest_among(job->world, &job->enemies, ref, homings[i].range);
        if (homings[i].target) follow(job, page, i, 1, &p);
    }
}

static void steer_table(vn_world *world, vni_table *table) {
    uint32_t pages = vni_table_pages(table);
    bool room = VNI_RESERVE(vni_allocator_of(world), &world->homing->lost, pages);
    if (!vni_check_alloc(world, room) || !vni_own_lanes(world, table, VNI_VELOCITY, 2) ||
        !vni_own_lanes(world, table, VNI_ROTATION + 2, 1)) {
        return;
    }
    homing_job job = {world, table, vni_seam_of(&world->globals->bounds),
                      world->homing->lost.items};
    vni_share_pages(world, pages, vni_task_count(world, (size_t)table->count * ROWS_A_STEER),
                    follow_in_page, &job);
    uint32_t searches = 0;
    for (uint32_t page = 0; page < pages; page++) searches += job.lost[page].count;
    if (!searches) return;
    job.enemies = vni_enemies_of(world, table->key.team, searches);
    vni_share_pages(world, pages, vni_task_count(world, (size_t)searches * ROWS_A_SEARCH),
                    seek_in_page, &job);
}

static void steer_homing(vn_world *world) {
    for (uint32_t t = 0; t < world->store.tables.count; t++) {
        vni_table *table = world->store.tables.items[t];
        if (table->count && table->key.depth == 0 && vni_table_has(table, VNI_HOMING))
            steer_table(world, table);
    }
}

static void free_homing(vn_world *world) {
    vni_free(vni_allocator_of(world), world->homing->lost.items);
}

const vni_feature vni_homing_feature = {
    .timing = "homing",
    .keys = (const vni_key[]){{vn_type_of_vn_homing, VNI_KEY_COMPONENT, VNI_HOMING}, {0}},
    .data_size = sizeof(struct vni_homing),
    .free = free_homing,
    .phases[VNI_PHASE_ACT] = steer_homing,
};
