// SDL's events as platform events.
#include "backend/sdl/sdl.h"
#include "base/assert.h"
#include "base/hash.h"
#include "base/memory.h"

static vni_platform_event *emit(vni_platform *platform, vni_platform_event_kind kind) {
    VNI_ASSERT(platform->pending_count < VNI_MAX_PENDING);
    vni_platform_event *event = &platform->pending[platform->pending_count++];
    *event = (vni_platform_event){.kind = kind};
    return event;
}

static vni_platform_event *emit_control(vni_platform *platform, int control, float level) {
    vni_platform_event *event = emit(platform, VNI_PLATFORM_CONTROL);
    event->control = (vni_control)control;
    event->level = level;
    return event;
}

// A scancode is the key's USB usage code, so it follows the place and not the layout.
static void on_key(vni_platform *platform, const SDL_KeyboardEvent *key) {
    int code = (int)key->keysym.scancode;
    if (code >= VNI_KEYBOARD_CTRL || !vni_control_name((vni_control)code)) return;
    vni_platform_event *event = emit_control(platform, code, key->state == SDL_PRESSED);
    event->repeat = key->repeat;
    event->shortcut = key->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI);
    bool pastes = key->keysym.sym == SDLK_v && key->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    if (pastes && platform->typing && key->state == SDL_PRESSED)
        emit(platform, VNI_PLATFORM_TEXT)->text = platform->pasted = SDL_GetClipboardText();
}

static void on_pointer(vni_platform *platform, Uint32 mouse, int x, int y) {
    if (x == platform->mouse_x && y == platform->mouse_y) return;
    SDL_ShowCursor(SDL_ENABLE);
    platform->mouse_x = x;
    platform->mouse_y = y;
    float scale = vni_platform_surface(platform).scale;
    vni_platform_event *event = emit(platform, VNI_PLATFORM_POINTER);
    event->touch = mouse == SDL_TOUCH_MOUSEID;
    event->x = (float)x * scale;
    event->y = (float)y * scale;
}

// A window that opens under a resting mouse gets a motion event of zero length, which is no input.
static void on_motion(vni_platform *platform, const SDL_MouseMotionEvent *motion) {
    bool first = platform->mouse_x < 0 && platform->mouse_y < 0;
    if (first && motion->xrel == 0 && motion->yrel == 0) return;
    on_pointer(platform, motion->which, motion->x, motion->y);
}

static void on_button(vni_platform *platform, const SDL_MouseButtonEvent *button) {
    if (button->button < SDL_BUTTON_LEFT || button->button > SDL_BUTTON_X2) return;
    on_pointer(platform, button->which, button->x, button->y);
    int control = VNI_MOUSE_LEFT + button->button - SDL_BUTTON_LEFT;
    vni_platform_event *event = emit_control(platform, control, button->state == SDL_PRESSED);
    event->touch = button->which == SDL_TOUCH_MOUSEID;
}

static void on_wheel(vni_platform *platform, const SDL_MouseWheelEvent *wheel) {
    if (wheel->y == 0) return;
    int control = wheel->y > 0 ? VNI_MOUSE_WHEEL_UP : VNI_MOUSE_WHEEL_DOWN;
    emit_control(platform, control, 1);
    emit_control(platform, control, 0);
}

