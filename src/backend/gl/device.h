// The inside of a renderer, shared by its files.
#ifndef VNI_GL_DEVICE_H
#define VNI_GL_DEVICE_H

#include "backend/gl/functions.h"
#include "backend/gl/renderer.h"
#include "view/draw_list/draw_list.h"

// The first are those of the figures, so that a batch of one figure pays for no other.
typedef enum vni_program_id {
    VNI_PROGRAM_MODEL = VNI_FIGURES,
    VNI_PROGRAM_TEXTURED_MODEL,
    VNI_PROGRAM_BRIGHT,
    VNI_PROGRAM_BLUR,
    VNI_PROGRAM_ADD,
    VNI_PROGRAMS,
} vni_program_id;

// Every program takes at most a matrix and an array of vectors.
typedef struct vni_program {
    GLuint name;
    GLint matrix, values;
    bool tried;
} vni_program;

typedef struct vni_gl_texture {
    GLuint name;
    uint32_t version;
    float width, height; // with its padding, in the list's texels
    float first_level;   // above 0 if it was too large, and had to be halved
} vni_gl_texture;

typedef struct vni_gl_mould {
    GLuint vertices, layout;
} vni_gl_mould;

typedef struct vni_target {
    GLuint framebuffer, texture, color, depth;
    int width, height;
} vni_target;

enum { VNI_BLOOM_LEVELS = 4, VNI_SAMPLES = 4 };

struct vni_renderer {
    vni_gl gl;
    vn_log log;
    bool gles, software;
    GLint max_side;
    vn_result result; // of the frame that is being drawn

    vni_program programs[VNI_PROGRAMS];
    GLuint corners, poses, stamps;
    GLuint corner_layout, quad_layout, crowd_layout;

    uint32_t generation;
    VNI_ARRAY(vni_gl_texture) textures;
    VNI_ARRAY(vni_gl_mould) moulds;

    vni_target scene, smooth, bloom[VNI_BLOOM_LEVELS];
};

// Makes a program current, compiling it on first use, and sets its uniforms; false if it failed.
bool vni_gl_use(vni_renderer *renderer, int id, const float *matrix, const float *values,
                int vectors);

// Brings the textures and moulds up to date with the list's; false if memory ran out.
bool vni_gl_upload(vni_renderer *renderer, const vni_draw_list *list);
void vni_gl_forget(vni_renderer *renderer);

void vni_gl_make_layouts(vni_renderer *renderer);
vni_gl_mould vni_gl_make_mould(vni_renderer *renderer, const vni_mould *mould);

void vni_gl_draw_stage(vni_renderer *renderer, const vni_draw_list *list, vni_stage stage);

// Gives a target its size, unless it has it. One with samples has no texture.
bool vni_gl_size_target(vni_renderer *renderer, vni_target *target, int width, int height,
                        int samples, bool depth);
void vni_gl_free_target(vni_renderer *renderer, vni_target *target);
void vni_gl_aim(vni_renderer *renderer, const vni_target *target);

// Adds the blurred highlights of the scene to `onto`.
void vni_gl_bloom(vni_renderer *renderer, vni_bloom bloom, const vni_target *onto);

#endif
