#include "backend/audio_queue.h"

#include <math.h>

void vni_audio_queue_fill(vni_audio_queue *audio_queue, vni_platform *platform,
                          const vni_platform_desc *desc, int queued) {
    if (!desc->mix) return;
    // The queue outlasts the slowest recent frame: short on a fast machine, unbroken on a slow one.
    // A stall is no guide to the frames after it.
    double now = vni_platform_clock(), gap = now - audio_queue->last_time;
    audio_queue->last_time = now;
    audio_queue->longest_gap = fmax(gap < 0.25 ? gap : 1.0 / 60, audio_queue->longest_gap * 0.98);
    if (queued == VNI_NO_AUDIO_DEVICE) {
        desc->mix(desc->user, NULL, 0);
        return;
    }
    int wanted =
        (int)(audio_queue->longest_gap * 1.5 * VNI_AUDIO_QUEUE_RATE) + audio_queue->margin - queued;
    for (; wanted > 0; wanted -= VNI_AUDIO_QUEUE_BLOCK) {
        float samples[2 * VNI_AUDIO_QUEUE_BLOCK];
        int frames = wanted < VNI_AUDIO_QUEUE_BLOCK ? wanted : VNI_AUDIO_QUEUE_BLOCK;
        desc->mix(desc->user, samples, frames);
        audio_queue->write(platform, samples, frames);
    }
}
