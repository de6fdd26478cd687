// A quarry is what some chasers are after: all that have one name, or else all of the prefab of
// that name; or the enemies of one team.
#ifndef VNI_QUARRY_H
#define VNI_QUARRY_H

#include "base/sort.h"
#include "sim/kernels/chase_kernels.h"
#include "sim/query/spatial.h"

// Up to so many targets, each chaser is held against each of them.
enum { VNI_FEW_TARGETS = 32 };

typedef struct vni_quarry {
    vn_name name, team;              // the team counts only without a name
    const vni_chase_target *targets; // the oldest first
    uint32_t count;
    uint32_t chasers;
    bool looking; // during the search for its targets
    bool level;   // all targets are known to have a z of 0
    bool indexed; // they are many, so the nearest comes from `enemies`
    vni_enemies enemies;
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

// Lists their targets, but all those of an indexed one only if `in_full`. False if memory ran out.
bool vni_quarries_gather(vn_world *world, vni_quarries *quarries, bool in_full);

// A shot spares its shooter, unless it is sent there by name.
static inline bool vni_spares_shooters(const vni_quarry *quarry, const vni_table *table) {
    return !quarry->name && !vni_lanes_zero(table, VNI_SHOOTER + 1, 1);
}

// A lane from a row on, to the end of its page.
static inline void *vni_lane_from(vni_ref ref, int lane) {
    return vni_item_at(&ref.table->lanes[lane], ref.row);
}

#endif
