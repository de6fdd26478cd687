// What the files of the desktop platform share. SDL is included nowhere else.
#ifndef VNI_SDL_H
#define VNI_SDL_H

#include "backend/audio_queue.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

enum { VNI_MAX_PENDING = 4 };

struct vni_platform {
    vni_platform_desc desc;
    SDL_Window *window;
    SDL_GLContext context;
    bool gles;

    SDL_AudioDeviceID audio_device; // 0 for none
    double audio_retry_time;        // when to look for a device again; 0 for never
    vni_audio_queue audio_queue;

    // One of SDL's events can make several of ours.
    vni_platform_event pending[VNI_MAX_PENDING];
    int pending_count, pending_taken;
    SDL_Event sdl_event; // the last one, which holds their text
    char *pasted;        // or this does
    int mouse_x, mouse_y;
    bool playing, typing;
};

void vni_audio_device_open(vni_platform *platform);
void vni_audio_device_added(vni_platform *platform);
void vni_audio_device_fill(vni_platform *platform);

void vni_release_event(vni_platform *platform);

#endif
