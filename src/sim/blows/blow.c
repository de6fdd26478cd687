#include "sim/blows/blow.h"

#include "ecs/field.h"
#include "sim/collision/broad_phase.h"
#include "sim/collision/friends.h"
#include "sim/entity/death.h"
#include "sim/events/event.h"
#include "sim/limits.h"
#include "sim/parts/hierarchy.h"

#include <vernier/blow.h>
#include <vernier/hit.h>

static const char *const receivers[] = {"root", "parent", NULL};
static const vn_damage_to default_damage_to = {.factor = 1};

VNI_DEFINE_TYPE(vn_damage_to, "damage_to", &default_damage_to, "Passes a part's damage on.",
                VN_ENUM(receiver, .choices = receivers, .doc = "Who takes it."),
                VN_F32(factor, .max = 1e6f, .doc = "0 for armour; above 1 for a weak spot."));

VNI_DEFINE_TYPE(vn_pierce, "pierce", NULL, "Passes through bodies, and strikes each once.",
                VN_I32(count, .max = VNI_HUGE, .doc = "Through how many, with its attack whole."));

VNI_DEFINE_TYPE(vn_knockback, "knockback", NULL, "Its blows push what they strike.",
                VN_F32(impulse,
                       .doc = "The speed that a blow gives a mass of 1; a beam's is a second."));

VNI_DEFINE_TYPE(vn_explode, "explode", NULL, "Strikes all around it as it dies.",
                VN_F32(radius, .max = VNI_HUGE, .doc = "How far the blast reaches."),
                VN_F32(damage, .max = VNI_HUGE, .doc = "What it deals to each body."),
                VN_F32(falloff, .max = 1, .doc = "The share of that which is lost at the rim."));

static VNI_DEFINE_TYPE(vni_pierced, "pierced", NULL, NULL, VN_ENTITY(attacker),
                       VN_ENTITY(defender));

// To whom an entity passes its damage, even if that one has died in this tick.
static vni_ref receiver_of(const vn_world *world, vni_ref ref) {
    const vn_damage_to *pass = vni_component(ref, VNI_DAMAGE_TO);
    if (!pass || !vni_lane(ref, VNI_ROOT_LINK).u) return (vni_ref){0};
    return pass->receiver == VN_DAMAGE_TO_PARENT ? vni_parent_of(world, ref)
                                                 : vni_root_of(world, ref);
}

bool vni_is_vulnerable(const vn_world *world, vni_ref ref) {
    for (; ref.table && vni_row_lives(ref.table, ref.row); ref = receiver_of(world, ref)) {
        int32_t until = vni_lane(ref, VNI_INVULNERABLE).i;
        if (until != 0 && vni_age_of(world, ref) < until) return false;
        if (vni_lane(ref, VNI_DEFENSE).f >= 0) return true;
    }
    return false;
}

bool vni_may_strike(const vn_world *world, vni_ref attacker, vni_ref defender) {
    if (!vni_is_vulnerable(world, defender)) return false;
    // A shooter that died earlier in this tick still has its parts.
    vni_ref shooter = vni_readable(&world->store, vni_shooter_of(world, attacker));
    vni_friends friends = vni_friends_of_team(world, vni_lane(attacker, VNI_TEAM).u);
    friends.root = vni_root_slot(attacker);
    if (shooter.table) friends.shooter_root = vni_root_slot(shooter);
    return !vni_is_friend(&friends, defender);
}

static void start_grace(vn_world *world, vni_ref ref) {
    int32_t grace = vni_lane(ref, VNI_GRACE).i;
    if (grace <= 0) return;
    int64_t until = (int64_t)(vni_age_of(world, ref) & INT32_MAX) + 1 + grace;
    vni_write(world, ref, VNI_INVULNERABLE,
              &(int32_t){until < INT32_MAX ? (int32_t)until : INT32_MAX}, 1);
}

// Returns how much of the attack the entity took, or passed on for want of a defense of its own.
static float take_damage(vn_world *world, vni_blow *blow, vni_ref ref, float attack) {
    float defense = vni_lane(ref, VNI_DEFENSE).f;
    float damage = defense >= 0 ? vni_min(attack, defense) : 0;
    if (defense >= 0)
        vni_write(world, ref, VNI_DEFENSE, &(float){vni_left_after(defense, damage)}, 1);
    start_grace(world, ref);
    blow->struck++;
    vni_event *event = vni_event_add(world, VN_EVENT_HIT, ref);
    if (event) {
        event->event.position = blow->point;
        event->event.normal = blow->normal;
        event->event.amount = damage;
        event->event.attack = attack;
        vni_event_set_other(world, event, blow->attacker);
    }
    float taken = defense >= 0 ? damage : attack;
    vni_ref receiver = receiver_of(world, ref);
    if (!receiver.table) return taken;
    const vn_damage_to *pass = vni_component(ref, VNI_DAMAGE_TO);
    float passed = vni_min(taken * vni_in_range_or_zero(pass->factor), VNI_HUGE);
    if (!(passed > 0) || !vni_is_vulnerable(world, receiver)) return taken;
    float received = take_damage(world, blow, receiver, passed);
    return defense >= 0 || received == passed ? taken : taken * (received / passed);
}

