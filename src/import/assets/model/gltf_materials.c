// The materials that assimp finds in a glTF file, as paints.
#include "import/assets/model/gltf.h"
#include "import/assets/pixels.h"

#include <assimp/material.h>
#include <math.h>
#include <string.h>

// A sampler's filters, in OpenGL's numbers.
enum {
    NEAREST = 9728,
    LINEAR,
    NEAREST_MIPMAP_NEAREST = 9984,
    NEAREST_MIPMAP_LINEAR = 9986,
    LINEAR_MIPMAP_LINEAR
};

typedef struct texture_source {
    const char *path;
    bool had_transparency, is_opaque;
} texture_source;

typedef struct painter {
    vni_importer *im;
    vni_painted_scene *painted;
    VNI_ARRAY(texture_source) sources; // of each texture
} painter;

static bool load_texture(painter *p, char *path, vni_image *image) {
    const struct aiScene *scene = p->painted->scene;
    double index = 0;
    const char *digits = path + 1;
    if (path[0] == '*' && vni_next_number(&digits, &index) && index >= 0 &&
        index < scene->mNumTextures) {
        const struct aiTexture *embedded = scene->mTextures[(size_t)index];
        vni_file_data data = {p->im->file, (char *)embedded->pcData, embedded->mWidth};
        return vni_decode_image(p->im, &data, image);
    }
    vni_unescape_uri(path);
    return vni_load_texture(p->im, VNI_IN_FILE(p->im->file), path, image);
}

// Textures are drawn premultiplied, so a material that ignores opacity needs one that has none.
static uint32_t texture_of(painter *p, const struct aiMaterial *material, bool is_opaque) {
    struct aiString path;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &path) != aiReturn_SUCCESS ||
        path.length == 0) {
        return VNI_NO_INDEX;
    }
    for (uint32_t i = 0; i < p->sources.count; i++) {
        const texture_source *known = &p->sources.items[i];
        bool suits = !known->had_transparency || known->is_opaque == is_opaque;
        if (suits && strcmp(known->path, path.data) == 0) return i;
    }
    const char *path_copy = vni_arena_copy(&p->im->scratch, path.data, path.length);
    if (!path_copy) vni_import_memory_error(p->im);
    vni_image image;
    if (!path_copy || !load_texture(p, path.data, &image)) return VNI_NO_INDEX;
    texture_source source = {path_copy, vni_has_transparency(&image), is_opaque};
    for (size_t i = 0; is_opaque && i < (size_t)image.width * image.height; i++)
        ((uint8_t *)image.pixels)[i * 4 + 3] = 255;
    bool added = VNI_SCRATCH_PUSH(p->im, &p->painted->textures, image) &&
                 VNI_SCRATCH_PUSH(p->im, &p->sources, source);
    return added ? p->sources.count - 1 : VNI_NO_INDEX;
}

static int integer_of(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value;
}

static uint8_t wrap_of(int mode) {
    return mode == aiTextureMapMode_Clamp    ? VNI_WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? VNI_WRAP_MIRROR
                                             : VNI_WRAP_REPEAT;
}

static uint8_t mipmaps_of(int filter) {
    if (filter == NEAREST || filter == LINEAR) return VNI_MIPMAP_NONE;
    bool blends = filter == NEAREST_MIPMAP_LINEAR || filter == LINEAR_MIPMAP_LINEAR;
    return blends ? VNI_MIPMAP_LINEAR : VNI_MIPMAP_NEAREST;
}

static vni_sampler sampler_of(const struct aiMaterial *from) {
    int up = integer_of(from, "$tex.mappingfiltermag", aiTextureType_DIFFUSE, 0);
    int down = integer_of(from, "$tex.mappingfiltermin", aiTextureType_DIFFUSE, 0);
    return (vni_sampler){{wrap_of(integer_of(from, AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0))),
                          wrap_of(integer_of(from, AI_MATKEY_MAPPINGMODE_V_DIFFUSE(0)))},
                         mipmaps_of(down),
                         .magnifies_nearest = up == NEAREST,
                         .minifies_nearest = down == NEAREST || down == NEAREST_MIPMAP_NEAREST ||
                                             down == NEAREST_MIPMAP_LINEAR};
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

static vni_material material_of(painter *p, const struct aiMaterial *from) {
    struct aiString mode = {0};
    aiGetMaterialString(from, "$mat.gltf.alphaMode", 0, 0, &mode);
    vni_material material = {.blend = strcmp(mode.data, "BLEND") == 0,
                             .unlit =
                                 integer_of(from, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit,
                             .double_sided = integer_of(from, AI_MATKEY_TWOSIDED) != 0};
    if (strcmp(mode.data, "MASK") == 0) {
        float cutoff = 0.5f;
        aiGetMaterialFloatArray(from, "$mat.gltf.alphaCutoff", 0, 0, &cutoff, NULL);
        material.alpha_cutoff = fminf(fmaxf(cutoff, 0), 2);
    }
    bool is_opaque = !material.blend && material.alpha_cutoff == 0;
    material.texture = texture_of(p, from, is_opaque);
    if (material.texture != VNI_NO_INDEX) material.sampler = sampler_of(from);

    struct aiColor4D color = {1, 1, 1, 1}, emissive = {0};
    aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialFloatArray(from, AI_MATKEY_OPACITY, &color.a, NULL);
    if (is_opaque) color.a = 1;
    // An emissive colour that a texture would confine to a few spots must not cover the mesh.
    if (!material.unlit && aiGetMaterialTextureCount(from, aiTextureType_EMISSIVE) == 0)
        aiGetMaterialColor(from, AI_MATKEY_COLOR_EMISSIVE, &emissive);
    material.color = vni_model_color(color, true);
    material.emissive = vni_model_color(emissive, true);
    return material;
}

bool vni_paint_gltf(vni_importer *im, vni_painted_scene *painted) {
    painter p = {im, painted};
    const struct aiScene *scene = painted->scene;
    painted->paints = vni_scratch_alloc(im, scene->mNumMaterials, sizeof *painted->paints);
    for (unsigned i = 0; painted->paints && i < scene->mNumMaterials && !im->result; i++) {
        painted->paints[i].material = material_of(&p, scene->mMaterials[i]);
        uv_matrix(scene->mMaterials[i], painted->paints[i].uv_rows);
    }
    return !im->result;
}
