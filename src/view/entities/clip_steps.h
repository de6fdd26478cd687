// What vni_clip_frame picks, for many times at once.
#ifndef VNI_CLIP_STEPS_H
#define VNI_CLIP_STEPS_H

#include "content/assets/clip.h"

enum { VNI_CLIP_BATCH = 256 };

// The seconds that a clip takes to play once. `fps` is 0 for the clip's own frame rate.
float vni_clip_cycle(const vni_sheet *sheet, const vni_clip *clip, float fps);

// The place in a clip for each of up to VNI_CLIP_BATCH times.
void vni_clip_steps(const vni_sheet *sheet, const vni_clip *clip, float fps, float cycle,
                    const float *seconds, uint32_t count, uint32_t *steps);

#endif
