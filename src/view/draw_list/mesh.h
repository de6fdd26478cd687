// The meshes that have been baked from models, and this frame's instances of each.
#ifndef VNI_MESH_H
#define VNI_MESH_H

#include "view/draw_list/draw_list.h"

typedef struct vni_cached_mesh {
    const vni_model *model;
    vn_vec3 rotation; // baked into the vertices
    bool has_creases; // its vertices mark the sharp edges, for the `edges` style
    VNI_ARRAY(vni_model_instance) instances;
} vni_cached_mesh;

// Parallel to the draw list's `meshes`.
typedef VNI_ARRAY(vni_cached_mesh) vni_mesh_cache;

// The index of the mesh for a model in a style, which is made if it is new; or VNI_NO_INDEX.
uint32_t vni_mesh_index(vni_mesh_cache *mesh_cache, vni_draw_list *list, const vni_model *model,
                        const vni_model_style *style);

// Moves the instances into the list, as one batch a mesh.
void vni_mesh_cache_flush(vni_mesh_cache *mesh_cache, vni_draw_list *list);

void vni_mesh_cache_free(vni_mesh_cache *mesh_cache);

#endif
