// Bodies slide along walls, bounce off them, or die at them. Motion has already moved each root;
// one that came near a wall goes over its step again here.
#include "sim/entity/death.h"
#include "sim/events/event.h"
#include "sim/motion/bounds.h"
#include "sim/motion/seam.h"
#include "sim/walls/wall_state.h"
#include "sim/walls/wall_sweep.h"
#include "sim/world.h"

enum { MAX_DEFLECTIONS = 8, MAX_DEPENETRATIONS = 4 };

typedef struct mover {
    vn_wall_mode mode;
    float bounce;
    bool shot;
    float radius;           // a skin less than its own, so that it fits a gap of its own width
    float bounce_threshold; // the closing speed that its acceleration alone explains
    vn_vec3 start, step, velocity;
    bool changed;
    bool impacted; // it ran into a wall that it was not already resting on
    vn_vec3 impact_point;
    float impact_speed;
} mover;

static mover mover_of(vni_wall_space *space, const vn_world *world, vni_ref ref) {
    float radius = vni_lane(ref, VNI_RADIUS).f;
    mover body = {
        .shot = vni_lane(ref, VNI_ATTACK).f >= 0 && vni_lane(ref, VNI_DEFENSE).f < 0,
        .radius = vni_max(radius - space->skin, 2 * space->skin),
        .bounce_threshold = 2 * vn_length(vni_lanes3(ref, VNI_ACCELERATION)) * world->dt,
        .velocity = vni_lanes3(ref, VNI_VELOCITY),
    };
    const vn_on_wall *rule = vni_component(ref, VNI_ON_WALL);
    body.mode = body.shot ? VN_WALL_DIE : VN_WALL_SLIDE;
    if (vni_passes_walls(rule, radius)) body.mode = VN_WALL_PASS;
    if (rule && rule->mode > VN_WALL_AUTO && rule->mode <= VN_WALL_PASS) {
        body.mode = (vn_wall_mode)rule->mode;
        body.bounce = vni_min(vni_max(rule->bounce, 0), 1);
    }
    space->bounds = vni_bounds_of(world, ref);
    return body;
}

// The jump out of a wall is no part of the step: nothing is hit on the way.
static void depenetrate(const vni_wall_space *space, mover *body) {
    if (vni_inside_wall(space, body->start)) {
        body->start = vni_nearest_open_point(space, body->start, body->radius);
        body->changed = true;
    }
    for (int i = 0; i < MAX_DEPENETRATIONS; i++) {
        vn_vec3 push = vni_wall_overlap(space, body->start, body->radius);
        if (!(vn_length(push) > space->skin)) return;
        // A body that is wider than its corridor must not be pushed through the other side.
        vni_wall_hit hit;
        bool blocked = vni_sweep_walls(space, body->start, push, 2 * space->skin, &hit);
        body->start = vn_plus(body->start, vn_times(push, blocked ? hit.time / 2 : 1));
        body->changed = true;
    }
}

static vn_vec3 deflected(vn_vec3 v, vn_vec3 normal, float bounce) {
    return vn_minus(v, vn_times(normal, vni_min(vn_dot(v, normal), 0) * (1 + bounce)));
}

static void record_impact(mover *body, vn_vec3 normal, float speed) {
    if (body->impacted) return;
    body->impacted = true;
    body->impact_point = vn_minus(vn_plus(body->start, body->step), vn_times(normal, body->radius));
    body->impact_speed = speed;
}

// Takes the body along `move` for as far as the walls let it, and leaves the outcome in `step`.
static void move_and_slide(const vni_wall_space *space, mover *body, vn_vec3 move) {
    body->step = (vn_vec3){0};
    vn_vec3 last_normal = {0};
    for (int i = 0; i < MAX_DEFLECTIONS; i++) {
        vni_wall_hit hit;
        if (!vni_sweep_walls(space, vn_plus(body->start, body->step), move, body->radius, &hit)) {
            body->step = vn_plus(body->step, move);
            return;
        }
        body->changed = true;
        body->step = vn_plus(body->step, vn_times(move, hit.time));
        float speed = vni_max(-vn_dot(body->velocity, hit.normal), 0);
        bool bounces =
            body->mode == VN_WALL_BOUNCE && body->bounce > 0 && speed > body->bounce_threshold;
        bool arrives = -vn_dot(move, hit.normal) * hit.time > space->skin / 2;
        if (bounces || arrives || body->mode == VN_WALL_DIE) record_impact(body, hit.normal, speed);
        if (body->mode == VN_WALL_DIE) return;

        float bounce = bounces ? body->bounce : 0;
        move = deflected(vn_times(move, 1 - hit.time), hit.normal, bounce);
        body->velocity = deflected(body->velocity, hit.normal, bounce);
        // Hits take a step for a straight line, so a shot's must not bend round a wall.
        if (body->shot && body->impacted) return;
        bool wedged =
            !bounces && vn_dot(move, last_normal) < 0 && vn_dot(hit.normal, last_normal) < 0.5f;
        if (wedged) {
            move = (vn_vec3){0, 0, move.z};
            body->velocity = (vn_vec3){0, 0, body->velocity.z};
        }
        last_normal = bounces ? (vn_vec3){0} : hit.normal;
    }
}

