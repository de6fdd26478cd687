#include "backend/sdl/sdl.h"

enum { DEVICE_FRAMES = 512, FRAME_BYTES = 2 * sizeof(float) };

static void queue(vni_platform *platform, const float *samples, int frames) {
    SDL_QueueAudio(platform->speaker, samples, (Uint32)frames * FRAME_BYTES);
}

void vni_speaker_open(vni_platform *platform) {
    platform->pump = (vni_pump){.write = queue, .margin = DEVICE_FRAMES};
    if (!platform->desc.mix || SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
    // Opening a device that is not there makes ALSA print a page of complaints.
    if (SDL_GetNumAudioDevices(0) == 0) return;
    SDL_AudioSpec spec = {
        .freq = VNI_PUMP_RATE, .format = AUDIO_F32SYS, .channels = 2, .samples = DEVICE_FRAMES};
    platform->speaker = SDL_OpenAudioDevice(NULL, 0, &spec, NULL, 0);
    if (platform->speaker) SDL_PauseAudioDevice(platform->speaker, 0);
}

void vni_speaker_feed(vni_platform *platform) {
    int queued = VNI_NOBODY_LISTENS;
    if (platform->speaker && SDL_GetAudioDeviceStatus(platform->speaker) == SDL_AUDIO_PLAYING) {
        queued = (int)(SDL_GetQueuedAudioSize(platform->speaker) / FRAME_BYTES);
    }
    vni_pump_sound(&platform->pump, platform, &platform->desc, queued);
}
