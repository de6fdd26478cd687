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

typedef struct homing_job {
    const vn_world *world;
    vni_seam seam;
} homing_job;

static bool is_homing(const vn_world *world, vni_ref ref, const vn_homing *homing) {
    return vni_row_lives(ref.table, ref.row) && vni_age_of(world, ref) >= homing->delay;
}

static float *writable(vni_ref ref, int lane) {
    VNI_ASSERT(!vni_lane_shared(ref.table, lane));
    return vni_item_at(&ref.table->lanes[lane], ref.row);
}

// Its course is that of its velocity, or its heading while it stands still. It faces that course.
static void steer(vni_ref ref, vn_vec3 offset, float most_degrees) {
    float *x = writable(ref, VNI_VELOCITY);
    float *y = writable(ref, VNI_VELOCITY + 1);
    float *heading = writable(ref, VNI_ROTATION + 2);
    float speed = vn_length(vn_xy(*x, *y));
    vn_vec3 wanted = vn_unit(vn_xy(offset.x, offset.y));
    if ((wanted.x == 0 && wanted.y == 0) || !isfinite(speed)) return;
    vn_vec3 course = speed > 0 ? vn_xy(*x / speed, *y / speed) : vn_direction(*heading);
    vni_sincos most = vni_sincos_of(vni_min(vni_max(most_degrees, 0), 180));
    // Small angles all have a cosine near 1, so there the sines are compared.
    float left = course.x * wanted.y - course.y * wanted.x;
    float ahead = vn_dot(course, wanted);
    bool reached = most.cos > 0.5f ? ahead > 0 && fabsf(left) <= most.sin : ahead >= most.cos;
    if (!reached) {
        float sin = left < 0 ? -most.sin : most.sin;
        wanted = vn_xy(course.x * most.cos - course.y * sin, course.x * sin + course.y * most.cos);
    }
    *x = wanted.x * speed;
    *y = wanted.y * speed;
    *heading = vn_heading_of(wanted);
}

// Steers for its target, or forgets one that is lost.
static void follow(const homing_job *job, vni_ref ref, vn_homing *homing) {
    vni_ref target = vni_living(&job->world->store, homing->target);
    if (target.table) {
        vni_friends friends = vni_friends_of(job->world, ref);
        vn_vec3 offset = vni_shortest(&job->seam, vni_lanes3(ref, VNI_POSITION),
                                      vni_lanes3(target, VNI_POSITION));
        bool in_range = vn_dot(offset, offset) < vni_nearest_none(homing->range).distance_squared;
        if (in_range && vni_is_enemy(&friends, target)) {
            steer(ref, offset, homing->turn * job->world->dt);
            return;
        }
    }
    homing->target = VN_NONE;
}

static void follow_in_page(const void *context, vni_table *table, uint32_t page) {
    const homing_job *job = context;
    vn_homing *homings = table->components[VNI_HOMING].pages[page];
    for (uint32_t i = 0; i < vni_page_rows(table, page); i++) {
        vni_ref ref = {table, (page << VNI_PAGE_SHIFT) + i};
        if (is_homing(job->world, ref, &homings[i])) follow(job, ref, &homings[i]);
    }
}

// Searches share an index that is built on demand, so they stay on one thread.
static void seek_in_table(vn_world *world, const homing_job *job, vni_table *table) {
    for (vni_ref ref = {table, 0}; ref.row < table->count; ref.row++) {
        vn_homing *homing = vni_component(ref, VNI_HOMING);
        if (homing->target || !is_homing(world, ref, homing)) continue;
        homing->target = vni_nearest_enemy(world, ref, homing->range);
        follow(job, ref, homing);
    }
}

static void steer_homing(vn_world *world) {
    homing_job job = {world, vni_seam_of(&world->globals->bounds)};
    for (uint32_t t = 0; t < world->store.tables.count; t++) {
        vni_table *table = world->store.tables.items[t];
        if (!table->count || table->key.depth > 0 || !vni_table_has(table, VNI_HOMING)) continue;
        if (!vni_own_lanes(world, table, VNI_VELOCITY, 2)) continue;
        if (!vni_own_lanes(world, table, VNI_ROTATION + 2, 1)) continue;
        vni_each_page(world, table, follow_in_page, &job);
        seek_in_table(world, &job, table);
    }
}

const vni_feature vni_homing_feature = {
    .timing = "homing",
    .keys = (const vni_key[]){{vn_type_of_vn_homing, VNI_KEY_COMPONENT, VNI_HOMING}, {0}},
    .phases[VNI_PHASE_ACT] = steer_homing,
};
