// Finds the entities that were spawned since some moment, at no cost to a spawn: tables only grow
// at their ends until their holes are closed.
#ifndef VNI_CENSUS_H
#define VNI_CENSUS_H

#include "sim/world.h"

typedef struct vni_census {
    uint64_t serial;          // the store's next, when it was taken
    VNI_ARRAY(uint32_t) rows; // of each table then
} vni_census;

// False if memory ran out, which only makes the next vni_census_update slower.
bool vni_census_take(vn_world *world, vni_census *census);

// Visits each living entity that is younger than the census, and takes it anew. Returns false, and
// leaves the census alone, if rows have moved so that it may have missed some.
typedef void vni_newcomer_visit(vn_world *world, vni_ref ref);
bool vni_census_update(vn_world *world, vni_census *census, vni_newcomer_visit *visit);

#endif
