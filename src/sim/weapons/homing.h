#ifndef VNI_HOMING_H
#define VNI_HOMING_H

#include "sim/world.h"

// Turns each homing root towards its target. It moves nothing, so the order does not matter.
void vni_steer_homing(vn_world *world);

#endif
