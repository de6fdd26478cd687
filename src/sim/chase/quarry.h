// A quarry is what some chasers are after: all that have one name, or the enemies of one team.
#ifndef VNI_QUARRY_H
#define VNI_QUARRY_H

#include "base/sort.h"
#include "sim/kernels/chase_kernels.h"
#include "sim/world.h"

// Up to so many targets, each chaser is held against each of them.
enum { VNI_FEW_TARGETS = 32 };

typedef struct vni_quarry {
    vn_name name, team;              // the team counts only without a name
    const vni_chase_target *targets; // the oldest first
    uint32_t count;
    bool indexed; // they are too many to list, and vni_nearest_enemy knows them
} vni_quarry;

// The quarries of one tick.
typedef struct vni_quarries {
    VNI_ARRAY(vni_quarry) list;
    vni_map by_key;
    VNI_ARRAY(vni_chase_target) targets;
    vni_keyed_list found; // by serial: a quarry's index and a slot
} vni_quarries;

void vni_quarries_clear(vni_quarries *quarries);
void vni_quarries_free(vni_quarries *quarries, const vn_allocator *allocator);

// Returns the index of a quarry, which is added if it is new. VNI_MISSING if memory ran out.
uint32_t vni_quarry_index(vn_world *world, vni_quarries *quarries, vn_name name, vn_name team);

// Lists the targets of them all. False if memory ran out.
bool vni_quarries_gather(vn_world *world, vni_quarries *quarries);

vni_chase_target vni_chase_target_of(vni_ref ref);

#endif
