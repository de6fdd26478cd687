#include "app/input/devices.h"

#include <vernier/maths.h>

#include <string.h>

// Worn sticks rest off centre, and few reach their rim in every direction.
static const float stick_rest = 0.2f, stick_rim = 0.95f, trigger_rest = 0.1f;
// A push along one axis strays this far into the other.
static const float stick_stray = 0.12f;
// Hysteresis keeps a trembling stick from stepping through a menu.
static const float press_level = 0.6f, release_level = 0.4f;

static float between(float value, float low, float high) {
    return vn_clamp((value - low) / (high - low), 0, 1);
}

// The dead zone is round, so that it bends no direction.
static float stick_level(const vni_device *pad, vni_control control) {
    bool right = control >= VNI_PAD_RIGHT_STICK_LEFT;
    const float *halves = &pad->levels[right ? VNI_PAD_RIGHT_STICK_LEFT : VNI_PAD_LEFT_STICK_LEFT];
    float length = vn_length(vn_xy(halves[1] - halves[0], halves[3] - halves[2]));
    if (length <= stick_rest) return 0;
    return between(length, stick_rest, stick_rim) *
           between(pad->levels[control] / length, stick_stray, 1);
}

static float live_level(const vni_device *device, vni_control control) {
    if (control >= VNI_PAD_LEFT_STICK_LEFT) return stick_level(device, control);
    if (control == VNI_PAD_LEFT_TRIGGER || control == VNI_PAD_RIGHT_TRIGGER) {
        return between(device->levels[control], trigger_rest, stick_rim);
    }
    return device->levels[control];
}

float vni_device_level(const vni_device *device, vni_control control) {
    return device->ignored[control] ? 0 : live_level(device, control);
}

static bool set_level(vni_device *device, vni_control control, float level) {
    device->levels[control] = level;
    for (int i = 0; i < VNI_CONTROL_COUNT; i++) {
        if (device->ignored[i] && live_level(device, (vni_control)i) == 0) device->ignored[i] = 0;
    }
    bool was_down = device->down[control];
    device->down[control] = level > (was_down ? release_level : press_level);
    return device->down[control] && !was_down;
}

static void join_modifiers(vni_device *keyboard_mouse) {
    for (int i = 0; i <= VNI_KEYBOARD_ALT - VNI_KEYBOARD_CTRL; i++) {
        bool down = keyboard_mouse->down[VNI_KEYBOARD_LEFT_CTRL + i] ||
                    keyboard_mouse->down[VNI_KEYBOARD_RIGHT_CTRL + i];
        set_level(keyboard_mouse, (vni_control)(VNI_KEYBOARD_CTRL + i), down);
    }
}

static void release_all(vni_device *device) {
    memset(device->levels, 0, sizeof device->levels);
    memset(device->down, 0, sizeof device->down);
    memset(device->ignored, 0, sizeof device->ignored);
}

static vni_device *pad_of(vni_devices *devices, int id) {
    for (vni_device *pad = devices->pads; pad < devices->pads + VNI_MAX_PADS; pad++) {
        if (pad->plugged && pad->id == id) return pad;
    }
    return NULL;
}

// A pad takes the empty seat that one of its model has left, or else the first empty one.
static void plug(vni_devices *devices, const vni_platform_event *event) {
    vni_device *seat = NULL;
    for (vni_device *pad = devices->pads; pad < devices->pads + VNI_MAX_PADS; pad++) {
        if (pad->plugged) continue;
        bool its_own = pad->used && pad->model == event->model;
        if (!seat || its_own) seat = pad;
        if (its_own) break;
    }
    if (!seat) return;
    *seat = (vni_device){.plugged = true, .used = true, .id = event->device, .model = event->model};
}

static vni_control move(vni_devices *devices, const vni_platform_event *event) {
    vni_control control = event->control;
    if (event->repeat || control >= VNI_CONTROL_COUNT) return VNI_CONTROL_NONE;
    bool pressed;
    if (vni_control_on_pad(control)) {
        vni_device *pad = pad_of(devices, event->device);
        pressed = pad && set_level(pad, control, event->level);
    } else {
        pressed = set_level(&devices->keyboard_mouse, control, event->level);
        join_modifiers(&devices->keyboard_mouse);
    }
    return pressed ? control : VNI_CONTROL_NONE;
}

vni_control vni_devices_feed(vni_devices *devices, const vni_platform_event *event) {
    vni_device *pad = pad_of(devices, event->device);
    if (event->kind == VNI_PLATFORM_CONTROL) return move(devices, event);
    if (event->kind == VNI_PLATFORM_PAD_ADDED && !pad) plug(devices, event);
    if (event->kind == VNI_PLATFORM_PAD_REMOVED && pad) {
        release_all(pad);
        pad->plugged = false;
    }
    if (event->kind == VNI_PLATFORM_FOCUS_LOST) {
        release_all(&devices->keyboard_mouse);
        for (int i = 0; i < VNI_MAX_PADS; i++) release_all(&devices->pads[i]);
    }
    return VNI_CONTROL_NONE;
}

static void ignore_held(vni_device *device) {
    for (int i = 0; i < VNI_CONTROL_COUNT; i++) {
        device->ignored[i] = live_level(device, (vni_control)i) > 0;
    }
}

void vni_devices_ignore_held(vni_devices *devices) {
    ignore_held(&devices->keyboard_mouse);
    for (int i = 0; i < VNI_MAX_PADS; i++) ignore_held(&devices->pads[i]);
}
