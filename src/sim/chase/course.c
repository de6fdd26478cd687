#include "sim/chase/course.h"

#include "base/exact.h"

// In cells. A body that fills its block can never be exactly in line with it.
#define IN_LINE 1e-3f
// The shares of its slack that a chaser aims to use beside a wall, and that it may use.
#define USUAL_SLACK 0.5f
#define MOST_SLACK 0.9f

static int32_t sign_of(float value) { return (value > 0) - (value < 0); }

bool vni_is_clear(const vni_lattice *lattice, const float from[2], const float way[2],
                  const float slack[2]) {
    const float reach[2] = {1 - vni_max(MOST_SLACK * slack[0], IN_LINE),
                            1 - vni_max(MOST_SLACK * slack[1], IN_LINE)};
    return vni_lattice_clear(lattice, from, way, reach);
}

// Whether it can go along a course, from one fraction of it to another.
static bool can_go_between(const vni_stand *stand, vni_course course, float start, float end) {
    const float from[2] = {(float)stand->node->at[0] + stand->offset[0] + course.x * start,
                           (float)stand->node->at[1] + stand->offset[1] + course.y * start};
    const float way[2] = {course.x * (end - start), course.y * (end - start)};
    return vni_is_clear(&stand->flow->lattice, from, way, stand->slack);
}

bool vni_can_go(const vni_stand *stand, vni_course course) {
    return can_go_between(stand, course, 0, 1);
}

bool vni_sees_past_bend(const vni_stand *stand, vni_course course) {
    float squared = course.x * course.x + course.y * course.y;
    float bend = (float)stand->node->bend[0] * course.x + (float)stand->node->bend[1] * course.y;
    float split = vni_min(vni_max((bend - 2 * sqrtf(squared)) / squared, 0), 1);
    return can_go_between(stand, course, split, 1) && can_go_between(stand, course, 0, split);
}

// Whether there is a wall at `ahead` along an axis, and `aside` along the other.
static bool is_wall(const vni_stand *stand, int axis, int32_t ahead, int32_t aside) {
    return stand->node->walls & (axis ? vni_wall_bit(aside, ahead) : vni_wall_bit(ahead, aside));
}

// From the chaser to where it would pass a corner, if it used a share of its slack: along `u` up
// to the corner, and along the other axis towards its node.
static vni_course way_past(const vni_stand *stand, int u, int32_t ahead, float share) {
    return (vni_course){vni_max(stand->slack[u] * share - stand->offset[u] * (float)ahead, 0),
                        fabsf(stand->offset[!u]) - stand->slack[!u] * share};
}

vni_course vni_course_past_walls(const vni_stand *stand, vni_course course, const int32_t line[2]) {
    float way[2] = {course.x, course.y};
    for (int u = 0, v = 1; u < 2; u++, v--) {
        int32_t ahead = sign_of((float)line[u]);
        int32_t side = sign_of(stand->offset[v]);
        if (!ahead || fabsf(stand->offset[v]) < stand->slack[v] * USUAL_SLACK) continue;
        bool corner = is_wall(stand, u, ahead, side);
        // A target that hugs a wall must not draw the chaser into it.
        if (way[v] * (float)side > 0 && (corner || is_wall(stand, u, 0, side))) way[v] = 0;

        // A course that would clip the corner goes to a point beside it instead.
        vni_course past = way_past(stand, u, ahead, MOST_SLACK);
        if (!corner || past.y < IN_LINE || fabsf(way[v]) * past.x >= fabsf(way[u]) * past.y)
            continue;
        past = way_past(stand, u, ahead, USUAL_SLACK);
        way[u] = past.x * (float)ahead;
        way[v] = -past.y * (float)side;
        return (vni_course){way[0], way[1], true};
    }
    return (vni_course){way[0], way[1], course.ends};
}

static uint32_t mark_beside(const vni_stand *stand, int32_t x, int32_t y) {
    return *vni_mark_at(&stand->flow->lattice, stand->node->at[0] + x, stand->node->at[1] + y);
}

// By how much a step to a neighbour lengthens the way to the threat, for each unit of the step.
static float gain_of(const vni_stand *stand, int32_t x, int32_t y) {
    if (stand->node->walls & (vni_wall_bit(x, 0) | vni_wall_bit(0, y))) return 0;
    const vni_flow_node *other = vni_flow_node_of(stand->flow, mark_beside(stand, x, y));
    if (!other || other == stand->node) return 0;
    const vni_lattice_axis *axes = stand->flow->lattice.axes;
    return (other->distance - stand->node->distance) /
           vn_length(vn_xy((float)x * axes[0].cell, (float)y * axes[1].cell));
}

vni_course vni_course_of_flight(const vni_stand *stand, vni_course threat) {
    int32_t x = -sign_of(threat.x);
    int32_t y = -sign_of(threat.y);
    bool level = fabsf(threat.x) > fabsf(threat.y);
    bool open =
        !(stand->node->walls & (vni_wall_bit(x, 0) | vni_wall_bit(0, y) | vni_wall_bit(x, y)));
    if (open && (mark_beside(stand, x, y) == VNI_NODE_OUTSIDE ||
                 gain_of(stand, level ? x : 0, level ? 0 : y) > 0.3f)) {
        return (vni_course){-threat.x, -threat.y};
    }

    // Else it takes the best step. Where all lead nearer it is cornered, and stays at its node.
    int32_t step[2] = {0, 0};
    float best = 0;
    for (int32_t place = 0; place < 9; place++) {
        float gain = gain_of(stand, place % 3 - 1, place / 3 - 1);
        if (gain <= best) continue;
        best = gain;
        step[0] = place % 3 - 1;
        step[1] = place / 3 - 1;
    }
    vni_course course = {(float)step[0] - stand->offset[0], (float)step[1] - stand->offset[1],
                         true};
    return vni_course_past_walls(stand, course, step);
}
