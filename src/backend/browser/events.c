// The browser's keyboard, mouse and focus events, and the page's touches, as platform events.
#include "backend/browser/browser.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// clang-format off
EM_JS(void, touch_clear, (void), { Module.page.touch.clear(); })
EM_JS(void, touch_add, (const char *label, int action, int direction),
      { Module.page.touch.add(UTF8ToString(label), action, direction); })
EM_JS(void, page_set_playing, (bool playing), { Module.page.setPlaying(!!playing); })
EM_JS(void, page_offer_rewind, (bool offered), { Module.page.offerRewind(!!offered); })
EM_JS(void, page_set_typing, (bool typing), { Module.page.setTyping(!!typing); })
EM_JS(void, page_copy, (const char *text), { Module.page.copy(UTF8ToString(text)); })
// clang-format on

void vni_browser_emit(vni_platform *platform, vni_platform_event event) {
    vni_queued_event queued = {event, ""};
    if (event.text) snprintf(queued.text, sizeof queued.text, "%s", event.text);
    (void)VNI_PUSH(NULL, &platform->events, queued);
}

bool vni_platform_poll(vni_platform *platform, vni_platform_event *event) {
    if (platform->events_taken == platform->events.count) {
        platform->events_taken = platform->events.count = 0;
        return false;
    }
    const vni_queued_event *queued = &platform->events.items[platform->events_taken++];
    *event = queued->event;
    event->text = event->kind == VNI_PLATFORM_FILE_DROPPED ? platform->dropped : queued->text;
    return true;
}

static void emit_control(vni_platform *platform, vni_control control, bool down) {
    vni_browser_emit(platform, (vni_platform_event){VNI_PLATFORM_CONTROL, control, .level = down});
}

static void emit_tap(vni_platform *platform, vni_control control) {
    emit_control(platform, control, true);
    emit_control(platform, control, false);
}

// In points. Browsers repeat the last position when the page changes under a resting mouse.
static void emit_pointer(vni_platform *platform, float x, float y, bool touch) {
    float scale = platform->surface.scale;
    vni_platform_event now = {VNI_PLATFORM_POINTER, .touch = touch, .x = x * scale, .y = y * scale};
    if (now.x == platform->pointer.x && now.y == platform->pointer.y) return;
    platform->pointer = now;
    vni_browser_emit(platform, now);
}

// A key event's `code` names a place on the keyboard. Mostly only its prefix differs from our name.
static vni_control control_of_code(const char *code) {
    static const char *const starts[][2] = {
        {"Key", ""},
        {"Digit", ""},
        {"Arrow", ""},
        {"NumpadAdd", "keypad.plus"},
        {"NumpadSubtract", "keypad.minus"},
        {"NumpadDecimal", "keypad.period"},
        {"Numpad", "keypad."},
        {"Equal", "equals"},
        {"Quote", "apostrophe"},
        {"Backquote", "grave"},
        {"BracketLeft", "leftbracket"},
        {"BracketRight", "rightbracket"},
        {"ControlLeft", "leftctrl"},
        {"ControlRight", "rightctrl"},
        {"ShiftLeft", "leftshift"},
        {"ShiftRight", "rightshift"},
        {"AltLeft", "leftalt"},
        {"AltRight", "rightalt"},
        {"", ""},
    };
    size_t i = 0;
    while (strncmp(code, starts[i][0], strlen(starts[i][0])) != 0) i++;
    char name[64];
    snprintf(name, sizeof name, "%s%s", starts[i][1], code + strlen(starts[i][0]));
    for (char *at = name; *at; at++) *at = (char)tolower((unsigned char)*at);
    return vni_control_of(name);
}

// A key that types nothing has a word for its `key`, such as "Enter".
static bool is_typed(const EmscriptenKeyboardEvent *event) {
    const unsigned char *key = (const unsigned char *)event->key;
    bool shortcut = event->metaKey || (event->ctrlKey && !event->altKey);
    return !shortcut && (key[0] >= 0x80 || (key[0] && !key[1]));
}

