// Takes chasers round walls.
#ifndef VNI_ROUTE_H
#define VNI_ROUTE_H

#include "sim/chase/fields.h"

// Chasers come with the straight way to their nearest target, and leave with the way to take. They
// are the rows from `start` on.
//
// Only with `may_grow` does it change the fields, and then it fails only if memory ran out. Without
// it, several threads may call at once, and it fails if a field would have to change.
bool vni_route(vn_world *world, vni_chase_fields *fields, const vni_quarry *quarry, vni_ref start,
               vni_chasers *chasers, bool may_grow);

#endif
