// Snapshots of a stretch of a world's past, within a memory budget. The larger the world, the
// further apart they are, and the ticks between them are run again when they are wanted.
#ifndef VNI_KEYFRAMES_H
#define VNI_KEYFRAMES_H

#include "base/memory.h"

// A snapshot in a buffer that is used again and again.
typedef struct vni_keyframe {
    void *bytes;
    size_t size, capacity;
    uint32_t position; // in ticks, from wherever its owner counts
} vni_keyframe;

// False if memory ran out.
bool vni_keyframe_take(vni_keyframe *frame, vn_world *world, uint32_t position);

typedef struct vni_keyframes {
    vn_world *world;
    vn_allocator allocator; // kept apart, so that they can outlast the world
    size_t budget, used;
    uint32_t span;                  // how many ticks they should cover
    VNI_ARRAY(vni_keyframe) frames; // the first `kept` by position, and then spare buffers
    uint32_t kept;
} vni_keyframes;

// Keeps the world as it is now, if it is far enough past the last keyframe. Others may go to make
// room, but never the first.
void vni_keyframes_offer(vni_keyframes *keyframes, uint32_t position);

// Keeps it however near the last one is, if that costs no other.
void vni_keyframes_add_if_room(vni_keyframes *keyframes, uint32_t position);

// The last at or before a position, or NULL.
const vni_keyframe *vni_keyframes_find(const vni_keyframes *keyframes, uint32_t position);

// Drops those that nothing from `first` to `last` needs.
void vni_keyframes_trim(vni_keyframes *keyframes, uint32_t first, uint32_t last);

void vni_keyframes_free(vni_keyframes *keyframes);

#endif