static bool game_uses(const vni_platform *platform, vni_control control) {
    return platform->desc.uses && platform->desc.uses(platform->desc.user, control);
}

// Alt+Left would leave the page in mid-fight if Alt is how the game fires.
static bool is_browsers(const vni_platform *platform, const EmscriptenKeyboardEvent *event) {
    bool is_alt = strncmp(event->code, "Alt", 3) == 0;
    return event->altKey && !event->ctrlKey && !is_alt && !game_uses(platform, VNI_KEYBOARD_ALT) &&
           !game_uses(platform, VNI_KEYBOARD_LEFT_ALT) &&
           !game_uses(platform, VNI_KEYBOARD_RIGHT_ALT);
}

// Returns whether the game keeps the key to itself. Shortcuts and F12 stay the browser's.
static EM_BOOL on_key(int type, const EmscriptenKeyboardEvent *event, void *platform) {
    bool down = type == EMSCRIPTEN_EVENT_KEYDOWN;
    vni_control control = control_of_code(event->code);
    // While the command key is down, macOS tells of no release.
    if (down && event->metaKey) return EM_FALSE;
    bool browsers = down && is_browsers(platform, event);
    if (control && !browsers) {
        vni_browser_emit(platform,
                         (vni_platform_event){VNI_PLATFORM_CONTROL, control, down, event->repeat,
                                              .shortcut = event->ctrlKey || event->altKey});
    }
    if (down && is_typed(event)) {
        vni_browser_emit(platform, (vni_platform_event){VNI_PLATFORM_TEXT, .text = event->key});
    }
    if (browsers) return EM_FALSE;
    bool scrolls = control == VNI_KEYBOARD_SPACE ||
                   (control >= VNI_KEYBOARD_RIGHT && control <= VNI_KEYBOARD_UP);
    return scrolls || (control && !event->ctrlKey && control != VNI_KEYBOARD_FUNCTION(12));
}

// The canvas fills the window, so the window's coordinates are its own.
static EM_BOOL on_mouse(int type, const EmscriptenMouseEvent *event, void *platform) {
    emit_pointer(platform, (float)event->clientX, (float)event->clientY, false);
    if (type == EMSCRIPTEN_EVENT_MOUSEMOVE || event->button > 4) return EM_FALSE;
    vni_control button = (vni_control)(VNI_MOUSE_LEFT + event->button);
    emit_control(platform, button, type == EMSCRIPTEN_EVENT_MOUSEDOWN);
    return button >= VNI_MOUSE_BACK ? game_uses(platform, button) : button != VNI_MOUSE_LEFT;
}

static EM_BOOL on_wheel(int type, const EmscriptenWheelEvent *event, void *platform) {
    (void)type;
    if (event->deltaY == 0 || event->mouse.ctrlKey) return EM_FALSE;
    emit_tap(platform, event->deltaY < 0 ? VNI_MOUSE_WHEEL_UP : VNI_MOUSE_WHEEL_DOWN);
    return EM_TRUE;
}

static EM_BOOL emit_focus(vni_platform *platform, bool gained) {
    vni_platform_event_kind kind = gained ? VNI_PLATFORM_FOCUS_GAINED : VNI_PLATFORM_FOCUS_LOST;
    vni_browser_emit(platform, (vni_platform_event){.kind = kind});
    return EM_FALSE;
}

static EM_BOOL on_focus(int type, const EmscriptenFocusEvent *event, void *platform) {
    (void)event;
    return emit_focus(platform, type == EMSCRIPTEN_EVENT_FOCUS);
}

void vni_browser_listen(vni_platform *platform) {
    const char *window = EMSCRIPTEN_EVENT_TARGET_WINDOW;
    emscripten_set_keydown_callback(window, platform, EM_FALSE, on_key);
    emscripten_set_keyup_callback(window, platform, EM_FALSE, on_key);
    emscripten_set_mousedown_callback(VNI_CANVAS, platform, EM_FALSE, on_mouse);
    emscripten_set_mouseup_callback(window, platform, EM_FALSE, on_mouse);
    emscripten_set_mousemove_callback(window, platform, EM_FALSE, on_mouse);
    emscripten_set_wheel_callback(VNI_CANVAS, platform, EM_FALSE, on_wheel);
    emscripten_set_blur_callback(window, platform, EM_FALSE, on_focus);
    emscripten_set_focus_callback(window, platform, EM_FALSE, on_focus);
}

