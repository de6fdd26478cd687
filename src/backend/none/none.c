// The platform of a build that only runs headless. It never opens, so most of it is never called.
#define _POSIX_C_SOURCE 200809L
#include "backend/data_path.h"
#include "backend/platform.h"
#include "base/log.h"

#include <time.h>

vni_platform *vni_platform_open(const vni_platform_desc *desc) {
    vni_error(&desc->log, VNI_NOWHERE,
              "this program was built without graphics: run it with --headless --ticks N, and "
              "without --screenshot");
    return NULL;
}

double vni_platform_clock(void) {
#ifdef _WIN32
    return (double)clock() / CLOCKS_PER_SEC; // which on Windows is wall time
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
#endif
}

bool vni_platform_data_path(const char *game, const char *name, char *path, size_t size) {
    return vni_data_path_at_home(game, name, path, size);
}

bool vni_platform_is_browser(void) { return false; }

// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"
void vni_platform_close(vni_platform *platform) {}
void vni_platform_run(vni_platform *platform, bool (*frame)(void *user), void *user) {}
vni_surface vni_platform_surface(const vni_platform *platform) { return (vni_surface){0}; }
void vni_platform_set_fullscreen(vni_platform *platform, bool fullscreen) {}
void *vni_platform_gl_function(const char *name) { return NULL; }
bool vni_platform_poll(vni_platform *platform, vni_platform_event *event) { return false; }
void vni_platform_set_typing(vni_platform *platform, bool typing) {}
char vni_platform_key_cap(vni_control control) { return 0; }
void vni_platform_set_touch(vni_platform *platform, const vni_touch_control *controls, int count) {}
void vni_platform_set_playing(vni_platform *platform, bool playing) {}
void vni_platform_offer_rewind(vni_platform *platform, bool offered) {}
void vni_platform_offer_file(const char *path) {}
void vni_platform_keep_awake(vni_platform *platform, bool awake) {}
bool vni_platform_page_address(char *address, size_t size) { return false; }
void vni_platform_copy(const char *text) {}
// NOLINTEND(misc-unused-parameters)
