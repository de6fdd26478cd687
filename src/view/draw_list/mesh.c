#include "view/draw_list/mesh.h"

#include "base/assert.h"
#include "base/exact.h"
#include "base/hash.h"
#include "base/map.h"
#include "view/color.h"

#include <string.h>

static vn_vec3 vector_of(const float xyz[3]) { return (vn_vec3){xyz[0], xyz[1], xyz[2]}; }

static vni_baked_vertex bake(const vni_vertex *vertex, const vni_material *material,
                             const vni_basis *basis) {
    vn_vec3 p = vni_rotate(basis, vector_of(vertex->position));
    vn_vec3 n = vni_rotate(basis, vector_of(vertex->normal));
    vni_baked_vertex baked = {{p.x, p.y, p.z},
                              {n.x, n.y, n.z},
                              {vertex->uv[0], vertex->uv[1]},
                              .unlit = material->unlit ? 255 : 0,
                              .inset = {255, 255, 255, 255}};
    for (int i = 0; i < 4; i++)
        baked.color[i] = (uint8_t)(vertex->color[i] * vni_color_channel(material->color, i) / 255);
    for (int i = 0; i < 3; i++) baked.emissive[i] = vni_color_channel(material->emissive, i);
    if (!material->blend && material->alpha_cutoff == 0) baked.color[3] = 255;
    return baked;
}

static vn_vec3 face_normal(const vni_baked_vertex corners[3]) {
    vn_vec3 a = vn_minus(vector_of(corners[1].position), vector_of(corners[0].position));
    vn_vec3 b = vn_minus(vector_of(corners[2].position), vector_of(corners[0].position));
    return vn_unit((vn_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x});
}

static uint64_t position_hash(const vni_baked_vertex *vertex) {
    uint64_t hash = 0;
    for (int i = 0; i < 3; i++) hash = vni_hash_word(hash, vni_bits_of(vertex->position[i] + 0.0f));
    return hash;
}

// Marks the edge that lies opposite a corner.
static void set_edge_inset(vni_baked_vertex *vertices, uint32_t corner, uint8_t inset) {
    vni_baked_vertex *triangle = vertices + corner - corner % 3;
    triangle[(corner + 1) % 3].inset[corner % 3] = inset;
    triangle[(corner + 2) % 3].inset[corner % 3] = inset;
}

// Every edge is a crease until a second face turns up that lies flat with the first.
static void find_creases(vni_baked_vertex *vertices, uint32_t count) {
    vni_map corner_by_edge = {0};
    for (uint32_t corner = 0; corner < count - count % 3; corner++) {
        const vni_baked_vertex *triangle = vertices + corner - corner % 3;
        uint64_t edge = (position_hash(&triangle[(corner + 1) % 3]) +
                         position_hash(&triangle[(corner + 2) % 3])) |
                        1;
        uint32_t other = vni_map_get(&corner_by_edge, edge);
        if (other != VNI_MISSING &&
            vn_dot(face_normal(triangle), face_normal(vertices + other - other % 3)) > 0.985f) {
            set_edge_inset(vertices, other, 255);
            continue;
        }
        set_edge_inset(vertices, corner, 0);
        if (!vni_map_put(&corner_by_edge, NULL, edge, corner)) break;
    }
    vni_map_free(&corner_by_edge, NULL);
}

static bool same_render_state(const vni_mesh *a, const vni_mesh *b) {
    return a->primitive == b->primitive && a->material.texture == b->material.texture &&
           a->material.blend == b->material.blend &&
           a->material.no_depth_test == b->material.no_depth_test &&
           a->material.double_sided == b->material.double_sided &&
           a->material.alpha_cutoff == b->material.alpha_cutoff &&
           vni_same_sampler(a->material.sampler, b->material.sampler);
}

// The shader that cuts by opacity always takes a texture.
static uint32_t texture_for(vni_draw_list *list, const vni_model *model,
                            const vni_material *material) {
    static const uint8_t white[] = {255, 255, 255, 255};
    if (material->texture != VNI_NO_INDEX)
        return vni_sampled_texture_index(list, &model->textures[material->texture],
                                         material->sampler);
    if (material->alpha_cutoff == 0) return VNI_NO_INDEX;
    return vni_texture_index(list, &(vni_image){1, 1, white}, true);
}

