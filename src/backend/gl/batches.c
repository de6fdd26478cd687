// Vertex layouts, and the draw calls for a list's batches.
#include "backend/gl/device.h"
#include "base/assert.h"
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

static const attribute instance_attributes[] = {
    {4, GL_FLOAT, offsetof(vni_instance, x)},
    {2, GL_UNSIGNED_SHORT, offsetof(vni_instance, heading)},
    {4, GL_UNSIGNED_BYTE, offsetof(vni_instance, tint), true},
    {0}};

static const attribute quad_attributes[] = {{4, GL_FLOAT, offsetof(vni_quad, box)},
                                            {4, GL_FLOAT, offsetof(vni_quad, texels)},
                                            {4, GL_FLOAT, offsetof(vni_quad, glow)},
                                            {4, GL_UNSIGNED_BYTE, offsetof(vni_quad, color), true},
                                            {4, GL_UNSIGNED_BYTE, offsetof(vni_quad, kind)},
                                            {0}};

static const attribute entry_attributes[] = {{1, GL_UNSIGNED_SHORT}, {0}};

static const attribute vertex_attributes[] = {
    {3, GL_FLOAT, offsetof(vni_baked_vertex, position)},
    {3, GL_FLOAT, offsetof(vni_baked_vertex, normal)},
    {2, GL_FLOAT, offsetof(vni_baked_vertex, uv)},
    {4, GL_UNSIGNED_BYTE, offsetof(vni_baked_vertex, color), true},
    {4, GL_UNSIGNED_BYTE, offsetof(vni_baked_vertex, emissive), true},
    {4, GL_UNSIGNED_BYTE, offsetof(vni_baked_vertex, inset), true},
    {0}};

static const attribute model_instance_attributes[] = {
    {4, GL_FLOAT, offsetof(vni_model_instance, position)},
    {3, GL_FLOAT, offsetof(vni_model_instance, rotation)},
    {4, GL_UNSIGNED_BYTE, offsetof(vni_model_instance, tint), true},
    {4, GL_UNSIGNED_BYTE, offsetof(vni_model_instance, glow)},
    {0}};

// Binds a buffer to the attribute locations from `location` on, and returns the next free one. The
// buffer at location 0 holds vertices, and all others instances.
static GLuint bind_attributes(const vni_gl *gl, GLuint location, GLuint buffer, GLsizei stride,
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

static void upload_buffer(const vni_gl *gl, GLuint buffer, const void *bytes, size_t size,
                          GLenum usage) {
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, usage);
}

// Starts a layout of corners and instances, and returns the next free location.
static GLuint begin_quad_layout(vni_renderer *renderer, GLuint *layout) {
    const vni_gl *gl = &renderer->gl;
    gl->GenVertexArrays(1, layout);
    gl->BindVertexArray(*layout);
    GLuint next = bind_attributes(gl, 0, renderer->corners, 0, corner_attributes);
    return bind_attributes(gl, next, renderer->instances, sizeof(vni_instance),
                           instance_attributes);
}

void vni_gl_make_layouts(vni_renderer *renderer) {
    static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    const vni_gl *gl = &renderer->gl;
    gl->GenBuffers(1, &renderer->corners);
    gl->GenBuffers(1, &renderer->instances);
    gl->GenBuffers(1, &renderer->quads);
    gl->GenBuffers(1, &renderer->entries);
    upload_buffer(gl, renderer->corners, corners, sizeof corners, GL_STATIC_DRAW);

    gl->GenVertexArrays(1, &renderer->corner_layout);
    gl->BindVertexArray(renderer->corner_layout);
    bind_attributes(gl, 0, renderer->corners, 0, corner_attributes);
    begin_quad_layout(renderer, &renderer->one_quad_layout);
    bind_attributes(gl, begin_quad_layout(renderer, &renderer->quad_layout), renderer->quads,
                    sizeof(vni_quad), quad_attributes);
    bind_attributes(gl, begin_quad_layout(renderer, &renderer->palette_layout), renderer->entries,
                    sizeof(uint16_t), entry_attributes);
}

vni_gl_mesh vni_gl_make_mesh(vni_renderer *renderer, const vni_baked_mesh *mesh) {
    const vni_gl *gl = &renderer->gl;
    vni_gl_mesh made = {0};
    gl->GenBuffers(1, &made.vertices);
    upload_buffer(gl, made.vertices, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices,
                  GL_STATIC_DRAW);
    gl->GenVertexArrays(1, &made.layout);
    gl->BindVertexArray(made.layout);
    GLuint next =
        bind_attributes(gl, 0, made.vertices, sizeof(vni_baked_vertex), vertex_attributes);
    bind_attributes(gl, next, renderer->instances, sizeof(vni_model_instance),
                    model_instance_attributes);
    return made;
}

static void set_enabled(const vni_gl *gl, GLenum feature, bool on) {
    (on ? gl->Enable : gl->Disable)(feature);
}

static void unpack_color(float *out, vn_color color) {
    for (int i = 0; i < 4; i++) out[i] = (float)vni_color_channel(color, i) / 255;
}

