// How far each control of the keyboard, the mouse and each pad is held.
#ifndef VNI_DEVICES_H
#define VNI_DEVICES_H

#include "backend/platform.h"

enum { VNI_MAX_PADS = 8 };

typedef struct vni_device {
    float levels[VNI_CONTROL_COUNT];
    bool down[VNI_CONTROL_COUNT];    // as a button, for menus
    bool ignored[VNI_CONTROL_COUNT]; // until it is released
    bool plugged, used;
    int id;
    uint32_t model;
} vni_device;

// A pad's index in `pads` is its seat, which it gets back when it is plugged in again.
typedef struct vni_devices {
    vni_device keyboard_mouse;
    vni_device pads[VNI_MAX_PADS];
} vni_devices;

// Returns the control that the event pressed, or VNI_CONTROL_NONE.
vni_control vni_devices_feed(vni_devices *devices, const vni_platform_event *event);

// How far a control is held, from 0 to 1, with the dead zone taken off.
float vni_device_level(const vni_device *device, vni_control control);

// Makes all controls that are held now read as 0 until they are released.
void vni_devices_ignore_held(vni_devices *devices);

#endif