static void on_pad_button(vni_platform *platform, const SDL_ControllerButtonEvent *button) {
    static const vni_control controls[] = {
        [SDL_CONTROLLER_BUTTON_A] = VNI_PAD_A,
        [SDL_CONTROLLER_BUTTON_B] = VNI_PAD_B,
        [SDL_CONTROLLER_BUTTON_X] = VNI_PAD_X,
        [SDL_CONTROLLER_BUTTON_Y] = VNI_PAD_Y,
        [SDL_CONTROLLER_BUTTON_BACK] = VNI_PAD_BACK,
        [SDL_CONTROLLER_BUTTON_START] = VNI_PAD_START,
        [SDL_CONTROLLER_BUTTON_LEFTSTICK] = VNI_PAD_LEFT_STICK,
        [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = VNI_PAD_RIGHT_STICK,
        [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = VNI_PAD_LEFT_SHOULDER,
        [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = VNI_PAD_RIGHT_SHOULDER,
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = VNI_PAD_UP,
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = VNI_PAD_DOWN,
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = VNI_PAD_LEFT,
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = VNI_PAD_RIGHT,
    };
    if (button->button >= VNI_COUNT_OF(controls) || !controls[button->button]) return;
    bool down = button->state == SDL_PRESSED;
    emit_control(platform, (int)controls[button->button], down)->device = button->which;
}

static void on_pad_axis(vni_platform *platform, const SDL_ControllerAxisEvent *axis) {
    float value = SDL_max((float)axis->value / SDL_JOYSTICK_AXIS_MAX, -1.0f);
    if (axis->axis <= SDL_CONTROLLER_AXIS_RIGHTY) {
        // The half that is let go comes first, so that the two are never held at once.
        int negative = VNI_PAD_LEFT_STICK_LEFT + 2 * axis->axis;
        emit_control(platform, negative + (value < 0), 0)->device = axis->which;
        emit_control(platform, negative + (value >= 0), SDL_fabsf(value))->device = axis->which;
    } else if (axis->axis <= SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
        int trigger = VNI_PAD_LEFT_TRIGGER + axis->axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        emit_control(platform, trigger, SDL_max(value, 0.0f))->device = axis->which;
    }
}

static void on_pad_added(vni_platform *platform, int index) {
    int device = SDL_JoystickGetDeviceInstanceID(index);
    if (SDL_GameControllerFromInstanceID(device) || !SDL_GameControllerOpen(index)) return;
    SDL_JoystickGUID guid = SDL_JoystickGetDeviceGUID(index);
    vni_platform_event *event = emit(platform, VNI_PLATFORM_PAD_ADDED);
    event->device = device;
    event->model = (uint32_t)vni_hash_bytes(0, guid.data, sizeof guid.data);
}

static void on_pad_removed(vni_platform *platform, int device) {
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(device));
    emit(platform, VNI_PLATFORM_PAD_REMOVED)->device = device;
}

static void on_window(vni_platform *platform, const SDL_WindowEvent *window) {
    if (window->event == SDL_WINDOWEVENT_FOCUS_LOST) emit(platform, VNI_PLATFORM_FOCUS_LOST);
    if (window->event != SDL_WINDOWEVENT_FOCUS_GAINED) return;
    emit(platform, VNI_PLATFORM_FOCUS_GAINED);
    // On Windows, SDL turns the input method off only for a window that has the focus.
    if (!platform->typing) SDL_StopTextInput();
}

static void translate(vni_platform *platform, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: on_key(platform, &event->key); break;
    case SDL_TEXTINPUT: emit(platform, VNI_PLATFORM_TEXT)->text = event->text.text; break;
    case SDL_MOUSEMOTION: on_motion(platform, &event->motion); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: on_button(platform, &event->button); break;
    case SDL_MOUSEWHEEL: on_wheel(platform, &event->wheel); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: on_pad_button(platform, &event->cbutton); break;
    case SDL_CONTROLLERAXISMOTION: on_pad_axis(platform, &event->caxis); break;
    case SDL_CONTROLLERDEVICEADDED: on_pad_added(platform, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: on_pad_removed(platform, event->cdevice.which); break;
    case SDL_AUDIODEVICEADDED: vni_audio_device_added(platform); break;
    case SDL_WINDOWEVENT: on_window(platform, &event->window); break;
    case SDL_DROPFILE: emit(platform, VNI_PLATFORM_FILE_DROPPED)->text = event->drop.file; break;
    case SDL_QUIT: emit(platform, VNI_PLATFORM_QUIT); break;
    default: break;
    }
}

void vni_release_event(vni_platform *platform) {
    SDL_Event *event = &platform->sdl_event;
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) SDL_free(event->drop.file);
    event->type = SDL_FIRSTEVENT;
    SDL_free(platform->pasted);
    platform->pasted = NULL;
}

bool vni_platform_poll(vni_platform *platform, vni_platform_event *event) {
    while (platform->pending_taken == platform->pending_count) {
        platform->pending_taken = platform->pending_count = 0;
        vni_release_event(platform);
        if (platform->desc.offscreen || !SDL_PollEvent(&platform->sdl_event)) return false;
        translate(platform, &platform->sdl_event);
    }
    *event = platform->pending[platform->pending_taken++];
    return true;
}

// On the desktop a finger is always the mouse.
void vni_platform_set_touch(vni_platform *platform, const vni_touch_control *controls, int count) {
    (void)platform, (void)controls, (void)count;
}

void vni_platform_set_playing(vni_platform *platform, bool playing) {
    if (playing != platform->playing) SDL_ShowCursor(playing ? SDL_DISABLE : SDL_ENABLE);
    platform->playing = playing;
}

void vni_platform_offer_rewind(vni_platform *platform, bool offered) {
    (void)platform, (void)offered;
}

void vni_platform_set_typing(vni_platform *platform, bool typing) {
    if (typing != platform->typing) (typing ? SDL_StartTextInput : SDL_StopTextInput)();
    platform->typing = typing;
}

void vni_platform_copy(const char *text) { SDL_SetClipboardText(text); }

char vni_platform_key_cap(vni_control control) {
    if (control >= VNI_KEYBOARD_CTRL) return 0;
    SDL_Keycode code = SDL_GetKeyFromScancode((SDL_Scancode)control);
    if (code >= 'a' && code <= 'z') return (char)(code - 'a' + 'A');
    bool letters_place = (int)control >= SDL_SCANCODE_A && (int)control <= SDL_SCANCODE_Z;
    return (char)(letters_place && code > ' ' && code <= '~' ? code : 0);
}
