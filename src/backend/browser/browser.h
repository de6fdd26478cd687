// What the files of the browser's platform share. Its other half is the page, in web/.
#ifndef VNI_BROWSER_H
#define VNI_BROWSER_H

#include "backend/audio_queue.h"
#include "base/memory.h"

#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

#define VNI_CANVAS "#canvas"

enum { VNI_BROWSER_PADS = 8 };

typedef struct vni_queued_event {
    vni_platform_event event;
    char text[32];
} vni_queued_event;

// A browser tells nothing of a pad's changes, so each frame is compared with the one before.
typedef struct vni_browser_pad {
    bool plugged;
    float levels[VNI_CONTROL_COUNT - VNI_PAD_A];
    bool has_rested[VNI_CONTROL_COUNT - VNI_PAD_A];
} vni_browser_pad;

struct vni_platform {
    vni_platform_desc desc;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    vni_surface surface;
    bool lost, playing, typing, awake;
    vni_audio_queue audio_queue;
    bool (*frame)(void *user);
    void *user;

    VNI_ARRAY(vni_queued_event) events;
    uint32_t events_taken;
    vni_platform_event pointer;
    bool finger_down;
    char dropped[256]; // the path of the last file that was
    vni_browser_pad pads[VNI_BROWSER_PADS];
};

// The text is copied.
void vni_browser_emit(vni_platform *platform, vni_platform_event event);

// Copies the text that comes with a call from the page.
void vni_page_text(char *text, int size);

// Runs a frame of the platform in `user`, unless the context is lost.
void vni_browser_frame(void *user);

void vni_browser_listen(vni_platform *platform);
void vni_browser_read_pads(vni_platform *platform);

#endif
