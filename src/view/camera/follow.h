// A camera's way after one entity, after all players, or after the local one.
#ifndef VNI_CAMERA_FOLLOW_H
#define VNI_CAMERA_FOLLOW_H

#include "view/camera/camera.h"

// Whether it follows the local player now.
bool vni_camera_is_local(const vni_view *view);

// The point that it is heading for. False if it has none.
bool vni_camera_subject(vni_view *view, vn_vec3 *point);

// Sets this frame's `focus` and `players_zoom` from the last frame's. `pixel` is the world units in
// a pixel without that zoom.
void vni_camera_follow(vni_view *view, float pixel);

#endif