static vni_gl_texture bind_texture(vni_renderer *renderer, uint32_t index) {
    VNI_ASSERT(index == VNI_NO_INDEX || index < renderer->textures.count);
    vni_gl_texture texture = {0};
    if (index != VNI_NO_INDEX) texture = renderer->textures.items[index];
    renderer->gl.BindTexture(GL_TEXTURE_2D, texture.name);
    return texture;
}

void vni_gl_quad_vectors(const vni_quad *quad, float (*vectors)[4]) {
    const float style[] = {quad->glow, quad->fill, quad->core, quad->angle};
    const float flags[] = {quad->kind, quad->additive, quad->rotated, quad->pixelated};
    memcpy(vectors[0], quad->box, sizeof quad->box);
    memcpy(vectors[1], quad->texels, sizeof quad->texels);
    memcpy(vectors[2], style, sizeof style);
    unpack_color(vectors[3], quad->color);
    memcpy(vectors[4], flags, sizeof flags);
}

static void draw_from_palette(vni_renderer *renderer, const vni_batch *batch,
                              const vni_view_transform *transform) {
    const vni_gl *gl = &renderer->gl;
    float values[1 + VNI_BATCH_TEXTURES][4] = {{transform->pixel, transform->snaps}};
    gl->ActiveTexture(GL_TEXTURE0 + VNI_PALETTE_UNIT);
    gl->BindTexture(GL_TEXTURE_2D, renderer->palette);
    // Units to spare repeat the first texture, and unit 0 comes last, to stay the active one.
    for (uint32_t unit = VNI_BATCH_TEXTURES; unit-- > 0;) {
        uint32_t index = unit < batch->texture_count ? batch->textures[unit]
                         : batch->texture_count      ? batch->textures[0]
                                                     : VNI_NO_INDEX;
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        vni_gl_texture texture = bind_texture(renderer, index);
        const float facts[] = {(float)index, texture.width, texture.height, texture.first_level};
        memcpy(values[1 + unit], facts, sizeof facts);
    }
    if (!vni_gl_use_shader(renderer, VNI_SHADER_PALETTE + (int)batch->kind, transform->matrix,
                           values[0], VNI_COUNT_OF(values)))
        return;
    upload_buffer(gl, renderer->instances, batch->borrowed, batch->count * sizeof *batch->borrowed,
                  GL_STREAM_DRAW);
    upload_buffer(gl, renderer->entries, batch->entries, batch->count * sizeof *batch->entries,
                  GL_STREAM_DRAW);
    gl->BindVertexArray(renderer->palette_layout);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
}

static void draw_quads(vni_renderer *renderer, const vni_draw_list *list, const vni_batch *batch,
                       const vni_view_transform *transform) {
    const vni_gl *gl = &renderer->gl;
    const vni_quad *quad = &list->quads.items[batch->first];
    vni_gl_texture texture = bind_texture(renderer, batch->texture);
    float values[2 + VNI_QUAD_VECTORS][4] = {
        {transform->pixel, texture.width, texture.height, texture.first_level},
        {batch->borrowed ? 1 : 0, transform->snaps}};
    vni_gl_quad_vectors(quad, values + 2);
    if (!vni_gl_use_shader(renderer, (int)batch->kind, transform->matrix, values[0],
                           VNI_COUNT_OF(values)))
        return;

    const vni_instance *instances =
        batch->borrowed ? batch->borrowed : &list->instances.items[batch->first];
    upload_buffer(gl, renderer->instances, instances, batch->count * sizeof *instances,
                  GL_STREAM_DRAW);
    if (!batch->borrowed)
        upload_buffer(gl, renderer->quads, quad, batch->count * sizeof *quad, GL_STREAM_DRAW);
    gl->BindVertexArray(batch->borrowed ? renderer->one_quad_layout : renderer->quad_layout);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
}

static bool draws_after_opaque(const vni_material *material) {
    return material->blend || material->no_depth_test;
}

