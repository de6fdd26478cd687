// Each chaser is looked up in its field, and kernels turn that into a course. Only those near a
// wall, or on the edge of a shadow, then need work of their own.
#include "sim/chase/route.h"

#include "sim/chase/course.h"
#include "sim/collision/friends.h"
#include "sim/kernels/kernels.h"

// Few enough that little is wasted where the next chaser has another size.
enum { PLACED_AT_ONCE = 32 };

typedef struct router {
    vn_world *world;
    vni_chase_fields *fields;
    const vni_quarry *quarry;
    bool may_grow, failed;
    const float *x, *y;
    vni_chasers *chasers;
    vni_routes routes;

    // For each chaser that has a route. A flow that spreads moves its nodes, so they go by index.
    const vni_flow *flows[VNI_MAX_CHASERS];
    uint32_t nodes[VNI_MAX_CHASERS];
    float slack[2][VNI_MAX_CHASERS];
} router;

// What follows from a chaser's radius.
typedef struct build {
    float radius, slack[2];
    vni_field_key key;
    vni_flow *flow;
    int placed; // the row up to which chasers have been placed on its lattice
} build;

static vni_flow *flow_for(router *r, const vni_field_key *key) {
    vni_flow *flow = vni_field_ready(r->fields, key);
    if (!flow && r->may_grow) flow = vni_field_prepare(r->world, r->fields, key, r->quarry);
    r->failed |= !flow;
    return flow;
}

static void take_radius(router *r, build *b, float radius) {
    b->radius = radius;
    bool changed = !b->flow;
    for (int axis = 0; axis < 2; axis++) {
        int32_t block = vni_block_for(radius, r->routes.cell[axis]);
        changed |= block != b->key.block[axis];
        b->key.block[axis] = block;
        b->slack[axis] = vn_clamp((float)block / 2 - radius / r->routes.cell[axis], 0, 0.5f);
    }
    if (!changed) return;
    b->flow = flow_for(r, &b->key);
    b->placed = 0;
}

// The node with a mark, if the flow comes to it by a certain wave.
static const vni_flow_node *reach(router *r, vni_flow *flow, const uint32_t *mark,
                                  uint32_t last_wave) {
    const vni_flow_node *node = vni_flow_node_of(flow, *mark);
    if (!node && *mark < VNI_NODE_OUTSIDE && !vni_flow_is_past(flow, last_wave)) {
        r->failed |=
            !r->may_grow || !vni_flow_spread(flow, vni_allocator_of(r->world), mark, last_wave);
        node = vni_flow_node_of(flow, *mark);
    }
    return node && node->wave <= last_wave ? node : NULL;
}

// A round body can stand in a corner of a node that is closed to a square one.
static const uint32_t *move_to_open_node(vni_routes *routes, int i, const vni_lattice *lattice) {
    uint32_t stride = (uint32_t)lattice->axes[0].count + 1;
    int32_t at_x = (int32_t)(routes->mark[i] % stride);
    int32_t at_y = (int32_t)(routes->mark[i] / stride);
    float least = INFINITY;
    vn_vec3 offset = vn_xy(routes->offset[0][i], routes->offset[1][i]);
    const uint32_t *nearest = vni_mark_at(lattice, at_x, at_y);
    for (int32_t y = -1; y <= 1; y++) {
        for (int32_t x = -1; x <= 1; x++) {
            const uint32_t *mark = vni_mark_at(lattice, at_x + x, at_y + y);
            vn_vec3 gap = vn_minus(offset, vn_xy((float)x, (float)y));
            if (*mark >= VNI_NODE_OUTSIDE || !(vn_dot(gap, gap) < least)) continue;
            least = vn_dot(gap, gap);
            nearest = mark;
            routes->offset[0][i] = gap.x;
            routes->offset[1][i] = gap.y;
        }
    }
    return nearest;
}

// The node of a chaser that has been placed. NULL if no way is known from there within its range.
static const vni_flow_node *locate(router *r, vni_flow *flow, int i) {
    const uint32_t *mark = &flow->lattice.marks.items[r->routes.mark[i]];
    if (*mark == VNI_NODE_WALL) mark = move_to_open_node(&r->routes, i, &flow->lattice);
    float range = r->chasers->range[i];
    float waves = vni_min(range * flow->waves_a_unit + 2 * VNI_FLOW_QUEUES, VNI_HUGE);
    return reach(r, flow, mark, range > 0 ? (uint32_t)waves : UINT32_MAX);
}

