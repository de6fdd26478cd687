#include "backend/browser/browser.h"
#include "backend/data_path.h"
#include "base/log.h"

#include <math.h>

// Each of these uses the member of its name in web/page.js.
// clang-format off
EM_JS(void, page_open, (vni_platform *platform, const char *title),
      { Module.page.open(platform, UTF8ToString(title)); })
EM_JS(void, page_end_frame, (void), { Module.page.endFrame(); })
EM_JS(void, page_finish, (void), { Module.page.finish(); })
EM_JS(void, page_set_lost, (bool lost), { Module.page.setLost(!!lost); })
EM_JS(void, page_set_fullscreen, (bool on), { Module.page.setFullscreen(!!on); })
EM_JS(bool, page_is_fullscreen, (void), { return Module.page.isFullscreen(); })
EM_JS(void, page_insets, (float *sides), { HEAPF32.set(Module.page.insets, sides / 4); })
EM_JS(void, page_download, (const char *path), { Module.page.download(UTF8ToString(path)); })
EM_JS(void, page_text, (char *text, int size), { stringToUTF8(Module.page.text, text, size); })
EM_JS(void, page_keep_awake, (bool awake), { Module.page.keepAwake(!!awake); })
EM_JS(bool, page_address, (char *text, int size),
      { return stringToUTF8(Module.page.address, text, size) < size - 4; })
EM_JS(int, speaker_queued, (void), { return Module.page.speaker.queued(); })
EM_JS(void, speaker_write, (const float *samples, int count),
      { Module.page.speaker.write(HEAPF32.subarray(samples / 4, samples / 4 + count)); })

EM_JS(bool, is_phone, (void), { return matchMedia("(pointer: coarse)").matches; })

// Metal and Direct3D take a flat varying from a triangle's first vertex, and GL from its last. A
// browser offers this where it would otherwise reorder the vertices of every draw.
EM_JS(void, provoke_by_first_vertex, (void), {
    const extension = GLctx.getExtension("WEBGL_provoking_vertex");
    if (extension) extension.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
})
// clang-format on

// Pixels to a point. A third is hard to see, and more than doubles the work.
enum { MAX_PHONE_SCALE = 2 };

void vni_page_text(char *text, int size) { page_text(text, size); }

static void write_sound(vni_platform *platform, const float *samples, int frames) {
    (void)platform;
    speaker_write(samples, 2 * frames);
}

static void fit_canvas(vni_platform *platform) {
    double width, height, scale = emscripten_get_device_pixel_ratio();
    bool frugal = scale >= MAX_PHONE_SCALE && is_phone();
    if (frugal) scale = MAX_PHONE_SCALE;
    emscripten_get_element_css_size(VNI_CANVAS, &width, &height);
    float sides[4];
    page_insets(sides);
    vni_surface fitted = {(int)fmax(round(width * scale), 1),
                          (int)fmax(round(height * scale), 1),
                          (float)scale,
                          .gles = true,
                          .fullscreen = page_is_fullscreen(),
                          .frugal = frugal,
                          .left = sides[0],
                          .right = sides[1],
                          .top = sides[2],
                          .bottom = sides[3]};
    if (fitted.width != platform->surface.width || fitted.height != platform->surface.height) {
        emscripten_set_canvas_element_size(VNI_CANVAS, fitted.width, fitted.height);
    }
    platform->surface = fitted;
}

static EMSCRIPTEN_WEBGL_CONTEXT_HANDLE create_context(void) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.antialias = attributes.depth = EM_FALSE;
    return emscripten_webgl_create_context(VNI_CANVAS, &attributes);
}

vni_platform *vni_platform_open(const vni_platform_desc *desc) {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = create_context();
    vni_platform *platform = context > 0 ? vni_alloc_zeroed(NULL, 1, sizeof *platform) : NULL;
    if (!platform) {
        vni_error(&desc->log, VNI_NOWHERE, "%s",
                  context > 0 ? vn_result_text(VN_ERROR_MEMORY)
                              : "The game needs WebGL2, which this browser lacks or has switched "
                                "off. Try another, or switch on hardware acceleration.");
        return NULL;
    }
    *platform =
        (vni_platform){.desc = *desc, .context = context, .audio_queue = {write_sound, 1024}};
    emscripten_webgl_make_context_current(context);
    provoke_by_first_vertex();
    fit_canvas(platform);
    page_open(platform, desc->title ? desc->title : "");
    return platform;
}

