// What two bodies do to each other when they collide.
#include "sim/collision/friends.h"
#include "sim/collision/hits.h"
#include "sim/entity/death.h"
#include "sim/events/event.h"
#include "sim/world.h"

#include <vernier/hit.h>

static bool is_vulnerable(const vn_world *world, vni_ref ref) {
    int32_t until = vni_lane(ref, VNI_INVULNERABLE).i;
    return vni_lane(ref, VNI_DEFENSE).f >= 0 && (until == 0 || vni_age_of(world, ref) >= until);
}

static bool can_strike(const vn_world *world, vni_ref attacker, vni_ref defender) {
    if (vni_lane(attacker, VNI_ATTACK).f <= 0 || !is_vulnerable(world, defender)) return false;
    // A shooter that died earlier in this tick still has its parts.
    vni_ref shooter = vni_readable(&world->store, vni_shooter_of(world, attacker));
    // The broad phase has already left out its own hierarchy.
    vni_friends friends = {attacker.table->key.team, VNI_MISSING,
                           shooter.table ? vni_root_slot(shooter) : VNI_MISSING};
    return !vni_is_friend(&friends, defender);
}

// The point on the surface of `ref` that faces `other` at that moment, or the centre of `other` if
// that is nearer.
static vn_vec3 contact_point(const vn_world *world, vni_ref ref, vni_ref other, float time) {
    vni_seam seam = vni_seam_of(&world->globals->bounds);
    vn_vec3 centre =
        vn_plus(vni_lanes3(ref, VNI_POSITION), vn_times(vni_step_of(world, ref), time - 1));
    vn_vec3 towards =
        vn_plus(vni_lanes3(other, VNI_POSITION), vn_times(vni_step_of(world, other), time - 1));
    vn_vec3 offset = vni_wrap_offset(&seam, vn_minus(towards, centre));
    float distance = vn_length(offset);
    float radius = vni_lane(ref, VNI_RADIUS).f;
    vn_vec3 point =
        vn_plus(centre, distance > radius ? vn_times(offset, radius / distance) : offset);
    return (vn_vec3){vni_within_seam(&seam, 0, point.x), vni_within_seam(&seam, 1, point.y),
                     vni_within_seam(&seam, 2, point.z)};
}

static void add_event(vn_world *world, vn_event_type type, vni_ref about, vni_ref other,
                      vn_vec3 point, float amount) {
    vni_event *event = vni_event_add(world, type, about);
    if (!event) return;
    event->event.position = point;
    event->event.amount = amount;
    vni_event_set_other(world, event, other);
}

// In floats, ten hits of 0.1 leave a trace of a defense of 1. Such a trace counts as nothing.
static float left_after(float amount, float damage) {
    float left = amount - damage;
    return left < vni_min(damage, 1) * 1e-4f ? 0 : left;
}

// Returns the damage dealt.
static float apply_damage(vn_world *world, vni_ref attacker, vni_ref defender, float attack,
                          vn_vec3 point) {
    float defense = vni_lane(defender, VNI_DEFENSE).f;
    VNI_ASSERT(attack > 0 && defense >= 0);
    float damage = vni_min(attack, defense);
    vni_write(world, defender, VNI_DEFENSE, &(float){left_after(defense, damage)}, 1);
    int32_t grace = vni_lane(defender, VNI_GRACE).i;
    if (grace > 0) {
        int64_t until = (int64_t)(vni_age_of(world, defender) & INT32_MAX) + 1 + grace;
        vni_write(world, defender, VNI_INVULNERABLE,
                  &(int32_t){until < INT32_MAX ? (int32_t)until : INT32_MAX}, 1);
    }
    add_event(world, VN_EVENT_HIT, defender, attacker, point, damage);
    world->globals->hits++;
    return damage;
}

static void strike(vn_world *world, vni_ref attacker, vni_ref defender, float time,
                   uint32_t *next_blow) {
    float attack = vni_lane(attacker, VNI_ATTACK).f;
    float damage = apply_damage(world, attacker, defender, attack,
                                contact_point(world, defender, attacker, time));
    const vn_hazard *hazard = vni_component(attacker, VNI_HAZARD);
    if (!hazard) {
        vni_write(world, attacker, VNI_ATTACK, &(float){left_after(attack, damage)}, 1);
    } else {
        *next_blow =
            hazard->interval > 0 ? world->globals->tick + (uint32_t)hazard->interval : UINT32_MAX;
    }
}

static void sense(vn_world *world, vni_ref ref, vni_ref other, float time, bool *sensed) {
    const vn_sensor *sensor = vni_component(ref, VNI_SENSOR);
    if (!sensor || *sensed || (sensor->team && sensor->team != other.table->key.team)) return;
    add_event(world, VN_EVENT_OVERLAP, ref, other, contact_point(world, ref, other, time), 0);
    *sensed = true;
}

void vni_resolve_collision(vn_world *world, const vni_ref pair[2], float time,
                           vni_contact *contact) {
    VNI_ASSERT(vni_row_lives(pair[0].table, pair[0].row) &&
               vni_row_lives(pair[1].table, pair[1].row));
    VNI_ASSERT(vni_serial_at(pair[0].table, pair[0].row) <
               vni_serial_at(pair[1].table, pair[1].row));
    // Who strikes is decided first, so that both hits land even if the first is fatal.
    bool strikes[2];
    for (int i = 0; i < 2; i++) {
        sense(world, pair[i], pair[1 - i], time, &contact->sensed[i]);
        strikes[i] = world->globals->tick >= contact->next_blow[i] &&
                     can_strike(world, pair[i], pair[1 - i]);
    }
    for (int i = 0; i < 2; i++) {
        if (strikes[i]) strike(world, pair[i], pair[1 - i], time, &contact->next_blow[i]);
    }
    for (int i = 0; i < 2; i++) {
        if (strikes[1 - i] && vni_lane(pair[i], VNI_DEFENSE).f == 0) {
            vni_kill(world, pair[i], VN_DEATH_DAMAGE, pair[1 - i]);
        } else if (strikes[i] && vni_lane(pair[i], VNI_ATTACK).f == 0) {
            vni_kill(world, pair[i], VN_DEATH_SPENT, (vni_ref){0});
        }
    }
}

vn_result vn_strike(vn_world *world, vn_entity attacker, vn_entity defender, float damage) {
    vni_ref ref = vni_living(&world->store, defender);
    if (!ref.table) return VN_ERROR_DEAD;
    if (damage < 0 || !vni_in_range(damage)) return VN_ERROR_ARGUMENT;
    if (damage == 0 || !is_vulnerable(world, ref)) return VN_OK;
    vni_ref other = vni_readable(&world->store, attacker);
    apply_damage(world, other, ref, damage, vni_lanes3(ref, VNI_POSITION));
    if (vni_lane(ref, VNI_DEFENSE).f == 0) {
        vni_kill(world, ref, VN_DEATH_DAMAGE, other);
        vni_finish_deaths(world);
    }
    return VN_OK;
}
