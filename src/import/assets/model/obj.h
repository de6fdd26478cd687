// An OBJ file and its materials while they are read.
#ifndef VNI_OBJ_H
#define VNI_OBJ_H

#include "base/map.h"
#include "import/assets/model/flatten.h"

enum { VNI_POSITIONS, VNI_UVS, VNI_NORMALS, VNI_OBJ_LISTS };

// A line of "v", "vt" or "vn".
typedef struct vni_obj_vector {
    const char *text; // its numbers
    float xyz[3];
    uint32_t count;
} vni_obj_vector;

typedef struct vni_obj_corner {
    uint32_t indices[VNI_OBJ_LISTS]; // from 1; 0 for none
} vni_obj_corner;

typedef struct vni_obj_element {
    uint32_t first, count; // of the corners
    uint32_t use;          // an index into `uses`
    uint32_t smoothing_group;
    char kind; // 'f', 'l' or 'p'
} vni_obj_element;

// What follows "usemtl" or "mtllib".
typedef struct vni_obj_name {
    char *text;
    vni_location location;
} vni_obj_name;

typedef struct vni_obj {
    vni_importer *im;
    VNI_ARRAY(vni_obj_vector) lists[VNI_OBJ_LISTS];
    VNI_ARRAY(vni_obj_corner) corners;
    VNI_ARRAY(vni_obj_element) elements;
    VNI_ARRAY(vni_obj_name) uses; // each material once; the first, "", is for those before any
    VNI_ARRAY(vni_obj_name) libraries;
    bool has_colors;
} vni_obj;

// The lines of an OBJ or MTL file.
typedef struct vni_statements {
    char *rest;
    vni_location location; // of the last statement
    int lines_read;
} vni_statements;

// Returns the next keyword, or NULL after the last. A backslash joins lines.
char *vni_next_statement(vni_statements *s, char **arguments);

// Gives assimp the geometry in the part of OBJ that it reads rightly, with normals for smoothing
// groups. Each material is named by its index in `uses`.
bool vni_restate_obj(vni_obj *o, vni_file_data *file);

// Reads the material files, and makes the paints and textures of a scene.
bool vni_paint_obj(const vni_obj *o, vni_painted_scene *painted);

#endif
