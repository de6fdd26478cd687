// Sound is mixed after each frame and queued, so the mixer needs no thread and no lock.
#include "backend/sdl/sdl.h"

enum { RATE = 48000, BLOCK = 512, FRAME_BYTES = 2 * sizeof(float) };

void vni_speaker_open(vni_platform *platform) {
    platform->mixed_at = vni_platform_clock();
    if (!platform->desc.mix || SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
    // Opening a device that is not there makes ALSA print a page of complaints.
    if (SDL_GetNumAudioDevices(0) == 0) return;
    SDL_AudioSpec spec = {.freq = RATE, .format = AUDIO_F32SYS, .channels = 2, .samples = BLOCK};
    platform->speaker = SDL_OpenAudioDevice(NULL, 0, &spec, NULL, 0);
    if (platform->speaker) SDL_PauseAudioDevice(platform->speaker, 0);
}

void vni_speaker_feed(vni_platform *platform) {
    const vni_platform_desc *desc = &platform->desc;
    if (!desc->mix) return;
    double now = vni_platform_clock(), passed = SDL_min(now - platform->mixed_at, 0.25);
    platform->mixed_at = now;
    if (SDL_GetAudioDeviceStatus(platform->speaker) != SDL_AUDIO_PLAYING) {
        desc->mix(desc->user, NULL, 0);
        return;
    }
    // Enough to outlast the slowest recent frame: short on a fast machine, unbroken on a slow one.
    platform->frame_seconds = SDL_max(passed, platform->frame_seconds * 0.99);
    int wanted = (int)(platform->frame_seconds * 1.5 * RATE) + BLOCK;
    wanted -= (int)(SDL_GetQueuedAudioSize(platform->speaker) / FRAME_BYTES);
    for (; wanted > 0; wanted -= BLOCK) {
        float samples[2 * BLOCK];
        int frames = SDL_min(wanted, BLOCK);
        desc->mix(desc->user, samples, frames);
        SDL_QueueAudio(platform->speaker, samples, (Uint32)frames * FRAME_BYTES);
    }
}
