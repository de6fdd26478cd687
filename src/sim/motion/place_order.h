// Keeps the rows of large tables of bodies roughly in order of place, so that bodies that meet
// share the cache. No result depends on the order of rows.
#ifndef VNI_PLACE_ORDER_H
#define VNI_PLACE_ORDER_H

#include <vernier/world.h>

enum { VNI_FEWEST_ORDERED_ROWS = 4096 };

// For the end of a tick, when no table has holes. It does nothing if memory runs out.
void vni_order_by_place(vn_world *world);

#endif
