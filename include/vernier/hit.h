// Hits. A body is a sphere; one with attack strikes one with defense, unless they share a team or
// a hierarchy. Meetings are swept, ordered by time, and found across the seam. The engine resolves
// them and reports events: see docs/rules.md.
#ifndef VERNIER_HIT_H
#define VERNIER_HIT_H

#include <vernier/component.h>

/// The radius of its sphere, or VN_UNSET, with which it meets nothing.
VN_API float vn_radius(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_radius(vn_world *world, vn_entity entity, float radius);

/// The damage that it has left to deal, or VN_UNSET.
VN_API float vn_attack(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_attack(vn_world *world, vn_entity entity, float attack);

/// The damage that it can still take, or VN_UNSET. Only a blow kills: see vn_strike.
VN_API float vn_defense(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_defense(vn_world *world, vn_entity entity, float defense);

/// Its team, or 0. Parts without a team of their own follow. NULL sets none.
VN_API vn_name vn_team(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_team(vn_world *world, vn_entity entity, const char *team);

/// For how many more ticks attacks pass through it.
VN_API int32_t vn_invulnerable(const vn_world *world, vn_entity entity);
VN_API vn_result vn_set_invulnerable(vn_world *world, vn_entity entity, int32_t ticks);

/// Deals a blow by hand, as a bomb or a beam does, with the events and the `on_death` of any other.
/// `attacker` gets the credit, loses no attack, and may be VN_NONE.
VN_API vn_result vn_strike(vn_world *world, vn_entity attacker, vn_entity defender, float damage);

/// A body whose attack is not used up. It strikes once in each contact.
typedef struct vn_hazard {
    int32_t interval; // if not 0, it strikes again after this many ticks of contact
} vn_hazard;
VN_API const vn_type *vn_type_of_vn_hazard(void);

/// A body that reports an overlap event, once in each contact: a pickup or a trigger.
typedef struct vn_sensor {
    vn_name team; // if not 0, only for bodies of this team
} vn_sensor;
VN_API const vn_type *vn_type_of_vn_sensor(void);

/// A root that pushes other solid ones apart, by mass.
typedef struct vn_solid {
    float bounce; // how much of the closing speed comes back, from 0 to 1
    bool fixed;   // pushes, and is never pushed
} vn_solid;
VN_API const vn_type *vn_type_of_vn_solid(void);

#endif
