// Flattens the scene that assimp makes of an OBJ or glTF file into one model.
#include "import/assets/model/assimp_io.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <math.h>
#include <string.h>

typedef struct aiMatrix4x4 matrix;

// One use of a mesh by a node.
typedef struct mesh_instance {
    const struct aiMesh *mesh;
    matrix transform;
} mesh_instance;

typedef struct flattener {
    vni_importer *im;
    vni_assimp_scene from;
    bool is_gltf;
    VNI_ARRAY(mesh_instance) instances;
    VNI_ARRAY(vni_image) textures;
    VNI_ARRAY(const char *) texture_paths;
    VNI_ARRAY(vni_mesh) meshes;
    vni_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
} flattener;

// glTF's colours are linear; an OBJ file's are sRGB already.
static uint8_t channel_to_srgb(const flattener *f, float value) {
    if (!f->is_gltf) return vni_color_byte(value);
    return vni_color_byte(value <= 0.0031308f ? 12.92 * value
                                              : 1.055 * pow(value, 1 / 2.4) - 0.055);
}

static vn_color color_of(const flattener *f, struct aiColor4D c) {
    return (vn_color)channel_to_srgb(f, c.r) << 24 | (vn_color)channel_to_srgb(f, c.g) << 16 |
           (vn_color)channel_to_srgb(f, c.b) << 8 | vni_color_byte(c.a);
}

static bool load_texture(flattener *f, char *path, vni_image *image) {
    double index = 0;
    const char *digits = path + 1;
    if (path[0] == '*' && vni_next_number(&digits, &index) && index >= 0 &&
        index < f->from.scene->mNumTextures) {
        const struct aiTexture *embedded = f->from.scene->mTextures[(size_t)index];
        vni_file_data data = {f->im->file, (char *)embedded->pcData, embedded->mWidth};
        return vni_decode_image(f->im, &data, image);
    }
    if (f->is_gltf) vni_unescape_uri(path);
    return vni_load_texture(f->im, VNI_IN_FILE(f->from.material_file), path, image);
}

static uint32_t texture_of(flattener *f, const struct aiMaterial *material) {
    struct aiString path;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &path) != aiReturn_SUCCESS ||
        path.length == 0) {
        return VNI_NO_INDEX;
    }
    for (uint32_t i = 0; i < f->texture_paths.count; i++) {
        if (strcmp(f->texture_paths.items[i], path.data) == 0) return i;
    }
    const char *path_copy = vni_arena_copy(&f->im->scratch, path.data, path.length);
    vni_image image;
    bool added = (path_copy || vni_import_memory_error(f->im)) &&
                 load_texture(f, path.data, &image) &&
                 VNI_SCRATCH_PUSH(f->im, &f->textures, image) &&
                 VNI_SCRATCH_PUSH(f->im, &f->texture_paths, path_copy);
    return added ? f->textures.count - 1 : VNI_NO_INDEX;
}

static bool has_transparency(const vni_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (image->pixels[i * 4 + 3] < 255) return true;
    }
    return false;
}

static int integer_of(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value;
}

static vni_material material_of(flattener *f, const struct aiMesh *mesh) {
    const struct aiMaterial *from = f->from.scene->mMaterials[mesh->mMaterialIndex];
    struct aiColor4D color = {1, 1, 1, 1}, emissive = {0};
    aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialFloatArray(from, AI_MATKEY_OPACITY, &color.a, NULL);
    // An emissive colour that a texture would confine to a few spots must not cover the mesh.
    if (aiGetMaterialTextureCount(from, aiTextureType_EMISSIVE) == 0) {
        aiGetMaterialColor(from, AI_MATKEY_COLOR_EMISSIVE, &emissive);
    }
    vni_material material = {.texture = texture_of(f, from), .double_sided = true};
    bool textured = material.texture != VNI_NO_INDEX;
    if (f->is_gltf) {
        struct aiString mode = {0};
        aiGetMaterialString(from, "$mat.gltf.alphaMode", 0, 0, &mode);
        material.blend = mode.length > 0 && strcmp(mode.data, "OPAQUE") != 0;
        material.double_sided = integer_of(from, AI_MATKEY_TWOSIDED) != 0;
        material.unlit = integer_of(from, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit;
        if (!material.blend) color.a = 1;
    } else {
        // 0.6 is assimp's grey for a missing Kd, and some exporters write black under a texture.
        bool unset = color.r == color.g && color.g == color.b && (color.r == 0.6f || color.r == 0);
        if (unset && (textured || mesh->mColors[0])) color.r = color.g = color.b = 1;
        material.blend =
            color.a < 1 || (textured && has_transparency(&f->textures.items[material.texture]));
    }
    material.color = color_of(f, color);
    material.emissive = color_of(f, emissive) & 0xffffff00;
    if (material.emissive) material.emissive |= 0xff;
    return material;
}

static bool collect_instances(flattener *f, const struct aiNode *node, matrix transform) {
    aiMultiplyMatrix4(&transform, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = f->from.scene->mMeshes[node->mMeshes[i]];
        if (mesh->mNumFaces == 0) continue;
        f->vertex_count += mesh->mNumVertices;
        f->index_count += (size_t)mesh->mNumFaces * 3;
        if (f->vertex_count > VNI_MAX_VERTICES || f->index_count > (size_t)VNI_MAX_VERTICES * 6) {
            return vni_import_limit_error(f->im, VNI_IN_FILE(f->im->file), "vertices",
                                          VNI_MAX_VERTICES);
        }
        if (!VNI_SCRATCH_PUSH(f->im, &f->instances, (mesh_instance){mesh, transform})) return false;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        if (!collect_instances(f, node->mChildren[i], transform)) return false;
    }
    return true;
}

// KHR_texture_transform, as two rows of a matrix. Assimp restates it about the texture's centre
// with v up, and then applies that wrongly, so it is turned back into glTF's terms here.
static void uv_matrix(const struct aiMaterial *material, float rows[2][3]) {
    float t[5] = {0, 0, 1, 1, 0}; // translation, scale, rotation
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), t, &(unsigned){5});
    float sine = sinf(-t[4]), cosine = cosf(-t[4]);
    const float result[2][3] = {
        {cosine * t[2], sine * t[3], t[0] - t[2] * (sine - cosine + 1) / 2},
        {-sine * t[2], cosine * t[3], t[3] * (sine + cosine - 1) / 2 + 1 - t[3] - t[1]}};
    memcpy(rows, result, sizeof result);
}

