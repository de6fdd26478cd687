// A platform with its renderer: all that it takes to show a draw list or to save it as a picture.
#ifndef VNI_SCREEN_H
#define VNI_SCREEN_H

#include "backend/gl/renderer.h"
#include "backend/platform.h"
#include "view/view.h"

typedef struct vni_screen {
    vni_platform *platform;
    vni_renderer *renderer;
} vni_screen;

// False, with the cause on standard error, if it cannot. Close it either way.
bool vni_screen_open(vni_screen *screen, const vni_platform_desc *desc);
void vni_screen_close(vni_screen *screen);

// Takes the platform's next event, and replaces the renderer if the GL context was lost.
bool vni_screen_poll(vni_screen *screen, vni_platform_event *event);

void vni_screen_show(vni_screen *screen, const vni_draw_list *list);
bool vni_screen_capture(vni_screen *screen, const vni_draw_list *list, const char *path);

#endif