// Draws the opaque submeshes, or with `late` the blended ones and those without a depth test.
static void draw_models(vni_renderer *renderer, const vni_draw_list *list, const vni_batch *batch,
                        const vni_view_transform *transform, bool late) {
    VNI_ASSERT(batch->mesh < renderer->meshes.count);
    VNI_ASSERT(batch->first + batch->count <= list->model_instances.count);
    static const GLenum modes[] = {
        [VNI_TRIANGLES] = GL_TRIANGLES, [VNI_LINES] = GL_LINES, [VNI_POINTS] = GL_POINTS};
    const vni_gl *gl = &renderer->gl;
    const vni_baked_mesh *mesh = &list->meshes.items[batch->mesh];
    vn_vec3 light = vn_unit(list->light.direction), forward = transform->forward;
    float values[4][4] = {{light.x, light.y, light.z}, [3] = {forward.x, forward.y, forward.z}};
    unpack_color(values[1], list->light.color);
    unpack_color(values[2], list->light.ambient);

    bool filled = false;
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        const vni_mesh *submesh = &mesh->submeshes[i];
        const vni_material *material = &submesh->material;
        if (draws_after_opaque(material) != late) continue;
        if (!filled) {
            upload_buffer(gl, renderer->instances, &list->model_instances.items[batch->first],
                          batch->count * sizeof(vni_model_instance), GL_STREAM_DRAW);
            filled = true;
        }
        bool textured = bind_texture(renderer, material->texture).name != 0;
        int shader = !textured                    ? VNI_SHADER_MODEL
                     : material->alpha_cutoff > 0 ? VNI_SHADER_MASKED_MODEL
                                                  : VNI_SHADER_TEXTURED_MODEL;
        values[0][3] = material->alpha_cutoff;
        if (!vni_gl_use_shader(renderer, shader, transform->matrix, values[0], 4)) continue;
        set_enabled(gl, GL_DEPTH_TEST, !material->no_depth_test);
        set_enabled(gl, GL_CULL_FACE, !material->double_sided);
        gl->DepthMask(!material->blend);
        gl->BindVertexArray(renderer->meshes.items[batch->mesh].layout);
        gl->DrawArraysInstanced(modes[submesh->primitive], (GLint)submesh->first_index,
                                (GLsizei)submesh->index_count, (GLsizei)batch->count);
    }
    gl->Disable(GL_CULL_FACE);
}

// A model on a canvas covers all that came before it, so it starts with a clear depth buffer.
static void draw_canvas_model(vni_renderer *renderer, const vni_draw_list *list,
                              const vni_batch *batch, const vni_view_transform *transform,
                              bool clear) {
    renderer->gl.DepthMask(GL_TRUE);
    if (clear) renderer->gl.Clear(GL_DEPTH_BUFFER_BIT);
    draw_models(renderer, list, batch, transform, false);
    draw_models(renderer, list, batch, transform, true);
}

void vni_gl_draw_cover(vni_renderer *renderer, const vni_draw_list *list) {
    const vni_cover *cover = &list->cover;
    if (!cover->masks && !(cover->fade & 255)) return;
    bool has_picture = cover->masks && cover->texture != VNI_NO_INDEX;
    const vni_quad *outline = &cover->outline;
    float values[7][4] = {
        {cover->masks, outline->kind, has_picture, list->hud.pixel},
        {outline->sdf.half_width, outline->sdf.half_height, 0, outline->sdf.detail},
        {cover->center[0], cover->center[1], (float)list->width / 2, (float)list->height / 2},
        {cover->picture_size[0], cover->picture_size[1]}};
    unpack_color(values[4], cover->fade);
    unpack_color(values[5], cover->color);
    unpack_color(values[6], cover->edge);
    bind_texture(renderer, has_picture ? cover->texture : VNI_NO_INDEX);
    if (!vni_gl_use_shader(renderer, VNI_SHADER_COVER, NULL, values[0], VNI_COUNT_OF(values)))
        return;
    renderer->gl.BindVertexArray(renderer->corner_layout);
    renderer->gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

// Nothing of the world is drawn beyond a mask's box, so no light from there blooms into it.
static void set_scissor(const vni_gl *gl, const vni_draw_list *list, vni_pass pass) {
    bool of_entities = pass >= VNI_PASS_UNDER && pass <= VNI_PASS_OVER;
    const int *box = of_entities ? list->scissor : list->cover.box;
    gl->Scissor(box[0], box[1], box[2], box[3]);
    set_enabled(gl, GL_SCISSOR_TEST, of_entities || (list->cover.masks && pass != VNI_PASS_HUD));
}

void vni_gl_draw_pass(vni_renderer *renderer, const vni_draw_list *list, vni_pass pass) {
    const vni_gl *gl = &renderer->gl;
    bool flat = pass == VNI_PASS_SKY || pass == VNI_PASS_HUD;
    const vni_view_transform *transform = flat ? &list->hud : &list->world;
    set_scissor(gl, list, pass);

    bool first_model = true;
    for (int round = 0; round < (pass == VNI_PASS_MODELS ? 2 : 1); round++) {
        for (uint32_t i = 0; i < list->batches.count; i++) {
            const vni_batch *batch = &list->batches.items[i];
            if (batch->pass != pass) continue;
            if (batch->mesh == VNI_NO_INDEX) {
                set_enabled(gl, GL_DEPTH_TEST,
                            pass == VNI_PASS_OVER && list->model_instances.count > 0);
                gl->DepthMask(GL_FALSE);
                if (batch->entries) draw_from_palette(renderer, batch, transform);
                if (!batch->entries) draw_quads(renderer, list, batch, transform);
            } else if (pass == VNI_PASS_MODELS) {
                draw_models(renderer, list, batch, transform, round == 1);
            } else {
                draw_canvas_model(renderer, list, batch, transform, first_model);
                first_model = false;
            }
        }
    }
    gl->Disable(GL_SCISSOR_TEST);
    gl->Disable(GL_DEPTH_TEST);
}
