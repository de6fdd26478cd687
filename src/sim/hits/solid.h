// Solid roots that overlap push each other apart: what the two files of that phase share.
//
// Each push is worked out from where the bodies stood before any was pushed, and summed in fixed
// point. So the result depends neither on an order nor on the threads.
#ifndef VNI_SOLID_H
#define VNI_SOLID_H

#include "sim/hits/grid.h"

#define VNI_PUSH_UNIT (float)(1 << 20)

typedef struct vni_solid_body {
    vn_vec3 position;
    float radius;
    vn_vec3 velocity;
    float lightness; // 1 / mass, or 0 if it is fixed
    float bounce;
    uint32_t id;
} vni_solid_body;

typedef struct vni_push {
    uint64_t position[3], velocity[3];
    uint32_t contacts, impacts;
} vni_push;

struct vni_solids {
    vni_side side;
    vni_grid grid;
    // These two follow the entries of the grid's bands, so neighbours share the cache.
    VNI_ARRAY(vni_solid_body) bodies;
    VNI_ARRAY(vni_push) pushes; // all zero between ticks
    uint32_t band_starts[VNI_MAX_BANDS + 1];
    VNI_ARRAY(uint32_t) ranks; // where each row of the side is in them, or VNI_MISSING
};

// Adds up the pushes on each body.
void vni_sum_pushes(vn_world *world);

#endif
