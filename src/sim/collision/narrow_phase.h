// The narrow phase: the time of impact of two moving spheres.
#ifndef VNI_NARROW_PHASE_H
#define VNI_NARROW_PHASE_H

#include "sim/motion/seam.h"

// `offset` runs from one centre to the other at the end of the tick, and changed by `step` during
// it. Returns the moment, from 0 to 1, after which the distance is less than `radius_sum`, or -1.
float vni_time_of_impact(const vni_seam *seam, vn_vec3 offset, vn_vec3 step, float radius_sum);

#endif
