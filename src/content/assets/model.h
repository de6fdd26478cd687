// Meshes with their materials and textures.
#ifndef VNI_MODEL_H
#define VNI_MODEL_H

#include "content/assets/sheet.h"

typedef struct vni_vertex {
    float position[3];
    float normal[3];  // of length 1
    float uv[2];      // (0, 0) is the texture's top left corner
    uint8_t color[4]; // red, green, blue, opacity; white where the file has none
} vni_vertex;

typedef enum vni_primitive { VNI_TRIANGLES, VNI_LINES, VNI_POINTS } vni_primitive;

enum { VNI_WRAP_REPEAT, VNI_WRAP_CLAMP, VNI_WRAP_MIRROR };
enum { VNI_MIPMAP_NEAREST, VNI_MIPMAP_LINEAR, VNI_MIPMAP_NONE };

// How a texture is looked up. A zeroed one repeats, and is smooth at any size.
typedef struct vni_sampler {
    uint8_t wrap[2]; // for u and for v
    uint8_t mipmaps;
    bool magnifies_nearest, minifies_nearest;
} vni_sampler;

bool vni_same_sampler(vni_sampler a, vni_sampler b);

// What shows is color * texture * vertex colour, lit, plus emissive. Colours are sRGB.
typedef struct vni_material {
    vn_color color, emissive;
    uint32_t texture;   // an index into the model's textures, or VNI_NO_INDEX
    bool blend;         // mixed by its opacity, after all that is opaque
    bool no_depth_test; // drawn over what is already there
    bool unlit;         // as are all points and lines
    bool double_sided;  // otherwise the front is counter-clockwise
    vni_sampler sampler;
    float alpha_cutoff; // unless it is 0, what is less opaque is cut away, and the rest is solid
} vni_material;

typedef struct vni_mesh {
    vni_primitive primitive;
    vni_material material;
    uint32_t first_index, index_count; // a range of the model's indices
} vni_mesh;

// All nodes are flattened into one space, with y up.
typedef struct vni_model {
    const vni_vertex *vertices;
    const uint32_t *indices;
    const vni_mesh *meshes;
    const vni_image *textures;
    uint32_t vertex_count, index_count, mesh_count, texture_count;
    float min[3], max[3];
    float radius; // the distance from the origin to the farthest vertex
} vni_model;

// Sets a model's min, max and radius from its vertices.
void vni_model_compute_bounds(vni_model *model);
float vni_model_longest_side(const vni_model *model); // of the box around it

bool vni_model_valid(const vni_model *model);
void vni_code_model(vni_codec *c, vni_model *model);

#endif