static vn_vec3 within_bounds(const vn_box *box, vn_vec3 point) {
    if (box->mode != VN_BOUNDS_CLAMP && box->mode != VN_BOUNDS_BOUNCE) {
        return vni_wrapped(box, point);
    }
    if (box->max.x > box->min.x) point.x = vn_clamp(point.x, box->min.x, box->max.x);
    if (box->max.y > box->min.y) point.y = vn_clamp(point.y, box->min.y, box->max.y);
    return point;
}

static void add_contact(vn_world *world, vni_ref ref, vni_wall_contact contact) {
    struct vni_walls *walls = world->walls;
    const vn_allocator *allocator = vni_allocator_of(world);
    vni_keyed place = {vni_serial_at(ref.table, ref.row), walls->contacts.count};
    vni_check_alloc(world, VNI_PUSH(allocator, &walls->contacts, contact) &&
                               VNI_PUSH(allocator, &walls->order, place));
}

static void collide_body(vn_world *world, vni_wall_space space, vni_ref ref) {
    VNI_ASSERT(ref.table->key.depth == 0);
    mover body = mover_of(&space, world, ref);
    if (body.mode == VN_WALL_PASS) return;
    vn_vec3 move = vni_step_of(world, ref);
    body.start = vn_minus(vni_lanes3(ref, VNI_POSITION), move);
    if (body.mode == VN_WALL_DIE && vni_inside_wall(&space, body.start)) {
        body.changed = true;
        record_impact(&body, (vn_vec3){0}, vn_length(body.velocity));
    } else {
        depenetrate(&space, &body);
        move_and_slide(&space, &body, move);
    }
    if (!body.changed) return;

    vn_vec3 position = within_bounds(&space.bounds, vn_plus(body.start, body.step));
    vn_vec3 correction = vn_minus(body.step, vn_times(body.velocity, world->dt));
    if (!isfinite(position.x + position.y + position.z + correction.x + correction.y)) return;
    vni_write(world, ref, VNI_POSITION, &position, 3);
    vni_write(world, ref, VNI_VELOCITY, &body.velocity, 3);
    vni_write(world, ref, VNI_STEP, &correction, 3);
    if (!body.impacted) return;
    add_contact(world, ref,
                (vni_wall_contact){vni_entity_of(world, ref),
                                   vni_wrapped(&space.bounds, body.impact_point), body.impact_speed,
                                   body.mode == VN_WALL_DIE});
}

// Along one axis, the cells that the box around each step of a page reaches, both ends included.
typedef struct cell_spans {
    int32_t low[VNI_PAGE_ROWS], high[VNI_PAGE_ROWS];
} cell_spans;

// A step that comes to the seam gets cells without end, which sends it to the full test.
static void find_cell_spans(const vn_world *world, const vni_wall_space *space,
                            const vni_table *table, uint32_t page, int axis, cell_spans *spans) {
    const float *position = vni_floats(table, VNI_POSITION + axis, page);
    const float *velocity = vni_floats(table, VNI_VELOCITY + axis, page);
    const float *correction = vni_floats(table, VNI_STEP + axis, page);
    const float *radius = vni_floats(table, VNI_RADIUS, page);
    const vni_cell *own_mode = vni_page(table, VNI_BOUNDS_MODE, page);
    const float *own_min = vni_floats(table, VNI_BOUNDS + axis, page);
    const float *own_max = vni_floats(table, VNI_BOUNDS + 3 + axis, page);
    const vn_grid *grid = &space->walls.grid;
    float origin = axis ? grid->origin.y : grid->origin.x;
    float per_unit = 1 / (axis ? grid->cell_height : grid->cell_width);
    float world_min = axis ? space->bounds.min.y : space->bounds.min.x;
    float world_max = axis ? space->bounds.max.y : space->bounds.max.x;
    int32_t world_mode = space->bounds.mode;
    float dt = world->dt;
    float margin = 4 * space->skin;
    uint32_t rows = vni_page_rows(table, page);
    for (uint32_t i = 0; i < rows; i++) {
        float start = position[i] - (velocity[i] * dt + correction[i]);
        float size = vni_max(radius[i], 0) + margin;
        float low = vni_min(start, position[i]) - size;
        float high = vni_max(start, position[i]) + size;
        int32_t mode = own_mode[i].i;
        float min = own_min[i];
        float max = own_max[i];
        min = mode == VN_BOUNDS_INHERIT ? world_min : min;
        max = mode == VN_BOUNDS_INHERIT ? world_max : max;
        mode = mode == VN_BOUNDS_INHERIT ? world_mode : mode;
        bool at_seam = (mode == VN_BOUNDS_WRAP) & (max > min) & ((low < min) | (high > max));
        spans->low[i] = vni_floor_int(at_seam ? -VNI_HUGE : (low - origin) * per_unit);
        spans->high[i] = vni_floor_int(at_seam ? VNI_HUGE : (high - origin) * per_unit);
    }
}

