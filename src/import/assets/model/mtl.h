// Wavefront's material files. What is wrong in one is only a warning, as a missing one is.
#ifndef VNI_MTL_H
#define VNI_MTL_H

#include "import/assets/model/obj.h"

typedef struct vni_mtl_map {
    const char *path; // or NULL
    vni_location location;
    float scale[3], offset[3];
    bool clamps;
    char channel;        // that of "-imfchan", or 0
    const char *ignored; // an option that changes how it looks, and is not supported
} vni_mtl_map;

typedef struct vni_mtl {
    float diffuse[3], emissive[3], opacity;
    bool has_diffuse, has_dissolve, has_emissive_map, unlit;
    vni_mtl_map color_map, opacity_map, ambient_map;
    VNI_ARRAY(vni_obj_name) ignored; // the keywords of such statements
} vni_mtl;

typedef struct vni_mtl_library {
    vni_importer *im;
    VNI_ARRAY(vni_mtl) materials;
    VNI_ARRAY(const char *) files;
    vni_map material_by_name;
    bool is_incomplete; // a file is missing
} vni_mtl_library;

// Reads the files that one "mtllib" names.
bool vni_read_mtl(vni_mtl_library *library, const vni_obj_name *statement);

// The first of that name, or NULL.
const vni_mtl *vni_find_mtl(const vni_mtl_library *library, const char *name);

#endif
