#include "content/keys/controls.h"

#include "base/memory.h"

#include <string.h>

// Runs of consecutive controls. Where a control has two names, the first is the one that is shown.
// clang-format off
static const struct {
    int first;
    const char *const *names;
} runs[] = {
#define RUN(first, ...) {first, (const char *const[]){__VA_ARGS__, NULL}}
    RUN(VNI_KEYBOARD_A,
        "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r",
        "s", "t", "u", "v", "w", "x", "y", "z", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
        "enter", "escape", "backspace", "tab", "space", "minus", "equals", "leftbracket",
        "rightbracket", "backslash"),
    RUN(51,
        "semicolon", "apostrophe", "grave", "comma", "period", "slash", "capslock",
        "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
        "printscreen", "scrolllock", "pause", "insert", "home", "pageup", "delete", "end",
        "pagedown", "right", "left", "down", "up", "numlock",
        "keypad.divide", "keypad.multiply", "keypad.minus", "keypad.plus", "keypad.enter",
        "keypad.1", "keypad.2", "keypad.3", "keypad.4", "keypad.5", "keypad.6", "keypad.7",
        "keypad.8", "keypad.9", "keypad.0", "keypad.period", "intlbackslash"),
    RUN(VNI_KEYBOARD_LEFT_CTRL, "leftctrl", "leftshift", "leftalt"),
    RUN(VNI_KEYBOARD_RIGHT_CTRL, "rightctrl", "rightshift", "rightalt"),
    RUN(VNI_KEYBOARD_CTRL,
        "ctrl", "shift", "alt",
        "mouse.left", "mouse.middle", "mouse.right", "mouse.back", "mouse.forward",
        "mouse.wheelup", "mouse.wheeldown",
        "pad.a", "pad.b", "pad.x", "pad.y", "pad.leftshoulder", "pad.rightshoulder",
        "pad.lefttrigger", "pad.righttrigger", "pad.back", "pad.start",
        "pad.leftstick", "pad.rightstick", "pad.up", "pad.down", "pad.left", "pad.right",
        "pad.leftstick.left", "pad.leftstick.right", "pad.leftstick.up", "pad.leftstick.down",
        "pad.rightstick.left", "pad.rightstick.right", "pad.rightstick.up", "pad.rightstick.down"),
    RUN(VNI_KEYBOARD_ENTER, "return", "esc"),
};
// clang-format on

// The name at an index of the whole list, and its control.
static const char *entry_at(int index, vni_control *control) {
    for (size_t run = 0; run < VNI_COUNT_OF(runs); run++) {
        for (int i = 0; runs[run].names[i]; i++, index--) {
            *control = (vni_control)(runs[run].first + i);
            if (index == 0) return runs[run].names[i];
        }
    }
    return NULL;
}

vni_control vni_control_of(const char *name) {
    vni_control control;
    const char *known;
    for (int i = 0; (known = entry_at(i, &control)); i++) {
        if (strcmp(known, name) == 0) return control;
    }
    return VNI_CONTROL_NONE;
}

const char *vni_control_name(vni_control control) {
    vni_control known;
    const char *name;
    for (int i = 0; (name = entry_at(i, &known)); i++) {
        if (known == control) return name;
    }
    return NULL;
}

const char *vni_control_name_at(int index) {
    vni_control unused;
    return entry_at(index, &unused);
}
