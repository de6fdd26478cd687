// Samples, or a compressed file, with loop points.
#ifndef VNI_SOUND_H
#define VNI_SOUND_H

#include "content/assets/codec.h"

enum { VNI_MAX_SOUND_RATE = 384000 };

typedef struct vni_sound {
    uint32_t rate, channels, frame_count; // 1 or 2 channels
    const int16_t *samples;               // interleaved; NULL in an asset that has `vorbis`
    uint32_t loop_from, loop_to; // the first frame of its loop, and the one after it; 0 for the end
    const uint8_t *vorbis;       // an Ogg Vorbis file, or NULL
    uint32_t vorbis_size;
} vni_sound;

bool vni_sound_valid(const vni_sound *sound);
void vni_code_sound(vni_codec *c, vni_sound *sound);

#endif
