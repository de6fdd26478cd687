// From a camera as it is described to a frustum that maps points.
#ifndef VNI_CAMERA_H
#define VNI_CAMERA_H

#include "view/draw_list/draw_list.h"

typedef struct vni_world_rect {
    float min[2], max[2];
} vni_world_rect;

typedef struct vni_frustum {
    vn_vec3 eye, target, right, up, forward;
    float distance;                // from the eye to the target
    float half_width, half_height; // of what is seen at the target
    bool perspective;
} vni_frustum;

typedef struct vni_camera {
    vn_camera desc;
    vni_frustum frustum;
    vn_entity followed;
    vn_vec3 focus, last_focus; // where following has got to, in this frame and in the last
    vn_vec3 travel;            // the sum of the target's moves, which no seam breaks
    bool has_focus, has_fit, has_drawn;
    vni_world_rect fit; // what a scene without a camera shows

    // The world's wrapping: a period is 0 on an axis that has none.
    float period[2];
    vni_world_rect field; // where entities may show
} vni_camera;

// `camera` must give a height, an area or a position.
vni_frustum vni_frustum_of(vn_camera camera, float aspect);
vni_view_transform vni_frustum_transform(const vni_frustum *frustum, int pixels_high);

// Window coordinates run from -1 to 1, with y up.
vn_vec3 vni_frustum_project(const vni_frustum *frustum, vn_vec3 point);
vn_vec3 vni_frustum_unproject(const vni_frustum *frustum, float x, float y, float z);

// A box around all that is seen between two depths.
vni_world_rect vni_frustum_bounds(const vni_frustum *frustum, float low_z, float high_z);

// Sets the frustum for this frame from the rig's camera. It may be called again within the frame.
void vni_camera_update(vni_view *view);

// Ends the frame's aiming: shakes the frustum, and gives the list its world space and its clip.
void vni_camera_commit(vni_view *view);

// Of the images of a point across the seam, the one that is nearest to the camera.
vn_vec3 vni_camera_nearest_copy(const vni_camera *camera, vn_vec3 point);

#endif
