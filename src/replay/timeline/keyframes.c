#include "replay/timeline/keyframes.h"

#include "sim/inspect.h"

#include <string.h>

// A world's size wavers, and a little slack lets one buffer serve it all the same.
static size_t capacity_for(size_t size) { return size + size / 16; }

bool vni_keyframe_take(vni_keyframe *frame, vn_world *world, uint32_t position) {
    size_t size = vn_snapshot_size(world);
    if (size > frame->capacity) {
        vni_free(vni_allocator_of(world), frame->bytes);
        frame->bytes = vni_resize(vni_allocator_of(world), NULL, capacity_for(size));
        frame->capacity = frame->bytes ? capacity_for(size) : 0;
    }
    frame->size = size;
    frame->position = position;
    return frame->bytes && vn_snapshot(world, frame->bytes, size) == VN_OK;
}

void vni_keyframes_measure(vni_keyframes *keyframes) {
    keyframes->size = vn_snapshot_size(keyframes->world);
}

size_t vni_keyframes_fit(const vni_keyframes *keyframes) {
    return keyframes->budget / capacity_for(keyframes->size);
}

// Two are not counted: one lies before the span, and one is being replaced.
uint32_t vni_keyframes_even_gap(const vni_keyframes *keyframes) {
    size_t fit = vni_keyframes_fit(keyframes);
    return (uint32_t)(keyframes->span / (fit > 3 ? fit - 2 : 1)) + 1;
}

// It becomes the first of the spares.
void vni_keyframes_drop(vni_keyframes *keyframes, uint32_t index) {
    vni_keyframe *frames = keyframes->frames.items;
    vni_keyframe dropped = frames[index];
    keyframes->kept--;
    memmove(frames + index, frames + index + 1, (keyframes->kept - index) * sizeof *frames);
    frames[keyframes->kept] = dropped;
}

static void free_last(vni_keyframes *keyframes) {
    vni_keyframe *frame = &keyframes->frames.items[--keyframes->frames.count];
    keyframes->used -= frame->capacity;
    vni_free(&keyframes->allocator, frame->bytes);
}

// Frees spares until the next snapshot fits the first spare or a new buffer.
bool vni_keyframes_find_room(vni_keyframes *keyframes) {
    size_t size = keyframes->size;
    for (;;) {
        bool has_spare = keyframes->frames.count > keyframes->kept;
        size_t spare = has_spare ? keyframes->frames.items[keyframes->kept].capacity : 0;
        if (spare >= size) return true;
        if (keyframes->used - spare + capacity_for(size) <= keyframes->budget) return true;
        if (!has_spare) return false;
        free_last(keyframes);
    }
}

void vni_keyframes_add(vni_keyframes *keyframes, uint32_t position) {
    if (keyframes->kept == keyframes->frames.count &&
        !VNI_PUSH(&keyframes->allocator, &keyframes->frames, (vni_keyframe){0})) {
        return;
    }
    vni_keyframe *frame = &keyframes->frames.items[keyframes->kept];
    keyframes->used -= frame->capacity;
    bool taken = vni_keyframe_take(frame, keyframes->world, position);
    keyframes->used += frame->capacity;
    if (!taken) return;
    keyframes->kept++;
    vni_keyframe added = *frame;
    for (; frame > keyframes->frames.items && frame[-1].position > position; frame--)
        frame[0] = frame[-1];
    *frame = added;
}

// The one whose loss leaves the smallest gap, if the next is to be at `position`.
static uint32_t least_missed(const vni_keyframes *keyframes, uint32_t position) {
    const vni_keyframe *frames = keyframes->frames.items;
    uint32_t best = 1;
    uint32_t smallest = UINT32_MAX;
    for (uint32_t i = 1; i < keyframes->kept; i++) {
        uint32_t next = i + 1 < keyframes->kept ? frames[i + 1].position : position;
        if (next - frames[i - 1].position >= smallest) continue;
        smallest = next - frames[i - 1].position;
        best = i;
    }
    return best;
}

void vni_keyframes_offer(vni_keyframes *keyframes, uint32_t position) {
    if (keyframes->budget == 0) return;
    vni_keyframes_measure(keyframes);
    if (keyframes->kept && position < keyframes->frames.items[keyframes->kept - 1].position +
                                          vni_keyframes_even_gap(keyframes))
        return;
    while (!vni_keyframes_find_room(keyframes)) {
        if (keyframes->kept < 2) return;
        vni_keyframes_drop(keyframes, least_missed(keyframes, position));
    }
    vni_keyframes_add(keyframes, position);
}

const vni_keyframe *vni_keyframes_find(const vni_keyframes *keyframes, uint32_t position) {
    for (uint32_t i = keyframes->kept; i-- > 0;) {
        if (keyframes->frames.items[i].position <= position) return &keyframes->frames.items[i];
    }
    return NULL;
}

void vni_keyframes_trim(vni_keyframes *keyframes, uint32_t first, uint32_t last) {
    const vni_keyframe *frames = keyframes->frames.items;
    while (keyframes->kept && frames[keyframes->kept - 1].position > last) keyframes->kept--;
    while (keyframes->kept > 1 && frames[1].position <= first) vni_keyframes_drop(keyframes, 0);
}

void vni_keyframes_free(vni_keyframes *keyframes) {
    while (keyframes->frames.count) free_last(keyframes);
    vni_free(&keyframes->allocator, keyframes->frames.items);
    *keyframes = (vni_keyframes){0};
}
