// The inside of a renderer, shared by its files.
#ifndef VNI_GL_DEVICE_H
#define VNI_GL_DEVICE_H

#include "backend/gl/functions.h"
#include "backend/gl/renderer.h"
#include "view/draw_list/draw_list.h"

// The ids below VNI_QUAD_KINDS are one shader for each kind, so a batch of one kind has no branch.
typedef enum vni_shader_id {
    VNI_SHADER_MODEL = VNI_QUAD_KINDS,
    VNI_SHADER_TEXTURED_MODEL,
    VNI_SHADER_MASKED_MODEL,
    VNI_SHADER_BRIGHT,
    VNI_SHADER_BLUR,
    VNI_SHADER_ADD,
    VNI_SHADER_COVER,
    VNI_SHADER_PALETTE, // plus a kind, for quads from the palette
    VNI_SHADERS = VNI_SHADER_PALETTE + VNI_QUAD_KINDS,
} vni_shader_id;

// A quad is five vectors to a shader. In the palette's texture, a sixth holds its texture's index.
enum { VNI_QUAD_VECTORS = 5, VNI_ENTRY_VECTORS = 6, VNI_ENTRIES_ACROSS = 256 };
enum { VNI_PALETTE_UNIT = VNI_BATCH_TEXTURES, VNI_FIGURES_UNIT, VNI_CORNERS_ACROSS = 2048 };
void vni_gl_quad_vectors(const vni_quad *quad, float (*vectors)[4]);

// A linked program. Each takes at most a matrix and an array of vectors.
typedef struct vni_shader {
    GLuint name;
    GLuint stages[2]; // while it is being linked
    GLint matrix, values;
    bool tried;
} vni_shader;

typedef struct vni_gl_texture {
    GLuint name;
    uint32_t version;
    float width, height; // with its padding, in the list's texels
    float first_level;   // above 0 if it was too large, and had to be halved
} vni_gl_texture;

typedef struct vni_gl_mesh {
    GLuint vertices, layout;
} vni_gl_mesh;

typedef struct vni_render_target {
    GLuint framebuffer, texture, color, depth;
    int width, height;
} vni_render_target;

enum { VNI_BLOOM_LEVELS = 4, VNI_MULTISAMPLES = 4 };

struct vni_renderer {
    vni_gl gl;
    vn_log log;
    bool gles, software;
    GLint max_side;
    vn_result result; // of the frame that is being drawn

    vni_shader shaders[VNI_SHADERS];
    GLuint corners, instances, quads, entries;
    GLuint corner_layout, quad_layout, one_quad_layout, palette_layout;

    uint32_t generation;
    VNI_ARRAY(vni_gl_texture) textures;
    VNI_ARRAY(vni_gl_mesh) meshes;
    GLuint palette, figures;
    uint32_t palette_count;

    vni_render_target scene, multisampled, bloom[VNI_BLOOM_LEVELS];
};

// Binds a shader, linking it if need be, and sets its uniforms. False if it failed to compile.
bool vni_gl_use_shader(vni_renderer *renderer, int id, const float *matrix, const float *values,
                       int vectors);

// Brings the textures, meshes, palette and figures up to date with the list's; false if memory ran
// out.
bool vni_gl_upload(vni_renderer *renderer, const vni_draw_list *list);
// Deletes GL's copies of them.
void vni_gl_release_uploads(vni_renderer *renderer);

// Makes the vertex arrays and buffers for quads.
void vni_gl_make_layouts(vni_renderer *renderer);
vni_gl_mesh vni_gl_make_mesh(vni_renderer *renderer, const vni_baked_mesh *mesh);

void vni_gl_draw_pass(vni_renderer *renderer, const vni_draw_list *list, vni_pass pass);

// Draws the fade, and what is around a masked playfield.
void vni_gl_draw_cover(vni_renderer *renderer, const vni_draw_list *list);

// Creates a target anew unless it has that size. A multisampled one has no texture. False if the
// driver refuses.
bool vni_gl_resize_target(vni_renderer *renderer, vni_render_target *target, int width, int height,
                          int samples, bool depth);
void vni_gl_free_target(vni_renderer *renderer, vni_render_target *target);
void vni_gl_bind_target(vni_renderer *renderer, const vni_render_target *target);

// Adds the blurred highlights of the scene to `onto`.
void vni_gl_bloom(vni_renderer *renderer, vni_bloom bloom, const vni_render_target *onto);

#endif
