// Keeps GL's copies of a list's textures, meshes and palette.
#include "backend/gl/device.h"

// An atlas is padded to a multiple of this, so that each of its levels halves it exactly.
enum { BLOCK = 16 };

// Premultiplies, pads, and takes every `step`th texel.
static uint8_t *prepare(const vni_texture *texture, uint32_t width, uint32_t height,
                        uint32_t step) {
    uint8_t *pixels = vni_alloc_zeroed(NULL, (size_t)width * height, 4);
    for (size_t y = 0; pixels && y < height && y * step < texture->height; y++) {
        for (size_t x = 0; x < width && x * step < texture->width; x++) {
            const uint8_t *from = texture->pixels + (y * texture->width + x) * step * 4;
            uint8_t *to = pixels + (y * width + x) * 4;
            for (int i = 0; i < 3; i++) to[i] = (uint8_t)((from[i] * from[3] + 127) / 255);
            to[3] = from[3];
        }
    }
    return pixels;
}

static bool upload_colors(vni_renderer *renderer, const vni_texture *texture, vni_gl_texture *out) {
    const vni_gl *gl = &renderer->gl;
    uint32_t block = texture->repeats ? 1 : BLOCK, level = 0;
    uint32_t width = (texture->width + block - 1) / block * block;
    uint32_t height = (texture->height + block - 1) / block * block;
    while ((width > height ? width : height) >> level > (uint32_t)renderer->max_side) level++;
    out->width = (float)width;
    out->height = (float)height;
    out->first_level = (float)level;
    width = ((width - 1) >> level) + 1;
    height = ((height - 1) >> level) + 1;

    uint8_t *pixels = prepare(texture, width, height, 1u << level);
    if (!pixels) return false;
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)width, (GLsizei)height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, pixels);
    vni_free(NULL, pixels);
    if (texture->sampler.mipmaps != VNI_MIPMAP_NONE) gl->GenerateMipmap(GL_TEXTURE_2D);
    return true;
}

static void set_sampler(const vni_gl *gl, const vni_texture *texture) {
    static const GLint wraps[] = {[VNI_WRAP_REPEAT] = GL_REPEAT,
                                  [VNI_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [VNI_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint filters[][2] = {
        [VNI_MIPMAP_NEAREST] = {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
        [VNI_MIPMAP_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
        [VNI_MIPMAP_NONE] = {GL_LINEAR, GL_NEAREST}};
    vni_sampler sampler = texture->sampler;
    if (!texture->repeats) sampler.wrap[0] = sampler.wrap[1] = VNI_WRAP_CLAMP;
    if (texture->distances) sampler.mipmaps = VNI_MIPMAP_NONE;
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[sampler.wrap[0]]);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[sampler.wrap[1]]);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                      filters[VNI_MIPMAP_NONE][sampler.magnifies_nearest]);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                      filters[sampler.mipmaps][sampler.minifies_nearest]);
}

static bool upload(vni_renderer *renderer, const vni_texture *texture, vni_gl_texture *out) {
    const vni_gl *gl = &renderer->gl;
    if (!out->name) gl->GenTextures(1, &out->name);
    gl->BindTexture(GL_TEXTURE_2D, out->name);
    set_sampler(gl, texture);
    if (!texture->distances) return upload_colors(renderer, texture, out);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_R8, (GLsizei)texture->width, (GLsizei)texture->height, 0,
                   GL_RED, GL_UNSIGNED_BYTE, texture->pixels);
    out->width = (float)texture->width;
    out->height = (float)texture->height;
    return true;
}

