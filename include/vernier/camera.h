// From where the world is seen. A scene or a stage describes its camera, and a game's `draw` can
// replace that for a frame.
#ifndef VERNIER_CAMERA_H
#define VERNIER_CAMERA_H

#include <vernier/maths.h>

/// What one frame is drawn on. See draw.h.
typedef struct vn_canvas vn_canvas;

/// How a camera projects the world onto the window.
typedef enum vn_projection {
    VN_PROJECTION_AUTO, // perspective if there is a position or a fov
    VN_PROJECTION_PERSPECTIVE,
    VN_PROJECTION_ORTHOGRAPHIC,
} vn_projection;

/// What a camera's limits are taken from.
typedef enum vn_limits_source {
    VN_LIMITS_BOX,    // `min` and `max`
    VN_LIMITS_BOUNDS, // the world's bounds
    VN_LIMITS_MAP,    // its map, or its grid of walls
} vn_limits_source;

/// A box that a camera never shows beyond. An axis on which it has no size is free.
typedef struct vn_camera_limits {
    int32_t from; // a vn_limits_source
    vn_vec3 min, max;
} vn_camera_limits;

/// The outline to which a camera's mask cuts the world.
typedef enum vn_mask_shape {
    VN_MASK_NONE,
    VN_MASK_BOX,    // the camera's area
    VN_MASK_CIRCLE, // the largest within that area
} vn_mask_shape;

/// Cuts the world to a playfield in the middle of the window, and fills the rest. Its lengths are
/// in world units before any zoom.
typedef struct vn_camera_mask {
    int32_t shape;       // a vn_mask_shape
    float rounding;      // the radius of a box's corners
    vn_vec3 polygon[16]; // corners around the centre, in place of the box; trailing zeroes end it
    vn_color color;      // around the playfield (black), or the tint of the picture there
    vn_name sheet;       // a picture of the scene, which covers the window around the playfield
    float size;          // repeats that picture at this width
    vn_color edge;       // of a thin, glowing line around the playfield
} vn_camera_mask;

/// A camera, as in the scene key `camera`. Zero is a good default for each member.
typedef struct vn_camera {
    int32_t projection; // a vn_projection
    vn_vec3 position;   // (straight above the target, as far as it needs to be)
    vn_vec3 target;     // what is at the centre of the window
    float fov;          // degrees from the bottom of the window to its top (45)
    float height;       // world units from the bottom to the top, at the target
    float area[2];      // a width and height around the target that any window must show
    vn_name follow;     // an entity's name; position and target are then relative to it
    float smoothing;    // the seconds that it takes to catch up
    float lead;         // it looks this many seconds of that entity's velocity ahead
    float zoom;         // magnifies (1); the stage's zoom is a further factor
    vn_camera_limits limits;
    bool follow_players; // all living roots that have a player, in place of `follow`
    float margin;        // the world units that it keeps around them (a sixth of what it shows)
    float min_zoom;      // the factor down to which it zooms out to hold them all (0.5)
    float pixel;         // the world units in one pixel of the art, for a pixel-perfect picture
    vn_camera_mask mask;
    bool follow_local; // online, only the local player's roots, while there are any
} vn_camera;

/// Returns this frame's camera: the scene's, unless vn_canvas_set_camera has replaced it.
VN_API vn_camera vn_canvas_camera(const vn_canvas *canvas);

/// Replaces the camera for this frame. The world's entities are drawn with it too.
VN_API void vn_canvas_set_camera(vn_canvas *canvas, vn_camera camera);

/// Returns the width and height, in HUD units, of the box around the camera's mask. Its centre is
/// the window's. Without a mask it is the whole window.
VN_API vn_vec3 vn_playfield_size(const vn_canvas *canvas);

#endif
