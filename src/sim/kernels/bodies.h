#ifndef VNI_BODIES_H
#define VNI_BODIES_H

#include <vernier/base.h>

// One page of moving spheres.
typedef struct vni_bodies {
    const float *position[3], *velocity[3], *step[3], *radius;
    float dt;
    int count;
} vni_bodies;

#endif
