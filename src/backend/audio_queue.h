// Sound is mixed after each frame and queued on the device, so the mixer needs no thread or lock.
#ifndef VNI_AUDIO_QUEUE_H
#define VNI_AUDIO_QUEUE_H

#include "backend/platform.h"

enum { VNI_AUDIO_QUEUE_RATE = 48000, VNI_AUDIO_QUEUE_BLOCK = 2048, VNI_NO_AUDIO_DEVICE = -1 };

typedef struct vni_audio_queue {
    void (*write)(vni_platform *platform, const float *samples, int frames);
    int margin; // frames that the device may take at once
    double last_time, longest_gap;
} vni_audio_queue;

// Tops up a device that has `queued` frames still to play, or VNI_NO_AUDIO_DEVICE.
void vni_audio_queue_fill(vni_audio_queue *audio_queue, vni_platform *platform,
                          const vni_platform_desc *desc, int queued);

#endif
