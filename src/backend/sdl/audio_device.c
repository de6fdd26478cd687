#include "backend/sdl/sdl.h"

enum { DEVICE_FRAMES = 512, FRAME_BYTES = 2 * sizeof(float) };

static void write_samples(vni_platform *platform, const float *samples, int frames) {
    SDL_QueueAudio(platform->audio_device, samples, (Uint32)frames * FRAME_BYTES);
}

void vni_audio_device_open(vni_platform *platform) {
    platform->audio_queue = (vni_audio_queue){.write = write_samples, .margin = DEVICE_FRAMES};
    if (!platform->desc.mix || SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
    // Opening a device that is not there makes ALSA print a page of complaints.
    if (SDL_GetNumAudioDevices(0) == 0) return;
    SDL_AudioSpec spec = {.freq = VNI_AUDIO_QUEUE_RATE,
                          .format = AUDIO_F32SYS,
                          .channels = 2,
                          .samples = DEVICE_FRAMES};
    platform->audio_device = SDL_OpenAudioDevice(NULL, 0, &spec, NULL, 0);
    if (platform->audio_device) SDL_PauseAudioDevice(platform->audio_device, 0);
}

void vni_audio_device_fill(vni_platform *platform) {
    int queued = VNI_NO_AUDIO_DEVICE;
    if (platform->audio_device &&
        SDL_GetAudioDeviceStatus(platform->audio_device) == SDL_AUDIO_PLAYING) {
        queued = (int)(SDL_GetQueuedAudioSize(platform->audio_device) / FRAME_BYTES);
    }
    vni_audio_queue_fill(&platform->audio_queue, platform, &platform->desc, queued);
}
