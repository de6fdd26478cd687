#ifndef VNI_TIMELINE_H
#define VNI_TIMELINE_H

#include "replay/recording/recorder.h"
#include "replay/timeline/keyframes.h"
#include "replay/timeline/sync_test.h"

struct vn_timeline {
    vn_world *world;
    uint32_t position; // ticks since the world last jumped

    // How the timeline left the world. If it finds it otherwise, the world has jumped.
    uint64_t epoch;
    uint32_t tick;
    bool edited;

    uint32_t earliest;          // the first position to which it may rewind
    vni_keyframes keyframes;    // the first is at or before `earliest`
    VNI_ARRAY(vn_input) inputs; // a ring of `capacity`, by position
    bool warned_of_memory;

    vni_recorder recorder;
    bool tests_sync;
    vni_sync_test sync;
};

// Says that the world is back where the timeline left it, so that the restore is no jump.
void vni_timeline_resume(vn_timeline *timeline);

#endif
