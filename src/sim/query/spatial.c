// Spatial queries. Each is one pass over the positions themselves, so none can be out of date.
#include "sim/query/spatial.h"

#include "sim/query/filter.h"
#include "sim/walls/wall_sweep.h"
#include "sim/world.h"

// A search offers `visit` the entities that its filter takes and that may be within `reach`.
typedef struct search {
    const vn_world *world;
    vni_seam seam;
    vn_vec3 point;
    float reach;  // a visit may lower it
    bool spheres; // an entity's radius adds to the reach
    void (*visit)(struct search *search, vni_ref ref, float distance_squared);
    void *result;

    vni_filter query;
    bool enemies_only;
    vni_friends friends;
    uint32_t except; // a root's slot
} search;

static search search_at(const vn_world *world, vn_vec3 point, float reach, void *result) {
    return (search){.world = world,
                    .seam = vni_seam_of(&world->globals->bounds),
                    .point = point,
                    .reach = reach,
                    .result = result};
}

// A conservative test: the visit makes the exact one.
static bool in_reach(float distance_squared, float reach, float radius) {
    float limit = reach + vni_max(radius, 0);
    return distance_squared <= limit * limit * 1.0001f;
}

// The first loop has no branch, so it vectorises, and for most pages it is all the work.
static void search_page(search *s, vni_table *table, uint32_t page, vni_match match) {
    uint32_t count = vni_page_rows(table, page);
    const float *x = vni_floats(table, VNI_POSITION, page);
    const float *y = vni_floats(table, VNI_POSITION + 1, page);
    const float *z = vni_floats(table, VNI_POSITION + 2, page);
    const float *radius = vni_floats(table, VNI_RADIUS, page);
    const search fixed = *s;
    float share = s->spheres ? 1 : 0;
    float distances[VNI_PAGE_ROWS];
    int near = 0;
    for (uint32_t i = 0; i < count; i++) {
        distances[i] = vni_distance_squared(&fixed.seam, fixed.point, (vn_vec3){x[i], y[i], z[i]});
        near += in_reach(distances[i], fixed.reach, radius[i] * share);
    }
    for (uint32_t i = 0; near && i < count; i++) {
        if (!in_reach(distances[i], s->reach, radius[i] * share)) continue;
        vni_ref ref = {table, (page << VNI_PAGE_SHIFT) + i};
        if (!vni_row_lives(table, ref.row) || vni_root_slot(ref) == s->except) continue;
        if (match == VNI_MATCH_SOME && !vni_entity_matches(s->world, &s->query, ref)) continue;
        if (!s->enemies_only || vni_is_enemy(&s->friends, ref)) s->visit(s, ref, distances[i]);
    }
}

static void run_search(search *s, const vn_filter *filter) {
    const vni_store *store = &s->world->store;
    s->except = VNI_MISSING;
    if (filter) {
        vni_ref except = vni_readable(store, filter->except);
        vni_ref seeker = vni_readable(store, filter->enemy_of);
        if (filter->enemy_of && !seeker.table) return;
        if (except.table) s->except = vni_root_slot(except);
        if (seeker.table) s->friends = vni_friends_of(s->world, seeker);
        s->enemies_only = seeker.table;
    }
    s->query = vni_filter_of(s->world, filter ? &filter->query : NULL);
    for (uint32_t t = 0; t < store->tables.count; t++) {
        vni_table *table = store->tables.items[t];
        if (!table->count || (s->enemies_only && !vni_may_hold_enemies(&s->friends, table)))
            continue;
        vni_match match = vni_table_matches(&s->query, table);
        for (uint32_t page = 0; match != VNI_MATCH_NONE && page < vni_table_pages(table); page++) {
            search_page(s, table, page, match);
        }
    }
}

static void visit_nearest(search *s, vni_ref ref, float distance_squared) {
    uint64_t serial = vni_serial_at(ref.table, ref.row);
    if (!vni_nearer(distance_squared, serial, s->result)) return;
    *(vni_nearest *)s->result = (vni_nearest){distance_squared, serial, vni_ref_slot(ref)};
    s->reach = sqrtf(distance_squared);
}

