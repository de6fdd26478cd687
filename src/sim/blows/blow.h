// What a blow does, whether a body, a beam, a blast or the game's code deals it.
#ifndef VNI_BLOW_H
#define VNI_BLOW_H

#include "base/exact.h"
#include "sim/world.h"

typedef struct vni_blast {
    uint32_t slot; // of the dead entity
    vn_vec3 centre;
} vni_blast;

typedef struct vni_pierced {
    vn_entity attacker, defender;
} vni_pierced;

struct vni_blows {
    vni_ledger *pierced;                  // sorted
    VNI_ARRAY(vni_pierced) newly_pierced; // in this tick
    vni_keyed_list order;                 // scratch

    VNI_ARRAY(vni_blast) blasts; // that have not gone off yet
    vni_keyed_list victims;      // scratch
    float moment;                // within the tick, of the deaths that are happening; mostly 1
};

typedef struct vni_blow {
    vni_ref attacker; // may be dead, or have a NULL table
    vni_ref defender;
    float attack;
    vn_vec3 point, normal;
    float knockback; // a factor on the attacker's
    int struck;      // how many it reached: the defender, and those to whom that passes damage
} vni_blow;

bool vni_is_vulnerable(const vn_world *world, vni_ref ref);

// Whether the defender is vulnerable, and no friend. It does not ask for any attack.
bool vni_may_strike(const vn_world *world, vni_ref attacker, vni_ref defender);

// Deals a blow to a vulnerable defender, with its events, and returns how much of the attack that
// took. Nobody dies until the second call.
float vni_deal_blow(vn_world *world, vni_blow *blow);
void vni_kill_the_beaten(vn_world *world, const vni_blow *blow);

// In floats, ten hits of 0.1 leave a trace of a defense of 1. Such a trace counts as nothing.
static inline float vni_left_after(float amount, float damage) {
    float left = amount - damage;
    return left < vni_min(damage, 1) * 1e-4f ? 0 : left;
}

// Both of the above, for a beam or a blast. False once a tick has had more than it can take.
bool vni_burn(vn_world *world, vni_blow blow);

// Lists by age the slots of the bodies that an attacker may strike, among those within `radius` of
// a line, and maybe some more. False if memory ran out.
bool vni_find_victims(vn_world *world, vni_ref attacker, vn_vec3 from, vn_vec3 along, float radius,
                      vni_keyed_list *victims);

// pierce.c

bool vni_has_pierced(const vn_world *world, vni_ref attacker, vni_ref defender);
// After a blow: whether the attacker passes through, with its attack whole.
bool vni_pierce(vn_world *world, vni_ref attacker, vni_ref defender);
// After a tick's meetings.
void vni_remember_pierced(vn_world *world);

// blast.c

// For an entity with `explode`, as it dies a death that sets that off.
void vni_prime_blast(vn_world *world, vni_ref ref);
// Sets off all that are primed, and those of whatever they kill.
void vni_set_off_blasts(vn_world *world);

#endif
