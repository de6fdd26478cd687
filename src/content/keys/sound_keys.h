// The scene keys for sound: the library `sounds`, an entity's `sound`, and the setting `music`.
#ifndef VNI_SOUND_KEYS_H
#define VNI_SOUND_KEYS_H

#include <vernier/content.h>

enum { VNI_MAX_NOTES = 256, VNI_MAX_TRACKS = 6, VNI_REST = 7 * 12 + 1 };

typedef enum vni_wave {
    VNI_WAVE_SQUARE,
    VNI_WAVE_SAW,
    VNI_WAVE_TRIANGLE,
    VNI_WAVE_SINE,
    VNI_WAVE_NOISE,
} vni_wave;

// An entry of `sounds`: a file, or a description to synthesise. Times are in seconds.
typedef struct vni_tone {
    vn_name file;
    int32_t wave;
    float frequency, slide, duty;
    float attack, hold, decay;
    float vibrato, vibrato_rate;
    int32_t notes[VNI_MAX_NOTES]; // up to the first 0: VNI_REST, or semitones from 1 for c1
    float step;
    float lowpass, highpass, sweep;
    vn_name layer;
    float volume, pitch, vary;
    int32_t voices;
    float loop_from, loop_to;
} vni_tone;

// Each names an entry of `sounds`, or else a sound asset.
typedef struct vni_sound_style {
    vn_name fire, hit, death, thrust, spawn, overlap, wall, beam, warning;
} vni_sound_style;

typedef struct vni_music {
    vn_name tracks[VNI_MAX_TRACKS];
    float volume, fade;
} vni_music;

// The length of an entry's file or tune; 0 for a plain wave, which has no loop points.
double vni_loopable_seconds(const vn_content *content, const vni_tone *tone);

const vn_type *vn_type_of_vni_tone(void);
const vn_type *vn_type_of_vni_sound_style(void);
const vn_type *vn_type_of_vni_music(void);

#endif
