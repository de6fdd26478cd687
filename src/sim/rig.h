// A rig is what parts need to know of the entity above them, packed together.
// Rigs last for one tick, and only tables of parents or thrusters have them.
#ifndef VNI_RIG_H
#define VNI_RIG_H

#include "base/map.h"
#include "sim/world.h"

typedef struct vni_rig {
    union {
        // While thrusters burn. The sums are in fixed point, so that their order cannot matter.
        struct {
            uint64_t force_x, force_y, torque;
            int32_t player;
        };
        // While parts follow.
        struct {
            vn_vec3 position;
            vn_vec3 jump; // the part of its last move that was a wrap
            float heading, sin, cos;
            bool tilted;
        };
    };
} vni_rig;

// Makes room for a rig for each row of each table with parents or thrusters. False if there are
// none, or if memory ran out.
bool vni_lay_out_rigs(vn_world *world);

// NULL for an entity whose table has none, which only a failed allocation can cause.
static inline vni_rig *vni_rig_of(const vn_world *world, uint32_t slot) {
    const vni_slot *entry = &world->store.slots.items[slot];
    uint32_t first = world->first_rigs.items[entry->table];
    return first == VNI_MISSING ? NULL : &world->rigs.items[first + entry->row];
}

static inline vni_rig *vni_page_rigs(const vn_world *world, const vni_table *table, uint32_t page) {
    uint32_t first = world->first_rigs.items[table->index];
    return first == VNI_MISSING ? NULL : &world->rigs.items[first + (page << VNI_PAGE_SHIFT)];
}

#endif