static void add_vertices(flattener *f, const mesh_instance *p) {
    const struct aiMesh *mesh = p->mesh;
    matrix inverse = p->transform;
    aiMatrix4Inverse(&inverse);
    aiTransposeMatrix4(&inverse);
    struct aiMatrix3x3 for_normals;
    aiMatrix3FromMatrix4(&for_normals, &inverse);
    float for_uv[2][3];
    uv_matrix(f->from.scene->mMaterials[mesh->mMaterialIndex], for_uv);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct aiVector3D at = mesh->mVertices[i], n = {0};
        aiTransformVecByMatrix4(&at, &p->transform);
        if (mesh->mNormals) n = mesh->mNormals[i];
        aiTransformVecByMatrix3(&n, &for_normals);
        float length = aiVector3Length(&n);
        n = isnormal(length) ? (struct aiVector3D){n.x / length, n.y / length, n.z / length}
                             : (struct aiVector3D){0, 0, 1};
        vni_vertex vertex = {{at.x, at.y, at.z}, {n.x, n.y, n.z}};
        if (mesh->mTextureCoords[0]) {
            float u = mesh->mTextureCoords[0][i].x, v = 1 - mesh->mTextureCoords[0][i].y;
            for (int c = 0; c < 2; c++)
                vertex.uv[c] = for_uv[c][0] * u + for_uv[c][1] * v + for_uv[c][2];
        }
        vn_color color = mesh->mColors[0] ? color_of(f, mesh->mColors[0][i]) : 0xffffffff;
        for (int c = 0; c < 4; c++) vertex.color[c] = (uint8_t)(color >> (24 - 8 * c));
        f->vertices[f->vertex_count++] = vertex;
    }
}

// Meshes that follow each other with one material are drawn as one.
static bool add_mesh(flattener *f, const mesh_instance *p, const struct aiMesh *previous) {
    const struct aiMesh *mesh = p->mesh;
    uint32_t corners = mesh->mFaces[0].mNumIndices, first = (uint32_t)f->index_count;
    if (corners < 1 || corners > 3) {
        return vni_import_error(f->im, VNI_IN_FILE(f->im->file),
                                "a face cannot be cut into triangles");
    }
    bool mirrored = aiMatrix4Determinant(&p->transform) < 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (uint32_t c = 0; c < corners && face->mNumIndices == corners; c++) {
            f->indices[f->index_count++] =
                (uint32_t)f->vertex_count + face->mIndices[mirrored ? corners - 1 - c : c];
        }
    }
    add_vertices(f, p);
    uint32_t count = (uint32_t)f->index_count - first;
    if (previous && previous->mMaterialIndex == mesh->mMaterialIndex &&
        previous->mFaces[0].mNumIndices == corners && !previous->mColors[0] == !mesh->mColors[0]) {
        f->meshes.items[f->meshes.count - 1].index_count += count;
        return true;
    }
    vni_mesh added = {(vni_primitive)(3 - corners), material_of(f, mesh), first, count};
    added.material.unlit |= corners < 3;
    return !f->im->result && VNI_SCRATCH_PUSH(f->im, &f->meshes, added);
}

static bool flatten(flattener *f, vni_model *model) {
    vni_importer *im = f->im;
    matrix identity;
    aiIdentityMatrix4(&identity);
    if (f->from.scene->mRootNode && !collect_instances(f, f->from.scene->mRootNode, identity))
        return false;
    if (f->instances.count == 0) {
        return vni_import_error(im, VNI_IN_FILE(im->file), "the model has nothing to draw");
    }
    f->vertices = vni_import_alloc(im, f->vertex_count, sizeof *f->vertices);
    f->indices = vni_import_alloc(im, f->index_count, sizeof *f->indices);
    if (!f->vertices || !f->indices) return false;
    f->vertex_count = f->index_count = 0;
    for (uint32_t i = 0; i < f->instances.count; i++) {
        const mesh_instance *p = &f->instances.items[i];
        if (!add_mesh(f, p, i ? p[-1].mesh : NULL)) return false;
    }
    *model =
        (vni_model){f->vertices,
                    f->indices,
                    vni_import_copy(im, f->meshes.items, f->meshes.count, sizeof(vni_mesh)),
                    vni_import_copy(im, f->textures.items, f->textures.count, sizeof(vni_image)),
                    (uint32_t)f->vertex_count,
                    (uint32_t)f->index_count,
                    f->meshes.count,
                    f->textures.count};
    vni_model_compute_bounds(model);
    return !im->result;
}

bool vni_read_model(vni_importer *im, const vni_file_data *data, const char *format,
                    vni_model *model) {
    flattener f = {im, .is_gltf = strcmp(format, "obj") != 0};
    bool done = vni_run_assimp(im, data, format, &f.from) && flatten(&f, model);
    aiReleaseImport(f.from.scene);
    return done;
}
