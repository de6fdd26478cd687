// Rays and moving spheres, against walls and bodies.
#include "sim/query/search.h"
#include "sim/walls/wall_sweep.h"
#include "sim/world.h"

// Some dozens of roundings, as a share of a ray's length.
#define RAY_MARGIN 4e-6f

// One segment of a ray, whose middle is the search's point.
typedef struct ray_cast {
    vn_vec3 direction;
    float radius;
    float middle, half; // distances along the ray
    uint64_t serial;    // of the body in `hit`
    bool has_hit;
    vn_ray_hit hit;
} ray_cast;

static void visit_cast(vni_search *s, uint32_t slot, float distance_squared, float radius) {
    (void)distance_squared;
    ray_cast *c = s->result;
    vni_ref ref = vni_ref_of(&s->world->store, slot);
    if (radius < 0) return;
    radius += c->radius;
    vn_vec3 centre = vni_shortest(&s->seam, vni_search_point(s), vni_lanes3(ref, VNI_POSITION));
    float along = vn_dot(centre, c->direction);
    vn_vec3 aside = vn_minus(centre, vn_times(c->direction, along));
    float depth_squared = radius * radius - vn_dot(aside, aside);
    if (!(depth_squared > 0)) return;
    float depth = sqrtf(depth_squared);
    if (along + depth <= -c->half) return;
    float entry = vni_max(along - depth, -c->half);
    float distance = c->middle + entry;
    uint64_t serial = vni_serial_at(ref.table, ref.row);
    bool first = distance < c->hit.distance ||
                 (distance == c->hit.distance && (c->has_hit ? serial < c->serial : c->half == 0));
    if (entry > c->half || !first) return;
    c->has_hit = true;
    c->serial = serial;
    c->hit.entity = vni_entity_of(s->world, ref);
    c->hit.distance = distance;
    c->hit.normal = vn_unit(vn_minus(vn_times(c->direction, entry), centre));
    s->last_key = entry + c->half + (c->middle + c->half) * RAY_MARGIN;
}

// A tree skips what the ray misses, by more than rounding can make a visit's test wrong.
static void aim(vni_search *s, const ray_cast *c) {
    const float direction[] = {c->direction.x, c->direction.y, c->direction.z};
    for (int axis = 0; axis < 3; axis++) {
        s->probe.slope[axis] = fabsf(direction[axis]) > 1e-30f ? 1 / direction[axis] : 1e30f;
    }
    s->probe.half = c->half;
    s->probe.reach = c->half + c->radius;
    s->probe.radius_share = 1;
    s->probe.width = c->radius * 1.001f + s->probe.reach * RAY_MARGIN + 1e-18f;
    s->measure = s->world->kernels->tree.by_ray;
}

static void cast_at_bodies(const vn_world *world, const vn_ray *ray, const vn_filter *filter,
                           ray_cast *c) {
    vni_search s;
    vni_search_begin(&s, world);
    if (!vni_search_filter(&s, filter)) return;
    vni_segments segments = vni_segments_of(&s.seam, vn_times(c->direction, c->hit.distance));
    c->half = c->hit.distance * segments.fraction / 2;
    s.visit = visit_cast;
    s.result = c;
    aim(&s, c);
    for (int i = 0; i < segments.count && !c->hit.entity; i++) {
        c->middle = c->half * (float)(2 * i + 1);
        vn_vec3 middle = vn_plus(ray->from, vn_times(c->direction, c->middle));
        vni_search_run(&s, vni_search_tree(&s), middle);
    }
}

static void cast_at_walls(const vn_world *world, const vn_ray *ray, ray_cast *c) {
    vni_wall_space space = vni_wall_space_of(world);
    if (!space.walls.cells) return;
    // Bodies rest up to two skins deep in a wall, and one must be able to look along that wall.
    float radius = vni_max(ray->radius - 3 * space.skin, 0);
    vn_vec3 push = vni_wall_overlap(&space, ray->from, radius);
    vni_wall_hit wall = {0, vn_unit(push)};
    c->has_hit = vni_inside_wall(&space, ray->from) || vn_length(push) > 0 ||
                 vni_sweep_walls(&space, ray->from, ray->along, radius, &wall);
    if (!c->has_hit) return;
    c->hit.distance *= wall.time;
    c->hit.normal = wall.normal;
}

bool vn_cast(const vn_world *world, vn_ray ray, const vn_filter *filter, vn_ray_hit *hit) {
    ray_cast c = {.direction = vn_unit(ray.along),
                  .radius = ray.radius,
                  .hit.distance = vn_length(ray.along)};
    if (!isfinite(c.hit.distance + vn_length(ray.from) + ray.radius) || ray.radius < 0) {
        if (hit) *hit = (vn_ray_hit){0};
        return false;
    }
    if (ray.sees != VN_SEES_BODIES) cast_at_walls(world, &ray, &c);
    if (ray.sees != VN_SEES_WALLS) cast_at_bodies(world, &ray, filter, &c);
    vn_vec3 end = vn_plus(ray.from, vn_times(c.direction, c.hit.distance));
    c.hit.position = vni_canonical3(world, vni_wrapped(&world->globals->bounds, end));
    c.hit.normal = vni_canonical3(world, c.hit.normal);
    c.hit.distance = vni_canonical(world, c.hit.distance);
    if (hit) *hit = c.hit;
    return c.has_hit;
}
