// A circle meets a wall where its centre meets the wall grown by the radius. Only the faces and
// corners that open cells can see take part, so the joints between cells are not there to catch on.
#include "sim/walls/wall_sweep.h"

#include "sim/motion/seam.h"
#include "sim/walls/wall_state.h"
#include "sim/world.h"

enum { AXES = 2, FARTHEST_ESCAPE = 64 };

// Relative to the grid's origin. Doubles, which are as exact everywhere as floats, keep a step
// that is a million cells long true to a fraction of one.
typedef struct probe {
    const vni_wall_grid *walls;
    double cell[AXES];
    double from[AXES], move[AXES];
    double radius;
    double graze; // a path that would cut a corner by no more than this passes it
    double time;  // of the first meeting so far
    double normal[AXES];
} probe;

typedef struct cell_range {
    int32_t low[AXES], high[AXES]; // both included
} cell_range;

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }
static double held(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static int32_t cells_along(const probe *p, int axis) {
    return axis ? p->walls->grid.rows : p->walls->grid.columns;
}

vni_wall_space vni_wall_space_of(const vn_world *world) {
    vni_wall_space space = {vni_walls_of(world), world->globals->bounds, 0};
    const vn_grid *grid = &space.walls.grid;
    float extent = vni_max(fabsf(grid->origin.x) + (float)grid->columns * grid->cell_width,
                           fabsf(grid->origin.y) + (float)grid->rows * grid->cell_height);
    space.skin = vni_max(extent * 1e-6f, vni_min(grid->cell_width, grid->cell_height) * 1e-4f);
    return space;
}

static probe probe_at(const vni_wall_space *space, vn_vec3 point, float radius) {
    const vn_grid *grid = &space->walls.grid;
    return (probe){.walls = &space->walls,
                   .cell = {grid->cell_width, grid->cell_height},
                   .from = {(double)point.x - grid->origin.x, (double)point.y - grid->origin.y},
                   .radius = radius,
                   .graze = lesser(space->skin, radius) / 2,
                   .time = 2};
}

// The cells within reach between two times.
static cell_range cells_near(const probe *p, double start, double end) {
    cell_range range;
    for (int axis = 0; axis < AXES; axis++) {
        double a = p->from[axis] + p->move[axis] * start;
        double b = p->from[axis] + p->move[axis] * end;
        double last = cells_along(p, axis) - 1;
        double low = (lesser(a, b) - p->radius) / p->cell[axis] - 1e-6;
        double high = (greater(a, b) + p->radius) / p->cell[axis] + 1e-6;
        range.low[axis] = (int32_t)held(low, 0, last + 1);
        range.high[axis] = high >= 0 ? (int32_t)lesser(high, last) : -1;
    }
    return range;
}

// `side` is -1 or 1, for the low or the high end of the cell along an axis.
static bool exposed(const probe *p, const int32_t *cell, int axis, int side) {
    return !vni_wall_at(p->walls, cell[0] + (axis ? 0 : side), cell[1] + (axis ? side : 0));
}

static double edge_of(const probe *p, const int32_t *cell, int axis, int side) {
    return (cell[axis] + (side > 0)) * p->cell[axis];
}

static void meet_face(probe *p, const int32_t *cell, int axis) {
    int side = p->move[axis] > 0 ? -1 : 1;
    if (p->move[axis] == 0 || !exposed(p, cell, axis, side)) return;
    double gap = (p->from[axis] - edge_of(p, cell, axis, side)) * side;
    double time = greater(gap - p->radius, 0) / fabs(p->move[axis]);
    if (gap < 0 || time >= p->time) return;
    int across = 1 - axis;
    double place = (p->from[across] + p->move[across] * time) / p->cell[across] - cell[across];
    if (!(place > -1e-7 && place < 1 + 1e-7)) return;
    p->time = time;
    p->normal[axis] = side;
    p->normal[across] = 0;
}

static void meet_corner(probe *p, const int32_t *cell, int side_x, int side_y) {
    if (!exposed(p, cell, 0, side_x) || !exposed(p, cell, 1, side_y)) return;
    double x = p->from[0] - edge_of(p, cell, 0, side_x);
    double y = p->from[1] - edge_of(p, cell, 1, side_y);
    double closing = -(x * p->move[0] + y * p->move[1]);
    if (!(closing > 0)) return;
    double length = sqrt(p->move[0] * p->move[0] + p->move[1] * p->move[1]);
    double miss = fabs(x * p->move[1] - y * p->move[0]) / length;
    if (!(miss < p->radius - p->graze)) return;
    double time = greater(closing / length - sqrt(p->radius * p->radius - miss * miss), 0) / length;
    x += p->move[0] * time;
    y += p->move[1] * time;
    if (time >= p->time || x * side_x < 0 || y * side_y < 0) return;
    double distance = sqrt(x * x + y * y);
    p->time = time;
    p->normal[0] = x / distance;
    p->normal[1] = y / distance;
}

static void meet_cells(probe *p, cell_range range) {
    for (int32_t y = range.low[1]; y <= range.high[1]; y++) {
        for (int32_t x = range.low[0]; x <= range.high[0]; x++) {
            if (!vni_wall_at(p->walls, x, y)) continue;
            const int32_t cell[AXES] = {x, y};
            meet_face(p, cell, 0);
            meet_face(p, cell, 1);
            for (int i = 0; i < 4; i++) meet_corner(p, cell, i & 1 ? 1 : -1, i & 2 ? 1 : -1);
        }
    }
}

// Walks the part of the path that is over the grid, a cell at a time, up to the first meeting.
static void walk(probe *p) {
    double start = 0;
    double end = 1;
    double strides = 0;
    for (int axis = 0; axis < AXES; axis++) {
        if (p->move[axis] == 0) continue;
        double low = (-p->radius - p->from[axis]) / p->move[axis];
        double high =
            (cells_along(p, axis) * p->cell[axis] + p->radius - p->from[axis]) / p->move[axis];
        start = greater(lesser(low, high), start);
        end = lesser(greater(low, high), end);
        strides = greater(fabs(p->move[axis]) / greater(p->cell[axis], p->radius), strides);
    }
    if (start > end) return;
    int32_t count = (int32_t)held(strides * (end - start), 0, 2.0 * VN_MAX_CELLS) + 1;
    double stride = (end - start) / count;
    for (int32_t i = 0; i < count && start + stride * i <= p->time; i++) {
        meet_cells(p, cells_near(p, start + stride * i, start + stride * (i + 1)));
    }
}

// Where a point is, as seen from each side of the seam that is within `reach` of it.
static int images_of(const vni_wall_space *space, vn_vec3 point, float reach, vn_vec3 images[9]) {
    const vn_box *box = &space->bounds;
    images[0] = point;
    if (box->mode != VN_BOUNDS_WRAP) return 1;
    vn_vec3 size = vn_minus(box->max, box->min);
    point = vni_wrapped(box, point);
    int first_x = size.x > 0 && point.x + reach >= box->max.x ? -1 : 0;
    int first_y = size.y > 0 && point.y + reach >= box->max.y ? -1 : 0;
    int last_x = size.x > 0 && point.x - reach <= box->min.x;
    int last_y = size.y > 0 && point.y - reach <= box->min.y;
    int count = 0;
    for (int y = first_y; y <= last_y; y++) {
        for (int x = first_x; x <= last_x; x++) {
            images[count++] = vn_plus(point, vn_xy((float)x * size.x, (float)y * size.y));
        }
    }
    return count;
}

static bool sweep_leg(const vni_wall_space *space, vn_vec3 from, vn_vec3 move, float radius,
                      vni_wall_hit *hit) {
    vn_vec3 images[9];
    int count = images_of(space, from, vni_max(fabsf(move.x), fabsf(move.y)) + radius, images);
    bool met = false;
    for (int i = 0; i < count; i++) {
        probe p = probe_at(space, images[i], radius);
        p.move[0] = move.x;
        p.move[1] = move.y;
        walk(&p);
        if (p.time > (met ? hit->time : 1)) continue;
        *hit = (vni_wall_hit){(float)p.time, vn_xy((float)p.normal[0], (float)p.normal[1])};
        met = true;
    }
    return met;
}

bool vni_sweep_walls(const vni_wall_space *space, vn_vec3 from, vn_vec3 move, float radius,
                     vni_wall_hit *hit) {
    vni_seam seam = vni_seam_of(&space->bounds);
    vni_legs legs = vni_legs_of(&seam, vn_xy(move.x, move.y));
    vn_vec3 leg = vn_times(move, legs.fraction);
    // A leg starts a little before the last one's end, so that rounding leaves no gap between them.
    for (int i = 0; i < legs.count; i++) {
        float early = i ? 0.25f : 0;
        vn_vec3 start = vn_plus(from, vn_times(leg, (float)i - early));
        if (!sweep_leg(space, start, vn_times(leg, 1 + early), radius, hit)) continue;
        hit->time = ((float)i - early + hit->time * (1 + early)) * legs.fraction;
        return true;
    }
    return false;
}

bool vni_inside_wall(const vni_wall_space *space, vn_vec3 point) {
    probe p = probe_at(space, vni_wrapped(&space->bounds, point), 0);
    double x = p.from[0] / p.cell[0];
    double y = p.from[1] / p.cell[1];
    return x >= 0 && y >= 0 && x < cells_along(&p, 0) && y < cells_along(&p, 1) &&
           vni_wall_at(p.walls, (int32_t)x, (int32_t)y);
}

// From the probe to the nearest point that is `inset` deep in a solid cell, or in an open one.
// Returns the distance squared, which is infinite if the probe's radius reaches no such cell.
static double nearest_cell(const probe *p, bool solid, double inset, vn_vec3 *offset) {
    cell_range range = cells_near(p, 0, 0);
    double least = INFINITY;
    for (int32_t y = range.low[1]; y <= range.high[1]; y++) {
        for (int32_t x = range.low[0]; x <= range.high[0]; x++) {
            if ((vni_wall_at(p->walls, x, y) != 0) != solid) continue;
            const int32_t cell[AXES] = {x, y};
            double to[AXES];
            for (int axis = 0; axis < AXES; axis++) {
                double depth = lesser(inset, p->cell[axis] / 2);
                double low = edge_of(p, cell, axis, -1) + depth;
                double high = edge_of(p, cell, axis, 1) - depth;
                to[axis] = held(p->from[axis], low, high) - p->from[axis];
            }
            double squared = to[0] * to[0] + to[1] * to[1];
            if (!(squared < least)) continue;
            least = squared;
            *offset = vn_xy((float)to[0], (float)to[1]);
        }
    }
    return least;
}

// Open cells of the grid come before the outside, so that a border keeps a maze's bodies in.
vn_vec3 vni_way_out_of_wall(const vni_wall_space *space, vn_vec3 point, float radius) {
    probe p = probe_at(space, vni_wrapped(&space->bounds, point), 0);
    vn_vec3 offset = {0};
    for (int reach = 2; reach <= FARTHEST_ESCAPE; reach *= 2) {
        p.radius = reach * greater(p.cell[0], p.cell[1]);
        if (nearest_cell(&p, false, radius, &offset) < INFINITY) return vn_plus(point, offset);
    }
    float out[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        double far_side = cells_along(&p, axis) * p.cell[axis] - p.from[axis];
        out[axis] = (float)(p.from[axis] < far_side ? -p.from[axis] - radius : far_side + radius);
    }
    return vn_plus(point, fabsf(out[0]) < fabsf(out[1]) ? vn_xy(out[0], 0) : vn_xy(0, out[1]));
}

vn_vec3 vni_wall_overlap(const vni_wall_space *space, vn_vec3 centre, float radius) {
    vn_vec3 images[9];
    int count = images_of(space, centre, radius, images);
    double least = (double)radius * radius;
    vn_vec3 push = {0};
    for (int i = 0; i < count; i++) {
        probe p = probe_at(space, images[i], radius);
        vn_vec3 offset = {0};
        double squared = nearest_cell(&p, true, 0, &offset);
        if (!(squared < least)) continue;
        least = squared;
        push = vn_times(vn_unit(offset), (float)sqrt(squared) - radius);
    }
    return push;
}
