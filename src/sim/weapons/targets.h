// Where the targets of seekers are. From a handle to a position is a chain of loads that miss the
// cache, so where seekers are many, all that can be a target are first listed by slot.
#ifndef VNI_TARGETS_H
#define VNI_TARGETS_H

#include "sim/world.h"

#include <vernier/weapon.h>

// A living entity with defense.
typedef struct vni_target {
    vn_vec3 position;
    uint32_t listing; // the one that it is from
    uint32_t generation, root;
    vn_name team;
} vni_target;

typedef struct vni_targets {
    VNI_ARRAY(vni_target) by_slot;
    uint32_t listing; // counts them, so that no old entry has to be cleared
    bool listed;
} vni_targets;

// Lists the targets if that pays for so many seekers. It holds until anything moves or dies.
void vni_targets_prepare(vn_world *world, vni_targets *targets, uint32_t seekers);

// For some rows within one page of homing roots, the position of each one's target. Its x is NaN
// if that is no living enemy, or if the row does not home yet. This only reads the world.
void vni_targets_locate(const vn_world *world, const vni_targets *targets, vni_ref first,
                        uint32_t count, float *restrict x, float *restrict y, float *restrict z);

static inline bool vni_is_homing(const vn_world *world, vni_ref ref, const vn_homing *homing) {
    return vni_row_lives(ref.table, ref.row) && vni_age_of(world, ref) >= homing->delay;
}

#endif
