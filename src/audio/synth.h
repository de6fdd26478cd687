// Makes the samples of a sound from its description.
#ifndef VNI_SYNTH_H
#define VNI_SYNTH_H

#include "content/assets/asset.h"
#include "content/keys/sound_keys.h"

enum { VNI_AUDIO_RATE = 48000 };

// A `looped` sound joins its own start without a click: a tune lasts its steps exactly, and any
// other sound is steady, with no envelope, slide or sweep. False if memory ran out.
bool vni_synthesise(const vni_tone *tone, bool looped, vni_arena *arena, vni_sound *sound);

// White noise from -1 to 1. Sound has its own random numbers, and leaves the world's alone.
static inline float vni_noise(uint32_t *state) {
    *state = *state * 1664525u + 1013904223u;
    return (float)(*state >> 8) / (1 << 23) - 1;
}

#endif