// It is a force, so that the steps of this tick stay as they were.
static void knock_back(vn_world *world, const vni_blow *blow) {
    const vn_knockback *knockback =
        blow->attacker.table ? vni_component(blow->attacker, VNI_KNOCKBACK) : NULL;
    if (!knockback) return;
    const vn_solid *solid = vni_component(vni_root_of(world, blow->defender), VNI_SOLID);
    if (solid && solid->fixed) return;
    float force = -vni_in_range_or_zero(knockback->impulse) * blow->knockback / world->dt;
    vn_apply_force(world, vni_entity_of(world, blow->defender),
                   vn_times(blow->normal, vn_clamp(force, -VNI_HUGE, VNI_HUGE)));
}

float vni_deal_blow(vn_world *world, vni_blow *blow) {
    VNI_ASSERT(blow->attack > 0 && blow->struck == 0);
    world->globals->hits++;
    knock_back(world, blow);
    return take_damage(world, blow, blow->defender, blow->attack);
}

void vni_kill_the_beaten(vn_world *world, const vni_blow *blow) {
    vni_ref ref = blow->defender;
    for (int i = 0; i < blow->struck && ref.table; i++, ref = receiver_of(world, ref)) {
        if (vni_lane(ref, VNI_DEFENSE).f == 0)
            vni_kill(world, ref, VN_DEATH_DAMAGE, blow->attacker);
    }
}

bool vni_burn(vn_world *world, vni_blow blow) {
    if (world->events.count >= VNI_MAX_COLLISIONS) {
        return vni_exceed_limit(world, "'%s' strikes past the limit of %d events in one tick",
                                vni_prefab_text_of(world, blow.attacker), VNI_MAX_COLLISIONS);
    }
    if (!(blow.attack > 0) || !vni_is_vulnerable(world, blow.defender)) return true;
    vni_deal_blow(world, &blow);
    vni_kill_the_beaten(world, &blow);
    return true;
}

vn_result vn_strike(vn_world *world, vn_entity attacker, vn_entity defender, float damage) {
    vni_ref ref = vni_living(&world->store, defender);
    if (!ref.table) return VN_ERROR_DEAD;
    if (damage < 0 || !vni_in_range(damage)) return VN_ERROR_ARGUMENT;
    if (damage == 0 || !vni_is_vulnerable(world, ref)) return VN_OK;
    vni_blow blow = {vni_readable(&world->store, attacker), ref, damage,
                     vni_lanes3(ref, VNI_POSITION)};
    uint64_t deaths = world->globals->deaths;
    vni_deal_blow(world, &blow);
    vni_kill_the_beaten(world, &blow);
    if (world->globals->deaths != deaths) vni_finish_deaths(world);
    return VN_OK;
}

static bool create_blows(vn_world *world) {
    world->blows->moment = 1;
    world->blows->pierced = vni_ledger_add(world, "pierced", VN_TYPE(vni_pierced), false);
    return world->blows->pierced != NULL;
}

static void free_blows(vn_world *world) {
    const struct vni_blows *blows = world->blows;
    void *const arrays[] = {blows->newly_pierced.items, blows->order.items, blows->blasts.items,
                            blows->victims.items};
    for (size_t i = 0; i < VNI_COUNT_OF(arrays); i++) vni_free(vni_allocator_of(world), arrays[i]);
}

static const char *doubt_damage_to(const vni_key_use *use) {
    return use->is_root ? "'damage_to' is for a part, and this is a root" : NULL;
}

static const char *doubt_explode(const vni_key_use *use) {
    return ((const vn_explode *)use->value)->radius == 0
               ? "this blast reaches nothing; give it a 'radius'"
               : NULL;
}

static const vni_key keys[] = {
    {vn_type_of_vn_damage_to, VNI_KEY_COMPONENT, VNI_DAMAGE_TO, .doubt = doubt_damage_to},
    {vn_type_of_vn_pierce, VNI_KEY_COMPONENT, VNI_PIERCE},
    {vn_type_of_vn_knockback, VNI_KEY_COMPONENT, VNI_KNOCKBACK},
    {vn_type_of_vn_explode, VNI_KEY_COMPONENT, VNI_EXPLODE, .doubt = doubt_explode},
    {0},
};

const vni_feature vni_blows_feature = {
    .keys = keys,
    .data_size = sizeof(struct vni_blows),
    .create = create_blows,
    .free = free_blows,
    .phases[VNI_PHASE_HIT] = vni_remember_pierced,
};
