#include "backend/audio_queue.h"

#include <math.h>

void vni_pump_sound(vni_pump *pump, vni_platform *platform, const vni_platform_desc *desc,
                    int queued) {
    if (!desc->mix) return;
    // The queue outlasts the slowest recent frame: short on a fast machine, unbroken on a slow one.
    // A stall is no guide to the frames after it.
    double now = vni_platform_clock(), gap = now - pump->last_time;
    pump->last_time = now;
    pump->longest_gap = fmax(gap < 0.25 ? gap : 1.0 / 60, pump->longest_gap * 0.98);
    if (queued == VNI_NOBODY_LISTENS) {
        desc->mix(desc->user, NULL, 0);
        return;
    }
    int wanted = (int)(pump->longest_gap * 1.5 * VNI_PUMP_RATE) + pump->margin - queued;
    for (; wanted > 0; wanted -= VNI_PUMP_BLOCK) {
        float samples[2 * VNI_PUMP_BLOCK];
        int frames = wanted < VNI_PUMP_BLOCK ? wanted : VNI_PUMP_BLOCK;
        desc->mix(desc->user, samples, frames);
        pump->write(platform, samples, frames);
    }
}