void vni_platform_close(vni_platform *platform) {
    if (!platform) return;
    emscripten_html5_remove_all_event_listeners();
    emscripten_webgl_destroy_context(platform->context);
    vni_free(NULL, platform->events.items);
    vni_free(NULL, platform);
}

static void run_frame(vni_platform *platform, bool is_unseen) {
    if (platform->lost) return;
    fit_canvas(platform);
    platform->surface.is_unseen = is_unseen;
    vni_browser_read_pads(platform);
    bool goes_on = platform->frame(platform->user);
    page_end_frame();
    if (goes_on) {
        vni_audio_queue_fill(&platform->audio_queue, platform, &platform->desc, speaker_queued());
    } else {
        emscripten_pause_main_loop();
        emscripten_html5_remove_all_event_listeners();
        page_finish();
    }
}

void vni_browser_frame(void *user) { run_frame(user, false); }

// The page calls this while it is kept awake, and the browser gives it no frames.
void vni_page_unseen_frame(vni_platform *platform);
EMSCRIPTEN_KEEPALIVE void vni_page_unseen_frame(vni_platform *platform) {
    run_frame(platform, true);
}

void vni_platform_keep_awake(vni_platform *platform, bool awake) {
    if (awake != platform->awake) page_keep_awake(awake);
    platform->awake = awake;
}

bool vni_platform_page_address(char *address, size_t size) {
    return page_address(address, (int)size);
}

static EM_BOOL on_context(int type, const void *event, void *user) {
    (void)event;
    vni_platform *platform = user;
    bool lost = type == EMSCRIPTEN_EVENT_WEBGLCONTEXTLOST;
    page_set_lost(lost);
    if (lost) {
        vni_browser_emit(platform, (vni_platform_event){.kind = VNI_PLATFORM_GL_LOST});
        vni_browser_emit(platform, (vni_platform_event){.kind = VNI_PLATFORM_FOCUS_LOST});
        vni_browser_frame(
            platform); // now, because the next context would refuse to delete these objects
    } else {
        provoke_by_first_vertex();
        vni_browser_emit(platform, (vni_platform_event){.kind = VNI_PLATFORM_GL_RESTORED});
    }
    platform->lost = lost;
    return EM_TRUE; // or the browser would not bring the context back
}

void vni_platform_run(vni_platform *platform, bool (*frame)(void *user), void *user) {
    platform->frame = frame;
    platform->user = user;
    vni_browser_listen(platform);
    emscripten_set_webglcontextlost_callback(VNI_CANVAS, platform, EM_FALSE, on_context);
    emscripten_set_webglcontextrestored_callback(VNI_CANVAS, platform, EM_FALSE, on_context);
    emscripten_set_main_loop_arg(vni_browser_frame, platform, 0, EM_TRUE);
}

vni_surface vni_platform_surface(const vni_platform *platform) { return platform->surface; }

void vni_platform_set_fullscreen(vni_platform *platform, bool fullscreen) {
    (void)platform;
    page_set_fullscreen(fullscreen);
}

void *vni_platform_gl_function(const char *name) { return emscripten_webgl_get_proc_address(name); }

double vni_platform_clock(void) { return emscripten_get_now() / 1000; }

bool vni_platform_is_browser(void) { return true; }

bool vni_platform_data_path(const char *game, const char *name, char *path, size_t size) {
    return vni_data_path_below("/data", game, name, path, size); // which web/storage.js keeps
}

// The page has put the three copies into these folders: see web/merge.js.
bool vni_page_merge(const vni_platform *platform);
EMSCRIPTEN_KEEPALIVE bool vni_page_merge(const vni_platform *platform) {
    char name[256];
    vni_page_text(name, sizeof name);
    const vni_file_copies copies = {name, "-into", "-base", "-changed"};
    return platform->desc.merge && platform->desc.merge(platform->desc.user, &copies);
}

void vni_platform_offer_file(const char *path) { page_download(path); }