static bool upload_palette(vni_renderer *renderer, const vni_draw_list *list) {
    const vni_gl *gl = &renderer->gl;
    size_t rows = (list->palette.count + VNI_ENTRIES_ACROSS - 1) / VNI_ENTRIES_ACROSS;
    float(*texels)[VNI_ENTRY_VECTORS][4] =
        vni_alloc_zeroed(NULL, rows * VNI_ENTRIES_ACROSS, sizeof *texels);
    if (!texels) return false;
    for (uint32_t i = 0; i < list->palette.count; i++) {
        vni_gl_quad_vectors(&list->palette.items[i].quad, texels[i]);
        texels[i][VNI_QUAD_VECTORS][0] = (float)list->palette.items[i].texture;
    }
    if (!renderer->palette) gl->GenTextures(1, &renderer->palette);
    gl->BindTexture(GL_TEXTURE_2D, renderer->palette);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, VNI_ENTRIES_ACROSS * VNI_ENTRY_VECTORS,
                   (GLsizei)rows, 0, GL_RGBA, GL_FLOAT, texels);
    vni_free(NULL, texels);
    renderer->palette_count = list->palette.count;
    return true;
}

// It stays bound to a unit of its own. Without figures it is made once, as shaders still name it.
static bool upload_figures(vni_renderer *renderer, const vni_draw_list *list) {
    const vni_gl *gl = &renderer->gl;
    if (renderer->figures && list->corners.count == 0) return true;
    size_t rows = list->corners.count / VNI_CORNERS_ACROSS + 1;
    vni_corner *texels = vni_alloc_zeroed(NULL, rows * VNI_CORNERS_ACROSS, sizeof *texels);
    if (!texels) return false;
    for (uint32_t i = 0; i < list->corners.count; i++) texels[i] = list->corners.items[i];
    if (!renderer->figures) gl->GenTextures(1, &renderer->figures);
    gl->ActiveTexture(GL_TEXTURE0 + VNI_FIGURES_UNIT);
    gl->BindTexture(GL_TEXTURE_2D, renderer->figures);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RG32F, VNI_CORNERS_ACROSS, (GLsizei)rows, 0, GL_RG,
                   GL_FLOAT, texels);
    gl->ActiveTexture(GL_TEXTURE0);
    vni_free(NULL, texels);
    return true;
}

bool vni_gl_upload(vni_renderer *renderer, const vni_draw_list *list) {
    if (renderer->generation != list->generation) vni_gl_release_uploads(renderer);
    renderer->generation = list->generation;
    if (!VNI_RESERVE(NULL, &renderer->textures, list->textures.count) ||
        !VNI_RESERVE(NULL, &renderer->meshes, list->meshes.count))
        return false;

    while (renderer->textures.count < list->textures.count)
        renderer->textures.items[renderer->textures.count++] = (vni_gl_texture){0};
    for (uint32_t i = 0; i < list->textures.count; i++) {
        const vni_texture *texture = &list->textures.items[i];
        vni_gl_texture *copy = &renderer->textures.items[i];
        if (copy->version != texture->version && !upload(renderer, texture, copy)) return false;
        copy->version = texture->version;
    }
    for (uint32_t i = renderer->meshes.count; i < list->meshes.count; i++) {
        renderer->meshes.items[renderer->meshes.count++] =
            vni_gl_make_mesh(renderer, &list->meshes.items[i]);
    }
    if (!upload_figures(renderer, list)) return false;
    return renderer->palette_count == list->palette.count || upload_palette(renderer, list);
}

void vni_gl_release_uploads(vni_renderer *renderer) {
    const vni_gl *gl = &renderer->gl;
    for (uint32_t i = 0; i < renderer->textures.count; i++)
        gl->DeleteTextures(1, &renderer->textures.items[i].name);
    for (uint32_t i = 0; i < renderer->meshes.count; i++) {
        gl->DeleteBuffers(1, &renderer->meshes.items[i].vertices);
        gl->DeleteVertexArrays(1, &renderer->meshes.items[i].layout);
    }
    if (renderer->palette) gl->DeleteTextures(1, &renderer->palette);
    if (renderer->figures) gl->DeleteTextures(1, &renderer->figures);
    renderer->palette = renderer->figures = 0;
    renderer->textures.count = renderer->meshes.count = renderer->palette_count = 0;
}
