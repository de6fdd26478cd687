// Sound is mixed after each frame and queued on the device, so the mixer needs no thread or lock.
#ifndef VNI_AUDIO_QUEUE_H
#define VNI_AUDIO_QUEUE_H

#include "backend/platform.h"

enum { VNI_PUMP_RATE = 48000, VNI_PUMP_BLOCK = 2048, VNI_NOBODY_LISTENS = -1 };

typedef struct vni_pump {
    void (*write)(vni_platform *platform, const float *samples, int frames);
    int margin; // frames that the device may take at once
    double last_time, longest_gap;
} vni_pump;

// Tops up a device that has `queued` frames still to play, or VNI_NOBODY_LISTENS.
void vni_pump_sound(vni_pump *pump, vni_platform *platform, const vni_platform_desc *desc,
                    int queued);

#endif