vn_entity vn_nearest(const vn_world *world, vn_vec3 point, float range, const vn_filter *filter) {
    if (!(range >= 0)) return VN_NONE;
    vni_nearest nearest = vni_nearest_none(range);
    search s = search_at(world, point, range > 0 ? range : INFINITY, &nearest);
    s.visit = visit_nearest;
    run_search(&s, filter);
    return nearest.slot == VNI_MISSING ? VN_NONE : vni_handle(&world->store, nearest.slot);
}

// The caller's array is a heap with the farthest on top, until the end sorts it.
typedef struct within_result {
    vn_entity *found;
    int capacity, total;
} within_result;

static vni_nearest rank_of(const search *s, vn_entity entity) {
    vni_ref ref = vni_ref_of(&s->world->store, vni_slot_of(entity));
    return (vni_nearest){vni_distance_squared(&s->seam, s->point, vni_lanes3(ref, VNI_POSITION)),
                         vni_serial_at(ref.table, ref.row), 0};
}

static bool comes_before(const search *s, vn_entity a, vn_entity b) {
    vni_nearest first = rank_of(s, a);
    vni_nearest second = rank_of(s, b);
    return vni_nearer(first.distance_squared, first.serial, &second);
}

static void replace_top(const search *s, vn_entity *heap, int count, vn_entity entity) {
    int at = 0;
    for (int child = 1; child < count; at = child, child = 2 * child + 1) {
        if (child + 1 < count && comes_before(s, heap[child], heap[child + 1])) child++;
        if (!comes_before(s, entity, heap[child])) break;
        heap[at] = heap[child];
    }
    heap[at] = entity;
}

static void visit_within(search *s, vni_ref ref, float distance_squared) {
    float limit = s->reach + vni_max(vni_lane(ref, VNI_RADIUS).f, 0);
    if (!(distance_squared < limit * limit)) return;
    within_result *result = s->result;
    vn_entity entity = vni_entity_of(s->world, ref);
    int at = result->total++;
    if (at < result->capacity) {
        for (; at > 0 && comes_before(s, result->found[(at - 1) / 2], entity); at = (at - 1) / 2) {
            result->found[at] = result->found[(at - 1) / 2];
        }
        result->found[at] = entity;
    } else if (result->capacity > 0 && comes_before(s, entity, result->found[0])) {
        replace_top(s, result->found, result->capacity, entity);
    }
}

int vn_within(const vn_world *world, vn_vec3 point, float radius, const vn_filter *filter,
              vn_entity *found, int capacity) {
    if (!(radius >= 0)) return 0;
    if (!found) return vn_within(world, point, radius, filter, &(vn_entity){VN_NONE}, 0);
    within_result result = {found, capacity, 0};
    search s = search_at(world, point, radius, &result);
    s.spheres = true;
    s.visit = visit_within;
    run_search(&s, filter);
    for (int left = result.total < capacity ? result.total : capacity; left > 1; left--) {
        vn_entity farthest = found[0];
        replace_top(&s, found, left - 1, found[left - 1]);
        found[left - 1] = farthest;
    }
    return result.total;
}

// One segment of a ray, whose middle is the search's point.
typedef struct ray_cast {
    vn_vec3 direction;
    float radius;
    float middle, half; // distances along the ray
    uint64_t serial;    // of the body in `hit`
    bool has_hit;
    vn_ray_hit hit;
} ray_cast;

static void visit_cast(search *s, vni_ref ref, float distance_squared) {
    (void)distance_squared;
    ray_cast *c = s->result;
    float radius = vni_lane(ref, VNI_RADIUS).f;
    if (radius < 0) return;
    radius += c->radius;
    vn_vec3 centre = vni_shortest(&s->seam, s->point, vni_lanes3(ref, VNI_POSITION));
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
}

static void cast_at_bodies(const vn_world *world, const vn_ray *ray, const vn_filter *filter,
                           ray_cast *c) {
    search s = search_at(world, ray->from, 0, c);
    vni_segments segments = vni_segments_of(&s.seam, vn_times(c->direction, c->hit.distance));
    c->half = c->hit.distance * segments.fraction / 2;
    s.reach = c->half + ray->radius;
    s.spheres = true;
    s.visit = visit_cast;
    for (int i = 0; i < segments.count && !c->hit.entity; i++) {
        c->middle = c->half * (float)(2 * i + 1);
        s.point = vn_plus(ray->from, vn_times(c->direction, c->middle));
        run_search(&s, filter);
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
