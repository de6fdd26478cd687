// Which stage a view is in, and that stage's scrolling and zoom between two ticks.
#ifndef VNI_STAGE_MOTION_H
#define VNI_STAGE_MOTION_H

#include "sim/stages/stages.h"

typedef struct vni_stage_motion {
    uint32_t visit; // tells this stay in a stage from any other; 0 in a scene without stages
    uint32_t age;   // the world's, at `now`
    vni_stage_view now, before;
    bool has_now, has_before; // `before` is of one move earlier

    // As this frame shows them.
    vn_vec3 scrolled;
    float zoom;
} vni_stage_motion;

// Reads the world after a tick or before a frame.
void vni_stage_motion_track(vni_stage_motion *motion, const vn_world *world);

// Sets `scrolled` and `zoom` for a frame that is `lag` of a move behind.
void vni_stage_motion_show(vni_stage_motion *motion, float lag, float dt);

#endif
