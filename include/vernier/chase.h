// Chasers go to a target by themselves, round the walls in their way. See docs/hordes.md.
#ifndef VERNIER_CHASE_H
#define VERNIER_CHASE_H

#include <vernier/component.h>

/// A component that sets a root's velocity, so that it goes to the nearest of its targets, or flees
/// from it. Without a target in range, the root moves as if it had no such component.
typedef struct vn_chase {
    vn_name target; // an entity's name, or while none has it a prefab's; 0 for its enemies
    float speed;    // below zero, it flees (4)
    float agility;  // the most by which its velocity changes in a second; 0 for no limit
    float range;    // how far away it notices a target, by the way round the walls; 0 for no limit
    float distance; // how far from the target's centre it stays
    bool face;      // its heading follows the way it goes
} vn_chase;

/// Returns the type of the built-in component vn_chase. Write it as VN_TYPE(vn_chase).
VN_API const vn_type *vn_type_of_vn_chase(void);

#endif
