// Chasers set their velocities. All that they read of their targets is gathered before the first of
// them is steered, so their order does not matter.
#include "ecs/field.h"
#include "sim/chase/quarry.h"
#include "sim/pages.h"
#include "sim/query/spatial.h"

static const vn_chase default_chase = {.speed = 4};

VNI_DEFINE_TYPE(
    vn_chase, "chase", &default_chase, "Takes a root to a target, round the walls in its way.",
    VN_NAME(target, .doc = "An entity's name; without one, the nearest enemy."),
    VN_F32(speed, .min = -VNI_HUGE, .max = VNI_HUGE, .doc = "Units a second; below 0 it flees."),
    VN_F32(agility, .max = VNI_HUGE, .doc = "The most that it accelerates; 0 for no limit."),
    VN_F32(range, .max = VNI_HUGE, .doc = "How far away it notices a target; 0 for no limit."),
    VN_F32(distance, .max = VNI_HUGE, .doc = "How far from the target's centre it stays."),
    VN_BOOL(face, .doc = "Its heading follows the way it goes."));

// Rows of one page that have one quarry.
typedef struct run {
    vni_ref start;
    uint32_t count, quarry;
    uint32_t first_answer; // if the quarry is indexed
} run;

struct vni_chase {
    vni_quarries quarries;
    VNI_ARRAY(run) runs;
    VNI_ARRAY(vni_chase_target) answers; // of the index, one a row
};

static void *lane_at(vni_ref ref, int lane) {
    return vni_item_at(&ref.table->lanes[lane], ref.row);
}

static bool add_runs(vn_world *world, vni_table *table) {
    struct vni_chase *chase = world->chase;
    for (vni_ref ref = {table, 0}; ref.row < table->count;) {
        const vn_chase *components = vni_component(ref, VNI_CHASE);
        const vn_name *teams = lane_at(ref, VNI_TEAM);
        uint32_t most = VNI_MAX_CHASERS - ref.row % VNI_MAX_CHASERS;
        if (most > table->count - ref.row) most = table->count - ref.row;
        uint32_t count = 1;
        while (count < most && components[count].target == components[0].target &&
               teams[count] == teams[0]) {
            count++;
        }
        run next = {ref, count,
                    vni_quarry_index(world, &chase->quarries, components[0].target, teams[0])};
        if (next.quarry == VNI_MISSING || !VNI_PUSH(vni_allocator_of(world), &chase->runs, next)) {
            return false;
        }
        ref.row += count;
    }
    return true;
}

// The index is built on demand, so it is asked on one thread.
static bool ask_index(vn_world *world, run *r) {
    struct vni_chase *chase = world->chase;
    r->first_answer = chase->answers.count;
    if (!VNI_RESERVE(vni_allocator_of(world), &chase->answers, r->first_answer + r->count)) {
        return false;
    }
    const vn_chase *components = vni_component(r->start, VNI_CHASE);
    for (uint32_t i = 0; i < r->count; i++) {
        vni_ref ref = {r->start.table, r->start.row + i};
        vn_entity nearest = vni_row_lives(ref.table, ref.row)
                                ? vni_nearest_enemy(world, ref, components[i].range)
                                : VN_NONE;
        vni_ref target = vni_living(&world->store, nearest);
        chase->answers.items[chase->answers.count++] =
            target.table ? vni_chase_target_of(target) : (vni_chase_target){.root = VNI_MISSING};
    }
    return true;
}

// Whether no chaser of a run can gain a velocity along z, so that the lane can stay shared.
static bool stays_level(const struct vni_chase *chase, const run *r) {
    const vni_table *table = r->start.table;
    if (!vni_lane_shared(table, VNI_POSITION + 2) || !vni_lanes_zero(table, VNI_VELOCITY + 2, 1)) {
        return false;
    }
    const vni_quarry *quarry = &chase->quarries.list.items[r->quarry];
    const vni_chase_target *targets =
        quarry->indexed ? chase->answers.items + r->first_answer : quarry->targets;
    for (uint32_t i = 0; i < (quarry->indexed ? r->count : quarry->count); i++) {
        bool level = targets[i].position.z == table->shared.lanes[VNI_POSITION + 2].f;
        if (!level && targets[i].root != VNI_MISSING) return false;
    }
    return true;
}

static bool any_faces(const run *r) {
    const vn_chase *components = vni_component(r->start, VNI_CHASE);
    bool any = false;
    for (uint32_t i = 0; i < r->count; i++) any |= components[i].face;
    return any;
}

// Does all for a run that allocates.
static bool prepare(vn_world *world, run *r) {
    vni_table *table = r->start.table;
    if (world->chase->quarries.list.items[r->quarry].indexed && !ask_index(world, r)) return false;
    bool turns = vni_lane_shared(table, VNI_ROTATION + 2) && any_faces(r);
    return vni_own_lanes(world, table, VNI_VELOCITY, stays_level(world->chase, r) ? 2 : 3) &&
           (!turns || vni_own_lanes(world, table, VNI_ROTATION + 2, 1));
}