static void place(router *r, const vni_flow *flow, int first, int end) {
    r->world->kernels->chase.place(&r->routes, &flow->lattice, r->x, r->y, first, end);
}

// One that flees compares the nodes to which it can step.
static void reach_neighbours(router *r, vni_flow *flow, vni_flow_node node) {
    for (int32_t y = -1; y <= 1; y++) {
        for (int32_t x = -1; x <= 1; x++) {
            if (node.walls & (vni_wall_bit(x, 0) | vni_wall_bit(0, y))) continue;
            reach(r, flow, vni_mark_at(&flow->lattice, node.at[0] + x, node.at[1] + y), UINT32_MAX);
        }
    }
}

// With no way as short as its range it stays idle, unless it sees its target through a gap that is
// too fine for the field. Without a range it goes straight in any case.
static void do_without_route(router *r, const build *b, int i) {
    vni_chasers *c = r->chasers;
    if (!(c->range[i] > 0)) return;
    const vni_lattice *lattice = &b->flow->lattice;
    const float from[2] = {vni_place_on(&lattice->axes[0], r->x[i]),
                           vni_place_on(&lattice->axes[1], r->y[i])};
    const float way[2] = {c->way[0][i] / r->routes.cell[0], c->way[1][i] / r->routes.cell[1]};
    if (!vni_is_clear(lattice, from, way, b->slack)) c->distance_squared[i] = INFINITY;
}

static inline void look_up(router *r, const build *b, int i, uint32_t root, uint32_t shooter) {
    vni_flow *flow = b->flow;
    const vni_flow_node *node =
        vni_flow_node_of(flow, flow->lattice.marks.items[r->routes.mark[i]]);
    if (!node || r->chasers->range[i] > 0) node = locate(r, flow, i);
    uint32_t goal = node ? r->quarry->targets[node->goal].root : 0;
    if (node && (goal == root || goal == shooter)) {
        // It needs a field of its own. Among many targets that costs too much, and it goes
        // straight.
        if (r->quarry->count > VNI_FEW_TARGETS) return;
        vni_field_key key = b->key;
        key.spared[0] = root;
        key.spared[1] = shooter;
        flow = flow_for(r, &key);
        if (!flow) return;
        place(r, flow, i, i + 1);
        node = locate(r, flow, i);
    }
    if (!node) {
        do_without_route(r, b, i);
        return;
    }
    vni_routes *routes = &r->routes;
    routes->state[i] = VNI_ROUTED | (node->walls ? VNI_BY_WALL : 0);
    routes->beyond[i] = node->beyond;
    for (int axis = 0; axis < 2; axis++) {
        routes->bend[axis][i] = node->bend[axis];
        routes->block[axis][i] = b->key.block[axis];
        r->slack[axis][i] = b->slack[axis];
    }
    r->flows[i] = flow;
    r->nodes[i] = (uint32_t)(node - flow->nodes.items);
    if (r->chasers->speed[i] < 0) reach_neighbours(r, flow, *node);
}

static void look_up_all(router *r, vni_ref start) {
    const vni_chasers *c = r->chasers;
    build b = {.key = {r->quarry->name, r->quarry->team, .spared = {VNI_MISSING, VNI_MISSING}}};
    bool has_shooters = vni_spares_shooters(r->quarry, start.table);
    const vn_on_wall *rules = vni_component(start, VNI_ON_WALL);
    const uint32_t *slots = vni_lane_from(start, VNI_SLOT);
    const float *radii = vni_lane_from(start, VNI_RADIUS);
    const float *extents = vni_lane_from(start, VNI_EXTENT);
    for (int i = 0; i < c->count && !r->failed; i++) {
        float range = c->range[i];
        if (!(c->distance_squared[i] < (range > 0 ? range * range : INFINITY))) continue;
        float reach = vni_reach(radii[i], extents[i]);
        if (slots[i] >= VNI_HOLE || vni_passes_walls(rules ? &rules[i] : NULL, reach)) continue;
        if (!b.flow || reach != b.radius) take_radius(r, &b, reach);
        if (!b.flow) return;
        if (i >= b.placed) {
            b.placed = i + PLACED_AT_ONCE < c->count ? i + PLACED_AT_ONCE : c->count;
            place(r, b.flow, i, b.placed);
        }
        vni_ref ref = {start.table, start.row + (uint32_t)i};
        look_up(r, &b, i, slots[i],
                has_shooters ? vni_friends_of(r->world, ref).shooter_root : VNI_MISSING);
    }
}

