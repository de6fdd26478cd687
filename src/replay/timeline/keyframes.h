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
    size_t size;                    // of a snapshot, when it was last measured
    uint32_t span;                  // how many ticks they should cover
    VNI_ARRAY(vni_keyframe) frames; // the first `kept` by position, and then spare buffers
    uint32_t kept;
} vni_keyframes;

// Notes the size of the world as it is now, which the next four go by.
void vni_keyframes_measure(vni_keyframes *keyframes);

// How many the budget holds, and how far apart those would lie if they covered the span evenly.
size_t vni_keyframes_fit(const vni_keyframes *keyframes);
uint32_t vni_keyframes_even_gap(const vni_keyframes *keyframes);

// Whether another can be added. It may free spare buffers.
bool vni_keyframes_find_room(vni_keyframes *keyframes);

// Keeps the world, once room has been found, unless memory runs out.
void vni_keyframes_add(vni_keyframes *keyframes, uint32_t position);

void vni_keyframes_drop(vni_keyframes *keyframes, uint32_t index);

// For keyframes that lie evenly: keeps the world as it is now, if it is far enough past the last.
// Others may go to make room, but never the first.
void vni_keyframes_offer(vni_keyframes *keyframes, uint32_t position);

// The last at or before a position, or NULL.
const vni_keyframe *vni_keyframes_find(const vni_keyframes *keyframes, uint32_t position);

// Drops those that nothing from `first` to `last` needs.
void vni_keyframes_trim(vni_keyframes *keyframes, uint32_t first, uint32_t last);

void vni_keyframes_free(vni_keyframes *keyframes);

#endif