static void take_answers(const vn_world *world, const run *r, vni_chasers *chasers) {
    vni_seam seam = vni_seam_of(&world->globals->bounds);
    for (uint32_t i = 0; i < r->count; i++) {
        const vni_chase_target *target = &world->chase->answers.items[r->first_answer + i];
        if (target->root == VNI_MISSING) continue;
        vn_vec3 from = vni_lanes3((vni_ref){r->start.table, r->start.row + i}, VNI_POSITION);
        vn_vec3 way = vni_shortest(&seam, from, target->position);
        chasers->way[0][i] = way.x;
        chasers->way[1][i] = way.y;
        chasers->way[2][i] = way.z;
        chasers->distance_squared[i] = vn_dot(way, way);
        chasers->receding[i] = vn_dot(way, target->velocity);
    }
}

static void offer_targets(const vn_world *world, const run *r, vni_chasers *chasers) {
    const vni_quarry *quarry = &world->chase->quarries.list.items[r->quarry];
    vni_seam seam = vni_seam_of(&world->globals->bounds);
    vni_chaser_places places = {.root = lane_at(r->start, VNI_SLOT)};
    for (int axis = 0; axis < 3; axis++) {
        places.position[axis] = lane_at(r->start, VNI_POSITION + axis);
        places.seam_size[axis] = seam.size[axis];
        places.seam_inverse[axis] = seam.inverse[axis];
    }
    // A shot spares its shooter, unless it is sent there by name.
    uint32_t shooters[VNI_MAX_CHASERS];
    bool spares = !quarry->name && !vni_lanes_zero(r->start.table, VNI_SHOOTER + 1, 1);
    for (uint32_t i = 0; spares && i < r->count; i++) {
        shooters[i] =
            vni_friends_of(world, (vni_ref){r->start.table, r->start.row + i}).shooter_root;
    }
    places.shooter = spares ? shooters : places.root;
    for (uint32_t i = 0; i < quarry->count; i++) {
        world->kernels->chase.offer(chasers, &places, &quarry->targets[i]);
    }
}

static void turn(const run *r, const vni_chasers *chasers) {
    VNI_ASSERT(!vni_lane_shared(r->start.table, VNI_ROTATION + 2));
    const vn_chase *components = vni_component(r->start, VNI_CHASE);
    float *headings = lane_at(r->start, VNI_ROTATION + 2);
    for (uint32_t i = 0; i < r->count; i++) {
        vn_vec3 facing = vn_xy(chasers->facing[0][i], chasers->facing[1][i]);
        if (components[i].face && (facing.x != 0 || facing.y != 0)) {
            headings[i] = vn_heading_of(facing);
        }
    }
}

static void steer_run(void *context, int task, uint32_t index) {
    (void)task;
    const vn_world *world = context;
    const vni_chase_kernels *kernels = &world->kernels->chase;
    const run *r = &world->chase->runs.items[index];
    vni_chasers chasers;
    chasers.count = (int)r->count;
    bool faces = kernels->unpack(&chasers, vni_component(r->start, VNI_CHASE));
    if (world->chase->quarries.list.items[r->quarry].indexed) {
        take_answers(world, r, &chasers);
    } else {
        offer_targets(world, r, &chasers);
    }

    float level[VNI_MAX_CHASERS];
    float *x = lane_at(r->start, VNI_VELOCITY);
    float *y = lane_at(r->start, VNI_VELOCITY + 1);
    float *z = vni_lane_shared(r->start.table, VNI_VELOCITY + 2)
                   ? memset(level, 0, r->count * sizeof *level)
                   : lane_at(r->start, VNI_VELOCITY + 2);
    kernels->steer(&chasers, x, y, z, lane_at(r->start, VNI_SLOT), world->dt);
    if (!vni_lanes_zero(r->start.table, VNI_FRICTION, 1)) {
        kernels->outrun_friction(&chasers, x, y, z, lane_at(r->start, VNI_FRICTION), world->dt);
    }
    if (faces) turn(r, &chasers);
}

static void steer_chasers(vn_world *world) {
    struct vni_chase *chase = world->chase;
    vni_quarries_clear(&chase->quarries);
    chase->runs.count = chase->answers.count = 0;
    size_t rows = 0;
    for (uint32_t t = 0; t < world->store.tables.count; t++) {
        vni_table *table = world->store.tables.items[t];
        if (table->key.depth > 0 || !vni_table_has(table, VNI_CHASE)) continue;
        if (!vni_check_alloc(world, add_runs(world, table))) return;
        rows += table->count;
    }
    if (!rows || !vni_check_alloc(world, vni_quarries_gather(world, &chase->quarries))) return;
    for (uint32_t i = 0; i < chase->runs.count; i++) {
        if (!vni_check_alloc(world, prepare(world, &chase->runs.items[i]))) return;
    }
    vni_share_pages(world, chase->runs.count, vni_task_count(world, rows), steer_run, world);
}

static void free_chase(vn_world *world) {
    const vn_allocator *allocator = vni_allocator_of(world);
    vni_quarries_free(&world->chase->quarries, allocator);
    vni_free(allocator, world->chase->runs.items);
    vni_free(allocator, world->chase->answers.items);
}

const vni_feature vni_chase_feature = {
    .timing = "chase",
    .keys = (const vni_key[]){{vn_type_of_vn_chase, VNI_KEY_COMPONENT, VNI_CHASE}, {0}},
    .data_size = sizeof(struct vni_chase),
    .free = free_chase,
    .phases[VNI_PHASE_ACT] = steer_chasers,
};
