// Flattens the scene that assimp makes of an OBJ or glTF file into one model.
#ifndef VNI_FLATTEN_H
#define VNI_FLATTEN_H

#include "import/assets/model/assimp_io.h"

// A material, and the matrix that takes a mesh's (u, v, 1) into its texture, both with v down.
typedef struct vni_paint {
    vni_material material;
    float uv_rows[2][3];
} vni_paint;

typedef struct vni_painted_scene {
    const struct aiScene *scene;
    vni_paint *paints; // one for each of the scene's materials
    VNI_ARRAY(vni_image) textures;
    bool is_linear; // as glTF's colours are; an OBJ file's are sRGB already
} vni_painted_scene;

vn_color vni_model_color(struct aiColor4D color, bool is_linear);

bool vni_flatten(vni_importer *im, const vni_painted_scene *painted, vni_model *model);

#endif
