// The things that a player can press, and their names in scene files and settings.
#ifndef VNI_CONTENT_CONTROLS_H
#define VNI_CONTENT_CONTROLS_H

#include <vernier/base.h>

// A key is its USB usage code, which stands for a place on the keyboard, whatever is printed there.
// Each half of a stick's axis is a control of its own, so every control has a level from 0 to 1.
typedef enum vni_control {
    VNI_CONTROL_NONE,
    VNI_KEYBOARD_A = 4, // to Z: see VNI_KEYBOARD_LETTER
    VNI_KEYBOARD_1 = 30,
    VNI_KEYBOARD_0 = 39,
    VNI_KEYBOARD_ENTER,
    VNI_KEYBOARD_ESCAPE,
    VNI_KEYBOARD_BACKSPACE,
    VNI_KEYBOARD_TAB,
    VNI_KEYBOARD_SPACE,
    VNI_KEYBOARD_MINUS,
    VNI_KEYBOARD_EQUALS,
    VNI_KEYBOARD_LEFT_BRACKET,
    VNI_KEYBOARD_RIGHT_BRACKET,
    VNI_KEYBOARD_COMMA = 54,
    VNI_KEYBOARD_PERIOD,
    VNI_KEYBOARD_F1 = 58, // to F12: see VNI_KEYBOARD_FUNCTION
    VNI_KEYBOARD_HOME = 74,
    VNI_KEYBOARD_PAGE_UP,
    VNI_KEYBOARD_DELETE,
    VNI_KEYBOARD_END,
    VNI_KEYBOARD_PAGE_DOWN,
    VNI_KEYBOARD_RIGHT,
    VNI_KEYBOARD_LEFT,
    VNI_KEYBOARD_DOWN,
    VNI_KEYBOARD_UP,
    VNI_KEYBOARD_KEYPAD_ENTER = 88,
    VNI_KEYBOARD_LEFT_CTRL = 224,
    VNI_KEYBOARD_LEFT_SHIFT,
    VNI_KEYBOARD_LEFT_ALT,
    VNI_KEYBOARD_RIGHT_CTRL = 228,
    VNI_KEYBOARD_RIGHT_SHIFT,
    VNI_KEYBOARD_RIGHT_ALT,
    VNI_KEYBOARD_CTRL = 232, // these three stand for either side, and no platform sends them
    VNI_KEYBOARD_SHIFT,
    VNI_KEYBOARD_ALT,

    VNI_MOUSE_LEFT,
    VNI_MOUSE_MIDDLE,
    VNI_MOUSE_RIGHT,
    VNI_MOUSE_BACK,
    VNI_MOUSE_FORWARD,
    VNI_MOUSE_WHEEL_UP, // a notch is a press and a release
    VNI_MOUSE_WHEEL_DOWN,

    VNI_PAD_A, // in the order of the W3C's standard gamepad
    VNI_PAD_B,
    VNI_PAD_X,
    VNI_PAD_Y,
    VNI_PAD_LEFT_SHOULDER,
    VNI_PAD_RIGHT_SHOULDER,
    VNI_PAD_LEFT_TRIGGER,
    VNI_PAD_RIGHT_TRIGGER,
    VNI_PAD_BACK,
    VNI_PAD_START,
    VNI_PAD_LEFT_STICK,
    VNI_PAD_RIGHT_STICK,
    VNI_PAD_UP,
    VNI_PAD_DOWN,
    VNI_PAD_LEFT,
    VNI_PAD_RIGHT,
    VNI_PAD_LEFT_STICK_LEFT,
    VNI_PAD_LEFT_STICK_RIGHT,
    VNI_PAD_LEFT_STICK_UP,
    VNI_PAD_LEFT_STICK_DOWN,
    VNI_PAD_RIGHT_STICK_LEFT,
    VNI_PAD_RIGHT_STICK_RIGHT,
    VNI_PAD_RIGHT_STICK_UP,
    VNI_PAD_RIGHT_STICK_DOWN,
    VNI_CONTROL_COUNT,
} vni_control;

enum { VNI_MAX_ACTION_CONTROLS = 16 }; // for each player

#define VNI_KEYBOARD_LETTER(letter) ((vni_control)(VNI_KEYBOARD_A + (letter) - 'a'))
#define VNI_KEYBOARD_FUNCTION(number) ((vni_control)(VNI_KEYBOARD_F1 - 1 + (number)))

static inline bool vni_control_on_pad(vni_control control) { return control >= VNI_PAD_A; }

// The control of a name such as "w", "mouse.left" or "pad.leftstick.up", or VNI_CONTROL_NONE.
vni_control vni_control_of(const char *name);

// The name of a control, or NULL for a number that has none.
const char *vni_control_name(vni_control control);

// Every name that vni_control_of knows, from index 0; NULL past the end.
const char *vni_control_name_at(int index);

#endif
