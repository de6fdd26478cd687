#include "audio/synth.h"

#include <math.h>

enum {
    CONTROL_FRAMES = 16, // frames for which pitch and filter stay as they are
    NOISE_GRAINS = 16,   // random values in one period of noise
    CROSSFADE = 2400,    // frames in which a steady sound's end becomes its start
    A4 = 3 * 12 + 10,    // the note of 440 Hz
};

static const float pi = 3.14159265f;
static const float shortest_ramp = 0.002f; // any less is heard as a click

// One note as it is being made.
typedef struct note {
    const vni_tone *tone;
    float frequency;
    bool steady;
    float phase, stride; // in periods
    uint32_t random;
    float grain;
    float cutoff, band, low; // the lowpass
    float highpass_state;    // what the highpass takes away
} note;

static float semitones(float count) { return exp2f(count / 12); }

static uint32_t frames_of(float seconds) { return (uint32_t)(seconds * VNI_AUDIO_RATE + 0.5f); }

static float seconds_of(const vni_tone *tone) {
    return fmaxf(tone->attack, shortest_ramp) + tone->hold + fmaxf(tone->decay, shortest_ramp);
}

static float envelope(const vni_tone *tone, float time) {
    float rise = time / fmaxf(tone->attack, shortest_ramp);
    float fall = (seconds_of(tone) - time) / fmaxf(tone->decay, shortest_ramp);
    return fminf(fminf(rise, 1), fall * fall);
}

// PolyBLEP: smooths the wave's step at phase 0, whose overtones would alias.
static float poly_blep(float phase, float stride) {
    if (phase < stride) return -(1 - phase / stride) * (1 - phase / stride);
    if (phase > 1 - stride) return (1 - (1 - phase) / stride) * (1 - (1 - phase) / stride);
    return 0;
}

static float square(float phase, float stride, float duty) {
    float high = phase < duty ? 1.0f : -1.0f, falling = phase - duty + (phase < duty ? 1.0f : 0.0f);
    high += poly_blep(phase, stride) - poly_blep(falling, stride);
    return (high + 1 - 2 * duty) / (2 * fmaxf(duty, 1 - duty)); // about zero, and within 1
}

static float oscillate(note *n) {
    float phase = n->phase, next = phase + n->stride;
    n->phase = next < 1 ? next : next - 1;
    switch (n->tone->wave) {
    case VNI_WAVE_SQUARE: return square(phase, n->stride, n->tone->duty);
    case VNI_WAVE_SAW: return 2 * phase - 1 - poly_blep(phase, n->stride);
    case VNI_WAVE_TRIANGLE: return 4 * fabsf(phase - 0.5f) - 1;
    case VNI_WAVE_SINE: return sinf(2 * pi * phase);
    default:
        if ((int)(next * NOISE_GRAINS) != (int)(phase * NOISE_GRAINS)) {
            n->grain = vni_noise(&n->random);
        }
        return n->grain;
    }
}

// The lowpass is a state-variable filter in the form that stays stable while it is swept.
static float filter(note *n, float sample) {
    if (n->tone->lowpass > 0) {
        float band =
            (n->band + n->cutoff * (sample - n->low)) / (1 + n->cutoff * (n->cutoff + 1.4f));
        sample = n->low + n->cutoff * band;
        n->band = 2 * band - n->band;
        n->low = 2 * sample - n->low;
    }
    float turn = 2 * pi * n->tone->highpass / VNI_AUDIO_RATE;
    n->highpass_state += (sample - n->highpass_state) * turn / (1 + turn);
    return sample - n->highpass_state;
}

static void tune(note *n, float time) {
    const vni_tone *tone = n->tone;
    float progress = n->steady ? 0 : time / seconds_of(tone);
    float bend = tone->slide * progress + tone->vibrato * sinf(2 * pi * tone->vibrato_rate * time);
    n->stride = fminf(n->frequency * semitones(bend) / VNI_AUDIO_RATE, 0.45f);
    float cutoff = tone->lowpass * semitones(tone->sweep * progress) / VNI_AUDIO_RATE;
    n->cutoff = tanf(pi * fminf(cutoff, 0.45f));
}

// Adds `frames` of a note to `mix` from `start` on. What runs past the end comes in at the start.
static void add_note(note n, uint32_t frames, float *mix, uint32_t start, uint32_t length) {
    n.random = start + 1;
    for (uint32_t i = 0, at = start; i < frames; i++, at = at + 1 < length ? at + 1 : 0) {
        float time = (float)i / VNI_AUDIO_RATE;
        if (i % CONTROL_FRAMES == 0) tune(&n, time);
        uint32_t from_edge = i < frames - i ? i : frames - i;
        float level = n.steady ? fminf((float)from_edge / CROSSFADE, 1) : envelope(n.tone, time);
        // Noise takes an equal-power crossfade, and a periodic wave a linear one.
        if (n.steady && n.tone->wave == VNI_WAVE_NOISE) level = sqrtf(level);
        mix[at] += level * filter(&n, oscillate(&n));
    }
}

static uint32_t count_notes(const vni_tone *tone) {
    uint32_t count = 0;
    while (count < VNI_MAX_NOTES && tone->notes[count]) count++;
    return count;
}

static uint32_t length_of(const vni_tone *tone, bool looped) {
    uint32_t notes = count_notes(tone), step = frames_of(tone->step);
    if (!looped) return (notes ? notes - 1 : 0) * step + frames_of(seconds_of(tone));
    return notes ? notes * step : frames_of(ceilf(tone->frequency) / tone->frequency);
}

static void render(const vni_tone *tone, bool looped, float *mix, uint32_t length) {
    uint32_t notes = count_notes(tone), frames = frames_of(seconds_of(tone));
    if (notes == 0) {
        note only = {.tone = tone, .frequency = tone->frequency, .steady = looped};
        add_note(only, looped ? length + CROSSFADE : frames, mix, 0, length);
    }
    for (uint32_t i = 0; i < notes; i++) {
        if (tone->notes[i] == VNI_REST) continue;
        note next = {.tone = tone, .frequency = 440 * semitones((float)(tone->notes[i] - A4))};
        add_note(next, frames, mix, i * frames_of(tone->step), length);
    }
}

bool vni_synthesise(const vni_tone *tone, bool looped, vni_arena *arena, vni_sound *sound) {
    uint32_t length = length_of(tone, looped);
    float *mix = vni_alloc_zeroed(&arena->allocator, length, sizeof *mix);
    int16_t *samples = mix ? vni_arena_alloc(arena, length, sizeof *samples) : NULL;
    if (samples) {
        render(tone, looped, mix, length);
        float peak = 1; // notes that overlap can exceed it
        for (uint32_t i = 0; i < length; i++) peak = fmaxf(peak, fabsf(mix[i]));
        for (uint32_t i = 0; i < length; i++) samples[i] = (int16_t)(mix[i] / peak * INT16_MAX);
        *sound = (vni_sound){VNI_AUDIO_RATE, 1, length, samples};
    }
    vni_free(&arena->allocator, mix);
    return samples != NULL;
}