static inline vni_stand stand_of(const router *r, int i) {
    return (vni_stand){r->flows[i],
                       &r->flows[i]->nodes.items[r->nodes[i]],
                       {r->routes.offset[0][i], r->routes.offset[1][i]},
                       {r->slack[0][i], r->slack[1][i]}};
}

static inline vni_course course_of(const router *r, int i) {
    return (vni_course){r->chasers->way[0][i] / r->routes.cell[0],
                        r->chasers->way[1][i] / r->routes.cell[1]};
}

static void look_for_target(router *r, int i) {
    vni_stand stand = stand_of(r, i);
    if (!vni_sees_past_bend(&stand, course_of(r, i))) return;
    r->routes.state[i] = (r->routes.state[i] | VNI_IN_SIGHT) & ~(uint32_t)VNI_BY_WALL;
}

static void mind_walls(router *r, int i) {
    vni_chasers *c = r->chasers;
    uint32_t state = r->routes.state[i];
    vni_stand stand = stand_of(r, i);
    vni_course course = course_of(r, i);
    float sign = state & VNI_FLEES ? -1 : 1;
    if (state & VNI_OUTSIDE) {
        if (state & (VNI_IN_SIGHT | VNI_FLEES) || vni_can_go(&stand, course)) return;
        course = (vni_course){-stand.offset[0], -stand.offset[1], true};
    } else if (state & VNI_FLEES) {
        course = vni_course_of_flight(&stand, course);
    } else if (c->distance_squared[i] < c->keep[i] * c->keep[i]) {
        // One that backs away stops at a wall: sliding along it would take it out of sight.
        float step = vni_min(c->speed[i] * r->world->dt, r->routes.cell[0]);
        float back = -step / sqrtf(c->distance_squared[i] + 1e-12f);
        if (!vni_can_go(&stand, (vni_course){course.x * back, course.y * back})) c->speed[i] = 0;
        return;
    } else {
        course = vni_course_past_walls(&stand, course, stand.node->bend);
    }
    float x = course.x * r->routes.cell[0];
    float y = course.y * r->routes.cell[1];
    c->way[0][i] = x * sign;
    c->way[1][i] = y * sign;
    if (course.ends) {
        c->speed[i] = vni_min(fabsf(c->speed[i]), sqrtf(x * x + y * y) / r->world->dt) * sign;
    }
}

// Lists the chasers with any of some flags, without a branch for each.
static int list_those(const router *r, uint32_t flags, uint16_t list[VNI_MAX_CHASERS]) {
    int count = 0;
    for (int i = 0; i < r->chasers->count; i++) {
        list[count] = (uint16_t)i;
        count += (r->routes.state[i] & flags) != 0;
    }
    return count;
}

bool vni_route(vn_world *world, vni_chase_fields *fields, const vni_quarry *quarry, vni_ref start,
               vni_chasers *chasers, bool may_grow) {
    router r;
    r.world = world;
    r.fields = fields;
    r.quarry = quarry;
    r.may_grow = may_grow;
    r.failed = false;
    r.x = vni_lane_from(start, VNI_POSITION);
    r.y = vni_lane_from(start, VNI_POSITION + 1);
    r.chasers = chasers;
    vn_grid grid = fields->plan.walls.grid;
    world->kernels->chase.clear_routes(&r.routes, grid.cell_width, grid.cell_height,
                                       chasers->count);
    look_up_all(&r, start);
    if (r.failed) return false;

    uint16_t list[VNI_MAX_CHASERS];
    world->kernels->chase.judge_routes(&r.routes, chasers);
    for (int i = list_those(&r, VNI_SIGHT_IN_DOUBT, list); i-- > 0;) look_for_target(&r, list[i]);
    world->kernels->chase.take_routes(&r.routes, chasers, world->dt);
    for (int i = list_those(&r, VNI_BY_WALL | VNI_OUTSIDE | VNI_FLEES, list); i-- > 0;) {
        mind_walls(&r, list[i]);
    }
    return true;
}