void vni_platform_set_touch(vni_platform *platform, const vni_touch_control *controls, int count) {
    (void)platform;
    touch_clear();
    for (int i = 0; i < count; i++) {
        int direction = controls[i].stick ? (int)controls[i].stick - VNI_PAD_LEFT_STICK_LEFT : -1;
        touch_add(controls[i].label, controls[i].action, direction);
    }
}

// A canvas is no text field, so no input method comes between it and the keys.
void vni_platform_set_typing(vni_platform *platform, bool typing) {
    if (typing != platform->typing) page_set_typing(typing);
    platform->typing = typing;
}

void vni_platform_copy(const char *text) { page_copy(text); }

// Only some browsers tell the layout, and only later.
char vni_platform_key_cap(vni_control control) {
    (void)control;
    return 0;
}

void vni_platform_set_playing(vni_platform *platform, bool playing) {
    if (playing != platform->playing) page_set_playing(playing);
    platform->playing = playing;
}

void vni_platform_offer_rewind(vni_platform *platform, bool offered) {
    (void)platform;
    page_offer_rewind(offered);
}

// What the page calls: see Game in web/game.d.ts.
void vni_page_action(vni_platform *platform, int action, float level);
void vni_page_finger(vni_platform *platform, float x, float y, bool down);
void vni_page_pause(vni_platform *platform);
void vni_page_rewind(vni_platform *platform, bool down);
void vni_page_visible(vni_platform *platform, bool visible);
void vni_page_drop(vni_platform *platform);
void vni_page_type(vni_platform *platform);

EMSCRIPTEN_KEEPALIVE void vni_page_action(vni_platform *platform, int action, float level) {
    vni_browser_emit(platform,
                     (vni_platform_event){VNI_PLATFORM_TOUCH, .action = action, .level = level});
}

EMSCRIPTEN_KEEPALIVE void vni_page_finger(vni_platform *platform, float x, float y, bool down) {
    emit_pointer(platform, x, y, true);
    if (down == platform->finger_down) return;
    platform->finger_down = down;
    vni_browser_emit(
        platform, (vni_platform_event){VNI_PLATFORM_CONTROL, VNI_MOUSE_LEFT, down, .touch = true});
}

EMSCRIPTEN_KEEPALIVE void vni_page_pause(vni_platform *platform) {
    for (int level = 1; level >= 0; level--) {
        vni_browser_emit(platform, (vni_platform_event){VNI_PLATFORM_CONTROL, VNI_KEYBOARD_ESCAPE,
                                                        (float)level, .touch = true});
    }
}

EMSCRIPTEN_KEEPALIVE void vni_page_rewind(vni_platform *platform, bool down) {
    vni_browser_emit(platform, (vni_platform_event){VNI_PLATFORM_REWIND, .level = down});
}

// A page that is hidden may never be given another frame.
EMSCRIPTEN_KEEPALIVE void vni_page_visible(vni_platform *platform, bool visible) {
    emit_focus(platform, visible);
    if (!visible) vni_browser_frame(platform);
}

EMSCRIPTEN_KEEPALIVE void vni_page_drop(vni_platform *platform) {
    vni_page_text(platform->dropped, sizeof platform->dropped);
    vni_browser_emit(platform, (vni_platform_event){VNI_PLATFORM_FILE_DROPPED});
}

// One character. A line break is the Enter key.
EMSCRIPTEN_KEEPALIVE void vni_page_type(vni_platform *platform) {
    char text[8];
    vni_page_text(text, sizeof text);
    if (text[0] == '\n') {
        emit_tap(platform, VNI_KEYBOARD_ENTER);
    } else {
        vni_browser_emit(platform, (vni_platform_event){VNI_PLATFORM_TEXT, .text = text});
    }
}
