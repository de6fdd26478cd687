// What the files of the hits phase share.
#ifndef VNI_HITS_H
#define VNI_HITS_H

#include "sim/collision/broad_phase.h"

// Two bodies that collided in the last tick, where one is a hazard or a sensor.
typedef struct vni_contact {
    uint64_t older, younger; // serials
    uint32_t next_blow[2];   // the first tick on which each may strike again; saves have this name
    bool sensed[2];
} vni_contact;

struct vni_hits {
    vni_broad_phase broad_phase;
    vni_body_list lists[2];
    vni_collision_list collisions;
    vni_keyed_list order;
    vni_ledger *contacts; // by older, then younger
    VNI_ARRAY(vni_contact) new_contacts;
};

// Lets two living bodies sense and strike each other. `contact` holds what they did before.
void vni_resolve_collision(vn_world *world, const vni_ref pair[2], float time,
                           vni_contact *contact);

#endif
