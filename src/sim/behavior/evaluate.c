// The values of expressions.
#include "sim/behavior/run.h"

#include "sim/query/names.h"
#include "sim/query/spatial.h"
#include "sim/weapons/holders.h"

#include <vernier/query.h>

// Up to so many, a scan is faster than keeping a tree up to date with each shot that is fired.
enum { FEW_DEFENDERS = 64 };

vni_ref vni_target_of(vni_run *run, vn_name name) {
    vn_world *world = run->world;
    if (name) return vni_living(&world->store, vni_find_named(world, name));
    vni_ref known = vni_living(&world->store, run->turn.nearest);
    if (known.table) return known;
    run->turn.nearest = run->defenders <= FEW_DEFENDERS
                            ? vni_nearest_among(world, &(vni_enemies){0}, run->ref, 0)
                            : vni_nearest_enemy(world, run->ref, 0);
    return vni_living(&world->store, run->turn.nearest);
}

static vn_vec3 offset_to(const vni_run *run, vni_ref target) {
    return vn_offset(run->world, vni_fresh_pose(run->world, run->ref).position,
                     vni_lanes3(target, VNI_POSITION));
}

float vni_aim_at(vni_run *run, vni_ref target) {
    vn_vec3 offset = target.table ? offset_to(run, target) : (vn_vec3){0};
    if (offset.x != 0 || offset.y != 0) return vni_heading_of(offset.x, offset.y);
    return vni_fresh_pose(run->world, run->ref).rotation.z;
}

// The heading on a parent that gives one in the world, where a heading is the way of the x axis as
// seen from above.
static float heading_on(vn_vec3 parent, float heading) {
    if (parent.x == 0 && parent.y == 0) return vni_wrap_degrees(heading - parent.z);
    vni_basis axes = vni_basis_of(parent);
    vni_sincos way = vni_sincos_of(heading);
    float sign = vni_sincos_of(parent.x).cos < 0 ? -1 : 1;
    return vni_heading_of(sign * (way.cos * axes.x.y - way.sin * axes.x.x),
                          sign * (way.cos * axes.y.y - way.sin * axes.y.x));
}

static double aim_of(vni_run *run, vn_name name) {
    float aim = vni_aim_at(run, vni_target_of(run, name));
    vni_ref parent = vni_parent_of(run->world, run->ref);
    return parent.table ? heading_on(vni_fresh_pose(run->world, parent).rotation, aim) : aim;
}

static double distance_of(vni_run *run) {
    vni_ref target = vni_target_of(run, 0);
    return target.table ? vn_length(offset_to(run, target)) : VNI_HUGE;
}

static double health_of(const vni_run *run) {
    float full = vni_task_at(run->tasks, run->turn.top)->full_defense;
    float left = vni_defense_left(run);
    return full > 0 && left >= 0 ? (double)left / full : 1;
}

static bool is_held(const vni_run *run, vn_name action) {
    vni_holders held = vni_holders_of(run->world, action);
    bool has_player = vni_lane(vni_root_of(run->world, run->ref), VNI_PLAYER).u != 0;
    return has_player ? vni_is_held(run->world, run->ref, held) : held.players != 0;
}

static double operand_of(vni_run *run, const vni_term *term) {
    vn_world *world = run->world;
    switch (term->kind) {
    case VNI_TERM_NUMBER: return term->number;
    case VNI_TERM_LOCAL: return vni_local_at(run, term->index)->number;
    case VNI_TERM_COUNTER: return vni_local_at(run, term->index)->loop.counter;
    case VNI_TERM_FIELD: return vni_read_field(run, &run->program->fields[term->index]);
    case VNI_TERM_RANDOM: return vn_random(world, 0, 1);
    case VNI_TERM_RANK: return run->rank;
    case VNI_TERM_PLAYERS: return vn_player_count(world);
    case VNI_TERM_X: return vni_own_place(run->ref).x;
    case VNI_TERM_Y: return vni_own_place(run->ref).y;
    case VNI_TERM_HEADING: return vni_own_heading(run->ref);
    case VNI_TERM_SPEED: return vni_own_speed(run->ref);
    case VNI_TERM_AGE: return (double)vni_age_of(world, run->ref) / world->content->rate;
    case VNI_TERM_HEALTH: return health_of(run);
    case VNI_TERM_AIM: return aim_of(run, term->name);
    case VNI_TERM_DISTANCE: return distance_of(run);
    case VNI_TERM_COUNT: return vn_count(world, &(vn_query){.prefab_name = term->name});
    case VNI_TERM_HELD: return is_held(run, term->name);
    default: return vni_hears(run, term->name);
    }
}

static const char *fault_of(const vni_term *term, double operand) {
    bool divides = term->kind == VNI_TERM_DIVIDE || term->kind == VNI_TERM_MODULO;
    if (divides && operand == 0) return "it divides by zero";
    return term->kind == VNI_TERM_SQRT ? "it takes the root of a negative number"
                                       : "a number is too large";
}

// Adding 0 turns -0 into 0, which saves do not tell apart.
double vni_evaluate(vni_run *run, vni_expression expression) {
    const vni_term *term = &run->program->terms[expression];
    double below[VNI_MAX_OPERANDS], top = 0;
    int count = 0;
    for (; term->kind != VNI_TERM_END; term++) {
        double operand = top;
        if (term->kind < VNI_FIRST_UNARY) {
            below[count++] = top;
            top = operand_of(run, term);
        } else {
            top =
                vni_operate((vni_term_kind)term->kind,
                            term->kind >= VNI_FIRST_BINARY && count > 0 ? below[--count] : 0, top);
        }
        if (!isfinite(top)) return vni_fault(run, "%s", fault_of(term, operand));
    }
    run->turn.steps_left -= (int32_t)(term - &run->program->terms[expression]) / 16;
    return vni_bounded(top) + 0.0;
}
