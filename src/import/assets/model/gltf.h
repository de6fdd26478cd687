// A glTF file while it is read.
#ifndef VNI_GLTF_H
#define VNI_GLTF_H

#include "import/assets/model/flatten.h"
#include "import/assets/tree/tree.h"

typedef VNI_ARRAY(const vni_tree *) vni_gltf_list;

typedef struct vni_gltf {
    vni_importer *im;
    const vni_tree *root;
    vni_file_data json, binary; // the second is a GLB file's own buffer
    vni_gltf_list accessors, views, buffers;
    vni_file_data *contents; // of each buffer, once it is needed
} vni_gltf;

enum { VNI_GLTF_UNSIGNED_INT = 5125, VNI_GLTF_FLOAT = 5126 };

// Fills in the lists above.
bool vni_index_gltf(vni_gltf *g);

// Whether an accessor is `width` floats to an element, with nothing between or laid over them.
bool vni_is_plain_accessor(const vni_gltf *g, const vni_tree *accessor, uint32_t width);

// Any accessor as `count` elements of `width` floats, in the scratch arena; or NULL. A missing
// fourth is 1. With `are_fractions`, integers are normalised though the accessor does not say so.
float *vni_read_accessor(vni_gltf *g, const vni_tree *accessor, uint32_t width, bool are_fractions,
                         uint32_t *count);

// Writes the file again, in the part of glTF that assimp reads rightly: its JSON and two buffers.
enum { VNI_GLTF_FILES = 3 };
bool vni_restate_gltf(vni_gltf *g, vni_file_data files[VNI_GLTF_FILES]);

// Makes the paints and textures of a scene.
bool vni_paint_gltf(vni_importer *im, vni_painted_scene *painted);

#endif
