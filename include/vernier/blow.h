// Components that change what a blow does. See docs/rules.md.
#ifndef VERNIER_BLOW_H
#define VERNIER_BLOW_H

#include <vernier/component.h>

/// Who takes the damage that a part passes on.
typedef enum vn_damage_receiver { VN_DAMAGE_TO_ROOT, VN_DAMAGE_TO_PARENT } vn_damage_receiver;

/// A part that passes the damage that it takes on, as armour or as a weak spot. It can be struck
/// even without a defense of its own.
typedef struct vn_damage_to {
    int32_t receiver; // a vn_damage_receiver
    float factor;     // on the damage that is passed (1)
} vn_damage_to;

/// Returns the type of the built-in component vn_damage_to. Write it as VN_TYPE(vn_damage_to).
VN_API const vn_type *vn_type_of_vn_damage_to(void);

/// An attacker that passes through bodies with its attack whole, and never strikes those again.
typedef struct vn_pierce {
    int32_t count; // through how many more
} vn_pierce;

/// Returns the type of the built-in component vn_pierce. Write it as VN_TYPE(vn_pierce).
VN_API const vn_type *vn_type_of_vn_pierce(void);

/// An attacker whose blows push the root of what they strike, away from where they land.
typedef struct vn_knockback {
    float impulse; // the speed that a blow gives a mass of 1; for a beam, in a second
} vn_knockback;

/// Returns the type of the built-in component vn_knockback. Write it as VN_TYPE(vn_knockback).
VN_API const vn_type *vn_type_of_vn_knockback(void);

/// An entity that strikes all bodies around it when it dies of damage or age, is spent, or ends at
/// a wall. It spares its friends, and what a wall hides.
typedef struct vn_explode {
    float radius, damage;
    float falloff; // the share of the damage that is lost at the rim, from 0 to 1
} vn_explode;

/// Returns the type of the built-in component vn_explode. Write it as VN_TYPE(vn_explode).
VN_API const vn_type *vn_type_of_vn_explode(void);

#endif
