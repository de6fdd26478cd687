#include "backend/data_path.h"
#include "backend/sdl/sdl.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/os.h"

// Without vertical sync, or behind other windows, frames would come as fast as the machine can.
static const double shortest_frame = 1.0 / 300, hidden_frame = 1.0 / 20;

static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0;
}

static bool start_video(const vni_platform_desc *desc) {
    SDL_SetMainReady();
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (desc->offscreen) {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // nobody would poll for the quit
        if (SDL_VideoInit("offscreen") == 0 || SDL_VideoInit(NULL) == 0) return true;
        vni_error(&desc->log, VNI_NOWHERE, "cannot draw offscreen: %s", SDL_GetError());
        return false;
    }
    // SDL falls back on a driver that shows nothing, which only a user who asked for it wants.
    if (SDL_Init(SDL_INIT_VIDEO) == 0 && (has_display() || SDL_getenv("SDL_VIDEODRIVER"))) {
        return true;
    }
    vni_error(&desc->log, VNI_NOWHERE,
              "there is no display to open a window on. Without one, use --headless --ticks N, "
              "with --autoplay for the bot and --screenshot FILE.png for a picture");
    return false;
}

static bool try_window(vni_platform *platform, bool gles) {
    const vni_platform_desc *desc = &platform->desc;
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        gles ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, gles ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, gles ? 0 : SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN;
    if (!desc->offscreen) flags |= SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    platform->window = SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        desc->width, desc->height, flags);
    platform->context = platform->window ? SDL_GL_CreateContext(platform->window) : NULL;
    platform->gles = gles;
    if (platform->context) return true;
    if (platform->window) SDL_DestroyWindow(platform->window);
    platform->window = NULL;
    return false;
}

static bool try_either_gl(vni_platform *platform) {
    const char *choice = SDL_getenv("VERNIER_GL");
    bool only_core = choice && SDL_strcmp(choice, "core") == 0;
    return (!only_core && try_window(platform, true)) || try_window(platform, false);
}

static bool open_window(vni_platform *platform) {
    if (try_either_gl(platform)) return true;
    // SDL's offscreen driver needs EGL, which Windows and macOS lack. A hidden window does as well.
    if (platform->desc.offscreen && SDL_VideoInit(NULL) == 0 && try_either_gl(platform))
        return true;
    vni_error(&platform->desc.log, VNI_NOWHERE,
              "drawing needs OpenGL ES 3.0 or OpenGL 3.3, and neither is there (%s). Install the "
              "graphics driver or Mesa, or use --headless --ticks N",
              SDL_GetError());
    return false;
}

static void fit_to_display(vni_platform_desc *desc) {
    SDL_Rect room;
    if (!has_display() || SDL_GetDisplayUsableBounds(0, &room) != 0) return;
    double factor = SDL_min((double)room.w / desc->width, (double)room.h / desc->height);
    if (factor >= 1) return;
    desc->width = (int)(desc->width * factor);
    desc->height = (int)(desc->height * factor);
}

// A release for Linux has its icon beside the program. On Windows SDL takes the program's own.
static void set_icon(SDL_Window *window) {
    char path[VNI_MAX_PATH];
    char *slash = vni_os_program_path(path) ? SDL_strrchr(path, '/') : NULL;
    if (!slash) return;
    SDL_strlcpy(slash, "/icon.bmp", sizeof path - (size_t)(slash - path));
    SDL_Surface *icon = SDL_LoadBMP(path);
    if (icon) SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
}

static void present(vni_platform *platform) {
    set_icon(platform->window);
    SDL_SetWindowMinimumSize(platform->window, 160, 90);
    SDL_ShowWindow(platform->window);
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput(); // which SDL has started
    // Our buttons are named by their place, and Nintendo's A is on the right.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // a game goes on without pads
    vni_audio_device_open(platform);
}

vni_platform *vni_platform_open(const vni_platform_desc *desc) {
    vni_platform *platform = vni_alloc_zeroed(NULL, 1, sizeof *platform);
    if (!platform) {
        vni_error(&desc->log, VNI_NOWHERE, "%s", vn_result_text(VN_ERROR_MEMORY));
        return NULL;
    }
    platform->desc = *desc;
    if (desc->width <= 0) platform->desc.width = 1280;
    if (desc->height <= 0) platform->desc.height = 720;
    platform->mouse_x = platform->mouse_y = -1;

    bool started = start_video(desc);
    if (started && !desc->offscreen) fit_to_display(&platform->desc);
    if (!started || !open_window(platform)) {
        vni_platform_close(platform);
        return NULL;
    }
    if (!desc->offscreen) present(platform);
    return platform;
}

void vni_platform_close(vni_platform *platform) {
    if (!platform) return;
    vni_release_event(platform);
    if (platform->audio_device) SDL_CloseAudioDevice(platform->audio_device);
    if (platform->context) SDL_GL_DeleteContext(platform->context);
    if (platform->window) SDL_DestroyWindow(platform->window);
    if (platform->desc.offscreen) SDL_VideoQuit();
    SDL_Quit();
    vni_free(NULL, platform);
}

void vni_platform_run(vni_platform *platform, bool (*frame)(void *user), void *user) {
    for (;;) {
        double start = vni_platform_clock();
        if (!frame(user)) return;
        if (platform->desc.offscreen) continue;
        vni_audio_device_fill(platform);
        SDL_GL_SwapWindow(platform->window);
        bool hidden = SDL_GetWindowFlags(platform->window) & SDL_WINDOW_MINIMIZED;
        double spare = start + (hidden ? hidden_frame : shortest_frame) - vni_platform_clock();
        if (spare > 0) SDL_Delay((Uint32)(spare * 1000));
    }
}

vni_surface vni_platform_surface(const vni_platform *platform) {
    vni_surface surface = {.gles = platform->gles};
    int points;
    SDL_GetWindowSize(platform->window, &points, NULL);
    SDL_GL_GetDrawableSize(platform->window, &surface.width, &surface.height);
    surface.scale = points > 0 ? (float)surface.width / (float)points : 1;
    surface.fullscreen = SDL_GetWindowFlags(platform->window) & SDL_WINDOW_FULLSCREEN;
    return surface;
}

void vni_platform_set_fullscreen(vni_platform *platform, bool fullscreen) {
    SDL_SetWindowFullscreen(platform->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void *vni_platform_gl_function(const char *name) { return SDL_GL_GetProcAddress(name); }

double vni_platform_clock(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

bool vni_platform_is_browser(void) { return false; }

bool vni_platform_data_path(const char *game, const char *name, char *path, size_t size) {
    return vni_data_path_at_home(game, name, path, size);
}

void vni_platform_offer_file(const char *path) { (void)path; }

// A window that is minimised gets its frames anyway.
void vni_platform_keep_awake(vni_platform *platform, bool awake) { (void)platform, (void)awake; }

bool vni_platform_page_address(char *address, size_t size) {
    (void)address, (void)size;
    return false;
}
