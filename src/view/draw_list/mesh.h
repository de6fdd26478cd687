// Models made ready to draw, and this frame's poses of each.
#ifndef VNI_MESH_H
#define VNI_MESH_H

#include "view/draw_list/draw_list.h"

typedef struct vni_casting {
    const vni_model *model;
    vn_vec3 rotation; // baked into the vertices
    bool traced;      // its creases are marked
    VNI_ARRAY(vni_model_pose) poses;
} vni_casting;

// One for each of the list's moulds.
typedef VNI_ARRAY(vni_casting) vni_castings;

// The index of the mould for a model in a style, which is made if it is new; or VNI_NO_INDEX.
uint32_t vni_mould_for(vni_castings *castings, vni_draw_list *list, const vni_model *model,
                       const vni_model_style *style);

// Moves the poses into the list, as one batch a mould.
void vni_castings_flush(vni_castings *castings, vni_draw_list *list);

void vni_castings_free(vni_castings *castings);

#endif
