#include "import/assets/model/flatten.h"

#include <assimp/cimport.h>
#include <math.h>

typedef struct aiMatrix4x4 matrix;

// One use of a mesh by a node.
typedef struct mesh_instance {
    const struct aiMesh *mesh;
    matrix transform;
} mesh_instance;

typedef struct flattener {
    vni_importer *im;
    const vni_painted_scene *from;
    VNI_ARRAY(mesh_instance) instances;
    VNI_ARRAY(vni_mesh) meshes;
    vni_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
} flattener;

static vn_color channel_to_srgb(float value, bool is_linear) {
    if (!is_linear) return vni_color_byte(value);
    return vni_color_byte(value <= 0.0031308f ? 12.92 * value
                                              : 1.055 * pow(value, 1 / 2.4) - 0.055);
}

vn_color vni_model_color(struct aiColor4D c, bool is_linear) {
    return channel_to_srgb(c.r, is_linear) << 24 | channel_to_srgb(c.g, is_linear) << 16 |
           channel_to_srgb(c.b, is_linear) << 8 | vni_color_byte(c.a);
}

// Triangles without normals are flat, so they can share no vertex.
static bool is_faceted(const struct aiMesh *mesh) {
    return !mesh->mNormals && mesh->mFaces[0].mNumIndices == 3;
}

static bool collect_instances(flattener *f, const struct aiNode *node, matrix transform) {
    aiMultiplyMatrix4(&transform, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = f->from->scene->mMeshes[node->mMeshes[i]];
        if (mesh->mNumFaces == 0) continue;
        f->vertex_count += is_faceted(mesh) ? (size_t)mesh->mNumFaces * 3 : mesh->mNumVertices;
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

static struct aiMatrix3x3 normal_matrix(matrix transform) {
    aiMatrix4Inverse(&transform);
    aiTransposeMatrix4(&transform);
    struct aiMatrix3x3 for_normals;
    aiMatrix3FromMatrix4(&for_normals, &transform);
    return for_normals;
}

static struct aiVector3D face_normal(const struct aiMesh *mesh, const struct aiFace *face) {
    struct aiVector3D a = mesh->mVertices[face->mIndices[1]];
    struct aiVector3D b = mesh->mVertices[face->mIndices[2]], normal;
    aiVector3Subtract(&a, &mesh->mVertices[face->mIndices[0]]);
    aiVector3Subtract(&b, &mesh->mVertices[face->mIndices[0]]);
    aiVector3CrossProduct(&normal, &a, &b);
    return normal;
}

static void add_vertex(flattener *f, const mesh_instance *p, unsigned index, struct aiVector3D n,
                       const struct aiMatrix3x3 *for_normals) {
    const struct aiMesh *mesh = p->mesh;
    struct aiVector3D at = mesh->mVertices[index];
    aiTransformVecByMatrix4(&at, &p->transform);
    aiTransformVecByMatrix3(&n, for_normals);
    float length = aiVector3Length(&n);
    n = isnormal(length) ? (struct aiVector3D){n.x / length, n.y / length, n.z / length}
                         : (struct aiVector3D){0, 0, 1};
    vni_vertex vertex = {{at.x, at.y, at.z}, {n.x, n.y, n.z}};
    if (mesh->mTextureCoords[0]) {
        const vni_paint *paint = &f->from->paints[mesh->mMaterialIndex];
        float u = mesh->mTextureCoords[0][index].x, v = 1 - mesh->mTextureCoords[0][index].y;
        for (int c = 0; c < 2; c++)
            vertex.uv[c] =
                paint->uv_rows[c][0] * u + paint->uv_rows[c][1] * v + paint->uv_rows[c][2];
    }
    vn_color color = mesh->mColors[0] ? vni_model_color(mesh->mColors[0][index], f->from->is_linear)
                                      : 0xffffffff;
    for (int c = 0; c < 4; c++) vertex.color[c] = (uint8_t)(color >> (24 - 8 * c));
    f->vertices[f->vertex_count++] = vertex;
}

static void add_faces(flattener *f, const mesh_instance *p, uint32_t corners) {
    const struct aiMesh *mesh = p->mesh;
    const struct aiMatrix3x3 for_normals = normal_matrix(p->transform);
    bool mirrored = aiMatrix4Determinant(&p->transform) < 0, faceted = is_faceted(mesh);
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (uint32_t c = 0; c < corners && face->mNumIndices == corners; c++) {
            unsigned index = face->mIndices[mirrored ? corners - 1 - c : c];
            f->indices[f->index_count++] = (uint32_t)f->vertex_count + (faceted ? 0 : index);
            if (faceted) add_vertex(f, p, index, face_normal(mesh, face), &for_normals);
        }
    }
    for (unsigned i = 0; !faceted && i < mesh->mNumVertices; i++)
        add_vertex(f, p, i, mesh->mNormals ? mesh->mNormals[i] : (struct aiVector3D){0},
                   &for_normals);
}

// Meshes that follow each other with one material are drawn as one.
static bool add_mesh(flattener *f, const mesh_instance *p, const struct aiMesh *previous) {
    const struct aiMesh *mesh = p->mesh;
    uint32_t corners = mesh->mFaces[0].mNumIndices, first = (uint32_t)f->index_count;
    if (corners < 1 || corners > 3) {
        return vni_import_error(f->im, VNI_IN_FILE(f->im->file),
                                "a face cannot be cut into triangles");
    }
    add_faces(f, p, corners);
    uint32_t count = (uint32_t)f->index_count - first;
    if (previous && previous->mMaterialIndex == mesh->mMaterialIndex &&
        previous->mFaces[0].mNumIndices == corners) {
        f->meshes.items[f->meshes.count - 1].index_count += count;
        return true;
    }
    vni_mesh added = {(vni_primitive)(3 - corners), f->from->paints[mesh->mMaterialIndex].material,
                      first, count};
    added.material.unlit |= corners < 3;
    added.material.emissive = added.material.emissive >> 8 ? added.material.emissive | 0xff : 0;
    return VNI_SCRATCH_PUSH(f->im, &f->meshes, added);
}

static bool flatten(flattener *f, vni_model *model) {
    vni_importer *im = f->im;
    matrix identity;
    aiIdentityMatrix4(&identity);
    if (f->from->scene->mRootNode && !collect_instances(f, f->from->scene->mRootNode, identity))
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
    *model = (vni_model){
        f->vertices,
        f->indices,
        vni_import_copy(im, f->meshes.items, f->meshes.count, sizeof(vni_mesh)),
        vni_import_copy(im, f->from->textures.items, f->from->textures.count, sizeof(vni_image)),
        (uint32_t)f->vertex_count,
        (uint32_t)f->index_count,
        f->meshes.count,
        f->from->textures.count};
    vni_model_compute_bounds(model);
    return !im->result;
}

bool vni_flatten(vni_importer *im, const vni_painted_scene *painted, vni_model *model) {
    return flatten(&(flattener){im, painted}, model);
}