static inline bool all_open(const vni_wall_grid *walls, vn_cell low, vn_cell high) {
    enum { FEW = 6 };
    if (high.x - low.x > FEW || high.y - low.y > FEW) return false;
    // Most boxes span two cells at the most, and their corners say all without a loop.
    unsigned solid = vni_wall_at(walls, low.x, low.y) | vni_wall_at(walls, high.x, low.y) |
                     vni_wall_at(walls, low.x, high.y) | vni_wall_at(walls, high.x, high.y);
    if (high.x - low.x < 2 && high.y - low.y < 2) return !solid;
    for (int32_t y = low.y; y <= high.y; y++) {
        for (int32_t x = low.x; x <= high.x; x++) solid |= vni_wall_at(walls, x, y);
    }
    return !solid;
}

static void collide_page(vn_world *world, const vni_wall_space *space, vni_table *table,
                         uint32_t page) {
    cell_spans x;
    cell_spans y;
    find_cell_spans(world, space, table, page, 0, &x);
    find_cell_spans(world, space, table, page, 1, &y);
    uint32_t rows = vni_page_rows(table, page);
    for (uint32_t i = 0; i < rows; i++) {
        if (all_open(&space->walls, (vn_cell){x.low[i], y.low[i]},
                     (vn_cell){x.high[i], y.high[i]})) {
            continue;
        }
        vni_ref ref = {table, (page << VNI_PAGE_SHIFT) + i};
        if (vni_row_lives(table, ref.row) && !vni_lane(ref, VNI_ROOT_LINK).u) {
            collide_body(world, *space, ref);
        }
    }
}

void vni_collide_with_walls(vn_world *world) {
    if (!world->walls->cells->count) return;
    vni_wall_space space = vni_wall_space_of(world);
    for (uint32_t t = 0; space.walls.cells && t < world->store.tables.count; t++) {
        vni_table *table = world->store.tables.items[t];
        bool takes_part = table->key.roles & VNI_ROLE_BODY || vni_table_has(table, VNI_ON_WALL);
        if (table->key.depth > 0 || !takes_part) continue;
        for (uint32_t page = 0; page < vni_table_pages(table); page++) {
            collide_page(world, &space, table, page);
        }
    }
}

void vni_kill_at_walls(vn_world *world) {
    struct vni_walls *walls = world->walls;
    vni_check_alloc(world, vni_sort_list(&walls->order, vni_allocator_of(world)));
    for (uint32_t i = 0; i < walls->order.count; i++) {
        const vni_wall_contact *contact = &walls->contacts.items[walls->order.items[i].value];
        vni_ref ref = vni_living(&world->store, contact->entity);
        if (!ref.table) continue;
        vni_event *event = vni_event_add(world, VN_EVENT_WALL, ref);
        if (event) {
            event->event.position = contact->position;
            event->event.amount = contact->speed;
        }
        if (contact->fatal) vni_kill(world, ref, VN_DEATH_WALL, (vni_ref){NULL, 0});
    }
    walls->contacts.count = walls->order.count = 0;
}

static bool in_the_open(const vni_wall_space *space, vni_ref ref, vn_vec3 push) {
    if (space->bounds.mode == VN_BOUNDS_WRAP || vni_lane(ref, VNI_BOUNDS_MODE).i) return false;
    vn_vec3 at = vni_lanes3(ref, VNI_POSITION);
    float reach = vni_max(vni_lane(ref, VNI_RADIUS).f, 0) + 4 * space->skin +
                  vni_max(fabsf(push.x), fabsf(push.y));
    const vn_grid *grid = &space->walls.grid;
    return all_open(&space->walls, vni_cell_under(grid, at.x - reach, at.y - reach),
                    vni_cell_under(grid, at.x + reach, at.y + reach));
}

vn_vec3 vni_walls_clip_push(const vn_world *world, vni_ref ref, vn_vec3 push) {
    if (!world->walls->cells->count) return push;
    vni_wall_space space = vni_wall_space_of(world);
    if (!space.walls.cells || in_the_open(&space, ref, push)) return push;
    mover body = mover_of(&space, world, ref);
    if (body.mode == VN_WALL_PASS) return push;
    body.mode = VN_WALL_SLIDE;
    body.start = vni_lanes3(ref, VNI_POSITION);
    move_and_slide(&space, &body, push);
    return body.step;
}
