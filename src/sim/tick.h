// The steps of a tick that are no feature's.
#ifndef VNI_TICK_H
#define VNI_TICK_H

#include "sim/world.h"

void vni_read_input(vn_world *world, const vn_input *input);
void vni_run_systems(vn_world *world, vn_phase phase);

// Adds a row to vn_timings with the time since the last, if the world has a clock.
void vni_add_timing(vn_world *world, const char *name);

#endif
