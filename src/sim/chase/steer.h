// Steers chasers, some hundreds at a time.
#ifndef VNI_STEER_H
#define VNI_STEER_H

#include "sim/chase/fields.h"

// Up to VNI_MAX_CHASERS rows of one page that have one quarry.
typedef struct vni_chase_run {
    vni_ref start;
    uint32_t count, quarry;
    bool alike; // all have the same component
    bool steered;
} vni_chase_run;

// The lanes that it writes must have pages of their own. `fields` is NULL in a world without walls.
// False if it could not find a route, and so changed nothing: see vni_route.
bool vni_steer(vn_world *world, const vni_chase_run *run, const vni_quarry *quarry,
               vni_chase_fields *fields, bool may_grow);

#endif
