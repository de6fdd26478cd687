// Reporting a world that has reached one of its limits.
#ifndef VNI_LIMITS_H
#define VNI_LIMITS_H

#include "sim/world.h"

// Notes a limit for vn_tick to return, and returns false. A runaway reaches a limit millions of
// times, so only the first of a tick is logged, and the first between two ticks.
bool vni_exceed_limit(vn_world *world, const char *format, ...) VN_PRINTF(2);

// What such a message calls a prefab, or the prefab of an entity.
const char *vni_prefab_text(const vn_world *world, vn_name id);
const char *vni_prefab_text_of(const vn_world *world, vni_ref ref);

#endif
