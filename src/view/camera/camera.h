// From a camera as it is described to a lens that maps points.
#ifndef VNI_CAMERA_H
#define VNI_CAMERA_H

#include "view/draw_list/draw_list.h"

typedef struct vni_rect {
    float min[2], max[2];
} vni_rect;

typedef struct vni_lens {
    vn_vec3 eye, target, right, up, forward;
    float distance;                // from the eye to the target
    float half_width, half_height; // of what is seen at the target
    bool perspective;
} vni_lens;

typedef struct vni_rig {
    vn_camera camera;
    vni_lens lens;
    vn_entity followed;
    vn_vec3 focus, last_focus; // where following has got to, in this frame and in the last
    vn_vec3 travel;            // the sum of the target's moves, which no seam breaks
    bool has_focus, has_fit, has_lens;
    vni_rect fit; // what a scene without a camera shows

    // The world's wrapping: a period is 0 on an axis that has none.
    float period[2];
    vni_rect field; // where entities may show
} vni_rig;

// `camera` must give a height, an area or a position.
vni_lens vni_lens_of(vn_camera camera, float aspect);
vni_space vni_lens_space(const vni_lens *lens, int pixels_high);

// Window coordinates run from -1 to 1, with y up.
vn_vec3 vni_lens_project(const vni_lens *lens, vn_vec3 point);
vn_vec3 vni_lens_unproject(const vni_lens *lens, float x, float y, float z);

// A box around all that is seen between two depths.
vni_rect vni_lens_sees(const vni_lens *lens, float low_z, float high_z);

// Sets the lens for this frame from the rig's camera. It may be called again within the frame.
void vni_rig_aim(vni_view *view);

// Ends the frame's aiming: shakes the lens, and gives the list its world space and its clip.
void vni_rig_commit(vni_view *view);

// Of the images of a point across the seam, the one that is nearest to the camera.
vn_vec3 vni_rig_nearest(const vni_rig *rig, vn_vec3 point);

#endif
