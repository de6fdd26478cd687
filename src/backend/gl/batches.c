// Vertex layouts, and the draw calls for a list's batches.
#include "backend/gl/device.h"
#include "view/color.h"

#include <string.h>

// A list of these ends in a zeroed one.
typedef struct attribute {
    GLint size;
    GLenum type;
    size_t offset;
    bool normalized;
} attribute;

static const attribute corner_attributes[] = {{2, GL_FLOAT}, {0}};

static const attribute pose_attributes[] = {{4, GL_FLOAT, offsetof(vni_pose, x)},
                                            {2, GL_UNSIGNED_SHORT, offsetof(vni_pose, heading)},
                                            {4, GL_UNSIGNED_BYTE, offsetof(vni_pose, tint), true},
                                            {0}};

static const attribute stamp_attributes[] = {
    {4, GL_FLOAT, offsetof(vni_stamp, box)},
    {4, GL_FLOAT, offsetof(vni_stamp, texels)},
    {4, GL_FLOAT, offsetof(vni_stamp, glow)},
    {4, GL_UNSIGNED_BYTE, offsetof(vni_stamp, color), true},
    {4, GL_UNSIGNED_BYTE, offsetof(vni_stamp, figure)},
    {0}};

static const attribute vertex_attributes[] = {
    {3, GL_FLOAT, offsetof(vni_mould_vertex, position)},
    {3, GL_FLOAT, offsetof(vni_mould_vertex, normal)},
    {2, GL_FLOAT, offsetof(vni_mould_vertex, uv)},
    {4, GL_UNSIGNED_BYTE, offsetof(vni_mould_vertex, color), true},
    {4, GL_UNSIGNED_BYTE, offsetof(vni_mould_vertex, emissive), true},
    {4, GL_UNSIGNED_BYTE, offsetof(vni_mould_vertex, inset), true},
    {0}};

static const attribute model_pose_attributes[] = {
    {4, GL_FLOAT, offsetof(vni_model_pose, position)},
    {3, GL_FLOAT, offsetof(vni_model_pose, rotation)},
    {4, GL_UNSIGNED_BYTE, offsetof(vni_model_pose, tint), true},
    {4, GL_UNSIGNED_BYTE, offsetof(vni_model_pose, glow)},
    {0}};

// Feeds the locations from `location` on from a buffer, and returns the next. The buffer that
// feeds location 0 holds vertices, and all others instances.
static GLuint feed(const vni_gl *gl, GLuint location, GLuint buffer, GLsizei stride,
                   const attribute *attributes) {
    GLuint divisor = location > 0;
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    for (const attribute *a = attributes; a->size; a++, location++) {
        gl->EnableVertexAttribArray(location);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes offsets as pointers
        const void *offset = (const void *)a->offset;
        gl->VertexAttribPointer(location, a->size, a->type, a->normalized, stride, offset);
        gl->VertexAttribDivisor(location, divisor);
    }
    return location;
}

static void fill(const vni_gl *gl, GLuint buffer, const void *bytes, size_t size, GLenum usage) {
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, usage);
}

void vni_gl_make_layouts(vni_renderer *renderer) {
    static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    const vni_gl *gl = &renderer->gl;
    gl->GenBuffers(1, &renderer->corners);
    gl->GenBuffers(1, &renderer->poses);
    gl->GenBuffers(1, &renderer->stamps);
    fill(gl, renderer->corners, corners, sizeof corners, GL_STATIC_DRAW);

    // Each has one more buffer than the one before it.
    GLuint *layouts[] = {&renderer->corner_layout, &renderer->crowd_layout, &renderer->quad_layout};
    for (size_t i = 0; i < VNI_COUNT_OF(layouts); i++) {
        gl->GenVertexArrays(1, layouts[i]);
        gl->BindVertexArray(*layouts[i]);
        GLuint next = feed(gl, 0, renderer->corners, 0, corner_attributes);
        if (i > 0) next = feed(gl, next, renderer->poses, sizeof(vni_pose), pose_attributes);
        if (i > 1) feed(gl, next, renderer->stamps, sizeof(vni_stamp), stamp_attributes);
    }
}

vni_gl_mould vni_gl_make_mould(vni_renderer *renderer, const vni_mould *mould) {
    const vni_gl *gl = &renderer->gl;
    vni_gl_mould made = {0};
    gl->GenBuffers(1, &made.vertices);
    fill(gl, made.vertices, mould->vertices, mould->vertex_count * sizeof *mould->vertices,
         GL_STATIC_DRAW);
    gl->GenVertexArrays(1, &made.layout);
    gl->BindVertexArray(made.layout);
    GLuint next = feed(gl, 0, made.vertices, sizeof(vni_mould_vertex), vertex_attributes);
    feed(gl, next, renderer->poses, sizeof(vni_model_pose), model_pose_attributes);
    return made;
}

static void set(const vni_gl *gl, GLenum feature, bool on) {
    (on ? gl->Enable : gl->Disable)(feature);
}

static void spell_color(float *out, vn_color color) {
    for (int i = 0; i < 4; i++) out[i] = (float)vni_color_channel(color, i) / 255;
}

static vni_gl_texture bind_texture(vni_renderer *renderer, uint32_t index) {
    vni_gl_texture texture = {0};
    if (index != VNI_NO_INDEX) texture = renderer->textures.items[index];
    renderer->gl.BindTexture(GL_TEXTURE_2D, texture.name);
    return texture;
}

