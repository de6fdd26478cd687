// Framebuffers of our own, and the bloom that is made in them.
#include "backend/gl/device.h"

void vni_gl_free_target(vni_renderer *renderer, vni_render_target *target) {
    const vni_gl *gl = &renderer->gl;
    if (target->framebuffer) gl->DeleteFramebuffers(1, &target->framebuffer);
    if (target->texture) gl->DeleteTextures(1, &target->texture);
    if (target->color) gl->DeleteRenderbuffers(1, &target->color);
    if (target->depth) gl->DeleteRenderbuffers(1, &target->depth);
    *target = (vni_render_target){0};
}

static GLuint attach_buffer(const vni_gl *gl, const vni_render_target *target, int samples,
                            GLenum format, GLenum attachment) {
    GLuint buffer = 0;
    gl->GenRenderbuffers(1, &buffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width,
                                       target->height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static GLuint attach_texture(const vni_gl *gl, const vni_render_target *target) {
    GLuint texture = 0;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, target->width, target->height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return texture;
}

bool vni_gl_resize_target(vni_renderer *renderer, vni_render_target *target, int width, int height,
                          int samples, bool depth) {
    const vni_gl *gl = &renderer->gl;
    if (target->width == width && target->height == height) return target->framebuffer != 0;
    vni_gl_free_target(renderer, target);
    *target = (vni_render_target){.width = width, .height = height};
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (samples) {
        target->color = attach_buffer(gl, target, samples, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    } else {
        target->texture = attach_texture(gl, target);
    }
    if (depth)
        target->depth =
            attach_buffer(gl, target, samples, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return true;
    vni_gl_free_target(renderer, target);
    *target =
        (vni_render_target){.width = width, .height = height}; // so that it is not tried again
    return false;
}

void vni_gl_bind_target(vni_renderer *renderer, const vni_render_target *target) {
    renderer->gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    renderer->gl.Viewport(0, 0, target->width, target->height);
}

typedef struct filter {
    vni_shader_id program;
    float spread; // of its four taps, in the source's texels
    float gain, threshold;
} filter;

static void apply_filter(vni_renderer *renderer, const vni_render_target *from,
                         const vni_render_target *to, filter how) {
    float values[4] = {how.spread / (float)from->width, how.spread / (float)from->height, how.gain,
                       how.threshold};
    vni_gl_bind_target(renderer, to);
    renderer->gl.BindTexture(GL_TEXTURE_2D, from->texture);
    if (vni_gl_use_shader(renderer, (int)how.program, NULL, values, 1))
        renderer->gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

// The highlights are halved a few times and summed on the way back. The largest level is about 180
// pixels high in any window, so the glow looks the same, and only the last pass is full size.
void vni_gl_bloom(vni_renderer *renderer, vni_bloom bloom, const vni_render_target *onto) {
    const vni_gl *gl = &renderer->gl;
    const vni_render_target *scene = &renderer->scene;
    vni_render_target *levels = renderer->bloom;
    int shrink = scene->height < 360 ? 2 : (scene->height + 90) / 180;
    for (int i = 0; i < VNI_BLOOM_LEVELS; i++) {
        if (!vni_gl_resize_target(renderer, &levels[i], (scene->width - 1) / (shrink << i) + 1,
                                  (scene->height - 1) / (shrink << i) + 1, 0, false))
            return;
    }
    gl->BindVertexArray(renderer->corner_layout);
    gl->Disable(GL_BLEND);
    apply_filter(renderer, scene, levels,
                 (filter){VNI_SHADER_BRIGHT, (float)shrink / 4, 0.5f, bloom.threshold});
    for (int i = 1; i < VNI_BLOOM_LEVELS; i++)
        apply_filter(renderer, &levels[i - 1], &levels[i], (filter){VNI_SHADER_BLUR, 0.9f, 1.1f});

    // Screen blending: light that is added to light comes near white, but does not clip.
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    for (int i = VNI_BLOOM_LEVELS - 1; i > 0; i--)
        apply_filter(renderer, &levels[i], &levels[i - 1], (filter){VNI_SHADER_BLUR, 0.6f, 0.9f});
    apply_filter(renderer, levels, onto, (filter){VNI_SHADER_ADD, 0, 0.8f * bloom.strength});
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}