// Merges the model's mesh `first`, and all later ones of the same render state, into one submesh.
static void add_submesh(vni_baked_mesh *mesh, vni_draw_list *list, const vni_cached_mesh *cached,
                        uint32_t first, bool *taken) {
    const vni_model *model = cached->model;
    vni_basis basis = vni_basis_of(cached->rotation);
    vni_mesh submesh = model->meshes[first];
    submesh.first_index = mesh->vertex_count;
    for (uint32_t m = first; m < model->mesh_count; m++) {
        const vni_mesh *original = &model->meshes[m];
        if (!same_render_state(original, &submesh)) continue;
        taken[m] = true;
        for (uint32_t i = 0; i < original->index_count; i++) {
            const vni_vertex *vertex = &model->vertices[model->indices[original->first_index + i]];
            mesh->vertices[mesh->vertex_count++] = bake(vertex, &original->material, &basis);
        }
    }
    submesh.index_count = mesh->vertex_count - submesh.first_index;
    if (cached->has_creases && submesh.primitive == VNI_TRIANGLES)
        find_creases(mesh->vertices + submesh.first_index, submesh.index_count);
    submesh.material.texture = texture_for(list, model, &submesh.material);
    mesh->submeshes[mesh->submesh_count++] = submesh;
}

// If memory runs out, the result is empty.
static vni_baked_mesh make_mesh(vni_draw_list *list, const vni_cached_mesh *cached) {
    const vni_model *model = cached->model;
    size_t corners = 1;
    for (uint32_t m = 0; m < model->mesh_count; m++) corners += model->meshes[m].index_count;
    vni_baked_mesh mesh = {vni_alloc_zeroed(NULL, corners, sizeof *mesh.vertices),
                           vni_alloc_zeroed(NULL, model->mesh_count + 1, sizeof *mesh.submeshes)};
    bool *taken = vni_alloc_zeroed(NULL, model->mesh_count + 1, sizeof *taken);
    for (uint32_t m = 0; mesh.vertices && mesh.submeshes && taken && m < model->mesh_count; m++) {
        if (!taken[m]) add_submesh(&mesh, list, cached, m, taken);
    }
    vni_free(NULL, taken);
    return mesh;
}

uint32_t vni_mesh_index(vni_mesh_cache *mesh_cache, vni_draw_list *list, const vni_model *model,
                        const vni_model_style *style) {
    VNI_ASSERT(mesh_cache->count == list->meshes.count);
    vni_cached_mesh cached = {model, style->rotation, style->edges > 0};
    for (uint32_t i = 0; i < mesh_cache->count; i++) {
        const vni_cached_mesh *known = &mesh_cache->items[i];
        if (known->model == model && known->has_creases == cached.has_creases &&
            vn_length(vn_minus(known->rotation, cached.rotation)) == 0)
            return i;
    }
    if (!VNI_RESERVE(NULL, &list->meshes, mesh_cache->count + 1) ||
        !VNI_PUSH(NULL, mesh_cache, cached))
        return VNI_NO_INDEX;
    list->meshes.items[list->meshes.count++] = make_mesh(list, &cached);
    return mesh_cache->count - 1;
}

void vni_mesh_cache_flush(vni_mesh_cache *mesh_cache, vni_draw_list *list) {
    for (uint32_t i = 0; i < mesh_cache->count; i++) {
        vni_cached_mesh *cached = &mesh_cache->items[i];
        vni_push_models(list, VNI_PASS_MODELS, i, cached->instances.items, cached->instances.count);
        cached->instances.count = 0;
    }
}

void vni_mesh_cache_free(vni_mesh_cache *mesh_cache) {
    for (uint32_t i = 0; i < mesh_cache->count; i++)
        vni_free(NULL, mesh_cache->items[i].instances.items);
    vni_free(NULL, mesh_cache->items);
    *mesh_cache = (vni_mesh_cache){0};
}
