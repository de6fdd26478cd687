// The search for the nearest enemy, and lines of sight, for the simulation's own use.
#ifndef VNI_SPATIAL_H
#define VNI_SPATIAL_H

#include "sim/collision/friends.h"
#include "sim/motion/seam.h"
#include "sim/query/tree.h"
#include "sim/world.h"

#include <vernier/sense.h>

// The answer of vn_nearest for `enemy_of`. Only for VNI_PHASE_ACT, and the calling thread.
vn_entity vni_nearest_enemy(vn_world *world, vni_ref seeker, float range);

// The same in two steps, of which the second only reads, and so may run on any thread.
typedef struct vni_enemies {
    vn_name team;               // that is spared, or 0
    const vni_query_tree *tree; // or NULL
} vni_enemies;

vni_enemies vni_enemies_of(vn_world *world, vn_name team, uint32_t searches);
vn_entity vni_nearest_among(const vn_world *world, const vni_enemies *enemies, vni_ref seeker,
                            float range);

// False if there is no wall of any kind.
bool vni_may_have_walls(const vn_world *world);

// The first wall on a line, leaving out any terrain in the hierarchy of `viewer` or of its shooter.
bool vni_first_wall(const vn_world *world, vni_ref viewer, vn_vec3 from, vn_vec3 along,
                    vn_ray_hit *hit);

// Whether no wall lies on a line that leads to `target`, which may itself be terrain.
static inline bool vni_in_sight(const vn_world *world, vni_ref viewer, vn_vec3 from, vn_vec3 along,
                                vni_ref target) {
    vn_ray_hit hit;
    return !vni_first_wall(world, viewer, from, along, &hit) ||
           hit.entity == vni_entity_of(world, vni_root_of(world, target));
}

// The nearest enemy in sight. `scratch` is for those that are in range.
vn_entity vni_nearest_in_sight(vn_world *world, vni_ref seeker, float range,
                               vni_keyed_list *scratch);

// Where a wall cuts off a point from the root of `part`, unless that root passes through walls.
// The hit's normal points back to the root.
bool vni_wall_before(const vn_world *world, vni_ref part, vn_vec3 point, vn_ray_hit *hit);

#endif
