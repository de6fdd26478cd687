#include "backend/gl/device.h"
#include "base/log.h"
#include "view/color.h"

#include <string.h>

enum { PROGRAM_POINT_SIZE = 0x8642 }; // always on in ES

static bool load_functions(vni_gl *gl, void *(*get_proc)(const char *name), const vn_log *log) {
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define ENTRY(UPPER, Name) {"gl" #Name, offsetof(vni_gl, Name)},
        VNI_GL_FUNCTIONS(ENTRY)
#undef ENTRY
    };
    for (size_t i = 0; i < VNI_COUNT_OF(functions); i++) {
        void *address = get_proc(functions[i].name);
        if (!address) {
            vni_error(log, VNI_NOWHERE,
                      "the graphics driver lacks %s; OpenGL ES 3.0 or OpenGL 3.3 is needed",
                      functions[i].name);
            return false;
        }
        memcpy((char *)gl + functions[i].offset, &address, sizeof address);
    }
    return true;
}

static bool mentions(const vni_gl *gl, GLenum about, const char *word) {
    const char *text = (const char *)gl->GetString(about);
    return text && strstr(text, word);
}

vni_renderer *vni_renderer_create(void *(*get_proc)(const char *name), const vn_log *log) {
    vni_renderer *renderer = vni_alloc_zeroed(NULL, 1, sizeof *renderer);
    if (!renderer) vni_error(log, VNI_NOWHERE, "out of memory for the renderer");
    if (!renderer || !load_functions(&renderer->gl, get_proc, log)) {
        vni_free(NULL, renderer);
        return NULL;
    }
    const vni_gl *gl = &renderer->gl;
    if (log) renderer->log = *log;
    renderer->gles = mentions(gl, GL_VERSION, "OpenGL ES") || mentions(gl, GL_VERSION, "WebGL");
    renderer->software =
        mentions(gl, GL_RENDERER, "pipe") || mentions(gl, GL_RENDERER, "SwiftShader");
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &renderer->max_side);
    if (renderer->max_side < 2048) renderer->max_side = 2048; // what every driver promises
    if (!renderer->gles) gl->Enable(PROGRAM_POINT_SIZE);
    vni_gl_make_layouts(renderer);
    return renderer;
}

void vni_renderer_free(vni_renderer *renderer) {
    if (!renderer) return;
    const vni_gl *gl = &renderer->gl;
    vni_gl_release_uploads(renderer);
    vni_gl_free_target(renderer, &renderer->scene);
    vni_gl_free_target(renderer, &renderer->multisampled);
    for (int i = 0; i < VNI_BLOOM_LEVELS; i++) vni_gl_free_target(renderer, &renderer->bloom[i]);
    for (int i = 0; i < VNI_SHADERS; i++) {
        if (renderer->shaders[i].name) gl->DeleteProgram(renderer->shaders[i].name);
    }
    gl->DeleteBuffers(
        4, (GLuint[]){renderer->corners, renderer->instances, renderer->quads, renderer->entries});
    gl->DeleteVertexArrays(4, (GLuint[]){renderer->corner_layout, renderer->one_quad_layout,
                                         renderer->quad_layout, renderer->palette_layout});
    vni_free(NULL, renderer->textures.items);
    vni_free(NULL, renderer->meshes.items);
    vni_free(NULL, renderer);
}

static void copy(vni_renderer *renderer, const vni_render_target *from,
                 const vni_render_target *to) {
    const vni_gl *gl = &renderer->gl;
    if (from == to) return;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    gl->BlitFramebuffer(0, 0, from->width, from->height, 0, 0, from->width, from->height,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static void paint(vni_renderer *renderer, const vni_draw_list *list,
                  const vni_render_target *target) {
    const vni_gl *gl = &renderer->gl;
    vni_gl_bind_target(renderer, target);
    gl->ClearColor((float)vni_color_channel(list->background, 0) / 255,
                   (float)vni_color_channel(list->background, 1) / 255,
                   (float)vni_color_channel(list->background, 2) / 255, 1);
    gl->DepthMask(GL_TRUE);
    gl->Clear(GL_COLOR_BUFFER_BIT | (list->model_instances.count ? GL_DEPTH_BUFFER_BIT : 0));
    gl->DepthFunc(GL_LEQUAL);
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (vni_pass pass = 0; pass < VNI_PASS_HUD; pass++) vni_gl_draw_pass(renderer, list, pass);
    if (list->bloom.strength > 0) {
        copy(renderer, target, &renderer->scene);
        vni_gl_bloom(renderer, list->bloom, target);
        vni_gl_bind_target(renderer, target);
    }
    vni_gl_draw_cover(renderer, list);
    vni_gl_draw_pass(renderer, list, VNI_PASS_HUD);
}

// Quads antialias themselves. Models are multisampled, unless the frame is frugal.
static vn_result render(vni_renderer *renderer, const vni_draw_list *list, bool to_window,
                        bool frugal) {
    vni_render_target window = {.width = list->width, .height = list->height};
    vni_render_target *scene = &renderer->scene, *multisampled = &renderer->multisampled;
    bool models = list->model_instances.count > 0;
    renderer->result = VN_OK;
    if (!vni_gl_upload(renderer, list)) return VN_ERROR_MEMORY;
    if (to_window && !models && list->bloom.strength <= 0) {
        paint(renderer, list, &window);
        return renderer->result;
    }
    if (!vni_gl_resize_target(renderer, scene, list->width, list->height, 0, true))
        return VN_ERROR_LIMIT;
    bool sampled = models && !frugal &&
                   vni_gl_resize_target(renderer, multisampled, list->width, list->height,
                                        VNI_MULTISAMPLES, true);
    paint(renderer, list, sampled ? multisampled : scene);
    if (sampled) copy(renderer, multisampled, scene);
    if (to_window) copy(renderer, scene, &window);
    return renderer->result;
}

vn_result vni_renderer_draw(vni_renderer *renderer, const vni_draw_list *list, bool frugal) {
    vn_result result = render(renderer, list, true, frugal || renderer->software);
    renderer->gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    return result;
}

static void flip_rows(uint8_t *pixels, size_t row_size, size_t rows) {
    for (size_t y = 0; y < rows / 2; y++) {
        uint8_t *upper = pixels + y * row_size, *lower = pixels + (rows - 1 - y) * row_size;
        for (size_t x = 0; x < row_size; x++) {
            uint8_t byte = upper[x];
            upper[x] = lower[x];
            lower[x] = byte;
        }
    }
}

vn_result vni_renderer_read(vni_renderer *renderer, const vni_draw_list *list, uint8_t *pixels) {
    const vni_gl *gl = &renderer->gl;
    vn_result result = render(renderer, list, false, false);
    if (result == VN_OK) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, renderer->scene.framebuffer);
        gl->ReadPixels(0, 0, list->width, list->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        flip_rows(pixels, (size_t)list->width * 4, (size_t)list->height);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    return result;
}
