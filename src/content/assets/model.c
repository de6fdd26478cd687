#include "content/assets/model.h"

#include "base/exact.h"

#include <math.h>

bool vni_same_sampler(vni_sampler a, vni_sampler b) {
    return a.wrap[0] == b.wrap[0] && a.wrap[1] == b.wrap[1] &&
           a.magnifies_nearest == b.magnifies_nearest && a.minifies_nearest == b.minifies_nearest &&
           a.mipmaps == b.mipmaps;
}

void vni_model_compute_bounds(vni_model *model) {
    float farthest = 0;
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        const float *at = model->vertices[i].position;
        for (int axis = 0; axis < 3; axis++) {
            if (i == 0 || at[axis] < model->min[axis]) model->min[axis] = at[axis];
            if (i == 0 || at[axis] > model->max[axis]) model->max[axis] = at[axis];
        }
        float squared = at[0] * at[0] + at[1] * at[1] + at[2] * at[2];
        if (squared > farthest) farthest = squared;
    }
    model->radius = sqrtf(farthest);
}

float vni_model_longest_side(const vni_model *model) {
    float longest = 0;
    for (int axis = 0; axis < 3; axis++)
        longest = vni_max(longest, model->max[axis] - model->min[axis]);
    return longest;
}

static bool material_valid(const vni_material *material, uint32_t texture_count) {
    return (material->texture == VNI_NO_INDEX || material->texture < texture_count) &&
           material->sampler.wrap[0] <= VNI_WRAP_MIRROR &&
           material->sampler.wrap[1] <= VNI_WRAP_MIRROR &&
           material->sampler.mipmaps <= VNI_MIPMAP_NONE && material->alpha_cutoff >= 0 &&
           isfinite(material->alpha_cutoff);
}

bool vni_model_valid(const vni_model *model) {
    bool valid = vni_images_valid(model->textures, model->texture_count) &&
                 isfinite(model->radius) &&
                 vni_all_below(model->indices, model->index_count, model->vertex_count);
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        const vni_vertex *v = &model->vertices[i];
        valid &= vni_all_finite(v->position, 3) && vni_all_finite(v->normal, 3) &&
                 vni_all_finite(v->uv, 2);
    }
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const vni_mesh *mesh = &model->meshes[i];
        uint32_t primitive = mesh->primitive;
        valid &= primitive <= VNI_POINTS && mesh->index_count % (3 - primitive) == 0 &&
                 vni_range_valid(mesh->first_index, mesh->index_count, model->index_count) &&
                 material_valid(&mesh->material, model->texture_count);
    }
    return valid;
}

static void code_mesh(vni_codec *c, vni_mesh *mesh) {
    uint32_t primitive = mesh->primitive;
    vni_code_u32(c, &primitive);
    if (c->reader) mesh->primitive = (vni_primitive)primitive;
    vni_code_u32(c, &mesh->material.color);
    vni_code_u32(c, &mesh->material.emissive);
    vni_code_delta(c, &mesh->material.texture, 0);
    vni_code_bool(c, &mesh->material.blend);
    vni_code_bool(c, &mesh->material.no_depth_test);
    vni_code_bool(c, &mesh->material.unlit);
    vni_code_bool(c, &mesh->material.double_sided);
    vni_code_u32(c, &mesh->first_index);
    vni_code_u32(c, &mesh->index_count);
    if (c->version < 2) return;
    vni_sampler *sampler = &mesh->material.sampler;
    vni_code_bytes(c, sampler->wrap, sizeof sampler->wrap);
    vni_code_bool(c, &sampler->magnifies_nearest);
    vni_code_bool(c, &sampler->minifies_nearest);
    vni_code_bytes(c, &sampler->mipmaps, 1);
    vni_code_f32(c, &mesh->material.alpha_cutoff);
}

void vni_code_model(vni_codec *c, vni_model *model) {
    vni_code_u32(c, &model->vertex_count);
    uint32_t count = model->vertex_count;
    vni_vertex *v = vni_code_array(c, (void *)&model->vertices, count, sizeof *v, sizeof *v);
    if (!v) count = 0;
    for (uint32_t i = 0; i < count; i++) vni_code_bytes(c, v[i].position, sizeof v->position);
    for (uint32_t i = 0; i < count; i++) vni_code_bytes(c, v[i].normal, sizeof v->normal);
    for (uint32_t i = 0; i < count; i++) vni_code_bytes(c, v[i].uv, sizeof v->uv);
    for (uint32_t i = 0; i < count; i++) vni_code_bytes(c, v[i].color, sizeof v->color);

    vni_code_u32(c, &model->index_count);
    uint32_t *indices = vni_code_array(c, (void *)&model->indices, model->index_count, 4, 1);
    for (uint32_t i = 0; indices && i < model->index_count; i++) {
        vni_code_delta(c, &indices[i], i ? indices[i - 1] : 0);
    }
    VNI_CODE_LIST(c, vni_mesh, model->meshes, model->mesh_count, code_mesh);
    VNI_CODE_LIST(c, vni_image, model->textures, model->texture_count, vni_code_image);
    if (c->reader && v) vni_model_compute_bounds(model);
}
