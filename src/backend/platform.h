// All that a game needs of the machine: a window with a GL context, input, a sound device, a clock
// and a little storage. The build links one of sdl/, browser/ and none/. Everything happens on the
// calling thread, the mixing of sound included.
#ifndef VNI_PLATFORM_H
#define VNI_PLATFORM_H

#include "content/keys/controls.h"

typedef struct vni_platform vni_platform;

// Three copies of a file of the user's, each under a `game` of vni_platform_data_path.
typedef struct vni_file_copies {
    const char *name;
    const char *into;           // as somebody else has left it
    const char *base, *changed; // before and after our own change; the base may be missing
} vni_file_copies;

typedef struct vni_platform_desc {
    const char *title;
    int width, height; // of a window in points, of an offscreen picture in pixels (1280 x 720)
    bool offscreen;    // only a GL context: it needs no display, and has no input and no sound

    // Called after each frame for as much sound as the device needs: pairs of left and right, at
    // 48,000 a second. `samples` is NULL while nobody can hear them. NULL for a silent game.
    void (*mix)(void *user, float *samples, int frames);
    void *user;
    vn_log log;

    // A browser asks these, unless they are NULL. Whether the game has a use for a control that
    // would otherwise be the browser's, such as the mouse's Back button.
    bool (*uses)(void *user, vni_control control);
    // Makes our change to a file that another tab has written meanwhile. False if it cannot be
    // merged: then ours replaces it.
    bool (*merge)(void *user, const vni_file_copies *copies);
} vni_platform_desc;

// Makes the GL context current. NULL, with the cause and the remedy in the log, if it cannot.
vni_platform *vni_platform_open(const vni_platform_desc *desc);
void vni_platform_close(vni_platform *platform); // NULL is allowed

// Calls `frame` once for each picture, and shows what it drew, until it returns false. In the
// browser it never returns, and the caller's stack stays good.
void vni_platform_run(vni_platform *platform, bool (*frame)(void *user), void *user);

// Says whether frames must go on while nobody sees them, as others wait for this game.
void vni_platform_keep_awake(vni_platform *platform, bool awake);

// Seconds from some fixed moment. It needs no platform, and fits vn_world_desc.clock.
double vni_platform_clock(void);

// Whether this is a browser, where a game cannot quit and has no files of the user's.
bool vni_platform_is_browser(void);

// The address of this page, without what follows its #. False where there is none.
bool vni_platform_page_address(char *address, size_t size);

// The window

typedef struct vni_surface {
    int width, height; // of framebuffer 0, in pixels; ask again in each frame
    float scale;       // pixels to a point
    bool gles;         // OpenGL ES 3.0 or WebGL2, and not OpenGL 3.3 core
    bool fullscreen;
    bool is_unseen; // this frame need not be drawn
    bool frugal;    // a phone's, with pixels so fine that multisampling is not worth its cost
    float left, right, top, bottom; // the fractions of it that a notch or the system's bars cover
} vni_surface;

vni_surface vni_platform_surface(const vni_platform *platform);
void vni_platform_set_fullscreen(vni_platform *platform, bool fullscreen);

// The address of a GL function, while a platform is open.
void *vni_platform_gl_function(const char *name);

// Input

typedef enum vni_platform_event_kind {
    VNI_PLATFORM_CONTROL,     // `control` is now at `level`; on a pad, that of `device`
    VNI_PLATFORM_POINTER,     // the mouse or a finger is at `x`, `y`; it comes before a click
    VNI_PLATFORM_TOUCH,       // the on-screen control of `action` is now at `level`
    VNI_PLATFORM_REWIND,      // the on-screen control that rewinds is now at `level`
    VNI_PLATFORM_TEXT,        // `text` was typed or pasted
    VNI_PLATFORM_PAD_ADDED,   // `device`, which is of the make `model`
    VNI_PLATFORM_PAD_REMOVED, // `device`
    VNI_PLATFORM_FOCUS_LOST,  // or the tab was hidden or left: then a frame follows at once
    VNI_PLATFORM_FOCUS_GAINED,
    VNI_PLATFORM_FILE_DROPPED, // `text` is a path for vni_read_file, in the browser too
    VNI_PLATFORM_GL_LOST,      // the context is gone with all its objects, and ignores every call
    VNI_PLATFORM_GL_RESTORED,  // it is back, empty
    VNI_PLATFORM_QUIT,
} vni_platform_event_kind;

typedef struct vni_platform_event {
    vni_platform_event_kind kind;
    vni_control control;
    float level;      // from 0 to 1, with no dead zone taken off
    bool repeat;      // a held key repeats, for menus and text
    bool touch;       // a finger, and not the mouse, is behind this pointer or click
    bool shortcut;    // Ctrl, Alt or Meta is held with this key
    int device;       // never that of another pad that is plugged in
    uint32_t model;   // the same when a pad comes back
    int action;       // an index into the content's actions
    float x, y;       // in the surface's pixels, from its top left
    const char *text; // UTF-8; it lasts until the next poll
} vni_platform_event;

// Takes the next event; false when there are no more for this frame.
bool vni_platform_poll(vni_platform *platform, vni_platform_event *event);

// Says whether text is being edited. VNI_PLATFORM_TEXT is sure to come only then, as an input
// method that composes text keeps the keys from the game.
void vni_platform_set_typing(vni_platform *platform, bool typing);

// Puts text on the clipboard.
void vni_platform_copy(const char *text);

// The capital on a key in the user's layout, such as 'Z' for the key "w" on AZERTY, or the sign
// that has a letter's place there. 0 for any other control, and where the layout is not known.
char vni_platform_key_cap(vni_control control);

// One of the first player's actions, as a touch screen offers it.
typedef struct vni_touch_control {
    const char *label;
    int action;
    vni_control stick; // a direction of one of a pad's sticks, or VNI_CONTROL_NONE for a button
} vni_touch_control;

// Lays out the on-screen controls, where there are any. Beside them a finger is the mouse.
void vni_platform_set_touch(vni_platform *platform, const vni_touch_control *controls, int count);

// Shows those controls, and a pause button that sends the escape key. It also hides a mouse's
// pointer, until the mouse moves.
void vni_platform_set_playing(vni_platform *platform, bool playing);

// Shows the on-screen control that rewinds.
void vni_platform_offer_rewind(vni_platform *platform, bool offered);

// Storage

// Puts the path of a small file of the user's own, such as "settings", in `path`, and makes its
// folder. Use it with vni_read_file, vni_write_file and base/os.h. In the browser, what is in
// that folder lasts across reloads, unless storage is blocked. False if there is no such folder.
// It needs no platform. `game` may be any text. VERNIER_DATA_DIR overrides the desktop's folder.
bool vni_platform_data_path(const char *game, const char *name, char *path, size_t size);

// Hands a file to the user. The browser downloads it; elsewhere it is theirs already.
void vni_platform_offer_file(const char *path);

#endif
