#include "view/camera/stage_motion.h"

#include "base/hash.h"

#include <vernier/pause.h>

void vni_stage_motion_track(vni_stage_motion *motion, const vn_world *world) {
    vni_stage_view now = vni_stage_view_of(world);
    uint32_t age = vn_world_age(world);
    uint32_t visit = now.entries ? (uint32_t)vni_hash_word(vn_stage(world), now.entries) : 0;
    bool changed = visit != motion->visit;
    if (changed || age != motion->age) {
        motion->has_before = motion->has_now && !changed && age == motion->age + 1;
        motion->before = motion->now;
    }
    motion->visit = visit;
    motion->age = age;
    motion->now = now;
    motion->has_now = true;
}

void vni_stage_motion_show(vni_stage_motion *motion, float lag, float dt) {
    const vni_stage_view *now = &motion->now, *before = &motion->before;
    vn_vec3 step = vn_times(now->scroll, motion->age > now->entered ? dt : 0);
    motion->zoom = now->zoom;
    if (motion->has_before) {
        step = vn_minus(now->scrolled, before->scrolled);
        motion->zoom *= powf(before->zoom / now->zoom, lag);
    }
    motion->scrolled = vn_minus(now->scrolled, vn_times(step, lag));
}