static void draw_quads(vni_renderer *renderer, const vni_draw_list *list, const vni_batch *batch,
                       const vni_space *space) {
    const vni_gl *gl = &renderer->gl;
    const vni_stamp *stamp = &list->stamps.items[batch->first];
    vni_gl_texture texture = bind_texture(renderer, batch->texture);
    float values[7][4] = {{space->pixel, texture.width, texture.height, texture.first_level},
                          {batch->crowd ? 1 : 0},
                          [4] = {stamp->glow, stamp->fill, stamp->core, stamp->turn},
                          [6] = {stamp->figure, stamp->additive, stamp->rotated, stamp->pixelated}};
    memcpy(values[2], stamp->box, sizeof stamp->box);
    memcpy(values[3], stamp->texels, sizeof stamp->texels);
    spell_color(values[5], stamp->color);
    if (!vni_gl_use(renderer, (int)batch->figure, space->matrix, values[0], 7)) return;

    const vni_pose *poses = batch->crowd ? batch->crowd : &list->poses.items[batch->first];
    fill(gl, renderer->poses, poses, batch->count * sizeof *poses, GL_STREAM_DRAW);
    if (!batch->crowd)
        fill(gl, renderer->stamps, stamp, batch->count * sizeof *stamp, GL_STREAM_DRAW);
    gl->BindVertexArray(batch->crowd ? renderer->crowd_layout : renderer->quad_layout);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
}

static bool comes_late(const vni_material *material) {
    return material->blend || material->no_depth_test;
}

// Draws either the pieces that are solid, or those that must come after all that is.
static void draw_models(vni_renderer *renderer, const vni_draw_list *list, const vni_batch *batch,
                        const vni_space *space, bool late) {
    static const GLenum modes[] = {
        [VNI_TRIANGLES] = GL_TRIANGLES, [VNI_LINES] = GL_LINES, [VNI_POINTS] = GL_POINTS};
    const vni_gl *gl = &renderer->gl;
    const vni_mould *mould = &list->moulds.items[batch->mould];
    vn_vec3 light = vn_unit(list->light.direction), forward = space->forward;
    float values[4][4] = {{light.x, light.y, light.z}, [3] = {forward.x, forward.y, forward.z}};
    spell_color(values[1], list->light.color);
    spell_color(values[2], list->light.ambient);

    bool filled = false;
    for (uint32_t i = 0; i < mould->piece_count; i++) {
        const vni_mesh *piece = &mould->pieces[i];
        const vni_material *material = &piece->material;
        if (comes_late(material) != late) continue;
        if (!filled) {
            fill(gl, renderer->poses, &list->model_poses.items[batch->first],
                 batch->count * sizeof(vni_model_pose), GL_STREAM_DRAW);
            filled = true;
        }
        bool textured = bind_texture(renderer, material->texture).name != 0;
        if (!vni_gl_use(renderer, textured ? VNI_PROGRAM_TEXTURED_MODEL : VNI_PROGRAM_MODEL,
                        space->matrix, values[0], 4))
            continue;
        set(gl, GL_DEPTH_TEST, !material->no_depth_test);
        set(gl, GL_CULL_FACE, !material->double_sided);
        gl->DepthMask(!material->blend);
        gl->BindVertexArray(renderer->moulds.items[batch->mould].layout);
        gl->DrawArraysInstanced(modes[piece->primitive], (GLint)piece->first_index,
                                (GLsizei)piece->index_count, (GLsizei)batch->count);
    }
    gl->Disable(GL_CULL_FACE);
}

// A model on a canvas covers all that came before it, so it starts with a clear depth buffer.
static void draw_lone_model(vni_renderer *renderer, const vni_draw_list *list,
                            const vni_batch *batch, const vni_space *space, bool clear) {
    renderer->gl.DepthMask(GL_TRUE);
    if (clear) renderer->gl.Clear(GL_DEPTH_BUFFER_BIT);
    draw_models(renderer, list, batch, space, false);
    draw_models(renderer, list, batch, space, true);
}

void vni_gl_draw_stage(vni_renderer *renderer, const vni_draw_list *list, vni_stage stage) {
    const vni_gl *gl = &renderer->gl;
    bool flat = stage == VNI_STAGE_SKY || stage == VNI_STAGE_HUD;
    const vni_space *space = flat ? &list->hud : &list->world;
    gl->Scissor(list->clip[0], list->clip[1], list->clip[2], list->clip[3]);
    set(gl, GL_SCISSOR_TEST, !flat && stage != VNI_STAGE_CANVAS);

    bool first_model = true;
    for (int round = 0; round < (stage == VNI_STAGE_MODELS ? 2 : 1); round++) {
        for (uint32_t i = 0; i < list->batches.count; i++) {
            const vni_batch *batch = &list->batches.items[i];
            if (batch->stage != stage) continue;
            if (batch->mould == VNI_NO_INDEX) {
                set(gl, GL_DEPTH_TEST, stage == VNI_STAGE_OVER && list->model_poses.count > 0);
                gl->DepthMask(GL_FALSE);
                draw_quads(renderer, list, batch, space);
            } else if (stage == VNI_STAGE_MODELS) {
                draw_models(renderer, list, batch, space, round == 1);
            } else {
                draw_lone_model(renderer, list, batch, space, first_model);
                first_model = false;
            }
        }
    }
    gl->Disable(GL_SCISSOR_TEST);
    gl->Disable(GL_DEPTH_TEST);
}
