// Quads for shapes and for frames of a sheet.
#ifndef VNI_QUAD_H
#define VNI_QUAD_H

#include "view/draw_list/draw_list.h"

// A white shape of a kind that needs no texture, about its centre. It is solid if `line` is 0.
vni_quad vni_sdf_quad(vni_quad_kind kind, float width, float height, float line, float glow);

// The quad for a scene's `shape`. One that has no size fits a body of `radius`.
vni_quad vni_shape_quad(const vni_shape *shape, float radius);

// A frame whose full picture is `width` by `height`, about a pivot that is a fraction of it from
// its top left. A negative size mirrors it about the pivot.
vni_quad vni_frame_quad(const vni_frame *frame, float width, float height, float pivot_x,
                        float pivot_y);

// The radius of the circle about its instance that holds a quad at any heading.
float vni_quad_radius(const vni_quad *quad);

// Adds a line with round ends.
void vni_push_line(vni_draw_list *list, vni_pass pass, vn_vec3 from, vn_vec3 to, const vn_pen *pen);

// Adds a rectangle about its centre.
void vni_push_rect(vni_draw_list *list, vni_pass pass, vn_vec3 center, vn_vec3 size,
                   const vn_pen *pen);

#endif
